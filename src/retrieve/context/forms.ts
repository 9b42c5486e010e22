// The ways to show a symbol, each as the numbers of whole source lines.
import type { Graph, GraphSymbol, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";

/** Going by looks spares this a parse. `#` needs a space after it, or `#include` and `#[derive]` would count. */
const COMMENT_LINE =
  /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s(?!\s*(?:if|el|endif|define|undef|include|pragma|error))|$)|--(?:\s|-|$))/;
const DOCSTRING_QUOTES = /^\s*[rR]?("""|''')/;
const HAS_WORDS = /\p{L}{2}/u;
const DOC_TAG = /^\W*[@\\]\w|^\W*<\/?\w+>\W*$/;
/** Longer lines are data or minified code. They are never cut, so they are left out. */
const MAX_LINE_LENGTH = 1000;
const MAX_HEADER_LINES = 8;

export function isBlank(line: string): boolean {
  return !/\S/.test(line);
}

export function isComment(line: string): boolean {
  return COMMENT_LINE.test(line);
}

/** How many lines of each kind of comment to keep. */
export interface Trim {
  readonly doc: number;
  readonly comment: number;
  readonly docstring: number;
}

export const UNTRIMMED: Trim = { doc: 40, comment: Infinity, docstring: Infinity };
export const LIGHT_TRIM: Trim = { doc: 2, comment: 4, docstring: 25 };
export const FIRM_TRIM: Trim = { doc: 1, comment: 2, docstring: 15 };
export const HARD_TRIM: Trim = { doc: 0, comment: 1, docstring: 2 };

export class Forms {
  constructor(
    private readonly graph: Graph,
    readonly symbol: GraphSymbol,
    private readonly lines: readonly string[],
  ) {}

  /** All of its code. */
  body(trim: Trim): number[] {
    const { lines, symbol } = this;
    const kept = this.docLines(trim.doc);
    const last = Math.min(symbol.endLine, lines.length);
    let commentLines = 0;
    for (let line = symbol.startLine; line <= last; line++) {
      const text = lines[line - 1];
      const docstringEnd = symbol.doc && line > symbol.line ? this.endOfDocstring(line, last) : line;
      if (docstringEnd - line >= trim.docstring) {
        kept.push(...this.span(line, docstringEnd - 1).slice(0, Math.min(trim.docstring, 4)), docstringEnd);
        line = docstringEnd;
        continue;
      }
      commentLines = symbol.kind !== "section" && isComment(text) ? commentLines + 1 : 0;
      if (commentLines <= trim.comment && isShowable(text)) kept.push(line);
    }
    return kept;
  }

  /** From its name to where its parameters close. */
  header(): number[] {
    const { line, endLine, kind } = this.symbol;
    if (kind === "file") return [];
    let depth = 0;
    let last = line;
    for (; last < Math.min(endLine, line + MAX_HEADER_LINES); last++) {
      const text = this.lines[last - 1] ?? "";
      depth += text.split("(").length - text.split(")").length;
      if (depth <= 0 || text.trimEnd().endsWith("{")) break;
    }
    return this.span(line, last);
  }

  signature(): number[] {
    return [...this.docLines(1), ...this.header()];
  }

  /** A type or a file as the first line of each thing that it holds: the most used first, and values last. */
  outline(rankOf: (symbol: SymbolRef) => number): number[] {
    const { graph, symbol } = this;
    const isValue = ({ kind }: GraphSymbol): number => Number(!CALLABLE_KINDS.has(kind) && !TYPE_KINDS.has(kind));
    return graph
      .members(symbol.ref)
      .map((member) => graph.symbol(member))
      .filter((member) => member.file === symbol.file)
      .sort((a, b) => isValue(a) - isValue(b) || rankOf(b.ref) - rankOf(a.ref))
      .flatMap((member) => this.span(member.line, member.line));
  }

  /**
   * Groups of lines, best first. Each is a line that scores, with the lines next to it and those that open the blocks around it.
   * The lines of a type's members are theirs to show.
   */
  excerpts(scoreOf: (text: string, line: number) => number): number[][] {
    const { graph, lines, symbol } = this;
    const file = graph.fileOf(symbol.ref);
    const last = Math.min(symbol.endLine, lines.length);
    const scored: [line: number, score: number][] = [];
    for (let line = symbol.startLine; line <= last; line++) {
      const score = scoreOf(lines[line - 1], line);
      if (score > 0 && (CALLABLE_KINDS.has(symbol.kind) || graph.symbolAt(file, line) === symbol.ref)) scored.push([line, score]);
    }
    scored.sort((a, b) => b[1] - a[1]);
    return scored
      .filter(([, score]) => score >= Math.min(scored[0][1], 100) / 4)
      .slice(0, 40)
      .map(([line]) => [...this.openersOf(line), ...this.span(Math.max(symbol.startLine, line - 1), Math.min(last, line + 2))]);
  }

  private openersOf(line: number): number[] {
    const openers: number[] = [];
    let indent = this.lines[line - 1].search(/\S/);
    for (let above = line - 1; above > this.symbol.line && indent > 0; above--) {
      const text = this.lines[above - 1];
      const own = text.search(/\S/);
      if (own < 0 || own >= indent || isComment(text) || !isShowable(text)) continue;
      openers.push(above);
      indent = own;
    }
    return openers;
  }

  /** The comment above it, whole if it is short, or else its first lines of words. */
  private docLines(most: number): number[] {
    const { lines, symbol } = this;
    if (most === 0 || !symbol.doc) return [];
    let first = symbol.startLine;
    while (first > 1 && isComment(lines[first - 2] ?? "")) first--;
    const all = this.span(first, symbol.startLine - 1);
    if (all.length <= most) return all;
    const start = all.findIndex((line) => HAS_WORDS.test(lines[line - 1]) && !DOC_TAG.test(lines[line - 1]));
    const summary = start < 0 ? [] : all.slice(start, start + most);
    const end = most > 4 ? -1 : summary.findIndex((line) => !HAS_WORDS.test(lines[line - 1]) || DOC_TAG.test(lines[line - 1]));
    return end < 0 ? summary : summary.slice(0, end);
  }

  /** The line itself, unless a docstring of several lines opens there. */
  private endOfDocstring(line: number, last: number): number {
    const quotes = DOCSTRING_QUOTES.exec(this.lines[line - 1])?.[1];
    if (!quotes || !/:\s*(?:#.*)?$/.test(this.lines[line - 2]) || this.lines[line - 1].split(quotes).length > 2) return line;
    for (let end = line + 1; end <= last; end++) if (this.lines[end - 1].includes(quotes)) return end;
    return line;
  }

  private span(first: number, last: number): number[] {
    const span: number[] = [];
    for (let line = first; line <= Math.min(last, this.lines.length); line++)
      if (isShowable(this.lines[line - 1])) span.push(line);
    return span;
  }
}

function isShowable(line: string): boolean {
  return line.length <= MAX_LINE_LENGTH && !isBlank(line);
}
