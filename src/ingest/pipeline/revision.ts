// The workspace as it would be with other texts in some files, bound as the index would bind it. It shares all that is the
// same with the index, changes nothing in it, and lasts only as long as the index holds still.
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../base/errors.js";
import type { Settings } from "../../config/settings.js";
import type { ExtractedFile } from "../../graph/extracted-file.js";
import type { Graph } from "../../graph/graph.js";
import type { LinkedFile } from "../../graph/links.js";
import { Modifier } from "../../graph/vocabulary.js";
import type { Wiring } from "../../graph/wiring.js";
import type { Environment, WorkspaceFiles } from "../bind/language.js";
import type { Linker } from "../bind/linker.js";
import type { Pass } from "../bind/pass.js";
import { type Site, sitesIn } from "../bind/sites.js";
import { isTestPath } from "../files/conventions.js";
import type { WiredFile } from "../frameworks/join/facts.js";
import { joinWiring, type OnUnknownRoute } from "../frameworks/join/join.js";
import { FRAMEWORKS } from "../frameworks/registry.js";
import { languageFor, siteRulesOf } from "../languages/registry.js";
import { extractFile } from "./extract-file.js";
import { wiredFile } from "./linking.js";

/** What a revision needs of the index. */
export interface RevisionBase {
  readonly settings: Pick<Settings, "extensions" | "projectFile" | "rules">;
  readonly graph: Graph;
  readonly linker: Linker;
  readonly files: WorkspaceFiles;
  environmentOf(path: string, language: string): Environment;
  wiredFiles(): readonly WiredFile[];
  wiringOf(path: string): Wiring<string> | undefined;
}

export interface Alteration {
  /** Undefined for a file that is not there. */
  readonly text: string | undefined;
  /** Missing for a file that is only read, such as a manifest. */
  readonly extracted?: ExtractedFile;
}

const MS_BETWEEN_TURNS = 50;

export class Revision {
  /** The files that may bind differently than in the revision that this one was made from. */
  readonly rebound = new Set<string>();
  private readonly pass: Pass;

  constructor(
    private readonly base: RevisionBase,
    private readonly linker: Linker = base.linker,
    private readonly altered: ReadonlyMap<string, Alteration> = new Map(),
    /** Of the files that were bound again since the index, or are gone. */
    private readonly wirings = new Map<string, Wiring<string> | undefined>(),
  ) {
    this.pass = linker.newPass();
  }

  /** Reads a text as the index would, with the macros and settings that its path has now. */
  extract(path: string, text: string): Promise<ExtractedFile> {
    const language = languageFor(path, text, this.base.settings.extensions);
    return extractFile(path, text, language, this.base.environmentOf(path, language.name));
  }

  async with(alterations: ReadonlyMap<string, Alteration>, signal: AbortSignal): Promise<Revision> {
    const altered = new Map([...this.altered, ...alterations]);
    const listed = new Set(this.base.files.paths());
    const wasThere = (path: string): boolean =>
      this.altered.has(path) ? this.altered.get(path)!.text !== undefined : listed.has(path);
    const linker = this.linker.branch({
      paths: () =>
        [...new Set([...listed, ...altered.keys()])]
          .filter((path) => !altered.has(path) || altered.get(path)!.text !== undefined)
          .sort(),
      links: this.base.files.links?.bind(this.base.files),
      read: (path) => (altered.has(path) ? altered.get(path)!.text : this.base.files.read(path)),
    });
    for (const [path, { text, extracted }] of alterations) {
      if (text === undefined) linker.removeFile(path);
      else linker.inputChanged(path, wasThere(path) ? "changed" : "added");
      if (text === undefined || !extracted) continue;
      const language = languageFor(path, text, this.base.settings.extensions);
      linker.setFile(path, { language, published: extracted.published, facts: () => extracted.facts });
    }
    const revision = new Revision(this.base, linker, altered, new Map(this.wirings));
    for (const [path, { text }] of alterations) if (text === undefined) revision.wirings.set(path, undefined);
    const pause = pauser(signal);
    for (const [path, { wiring }] of linker.link()) {
      const targets = wiring?.targets.map(([file, index]) => revision.idOf(file, index)) ?? [];
      revision.wirings.set(path, wiring && { ...wiring, targets });
      revision.rebound.add(path);
      await pause();
    }
    return revision;
  }

  /** Undefined if there is no such source file. Throws if it cannot be bound. */
  sitesIn(path: string): Site[] | undefined {
    try {
      return this.pass.read(path, (binder, unit) =>
        sitesIn(binder, unit, siteRulesOf(unit.language.name), (file, index) => this.idOf(file, index)),
      );
    } catch (error) {
      throw new Error(`it could not be bound: ${messageOf(error)}`, { cause: error });
    }
  }

  /** Whether its routes and links may differ from those of the revision that it was made from, or lie in a file that does. */
  mayLinkOtherwiseThan(origin: Revision): boolean {
    return [...this.wirings].some(([path, wiring]) => {
      const was = origin.wirings.has(path) ? origin.wirings.get(path) : this.base.wiringOf(path);
      const isAltered = this.altered.get(path) !== origin.altered.get(path);
      return isAltered ? Boolean(wiring ?? was) : JSON.stringify(wiring) !== JSON.stringify(was);
    });
  }

  /** The routes and links of every file that has any. */
  linked(onUnknownRoute?: OnUnknownRoute): Map<string, LinkedFile> {
    const files = this.base.wiredFiles().filter(({ path }) => !this.wirings.has(path));
    for (const [path, wiring] of this.wirings) {
      if (!wiring) continue;
      const { text, extracted } = this.altered.get(path) ?? {};
      if (!extracted) {
        files.push(wiredFile(this.base.graph, path, wiring));
        continue;
      }
      const { symbols } = extracted;
      const isTest = (index: number): boolean =>
        index >= 0 && ((symbols[index].modifiers & Modifier.test) !== 0 || isTest(symbols[index].parent));
      const { family } = languageFor(path, text!, this.base.settings.extensions);
      files.push({
        ...wiring,
        path,
        family,
        isTest: (index) => isTestPath(path) || isTest(index),
        localId: (index) => symbols[index].localId,
      });
    }
    return joinWiring(
      files.sort((a, b) => (a.path < b.path ? -1 : 1)),
      FRAMEWORKS,
      onUnknownRoute,
    );
  }

  private idOf(path: string, index: number): string {
    if (index <= 0) return path;
    const { graph } = this.base;
    const extracted = this.altered.get(path)?.extracted;
    return extracted ? `${path}#${extracted.symbols[index].localId}` : graph.symbol(graph.file(path)!.symbols[index]).id;
  }
}

/** Gives a function to await in a long loop, so that a cancellation gets through. */
export function pauser(signal: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < MS_BETWEEN_TURNS) return;
    await nextTurn();
    signal.throwIfAborted();
    since = performance.now();
  };
}
