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
const CHANNEL_OF: Readonly<Record<Kind, Record<Part, Channel>>> = {
  word: { title: "titleWord", prose: "proseWord", code: "codeWord", log: "logWord" },
  identifier: { title: "titleIdentifier", prose: "proseIdentifier", code: "codeIdentifier", log: "codeIdentifier" },
  phrase: { title: "titlePhrase", prose: "phrase", code: "phrase", log: "phrase" },
};
/** A term that is repeated without end counts this much more than one that is written once. */
const REPETITION = 1.5;
const TOKEN = /[\p{L}\p{M}\p{N}_]+/gu;

/** By term, its weight in each channel. */
export type ReportTerms = Map<Term, number[]>;

export function termsOfReport(lines: readonly ReportLine[]): ReportTerms {
  const terms: ReportTerms = new Map();
  for (const { part, text } of lines) {
    forEachTerm(text, (term, kind, worth) => {
      const counts = terms.get(term) ?? terms.set(term, new Array<number>(CHANNELS.length).fill(0)).get(term)!;
      const channel = CHANNELS.indexOf(CHANNEL_OF[kind][part]);
      // Each repetition closes a part of the gap to the most that the term can be worth.
      const most = worth * (1 + REPETITION);
      counts[channel] = Math.max(worth, counts[channel] + Math.max(0, most - counts[channel]) / 4);
    });
  }
  return terms;
}

/** The pairs of neighbouring words, by which a text is found where it is written. */
export function phrasesIn(text: string): Term[] {
  const phrases = new Set<Term>();
  forEachTerm(text, (term, kind) => kind === "phrase" && phrases.add(term));
  return [...phrases];
}

/** Makes the terms that the index's scanner would, and tells them apart. */
function forEachTerm(text: string, visit: (term: Term, kind: Kind, worth: number) => void): void {
  let previous: Term = 0;
  let previousWorth = 0;
  let previousEnd = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (/[^ -]/.test(text.slice(previousEnd, index))) previous = 0;
    previousEnd = index + token.length;
    if (token.length >= LONGEST_IDENTIFIER || /^\d/.test(token)) {
      previous = 0;
      continue;
    }
    const words = splitWords(token);
    if (words.length > 1) visit(wholeTerm(words), "identifier", 1);
    const isCode = words.length > 1 || /[_(]/.test(text[previousEnd] ?? "") || /[.`_]/.test(text[index - 1] ?? token[0]);
    for (const word of words) {
      if (isFiller(word)) continue;
      const stemmed = stem(word);
      const term = termOf(stemmed);
      const worth = isCode ? 1 : worthInProse(stemmed);
      visit(term, "word", worth);
      if (previous) visit(pairTerm(previous, term), "phrase", (worth + previousWorth) / 2);
      [previous, previousWorth] = [term, worth];
    }
  }
}
