// One level of the module map: modules, or the files of a small module.
import { nameOfRoot } from "../../base/paths.js";
import { RequestError } from "../../base/errors.js";
import { count } from "../../retrieve/text.js";
import { lineage, type Module, type ModuleTree, moduleTreeOf } from "../../rank/modules.js";
import { groupBy } from "../../base/group-by.js";
import type { Neighbour } from "../../retrieve/modules/answer.js";
import { describeApplication } from "../../retrieve/modules/application.js";
import { addressOf, moduleAround, requireModule } from "../../retrieve/modules/find-module.js";
import { describeModule } from "../../retrieve/modules/module-map.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Place, Row, Scene, Section } from "../scene.js";
import { applicationSections } from "./application-sections.js";
import { missingScene } from "./missing-scene.js";
import { crumbsOf, placeOfModule, rowOf, section, titleOf } from "./parts.js";

const MOST_NODES = 80;
const MAJOR_EDGES_PER_NODE = 3;
const KEY_SYMBOLS_SHOWN = 4;

export async function mapScene(view: WorkspaceView, { id, around }: Place, most: number): Promise<Scene> {
  const tree = await moduleTreeOf(view.graph);
  const module = findModule(view, tree, id, around);
  if (!module) {
    const rows = tree.divide(tree.workspace).modules.map((part) => ({ text: part.name, place: placeOfModule(tree, part) }));
    const alert = `No module is named "${id}". Tests, documents and configuration are not on the map.`;
    return missingScene("Nothing to show", alert, [section("Modules", rows)]);
  }
  const map = describeModule(view.graph, tree, module);
  const isFiles = map.level === "files";
  const parts = tree.divide(module).modules;
  const placeAt = (index: number): Place =>
    isFiles ? { view: "file", id: map.modules[index].name } : placeOfModule(tree, parts[index]);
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
  // The tool's answer describes only the largest.
  for (const part of isFiles ? [] : parts.slice(rows.length))
    rows.push({ text: part.name, place: placeOfModule(tree, part), aside: count(part.nodes.length, "file") });
  const application = describeApplication(view.graph, tree, module, most);
  const entryPoints: Section = {
    rest: { view: "entries", id: "" },
    ...section(
      "Entry points",
      map.modules.flatMap((row) => row.entry_points.map((entry) => ({ ...rowOf(entry), aside: entry.file }))),
      map.modules.reduce((sum, row) => sum + row.entry_points_total, 0),
    ),
  };
  return {
    title: module.name || nameOfRoot(view.root),
    kind: module.parent ? "module" : "workspace",
    crumbs: crumbsOf(tree, module),
    ...(around &&
      addressOf(module) !== id && {
        alert: `The modules have changed since this link to "${id}" was made. This one holds its file ${around}.`,
      }),
    facts: [
      count(map.files, "file"),
      count(map.lines, "line"),
      ...(isFiles ? [] : [`modularity ${map.modularity.toFixed(2)}`]),
      ...(map.left_out?.tests ? [`${count(map.left_out.tests, "test file")} aside`] : []),
    ],
    notes: module.parent ? [] : view.notes.all().filter(({ target, state }) => target === null || state === "orphaned"),
    sections: [
      section(isFiles ? "Files" : "Modules", rows, map.modules_total),
      ...(application ? applicationSections(application) : [entryPoints]),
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

/** Modules are named after what is in them, so an edit can rename one. It is then the one as deep around the same file. */
function findModule(view: WorkspaceView, tree: ModuleTree, id: string, around: string | undefined): Module | undefined {
  let named: Module | undefined;
  try {
    named = requireModule(view, tree, id || ".");
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
  }
  const file = around === undefined ? undefined : view.graph.file(around);
  if (!file || (named && addressOf(named) === id)) return named;
  const smallest = moduleAround(tree, file);
  if (!smallest) return named;
  const steps = id.split(" > ");
  const holders = lineage(smallest);
  return holders.find(({ name }) => name === steps.at(-1)) ?? holders[steps.length - 1] ?? smallest;
}
