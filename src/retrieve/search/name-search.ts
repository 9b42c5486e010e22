// Finds symbols by a pattern of their name, in which `*` stands for any text and `?` for one character.
import type { SymbolRef } from "../../graph/graph.js";
import { NO_WISHES, priorOf } from "./priors.js";
import { bestOf, type RankedSymbol } from "./best-of.js";
import type { Searchable } from "./searchable.js";
import { DEFAULT_WEIGHTS } from "./weights.js";

/** Case is ignored, though the same case ranks first. `Cart.*` and `geo::*` also match on the container. */
export function findByName(
  workspace: Searchable,
  pattern: string,
  accepts: ((symbol: SymbolRef) => boolean) | undefined,
): { total: number; best(count: number): RankedSymbol[] } {
  const { graph, ranks, search } = workspace;
  search.settle();
  const scores = new Map<SymbolRef, number>();
  const add = (symbol: SymbolRef, isSameCase: boolean): void => {
    const main = graph.mainDeclaration(symbol);
    if (accepts && !accepts(main)) return;
    const standing = priorOf(workspace, main, NO_WISHES, DEFAULT_WEIGHTS) * (1 + Math.min(3, Math.log1p(ranks.of(main))) / 10);
    scores.set(main, Math.max(scores.get(main) ?? 0, standing + Number(isSameCase)));
  };
  const whole = pattern.toLowerCase();
  const dotted = pattern.replaceAll("::", ".");
  const dot = dotted.lastIndexOf(".");
  const last = dotted.slice(dot + 1);
  const lowerLast = last.toLowerCase();
  const outer = dotted.slice(0, Math.max(dot, 0)).toLowerCase();
  for (const name of graph.names()) {
    const lower = name.toLowerCase();
    if (matchesWildcards(whole, lower))
      for (const symbol of graph.symbolsNamed(name)) add(symbol, matchesWildcards(pattern, name));
    if (dot <= 0 || !matchesWildcards(lowerLast, lower)) continue;
    for (const symbol of graph.symbolsNamed(name)) {
      const container = graph.container(symbol);
      if (container < 0 || graph.kind(container) === "file") continue;
      const around = (outer.includes(".") ? graph.symbol(container).qualifiedName : graph.name(container)).toLowerCase();
      if (matchesWildcards(outer, around) || matchesWildcards(`*.${outer}`, around)) add(symbol, matchesWildcards(last, name));
    }
  }
  if (dot >= 0 || pattern.includes("/")) {
    for (const file of graph.files())
      if (matchesWildcards(`*/${whole}`, `/${file.path.toLowerCase()}`)) add(file.symbols[0], false);
  }
  return { total: scores.size, best: (count) => bestOf(graph, scores, count) };
}

/**
 * Takes time in proportion to the two lengths' product at worst. A glob library would not do: it makes a regular expression,
 * which takes seconds on one name where a pattern has ten stars, and it gives a meaning to the `/` and `[` in names.
 */
function matchesWildcards(pattern: string, text: string): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let i = 0; i < text.length;) {
    if (pattern[at] === "*") {
      star = at++;
      resume = i;
    } else if (pattern[at] === "?" || pattern[at] === text[i]) {
      at++;
      i++;
    } else if (star < 0) return false;
    else {
      at = star + 1;
      i = ++resume;
    }
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}
