// One level of the module map: modules, or the files of a small module.
import { nameOfRoot } from "../../base/paths.js";
import { count } from "../../retrieve/text.js";
import { moduleTreeOf } from "../../rank/modules.js";
import { groupBy } from "../../base/group-by.js";
import type { Neighbour } from "../../retrieve/modules/answer.js";
import { addressOf, requireModule } from "../../retrieve/modules/find-module.js";
import { describeModule } from "../../retrieve/modules/module-map.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Place, Row, Scene } from "../scene.js";
import { crumbsOf, rowOf, section, titleOf } from "./parts.js";

const MOST_NODES = 80;
const MAJOR_EDGES_PER_NODE = 3;
const KEY_SYMBOLS_SHOWN = 4;

export async function mapScene(view: WorkspaceView, id: string): Promise<Scene> {
  const tree = await moduleTreeOf(view.graph);
  const module = requireModule(view, tree, id || ".");
  const map = describeModule(view.graph, tree, module);
  const isFiles = map.level === "files";
  const parts = tree.divide(module).modules;
  const placeAt = (index: number): Place =>
    isFiles ? { view: "file", id: map.modules[index].name } : { view: "map", id: addressOf(parts[index]) };
  const sizeAt = (index: number): string =>
    isFiles ? count(map.modules[index].lines, "line") : count(map.modules[index].files, "file");
  const drawn = new Set(map.modules.slice(0, MOST_NODES).map(({ name }) => name));
  const links = map.dependencies.filter(({ from, to }) => drawn.has(from) && drawn.has(to));
  const major = new Set([
    ...[...groupBy(links, ({ from }) => from).values()].flatMap((list) => list.slice(0, MAJOR_EDGES_PER_NODE)),
    ...[...groupBy(links, ({ to }) => to).values()].map(([strongest]) => strongest),
  ]);
  const labels = new Map(map.modules.map(({ name, label }) => [name, label]));
  const outside = (list: readonly Neighbour[] = []): Row[] =>
    list.map(({ name, count: references }) => ({
      text: name,
      place: { view: "map", id: name },
      aside: count(references, "reference"),
    }));
  const rows = map.modules.map((row, index): Row => ({
    text: isFiles ? row.label : row.name,
    place: placeAt(index),
    aside: sizeAt(index),
    detail: row.key_symbols.slice(0, KEY_SYMBOLS_SHOWN).map(titleOf).join(", "),
    node: row.name,
  }));
  return {
    title: module.name || nameOfRoot(view.root),
    kind: module.parent ? "module" : "workspace",
    crumbs: crumbsOf(module),
    facts: [
      count(map.files, "file"),
      count(map.lines, "line"),
      ...(isFiles ? [] : [`modularity ${map.modularity.toFixed(2)}`]),
      ...(map.left_out?.tests ? [`${count(map.left_out.tests, "test file")} aside`] : []),
    ],
    notes: module.parent ? [] : view.notes.all().filter(({ target }) => target === null),
    sections: [
      section(isFiles ? "Files" : "Modules", rows, map.modules_total),
      section(
        "Entry points",
        map.modules.flatMap((row) => row.entry_points.map((entry) => ({ ...rowOf(entry), aside: entry.file }))),
        map.modules.reduce((sum, row) => sum + row.entry_points_total, 0),
      ),
      section("Uses outside", outside(map.outside?.uses)),
      section("Used from outside by", outside(map.outside?.used_by)),
      section(
        "Cycles",
        map.cycles.map((cycle) => ({
          text: `${cycle.length} ${map.level}`,
          detail: cycle.map((name) => labels.get(name)).join(", "),
        })),
      ),
    ],
    nodes: map.modules.slice(0, MOST_NODES).map((row, index) => ({
      id: row.name,
      label: row.label,
      detail: sizeAt(index),
      tone: isFiles || !tree.isBesideProduct(parts[index]) ? index : "muted",
      size: row.lines,
      place: placeAt(index),
    })),
    edges: links.map((link) => ({ ...link, isMinor: !major.has(link) })),
    caption:
      (drawn.size < map.modules_total ? `The largest ${drawn.size} of ${map.modules_total}. ` : "") +
      "Arrows point at what is used. Point at a circle for all its links; click to look inside.",
  };
}
