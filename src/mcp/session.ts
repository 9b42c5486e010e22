// What a running server serves: one workspace, or none until a client loads one.
import { z } from "zod";
import { folderAroundAll, type Root } from "../base/paths.js";
import { NoWorkspaceError, resolveSettings, type Settings, type SettingsFlags } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { HeapShrinker } from "../base/heap-shrinker.js";
import { openWorkspace } from "./open-workspace.js";
import type { CallOptions, Workspace } from "../workspace/workspace.js";
import { nonEmptyText } from "./arguments.js";
import { toolNamed, TOOLS } from "./registry.js";
import { parseRequest } from "./request.js";
import type { Tool } from "./tool.js";

export type ToolListing = Pick<Tool, "name" | "description" | "input" | "writes">;

const LOAD_WORKSPACE: ToolListing = {
  name: "load_workspace",
  description: "Call first: no project is open. Give the absolute path of its folder or solution.",
  input: z.object({ path: nonEmptyText }),
  // It writes an index into the folder, and changes what every other client of this server is told.
  writes: true,
};

export class Session {
  readonly tools: readonly ToolListing[] = TOOLS;
  private workspace: Workspace | undefined;
  /** Little lives in this thread, yet a run of calls makes V8 triple its heap. */
  private readonly heap = new HeapShrinker();

  /** Throws RequestError when the workspace that the flags name cannot be opened. */
  constructor(
    private readonly flags: SettingsFlags,
    private readonly audit: boolean,
  ) {
    try {
      this.workspace = open(resolveSettings(flags));
    } catch (error) {
      if (!(error instanceof NoWorkspaceError)) throw error;
      this.tools = [LOAD_WORKSPACE, ...TOOLS];
    }
  }

  get root(): Root | undefined {
    return this.workspace?.settings.root;
  }

  async call(name: string, args: Record<string, unknown>, options: CallOptions): Promise<string> {
    if (name === LOAD_WORKSPACE.name && this.tools.includes(LOAD_WORKSPACE)) return this.load(args);
    this.heap.shrinkSoon();
    // A wrong argument is reported at once, and not after the wait for the first index.
    const { json } = parseRequest(toolNamed(name), args);
    if (this.workspace) return this.workspace.call(name, args, { ...options, client: { audit: this.audit } });
    const message =
      "No workspace is open, because the server started in a home or root folder. Call load_workspace with the project's path.";
    if (name !== "status") throw new RequestError(message);
    return json
      ? JSON.stringify({ ready: false, files: 0, symbols: 0, references: 0, skipped: [], notices: [message] })
      : message;
  }

  async close(): Promise<void> {
    this.heap.close();
    await this.workspace?.close();
  }

  private async load(args: Record<string, unknown>): Promise<string> {
    const { request, json } = parseRequest(LOAD_WORKSPACE, args);
    const settings = resolveSettings({ ...this.flags, workspace: request.path as string });
    const root = folderAroundAll(settings.root);
    // Settings take any folder that is named. A client's guess gets the check that a starting folder gets.
    try {
      resolveSettings({}, { cwd: root, env: {} });
    } catch (error) {
      if (error instanceof NoWorkspaceError)
        throw new RequestError(`${root} is a home or root folder. Name one project's folder.`);
    }
    const previous = this.workspace;
    if (previous?.settings.flagsHash !== settings.flagsHash) {
      this.workspace = open(settings);
      await previous?.close();
    }
    return json ? JSON.stringify({ root }) : `Opened ${root}. The other tools now answer about it, once it is indexed.`;
  }
}

function open(settings: Settings): Workspace {
  return openWorkspace(settings, { onNotice: (notice) => console.error(`graphrag: ${notice}`) });
}
