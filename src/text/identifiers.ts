// The terms of the identifiers that a scan meets. Each is split and stemmed once, and after that costs one probe of a table.
import { endHash, foldIntoHash, HASH_SEED } from "../base/hash.js";
import { withRoom } from "../base/arrays.js";
import { isFiller, LONGEST_IDENTIFIER, splitWords, stem, type Term, termOf, wholeTerm } from "./words.js";

/** An entry is these integers, and then the terms of its words, fillers last. */
export enum Entry {
  wordCount,
  /** Of the words that are no fillers. */
  meaningfulCount,
  /** 0 for a single word. */
  wholeTerm,
  words,
}

const TABLE_SIZE = 1 << 18;
const LOWER_CASE_BIT = 0x20;
const UNDERSCORE = 95;
const LOWER_S = 115;

/** A second hash, so that two identifiers are never taken for one. */
const foldIntoCheck = (check: number, code: number): number => ((check << 5) - check + code) | 0;

const isDigit = (code: number): boolean => code <= 57;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97;

export class Identifiers {
  /** Replaced as it grows, so take it after `add`. */
  entries: Int32Array = new Int32Array(1 << 16);
  /** Per slot: the two hashes of an identifier, and where its entry starts. */
  private readonly table = new Int32Array(TABLE_SIZE * 3);
  /** The entries of the words of the identifier that is being added. */
  private readonly words = new Int32Array(LONGEST_IDENTIFIER);
  private end: number = 1;
  private count: number = 0;

  /** 0 for one that was not added. */
  find(hash: number, check: number): number {
    return this.table[this.slotOf(hash, check) + 2];
  }

  /** `units` holds the identifier from `start` on. */
  add(hash: number, check: number, identifier: string, units: Uint16Array, start: number): number {
    if (this.count * 2 > TABLE_SIZE) {
      this.table.fill(0);
      this.end = 1;
      this.count = 0;
    }
    let allBits = 0;
    for (let at = start; at < start + identifier.length; at++) allBits |= units[at];
    // Hexadecimal and suffixed numbers would fall apart into noise.
    if (isDigit(units[start])) return this.remember(hash, check, this.entryOfWords([identifier.toLowerCase()]));
    const entry = allBits < 128 ? this.entryOfAscii(identifier, units, start) : this.entryOfWords(splitWords(identifier));
    return this.remember(hash, check, entry);
  }

  /** As `entryOfWords(splitWords(…))`, but it makes no string of a word that it knows. Generated headers have millions of names. */
  private entryOfAscii(identifier: string, units: Uint16Array, start: number): number {
    const end = start + identifier.length;
    let count = 0;
    let whole = HASH_SEED;
    for (let at = start; at < end;) {
      if (units[at] === UNDERSCORE) {
        at++;
        continue;
      }
      const from = at;
      let hash = HASH_SEED;
      let check = 0;
      for (const to = endOfWord(units, from, end); at < to; at++) {
        const code = units[at] | LOWER_CASE_BIT;
        hash = foldIntoHash(hash, code);
        check = foldIntoCheck(check, code);
        whole = foldIntoHash(whole, code);
      }
      this.words[count++] =
        this.find(hash, check) ||
        this.remember(hash, check, this.entryOfWords([identifier.slice(from - start, at - start).toLowerCase()]));
    }
    if (count === 1) return this.words[0];
    if (count === 2) return this.entryOfKnownWords(count, termOf(stem(identifier.replaceAll("_", "").toLowerCase())));
    return this.entryOfKnownWords(count, count && (endHash(whole) || 1));
  }

  private entryOfKnownWords(count: number, whole: Term): number {
    const entry = this.newEntry(count, whole);
    const { entries, words } = this;
    let at = entry + Entry.words;
    for (let meaningful = 1; meaningful >= 0; meaningful--) {
      for (let index = 0; index < count; index++) {
        if (entries[words[index] + Entry.meaningfulCount] === meaningful) entries[at++] = entries[words[index] + Entry.words];
      }
      if (meaningful) entries[entry + Entry.meaningfulCount] = at - entry - Entry.words;
    }
    return entry;
  }

  private entryOfWords(words: readonly string[]): number {
    const entry = this.newEntry(words.length, words.length > 1 ? wholeTerm(words) : 0);
    let at = entry + Entry.words;
    for (const word of words) if (!isFiller(word)) this.entries[at++] = termOf(stem(word));
    this.entries[entry + Entry.meaningfulCount] = at - entry - Entry.words;
    for (const word of words) if (isFiller(word)) this.entries[at++] = termOf(stem(word));
    return entry;
  }

  private newEntry(wordCount: number, whole: Term): number {
    const entry = this.end;
    this.entries = withRoom(this.entries, (this.end += Entry.words + wordCount));
    this.entries[entry + Entry.wordCount] = wordCount;
    this.entries[entry + Entry.wholeTerm] = whole;
    return entry;
  }

  private remember(hash: number, check: number, entry: number): number {
    const slot = this.slotOf(hash, check);
    this.count += Number(this.table[slot + 2] === 0);
    this.table[slot] = hash;
    this.table[slot + 1] = check;
    return (this.table[slot + 2] = entry);
  }

  /** Its own, or a free one. */
  private slotOf(hash: number, check: number): number {
    const { table } = this;
    for (let slot = (hash ^ (hash >>> 15)) & (TABLE_SIZE - 1); ; slot = (slot + 1) & (TABLE_SIZE - 1)) {
      const at = slot * 3;
      if (table[at + 2] === 0 || (table[at] === hash && table[at + 1] === check)) return at;
    }
  }
}

/** Within an identifier of ASCII, where `splitWords` would end the word. */
function endOfWord(units: Uint16Array, start: number, end: number): number {
  let at = start + 1;
  if (isDigit(units[start])) {
    while (at < end && isDigit(units[at])) at++;
    return at;
  }
  if (isUpper(units[start])) while (at < end && isUpper(units[at])) at++;
  if (at - start > 1) {
    if (at === end || !isLower(units[at])) return at;
    return units[at] === LOWER_S && (at + 1 === end || !isLower(units[at + 1])) ? at + 1 : at - 1;
  }
  while (at < end && isLower(units[at])) at++;
  return at;
}
