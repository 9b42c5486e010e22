// Tasks mined from git: a commit's message is the question, and the functions that it changed are the answer.
// Each is asked of the commit's parent, written to a temporary folder, so the repository itself is only read.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { RequestError } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { CALLABLE_KINDS, Modifier } from "../graph/vocabulary.js";
import type { Suite } from "./suite.js";

export interface Commit {
  readonly parent: string;
  readonly hash: string;
  readonly subject: string;
  readonly message: string;
}

/** Larger changes are refactorings, which no message describes function by function. */
const MAX_CHANGED_FUNCTIONS = 5;
const MAX_CHANGED_FILES = 8;
const LEAST_SUBJECT_WORDS = 4;
const MAX_MESSAGE_CHARACTERS = 600;
const HOUSEKEEPING =
  /^(?:chore|docs?|style|ci|build|tests?|revert|merge|bump|release|wip)\b|\b(?:typos?|lint|linter|formatting|whitespace|changelog|docstrings?|comments?)\b/i;
const TRAILER = /^(?:[\w-]+-by|change-id|fixes|closes|refs?)\b:? .*$/gim;
const BLOBS_PER_READ = 200;

function git(root: string, args: readonly string[], input?: string): Buffer {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0" };
  const options = ["-c", "core.quotePath=false", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"];
  const { error, status, stdout, stderr } = spawnSync("git", [...options, ...args], {
    cwd: root,
    env,
    input,
    maxBuffer: 2 ** 30,
  });
  if (status === 0) return stdout;
  const reason = error?.message ?? stderr.toString().trim().split("\n")[0];
  throw new RequestError(`Cannot read the git history of ${root} (${reason}). Give a file of questions instead.`);
}

/** The newest commits with one parent whose message describes a change of behaviour. */
export function describedCommits(root: string, most: number): Commit[] {
  const log = git(root, ["log", "--no-merges", "-z", `--max-count=${most}`, "--format=%H%n%P%n%s%n%b", "--", "."]).toString();
  return log.split("\0").flatMap((entry) => {
    const [hash, parent, written = "", ...body] = entry.split("\n");
    const subject = written
      .replace(/\s*\(?#\d+\)?/g, "")
      .replace(/^(?:fix|feat|perf|refactor)(?:\((.*?)\))?!?:/i, "$1")
      .trim();
    if (!parent || HOUSEKEEPING.test(written) || subject.split(/\s+/).length < LEAST_SUBJECT_WORDS) return [];
    const message = `${subject}\n${body.join("\n").replace(TRAILER, "")}`.trim().slice(0, MAX_MESSAGE_CHARACTERS);
    return [{ hash, parent, subject, message }];
  });
}

/** By path: the first and last line of each stretch of the parent that the commit changed. Empty if it touched too many files. */
export function changedLines(root: string, { parent, hash }: Commit): Map<string, [number, number][]> {
  const flags = ["-p", "-U0", "-w", "--relative", "--no-ext-diff", "--no-textconv", "--no-renames", "--diff-filter=M"];
  const changes = new Map<string, [number, number][]>();
  for (const part of git(root, ["diff-tree", ...flags, parent, hash])
    .toString()
    .split(/^diff --git /m)) {
    const file = /^--- a\/(.*?)\t?$/m.exec(part)?.[1];
    if (!file) continue;
    const hunks = [...part.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)];
    // Lines that were only added lie between two old ones.
    changes.set(
      file,
      hunks.map(([, first, count = "1"]) => [Number(first), Number(first) + (count === "0" ? 1 : Number(count) - 1)]),
    );
  }
  return changes.size <= MAX_CHANGED_FILES ? changes : new Map();
}

/** Undefined unless the commit changed a few functions of the product. */
export function taskOf(
  graph: Graph,
  commit: Commit,
  changes: ReadonlyMap<string, readonly [number, number][]>,
): Suite | undefined {
  const ids = new Set<string>();
  for (const [name, stretches] of changes) {
    const file = graph.file(name);
    if (!file || file.isTest || file.isGenerated) continue;
    for (const [first, last] of stretches) {
      let symbol = graph.symbolAt(file, Math.max(first, 1));
      while (graph.modifiers(symbol) & Modifier.local) symbol = graph.parent(symbol);
      const { id, kind, endLine } = graph.symbol(symbol);
      if (CALLABLE_KINDS.has(kind) && last <= endLine && !graph.isTest(symbol)) ids.add(id);
    }
  }
  if (ids.size === 0 || ids.size > MAX_CHANGED_FUNCTIONS) return undefined;
  const answers = [...ids];
  const relevant = [...new Set(answers.map((id) => graph.fileOf(graph.symbolWithId(id)).path))];
  return {
    root: ".",
    find: [{ query: commit.subject, answers }],
    questions: [{ query: commit.subject, relevant, secondary: [] }],
    context: [{ task: commit.message, needs: answers }],
    calls: [],
  };
}

/** Keeps a folder equal to one commit after another. It writes the blobs itself, as a checkout would run the repository's filters. */
export class TreeCopy {
  private blobs = new Map<string, string>();

  constructor(
    private readonly root: string,
    private readonly folder: string,
  ) {}

  moveTo(commit: string): void {
    const blobs = new Map<string, string>();
    for (const entry of git(this.root, ["ls-tree", "-r", "-z", commit]).toString().split("\0")) {
      const [, blob, name] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      if (name && !name.split(/[\\/]/).includes("..")) blobs.set(name, blob);
    }
    for (const [name, blob] of this.blobs) if (blobs.get(name) !== blob) fs.rmSync(path.join(this.folder, name), { force: true });
    const wanted = [...blobs].filter(([name, blob]) => this.blobs.get(name) !== blob);
    for (let first = 0; first < wanted.length; first += BLOBS_PER_READ) this.write(wanted.slice(first, first + BLOBS_PER_READ));
    this.blobs = blobs;
  }

  private write(files: readonly [name: string, blob: string][]): void {
    const output = git(this.root, ["cat-file", "--batch"], files.map(([, blob]) => `${blob}\n`).join(""));
    let at = 0;
    for (const [name] of files) {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("latin1", at, start).split(" ")[2]);
      // A partial clone may lack the blob.
      at = Number.isNaN(size) ? start : start + size + 1;
      if (Number.isNaN(size)) continue;
      const target = path.join(this.folder, name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.rmSync(target, { force: true, recursive: true });
      fs.writeFileSync(target, output.subarray(start, start + size));
    }
  }
}
