// Notes as tools see them.
import type { SymbolRef } from "../graph/graph.js";

export type NoteState = "current" | "stale" | "orphaned";

export interface Note {
  readonly id: string;
  readonly text: string;
  /** The present id of its symbol, or a file's path; the last known one if orphaned; null for the whole workspace. */
  readonly target: string | null;
  /** What its file gives as the target's id, where no symbol has that id and `target` was taken for it. */
  readonly written_target?: string;
  readonly state: NoteState;
  readonly tags: readonly string[];
  readonly created: string;
  readonly updated: string;
  /** The one of several repositories that keeps it. With no target, it is about that one. */
  readonly repository?: string;
}

/** Lists come with the last updated first. */
export interface Notes {
  /** A sentence for each note file that cannot be read, or that needs care so as not to be lost. */
  readonly problems: readonly string[];
  all(): readonly Note[];
  /** Throws RequestError for an unknown id. */
  get(id: string): Note;
  /** The notes on these symbols. A file's own symbol has the notes on that file, and a handler those on its routes. */
  on(symbols: Iterable<SymbolRef>): Note[];
  /** The notes on these files and on every symbol in them. */
  inFiles(paths: Iterable<string>): Note[];
  /** The notes whose text, tags or target have words of the query, best first. */
  search(query: string): Note[];
  /** NO_SYMBOL for an orphan or a note on the workspace. */
  symbolOf(note: Note): SymbolRef;
  /** On disk before it returns. The same `callId` gives the same note again. */
  add(note: NoteChange & { readonly text: string }, callId: string): Note;
  /** Also makes the note current. */
  update(id: string, change: NoteChange): Note;
  delete(id: string, callId: string): Note;
}

export interface NoteChange {
  readonly text?: string;
  /** NO_SYMBOL stands for the workspace. */
  readonly target?: SymbolRef;
  readonly tags?: readonly string[];
  /** For a new note with no target: the path of the member that it is about. */
  readonly member?: string;
}

const STATE_REMARKS: Record<NoteState, string> = {
  current: "",
  stale: " (code changed since)",
  orphaned: " (code is gone)",
};

export function remarksOn({ state, written_target: written }: Note): string {
  return STATE_REMARKS[state] + (written ? ` (written for ${written}, which is no symbol's id)` : "");
}

/** `note k3f9qa on Cart.total (code changed since): rounds per line`. The text is cut at `maxLength`, and says so. */
export function noteLine(note: Note, maxLength: number = 400): string {
  const name = note.target === null ? (note.repository ?? "the workspace") : note.target.slice(note.target.indexOf("#") + 1);
  const text = note.text.replace(/\s+/g, (space) => (space.includes("\n") ? " " : space));
  const shown = text.length <= maxLength ? text : `${text.slice(0, maxLength)}… (all of it: notes list id=${note.id})`;
  return `note ${note.id} on ${name}${remarksOn(note)}: ${shown}`;
}
