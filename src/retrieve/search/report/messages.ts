// Finds where a text of a report is written: the string behind an error, or source that the reporter copied.
import type { SearchIndex } from "../../../text/search-index.js";
import { rarityOf } from "../file-matches.js";
import { Masses } from "./masses.js";
import { phrasesIn } from "./report-terms.js";

/** A phrase that more symbols have leads to none of them. */
const MAX_HOLDERS = 150;
const MAX_TEXTS = 80;
/** The rarity of about three rare phrases, at which a match is half certain. */
const TELLING_RARITY = 20;

/** Up to 1. A message has values filled in, so it is matched by its pairs of words and not as a whole. */
export function writersOf(index: SearchIndex, texts: readonly string[]): Masses {
  const writers = new Masses();
  for (const text of texts.slice(0, MAX_TEXTS)) {
    const phrases = phrasesIn(text);
    if (phrases.length < 2) continue;
    const [rarities, counts] = [new Masses(), new Masses()];
    for (const phrase of phrases) {
      const { count, symbols } = index.postings(phrase, MAX_HOLDERS + 1);
      if (count > MAX_HOLDERS) continue;
      const rarity = rarityOf(count, index.documentCount);
      for (let i = 0; i < count; i++) {
        rarities.add(symbols[i], rarity);
        counts.add(symbols[i], 1);
      }
    }
    for (const [symbol, count] of counts) {
      const rarity = rarities.of(symbol);
      if (count > 1) writers.raise(symbol, ((count / phrases.length) * rarity) / (rarity + TELLING_RARITY));
    }
  }
  return writers;
}
