// Many strings as UTF-8 with a hash table over them, read in place. As a Map they would take ten times the memory, and as long
// again to make each time that they are loaded.
import { foldIntoHash, HASH_SEED } from "../base/hash.js";
import { bucketMask, packSections, SectionReader } from "../graph/packing.js";

const MAX_BYTES_PER_CHARACTER = 3;
/** No more than two buckets in three are taken. */
const BUCKETS_PER_STRING = 1.5;

/** `starts` says where each string starts in `text`, and ends with the end. Of two that are alike, the later is found. */
export function packStringTable(text: Uint8Array, starts: Int32Array): Uint8Array {
  const mask = bucketMask(starts.length * BUCKETS_PER_STRING);
  const buckets = new Int32Array(mask + 1);
  for (let index = starts.length - 2; index >= 0; index--) {
    let bucket = hashOf(text, starts[index], starts[index + 1]) & mask;
    while (buckets[bucket]) bucket = (bucket + 1) & mask;
    buckets[bucket] = index + 1;
  }
  return packSections([text, starts, buckets]);
}

export class StringTable {
  readonly count: number;
  private readonly text: Buffer;
  private readonly starts: Int32Array;
  /** One more than a string's index, or 0. */
  private readonly buckets: Int32Array;
  private room: Buffer = Buffer.allocUnsafeSlow(256);

  constructor(packed: Uint8Array) {
    const sections = new SectionReader(packed);
    this.text = sections.bytes();
    this.starts = sections.integers();
    this.buckets = sections.integers();
    this.count = this.starts.length - 1;
  }

  at(index: number): string | undefined {
    return index >= 0 && index < this.count ? this.text.toString("utf8", this.starts[index], this.starts[index + 1]) : undefined;
  }

  /** -1 if it is not there. */
  indexOf(string: string): number {
    const length = this.encode(string);
    return this.indexOfBytes(this.room, 0, length);
  }

  indexOfBytes(bytes: Uint8Array, start: number, end: number): number {
    const { buckets, starts, text } = this;
    const mask = buckets.length - 1;
    for (let bucket = hashOf(bytes, start, end) & mask; buckets[bucket]; bucket = (bucket + 1) & mask) {
      const index = buckets[bucket] - 1;
      let own = starts[index];
      if (starts[index + 1] - own !== end - start) continue;
      let at = start;
      while (at < end && bytes[at] === text[own++]) at++;
      if (at === end) return index;
    }
    return -1;
  }

  /** The indexes of the strings, in order. */
  startingWith(prefix: string): number[] {
    const length = this.encode(prefix);
    const { room, starts, text } = this;
    const found: number[] = [];
    for (let index = 0; index < this.count; index++) {
      let same = 0;
      while (same < length && text[starts[index] + same] === room[same]) same++;
      if (same === length && starts[index] + length <= starts[index + 1]) found.push(index);
    }
    return found;
  }

  /** Into `room`. For a short string in ASCII, a loop takes a fraction of the time of a native call. */
  private encode(string: string): number {
    if (string.length * MAX_BYTES_PER_CHARACTER > this.room.length)
      this.room = Buffer.allocUnsafeSlow(string.length * MAX_BYTES_PER_CHARACTER);
    const { room } = this;
    for (let at = 0; at < string.length; at++) {
      const code = string.charCodeAt(at);
      if (code > 0x7f) return room.write(string);
      room[at] = code;
    }
    return string.length;
  }
}

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = foldIntoHash(hash, bytes[at]);
  return hash ^ (hash >>> 15);
}
