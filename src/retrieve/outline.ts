// A symbol as a line of an outline.
import type { Graph, SymbolRef } from "../graph/graph.js";
import { Modifier } from "../graph/vocabulary.js";
import { symbolRow, type SymbolRow } from "./rows.js";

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
  return kind !== "file" && (!(graph.modifiers(symbol) & Modifier.local) || kind === "test" || kind === "route");
}
