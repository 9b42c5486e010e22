// Finds the files to index. Links are never followed: a target inside the workspace is found under its own path, so
// nothing is indexed twice and no loop is entered.
import fs from "node:fs";
import path from "node:path";
import { CONFIG_FILE, type Settings } from "../../config/settings.js";
import { reasonToLeaveOutFolder, reasonToLeaveOutName } from "./folder-kinds.js";
import { extendRules, isLinkedWorktree, matches, repositoryExcludes, type Rules } from "./ignore-rules.js";
import { diskPathOf, folderOf, nameOf, workspacePathOf } from "../../base/paths.js";
import { isMissing, namesIn, readWorkspaceText, reasonOfFailure, spellingOnDisk } from "./read.js";
import { reasonToLeaveOutFile, reasonToSkipSize } from "./unreadable.js";

export interface FoundFile {
  /** Relative, in NFC, with forward slashes. */
  readonly path: string;
  /** The same, spelled as on disk. */
  readonly diskPath: string;
  readonly size: number;
  readonly mtimeMs: number;
}

export interface SkippedFile {
  /** A folder's path ends in a slash. */
  readonly file: string;
  readonly reason: string;
}

/** Lists come in the order of a depth-first walk by name, which is the same on every system. */
export interface Discovery {
  readonly files: FoundFile[];
  /** The disk paths of the folders that were entered. The root is "". */
  readonly folders: string[];
  /** What a user would expect in the index and is not there: too large, unreadable, a link that leads outside. */
  readonly skipped: SkippedFile[];
  /** What a rule leaves out on purpose: ignored, excluded, dependencies, build output, lock files, secrets, images. */
  readonly leftOut: SkippedFile[];
  /** Links to other places in the workspace, for resolving imports that go through them. */
  readonly links: { readonly path: string; readonly target: string }[];
}

/** A folder that is entered. */
interface Folder {
  readonly diskPath: string;
  readonly ignored: Rules;
  /** Set when the folder is left out, and entered only because `include` names something below it. */
  readonly reason?: string;
}

/** Whether a change to this path can alter which other files are indexed. Then reload the settings and walk again. */
export function changesDiscovery(file: string): boolean {
  return file === CONFIG_FILE || nameOf(file) === ".gitignore" || file === ".git/info/exclude";
}

/** Methods take absolute paths, workspace paths or disk paths. */
export class FileFinder {
  private readonly excluded: Rules;
  private readonly included: Rules;
  private readonly dataFolder: string | null;
  private readonly indexFolders: readonly string[];
  /** By disk path: the folder, or why it is left out. */
  private readonly verdicts = new Map<string, Folder | string>();

  constructor(private readonly settings: Settings) {
    this.excluded = extendRules(null, "", settings.exclude);
    this.included = extendRules(null, "", settings.include);
    this.dataFolder = workspacePathOf(settings.root, settings.dataDir);
    this.indexFolders = this.dataFolder === "" ? ["index", "notes"] : [];
  }

  /** The whole workspace, with ignore files read afresh. */
  walk(): Discovery {
    return this.examine("");
  }

  /** What a walk would find at or below one path. Whatever was known there and is not in the result has gone. */
  examine(given: string): Discovery {
    const found: Discovery = { files: [], folders: [], skipped: [], leftOut: [], links: [] };
    const relative = diskPathOf(this.settings.root, given);
    if (relative === null) return found;
    const diskPath = spellingOnDisk(this.settings.root, relative);
    if (!diskPath) {
      this.verdicts.clear();
      this.visitFolder(null, "", [], found);
      return found;
    }
    // The folders above are judged again, since a folder is empty when first seen and shows what it is only later.
    for (let above = folderOf(diskPath); above; above = folderOf(above)) this.verdicts.delete(above);
    const parent = this.verdictOn(folderOf(diskPath));
    if (typeof parent === "string") return found;
    // Going by the parent's listing finds a name gone after a rename that only changed its case.
    const entries = this.entriesOf(parent.diskPath, found) ?? [];
    const name = nameOf(diskPath).normalize("NFC");
    const wanted = entries.filter((entry) => entry.name.normalize("NFC") === name);
    this.visitEntries(parent, wanted, namesOf(entries), found);
    return found;
  }

  /** For the watcher. True for the folders that a walk enters, the files that it lists, and the files that steer it. */
  isWatched(given: string, isFolder?: boolean): boolean {
    const diskPath = diskPathOf(this.settings.root, given);
    if (diskPath === null) return false;
    if (!diskPath || diskPath === CONFIG_FILE) return true;
    if (isFolder ?? this.isFolder(diskPath)) return typeof this.verdictOn(diskPath) !== "string";
    const parent = this.verdictOn(folderOf(diskPath));
    if (typeof parent === "string") return false;
    return changesDiscovery(diskPath) || !this.reasonAgainstFile(parent, diskPath.normalize("NFC"));
  }

  /** Why a path is not indexed, when a rule says so: "ignored by .gitignore", "inside node_modules/: dependencies". */
  whyLeftOut(given: string): string | undefined {
    const diskPath = diskPathOf(this.settings.root, given);
    if (diskPath === null) return "lies outside the workspace";
    const isFolder = this.isFolder(diskPath);
    let folder = isFolder ? diskPath : folderOf(diskPath);
    const verdict = this.verdictOn(folder);
    if (typeof verdict !== "string")
      return isFolder ? verdict.reason : this.reasonAgainstFile(verdict, diskPath.normalize("NFC"));
    while (typeof this.verdictOn(folderOf(folder)) === "string") folder = folderOf(folder);
    return folder === diskPath ? verdict : `inside ${folder}/: ${verdict}`;
  }

  private visitFolder(parent: Folder | null, diskPath: string, beside: readonly string[], found: Discovery): void {
    let entries: fs.Dirent[] | undefined;
    const list = (): string[] => namesOf((entries = this.entriesOf(diskPath, found)) ?? []);
    const verdict = this.judge(parent, diskPath, list, beside);
    this.verdicts.set(diskPath, verdict);
    if (typeof verdict === "string") {
      found.leftOut.push({ file: `${diskPath.normalize("NFC")}/`, reason: verdict });
    } else if (entries) {
      found.folders.push(diskPath);
      this.visitEntries(verdict, entries, namesOf(entries), found);
    }
  }

  private visitEntries(folder: Folder, entries: readonly fs.Dirent[], beside: readonly string[], found: Discovery): void {
    const seen = new Set<string>();
    for (const entry of entries) {
      const diskPath = folder.diskPath ? `${folder.diskPath}/${entry.name}` : entry.name;
      const file = diskPath.normalize("NFC");
      if (seen.has(file)) found.skipped.push({ file, reason: "a second name that differs only in Unicode normalisation" });
      else if (entry.isDirectory()) this.visitFolder(folder, diskPath, beside, found);
      else if (entry.name !== ".git") this.visitFile(folder, file, diskPath, found);
      seen.add(file);
    }
  }

  private visitFile(folder: Folder, file: string, diskPath: string, found: Discovery): void {
    const rule = this.reasonAgainstFile(folder, file);
    if (rule) return void found.leftOut.push({ file, reason: rule });
    try {
      const stats = fs.lstatSync(this.absolute(diskPath));
      if (stats.isSymbolicLink()) return this.visitLink(file, diskPath, found);
      if (!stats.isFile()) return void found.leftOut.push({ file, reason: "not a regular file" });
      const reason = reasonToSkipSize(stats.size, this.settings.maxFileBytes);
      if (reason) found.skipped.push({ file, reason });
      else found.files.push({ path: file, diskPath, size: stats.size, mtimeMs: stats.mtimeMs });
    } catch (error) {
      reportFailure(file, error, found);
    }
  }

  private visitLink(file: string, diskPath: string, found: Discovery): void {
    if (!fs.existsSync(this.absolute(diskPath))) return void found.leftOut.push({ file, reason: "a link that leads nowhere" });
    const target = workspacePathOf(this.settings.root, fs.realpathSync.native(this.absolute(diskPath)));
    if (target === null) return void found.skipped.push({ file, reason: "a link that leaves the workspace" });
    found.links.push({ path: file, target });
    found.leftOut.push({ file, reason: `a link to ${target || "the workspace's root"}` });
  }

  private reasonAgainstFile(folder: Folder, file: string): string | undefined {
    if (matches(this.excluded, file, false)) return `excluded by ${CONFIG_FILE}`;
    // Including a folder does not bring in the secrets and lock files inside it.
    if (matches(this.included, file, false)) return this.isInIncludedFolder(file) ? reasonToLeaveOutFile(file) : undefined;
    return folder.reason ?? (matches(folder.ignored, file, false) ? "ignored by .gitignore" : reasonToLeaveOutFile(file));
  }

  /** Lists the folder only when its name and the patterns let it in. */
  private judge(parent: Folder | null, diskPath: string, list: () => string[], beside: readonly string[]): Folder | string {
    if (!parent)
      return this.enter(
        this.settings.gitignore ? extendRules(null, "", repositoryExcludes(this.settings.root)) : null,
        "",
        list(),
      );
    const folder = diskPath.normalize("NFC");
    if (folder === this.dataFolder || this.indexFolders.includes(folder)) return "graphrag's own files";
    if (matches(this.excluded, folder, true)) return `excluded by ${CONFIG_FILE}`;
    const isIncluded = matches(this.included, folder, true);
    // Including a folder does not bring in the node_modules inside it.
    const byName = isIncluded && !this.isInIncludedFolder(folder) ? undefined : reasonToLeaveOutName(folder);
    let reason = byName;
    if (!isIncluded) reason ??= parent.reason ?? (matches(parent.ignored, folder, true) ? "ignored by .gitignore" : undefined);
    if (reason && !this.leadsToIncluded(folder)) return reason;
    const names = list();
    if (!isIncluded) reason ??= reasonToLeaveOutFolder(folder, names, beside);
    if (names.includes(".git") && isLinkedWorktree(this.absolute(diskPath)) && !isIncluded) reason ??= "a nested git worktree";
    if (reason && !this.leadsToIncluded(folder)) return reason;
    return { ...this.enter(parent.ignored, diskPath, names), reason };
  }

  private enter(inherited: Rules, diskPath: string, names: readonly string[]): Folder {
    if (!this.settings.gitignore || !names.includes(".gitignore")) return { diskPath, ignored: inherited };
    const lines = readWorkspaceText(this.settings.root, path.join(diskPath, ".gitignore"))?.split("\n") ?? [];
    return { diskPath, ignored: extendRules(inherited, diskPath, lines) };
  }

  /** Whether a path is included only along with a folder above it, and is not itself named. */
  private isInIncludedFolder(file: string): boolean {
    const isNamed = this.settings.include.some((pattern) => nameOf(pattern.replace(/\/$/, "")) === nameOf(file));
    return !isNamed && file.includes("/") && matches(this.included, folderOf(file), true);
  }

  /** Whether a pattern of `include` spells out the way through this folder. */
  private leadsToIncluded(folder: string): boolean {
    return this.settings.include.some((pattern) => {
      const [way] = pattern.replace(/^\//, "").split(/[*?[]/);
      return (
        way.startsWith(`${folder}/`) ||
        (pattern.includes("**") && way !== "" && folder.startsWith(way) && !reasonToLeaveOutName(folder))
      );
    });
  }

  private verdictOn(diskPath: string): Folder | string {
    const known = this.verdicts.get(diskPath);
    if (known) return known;
    const parent = diskPath ? this.verdictOn(folderOf(diskPath)) : null;
    if (typeof parent === "string") return parent;
    if (parent && this.statsOf(diskPath)?.isSymbolicLink()) return "a link";
    const beside = parent ? namesIn(this.absolute(parent.diskPath)) : [];
    const verdict = this.judge(parent, diskPath, () => namesIn(this.absolute(diskPath)), beside);
    this.verdicts.set(diskPath, verdict);
    return verdict;
  }

  private entriesOf(diskPath: string, found: Discovery): fs.Dirent[] | undefined {
    try {
      return fs.readdirSync(this.absolute(diskPath), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      reportFailure(`${diskPath.normalize("NFC") || "."}/`, error, found);
      return undefined;
    }
  }

  private isFolder(diskPath: string): boolean {
    return this.statsOf(diskPath)?.isDirectory() ?? false;
  }

  private statsOf(diskPath: string): fs.Stats | undefined {
    try {
      return fs.lstatSync(this.absolute(diskPath), { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  private absolute(diskPath: string): string {
    return `${this.settings.root}${path.sep}${diskPath}`;
  }
}

function namesOf(entries: readonly fs.Dirent[]): string[] {
  return entries.map((entry) => entry.name);
}

/** A file that went away during the walk is no failure. */
function reportFailure(file: string, error: unknown, found: Discovery): void {
  if (!isMissing(error)) found.skipped.push({ file, reason: reasonOfFailure(error) });
  else if (file.includes("\ufffd")) found.skipped.push({ file, reason: "its name is not valid UTF-8" });
}
