// What is on disk, as of the last scan: the files that discovery lists, the folders that it enters, and what it passes over.
import fs from "node:fs";
import path from "node:path";
import type { Settings } from "../../config/settings.js";
import { changesDiscovery, type Discovery, FileFinder, type FoundFile, type SkippedFile } from "../files/discover.js";
import { folderOf, workspacePathOf } from "../../base/paths.js";

/** Past this many, one walk is quicker than looking at each path. */
const MAX_SINGLE_PATHS = 500;

/** Everything, or paths as a watcher gives them: absolute or relative, files or folders, present or gone. */
export type Dirty = "all" | Iterable<string>;

export interface Scan {
  /** The workspace paths at or below which the disk was looked at. The root is "". */
  readonly scopes: readonly string[];
  readonly files: readonly FoundFile[];
  /** The files that were named themselves. Their stamps are not taken on trust. */
  readonly named: ReadonlySet<string>;
  /** Listed by the last scan and not by this one. */
  readonly gone: readonly string[];
}

export const isWithin = (scope: string, file: string): boolean =>
  file.startsWith(scope) && (scope === "" || file.length === scope.length || file[scope.length] === "/");

export class Inventory {
  readonly files = new Map<string, FoundFile>();
  readonly finder: FileFinder;
  /** By workspace path: the path as spelled on disk. */
  private readonly entered = new Map<string, string>();
  private readonly skippedByPath = new Map<string, string>();
  private readonly leftOutFolders = new Map<string, string>();

  constructor(private readonly settings: Settings) {
    this.finder = new FileFinder(settings);
  }

  folders(): string[] {
    return [...this.entered.values()];
  }

  skipped(): SkippedFile[] {
    return [...this.skippedByPath].map(([file, reason]) => ({ file, reason }));
  }

  leftOut(): SkippedFile[] {
    return [...this.leftOutFolders].map(([file, reason]) => ({ file, reason }));
  }

  /** In place of a first scan: takes what a walk with the same settings has found. */
  adopt(walked: Discovery): Scan {
    return { scopes: [""], files: this.remember(walked), named: new Set([""]), gone: [] };
  }

  scan(dirty: Dirty): Scan {
    const named = new Set(
      dirty === "all" ? [""] : [...dirty].flatMap((given) => workspacePathOf(this.settings.root, given) ?? []),
    );
    const isWhole = named.has("") || named.size > MAX_SINGLE_PATHS || [...named].some(changesDiscovery);
    const scopes = isWhole ? [""] : [...named];
    const found = new Map<string, FoundFile>();
    const earlier = new Set<string>();
    const reshaped = new Set<string>();
    const examine = (scope: string): void => {
      const wasThere = this.files.has(scope) || this.entered.has(scope);
      for (const file of this.forget(scope)) {
        if (!found.delete(file)) earlier.add(file);
      }
      for (const file of this.remember(this.finder.examine(scope))) found.set(file.path, file);
      if (!wasThere || !(this.files.has(scope) || this.entered.has(scope))) reshaped.add(folderOf(scope));
    };
    scopes.forEach(examine);
    if (!isWhole && reshaped.size) {
      const rejudged = this.foldersWithNewVerdicts(reshaped);
      rejudged.forEach(examine);
      scopes.push(...rejudged);
    }
    return { scopes, files: [...found.values()], named, gone: [...earlier].filter((file) => !found.has(file)) };
  }

  /** A file that comes or goes can show a folder around it or beside it to be build output, or not to be. */
  private foldersWithNewVerdicts(reshaped: ReadonlySet<string>): string[] {
    const suspects = new Set<string>();
    for (const folder of reshaped) {
      for (let above = folder; above; above = folderOf(above)) suspects.add(above);
      for (const name of this.subfoldersOf(folder)) suspects.add(path.posix.join(folder, name).normalize("NFC"));
    }
    const judge = new FileFinder(this.settings);
    const isEntered = (folder: string): boolean =>
      judge.isWatched(folder, true) && fs.existsSync(path.join(this.settings.root, this.entered.get(folder) ?? folder));
    const changed = [...suspects].filter((folder) => this.entered.has(folder) !== isEntered(folder));
    return changed.filter((folder) => !changed.includes(folderOf(folder)));
  }

  private subfoldersOf(folder: string): string[] {
    const diskPath = this.entered.get(folder);
    if (diskPath === undefined) return [];
    try {
      const entries = fs.readdirSync(path.join(this.settings.root, diskPath), { withFileTypes: true });
      return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
    } catch {
      return [];
    }
  }

  /** Returns the files that were listed at or below the path. */
  private forget(scope: string): string[] {
    if (!this.entered.has(scope)) {
      for (const key of [scope, `${scope}/`]) for (const map of [this.skippedByPath, this.leftOutFolders]) map.delete(key);
      return this.files.delete(scope) ? [scope] : [];
    }
    const [files] = [this.files, this.entered, this.skippedByPath, this.leftOutFolders].map((map) => {
      const inside = [...map.keys()].filter((key) => isWithin(scope, key));
      for (const key of inside) map.delete(key);
      return inside;
    });
    return files;
  }

  private remember({ files, folders, skipped, leftOut }: Discovery): FoundFile[] {
    for (const file of files) this.files.set(file.path, file);
    for (const folder of folders) this.entered.set(folder.normalize("NFC"), folder);
    for (const { file, reason } of skipped) this.skippedByPath.set(file, reason);
    for (const { file, reason } of leftOut) if (file.endsWith("/")) this.leftOutFolders.set(file, reason);
    return files;
  }
}
