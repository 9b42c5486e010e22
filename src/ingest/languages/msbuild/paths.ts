// Paths as build files write them: with either slash, relative to the file or absolute on the machine that built.
import { joinPath } from "../../bind/file-tree.js";

/** The workspace's path for one that is written in a file in `folder`. It starts with ".." if it lies outside. */
export function resolveBuildPath(root: string, folder: string, written: string): string {
  const path = written.trim().replaceAll("\\", "/");
  if (!/^(?:[A-Za-z]:)?\//.test(path)) return joinPath(folder, path);
  const base = `${root.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  const isSame = /^[A-Za-z]:/.test(base) ? `${path}/`.toLowerCase().startsWith(base.toLowerCase()) : `${path}/`.startsWith(base);
  return isSame ? joinPath(path.slice(base.length)) : "..";
}

export function isOutside(path: string): boolean {
  return path === ".." || path.startsWith("../");
}
