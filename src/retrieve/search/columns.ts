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

export function partOf(signal: string): string {
  return signal.slice(0, signal.indexOf("."));
}

export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / (values.length || 1);
}

/** What the signals add to each candidate's score beyond what they add to the average candidate's. */
export function liftsOf(columns: Columns, weights: FittedWeights, length: number): Float64Array {
  const scores = scoresOf(columns, weights, length);
  const mean = meanOf(scores);
  return scores.map((score) => score - mean);
}

/** Takes scores that are logarithms of odds, and gives shares of 1. */
export function chancesOf(scores: Float64Array): Float64Array {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, own) => sum + own, 0);
  return odds.map((own) => own / total);
}
