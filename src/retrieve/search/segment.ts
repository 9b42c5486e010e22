// An unchanging inverted index of some files. Its documents are their symbols, numbered from 0 in file and outline order.
import { randomUUID } from "node:crypto";
import { integersOf, packSections, unpackSections } from "../../graph/packing.js";
import { packStrings, unpackStrings } from "./blob.js";
import type { FileTerms } from "./terms.js";
import type { Term } from "./words.js";

/** Bounds the memory and the pause that building or merging a segment takes. */
export const MAX_SEGMENT_POSTINGS = 1_500_000;

export class Segment {
  readonly paths: readonly string[];
  /** Per file its first document, and then the number of documents. */
  readonly fileStarts: Int32Array;
  /** Per document, the packed sizes of its fields. */
  readonly sizes: Int32Array;
  /** Per term: for each document, the distance from the one before as a varint, then the byte of its fields. */
  readonly postings: Uint8Array;
  /** Where the postings of each term start, and then where the last ones end. */
  readonly offsets: Int32Array;
  /** Ascending, as unsigned numbers. */
  private readonly terms: Int32Array;
  private readonly packedStems: Uint8Array;

  constructor(
    readonly blob: Uint8Array,
    readonly id: string = randomUUID(),
  ) {
    const [paths, fileStarts, sizes, terms, offsets, postings, stems] = unpackSections(blob);
    this.paths = unpackStrings(paths);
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
      let at = 0;
      file.ends.forEach((end, index) => {
        for (; at < end; at++) builder.addPosting(file.terms[at], first + index, file.fields[at]);
      });
    }
    return builder.finish(all.flatMap((file) => file.nameStems));
  }

  /** One segment with the files of several that `isKept`. */
  static merge(segments: readonly Segment[], isKept: (segment: Segment, path: string) => boolean): Segment {
    const builder = new SegmentBuilder(segments.reduce((count, segment) => count + segment.postingLimit, 0));
    for (const segment of segments) {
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
    return builder.finish(segments.flatMap((segment) => segment.nameStems()));
  }

  /** At least the number of postings. */
  get postingLimit(): number {
    return this.postings.length >>> 1;
  }

  nameStems(): string[] {
    return unpackStrings(this.packedStems);
  }

  /** The term's index, or -1. */
  find(term: Term): number {
    let low = 0;
    let high = this.terms.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.terms[middle] >>> 0 < term >>> 0) low = middle + 1;
      else high = middle;
    }
    return this.terms[low] === term ? low : -1;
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

class SegmentBuilder {
  private readonly paths: string[] = [];
  private readonly fileStarts: number[] = [0];
  private readonly sizes: Int32Array[] = [];
  private terms: Int32Array;
  private values: Int32Array;
  private count = 0;

  constructor(postingLimit: number) {
    this.terms = new Int32Array(postingLimit);
    this.values = new Int32Array(postingLimit);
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
    this.terms[this.count] = term;
    this.values[this.count++] = (document << 8) | fields;
  }

  finish(nameStems: readonly string[]): Segment {
    const [spare, offsets] = this.sortByTerm();
    const { terms, values, count } = this;
    const postings = new Uint8Array(count * 5);
    let distinct = 0;
    let size = 0;
    let previous = 0;
    for (let i = 0; i < count; i++) {
      if (i === 0 || terms[i] !== terms[i - 1]) {
        spare[distinct] = terms[i];
        offsets[distinct++] = size;
        previous = 0;
      }
      let distance = (values[i] >>> 8) - previous;
      previous += distance;
      for (; distance >= 0x80; distance >>>= 7) postings[size++] = distance | 0x80;
      postings[size++] = distance;
      postings[size++] = values[i];
    }
    const closedOffsets = new Int32Array(distinct + 1).fill(size, distinct);
    closedOffsets.set(offsets.subarray(0, distinct));
    const sizes = new Int32Array(this.fileStarts[this.paths.length]);
    this.sizes.forEach((part, file) => sizes.set(part, this.fileStarts[file]));
    return new Segment(
      packSections([
        packStrings(this.paths),
        Int32Array.from(this.fileStarts),
        sizes,
        spare.subarray(0, distinct),
        closedOffsets,
        postings.subarray(0, size),
        packStrings([...new Set(nameStems)]),
      ]),
    );
  }

  /** A stable radix sort. Returns its two work arrays, which are free again. */
  private sortByTerm(): [Int32Array, Int32Array] {
    const { count } = this;
    const mask = (1 << RADIX_BITS) - 1;
    let otherTerms: Int32Array = new Int32Array(count);
    let otherValues: Int32Array = new Int32Array(count);
    for (let shift = 0; shift < 32; shift += RADIX_BITS) {
      const { terms, values } = this;
      const starts = new Int32Array(mask + 2);
      for (let i = 0; i < count; i++) starts[((terms[i] >>> shift) & mask) + 1]++;
      for (let digit = 0; digit <= mask; digit++) starts[digit + 1] += starts[digit];
      for (let i = 0; i < count; i++) {
        const to = starts[(terms[i] >>> shift) & mask]++;
        otherTerms[to] = terms[i];
        otherValues[to] = values[i];
      }
      [this.terms, this.values, otherTerms, otherValues] = [otherTerms, otherValues, terms, values];
    }
    return [otherTerms, otherValues];
  }
}
