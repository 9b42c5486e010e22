// The wording and layout that every tool's text shares.
import { isWholeRow } from "../graph/links.js";
import { isAccess, isKeyedKind } from "../graph/vocabulary.js";
import { labelOf, withoutKindTag, type SymbolRow } from "../graph/rows.js";

/** `1 call`, `3 calls`, `2 entries`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** Says how many of how many a page shows, and how to get the rest. Empty when it shows all. */
export function pageNote(shown: number, total: number, offset = 0): string {
  if (shown >= total) return "";
  if (!shown) return `offset ${offset} is past the last of ${total}`;
  const end = offset + shown;
  const range = offset ? `${offset + 1}-${end}` : `${shown}`;
  return `shows ${range} of ${total}${end < total ? `; for the rest pass offset ${end}, or a larger limit` : ""}`;
}

/** `a, b, c and 4 more` */
export function someOf(items: readonly string[], most: number, total = items.length): string {
  const shown = items.slice(0, most);
  return shown.join(", ") + (total > shown.length ? ` and ${total - shown.length} more` : "");
}

export function clip(text: string, characters: number): string {
  return text.length <= characters ? text : `${text.slice(0, characters - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Each run of rows from one file, indented under its path. */
export function groupedByFile<Row extends { readonly file: string }>(
  rows: readonly Row[],
  textOf: (row: Row) => string,
): string[] {
  return rows.map((row, index) => underFile(row, rows[index - 1], textOf(row)));
}

/** One row of groupedByFile, with the path above it when it is the first from its file. */
export function underFile(row: { readonly file: string }, previous: { readonly file: string } | undefined, text: string): string {
  return `${row.file === previous?.file ? "" : `${row.file}\n`}  ${text}`;
}

/** Source, verbatim, each line after its number and a tab. */
export function numberedLines(lines: readonly string[], firstLine: number): string[] {
  return lines.map((line, index) => `${firstLine + index}\t${line}`);
}

/** Joins lines, leaving out the parts that have nothing to say. */
export function joinLines(...parts: (string | false | undefined | readonly string[])[]): string {
  return parts.flat().filter(Boolean).join("\n");
}

/** How a symbol is named under its file's path: `Cart.total`, a test's title in quotes, or `(top level)` for the file itself. */
export function displayName(row: Pick<SymbolRow, "id" | "name" | "kind" | "file">): string {
  if (row.kind === "file") return "(top level)";
  return row.kind === "test" ? `"${clip(row.name, 100)}"` : isKeyedKind(row.kind) ? row.name : labelOf(row);
}

/** `Cart.total  src/cart.ts:41` */
export function heading(row: SymbolRow): string {
  return row.kind === "file" ? row.file : `${displayName(row)}  ${row.file}:${row.line}`;
}

/** The same, within a sentence or a list. */
export function place(row: SymbolRow): string {
  return row.kind === "file" ? row.file : `${displayName(row)} ${row.file}:${row.line}`;
}

/** An id without its path, where only the id is at hand. */
export function shortId(id: string): string {
  return withoutKindTag(id.replace(/^.*?\.\w+#/, ""));
}

/** ` [test, inferred]`, or nothing. */
export function marks(...remarks: (string | false | undefined)[]): string {
  const kept = remarks.filter(Boolean);
  return kept.length ? ` [${kept.join(", ")}]` : "";
}

/** `requests: http GET /a`. The key goes without saying beside the route that has it as its name. */
export function linkWords(kind: string, link: string, beside: Pick<SymbolRow, "name">): string {
  if (isWholeRow(link)) return `${kind} whole rows`;
  if (isAccess(kind) && /^(?:table|column|field|model)\b/.test(link)) return kind;
  return `${kind}: ${link.endsWith(` ${beside.name}`) ? link.slice(0, -beside.name.length - 1) : link}`;
}
