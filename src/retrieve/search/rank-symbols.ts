// Ranks symbols for a query. Every match gets a cheap score, and the best are looked at closely, with the graph.
import type { SymbolRef } from "../../graph/graph.js";
import { byScore, type RankedSymbol } from "./best-of.js";
import { findDefinitions, symbolsCalled } from "./definitions.js";
import { liftByHistory } from "./history/lift.js";
import type { Worths } from "./line-scores.js";
import { Matches } from "./matches.js";
import { priorOf } from "./priors.js";
import { type Question, readQuestion } from "./question.js";
import { RoughScores } from "./rough-scores.js";
import type { SearchIndex } from "../../text/search-index.js";
import { bodySizeOf } from "../../text/terms.js";
import type { Searchable } from "./searchable.js";
import { DEFAULT_WEIGHTS, scaled, SPECIFIC_FACTORS, type Weights } from "./weights.js";

export interface RankOptions {
  readonly accepts?: (symbol: SymbolRef) => boolean;
  readonly weights?: Weights;
  /** Uses the weights as they are, whatever the kind of question. */
  readonly isTask?: boolean;
  /** The query is a report's title, where a word such as "test" tells of the fault and asks for nothing. */
  readonly isTitle?: boolean;
  /** A report's hits are read as a list, in which the first of a file stands for the file. */
  readonly isListed?: boolean;
}

export interface Ranking {
  readonly question: Question;
  /** Valid until the next ranking. */
  readonly matches: Matches;
  /** Each idea of the query, for quoting the lines that match. */
  readonly worths: Worths;
  readonly total: number;
  /** The best `count`, which are the same whatever the count, so that pages fit together. */
  best(count: number): RankedSymbol[];
}

/** This many are looked at closely. */
const POOL_SIZE = 120;
/** This many lend their scores and words to their neighbours. */
const LENDERS = 40;
/** A function of this many words is half as likely to be a mere wrapper as an empty one. */
const THIN_WORDS = 65;
/** A name that more symbols have says little when it is mentioned. */
const MAX_MENTIONED = 50;

const matchesByIndex = new WeakMap<SearchIndex, Matches>();

export function rankSymbols(workspace: Searchable, query: string, options: RankOptions = {}): Ranking {
  const { graph, search } = workspace;
  const { weights: usual = DEFAULT_WEIGHTS, accepts, isTask, isTitle } = options;
  search.settle();
  // A name that exists needs no guessing at what it meant.
  const isKnownName = /\p{Ll}\p{Lu}|\w_\w/u.test(query) && graph.symbolsNamed(query.trim()).length > 0;
  const asked = readQuestion(query, search, isKnownName ? { ...usual, synonym: 0, prefix: 0, kin: 0 } : usual);
  const question = isTitle ? { ...asked, name: undefined, wantsTests: false, wantsProse: false, isSpecific: true } : asked;
  const weights = question.isSpecific && !isTask ? scaled(usual, SPECIFIC_FACTORS) : usual;
  const matches = matchesByIndex.get(search) ?? new Matches(search);
  matchesByIndex.set(search, matches);
  matches.match(question.concepts, weights, Boolean(accepts));

  const scorer = new Scorer(workspace, question, matches, weights, accepts);
  const { rough } = scorer;
  const order = byScore(graph);
  const pool = scorer.rescore(rough.best(POOL_SIZE));
  const history = weights.history && !question.name && pool.length > 0 ? workspace.history?.() : undefined;
  if (history) liftByHistory(workspace, history, question, pool, weights.history);
  varyFiles(pool.sort(order), search, weights);
  pool.sort(order);
  const best = (count: number): RankedSymbol[] => {
    if (count <= pool.length || rough.total === pool.length) return pool.slice(0, count);
    const rest = rough.best(count).slice(POOL_SIZE);
    for (const hit of rest) hit.score = hit.parts.rough = Math.min(hit.score, pool.at(-1)!.score);
    return [...pool, ...rest];
  };
  const worths = [...matches.worths].map(([{ spellings }, worth]) => [spellings, worth] as const);
  return { question, matches, worths, total: rough.total, best };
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
  readonly rough: RoughScores;

  constructor(
    private readonly workspace: Searchable,
    private readonly question: Question,
    private readonly matches: Matches,
    private readonly weights: Weights,
    accepts: RankOptions["accepts"],
  ) {
    this.definitions = findDefinitions(workspace.graph, workspace.search, question);
    const bonuses = new Map(
      [...this.definitions].map(([symbol, worth]) => [symbol, worth * this.priorOf(symbol) + this.centralityOf(symbol)]),
    );
    this.rough = new RoughScores(workspace, question, matches, weights, accepts, bonuses);
  }

  /** Takes the best rough matches, in order. */
  rescore(pool: RankedSymbol[]): RankedSymbol[] {
    const { graph, search } = this.workspace;
    const { matches, weights, rough } = this;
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
      const row = rough.rowOf(symbol);
      const words = row < 0 ? 0 : matches.words[row] | matches.wordsOf(symbol);
      const coverage = matches.coverage(words);
      const loan = lent.get(symbol);
      const container = graph.container(symbol);
      const nearWords =
        (loan?.words ?? 0) | (container >= 0 && graph.kind(container) !== "file" ? matches.wordsOf(container) : 0);
      // A large function does work of its own, whatever it calls and whoever shares its name.
      const thinness = 1 / (1 + (bodySizeOf(search.sizes[symbol]) / THIN_WORDS) ** 2);
      parts.text = rough.textOf(symbol);
      ({ fileText: parts.fileText, path: parts.path } = rough.fileScoreOf(symbol));
      parts.name = row < 0 ? 0 : rough.nameScore(symbol, row) + weights.headCoverage * matches.coverage(matches.headWords[row]);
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

  private bestCalleeText(symbol: SymbolRef): number {
    let best = 0;
    this.workspace.graph.forEachOutgoing(symbol, (other, kind) => {
      if (kind === "call" && other !== symbol) best = Math.max(best, this.rough.textOf(other));
    });
    return best;
  }

  private priorOf(symbol: SymbolRef): number {
    return priorOf(this.workspace, symbol, this.question, this.weights);
  }

  private centralityOf(symbol: SymbolRef): number {
    return this.weights.centrality * Math.min(3, Math.log1p(this.workspace.ranks.of(symbol)));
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
