// Takes a workspace from files on disk to a stored graph, and keeps it there. An updated index equals a fresh one.
import fs from "node:fs";
import path from "node:path";
import { absolutePathOf } from "../../base/paths.js";
import { CONFIG_FILE, type Settings } from "../../config/settings.js";
import { usableCores } from "../../base/cores.js";
import { RequestError } from "../../base/errors.js";
import type { Graph, GraphChange } from "../../graph/graph.js";
import type { Ranks } from "../../rank/pagerank.js";
import type { SearchIndex } from "../../text/search-index.js";
import type { Blobs } from "../../store/blob-pack.js";
import { committedIndexesIn, DamagedIndexError } from "../../store/location.js";
import type { Store } from "../../store/store.js";
import type { Discovery, FileFinder, SkippedFile } from "../files/discover.js";
import { siblingsOf } from "../files/worktrees.js";
import { languageNamed, LANGUAGES } from "../languages/registry.js";
import { settingsKeyOf } from "./build-settings.js";
import { Build } from "./build.js";
import type { Flowing } from "./flowing.js";
import { type Dirty, Inventory, type Scan } from "./inventory.js";
import { type IndexProgress, Pace } from "./pace.js";
import type { RevisionBase } from "./revision.js";
import { walkInThread } from "./walk.js";

/** Fewer are walked before a thread has started. */
const MIN_FILES_FOR_THREAD = 1000;

export type { Dirty, IndexProgress };

export interface UpdateOptions {
  readonly onProgress?: (progress: IndexProgress) => void;
  /** Lets the flow of values in a large family wait for a later update, which may then be of no paths. */
  readonly mayPutOff?: boolean;
}

interface Look {
  readonly scan: Scan;
  /** A time from before the scan. */
  readonly scanMs: number;
}

export class Indexer {
  private inventory: Inventory;
  /** Missing before the first update, and after one that failed. */
  private build: Build | undefined = undefined;
  private hasTriedStore = false;
  private mustScanAll = true;
  private pace: Pace | undefined = undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();
  private readonly listeners = new Set<(update: GraphChange) => void>();

  /** Does no work until the first update. It takes over the store, and closes it. */
  constructor(
    private settings: Settings,
    readonly store: Store,
  ) {
    this.inventory = new Inventory(settings);
    store.beforeCommit = (): void => this.build?.save();
    store.beforeCompaction = (): void => this.build?.derived.dropDeadWords();
  }

  /** Always the same object. Nothing but its counts may be read while an update runs. */
  get graph(): Graph {
    return this.store.graph;
  }

  /** These two exist once an update has begun, and are replaced when the index is built anew. */
  get search(): SearchIndex {
    return this.build!.derived.search;
  }

  get ranks(): Ranks {
    return this.build!.derived.ranks;
  }

  /** For other derived data. What is put here is committed with the next update, or on closing. */
  get blobs(): Blobs {
    return this.store.blobs;
  }

  get flow(): Flowing | undefined {
    return this.build?.linking.flowing;
  }

  get finder(): FileFinder {
    return this.inventory.finder;
  }

  get progress(): IndexProgress {
    return this.pace?.progress ?? { phase: this.build ? "ready" : "loading", done: 0, total: 0 };
  }

  /** Sentences for the user. */
  get notices(): string[] {
    const unknown = Object.entries(this.settings.extensions).filter(([, language]) => !languageNamed(language));
    const repaired = [...(this.build?.repaired ?? [])];
    const known = LANGUAGES.map((language) => language.name).join(", ");
    return [
      ...this.store.notices,
      ...(this.flow?.notices ?? []),
      ...(repaired.length
        ? [
            `An update overlooked ${repaired.slice(0, 3).join(", ")} at first, so other references may be stale. Delete the index to have it built again, and please report this.`,
          ]
        : []),
      ...unknown.map(
        ([extension, name]) => `${CONFIG_FILE} gives ${extension} the language "${name}", which is not one of: ${known}.`,
      ),
    ];
  }

  /** What a user would expect in the index and is not there, by path. */
  skipped(): SkippedFile[] {
    const all = [...this.inventory.skipped(), ...(this.build?.skipped() ?? [])];
    return [...new Map(all.map((entry) => [entry.file, entry])).values()].sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  /** The folders that a rule leaves out on purpose. */
  leftOut(): SkippedFile[] {
    return this.inventory.leftOut();
  }

  /** The disk paths of the folders that were walked. The root is "". */
  folders(): string[] {
    return this.inventory.folders();
  }

  /** Whether git would now count other files, other packages are installed, or damage has been found. The next update must then look at everything. */
  isOutdated(): boolean {
    return this.store.damage !== undefined || this.inventory.isOutdated() || this.build?.hasOtherPackages() === true;
  }

  /** Calls the listener after each update that changed the graph. Returns the function that stops it. */
  onChange(listener: (update: GraphChange) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Takes effect with the next update, which then looks at everything. */
  reconfigure(settings: Settings): void {
    this.settings = settings;
    this.mustScanAll = true;
  }

  /** Brings the graph level with the disk at those paths. The first update loads what is stored and looks at everything. */
  update(dirty: Dirty = "all", options: UpdateOptions = {}): Promise<GraphChange> {
    const paths = dirty === "all" ? dirty : [...dirty];
    const update = this.queue.then(() => this.run(paths, options));
    this.queue = update.catch(() => {});
    return update;
  }

  /** Holds from the end of one update to the start of the next. */
  revisionBase(): RevisionBase {
    return this.build!.revisionBase();
  }

  /** Stores the graph, or else cuts short an update that is running and leaves the last commit for the next start. */
  async close(): Promise<void> {
    this.closing.abort(new RequestError("The index was closed before it was up to date."));
    await this.queue;
    this.build?.derived.ranks.close();
    await this.store.close();
  }

  private async run(dirty: Dirty, { onProgress, mayPutOff = false }: UpdateOptions): Promise<GraphChange> {
    this.closing.signal.throwIfAborted();
    const pace = (this.pace = new Pace(this.closing.signal, onProgress));
    const isStart = !this.build || this.store.damage !== undefined || this.build.settingsKey !== settingsKeyOf(this.settings);
    try {
      this.store.beginUpdate();
      const update = await this.updateGraph(dirty, pace, mayPutOff).catch(async (error: unknown) => {
        if (!(error instanceof DamagedIndexError)) throw error;
        await this.startOver(error.message);
        return this.updateGraph("all", pace, false);
      });
      // A file that is dropped although it is still there was hidden on purpose, perhaps for what it holds.
      const isHidden = (file: string): boolean => fs.existsSync(absolutePathOf(this.settings.root, file));
      // Nor may a copy of another worktree's index keep the files that only that one has.
      if (update.files.removed.some((file) => (isStart && this.build!.hasMoved) || isHidden(file))) this.store.compactSoon();
      this.store.endUpdate();
      if (isStart && update.rebound.length) pace.begin("ranking");
      await this.build!.derived.catchUp(update, isStart);
      if (update.rebound.length || update.files.removed.length) for (const listener of this.listeners) listener(update);
      return update;
    } finally {
      this.pace = undefined;
    }
  }

  private async updateGraph(dirty: Dirty, pace: Pace, mayPutOff: boolean): Promise<GraphChange> {
    try {
      if (this.store.damage) throw new DamagedIndexError(this.store.damage);
      const { settings } = this;
      const startMs = Date.now();
      let walking: Promise<Discovery | undefined> | undefined;
      const build = await this.currentBuild(pace, (fileCount) => {
        if (fileCount >= MIN_FILES_FOR_THREAD && usableCores() > 1) walking = walkInThread(settings);
      });
      const walked = await walking;
      const { scan, scanMs } = walked && settings === this.settings ? this.adopt(walked, startMs) : this.look(dirty, pace);
      const update = await build.update(scan, scanMs, pace, mayPutOff);
      if (this.store.damage) throw new DamagedIndexError(this.store.damage);
      return update;
    } catch (error) {
      this.dropBuild();
      throw error;
    }
  }

  private look(dirty: Dirty, pace: Pace): Look {
    if (this.mustScanAll) this.inventory = new Inventory(this.settings);
    const scope = this.mustScanAll ? "all" : dirty;
    this.mustScanAll = false;
    pace.begin("scanning");
    const scanMs = Date.now();
    return { scan: this.inventory.scan(scope), scanMs };
  }

  private adopt(walked: Discovery, scanMs: number): Look {
    this.inventory = new Inventory(this.settings);
    this.mustScanAll = false;
    return { scan: this.inventory.adopt(walked), scanMs };
  }

  private async currentBuild(pace: Pace, beforeLoading: (fileCount: number) => void): Promise<Build> {
    if (this.build?.settingsKey === settingsKeyOf(this.settings)) return this.build;
    if (!this.hasTriedStore) {
      this.hasTriedStore = true;
      if (this.store.isBlank) siblingIndexes(this.settings).some((folder) => this.store.copyFrom(folder));
      this.build = new Build(this.settings, this.store, () => this.inventory);
      if (await this.build.restore(pace, beforeLoading)) return this.build;
    }
    await this.startOver();
    return (this.build = new Build(this.settings, this.store, () => this.inventory));
  }

  private async startOver(damage?: string): Promise<void> {
    this.dropBuild();
    await this.store.startOver(damage);
  }

  private dropBuild(): void {
    this.build?.derived.ranks.close();
    this.build = undefined;
    this.mustScanAll = true;
  }
}

/** Those of the repository's other worktrees. Whoever names a data folder wants an index that stands alone. */
function siblingIndexes({ root, dataDir, dataDirGiven }: Settings): string[] {
  if (dataDirGiven || typeof root !== "string") return [];
  return committedIndexesIn(siblingsOf(root).map((other) => path.join(other, path.relative(root, dataDir), "index")));
}
