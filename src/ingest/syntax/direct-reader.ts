// Copies a tree straight from WebAssembly memory, many times faster than the cursor can walk it. This depends on the private
// layout of tree-sitter's Subtree and TSLanguage, so web-tree-sitter is pinned and runtime.ts checks the result before trusting it.
import { scratchIntegers } from "../../base/scratch.js";
import type { Language, Tree } from "web-tree-sitter";
import { MAX_DEPTH, nestedTooDeeply } from "./limits.js";
import {
  END,
  FIRST_CHILD,
  type GrammarTables,
  NEXT_SIBLING,
  NODE_SIZE,
  PARENT,
  START,
  SyntaxTree,
  TYPE_AND_FIELD,
} from "./tree.js";

// A Subtree is two words. With its lowest bit set it is a small leaf, held inline; otherwise the first word points to the heap.
const INLINE_VISIBLE = 1 << 1;
const INLINE_EXTRA = 1 << 3;
const INLINE_MISSING = 1 << 5;
// Words of SubtreeHeapData. A node's children lie just before it.
const HEAP_PADDING_BYTES = 1;
const HEAP_SIZE_BYTES = 4;
const HEAP_CHILD_COUNT = 9;
const HEAP_SYMBOL = 10;
const HEAP_FLAGS = 11;
const HEAP_PRODUCTION = 16;
const HEAP_VISIBLE = 1 << 0;
const HEAP_EXTRA = 1 << 2;
const HEAP_MISSING = 1 << 9;
// Words of TSLanguage.
const LANGUAGE_PRODUCTION_COUNT = 7;
const LANGUAGE_FIELD_COUNT = 8;
const LANGUAGE_MAX_ALIAS_LENGTH = 9;
const LANGUAGE_FIELD_SLICES = 16;
const LANGUAGE_FIELD_ENTRIES = 17;
const LANGUAGE_PUBLIC_SYMBOLS = 19;
const LANGUAGE_ALIAS_SEQUENCES = 21;

const ERROR_SYMBOL = 0xffff;
const FRAME_SIZE = 8;

/** What a grammar's productions say about their children. */
export interface Productions {
  /** The length of the longest production. */
  readonly width: number;
  /** At `production * width + child`: the child's alias in the low 16 bits, and its field above them. */
  readonly children: Int32Array;
  /** Several symbols can share a name. This gives the one that stands for them all. */
  readonly publicSymbols: Uint16Array;
}

export function readProductions(memory: ArrayBuffer, language: Language): Productions {
  const header = new Uint32Array(memory, (language as unknown as [address: number])[0]);
  const halves = new Uint16Array(memory);
  const count = header[LANGUAGE_PRODUCTION_COUNT];
  const width = header[LANGUAGE_MAX_ALIAS_LENGTH] & 0xffff;
  const aliases = header[LANGUAGE_ALIAS_SEQUENCES] >>> 1;
  const children = new Int32Array(count * width);
  for (let production = 1; production < count; production++) {
    const row = production * width;
    for (let child = 0; child < width; child++) children[row + child] = halves[aliases + row + child];
    if (!header[LANGUAGE_FIELD_COUNT]) continue;
    const slice = (header[LANGUAGE_FIELD_SLICES] >>> 1) + production * 2;
    const first = (header[LANGUAGE_FIELD_ENTRIES] >>> 1) + halves[slice] * 2;
    for (let entry = first; entry < first + halves[slice + 1] * 2; entry += 2) {
      const at = row + (halves[entry + 1] & 0xff);
      // An inherited entry only announces a field that a hidden child's own production gives.
      const isInherited = halves[entry + 1] > 0xff;
      if (!isInherited && children[at] >>> 16 === 0) children[at] |= halves[entry] << 16;
    }
  }
  const symbols = header[LANGUAGE_PUBLIC_SYMBOLS] >>> 1;
  return { width, children, publicSymbols: halves.slice(symbols, symbols + language.nodeTypeCount) };
}

/** Hidden nodes take frames too, so this is not bounded by MAX_DEPTH. */
let sharedFrames = new Int32Array(256 * FRAME_SIZE);

export function readDirectly(
  tree: Tree,
  source: string,
  tables: GrammarTables,
  productions: Productions,
  memory: ArrayBuffer,
): SyntaxTree {
  const { width, children, publicSymbols } = productions;
  const root = tree.rootNode;
  const words = new Int32Array(memory);
  const nodes = scratchIntegers((root.descendantCount + 1) * NODE_SIZE);
  const errors: number[] = [];
  const errorType = tables.typeNames.length - 1;
  let frames = sharedFrames;
  let top = 0;
  let depth = 0;
  let count = 0;
  let previous = 0;
  let offset = 0;
  // The subtree whose children are being read: its next and last slot, its place in `children`, and what it hands down.
  let slot = root.id >>> 2;
  let slotsEnd = slot + 2;
  let rule = 0;
  let rulesEnd = 0;
  let parent = 0;
  let outerField = 0;
  for (;;) {
    if (slot === slotsEnd) {
      if (top === 0) break;
      top -= FRAME_SIZE;
      slot = frames[top];
      slotsEnd = frames[top + 1];
      rule = frames[top + 2];
      rulesEnd = frames[top + 3];
      outerField = frames[top + 4];
      offset = frames[top + 5];
      if (frames[top + 6] !== parent) {
        previous = parent;
        parent = frames[top + 6];
        depth--;
      }
      continue;
    }
    const word = words[slot];
    const heap = word >>> 2;
    let symbol: number, start: number, end: number, isVisible: boolean, isExtra: boolean, isMissing: boolean;
    let childCount = 0;
    // The text is UTF-16, so two bytes are one offset.
    if (word & 1) {
      symbol = (word >>> 8) & 0xff;
      start = offset + ((words[slot + 1] >>> 17) & 0x7f);
      end = start + (words[slot + 1] >>> 25);
      isVisible = (word & INLINE_VISIBLE) !== 0;
      isExtra = (word & INLINE_EXTRA) !== 0;
      isMissing = (word & INLINE_MISSING) !== 0;
    } else {
      const flags = words[heap + HEAP_FLAGS];
      symbol = words[heap + HEAP_SYMBOL] & 0xffff;
      start = offset + (words[heap + HEAP_PADDING_BYTES] >> 1);
      end = start + (words[heap + HEAP_SIZE_BYTES] >> 1);
      isVisible = (flags & HEAP_VISIBLE) !== 0;
      isExtra = (flags & HEAP_EXTRA) !== 0;
      isMissing = (flags & HEAP_MISSING) !== 0;
      childCount = words[heap + HEAP_CHILD_COUNT];
    }
    slot += 2;
    let field = 0;
    if (!isExtra) {
      const said = rule < rulesEnd ? children[rule++] : 0;
      field = said >>> 16 || outerField;
      if (said & 0xffff) {
        symbol = said & 0xffff;
        isVisible = true;
      }
    }
    if (count === 0) isVisible = true;
    if (isVisible) {
      const at = ++count * NODE_SIZE;
      nodes[at + TYPE_AND_FIELD] = (symbol === ERROR_SYMBOL ? errorType : publicSymbols[symbol]) | (field << 16);
      nodes[at + START] = start;
      nodes[at + END] = end;
      nodes[at + PARENT] = parent;
      if (previous) nodes[previous * NODE_SIZE + NEXT_SIBLING] = count;
      else if (parent) nodes[parent * NODE_SIZE + FIRST_CHILD] = count;
      if (isMissing || symbol === ERROR_SYMBOL) errors.push(start);
      previous = count;
    }
    if (childCount === 0) {
      offset = end;
      continue;
    }
    if (top === frames.length) {
      sharedFrames = new Int32Array(top * 2);
      sharedFrames.set(frames);
      frames = sharedFrames;
    }
    frames[top] = slot;
    frames[top + 1] = slotsEnd;
    frames[top + 2] = rule;
    frames[top + 3] = rulesEnd;
    frames[top + 4] = outerField;
    frames[top + 5] = end;
    frames[top + 6] = parent;
    top += FRAME_SIZE;
    // A node's padding is its first child's, so `offset` stays where it is.
    slot = heap - childCount * 2;
    slotsEnd = heap;
    rule = (words[heap + HEAP_PRODUCTION] >>> 16) * width;
    rulesEnd = rule && rule + width;
    outerField = isVisible ? 0 : field;
    if (isVisible) {
      parent = count;
      previous = 0;
      if (++depth > MAX_DEPTH) throw nestedTooDeeply();
    }
  }
  return new SyntaxTree(source, nodes, tables, errors);
}
