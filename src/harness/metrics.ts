// The measures. A rank counts from 0, and -1 means not found.
import { isComment } from "../retrieve/context/comments.js";

/** A function counts as delivered when this share of its code lines is in the answer. */
const DELIVERED_SHARE = 0.8;
/** A shorter line, such as a closing brace, is found in any answer. */
const LEAST_LINE_LENGTH = 8;

export function reciprocalRank(rank: number): number {
  return rank < 0 ? 0 : 1 / (rank + 1);
}

export function hitWithin(rank: number, count: number): number {
  return Number(rank >= 0 && rank < count);
}

/** Takes the rank of each right answer within the first `depth`. */
export function ndcg(ranks: readonly number[], depth: number): number {
  const gain = (sum: number, rank: number): number => sum + hitWithin(rank, depth) / Math.log2(Math.max(rank, 0) + 2);
  return ranks.reduce(gain, 0) / ranks.map((_, ideal) => ideal).reduce(gain, 0);
}

export function isDelivered(source: readonly string[], answer: string): boolean {
  const all = [...new Set(source.map((line) => line.trim()))];
  const code = all.filter((line) => line.length >= LEAST_LINE_LENGTH && !isComment(line));
  const lines = code.length > 0 ? code : all;
  return lines.filter((line) => answer.includes(line)).length >= DELIVERED_SHARE * lines.length;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
