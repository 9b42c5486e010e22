// Rows of integers in one file's block, taken by a key in one of their columns.
import { bucketMask } from "./packing.js";

/** A table costs about as much as this many scans, and is never worth its memory for few rows. */
const MOST_SCANS = 16;
const MOST_ROWS_ALWAYS_SCANNED = 192;

let seen = new Int32Array(1024);

/** Drops the repeats from the first `count` keys, in place, and returns how many are left. */
export function keepDistinct(keys: Int32Array, count: number): number {
  const mask = (2 << (32 - Math.clz32(count))) - 1;
  if (seen.length <= mask) seen = new Int32Array(mask + 1);
  else seen.fill(0, 0, mask + 1);
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const key = keys[at];
    // Refs come in runs, which would fill runs of buckets.
    let bucket = (Math.imul(key, 0x9e3779b1) >>> 7) & mask;
    while (seen[bucket] && keys[seen[bucket] - 1] !== key) bucket = (bucket + 1) & mask;
    if (seen[bucket]) continue;
    keys[kept] = key;
    seen[bucket] = ++kept;
  }
  return kept;
}

/** It scans, until a large block has been asked often enough to be worth a table. */
export class KeyedRows {
  private scans = 0;
  /** By bucket and by row: one more than the number of the first row, and of the next. */
  private chains: { readonly heads: Int32Array; readonly next: Int32Array } | undefined = undefined;

  constructor(
    private readonly rows: Int32Array,
    private readonly rowSize: number,
    private readonly column: number,
  ) {}

  /** Visits the offsets of the rows, in order. */
  forEach(key: number, visit: (row: number) => void): void {
    const { rows, rowSize, column } = this;
    if (rows.length <= MOST_ROWS_ALWAYS_SCANNED * rowSize || this.scans++ < MOST_SCANS) {
      for (let row = 0; row < rows.length; row += rowSize) if (rows[row + column] === key) visit(row);
      return;
    }
    const { heads, next } = (this.chains ??= this.chain());
    for (let number = heads[key & (heads.length - 1)]; number; number = next[number - 1]) {
      const row = (number - 1) * rowSize;
      if (rows[row + column] === key) visit(row);
    }
  }

  private chain(): { heads: Int32Array; next: Int32Array } {
    const { rows, rowSize, column } = this;
    const next = new Int32Array(rows.length / rowSize);
    const heads = new Int32Array(bucketMask(next.length / 4) + 1);
    for (let number = next.length; number > 0; number--) {
      const bucket = rows[(number - 1) * rowSize + column] & (heads.length - 1);
      next[number - 1] = heads[bucket];
      heads[bucket] = number;
    }
    return { heads, next };
  }
}
