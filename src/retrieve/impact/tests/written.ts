// What the text around a name says of whether anything runs there, where the graph has only that it is written.
import { cached } from "../../../base/cached.js";
import type { GraphFile, Reference, SymbolRef } from "../../../graph/graph.js";
import type { Mention } from "../../usage/mentions.js";
import type { WorkspaceView } from "../../view.js";

const END_OF_BLOCK = /^(?:\}|end)\s*$/;
const LOOKED_AT = 200;

export class Written {
  private readonly guardedLines = new Map<GraphFile, readonly boolean[]>();

  constructor(private readonly view: Pick<WorkspaceView, "graph" | "lines" | "languageOf">) {}

  /** Whether top-level code runs only when its file is started as a program. */
  isInProgramOnly(from: SymbolRef, line: number): boolean {
    const { graph, lines, languageOf } = this.view;
    const file = graph.fileOf(from);
    const { programGuard } = languageOf(file).conventions;
    if (!programGuard || file.isTest || from !== file.symbols[0]) return false;
    const guarded = cached(this.guardedLines, file, () => {
      let isGuarded = false;
      return lines(file.path).map((text) => (isGuarded = isGuarded ? !END_OF_BLOCK.test(text) : programGuard.test(text)));
    });
    return guarded[line - 1] ?? false;
  }

  isTypeTest({ kind, from, file, line, column }: Reference): boolean {
    const { typeTest } = this.view.languageOf(this.view.graph.fileOf(from)).conventions;
    return kind === "use" && !!typeTest?.test(this.lineOf(file, line).slice(Math.max(0, column - LOOKED_AT), column - 1));
  }

  /** Whether a top-level line only exports a name, adds to it or assigns it, after which its users still name it. */
  isExportAt(from: SymbolRef, line: number, name: string): boolean {
    const { graph } = this.view;
    if (graph.kind(from) !== "file") return false;
    const text = this.lineOf(graph.name(from), line).slice(0, LOOKED_AT);
    const target = /^(?:export\b.*|[\w$.]+(?= = ))/.exec(text)?.[0].split(/\W+/) ?? [];
    return target.includes(name) || (target.includes("exports") && !text.includes("("));
  }

  /** Whether a string holds the name as a look-up or as code would, and not in a sentence. */
  isNameIn({ file, line, name }: Mention): boolean {
    const parts = this.lineOf(file.path, line).split(name);
    return parts.slice(1).some((after, index) => /^(?:["'`([,)\]]|\.\w|$)/.test(after) || /[:@#]$/.test(parts[index]));
  }

  private lineOf(file: string, line: number): string {
    return this.view.lines(file)[line - 1] ?? "";
  }
}
