// A file: its symbols with the links among them, the files around it, and its source.
import { NO_SYMBOL, type Graph, type GraphFile, type SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import { nameOf } from "../../base/paths.js";
import { count } from "../../retrieve/text.js";
import { increase } from "../../rank/folders.js";
import { fileLinks, type FileEdge } from "../../retrieve/file-links.js";
import { groupBy } from "../../base/group-by.js";
import { belongsInOutline } from "../../retrieve/outline.js";
import { symbolRow } from "../../graph/rows.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Row, Scene, SceneEdge } from "../scene.js";
import { crumbsAround, nodeOf, rowOf, section, sourceOf } from "./parts.js";

const MOST_NODES = 32;
const NAMES_SHOWN = 6;

export async function fileScene(view: WorkspaceView, file: GraphFile, line?: number): Promise<Scene> {
  const { graph } = view;
  const outline = [...file.symbols].filter((symbol) => belongsInOutline(graph, symbol));
  const isMajor = (symbol: SymbolRef): boolean =>
    graph.parent(symbol) === file.symbols[0] || TYPE_KINDS.has(graph.kind(symbol)) || CALLABLE_KINDS.has(graph.kind(symbol));
  const lengths = new Map(
    outline.filter(isMajor).map((symbol) => [symbol, graph.symbol(symbol).endLine - graph.symbol(symbol).startLine + 1]),
  );
  const drawn = new Set([...lengths.keys()].sort((a, b) => lengths.get(b)! - lengths.get(a)!).slice(0, MOST_NODES));
  const depthOf = (symbol: SymbolRef): number =>
    graph.parent(symbol) === file.symbols[0] ? 0 : 1 + depthOf(graph.parent(symbol));
  const { incoming, outgoing } = fileLinks(graph, file);
  return {
    title: file.path,
    kind: `${file.language} file`,
    crumbs: [...(await crumbsAround(view, file)), { text: nameOf(file.path), place: { view: "file", id: file.path } }],
    facts: [
      count(file.lineCount, "line"),
      count(outline.length, "symbol"),
      ...(file.isTest ? ["test"] : []),
      ...(file.isGenerated ? ["generated"] : []),
    ],
    notes: view.notes.inFiles([file.path]),
    source: sourceOf(view, file, 1, file.lineCount, line),
    sections: [
      section(
        "Symbols",
        outline.map((symbol) => {
          const row = symbolRow(graph, symbol);
          return { ...rowOf(row, row.kind), text: row.name, aside: String(row.line), depth: depthOf(symbol) };
        }),
      ),
      section("Uses", fileRows(outgoing, "to")),
      section("Used by", fileRows(incoming, "from")),
    ],
    nodes: [...drawn].map((symbol) => ({
      ...nodeOf(symbolRow(graph, symbol)),
      label: graph.name(symbol),
      size: lengths.get(symbol),
    })),
    edges: edgesAmong(graph, file, drawn),
    caption: drawn.size
      ? `${drawn.size < lengths.size ? `The longest ${drawn.size} of ${lengths.size} symbols. ` : ""}Arrows point at what is used; dashes lead to members.`
      : "This file declares nothing.",
  };
}

function fileRows(edges: readonly FileEdge[], end: "from" | "to"): Row[] {
  return [...groupBy(edges, (edge) => edge[end])].map(([path, links]) => {
    const names = [...new Set(links.map(({ symbol }) => symbol))].filter((name) => name !== links[0].to);
    return {
      text: path,
      place: { view: "file", id: path },
      detail: names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : ""),
    };
  });
}

/** A symbol that is not drawn is stood for by the nearest one around it that is. */
function edgesAmong(graph: Graph, file: GraphFile, drawn: ReadonlySet<SymbolRef>): SceneEdge[] {
  const standIn = (symbol: SymbolRef): SymbolRef =>
    symbol === NO_SYMBOL || drawn.has(symbol) ? symbol : standIn(graph.parent(symbol));
  const idOf = (symbol: SymbolRef): string => graph.symbol(symbol).id;
  const uses = new Map([...drawn].map((symbol) => [symbol, new Map<SymbolRef, number>()]));
  for (const reference of graph.referencesIn(file)) {
    const [from, to] = [standIn(reference.from), standIn(reference.to)];
    if (drawn.has(from) && drawn.has(to) && from !== to && graph.container(from) !== to) increase(uses.get(from)!, to);
  }
  return [...uses].flatMap(([from, counts]) => [
    ...(drawn.has(graph.container(from)) ? [{ from: idOf(graph.container(from)), to: idOf(from), isDashed: true }] : []),
    ...[...counts].map(([to, references]) => ({ from: idOf(from), to: idOf(to), count: references })),
  ]);
}
