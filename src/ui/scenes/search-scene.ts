// The hits of a search, with the references among them.
import { nameOf } from "../../base/paths.js";
import { count } from "../../retrieve/text.js";
import type { ToolCall } from "../../workspace/workspace.js";
import { searchCodeTool } from "../../mcp/tools/search-code.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Scene, SceneEdge } from "../scene.js";
import { nodeOf, placeOf, rowOf, section } from "./parts.js";

const MOST_HITS = 30;

export async function searchScene(view: WorkspaceView, query: string, call: ToolCall, most = MOST_HITS): Promise<Scene> {
  const { graph } = view;
  const { results: first, total, remark, notes } = await searchCodeTool.run(view, { query, limit: most }, call);
  // A tool's page ends at its budget of tokens.
  const hits = [...first];
  for (let page = first; page.length && hits.length < Math.min(most, total); hits.push(...page))
    page = (await searchCodeTool.run(view, { query, limit: most - hits.length, offset: hits.length }, call)).results;
  const results = hits.slice(0, MOST_HITS);
  const ids = new Map(results.map(({ id }) => [graph.symbolWithId(id), id]));
  const edges = [...ids].flatMap(([symbol, from]): SceneEdge[] => {
    const targets = new Set(graph.referencesFrom(symbol).map(({ to }) => to));
    return [...targets].filter((to) => to !== symbol && ids.has(to)).map((to) => ({ from, to: ids.get(to)! }));
  });
  const rows = hits.map((hit) => ({
    ...rowOf(hit, hit.kind, hit.is_test && "test"),
    place: placeOf(hit, hit.match?.line),
    aside: nameOf(hit.file),
    detail: hit.match?.text ?? hit.signature,
  }));
  return {
    title: query,
    kind: "search",
    crumbs: [{ text: "search", place: { view: "search", id: query } }],
    facts: [count(total, "hit")],
    notes,
    // The page has no modes to pass.
    sections: [section("Hits", rows, total, remark?.replace(/, or mode "regex"[^.]*| For a regular expression, .*/, ""))],
    nodes: results.map((hit, index) => ({ ...nodeOf(hit, hit.is_test), size: 1 / (index + 1) })),
    edges,
    caption: total ? "Better hits are larger. Arrows point at what is used." : "Nothing was found.",
  };
}
