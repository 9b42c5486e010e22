// The ways to show a symbol, each as the numbers of whole source lines.
import type { Graph, GraphSymbol, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import { endOfComments, isBlank, isComment, startOfComments, summaryLines } from "./comments.js";

const DOCSTRING_QUOTES = /^\s*[rR]?("""|''')/;
/** Longer lines are data or minified code. They are never cut, so they are left out. */
const MAX_LINE_LENGTH = 1000;
const MAX_HEADER_LINES = 8;
const MAX_MEASURED_LINES = 400;
const CHARACTERS_PER_TOKEN = 4.2;
/** A line's number, indentation and end. */
const LINE_TOKENS = 3;
const USUAL_LINE_TOKENS = 9;
/** A mark stands for what is trimmed, so trimming fewer characters than this would save nothing. */
const LEAST_TRIMMED_CHARACTERS = 80;

/** How many lines of each kind of comment to keep. */
export interface Trim {
  readonly doc: number;
  readonly comment: number;
  readonly docstring: number;
}

export const UNTRIMMED: Trim = { doc: 40, comment: Infinity, docstring: Infinity };
export const LIGHT_TRIM: Trim = { doc: 3, comment: 6, docstring: 25 };
export const FIRM_TRIM: Trim = { doc: 0, comment: 2, docstring: 15 };
export const HARD_TRIM: Trim = { doc: 0, comment: 0, docstring: 2 };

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
    for (let line = symbol.startLine; line <= last; line++) {
      const docstringEnd = symbol.doc && line > symbol.line ? this.endOfDocstring(line, last) : line;
      if (docstringEnd - line >= trim.docstring) {
        kept.push(...this.span(line, docstringEnd - 1).slice(0, Math.min(trim.docstring, 4)), docstringEnd);
        line = docstringEnd;
        continue;
      }
      const end = symbol.kind === "section" ? 0 : endOfComments(lines, line, last);
      if (end >= line) {
        kept.push(...this.commentLines(line, end, trim.comment));
        line = end;
      } else if (isShowable(lines[line - 1])) kept.push(line);
    }
    return kept;
  }

  /** About the tokens of `body`. */
  estimate(trim: Trim): number {
    const { startLine, endLine } = this.symbol;
    if (endLine - startLine > MAX_MEASURED_LINES) return (endLine - startLine) * USUAL_LINE_TOKENS;
    return this.body(trim).reduce(
      (sum, line) => sum + this.lines[line - 1].trim().length / CHARACTERS_PER_TOKEN + LINE_TOKENS,
      0,
    );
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
    return [...this.docLines(2), ...this.header()];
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
   * The lines of a type's members are theirs to show, unless `withMembers` is set.
   */
  excerpts(scoreOf: (text: string, line: number) => number, withMembers: boolean): number[][] {
    const { graph, lines, symbol } = this;
    const file = graph.fileOf(symbol.ref);
    const last = Math.min(symbol.endLine, lines.length);
    const scored: [line: number, score: number][] = [];
    for (let line = symbol.startLine; line <= last; line++) {
      const score = scoreOf(lines[line - 1], line);
      if (score > 0 && (withMembers || CALLABLE_KINDS.has(symbol.kind) || graph.symbolAt(file, line) === symbol.ref))
        scored.push([line, score]);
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

  /** A comment of more than `most` lines keeps its first sentence, if that is within them: half a sentence is of no use. */
  private commentLines(first: number, last: number, most: number): number[] {
    const { lines } = this;
    const all = this.span(first, last);
    if (all.length <= most) return all;
    const summary = summaryLines(lines, first, last).filter((line) => isShowable(lines[line - 1]));
    const kept = summary.length <= most ? summary : [];
    const saved = all.reduce((sum, line) => sum + (kept.includes(line) ? 0 : lines[line - 1].trim().length), 0);
    return saved < LEAST_TRIMMED_CHARACTERS ? all : kept;
  }

  /** The comment above it: its first sentence, or all of it if `most` allows more than a sentence takes. */
  private docLines(most: number): number[] {
    const { lines, symbol } = this;
    if (most === 0 || !symbol.doc) return [];
    const [first, last] = [startOfComments(lines, symbol.startLine), symbol.startLine - 1];
    if (most > LIGHT_TRIM.doc) return this.span(first, last).slice(0, most);
    return summaryLines(lines, first, last)
      .slice(0, most)
      .filter((line) => isShowable(lines[line - 1]));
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
