// The symbols of one version of a file, each with the text that is its own, so that two versions can be compared.
import { Modifier, type SymbolKind } from "../../graph/vocabulary.js";
import type { SymbolOutline } from "../../graph/extracted-file.js";

export interface SymbolVersion {
  readonly id: string;
  readonly name: string;
  readonly kind: SymbolKind;
  readonly file: string;
  readonly line: number;
  readonly signature: string;
  readonly modifiers: number;
  /** Undefined for the file itself. */
  readonly parent: SymbolVersion | undefined;
  /** Its lines without those of its members, blank lines and its own indentation. */
  readonly own: readonly string[];
  /** The same with its members. */
  readonly whole: string;
}

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s)/;
/** What a declaration's span may leave behind on its line. */
const LEFTOVER = /^(?:[\s;,]|\b(?:export|default|declare|const|let|var)\b)*$/;

/** A line of an import in any mainstream syntax, the names and brackets of one that is spread over lines included. */
const IMPORT_LINE =
  /^\s*(?:(?:import|from|(?:pub\s+)?(?:use|mod)|(?:global\s+)?using|package|#\s*include|require(?:_once|_relative)?)\b|(?:\}|export\b.*)\s*from\b|export\s*\{|.*=\s*require\(|(?:type\s+)?[\w$.]*\s*(?:as\s+\w+|"[^"]*")?[,;]?$|[(){}];?$)/;

export function isImportLine(line: string): boolean {
  return IMPORT_LINE.test(line.slice(0, 300));
}

export function isCommentLine(line: string): boolean {
  return COMMENT_LINE.test(line);
}

/** The file's own symbol comes first. What is nested in a function counts as part of it, but for tests and routes. */
export function symbolVersions(file: string, text: string, outline: readonly SymbolOutline[]): SymbolVersion[] {
  const isKept = (symbol: SymbolOutline): boolean =>
    !(symbol.modifiers & Modifier.local) || symbol.kind === "test" || symbol.kind === "route";
  const keptAround = (index: number): number =>
    index <= 0 || isKept(outline[index]) ? index : keptAround(outline[index].parent);
  const children = outline.map((): SymbolOutline[] => []);
  for (const symbol of outline.slice(1)) if (isKept(symbol)) children[keptAround(symbol.parent)].push(symbol);
  const versions = new Map<number, SymbolVersion>();
  for (const [index, symbol] of outline.entries()) {
    if (index > 0 && !isKept(symbol)) continue;
    const [start, end] = index ? [symbol.start, symbol.end] : [0, text.length];
    const indent = index ? /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start - 1) + 1, start))![0] : "";
    const whole = significantLines(text.slice(start, end), indent);
    // Between members, a comment documents one of them and says nothing of their container.
    const own =
      children[index].length || !index
        ? significantLines(textAround(text, start, end, children[index]), indent).filter(
            (line) => !LEFTOVER.test(line) && !COMMENT_LINE.test(line),
          )
        : whole;
    const { name, kind, line, signature, modifiers } = symbol;
    const parent = index ? versions.get(keptAround(symbol.parent)) : undefined;
    versions.set(index, {
      id: index ? `${file}#${symbol.localId}` : file,
      name,
      kind,
      file,
      line,
      signature,
      modifiers,
      parent,
      own,
      whole: whole.join("\n"),
    });
  }
  return [...versions.values()];
}

function textAround(text: string, start: number, end: number, holes: readonly SymbolOutline[]): string {
  const parts: string[] = [];
  let at = start;
  for (const hole of [...holes].sort((a, b) => a.start - b.start)) {
    if (hole.start >= end || hole.end <= at) continue;
    parts.push(text.slice(at, Math.max(at, hole.start)));
    at = hole.end;
  }
  return [...parts, text.slice(at, end)].join("\n");
}

function significantLines(text: string, indent: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => (line.trim() ? [(line.startsWith(indent) ? line.slice(indent.length) : line).trimEnd()] : []));
}
