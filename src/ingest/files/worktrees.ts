// Finds the other worktrees of a workspace's repository, by the files that git keeps about them.
import fs from "node:fs";
import path from "node:path";
import { foldersAround } from "../../git/checkout.js";
import { linkedGitFolder, readGitFile, sharedGitFolderOf } from "./ignore-rules.js";
import { namesIn } from "./read.js";

export interface Worktree {
  readonly top: string;
  /** The git folder that all worktrees of the repository share. */
  readonly shared: string;
  /** For a linked worktree: the folder in which git keeps what it knows of it. */
  readonly record?: string;
}

/** Undefined outside a repository. */
export function worktreeAround(folder: string): Worktree | undefined {
  const top = foldersAround(folder).find((above) => fs.existsSync(path.join(above, ".git")));
  if (top === undefined) return undefined;
  const [linked, shared] = [linkedGitFolder(top), sharedGitFolderOf(top)];
  // A `.git` file may name any folder. Only git's own records say what they share.
  const isRecorded = shared !== undefined && fs.existsSync(path.join(linked!, "commondir"));
  return isRecorded ? { top, shared, record: linked } : { top, shared: linked ?? path.join(top, ".git") };
}

/** For each linked worktree: git's folder about it, and its `.git` file, which need not exist. */
export function worktreeRecords(shared: string): { record: string; gitFile: string }[] {
  return namesIn(path.join(shared, "worktrees")).map((name) => {
    const record = path.join(shared, "worktrees", name);
    return { record, gitFile: path.resolve(record, readGitFile(path.join(record, "gitdir")).trim()) };
  });
}

/** The folders that stand where `root` does in each other worktree. They need not exist. */
export function siblingsOf(root: string): string[] {
  const worktree = worktreeAround(root);
  if (!worktree) return [];
  const { top, shared } = worktree;
  const linked = worktreeRecords(shared).map(({ gitFile }) => gitFile);
  const tops = [shared, ...linked].filter((file) => path.basename(file) === ".git").map((file) => path.dirname(file));
  return tops.filter((other) => other !== top).map((other) => path.join(other, path.relative(top, root)));
}
