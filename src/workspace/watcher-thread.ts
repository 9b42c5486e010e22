// Runs chokidar away from the engine, since the system's queue of events must be drained even while the engine binds: an
// overflow is silent.
import { watch } from "chokidar";
import fs from "node:fs";
import path from "node:path";
import { parentPort, workerData } from "node:worker_threads";

export interface WatchCommand {
  readonly stop: readonly string[];
  readonly start: readonly string[];
  /** Comes back in `started` once all of `start` is watched. */
  readonly ticket: number;
}

export type WatchReport =
  | { readonly kind: "events"; readonly events: readonly WatchEvent[] }
  | { readonly kind: "started"; readonly ticket: number }
  | { readonly kind: "failed"; readonly reason: string };

export interface WatchEvent {
  readonly folder: string;
  /** Null when the system does not say. */
  readonly name: string | null;
  /** Made, moved or removed, as opposed to written. */
  readonly isRename: boolean;
}

const CONCURRENT_STARTS = 32;
/**
 * Chokidar takes about 0.6 ms and 25 KB for a folder, and most folders of a large tree never change. So when more than
 * this many start at once, each gets a bare watch, and chokidar takes over from that at the folder's first event.
 */
const MAX_EAGER_STARTS = 100;
/** A folder that has gone or cannot be read is not indexed either, and its parent reports any change in that. */
const HARMLESS_ERRORS = new Set(["ENOENT", "ENOTDIR", "EACCES"]);

const { recursive } = workerData as { recursive: boolean };
const watchers = new Map<string, { close(): Promise<void> | void }>();
let events: WatchEvent[] = [];
let queue = Promise.resolve();

parentPort!.on("message", (command: WatchCommand) => {
  queue = queue.then(() => obey(command));
});

async function obey({ stop, start, ticket }: WatchCommand): Promise<void> {
  for (const folder of stop) {
    await watchers.get(folder)?.close();
    watchers.delete(folder);
  }
  if (start.length > MAX_EAGER_STARTS) {
    start.forEach(awaitFirstEvent);
  } else {
    for (let index = 0; index < start.length; index += CONCURRENT_STARTS) {
      await Promise.all(start.slice(index, index + CONCURRENT_STARTS).map(startWatching));
    }
  }
  report({ kind: "started", ticket });
}

function awaitFirstEvent(folder: string): void {
  try {
    const bare = fs.watch(folder, (type, name) => noteEvent(folder, type, name)).on("error", reportError);
    watchers.set(folder, bare);
    const handOver = async (): Promise<void> => {
      if (watchers.get(folder) !== bare) return;
      // The two overlap, so that no event falls between them.
      await startWatching(folder);
      bare.close();
    };
    bare.once("change", () => void (queue = queue.then(handOver)));
  } catch (error) {
    reportError(error);
  }
}

/** One watcher a folder, because `ready` is chokidar's only word that a watch is in place, and it says it once. */
function startWatching(folder: string): Promise<void> {
  const watcher = watch(folder, {
    backend: recursive ? "native-recursive" : "native",
    atomic: false,
    followSymlinks: false,
    ignoreInitial: true,
    // Raw events come regardless, and this spares chokidar a record of every file.
    ignored: (other) => path.resolve(other) !== folder,
  });
  watchers.set(folder, watcher);
  if (watcher.options.backend === "polling") report({ kind: "failed", reason: "chokidar is set to poll" });
  watcher.on("raw", (type, name, details) => noteEvent((details as { watchedPath: string }).watchedPath, type, name));
  watcher.on("error", reportError);
  return new Promise((resolve) => watcher.once("ready", resolve));
}

function noteEvent(folder: string, type: string, name: string | null): void {
  if (!events.length) setImmediate(flush);
  events.push({ folder, name: name || null, isRename: type === "rename" });
}

function reportError(error: unknown): void {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (HARMLESS_ERRORS.has(code)) return;
  report({ kind: "failed", reason: code === "ENOSPC" || code === "EMFILE" ? "the system has run out of watches" : message });
}

function flush(): void {
  report({ kind: "events", events });
  events = [];
}

function report(message: WatchReport): void {
  parentPort!.postMessage(message);
}
