// The pieces that several scenes are made of.
import { NO_SYMBOL, type GraphFile } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import { nameOf } from "../../base/paths.js";
import { clip, displayName, shortId } from "../../retrieve/text.js";
import { lineage, type Module, type ModuleTree, moduleTreeOf } from "../../rank/modules.js";
import { addressOf, moduleAround } from "../../retrieve/modules/find-module.js";
import type { SymbolRow } from "../../graph/rows.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Place, Row, SceneNode, Section, Source } from "../scene.js";

const MOST_SOURCE_LINES = 4000;
const LONGEST_SOURCE_LINE = 1000;

export function placeOf({ kind, id, file }: SymbolRow, line?: number): Place {
  return kind === "file" ? { view: "file", id: file, line } : { view: "symbol", id, line };
}

export function titleOf(row: SymbolRow): string {
  return row.kind === "file" ? nameOf(row.file) : withoutOrdinals(displayName(row));
}

export function titleOfId(id: string): string {
  return withoutOrdinals(shortId(id));
}

/** The `~2` of an id only keeps namesakes apart, which on the page their lines do. */
function withoutOrdinals(label: string): string {
  return label.replace(/~\d+(?=$|[.(])/g, "");
}

export function fileRow(path: string): Row {
  return { text: path, place: { view: "file", id: path } };
}

export function rowOf(row: SymbolRow, ...marks: (string | false | undefined)[]): Row {
  const aside = row.kind === "file" ? row.file : `${nameOf(row.file)}:${row.line}`;
  return {
    text: titleOf(row),
    place: placeOf(row),
    aside,
    node: row.id,
    marks: marks.filter((mark) => typeof mark === "string"),
  };
}

export function nodeOf(row: SymbolRow, isTest = false): SceneNode {
  const tone = isTest ? "muted" : TYPE_KINDS.has(row.kind) ? 1 : CALLABLE_KINDS.has(row.kind) ? 0 : 2;
  return { id: row.id, label: titleOf(row), tone, place: placeOf(row) };
}

export function section(title: string, rows: readonly Row[], total = rows.length, remark?: string): Section {
  return { title, rows, total, remark };
}

export function placeOfModule({ fileGraph }: ModuleTree, module: Module): Place {
  const files = module.nodes.map((node) => fileGraph.files[node]);
  const longest = files.reduce((best, file) => (file.lineCount > best.lineCount ? file : best), files[0]);
  return { view: "map", id: addressOf(module), around: longest?.path };
}

export function crumbsOf(tree: ModuleTree, module: Module | undefined): Row[] {
  return (module ? lineage(module) : []).map((outer) => ({ text: outer.label, place: placeOfModule(tree, outer) }));
}

export async function crumbsAround({ graph }: WorkspaceView, file: GraphFile): Promise<Row[]> {
  if (file.isTest) return [];
  const tree = await moduleTreeOf(graph);
  return crumbsOf(tree, moduleAround(tree, file));
}

/** Of a very long span, the part around `wantedLine`. */
export function sourceOf(view: WorkspaceView, file: GraphFile, startLine: number, endLine: number, wantedLine = 0): Source {
  const firstLine = Math.max(startLine, Math.min(wantedLine - MOST_SOURCE_LINES / 2, endLine - MOST_SOURCE_LINES + 1));
  const lines = view
    .lines(file.path)
    .slice(firstLine - 1, Math.min(endLine, firstLine - 1 + MOST_SOURCE_LINES))
    .map((line) => clip(line, LONGEST_SOURCE_LINE));
  const links = view.graph
    .referencesIn(file)
    .filter(
      ({ to, line, column, name, kind }) =>
        to !== NO_SYMBOL && kind !== "overrides" && lines[line - firstLine]?.startsWith(name, column - 1),
    )
    .map(({ to, line, column, name }) => ({ line, column, length: name.length, id: view.graph.symbol(to).id }));
  return { firstLine, lines, startLine, endLine, links };
}
