// Signals with fitted weights. A signal is named `part.detail`, and `explain` shows the sum for each part.

/** By signal, a value for each candidate. */
export type Columns = Map<string, Float32Array>;
export type FittedWeights = Readonly<Record<string, number>>;

export function scoresOf(columns: Columns, weights: FittedWeights, length: number): Float64Array {
  const scores = new Float64Array(length);
  for (const [signal, column] of columns) {
    const weight = weights[signal] ?? 0;
    for (let row = 0; row < length; row++) scores[row] += weight * column[row];
  }
  return scores;
}

/** By part, what it adds to each candidate's score beyond what it adds to the average candidate's. */
export function partsOf(columns: Columns, weights: FittedWeights, length: number): Map<string, Float64Array> {
  const parts = new Map<string, Float64Array>();
  for (const [signal, column] of columns) {
    const [part] = signal.split(".");
    const sums = parts.get(part) ?? parts.set(part, new Float64Array(length)).get(part)!;
    const weight = weights[signal] ?? 0;
    let mean = 0;
    for (let row = 0; row < length; row++) mean += column[row] / length;
    for (let row = 0; row < length; row++) sums[row] += weight * (column[row] - mean);
  }
  return parts;
}

/** Takes scores that are logarithms of odds, and gives shares of 1. */
export function chancesOf(scores: Float64Array): Float64Array {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, own) => sum + own, 0);
  return odds.map((own) => own / total);
}
