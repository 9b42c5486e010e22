// The shortest chains of calls between two symbols, searched from both ends.
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import { isRunning, CALLABLE_KINDS, Modifier, type Confidence } from "../graph/vocabulary.js";
import { forEachDependant, stepKind, type StepKind } from "./dependants.js";
import { dispatchTargets, type Code } from "./dispatch.js";

import { weaker, withContents } from "./hierarchy.js";
import { isCallOf, reaching } from "./references.js";
import { compareText } from "../graph/rows.js";

export interface Link {
  readonly from: SymbolRef;
  readonly to: SymbolRef;
  readonly kind: StepKind;
  readonly confidence: Confidence;
  /** In the file of `from`. */
  readonly line: number;
  readonly through?: SymbolRef;
}

export interface Chain {
  readonly start: SymbolRef;
  readonly links: readonly Link[];
}

export interface ChainSearch {
  readonly chains: readonly Chain[];
  /** Whether more chains of the same length exist. */
  readonly hasMore: boolean;
  /** Whether the search ended because of its depth, so that a longer chain may exist. */
  readonly isCut: boolean;
}

export interface ChainLimits {
  readonly maxDepth: number;
  readonly most: number;
  /** Whether a call by name only may stand for any function with that name. */
  readonly guesses?: boolean;
}

/** A name that more functions share is no lead at all. */
const MOST_GUESSED_TARGETS = 8;

/** One end of the search. Each symbol has the links that reach it from the level before. */
interface Side {
  readonly links: Map<SymbolRef, Link[]>;
  frontier: SymbolRef[];
}

/** A type or file at either end stands for everything in it. */
export function findChains(code: Code, from: SymbolRef, to: SymbolRef, { maxDepth, most, guesses }: ChainLimits): ChainSearch {
  const { graph } = code;
  const ends = new Set(contents(graph, to));
  const starts = contents(graph, from);
  // When one end holds the other, the rest of it is what is asked about.
  const isStartInside = ends.has(from) && from !== to;
  if (isStartInside) for (const start of starts) ends.delete(start);
  const forward = sideOf(from === to ? [from] : starts.filter((start) => !ends.has(start)));
  const backward = sideOf([...ends]);
  let meetings = from === to ? [from] : [];
  let depth = 0;
  for (; !meetings.length && depth < maxDepth && forward.frontier.length && backward.frontier.length; depth++) {
    // Only the backward step sees a plain use of the end itself, such as a read of a variable, so it goes first.
    const isForward = depth > 0 && forward.frontier.length <= backward.frontier.length;
    if (isForward) expand(forward, "to", (symbol) => linksFrom(code, symbol).concat(guesses ? guessesFrom(graph, symbol) : []));
    else expand(backward, "from", (symbol) => linksTo(code, symbol, depth === 0).concat(guesses ? guessesTo(graph, symbol) : []));
    const [moved, other] = isForward ? [forward, backward] : [backward, forward];
    meetings = moved.frontier.filter((symbol) => other.links.has(symbol));
  }
  const chains = joined(graph, meetings, forward, backward, most + 1);
  return {
    chains: chains.slice(0, most),
    hasMore: chains.length > most,
    isCut: !chains.length && forward.frontier.length > 0 && backward.frontier.length > 0,
  };
}

function contents(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  if (graph.kind(symbol) === "file") return [...graph.fileOf(symbol).symbols];
  return CALLABLE_KINDS.has(graph.kind(symbol)) ? graph.declarations(symbol) : withContents(graph, symbol);
}

function sideOf(symbols: SymbolRef[]): Side {
  return { links: new Map(symbols.map((symbol) => [symbol, []])), frontier: symbols };
}

function expand(side: Side, farEnd: "from" | "to", linksOf: (symbol: SymbolRef) => Link[]): void {
  const level = new Map<SymbolRef, Link[]>();
  for (const symbol of side.frontier) {
    for (const link of linksOf(symbol)) {
      const reached = link[farEnd];
      if (!side.links.has(reached)) (level.get(reached) ?? level.set(reached, []).get(reached)!).push(link);
    }
  }
  for (const [symbol, links] of level) side.links.set(symbol, links);
  side.frontier = [...level.keys()];
}

/** A variable is part of the flow when it may hold functions, as a table of handlers does. */
function carriesFlow(graph: Graph, symbol: SymbolRef, kind: StepKind): boolean {
  if (kind === "callback" || kind === "encloses" || isCallOf(graph, symbol, { kind })) return true;
  return kind === "use" && ["variable", "constant", "macro"].includes(graph.kind(symbol));
}

function linksTo(code: Code, to: SymbolRef, isEnd: boolean): Link[] {
  const { graph } = code;
  const links: Link[] = [];
  forEachDependant(code, to, (from, kind, confidence, line, through) => {
    const counts = carriesFlow(graph, to, kind) || (isEnd && kind !== "import" && kind !== "overrides");
    if (counts) links.push({ from, to, kind, confidence, line, through });
  });
  return links;
}

function linksFrom(code: Code, from: SymbolRef): Link[] {
  const { graph } = code;
  const links: Link[] = [];
  for (const reference of graph.referencesFrom(from)) {
    const { to, confidence, line } = reference;
    if (to === NO_SYMBOL) continue;
    const kind = stepKind(graph, to, reference.kind);
    if (!carriesFlow(graph, to, kind)) continue;
    links.push({ from, to, kind, confidence, line });
    for (const target of dispatchTargets(code, reference)) {
      links.push({ from, to: target.symbol, kind, confidence: weaker(confidence, target.confidence), line, through: to });
    }
  }
  for (const nested of graph.members(from)) {
    if (graph.modifiers(nested) & Modifier.local)
      links.push(...linksTo(code, nested, false).filter((link) => link.kind === "encloses"));
  }
  return links;
}

function guessedTargets(graph: Graph, name: string): SymbolRef[] {
  const named = graph.symbolsNamed(name).filter((symbol) => CALLABLE_KINDS.has(graph.kind(symbol)) && !graph.isTest(symbol));
  return named.length <= MOST_GUESSED_TARGETS ? named : [];
}

function guessedLinks(graph: Graph, references: Reference[], targetsOf: (name: string) => SymbolRef[]): Link[] {
  return references.flatMap(({ from, kind, confidence, line, name, file }) =>
    kind === "call" && confidence === "name_only"
      ? targetsOf(name)
          .filter((to) => reaching(graph, to)({ file }))
          .map((to) => ({ from, to, kind, confidence, line }))
      : [],
  );
}

function guessesFrom(graph: Graph, from: SymbolRef): Link[] {
  return guessedLinks(graph, graph.referencesFrom(from), (name) => guessedTargets(graph, name));
}

function guessesTo(graph: Graph, to: SymbolRef): Link[] {
  const name = graph.name(to);
  return guessedTargets(graph, name).includes(to) ? guessedLinks(graph, graph.unboundReferences(name), () => [to]) : [];
}

/** How much a link asks the reader to take on trust. */
function doubt(graph: Graph, link: Link): number {
  return (
    8 * Number(graph.isTest(link.from) || link.confidence === "name_only") +
    4 * Number(link.through !== undefined) +
    2 * Number(!isRunning(link.kind)) +
    Number(link.confidence !== "exact")
  );
}

/** The plainest chains first, in an order that does not depend on the history of edits. */
function joined(graph: Graph, meetings: SymbolRef[], forward: Side, backward: Side, most: number): Chain[] {
  const cost = (links: readonly Link[]): number => links.reduce((sum, link) => sum + doubt(graph, link), 0);
  const keyOf = (links: readonly Link[]): string =>
    links.map((link) => `${graph.symbol(link.from).id} ${graph.symbol(link.to).id}`).join(" ");
  const best = (lists: Link[][]): Link[][] => {
    const ranked = lists.map((links) => ({
      links,
      key: keyOf(links),
      cost: cost(links),
      lines: links.reduce((sum, { line }) => sum + line, 0),
    }));
    ranked.sort((a, b) => a.cost - b.cost || compareText(a.key, b.key) || a.lines - b.lines);
    const seen = new Set<string>();
    return ranked
      .filter(({ key }) => seen.size < seen.add(key).size)
      .slice(0, most)
      .map(({ links }) => links);
  };
  const halves = (side: Side, nearEnd: "from" | "to"): ((symbol: SymbolRef) => Link[][]) => {
    const known = new Map<SymbolRef, Link[][]>();
    return function of(symbol): Link[][] {
      const links = side.links.get(symbol)!;
      if (!links.length) return [[]];
      if (!known.has(symbol)) {
        known.set(
          symbol,
          best(
            links.flatMap((link) => of(link[nearEnd]).map((rest) => (nearEnd === "from" ? [...rest, link] : [link, ...rest]))),
          ),
        );
      }
      return known.get(symbol)!;
    };
  };
  const [heads, tails] = [halves(forward, "from"), halves(backward, "to")];
  const all = meetings.flatMap((middle) => heads(middle).flatMap((head) => tails(middle).map((tail) => [...head, ...tail])));
  return best(all).map((links) => ({ start: links[0]?.from ?? meetings[0], links }));
}
