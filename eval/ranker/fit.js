// Fits the two looks at a report's candidates. An example has `columns`, the signals, and what `descend` needs.
import { chancesOf, meanOf, scoresOf } from "#dist/retrieve/search/columns.js";
import { activityOf } from "#dist/retrieve/search/report/network.js";
import { spread } from "#dist/retrieve/search/report/ties.js";
import { seededRandom } from "../incremental/edits.js";
import { descend, dot, errorsOf } from "./descend.js";

const DECAY = 3e-4;
const HIDDEN_DECAY = 2e-3;
const UNITS = 16;
/** The second look learns from this many of the first one's best, and from one in so many of the rest. */
const LEADING_ROWS = 60;
const TAIL_STRIDE = 16;

export const signalsOf = (examples) => [...new Set(examples.flatMap(({ columns }) => [...columns.keys()]))].sort();

/** A weighted sum. `offsets` in an example are added to its scores as they are. */
export function fitWeights(examples) {
  const signals = signalsOf(examples);
  const weights = new Float64Array(signals.length);
  const named = () => Object.fromEntries(signals.map((signal, i) => [signal, weights[i]]));
  const addSlopes = (example, slopes) => {
    const errors = errorsOf(example, scoresFor(example, named()));
    signals.forEach((signal, i) => example.columns.has(signal) && (slopes[i] += dot(example.columns.get(signal), errors)));
  };
  descend(examples, weights, addSlopes, { epochs: 3, step: 0.06, decayOf: () => DECAY });
  return named();
}

export function scoresFor({ columns, files, offsets }, weights) {
  const scores = scoresOf(columns, weights, files.length);
  return offsets ? scores.map((score, row) => score + offsets[row]) : scores;
}

/** The signals are taken less their means while it learns, so that every unit starts out active for about half of the rows. */
function fitNetwork(examples, first) {
  const signals = signalsOf(examples);
  const means = signals.map(
    (signal) => examples.reduce((sum, { columns }) => sum + meanOf(columns.get(signal) ?? []), 0) / examples.length,
  );
  const size = UNITS + 1;
  const [biasesAt, outputsAt] = [signals.length * size, signals.length * size + UNITS];
  const isDirect = (at) => at < biasesAt && at % size === UNITS;
  const random = seededRandom(2);
  const weights = Float64Array.from({ length: outputsAt + UNITS }, (_, at) =>
    isDirect(at) ? (first[signals[Math.floor(at / size)]] ?? 0) : (random() - 0.5) / 3,
  );
  const inputs = Object.fromEntries(signals.map((signal, i) => [signal, weights.subarray(i * size, (i + 1) * size)]));
  const outputs = weights.subarray(outputsAt);
  const network = () => {
    const biases = weights.slice(biasesAt, outputsAt);
    means.forEach((mean, i) => {
      for (let unit = 0; unit < UNITS; unit++) biases[unit] -= mean * weights[i * size + unit];
    });
    return { inputs, biases, outputs };
  };
  const addSlopes = (example, slopes) => {
    const { columns, offsets } = example;
    const { scores, sums } = activityOf(columns, network(), offsets.length);
    const errors = errorsOf(
      example,
      scores.map((score, row) => score + offsets[row]),
    );
    const ofBiases = new Float64Array(UNITS);
    // From here on, a sum holds the slope of the loss by itself.
    for (let at = 0; at < sums.length; at++) {
      const [unit, error] = [at % UNITS, sums[at] > 0 ? errors[Math.floor(at / UNITS)] : 0];
      slopes[outputsAt + unit] += error * sums[at];
      ofBiases[unit] += sums[at] = error * outputs[unit];
    }
    ofBiases.forEach((slope, unit) => (slopes[biasesAt + unit] += slope));
    signals.forEach((signal, i) => {
      for (let unit = 0; unit < UNITS; unit++) slopes[i * size + unit] -= means[i] * ofBiases[unit];
      const column = columns.get(signal);
      for (let row = 0; column && row < column.length; row++) {
        const value = column[row];
        if (value === 0) continue;
        for (let unit = 0; unit < UNITS; unit++) slopes[i * size + unit] += value * sums[row * UNITS + unit];
        slopes[i * size + UNITS] += value * errors[row];
      }
    });
  };
  descend(examples, weights, addSlopes, { epochs: 5, step: 0.012, decayOf: (at) => (isDirect(at) ? DECAY : HIDDEN_DECAY) });
  return network();
}

const columnsAfter = ({ columns, ties }, scores) => new Map([...columns, ...spread(ties, chancesOf(scores))]);

/** The example as the second look learns from it. A row of the tail stands for those that were passed over. */
function shortened(example, first) {
  const scores = scoresFor(example, first);
  const isTail = (row, place) => place >= LEADING_ROWS && !example.answers.includes(row);
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  const rows = order.filter((row, place) => !isTail(row, place) || place % TAIL_STRIDE === 0);
  const columns = [...columnsAfter(example, scores)].map(([signal, column]) => {
    const kept = new Float32Array(rows.length);
    for (let i = 0; i < rows.length; i++) kept[i] = column[rows[i]];
    return [signal, kept];
  });
  const answers = example.answers.map((row) => rows.indexOf(row));
  const offsets = rows.map((row, place) => (isTail(row, place) ? Math.log(TAIL_STRIDE) : 0));
  return { columns: new Map(columns), files: rows.map((row) => example.files[row]), answers, offsets };
}

export function fitBothLooks(examples) {
  const first = fitWeights(examples);
  const seen = examples.map((example) => shortened(example, first));
  return { first, second: fitNetwork(seen, first) };
}

export function secondScores(example, { first, second }) {
  const known = [...columnsAfter(example, scoresFor(example, first))].filter(([signal]) => signal in second.inputs);
  return activityOf(new Map(known), second, example.files.length).scores;
}
