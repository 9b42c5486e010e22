// Reads a query: is it a name or a question, which ideas does it hold, and how might the source spell each?
import { senseOfWords } from "./english.js";
import type { SearchIndex } from "../../text/search-index.js";
import { addSpelling, type Spellings, spellingsOf } from "./spellings.js";
import type { Weights } from "./weights.js";
import { isFiller, LONGEST_IDENTIFIER, pairTerm, splitWords, stem, termOf, wholeTerm } from "../../text/words.js";

/** One idea of a query. A symbol scores for the best spelling that it has, and not for each. */
export interface Concept {
  readonly kind: "word" | "phrase" | "identifier";
  weight: number;
  /** The first is the query's own. */
  readonly spellings: Spellings;
}

export interface Question {
  readonly text: string;
  /** Set if the query is a name: its parts, outermost first. */
  readonly name?: readonly string[];
  readonly concepts: readonly Concept[];
  /** Identifiers that are spelled as only code is: `taxFor`, `tax_for`, `Cart.total`, `total()`, or in backticks. */
  readonly mentions: readonly (readonly string[])[];
  /** It describes one thing that code does, or quotes it, where another question names a topic that a file may be about. */
  readonly isSpecific: boolean;
  readonly wantsTests: boolean;
  readonly wantsProse: boolean;
  /** Every stem, for telling whether a folder such as `examples` is asked for. */
  readonly stems: ReadonlySet<string>;
}

/** Bounds the work of one query. A longer text is a report, and only its title comes here. */
const MAX_WORDS = 200;
const IDENTIFIER = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
export const SEPARATOR = /::|->|[.#\\]/;
export const QUALIFIED = `${IDENTIFIER}(?:(?:${SEPARATOR.source})~?${IDENTIFIER})*`;
const DECLARING_WORD = "class|struct|interface|enum|type|trait|def|fn|func|function";
const NAME_QUERY = new RegExp(
  String.raw`^(${DECLARING_WORD})?(?<=^|\w)\s*\x60?(?<![\p{L}])(${QUALIFIED})[!?]?(?:\(\))?\x60?$`,
  "u",
);
const TOKEN = new RegExp(String.raw`${QUALIFIED}|\p{N}[\p{L}\p{N}]*`, "gu");
export const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[\p{L}\p{N}]_|_\p{L}|\w\w(?:::|->|\.)\w\w/u;
const QUOTED = /"[^"\n]{8,}"|\u201c[^\u201d\n]{8,}\u201d|(?<!\w)'[^'\n]{8,}'(?!\w)/g;
/** They frame a question about code, whatever it is about. */
const FRAMING_STEMS = new Set(["work", "implement", "happen", "use", "code", "logic", "want", "need", "come", "also"].map(stem));
const ARTICLE = /\s(?:an?|the)\s/i;
export const ASKING_WORD = /^(?:how|where|what|which|why|when)\b/i;
const TEST_WORDS = /\b(?:tests?|tested|testing|specs?|mocks?|fixtures?)\b/i;
const PROSE_WORDS = /\b(?:docs|documentation|documented|readme|guide|tutorial|changelog|licen[cs]e|contributing|dockerfile)\b/i;

interface Word {
  readonly text: string;
  readonly isQuoted: boolean;
  /** Nothing but spaces lies between it and the word before. */
  readonly continues: boolean;
  /** The term of the whole identifier, if it is a part of one. */
  readonly identifier?: number;
}

export function readQuestion(query: string, index: SearchIndex, weights: Weights): Question {
  const text = query.trim();
  const name = nameIn(text);
  const { words, mentions, identifiers } = tokenize(name ? name.join(".") : text);
  const senses = name || words.length < 2 ? undefined : senseOfWords(words.map((word) => word.text));
  const concepts = new Map<number, Concept>();
  const add = (kind: Concept["kind"], term: number, weight: number, spell?: () => Spellings): Concept => {
    const known = concepts.get(term);
    // What a text repeats is what it is about.
    if (known) known.weight = Math.max(known.weight, weight) + 0.2 * Math.min(known.weight, weight) * Number(known.weight < 1.5);
    else concepts.set(term, { kind, weight, spellings: spell?.() ?? new Map([[term, 1]]) });
    return concepts.get(term)!;
  };

  const onlyFillers = words.every((word) => isFiller(word.text));
  let run: { readonly word: string; readonly concept: Concept }[] = [];
  for (const word of words) {
    if (!word.continues) run = [];
    const own = stem(word.text);
    if (isFiller(word.text) && !onlyFillers) {
      if (word.identifier) add("word", termOf(own), weights.weakWord, () => new Map([[termOf(own), 1]]));
      continue;
    }
    const sense = senses?.get(word.text);
    const isProse = senses && !word.identifier && !word.isQuoted;
    const isWeak = isProse && (sense?.isWeak || FRAMING_STEMS.has(own));
    const concept = add("word", termOf(own), isWeak ? weights.weakWord : isProse && sense?.isVerb ? weights.verb : 1, () =>
      spellingsOf(word.text, word.identifier ? undefined : sense, index, weights),
    );
    run.push({ word: word.text, concept });
    if (run.length < 2) continue;
    const pair = pairTerm(termOf(stem(run.at(-2)!.word)), termOf(own));
    add("phrase", pair, weights.phrase * (word.isQuoted ? 2 : 1));
    for (const length of [2, 3]) {
      if (run.length < length) break;
      const last = run.slice(-length);
      const parts = last.map((entry) => entry.word);
      const initials = parts.map((part) => part[0]).join("");
      const isAcronym = length === 3 && !name && index.stemsStartingWith(initials)[0] === initials;
      for (const { concept: part } of last) {
        addSpelling(part.spellings, wholeTerm(parts), weights.compound);
        if (isAcronym) addSpelling(part.spellings, termOf(initials), weights.acronym);
      }
    }
  }
  for (const whole of identifiers) add("identifier", whole, weights.identifier);
  return {
    text,
    name,
    concepts: [...concepts.values()].filter((concept) => concept.weight > 0),
    mentions,
    isSpecific: words.some((word) => word.isQuoted) || (words.length > 3 && ARTICLE.test(text) && !ASKING_WORD.test(text)),
    wantsTests: TEST_WORDS.test(words.map((word) => word.text).join(" ")),
    wantsProse: PROSE_WORDS.test(text),
    stems: new Set([...words.map((word) => stem(word.text)), ...(text.toLowerCase().match(/\bv\d+\b/g) ?? [])]),
  };
}

function nameIn(text: string): string[] | undefined {
  const match = text.length <= 3 * LONGEST_IDENTIFIER ? NAME_QUERY.exec(text) : null;
  // `class Cart` is a name, and `type inference` is a question.
  return match && (!match[1] || /[\p{Lu}_]/u.test(match[2])) ? match[2].split(SEPARATOR) : undefined;
}

function tokenize(text: string): { words: Word[]; mentions: string[][]; identifiers: number[] } {
  const quotes = [...text.matchAll(QUOTED)];
  const words: Word[] = [];
  const mentions: string[][] = [];
  const identifiers: number[] = [];
  let previousEnd = 0;
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    if (words.length >= MAX_WORDS) break;
    const end = start + token.length;
    const isQuoted = quotes.some((quote) => start > quote.index && start < quote.index + quote[0].length);
    const names = token.split(SEPARATOR);
    if (LOOKS_LIKE_CODE.test(token) || text[end] === "(" || text[start - 1] === "`") mentions.push(names);
    let continues = /^[ -]*$/.test(text.slice(previousEnd, start));
    for (const identifier of names) {
      const parts = /^\d/.test(identifier) ? [identifier.toLowerCase()] : splitWords(identifier).slice(0, MAX_WORDS);
      const whole = parts.length > 1 ? wholeTerm(parts) : undefined;
      if (whole) identifiers.push(whole);
      parts.forEach((part, i) => {
        if (part.length < LONGEST_IDENTIFIER)
          words.push({ text: part, isQuoted, continues: continues || i > 0, identifier: whole });
      });
      continues = false;
    }
    previousEnd = end;
  }
  return { words, mentions, identifiers };
}
