// Puts watches on folders and takes them off, and passes their events on as they come.
import { watch } from "chokidar";
import fs from "node:fs";
import path from "node:path";

export interface WatchEvent {
  readonly folder: string;
  /** Null when the system does not say. */
  readonly name: string | null;
  /** Made, moved or removed, as opposed to written. */
  readonly isRename: boolean;
}

export interface WatchOptions {
  readonly isRecursive: boolean;
  /** It has an event for every answer, and nothing but the event is of use, so it keeps a bare watch. */
  readonly cookieFolder: string;
  onEvent(event: WatchEvent): void;
  onFailure(reason: string): void;
}

const CONCURRENT_STARTS = 32;
/**
 * Chokidar takes about 0.6 ms and 25 KB for a folder, and most folders of a large tree never change. So when more than
 * this many start at once, each gets a bare watch, and chokidar takes over from that at the folder's first event.
 */
const MAX_EAGER_STARTS = 100;
/** A folder that has gone or cannot be read is not indexed either, and its parent reports any change in that. */
const HARMLESS_ERRORS = new Set(["ENOENT", "ENOTDIR", "EACCES"]);

export class FolderWatches {
  private readonly watchers = new Map<string, { close(): Promise<void> | void }>();
  private queue: Promise<void> = Promise.resolve();
  private isClosed = false;

  constructor(private readonly options: WatchOptions) {}

  /** Resolves once all of `start` is watched. */
  change(stop: readonly string[], start: readonly string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const folder of stop) await this.stop(folder);
      if (this.isClosed) return;
      // Until all are watched every answer walks the disk, so these are not spread over several turns.
      const isBare = (folder: string): boolean => start.length > MAX_EAGER_STARTS || folder === this.options.cookieFolder;
      for (const folder of start.filter(isBare)) this.startBare(folder);
      const eager = start.filter((folder) => !isBare(folder));
      for (let index = 0; index < eager.length && !this.isClosed; index += CONCURRENT_STARTS)
        await Promise.all(eager.slice(index, index + CONCURRENT_STARTS).map((folder) => this.start(folder)));
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.inTurn(async () => {
      for (const folder of this.watchers.keys()) await this.stop(folder);
    });
  }

  private async stop(folder: string): Promise<void> {
    await this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private startBare(folder: string): void {
    try {
      const bare = fs.watch(folder).on("error", this.onError);
      this.watchers.set(folder, bare);
      let isHandingOver = folder === this.options.cookieFolder;
      bare.on("change", (type, name) => {
        this.pass(folder, type, name as string | null);
        if (!isHandingOver) void this.inTurn(() => this.handOver(folder, bare));
        isHandingOver = true;
      });
    } catch (error) {
      this.onError(error);
    }
  }

  /** The two overlap, so that no event falls between them. */
  private async handOver(folder: string, bare: fs.FSWatcher): Promise<void> {
    if (this.watchers.get(folder) !== bare || this.isClosed) return;
    await this.start(folder);
    bare.close();
  }

  /** One watcher a folder, because `ready` is chokidar's only word that a watch is in place, and it says it once. */
  private start(folder: string): Promise<void> {
    const watcher = watch(folder, {
      backend: this.options.isRecursive ? "native-recursive" : "native",
      atomic: false,
      followSymlinks: false,
      ignoreInitial: true,
      // Raw events come regardless, and this spares chokidar a record of every file.
      ignored: (other) => path.resolve(other) !== folder,
    });
    this.watchers.set(folder, watcher);
    if (watcher.options.backend === "polling") this.options.onFailure("chokidar is set to poll");
    watcher.on("raw", (type, name, details) => this.pass((details as { watchedPath: string }).watchedPath, type, name));
    watcher.on("error", this.onError);
    return new Promise((resolve) => watcher.once("ready", resolve));
  }

  private pass(folder: string, type: string, name: string | null): void {
    this.options.onEvent({ folder, name: name || null, isRename: type === "rename" });
  }

  private readonly onError = (error: unknown): void => {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (HARMLESS_ERRORS.has(code)) return;
    this.options.onFailure(code === "ENOSPC" || code === "EMFILE" ? "the system has run out of watches" : message);
  };

  private inTurn(step: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(step).catch(this.onError));
  }
}
