// Runs one tool call on an open workspace, from raw arguments to the final text.
import { appendToLog } from "../audit/log.js";
import { printable } from "../base/printable.js";
import { AmbiguousSymbol } from "../retrieve/naming/resolve.js";
import type { WorkspaceView } from "../retrieve/view.js";
import type { ToolCall, ToolRunner } from "../workspace/workspace.js";
import { describeCandidates, renderCandidates } from "./candidates.js";
import { jsonWithinCeiling, textWithinCeiling } from "./ceiling.js";
import { noSourceFiles } from "./empty-workspace.js";
import { toolNamed } from "./registry.js";
import { parseRequest } from "./request.js";
import type { Tool } from "./tool.js";

export function toolRunner(tools: readonly Tool[]): ToolRunner {
  return async (view, name, args, call) => printable(await runTool(view, toolNamed(name, tools), args, call));
}

async function runTool(view: WorkspaceView, tool: Tool, args: unknown, call: ToolCall): Promise<string> {
  const { request, json } = parseRequest(tool, args);
  call.signal.throwIfAborted();
  if (!tool.needsNoCode && view.graph.files().every((file) => file.hasNoCode))
    throw noSourceFiles(view.settings, view.status().skipped.length);
  try {
    const answer = await tool.run(view, request, call);
    if (tool.hasNoCeiling) return tool.render(answer, request);
    const sighting = call.client?.audit ? tool.sighting?.(answer) : undefined;
    if (sighting) appendToLog(view.settings.dataDir, tool.name, sighting);
    return json ? jsonWithinCeiling(answer) : textWithinCeiling(printable(tool.render(answer, request)));
  } catch (error) {
    if (!(error instanceof AmbiguousSymbol)) throw error;
    const answer = describeCandidates(view.graph, error);
    return json ? jsonWithinCeiling(answer) : renderCandidates(answer);
  }
}
