// A symbol as a line of an outline.
import type { Graph, GraphFile, SymbolRef } from "../graph/graph.js";
import { Modifier } from "../graph/vocabulary.js";
import { isStandIn } from "./data.js";
import { groupBy } from "../base/group-by.js";
import { symbolRow, type SymbolRow } from "../graph/rows.js";

export interface OutlineRow extends SymbolRow {
  readonly end_line: number;
  readonly signature: string;
  /** How many symbols of the outline lie around it. */
  readonly depth: number;
}

export function outlineRow(graph: Graph, symbol: SymbolRef, depth = 0): OutlineRow {
  const { endLine, signature } = graph.symbol(symbol);
  return { ...symbolRow(graph, symbol), end_line: endLine, signature, depth };
}

/** What is declared inside a function is left out of an outline, but for tests and routes, which are always written there. */
export function belongsInOutline(graph: Graph, symbol: SymbolRef): boolean {
  const kind = graph.kind(symbol);
  return (
    kind !== "file" &&
    !isStandIn(graph, symbol) &&
    (!(graph.modifiers(symbol) & Modifier.local) || kind === "test" || kind === "route")
  );
}

/** A file's outline with each symbol's depth, siblings in the order of their lines. */
export function outlineOf(graph: Graph, file: GraphFile): [symbol: SymbolRef, depth: number][] {
  const listed = new Set([...file.symbols].filter((symbol) => belongsInOutline(graph, symbol)));
  const top = file.symbols[0];
  const children = groupBy([...listed], (symbol) => (listed.has(graph.parent(symbol)) ? graph.parent(symbol) : top));
  const under = (parent: SymbolRef, depth: number): [SymbolRef, number][] =>
    (children.get(parent) ?? [])
      .map((symbol) => graph.symbol(symbol))
      .sort((a, b) => a.line - b.line)
      .flatMap(({ ref }) => [[ref, depth], ...under(ref, depth + 1)]);
  return under(top, 0);
}
