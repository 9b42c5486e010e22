// Runs one tool call on an open workspace, from raw arguments to the final text.
import { appendToLog } from "../audit/log.js";
import { sightingOf } from "../audit/sightings.js";
import { AmbiguousSymbol } from "../retrieve/naming/resolve.js";
import type { WorkspaceView } from "../workspace/view.js";
import { describeCandidates, renderCandidates } from "./candidates.js";
import { jsonWithinCeiling, textWithinCeiling } from "./ceiling.js";
import { hasSourceFiles, noSourceFiles } from "./empty-workspace.js";
import { toolNamed } from "./registry.js";
import { parseRequest } from "./request.js";
import type { Tool, ToolCall } from "./tool.js";
import { auditTool } from "./tools/audit.js";

/** Throws UsageError for wrong arguments, and RequestError for a request that cannot be answered. */
export async function runTool(view: WorkspaceView, name: string, args: unknown, call: ToolCall): Promise<string> {
  const isForPage = name === "viewer";
  const tool: Tool = isForPage
    ? (await import("../ui/viewer-tool.js")).viewerTool
    : name === auditTool.name
      ? auditTool
      : toolNamed(name);
  const { request, json } = parseRequest(tool, args);
  call.signal.throwIfAborted();
  // Notes outlive the code that they are about, and status explains why there is none.
  if (name !== "status" && name !== "notes" && !(await hasSourceFiles(view.graph)))
    throw noSourceFiles(view.settings, view.status().skipped.length);
  try {
    const answer = await tool.run(view, request, call);
    // A page pays no tokens.
    if (isForPage) return tool.render(answer, request);
    const sighting = call.client?.audit ? sightingOf(name, answer) : undefined;
    if (sighting) appendToLog(view.settings.dataDir, name, sighting);
    return json ? jsonWithinCeiling(answer) : textWithinCeiling(tool.render(answer, request));
  } catch (error) {
    if (!(error instanceof AmbiguousSymbol)) throw error;
    const answer = describeCandidates(view.graph, error);
    return json ? jsonWithinCeiling(answer) : renderCandidates(answer);
  }
}
