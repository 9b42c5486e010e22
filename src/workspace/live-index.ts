// Keeps the index and the notes in step with the disk, by the watcher's word where that is proof and by a walk elsewhere.
import fs from "node:fs";
import path from "node:path";
import { changesDiscovery } from "../ingest/files/discover.js";
import { statsOf } from "../ingest/files/read.js";
import { MAX_MEMBER_DEPTH } from "../config/members.js";
import { absolutePathOf, foldersOf, isInside, workspacePathOf } from "../base/paths.js";
import { CONFIG_FILE, reloadSettings, type Settings } from "../config/settings.js";
import { messageOf } from "../base/errors.js";
import { Indexer } from "../ingest/pipeline/indexer.js";
import { NoteBook } from "../notes/note-book.js";
import type { Store } from "../store/store.js";
import type { EngineSetup } from "./protocol.js";
import { SourceLines } from "./source-lines.js";
import { Watcher } from "./watcher.js";
import type { Progress } from "../retrieve/view.js";

export interface LiveIndexEvents {
  /** Something on disk may have changed. */
  onChange(): void;
  onProgress(progress: Progress): void;
  /** Resolves once no tool is reading the graph. */
  whenUnread(): Promise<unknown>;
}

export class LiveIndex {
  settings: Settings;
  readonly indexer: Indexer;
  readonly notes: NoteBook;
  readonly source: SourceLines;
  /** Files parsed since this was last set to 0. */
  parsed = 0;
  /** Counts the files that were found changed under a running tool. */
  mismatches = 0;
  /** Set by an update, for the engine to call `tidy`. */
  isUntidy = false;
  private readonly watcher?: Watcher;
  private readonly suspects = new Set<string>();
  private settingsProblem?: string;
  private needsWalk = true;
  private mayLackWatches = false;
  private walkedAt = -Infinity;
  private checkedAt = -Infinity;

  constructor(
    private readonly setup: EngineSetup,
    store: Store,
    private readonly events: LiveIndexEvents,
  ) {
    const { settings, folders, oneShot } = setup;
    this.settings = settings;
    this.indexer = new Indexer(settings, store);
    this.source = new SourceLines(settings.root, this.indexer.graph, (file) => {
      this.suspects.add(file);
      this.mismatches++;
    });
    const scope = { root: settings.root, graph: this.indexer.graph, lines: (file: string) => this.source.of(file) };
    this.notes = new NoteBook(scope, folders, (rows) => store.tables.replaceNotes(rows), settings);
    if (settings.watch && !oneShot) this.watcher = new Watcher(foldersOf(settings.root), folders.cache, events.onChange);
  }

  get isWatching(): boolean {
    return this.watcher !== undefined && !this.watcher.failure;
  }

  get freshness(): string {
    if (this.isWatching && !this.watcher!.isStarting) return "watching";
    const unwatched = this.settings.watch ? "a command holds the index" : "watching is turned off";
    return `checking the disk before each answer (${this.watcher ? (this.watcher.failure ?? "the watcher is starting") : unwatched})`;
  }

  get notices(): string[] {
    return [...this.indexer.notices, ...(this.settingsProblem ? [this.settingsProblem] : []), ...this.notes.problems];
  }

  /** Takes in every write that returned before `since`, a time from `performance.now()`. One call at a time. */
  async refresh(since: number, checkDisk: boolean): Promise<void> {
    // Requests that queued up together share one look at the disk.
    const isSound = !this.needsWalk && !this.suspects.size && !this.indexer.store.damage;
    if ((checkDisk ? this.walkedAt : this.checkedAt) > since && isSound) return;
    const startedAt = performance.now();
    this.watchNewFolders();
    const reported = (await this.watcher?.takeChanges()) ?? "all";
    const mustWalk = checkDisk || this.needsWalk || reported === "all" || this.indexer.isOutdated();
    const changes = mustWalk ? "all" : [...reported, ...this.suspects];
    this.suspects.clear();
    // Until the update succeeds, what the watcher reported is known nowhere else.
    this.needsWalk = true;
    if (changes === "all" || changes.length) await this.update(changes);
    if (changes === "all" || this.mayNotesHaveChanged(changes)) this.notes.reload();
    this.needsWalk = false;
    this.checkedAt = startedAt;
    if (changes === "all") this.walkedAt = startedAt;
  }

  /** Does what an update put off. */
  async catchUp(): Promise<void> {
    if (!this.indexer.flow?.isPutOff) return;
    await this.events.whenUnread();
    await this.indexer.update([]);
  }

  /** Work that the answer at hand need not wait for: watching new folders, and following notes while their trail is warm. */
  tidy(): void {
    this.watchNewFolders();
    this.notes.follow();
  }

  /** Cuts short an update that is running, and stores the finished ones. */
  async close(): Promise<void> {
    await Promise.all([this.watcher?.close(), this.indexer.close()]);
  }

  private watchNewFolders(): void {
    this.isUntidy = false;
    if (!this.mayLackWatches || !this.isWatching) return;
    this.mayLackWatches = false;
    const { root } = this.settings;
    const folders = this.indexer.folders().flatMap((folder) => (folder ? absolutePathOf(root, folder) : foldersOf(root)));
    const notes = this.notes.shelves.flatMap((shelf) => [...shelf.folders, ...shelf.subfolders]);
    this.watcher!.follow([...folders, ...notes.filter((folder) => fs.existsSync(folder))]);
  }

  private async update(changes: string[] | "all"): Promise<void> {
    await this.events.whenUnread();
    if ((changes === "all" || changes.some((changed) => this.bearsOnSettings(changed))) && this.reloadSettings()) changes = "all";
    const { files } = await this.indexer.update(changes, { onProgress: this.events.onProgress, mayPutOff: !this.setup.oneShot });
    this.parsed += files.added.length + files.changed.length;
    if (changes === "all")
      this.notes.setMembers(this.settings.members.filter(({ path }) => !this.indexer.finder.whyLeftOut(path)));
    this.notes.codeChanged([...files.added, ...files.changed, ...files.removed]);
    this.isUntidy = true;
    const edited = new Set(files.changed.filter((file) => !changesDiscovery(file)));
    this.mayLackWatches ||=
      changes === "all" || changes.some((changed) => !edited.has(workspacePathOf(this.settings.root, changed) ?? ""));
  }

  /** A configuration may have changed, or a repository have come or gone. */
  private bearsOnSettings(changed: string): boolean {
    const { root, members } = this.settings;
    if ([CONFIG_FILE, ".git"].includes(path.basename(changed))) return true;
    if (members.some((member) => isInside(changed, member.root))) return true;
    const file = workspacePathOf(root, changed) ?? "";
    return file.split("/").length <= MAX_MEMBER_DEPTH + 1 && statsOf(absolutePathOf(root, file))?.isDirectory() === true;
  }

  /** Returns whether the settings now shape the index differently. */
  private reloadSettings(): boolean {
    const { dataDir, contentHash, watch } = this.settings;
    try {
      const next = reloadSettings(this.settings);
      const needsRestart = next.dataDir !== dataDir || next.watch !== watch;
      this.settingsProblem = needsRestart
        ? `A change of "dataDir" or "watch" in ${CONFIG_FILE} takes effect at the next start.`
        : undefined;
      this.settings = { ...next, dataDir, watch };
    } catch (error) {
      this.settingsProblem = `${messageOf(error)} The last good settings stay in force.`;
    }
    if (this.settings.contentHash === contentHash) return false;
    this.indexer.reconfigure(this.settings);
    return true;
  }

  private mayNotesHaveChanged(changes: readonly string[]): boolean {
    const hasChanged = (shelf: NoteBook["shelves"][number], folder: string): boolean => {
      if (this.watcher?.covers(folder))
        return changes.some((changed) => changed.startsWith(folder) || folder.startsWith(changed));
      if (!fs.existsSync(folder)) return shelf.hasFilesIn(folder);
      return (this.isUntidy = this.mayLackWatches = true);
    };
    return this.notes.shelves.some((shelf) => shelf.isOutdated || shelf.folders.some((folder) => hasChanged(shelf, folder)));
  }
}
