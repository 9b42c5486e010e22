// The terms of one file, by symbol. A pure function of the file, which runs in any thread.
import type { SymbolOutline } from "../graph/extracted-file.js";
import { CALLABLE_KINDS, Modifier } from "../graph/vocabulary.js";
import { integersOf, packSections, unpackSections } from "../graph/packing.js";
import { joinWithNul, splitAtNul } from "./blob.js";
import { WITH_FILLERS, WITH_PAIRS } from "./scanner.js";
import { Field, TermCollector } from "./term-collector.js";
import { splitWords, stem } from "./words.js";

/** A local declaration up to this many characters is also part of the function around it. */
const MAX_SHARED_LOCAL = 3000;
/** Of a constant or a table, only the start says what it is. */
const MAX_DATA_CHARACTERS = 20_000;
const MAX_DOCSTRING_OFFSET = 1500;

const collector = new TermCollector();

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
  collector.startFile();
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
  return packSections([ends, sizes, terms.subarray(0, length), fields.subarray(0, length), joinWithNul(nameStems)]);
}

export function readTerms(bytes: Uint8Array): FileTerms {
  const [ends, sizes, terms, fields, nameStems] = unpackSections(bytes);
  return {
    ends: integersOf(ends),
    sizes: integersOf(sizes),
    terms: integersOf(terms),
    fields,
    nameStems: splitAtNul(nameStems),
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
  const at = localId.length > name.length ? localId.lastIndexOf(`.${name}`) : 0;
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
