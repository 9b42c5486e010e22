// What can be said of a workspace while its engine is busy indexing.
import type { Settings } from "../config/settings.js";
import { dataFoldersOf } from "./folders.js";
import type { WorkspaceStatus, WorkspaceView } from "./view.js";

/** Runs the status tool in this thread, on a view that has no index. */
export async function statusWhileIndexing(
  settings: Settings,
  facts: Pick<WorkspaceStatus, "progress" | "notices" | "ownerPid">,
  args: unknown,
): Promise<string> {
  const { runTool } = await import("../mcp/run-tool.js");
  const { cache, notes } = dataFoldersOf(settings);
  const status: WorkspaceStatus = {
    ...facts,
    ready: false,
    skipped: [],
    leftOut: [],
    freshness: "indexing",
    indexFolder: cache,
    notesFolder: notes[0],
  };
  const view = { root: settings.root, settings, status: () => status } as WorkspaceView;
  return runTool(view, "status", args, { id: "status", signal: new AbortController().signal });
}
