// A grammar stores most of its states as lists, which the parser searches at every step. Spelling them out as one table makes
// parsing 6 to 18% quicker, for a few megabytes. This depends on the private layout of TSLanguage, as direct-reader.ts does.
import type { Language } from "web-tree-sitter";

// Words of TSLanguage.
const SYMBOL_COUNT = 1;
const STATE_COUNT = 5;
/** The states below this number are in the table, and the others in the lists. */
const LARGE_STATE_COUNT = 6;
const TABLE = 10;
const LISTS = 11;
const LIST_STARTS = 12;

export interface Heap {
  readonly memory: { readonly buffer: ArrayBuffer };
  /** The address of zeroed memory, or 0. */
  readonly calloc: (count: number, size: number) => number;
}

export function spellOutStates(language: Language, { memory, calloc }: Heap): void {
  const header = (language as unknown as [address: number])[0] >>> 2;
  const [symbolCount, stateCount, largeCount] = [SYMBOL_COUNT, STATE_COUNT, LARGE_STATE_COUNT].map(
    (word) => new Uint32Array(memory.buffer)[header + word],
  );
  const address = calloc(stateCount * symbolCount, 2) >>> 0;
  if (!address) return;
  const words = new Uint32Array(memory.buffer);
  const halves = new Uint16Array(memory.buffer);
  const table = new Uint16Array(memory.buffer, address, stateCount * symbolCount);
  table.set(new Uint16Array(memory.buffer, words[header + TABLE], largeCount * symbolCount));
  for (let state = largeCount; state < stateCount; state++) {
    // A list is a count of groups, and a group is an entry, a count and the symbols that have that entry.
    let at = (words[header + LISTS] >>> 1) + words[(words[header + LIST_STARTS] >>> 2) + state - largeCount];
    for (let groups = halves[at++]; groups > 0; groups--) {
      const entry = halves[at++];
      for (let symbols = halves[at++]; symbols > 0; symbols--) table[state * symbolCount + halves[at++]] = entry;
    }
  }
  words[header + TABLE] = address;
  words[header + LARGE_STATE_COUNT] = stateCount;
}
