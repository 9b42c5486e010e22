// What a word is. The index and the questions must agree on it, so both come through here.
import { createRequire } from "node:module";
import { hashText, mixHash } from "../base/hash.js";

// The stemmer of wink-nlp's English model, without the model's megabytes of tables.
const porterStem = createRequire(import.meta.url)("wink-eng-lite-web-model/dist/porter-stemmer.js") as (word: string) => string;

/** Longer runs are data, such as digests and base64. */
export const LONGEST_IDENTIFIER = 100;
const MAX_CACHED_STEMS = 200_000;

/** Words that say nothing in running text. They still count inside names, where `isOpen` and `onOpen` differ. */
export const FILLER_WORDS: ReadonlySet<string> = new Set(
  (
    "a an the of to in on at by for from with as is are was were be been being it its this that these those and or if " +
    "then than so do does did has have had will would should could may might must can i we you my our your me us they them " +
    "their there which who what how why where when whether into"
  ).split(" "),
);

export function isFiller(word: string): boolean {
  return word.length === 1 ? word.charCodeAt(0) < 128 : FILLER_WORDS.has(word);
}

const UNSPACED_SCRIPT = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const ANY_PART = new RegExp(
  String.raw`[${UNSPACED_SCRIPT}]|\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?(?:(?![${UNSPACED_SCRIPT}])[\p{Ll}\p{Lo}\p{Lm}\p{M}])+|\p{N}+`,
  "gu",
);

/** `parseHTTPHeader2` and `parse_http_header_2` both give parse, http, header, 2. Scripts without spaces split by character. */
export function splitWords(text: string): string[] {
  const parts = /[\u0080-\uffff]/.test(text) ? text.normalize("NFC").match(ANY_PART) : text.match(ASCII_PART);
  return parts ? parts.map((part) => part.toLowerCase()) : [];
}

/** The stemmer leaves every other word as it is, and takes some microseconds to find that out. */
const MAY_HAVE_SUFFIX = /(?:[eilsy]|ed|ing|ion|ator|er|ism|[ae]nt|ic)$/;
/** V8 copies a shorter slice by itself. */
const MIN_SLICED_LENGTH = 13;
const stems = new Map<string, string>();

export function stem(word: string): string {
  if (word.length < 4 || word.charCodeAt(0) < 97 || word.charCodeAt(0) > 122) return word;
  if (!MAY_HAVE_SUFFIX.test(word)) return word;
  let found = stems.get(word);
  if (found === undefined) {
    if (stems.size >= MAX_CACHED_STEMS) stems.clear();
    // A slice of a source text would keep the whole text alive.
    const copy = word.length < MIN_SLICED_LENGTH ? word : Buffer.from(word).toString();
    stems.set(copy, (found = porterStem(copy)));
  }
  return found;
}

/** A term is a number that stands for a stem, a whole identifier or two neighbouring stems. Never zero. */
export type Term = number;

export function termOf(stemmed: string): Term {
  return hashText(stemmed) || 1;
}

/** The same term as a single word that is spelled like the parts run together, so that `fileName` meets `filename`. */
export function wholeTerm(parts: readonly string[]): Term {
  return termOf(parts.length === 2 ? stem(parts.join("")) : parts.join(""));
}

export function pairTerm(first: Term, second: Term): Term {
  return mixHash(first, second) || 1;
}
