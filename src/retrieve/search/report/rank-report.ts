// Ranks symbols for a bug report. A score comes from signals with fitted weights, and is the logarithm of a symbol's odds.
import type { GraphFile } from "../../../graph/graph.js";
import { byScore, type RankedSymbol } from "../best-of.js";
import { chancesOf, liftsOf, scoresOf } from "../columns.js";
import { FIRST_LOOK, HISTORY, SECOND_LOOK } from "../fitted.js";
import { type RankOptions, type Ranking, rankSymbols } from "../rank-symbols.js";
import type { Searchable } from "../searchable.js";
import { DEFAULT_WEIGHTS } from "../weights.js";
import { Evidence } from "./evidence.js";
import { explainedScores } from "./network.js";
import { readReport } from "./read-report.js";
import type { Sheet } from "./sheet.js";
import { measure } from "./signals.js";
import { spread, type Ties, tiesOf } from "./ties.js";

export interface Measured {
  readonly evidence: Evidence;
  readonly title: Ranking;
  readonly sheet: Sheet;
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
const SIBLINGS = 0.75;
const VARIETY = 0.5;
/** A file's hits lose that much each after this many. A single line says too little to fill a page from one file. */
const HITS_PER_FILE = { line: 2, report: 10 };
const MOST_VARIETY_STEPS = 4;
/** Puts a term's weight on the scale of those of the title as a question, for choosing the lines to quote. */
const LINE_WORTH = 3;
/** Sums of the same numbers in another order differ by less. */
const PRECISION = 1e4;

export function measureReport(workspace: Searchable, text: string, { accepts }: RankOptions = {}): Measured {
  const report = readReport(text);
  const title = rankSymbols(workspace, report.title, { accepts, weights: TITLE_WEIGHTS, isTitle: true });
  const evidence = new Evidence(workspace, report, title.best(TITLE_HITS), accepts ?? (() => true));
  const sheet = measure(evidence, evidence.candidates());
  return { evidence, title, sheet, ties: tiesOf(evidence, sheet) };
}

export function rankReport(workspace: Searchable, text: string, options: RankOptions = {}): ReportRanking {
  const { evidence, title, sheet, ties } = measureReport(workspace, text, options);
  const { symbols, columns } = sheet;
  const { length } = symbols;
  const all = new Map([...columns, ...spread(ties, chancesOf(scoresOf(columns, FIRST_LOOK, length)))]);
  const { scores, partsOf } = explainedScores(all, SECOND_LOOK, length);
  const history = options.weights?.history === 0 ? undefined : workspace.history?.();
  const past =
    history && liftsOf(history.measure(workspace, evidence.text.emphases(), symbols, chancesOf(scores)), HISTORY, length);
  const hits = symbols.map((symbol, row): RankedSymbol => {
    const score = Math.round((scores[row] + (past?.[row] ?? 0)) * PRECISION) / PRECISION;
    return { symbol, score, parts: past ? { history: past[row] } : {} };
  });
  const order = byScore(workspace.graph);
  if (options.isListed) weighFiles(evidence, hits.sort(order));
  grantWishes(evidence, hits.sort(order), options);
  hits.sort(order);
  const explained = (hit: RankedSymbol): RankedSymbol => {
    const row = symbols.indexOf(hit.symbol);
    let parts: RankedSymbol["parts"] | undefined;
    return {
      symbol: hit.symbol,
      score: hit.score,
      get parts() {
        return (parts ??= row < 0 ? hit.parts : { ...partsOf(row), ...hit.parts });
      },
    };
  };
  const own = evidence.text.terms.map(
    ({ estimate, weight }) => [new Map([[estimate.use.term, 1]]), weight * LINE_WORTH] as const,
  );
  const best = (count: number): RankedSymbol[] => hits.slice(0, count).map(explained);
  return { ...title, evidence, worths: [...title.worths, ...own], total: hits.length, best };
}

/** The first hit of a file speaks for the others in it. */
function weighFiles({ graph, report }: Evidence, hits: readonly RankedSymbol[]): void {
  const byFile = new Map<GraphFile, RankedSymbol[]>();
  for (const hit of hits) {
    const file = graph.fileOf(hit.symbol);
    (byFile.get(file) ?? byFile.set(file, []).get(file)!).push(hit);
  }
  const most = HITS_PER_FILE[report.lines.length === 1 ? "line" : "report"];
  for (const [first, ...others] of byFile.values()) {
    const odds = others.reduce((sum, { score }) => sum + Math.exp(score - first.score), 1);
    first.score += first.parts.siblings = SIBLINGS * Math.log(odds);
    others.slice(most - 1).forEach((hit, i) => (hit.score += hit.parts.variety = -VARIETY * Math.min(i + 1, MOST_VARIETY_STEPS)));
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
      const known = hits.find((hit) => hit.symbol === symbol);
      const hit = known ?? hits[hits.push({ symbol, score: 0, parts: {} }) - 1];
      const lift = scores[i] - 1 / PRECISION - hit.score;
      hit.score += hit.parts.wish = known ? Math.max(0, lift) : lift;
    });
  }
}
