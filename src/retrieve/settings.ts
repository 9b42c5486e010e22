// A setting, and the constant or field of its name that is filled from it, are one thing to a reader.
import type { Graph, Reference, SymbolRef } from "../graph/graph.js";

const HOLDING_KINDS: ReadonlySet<string> = new Set(["field", "property", "variable", "constant"]);
const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** The name may lack the setting's sections or prefix. Another setting that is filled from it holds it under any name. */
export function holdersOf(graph: Graph, setting: SymbolRef): SymbolRef[] {
  const holders = new Set<SymbolRef>();
  if (graph.kind(setting) !== "setting") return [];
  const letters = lettersOf(graph.name(setting));
  graph.forEachIncoming(setting, (from, kind) => {
    const isNamesake = HOLDING_KINDS.has(graph.kind(from)) && letters.endsWith(lettersOf(graph.name(from)));
    if (kind === "reads" && from !== setting && (isNamesake || graph.kind(from) === "setting")) holders.add(from);
  });
  return [...holders];
}

export function readsThroughHolders(graph: Graph, setting: SymbolRef): { reference: Reference; through: SymbolRef }[] {
  return holdersOf(graph, setting).flatMap((through) =>
    graph
      .referencesTo(through)
      .filter(({ kind }) => kind === "use" || kind === "reads" || kind === "writes" || kind === "call")
      .map((reference) => ({ reference: { ...reference, kind: reference.kind === "writes" ? "writes" : "reads" }, through })),
  );
}

/** The lines that declare a setting or are linked to it, where its name is in no doubt. Each is like `12 src/main.ts`. */
export function linesLinkedTo(graph: Graph, setting: SymbolRef): Set<string> {
  const reads = readsThroughHolders(graph, setting).map(({ reference }) => reference);
  return new Set([graph.symbol(setting), ...graph.referencesTo(setting), ...reads].map(({ line, file }) => `${line} ${file}`));
}
