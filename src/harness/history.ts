// Tasks mined from git: a commit's message is the question, and the functions that it changed are the answer.
// Each is asked of the commit's parent, written to a temporary folder, so the repository itself is only read.
import fs from "node:fs";
import path from "node:path";
import { RequestError } from "../base/errors.js";
import { Git, splitAtNul } from "../git/git.js";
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

export function openHistory(root: string): Promise<Git> {
  return Git.open(root, new AbortController().signal).catch(() => {
    throw new RequestError(`${root} has no git history that can be read. Give a file of questions instead.`);
  });
}

/** The newest commits with one parent whose message describes a change of behaviour. */
export async function describedCommits(git: Git, most: number): Promise<Commit[]> {
  const flags = ["--no-merges", "-z", `--max-count=${most}`, "--format=%H%n%P%n%s%n%b"];
  return splitAtNul(await git.run(["log", ...flags, "--", "."])).flatMap((entry) => {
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
export async function changedLines(git: Git, { parent, hash }: Commit): Promise<Map<string, [number, number][]>> {
  const flags = ["-p", "-U0", "-w", "--relative", "--no-renames", "--diff-filter=M"];
  const changes = new Map<string, [number, number][]>();
  for (const part of (await git.run(["diff-tree", ...flags, parent, hash])).toString().split(/^diff --git /m)) {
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
    issues: [],
    calls: [],
  };
}

/** Keeps a folder equal to one commit after another. It writes the blobs itself, as a checkout would run the repository's filters. */
export class TreeCopy {
  private blobs = new Map<string, string>();

  constructor(
    private readonly git: Git,
    private readonly folder: string,
  ) {}

  async moveTo(commit: string): Promise<void> {
    const blobs = new Map<string, string>();
    for (const entry of splitAtNul(await this.git.run(["ls-tree", "-r", "-z", commit]))) {
      const [, blob, name] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      if (name && !name.split(/[\\/]/).includes("..")) blobs.set(name, blob);
    }
    for (const [name, blob] of this.blobs) if (blobs.get(name) !== blob) fs.rmSync(path.join(this.folder, name), { force: true });
    const wanted = [...blobs].filter(([name, blob]) => this.blobs.get(name) !== blob);
    for (let first = 0; first < wanted.length; first += BLOBS_PER_READ)
      await this.write(wanted.slice(first, first + BLOBS_PER_READ));
    this.blobs = blobs;
  }

  private async write(files: readonly [name: string, blob: string][]): Promise<void> {
    const contents = await this.git.blobs(files.map(([, blob]) => blob));
    for (const [name, blob] of files) {
      const target = path.join(this.folder, name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.rmSync(target, { force: true, recursive: true });
      // A partial clone may lack the blob.
      if (contents.has(blob)) fs.writeFileSync(target, contents.get(blob)!);
    }
  }
}
