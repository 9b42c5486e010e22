// Finds the files that have a key, such as a target or a name's hash, from their digests alone. The bulk is one compressed list,
// built on first use by a counting sort. Files that come later go into a small overlay, and those that have gone are passed over.
import type { FileEntry } from "./file-entry.js";
import { bucketMask } from "./packing.js";

/** The overlay may hold this many keys, or this share of the bulk, before all is sorted again. */
const MIN_OVERLAY_KEYS = 20_000;
const OVERLAY_SHARE = 0.02;
const KEYS_PER_BUCKET = 4;

export class FileIndex {
  private readonly mask: number;
  /** By bucket: where its entries start. */
  private readonly starts: Int32Array;
  /** Pairs of a key and a file's number. */
  private readonly entries: Int32Array;
  /** By number. A file that has gone leaves a hole. */
  private readonly files: (FileEntry | undefined)[];
  /** By key: more files' numbers. */
  private readonly overlay = new Map<number, number[]>();
  private readonly numbers: Map<FileEntry, number>;
  private overlayRoom: number;

  /** `files` are in order of path, and `keysOf` gives each key of one once. */
  constructor(
    files: readonly FileEntry[],
    private readonly keysOf: (file: FileEntry) => Int32Array,
  ) {
    this.files = [...files];
    this.numbers = new Map(files.map((file, number) => [file, number]));
    const lists = files.map(keysOf);
    const count = lists.reduce((sum, keys) => sum + keys.length, 0);
    const mask = (this.mask = bucketMask(count / KEYS_PER_BUCKET));
    const starts = (this.starts = new Int32Array(mask + 3));
    for (const keys of lists) for (let at = 0; at < keys.length; at++) starts[(keys[at] & mask) + 2] += 2;
    for (let bucket = 2; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const entries = (this.entries = new Int32Array(2 * count));
    // Each bucket's cursor sits one place up, so that it ends as the start of the next bucket.
    lists.forEach((keys, number) => {
      for (let at = 0; at < keys.length; at++) {
        const cursor = (keys[at] & mask) + 1;
        entries[starts[cursor]++] = keys[at];
        entries[starts[cursor]++] = number;
      }
    });
    this.overlayRoom = Math.max(MIN_OVERLAY_KEYS, count * OVERLAY_SHARE);
  }

  /** False when the overlay is full. The index is then of no more use. */
  add(file: FileEntry): boolean {
    const keys = this.keysOf(file);
    if ((this.overlayRoom -= keys.length + 1) < 0) return false;
    const number = this.files.push(file) - 1;
    this.numbers.set(file, number);
    for (const key of keys) {
      const numbers = this.overlay.get(key);
      if (numbers) numbers.push(number);
      else this.overlay.set(key, [number]);
    }
    return true;
  }

  remove(file: FileEntry): void {
    const number = this.numbers.get(file);
    if (number !== undefined) this.files[number] = undefined;
    this.numbers.delete(file);
  }

  /** In order of path. */
  having(key: number): FileEntry[] {
    const { entries, starts, files } = this;
    const found: FileEntry[] = [];
    for (let at = starts[key & this.mask], end = starts[(key & this.mask) + 1]; at < end; at += 2) {
      const file = entries[at] === key && files[entries[at + 1]];
      if (file) found.push(file);
    }
    const added = this.overlay.get(key);
    if (!added) return found;
    for (const number of added) if (files[number]) found.push(files[number]);
    return found.sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}
