// The other ways in which a workspace may spell a word of a question.
import { editDistance } from "../../base/nearest.js";
import type { WordSense } from "./english.js";
import type { SearchIndex } from "../../text/search-index.js";
import { abbreviationsOf, synonymsOf } from "./thesaurus.js";
import type { Weights } from "./weights.js";
import { pairTerm, stem, type Term, termOf } from "../../text/words.js";

/** Terms, and what a match of each is worth. */
export type Spellings = Map<Term, number>;

const MAX_COMPLETIONS = 12;
const MAX_CORRECTIONS = 4;
const SHORTEST_PART = 3;
const SHORTEST_ROOT = 5;

export function addSpelling(spellings: Spellings, term: Term, worth: number): void {
  if (worth > (spellings.get(term) ?? 0)) spellings.set(term, worth);
}

export function spellingsOf(word: string, sense: WordSense | undefined, index: SearchIndex, weights: Weights): Spellings {
  const own = stem(word);
  const spellings: Spellings = new Map([[termOf(own), 1]]);
  const add = (stemmed: string, worth: number): void => addSpelling(spellings, termOf(stemmed), worth);
  // An identifier of three or more parts is indexed as it is spelled.
  add(word, 1);
  for (const base of new Set([own, stem(sense?.lemma ?? word)])) {
    add(base, 1);
    for (const other of abbreviationsOf(base)) add(other, weights.abbreviation);
    for (const other of synonymsOf(base)) add(other, weights.synonym);
  }
  if (word.length < SHORTEST_PART) return spellings;

  const isKnown = index.has(termOf(own));
  const alike = weights.prefix || weights.kin ? index.stemsStartingWith(own.slice(0, SHORTEST_PART)) : [];
  const completions = own.length > SHORTEST_PART || !isKnown ? alike.filter((other) => other.startsWith(own)) : [];
  for (const other of completions.sort((a, b) => a.length - b.length).slice(0, MAX_COMPLETIONS)) add(other, weights.prefix);
  for (const other of alike) {
    if (other.length > SHORTEST_PART && word.startsWith(other)) add(other, weights.prefix);
    else if (areKin(own, other)) add(other, weights.kin);
  }
  for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
    const pair = pairTerm(termOf(stem(word.slice(0, cut))), termOf(stem(word.slice(cut))));
    if (index.has(pair)) addSpelling(spellings, pair, weights.compound);
  }
  if (
    !isKnown &&
    !sense?.isEnglish &&
    word.length > SHORTEST_PART &&
    ![...spellings].some(([term, worth]) => worth > weights.prefix && index.has(term))
  ) {
    for (const other of corrections(word, own, index)) add(other, weights.typo);
  }
  return spellings;
}

/** `resolut` and `resolv`: one root, with endings that the stemmer cannot bring together. */
function areKin(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same >= SHORTEST_ROOT && same + 1 >= Math.min(a.length, b.length) && same + 3 >= Math.max(a.length, b.length);
}

/** The stems of names that are the fewest slips away from a word that the workspace does not have. */
function corrections(word: string, own: string, index: SearchIndex): string[] {
  let allowed = word.length >= 8 ? 2 : 1;
  let nearest: string[] = [];
  for (const initial of new Set(word.slice(0, 2))) {
    for (const other of index.stemsStartingWith(initial)) {
      // A slip can keep the stemmer from seeing an ending, so the start of the word is compared too.
      const start = other.length >= 5 && word.length - other.length <= 5 ? word.slice(0, other.length) : word;
      const slips = Math.min(
        editDistance(own, other, allowed),
        start === word ? Infinity : editDistance(start, other, allowed) + 0.5,
      );
      if (slips >= allowed + 1) continue;
      if (slips < allowed) [allowed, nearest] = [Math.floor(slips), []];
      nearest.push(other);
    }
  }
  return nearest.sort((a, b) => b.length - a.length).slice(0, MAX_CORRECTIONS);
}
