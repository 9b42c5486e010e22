// The answer of search_code, and its text. Loads nothing heavy.
import { clip, count, groupedByFile, joinLines, pageNote } from "../text.js";
import { type Note, noteLine } from "../note.js";
import { labelOf, type SymbolRow } from "../../graph/rows.js";

export interface Hit extends SymbolRow {
  readonly is_test: boolean;
  readonly end_line?: number;
  readonly signature?: string;
  /** The first line of its doc comment. */
  readonly doc?: string;
  /** The line that matches best, if it says more than the signature and the doc do. */
  readonly match?: { readonly line: number; readonly text: string };
  readonly score?: number;
  readonly score_parts?: Readonly<Record<string, number>>;
}

export interface SearchAnswer {
  readonly mode: "name" | "question" | "regex";
  readonly results: readonly Hit[];
  readonly total: number;
  readonly notes: readonly Note[];
  /** What the reader should know before trusting the list. */
  readonly remark?: string;
}

export function renderHits({ mode, results, total, notes, remark }: SearchAnswer, offset = 0): string {
  const isRegex = mode === "regex";
  return joinLines(
    remark,
    isRegex && total > 0 && results.length === total && `${count(total, "line")}, all shown`,
    groupedByFile(results, isRegex ? lineText : hitText),
    notes.map((note) => noteLine(note, 200)),
    pageNote(results.length, total, offset),
  );
}

export function lineText(hit: Hit): string {
  return `${hit.line}${hit.kind === "file" ? "" : ` ${labelOf(hit)}`}: ${hit.match?.text}`;
}

export function hitText(hit: Hit): string {
  const lines = hit.end_line && hit.end_line > hit.line ? `${hit.line}-${hit.end_line}` : hit.line;
  const label = hit.kind === "file" ? "" : labelOf(hit);
  // A signature that has the whole label would only repeat it.
  const heading = !hit.signature ? `${hit.kind} ${label}`.trim() : hit.signature.includes(label) ? "" : `${label}: `;
  const parts = Object.entries(hit.score_parts ?? {}).map(([name, part]) => `${name} ${part}`);
  return joinLines(
    `${lines} ${heading}${clip(hit.signature ?? "", 160)}${hit.is_test ? " [test]" : ""}`,
    hit.doc && `    ${hit.doc}`,
    hit.match && `    ${hit.match.line}: ${hit.match.text}`,
    hit.score !== undefined && `    score ${hit.score}${parts.length ? `: ${parts.join(", ")}` : ""}`,
  );
}
