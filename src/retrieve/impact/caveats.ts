// What an impact answer may be missing, in sentences that name the cause.
import type { Graph } from "../../graph/graph.js";
import { namesakes } from "../references.js";
import { count, someOf } from "../text.js";
import type { WorkspaceView } from "../view.js";
import type { Change } from "./changes.js";
import type { Diff } from "./diff.js";
import { doubtCaveats } from "./doubts.js";
import type { Reached } from "./walk.js";

export interface Findings {
  readonly changes: readonly Change[];
  readonly reached: readonly Reached[];
  /** Set when the depth kept the walk from something. */
  readonly cutAtDepth: number | undefined;
  readonly diff: Diff | undefined;
}

export function caveatsOf(
  view: WorkspaceView,
  { changes, reached, cutAtDepth, diff }: Findings,
): { uncertain: string[]; nameOnly: number } {
  const doubts = doubtfulUses(view.graph, changes);
  const others = diff?.otherFiles ?? [];
  const uncertain = [
    ...doubtCaveats(view, changes, reached),
    others.length > 0 && `${count(others.length, "changed file")} not followed, as no code was read there: ${someOf(others, 6)}`,
    ...limitCaveats(cutAtDepth, diff),
  ].filter((caveat) => typeof caveat === "string");
  return { uncertain, nameOnly: [...doubts.values()].reduce((sum, amount) => sum + amount, 0) };
}

/** What the request itself leaves out. */
export function limitCaveats(cutAtDepth: number | undefined, diff: Diff | undefined): string[] {
  return [
    cutAtDepth && `more lies beyond depth ${cutAtDepth}; raise depth, or set tests for every test file`,
    diff?.passedOver.length && `the diff leaves out ${someOf(diff.passedOver, 3)}`,
    diff?.endsAtWorkingTree === false &&
      "a range of commits leaves out uncommitted work; dependants are those of the working tree",
  ].filter((caveat) => typeof caveat === "string");
}

/** For each changed name, how many references have it and an unknown receiver. The walk did not follow them. */
function doubtfulUses(graph: Graph, changes: readonly Change[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { row, seeds, leftovers } of changes) {
    if (leftovers?.doubtful) counts.set(row.was?.replace(/^.*[#.]/, "") ?? row.name, leftovers.doubtful);
    for (const seed of row.change === "added" ? [] : seeds) {
      const name = graph.name(graph.kind(seed) === "constructor" ? graph.container(seed) : seed);
      if (counts.has(name)) continue;
      counts.set(name, namesakes(graph, seed).filter(({ confidence }) => confidence === "name_only").length);
    }
  }
  return counts;
}
