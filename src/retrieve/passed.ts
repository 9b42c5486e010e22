// Which of the functions that a value may hold a walk should follow.
import { groupBy } from "../base/group-by.js";
import type { Graph, SymbolRef } from "../graph/graph.js";

const MOST_AT_ONE_CALL = 2;

/** What a symbol `reaches`, but for calls that may reach many: a decorator reaches all that it wraps, and runs only one. */
export function surelyReached(graph: Graph, symbol: SymbolRef): Set<SymbolRef> {
  const links: { to: SymbolRef; line: number }[] = [];
  graph.forEachOutgoing(symbol, (to, kind, _confidence, line) => kind === "reaches" && links.push({ to, line }));
  const calls = [...groupBy(links, ({ line }) => line).values()];
  return new Set(calls.flatMap((some) => (some.length > MOST_AT_ONE_CALL ? [] : some.map(({ to }) => to))));
}
