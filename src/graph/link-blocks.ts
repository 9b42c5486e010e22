// Adds what linking found to a file's two blocks, so that every reader of the graph sees links as references. What an earlier
// linking added is taken out first.
import { groupBy } from "../base/group-by.js";
import { hashText } from "../base/hash.js";
import type { SymbolOutline } from "./extracted-file.js";
import { NO_SYMBOL, type SymbolRef } from "./graph.js";
import type { Link, LinkedFile, LinkedRoute } from "./links.js";
import { type OutlineBlock, packOutline, SymbolField } from "./outline-block.js";
import { joinNames, kindIndexOf, LINK_BIT, type PackedNames, packNames, packRows, Site, SITE_SIZE } from "./reference-block.js";
import type { FileEntry } from "./file-entry.js";
import { CONFIDENCES, REFERENCE_KINDS, type SymbolKind } from "./vocabulary.js";

const USE = REFERENCE_KINDS.indexOf("use");
const CALL = REFERENCE_KINDS.indexOf("call");
const MAX_SIGNATURE_LENGTH = 200;

/** A reference whose `from` is an index into the outline. */
interface Row {
  readonly traits: number;
  readonly line: number;
  readonly column: number;
  readonly name: number;
  from: number;
  readonly to: SymbolRef;
}

/** A file's references as binding left them. */
export interface BoundRows {
  readonly rows: Row[];
  readonly names: PackedNames;
}

type Added = Pick<LinkedFile, "routes" | "stored">;

export function outlineWithLinked(outline: OutlineBlock, added: Added, text: string): Uint8Array {
  const symbols = outline
    .unpack()
    .slice(0, outline.extractedCount)
    .map((symbol, index) => ({ ...symbol, otherLines: outline.otherLines(index) }));
  return packOutline(withLinked(symbols, added, text), { words: outline.looseWords(), hints: outline.hints() });
}

/** An extracted outline with a file's routes, tables, columns and settings at its end. */
export function withLinked(symbols: readonly SymbolOutline[], { routes, stored }: Added, text: string): readonly SymbolOutline[] {
  if (!routes.length && !stored.length) return symbols;
  const namedLines = new Set(symbols.slice(1).map(({ line }) => line));
  const lines = text.split("\n");
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  const indexes = indexesOf({ routes, stored }, symbols.length);
  const outlineOf = (
    symbol: Omit<LinkedRoute, "inline" | "kind">,
    kind: SymbolKind,
    hasText: boolean,
    within?: string,
  ): SymbolOutline => {
    const { localId, name, line, column, endLine } = symbol;
    const written = lines[line - 1] ?? "";
    const start = (starts[line - 1] ?? 0) + written.length - written.trimStart().length;
    const end = hasText ? Math.max(start, (starts[endLine] ?? text.length + 1) - 1) : start;
    // The line of a setting holds its value.
    const signature = kind === "setting" ? name : written.trim().slice(0, MAX_SIGNATURE_LENGTH);
    const hashes = { idHash: hashText(localId), nameHash: hashText(name) };
    const span = { line, column, startLine: line, endLine, start, end };
    const parent = within === undefined ? symbol.parent : indexes.get(within)!;
    return { localId, name, ...hashes, kind, modifiers: 0, parent, ...span, signature, doc: "", otherLines: [] };
  };
  return [
    ...symbols,
    // A line that names another symbol is that one's text.
    ...routes.map((route) =>
      outlineOf(route, route.kind ?? "route", !namedLines.has(route.line) || route.line !== route.endLine),
    ),
    ...stored.map((symbol) => outlineOf(symbol, symbol.kind, symbol.hasText, symbol.within)),
  ];
}

function indexesOf({ routes, stored }: Added, first: number): Map<string, number> {
  return new Map([...routes, ...stored].map(({ localId }, index) => [localId, first + index]));
}

export function boundRowsOf({ outline, references }: FileEntry): BoundRows {
  const block = references!;
  const { extractedCount } = outline;
  const rows: Row[] = [];
  let nameCount = block.nameHashes.length;
  for (let index = 0; index < outline.count; index++) {
    const from = index < extractedCount ? index : outline.field(index, SymbolField.parent);
    for (let at = block.firstRows[index] * SITE_SIZE; at < block.firstRows[index + 1] * SITE_SIZE; at += SITE_SIZE) {
      const row = rowAt(block.rows, at, from);
      // Labels come after all other names.
      if (row.traits & LINK_BIT) nameCount = Math.min(nameCount, row.name);
      else rows.push(row);
    }
  }
  return { rows, names: block.firstNames(nameCount) };
}

function rowAt(rows: Int32Array, at: number, from: number): Row {
  return {
    traits: rows[at + Site.traits],
    line: rows[at + Site.line],
    column: rows[at + Site.column],
    name: rows[at + Site.name],
    from,
    to: rows[at + Site.to],
  };
}

/** `file` has the added symbols in its outline already. `targets` are by link, with NO_SYMBOL for one that has none. */
export function referencesWithLinks(
  { outline, symbols }: FileEntry,
  { rows, names }: BoundRows,
  { routes, stored, links }: LinkedFile,
  targets: readonly SymbolRef[],
): Uint8Array {
  const first = outline.extractedCount;
  const indexes = indexesOf({ routes, stored }, first);
  const labels = new Map<string, number>();
  const added: Row[] = [];
  const usesByTarget = groupBy(routes.length ? rows.filter(({ traits }) => kindIndexOf(traits) === USE) : [], ({ to }) => to);
  const taken = new Map<Row, number>();
  const seen = new Set<string>();
  const lines = new Set(links.map(({ line }) => line));
  const bound = groupBy(
    rows.filter(({ line, to }) => to !== NO_SYMBOL && lines.has(line)),
    ({ line }) => line,
  );
  links.forEach((link, index) => {
    const to = targets[index];
    const from = typeof link.from === "string" ? indexes.get(link.from)! : link.from;
    if (
      (link.to !== undefined && to === NO_SYMBOL) ||
      seen.size === seen.add(`${from} ${link.line} ${link.column} ${link.kind} ${link.label} ${to}`).size
    )
      return;
    if (link.isSpare && isBound(link, to, bound.get(link.line) ?? [])) return;
    // Where the route names its handler, the link stands at that name, which is then no use by the code around the route.
    const route = routes[from - first] as LinkedRoute | undefined;
    const named = route && usesByTarget.get(to)?.find((row) => row.from === route.parent && isIn(route, row));
    if (named && !taken.has(named)) taken.set(named, from);
    if (!labels.has(link.label)) labels.set(link.label, names.hashes.length + labels.size);
    const { line, column } = named ?? link;
    added.push({ traits: traitsOf(link), line, column, name: labels.get(link.label)!, from, to });
  });
  const all = [...rows, ...added];
  const byLine = groupBy(routes.length ? all : [], ({ line }) => line);
  routes.forEach((route, index) => {
    for (const stretch of route.inline) {
      for (let line = stretch.line; line <= stretch.endLine; line++)
        for (const row of byLine.get(line) ?? [])
          if (row.from === route.parent && isIn(stretch, row)) taken.set(row, first + index);
    }
  });
  for (const [row, from] of taken) row.from = from;
  all.sort((a, b) => a.from - b.from || a.line - b.line || a.column - b.column);
  const packed = new Int32Array(all.length * SITE_SIZE);
  const firstRows = new Int32Array(symbols.length + 1);
  all.forEach(({ traits, line, column, name, from, to }, index) => {
    const at = index * SITE_SIZE;
    packed[at + Site.traits] = traits;
    packed[at + Site.line] = line;
    packed[at + Site.column] = column;
    packed[at + Site.name] = name;
    packed[at + Site.from] = symbols[from];
    packed[at + Site.to] = to;
    firstRows[from + 1]++;
  });
  for (let index = 0; index < symbols.length; index++) firstRows[index + 1] += firstRows[index];
  return packRows(packed, firstRows, joinNames(names, packNames([...labels.keys()])));
}

/** Where a name is called, a mere `use` of the target does not say that it runs. */
function isBound({ column }: Link, to: SymbolRef, rows: readonly Row[]): boolean {
  const here = rows.filter((row) => row.column === column);
  const calls = here.filter(({ traits }) => kindIndexOf(traits) === CALL);
  return (calls.length ? calls : here).some((row) => row.to === to);
}

function traitsOf({ kind, confidence }: Link): number {
  return REFERENCE_KINDS.indexOf(kind) | LINK_BIT | (CONFIDENCES.indexOf(confidence) << 8);
}

function isIn({ line, column, endLine }: Pick<LinkedRoute, "line" | "column" | "endLine">, row: Row): boolean {
  return row.line <= endLine && (row.line > line || (row.line === line && row.column >= column));
}
