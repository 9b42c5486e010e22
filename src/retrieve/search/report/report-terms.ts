// The terms of a report, and what each says in each of its parts.
import { isFiller, LONGEST_IDENTIFIER, pairTerm, splitWords, stem, type Term, termOf, wholeTerm } from "../../../text/words.js";
import { worthInProse } from "./common-words.js";
import type { Part, ReportLine } from "./read-report.js";

/** Each is a BM25 score of its own, which the fitted weights then trade against the others. */
export const CHANNELS = [
  "titleWord",
  "proseWord",
  "codeWord",
  "logWord",
  "titleIdentifier",
  "proseIdentifier",
  "codeIdentifier",
  "titlePhrase",
  "phrase",
] as const;
export type Channel = (typeof CHANNELS)[number];

type Kind = "word" | "identifier" | "phrase";
const numbered = (word: Channel, identifier: Channel, phrase: Channel): Record<Kind, number> => ({
  word: CHANNELS.indexOf(word),
  identifier: CHANNELS.indexOf(identifier),
  phrase: CHANNELS.indexOf(phrase),
});
const CHANNEL_OF: Readonly<Record<Part, Record<Kind, number>>> = {
  title: numbered("titleWord", "titleIdentifier", "titlePhrase"),
  prose: numbered("proseWord", "proseIdentifier", "phrase"),
  code: numbered("codeWord", "codeIdentifier", "phrase"),
  log: numbered("logWord", "codeIdentifier", "phrase"),
};
/** A term that is repeated without end counts this much more than one that is written once. */
const REPETITION = 1.5;
/** What a name counts for that the sample itself declares, which tells of the reporter's program and not of this one. */
const OWN_NAME = 0.4;
const DECLARED = /^[\s>.]*(?:(?:class|struct|const|let|var|val) (\w+)|\$?(\w+) :?= )/;
const STRING = /("[^"]*"|'[^']*')/;
const TOKEN = /([\p{L}\p{M}\p{N}_]+)/u;
const NONE: ReadonlySet<string> = new Set();
/** Of a number or a digest, which also ends a phrase. */
const NO_TERMS: readonly Term[] = [];
const MAX_KEPT_TOKENS = 20_000;

interface Token {
  /** 0 for a single word. */
  readonly whole: Term;
  readonly terms: readonly Term[];
  readonly worths: readonly number[];
}

const tokens = new Map<string, Token>();

/** By term, its weight in each channel. */
export type ReportTerms = Map<Term, number[]>;

export function termsOfReport(lines: readonly ReportLine[]): ReportTerms {
  const terms: ReportTerms = new Map();
  const own = new Set(lines.flatMap(({ part, text }) => (part === "code" ? (DECLARED.exec(text)?.slice(1).join("") ?? []) : [])));
  for (const { part, text } of lines) {
    // A sample's strings are the reporter's data, as what a program prints is.
    const pieces = part === "code" ? text.split(STRING) : [text];
    pieces.forEach((piece, i) => {
      const channels = CHANNEL_OF[i % 2 ? "log" : part];
      forEachTerm(piece, part === "title" ? NONE : own, (term, kind, worth) => {
        const weights = terms.get(term) ?? terms.set(term, new Array<number>(CHANNELS.length).fill(0)).get(term)!;
        const channel = channels[kind];
        // Each repetition closes a part of the gap to the most that the term can be worth.
        weights[channel] = Math.max(worth, weights[channel] + Math.max(0, worth * (1 + REPETITION) - weights[channel]) / 4);
      });
    });
  }
  return terms;
}

/** The pairs of neighbouring words, by which a text is found where it is written. */
export function phrasesIn(text: string): Term[] {
  const phrases = new Set<Term>();
  forEachTerm(text, NONE, (term, kind) => kind === "phrase" && phrases.add(term));
  return [...phrases];
}

/** Makes the terms that the index's scanner would, and tells them apart. */
function forEachTerm(text: string, own: ReadonlySet<string>, visit: (term: Term, kind: Kind, worth: number) => void): void {
  let previous: Term = 0;
  let previousWorth = 0;
  // Each token stands between two gaps.
  const pieces = text.split(TOKEN);
  for (let at = 1; at < pieces.length; at += 2) {
    const before = pieces[at - 1];
    const token = pieces[at];
    const { whole, terms, worths } = readToken(token);
    if (terms === NO_TERMS || (before !== " " && /[^ -]/.test(before))) previous = 0;
    const share = own.has(token) ? OWN_NAME : 1;
    if (whole) visit(whole, "identifier", share);
    const isCode = whole !== 0 || pieces[at + 1][0] === "(" || before.endsWith(".") || before.endsWith("`");
    for (let i = 0; i < terms.length; i++) {
      const worth = share * (isCode ? 1 : worths[i]);
      visit(terms[i], "word", worth);
      if (previous) visit(pairTerm(previous, terms[i]), "phrase", (worth + previousWorth) / 2);
      previous = terms[i];
      previousWorth = worth;
    }
  }
}

function readToken(text: string): Token {
  let token = tokens.get(text);
  if (token) return token;
  if (text.length >= LONGEST_IDENTIFIER || /^\d/.test(text)) return { whole: 0, terms: NO_TERMS, worths: [] };
  const words = splitWords(text);
  const stems = words.filter((word) => !isFiller(word)).map(stem);
  token = { whole: words.length > 1 ? wholeTerm(words) : 0, terms: stems.map(termOf), worths: stems.map(worthInProse) };
  if (tokens.size === MAX_KEPT_TOKENS) tokens.clear();
  // A slice of a report would keep the whole of it alive.
  tokens.set(Buffer.from(text).toString(), token);
  return token;
}
