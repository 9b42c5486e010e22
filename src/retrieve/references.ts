// Who uses a symbol and what it uses, with what could not be bound kept beside what could.
import { cached } from "../base/cached.js";
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import {
  isAccess,
  isRunning,
  isStoredKind,
  Modifier,
  TYPE_KINDS,
  type Confidence,
  type ReferenceKind,
} from "../graph/vocabulary.js";
import { accessesBehind, usesOfFields } from "./data.js";
import { readsThroughHolders } from "./settings.js";
import { indirectUses, type Code } from "./dispatch.js";
import { constructorsOf, withContents } from "./hierarchy.js";
import { doubtfulRequests } from "./links.js";
import { compareText } from "../graph/rows.js";

export interface Site {
  readonly reference: Reference;
  readonly confidence: Confidence;
  /** The base member or field that the reference names, when it reaches the symbol indirectly. */
  readonly through?: SymbolRef;
}

export interface Uses {
  /** Calls, direct and indirect, and the links that lead to the symbol. */
  readonly calls: Site[];
  /** Everything else: a function passed as a value, a variable read, a type named, an import. */
  readonly others: Site[];
}

export function siteOf(reference: Reference): Site {
  return { reference, confidence: reference.confidence };
}

/** Reading a property runs its code, and a constructor is used by building a subtype that inherits it, so both count as calls. */
export function isCallOf(graph: Graph, symbol: SymbolRef, { kind }: { readonly kind: string }): boolean {
  if (kind !== "use") return isRunning(kind);
  return graph.kind(symbol) === "property" || graph.kind(symbol) === "constructor";
}

/** Whether a reference passes a function on as a value. */
export function isCallback(graph: Graph, symbol: SymbolRef, kind: ReferenceKind): boolean {
  return kind === "use" && (graph.kind(symbol) === "function" || graph.kind(symbol) === "method");
}

/** In no order. One position gives one site, though it may hold a reference to both a type and its constructor. */
export function usesOf(code: Code, symbol: SymbolRef): Uses {
  const { graph } = code;
  const direct = graph.kind(symbol) === "file" ? referencesToFile(graph, symbol) : graph.referencesTo(symbol);
  const sites = [...constructions(graph, symbol), ...direct].map(siteOf).concat(indirectUses(code, symbol));
  for (const { reference, through } of [...accessesBehind(graph, symbol), ...readsThroughHolders(graph, symbol)])
    sites.push({ ...siteOf(reference), through });
  for (const reference of usesOfFields(graph, symbol)) sites.push(siteOf(reference));
  const taken = new Set<string>();
  const isNew = ({ reference: { file, line, column } }: Site): boolean =>
    taken.size < taken.add(`${line}:${column}:${file}`).size;
  // One query may both read and write, and leads to a field as well as to its column.
  const accesses = ["writes", "reads"].flatMap((kind) => {
    const lines = new Set<string>();
    const own = sites.filter(({ reference }) => reference.kind === kind);
    return own.filter(({ reference: { file, line } }) => lines.size < lines.add(`${line}:${file}`).size);
  });
  accesses.forEach(isNew);
  const isCall = (site: Site): boolean => isCallOf(graph, symbol, site.reference) && isNew(site);
  const calls = [...accesses, ...sites.filter(isCall)];
  return {
    calls,
    others: sites.filter((site) => !isNoUse(site.reference) && isNew(site)),
  };
}

/** A table is declared again by each migration and dialect, and a column that is added later is a member from afar. */
function isNoUse({ kind, link }: Reference): boolean {
  return kind === "stores" || isAccess(kind) || (link !== undefined && (kind === "declares" || kind === "member_of"));
}

/** The calls of a type's constructors. */
export function constructions(graph: Graph, type: SymbolRef): Reference[] {
  return constructorsOf(graph, type)
    .flatMap((constructor) => graph.referencesTo(constructor).filter((reference) => isCallOf(graph, constructor, reference)))
    .map((reference) => ({ ...reference, kind: "call" }));
}

/** A file is referred to by importing it or anything in it. */
function referencesToFile(graph: Graph, symbol: SymbolRef): Reference[] {
  const file = graph.fileOf(symbol);
  const imports = [...file.symbols].flatMap((inner) =>
    graph.referencesTo(inner).filter(({ kind }) => inner === symbol || kind === "import"),
  );
  return imports.filter((reference) => reference.file !== file.path);
}

/** The references that have a symbol's name and no target, and so may or may not mean it. */
export function namesakes(graph: Graph, symbol: SymbolRef): Reference[] {
  const named = graph.kind(symbol) === "constructor" ? graph.container(symbol) : symbol;
  if (graph.kind(named) === "file" || graph.kind(named) === "setting" || isStoredKind(graph.kind(named))) return [];
  if (graph.kind(named) === "route") return doubtfulRequests(graph, named);
  const placeOf = ({ file, line, column }: Reference): string => `${line}:${column}:${file}`;
  const unbound = graph.unboundReferences(graph.name(named)).filter(({ confidence }) => confidence !== "external");
  // Where a link leads from the same place to the symbol, there is no doubt left to report.
  const linked = new Set(unbound.length ? graph.referencesTo(symbol).flatMap((other) => (other.link ? placeOf(other) : [])) : []);
  const all = unbound.filter((reference) => !linked.size || !linked.has(placeOf(reference))).filter(reaching(graph, named));
  const isLocal = graph.modifiers(named) & Modifier.local && !TYPE_KINDS.has(graph.kind(graph.container(named)));
  return isLocal && graph.kind(named) !== "method" ? all.filter(({ file }) => file === graph.fileOf(named).path) : all;
}

export type Reach = (reference: Pick<Reference, "file">) => boolean;

/** Tests whether a reference's file could hold a value from a symbol's project: by the manifests, or by an import that they lack. */
export function reaching(graph: Graph, symbol: SymbolRef): Reach {
  const home = graph.fileOf(symbol).path;
  const known = new Map<string, boolean>();
  const importsFromThere = (file: string): boolean =>
    graph.referencesIn(graph.file(file)!).some(({ kind, to }) => {
      const imported = kind === "import" && to !== NO_SYMBOL ? graph.fileOf(to).path : undefined;
      return imported !== undefined && !graph.areRelated(file, imported) && graph.areRelated(imported, home);
    });
  return ({ file }) => {
    if (!known.has(file)) known.set(file, graph.areRelated(file, home) || importsFromThere(file));
    return known.get(file)!;
  };
}

/** `reaching` for many symbols of one version of the graph. Those of a project get the same test. */
export function reachingByProject(graph: Graph): (symbol: SymbolRef) => Reach {
  const known = new Map<unknown, Reach>();
  return (symbol) => cached(known, graph.projectOf(graph.fileOf(symbol).path), () => reaching(graph, symbol));
}

/** The calls written in a symbol, its members and its nested functions. Bound or not, in order of position. */
export function callsFrom(graph: Graph, symbol: SymbolRef): Reference[] {
  return withContents(graph, symbol)
    .flatMap((inner) => graph.referencesFrom(inner))
    .filter((reference) => (reference.to === NO_SYMBOL ? isRunning(reference.kind) : isCallOf(graph, reference.to, reference)))
    .sort(byPosition);
}

export function byPosition(a: Reference, b: Reference): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
}

/** What is certain before what is not, then production code before tests, writes before the rest, direct before indirect, and by position. */
export function inReadingOrder(graph: Graph, sites: readonly Site[]): Site[] {
  const ranked = sites.map((site) => {
    const { from, to, kind } = site.reference;
    const sort = 2 * Number(kind !== "writes") + Number(site.through !== undefined);
    return { site, rank: 8 * Number(to === NO_SYMBOL) + 4 * Number(graph.isTest(from)) + sort };
  });
  return ranked.sort((a, b) => a.rank - b.rank || byPosition(a.site.reference, b.site.reference)).map(({ site }) => site);
}
