// The library: opens a workspace and calls the same tools as the server and the command line, sharing their index.
import type { z } from "zod";
import { folderAroundAll } from "./base/paths.js";
import { resolveSettings, type SettingsFlags } from "./config/settings.js";
import type { Candidates } from "./mcp/candidates.js";
import type { contextTool } from "./mcp/tools/context.js";
import type { findPathTool } from "./mcp/tools/find-path.js";
import type { findReferencesTool } from "./mcp/tools/find-references.js";
import type { getFileTool } from "./mcp/tools/get-file.js";
import type { getSymbolTool } from "./mcp/tools/get-symbol.js";
import type { impactTool } from "./mcp/tools/impact.js";
import type { moduleMapTool } from "./mcp/tools/module-map.js";
import type { notesTool } from "./mcp/tools/notes.js";
import type { queryGraphTool } from "./mcp/tools/query-graph.js";
import type { searchCodeTool } from "./mcp/tools/search-code.js";
import type { statusTool } from "./mcp/tools/status.js";
import { openWorkspace as openShared } from "./mcp/open-workspace.js";
import type { CallOptions, IndexSummary } from "./workspace/workspace.js";

export { RequestError, UsageError } from "./base/errors.js";
export { VERSION } from "./base/version.js";
export type { Candidates, IndexSummary };

interface Tools {
  search_code: typeof searchCodeTool;
  context: typeof contextTool;
  get_symbol: typeof getSymbolTool;
  find_references: typeof findReferencesTool;
  impact: typeof impactTool;
  find_path: typeof findPathTool;
  get_file: typeof getFileTool;
  module_map: typeof moduleMapTool;
  query_graph: typeof queryGraphTool;
  notes: typeof notesTool;
  status: typeof statusTool;
}

export type ToolName = keyof Tools;
export type ToolArguments<Name extends ToolName> = z.input<Tools[Name]["input"]>;
/** A tool that is given a symbol answers with the candidates when the name fits several. */
export type ToolAnswer<Name extends ToolName> =
  | Awaited<ReturnType<Tools[Name]["run"]>>
  | (Name extends "get_symbol" | "find_references" | "impact" | "find_path" | "notes" ? Candidates : never);

/** The command line's flags. With no `workspace`, it is GRAPHRAG_WORKSPACE or the repository around the current folder. */
export type OpenOptions = SettingsFlags & { readonly onNotice?: (notice: string) => void };
export type RequestOptions = Pick<CallOptions, "signal" | "onProgress">;

/** Calls wait for the index, and reject with RequestError for a request that cannot be answered. */
export interface Workspace {
  /** For several folders, the nearest one that holds them all. `status` says where each lies. */
  readonly root: string;
  /** The text that an agent would get. */
  text<Name extends ToolName>(tool: Name, args: ToolArguments<Name>, options?: RequestOptions): Promise<string>;
  json<Name extends ToolName>(tool: Name, args: ToolArguments<Name>, options?: RequestOptions): Promise<ToolAnswer<Name>>;
  /** Resolves once the index matches the disk and is stored. */
  index(options?: RequestOptions): Promise<IndexSummary>;
  /** Until it is called, the workspace keeps the process alive. */
  close(): Promise<void>;
}

/** Returns at once and indexes in the background. Throws RequestError for a workspace that does not exist. */
export function openWorkspace(options: OpenOptions | string = {}): Workspace {
  const { onNotice, ...flags }: OpenOptions = typeof options === "string" ? { workspace: options } : options;
  const shared = openShared(resolveSettings(flags), { onNotice });
  return {
    root: folderAroundAll(shared.settings.root),
    text: (tool, args, call) => shared.call(tool, { ...args, format: "text" }, call),
    json: async (tool, args, call) => JSON.parse(await shared.call(tool, { ...args, format: "json" }, call)),
    index: (call) => shared.index(call),
    close: () => shared.close(),
  };
}
