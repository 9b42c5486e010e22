// What every fit here shares: a softmax over an example's candidates should give its answers the most chance.
// An example has `answers`, the rows that are right or -1 for one that is no candidate, and `files`, each row's file as a number.
import { chancesOf } from "#dist/retrieve/search/columns.js";
import { seededRandom } from "../incremental/edits.js";

const BATCH = 16;
/** How much it counts that the right file has the chance, beside the right symbol. */
const FILE_LOSS = 0.5;

/** Changes `weights` by Adam, in a seeded order. `addSlopes(example, slopes)` adds the slope of one example's loss by each. */
export function descend(all, weights, addSlopes, { epochs, step, decayOf }) {
  const examples = all.filter(({ answers }) => answers.some((row) => row >= 0));
  const [slopes, means, squares] = Array.from({ length: 3 }, () => new Float64Array(weights.length));
  const random = seededRandom(1);
  const rounds = Math.ceil((epochs * examples.length) / BATCH);
  let order = [];
  for (let round = 1; round <= rounds; round++) {
    slopes.fill(0);
    for (let i = 0; i < BATCH; i++) {
      if (order.length === 0) order = examples.map((example) => [random(), example]).sort((a, b) => a[0] - b[0]);
      addSlopes(order.pop()[1], slopes);
    }
    const [size, known] = [(step * (1 - round / rounds)) / (1 - 0.9 ** round), 1 - 0.998 ** round];
    for (let i = 0; i < weights.length; i++) {
      const slope = slopes[i] / BATCH + decayOf(i) * weights[i];
      means[i] += 0.1 * (slope - means[i]);
      squares[i] += 0.002 * (slope * slope - squares[i]);
      weights[i] -= (size * means[i]) / (Math.sqrt(squares[i] / known) + 1e-6);
    }
  }
}

/** The slope of the loss by each candidate's score. */
export function errorsOf({ answers: all, files }, scores) {
  const answers = all.filter((row) => row >= 0);
  const errors = chancesOf(scores);
  const rightFiles = answers.map((row) => files[row]);
  let inFiles = 1e-12;
  for (let row = 0; row < errors.length; row++) if (rightFiles.includes(files[row])) inFiles += errors[row];
  for (let row = 0; row < errors.length; row++)
    errors[row] *= 1 + FILE_LOSS - (rightFiles.includes(files[row]) ? FILE_LOSS / inFiles : 0);
  for (const row of answers) errors[row] -= 1 / answers.length;
  return errors;
}

export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
