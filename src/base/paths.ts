// Workspace paths are relative, in NFC and with forward slashes; the root is "". A disk path is the same but spelled as on disk.
import path from "node:path";

/** A relative path that needs no resolving on any system, as most that are indexed. */
const PLAIN_PATH = /^[\w-][\w.-]*(?:\/[\w-][\w.-]*)*$/;

/** Whether `target` is `folder` or lies below it. Both are absolute, and links are not looked at. */
export function isInside(folder: string, target: string): boolean {
  if (target.startsWith(folder) && target[folder.length] === path.sep && !target.includes("..", folder.length)) return true;
  return diskPathOf(folder, target) !== null;
}

/** The disk path for an absolute path or one relative to `root`; null when it lies outside. */
export function diskPathOf(root: string, given: string): string | null {
  if (PLAIN_PATH.test(given)) return given;
  const relative = path.relative(root, path.resolve(root, given));
  if (relative === ".." || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative)) return null;
  return path.sep === "/" ? relative : relative.replaceAll(path.sep, "/");
}

/** The key under which the index knows a path; null when it lies outside. */
export function workspacePathOf(root: string, given: string): string | null {
  return diskPathOf(root, given)?.normalize("NFC") ?? null;
}

/** "" at the top. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf("/"), 0));
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}
