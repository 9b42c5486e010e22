// Workspace paths are relative, in NFC and with forward slashes; the root is "". A disk path is the same but spelled as on disk.
import { devNull } from "node:os";
import path from "node:path";

/** One of several folders that were named as the workspace. Its files' paths start with its name. */
export interface Mount {
  readonly name: string;
  /** Absolute, with links resolved. */
  readonly folder: string;
}

/** What workspace paths start from: an absolute folder, or several, which then have no folder around them in the workspace. */
export type Root = string | readonly Mount[];

/** Where the paths beside the mounts lie. Nothing can be there, so they are missing like any others. */
const NOWHERE = path.join(devNull, "nowhere");

/** A relative path that needs no resolving on any system, as most that are indexed. */
const PLAIN_PATH = /^[\w-][\w.-]*(?:\/[\w-][\w.-]*)*$/;

/** Whether `target` is `folder` or lies below it. Both are absolute, and links are not looked at. */
export function isInside(folder: string, target: string): boolean {
  if (target.startsWith(folder) && target[folder.length] === path.sep && !target.includes("..", folder.length)) return true;
  return diskPathOf(folder, target) !== null;
}

/** The disk path for an absolute path or one relative to `root`; null when it lies outside. */
export function diskPathOf(root: Root, given: string): string | null {
  if (PLAIN_PATH.test(given)) return given;
  if (typeof root !== "string") {
    if (!path.isAbsolute(given)) return /^\.\.(?:[\\/]|$)/.test(path.normalize(given)) ? null : diskPathOf(NOWHERE, given);
    const mount = root.find(({ folder }) => isInside(folder, given));
    return mount ? path.posix.join(mount.name, diskPathOf(mount.folder, given)!) : null;
  }
  const relative = path.relative(root, path.resolve(root, given));
  if (relative === ".." || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative)) return null;
  return path.sep === "/" ? relative : relative.replaceAll(path.sep, "/");
}

/** The key under which the index knows a path; null when it lies outside. */
export function workspacePathOf(root: Root, given: string): string | null {
  return diskPathOf(root, given)?.normalize("NFC") ?? null;
}

/** Where a disk path lies. An absolute path stays as it is. */
export function absolutePathOf(root: Root, given: string): string {
  if (typeof root === "string" || path.isAbsolute(given)) return path.resolve(typeof root === "string" ? root : "", given);
  const [name, ...rest] = diskPathOf(root, given)?.split("/") ?? [];
  const mount = root.find((one) => one.name === name);
  return mount ? path.join(mount.folder, ...rest) : NOWHERE;
}

export function foldersOf(root: Root): readonly string[] {
  return typeof root === "string" ? [root] : root.map(({ folder }) => folder);
}

/** The nearest folder that holds the whole workspace. For several folders it is no part of it, and must not be read. */
export function folderAroundAll(root: Root): string {
  const [first, ...others] = foldersOf(root);
  let around = first;
  while (others.some((other) => !isInside(around, other)) && around !== path.dirname(around)) around = path.dirname(around);
  return around;
}

/** For people: where the workspace lies, with each name that is not its folder's own. */
export function describeRoot(root: Root): string {
  if (typeof root === "string") return root;
  return root.map(({ name, folder }) => (name === path.basename(folder) ? folder : `${folder} (as ${name})`)).join(" + ");
}

/** `shop`, or `api+web`. */
export function nameOfRoot(root: Root): string {
  return typeof root === "string" ? path.basename(root) : root.map(({ name }) => name).join("+");
}

/** "" at the top. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf("/"), 0));
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}
