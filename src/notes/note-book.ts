// The notes of one workspace, placed on the graph as it is now.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { RequestError } from "../base/errors.js";
import { NO_SYMBOL, type GraphFile, type SymbolRef } from "../graph/graph.js";
import { compareText } from "../graph/rows.js";
import type { NoteRow } from "../store/schema.js";
import { passingFile, type DataFolders } from "../config/folders.js";
import type { Member, Settings } from "../config/settings.js";
import { anchorOf } from "./anchor.js";
import { Follower, type Placement } from "./follower.js";
import type { NoteContent } from "./note-file.js";
import type { NoteFolders } from "./note-folders.js";
import { NoteShelves } from "./note-shelves.js";
import { searchNotes } from "./note-search.js";
import type { Note, NoteChange, Notes } from "../retrieve/note.js";
import { Sightings, type Scope } from "./sightings.js";
import { Trails } from "./trails.js";

/** Without the letters that are taken for digits. */
const ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH = 8;
const FIRST_LETTER = 10;

interface Placed {
  readonly content: NoteContent;
  readonly placement: Placement;
  readonly note: Note;
}

export class NoteBook implements Notes {
  private readonly files: NoteShelves;
  private readonly sightings: Sightings;
  private readonly trails: Trails;
  private readonly follower: Follower;
  private readonly changedPaths = new Set<string>();
  /** By id, the last updated first. */
  private placed = new Map<string, Placed>();
  private isBehind = true;
  private mirrored?: string;

  constructor(
    private readonly scope: Scope,
    private readonly folders: Pick<DataFolders, "cache" | "notes">,
    /** Gets all the notes whenever they, their targets or their states have changed. */
    private readonly mirror: (rows: NoteRow[]) => void,
    settings?: Settings,
  ) {
    this.files = new NoteShelves(folders.notes, settings);
    this.sightings = new Sightings(scope);
    this.trails = new Trails(folders.cache);
    this.follower = new Follower(this.sightings, this.trails);
  }

  get problems(): string[] {
    return this.shelves.flatMap(({ problems, warnings }) => [...problems, ...warnings]);
  }

  /** The workspace's own, and each member's. */
  get shelves(): readonly Pick<NoteFolders, "folders" | "subfolders" | "hasFilesIn" | "isOutdated" | "problems" | "warnings">[] {
    return this.files.all;
  }

  setMembers(members: readonly Member[]): void {
    if (!this.files.setMembers(members)) return;
    this.isBehind = true;
    this.reload();
  }

  /** Picks up note files that were edited, added or removed. */
  reload(): void {
    for (const files of this.files.all) if (files.reload()) this.isBehind = true;
  }

  codeChanged(paths: readonly string[]): void {
    if (!paths.length || !this.placed.size) return;
    for (const path of paths) this.changedPaths.add(path);
    this.isBehind = true;
  }

  /** Places every note that a change may have moved. Reading notes does this too. */
  follow(): void {
    if (!this.isBehind) return;
    const changed = new Map<string, GraphFile>();
    for (const path of this.changedPaths) {
      const file = this.scope.graph.file(path);
      if (file) changed.set(path, file);
    }
    const contents = [...this.files.contents()].sort(([a, x], [b, y]) => compareText(y.updated, x.updated) || compareText(a, b));
    this.placed = new Map(contents.map(([id, content]) => [id, this.place(id, content, changed)]));
    this.changedPaths.clear();
    this.isBehind = false;
    this.trails.save(new Set(contents.map(([id, content]) => Trails.keyOf(id, content))));
    const rows = [...this.placed.values()].map(({ note, placement }) => ({ ...note, symbol: placement.symbol }));
    const state = JSON.stringify(rows);
    if (state !== this.mirrored) this.mirror(rows);
    this.mirrored = state;
  }

  all(): Note[] {
    return this.where(() => true);
  }

  on(symbols: Iterable<SymbolRef>): Note[] {
    const wanted = new Set(symbols);
    return this.where((symbol) => this.showsOn(symbol).some((other) => wanted.has(other)));
  }

  inFiles(paths: Iterable<string>): Note[] {
    const wanted = new Set(paths);
    return this.where((symbol) => this.showsOn(symbol).some((other) => wanted.has(this.scope.graph.fileOf(other).path)));
  }

  search(query: string): Note[] {
    return searchNotes(this.all(), query);
  }

  symbolOf(note: Note): SymbolRef {
    this.follow();
    return this.placed.get(note.id)?.placement.symbol ?? NO_SYMBOL;
  }

  get(id: string): Note {
    return this.require(id).note;
  }

  add({ text, target = NO_SYMBOL, tags = [], member = "" }: NoteChange & { readonly text: string }, callId: string): Note {
    const id = this.files.idFor(noteId(callId), target === NO_SYMBOL ? member : this.scope.graph.fileOf(target).path);
    if (!this.files.has(id)) {
      const now = new Date().toISOString();
      this.write(id, { text, tags, created: now, updated: now, ...this.targetFields(target) });
    }
    return this.get(id);
  }

  update(id: string, change: NoteChange): Note {
    this.changeFile(id, ({ content, placement }) => {
      // An orphan keeps its anchor, so that it is found again if its code comes back.
      const target = change.target ?? (placement.state === "orphaned" ? undefined : placement.symbol);
      this.write(id, {
        ...content,
        text: change.text ?? content.text,
        tags: change.tags ?? content.tags,
        updated: new Date().toISOString(),
        ...(target !== undefined && this.targetFields(target)),
      });
    });
    return this.get(id);
  }

  /** Leaves a receipt first, so that a retry after the owner's death is answered and not refused. */
  delete(id: string, callId: string): Note {
    const receipt = attempt(() => passingFile(this.folders.cache, `${noteId(callId)}.deleted`));
    const deleted = receipt && !this.files.has(id) && attempt(() => JSON.parse(fs.readFileSync(receipt, "utf8")) as Note);
    if (deleted) return deleted;
    const note = this.changeFile(id, (placed) => {
      if (receipt) attempt(() => fs.writeFileSync(receipt, JSON.stringify(placed.note)));
      this.files.remove(id);
      return placed.note;
    });
    this.isBehind = true;
    this.follow();
    return note;
  }

  /** `change` gets the note as it is on disk now, and no other process writes until it returns. */
  private changeFile<Result>(id: string, change: (placed: Placed) => Result): Result {
    this.require(id);
    return this.files.exclusively(id, () => {
      this.reload();
      return change(this.require(id));
    });
  }

  /** What is true of a route matters to whoever reads its handler. */
  private showsOn(symbol: SymbolRef): SymbolRef[] {
    if (symbol === NO_SYMBOL) return [];
    const { graph } = this.scope;
    const symbols = [symbol];
    if (graph.kind(symbol) === "route") graph.forEachOutgoing(symbol, (other, kind) => kind === "handles" && symbols.push(other));
    return symbols;
  }

  private place(id: string, content: NoteContent, changed: ReadonlyMap<string, GraphFile>): Placed {
    const before = this.placed.get(id);
    const isKnown = before?.content === content;
    if (isKnown && !this.changedPaths.size) return before;
    const placement = this.follower.place(id, content, isKnown ? { placement: before.placement, changed } : undefined);
    if (isKnown && placement === before.placement) return before;
    const { text, tags, created, updated, member } = content;
    const { target, state, unknownId } = placement;
    return {
      content,
      placement,
      note: {
        id,
        text,
        target,
        state,
        tags,
        created,
        updated,
        ...(member && { repository: member }),
        ...(unknownId && { written_target: unknownId }),
      },
    };
  }

  private where(keep: (symbol: SymbolRef) => boolean): Note[] {
    this.follow();
    return [...this.placed.values()].flatMap(({ note, placement }) => (keep(placement.symbol) ? [note] : []));
  }

  private require(id: string): Placed {
    this.follow();
    const placed = this.placed.get(id);
    if (placed) return placed;
    if (this.files.has(id))
      throw new RequestError(`The file of note "${id}" cannot be read; status says why. Mend or remove it by hand.`);
    throw new RequestError(`No note has the id "${id.slice(0, 100)}". The action list shows the ids.`);
  }

  private targetFields(symbol: SymbolRef): Pick<NoteContent, "target" | "anchor"> {
    const anchor = symbol === NO_SYMBOL ? undefined : anchorOf(this.sightings, symbol);
    return { target: anchor?.target ?? null, anchor };
  }

  /** The text is kept as a later reading of the file will give it. */
  private write(id: string, content: NoteContent): void {
    this.files.write(id, { ...content, text: content.text.replace(/\r\n?/g, "\n").trim(), tags: [...new Set(content.tags)] });
    this.isBehind = true;
  }
}

/** As random as the call's id. It starts with a letter, so that no client takes it for a number. */
function noteId(callId: string): string {
  const bytes = [...createHash("sha256").update(callId).digest().subarray(0, ID_LENGTH)];
  const digits = bytes.map((byte, index) =>
    index ? byte % ID_ALPHABET.length : FIRST_LETTER + (byte % (ID_ALPHABET.length - FIRST_LETTER)),
  );
  return digits.map((digit) => ID_ALPHABET[digit]).join("");
}

/** For the cache's files, which a full disk or a deletion may deny us at no cost to the notes. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
