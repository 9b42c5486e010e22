// What changed in a repository and in its submodules, as one list. Each file comes with the repository that has its blobs.
import fs from "node:fs";
import path from "node:path";
import { RequestError } from "../base/errors.js";
import { type ChangedFile, changedFiles, type Comparison, emptyTree, SUBMODULE_MODE } from "./changed-files.js";
import { Git, splitAtNul } from "./git.js";

export interface TrackedChange extends ChangedFile {
  readonly git: Git;
  /** For a submodule that changed and could not be looked into: why. */
  readonly obstacle?: string;
}

/** `git` is the repository at `folder`. */
export async function changesThroughSubmodules(
  git: Git,
  folder: string,
  comparison: Comparison,
  signal: AbortSignal,
): Promise<TrackedChange[]> {
  // Work that is not committed in a submodule does not show in the repository around it.
  const [changed, present] = await Promise.all([changedFiles(git, comparison), comparison.head ? [] : submodulesOf(git)]);
  const changes: TrackedChange[] = changed.filter((file) => !file.submodule).map((file) => ({ ...file, git }));
  const moved = new Map(changed.flatMap(({ submodule }) => (submodule ? [[submodule.diskPath, submodule] as const] : [])));
  for (const diskPath of new Set([...moved.keys(), ...present])) {
    const [place, prefix, commits] = [path.join(folder, diskPath), diskPath.normalize("NFC"), moved.get(diskPath)];
    const passOver = (obstacle: string): void => void changes.push({ path: prefix, isCertain: true, git, obstacle });
    if (!fs.lstatSync(place, { throwIfNoEntry: false })?.isDirectory() || !fs.existsSync(path.join(place, ".git"))) {
      if (commits) passOver("a submodule that is not checked out");
      continue;
    }
    try {
      const inner = await Git.open(place, signal);
      const base = commits ? (commits.old ?? (await emptyTree(inner))) : "HEAD";
      const head = comparison.head && (commits!.new ?? (await emptyTree(inner)));
      for (const file of await changesThroughSubmodules(inner, place, { base, head }, signal))
        changes.push({ ...file, path: `${prefix}/${file.path}` });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      passOver(`a submodule: ${error.message}`);
    }
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function submodulesOf(git: Git): Promise<string[]> {
  const entries = splitAtNul(await git.run(["ls-files", "-z", "--stage"]));
  return entries.filter((entry) => entry.startsWith(SUBMODULE_MODE)).map((entry) => entry.slice(entry.indexOf("\t") + 1));
}
