import { z } from "zod";
import type { Graph } from "../../graph/graph.js";
import type { Confidence } from "../../graph/vocabulary.js";
import { findChains, type Chain, type ChainSearch } from "../../retrieve/call-paths.js";
import type { StepKind } from "../../retrieve/dependants.js";
import { linkOf } from "../../retrieve/links.js";
import { requireSymbol } from "../../retrieve/naming/resolve.js";

import { symbolRow, type SymbolRow } from "../../graph/rows.js";
import { integer, nonEmptyText } from "../arguments.js";
import { count, displayName, heading, joinLines, linkWords, marks, place, shortId } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

/** All but the first step say how the step before reaches them. */
interface PathStep extends SymbolRow {
  readonly reference?: StepKind;
  /** In the file of the step before. */
  readonly call_line?: number;
  readonly confidence?: Confidence;
  readonly indirect?: boolean;
  readonly via?: string;
  readonly link?: string;
}

interface Paths {
  readonly from: SymbolRow;
  readonly to: SymbolRow;
  readonly paths: readonly (readonly PathStep[])[];
  readonly more: boolean;
  /** With no path: whether the search stopped at `max_depth`, the shortest path the other way, and one through calls by name only. */
  readonly depth_reached?: boolean;
  readonly reverse?: readonly PathStep[];
  readonly guess?: readonly PathStep[];
}

const PATHS_SHOWN = 3;
/** With enough steps, guesses lead from anything to anything. */
const LONGEST_GUESS = 6;

const STEP_WORDS: Partial<Record<StepKind, string>> = {
  callback: "passed as a value",
  encloses: "nested",
  use: "used",
  type: "as a type",
};

export const findPathTool = defineTool({
  name: "find_path",
  isThorough: true,
  description: "How one symbol reaches another: the shortest call chains, through callbacks, overrides and HTTP.",
  input: z.object({ from: nonEmptyText, to: nonEmptyText, max_depth: integer(1, 100).default(12) }),
  run(view, request): Paths {
    const { graph } = view;
    const [from, to] = [requireSymbol(view, request.from), requireSymbol(view, request.to)];
    const maxDepth = request.max_depth;
    const search = findChains(view, from, to, { maxDepth, most: PATHS_SHOWN });
    const paths = search.chains.map((chain) => stepsOf(graph, chain));
    const answer = { from: symbolRow(graph, from), to: symbolRow(graph, to), paths, more: search.hasMore };
    if (paths.length) return answer;
    const first = ({ chains }: ChainSearch): PathStep[] | undefined => chains[0] && stepsOf(graph, chains[0]);
    return {
      ...answer,
      depth_reached: search.isCut,
      reverse: first(findChains(view, to, from, { maxDepth, most: 1 })),
      guess: first(findChains(view, from, to, { maxDepth: Math.min(maxDepth, LONGEST_GUESS), most: 1, guesses: true })),
    };
  },
  render({ from, to, paths, more, depth_reached: isCut, reverse, guess }, request) {
    if (!paths.length) {
      return joinLines(
        `no path found from ${place(from)} to ${place(to)}${isCut ? ` within ${count(request.max_depth, "step")}; a larger max_depth may find one` : ""}`,
        !guess && "calls of parameters and of values with no known type are not followed, so a path may exist at run time",
        guess && `a guess, to be checked: ${chainLine(guess)}`,
        reverse && `the other way: ${chainLine(reverse)}`,
        places([guess ?? [], reverse ?? []]),
      );
    }
    return joinLines(paths.map(chainLine), more && "more paths of this length exist", places(paths));
  },
});

function stepsOf(graph: Graph, { start, links }: Chain): PathStep[] {
  const rest = links.map(({ from, to, kind, line, confidence, through }) => ({
    ...symbolRow(graph, to),
    reference: kind,
    call_line: line,
    confidence,
    link: linkOf(graph, from, through ?? to, kind),
    ...(through !== undefined && { indirect: true, via: graph.symbol(through).id }),
  }));
  return [symbolRow(graph, start), ...rest];
}

function places(paths: Paths["paths"]): string[] {
  return [...new Set(paths.flat().map((step) => `  ${heading(step)}`))];
}

/** `Checkout.pay -:18-> Cart.total -:44-> taxFor` */
function chainLine(steps: readonly PathStep[]): string {
  const parts = steps.map((step) => {
    const name = step.kind === "file" ? step.file : displayName(step);
    if (!step.reference) return name;
    const how = step.link
      ? linkWords(step.reference, step.link, step)
      : step.reference !== "call" && (STEP_WORDS[step.reference] ?? step.reference);
    return `-:${step.call_line}-> ${name}${marks(how, step.confidence === "name_only" && "by name only", step.via && `indirect, via ${shortId(step.via)}`)}`;
  });
  return parts.join(" ");
}
