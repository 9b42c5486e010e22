import { z } from "zod";
import type { Graph } from "../../graph/graph.js";
import type { Confidence } from "../../graph/vocabulary.js";
import { findChains, type Chain } from "../../retrieve/call-paths.js";
import type { StepKind } from "../../retrieve/dependants.js";
import { requireSymbol } from "../../retrieve/naming/resolve.js";

import { symbolRow, type SymbolRow } from "../../retrieve/rows.js";
import { integer, nonEmptyText } from "../arguments.js";
import { count, displayName, heading, joinLines, marks, place, shortId } from "../text.js";
import { defineTool } from "../tool.js";

/** All but the first step say how the step before reaches them. */
interface PathStep extends SymbolRow {
  readonly reference?: StepKind;
  /** In the file of the step before. */
  readonly call_line?: number;
  readonly confidence?: Confidence;
  readonly indirect?: boolean;
  readonly via?: string;
}

interface Paths {
  readonly from: SymbolRow;
  readonly to: SymbolRow;
  readonly paths: readonly (readonly PathStep[])[];
  readonly more: boolean;
  /** With no path: whether the search stopped at `max_depth`, the shortest path the other way, and what might close the gap. */
  readonly depth_reached?: boolean;
  readonly reverse?: readonly PathStep[];
  readonly name_only?: readonly { readonly file: string; readonly line: number; readonly name: string }[];
}

const PATHS_SHOWN = 3;
const GAPS_SHOWN = 5;
const STEP_WORDS: Partial<Record<StepKind, string>> = {
  callback: "passed as a value",
  encloses: "nested",
  use: "used",
  type: "as a type",
};

export const findPathTool = defineTool({
  name: "find_path",
  description: "How one symbol reaches another: the shortest call chains, through callbacks and overrides.",
  input: z.object({ from: nonEmptyText, to: nonEmptyText, max_depth: integer(1, 100).default(12) }),
  run(view, request): Paths {
    const { graph } = view;
    const [from, to] = [requireSymbol(view, request.from), requireSymbol(view, request.to)];
    const search = findChains(view, from, to, request.max_depth, PATHS_SHOWN);
    const paths = search.chains.map((chain) => stepsOf(graph, chain));
    const answer = { from: symbolRow(graph, from), to: symbolRow(graph, to), paths, more: search.hasMore };
    if (paths.length) return answer;
    const [reverse] = findChains(view, to, from, request.max_depth, 1).chains;
    return {
      ...answer,
      depth_reached: search.isCut,
      reverse: reverse && stepsOf(graph, reverse),
      name_only: search.gaps(GAPS_SHOWN).map(({ file, line, name }) => ({ file, line, name })),
    };
  },
  render({ from, to, paths, more, depth_reached: isCut, reverse, name_only: doubts = [] }, request) {
    if (!paths.length) {
      return joinLines(
        `no path found from ${place(from)} to ${place(to)}${isCut ? ` within ${count(request.max_depth, "step")}; a larger max_depth may find one` : ""}`,
        doubts.length > 0 &&
          `calls that are bound by name only may link them: ${doubts.map(({ name, file, line }) => `${name} at ${file}:${line}`).join(", ")}`,
        reverse && `the other way: ${chainLine(reverse)}`,
      );
    }
    const places = new Map(paths.flat().map((step) => [step.id, `  ${heading(step)}`]));
    return joinLines(paths.map(chainLine), more && "more paths of this length exist", [...places.values()]);
  },
});

function stepsOf(graph: Graph, { start, links }: Chain): PathStep[] {
  const rest = links.map(({ to, kind, line, confidence, through }) => ({
    ...symbolRow(graph, to),
    reference: kind,
    call_line: line,
    confidence,
    ...(through !== undefined && { indirect: true, via: graph.symbol(through).id }),
  }));
  return [symbolRow(graph, start), ...rest];
}

/** `Checkout.pay -:18-> Cart.total -:44-> taxFor` */
function chainLine(steps: readonly PathStep[]): string {
  const parts = steps.map((step) => {
    const name = step.kind === "file" ? step.file : displayName(step);
    if (!step.reference) return name;
    const how = step.reference !== "call" && (STEP_WORDS[step.reference] ?? step.reference);
    return `-:${step.call_line}-> ${name}${marks(how, step.via && `indirect, via ${shortId(step.via)}`)}`;
  });
  return parts.join(" ");
}
