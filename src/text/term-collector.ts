// Gathers the distinct terms of one symbol after another, and where in the symbol each occurs.
import { withRoom } from "../base/arrays.js";
import { scanTerms } from "./scanner.js";

/**
 * One byte says where a term occurs in a symbol. For a file's own symbol, the name is the file's and the container is its folder.
 * The doc holds a count up to 3, and the body an index into BODY_COUNTS.
 */
export enum Field {
  name = 0x80,
  container = 0x40,
  signature = 0x20,
  doc = 0x18,
  body = 0x07,
}
export const DOC_SHIFT = 3;
export const BODY_COUNTS: readonly number[] = [0, 1, 2, 3, 5, 8, 14, 28];
const BODY_LEVELS = new Uint8Array(22).map((_, count) => [0, 1, 2, 3, 4, 7, 11, 21].findLastIndex((least) => least <= count));
const MAX_BODY_COUNT = BODY_LEVELS.length - 1;

/** Few enough to stay in the processor's nearest cache, which is why each symbol starts with these again. */
const FIRST_SLOTS = 1 << 11;

/** Its arrays are reused from file to file. */
export class TermCollector {
  terms: Int32Array = new Int32Array(1 << 14);
  fields: Uint8Array = new Uint8Array(1 << 14);
  length: number = 0;
  private bodyCounts: Uint8Array = new Uint8Array(1 << 14);
  /** Open addressing. A slot holds a position in `terms`, and is free unless that is one of the current symbol's. */
  private slots: Int32Array = new Int32Array(FIRST_SLOTS);
  private mask: number = FIRST_SLOTS - 1;
  private first: number = 0;

  startFile(): void {
    this.length = 0;
    this.slots.fill(-1, 0, FIRST_SLOTS);
  }

  startSymbol(): void {
    this.first = this.length;
    this.mask = FIRST_SLOTS - 1;
  }

  /** Returns how many words the stretch holds. */
  scan(field: number, text: string, options: number, start: number = 0, end: number = text.length): number {
    if (start >= end) return 0;
    const { terms, termCount, wordCount } = scanTerms(text, start, end, options);
    if (this.length + termCount > this.terms.length) this.reserve(this.length + termCount);
    const { fields, bodyCounts } = this;
    for (let index = 0; index < termCount; index++) {
      const at = this.positionOf(terms[index]);
      if (field === Field.body) {
        if (bodyCounts[at] < MAX_BODY_COUNT) bodyCounts[at]++;
      } else if (field !== Field.doc) fields[at] |= field;
      else if ((fields[at] & Field.doc) !== Field.doc) fields[at] += 1 << DOC_SHIFT;
    }
    return wordCount;
  }

  /** Returns where the symbol's terms end. */
  endSymbol(): number {
    const { fields, bodyCounts, length } = this;
    for (let at = this.first; at < length; at++) fields[at] |= BODY_LEVELS[bodyCounts[at]];
    return length;
  }

  private positionOf(term: number): number {
    const { slots, terms, mask, first } = this;
    let slot = (term ^ (term >>> 16)) & mask;
    for (; slots[slot] >= first; slot = (slot + 1) & mask) if (terms[slots[slot]] === term) return slots[slot];
    const at = (slots[slot] = this.length++);
    terms[at] = term;
    this.fields[at] = this.bodyCounts[at] = 0;
    if (2 * (at - first) > mask) this.growSlots();
    return at;
  }

  private reserve(length: number): void {
    this.terms = withRoom(this.terms, length);
    this.fields = withRoom(this.fields, length);
    this.bodyCounts = withRoom(this.bodyCounts, length);
  }

  private growSlots(): void {
    const mask = (this.mask = 4 * this.mask + 3);
    const slots = (this.slots = withRoom(this.slots, mask + 1).fill(-1, 0, mask + 1));
    for (let at = this.first; at < this.length; at++) {
      let slot = (this.terms[at] ^ (this.terms[at] >>> 16)) & mask;
      while (slots[slot] >= 0) slot = (slot + 1) & mask;
      slots[slot] = at;
    }
  }
}
