// Says how the pieces of an answer are joined, and what lies around them.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { isRunning, CALLABLE_KINDS, Modifier, isDirectCall } from "../../graph/vocabulary.js";
import { someOf } from "../text.js";
import { compareText, labelOf } from "../../graph/rows.js";

const NEIGHBOURS_SHOWN = 4;

/** Chains such as `pay -:18-> Cart.total -:44-> taxFor`, those of the first symbols first. Each call is in one chain, and none is a step of `told`. */
export function callChains(graph: Graph, symbols: readonly SymbolRef[], told: readonly SymbolRef[] = []): string[] {
  const shown = new Set(symbols);
  const calls = new Map<SymbolRef, Map<SymbolRef, number>>();
  for (const from of symbols) {
    const lines = new Map<SymbolRef, number>();
    graph.forEachOutgoing(from, (to, kind, _confidence, line) => {
      if (isRunning(kind) && to !== from && shown.has(to)) lines.set(to, Math.min(line, lines.get(to) ?? line));
    });
    if (told.includes(from)) lines.delete(told[told.indexOf(from) + 1]);
    calls.set(from, new Map([...lines].sort((a, b) => symbols.indexOf(a[0]) - symbols.indexOf(b[0]))));
  }
  const label = (symbol: SymbolRef): string => stepName(graph, symbol);
  const chains: string[] = [];
  for (const symbol of symbols) {
    do {
      const start = symbols.find((caller) => calls.get(caller)!.has(symbol)) ?? symbol;
      let chain = label(start);
      for (let from = start; calls.get(from)!.size > 0;) {
        const own = calls.get(from)!;
        const to = own.has(symbol) ? symbol : own.keys().next().value!;
        chain += ` -:${own.get(to)}-> ${label(to)}`;
        own.delete(to);
        from = to;
      }
      if (chain.includes("->")) chains.push(chain);
    } while (calls.get(symbol)!.size > 0);
  }
  return chains;
}

/** A route's own name has its whole path. */
export function stepName(graph: Graph, symbol: SymbolRef): string {
  return (graph.kind(symbol) !== "route" && graph.symbol(symbol).qualifiedName) || graph.name(symbol);
}

/** The callers and callees of a symbol that are not in the answer, most central first. */
export function neighbourLines(
  graph: Graph,
  symbol: SymbolRef,
  shown: ReadonlySet<SymbolRef>,
  rankOf: (symbol: SymbolRef) => number,
): string[] {
  if (!CALLABLE_KINDS.has(graph.kind(symbol))) return [];
  const callers = new Set<SymbolRef>();
  const callees = new Set<SymbolRef>();
  graph.forEachIncoming(symbol, (other, kind) => isDirectCall(kind) && !shown.has(other) && callers.add(other));
  graph.forEachOutgoing(symbol, (other, kind) => {
    if (isDirectCall(kind) && !shown.has(other) && !(graph.modifiers(other) & Modifier.local)) callees.add(other);
  });
  const list = (symbols: ReadonlySet<SymbolRef>): string => {
    const best = [...symbols].sort(
      (a, b) =>
        Number(graph.isTest(a)) - Number(graph.isTest(b)) || rankOf(b) - rankOf(a) || compareText(graph.name(a), graph.name(b)),
    );
    return someOf(
      best.slice(0, NEIGHBOURS_SHOWN).map((other) => labelOf(graph.symbol(other))),
      NEIGHBOURS_SHOWN,
      best.length,
    );
  };
  const parts = [callers.size > 0 && `is called by ${list(callers)}`, callees.size > 0 && `calls ${list(callees)}`].filter(
    Boolean,
  );
  return parts.length > 0 ? [`${labelOf(graph.symbol(symbol))} ${parts.join("; ")}`] : [];
}
