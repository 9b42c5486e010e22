// The lines chosen so far. A line is paid for once, whichever symbols it belongs to.
import type { GraphSymbol, SymbolRef } from "../../graph/graph.js";
import type { WorkspaceView } from "../view.js";
import { symbolRow } from "../../graph/rows.js";
import { countTokens } from "../tokens.js";
import type { ContextItem, Form } from "./answer.js";
import { endOfComments, isBlank, startOfComments } from "./comments.js";

interface Step {
  readonly symbol: GraphSymbol;
  readonly form: Form;
  /** Those that no earlier step had. */
  readonly lines: readonly number[];
  readonly cost: number;
}

/** The mark before a piece, and one for lines that are skipped within it, with their line breaks. */
const GAP_TOKENS = 1;
const INNER_GAP_TOKENS = 3;

export class Selection {
  /** Close to the tokens of the items' text. */
  cost = 0;
  private readonly steps: Step[] = [];
  private readonly shown = new Map<string, Set<number>>();
  private readonly texts = new Map<string, readonly string[]>();

  constructor(private readonly workspace: Pick<WorkspaceView, "graph" | "lines">) {}

  linesOf(path: string): readonly string[] {
    return this.texts.get(path) ?? this.texts.set(path, this.workspace.lines(path)).get(path)!;
  }

  has(path: string, line: number): boolean {
    return this.shown.get(path)?.has(line) ?? false;
  }

  /** Adds the lines if the whole selection then costs no more than `ceiling`. */
  add(symbol: GraphSymbol, form: Form, lines: readonly number[], ceiling: number): boolean {
    const { file } = symbol;
    const fresh = [...new Set(lines)].filter((line) => !this.has(file, line)).sort((a, b) => a - b);
    // No line costs less than its number, a tab and a word.
    if (lines.length === 0 || this.cost + fresh.length * 3 > ceiling) return false;
    const text = this.linesOf(file);
    const heading = this.shown.get(file)?.size ? "" : `${file}\n`;
    const cost =
      fresh.length && costOfMarks(text, fresh) + countTokens(heading + fresh.map((line) => `${numbered(text, line)}\n`).join(""));
    if (this.cost + cost > ceiling) return false;
    const shown = this.shown.get(file) ?? this.shown.set(file, new Set()).get(file)!;
    for (const line of fresh) shown.add(line);
    this.steps.push({ symbol, form, lines: fresh, cost });
    this.cost += cost;
    return true;
  }

  /** Takes back the last addition. False if there is none. */
  undo(): boolean {
    const step = this.steps.pop();
    if (!step) return false;
    for (const line of step.lines) this.shown.get(step.symbol.file)!.delete(line);
    this.cost -= step.cost;
    return true;
  }

  /** In the order in which they were chosen, each with its fullest form. */
  forms(): Map<SymbolRef, Form> {
    const forms = new Map<SymbolRef, Form>();
    for (const { symbol, form } of this.steps)
      if (form !== "signature" ? forms.get(symbol.ref) !== "body" : !forms.has(symbol.ref)) forms.set(symbol.ref, form);
    return forms;
  }

  /** Files in the order of their best symbol, and in each the lines in order. Nested symbols take their lines with them. */
  items(): ContextItem[] {
    const { graph } = this.workspace;
    const forms = this.forms();
    return [...new Set(this.steps.map((step) => step.symbol.file))].flatMap((file) => {
      const steps = this.steps.filter((step) => step.symbol.file === file);
      const starts = new Map<SymbolRef, number>();
      for (const { symbol, lines } of steps)
        starts.set(symbol.ref, Math.min(starts.get(symbol.ref) ?? symbol.line, lines[0] ?? Infinity));
      const ordered = [...starts].sort((a, b) => a[1] - b[1]);
      const shown = [...this.shown.get(file)!].sort((a, b) => a - b);
      const text = this.linesOf(file);
      const startLines = new Set([...starts.values(), ...steps.flatMap(({ symbol }) => [symbol.startLine, symbol.line])]);
      let at = 0;
      return ordered.map(([symbol], index): ContextItem => {
        const rows: string[] = [];
        for (; at < shown.length && shown[at] < (ordered[index + 1]?.[1] ?? Infinity); at++) {
          const gap = at > 0 && gapMark(text, shown[at - 1], shown[at], startLines.has(shown[at]));
          rows.push(...(gap ? [gap] : []), numbered(text, shown[at]));
        }
        const { endLine } = graph.symbol(symbol);
        if (index === ordered.length - 1 && shown.at(-1)! < endLine && gapMark(text, shown.at(-1)!, endLine + 1, false))
          rows.push("…");
        return { ...symbolRow(graph, symbol), end_line: endLine, form: forms.get(symbol)!, source: rows.join("\n") };
      });
    });
  }
}

function costOfMarks(text: readonly string[], lines: readonly number[]): number {
  let cost = GAP_TOKENS;
  for (let i = 1; i < lines.length; i++)
    if (!isBlank(text[lines[i] - 2]) && lines[i] > lines[i - 1] + 1) cost += INNER_GAP_TOKENS;
  return cost;
}

function numbered(text: readonly string[], line: number): string {
  return `${line}\t${text[line - 1].trimEnd()}`;
}

/** Skipped blank lines need no mark, nor does the rest of a symbol's doc, and a trimmed comment must not look like missing code. */
function gapMark(text: readonly string[], before: number, after: number, startsSymbol: boolean): string {
  if (after === before + 1) return "";
  const last = Math.min(startOfComments(text, after) - 1, text.length);
  for (let line = before + 1; line <= last; line++) {
    if (isBlank(text[line - 1])) continue;
    const end = endOfComments(text, line, last);
    if (end < line) return "…";
    line = end;
  }
  return !startsSymbol && text.slice(before, after - 1).some((line) => /\w/.test(line)) ? "… comment" : "";
}
