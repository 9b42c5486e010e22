// What commits did to the lines of their files. An edit has no line numbers, since it is looked for in other versions of its file.
import type { Git } from "./git.js";

/** One unbroken run of changed lines, with the unchanged ones around it. */
export interface Edit {
  readonly before: readonly string[];
  readonly removed: readonly string[];
  readonly added: readonly string[];
  readonly after: readonly string[];
}

export type EditsByPath = Map<string, Edit[]>;

const FLAGS = ["--stdin", "-p", "-U3", "-w", "--relative", "--no-renames", "--diff-filter=AM", "--no-prefix"];

/** By commit, for the files that fit any of the pathspecs. */
export async function editsOf(
  git: Git,
  commits: readonly string[],
  pathspecs: readonly string[] = [],
): Promise<Map<string, EditsByPath>> {
  const output = await git.run(["diff-tree", ...FLAGS, "--", ...pathspecs], `${commits.join("\n")}\n`);
  const found = new Map<string, EditsByPath>();
  let files: EditsByPath = new Map();
  let edits: Edit[] = [];
  let isInHunk = false;
  let unchanged: string[] = [];
  let open: { removed: string[]; added: string[] } | undefined;
  for (const line of output.toString().split("\n")) {
    const sign = line[0];
    if (isInHunk && sign === " ") {
      unchanged.push(line.slice(1));
      open = undefined;
    } else if (isInHunk && (sign === "+" || sign === "-")) {
      if (!open) {
        const edit = { before: unchanged, removed: [], added: [], after: (unchanged = []) };
        edits.push((open = edit));
      }
      (sign === "+" ? open.added : open.removed).push(line.slice(1));
    } else if (sign !== "\\") {
      [isInHunk, unchanged, open] = [sign === "@", [], undefined];
      if (line.startsWith("+++ ")) files.set(line.slice(4).replace(/\t$/, ""), (edits = []));
      else if (/^[0-9a-f]{40,}$/.test(line)) found.set(line, (files = new Map()));
    }
  }
  return found;
}
