// The words that people use to tell of any fault in any project. Code seldom has them, so their rarity there would mislead.
import { stem } from "../../../text/words.js";
import { COMMON_STEMS } from "../fitted-words.js";

/** Reports have these more often than commit messages do, from which the others are counted. */
const OF_REPORTS = `hi hello thanks thank please sorry think believe guess seems seem maybe perhaps probably really actually anyone
  someone am ve ll re don doesn didn isn wasn shouldn couldn wouldn won im reproduce reproduction repro minimal example sample steps
  expected expect actual behavior behaviour bug issue ticket problem description tried trying try got getting happy patch pr
  following above below here like just foo bar baz traceback understand sure look looks suggest propose workaround fine`;
const LEAST_WORTH = 0.15;

const worths = new Map<string, number>([
  ...COMMON_STEMS.map((word, rank): [string, number] => [
    word,
    LEAST_WORTH + (1 - LEAST_WORTH) * Math.sqrt(rank / COMMON_STEMS.length),
  ]),
  ...OF_REPORTS.split(/\s+/).map((word): [string, number] => [stem(word), LEAST_WORTH]),
]);

/** Up to 1, for a stem that says something of its own. */
export function worthInProse(stemmed: string): number {
  return worths.get(stemmed) ?? 1;
}
