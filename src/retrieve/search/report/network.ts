// The second look: a weighted sum of the signals, and one hidden layer through which they can depend on each other.
import { type Columns, meanOf, partOf } from "../columns.js";

export interface Network {
  /** By signal: its weight for each hidden unit, and last its weight in the sum. */
  readonly inputs: Readonly<Record<string, ArrayLike<number>>>;
  readonly biases: ArrayLike<number>;
  readonly outputs: ArrayLike<number>;
}

export interface Activity {
  readonly scores: Float64Array;
  /** For each candidate in turn, what each hidden unit is given. It passes on what is above zero. */
  readonly sums: Float64Array;
}

export function activityOf(columns: Columns, { inputs, biases, outputs }: Network, length: number): Activity {
  const units = biases.length;
  const scores = new Float64Array(length);
  const sums = new Float64Array(length * units);
  for (const [signal, column] of columns) {
    const weights = inputs[signal];
    for (let row = 0; row < length; row++) {
      const value = column[row];
      if (value === 0) continue;
      for (let unit = 0, at = row * units; unit < units; unit++) sums[at++] += weights[unit] * value;
      scores[row] += weights[units] * value;
    }
  }
  for (let row = 0, at = 0; row < length; row++)
    for (let unit = 0; unit < units; unit++) scores[row] += outputs[unit] * Math.max(0, (sums[at++] += biases[unit]));
  return { scores, sums };
}

export interface Explained {
  /** Beyond that of a candidate with the average of every signal. */
  readonly scores: Float64Array;
  /** They add up to the score. */
  readonly partsOf: (row: number) => Record<string, number>;
}

/** To share a score out, each hidden unit is taken as a straight line from the average candidate to the one in question. */
export function explainedScores(columns: Columns, network: Network, length: number): Explained {
  const { inputs, outputs } = network;
  const units = outputs.length;
  const { scores, sums } = activityOf(columns, network, length);
  const means = Array.from(columns, ([signal, column]): [string, number] => [signal, meanOf(column)]);
  const usual = activityOf(new Map(means.map(([signal, mean]) => [signal, Float32Array.of(mean)])), network, 1);
  const partsOf = (row: number): Record<string, number> => {
    const slopes = usual.sums.map((mean, unit) => {
      const own = sums[row * units + unit];
      return outputs[unit] * (own > 0 === mean > 0 ? Number(own > 0) : Math.max(own, mean) / Math.abs(own - mean));
    });
    const parts: Record<string, number> = {};
    for (const [signal, mean] of means) {
      const [weights, part] = [inputs[signal], partOf(signal)];
      let weight = weights[units];
      for (let unit = 0; unit < units; unit++) weight += weights[unit] * slopes[unit];
      parts[part] = (parts[part] ?? 0) + weight * (columns.get(signal)![row] - mean);
    }
    return parts;
  };
  return { scores: scores.map((score) => score - usual.scores[0]), partsOf };
}
