// Tells which paths may have changed, with a promise that events alone cannot give: every write that returned before
// `takeChanges` was called is covered by its result.
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { isInside } from "../base/paths.js";
import { makeCacheFolder } from "../config/folders.js";
import { FolderWatches, type WatchEvent } from "./folder-watches.js";

/** These systems watch a whole tree with one handle. Linux needs one for each folder, and has one queue for all. */
const IS_RECURSIVE = process.platform === "darwin" || process.platform === "win32";
/**
 * While this thread is busy, events wait in the system's queue, and Linux silently drops those past 16,384. So a burst is never
 * trusted from well below that, and one this large is as cheaply served by a walk.
 */
const MAX_EVENTS = 4000;
const MAX_UNWATCHED_FOLDERS = 200;
const COOKIE_TIMEOUT_MS = 500;
/** File systems that other machines write to without any event here: NFS, SMB, CIFS, SMB2, 9P, FUSE, VirtualBox, Ceph. */
const REMOTE_FILE_SYSTEMS = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256, 0x00c36400]);

export class Watcher {
  /** Why events cannot be trusted. From then on every answer checks the disk. */
  failure?: string;
  private readonly cookieFolder: string;
  private watches?: FolderWatches;
  private wanted = new Set<string>();
  private readonly watched = new Set<string>();
  /** Folders whose watch is not yet in place, with the command that asked for it. They count as changed until it is. */
  private readonly starting = new Map<string, number>();
  private changes: Set<string> | "all" = "all";
  private eventCount = 0;
  private lastTicket = 0;
  private cookie?: { readonly name: string; readonly arrive: (arrived: boolean) => void };

  constructor(
    private readonly roots: readonly string[],
    private readonly cache: string,
    /** Called when there is something to take. */
    private readonly onChange: () => void,
  ) {
    this.cookieFolder = path.join(cache, "cookies");
    if (IS_RECURSIVE && !roots.every((root) => isInside(root, cache)))
      this.failure = "the data folder lies outside the workspace";
    if (process.platform === "linux" && roots.some((root) => REMOTE_FILE_SYSTEMS.has(fs.statfsSync(root).type >>> 0))) {
      this.failure = "the workspace is on a network or FUSE file system";
    }
  }

  get isStarting(): boolean {
    return !this.watches || this.starting.size > MAX_UNWATCHED_FOLDERS || this.roots.some((root) => this.starting.has(root));
  }

  /** Whether changes directly in this folder are reported. */
  covers(folder: string): boolean {
    return !this.failure && this.wanted.has(folder) && (!IS_RECURSIVE || this.roots.some((root) => isInside(root, folder)));
  }

  /** Sets the folders to watch. Call it after every update, since a replaced folder needs a new watch. */
  follow(folders: Iterable<string>): void {
    if (this.failure) return;
    try {
      if (!this.watched.has(this.cookieFolder)) makeCacheFolder(this.cache, path.basename(this.cookieFolder));
    } catch (error) {
      return this.fail(messageOf(error));
    }
    this.wanted = new Set(folders).add(this.cookieFolder);
    const handles = IS_RECURSIVE ? new Set(this.roots) : this.wanted;
    const stop = [...this.watched].filter((folder) => !handles.has(folder));
    this.send(
      stop,
      [...handles].filter((folder) => !this.watched.has(folder)),
    );
  }

  /** Absolute paths of files and folders, or `all` when the disk must be checked. One call at a time. */
  async takeChanges(): Promise<string[] | "all"> {
    const isCurrent = !this.failure && !this.isStarting && this.changes !== "all" && (await this.passCookie());
    const { changes } = this;
    this.changes = new Set();
    this.eventCount = 0;
    return isCurrent && changes !== "all" ? [...changes, ...this.starting.keys()] : "all";
  }

  async close(): Promise<void> {
    this.failure ??= "the workspace is closing";
    this.cookie?.arrive(false);
    await this.watches?.close();
  }

  /** Events come in order, so once the event for a file made now is here, so are all earlier ones. */
  private async passCookie(): Promise<boolean> {
    if (this.starting.has(this.cookieFolder)) return false;
    const name = `${process.pid}-${++this.lastTicket}`;
    const file = path.join(this.cookieFolder, name);
    try {
      fs.closeSync(fs.openSync(file, "w"));
      // Linux has queued the event by now. Other systems may merge it away if the file goes at once.
      if (!IS_RECURSIVE) fs.unlinkSync(file);
    } catch {
      // The data folder was deleted or moved, or the disk is full.
      this.drop(path.dirname(this.cache));
      return false;
    }
    let timer: NodeJS.Timeout | undefined;
    const arrived = await new Promise<boolean>((arrive) => {
      this.cookie = { name, arrive };
      timer = setTimeout(arrive, COOKIE_TIMEOUT_MS, false);
    });
    clearTimeout(timer);
    this.cookie = undefined;
    if (IS_RECURSIVE) fs.rm(file, () => {});
    else if (!arrived) this.drop(this.cookieFolder);
    return arrived;
  }

  private onStarted(ticket: number): void {
    const started = [...this.starting].flatMap(([folder, own]) => (own === ticket ? [folder] : []));
    for (const folder of started) this.starting.delete(folder);
    // Whatever was written between the last look at a folder and the start of its watch raised no event.
    if (started.length > MAX_UNWATCHED_FOLDERS || this.roots.some((root) => started.includes(root))) this.mark("all");
    else started.forEach((folder) => this.mark(folder));
  }

  private onEvent({ folder, name, isRename }: WatchEvent): void {
    if (name === null) return this.mark("all");
    const changed = path.resolve(folder, name);
    const parent = path.dirname(changed);
    if (parent === this.cookieFolder) {
      if (path.basename(changed) === this.cookie?.name) this.cookie.arrive(true);
      return;
    }
    if (++this.eventCount > MAX_EVENTS) {
      // A lost event may have been that of a replaced folder, whose watch is then dead.
      if (this.eventCount === MAX_EVENTS * 2) for (const root of this.roots) this.drop(root);
      if (this.wanted.has(parent)) this.mark("all");
    }
    if (!this.wanted.has(parent)) return;
    this.mark(changed);
    if (!isRename || IS_RECURSIVE) return;
    // A watch stays with the folder that it was put on, wherever that goes. A folder reports its own going under its own name.
    if (this.watched.has(changed)) this.drop(changed);
    else if (name === path.basename(folder) && !this.watched.has(path.dirname(folder))) this.drop(folder);
  }

  private mark(changed: string): void {
    if (changed === "all") this.changes = "all";
    else if (this.changes !== "all") this.changes.add(changed);
    this.onChange();
  }

  /** Gives up the watches at and below a folder, until `follow` asks for them again. */
  private drop(top: string): void {
    const below = top + path.sep;
    const dropped = [...this.watched].filter((folder) => folder === top || folder.startsWith(below));
    for (const folder of dropped) this.mark(this.roots.includes(folder) ? "all" : folder);
    this.send(dropped, []);
  }

  private send(stop: readonly string[], start: readonly string[]): void {
    if (this.failure || (!stop.length && !start.length)) return;
    const ticket = ++this.lastTicket;
    for (const folder of stop) {
      this.watched.delete(folder);
      this.starting.delete(folder);
    }
    for (const folder of start) {
      this.watched.add(folder);
      this.starting.set(folder, ticket);
    }
    this.watches ??= new FolderWatches({
      isRecursive: IS_RECURSIVE,
      cookieFolder: this.cookieFolder,
      onEvent: (event) => this.onEvent(event),
      onFailure: (reason) => this.fail(reason),
    });
    void this.watches.change(stop, start).then(() => this.failure || this.onStarted(ticket));
  }

  /** Also hands the watches back to the system, where other programs need them. */
  private fail(reason: string): void {
    if (this.failure) return;
    this.failure = reason;
    void this.close();
  }
}
