// An unchanging inverted index of some files. Its documents are their symbols, numbered from 0 in file and outline order.
import { randomUUID } from "node:crypto";
import { integersOf, packSections, unpackSections } from "../graph/packing.js";
import { joinWithNul, type SparseBytes, splitAtNul } from "./blob.js";
import type { FileTerms } from "./terms.js";
import { type Term, termOf } from "./words.js";

/** Bounds the memory and the pause that building or merging a segment takes. */
export const MAX_SEGMENT_POSTINGS = 1_500_000;

/** Where the lengths of the sections lie. */
const HEADER_BYTES = 32;

export class Segment {
  readonly paths: readonly string[];
  /** Per file its first document, and then the number of documents. */
  readonly fileStarts: Int32Array;
  /** Per document, the packed sizes of its fields. */
  readonly sizes: Int32Array;
  /** Per term: for each document, the distance from the one before as a varint, then the byte of its fields. */
  private readonly postings: Uint8Array;
  /** Where the postings of each term start, and then where the last ones end. */
  private readonly offsets: Int32Array;
  /** Ascending, as unsigned numbers. */
  private readonly terms: Int32Array;
  private readonly packedStems: Uint8Array;

  /** With `fetch`, the blob is filled as it is read. */
  constructor(
    readonly blob: Uint8Array,
    readonly id: string = randomUUID(),
    private readonly fetch?: SparseBytes["fetch"],
  ) {
    fetch?.(0, HEADER_BYTES);
    const [paths, fileStarts, sizes, terms, offsets, postings, stems] = unpackSections(blob);
    for (const section of [paths, fileStarts, sizes]) this.need(section);
    this.paths = splitAtNul(paths);
    this.fileStarts = integersOf(fileStarts);
    this.sizes = integersOf(sizes);
    this.terms = integersOf(terms);
    this.offsets = integersOf(offsets);
    this.postings = postings;
    this.packedStems = stems;
  }

  static of(files: ReadonlyMap<string, FileTerms>): Segment {
    const all = [...files.values()];
    const builder = new SegmentBuilder(all.reduce((count, file) => count + file.terms.length, 0));
    for (const [path, file] of files) {
      const first = builder.addFile(path, file.sizes);
      const { ends, terms, fields } = file;
      for (let index = 0, at = 0; index < ends.length; index++)
        for (const end = ends[index]; at < end; at++) builder.addPosting(terms[at], first + index, fields[at]);
    }
    return builder.finish(all.flatMap((file) => file.nameStems));
  }

  /** One segment with the files of several that `isKept`. */
  static merge(segments: readonly Segment[], isKept: (segment: Segment, path: string) => boolean): Segment {
    const builder = new SegmentBuilder(segments.reduce((count, segment) => count + segment.postingLimit, 0));
    for (const segment of segments) {
      segment.need(segment.blob);
      const { fileStarts, sizes, terms } = segment;
      const renumbered = new Int32Array(sizes.length).fill(-1);
      segment.paths.forEach((path, file) => {
        if (!isKept(segment, path)) return;
        let next = builder.addFile(path, sizes.subarray(fileStarts[file], fileStarts[file + 1]));
        for (let document = fileStarts[file]; document < fileStarts[file + 1]; document++) renumbered[document] = next++;
      });
      let term = 0;
      const keep = (document: number, fields: number): void => {
        if (renumbered[document] >= 0) builder.addPosting(term, renumbered[document], fields);
      };
      for (let index = 0; index < terms.length; index++) {
        term = terms[index];
        segment.forEachPosting(index, keep);
      }
    }
    return builder.finish(
      segments.flatMap((segment) => segment.nameStems()),
      true,
    );
  }

  /** At least the number of postings. */
  get postingLimit(): number {
    return this.postings.length >>> 1;
  }

  nameStems(): string[] {
    this.need(this.packedStems);
    return splitAtNul(this.packedStems);
  }

  /** How many bytes the term's postings take. It reads none of them. */
  sizeOf(term: Term): number {
    const index = this.find(term);
    return index < 0 ? 0 : this.offsets[index + 1] - this.offsets[index];
  }

  postingsOf(term: Term): Uint8Array | undefined {
    const index = this.find(term);
    if (index < 0) return undefined;
    const { postings, offsets } = this;
    this.need(postings, offsets[index], offsets[index + 1]);
    return new Uint8Array(postings.buffer, postings.byteOffset + offsets[index], offsets[index + 1] - offsets[index]);
  }

  /** The term's index, or -1. Terms are hashes, so a term's value tells about where it lies, and few pages are read. */
  private find(term: Term): number {
    const { terms } = this;
    const wanted = term >>> 0;
    const guess = Math.floor((wanted / 2 ** 32) * terms.length);
    let low: number;
    let high: number;
    for (let reach = Math.ceil(Math.sqrt(terms.length)); ; reach *= 2) {
      low = Math.max(0, guess - reach);
      high = Math.min(terms.length, guess + reach);
      this.need(terms, 4 * low, 4 * high);
      if ((low === 0 || terms[low] >>> 0 <= wanted) && (high === terms.length || terms[high - 1] >>> 0 >= wanted)) break;
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (terms[middle] >>> 0 < wanted) low = middle + 1;
      else high = middle;
    }
    if (terms[low] !== term) return -1;
    this.need(this.offsets, 4 * low, 4 * (low + 2));
    return low;
  }

  /** `start` and `end` count bytes. */
  private need(section: ArrayBufferView, start: number = 0, end: number = section.byteLength): void {
    const offset = section.byteOffset - this.blob.byteOffset;
    this.fetch?.(offset + start, offset + end);
  }

  private forEachPosting(index: number, visit: (document: number, fields: number) => void): void {
    const { postings } = this;
    let document = 0;
    for (let at = this.offsets[index]; at < this.offsets[index + 1];) {
      for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) document += ((byte = postings[at++]) & 0x7f) << shift;
      visit(document, postings[at++]);
    }
  }
}

const RADIX_BITS = 11;
const DIGITS = 1 << RADIX_BITS;

class SegmentBuilder {
  private readonly paths: string[] = [];
  private readonly fileStarts: number[] = [0];
  private readonly sizes: Int32Array[] = [];
  /** Two integers a posting: its term, and its document above its fields. */
  private readonly pairs: Int32Array;
  private end = 0;

  constructor(postingLimit: number) {
    this.pairs = new Int32Array(2 * postingLimit);
  }

  /** Returns the number of the file's first document. */
  addFile(path: string, sizes: Int32Array): number {
    const first = this.fileStarts[this.paths.length];
    this.paths.push(path);
    this.sizes.push(sizes);
    this.fileStarts.push(first + sizes.length);
    return first;
  }

  /** The documents of each term must come in ascending order. A segment holds far fewer than the 2^24 that fit here. */
  addPosting(term: Term, document: number, fields: number): void {
    this.pairs[this.end++] = term;
    this.pairs[this.end++] = (document << 8) | fields;
  }

  /** Stems that no posting is left for are dropped if `mayBeDead`. */
  finish(nameStems: readonly string[], mayBeDead = false): Segment {
    const { end } = this;
    const pairs = sortedByTerm(this.pairs, end);
    // The unsorted postings are done with, and one takes five bytes at most.
    const postings = new Uint8Array(this.pairs.buffer);
    let distinct = 0;
    for (let at = 0; at < end; at += 2) if (at === 0 || pairs[at] !== pairs[at - 2]) distinct++;
    const terms = new Int32Array(distinct);
    const offsets = new Int32Array(distinct + 1);
    let size = 0;
    for (let at = 0, index = 0, previous = 0; at < end; at += 2) {
      if (at === 0 || pairs[at] !== pairs[at - 2]) {
        terms[index] = pairs[at];
        offsets[index++] = size;
        previous = 0;
      }
      let distance = (pairs[at + 1] >>> 8) - previous;
      previous += distance;
      for (; distance >= 0x80; distance >>>= 7) postings[size++] = distance | 0x80;
      postings[size++] = distance;
      postings[size++] = pairs[at + 1];
    }
    offsets[distinct] = size;
    const sizes = new Int32Array(this.fileStarts[this.paths.length]);
    this.sizes.forEach((part, file) => sizes.set(part, this.fileStarts[file]));
    const live = mayBeDead ? new Set(terms) : undefined;
    return new Segment(
      packSections([
        joinWithNul(this.paths),
        Int32Array.from(this.fileStarts),
        sizes,
        terms,
        offsets,
        postings.subarray(0, size),
        joinWithNul([...new Set(nameStems)].filter((stem) => live?.has(termOf(stem)) ?? true)),
      ]),
    );
  }
}

/** A stable radix sort in three passes, which writes over the pairs that it is given. */
function sortedByTerm(pairs: Int32Array, end: number): Int32Array {
  const starts = new Int32Array(3 * DIGITS);
  for (let at = 0; at < end; at += 2) {
    starts[pairs[at] & (DIGITS - 1)] += 2;
    starts[DIGITS + ((pairs[at] >>> RADIX_BITS) & (DIGITS - 1))] += 2;
    starts[2 * DIGITS + (pairs[at] >>> (2 * RADIX_BITS))] += 2;
  }
  const other = new Int32Array(end);
  distribute(pairs, other, end, starts.subarray(0, DIGITS), 0);
  distribute(other, pairs, end, starts.subarray(DIGITS, 2 * DIGITS), RADIX_BITS);
  distribute(pairs, other, end, starts.subarray(2 * DIGITS), 2 * RADIX_BITS);
  return other;
}

/** `starts` comes with the room that each digit takes. */
function distribute(from: Int32Array, to: Int32Array, end: number, starts: Int32Array, shift: number): void {
  for (let digit = 0, sum = 0; digit < DIGITS; digit++) starts[digit] = (sum += starts[digit]) - starts[digit];
  for (let at = 0; at < end; at += 2) {
    const digit = (from[at] >>> shift) & (DIGITS - 1);
    const place = starts[digit];
    starts[digit] = place + 2;
    to[place] = from[at];
    to[place + 1] = from[at + 1];
  }
}
