// BM25 for a report. One pass over the postings scores every symbol and file roughly; a second, over the same postings, gives
// the few that are looked at closely a score for each channel and field.
import { withRoom } from "../../../base/arrays.js";
import type { SymbolRef } from "../../../graph/graph.js";
import { withRoomFor } from "../../../graph/packing.js";
import type { SearchIndex } from "../../../text/search-index.js";
import { BODY_COUNTS, DOC_SHIFT, Field } from "../../../text/term-collector.js";
import { bodySizeOf, docSizeOf } from "../../../text/terms.js";
import type { Term } from "../../../text/words.js";
import { rarityOf } from "../file-matches.js";
import { type Channel, CHANNELS, type ReportTerms } from "./report-terms.js";

export const FIELDS = ["Name", "Owner", "Doc", "Body"] as const;

/** What the channels count for in the rough score. */
const ROUGH_WEIGHTS: Readonly<Record<Channel, number>> = {
  titleWord: 1.5,
  proseWord: 0.6,
  codeWord: 0.35,
  logWord: 0.15,
  titleIdentifier: 1.5,
  proseIdentifier: 0.8,
  codeIdentifier: 0.5,
  titlePhrase: 0.6,
  phrase: 0.2,
};
const IS_OF_TITLE = CHANNELS.map((channel) => channel.startsWith("title"));
/** The terms that say most are read, up to these. They bound the work, however long the report and large the workspace. */
const MAX_TERMS = 200;
const MAX_POSTINGS = 100_000;
const GENEROSITY = 1.25;
const SATURATION = 1.5;
const FILE_SATURATION = 3;
const NAME_COUNT = 3;
const OWNER_COUNT = 1.5;
const LENGTH_PENALTY = 0.7;
const USUAL_BODY_WORDS = 60;
const USUAL_DOC_WORDS = 25;

interface ReadTerm {
  readonly term: Term;
  readonly count: number;
  readonly weights: readonly number[];
  readonly rarity: number;
  readonly isPhrase: boolean;
  /** What it adds to the rough scores of the title and of the rest, less its rarity. */
  readonly ofTitle: number;
  readonly ofBody: number;
  readonly symbols: Int32Array;
  readonly fields: Uint8Array;
}

/** The scores of a file or a type, as one text. */
export interface WholeScore {
  title: number;
  body: number;
}

interface FileScore extends WholeScore {
  readonly file: SymbolRef;
  readonly norm: number;
}

export interface Coverage extends WholeScore {
  /** Up to 1: how rare the rarest term is that it has of the title, of the rest, and in its file's name. */
  rarestOfTitle: number;
  rarest: number;
  rarestInPath: number;
}

const normOf = (words: number, usual: number): number => 1 - LENGTH_PENALTY + (LENGTH_PENALTY * words) / usual;
const bodyCountOf = (where: number, sizes: number): number =>
  (BODY_COUNTS[where & Field.body] + (where & Field.signature ? 0.5 : 0)) / normOf(bodySizeOf(sizes), USUAL_BODY_WORDS);
const docCountOf = (where: number, sizes: number): number =>
  ((where & Field.doc) >> DOC_SHIFT) / normOf(docSizeOf(sizes), USUAL_DOC_WORDS);
const plainCountOf = (where: number): number =>
  BODY_COUNTS[where & Field.body] + ((where & Field.doc) >> DOC_SHIFT) + (where & Field.name ? NAME_COUNT : 0);

type Weighed = Pick<ReadTerm, "term" | "count" | "rarity" | "ofTitle" | "ofBody">;
const worthOf = ({ ofTitle, ofBody, rarity }: Weighed): number => (ofTitle + ofBody) * rarity;

function bestWithin<Entry extends Weighed>(terms: Entry[], factor: number): Entry[] {
  let left = MAX_POSTINGS * factor;
  return terms
    .sort((a, b) => worthOf(b) - worthOf(a) || a.term - b.term)
    .slice(0, MAX_TERMS * factor)
    .filter(({ count }, place) => (count <= left || place === 0) && ((left -= count), true));
}

/** Its arrays are reused, so it is valid until the next `match`. */
export class TextScores {
  /** By symbol. */
  rough: Float32Array = new Float32Array(0);
  /** By the file's symbol. */
  readonly files = new Map<SymbolRef, WholeScore>();
  /** Of each term that was read: its weight in the report, and that times its rarity. */
  readonly weights = new Map<Term, number>();
  readonly worths = new Map<Term, number>();
  private matched: SymbolRef[] = [];
  private read: ReadTerm[] = [];
  /** By symbol, during one call: its row, from 1. */
  private rows: Int32Array = new Int32Array(0);

  constructor(private readonly index: SearchIndex) {}

  match(terms: ReportTerms): void {
    const { index } = this;
    for (const symbol of this.matched) this.rough[symbol] = 0;
    this.rough = withRoom(this.rough, index.sizes.length);
    this.rows = withRoomFor(this.rows, index.sizes.length, 0);
    [this.matched, this.read] = [[], []];
    this.files.clear();
    this.weights.clear();
    this.worths.clear();
    const wholes: FileScore[] = [];
    for (const term of this.choose(terms)) {
      this.read.push(term);
      this.weights.set(term.term, term.ofTitle + term.ofBody);
      this.worths.set(term.term, worthOf(term));
      this.scoreSymbols(term);
      this.scoreFiles(term, wholes);
    }
    for (const score of wholes) {
      this.files.set(score.file, score);
      this.rows[score.file] = 0;
    }
  }

  /** Drops the postings of all other symbols, which the closer looks would only pass over. */
  narrowTo(wanted: readonly SymbolRef[]): void {
    const { rows } = this;
    for (const symbol of wanted) rows[symbol] = 1;
    this.read = this.read.map((term) => {
      const { symbols, fields } = term;
      let kept = 0;
      for (let i = 0; i < symbols.length; i++) {
        if (rows[symbols[i]] === 0) continue;
        symbols[kept] = symbols[i];
        fields[kept++] = fields[i];
      }
      return { ...term, symbols: symbols.subarray(0, kept), fields: fields.subarray(0, kept) };
    });
    for (const symbol of wanted) rows[symbol] = 0;
  }

  /** For each of the symbols, a row with a score for each channel and field. */
  inDetail(wanted: readonly SymbolRef[]): Float32Array {
    const { rows } = this;
    const { sizes } = this.index;
    const size = CHANNELS.length * FIELDS.length;
    const details = new Float32Array(wanted.length * size);
    wanted.forEach((symbol, row) => (rows[symbol] = row + 1));
    for (const { symbols, fields, weights, rarity } of this.read) {
      for (let i = 0; i < symbols.length; i++) {
        const symbol = symbols[i];
        if (rows[symbol] === 0) continue;
        const where = fields[i];
        const [doc, body] = [docCountOf(where, sizes[symbol]), bodyCountOf(where, sizes[symbol])];
        for (let channel = 0, at = (rows[symbol] - 1) * size; channel < CHANNELS.length; channel++, at += FIELDS.length) {
          const worth = weights[channel] * rarity;
          if (worth === 0) continue;
          if (where & Field.name) details[at] += worth;
          if (where & Field.container) details[at + 1] += worth;
          details[at + 2] += (worth * doc) / (doc + SATURATION);
          details[at + 3] += (worth * body) / (body + SATURATION);
        }
      }
    }
    for (const symbol of wanted) rows[symbol] = 0;
    return details;
  }

  /** For each of the symbols, how much of the report it has at all, with the words of its file's path. */
  coverageOf(wanted: readonly SymbolRef[], files: readonly SymbolRef[]): Coverage[] {
    const { rows } = this;
    const found = wanted.map(() => ({ title: 0, body: 0, rarestOfTitle: 0, rarest: 0, rarestInPath: 0 }));
    const documents = [...new Set([...wanted, ...files])];
    documents.forEach((symbol, row) => (rows[symbol] = row + 1));
    const has = new Uint8Array(documents.length + 1);
    const mostRarity = rarityOf(1, this.index.documentCount);
    const titleWorth = this.read.reduce((sum, { weights, rarity }) => sum + weights[0] * rarity, 0) || 1;
    for (const { symbols, fields, weights, rarity, ofTitle, ofBody, isPhrase } of this.read) {
      if (isPhrase) continue;
      has.fill(0);
      for (let i = 0; i < symbols.length; i++) has[rows[symbols[i]]] = fields[i];
      const rareness = (rarity / mostRarity) ** 2;
      for (let row = 0; row < wanted.length; row++) {
        const ofFile = has[rows[files[row]]];
        if (has[row + 1] === 0 && !(ofFile & (Field.name | Field.container))) continue;
        const own = found[row];
        own.title += (weights[0] * rarity) / titleWorth;
        own.body += ofBody * rarity * rareness;
        own.rarestOfTitle = Math.max(own.rarestOfTitle, Math.min(1, ofTitle) * rareness);
        own.rarest = Math.max(own.rarest, Math.min(1, ofBody) * rareness);
        if (ofFile & Field.name) own.rarestInPath = Math.max(own.rarestInPath, Math.min(1, ofTitle + ofBody / 2) * rareness);
      }
    }
    for (const symbol of documents) rows[symbol] = 0;
    return found;
  }

  /** Scores groups of symbols, such as the members of a type, each as one text. */
  ofGroups(groups: readonly (readonly SymbolRef[])[]): WholeScore[] {
    const { rows } = this;
    const norms = groups.map((group, row) => {
      let words = 0;
      for (const symbol of group) [rows[symbol], words] = [row + 1, words + bodySizeOf(this.index.sizes[symbol])];
      return FILE_SATURATION * normOf(words, 8 * USUAL_BODY_WORDS);
    });
    const scores = groups.map(() => ({ title: 0, body: 0 }));
    const counts = new Float32Array(groups.length + 1);
    for (const { symbols, fields, rarity, ofTitle, ofBody } of this.read) {
      for (let i = 0; i < symbols.length; i++) if (rows[symbols[i]] !== 0) counts[rows[symbols[i]]] += plainCountOf(fields[i]);
      for (let row = 0; row < groups.length; row++) {
        const count = counts[row + 1];
        if (count === 0) continue;
        scores[row].title += (ofTitle * rarity * count) / (count + norms[row]);
        scores[row].body += (ofBody * rarity * count) / (count + norms[row]);
        counts[row + 1] = 0;
      }
    }
    for (const group of groups) for (const symbol of group) rows[symbol] = 0;
    return scores;
  }

  /** An estimate of a term's count depends on past edits, so it only makes a generous list, and the true counts choose from that. */
  private choose(terms: ReportTerms): ReadTerm[] {
    const { index } = this;
    const estimated: Omit<ReadTerm, "symbols" | "fields">[] = [];
    for (const [term, weights] of terms) {
      const count = index.mostPostings(term);
      if (count === 0) continue;
      let [ofTitle, ofBody] = [0, 0];
      for (let i = 0; i < weights.length; i++) {
        if (IS_OF_TITLE[i]) ofTitle += weights[i] * ROUGH_WEIGHTS[CHANNELS[i]];
        else ofBody += weights[i] * ROUGH_WEIGHTS[CHANNELS[i]];
      }
      const isPhrase = weights[CHANNELS.indexOf("titlePhrase")] + weights[CHANNELS.indexOf("phrase")] > 0;
      const rarity = rarityOf(Math.min(count, index.documentCount), index.documentCount);
      estimated.push({ term, weights, count, isPhrase, ofTitle, ofBody, rarity });
    }
    const read = bestWithin(estimated, GENEROSITY).map((entry) => {
      const { count, symbols, fields } = index.postings(entry.term);
      const rarity = rarityOf(count, index.documentCount);
      return { ...entry, count, rarity, symbols: symbols.slice(0, count), fields: fields.slice(0, count) };
    });
    return bestWithin(
      read.filter(({ count }) => count > 0),
      1,
    );
  }

  private scoreSymbols({ symbols, fields, rarity, ofTitle, ofBody }: ReadTerm): void {
    const { rough, matched } = this;
    const { sizes } = this.index;
    const worth = (ofTitle + ofBody) * rarity;
    for (let i = 0; i < symbols.length; i++) {
      const symbol = symbols[i];
      const where = fields[i];
      let count = bodyCountOf(where, sizes[symbol]);
      if (where & Field.doc) count += docCountOf(where, sizes[symbol]);
      if (where & Field.name) count += NAME_COUNT;
      if (where & Field.container) count += OWNER_COUNT;
      if (rough[symbol] === 0) matched.push(symbol);
      rough[symbol] += (worth * count) / (count + SATURATION);
    }
  }

  /** A file's postings stand together. */
  private scoreFiles({ symbols, fields, rarity, ofTitle, ofBody }: ReadTerm, wholes: FileScore[]): void {
    const { rows } = this;
    const { files: fileOf, fileSizes, wordCount } = this.index;
    const usualWords = wordCount / fileSizes.size || 1;
    let fileCount = 0;
    for (let i = 0; i < symbols.length; i++) if (i === 0 || fileOf[symbols[i]] !== fileOf[symbols[i - 1]]) fileCount++;
    const worth = (rarity + rarityOf(fileCount, fileSizes.size)) / 2;
    for (let i = 0; i < symbols.length;) {
      const file = fileOf[symbols[i]];
      let count = 0;
      do count += plainCountOf(fields[i]);
      while (++i < symbols.length && fileOf[symbols[i]] === file);
      rows[file] ||= wholes.push({ file, title: 0, body: 0, norm: FILE_SATURATION * normOf(fileSizes.get(file)!, usualWords) });
      const score = wholes[rows[file] - 1];
      const share = (worth * count) / (count + score.norm);
      score.title += ofTitle * share;
      score.body += ofBody * share;
    }
  }
}
