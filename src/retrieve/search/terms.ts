// The terms of one file, by symbol. A pure function of the file, which runs in any thread.
import type { SymbolOutline } from "../../ingest/extracted-file.js";
import { CALLABLE_KINDS, Modifier } from "../../graph/vocabulary.js";
import { integersOf, packSections, unpackSections } from "../../graph/packing.js";
import { packStrings, unpackStrings, withRoom } from "./blob.js";
import { scanTerms, type TermSink, WITH_FILLERS, WITH_PAIRS } from "./scanner.js";
import { splitWords, stem, type Term } from "./words.js";

/**
 * One byte says where a term occurs in a symbol. For a file's own symbol, the name is the file's and the container is its folder.
 * The doc holds a count up to 3, and the body an index into BODY_COUNTS.
 */
export const Field = { name: 0x80, container: 0x40, signature: 0x20, doc: 0x18, body: 0x07 } as const;
export const DOC_SHIFT = 3;
export const BODY_COUNTS: readonly number[] = [0, 1, 2, 3, 5, 8, 14, 28];
const BODY_LEVELS = new Uint8Array(22).map((_, count) => [0, 1, 2, 3, 4, 7, 11, 21].findLastIndex((least) => least <= count));

/** A local declaration up to this many characters is also part of the function around it. */
const MAX_SHARED_LOCAL = 3000;
/** Of a constant or a table, only the start says what it is. */
const MAX_DATA_CHARACTERS = 20_000;
const MAX_DOCSTRING_OFFSET = 1500;

export interface FileTerms {
  /** Per symbol, where its terms end in `terms` and `fields`. */
  readonly ends: Int32Array;
  /** Per symbol, as packed by `packSizes`. */
  readonly sizes: Int32Array;
  readonly terms: Int32Array;
  readonly fields: Uint8Array;
  /** The stems in the symbols' names, spelled out so that prefixes and typos can be looked up. */
  readonly nameStems: readonly string[];
}

export function extractTerms(path: string, text: string, symbols: readonly SymbolOutline[]): Uint8Array {
  const ends = new Int32Array(symbols.length);
  const sizes = new Int32Array(symbols.length);
  const nameWords = new Set<string>();
  const children = childrenByPosition(symbols);
  collector.length = 0;
  symbols.forEach((symbol, index) => {
    const [container, name] = index === 0 ? splitPath(path) : [containerOf(symbol), symbol.name];
    // One-line values come by the million in generated headers, and their words are not phrases.
    const pairs = symbol.endLine > symbol.startLine || CALLABLE_KINDS.has(symbol.kind) || symbol.kind === "route" || index === 0;
    const options = pairs ? WITH_PAIRS : 0;
    collector.startSymbol();
    const nameSize = collector.scan(Field.name, name, options | WITH_FILLERS);
    collector.scan(Field.container, container, 0);
    if (pairs) collector.scan(Field.signature, symbol.signature, 0);
    const docSize = collector.scan(Field.doc, symbol.doc, WITH_PAIRS);
    let bodySize = 0;
    forEachOwnStretch(text, symbols, index, children[index], (start, end) => {
      bodySize += collector.scan(Field.body, text, options, start, end);
    });
    ends[index] = collector.endSymbol();
    sizes[index] = packSizes(nameSize, docSize, bodySize);
    if (pairs || symbol.kind !== "macro") for (const word of splitWords(name)) nameWords.add(word);
  });
  const nameStems = [...nameWords].filter((word) => word.length > 2 && word.charCodeAt(0) > 57).map(stem);
  const { terms, fields, length } = collector;
  return packSections([ends, sizes, terms.subarray(0, length), fields.subarray(0, length), packStrings(nameStems)]);
}

export function readTerms(bytes: Uint8Array): FileTerms {
  const [ends, sizes, terms, fields, nameStems] = unpackSections(bytes);
  return {
    ends: integersOf(ends),
    sizes: integersOf(sizes),
    terms: integersOf(terms),
    fields,
    nameStems: unpackStrings(nameStems),
  };
}

function packSizes(nameWords: number, docWords: number, bodyWords: number): number {
  return (Math.min(nameWords, 0xf) << 26) | (Math.min(docWords, 0x3ff) << 16) | Math.min(bodyWords, 0xffff);
}
export const nameSizeOf = (sizes: number): number => sizes >>> 26;
export const docSizeOf = (sizes: number): number => (sizes >>> 16) & 0x3ff;
export const bodySizeOf = (sizes: number): number => sizes & 0xffff;

/** The folder, and the file's name without its extension. */
export function splitPath(path: string): [string, string] {
  const slash = path.lastIndexOf("/");
  return [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1).replace(/(?<=.)\.[^.]*$/, "")];
}

function containerOf({ localId, name }: SymbolOutline): string {
  const at = localId.lastIndexOf(`.${name}`);
  return at > 0 ? localId.slice(0, at) : "";
}

function childrenByPosition(symbols: readonly SymbolOutline[]): (SymbolOutline[] | undefined)[] {
  const children = new Array<SymbolOutline[] | undefined>(symbols.length);
  for (let index = 1; index < symbols.length; index++) {
    const symbol = symbols[index];
    // An assigned member, as in `Cart.prototype.total = …`, lies outside its parent's text.
    let around = Math.max(symbol.parent, 0);
    while (around > 0 && (symbol.start < symbols[around].start || symbol.start >= symbols[around].end))
      around = Math.max(symbols[around].parent, 0);
    (children[around] ??= []).push(symbol);
  }
  for (const list of children) list?.sort((a, b) => a.start - b.start);
  return children;
}

/** Visits a symbol's text without the symbols inside it and their doc comments. */
function forEachOwnStretch(
  text: string,
  symbols: readonly SymbolOutline[],
  index: number,
  children: readonly SymbolOutline[] | undefined,
  visit: (start: number, end: number) => void,
): void {
  const symbol = symbols[index];
  const isData = symbol.kind === "variable" || symbol.kind === "constant" || symbol.kind === "field";
  const end =
    index === 0 ? text.length : Math.min(symbol.end, text.length, isData ? symbol.start + MAX_DATA_CHARACTERS : Infinity);
  const isFunction = CALLABLE_KINDS.has(symbol.kind);
  let at = index === 0 ? 0 : symbol.start;
  const docstring = docstringIn(text, symbol.doc, at, children?.[0].start ?? end);
  if (docstring) {
    visit(at, docstring[0]);
    at = docstring[1];
  }
  for (const child of children ?? []) {
    const isPart = isFunction || (index > 0 && (child.modifiers & Modifier.local) !== 0);
    if (isPart && child.kind !== "test" && child.end - child.start <= MAX_SHARED_LOCAL) continue;
    if (child.start > at) visit(at, Math.min(end, child.doc ? startOfParagraph(text, at, child.start) : child.start));
    at = Math.max(at, child.end);
  }
  if (at < end) visit(at, end);
}

/** The span of a doc that is written inside its symbol, which must not count as body too. */
function docstringIn(text: string, doc: string, start: number, end: number): [number, number] | undefined {
  if (doc === "") return undefined;
  const opening = text.slice(start, Math.min(end, start + MAX_DOCSTRING_OFFSET)).indexOf(doc.split("\n", 1)[0]);
  if (opening < 0) return undefined;
  const lastLine = doc.slice(doc.lastIndexOf("\n") + 1).trim();
  const from = start + opening;
  const closing = text.slice(from, Math.min(end, from + doc.length * 3)).indexOf(lastLine, doc.length - lastLine.length - 1);
  return closing < 0 ? undefined : [from, from + closing + lastLine.length];
}

/** Where the unbroken run of lines before `position` starts, no earlier than `floor`. */
function startOfParagraph(text: string, floor: number, position: number): number {
  let lineIsBlank = false;
  for (let i = position - 1; i > floor; i--) {
    const code = text.charCodeAt(i);
    if (code === 10 && lineIsBlank) return i;
    if (code === 10) lineIsBlank = true;
    else if (code > 32) lineIsBlank = false;
  }
  return floor;
}

/** Gathers the distinct terms of one symbol after another. Its arrays are reused from file to file. */
class TermCollector implements TermSink {
  terms = new Int32Array(1 << 14);
  fields = new Uint8Array(1 << 14);
  length = 0;
  private bodyCounts = new Uint8Array(1 << 14);
  /** Open addressing. A slot holds a position in `terms`, and is free unless its stamp is the current symbol's. */
  private slots = new Int32Array(1 << 12);
  private stamps = new Int32Array(1 << 12);
  private stamp = 0;
  private first = 0;
  private field: number = Field.body;

  startSymbol(): void {
    this.first = this.length;
    this.stamp++;
  }

  scan(field: number, text: string, options: number, start = 0, end = text.length): number {
    this.field = field;
    return scanTerms(text, start, end, options, this);
  }

  add(term: Term): void {
    const slot = this.slotOf(term);
    const at = this.stamps[slot] === this.stamp ? this.slots[slot] : this.append(term, slot);
    if (this.field === Field.body) {
      if (this.bodyCounts[at] < BODY_LEVELS.length - 1) this.bodyCounts[at]++;
    } else if (this.field !== Field.doc) this.fields[at] |= this.field;
    else if ((this.fields[at] & Field.doc) !== Field.doc) this.fields[at] += 1 << DOC_SHIFT;
  }

  endSymbol(): number {
    for (let at = this.first; at < this.length; at++) this.fields[at] |= BODY_LEVELS[this.bodyCounts[at]];
    return this.length;
  }

  private slotOf(term: Term): number {
    const mask = this.slots.length - 1;
    let slot = (term ^ (term >>> 16)) & mask;
    while (this.stamps[slot] === this.stamp && this.terms[this.slots[slot]] !== term) slot = (slot + 1) & mask;
    return slot;
  }

  private append(term: Term, slot: number): number {
    const at = this.length++;
    if (at === this.terms.length) {
      this.terms = withRoom(this.terms, at + 1);
      this.fields = withRoom(this.fields, at + 1);
      this.bodyCounts = withRoom(this.bodyCounts, at + 1);
    }
    this.terms[at] = term;
    this.fields[at] = this.bodyCounts[at] = 0;
    this.slots[slot] = at;
    this.stamps[slot] = this.stamp;
    if ((this.length - this.first) * 2 > this.slots.length) this.growSlots();
    return at;
  }

  private growSlots(): void {
    this.slots = new Int32Array(this.slots.length * 2);
    this.stamps = new Int32Array(this.slots.length);
    for (let at = this.first; at < this.length; at++) {
      const slot = this.slotOf(this.terms[at]);
      this.slots[slot] = at;
      this.stamps[slot] = this.stamp;
    }
  }
}

const collector = new TermCollector();
