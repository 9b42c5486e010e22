// What a revision or range changes, file by file. A user's text reaches git once, to be turned into a hash.
import { RequestError, UsageError } from "../base/errors.js";
import { splitAtNul, type Git } from "./git.js";

export interface Comparison {
  /** The hash of the old side. */
  readonly base: string;
  /** The hash of the new side, or undefined for the working tree, with its staged and untracked files. */
  readonly head?: string;
}

export interface ChangedFile {
  /** Relative to the workspace. */
  readonly path: string;
  readonly oldBlob?: string;
  /** Undefined when the file is gone, and always when the new side is the working tree. */
  readonly newBlob?: string;
  /** False when only the file's time may have changed, so that the texts must be compared. */
  readonly isCertain: boolean;
  /** Its commit on each side that has it. The new one means nothing when that side is the working tree. */
  readonly submodule?: { readonly diskPath: string; readonly old?: string; readonly new?: string };
}

export const SUBMODULE_MODE = "160000";
const REGULAR_FILE = /^:?100/;

/** `REV` and `REV..` compare with the working tree, `A..B` two commits, and `A...B` starts where the two parted. */
export async function resolveComparison(git: Git, written: string): Promise<Comparison> {
  const [, from, dots, to] = /^(.*?)(?:(\.{2,3})(.*))?$/s.exec(written)!;
  const head = to ? await commitNamed(git, to) : undefined;
  const start = await commitNamed(git, from || "HEAD");
  if (dots !== "...") return { base: start, head };
  const base = await git.line(["merge-base", start, head ?? "HEAD"]);
  if (!base)
    throw new RequestError(
      `The two sides of "${written}" have no common commit here. Fetch more history, or use ".." for "...".`,
    );
  return { base, head };
}

async function commitNamed(git: Git, revision: string): Promise<string> {
  if (/^-|[\0\n]/.test(revision))
    throw new UsageError(`"${revision}" is not a git revision. Give one such as HEAD, main or main...HEAD.`);
  const hash = await git.line(["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
  if (hash && /^[\da-f]+$/.test(hash)) return hash;
  // Before the first commit, everything is new.
  if (revision === "HEAD") return emptyTree(git);
  throw new RequestError(
    `git knows no revision "${revision}" here. Give a branch, tag or commit, such as HEAD, main or main...HEAD.`,
  );
}

export async function emptyTree(git: Git): Promise<string> {
  return (await git.run(["hash-object", "-t", "tree", "--stdin"])).toString().trim();
}

export async function changedFiles(git: Git, { base, head }: Comparison): Promise<ChangedFile[]> {
  const flags = ["-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=dirty"];
  const [raw, untracked] = await Promise.all([
    git.run(head ? ["diff-tree", "-r", ...flags, base, head, "--"] : ["diff-index", ...flags, base, "--"]),
    head ? Buffer.alloc(0) : git.run(["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const files = new Map<string, ChangedFile>();
  for (const path of splitAtNul(untracked)) files.set(path, { path: path.normalize("NFC"), isCertain: true });
  const fields = splitAtNul(raw);
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode, oldHash, newHash, status] = fields[at].split(" ");
    const commits = {
      old: oldMode.endsWith(SUBMODULE_MODE) ? oldHash : undefined,
      new: newMode === SUBMODULE_MODE ? newHash : undefined,
    };
    files.set(fields[at + 1], {
      path: fields[at + 1].normalize("NFC"),
      oldBlob: REGULAR_FILE.test(oldMode) ? oldHash : undefined,
      newBlob: head && REGULAR_FILE.test(newMode) ? newHash : undefined,
      isCertain: status !== "M" || /[^0]/.test(newHash),
      ...((commits.old ?? commits.new) && { submodule: { diskPath: fields[at + 1], ...commits } }),
    });
  }
  return [...files.keys()].sort().map((path) => files.get(path)!);
}

/** Undefined for the empty tree. */
export async function commitTime(git: Git, hash: string): Promise<Date | undefined> {
  const seconds = /^committer .* (\d+) [-+]\d+$/m.exec((await git.run(["cat-file", "-p", hash])).toString())?.[1];
  return seconds === undefined ? undefined : new Date(Number(seconds) * 1000);
}
