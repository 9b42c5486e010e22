// Fits how much a term says, by its traits. A candidate's score is the weighted sum of its matches, and what it is in itself.
import { TERM_TRAITS } from "#dist/retrieve/search/report/term-weights.js";
import { descend, dot, errorsOf } from "./descend.js";
import { MATCH_UNIT } from "./examples.js";
import { signalsOf } from "./fit.js";

const DESCENT = { epochs: 4, step: 0.03, decayOf: () => 1e-3 };
/** Fitted beside the terms and then dropped, so that no term has to stand in for them. */
const STANDING = /^(?:prior|centrality|frame)\./;
/** It starts as BM25, with weights that are small beside what the fit will tell. */
const START = { any: -1, rarity: 1 };

export function fitTerms(examples) {
  const signals = signalsOf(examples).filter((signal) => STANDING.test(signal));
  const weights = Float64Array.from([...TERM_TRAITS, ...signals], (name) => START[name] ?? 0);
  const first = TERM_TRAITS.length;
  descend(
    examples,
    weights,
    (example, slopes) => {
      const { traits, matches, columns, files } = example;
      const { length } = files;
      const scores = new Float64Array(length);
      const standing = signals.map((signal) => columns.get(signal) ?? []);
      standing.forEach((column, i) => addScaled(scores, column, weights[first + i]));
      const lines = traits.map((_, line) => matches.subarray(line * length, (line + 1) * length));
      const worths = traits.map((own) => Math.exp(dot(own, weights)) * MATCH_UNIT);
      lines.forEach((line, i) => addScaled(scores, line, worths[i]));
      const errors = errorsOf(example, scores);
      standing.forEach((column, i) => (slopes[first + i] += dot(column, errors)));
      lines.forEach((line, i) => addScaled(slopes, traits[i], worths[i] * dot(line, errors)));
    },
    DESCENT,
  );
  return Object.fromEntries(TERM_TRAITS.map((trait, i) => [trait, weights[i]]));
}

function addScaled(sums, values, factor) {
  for (let i = 0; i < values.length; i++) sums[i] += factor * values[i];
}
