// What a diff changes and leaves broken, and what that reaches, by depth.
import { RequestError } from "../../base/errors.js";
import { nameOf } from "../../base/paths.js";
import { count } from "../../retrieve/text.js";
import type { ToolCall } from "../../workspace/workspace.js";
import { findImpact } from "../../retrieve/impact/find-impact.js";
import { checkDiff } from "../../retrieve/impact/check.js";
import type { ChangedRow } from "../../retrieve/impact/changes.js";
import type { AffectedRow, Impact } from "../../retrieve/impact/answer.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Row, Scene, SceneNode } from "../scene.js";
import { fileRow, nodeOf, placeOf, rowOf, section, titleOfId } from "./parts.js";

const MOST_PER_COLUMN = 14;

export async function diffScene(view: WorkspaceView, id: string, { signal }: ToolCall, most: number): Promise<Scene> {
  const revision = id || "HEAD";
  const impact = (await findImpact(view, { diff: revision, limit: most, isWhole: true }, () => "", signal).catch(
    withoutAdvice,
  )) as Impact;
  // The impact names only the tests within its depth.
  const { broken, test_files: tests, certain } = await checkDiff(view, revision, true, signal);
  const reaching = new Set(impact.affected.map(({ step }) => step.on));
  const nodes = new Map<string, SceneNode>();
  const changed = impact.changed.filter((row) => !row.carried || reaching.has(row.id));
  for (const row of changed.toSorted((a, b) => Number(reaching.has(b.id)) - Number(reaching.has(a.id))).slice(0, MOST_PER_COLUMN))
    nodes.set(row.id, {
      ...nodeOf(row),
      tone: "focus",
      detail: row.change,
      column: 0,
      ...(row.change === "removed" && { place: undefined }),
    });
  // What still uses a renamed symbol depends on its old id.
  const renamed = new Map(impact.changed.map((row) => [row.was, row.id]));
  const reachedFrom = ({ step }: AffectedRow): string => (nodes.has(step.on) ? step.on : (renamed.get(step.on) ?? step.on));
  const filled: number[] = [];
  const drawn = impact.affected
    .toSorted((a, b) => a.depth - b.depth)
    .filter((row) => {
      if (nodes.has(row.id) || !nodes.has(reachedFrom(row))) return false;
      if ((filled[row.depth] = (filled[row.depth] ?? 0) + 1) > MOST_PER_COLUMN) return false;
      return nodes.set(row.id, { ...nodeOf(row, row.is_test), detail: nameOf(row.file), column: row.depth });
    });
  const affectedRow = (row: AffectedRow): Row => ({
    ...rowOf(
      { ...row, line: row.step.line },
      `depth ${row.depth}`,
      row.is_test && "test",
      row.indirect && "indirect",
      row.confidence !== "exact" && row.confidence,
    ),
    place: placeOf(row, row.step.line),
    detail: `${row.step.kind} → ${titleOfId(row.step.on)}`,
  });
  const files = impact.files ?? [];
  return {
    title: revision === "HEAD" ? "Uncommitted changes" : `Changes: ${revision}`,
    kind: "impact",
    crumbs: [{ text: `diff ${revision}`, place: { view: "diff", id } }],
    facts: [count(impact.files_total ?? 0, "file"), `${impact.changed_total} changed`, `${impact.total} affected`],
    // The page has no arguments to raise.
    doc: impact.uncertain.map((line) => line.replace(/; raise .*/, "")).join("\n"),
    sections: [
      section(
        "Broken",
        broken.slice(0, most).map(({ file, line, text, reason }) => ({
          text: reason,
          place: { view: "file", id: file, line },
          aside: `${nameOf(file)}:${line}`,
          detail: text,
        })),
        broken.length,
      ),
      section("Changed", impact.changed.map(changedRow), impact.changed_total),
      section("Affected", impact.affected.map(affectedRow), impact.total),
      section(
        "Entry points",
        impact.entry_points.map((row) => ({ ...rowOf(row), place: { view: "flow", id: row.id } })),
        impact.entry_points_total,
      ),
      section(
        "Tests to run",
        tests.map((file, index) => ({ ...fileRow(file), marks: index < certain ? [] : ["possibly"] })),
      ),
      section(
        "Files",
        files.map(({ path }) => ({ text: path, place: view.graph.file(path) && { view: "file", id: path } })),
        impact.files_total,
      ),
    ],
    nodes: [...nodes.values()],
    edges: drawn.map((row) => ({ from: row.id, to: reachedFrom(row), isDashed: row.indirect })),
    caption: nodes.size
      ? `Changes are on the left, and each column is one step further away.${drawn.length < impact.total || changed.length > MOST_PER_COLUMN ? " The panel lists more." : ""}`
      : `No symbol differs from ${revision}.`,
  };
}

/** The tool's way out of a diff that cannot be read is to name symbols or files, which the page has no field for. */
function withoutAdvice(error: unknown): never {
  throw error instanceof RequestError
    ? new RequestError(
        error.message.replace(/(?:, or| ) ?name the changed symbols or files instead\./i, (advice) =>
          advice.startsWith(",") ? "." : "",
        ),
      )
    : error;
}

function changedRow(row: ChangedRow): Row {
  return {
    ...rowOf(row, row.change),
    ...(row.was && { detail: `was ${row.was.startsWith(`${row.file}#`) ? titleOfId(row.was) : row.was}` }),
    ...(row.change === "removed" && { place: undefined }),
  };
}
