// The measures for bug reports, as the papers on finding the code behind an issue define them: a report counts only if all that
// its fix changed is among the first hits.
import type { GraphSymbol } from "../graph/graph.js";
import type { ContextSource } from "../retrieve/context/build-context.js";
import { countTokens } from "../retrieve/tokens.js";
import { hitWithin, isDelivered, mean } from "./metrics.js";
import type { Issue } from "./suite.js";
import type { System } from "./system.js";

/** Enough to hold five different files. */
const HITS = 50;

type Changed = Issue["functions"][number];

export function measureIssue(
  { graph, lines }: ContextSource,
  system: System,
  { text, files, functions }: Issue,
  budgets: readonly number[],
): [measure: string, value: number][] {
  const hits = system.search(text, HITS);
  const hitFiles = [...new Set(hits.map((hit) => hit.file))];
  const allWithin = (name: string, ranks: readonly number[], counts: readonly number[]): [string, number][] =>
    counts.map((count) => [`${name}@${count}`, Math.min(...ranks.map((rank) => hitWithin(rank, count)))]);
  const ofFiles = allWithin(
    "file",
    files.map((file) => hitFiles.indexOf(file)),
    [1, 3, 5],
  );
  if (functions.length === 0) return ofFiles;

  const ranks = functions.map((changed) => hits.findIndex((hit) => isHitOn(hit, changed)));
  const isIn = (answer: string, { file, line, end, doc: [docLine, docEnd] = [0, 0] }: Changed): boolean => {
    const source = graph.file(file) ? lines(file).slice(line - 1, end) : [];
    return (
      source.length > 0 &&
      isDelivered(
        source.filter((_, i) => line + i < docLine || line + i > docEnd),
        answer,
      )
    );
  };
  const ofContext = budgets.map((budget): [string, number] => {
    const answer = system.context(text, budget);
    return [
      `context@${budget}`,
      countTokens(answer) > budget ? 0 : mean(functions.map((changed) => Number(isIn(answer, changed)))),
    ];
  });
  return [...ofFiles, ...allWithin("function", ranks, [5, 10]), ...ofContext];
}

/** A function that is nested in a changed one counts for it. */
function isHitOn(hit: GraphSymbol, { file, line, end, classLine }: Changed): boolean {
  return hit.file === file && ((hit.line >= line && hit.line <= end) || hit.line === classLine);
}
