// The routes and other entry points, each of which opens its flow.
import { nameOf } from "../../base/paths.js";
import { compareText, symbolRow } from "../../graph/rows.js";
import { type EntryPoint, entryPointsOf } from "../../retrieve/entry-points.js";
import { count } from "../../retrieve/text.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Row, Scene, SceneEdge, SceneNode } from "../scene.js";
import { targetsOf } from "./flow-walk.js";
import { nodeOf, section, titleOf } from "./parts.js";

const TITLES: Readonly<Record<EntryPoint["kind"], string>> = {
  route: "Routes",
  command: "Commands",
  schedule: "Schedules",
  script: "Scripts",
  main: "Main functions",
};
const MOST_DRAWN = 14;

export function entriesScene({ graph }: WorkspaceView, filter: string): Scene {
  const kinds = Object.keys(TITLES) as EntryPoint["kind"][];
  const words = filter.toLowerCase().split(/\s+/);
  // The methods of one path stand together.
  const keyOf = ({ kind, name }: EntryPoint): string => (kind === "route" ? name.replace(/^(\S+) (.*)/, "$2 $1") : name);
  const entries = entryPointsOf(graph)
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || compareText(keyOf(a), keyOf(b)))
    .flatMap(({ kind, name, file, line, symbols }) =>
      symbols.map((symbol) => {
        const { id } = graph.symbol(symbol);
        const handlers = (kind === "route" ? targetsOf(graph, symbol, "handles") : [symbol]).map((own) => symbolRow(graph, own));
        const row: Row = {
          text: name,
          place: { view: "flow", id },
          aside: `${nameOf(file)}:${line}`,
          detail: handlers.map(titleOf).join(", "),
          node: `${kind} ${name} ${id}`,
        };
        return { kind, file, handlers, row };
      }),
    )
    .filter(({ file, row }) => words.every((word) => `${row.text} ${row.detail} ${file}`.toLowerCase().includes(word)));
  const nodes = new Map<string, SceneNode>();
  const edges: SceneEdge[] = [];
  for (const { kind, handlers, row } of entries.slice(0, MOST_DRAWN)) {
    nodes.set(row.node!, { id: row.node!, label: row.text, detail: kind, tone: 2, column: 0, place: row.place });
    for (const handler of handlers) {
      nodes.set(handler.id, { ...nodeOf(handler), detail: nameOf(handler.file), column: 1 });
      edges.push({ from: row.node!, to: handler.id });
    }
  }
  return {
    title: "Entry points",
    kind: "workspace",
    crumbs: [{ text: "entry points", place: { view: "entries", id: "" } }],
    facts: [count(entries.length, "entry point")],
    sections: kinds.map((kind) =>
      section(
        TITLES[kind],
        entries.flatMap((entry) => (entry.kind === kind ? entry.row : [])),
      ),
    ),
    nodes: [...nodes.values()],
    edges,
    caption: entries.length
      ? `${entries.length > MOST_DRAWN ? `The first ${MOST_DRAWN} of ${entries.length}. ` : ""}Each leads to its handler; click one for its flow.`
      : `No route, command, schedule, script or main function ${filter ? "fits the filter" : "was found"}.`,
  };
}
