// How much a term of a report says. BM25 asks only how rare it is; here that is one trait among others, whose powers are fitted.
import { TERM_WEIGHTS } from "../fitted-words.js";
import type { TermUse } from "./report-terms.js";

/** What is known of a term before its postings are read. */
export interface Estimate {
  readonly use: TermUse;
  readonly rarity: number;
  /** It is only a part of an identifier that the workspace has whole. */
  readonly isPartOfKnown: boolean;
  /** How many terms the report and the workspace share. */
  readonly others: number;
}

/** Counts of a term's postings. */
export interface Spread {
  readonly count: number;
  readonly files: number;
  readonly inProduct: number;
  /** Of those in the product. */
  readonly inNames: number;
  readonly inPaths: number;
}

const USUAL_RARITY = 5;
const USUAL_TERMS = 50;
const OPENING_TOKENS = 30;

const OF_USE: Readonly<Record<string, (term: Estimate) => number>> = {
  any: () => 1,
  others: ({ others }) => Math.log(others / USUAL_TERMS),
  rarity: ({ rarity }) => Math.log(rarity / USUAL_RARITY),
  identifier: ({ use }) => Number(use.kind === "identifier"),
  phrase: ({ use }) => Number(use.kind === "phrase"),
  title: ({ use }) => Number(use.title > 0),
  titleOfLong: ({ use, others }) => (use.title > 0 ? Math.log(others / USUAL_TERMS) : 0),
  titlePhrase: ({ use }) => Number(use.title > 0 && use.kind === "phrase"),
  prose: ({ use }) => Math.log1p(use.prose),
  code: ({ use }) => Math.log1p(use.code),
  onlyCode: ({ use }) => Number(use.title + use.prose === 0 && use.code > 0),
  onlyLog: ({ use }) => Number(use.title + use.prose + use.code === 0),
  worth: ({ use }) => Math.log(use.worth),
  own: ({ use }) => Number(use.isOwn),
  partOfKnown: ({ isPartOfKnown }) => Number(isPartOfKnown),
  late: ({ use }) => Math.log1p(use.position / OPENING_TOKENS),
};

const OF_SPREAD: Readonly<Record<string, (spread: Spread) => number>> = {
  clumped: ({ count, files }) => Math.log(count / files),
  inProduct: ({ count, inProduct }) => Math.log((inProduct + 1) / (count + 1)),
  single: ({ inProduct }) => 1 / Math.max(1, inProduct),
  inNames: ({ inNames, inProduct }) => Math.sqrt(inNames / (inProduct + 1)),
};

export const TERM_TRAITS: readonly string[] = [...Object.keys(OF_USE), ...Object.keys(OF_SPREAD)];

/** In the order of TERM_TRAITS, for fitting. */
export function traitsOf(estimate: Estimate, spread: Spread): number[] {
  return [...Object.values(OF_USE).map((trait) => trait(estimate)), ...Object.values(OF_SPREAD).map((trait) => trait(spread))];
}

function factorOf<Facts>(traits: Readonly<Record<string, (facts: Facts) => number>>): (facts: Facts) => number {
  const measures = Object.values(traits);
  const weights = Object.keys(traits).map((trait) => TERM_WEIGHTS[trait] ?? 0);
  return (facts) => {
    let sum = 0;
    for (let i = 0; i < measures.length; i++) sum += weights[i] * measures[i](facts);
    return Math.exp(sum);
  };
}

/** A term's weight is the product of these two. */
export const weightOfUse: (estimate: Estimate) => number = factorOf(OF_USE);
export const weightOfSpread: (spread: Spread) => number = factorOf(OF_SPREAD);
