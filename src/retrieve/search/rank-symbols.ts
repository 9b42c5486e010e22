// Ranks symbols for a query. Every match gets a cheap score, and the best are looked at closely, with the graph.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import type { Ranks } from "../../rank/pagerank.js";
import { compareText } from "../rows.js";
import { findDefinitions, symbolsCalled } from "./definitions.js";
import { Matches } from "./matches.js";
import { isBulkValue, priorOf } from "./priors.js";
import { type Question, readQuestion } from "./question.js";
import type { SearchIndex } from "./search-index.js";
import { bodySizeOf, nameSizeOf } from "./terms.js";
import { DEFAULT_WEIGHTS, scaled, SPECIFIC_FACTORS, type Weights } from "./weights.js";

/** What ranking reads of a workspace. */
export interface Searchable {
  readonly graph: Graph;
  readonly search: SearchIndex;
  readonly ranks: Ranks;
}

export interface RankOptions {
  readonly accepts?: (symbol: SymbolRef) => boolean;
  readonly weights?: Weights;
  /** Uses the weights as they are, whatever the kind of question. */
  readonly isTask?: boolean;
}

export interface RankedSymbol {
  readonly symbol: SymbolRef;
  score: number;
  /** The score is the sum of these, times `prior` and `variety`. */
  readonly parts: Record<string, number>;
}

export interface Ranking {
  readonly question: Question;
  /** Valid until the next ranking. */
  readonly matches: Matches;
  readonly total: number;
  /** The best `count`, which are the same whatever the count, so that pages fit together. */
  best(count: number): RankedSymbol[];
}

/** This many are looked at closely. */
const POOL_SIZE = 120;
/** This many lend their scores and words to their neighbours. */
const LENDERS = 40;
/** A symbol whose words score less than this share of the best is no match. */
const LEAST_SHARE = 0.25;
const THIN_WORDS = 65;
const MAX_BULK_VALUES_PER_FILE = 5;
/** A name that more symbols have says little when it is mentioned. */
const MAX_MENTIONED = 50;

const matchesByIndex = new WeakMap<SearchIndex, Matches>();

export function rankSymbols(workspace: Searchable, query: string, options: RankOptions = {}): Ranking {
  const { graph, search } = workspace;
  const { weights: usual = DEFAULT_WEIGHTS, accepts, isTask } = options;
  search.settle();
  const question = readQuestion(query, search, usual);
  const weights = question.isSpecific && !isTask ? scaled(usual, SPECIFIC_FACTORS) : usual;
  const matches = matchesByIndex.get(search) ?? new Matches(search);
  matchesByIndex.set(search, matches);
  matches.match(question.concepts, weights);

  const scorer = new Scorer(workspace, question, matches, weights, accepts);
  const rough = scorer.roughScores();
  const order = byScore(graph);
  const pool = scorer.rescore(bestOf(graph, rough, POOL_SIZE)).sort(order);
  varyFiles(pool, search, weights);
  pool.sort(order);
  const best = (count: number): RankedSymbol[] => {
    if (count <= pool.length || rough.size === pool.length) return pool.slice(0, count);
    const rest = bestOf(graph, rough, count).slice(POOL_SIZE);
    for (const hit of rest) hit.score = hit.parts.rough = Math.min(hit.score, pool.at(-1)!.score);
    return [...pool, ...rest];
  };
  return { question, matches, total: rough.size, best };
}

/** The `count` highest scores, in order. */
export function bestOf(graph: Graph, scores: ReadonlyMap<SymbolRef, number>, count: number): RankedSymbol[] {
  const floor = count < scores.size ? Float64Array.from(scores.values()).sort().at(-count)! : 0;
  const chosen: RankedSymbol[] = [];
  for (const [symbol, score] of scores) if (score >= floor) chosen.push({ symbol, score, parts: {} });
  return chosen.sort(byScore(graph)).slice(0, count);
}

/** Ties go by place, because symbols' numbers depend on the history of edits. */
function byScore(graph: Graph): (a: RankedSymbol, b: RankedSymbol) => number {
  const starts = new Map<SymbolRef, number>();
  const startOf = (symbol: SymbolRef): number =>
    starts.get(symbol) ?? starts.set(symbol, graph.symbol(symbol).start).get(symbol)!;
  return (a, b) =>
    b.score - a.score ||
    compareText(graph.fileOf(a.symbol).path, graph.fileOf(b.symbol).path) ||
    startOf(a.symbol) - startOf(b.symbol);
}

/** The reader who has seen one hit from a file will find its neighbours, so other files get a turn. */
function varyFiles(ranked: readonly RankedSymbol[], search: SearchIndex, weights: Weights): void {
  const shown = new Map<SymbolRef, number>();
  for (const hit of ranked) {
    const file = search.files[hit.symbol];
    const before = shown.get(file) ?? 0;
    shown.set(file, before + 1);
    if (before > 0 && !hit.parts.definition) hit.score *= hit.parts.variety = (1 - weights.sameFile) ** Math.min(before, 6);
  }
}

class Scorer {
  private readonly definitions: Map<SymbolRef, number>;
  /** The row that speaks for a symbol whose other declaration matches better, as a documented prototype does. */
  private readonly standIns = new Map<SymbolRef, number>();
  private readonly fileScores = new Map<SymbolRef, { fileText: number; path: number }>();
  private bestText = 0;

  constructor(
    private readonly workspace: Searchable,
    private readonly question: Question,
    private readonly matches: Matches,
    private readonly weights: Weights,
    private readonly accepts: RankOptions["accepts"],
  ) {
    this.definitions = findDefinitions(workspace.graph, workspace.search, question);
  }

  roughScores(): Map<SymbolRef, number> {
    const { graph, search } = this.workspace;
    const { matches, accepts } = this;
    const { symbols, scores } = matches;
    for (let row = 0; row < matches.count; row++) {
      if (scores[row] > this.bestText && (!accepts || accepts(graph.mainDeclaration(symbols[row])))) this.bestText = scores[row];
    }
    const rough = new Map<SymbolRef, number>();
    const bulk = new Map<SymbolRef, [SymbolRef, number][]>();
    for (let row = 0; row < matches.count; row++) {
      if (scores[row] < this.bestText * LEAST_SHARE) continue;
      const symbol = graph.mainDeclaration(symbols[row]);
      if (accepts && !accepts(symbol)) continue;
      if (symbol !== symbols[row] && scores[row] > (scores[this.rowOf(symbol)] ?? 0)) this.standIns.set(symbol, row);
      const score = this.roughScore(symbol, row);
      if (!accepts && isBulkValue(graph.kind(symbol), graph.fileOf(symbol))) keepBest(bulk, search.files[symbol], symbol, score);
      else if (score > (rough.get(symbol) ?? 0)) rough.set(symbol, score);
    }
    for (const values of bulk.values()) for (const [symbol, score] of values) rough.set(symbol, score);
    for (const [symbol, worth] of this.definitions) {
      if (!accepts || accepts(symbol))
        rough.set(symbol, (rough.get(symbol) ?? 0) + worth * this.priorOf(symbol) + this.centralityOf(symbol));
    }
    return rough;
  }

  /** Takes the best rough matches, in order. */
  rescore(pool: RankedSymbol[]): RankedSymbol[] {
    const { graph, search } = this.workspace;
    const { matches, weights } = this;
    const mentioned = this.mentionedSymbols();
    const lent = this.lendToNeighbours(pool);
    const siblings = new Map<SymbolRef, number>();
    const names = pool.map((hit) => graph.name(hit.symbol));
    const namesakes = new Map<string, number>();
    for (const name of names) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    for (const { symbol, score } of pool) {
      const file = search.files[symbol];
      siblings.set(file, (siblings.get(file) ?? 0) + (score / pool[0].score) ** 2);
    }
    const mostSiblings = Math.max(...siblings.values());
    for (const [place, hit] of pool.entries()) {
      const { symbol, parts } = hit;
      const row = this.rowOf(symbol);
      const words = row < 0 ? 0 : matches.words[row] | matches.wordsOf(symbol);
      const coverage = matches.coverage(words);
      const loan = lent.get(symbol);
      const container = graph.container(symbol);
      const nearWords =
        (loan?.words ?? 0) | (container >= 0 && graph.kind(container) !== "file" ? matches.wordsOf(container) : 0);
      // A large function does work of its own, whatever it calls and whoever shares its name.
      const thinness = 1 / (1 + (bodySizeOf(search.sizes[symbol]) / THIN_WORDS) ** 2);
      parts.text = this.textOf(symbol);
      Object.assign(parts, this.fileScoreOf(search.files[symbol]));
      parts.name = row < 0 ? 0 : this.nameScore(symbol, row) + weights.headCoverage * matches.coverage(matches.headWords[row]);
      parts.coverage = weights.questionCoverage * coverage ** 2;
      parts.mention = weights.mention * (mentioned.get(symbol) ?? 0);
      parts.neighbours = weights.neighbours * (loan?.score ?? 0) + weights.neighbourWords * matches.coverage(nearWords & ~words);
      parts.delegation = this.definitions.has(symbol)
        ? 0
        : -weights.delegation * Math.min(this.bestCalleeText(symbol), 2 * parts.text) * thinness;
      parts.siblings = (weights.siblings * siblings.get(search.files[symbol])!) / mostSiblings;
      parts.centrality = this.centralityOf(symbol) * (this.definitions.has(symbol) ? 4 : 1);
      parts.definition = this.definitions.get(symbol) ?? 0;
      const sum = Object.values(parts).reduce((total, part) => total + part);
      // Where a definition stands matters less than that it is one.
      parts.prior = parts.definition
        ? Math.sqrt(this.priorOf(symbol))
        : this.priorOf(symbol) * namesakes.get(names[place])! ** (-weights.namesakes * thinness);
      hit.score = sum * parts.prior;
    }
    return pool;
  }

  private rowOf(symbol: SymbolRef): number {
    return this.standIns.get(symbol) ?? this.matches.rowOf(symbol);
  }

  private textOf(symbol: SymbolRef): number {
    const row = this.rowOf(symbol);
    return row < 0 ? 0 : this.matches.scores[row] / (this.bestText || 1);
  }

  private bestCalleeText(symbol: SymbolRef): number {
    let best = 0;
    this.workspace.graph.forEachOutgoing(symbol, (other, kind) => {
      if (kind === "call" && other !== symbol) best = Math.max(best, this.textOf(other));
    });
    return best;
  }

  private priorOf(symbol: SymbolRef): number {
    return priorOf(this.workspace, symbol, this.question, this.weights);
  }

  private centralityOf(symbol: SymbolRef): number {
    return this.weights.centrality * Math.min(3, Math.log1p(this.workspace.ranks.of(symbol)));
  }

  private roughScore(symbol: SymbolRef, row: number): number {
    const { fileText, path } = this.fileScoreOf(this.workspace.search.files[symbol]);
    return (this.matches.scores[row] / this.bestText + fileText + path + this.nameScore(symbol, row)) * this.priorOf(symbol);
  }

  private nameScore(symbol: SymbolRef, row: number): number {
    const matched = this.matches.nameWords[row];
    if (matched === 0) return 0;
    const share = Math.min(1, matched / (nameSizeOf(this.workspace.search.sizes[symbol]) || 1));
    // One word is often a whole name by chance.
    return this.weights.nameCoverage * share * (this.question.name ? 2 : Math.min(1, matched / 2));
  }

  private fileScoreOf(file: SymbolRef): { fileText: number; path: number } {
    let score = this.fileScores.get(file);
    if (score) return score;
    const { matches, weights } = this;
    const match = matches.files.of(file);
    score = { fileText: 0, path: 0 };
    if (match) {
      const shareOfName = Math.min(1, match.nameWords / (nameSizeOf(this.workspace.search.sizes[file]) || 1));
      score.fileText = (weights.fileText * match.text) / (matches.files.bestText || 1);
      score.path =
        weights.fileName * Math.sqrt(Math.min(1, match.name / matches.questionWorth)) * (0.4 + 0.6 * shareOfName) +
        weights.folderName * Math.sqrt(Math.min(1, match.folder / matches.questionWorth));
    }
    this.fileScores.set(file, score);
    return score;
  }

  private mentionedSymbols(): Map<SymbolRef, number> {
    const { graph } = this.workspace;
    const mentioned = new Map<SymbolRef, number>();
    for (const names of this.question.mentions) {
      const symbols = symbolsCalled(graph, names);
      if (symbols.length > MAX_MENTIONED) continue;
      for (const symbol of symbols) mentioned.set(graph.mainDeclaration(symbol), symbols.length ** -0.25);
    }
    return mentioned;
  }

  /** Only outgoing references are read, in both directions, because a hub may have a hundred thousand incoming ones. */
  private lendToNeighbours(pool: readonly RankedSymbol[]): Map<SymbolRef, { score: number; words: number }> {
    const lent = new Map<SymbolRef, { score: number; words: number }>();
    const scores = new Map(pool.map((hit) => [hit.symbol, hit.score / pool[0].score]));
    const lend = (from: SymbolRef, to: SymbolRef, words: number): void => {
      const loan = lent.get(to);
      lent.set(to, { score: Math.max(loan?.score ?? 0, scores.get(from)! ** 2), words: (loan?.words ?? 0) | words });
    };
    for (const { symbol } of pool.slice(0, LENDERS)) {
      this.workspace.graph.forEachOutgoing(symbol, (other, kind) => {
        if (other === symbol || !scores.has(other) || (kind !== "call" && kind !== "overrides" && kind !== "handles")) return;
        lend(symbol, other, this.matches.wordsOf(symbol));
        lend(other, symbol, this.matches.wordsOf(other));
      });
    }
    return lent;
  }
}

function keepBest(groups: Map<SymbolRef, [SymbolRef, number][]>, group: SymbolRef, symbol: SymbolRef, score: number): void {
  const kept = groups.get(group) ?? [];
  if (kept.length === MAX_BULK_VALUES_PER_FILE && score <= kept.at(-1)![1]) return;
  kept.push([symbol, score]);
  groups.set(group, kept.sort((a, b) => b[1] - a[1]).slice(0, MAX_BULK_VALUES_PER_FILE));
}
