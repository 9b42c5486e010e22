// What a diff leaves broken, and the tests to run for it: all that a hook or a pull request needs of an impact.
import { spellingOnDisk } from "../../ingest/files/read.js";
import type { WorkspaceView } from "../view.js";
import { findBroken } from "./broken/find-broken.js";
import type { BrokenSite } from "./broken/finding.js";
import { limitCaveats } from "./caveats.js";
import { changesOfDiff } from "./changes.js";
import { readDiff } from "./diff.js";
import { changedBy } from "./tests/changed.js";
import { chooseTests } from "./tests/choose-tests.js";

export interface Check {
  readonly broken: readonly BrokenSite[];
  /** The certain ones first. */
  readonly test_files: readonly string[];
  readonly certain: number;
  readonly uncertain: readonly string[];
}

const LAG = "calls through values that the last edits add are not followed yet; `impact --tests` waits for them";

export async function checkDiff(view: WorkspaceView, revision: string, withTests: boolean, signal: AbortSignal): Promise<Check> {
  const diff = await readDiff(view, revision, signal);
  const { broken, caveats } = findBroken(view, diff);
  const chosen = withTests ? chooseTests(view, changedBy(view.graph, changesOfDiff(view, diff), [], diff)) : undefined;
  const tests = chosen?.tests ?? [];
  return {
    broken,
    test_files: tests.map(({ file }) => spellingOnDisk(view.root, file)),
    certain: tests.filter(({ isCertain }) => isCertain).length,
    uncertain: [
      ...caveats,
      ...(chosen?.caveats ?? []),
      ...limitCaveats(undefined, diff),
      ...(withTests && view.isFlowBehind?.() ? [LAG] : []),
    ],
  };
}
