// Questions with known answers, read from a file or from a folder of them.
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { messageOf, RequestError } from "../base/errors.js";

/** An id, or the place of a name. */
const label = z.union([z.string().min(1), z.object({ file: z.string(), name: z.string(), line: z.number().int().optional() })]);
export type Label = z.output<typeof label>;

const paths = z.array(z.string().min(1));
const line = z.number().int().positive();
/** A report, with the files and the functions that its fix changed. A hit on the class at `classLine` counts for a function. */
const issue = z.object({
  id: z.string().optional(),
  text: z.string().min(1),
  files: paths.min(1),
  functions: z
    .array(
      z.object({
        file: z.string(),
        name: z.string(),
        line,
        end: line,
        doc: z.tuple([line, line]).optional(),
        classLine: line.optional(),
      }),
    )
    .default([]),
});
export type Issue = z.output<typeof issue>;

const suiteFile = z.object({
  version: z.literal(1).optional(),
  /** The folder within the workspace that is indexed, and that paths start from. */
  root: z.string().default("."),
  questions: z.array(z.object({ query: z.string().min(1), relevant: paths.min(1), secondary: paths.default([]) })).default([]),
  find: z.array(z.object({ query: z.string().min(1), answers: z.array(label).min(1) })).default([]),
  context: z.array(z.object({ task: z.string().min(1), needs: z.array(label).min(1) })).default([]),
  issues: z.array(issue).default([]),
});

export interface CallSite {
  readonly file: string;
  readonly line: number;
  readonly name: string;
  /** Each as `path:line`. Empty for a call that leaves the workspace. */
  readonly targets: readonly string[];
}

export type Suite = z.output<typeof suiteFile> & { readonly calls: readonly CallSite[] };

const SUITE_FILE = /^(?:questions|tasks|issues)\.json$|^calls\.tsv(?:\.gz)?$/;

/** One suite for each root that the files name. */
export function readSuites(location: string): Suite[] {
  if (!fs.existsSync(location))
    throw new RequestError(`${location} does not exist. Name a file of questions, or a suite's folder.`);
  const files = fs.statSync(location).isDirectory()
    ? fs
        .readdirSync(location)
        .filter((name) => SUITE_FILE.test(name))
        .map((name) => path.join(location, name))
    : [location];
  const suites = new Map<string, Suite>();
  for (const suite of files.map(readSuite)) {
    const { questions = [], find = [], context = [], issues = [], calls = [] } = suites.get(suite.root) ?? {};
    if (suite.questions.length + suite.find.length + suite.context.length + suite.issues.length + suite.calls.length === 0)
      continue;
    suites.set(suite.root, {
      root: suite.root,
      questions: [...questions, ...suite.questions],
      find: [...find, ...suite.find],
      context: [...context, ...suite.context],
      issues: [...issues, ...suite.issues],
      calls: [...calls, ...suite.calls],
    });
  }
  if (suites.size > 0) return [...suites.values()];
  throw new RequestError(
    `${location} holds no questions. A suite has questions.json, tasks.json, issues.json or calls.tsv; the simplest file is ` +
      '{"find": [{"query": "round the tax", "answers": ["src/tax.ts#taxFor"]}]}.',
  );
}

function readSuite(file: string): Suite {
  try {
    const bytes = fs.readFileSync(file);
    const text = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    if (/\.tsv(?:\.gz)?$/.test(file)) return { ...suiteFile.parse({}), calls: parseCallSites(text) };
    return { ...suiteFile.parse(JSON.parse(text)), calls: [] };
  } catch (error) {
    const reason =
      error instanceof z.ZodError ? `${error.issues[0].path.join(".")}: ${error.issues[0].message}` : messageOf(error);
    throw new RequestError(`Cannot read the suite ${file} (${reason}). docs/quality.md describes the format.`);
  }
}

function parseCallSites(text: string): CallSite[] {
  const [heading, ...rows] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((row) => row.split("\t"));
  const columns = ["file", "line", "name", "targets"].map((name) => heading.indexOf(name));
  if (columns.includes(-1)) throw new Error("the first row must name the columns file, line, name and targets");
  return rows.map((row, index) => {
    const [file, line, name, targets] = columns.map((column) => row[column]);
    if (!targets || !(Number(line) > 0)) throw new Error(`row ${index + 2} is not complete`);
    return { file, line: Number(line), name, targets: targets === "-" ? [] : targets.split("|") };
  });
}
