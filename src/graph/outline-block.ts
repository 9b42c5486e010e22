// One file's symbols as rows of integers and packed strings. A block never changes, and a string is decoded when asked for.
import { hashText } from "../base/hash.js";
import type { SymbolOutline } from "./extracted-file.js";
import { KeyedRows } from "./keyed-rows.js";
import { SETTING_TAG } from "./links.js";
import { type Hints, type LooseNames, NO_LOOSE_NAMES, WORD_SIZE } from "./loose-names.js";
import { packSections, packStrings, SectionReader } from "./packing.js";
import { isKeyedKind, SYMBOL_KINDS } from "./vocabulary.js";

/** A symbol is SYMBOL_SIZE integers, at these offsets. */
export enum SymbolField {
  /** An index into SYMBOL_KINDS in the low byte, and the modifiers above it. */
  traits = 0,
  parent = 1,
  line = 2,
  column = 3,
  startLine = 4,
  endLine = 5,
  nameHash = 6,
  idHash = 7,
  start = 8,
  end = 9,
}
export const SYMBOL_SIZE = 10;

/**
 * A symbol is SYMBOL_TEXTS strings. Its local id is the first three in a row, and its qualified name the first two, so the
 * name is kept once. A route's id may lack a part of its name, so its tag is its whole id.
 */
export enum SymbolText {
  qualifier = 0,
  name = 1,
  tag = 2,
  signature = 3,
  doc = 4,
}
export const SYMBOL_TEXTS = 5;

const NO_LINES: readonly number[] = [];
const KIND_INDEX = new Map(SYMBOL_KINDS.map((kind, index) => [kind, index]));
const SETTING = SYMBOL_KINDS.indexOf("setting");
const STORED = [SYMBOL_KINDS.indexOf("table"), SYMBOL_KINDS.indexOf("column"), SETTING];
const LINKED = [SYMBOL_KINDS.indexOf("route"), SYMBOL_KINDS.indexOf("listener"), ...STORED];

export function packOutline(symbols: readonly SymbolOutline[], { words, hints }: LooseNames = NO_LOOSE_NAMES): Uint8Array {
  const rows = new Int32Array(symbols.length * SYMBOL_SIZE);
  const strings: string[] = [];
  const otherLines: number[] = [];
  symbols.forEach((symbol, index) => {
    const { localId, name } = symbol;
    const row = index * SYMBOL_SIZE;
    rows[row + SymbolField.traits] = KIND_INDEX.get(symbol.kind)! | (symbol.modifiers << 8);
    rows[row + SymbolField.parent] = symbol.parent;
    rows[row + SymbolField.line] = symbol.line;
    rows[row + SymbolField.column] = symbol.column;
    rows[row + SymbolField.startLine] = symbol.startLine;
    rows[row + SymbolField.endLine] = symbol.endLine;
    rows[row + SymbolField.start] = symbol.start;
    rows[row + SymbolField.end] = symbol.end;
    rows[row + SymbolField.nameHash] = symbol.nameHash;
    rows[row + SymbolField.idHash] = symbol.idHash;
    const isPlain = index === 0 || isKeyedKind(symbol.kind) || localId.length === name.length;
    const at = isPlain ? 0 : positionOfName(localId, name, symbols[symbol.parent].localId);
    const tag = isKeyedKind(symbol.kind) ? localId : localId.slice(at + name.length);
    strings.push(localId.slice(0, at), name, tag, symbol.signature, symbol.doc);
    for (const line of symbol.otherLines) otherLines.push(index, line);
  });
  const hintText = Buffer.from(Object.keys(hints).length ? JSON.stringify(hints) : "");
  return packSections([rows, ...packStrings(strings), new Int32Array(otherLines), words, hintText]);
}

/** An id is the containers' names, the name and a tag, and the name's letters can turn up in all three. */
function positionOfName(localId: string, name: string, parentId: string): number {
  let best = -1;
  for (let at = localId.indexOf(name); at >= 0 && at < localId.length; at = localId.indexOf(name, at + 1)) {
    const next = localId[at + name.length];
    if ((at > 0 && localId[at - 1] !== ".") || (next !== undefined && !"(<~`[".includes(next))) continue;
    best = at;
    if (at > parentId.length) break;
  }
  if (best < 0) best = localId.lastIndexOf(name);
  if (best < 0) throw new Error(`The id "${localId}" does not hold its symbol's name, "${name}".`);
  return best;
}

export class OutlineBlock {
  readonly count: number;
  readonly rows: Int32Array;
  readonly text: Buffer;
  /** Where each string starts in `text`. */
  readonly starts: Int32Array;
  /** Pairs of a symbol's index and a line. */
  private readonly otherLinePairs: Int32Array;
  /** The last two sections are seldom read, so they have no views until then. */
  private tail: { readonly words: Int32Array; readonly byWord: KeyedRows; readonly hints: Buffer } | undefined = undefined;

  constructor(readonly bytes: Uint8Array) {
    const sections = new SectionReader(bytes);
    this.rows = sections.integers();
    this.text = sections.bytes();
    this.starts = sections.integers();
    this.otherLinePairs = sections.integers();
    this.count = this.rows.length / SYMBOL_SIZE;
  }

  field(index: number, field: number): number {
    return this.rows[index * SYMBOL_SIZE + field];
  }

  /** One of a symbol's strings, or a run of them. */
  string(index: number, first: number, last: number = first): string {
    const at = index * SYMBOL_TEXTS;
    return this.text.toString("utf8", this.starts[at + first], this.starts[at + last + 1]);
  }

  localId(index: number): string {
    return index === 0 ? "" : this.string(index, this.firstTextOfId(index), SymbolText.tag);
  }

  firstTextOfId(index: number): number {
    return isKeyedKind(SYMBOL_KINDS[this.field(index, SymbolField.traits) & 0xff]) ? SymbolText.tag : SymbolText.qualifier;
  }

  /** How many symbols the extractor made. */
  get extractedCount(): number {
    let count = this.count;
    while (this.isLinked(count - 1)) count--;
    return count;
  }

  private isLinked(index: number): boolean {
    const kind = this.field(index, SymbolField.traits) & 0xff;
    return kind === SETTING ? this.string(index, SymbolText.tag).startsWith(SETTING_TAG) : LINKED.includes(kind);
  }

  otherLines(index: number): number[] {
    const pairs = this.otherLinePairs;
    const lines: number[] = [];
    for (let i = 0; i < pairs.length && pairs[i] <= index; i += 2) if (pairs[i] === index) lines.push(pairs[i + 1]);
    return lines;
  }

  looseWords(): Int32Array {
    return this.loose.words;
  }

  /** The second integers of the loose words with that hash. */
  placesOfWord(hash: number): number[] {
    const { words, byWord } = this.loose;
    const places: number[] = [];
    byWord.forEach(hash, (row) => places.push(words[row + 1]));
    return places;
  }

  get hasHints(): boolean {
    return this.loose.hints.length > 0;
  }

  hints(): Hints {
    return this.hasHints ? (JSON.parse(this.loose.hints.toString()) as Hints) : {};
  }

  private get loose(): NonNullable<OutlineBlock["tail"]> {
    if (this.tail) return this.tail;
    const sections = new SectionReader(this.bytes).skip(4);
    const words = sections.integers();
    return (this.tail = { words, byWord: new KeyedRows(words, WORD_SIZE, 0), hints: sections.bytes() });
  }

  /** The symbols that were packed, without their other lines. */
  unpack(): SymbolOutline[] {
    const whole = this.text.toString();
    const { starts } = this;
    const string = (index: number, first: number, last: number = first): string =>
      whole.length === this.text.length
        ? whole.slice(starts[index * SYMBOL_TEXTS + first], starts[index * SYMBOL_TEXTS + last + 1])
        : this.string(index, first, last);
    return Array.from({ length: this.count }, (_, index) => ({
      localId: index === 0 ? "" : string(index, this.firstTextOfId(index), SymbolText.tag),
      idHash: this.field(index, SymbolField.idHash),
      name: string(index, SymbolText.name),
      nameHash: this.field(index, SymbolField.nameHash),
      kind: SYMBOL_KINDS[this.field(index, SymbolField.traits) & 0xff],
      modifiers: this.field(index, SymbolField.traits) >> 8,
      parent: this.field(index, SymbolField.parent),
      line: this.field(index, SymbolField.line),
      column: this.field(index, SymbolField.column),
      startLine: this.field(index, SymbolField.startLine),
      endLine: this.field(index, SymbolField.endLine),
      start: this.field(index, SymbolField.start),
      end: this.field(index, SymbolField.end),
      signature: string(index, SymbolText.signature),
      doc: string(index, SymbolText.doc),
      otherLines: NO_LINES,
    }));
  }

  /** -1 if no symbol has that id. */
  indexOf(localId: string): number {
    const hash = hashText(localId);
    for (let index = 0; index < this.count; index++) {
      if (this.field(index, SymbolField.idHash) === hash && this.localId(index) === localId) return index;
    }
    return -1;
  }

  /** Of two symbols side by side on a line, the first. */
  innermostAt(line: number): number {
    let best = 0;
    let bestSpan = Infinity;
    for (let index = 1; index < this.count; index++) {
      const [start, end] = [this.field(index, SymbolField.startLine), this.field(index, SymbolField.endLine)];
      if (start > line || end < line) continue;
      const hasText = this.field(index, SymbolField.start) < this.field(index, SymbolField.end);
      if (!hasText && STORED.includes(this.field(index, SymbolField.traits) & 0xff)) continue;
      if (end - start < bestSpan || this.field(index, SymbolField.parent) === best) [best, bestSpan] = [index, end - start];
    }
    return best;
  }
}
