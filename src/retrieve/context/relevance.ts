// Which symbols a task needs, likeliest first: those that its words and places find, and those that the graph ties to them.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier } from "../../graph/vocabulary.js";
import { LineScorer } from "../search/line-scores.js";
import { priorOf } from "../search/priors.js";
import { bestOf, type RankedSymbol, rankSymbols, type Searchable } from "../search/rank-symbols.js";
import { type Place, placesIn } from "./places.js";
import { walkFrom } from "./walk.js";
import type { ContextWeights } from "./weights.js";

export interface Relevance {
  /** Their scores run from 1 down. */
  readonly candidates: readonly RankedSymbol[];
  readonly places: readonly Place[];
  readonly lineScorer: LineScorer;
}

const TEXT_HITS = 120;
const MAX_CANDIDATES = 60;
/** A local declaration is shown with the function around it, if that has at most this many lines. */
const MAX_HOST_LINES = 80;
const FRAME_RELEVANCE = 1.2;
const NAMED_FILE_BOOST = 2;

export function findRelevant(
  workspace: Searchable,
  task: string,
  named: readonly SymbolRef[],
  weights: ContextWeights,
): Relevance {
  const { graph } = workspace;
  const { question, matches, best } = rankSymbols(workspace, task, { weights });
  const places = placesIn(graph, task);
  const namedFiles = new Set(places.map((place) => place.file));
  const hits = best(TEXT_HITS);
  const seeds = new Map<SymbolRef, number>();
  const seed = (symbol: SymbolRef, relevance: number): void => {
    const host = hostOf(graph, symbol);
    seeds.set(host, Math.max(seeds.get(host) ?? 0, relevance));
  };
  for (const { symbol, score } of hits) {
    seed(symbol, (score / hits[0].score) ** weights.sharpness * (namedFiles.has(graph.fileOf(symbol)) ? NAMED_FILE_BOOST : 1));
  }
  const top = Math.max(1, ...seeds.values());
  for (const { file, line } of places) if (line) seed(graph.symbolAt(file, line), top * FRAME_RELEVANCE);
  for (const symbol of named) seed(symbol, top);

  let bestText = 0;
  for (const { symbol } of hits) bestText = Math.max(bestText, matches.scores[matches.rowOf(symbol)] ?? 0);
  const appeal = (symbol: SymbolRef): number => {
    const text = (matches.scores[matches.rowOf(symbol)] ?? 0) / (bestText || 1);
    return (weights.blindStep + Math.min(1, text)) * priorOf(workspace, symbol, question, weights) ** 2;
  };
  const relevance = new Map(seeds);
  const masses = new Map([...seeds].map(([symbol, own]) => [symbol, top * (own / top) ** weights.seedFocus]));
  for (const [symbol, mass] of walkFrom(workspace, masses, appeal, weights)) {
    const host = hostOf(graph, symbol);
    relevance.set(host, (relevance.get(host) ?? 0) + weights.walk * mass);
  }
  const ranked = bestOf(graph, relevance, MAX_CANDIDATES);
  const candidates = ranked.map((hit) => ({ ...hit, score: hit.score / ranked[0].score }));
  return {
    candidates: candidates.filter((hit) => hit.score >= weights.leastRelevance),
    places,
    lineScorer: new LineScorer(matches),
  };
}

function hostOf(graph: Graph, symbol: SymbolRef): SymbolRef {
  const parent = graph.parent(symbol);
  if (parent < 0 || !(graph.modifiers(symbol) & Modifier.local || CALLABLE_KINDS.has(graph.kind(parent)))) return symbol;
  const { startLine, endLine, kind } = graph.symbol(parent);
  return kind !== "file" && endLine - startLine < MAX_HOST_LINES ? hostOf(graph, parent) : symbol;
}
