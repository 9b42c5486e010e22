// Runs where the graph is, like a tool, but only the viewer's server asks for it.
import { z } from "zod";
import { integer } from "../mcp/arguments.js";
import { defineTool } from "../mcp/tool.js";
import { type Scene, type State, VIEWS } from "./scene.js";

export const viewerTool = defineTool({
  name: "viewer",
  hasNoCeiling: true,
  description: "One page of the viewer, or what tells it that the workspace has changed.",
  input: z.object({
    view: z.enum([...VIEWS, "state"]),
    id: z.string().trim().default(""),
    line: integer(1).optional(),
    rows: integer(1).optional(),
    around: z.string().optional(),
  }),
  async run(workspace, { view, ...place }, call): Promise<Scene | State> {
    // Every engine has this tool, and few run it.
    const { pageOf, stateOf } = await import("./pages.js");
    return view === "state" ? stateOf(workspace, place.id, call) : pageOf(workspace, { view, ...place }, call);
  },
  render: (answer) => JSON.stringify(answer),
});
