// Lists the words of a file that may name a symbol and are no reference. Sentences, paths and local names are left out.
import { withRoom } from "../../../base/arrays.js";
import { endHash, foldIntoHash, HASH_SEED, hashText } from "../../../base/hash.js";
import { SETTING_BITS, SETTINGS, WORD_SIZE, wordHash } from "../../../graph/loose-names.js";
import type { Conventions } from "../../bind/conventions.js";
import type { FactsBuilder } from "../../facts/builder.js";
import type { Facts } from "../../facts/facts.js";
import { isWordCharacter, Paint } from "./regions.js";

const LABEL = SETTINGS.indexOf("label");
/** Longer runs are data, such as digests and base64. */
const LONGEST_NAME = 100;
/** So many words in a row are a sentence, and so are two of which the first alone has a capital. */
const SENTENCE_WORDS = 4;
const HYPHEN = 45;
const UNDERSCORE = 95;
const LOCAL_KINDS: ReadonlySet<string> = new Set(["parameter", "type_parameter", "variable", "constant"]);

const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

const keywordHashes = new WeakMap<Conventions, ReadonlySet<number>>();
let shared: Int32Array = new Int32Array(1 << 12);

export function findLooseWords(builder: FactsBuilder, facts: Facts, paints: Uint8Array, conventions: Conventions): Int32Array {
  const { text, lines } = builder;
  const { fieldSeparator } = conventions;
  const keywords = keywordsOf(conventions);
  let locals: Set<number> | undefined;
  let length = 0;
  let runEnd = 0;
  let isSentence = false;
  const add = (hash: number, start: number, setting: number): void => {
    shared = withRoom(shared, length + WORD_SIZE);
    shared[length++] = hash;
    shared[length++] = (lines.lineAt(start) << SETTING_BITS) | setting;
  };
  for (let at = 0; at < text.length; at++) {
    if (!isWordCharacter(text.charCodeAt(at))) continue;
    const start = at;
    const paint = paints[start];
    if (paint === Paint.prose || isDigit(text.charCodeAt(at))) {
      while (isWordCharacter(text.charCodeAt(at))) at++;
      continue;
    }
    const isCode = paint === Paint.code || paint === Paint.template;
    const joinsHyphens = !isCode || conventions.hasHyphens;
    let folded = HASH_SEED;
    let hasParts = false;
    for (let code = text.charCodeAt(at), previous = 0; ; previous = code, code = text.charCodeAt(++at)) {
      if (!isWordCharacter(code) && !(code === HYPHEN && joinsHyphens && isWordCharacter(text.charCodeAt(at + 1)))) break;
      hasParts ||= code === UNDERSCORE || (isUpper(code) && isLower(previous));
      folded = foldIntoHash(folded, code);
    }
    const hash = endHash(folded);
    if (at - start > LONGEST_NAME || (at - start === 1 && !isCode)) continue;
    let setting: number = paint === Paint.markup ? Paint.template : paint;
    if (paint === Paint.code) {
      if (keywords.has(hash)) continue;
      if (isLabel(text, start, at)) setting = LABEL;
      else if (!isAfterReceiver(text, start) && (locals ??= localsOf(facts)).has(hash)) continue;
    } else if (!isCode) {
      if (start >= runEnd) [runEnd, isSentence] = runFrom(text, start);
      if (!hasParts && !looksLikeCode(text, start, at)) {
        if (isSentence || paint === Paint.markup || text[start - 1] === "/" || text[at] === "/") continue;
        if (paint === Paint.configuration && isKey(text, at)) setting = LABEL;
      }
    }
    if (hasParts && fieldSeparator && setting !== Paint.code) {
      const fields = text.slice(start, at).split(fieldSeparator);
      if (fields.length > 1 && fields[0]) for (const field of fields) add(hashText(field), start, LABEL);
    }
    // Ruby's `valid?` and `save!` are names of their own.
    const hasEnding = text[at] === "?" || text[at] === "!";
    if (hasEnding) add(endHash(foldIntoHash(folded, text.charCodeAt(at))), start, setting);
    if (!hasEnding || text[start - 1] !== ":") add(hash, start, setting);
  }
  return shared.slice(0, length);
}

function keywordsOf(conventions: Conventions): ReadonlySet<number> {
  let hashes = keywordHashes.get(conventions);
  if (!hashes) keywordHashes.set(conventions, (hashes = new Set(conventions.keywords?.map((word) => hashText(word)))));
  return hashes;
}

/** Reading a local variable leaves no position in the facts. */
function localsOf({ declarations }: Facts): Set<number> {
  const hashes = new Set<number>();
  for (const { symbol, kind, name, nameHash } of declarations) {
    if (symbol < 0 && LOCAL_KINDS.has(kind)) hashes.add(isWordCharacter(name.charCodeAt(0)) ? nameHash : wordHash(name));
  }
  return hashes;
}

/** Tests the text at one position. */
function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  sticky.lastIndex = at;
  return sticky.test(text);
}

const BEFORE_LABEL = /(?<=[(,{]\s{0,120})/y;
const AFTER_LABEL = / ?(?:=(?![=>~])|:(?!:))/y;
const RECEIVER = /(?<=[\w)\]?!](?:\.|->|::|#|@))/y;
const CALL_OR_MEMBER = /\((?!s\))|::|\.[a-z]\w*\(/y;
const AFTER_KEY = /["']? ?[:=](?:\s|["[{]|$)/y;
const RUN = /[\p{L}\p{N}_'’-]+(?:[,:;.]? [\p{L}\p{N}_'’-]+){0,200}/uy;

const isLabel = (text: string, start: number, end: number): boolean =>
  matchesAt(AFTER_LABEL, text, end) && matchesAt(BEFORE_LABEL, text, start);
const isAfterReceiver = (text: string, start: number): boolean =>
  text.charCodeAt(start - 1) > 32 && matchesAt(RECEIVER, text, start);
const looksLikeCode = (text: string, start: number, end: number): boolean =>
  isAfterReceiver(text, start) || (text.charCodeAt(end) > 32 && matchesAt(CALL_OR_MEMBER, text, end));
const isKey = (text: string, end: number): boolean => matchesAt(AFTER_KEY, text, end);

/** The end of the words that follow one another from `start`, and whether they are a sentence. */
function runFrom(text: string, start: number): [end: number, isSentence: boolean] {
  if (!matchesAt(RUN, text, start)) return [start + 1, false];
  const end = RUN.lastIndex;
  let words = 1;
  let second = 0;
  for (let at = start; at < end && words < SENTENCE_WORDS; at++) {
    // What comes before `: ` may be a key, which is no part of its value's sentence.
    if (text[at] === ":" && words === 1) return [at, false];
    if (text[at] !== " ") continue;
    second ||= at + 1;
    words++;
  }
  const isCapitalised = isUpper(text.charCodeAt(start)) && isLower(text.charCodeAt(start + 1));
  return [end, words === SENTENCE_WORDS || (words > 1 && isCapitalised && isLower(text.charCodeAt(second)))];
}
