// How well single lines match a question, to quote the best of a symbol.
import type { Matches } from "./matches.js";
import { scanTerms, type TermSink, WITH_PAIRS } from "./scanner.js";
import type { Term } from "./words.js";

/** What lies further along a line is not shown. */
const MAX_SCANNED_CHARACTERS = 300;

export class LineScorer implements TermSink {
  private readonly terms = new Map<Term, { readonly concept: number; readonly worth: number }>();
  private readonly inLine = new Map<number, number>();

  constructor(matches: Matches) {
    [...matches.worths].forEach(([{ spellings }, worth], concept) => {
      for (const [term, share] of spellings) {
        if (worth * share > (this.terms.get(term)?.worth ?? 0)) this.terms.set(term, { concept, worth: worth * share });
      }
    });
  }

  score(line: string): number {
    if (this.inLine.size > 0) this.inLine.clear();
    scanTerms(line, 0, Math.min(line.length, MAX_SCANNED_CHARACTERS), WITH_PAIRS, this);
    let sum = 0;
    for (const worth of this.inLine.values()) sum += worth;
    return sum;
  }

  add(term: Term): void {
    const match = this.terms.get(term);
    if (match) this.inLine.set(match.concept, Math.max(match.worth, this.inLine.get(match.concept) ?? 0));
  }
}
