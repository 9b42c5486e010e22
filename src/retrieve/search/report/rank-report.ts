// Ranks symbols for a bug report. A score is a sum of signals with fitted weights, and the logarithm of a symbol's odds.
import type { GraphFile, SymbolRef } from "../../../graph/graph.js";
import { byScore, type RankedSymbol } from "../best-of.js";
import { chancesOf, type Columns, partsOf, scoresOf } from "../columns.js";
import { FIRST_LOOK, HISTORY, SECOND_LOOK } from "../fitted.js";
import { type RankOptions, type Ranking, rankSymbols } from "../rank-symbols.js";
import type { Searchable } from "../searchable.js";
import { DEFAULT_WEIGHTS } from "../weights.js";
import { Evidence } from "./evidence.js";
import { readReport } from "./read-report.js";
import { measure } from "./signals.js";
import { spread, type Ties, tiesOf } from "./ties.js";

export interface Measured {
  readonly evidence: Evidence;
  readonly title: Ranking;
  readonly candidates: readonly SymbolRef[];
  readonly columns: Columns;
  readonly ties: Ties;
}

export interface ReportRanking extends Ranking {
  readonly evidence: Evidence;
}

const TITLE_HITS = 120;
/** History counts once, for the whole report. */
const TITLE_WEIGHTS = { ...DEFAULT_WEIGHTS, sameFile: 0, delegation: 0, history: 0 };
/** A title that is about the docs or the tests themselves, and does not merely have the word. */
const WISHES = {
  prose:
    /^\W*(?:docs?|documentation)\b\W*[:\]]|\b(?:in|update|fix|improve|clarify) (?:the )?(?:docs|documentation|readme)\b|\btypo/i,
  test: /^\W*tests?\b\W*[:\]]|\b(?:add|write|missing) (?:an? |more |unit )*tests?\b|\bflaky\b/i,
};
/** What is wished for stands level with the hits at these places. */
const PLACES_FOR_WISHES = [1, 3, 5];
/** Ordering files by their best symbol alone would be 0, and by the sum of their symbols' chances 1. */
const SIBLINGS = 0.5;
const VARIETY = 0.5;
/** Sums of the same numbers in another order differ by less. */
const PRECISION = 1e4;

export function measureReport(workspace: Searchable, text: string, { accepts }: RankOptions = {}): Measured {
  const report = readReport(text);
  const title = rankSymbols(workspace, report.title, { accepts, weights: TITLE_WEIGHTS, isTitle: true });
  const evidence = new Evidence(workspace, report, title.best(TITLE_HITS), accepts ?? (() => true));
  const candidates = evidence.candidates();
  return { evidence, title, candidates, columns: measure(evidence, candidates), ties: tiesOf(evidence, candidates) };
}

export function rankReport(workspace: Searchable, text: string, options: RankOptions = {}): ReportRanking {
  const { evidence, title, candidates, columns, ties } = measureReport(workspace, text, options);
  const { length } = candidates;
  const all = new Map([...columns, ...spread(ties, chancesOf(scoresOf(columns, FIRST_LOOK, length)))]);
  const parts = partsOf(all, SECOND_LOOK, length);
  const history = options.weights?.history === 0 ? undefined : workspace.history?.();
  if (history) {
    const past = history.measure(workspace, evidence.text.weights, candidates, chancesOf(scoresOf(all, SECOND_LOOK, length)));
    for (const [part, sums] of partsOf(past, HISTORY, length)) parts.set(part, sums);
  }
  const order = byScore(workspace.graph);
  const hits = candidates.map((symbol, row): RankedSymbol => {
    const hit: RankedSymbol = { symbol, score: 0, parts: {} };
    for (const [part, sums] of parts) hit.score += hit.parts[part] = sums[row];
    hit.score = Math.round(hit.score * PRECISION) / PRECISION;
    return hit;
  });
  hits.sort(order);
  if (options.isListed) weighFiles(evidence, hits);
  hits.sort(order);
  grantWishes(evidence, hits, options);
  hits.sort(order);
  const own = [...evidence.text.worths].map(([term, worth]) => [new Map([[term, 1]]), worth] as const);
  return { ...title, evidence, worths: [...title.worths, ...own], total: hits.length, best: (count) => hits.slice(0, count) };
}

/** The first hit of a file speaks for the others in it. A single line says too little to fill a page from one file. */
function weighFiles({ graph, report }: Evidence, hits: readonly RankedSymbol[]): void {
  const byFile = new Map<GraphFile, RankedSymbol[]>();
  for (const hit of hits) {
    const file = graph.fileOf(hit.symbol);
    (byFile.get(file) ?? byFile.set(file, []).get(file)!).push(hit);
  }
  for (const [first, ...others] of byFile.values()) {
    const odds = others.reduce((sum, { score }) => sum + Math.exp(score - first.score), 1);
    first.score += first.parts.siblings = SIBLINGS * Math.log(odds);
    if (report.lines.length === 1) others.forEach((hit, i) => (hit.score += hit.parts.variety = -VARIETY * Math.min(i, 4)));
  }
}

/** No weight is fitted for this, since tests and prose are never the answer in a mined commit. */
function grantWishes({ graph, report, matching }: Evidence, hits: RankedSymbol[], { accepts }: RankOptions): void {
  for (const [role, masses] of [
    ["prose", matching.sections],
    ["test", matching.tests],
  ] as const) {
    if (!WISHES[role].test(report.title)) continue;
    const scores = PLACES_FOR_WISHES.map((place) => hits[Math.min(place, hits.length) - 1]?.score ?? 0);
    masses.best(graph, scores.length).forEach((symbol, i) => {
      if (accepts && !accepts(symbol)) return;
      const hit = hits.find((known) => known.symbol === symbol) ?? hits[hits.push({ symbol, score: 0, parts: {} }) - 1];
      const lift = scores[i] - 1 / PRECISION - hit.score;
      hit.score += hit.parts.wish = hit.parts.prior === undefined ? lift : Math.max(0, lift);
    });
  }
}
