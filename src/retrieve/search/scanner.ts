// Turns text into terms. Each distinct identifier is split and stemmed once, and after that costs one probe of a table.
import { withRoom } from "./blob.js";
import { FILLER_WORDS, LONGEST_IDENTIFIER, pairTerm, splitWords, stem, type Term, termOf, wholeTerm } from "./words.js";

export interface TermSink {
  add(term: Term): void;
}

/** Which terms a scan reports besides the words. */
export const WITH_PAIRS = 1;
export const WITH_FILLERS = 2;

const TABLE_SIZE = 1 << 18;
const WORD_CHARACTER = new Uint8Array(128).map((_, code) => (/\w/.test(String.fromCharCode(code)) ? 1 : 0));
const SPACE = 32;
const HYPHEN = 45;
/** Two words further apart than this many characters are no phrase. */
const MAX_PHRASE_GAP = 16;

/** Per slot: two hashes of the identifier, and where its entry starts in `entries`. */
const table = new Int32Array(TABLE_SIZE * 3);
/** Per identifier: the number of its words, how many of them are not fillers, its whole term or zero, then the words, fillers last. */
let entries = new Int32Array(1 << 16);
let entriesEnd = 1;
let entryCount = 0;

/** Reports the terms of a stretch of text, and returns how many words it holds. */
export function scanTerms(text: string, start: number, end: number, options: number, sink: TermSink): number {
  let words = 0;
  let previous: Term = 0;
  let previousEnd = 0;
  let i = start;
  while (i < end) {
    let code = text.charCodeAt(i);
    if (!isWordCharacter(code)) {
      if (code !== SPACE && code !== HYPHEN) previous = 0;
      i++;
      continue;
    }
    const from = i;
    let hash = 0x811c9dc5 | 0;
    let check = 0;
    do {
      hash = Math.imul(hash ^ code, 0x01000193);
      check = (Math.imul(check, 31) + code) | 0;
    } while (++i < end && i - from < LONGEST_IDENTIFIER && isWordCharacter((code = text.charCodeAt(i))));
    if (i - from === LONGEST_IDENTIFIER && code < 128) {
      while (i < end && isWordCharacter(text.charCodeAt(i))) i++;
      continue;
    }

    const entry = entryOf(hash, check, text, from, i);
    const meaningful = entries[entry + 1];
    const count = options & WITH_FILLERS ? entries[entry] : meaningful;
    if (entries[entry + 2] !== 0) sink.add(entries[entry + 2]);
    if (from - previousEnd > MAX_PHRASE_GAP) previous = 0;
    for (let k = 0; k < count; k++) {
      const term = entries[entry + 3 + k];
      sink.add(term);
      if (k >= meaningful) continue;
      if (previous !== 0 && options & WITH_PAIRS) sink.add(pairTerm(previous, term));
      previous = term;
      previousEnd = i;
    }
    words += meaningful;
  }
  return words;
}

function isWordCharacter(code: number): boolean {
  return code < 128 ? WORD_CHARACTER[code] === 1 : code >= 0xc0 && (code < 0x2000 || code > 0x303f);
}

function entryOf(hash: number, check: number, text: string, start: number, end: number): number {
  if (entryCount * 2 > TABLE_SIZE) {
    table.fill(0);
    entriesEnd = 1;
    entryCount = 0;
  }
  for (let slot = (hash ^ (hash >>> 15)) & (TABLE_SIZE - 1); ; slot = (slot + 1) & (TABLE_SIZE - 1)) {
    const at = slot * 3;
    if (table[at + 2] === 0) {
      table[at] = hash;
      table[at + 1] = check;
      return (table[at + 2] = addEntry(text.slice(start, end)));
    }
    if (table[at] === hash && table[at + 1] === check) return table[at + 2];
  }
}

function addEntry(identifier: string): number {
  // Hexadecimal and suffixed numbers would fall apart into noise.
  const isNumber = identifier.charCodeAt(0) <= 57;
  const parts = isNumber ? [identifier.toLowerCase()] : splitWords(identifier);
  const entry = entriesEnd;
  entries = withRoom(entries, entry + 3 + parts.length);
  let at = entry + 3;
  for (const part of parts) if (!isFiller(part)) entries[at++] = termOf(stem(part));
  entries[entry] = parts.length;
  entries[entry + 1] = at - entry - 3;
  entries[entry + 2] = parts.length > 1 ? wholeTerm(parts) : 0;
  for (const part of parts) if (isFiller(part)) entries[at++] = termOf(stem(part));
  entriesEnd = at;
  entryCount++;
  return entry;
}

export function isFiller(word: string): boolean {
  return word.length === 1 ? word.charCodeAt(0) < 128 : FILLER_WORDS.has(word);
}
