// The first look at a query's matches. There may be a hundred thousand, so each gets only a ceiling from the index's own arrays,
// and the graph is asked about those whose ceiling could place them among the best.
import { type SymbolRef } from "../../graph/graph.js";
import { bestOf, type RankedSymbol } from "./best-of.js";
import type { Matches } from "./matches.js";
import { isBulkFile, isBulkValue, priorCeilingOf, priorOf } from "./priors.js";
import type { Question } from "./question.js";
import { nameSizeOf } from "../../text/terms.js";
import type { Searchable } from "./searchable.js";
import type { Weights } from "./weights.js";

/** A symbol whose words score less than this share of the best is no match. */
const LEAST_SHARE = 0.25;
const MAX_BULK_VALUES_PER_FILE = 5;
/** Each round looks at the matches whose ceiling reaches this share of the last round's. */
const FLOOR_STEP = 0.85;
const LEAST_FLOOR = 0.01;

interface FileScore {
  readonly fileText: number;
  readonly path: number;
  readonly priorCeiling: number;
  readonly isBulk: boolean;
}

export class RoughScores {
  /** The row that speaks for a symbol whose other declaration matches better, as a documented prototype does. */
  private readonly standIns = new Map<SymbolRef, number>();
  private readonly fileScores = new Map<SymbolRef, FileScore>();
  private bestText = 0;
  /** The matches, each with a number that its score cannot exceed, or -1 once the score is known. */
  private readonly symbols: SymbolRef[] = [];
  private readonly ceilings: number[] = [];
  private readonly known = new Map<SymbolRef, number>();
  /** Every score from here up is known. */
  private floor = 0;

  /** `bonuses` are for the symbols that the query names, which need have none of its words. */
  constructor(
    private readonly workspace: Searchable,
    private readonly question: Question,
    private readonly matches: Matches,
    private readonly weights: Weights,
    private readonly accepts: ((symbol: SymbolRef) => boolean) | undefined,
    private readonly bonuses: ReadonlyMap<SymbolRef, number>,
  ) {
    this.findBestText();
    this.gather();
  }

  get total(): number {
    return this.symbols.length;
  }

  best(count: number): RankedSymbol[] {
    const { symbols, ceilings, known } = this;
    for (;;) {
      let certain = 0;
      for (const score of known.values()) if (score >= this.floor) certain++;
      if (certain >= count || known.size === symbols.length) return bestOf(this.workspace.graph, known, count);
      const floor = (this.floor = this.floor < LEAST_FLOOR ? 0 : this.floor * FLOOR_STEP);
      for (let i = 0; i < ceilings.length; i++) {
        if (ceilings[i] < floor) continue;
        ceilings[i] = -1;
        const symbol = symbols[i];
        const prior = priorOf(this.workspace, symbol, this.question, this.weights);
        known.set(
          symbol,
          this.sumOf(symbol, this.rowOf(symbol), this.fileScoreOf(symbol)) * prior + (this.bonuses.get(symbol) ?? 0),
        );
      }
    }
  }

  /** -1 if the symbol has no word of the question. */
  rowOf(symbol: SymbolRef): number {
    return this.standIns.get(symbol) ?? this.matches.rowOf(symbol);
  }

  /** 1 for the best match. */
  textOf(symbol: SymbolRef): number {
    const row = this.rowOf(symbol);
    return row < 0 ? 0 : this.matches.scores[row] / this.bestText;
  }

  nameScore(symbol: SymbolRef, row: number): number {
    const matched = this.matches.nameWords[row];
    if (matched === 0) return 0;
    const share = Math.min(1, matched / (nameSizeOf(this.workspace.search.sizes[symbol]) || 1));
    // One word is often a whole name by chance.
    return this.weights.nameCoverage * share * (this.question.name ? 2 : Math.min(1, matched / 2));
  }

  fileScoreOf(symbol: SymbolRef): FileScore {
    const { workspace, matches, weights } = this;
    const own = workspace.search.files[symbol];
    let score = this.fileScores.get(own);
    if (score) return score;
    const file = workspace.graph.fileOf(symbol);
    const { text, name, folder, nameWords } = matches.files.of(own);
    const shareOfName = Math.min(1, nameWords / (nameSizeOf(workspace.search.sizes[own]) || 1));
    score = {
      fileText: (weights.fileText * text) / (matches.files.bestText || 1),
      path:
        weights.fileName * Math.sqrt(Math.min(1, name / matches.questionWorth)) * (0.4 + 0.6 * shareOfName) +
        weights.folderName * Math.sqrt(Math.min(1, folder / matches.questionWorth)),
      priorCeiling: priorCeilingOf(file, this.question, weights),
      isBulk: !this.accepts && isBulkFile(file),
    };
    this.fileScores.set(own, score);
    return score;
  }

  private sumOf(symbol: SymbolRef, row: number, { fileText, path }: FileScore): number {
    return row < 0 ? 0 : this.matches.scores[row] / this.bestText + fileText + path + this.nameScore(symbol, row);
  }

  private findBestText(): void {
    const { accepts } = this;
    const { count, symbols, scores } = this.matches;
    let best = Number.MIN_VALUE;
    for (let row = 0; row < count; row++) {
      if (scores[row] > best && (!accepts || accepts(this.workspace.graph.mainDeclaration(symbols[row])))) best = scores[row];
    }
    this.bestText = best;
  }

  private gather(): void {
    const { graph, search } = this.workspace;
    const { matches, accepts, standIns, bonuses } = this;
    const { count, symbols, scores } = matches;
    const least = this.bestText * LEAST_SHARE;
    const rows: number[] = [];
    for (let row = 0; row < count; row++) {
      if (scores[row] < least) continue;
      const main = graph.mainDeclaration(symbols[row]);
      if (main === symbols[row]) rows.push(row);
      else if (scores[row] > (scores[this.rowOf(main)] ?? 0)) standIns.set(main, row);
    }

    const bulk = new Map<FileScore, [SymbolRef, number][]>();
    let file = -1;
    let fileScore!: FileScore;
    const add = (symbol: SymbolRef, row: number, bonus: number): void => {
      if (accepts && !accepts(symbol)) return;
      if (search.files[symbol] !== file) [file, fileScore] = [search.files[symbol], this.fileScoreOf(symbol)];
      const ceiling = this.sumOf(symbol, row, fileScore) * fileScore.priorCeiling + bonus;
      if (fileScore.isBulk && !bonus && isBulkValue(graph.kind(symbol), graph.fileOf(symbol)))
        keepBest(bulk, fileScore, symbol, ceiling);
      else this.push(symbol, ceiling);
    };
    for (const row of rows) if (!standIns.has(symbols[row]) && !bonuses.has(symbols[row])) add(symbols[row], row, 0);
    for (const [symbol, row] of standIns) if (!bonuses.has(symbol)) add(symbol, row, 0);
    for (const [symbol, bonus] of bonuses) add(symbol, this.rowOf(symbol), bonus);
    for (const values of bulk.values()) for (const [symbol, ceiling] of values) this.push(symbol, ceiling);
  }

  private push(symbol: SymbolRef, ceiling: number): void {
    this.symbols.push(symbol);
    this.ceilings.push(ceiling);
    if (ceiling > this.floor) this.floor = ceiling;
  }
}

function keepBest(groups: Map<FileScore, [SymbolRef, number][]>, group: FileScore, symbol: SymbolRef, score: number): void {
  const kept = groups.get(group) ?? [];
  if (kept.length === MAX_BULK_VALUES_PER_FILE && score <= kept.at(-1)![1]) return;
  kept.push([symbol, score]);
  groups.set(group, kept.sort((a, b) => b[1] - a[1]).slice(0, MAX_BULK_VALUES_PER_FILE));
}
