// How much of the workspace was understood.
import { setImmediate as breathe } from "node:timers/promises";
import type { Graph } from "../graph/graph.js";
import { CONFIDENCES, type Confidence } from "../graph/vocabulary.js";
import type { Problem } from "../graph/extracted-file.js";

/** A file's first problem, and how many more it has. */
export interface ProblemRow extends Problem {
  readonly file: string;
  readonly more: number;
}

type PerConfidence = Record<Confidence, number>;

export interface LanguageBinding {
  readonly language: string;
  readonly references: number;
  /** Each from 0 to 1. */
  readonly shares: PerConfidence;
  readonly calls: number;
  readonly call_shares: PerConfidence;
}

const FILES_BETWEEN_BREATHS = 256;

/** The commonest first. */
export function filesByLanguage(graph: Graph): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { language } of graph.files()) counts.set(language, (counts.get(language) ?? 0) + 1);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}

export function parseProblems(graph: Graph): ProblemRow[] {
  return graph
    .files()
    .flatMap(({ path, problems }) => (problems.length ? [{ file: path, ...problems[0], more: problems.length - 1 }] : []));
}

/** Reads every reference, so it lets cancellations and other messages through as it goes. */
export async function bindingByLanguage(graph: Graph, signal: AbortSignal): Promise<LanguageBinding[]> {
  const perConfidence = (value: (confidence: Confidence) => number): PerConfidence =>
    Object.fromEntries(CONFIDENCES.map((confidence) => [confidence, value(confidence)])) as PerConfidence;
  const tallies = new Map(
    Object.keys(filesByLanguage(graph)).map((name) => [name, { all: perConfidence(() => 0), calls: perConfidence(() => 0) }]),
  );
  for (const [index, file] of graph.files().entries()) {
    if (index % FILES_BETWEEN_BREATHS === 0) await breathe(undefined, { signal });
    const { all, calls } = tallies.get(file.language)!;
    for (const { kind, confidence } of graph.referencesIn(file)) {
      all[confidence]++;
      if (kind === "call") calls[confidence]++;
    }
  }
  const total = (tally: PerConfidence): number => Object.values(tally).reduce((sum, value) => sum + value);
  const shares = (tally: PerConfidence): PerConfidence =>
    perConfidence((name) => Number((tally[name] / (total(tally) || 1)).toFixed(4)));
  return [...tallies]
    .map(([language, { all, calls }]) => ({
      language,
      references: total(all),
      shares: shares(all),
      calls: total(calls),
      call_shares: shares(calls),
    }))
    .filter((binding) => binding.references > 0);
}
