// Keeps every file's terms of flow and the links that they lead to. A family is solved again only after an edit that changed
// some file's terms; after any other, the links that were found are put back at their new positions. A server may put off
// solving a large family, whose links meanwhile are those of the last solution.
import type { GraphFile } from "../../graph/graph.js";
import type { Link } from "../../graph/links.js";
import { MAX_TERMS, MAX_TERMS_AT_ONCE } from "../bind/flow/caps.js";
import { atOnce, type Solution, solvingFlow } from "../bind/flow/solve/targets.js";
import { type FlowFile, flowFileOf } from "../bind/flow/solve/values.js";
import { PLACE_SIZE, SITE_SIZE, Terms } from "../bind/flow/terms.js";
import { languageNamed } from "../languages/registry.js";
import type { Changes, Holdings } from "./holdings.js";

const FAMILIES = "flow-families";
const MS_BETWEEN_TURNS = 2;
const TOO_LARGE: Solution = { targets: new Map(), isComplete: false };

/** A site's number, whether it runs its target, and the target's id. */
type Reached = readonly [site: number, isRun: 0 | 1, id: string];

interface Family {
  /** In terms, as it is now. */
  size: number;
  /** Of its last solution, if it has had one. */
  readonly isComplete?: boolean;
  /** Whether its terms have changed since. */
  isStale: boolean;
}

export class Flowing {
  private readonly reached = new Map<string, string>();
  private readonly rebound = new Set<string>();
  /** Solutions that were found between updates. Binding any file ends them, since they hold indexes into outlines. */
  private prepared = new Map<string, Solution>();
  private knownFamilies: Map<string, Family> | undefined = undefined;
  private isUnsaved: boolean = false;

  constructor(private readonly holdings: Holdings) {}

  get isPutOff(): boolean {
    return [...this.families.values()].some(({ isStale }) => isStale);
  }

  /** Sentences for the user. */
  get notices(): string[] {
    return [...this.families].flatMap(([name, { isComplete }]) =>
      isComplete === false
        ? [`There is too much ${name} code to follow every value, so some calls through values have no target.`]
        : [],
    );
  }

  /** For a file that has just been bound, and so has lost its links, or that is gone. */
  setTerms(path: string, bytes: Uint8Array | undefined): void {
    const before = this.termsOf(path);
    const terms = bytes && new Terms(bytes);
    if (!before && !terms) return;
    this.prepared = new Map();
    this.holdings.archive.putFlow(path, bytes);
    this.rebound.add(path);
    if (before?.digest === terms?.digest) return;
    if (before) this.markStale(before.family, -before.count);
    if (terms) this.markStale(terms.family, terms.count);
    this.setReached(path, before && terms ? carriedOver(this.reachedBy(path), before, terms) : []);
  }

  /** Gives the files whose links must be written. */
  run(changes: Changes, mayPutOff: boolean): Set<string> {
    const { graph, archive } = this.holdings;
    const changed = new Set([...this.rebound].filter((path) => this.reachedText(path)));
    const isEdit = this.rebound.size > 0;
    this.rebound.clear();
    for (const [name, { size, isStale, isComplete }] of this.families) {
      const isSlow = size > MAX_TERMS_AT_ONCE && size <= MAX_TERMS;
      if (!isStale || (mayPutOff && isSlow && isComplete !== undefined)) continue;
      for (const path of this.solve(name)) {
        changed.add(path);
        // With no edit to tell of, this is what the update did.
        if (!isEdit) changes.rebound.add(path);
      }
    }
    if (this.isPutOff) {
      const referring = new Set<string>();
      for (const { ref } of changes.removedSymbols) graph.filesReferringTo(ref, referring);
      for (const path of referring) if (this.reachedText(path)) changed.add(path);
    }
    if (this.isUnsaved) archive.putValue(FAMILIES, Object.fromEntries(this.families));
    this.isUnsaved = false;
    return changed;
  }

  /**
   * Starts on what was put off, for the next `run` to take. Call it between updates; it then goes on beside them, and gives up
   * when one binds a file. `giveWay` lets the thread do its other work.
   */
  async prepare(signal: AbortSignal, giveWay: () => Promise<void>): Promise<boolean> {
    const { prepared } = this;
    const stale = [...this.families].filter(([name, { isStale }]) => isStale && !prepared.has(name));
    for (const [name, members] of stale.map(([name]) => [name, this.membersOf(name)] as const)) {
      const steps = this.solving(members);
      let step = steps.next();
      for (let since = performance.now(); !step.done; step = steps.next()) {
        if (performance.now() - since < MS_BETWEEN_TURNS) continue;
        await giveWay();
        if (signal.aborted || prepared !== this.prepared || !this.families.get(name)!.isStale) return false;
        since = performance.now();
      }
      prepared.set(name, step.value);
    }
    return true;
  }

  linksOf(path: string): Link[] {
    const reached = this.reachedBy(path);
    const terms = reached.length ? this.termsOf(path)! : undefined;
    return reached.map(([site, isRun, to]) => {
      const { places } = terms!;
      const [line, column, from] = [places[site * PLACE_SIZE], places[site * PLACE_SIZE + 1], places[site * PLACE_SIZE + 2]];
      const label = `flow ${terms!.siteName(site)}`;
      return { kind: isRun ? "reaches" : "use", confidence: "inferred", label, line, column, from, to, isSpare: true };
    });
  }

  /** Gives the files whose links differ. */
  private solve(family: string): string[] {
    const { graph } = this.holdings;
    const { size } = this.families.get(family)!;
    const members = this.membersOf(family);
    const { targets, isComplete } = size > MAX_TERMS ? TOO_LARGE : (this.prepared.get(family) ?? atOnce(this.solving(members)));
    this.prepared.delete(family);
    this.families.set(family, { size, isComplete, isStale: false });
    this.isUnsaved = true;
    const ids = new Map<number, string>();
    const idOf = (ref: number): string => ids.get(ref) ?? ids.set(ref, graph.symbol(ref).id).get(ref)!;
    return members.flatMap(({ path }) => {
      const reached = (targets.get(path) ?? []).map((target): Reached => [
        target.site,
        target.isRun ? 1 : 0,
        idOf(graph.file(target.path)!.symbols[target.symbol]),
      ]);
      return this.setReached(path, reached) ? [path] : [];
    });
  }

  private markStale(name: string, growth: number): void {
    const family = this.families.get(name) ?? { size: 0, isStale: true };
    // While it stays too large, there is nothing to solve.
    family.isStale ||= Math.min(family.size, family.size + growth) <= MAX_TERMS;
    family.size += growth;
    this.families.set(name, family);
    this.isUnsaved = true;
  }

  private get families(): Map<string, Family> {
    return (this.knownFamilies ??= new Map(Object.entries(this.holdings.archive.value<Record<string, Family>>(FAMILIES) ?? {})));
  }

  /** In order of path. */
  private membersOf(name: string): GraphFile[] {
    return this.holdings.graph.files().filter(({ language }) => languageNamed(language)!.family === name);
  }

  private *solving(members: readonly GraphFile[]): Generator<void, Solution> {
    const files: FlowFile[] = [];
    for (const { path, language } of members) {
      const terms = this.termsOf(path);
      if (terms) files.push(flowFileOf(path, terms, languageNamed(language)!.policy));
      yield;
    }
    return yield* solvingFlow(files);
  }

  /** They are read anew each time, since all of them together are as large as the references. */
  private termsOf(path: string): Terms | undefined {
    const bytes = this.holdings.archive.flow(path);
    return bytes && new Terms(bytes);
  }

  private reachedText(path: string): string {
    if (!this.reached.has(path)) this.reached.set(path, this.holdings.archive.reached(path));
    return this.reached.get(path)!;
  }

  private reachedBy(path: string): Reached[] {
    return JSON.parse(this.reachedText(path) || "[]") as Reached[];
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

/** Until a family is solved again, the sites before and after an edit keep their targets. */
function carriedOver(reached: readonly Reached[], before: Terms, after: Terms): Reached[] {
  if (!reached.length) return [];
  const [oldCount, newCount] = [before.sites.length / SITE_SIZE, after.sites.length / SITE_SIZE];
  const most = Math.min(oldCount, newCount);
  let [head, tail] = [0, 0];
  while (head < most && before.siteName(head) === after.siteName(head)) head++;
  while (head + tail < most && before.siteName(oldCount - 1 - tail) === after.siteName(newCount - 1 - tail)) tail++;
  return reached
    .filter(([site]) => site < head || site >= oldCount - tail)
    .map(([site, isRun, id]) => [site < head ? site : site + newCount - oldCount, isRun, id]);
}
