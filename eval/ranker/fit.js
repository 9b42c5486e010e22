// Fits the weights of a sum of signals, so that a softmax over an example's candidates gives its answers the most chance.
// An example is { columns, answers, files }: the signals, the rows that are right, and each row's file as a number.
import { chancesOf, scoresOf } from "#dist/retrieve/search/columns.js";
import { spread } from "#dist/retrieve/search/report/ties.js";
import { seededRandom } from "../incremental/edits.js";

const EPOCHS = 5;
const BATCH = 16;
const STEP = 0.08;
const DECAY = 3e-4;
/** How much it counts that the right file has the chance, beside the right symbol. */
const FILE_LOSS = 0.5;

/** Adam, from a fixed seed. `offsets` in an example are added to its scores as they are. */
export function fitWeights(all, { start = {}, epochs = EPOCHS, decay = DECAY, fileLoss = FILE_LOSS } = {}) {
  const examples = all.filter(({ answers }) => answers.some((row) => row >= 0));
  const signals = [...new Set(examples.flatMap(({ columns }) => [...columns.keys()]))].sort();
  const zeros = () => Object.fromEntries(signals.map((signal) => [signal, 0]));
  const [weights, means, squares] = [{ ...zeros(), ...start }, zeros(), zeros()];
  const random = seededRandom(1);
  const steps = Math.ceil((epochs * examples.length) / BATCH);
  let order = [];
  for (let step = 1; step <= steps; step++) {
    const gradient = zeros();
    for (let i = 0; i < BATCH; i++) {
      if (order.length === 0) order = examples.map((example) => [random(), example]).sort((a, b) => a[0] - b[0]);
      addGradient(order.pop()[1], weights, fileLoss, gradient);
    }
    for (const signal of signals) {
      const slope = gradient[signal] / BATCH + decay * weights[signal];
      means[signal] += 0.1 * (slope - means[signal]);
      squares[signal] += 0.002 * (slope ** 2 - squares[signal]);
      const spreadOfSlope = Math.sqrt(squares[signal] / (1 - 0.998 ** step)) + 1e-6;
      weights[signal] -= (STEP * (1 - step / steps) * means[signal]) / (1 - 0.9 ** step) / spreadOfSlope;
    }
  }
  return weights;
}

export function scoresFor({ columns, files, offsets }, weights) {
  const scores = scoresOf(columns, weights, files.length);
  return offsets ? scores.map((score, row) => score + offsets[row]) : scores;
}

function addGradient(example, weights, fileLoss, gradient) {
  const { columns, files } = example;
  const answers = example.answers.filter((row) => row >= 0);
  const chances = chancesOf(scoresFor(example, weights));
  const rightFiles = answers.map((row) => files[row]);
  const inFiles = chances.reduce((sum, chance, row) => sum + (rightFiles.includes(files[row]) ? chance : 0), 1e-12);
  const errors = chances.map(
    (chance, row) => chance * (1 + fileLoss - (rightFiles.includes(files[row]) ? fileLoss / inFiles : 0)),
  );
  for (const row of answers) errors[row] -= 1 / answers.length;
  for (const [signal, column] of columns) {
    let sum = 0;
    for (let row = 0; row < column.length; row++) sum += errors[row] * column[row];
    gradient[signal] += sum;
  }
}

/** The example as the second look sees it. */
export function afterFirstLook(example, first) {
  return { ...example, columns: new Map([...example.columns, ...spread(example.ties, chancesOf(scoresFor(example, first)))]) };
}

export function fitBothLooks(examples, options) {
  const first = fitWeights(examples, options);
  const seen = examples.map((example) => afterFirstLook(example, first));
  return { first, second: fitWeights(seen, { ...options, start: first }) };
}

/** The measures of `graphrag eval` for issues. An answer that is no candidate has row -1, and its file may have none. */
export function measuresOf({ answers, answerFiles, files }, scores) {
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 50);
  const fileOrder = [...new Set(order.map((row) => files[row]))];
  const worst = (ranks) => Math.max(...ranks.map((rank) => (rank < 0 ? Infinity : rank + 1)));
  const fileRank = worst(answerFiles.map((file) => fileOrder.indexOf(file)));
  const rank = worst(answers.map((row) => order.indexOf(row)));
  return {
    "file@1": fileRank <= 1,
    "file@5": fileRank <= 5,
    "function@1": rank <= 1,
    "function@10": rank <= 10,
    "function@30": rank <= 30,
    candidate: !answers.includes(-1),
  };
}

export function percentsOf(results) {
  const percent = (measure) => ((100 * results.filter((result) => result[measure]).length) / results.length).toFixed(1);
  return Object.keys(results[0])
    .map((measure) => `${measure} ${percent(measure)}`)
    .join("  ");
}
