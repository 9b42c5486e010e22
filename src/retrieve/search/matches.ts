// BM25 with fields, for symbols and for whole files in one pass over the postings.
import type { SymbolRef } from "../../graph/graph.js";
import { withRoom } from "./blob.js";
import type { Concept } from "./question.js";
import type { SearchIndex } from "./search-index.js";
import { BODY_COUNTS, bodySizeOf, DOC_SHIFT, docSizeOf, Field } from "./terms.js";
import type { Weights } from "./weights.js";

/** Coverage is kept in the bits of an integer, so it looks at this many of a question's words. */
const MAX_TRACKED_WORDS = 31;
/** In a name, an abbreviation is as good as the word, and a synonym half as good. */
const NEAR_WORD_BONUS = 1.4;
const FILE_SATURATION = 3;
const FILE_LENGTH_PENALTY = 0.6;

export interface FileMatch {
  text: number;
  /** Sums of the rarities of the words in the file's name, and in its folders' names. */
  name: number;
  folder: number;
  /** How many words of the question are in the file's name. */
  nameWords: number;
}

/** The symbols that have any word of one question. Its arrays are reused, so it is valid until the next `match`. */
export class Matches {
  count = 0;
  // By row.
  symbols = new Int32Array(1024);
  scores = new Float32Array(1024);
  /** Bit i stands for the question's word i. */
  words = new Int32Array(1024);
  /** How many words of the question are in the name; another spelling counts for less than one. */
  nameWords = new Float32Array(1024);
  /** By the file's symbol. */
  readonly files = new Map<SymbolRef, FileMatch>();
  /** What each concept is worth: its weight times its rarity. */
  readonly worths = new Map<Concept, number>();

  private rows = new Int32Array(0);
  private wordWorths: number[] = [];
  private totalWorth = 0;
  /** The concept that last scored in a row, with its score and its share of a name word, so that a better spelling can replace them. */
  private lastConcepts = new Int32Array(1024);
  private lastScores = new Float32Array(1024);
  private lastNameWords = new Float32Array(1024);

  constructor(private readonly index: SearchIndex) {}

  match(concepts: readonly Concept[], weights: Weights): void {
    for (let row = 0; row < this.count; row++) this.rows[this.symbols[row]] = 0;
    this.rows = withRoom(this.rows, this.index.sizes.length);
    this.count = this.totalWorth = 0;
    this.wordWorths = [];
    this.files.clear();
    this.worths.clear();
    concepts.forEach((concept, number) => this.matchConcept(concept, number + 1, weights));
  }

  /** -1 if the symbol has no word of the question. */
  rowOf(symbol: SymbolRef): number {
    return symbol >= 0 && symbol < this.rows.length ? this.rows[symbol] - 1 : -1;
  }

  wordsOf(symbol: SymbolRef): number {
    const row = this.rowOf(symbol);
    return row < 0 ? 0 : this.words[row];
  }

  /** The share of the question that these words make up, the rare ones counting for more. */
  coverage(words: number): number {
    let sum = 0;
    for (let bit = 0; bit < this.wordWorths.length; bit++) if (words & (1 << bit)) sum += this.wordWorths[bit];
    return sum / (this.totalWorth || 1);
  }

  private matchConcept(concept: Concept, number: number, weights: Weights): void {
    const { index } = this;
    const { sizes, files: fileOf } = index;
    const isWord = concept.kind === "word";
    const bit = isWord && this.wordWorths.length < MAX_TRACKED_WORDS ? 1 << this.wordWorths.length : 0;
    const inFiles = new Map<SymbolRef, { count: number; name: number; folder: number }>();
    const { saturation, lengthPenalty } = weights;
    const bodySlope = lengthPenalty / weights.usualBodyWords;
    const docSlope = lengthPenalty / weights.usualDocWords;
    let ownRarity = 0;
    for (const [term, share] of concept.spellings) {
      const { count, symbols, fields } = index.postings(term);
      if (count === 0) continue;
      // A rare spelling of a common word says no more than the word does.

      const rarity = Math.min(rarityOf(count, index.documentCount), ownRarity || Infinity);
      ownRarity ||= rarity;
      const worth = concept.weight * share * rarity;
      const nameWord = isWord ? Math.min(1, share * NEAR_WORD_BONUS) : 0;
      this.reserve(this.count + count);
      const { rows, scores, lastConcepts, lastScores, lastNameWords } = this;
      let file = -1;
      let inFile = { count: 0, name: 0, folder: 0 };
      for (let i = 0; i < count; i++) {
        const symbol = symbols[i];
        const where = fields[i];
        const inBody = BODY_COUNTS[where & Field.body];
        const inDoc = (where & Field.doc) >> DOC_SHIFT;
        let frequency = inBody / (1 - lengthPenalty + bodySlope * bodySizeOf(sizes[symbol]));
        if (inDoc) frequency += (weights.doc * inDoc) / (1 - lengthPenalty + docSlope * docSizeOf(sizes[symbol]));
        if (where & Field.name) frequency += weights.name;
        if (where & Field.container) frequency += weights.container;
        if (where & Field.signature) frequency += weights.signature;
        const score = (worth * frequency) / (frequency + saturation);

        const row = rows[symbol] ? rows[symbol] - 1 : this.addRow(symbol);
        if (lastConcepts[row] !== number) {
          lastConcepts[row] = number;
          lastScores[row] = lastNameWords[row] = 0;
          this.words[row] |= bit;
        }
        if (score > lastScores[row]) {
          scores[row] += score - lastScores[row];
          lastScores[row] = score;
        }
        if (where & Field.name && nameWord > lastNameWords[row]) {
          this.nameWords[row] += nameWord - lastNameWords[row];
          lastNameWords[row] = nameWord;
        }

        if (fileOf[symbol] !== file) {
          file = fileOf[symbol];
          const known = inFiles.get(file);
          if (known) inFile = known;
          else inFiles.set(file, (inFile = { count: 0, name: 0, folder: 0 }));
        }
        inFile.count += share * share * (inBody + inDoc + (where & Field.name ? weights.name : 0));
        if (symbol === file && where & Field.name) inFile.name = Math.max(inFile.name, share);
        if (symbol === file && where & Field.container) inFile.folder = Math.max(inFile.folder, share);
      }
    }
    if (ownRarity === 0) return;
    const worth = concept.weight * ownRarity;
    this.worths.set(concept, worth);
    if (bit) {
      this.wordWorths.push(worth);
      this.totalWorth += worth;
    }

    const fileCount = index.fileSizes.size;
    const fileWorth = concept.weight * (rarityOf(inFiles.size, fileCount) + ownRarity) * 0.5;
    const slope = (FILE_LENGTH_PENALTY * fileCount) / (index.wordCount || 1);
    for (const [file, { count, name, folder }] of inFiles) {
      let match = this.files.get(file);
      if (!match) this.files.set(file, (match = { text: 0, name: 0, folder: 0, nameWords: 0 }));
      match.text +=
        (fileWorth * count) / (count + FILE_SATURATION * (1 - FILE_LENGTH_PENALTY + slope * index.fileSizes.get(file)!));
      if (name === 0) match.folder += folder * worth;
      if (!isWord) continue;
      match.name += name * worth;
      match.nameWords += Math.min(1, name * NEAR_WORD_BONUS);
    }
  }

  /** The worth of all the question's words. */
  get questionWorth(): number {
    return this.totalWorth || 1;
  }

  private addRow(symbol: SymbolRef): number {
    const row = this.count++;
    this.rows[symbol] = row + 1;
    this.symbols[row] = symbol;
    this.scores[row] = this.words[row] = this.nameWords[row] = this.lastConcepts[row] = 0;
    return row;
  }

  private reserve(rows: number): void {
    if (rows <= this.symbols.length) return;
    this.symbols = withRoom(this.symbols, rows);
    this.scores = withRoom(this.scores, rows);
    this.words = withRoom(this.words, rows);
    this.nameWords = withRoom(this.nameWords, rows);
    this.lastConcepts = withRoom(this.lastConcepts, rows);
    this.lastScores = withRoom(this.lastScores, rows);
    this.lastNameWords = withRoom(this.lastNameWords, rows);
  }
}

function rarityOf(having: number, all: number): number {
  return Math.log(1 + (all - having + 0.5) / (having + 0.5));
}
