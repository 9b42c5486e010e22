// Runs where the graph is, like a tool, but only the viewer's server asks for it.
import { z } from "zod";
import { nameOfRoot } from "../base/paths.js";
import { UsageError } from "../base/errors.js";
import { hashText } from "../base/hash.js";
import { integer } from "../mcp/arguments.js";
import { defineTool } from "../mcp/tool.js";
import { AmbiguousSymbol } from "../retrieve/naming/resolve.js";
import { type Scene, type State, VIEWS } from "./scene.js";
import { diffScene } from "./scenes/diff-scene.js";
import { fileScene } from "./scenes/file-scene.js";
import { mapScene } from "./scenes/map-scene.js";
import { searchScene } from "./scenes/search-scene.js";
import { symbolScene } from "./scenes/symbol-scene.js";

export const viewerTool = defineTool({
  name: "viewer",
  hasNoCeiling: true,
  description: "One page of the viewer, or what tells it that the workspace has changed.",
  input: z.object({ view: z.enum([...VIEWS, "state"]), id: z.string().trim().default(""), line: integer(1).optional() }),
  async run(workspace, { view, id, line }, call): Promise<Scene | State> {
    if (view === "state") {
      const notes = workspace.notes.all().reduce((hash, note) => hashText(`${note.id}${note.state}${note.text}`, hash), 0);
      return { workspace: nameOfRoot(workspace.root), stamp: `${workspace.graph.version} ${notes}` };
    }
    if (view === "map") return mapScene(workspace, id);
    if (view === "diff") return diffScene(workspace, id, call);
    if (!id)
      throw new UsageError(`The link names no ${view === "search" ? "query" : view}. Search for one, or start from the map.`);
    if (view === "file") return fileScene(workspace, id, line);
    if (view === "search") return searchScene(workspace, id, call);
    return symbolScene(workspace, id, line, call).catch((error) => {
      if (error instanceof AmbiguousSymbol) return searchScene(workspace, id, call);
      throw error;
    });
  },
  render: (answer) => JSON.stringify(answer),
});
