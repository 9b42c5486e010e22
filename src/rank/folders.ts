// The folder tree of a set of files, which is what their authors have said about the parts.
import type { GraphFile } from "../graph/graph.js";
import { folderOf } from "../base/paths.js";

/** What a file has beyond this is a table of data. */
const MOST_LINES_PER_SYMBOL = 60;

/** The folder itself, then each folder around it, ending with the root, "". */
export function withAncestors(folder: string): string[] {
  const folders = [folder];
  while (folder) folders.push((folder = folderOf(folder)));
  return folders;
}

export function commonFolder(a: string, b: string): string {
  while (a && a !== b && !b.startsWith(`${a}/`)) a = folderOf(a);
  return a;
}

export function increase<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** The key with the highest count; the first of them in a tie. */
export function largest<Key>(counts: ReadonlyMap<Key, number> | undefined): Key | undefined {
  let best: [Key, number] | undefined;
  for (const entry of counts ?? []) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

/** Between a count of files and a count of lines, and in steps, so that a few more lines seldom change the map. */
export function sizeOf(files: readonly GraphFile[]): number {
  const linesOf = ({ lineCount, symbols }: GraphFile): number => Math.min(lineCount, symbols.length * MOST_LINES_PER_SYMBOL);
  return files.reduce((sum, file) => sum + Math.round(2 ** (Math.floor(Math.log2(linesOf(file) + 1)) * 0.75)), 0);
}

export class FolderSizes {
  /** Of the files that lie directly in a folder. */
  readonly direct = new Map<string, number>();
  /** Of the files at any depth. */
  readonly below = new Map<string, number>();
  readonly total: number;
  /** The deepest folder that holds them all. */
  readonly root: string;

  constructor(files: readonly GraphFile[]) {
    for (const file of files) increase(this.direct, folderOf(file.path), sizeOf([file]));
    for (const [folder, size] of this.direct) for (const outer of withAncestors(folder)) increase(this.below, outer, size);
    this.total = this.below.get("") ?? 0;
    this.root = files.length ? [...this.direct.keys()].reduce(commonFolder) : "";
  }
}
