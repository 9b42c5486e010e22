// Opens a workspace, with what can be said of it while its engine is busy indexing.
import type { Settings } from "../config/settings.js";
import { dataFoldersOf } from "../config/folders.js";
import type { WorkspaceStatus, WorkspaceView } from "../retrieve/view.js";
import { WorkspaceClient } from "../workspace/client.js";
import type { OpenOptions, Workspace } from "../workspace/workspace.js";
import { statusTool } from "./tools/status.js";

/** Returns at once, and starts indexing in the background. */
export function openWorkspace(settings: Settings, options: OpenOptions = {}): Workspace {
  return new WorkspaceClient(settings, options, { name: statusTool.name, run: statusWhileIndexing });
}

/** Runs the status tool in this thread, on a view that has no index. */
async function statusWhileIndexing(
  settings: Settings,
  facts: Pick<WorkspaceStatus, "progress" | "notices" | "ownerPid">,
  args: unknown,
): Promise<string> {
  const { toolRunner } = await import("./run-tool.js");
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
  return toolRunner([statusTool])(view, statusTool.name, args, { id: "status", signal: new AbortController().signal });
}
