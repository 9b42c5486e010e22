// The terms of a report, and how it uses each.
import { isFiller, LONGEST_IDENTIFIER, pairTerm, splitWords, stem, type Term, termOf, wholeTerm } from "../../../text/words.js";
import { worthInProse } from "./common-words.js";
import type { Part, ReportLine } from "./read-report.js";

const DECLARED = /^[\s>.]*(?:(?:class|struct|const|let|var|val) (\w+)|\$?(\w+) :?= )/;
const STRING = /("[^"]*"|'[^']*')/;
const TOKEN = /([\p{L}\p{M}\p{N}_]+)/u;
/** Phrases are half of all terms, and those after this many tokens weigh too little to be read. */
const PHRASED_TOKENS = 600;
const MAX_KEPT_TOKENS = 20_000;

export class TermUse {
  /** How often each part has it. */
  title = 0;
  prose = 0;
  code = 0;
  log = 0;
  /** Up to 1, and less for a word that any report has. */
  worth = 0;
  /** It only stands in names that the sample declares, which tell of the reporter's program and not of this one. */
  isOwn = true;

  constructor(
    readonly term: Term,
    readonly kind: "word" | "identifier" | "phrase",
    /** The tokens before its first use. */
    readonly position: number,
    /** The identifier that it is a part of, or 0 if it ever stands alone. */
    public whole: Term,
  ) {}
}

export type ReportTerms = ReadonlyMap<Term, TermUse>;

interface Token {
  /** 0 for a single word. */
  readonly whole: Term;
  readonly terms: readonly Term[];
  readonly worths: readonly number[];
}

/** A number or a digest, which also ends a phrase. */
const NO_TOKEN: Token = { whole: 0, terms: [], worths: [] };
const tokens = new Map<string, Token>();

/** Makes the terms that the index's scanner would, and tells them apart. */
export function termsOfReport(lines: readonly ReportLine[]): ReportTerms {
  const reader = new TermReader(
    new Set(lines.flatMap(({ part, text }) => (part === "code" ? (DECLARED.exec(text)?.slice(1).join("") ?? []) : []))),
  );
  for (const { part, text } of lines) {
    // A sample's strings are the reporter's data, as what a program prints is.
    if (part === "code") text.split(STRING).forEach((piece, i) => reader.read(piece, i % 2 ? "log" : part));
    else reader.read(text, part);
  }
  return reader.uses;
}

/** The pairs of neighbouring words, by which a text is found where it is written. */
export function phrasesIn(text: string): Term[] {
  const phrases = new Set<Term>();
  let previous: Term = 0;
  const pieces = text.split(TOKEN);
  for (let at = 1; at < pieces.length; at += 2) {
    const token = readToken(pieces[at]);
    if (endsPhrase(pieces[at - 1], token)) previous = 0;
    for (const term of token.terms) {
      if (previous) phrases.add(pairTerm(previous, term));
      previous = term;
    }
  }
  return [...phrases];
}

/** Its words, but for fillers. */
export function termsOfName(name: string): readonly Term[] {
  return readToken(name).terms;
}

const endsPhrase = (gap: string, token: Token): boolean => token === NO_TOKEN || (gap !== " " && /[^ -]/.test(gap));

class TermReader {
  readonly uses = new Map<Term, TermUse>();
  private position = 0;

  constructor(private readonly ownNames: ReadonlySet<string>) {}

  read(text: string, part: Part): void {
    let previous: Term = 0;
    let previousWorth = 0;
    // Each token stands between two gaps.
    const pieces = text.split(TOKEN);
    for (let at = 1; at < pieces.length; at += 2, this.position++) {
      const before = pieces[at - 1];
      const token = readToken(pieces[at]);
      const { whole, terms, worths } = token;
      if (endsPhrase(before, token)) previous = 0;
      if (terms.length === 0 && !whole) continue;
      const isOwn = part !== "title" && this.ownNames.has(pieces[at]);
      const isCode = whole !== 0 || pieces[at + 1][0] === "(" || before.endsWith(".") || before.endsWith("`");
      if (whole) this.note(whole, "identifier", part, 1, isOwn, 0);
      for (let i = 0; i < terms.length; i++) {
        const worth = isCode ? 1 : worths[i];
        this.note(terms[i], "word", part, worth, isOwn, whole);
        if (previous && this.position < PHRASED_TOKENS)
          this.note(pairTerm(previous, terms[i]), "phrase", part, (worth + previousWorth) / 2, isOwn, i && whole);
        previous = terms[i];
        previousWorth = worth;
      }
    }
  }

  private note(term: Term, kind: TermUse["kind"], part: Part, worth: number, isOwn: boolean, whole: Term): void {
    let use = this.uses.get(term);
    if (!use) this.uses.set(term, (use = new TermUse(term, kind, this.position, whole)));
    use[part]++;
    use.worth = Math.max(use.worth, worth);
    use.isOwn &&= isOwn;
    if (!whole) use.whole = 0;
  }
}

function readToken(text: string): Token {
  let token = tokens.get(text);
  if (token) return token;
  if (text.length >= LONGEST_IDENTIFIER || /^\d/.test(text)) return NO_TOKEN;
  const words = splitWords(text);
  const stems = words.filter((word) => !isFiller(word)).map(stem);
  token = {
    whole: words.length > 1 ? wholeTerm(words) : 0,
    terms: stems.map(termOf),
    worths: stems.map(worthInProse),
  };
  if (tokens.size === MAX_KEPT_TOKENS) tokens.clear();
  // A slice of a report would keep the whole of it alive.
  tokens.set(Buffer.from(text).toString(), token);
  return token;
}
