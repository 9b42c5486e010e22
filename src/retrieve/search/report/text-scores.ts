// BM25 for a report, with fitted weights for its terms. One pass over their postings scores every symbol and file roughly.
import { withRoom } from "../../../base/arrays.js";
import type { SymbolRef } from "../../../graph/graph.js";
import { withRoomFor } from "../../../graph/packing.js";
import type { SearchIndex } from "../../../text/search-index.js";
import { BODY_COUNTS, DOC_SHIFT, Field } from "../../../text/term-collector.js";
import { bodySizeOf, docSizeOf } from "../../../text/terms.js";
import type { Term } from "../../../text/words.js";
import { rarityOf } from "../file-matches.js";
import type { Product, Role } from "./product.js";
import type { ReportTerms } from "./report-terms.js";
import { type Estimate, type Spread, weightOfSpread, weightOfUse } from "./term-weights.js";

/** The terms that say most are read, up to these. They bound the work, however long the report and large the workspace. */
const MAX_TERMS = 160;
const MAX_POSTINGS = 60_000;
const GENEROSITY = 1.2;
const SATURATION = 1.5;
const FILE_SATURATION = 3;
const NAME_COUNT = 3;
const OWNER_COUNT = 1.5;
const LENGTH_PENALTY = 0.7;
const USUAL_BODY_WORDS = 60;
const USUAL_DOC_WORDS = 25;

/** Of a file's own symbol, these are its name and its folder. */
export const IN_PATH: number = Field.name | Field.container;

interface Weighed {
  readonly estimate: Estimate;
  readonly count: number;
  readonly weight: number;
}

export interface ReadTerm extends Weighed {
  readonly spread: Spread;
  /** Where its postings start. */
  readonly start: number;
}

export interface FileScore {
  readonly file: SymbolRef;
  readonly role: Role;
  /** The count at which a term is half of what it can be. */
  readonly norm: number;
  score: number;
}

const normOf = (words: number, usual: number): number => 1 - LENGTH_PENALTY + (LENGTH_PENALTY * words) / usual;
export const saturated = (count: number): number => count / (count + SATURATION);
export const bodyCountOf = (where: number, sizes: number): number =>
  (BODY_COUNTS[where & Field.body] + (where & Field.signature ? 0.5 : 0)) / normOf(bodySizeOf(sizes), USUAL_BODY_WORDS);
export const docCountOf = (where: number, sizes: number): number =>
  ((where & Field.doc) >> DOC_SHIFT) / normOf(docSizeOf(sizes), USUAL_DOC_WORDS);
/** By a posting's fields: what it counts for in a file, taken as one text. */
export const PLAIN_COUNTS: Uint8Array = new Uint8Array(256).map(
  (_, where) => BODY_COUNTS[where & Field.body] + ((where & Field.doc) >> DOC_SHIFT) + (where & Field.name ? NAME_COUNT : 0),
);

/** Up to 1: how much a symbol has of a term. */
export function matchOf(where: number, sizes: number): number {
  let count = bodyCountOf(where, sizes);
  if (where & Field.doc) count += docCountOf(where, sizes);
  if (where & Field.name) count += NAME_COUNT;
  if (where & Field.container) count += OWNER_COUNT;
  return saturated(count);
}

function bestWithin<Entry extends Weighed>(terms: Entry[], factor: number): Entry[] {
  let left = MAX_POSTINGS * factor;
  return terms
    .sort((a, b) => b.weight - a.weight || a.estimate.use.term - b.estimate.use.term)
    .slice(0, MAX_TERMS * factor)
    .filter(({ count }, place) => (count <= left || place === 0) && ((left -= count), true));
}

/** Its arrays are reused, so it is valid until the next `match`. */
export class TextScores {
  /** By symbol. */
  rough: Float32Array = new Float32Array(0);
  /** Those that have any of the terms that were looked at. */
  files: FileScore[] = [];
  terms: ReadTerm[] = [];
  /** The postings of all terms, each with the place of its file in `files`. A file's postings of a term stand together. */
  symbols: Int32Array = new Int32Array(0);
  fields: Uint8Array = new Uint8Array(0);
  places: Int32Array = new Int32Array(0);
  /** By symbol, for any numbering that lasts one call. It is left as zeros. */
  marks: Int32Array = new Int32Array(0);
  private length = 0;

  constructor(readonly index: SearchIndex) {}

  match(uses: ReportTerms, product: Product): void {
    const { index } = this;
    for (let at = 0; at < this.length; at++) this.rough[this.symbols[at]] = 0;
    this.rough = withRoom(this.rough, index.sizes.length);
    this.marks = withRoomFor(this.marks, index.sizes.length, 0);
    this.length = 0;
    this.files = [];
    // An estimate of a term's count depends on past edits, so it only makes a generous list, and the true counts choose from that.
    const read = bestWithin(this.estimate(uses), GENEROSITY).map(({ estimate }) => this.read(estimate, product));
    for (const { file } of this.files) this.marks[file] = 0;
    this.terms = bestWithin(read, 1);
    for (const term of this.terms) this.score(term);
  }

  /** The weight of each term that was read, less its rarity here, for another index to weigh it by its own. */
  emphases(): [Term, number][] {
    return this.terms.map(({ estimate, weight }) => [estimate.use.term, weight / estimate.rarity]);
  }

  private estimate(uses: ReportTerms): Weighed[] {
    const { index } = this;
    const counts = new Map<Term, number>();
    for (const term of uses.keys()) if (index.has(term)) counts.set(term, index.mostPostings(term));
    return Array.from(counts, ([term, count]) => {
      const use = uses.get(term)!;
      const rarity = rarityOf(Math.min(count, index.documentCount), index.documentCount);
      const estimate = { use, rarity, isPartOfKnown: counts.has(use.whole), others: counts.size };
      return { estimate, count, weight: weightOfUse(estimate) };
    });
  }

  private read({ use, isPartOfKnown, others }: Estimate, product: Product): ReadTerm {
    const { index } = this;
    const { count, symbols, fields } = index.postings(use.term);
    const start = this.length;
    this.length += count;
    (this.symbols = withRoom(this.symbols, this.length)).set(symbols.subarray(0, count), start);
    (this.fields = withRoom(this.fields, this.length)).set(fields.subarray(0, count), start);
    const places = (this.places = withRoom(this.places, this.length));
    const spread = { count, files: 0, inProduct: 0, inNames: 0, inPaths: 0 };
    const fileOf = index.files;
    for (let i = 0; i < count; spread.files++) {
      const file = fileOf[symbols[i]];
      const place = (this.marks[file] ||= this.addFile(file, product)) - 1;
      const isProduct = this.files[place].role === "product";
      do {
        places[start + i] = place;
        if (!isProduct) continue;
        const where = fields[i];
        spread.inProduct++;
        if (where & Field.name) spread.inNames++;
        if (symbols[i] === file && where & IN_PATH) spread.inPaths++;
      } while (++i < count && fileOf[symbols[i]] === file);
    }
    const estimate = { use, rarity: rarityOf(count, index.documentCount), isPartOfKnown, others };
    return { estimate, count, weight: weightOfUse(estimate) * weightOfSpread(spread), spread, start };
  }

  private addFile(file: SymbolRef, product: Product): number {
    const { fileSizes, wordCount } = this.index;
    const norm = FILE_SATURATION * normOf(fileSizes.get(file)!, wordCount / fileSizes.size || 1);
    return this.files.push({ file, role: product.roleOfFile(product.graph.fileOf(file)), norm, score: 0 });
  }

  private score({ start, count, weight }: ReadTerm): void {
    const { rough, symbols, fields, places, files } = this;
    const { sizes } = this.index;
    for (let at = start, end = start + count; at < end;) {
      const place = places[at];
      let inFile = 0;
      do {
        rough[symbols[at]] += weight * matchOf(fields[at], sizes[symbols[at]]);
        inFile += PLAIN_COUNTS[fields[at]];
      } while (++at < end && places[at] === place);
      files[place].score += (weight * inFile) / (inFile + files[place].norm);
    }
  }
}
