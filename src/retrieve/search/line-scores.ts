// How well single lines match a question, to quote the best of a symbol.
import type { Spellings } from "./spellings.js";
import { scanTerms, WITH_PAIRS } from "../../text/scanner.js";
import type { Term } from "../../text/words.js";

/** What lies further along a line is not shown. */
const MAX_SCANNED_CHARACTERS = 300;
const SIEVE_MASK = 1023;

/** The spellings of each idea of a query, and what it is worth. */
export type Worths = readonly (readonly [Spellings, number])[];

export class LineScorer {
  private readonly terms = new Map<Term, { readonly concept: number; readonly worth: number }>();
  /** By a term's low bits: whether it may be one of the question's, as few are. */
  private readonly sieve = new Uint8Array(SIEVE_MASK + 1);

  constructor(worths: Worths) {
    worths.forEach(([spellings, worth], concept) => {
      for (const [term, share] of spellings) {
        if (worth * share > (this.terms.get(term)?.worth ?? 0)) this.terms.set(term, { concept, worth: worth * share });
        this.sieve[term & SIEVE_MASK] = 1;
      }
    });
  }

  score(line: string): number {
    const { terms, termCount } = scanTerms(line, 0, Math.min(line.length, MAX_SCANNED_CHARACTERS), WITH_PAIRS);
    let byConcept: Map<number, number> | undefined;
    for (let index = 0; index < termCount; index++) {
      const match = this.sieve[terms[index] & SIEVE_MASK] && this.terms.get(terms[index]);
      if (match) (byConcept ??= new Map()).set(match.concept, Math.max(match.worth, byConcept.get(match.concept) ?? 0));
    }
    let sum = 0;
    if (byConcept) for (const worth of byConcept.values()) sum += worth;
    return sum;
  }
}
