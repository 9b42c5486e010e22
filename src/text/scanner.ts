// Turns text into terms.
import { FNV_PRIME, HASH_SEED } from "../base/hash.js";
import { withRoom } from "../base/arrays.js";
import { Entry, Identifiers } from "./identifiers.js";
import { LONGEST_IDENTIFIER, pairTerm, type Term } from "./words.js";

/** It holds until the next scan. */
export interface Scan {
  /** The first `termCount` of these, in the order of the text. */
  readonly terms: Int32Array;
  readonly termCount: number;
  readonly wordCount: number;
}

/** Which terms a scan reports besides the words. */
export const WITH_PAIRS = 1;
export const WITH_FILLERS = 2;

/** By UTF-16 unit. */
const IS_WORD_CHARACTER = new Uint8Array(1 << 16).fill(1, 0xc0, 0x2000).fill(1, 0x3040);
for (let code = 0; code < 128; code++) IS_WORD_CHARACTER[code] = Number(/\w/.test(String.fromCharCode(code)));
const SPACE = 32;
const HYPHEN = 45;
/** Two words further apart than this many characters are no phrase. */
const MAX_PHRASE_GAP = 16;
/** A shorter text is copied quicker by a loop. */
const MIN_COPIED_AT_ONCE = 48;

class Scanner implements Scan {
  terms: Int32Array = new Int32Array(1 << 12);
  termCount: number = 0;
  wordCount: number = 0;
  private readonly identifiers = new Identifiers();
  /** The text, and a space after it. V8 has many sorts of string, and tells them apart again for each character that is read. */
  private units = new Uint16Array(1 << 12);
  private bytes = Buffer.from(this.units.buffer);

  load(text: string, start: number, length: number): void {
    if (length >= this.units.length) this.bytes = Buffer.from((this.units = new Uint16Array(2 * length)).buffer);
    const { units } = this;
    if (length >= MIN_COPIED_AT_ONCE) this.bytes.write(text.slice(start, start + length), "utf16le");
    else for (let at = 0; at < length; at++) units[at] = text.charCodeAt(start + at);
    units[length] = SPACE;
  }

  scan(text: string, start: number, length: number, options: number): void {
    const { units, identifiers } = this;
    const isWordCharacter = IS_WORD_CHARACTER;
    let previous: Term = 0;
    let previousEnd = 0;
    let termCount = 0;
    let wordCount = 0;
    for (let i = 0; i < length;) {
      let code = units[i];
      if (isWordCharacter[code] === 0) {
        if (code !== SPACE && code !== HYPHEN) previous = 0;
        i++;
        continue;
      }
      const from = i;
      let hash = HASH_SEED;
      let check = 0;
      do {
        // `foldIntoHash` and `foldIntoCheck`, written out for the hottest loop of all.
        hash = Math.imul(hash ^ code, FNV_PRIME);
        check = ((check << 5) - check + code) | 0;
      } while (isWordCharacter[(code = units[++i])] === 1 && i - from < LONGEST_IDENTIFIER);
      if (i - from === LONGEST_IDENTIFIER && units[i - 1] < 128) {
        while (isWordCharacter[units[i]] === 1) i++;
        continue;
      }

      const entry =
        identifiers.find(hash, check) || identifiers.add(hash, check, text.slice(start + from, start + i), units, from);
      const { entries } = identifiers;
      const meaningful = entries[entry + Entry.meaningfulCount];
      const count = options & WITH_FILLERS ? entries[entry + Entry.wordCount] : meaningful;
      if (termCount + 2 * count >= this.terms.length) this.terms = withRoom(this.terms, termCount + 2 * count + 1);
      const { terms } = this;
      if (entries[entry + Entry.wholeTerm] !== 0) terms[termCount++] = entries[entry + Entry.wholeTerm];
      if (from - previousEnd > MAX_PHRASE_GAP) previous = 0;
      for (let k = 0; k < count; k++) {
        const term = (terms[termCount++] = entries[entry + Entry.words + k]);
        if (k >= meaningful) continue;
        if (previous !== 0 && options & WITH_PAIRS) terms[termCount++] = pairTerm(previous, term);
        previous = term;
        previousEnd = i;
      }
      wordCount += meaningful;
    }
    this.termCount = termCount;
    this.wordCount = wordCount;
  }
}

const scanner = new Scanner();

export function scanTerms(text: string, start: number, end: number, options: number): Scan {
  const length = Math.max(end - start, 0);
  scanner.load(text, start, length);
  scanner.scan(text, start, length, options);
  return scanner;
}
