// Takes every measure that one project has right answers for, and the means of many.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { messageOf, RequestError } from "#dist/base/errors.js";
import { groupBy } from "#dist/base/group-by.js";
import { resolveSettings } from "#dist/config/settings.js";
import { evaluateSuite } from "#dist/harness/evaluate.js";
import { PRODUCT } from "#dist/harness/systems.js";
import { openWorkspace } from "#dist/index.js";
import { scoreRoutes } from "./routes.js";
import { scoreRuntime } from "./runtime.js";

/** These ask the tools. The other kinds are the harness's, which also ships. */
const SCORERS = { routes: scoreRoutes, runtime: scoreRuntime };
export const KINDS = ["calls", "questions", "tasks", "issues", ...Object.keys(SCORERS)];

const kindOf = (file) => KINDS.find((kind) => new RegExp(`^${kind}\\.(?:json|tsv)(?:\\.gz)?$`).test(path.basename(file)));

/** The files of right answers at a location, which is a folder of them or a single one. */
export function answersAt(location, only) {
  if (fs.statSync(location, { throwIfNoEntry: false })?.isDirectory())
    return fs
      .readdirSync(location)
      .flatMap((name) => (kindOf(name) && (!only || kindOf(name) === only) ? path.join(location, name) : []));
  return !only || (kindOf(location) ?? "issues") === only ? [location] : [];
}

/** Gives the harness's form of a report, whose name has the sizes that the harness does not count. */
export async function scoreProject(location, root, options) {
  const files = answersAt(location, options.only);
  const ofTools = files.filter((file) => kindOf(file) in SCORERS);
  const ofHarness = files.filter((file) => !ofTools.includes(file));
  const counts = { find: 0, questions: 0, context: 0, issues: 0, calls: 0 };
  const suite = ofHarness.length === 1 ? ofHarness[0] : location;
  const report =
    ofHarness.length || !ofTools.length
      ? await evaluateSuite(resolveSettings({ workspace: root }), suite, options)
      : { counts, scores: {}, misses: [], unknown_labels: [] };
  const others = ofTools.length ? await askTools(ofTools, root, options) : [];
  return {
    ...report,
    name: [path.basename(path.resolve(location)), ...others.map(({ size }) => size)].join(", "),
    scores: { ...report.scores, [PRODUCT]: Object.assign({}, report.scores[PRODUCT], ...others.map(({ scores }) => scores)) },
    misses: [...report.misses, ...others.flatMap(({ misses }) => misses)],
  };
}

async function askTools(files, root, { sample }) {
  const tables = files.map(readTable);
  const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-eval-"));
  const workspace = openWorkspace({ workspace: root, dataDir });
  try {
    const results = [];
    for (const [index, file] of files.entries()) results.push(await SCORERS[kindOf(file)](workspace, tables[index], sample));
    return results;
  } finally {
    await workspace.close();
    fs.rmSync(dataDir, { recursive: true, force: true });
  }
}

function readTable(file) {
  try {
    const bytes = fs.readFileSync(file);
    return JSON.parse(file.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  } catch (error) {
    throw new RequestError(`Cannot read ${file} (${messageOf(error)}). docs/quality.md describes the format.`);
  }
}

/** By system and measure. Each project counts the same, except that issues are pooled, as the papers on them do. */
export function meansOf(reports) {
  const cells = reports.flatMap(({ scores, counts }) =>
    Object.entries(scores).flatMap(([system, own]) =>
      Object.entries(own).map(([measure, value]) => ({ system, measure, value, weight: counts.issues || 1 })),
    ),
  );
  const sumOf = (some, valueOf) => some.reduce((sum, cell) => sum + valueOf(cell), 0);
  const by = (some, key, valueOf) =>
    Object.fromEntries([...groupBy(some, (cell) => cell[key])].map(([name, own]) => [name, valueOf(own)]));
  const weighted = (some) => sumOf(some, ({ value, weight }) => value * weight) / sumOf(some, ({ weight }) => weight);
  return by(cells, "system", (some) => by(some, "measure", weighted));
}
