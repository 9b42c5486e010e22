// The note files on disk. They are the only copy, so a write is whole and synced before it returns.
import fs from "node:fs";
import path from "node:path";
import { messageOf, RequestError } from "../base/errors.js";
import { decodeText } from "../base/decode.js";
import { isMissing } from "../ingest/files/read.js";
import { isInside } from "../base/paths.js";
import { someOf } from "../retrieve/text.js";
import { withFolderLock } from "./folder-lock.js";
import { formatNote, parseNote, type NoteContent } from "./note-file.js";
import { DRAFT_NAME, syncFolder, writeWhole } from "./whole-file.js";
import type { WorktreeCopies } from "./worktree-copies.js";

const NOTE_ENDING = /\.md$/i;
const DRAFT_LIFE_MS = 60_000;
const MAX_NOTE_BYTES = 4 * 2 ** 20;
/** File times are coarse, so a file this young can change again and keep its time. */
const UNTRUSTED_AGE_MS = 2500;

interface Entry {
  readonly id: string;
  /** Empty when the file must be read again. */
  readonly stamp: string;
  readonly source?: string;
  readonly content?: NoteContent;
  readonly problem?: string;
}

export class NoteFolders {
  /** Those below the folders of notes, as of the last `reload`. */
  subfolders: string[] = [];
  /** By the file's path. */
  private entries = new Map<string, Entry>();

  /** The folders of copies that removed worktrees left, as of the last `reload`. They are read after the others. */
  private abandoned: string[] = [];

  /** Writes go to the first folder. */
  constructor(
    private readonly own: readonly string[],
    private readonly copies?: WorktreeCopies,
  ) {}

  get folders(): string[] {
    return [...this.own, ...this.abandoned];
  }

  /** Whether a worktree has been removed since the last `reload`, which no watcher tells. */
  get isOutdated(): boolean {
    return this.copies !== undefined && this.copies.abandoned().join() !== this.abandoned.join();
  }

  /** Sentences for the user, on notes that are read and yet need care. */
  get warnings(): string[] {
    const left = this.abandoned.flatMap((folder) => {
      const ids = [...this.entries].flatMap(([file, { id }]) => (isInside(folder, file) ? id : []));
      return ids.length
        ? `A worktree was removed, and these of its notes are kept only in ${folder}: ${someOf(ids, 5)}. Update one to move it here, or delete it.`
        : [];
    });
    return [...(this.copies?.problems ?? []), ...left];
  }

  get problems(): string[] {
    return [...this.entries].flatMap(([file, { problem }]) =>
      problem ? [`The note ${file} is left out, because ${problem}.`] : [],
    );
  }

  /** By id. A content stays the same object until its file changes. */
  contents(): Map<string, NoteContent> {
    const contents = new Map<string, NoteContent>();
    for (const { id, content } of this.entries.values()) {
      if (content && content.updated > (contents.get(id)?.updated ?? "")) contents.set(id, content);
    }
    return contents;
  }

  hasFilesIn(folder: string): boolean {
    for (const file of this.entries.keys()) if (isInside(folder, file)) return true;
    return false;
  }

  /** True also for a file that cannot be read. */
  has(id: string): boolean {
    return this.filesOf(id).length > 0;
  }

  /** Returns whether any note has changed. */
  reload(): boolean {
    const before = this.entries;
    this.entries = new Map();
    this.subfolders = [];
    this.abandoned = this.copies?.abandoned() ?? [];
    for (const folder of this.folders) this.readFolder(folder, "", before);
    this.dropSupersededCopies();
    const changed = [...this.entries].flatMap(([file, { source }]) =>
      source !== undefined && source !== before.get(file)?.source && isInside(this.own[0], file) ? [[file, source] as const] : [],
    );
    this.copies?.keepFound(new Map(changed));
    return (
      before.size !== this.entries.size || [...this.entries].some(([file, entry]) => entry.content !== before.get(file)?.content)
    );
  }

  /** Runs `change` while no other process changes a note. It should `reload` first. */
  exclusively<Result>(change: () => Result): Result {
    return withFolderLock(this.own[0], change);
  }

  write(id: string, content: NoteContent): void {
    const file = this.filesOf(id).find((other) => isInside(this.own[0], other)) ?? path.join(this.own[0], `${id}.md`);
    const folder = path.dirname(file);
    let source: string;
    try {
      source = formatNote(content);
    } catch (error) {
      throw new RequestError(`The note was not saved, because ${messageOf(error)}.`);
    }
    try {
      writeWhole(file, source);
    } catch (error) {
      throw new RequestError(`The note was not saved in ${folder} (${messageOf(error)}). Mend that, and send it again.`);
    }
    this.entries.set(file, { id, stamp: "", source, content: parseNote(source, content.updated) });
    this.copies?.keep(file, source);
    this.dropSupersededCopies();
  }

  remove(id: string): void {
    for (const file of this.filesOf(id).reverse()) {
      try {
        if (isInside(this.own[0], file)) this.copies?.drop(file);
        fs.rmSync(file, { force: true });
      } catch (error) {
        throw new RequestError(
          `The note ${file} cannot be deleted (${messageOf(error)}). Delete it where the folder is writable.`,
        );
      }
      syncFolder(path.dirname(file));
      this.entries.delete(file);
    }
  }

  /** A copy has done its job once the note is here too, and no older: it was merged, or updated. */
  private dropSupersededCopies(): void {
    const isCopy = (file: string): boolean => this.abandoned.some((folder) => isInside(folder, file));
    for (const [file, { id, content }] of this.abandoned.length ? this.entries : []) {
      if (!content || !isCopy(file)) continue;
      const here = this.filesOf(id).flatMap((other) => (isCopy(other) ? [] : (this.entries.get(other)!.content ?? [])));
      const isAsNew = ({ updated, text }: NoteContent): boolean =>
        updated > content.updated || (updated === content.updated && text === content.text);
      if (!here.some(isAsNew)) continue;
      this.entries.delete(file);
      removeCopy(file);
    }
  }

  /** A note's id is its path below the folder of notes, which starts with `prefix` here. */
  private readFolder(folder: string, prefix: string, before: ReadonlyMap<string, Entry>): void {
    let found: fs.Dirent[] = [];
    try {
      found = fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (!isMissing(error))
        this.entries.set(folder, { id: prefix, stamp: "", problem: `it cannot be read (${messageOf(error)})` });
    }
    for (const item of found) {
      const file = path.join(folder, item.name);
      if (item.name.startsWith(".")) {
        if (DRAFT_NAME.test(item.name)) removeOldDraft(file);
      } else if (item.isDirectory()) {
        this.subfolders.push(file);
        this.readFolder(file, `${prefix}${item.name}/`, before);
      } else if (NOTE_ENDING.test(item.name) || item.isSymbolicLink()) {
        const entry = readEntry(prefix + item.name.replace(NOTE_ENDING, ""), file, before.get(file));
        if (entry) this.entries.set(file, entry);
      }
    }
  }

  private filesOf(id: string): string[] {
    return [...this.entries].flatMap(([file, entry]) => (entry.id === id ? [file] : []));
  }
}

function readEntry(id: string, file: string, known: Entry | undefined): Entry | undefined {
  let stamp = "";
  try {
    const stats = fs.lstatSync(file);
    if (Date.now() - stats.ctimeMs > UNTRUSTED_AGE_MS) stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (stamp && stamp === known?.stamp) return known;
    if (!stats.isFile()) return { id, stamp, problem: "it is a link or a special file" };
    if (stats.size > MAX_NOTE_BYTES) return { id, stamp, problem: "it is larger than 4 MB" };
    const source = decodeText(fs.readFileSync(file));
    return {
      id,
      stamp,
      source,
      content: source === known?.source ? known.content : parseNote(source, stats.mtime.toISOString()),
    };
  } catch (error) {
    if (isMissing(error)) return undefined;
    return { id, stamp, problem: error instanceof RequestError ? error.message : `it cannot be read (${messageOf(error)})` };
  }
}

function removeCopy(file: string): void {
  try {
    fs.rmSync(file);
    fs.rmdirSync(path.dirname(file));
  } catch {
    // Others are still beside it, or it stays and is passed over again.
  }
}

/** A process was killed while it wrote this, so the note was never acknowledged. */
function removeOldDraft(file: string): void {
  try {
    if (Date.now() - fs.statSync(file).mtimeMs > DRAFT_LIFE_MS) fs.rmSync(file);
  } catch {
    // It does no harm where it is.
  }
}
