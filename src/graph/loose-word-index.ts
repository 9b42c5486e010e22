// Finds a loose word in all files. A few look-ups scan them, and many are worth a table.
import { hashText } from "../base/hash.js";
import type { GraphFile } from "./graph.js";
import { type Hints, type Setting, SETTING_BITS, SETTINGS, WORD_SIZE } from "./loose-names.js";
import { bucketMask } from "./packing.js";
import type { FileEntry } from "./symbol-table.js";

export interface LooseWord {
  readonly file: GraphFile;
  readonly line: number;
  readonly setting: Setting;
}

/** Building the table costs about as much as this many scans. */
const MOST_SCANS = 12;

export function hintsOf(file: GraphFile): Hints {
  return (file as FileEntry).outline.hints();
}

export class LooseWordIndex {
  private readonly words: readonly Int32Array[];
  private scans = 0;
  /** Chains of entries by hash. An entry is the next one, a file's number and the word's offset there; 0 ends a chain. */
  private table: { readonly heads: Int32Array; readonly entries: Int32Array } | undefined = undefined;

  constructor(private readonly files: readonly GraphFile[]) {
    this.words = files.map((file) => (file as FileEntry).outline.looseWords());
  }

  /** By file and position. */
  *find(word: string): Generator<LooseWord> {
    const hash = hashText(word);
    if (this.scans++ < MOST_SCANS) {
      for (let file = 0; file < this.words.length; file++) {
        const words = this.words[file];
        for (let at = words.indexOf(hash); at >= 0; at = words.indexOf(hash, at + 1))
          if (at % WORD_SIZE === 0) yield this.wordAt(file, at);
      }
      return;
    }
    const { heads, entries } = (this.table ??= this.buildTable());
    for (let entry = heads[hash & (heads.length - 1)]; entry; entry = entries[entry]) {
      if (this.words[entries[entry + 1]][entries[entry + 2]] === hash) yield this.wordAt(entries[entry + 1], entries[entry + 2]);
    }
  }

  private wordAt(file: number, at: number): LooseWord {
    const place = this.words[file][at + 1];
    return { file: this.files[file], line: place >>> SETTING_BITS, setting: SETTINGS[place & ((1 << SETTING_BITS) - 1)] };
  }

  private buildTable(): { heads: Int32Array; entries: Int32Array } {
    const count = this.words.reduce((sum, words) => sum + words.length / WORD_SIZE, 0);
    const mask = bucketMask(count / 2);
    const heads = new Int32Array(mask + 1);
    const entries = new Int32Array(3 * count + 1);
    let entry = 1;
    for (let file = this.words.length - 1; file >= 0; file--) {
      const words = this.words[file];
      for (let at = words.length - WORD_SIZE; at >= 0; at -= WORD_SIZE, entry += 3) {
        entries[entry] = heads[words[at] & mask];
        entries[entry + 1] = file;
        entries[entry + 2] = at;
        heads[words[at] & mask] = entry;
      }
    }
    return { heads, entries };
  }
}
