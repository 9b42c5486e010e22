// Picks the highest of many scores, in an order that is the same in a fresh index and an updated one.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { compareText } from "../../graph/rows.js";

export interface RankedSymbol {
  readonly symbol: SymbolRef;
  score: number;
  /** The score is the sum of these, of which a question's `prior`, `history` and `variety` are factors instead. */
  readonly parts: Record<string, number>;
}

/** The `count` highest scores, in order. */
export function bestOf(graph: Graph, scores: ReadonlyMap<SymbolRef, number>, count: number): RankedSymbol[] {
  const floor = count < scores.size ? Float64Array.from(scores.values()).sort().at(-count)! : 0;
  const chosen: RankedSymbol[] = [];
  for (const [symbol, score] of scores) if (score >= floor) chosen.push({ symbol, score, parts: {} });
  return chosen.sort(byScore(graph)).slice(0, count);
}

/** Ties go by place, because symbols' numbers depend on the history of edits. */
export function byScore(graph: Graph): (a: RankedSymbol, b: RankedSymbol) => number {
  const starts = new Map<SymbolRef, number>();
  const startOf = (symbol: SymbolRef): number =>
    starts.get(symbol) ?? starts.set(symbol, graph.symbol(symbol).start).get(symbol)!;
  return (a, b) =>
    b.score - a.score ||
    compareText(graph.fileOf(a.symbol).path, graph.fileOf(b.symbol).path) ||
    startOf(a.symbol) - startOf(b.symbol);
}
