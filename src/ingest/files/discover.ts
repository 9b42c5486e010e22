// Finds the files to index. Links are never followed: a target inside the workspace is found under its own path, so
// nothing is indexed twice and no loop is entered.
import fs from "node:fs";
import path from "node:path";
import { CONFIG_FILE, type Member, type Settings } from "../../config/settings.js";
import { memberAt } from "../../config/members.js";
import { Choices } from "./choices.js";
import { reasonToLeaveOutFolder, reasonToLeaveOutName } from "./folder-kinds.js";
import { sharedGitFolderOf } from "./ignore-rules.js";
import { type Ignoring, type IgnoringStart, NO_IGNORING, startIgnoring, UNANSWERED, UNASKED } from "./ignoring.js";
import type { Steering } from "../../git/steering.js";
import { absolutePathOf, diskPathOf, folderOf, foldersOf, nameOf, workspacePathOf } from "../../base/paths.js";
import { isMissing, namesIn, reasonOfFailure, spellingOnDisk } from "./read.js";
import { reasonToLeaveOutFile, reasonToSkipSize } from "./unreadable.js";

const WITHOUT_GIT = "git could not be asked which files count, so the ignore files alone decide";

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
  /** Links to other places in the workspace, for resolving imports that go through them. Null leads nowhere yet. */
  readonly links: { readonly path: string; readonly target: string | null }[];
  /** For the root and each repository inside it: what tells that a new walk would find other files. */
  readonly steering: { readonly folder: string; readonly steering: Steering }[];
}

/** A look at the disk that is under way. Git is asked about all the untracked paths of one depth at once. */
interface Search extends Discovery {
  readonly waiting: Map<Ignoring, { readonly diskPath: string; readonly resume: () => void }[]>;
}

type Entry = Pick<fs.Dirent, "name" | "isDirectory" | "isSymbolicLink">;

/** A folder that is entered. */
interface Folder {
  readonly diskPath: string;
  readonly ignoring: Ignoring;
  /** Set at the root, and at a repository. */
  readonly start?: IgnoringStart;
  /** Set when the folder is left out, and entered only because `include` names something below it. */
  readonly reason?: string;
}

/** Whether a change to this path can alter which other files are indexed. Then reload the settings and walk again. */
export function changesDiscovery(file: string): boolean {
  return nameOf(file) === CONFIG_FILE || nameOf(file) === ".gitignore" || nameOf(file) === ".git" || file === ".git/info/exclude";
}

/** Methods take absolute paths, workspace paths or disk paths. */
export class FileFinder {
  private readonly choices: Choices;
  private readonly dataFolders: readonly (string | null)[];
  /** By disk path: the folder, or why it is left out. */
  private readonly verdicts = new Map<string, Folder | string>();
  /** By disk path. They outlive the verdicts, since each took several runs of git. */
  private readonly starts = new Map<string, IgnoringStart>();

  constructor(private readonly settings: Settings) {
    const { root, dataDir, members } = settings;
    this.choices = new Choices(settings);
    const own = foldersOf(root).includes(dataDir) ? ["index", "notes"].map((name) => path.join(dataDir, name)) : [dataDir];
    this.dataFolders = [...own, ...members.map((member) => member.dataDir)].map((folder) => workspacePathOf(root, folder));
  }

  /** The whole workspace, with ignore files read afresh. */
  walk(): Discovery {
    return this.examine("");
  }

  /** What a walk would find at or below one path. Whatever was known there and is not in the result has gone. */
  examine(given: string): Discovery {
    return this.examineAll([given]);
  }

  /** The same for several paths, of which none lies below another. */
  examineAll(paths: readonly string[]): Discovery {
    const found: Discovery = { files: [], folders: [], skipped: [], leftOut: [], links: [], steering: [] };
    const search: Search = { ...found, waiting: new Map() };
    for (const given of paths) this.visitPath(given, search);
    if (!search.waiting.size) return found;
    // A map's iterator also gives what is added meanwhile.
    for (const [ignoring, waiting] of search.waiting) {
      search.waiting.delete(ignoring);
      ignoring.ask(waiting.map(({ diskPath }) => diskPath));
      for (const { resume } of waiting) resume();
    }
    sortAsWalked(found.files, (file) => file.diskPath);
    sortAsWalked(found.folders, (folder) => folder);
    sortAsWalked(found.links, (link) => link.path);
    for (const list of [found.skipped, found.leftOut]) sortAsWalked(list, ({ file }) => file);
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
    return changesDiscovery(diskPath) || !this.reasonAgainstFileNow(parent, diskPath);
  }

  /** Why a path is not indexed, when a rule says so: "ignored by .gitignore", "inside node_modules/: dependencies". */
  whyLeftOut(given: string): string | undefined {
    const diskPath = diskPathOf(this.settings.root, given);
    if (diskPath === null) return "lies outside the workspace";
    const isFolder = this.isFolder(diskPath);
    let folder = isFolder ? diskPath : folderOf(diskPath);
    const verdict = this.verdictOn(folder);
    if (typeof verdict !== "string") return isFolder ? verdict.reason : this.reasonAgainstFileNow(verdict, diskPath);
    while (typeof this.verdictOn(folderOf(folder)) === "string") folder = folderOf(folder);
    return folder === diskPath ? verdict : `inside ${folder}/: ${verdict}`;
  }

  /** The workspace path that a link leads to: null when it lies outside, and undefined when nothing is there. */
  targetOf(link: string): string | null | undefined {
    const { root } = this.settings;
    try {
      return workspacePathOf(root, fs.realpathSync.native(this.absolute(spellingOnDisk(root, link))));
    } catch {
      return undefined;
    }
  }

  /** Has folders judged again when next asked about. */
  forgetVerdicts(folders: Iterable<string>): void {
    for (const folder of folders) this.verdicts.delete(spellingOnDisk(this.settings.root, folder));
  }

  private visitPath(given: string, found: Search): void {
    const relative = diskPathOf(this.settings.root, given);
    if (relative === null) return;
    const diskPath = spellingOnDisk(this.settings.root, relative);
    for (const start of this.starts.keys()) if (!diskPath || `${start}/`.startsWith(`${diskPath}/`)) this.starts.delete(start);
    if (!diskPath) {
      this.verdicts.clear();
      return this.visitFolder(null, "", [], found);
    }
    // The folders above are judged again, since a folder is empty when first seen and shows what it is only later.
    for (let above = folderOf(diskPath); above; above = folderOf(above)) this.verdicts.delete(above);
    const parent = this.verdictOn(folderOf(diskPath));
    if (typeof parent === "string") return;
    // Going by the parent's listing finds a name gone after a rename that only changed its case.
    const entries = this.entriesOf(parent.diskPath, found) ?? [];
    const name = nameOf(diskPath).normalize("NFC");
    const wanted = entries.filter((entry) => entry.name.normalize("NFC") === name);
    this.visitEntries(parent, wanted, namesOf(entries), found);
  }

  private visitFolder(parent: Folder | null, diskPath: string, beside: readonly string[], found: Search): void {
    let entries: Entry[] | undefined;
    const list = (): string[] => namesOf((entries = this.entriesOf(diskPath, found)) ?? []);
    const verdict = this.judge(parent, diskPath, list, beside);
    if (verdict === UNASKED) return wait(found, parent!, diskPath, () => this.visitFolder(parent, diskPath, beside, found));
    this.verdicts.set(diskPath, verdict);
    const folder = diskPath.normalize("NFC");
    if (typeof verdict === "string") {
      leaveOut(`${folder}/`, verdict, found);
    } else if (entries) {
      const { steering, refusal } = verdict.start ?? {};
      if (steering) found.steering.push({ folder, steering });
      if (refusal) found.skipped.push({ file: path.posix.join(folder, ".git/"), reason: `${WITHOUT_GIT} (${refusal})` });
      found.folders.push(diskPath);
      this.visitEntries(verdict, entries, namesOf(entries), found);
    }
  }

  private visitEntries(folder: Folder, entries: readonly Entry[], beside: readonly string[], found: Search): void {
    const seen = new Set<string>();
    for (const entry of entries) {
      const diskPath = folder.diskPath ? `${folder.diskPath}/${entry.name}` : entry.name;
      const file = diskPath.normalize("NFC");
      if (seen.has(file)) found.skipped.push({ file, reason: "a second name that differs only in Unicode normalisation" });
      else if (entry.isDirectory()) this.visitFolder(folder, diskPath, beside, found);
      else if (entry.isSymbolicLink()) this.visitLink(folder, file, diskPath, found);
      else if (entry.name !== ".git") this.visitFile(folder, file, diskPath, found);
      seen.add(file);
    }
  }

  private visitFile(folder: Folder, file: string, diskPath: string, found: Search): void {
    const rule = this.reasonAgainstFile(folder, file);
    if (rule === UNASKED) return wait(found, folder, diskPath, () => this.visitFile(folder, file, diskPath, found));
    if (rule) return leaveOut(file, rule, found);
    try {
      const stats = fs.lstatSync(this.absolute(diskPath));
      if (!stats.isFile()) return void found.leftOut.push({ file, reason: "not a regular file" });
      const reason = reasonToSkipSize(stats.size, this.settingsAt(file).maxFileBytes);
      if (reason) found.skipped.push({ file, reason });
      else found.files.push({ path: file, diskPath, size: stats.size, mtimeMs: stats.mtimeMs });
    } catch (error) {
      reportFailure(file, error, found);
    }
  }

  /** A link inside the workspace counts even if it is ignored, as one that a build makes often is: it brings in no file. */
  private visitLink(folder: Folder, file: string, diskPath: string, found: Search): void {
    const target = this.targetOf(diskPath);
    if (target !== null) {
      found.links.push({ path: file, target: target ?? null });
      const reason = target === undefined ? "a link that leads nowhere" : `a link to ${target || "the workspace's root"}`;
      return void found.leftOut.push({ file, reason });
    }
    const rule = this.reasonAgainstFile(folder, file);
    if (rule === UNASKED) wait(found, folder, diskPath, () => this.visitLink(folder, file, diskPath, found));
    else if (rule) leaveOut(file, rule, found);
    else found.skipped.push({ file, reason: "a link that leaves the workspace" });
  }

  private reasonAgainstFile(folder: Folder, file: string): string | undefined | typeof UNASKED {
    if (this.choices.excludes(file, false)) return `excluded by ${CONFIG_FILE}`;
    // Including a folder does not bring in the secrets and lock files inside it.
    if (this.choices.includes(file, false)) return this.choices.isInIncludedFolder(file) ? reasonToLeaveOutFile(file) : undefined;
    return folder.reason ?? reasonToLeaveOutFile(file) ?? folder.ignoring.reasonFor(file, false);
  }

  private reasonAgainstFileNow(folder: Folder, diskPath: string): string | undefined {
    return askedNow(folder, diskPath, () => this.reasonAgainstFile(folder, diskPath.normalize("NFC")));
  }

  /** Lists the folder only when its name and the patterns let it in. */
  private judge(
    parent: Folder | null,
    diskPath: string,
    list: () => string[],
    beside: readonly string[],
  ): Folder | string | typeof UNASKED {
    // A folder that was named is not judged, and ignore files above it count as they would for it alone.
    if (!parent || this.isMount(diskPath)) return this.enter(undefined, diskPath, list());
    const folder = diskPath.normalize("NFC");
    if (this.dataFolders.includes(folder)) return "graphrag's own files";
    if (this.choices.excludes(folder, true)) return `excluded by ${CONFIG_FILE}`;
    const isIncluded = this.choices.includes(folder, true);
    // Including a folder does not bring in the node_modules inside it.
    const byName = isIncluded && !this.choices.isInIncludedFolder(folder) ? undefined : reasonToLeaveOutName(folder);
    let reason = byName ?? (isIncluded ? undefined : (parent.reason ?? parent.ignoring.reasonFor(folder, true)));
    if (reason === UNASKED) return UNASKED;
    if (reason && !this.choices.leadsToIncluded(folder)) return reason;
    const names = list();
    if (!isIncluded) reason ??= reasonToLeaveOutFolder(folder, names, beside);
    if (names.includes(".git") && !isIncluded && this.isSecondWorktree(parent, diskPath)) reason ??= "a nested git worktree";
    if (reason && !this.choices.leadsToIncluded(folder)) return reason;
    return { ...this.enter(parent.ignoring, diskPath, names), reason };
  }

  private enter(outer: Ignoring | undefined, diskPath: string, names: readonly string[]): Folder {
    const isAboveMounts = !diskPath && typeof this.settings.root !== "string";
    if (isAboveMounts || !this.settingsAt(diskPath).gitignore) return { diskPath, ignoring: NO_IGNORING };
    if (outer && !names.includes(".git")) return { diskPath, ignoring: outer.below(diskPath, names) };
    const start = this.starts.get(diskPath) ?? startIgnoring(this.settings.root, diskPath, names, outer);
    this.starts.set(diskPath, start);
    return { diskPath, ignoring: start.ignoring, start };
  }

  /** Whether a folder is a linked worktree whose code the workspace has already. Beside a bare repository it has not. */
  private isSecondWorktree(parent: Folder, diskPath: string): boolean {
    const shared = sharedGitFolderOf(this.absolute(diskPath));
    if (shared === undefined) return false;
    return parent.ignoring.isCheckout || (path.basename(shared) === ".git" && diskPathOf(this.settings.root, shared) !== null);
  }

  private isMount(diskPath: string): boolean {
    const { root } = this.settings;
    return typeof root !== "string" && root.some(({ name }) => name === diskPath);
  }

  private settingsAt(diskPath: string): Member | Settings {
    const { members } = this.settings;
    return (members.length > 0 && memberAt(members, diskPath.normalize("NFC"))) || this.settings;
  }

  private verdictOn(diskPath: string): Folder | string {
    const known = this.verdicts.get(diskPath);
    if (known) return known;
    const parent = diskPath ? this.verdictOn(folderOf(diskPath)) : null;
    if (typeof parent === "string") return parent;
    if (parent && this.statsOf(diskPath)?.isSymbolicLink()) return "a link";
    const beside = parent ? namesIn(this.absolute(parent.diskPath)) : [];
    const verdict = askedNow(parent, diskPath, () =>
      this.judge(parent, diskPath, () => namesIn(this.absolute(diskPath)), beside),
    );
    this.verdicts.set(diskPath, verdict);
    return verdict;
  }

  private entriesOf(diskPath: string, found: Discovery): Entry[] | undefined {
    const { root } = this.settings;
    if (!diskPath && typeof root !== "string")
      return root.map(({ name }) => ({ name, isDirectory: () => true, isSymbolicLink: () => false }));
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
    const { root } = this.settings;
    return typeof root === "string" ? `${root}${path.sep}${diskPath}` : absolutePathOf(root, diskPath);
  }
}

function wait({ waiting }: Search, { ignoring }: Folder, diskPath: string, resume: () => void): void {
  (waiting.get(ignoring) ?? waiting.set(ignoring, []).get(ignoring)!).push({ diskPath, resume });
}

/** A verdict on one path, for which git is run at once if need be. */
function askedNow<T>(parent: Folder | null, diskPath: string, judge: () => T | typeof UNASKED): T {
  const verdict = judge();
  if (verdict !== UNASKED) return verdict;
  parent!.ignoring.ask([diskPath]);
  return judge() as T;
}

function leaveOut(file: string, reason: string, found: Discovery): void {
  (reason.startsWith(UNANSWERED) ? found.skipped : found.leftOut).push({ file, reason });
}

function sortAsWalked<T>(list: T[], pathOf: (item: T) => string): void {
  const keyed = list.map((item) => ({ item, key: pathOf(item).replaceAll("/", "\0") }));
  keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).forEach(({ item }, index) => (list[index] = item));
}

function namesOf(entries: readonly Entry[]): string[] {
  return entries.map((entry) => entry.name);
}

/** A file that went away during the walk is no failure. */
function reportFailure(file: string, error: unknown, found: Discovery): void {
  if (!isMissing(error)) found.skipped.push({ file, reason: reasonOfFailure(error) });
  else if (file.includes("\ufffd")) found.skipped.push({ file, reason: "its name is not valid UTF-8" });
}
