// What is on disk, as of the last scan: the files that discovery lists, the folders that it enters, and what it passes over.
import fs from "node:fs";
import path from "node:path";
import type { Settings } from "../../config/settings.js";
import { changesDiscovery, type Discovery, FileFinder, type FoundFile, type SkippedFile } from "../files/discover.js";
import { isOutdated, type Steering } from "../../git/steering.js";
import { absolutePathOf, folderOf, workspacePathOf } from "../../base/paths.js";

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
  /** The links to other places in the workspace, each with its target, or null while it leads nowhere. */
  readonly links = new Map<string, string | null>();
  readonly finder: FileFinder;
  /** By workspace path: the path as spelled on disk. */
  private readonly entered = new Map<string, string>();
  private readonly skippedByPath = new Map<string, string>();
  private readonly leftOutFolders = new Map<string, string>();
  private readonly steering = new Map<string, Steering>();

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

  /** Whether git would now count other files, for a cause that no event in the workspace tells of. */
  isOutdated(): boolean {
    return [...this.steering.values()].some(isOutdated);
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
    const isThere = (scope: string): boolean => this.files.has(scope) || this.entered.has(scope);
    // All at once, so that git is asked once about the new ones.
    const examine = (paths: readonly string[]): void => {
      const wereThere = new Set(paths.filter(isThere));
      const tops = paths.filter((scope) => !paths.some((other) => other !== scope && isWithin(other, scope)));
      for (const file of tops.flatMap((scope) => this.forget(scope))) {
        if (!found.delete(file)) earlier.add(file);
      }
      for (const file of this.remember(this.finder.examineAll(tops))) found.set(file.path, file);
      for (const scope of paths) if (!wereThere.has(scope) || !isThere(scope)) reshaped.add(folderOf(scope));
    };
    examine(scopes);
    // Any link may lead through, or to, what has just come or gone.
    if (!isWhole && reshaped.size) this.followLinksAgain();
    if (!isWhole && reshaped.size) {
      const rejudged = this.foldersWithNewVerdicts(reshaped);
      examine(rejudged);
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
    this.finder.forgetVerdicts(suspects);
    const isEntered = (folder: string): boolean =>
      this.finder.isWatched(folder, true) &&
      fs.existsSync(absolutePathOf(this.settings.root, this.entered.get(folder) ?? folder));
    const changed = [...suspects].filter((folder) => this.entered.has(folder) !== isEntered(folder));
    return changed.filter((folder) => !changed.includes(folderOf(folder)));
  }

  private followLinksAgain(): void {
    for (const link of this.links.keys()) this.links.set(link, this.finder.targetOf(link) ?? null);
  }

  private subfoldersOf(folder: string): string[] {
    const diskPath = this.entered.get(folder);
    if (diskPath === undefined) return [];
    try {
      const entries = fs.readdirSync(absolutePathOf(this.settings.root, diskPath), { withFileTypes: true });
      return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
    } catch {
      return [];
    }
  }

  /** Returns the files that were listed at or below the path. */
  private forget(scope: string): string[] {
    if (!this.entered.has(scope)) {
      for (const key of [scope, `${scope}/`]) for (const map of [this.skippedByPath, this.leftOutFolders]) map.delete(key);
      this.links.delete(scope);
      return this.files.delete(scope) ? [scope] : [];
    }
    const [files] = [this.files, this.entered, this.skippedByPath, this.leftOutFolders, this.links, this.steering].map((map) => {
      const inside = [...map.keys()].filter((key) => isWithin(scope, key));
      for (const key of inside) map.delete(key);
      return inside;
    });
    return files;
  }

  private remember({ files, folders, skipped, leftOut, links, steering }: Discovery): FoundFile[] {
    for (const link of links) this.links.set(link.path, link.target);
    for (const start of steering) this.steering.set(start.folder, start.steering);
    for (const file of files) this.files.set(file.path, file);
    for (const folder of folders) this.entered.set(folder.normalize("NFC"), folder);
    for (const { file, reason } of skipped) this.skippedByPath.set(file, reason);
    for (const { file, reason } of leftOut) if (file.endsWith("/")) this.leftOutFolders.set(file, reason);
    return files;
  }
}
