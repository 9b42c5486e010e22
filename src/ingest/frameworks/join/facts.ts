// All files' wiring, sorted by kind for the join.
import type { Link } from "../../../graph/links.js";
import type { Runner, Wiring, WiringFact } from "../../../graph/wiring.js";
import { addTo } from "../../bind/unit.js";
import { GAP, PARAMETER_GAP } from "../../bind/values/value.js";
import { fillLateParts, LATE_ARGUMENT, routeNameIn, withoutArgument } from "../core/late-text.js";

/** One file's wiring, with its targets as symbols' ids. */
export interface WiredFile extends Wiring<string> {
  readonly path: string;
  readonly family: string;
  /** Whether the symbol with that index is test code. */
  isTest(symbol: number): boolean;
  localId(symbol: number): string;
}

export type Kind = WiringFact["kind"];

/** A fact in its file. */
export interface Entry<K extends Kind = Kind> {
  readonly fact: WiringFact & { readonly kind: K };
  readonly file: WiredFile;
  /** Its place among the file's facts. */
  readonly index: number;
  readonly isTest: boolean;
}

export type AddLink = (at: Entry, link: Pick<Link, "kind" | "confidence" | "label" | "to">) => void;

// Definitions may wait for each other in a circle.
const MAX_DEFINITION_DEPTH = 3;

export class AllFacts {
  private readonly byKind = new Map<Kind, Entry[]>();
  private readonly filled = new Set<string>();
  private readonly definitions = new Map<string, Entry<"definition">[]>();
  private readonly servers = new Map<string, Entry<"serves">[]>();

  /** `files` are sorted by path, and so is every list here. */
  constructor(files: readonly WiredFile[]) {
    for (const file of files) {
      file.facts.forEach((fact, index) => {
        addTo(this.byKind, fact.kind, { fact, file, index, isTest: file.isTest(fact.from) });
        if (fact.fills) this.filled.add(`${fact.kind} ${fact.fills}`);
        // A handler that is passed in may turn out to be a router.
        if (fact.fills && fact.kind === "mount") this.filled.add(`route ${fact.fills}`);
      });
    }
    for (const entry of this.all("definition")) addTo(this.definitions, entry.fact.key, entry);
    for (const entry of this.all("serves")) addTo(this.servers, entry.fact.key, entry);
  }

  all<K extends Kind>(kind: K): readonly Entry<K>[] {
    return (this.byKind.get(kind) ?? []) as Entry<K>[];
  }

  /** Without those that a caller has made again with its own arguments. */
  final<K extends Kind>(kind: K): Entry<K>[] {
    return this.all(kind).filter((entry) => !this.isFilled(entry));
  }

  isFilled({ fact }: Entry): boolean {
    return fact.opening !== undefined && this.filled.has(`${fact.kind} ${fact.opening}`);
  }

  isDefined(key: string | undefined, file: WiredFile): boolean {
    return key !== undefined && this.definitionsFor(key, file).length > 0;
  }

  private definitionsFor(key: string, { repository }: WiredFile): Entry<"definition">[] {
    return this.definitions.get(key)?.filter(({ fact, file }) => !fact.isLocal || file.repository === repository) ?? [];
  }

  /** The ids of the symbols that run. */
  targetsOf(runners: readonly Runner[], file: WiredFile, seen: readonly string[] = []): string[] {
    return runners.flatMap((runner) => {
      if (typeof runner === "number") return file.targets[runner];
      if (seen.includes(runner)) return [];
      return (this.servers.get(runner) ?? []).flatMap((server) =>
        this.targetsOf(server.fact.runners, server.file, [...seen, runner]),
      );
    });
  }

  /** A text with its settings filled in, by the definition that lies nearest to the file, and with one sort of gap. */
  settle(content: string, file: WiredFile, depth: number = 0): string {
    const fill = (key: string, otherwise: string | undefined): string | undefined => {
      if (routeNameIn(key) !== undefined) return undefined;
      const [name, argument = ""] = withoutArgument(key);
      const [best] = depth < MAX_DEFINITION_DEPTH ? nearest(this.definitionsFor(name, file), file) : [];
      return best ? this.settle(best.fact.text.replaceAll(LATE_ARGUMENT, argument), best.file, depth + 1) : (otherwise ?? GAP);
    };
    return fillLateParts(content, fill).replaceAll(PARAMETER_GAP, GAP);
  }
}

/** Production code first, and then those that share the most folders with the file. */
export function nearest<T extends Pick<Entry, "file" | "isTest">>(entries: readonly T[], { path }: WiredFile): T[] {
  const steps = path.split("/");
  const distance = ({ file, isTest }: T): number => {
    if (file.path === path) return -Infinity;
    const other = file.path.split("/");
    return 1000 * Number(isTest) - other.findIndex((step, index) => step !== steps[index]);
  };
  const least = entries.reduce((best, entry) => Math.min(best, distance(entry)), Infinity);
  return entries.filter((entry) => distance(entry) === least);
}

/** Gives the symbols that the join adds ids of their own. */
export class Ids {
  private readonly counts = new Map<string, number>();

  unused(path: string, localId: string): string {
    const count = (this.counts.get(`${path}#${localId}`) ?? 0) + 1;
    this.counts.set(`${path}#${localId}`, count);
    return count > 1 ? `${localId}~${count}` : localId;
  }
}
