// Keeps every file's terms of flow and the links that they lead to. A family is solved again only after an edit that changed
// some file's terms; after any other, the links that were found are put back at their new positions.
import type { Link } from "../../graph/links.js";
import { solveFlow } from "../bind/flow/solve/targets.js";
import { type FlowFile, flowFileOf } from "../bind/flow/solve/values.js";
import { PLACE_SIZE, SITE_SIZE, Terms } from "../bind/flow/terms.js";
import { languageNamed } from "../languages/registry.js";
import type { Holdings } from "./holdings.js";

const CUT_SHORT = "flow-cut-short";

/** A site's number, whether it runs its target, and the target's id. */
type Reached = readonly [site: number, isRun: 0 | 1, id: string];

export class Flowing {
  /** What has been read from the archive, which is all of it once anything was solved. */
  private readonly files = new Map<string, Terms | undefined>();
  private readonly reached = new Map<string, string>();
  private readonly staleFamilies = new Set<string>();
  private readonly rebound = new Set<string>();
  private readonly families = new Map<string, string>();

  constructor(private readonly holdings: Holdings) {}

  /** The families in which a cap on the whole was reached. */
  get cutShort(): readonly string[] {
    return this.holdings.archive.value<string[]>(CUT_SHORT) ?? [];
  }

  /** For a file that has just been bound, and so has lost its links. */
  setTerms(path: string, bytes: Uint8Array | undefined): void {
    const { archive, graph } = this.holdings;
    const before = this.termsOf(path);
    const terms = bytes && new Terms(bytes);
    if (!before && !terms) return;
    const language = graph.file(path)?.language;
    const family = language === undefined ? undefined : languageNamed(language)!.family;
    // Of a file that is gone, or that was another language's, the family may not be known.
    if (before?.digest !== terms?.digest) this.staleFamilies.add(family ?? this.families.get(path) ?? "");
    this.files.set(path, terms);
    archive.putFlow(path, bytes);
    if (terms) this.rebound.add(path);
    else this.setReached(path, []);
  }

  /** Gives the files whose links must be written. */
  run(): Set<string> {
    const changed = new Set([...this.rebound].filter((path) => this.reachedText(path)));
    this.rebound.clear();
    if (!this.staleFamilies.size) return changed;
    const { graph, archive } = this.holdings;
    const cutShort = new Set(this.cutShort);
    for (const [family, files] of this.staleFiles()) {
      const { targets, isComplete } = solveFlow(files);
      cutShort[isComplete ? "delete" : "add"](family);
      const ids = new Map<number, string>();
      const idOf = (ref: number): string => ids.get(ref) ?? ids.set(ref, graph.symbol(ref).id).get(ref)!;
      for (const { path } of files) {
        const reached = (targets.get(path) ?? []).map((target): Reached => [
          target.site,
          target.isRun ? 1 : 0,
          idOf(graph.file(target.path)!.symbols[target.symbol]),
        ]);
        if (this.setReached(path, reached)) changed.add(path);
      }
    }
    this.staleFamilies.clear();
    archive.putValue(CUT_SHORT, [...cutShort].sort());
    return changed;
  }

  linksOf(path: string): Link[] {
    const text = this.reachedText(path);
    if (!text) return [];
    const terms = this.termsOf(path)!;
    return (JSON.parse(text) as Reached[]).map(([site, isRun, to]) => {
      const [line, column, from] = terms.places.subarray(site * PLACE_SIZE);
      const label = `flow ${terms.string(terms.sites[site * SITE_SIZE + 2])}`;
      return { kind: isRun ? "reaches" : "use", confidence: "inferred", label, line, column, from, to, isSpare: true };
    });
  }

  /** By family, in order of path. */
  private staleFiles(): Map<string, FlowFile[]> {
    const byFamily = new Map<string, FlowFile[]>([...this.staleFamilies].map((family) => [family, []]));
    for (const { path, language } of this.holdings.graph.files()) {
      const { family, policy } = languageNamed(language)!;
      const terms = this.staleFamilies.has(family) || this.staleFamilies.has("") ? this.termsOf(path) : undefined;
      if (!terms) continue;
      this.families.set(path, family);
      if (!byFamily.has(family)) byFamily.set(family, []);
      byFamily.get(family)!.push(flowFileOf(path, terms, policy));
    }
    return byFamily;
  }

  private termsOf(path: string): Terms | undefined {
    if (!this.files.has(path)) {
      const bytes = this.holdings.archive.flow(path);
      this.files.set(path, bytes && new Terms(bytes));
    }
    return this.files.get(path);
  }

  private reachedText(path: string): string {
    if (!this.reached.has(path)) this.reached.set(path, this.holdings.archive.reached(path));
    return this.reached.get(path)!;
  }

  /** Returns whether that is a change. */
  private setReached(path: string, reached: readonly Reached[]): boolean {
    const text = reached.length ? JSON.stringify(reached) : "";
    if (text === this.reachedText(path)) return false;
    this.reached.set(path, text);
    this.holdings.archive.putReached(path, text);
    return true;
  }
}
