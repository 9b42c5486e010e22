// The workspace's files as module resolution sees them. Every question is recorded, so that a file is bound again when
// the answer would differ.
import { posix } from "node:path";
import { fileKey, fileNameKey, folderKey, suffixKey, textKey } from "../facts/keys.js";
import { folderOf, nameOf } from "../../base/paths.js";
import { type InstalledFiles, isInstalledPath } from "./installed.js";
import type { WorkspaceFiles } from "./language.js";
import { addTo } from "./unit.js";

/** The links of a workspace count as one input, under a name that no file can have. */
export const LINKS_INPUT = "\0links";
const LINKS_KEY = textKey(LINKS_INPUT);

const NONE: readonly string[] = [];
/** An empty step, or one of one or two dots. */
const ODD_STEP = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalises; "" is the top. A result that starts with ".." lies outside the workspace. */
export function joinPath(...parts: string[]): string {
  let plain = "";
  for (const part of parts) if (part) plain = plain ? `${plain}/${part}` : part;
  if (!ODD_STEP.test(plain)) return plain;
  const path = posix.join(".", ...parts).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** A folder, then each folder above it, ending with "". */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; current;) folders.push((current = folderOf(current)));
  return folders;
}

/** The keys whose answers change when a file comes or goes. The linker adds those of folders that come or go. */
export function presenceKeys(path: string): number[] {
  return [
    fileKey(path),
    textKey(path),
    fileNameKey(posix.basename(path)),
    suffixKey(posix.extname(path).toLowerCase()),
    folderKey(folderOf(path)),
  ];
}

/** The paths of a workspace, indexed. */
export class Listing {
  readonly paths: ReadonlySet<string>;
  readonly byFolder = new Map<string, string[]>();
  readonly byName = new Map<string, string[]>();
  readonly bySuffix = new Map<string, string[]>();
  readonly folders = new Set<string>([""]);

  constructor(paths: Iterable<string>) {
    this.paths = new Set([...paths].sort());
    for (const path of this.paths) {
      addTo(this.byFolder, folderOf(path), path);
      addTo(this.byName, posix.basename(path), path);
      addTo(this.bySuffix, posix.extname(path).toLowerCase(), path);
      for (let folder = folderOf(path); !this.folders.has(folder); folder = folderOf(folder)) this.folders.add(folder);
    }
  }
}

export class FileTree {
  private links: ReadonlyMap<string, string | null> | undefined = undefined;

  constructor(
    private readonly files: WorkspaceFiles,
    private readonly listing: () => Listing,
    private readonly note: (key: number) => void,
    private readonly installed: () => InstalledFiles,
  ) {}

  has(path: string): boolean {
    if (isInstalledPath(path)) return this.installed().entries(folderOf(path)).get(nameOf(path)) === false;
    this.note(fileKey(path));
    if (this.listing().paths.has(path)) return true;
    const real = this.behindLink(path);
    if (real === undefined) return false;
    this.note(fileKey(real));
    return this.listing().paths.has(real);
  }

  /** Whether any file lies in or under the folder. */
  hasFolder(folder: string): boolean {
    if (isInstalledPath(folder)) return this.installed().entries(folder).size > 0;
    this.note(fileKey(`${folder}/`));
    if (this.listing().folders.has(folder)) return true;
    const real = this.behindLink(folder);
    if (real === undefined) return false;
    this.note(fileKey(`${real}/`));
    return this.listing().folders.has(real);
  }

  /** For a path that leads through links, the same place by its own path. Every question here follows links. */
  behindLink(path: string): string | undefined {
    this.note(LINKS_KEY);
    const links = (this.links ??= this.files.links?.() ?? new Map());
    if (!links.size || path.startsWith("/")) return undefined;
    // A target is a path without links, so each step need be looked up only once.
    const real = path.split("/").reduce((above, name) => {
      const next = above ? `${above}/${name}` : name;
      return links.get(next) ?? next;
    }, "");
    return real === path ? undefined : real;
  }

  /** The text of a manifest, or of any other file. Parse it inside Binder.memo. */
  read(path: string): string | undefined {
    if (isInstalledPath(path)) return this.installed().read(path);
    const real = this.behindLink(path) ?? path;
    this.note(textKey(real));
    return this.files.read(real);
  }

  /** The paths of the files directly in a folder. Like the other lists, it is sorted. */
  inFolder(folder: string): readonly string[] {
    if (isInstalledPath(folder))
      return [...this.installed().entries(folder)].flatMap(([name, isFolder]) => (isFolder ? [] : `${folder}/${name}`));
    const real = this.behindLink(folder) ?? folder;
    this.note(folderKey(real));
    return this.listing().byFolder.get(real) ?? NONE;
  }

  /** The paths of the files with that name, such as `package.json`. */
  named(name: string): readonly string[] {
    this.note(fileNameKey(name));
    return this.listing().byName.get(name) ?? NONE;
  }

  /** The paths of the files with that extension, in lower case and with its dot. */
  withSuffix(suffix: string): readonly string[] {
    this.note(suffixKey(suffix));
    return this.listing().bySuffix.get(suffix) ?? NONE;
  }

  /** Reports a manifest that could not be understood, for `status`. */
  report(path: string, reason: string): void {
    if (!isInstalledPath(path)) this.files.report?.(path, reason);
  }
}
