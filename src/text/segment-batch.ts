// The terms of files that wait to become one segment.
import { MAX_SEGMENT_POSTINGS, Segment } from "./segment.js";
import { type FileTerms, readTerms } from "./terms.js";

export class SegmentBatch {
  private readonly files = new Map<string, FileTerms>();
  private postings = 0;

  /** `onSegment` gets each segment, when it is full or sealed. */
  constructor(private readonly onSegment: (segment: Segment) => void) {}

  /** Takes the result of `extractTerms`. */
  set(path: string, terms: Uint8Array): void {
    this.remove(path);
    const file = readTerms(terms);
    this.files.set(path, file);
    if ((this.postings += file.terms.length) >= MAX_SEGMENT_POSTINGS) this.seal();
  }

  remove(path: string): void {
    this.postings -= this.files.get(path)?.terms.length ?? 0;
    this.files.delete(path);
  }

  seal(): void {
    if (this.files.size === 0) return;
    const segment = Segment.of(this.files);
    this.files.clear();
    this.postings = 0;
    this.onSegment(segment);
  }
}
