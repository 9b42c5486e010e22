// A symbol between what uses it and what it calls.
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import { nameOf } from "../../base/paths.js";
import { count } from "../../retrieve/text.js";
import type { SymbolRef } from "../../graph/graph.js";
import { describeSymbol, membersOf } from "../../retrieve/describe.js";
import { isEntryPoint } from "../../retrieve/entry-points.js";
import { type Entry, findRelated, isAtLeast, type RelatedRow } from "../../retrieve/relations.js";
import { symbolRow } from "../../graph/rows.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Row, Scene, SceneEdge, SceneNode, Section } from "../scene.js";
import { fileScene } from "./file-scene.js";
import { crumbsAround, nodeOf, placeOf, rowOf, section, sourceOf, titleOf } from "./parts.js";

const MOST_PER_SIDE = 14;

/** The rows of a relation that the page lists, and how many there are. */
interface Found {
  readonly results: readonly RelatedRow[];
  readonly total: number;
  readonly nameOnly: number;
}

export async function symbolScene(
  view: WorkspaceView,
  symbol: SymbolRef,
  line: number | undefined,
  most: number,
): Promise<Scene> {
  const { graph } = view;
  const file = graph.fileOf(symbol);
  if (graph.kind(symbol) === "file") return fileScene(view, file, line);
  const own = describeSymbol(view, symbol);
  const found = (entries: readonly Entry[] = []): Found => {
    const bound = entries.filter(({ confidence }) => isAtLeast(confidence, "inferred"));
    const nameOnly = entries.filter(({ confidence }) => confidence === "name_only").length;
    return { results: bound.slice(0, most).map((entry) => entry.row()), total: bound.length, nameOnly };
  };
  const isCalled = CALLABLE_KINDS.has(own.kind) || own.kind === "route";
  const uses = findRelated(view, symbol, isCalled ? "callers" : "references");
  const [users, others, callees, subtypes] = [
    uses.entries,
    uses.others,
    findRelated(view, symbol, "callees").entries,
    findRelated(view, symbol, "subtypes").entries,
  ].map(found);
  const userRows = [...users.results, ...others.results];

  const nodes = new Map<string, SceneNode>([[own.id, { ...nodeOf(own), tone: "focus", detail: own.kind, column: 1 }]]);
  const edges: SceneEdge[] = [];
  let isCut = users.results.length < users.total || callees.results.length < callees.total;
  for (const [rows, column] of [
    [userRows, 0],
    [callees.results, 2],
  ] as const) {
    const distinct = [...new Map(rows.map((row) => [row.id, row])).values()].filter((row) => row.id !== own.id);
    isCut ||= distinct.length > MOST_PER_SIDE;
    for (const row of distinct.slice(0, MOST_PER_SIDE)) {
      if (!nodes.has(row.id)) nodes.set(row.id, { ...nodeOf(row, row.is_test), detail: nameOf(row.file), column });
      edges.push({
        from: column ? own.id : row.id,
        to: column ? row.id : own.id,
        isDashed: row.indirect || row.link !== undefined,
      });
    }
  }
  const isType = TYPE_KINDS.has(own.kind);
  const container = graph.container(symbol);
  const around = graph.kind(container) === "file" ? [] : [symbolRow(graph, container)];
  return {
    title: titleOf(own),
    kind: own.kind,
    crumbs: [
      ...(await crumbsAround(view, file)),
      { text: nameOf(file.path), place: { view: "file", id: file.path, line: own.line } },
      ...[...around, own].map((row) => ({ text: row.name, place: placeOf(row) })),
    ],
    facts: [`${own.file}:${own.line}`, ...own.modifiers],
    doc: own.doc.trim(),
    notes: view.notes.on(graph.declarations(symbol)),
    source: sourceOf(view, file, own.start_line, own.end_line, line),
    sections: [
      section("Entry point", isEntryPoint(graph, symbol) ? [{ text: "Open its flow", place: { view: "flow", id: own.id } }] : []),
      listed(isCalled ? "Callers" : "References", users, siteRow),
      section("Other uses", others.results.map(siteRow), others.total),
      listed("Callees", callees, (row) => rowOf(row, ...marksOf(row))),
      section(
        "Members",
        membersOf(graph, symbol).own.map((member) => rowOf(symbolRow(graph, member), graph.kind(member))),
      ),
      section(isType ? "Supertypes" : "Overrides", [
        ...own.supertypes.map((row) => rowOf(row)),
        ...own.external_supertypes.map((text) => ({ text, aside: "outside the workspace" })),
      ]),
      section(
        isType ? "Subtypes" : "Implementations",
        subtypes.results.map((row) => rowOf(row)),
        subtypes.total,
      ),
    ],
    nodes: [...nodes.values()],
    edges,
    caption: `Users are on the left and callees on the right; tests are grey.${isCut ? " The panel lists more." : ""}`,
  };
}

function listed(title: string, found: Found, toRow: (row: RelatedRow) => Row): Section {
  const remark = found.nameOnly
    ? `${count(found.nameOnly, "more match", "more matches")} by name only, with an unknown receiver.`
    : undefined;
  return section(title, found.results.map(toRow), found.total, remark);
}

function siteRow(row: RelatedRow): Row {
  return { ...rowOf(row, ...marksOf(row)), place: placeOf(row, row.line), detail: row.text };
}

function marksOf(row: RelatedRow): (string | false | undefined)[] {
  return [row.is_test && "test", row.link, row.indirect && "indirect", row.confidence !== "exact" && row.confidence];
}
