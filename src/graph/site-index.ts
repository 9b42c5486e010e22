// Finds references by a key, such as their target. The bulk is one compressed adjacency list, built on first use by a
// counting sort. Blocks that come later go into a small overlay, and the rows of blocks that have gone are passed over.
import { type ReferenceBlock, SITE_SIZE } from "./reference-block.js";

/** The overlay may hold this many rows, or this share of the bulk, before all is sorted again. */
const MIN_OVERLAY_ROWS = 20_000;
const OVERLAY_SHARE = 0.02;

export interface SiteKeys {
  /** One more than the highest key. */
  readonly limit: number;
  /** The key of the row at an offset, or -1 to leave the row out. */
  keyOf(block: ReferenceBlock, row: number): number;
}

export type SiteVisitor = (block: ReferenceBlock, row: number) => void;

export class SiteIndex {
  /** By key: where its entries start. */
  private readonly starts: Int32Array;
  /** Pairs of a block's number and a row's offset. */
  private readonly entries: Int32Array;
  /** By number. A block that has gone leaves a hole. */
  private readonly blocks: (ReferenceBlock | undefined)[];
  /** By key: more entries. */
  private readonly overlay = new Map<number, number[]>();
  private readonly numbers: Map<ReferenceBlock, number>;
  private overlayRoom: number;

  constructor(
    blocks: readonly ReferenceBlock[],
    readonly keys: SiteKeys,
  ) {
    this.blocks = [...blocks];
    this.numbers = new Map(blocks.map((block, number) => [block, number]));
    const starts = (this.starts = new Int32Array(keys.limit + 2));
    for (const block of blocks) {
      for (let row = 0; row < block.rows.length; row += SITE_SIZE) {
        const key = keys.keyOf(block, row);
        if (key >= 0) starts[key + 2] += 2;
      }
    }
    for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
    const entries = (this.entries = new Int32Array(starts[starts.length - 1]));
    // Each key's cursor sits one place up, so that it ends as the start of the next key.
    blocks.forEach((block, number) => {
      for (let row = 0; row < block.rows.length; row += SITE_SIZE) {
        const key = keys.keyOf(block, row);
        if (key < 0) continue;
        entries[starts[key + 1]++] = number;
        entries[starts[key + 1]++] = row;
      }
    });
    this.overlayRoom = Math.max(MIN_OVERLAY_ROWS, (entries.length / 2) * OVERLAY_SHARE);
  }

  /** False when the overlay is full. The index is then of no more use. */
  add(block: ReferenceBlock): boolean {
    if ((this.overlayRoom -= block.count + 1) < 0) return false;
    const number = this.blocks.push(block) - 1;
    this.numbers.set(block, number);
    for (let row = 0; row < block.rows.length; row += SITE_SIZE) {
      const key = this.keys.keyOf(block, row);
      if (key < 0) continue;
      const entries = this.overlay.get(key);
      if (entries) entries.push(number, row);
      else this.overlay.set(key, [number, row]);
    }
    return true;
  }

  remove(block: ReferenceBlock): void {
    this.blocks[this.numbers.get(block)!] = undefined;
    this.numbers.delete(block);
  }

  forEach(key: number, visit: SiteVisitor): void {
    if (key < this.keys.limit) this.visit(this.entries, this.starts[key], this.starts[key + 1], visit);
    const added = this.overlay.get(key);
    if (added) this.visit(added, 0, added.length, visit);
  }

  private visit(entries: ArrayLike<number>, start: number, end: number, visit: SiteVisitor): void {
    for (let at = start; at < end; at += 2) {
      const block = this.blocks[entries[at]];
      if (block) visit(block, entries[at + 1]);
    }
  }
}
