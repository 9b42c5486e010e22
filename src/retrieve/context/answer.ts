// The answer of the context tool, and its text. Loads nothing heavy.
import { joinLines } from "../text.js";
import { type Note, noteLine } from "../note.js";
import { labelOf, type SymbolRow } from "../../graph/rows.js";

export type Form = "body" | "excerpt" | "outline" | "signature";

export interface ContextItem extends SymbolRow {
  readonly end_line: number;
  readonly form: Form;
  /** Its numbered lines, without those that an item before it has. */
  readonly source: string;
}

export interface OmittedItem extends SymbolRow {
  /** About what its whole body would cost. */
  readonly tokens: number;
  /** Set if some of it is among the items. */
  readonly partly_shown?: true;
}

export interface ContextAnswer {
  /** What the reader should know first, such as a name that was not found. */
  readonly remarks: readonly string[];
  /** How the items call each other: `pay -:18-> Cart.total`. */
  readonly calls: readonly string[];
  readonly items: readonly ContextItem[];
  readonly omitted: readonly OmittedItem[];
  readonly notes: readonly Note[];
  /** Of the text form. */
  readonly tokens: number;
}

export const MAX_NOTE_CHARACTERS = 300;

export function renderContext({ remarks, calls, items, omitted, notes }: Omit<ContextAnswer, "tokens">): string {
  return joinLines(
    remarks,
    calls,
    items.map((item, index) => joinLines(item.file !== items[index - 1]?.file && item.file, item.source)),
    notes.map((note) => noteLine(note, MAX_NOTE_CHARACTERS)),
    omitted.length > 0 && `left out: ${omitted.map(omittedText).join(", ")}`,
  );
}

export function omittedText(item: OmittedItem): string {
  const place = item.kind === "file" ? "" : item.partly_shown ? "" : ` ${item.file}:${item.line}`;
  return `${item.partly_shown ? "the rest of " : ""}${labelOf(item)}${place} (${item.tokens} tokens)`;
}
