import { resolveSettings } from "#dist/config/settings.js";
import { Snapshot } from "#dist/harness/snapshot.js";
import { TOOLS } from "#dist/mcp/registry.js";
import { toolRunner } from "#dist/mcp/run-tool.js";
import path from "node:path";
import { after } from "node:test";
import { scratch } from "../support/scratch.js";

export const LIBRARY = path.join(import.meta.dirname, "../../fixtures/library");

/** Indexes a folder, or files by path, in memory. `notes` are each found by any search, and are on their `target`. */
export async function open(source, notes = []) {
  const root = typeof source === "string" ? source : scratch(source);
  const snapshot = new Snapshot(resolveSettings({ workspace: root }));
  after(() => snapshot.close());
  const project = { root };
  project.refresh = async () => {
    const view = await snapshot.read();
    const symbolOf = (note) => view.graph.symbolWithId(note.target);
    const on = (symbols) => notes.filter((note) => [...symbols].includes(symbolOf(note)));
    project.view = { ...view, notes: { on, symbolOf, search: (query) => notes.filter((note) => note.text.includes(query)) } };
  };
  project.text = (tool, args) =>
    toolRunner(TOOLS)(project.view, tool, args, { id: "test", signal: new AbortController().signal });
  project.json = async (tool, args) => JSON.parse(await project.text(tool, { ...args, format: "json" }));
  project.ids = async (query, args) => (await project.json("search_code", { query, ...args })).results.map((hit) => hit.id);
  await project.refresh();
  return project;
}
