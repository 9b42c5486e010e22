// The members of a workspace of several repositories: the folders that were named, and the repositories that a plain folder
// holds. Each has its own configuration, notes and diff.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../base/errors.js";
import { isInside, type Mount } from "../base/paths.js";

/** Far enough for `owner/name`. Every start looks this deep into a folder that is in no repository. */
export const MAX_MEMBER_DEPTH = 2;

/** Folders that share a name get those of the folders above them too, as in `acme-api`. The order of naming is of no account. */
export function mountsOf(folders: readonly string[]): Mount[] {
  for (const outer of folders) {
    const inner = folders.find((other) => other !== outer && isInside(outer, other));
    if (inner) throw new UsageError(`The workspace ${inner} lies inside the workspace ${outer}. Name only one of them.`);
  }
  const steps = folders.map((folder) => folder.normalize("NFC").split(path.sep).filter(Boolean));
  const lengths = folders.map(() => 1);
  for (;;) {
    const names = steps.map((all, index) => all.slice(-lengths[index]).join("-").replaceAll(":", ""));
    const clashing = names.flatMap((name, index) => (names.indexOf(name) === names.lastIndexOf(name) ? [] : index));
    if (!clashing.length)
      return folders.map((folder, index) => ({ name: names[index], folder })).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (clashing.every((index) => lengths[index] >= steps[index].length))
      throw new UsageError(`${clashing.map((index) => folders[index]).join(" and ")} would get one name. Rename one of them.`);
    for (const index of clashing) lengths[index]++;
  }
}

/** The git repositories below a folder, sorted, by their paths from it as spelled on disk. No link is followed. */
export function repositoriesBelow(folder: string, depth: number = MAX_MEMBER_DEPTH): string[] {
  let entries: fs.Dirent[];
  try {
    entries = fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // The walk reports it.
    return [];
  }
  const names = entries.flatMap((entry) => (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name) ? entry.name : []));
  return names.sort().flatMap((name) => {
    if (fs.existsSync(path.join(folder, name, ".git"))) return name;
    return depth > 1 ? repositoriesBelow(path.join(folder, name), depth - 1).map((inner) => `${name}/${inner}`) : [];
  });
}

/** The innermost member that is a workspace path or holds it. A member comes after the one that it lies in. */
export function memberAt<Member extends { readonly path: string }>(members: readonly Member[], file: string): Member | undefined {
  return members.findLast(({ path: top }) => file.startsWith(top) && (file.length === top.length || file[top.length] === "/"));
}
