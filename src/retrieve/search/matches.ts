// BM25 with fields, for symbols and for whole files in one pass over the postings.
import type { SymbolRef } from "../../graph/graph.js";
import { withRoomFor } from "../../graph/packing.js";
import { withRoom } from "../../base/arrays.js";
import { FileMatches, NEAR_WORD_BONUS, rarityOf } from "./file-matches.js";
import type { Concept } from "./question.js";
import type { Postings, SearchIndex } from "../../text/search-index.js";
import { BODY_COUNTS, DOC_SHIFT, Field } from "../../text/term-collector.js";
import { bodySizeOf, docSizeOf } from "../../text/terms.js";
import type { Weights } from "./weights.js";

/** Coverage is kept in the bits of an integer, so it looks at this many of a question's words. */
const MAX_TRACKED_WORDS = 31;

/** Abbreviations and compounds are worth more than this, and synonyms and prefixes less. */
const CLOSE_SPELLING = 0.6;

/** Among millions of symbols, this share of them may match, though it is more than `mostMatches`. */
const MOST_MATCHED_SHARE = 1 / 400;

/** One spelling of a concept. */
interface Spelling {
  /** The concept's number, from 1, and its bit in a set of words. */
  readonly number: number;
  readonly bit: number;
  readonly worth: number;
  /** What it counts for in a name. */
  readonly nameWord: number;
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
  /** As `words`, for those in the name or its container's. */
  headWords = new Int32Array(1024);
  readonly files: FileMatches;
  /** What each concept is worth: its weight times its rarity. */
  readonly worths = new Map<Concept, number>();

  private rows: Int32Array = new Int32Array(0);
  private wordWorths: number[] = [];
  private totalWorth = 0;
  /** The concept that last scored in a row, with its score and its share of a name word, so that a better spelling can replace them. */
  private lastConcepts = new Int32Array(1024);
  private lastScores = new Float32Array(1024);
  private lastNameWords = new Float32Array(1024);

  constructor(private readonly index: SearchIndex) {
    this.files = new FileMatches(index);
  }

  /** `needsAll` is for a filter, which may leave only symbols that have nothing but common words. */
  match(concepts: readonly Concept[], weights: Weights, needsAll: boolean): void {
    for (let row = 0; row < this.count; row++) this.rows[this.symbols[row]] = 0;
    this.rows = withRoomFor(this.rows, this.index.sizes.length, 0);
    this.count = this.totalWorth = 0;
    this.wordWorths = [];
    this.files.clear();
    this.worths.clear();
    const isHuge = !needsAll && this.index.documentCount > weights.mostMatches * 4;
    const ordered = isHuge ? this.rarestFirst(concepts) : concepts;
    const rarestWord = isHuge && ordered.find((concept) => concept.kind === "word" && this.countOf(concept) > 0);
    ordered.forEach((concept, place) => {
      const mayBeCut = (share: number): boolean => isHuge && (concept !== rarestWord || share < CLOSE_SPELLING);
      this.matchConcept(concept, place + 1, weights, mayBeCut);
    });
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

  /** About how many symbols have it in a close spelling. */
  private countOf({ spellings }: Concept): number {
    let count = 0;
    for (const [term, share] of spellings) if (share >= CLOSE_SPELLING) count += this.index.mostPostings(term);
    return count;
  }

  private rarestFirst(concepts: readonly Concept[]): Concept[] {
    const counts = new Map(concepts.map((concept) => [concept, this.countOf(concept)]));
    return concepts.toSorted((a, b) => counts.get(a)! - counts.get(b)!);
  }

  /** Keeps the postings of the symbols that match already, and of their files. */
  private keepKnown(postings: Postings): void {
    const { symbols, fields, count } = postings;
    const { rows, files } = this;
    const fileOf = this.index.files;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const symbol = symbols[i];
      if (rows[symbol] === 0 && !(fields[i] & (Field.name | Field.container) && fileOf[symbol] === symbol && files.has(symbol)))
        continue;
      symbols[kept] = symbol;
      fields[kept++] = fields[i];
    }
    postings.count = kept;
  }

  private matchConcept(concept: Concept, number: number, weights: Weights, mayBeCut: (share: number) => boolean): void {
    const { index } = this;
    const isWord = concept.kind === "word";
    const bit = isWord && this.wordWorths.length < MAX_TRACKED_WORDS ? 1 << this.wordWorths.length : 0;
    let ownRarity = 0;
    let isCut = false;
    const most = Math.max(weights.mostMatches, index.documentCount * MOST_MATCHED_SHARE);
    for (const [term, share] of concept.spellings) {
      // A loose spelling that is common adds little, and costs most.
      if (ownRarity > 0 && share < CLOSE_SPELLING && mayBeCut(share) && index.mostPostings(term) > most) continue;
      const postings = index.postings(term);
      if (postings.count === 0) continue;
      const rarity = rarityOf(postings.count, index.documentCount);
      ownRarity ||= rarity;
      // A rare spelling of a common word says no more than the word does.
      const worth = concept.weight * share * Math.min(rarity, ownRarity);
      if (this.count + postings.count > most && mayBeCut(share)) {
        isCut = true;
        this.keepKnown(postings);
      }
      this.scoreSymbols(postings, { number, bit, worth, nameWord: isWord ? Math.min(1, share * NEAR_WORD_BONUS) : 0 }, weights);
      this.countInFiles(postings, share, weights);
    }
    if (ownRarity === 0) return;
    const worth = concept.weight * ownRarity;
    this.worths.set(concept, worth);
    if (bit) {
      this.wordWorths.push(worth);
      this.totalWorth += worth;
    }
    this.files.endConcept({ weight: concept.weight, rarity: ownRarity, isWord, isCut }, weights);
  }

  private scoreSymbols({ count, symbols, fields }: Postings, { number, bit, worth, nameWord }: Spelling, weights: Weights): void {
    this.reserve(this.count + count);
    const { rows, scores, words, headWords, nameWords, lastConcepts, lastScores, lastNameWords } = this;
    const { sizes } = this.index;
    const { name, container, signature, doc, saturation, lengthPenalty, docLengthPenalty } = weights;
    const bodySlope = lengthPenalty / weights.usualBodyWords;
    const docSlope = docLengthPenalty / weights.usualDocWords;
    for (let i = 0; i < count; i++) {
      const symbol = symbols[i];
      const where = fields[i];
      let frequency = BODY_COUNTS[where & Field.body] / (1 - lengthPenalty + bodySlope * bodySizeOf(sizes[symbol]));
      if (where & Field.doc)
        frequency += (doc * ((where & Field.doc) >> DOC_SHIFT)) / (1 - docLengthPenalty + docSlope * docSizeOf(sizes[symbol]));
      if (where & Field.name) frequency += name;
      if (where & Field.container) frequency += container;
      if (where & Field.signature) frequency += signature;
      const score = (worth * frequency) / (frequency + saturation);

      const row = rows[symbol] ? rows[symbol] - 1 : this.addRow(symbol);
      if (lastConcepts[row] !== number) {
        lastConcepts[row] = number;
        lastScores[row] = lastNameWords[row] = 0;
        words[row] |= bit;
      }
      if (score > lastScores[row]) {
        scores[row] += score - lastScores[row];
        lastScores[row] = score;
      }
      if (nameWord === 1 && where & (Field.name | Field.container)) headWords[row] |= bit;
      if (where & Field.name && nameWord > lastNameWords[row]) {
        nameWords[row] += nameWord - lastNameWords[row];
        lastNameWords[row] = nameWord;
      }
    }
  }

  /** A file's postings stand together. */
  private countInFiles({ count, symbols, fields }: Postings, share: number, { name }: Weights): void {
    const fileOf = this.index.files;
    for (let i = 0; i < count;) {
      const file = fileOf[symbols[i]];
      const own = symbols[i] === file ? fields[i] : 0;
      let sum = 0;
      do {
        const where = fields[i];
        sum += BODY_COUNTS[where & Field.body] + ((where & Field.doc) >> DOC_SHIFT) + (where & Field.name ? name : 0);
      } while (++i < count && fileOf[symbols[i]] === file);
      this.files.add(file, share * share * sum, own & Field.name ? share : 0, own & Field.container ? share : 0);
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
    this.scores[row] = this.words[row] = this.headWords[row] = this.nameWords[row] = this.lastConcepts[row] = 0;
    return row;
  }

  private reserve(rows: number): void {
    if (rows <= this.symbols.length) return;
    this.symbols = withRoom(this.symbols, rows);
    this.scores = withRoom(this.scores, rows);
    this.words = withRoom(this.words, rows);
    this.headWords = withRoom(this.headWords, rows);
    this.nameWords = withRoom(this.nameWords, rows);
    this.lastConcepts = withRoom(this.lastConcepts, rows);
    this.lastScores = withRoom(this.lastScores, rows);
    this.lastNameWords = withRoom(this.lastNameWords, rows);
  }
}
