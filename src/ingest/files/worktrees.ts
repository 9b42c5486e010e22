// Finds the other worktrees of a workspace's repository, by the files that git keeps about them.
import fs from "node:fs";
import path from "node:path";
import { readGitFile, sharedGitFolderOf } from "./ignore-rules.js";
import { namesIn } from "./read.js";

/** The folders that stand where `root` does in each of them. They need not exist. */
export function siblingsOf(root: string): string[] {
  let top = root;
  while (!fs.existsSync(path.join(top, ".git"))) {
    if (top === path.dirname(top)) return [];
    top = path.dirname(top);
  }
  const shared = sharedGitFolderOf(top) ?? path.join(top, ".git");
  const records = path.join(shared, "worktrees");
  const linked = namesIn(records).map((name) =>
    path.resolve(records, name, readGitFile(path.join(records, name, "gitdir")).trim()),
  );
  const tops = [shared, ...linked].filter((file) => path.basename(file) === ".git").map((file) => path.dirname(file));
  return tops.filter((other) => other !== top).map((other) => path.join(other, path.relative(top, root)));
}
