// Counts the tokens of o200k_base by merging byte pairs, with gpt-tokenizer's ranks as the build has packed them.
import fs from "node:fs";
import { createRequire } from "node:module";
import { StringTable } from "../text/string-table.js";

/** Merging is quadratic in the length of a piece. A longer one is charged a token per byte, which no encoding exceeds. */
const MAX_MERGED_BYTES = 4000;
const NO_RANK = 2 ** 31 - 1;

export class BytePairCounter {
  /** A token's index is its rank. */
  private readonly tokens = new StringTable(fs.readFileSync(new URL("../tables/o200k_base.bin", import.meta.url)));
  private readonly pieces = createRequire(import.meta.url)("gpt-tokenizer/encodingParams/constants")
    .O200K_TOKEN_SPLIT_REGEX as RegExp;
  /** Where each part of a piece starts, and the rank that it would have with the next. */
  private readonly starts = new Int32Array(MAX_MERGED_BYTES + 1);
  private readonly ranks = new Int32Array(MAX_MERGED_BYTES + 1);

  count(text: string): number {
    let count = 0;
    for (const piece of text.match(this.pieces) ?? [])
      count += this.tokens.indexOf(piece) >= 0 ? 1 : this.countMerged(Buffer.from(piece));
    return count;
  }

  private countMerged(bytes: Buffer): number {
    let parts = bytes.length;
    if (parts > MAX_MERGED_BYTES) return parts;
    const { starts, ranks, tokens } = this;
    const rankAt = (part: number): number => {
      const rank = part + 1 < parts ? tokens.indexOfBytes(bytes, starts[part], starts[part + 2]) : -1;
      return rank < 0 ? NO_RANK : rank;
    };
    for (let part = 0; part <= parts; part++) starts[part] = part;
    for (let part = 0; part < parts; part++) ranks[part] = rankAt(part);
    for (;;) {
      let best = 0;
      for (let part = 1; part < parts; part++) if (ranks[part] < ranks[best]) best = part;
      if (ranks[best] === NO_RANK) return parts;
      for (let part = best + 1; part < parts; part++) {
        starts[part] = starts[part + 1];
        ranks[part] = ranks[part + 1];
      }
      parts--;
      ranks[best] = rankAt(best);
      if (best > 0) ranks[best - 1] = rankAt(best - 1);
    }
  }
}
