// What stays in memory of a file's two blocks, which are themselves read when asked for: enough to walk and sort symbols, and to
// tell which files hold a target, a name or a word. A digest is one array of integers, and is stored as it is.
import { NO_SYMBOL } from "./graph.js";
import { keepDistinct } from "./keyed-rows.js";
import { WORD_SIZE } from "./loose-names.js";
import { type OutlineBlock, SymbolField } from "./outline-block.js";
import { kindIndexOf, type ReferenceBlock, Site, SITE_SIZE } from "./reference-block.js";

/** An outline's digest has these for each symbol, then whether there are hints, then the distinct loose words. */
export enum Kept {
  traits = 0,
  parent = 1,
  nameHash = 2,
}
export const KEPT_SIZE = 3;

/** A digest of references starts with these. The links follow, then the distinct targets, then the hashes of unbound names. */
enum Head {
  count = 0,
  targetsStart = 1,
  namesStart = 2,
}
const HEAD_SIZE = 3;
/** A row that says where a symbol belongs: its kind's index, its source and its target. */
const LINK_SIZE = 3;

let room = new Int32Array(4096);
const roomFor = (length: number): Int32Array => (length <= room.length ? room : (room = new Int32Array(2 * length)));

export function digestOutline(outline: OutlineBlock): Int32Array {
  const words = outline.looseWords();
  const digest = roomFor(outline.count * KEPT_SIZE + 1 + words.length / WORD_SIZE);
  let end = 0;
  for (let index = 0; index < outline.count; index++, end += KEPT_SIZE) {
    digest[end + Kept.traits] = outline.field(index, SymbolField.traits);
    digest[end + Kept.parent] = outline.field(index, SymbolField.parent);
    digest[end + Kept.nameHash] = outline.field(index, SymbolField.nameHash);
  }
  digest[end++] = Number(outline.hasHints);
  const start = end;
  for (let at = 0; at < words.length; at += WORD_SIZE) digest[end++] = words[at];
  return digest.slice(0, start + keepDistinct(digest.subarray(start), end - start));
}

export const hasHintsIn = (digest: Int32Array, symbolCount: number): boolean => digest[symbolCount * KEPT_SIZE] !== 0;
export const wordsIn = (digest: Int32Array, symbolCount: number): Int32Array => digest.subarray(symbolCount * KEPT_SIZE + 1);

export function digestReferences({ rows, count, links, nameHashes }: ReferenceBlock): Int32Array {
  const digest = roomFor(HEAD_SIZE + links.length * LINK_SIZE + count);
  let end = HEAD_SIZE;
  for (const row of links) {
    digest[end++] = kindIndexOf(rows[row + Site.traits]);
    digest[end++] = rows[row + Site.from];
    digest[end++] = rows[row + Site.to];
  }
  digest[Head.count] = count;
  const targetsStart = (digest[Head.targetsStart] = end);
  for (let row = 0; row < rows.length; row += SITE_SIZE)
    if (rows[row + Site.to] !== NO_SYMBOL) digest[end++] = rows[row + Site.to];
  end = targetsStart + keepDistinct(digest.subarray(targetsStart), end - targetsStart);
  const namesStart = (digest[Head.namesStart] = end);
  for (let row = 0; row < rows.length; row += SITE_SIZE)
    if (rows[row + Site.to] === NO_SYMBOL) digest[end++] = nameHashes[rows[row + Site.name]];
  return digest.slice(0, namesStart + keepDistinct(digest.subarray(namesStart), end - namesStart));
}

export const referenceCountIn = (digest: Int32Array): number => digest[Head.count];
export const targetsIn = (digest: Int32Array): Int32Array => digest.subarray(digest[Head.targetsStart], digest[Head.namesStart]);
export const unboundNamesIn = (digest: Int32Array): Int32Array => digest.subarray(digest[Head.namesStart]);

export function forEachLinkIn(digest: Int32Array, visit: (kindIndex: number, from: number, to: number) => void): void {
  for (let at = HEAD_SIZE; at < digest[Head.targetsStart]; at += LINK_SIZE) visit(digest[at], digest[at + 1], digest[at + 2]);
}
