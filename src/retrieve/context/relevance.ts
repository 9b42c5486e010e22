// Which symbols a task needs, likeliest first: those that its words and places find, and those that the graph ties to them.
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier } from "../../graph/vocabulary.js";
import { LineScorer, type Worths } from "../search/line-scores.js";
import { priorOf } from "../search/priors.js";
import { bestOf, type RankedSymbol } from "../search/best-of.js";
import { rankSymbols } from "../search/rank-symbols.js";
import { Masses } from "../search/report/masses.js";
import { rankReport } from "../search/report/rank-report.js";
import { isReport } from "../search/report/read-report.js";
import { nameSizeOf } from "../../text/terms.js";
import type { Searchable } from "../search/searchable.js";
import { type Place, placesIn } from "../search/places.js";
import { isMigration } from "../../rank/roles.js";
import { isApplication } from "../is-application.js";
import { companionsOf, isTemplate } from "./companions.js";
import { filesRarelyNamed } from "./rare-names.js";
import { besideTrail, findTrail, servedPart, type Trail } from "./trail.js";
import { hasCode, walkFrom } from "./walk.js";
import type { ContextWeights } from "./weights.js";

export interface Relevance {
  /** Their scores run from 1 down, in proportion to the chance of being needed. */
  readonly candidates: readonly RankedSymbol[];
  /** Those that a link ties to the likeliest. They are worth showing in part. */
  readonly linked: ReadonlySet<SymbolRef>;
  readonly trail?: Trail;
  readonly places: readonly Place[];
  readonly lineScorer: LineScorer;
}

interface Chances {
  /** Only their proportions count. */
  readonly chances: Map<SymbolRef, number>;
  readonly worths: Worths;
  /** How well a symbol's own words match, up to 1. */
  readonly textOf: (symbol: SymbolRef) => number;
  readonly rarelyNamed: ReadonlyMap<GraphFile, number>;
}

const TEXT_HITS = 120;
const MAX_CANDIDATES = 70;
/** A local declaration is shown with the function around it, if that has at most this many lines. */
const MAX_HOST_LINES = 80;
// Matches, where that of the best hit is 1.
const FRAME_MATCH = 1.15;
const NAMED_FILE_BOOST = 1.25;
/** The masses, out of 1 in all, at which a tie and a file begin to count. */
const TIE_UNIT = 0.005;
const FILE_UNIT = 0.05;
const SMALL_FILE_LINES = 30;
const SHORT_REPORT_LINES = 6;
const MAX_SCRIPT_SYMBOLS = 3;
/** A symbol that matches well gains this much less from a call, since the call is what gave the other its words. */
const CALL_OVERLAP = 0.85;
const STYLE_WORDS = /\b(?:s?css|styl|colou?r|font|margin|padding|spacing|border|align|theme|layout)|(?:^|\s)(?:[.#]|--)[a-z]/i;
const MIGRATION_WORDS = /\b(?:migrat|schema|backfill)/i;

export function findRelevant(
  workspace: Searchable,
  task: string,
  named: readonly SymbolRef[],
  weights: ContextWeights,
): Relevance {
  const { graph } = workspace;
  const places = placesIn(graph, task);
  const { chances, worths, textOf } = (isReport(task) ? chancesForReport : chancesForTask)(
    workspace,
    task,
    named,
    places,
    weights,
  );
  const ranked = lowerOverloads(graph, bestOf(graph, chances, MAX_CANDIDATES), weights.overload);
  const found = ranked.map((hit) => ({ ...hit, score: hit.score / ranked[0].score }));
  // "What happens" is also a heading of bug reports.
  const trail = isReport(task) && task.includes("\n") ? undefined : findTrail(graph, task, found, textOf);
  const scores = new Masses(found.map(({ symbol, score }) => [symbol, trail ? score * weights.offTrail : score]));
  const steps = [...(trail?.exits.keys() ?? [])];
  for (const symbol of steps) scores.raise(symbol, 1);
  for (const symbol of besideTrail(graph, steps)) scores.raise(symbol, weights.besideTrail);
  const leaders = trail ? servedPart(graph, steps).map((symbol) => ({ symbol, score: 1 })) : found;
  const linked = companionsOf(graph, leaders, textOf, weights);
  for (const [symbol, chance] of linked) scores.raise(symbol, chance);
  return {
    candidates: bestOf(graph, scores, scores.size).filter((hit) => hit.score >= weights.leastRelevance),
    linked: new Set(linked.keys()),
    trail,
    places,
    lineScorer: new LineScorer(worths),
  };
}

/** A report's ranking has the graph in it already. */
function chancesForReport(
  workspace: Searchable,
  report: string,
  named: readonly SymbolRef[],
  _places: readonly Place[],
  weights: ContextWeights,
): Chances {
  const { graph } = workspace;
  const { best, worths, evidence } = rankReport(workspace, report, { weights });
  const hits = best(TEXT_HITS);
  const chances = new Masses();
  for (const { symbol, score } of hits)
    chances.raise(
      hostOf(graph, symbol),
      Math.exp((score - hits[0].score) * weights.reportSharpness - penaltyOf(graph, symbol, evidence.report.title, weights)),
    );
  // The fault may lie elsewhere, and the reader still needs the code that failed, and that around what was asked for.
  for (const [symbol, nearness] of evidence.frames)
    if (hasCode(graph, symbol)) chances.raise(hostOf(graph, symbol), weights.frame * nearness ** 2);
  for (const symbol of evidence.places.keys())
    if (graph.kind(symbol) !== "file") chances.raise(hostOf(graph, symbol), weights.frame);
  for (const [symbol, mass] of evidence.reach.step(new Masses(named.map((own) => [own, 1]))))
    if (hasCode(graph, symbol)) chances.raise(hostOf(graph, symbol), weights.frame * Math.min(1, mass));
  // That ranking is fitted on functions, and knows nothing of templates, scripts and the names of parts.
  const byTitle = chancesForTask(workspace, evidence.report.title, [], [], weights);
  const top = Math.max(...byTitle.chances.values());
  const trust = evidence.report.lines.length <= SHORT_REPORT_LINES ? 1 : isApplication(graph) ? weights.titleOfLong : 0;
  for (const [symbol, chance] of byTitle.chances) {
    const isNamed = byTitle.rarelyNamed.has(graph.fileOf(symbol));
    if (isNamed || isTemplate(graph, symbol) || isScript(graph, symbol))
      chances.raise(symbol, (chance / top) * trust * (isNamed ? weights.namedByTitle : weights.pageByTitle));
  }
  return { ...byTitle, chances, worths };
}

function chancesForTask(
  workspace: Searchable,
  task: string,
  named: readonly SymbolRef[],
  places: readonly Place[],
  weights: ContextWeights,
): Chances {
  const { graph, search } = workspace;
  const { question, matches, worths, best } = rankSymbols(workspace, task, { weights, isTask: true });
  const found = best(TEXT_HITS);
  const ownText = (symbol: SymbolRef): number => matches.scores[matches.rowOf(symbol)] ?? 0;
  const bestText = Math.max(Number.MIN_VALUE, ...found.map((hit) => ownText(hit.symbol)));
  const textOf = (symbol: SymbolRef): number => Math.min(1, ownText(symbol) / bestText);
  const mentions = new Map(found.map((hit) => [hit.symbol, hit.parts.mention]));
  const kindless = { ...weights, value: 0, type: 0, file: 0 };
  const priorAsCode = (symbol: SymbolRef): number => priorOf(workspace, symbol, question, kindless);
  /** A type or a value that the task is plainly about, or prose that it asks for, stands level with functions. */
  const isAskedFor = (symbol: SymbolRef): boolean => {
    if (graph.kind(symbol) === "section") return question.wantsProse;
    if (textOf(symbol) === 1 && (question.name || mentions.get(symbol))) return true;
    const row = matches.rowOf(symbol);
    const words = nameSizeOf(search.sizes[symbol]);
    return words > 1 && matches.nameWords[row] >= words && matches.coverage(matches.headWords[row]) >= weights.askedShare;
  };
  const asCode = (symbol: SymbolRef): number =>
    hasCode(graph, symbol) || isAskedFor(symbol) || isTemplate(graph, symbol)
      ? 1
      : isScript(graph, symbol)
        ? weights.scriptAsCode
        : 0;
  const rarelyNamed = filesRarelyNamed(workspace, question);
  const hits = found
    .map((hit) => {
      if (hasCode(graph, hit.symbol)) return hit;
      const gain = priorAsCode(hit.symbol) / priorOf(workspace, hit.symbol, question, weights);
      return { ...hit, score: hit.score * gain ** asCode(hit.symbol) };
    })
    .map((hit) => ({ ...hit, score: hit.score * (1 + weights.rareName * (rarelyNamed.get(graph.fileOf(hit.symbol)) ?? 0)) }))
    .sort((a, b) => b.score - a.score);
  const pointedAt = new Set(places.flatMap(({ file, line }) => (line ? [hostOf(graph, graph.symbolAt(file, line))] : [])));
  const seeds = seedsOf(graph, hits, new Set(places.map((place) => place.file)));
  for (const symbol of named) seeds.set(hostOf(graph, symbol), 1);
  for (const symbol of pointedAt) seeds.set(symbol, FRAME_MATCH);

  const masses = massesOf(seeds, weights.sharpness);
  const fileMasses = new Map<GraphFile, number>();
  for (const [symbol, mass] of masses) fileMasses.set(graph.fileOf(symbol), (fileMasses.get(graph.fileOf(symbol)) ?? 0) + mass);
  const walk = walkFrom(graph, masses, textOf);

  const weakestMatch = hits.length < TEXT_HITS ? 0 : hits.at(-1)!.score / hits[0].score;
  const reached = new Set([seeds, walk.down, walk.up, walk.furtherDown, walk.across].flatMap((some) => [...some.keys()]));
  for (const { symbols } of rarelyNamed.keys())
    for (const symbol of symbols) if (textOf(symbol) > 0 && asCode(symbol) > 0) reached.add(symbol);
  const chances = new Map<SymbolRef, number>();
  for (const symbol of reached) {
    const tie = (from: ReadonlyMap<SymbolRef, number>): number => Math.log1p((from.get(symbol) ?? 0) / TIE_UNIT);
    const file = graph.fileOf(symbol);
    const prior = pointedAt.has(symbol) ? 1 : priorAsCode(symbol);
    const match = seeds.get(symbol) ?? Math.min(weakestMatch, 0.7 * textOf(symbol) * prior);
    const [down, up] = [tie(walk.down), tie(walk.up)];
    const othersInFile = Math.max(0, (fileMasses.get(file) ?? 0) - (masses.get(symbol) ?? 0));
    const chance = Math.exp(
      weights.byMatch * match +
        weights.byText * textOf(symbol) +
        weights.byMention * (mentions.get(symbol) ?? 0) +
        weights.byPrior * Math.log(prior) +
        weights.byCall * Math.max(down, up) * (1 - CALL_OVERLAP * Math.min(1, match)) +
        weights.byBridge * Math.min(down, up) +
        weights.byFurtherCallee * tie(walk.furtherDown) +
        weights.byFurtherCaller * tie(walk.furtherUp) +
        weights.byValue * tie(walk.across) +
        weights.byFile * Math.log1p(othersInFile / FILE_UNIT) +
        weights.byRareName * (rarelyNamed.get(file) ?? 0) -
        (pointedAt.has(symbol) ? 0 : penaltyOf(graph, symbol, task, weights)) -
        weights.longFile * Math.log(SMALL_FILE_LINES + file.lineCount) -
        weights.noCode * (pointedAt.has(symbol) ? 0 : 1 - asCode(symbol)),
    );
    const host = hostOf(graph, symbol);
    chances.set(host, Math.max(chance, chances.get(host) ?? 0));
  }
  return { chances, worths, textOf, rarelyNamed };
}

/** How well each symbol matches, up to 1. */
function seedsOf(graph: Graph, hits: readonly RankedSymbol[], namedFiles: ReadonlySet<GraphFile>): Map<SymbolRef, number> {
  const scores = hits.map(({ symbol, score }) => score * (namedFiles.has(graph.fileOf(symbol)) ? NAMED_FILE_BOOST : 1));
  const top = Math.max(...scores);
  const seeds = new Map<SymbolRef, number>();
  hits.forEach(({ symbol }, rank) => {
    const host = hostOf(graph, symbol);
    seeds.set(host, Math.max(seeds.get(host) ?? 0, scores[rank] / top));
  });
  return seeds;
}

/** Who has read one overload learns little from the next. */
function lowerOverloads(graph: Graph, ranked: RankedSymbol[], factor: number): RankedSymbol[] {
  const seen = new Map<string, number>();
  for (const hit of ranked) {
    const key = `${graph.parent(hit.symbol)} ${graph.name(hit.symbol)}`;
    const before = seen.get(key) ?? 0;
    seen.set(key, before + 1);
    hit.score *= factor ** before;
  }
  return ranked.sort((a, b) => b.score - a.score);
}

/** Shares of 1, most of it with the best seeds. */
function massesOf(seeds: ReadonlyMap<SymbolRef, number>, sharpness: number): Map<SymbolRef, number> {
  let total = 0;
  for (const match of seeds.values()) total += Math.exp(sharpness * match);
  return new Map([...seeds].map(([symbol, match]) => [symbol, Math.exp(sharpness * match) / total]));
}

/** What a migration or a style loses of the logarithm of its chance. */
function penaltyOf(graph: Graph, symbol: SymbolRef, task: string, weights: ContextWeights): number {
  if (graph.kind(symbol) === "style")
    return isTemplate(graph, graph.parent(symbol)) || STYLE_WORDS.test(task) ? 0 : weights.style;
  return isMigration(graph.fileOf(symbol)) && !MIGRATION_WORDS.test(task) ? weights.migration : 0;
}

/** A file that does its work at the top level, such as an initialiser. */
function isScript(graph: Graph, symbol: SymbolRef): boolean {
  if (graph.kind(symbol) !== "file" || graph.fileOf(symbol).symbols.length > MAX_SCRIPT_SYMBOLS) return false;
  return graph.referencesFrom(symbol).some(({ kind }) => kind === "call");
}

function hostOf(graph: Graph, symbol: SymbolRef): SymbolRef {
  const parent = graph.parent(symbol);
  // An id in a page is one line of it.
  if (graph.kind(symbol) === "style" && isTemplate(graph, parent)) return parent;
  if (parent < 0 || !(graph.modifiers(symbol) & Modifier.local || CALLABLE_KINDS.has(graph.kind(parent)))) return symbol;
  const { startLine, endLine, kind } = graph.symbol(parent);
  return kind !== "file" && endLine - startLine < MAX_HOST_LINES ? hostOf(graph, parent) : symbol;
}
