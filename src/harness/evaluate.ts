// The harness that ships as `graphrag eval`: measures search, context and call edges on one workspace.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { absolutePathOf } from "../base/paths.js";
import { reloadSettings, resolveSettings, type Settings } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { count, joinLines, someOf } from "../retrieve/text.js";
import { type Change, readChanges } from "../retrieve/search/history/change-log.js";
import { History } from "../retrieve/search/history/history.js";
import { changedLines, describedCommits, openHistory, taskOf, TreeCopy } from "./history.js";
import { Scores, scoreSuite } from "./score.js";
import { Snapshot } from "./snapshot.js";
import { readSuites, type Suite } from "./suite.js";
import { systemsFor } from "./systems.js";

export interface EvalOptions {
  /** The context budgets to measure, where they are not the usual ones. */
  readonly budgets?: readonly number[];
  /** Also measure with each signal turned off. */
  readonly signals?: boolean;
}

export interface Report {
  readonly name: string;
  readonly counts: { find: number; questions: number; context: number; issues: number; calls: number };
  /** By system and measure. */
  readonly scores: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly misses: readonly string[];
  readonly unknown_labels: readonly string[];
}

/** Most commits give no task, so this many are looked at for each one that is wanted. */
const COMMITS_PER_TASK = 15;

export async function evaluateSuite(settings: Settings, location: string, options: EvalOptions): Promise<Report> {
  const suites = readSuites(location);
  const scores = new Scores();
  for (const suite of suites) {
    const flags = { ...settings.flags, workspace: absolutePathOf(settings.root, suite.root) };
    const snapshot = new Snapshot(suite.root === "." ? settings : reloadSettings({ ...settings, flags }));
    try {
      const workspace = await snapshot.read();
      scoreSuite(workspace, suite, systemsFor(workspace, options.signals ?? false), options.budgets, scores);
    } finally {
      await snapshot.close();
    }
  }
  return reportOf(path.basename(path.resolve(location)), suites, scores);
}

export async function evaluateHistory(
  settings: Settings,
  wanted: number,
  options: EvalOptions,
  onTask?: (done: number) => void,
): Promise<Report> {
  if (typeof settings.root !== "string") throw new RequestError("A history is that of one repository. Name one workspace.");
  const git = await openHistory(settings.root);
  const commits = await describedCommits(git, wanted * COMMITS_PER_TASK);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-eval-"));
  const copy = new TreeCopy(git, folder);
  const { root, dataDir, dataDirGiven, projectFile, flags } = resolveSettings({ workspace: folder });
  const snapshot = new Snapshot({ ...settings, root, dataDir, dataDirGiven, projectFile, flags });
  const scores = new Scores();
  const tasks: Suite[] = [];
  const known = new Map<string, Change>();
  try {
    for (const commit of commits) {
      if (tasks.length === wanted) break;
      const changes = await changedLines(git, commit);
      if (changes.size === 0) continue;
      await copy.moveTo(commit.parent);
      const parent = await snapshot.read();
      const task = taskOf(parent.graph, commit, changes);
      if (!task) continue;
      const history = new History(await readChanges(git, commit.parent, known));
      const workspace = { ...parent, history: (): History => history };
      scoreSuite(workspace, task, systemsFor(workspace, options.signals ?? false), options.budgets, scores);
      tasks.push(task);
      onTask?.(tasks.length);
    }
  } finally {
    await snapshot.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
  if (tasks.length > 0) return reportOf(`history of ${path.basename(settings.root)}`, tasks, scores);
  throw new RequestError(
    `No recent commit of ${settings.root} describes a change to a few functions. Give a file of questions instead.`,
  );
}

function reportOf(name: string, suites: readonly Suite[], scores: Scores): Report {
  const total = (part: keyof Report["counts"]): number => suites.reduce((sum, suite) => sum + suite[part].length, 0);
  const counts = {
    find: total("find"),
    questions: total("questions"),
    context: total("context"),
    issues: total("issues"),
    calls: total("calls"),
  };
  return { name, counts, scores: scores.means(), misses: scores.misses, unknown_labels: [...scores.unknownLabels] };
}

export function renderReport({ name, counts, scores, misses, unknown_labels: unknown }: Report, showMisses: boolean): string {
  const sizes = [
    counts.find > 0 && count(counts.find, "symbol question"),
    counts.questions > 0 && count(counts.questions, "file question"),
    counts.context > 0 && count(counts.context, "context task"),
    counts.issues > 0 && count(counts.issues, "issue"),
    counts.calls > 0 && count(counts.calls, "call site"),
  ];
  const measures = [...new Set(Object.values(scores).flatMap(Object.keys))];
  const width = Math.max(...Object.keys(scores).map((system) => system.length));
  const row = (first: string, cells: readonly string[]): string =>
    [first.padEnd(width), ...cells.map((cell, i) => cell.padStart(Math.max(measures[i].length, 5)))].join("  ").trimEnd();
  return joinLines(
    [name, sizes.filter(Boolean).join(", ")].filter(Boolean).join(": "),
    row("", measures),
    Object.entries(scores).map(([system, own]) =>
      row(
        system,
        measures.map((measure) => own[measure]?.toFixed(3) ?? ""),
      ),
    ),
    unknown.length > 0 && `Not in the index, and counted as missed: ${someOf(unknown, 10)}`,
    showMisses && misses,
  );
}
