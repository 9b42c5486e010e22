// The words of a workspace: a list of unchanging segments, in which a newer copy of a file hides the older.
// An edit adds one small segment, and small segments are merged as they pile up, so no edit rebuilds the whole.
import { randomUUID } from "node:crypto";
import { type Graph, NO_SYMBOL, type SymbolRef } from "../graph/graph.js";
import { withRoomFor } from "../graph/packing.js";
import { withRoom } from "../base/arrays.js";
import type { SparseBytes } from "./blob.js";
import { MAX_SEGMENT_POSTINGS, Segment } from "./segment.js";
import { SegmentBatch } from "./segment-batch.js";
import { bodySizeOf } from "./terms.js";
import type { Term } from "./words.js";

const FORMAT_VERSION = 1;
const MANIFEST_PREFIX = "manifest-";

interface Manifest {
  readonly version: number;
  /** Each segment's id, and the numbers of its files that are gone. */
  readonly segments: readonly (readonly [string, readonly number[]])[];
}

interface Part {
  readonly segment: Segment;
  /** Per document; NO_SYMBOL once its file is gone. */
  readonly symbols: Int32Array;
}

interface Place {
  readonly part: Part;
  readonly file: number;
}

/** The live postings of a term. The arrays are reused by the next look-up. */
export interface Postings {
  count: number;
  symbols: Int32Array;
  fields: Uint8Array;
}

export class SearchIndex {
  /** By symbol: the packed sizes of its fields. */
  sizes: Int32Array = new Int32Array(0);
  /** By symbol: the symbol of its file. */
  files: Int32Array = new Int32Array(0);
  /** The words in each file, by the file's symbol. */
  readonly fileSizes = new Map<SymbolRef, number>();
  documentCount = 0;
  wordCount = 0;

  private parts: Part[] = [];
  private readonly places = new Map<string, Place>();
  /** Files in segments whose documents do not know their symbols yet. */
  private readonly unlinked = new Set<string>();
  private readonly pending = new SegmentBatch((segment) => this.adopt(segment));
  private sortedStems: string[] | undefined = undefined;
  private readonly found: Postings = { count: 0, symbols: new Int32Array(1024), fields: new Uint8Array(1024) };

  constructor(private readonly graph: Graph) {}

  /** Throws if the blobs are damaged or of another format. */
  static load(graph: Graph, blobs: ReadonlyMap<string, SparseBytes>): SearchIndex {
    const stored = [...blobs].find(([name]) => name.startsWith(MANIFEST_PREFIX))?.[1];
    stored?.fetch(0, stored.bytes.length);
    const manifest = stored && (JSON.parse(new TextDecoder().decode(stored.bytes)) as Manifest);
    if (manifest?.version !== FORMAT_VERSION) throw new Error("The stored search index is missing or of another version.");
    const index = new SearchIndex(graph);
    for (const [id, gone] of manifest.segments) {
      const blob = blobs.get(id);
      if (!blob) throw new Error("A part of the stored search index is missing.");
      index.append(new Segment(blob.bytes, id, blob.fetch), new Set(gone));
    }
    return index;
  }

  /** Takes the result of `extractTerms`. The graph need not hold the file until the next search. */
  set(path: string, terms: Uint8Array): void {
    this.unlink(path);
    this.pending.set(path, terms);
  }

  /** Takes the blob of a segment that was built elsewhere. */
  add(blob: Uint8Array): void {
    this.pending.seal();
    this.adopt(new Segment(blob));
  }

  remove(path: string): void {
    this.pending.remove(path);
    this.unlink(path);
  }

  /** Brings the index level with the graph. Every search starts with this; calling it earlier moves the work there. */
  settle(): void {
    this.pending.seal();
    if (this.unlinked.size === 0) return;
    this.sizes = withRoomFor(this.sizes, this.graph.symbolLimit, 0);
    this.files = withRoomFor(this.files, this.graph.symbolLimit, 0);
    for (const path of this.unlinked) this.link(path);
  }

  /** A name always stands for the same bytes, so a store must write only the names that it lacks: what it lent may not be whole. */
  save(): Map<string, Uint8Array> {
    this.pending.seal();
    const manifest: Manifest = {
      version: FORMAT_VERSION,
      segments: this.parts.map(({ segment }) => [
        segment.id,
        segment.paths.flatMap((path, file) => (this.holds(segment, path) ? [] : [file])),
      ]),
    };
    const blobs = new Map(this.parts.map(({ segment }) => [segment.id, segment.blob]));
    return blobs.set(MANIFEST_PREFIX + randomUUID(), Buffer.from(JSON.stringify(manifest)));
  }

  /** Rewrites each segment that still holds the words of a file that is gone, or of its older text. */
  dropDeadWords(): void {
    this.pending.seal();
    for (const part of this.parts) if (!part.segment.paths.every((path) => this.holds(part.segment, path))) this.merge([part]);
  }

  /** Whether any live symbol has the term. */
  has(term: Term): boolean {
    return this.postings(term, 1).count > 0;
  }

  /** At least the number of the term's postings, and seldom twice that. It reads none of them. */
  mostPostings(term: Term): number {
    let bytes = 0;
    for (const { segment } of this.parts) bytes += segment.sizeOf(term);
    return bytes >>> 1;
  }

  postings(term: Term, limit: number = Infinity): Postings {
    const { found } = this;
    let count = 0;
    for (const { segment, symbols } of this.parts) {
      const postings = count < limit && segment.postingsOf(term);
      if (!postings) continue;
      const end = postings.length;
      let at = 0;
      const foundSymbols = (found.symbols = withRoom(found.symbols, count + (end >>> 1)));
      const foundFields = (found.fields = withRoom(found.fields, count + (end >>> 1)));
      for (let document = 0; at < end && count < limit; at++) {
        for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) document += ((byte = postings[at++]) & 0x7f) << shift;
        if (symbols[document] === NO_SYMBOL) continue;
        foundSymbols[count] = symbols[document];
        foundFields[count++] = postings[at];
      }
    }
    found.count = count;
    return found;
  }

  /** The stems in names that start with `prefix`, sorted. Some may belong to symbols that are gone. */
  stemsStartingWith(prefix: string): string[] {
    const stems = (this.sortedStems ??= [...new Set(this.parts.flatMap(({ segment }) => segment.nameStems()))].sort());
    return stems.slice(firstNotBefore(stems, prefix), firstNotBefore(stems, `${prefix}\uffff`));
  }

  private holds(segment: Segment, path: string): boolean {
    return this.places.get(path)?.part.segment === segment;
  }

  private adopt(segment: Segment): void {
    this.append(segment);
    this.learnStems(segment);
    this.compact();
  }

  private append(segment: Segment, gone?: ReadonlySet<number>): void {
    const part = { segment, symbols: new Int32Array(segment.sizes.length).fill(NO_SYMBOL) };
    this.parts.push(part);
    segment.paths.forEach((path, file) => {
      if (gone?.has(file)) return;
      // A stored index has said which of its files are gone.
      if (!gone) this.unlink(path);
      this.places.set(path, { part, file });
      this.unlinked.add(path);
    });
  }

  private learnStems(segment: Segment): void {
    const stems = this.sortedStems;
    if (!stems) return;
    const fresh = segment.nameStems().filter((stem) => stems[firstNotBefore(stems, stem)] !== stem);
    if (fresh.length > 0) this.sortedStems = stems.concat(fresh).sort();
  }

  /** Merges the newest segments while they are of a size, and rewrites one that is mostly dead. */
  private compact(): void {
    let first = this.parts.length - 1;
    let size = this.parts[first].segment.postingLimit;
    for (; first > 0; first--) {
      const before = this.parts[first - 1].segment.postingLimit;
      if (before > 2 * size || before + size > MAX_SEGMENT_POSTINGS) break;
      size += before;
    }
    if (first < this.parts.length - 1) this.merge(this.parts.slice(first));
    for (const part of this.parts) {
      const { segment } = part;
      const live = segment.paths.reduce((count, path) => count + Number(this.holds(segment, path)), 0);
      if (live * 2 < segment.paths.length) this.merge([part]);
    }
  }

  private merge(parts: readonly Part[]): void {
    const segments = parts.map((part) => part.segment);
    const merged = Segment.merge(segments, (segment, path) => this.holds(segment, path));
    this.parts = this.parts.filter((part) => !parts.includes(part));
    if (merged.paths.length > 0) this.append(merged);
  }

  private link(path: string): void {
    const { part, file } = this.places.get(path)!;
    const { fileStarts, sizes } = part.segment;
    const first = fileStarts[file];
    const symbols = this.graph.file(path)?.symbols;
    if (symbols?.length !== fileStarts[file + 1] - first) return;
    let words = 0;
    for (let index = 0; index < symbols.length; index++) {
      const symbol = (part.symbols[first + index] = symbols[index]);
      words += bodySizeOf((this.sizes[symbol] = sizes[first + index]));
      this.files[symbol] = symbols[0];
    }
    this.fileSizes.set(symbols[0], words);
    this.documentCount += symbols.length;
    this.wordCount += words;
    this.unlinked.delete(path);
  }

  private unlink(path: string): void {
    const place = this.places.get(path);
    if (!place) return;
    this.places.delete(path);
    if (this.unlinked.delete(path)) return;
    const { symbols, segment } = place.part;
    const [first, end] = segment.fileStarts.subarray(place.file);
    this.wordCount -= this.fileSizes.get(symbols[first])!;
    this.fileSizes.delete(symbols[first]);
    this.documentCount -= end - first;
    symbols.fill(NO_SYMBOL, first, end);
  }
}

function firstNotBefore(sorted: readonly string[], text: string): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < text) low = middle + 1;
    else high = middle;
  }
  return low;
}
