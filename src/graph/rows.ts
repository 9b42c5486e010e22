// A symbol as it appears in a tool's JSON.
import type { Graph, SymbolRef } from "./graph.js";
import type { SymbolKind } from "./vocabulary.js";

export interface SymbolRow {
  readonly id: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly file: string;
  readonly line: number;
}

export function symbolRow(graph: Graph, symbol: SymbolRef): SymbolRow {
  const file = graph.fileOf(symbol).path;
  return { id: graph.id(symbol), name: graph.name(symbol), kind: graph.kind(symbol), file, line: graph.line(symbol) };
}

/** The id without its path, which names the symbol in text: `Cart.add(int)`. A file keeps its path. */
export function labelOf(row: { readonly id: string; readonly file: string }): string {
  return row.id.startsWith(`${row.file}#`) ? withoutKindTag(row.id.slice(row.file.length + 1)) : row.id;
}

/** The id of a table, a column or a setting has a tag that only keeps it apart from that of its model or constant. */
export function withoutKindTag(localId: string): string {
  return localId.replace(/\[(?:table|column|setting)\](?:~\d+)?$/, "");
}

/** Orders text by code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
