// Runs one tool call on an open workspace, from raw arguments to the final text.
import { appendToLog } from "../audit/log.js";
import { printable } from "../base/printable.js";
import { AmbiguousSymbol } from "../retrieve/naming/resolve.js";
import type { Room } from "../retrieve/page.js";
import type { WorkspaceView } from "../retrieve/view.js";
import type { ToolCall, ToolRunner } from "../workspace/workspace.js";
import { describeCandidates, renderCandidates } from "./candidates.js";
import { fullness, jsonWithinCeiling, textWithinCeiling } from "./ceiling.js";
import { noSourceFiles } from "./empty-workspace.js";
import { toolNamed } from "./registry.js";
import { parseRequest } from "./request.js";
import { takenIdLine, takenIds } from "./taken-ids.js";
import type { Tool } from "./tool.js";

/** Below this, what is too long in an answer is something other than its pages. */
const LEAST_PAGE_TOKENS = 400;
/** A page is made again a little shorter than its excess asks for, as the rest of the answer does not shrink with it. */
const MARGIN = 0.93;

export function toolRunner(tools: readonly Tool[]): ToolRunner {
  const run: ToolRunner = async (view, name, args, call) => printable(await runTool(view, toolNamed(name, tools), args, call));
  run.isThorough = (name): boolean => tools.some((tool) => tool.name === name && tool.isThorough);
  return run;
}

async function runTool(view: WorkspaceView, tool: Tool, args: unknown, call: ToolCall): Promise<string> {
  const { request, json } = parseRequest(tool, args);
  call.signal.throwIfAborted();
  if (!tool.needsNoCode && view.graph.files().every((file) => file.hasNoCode))
    throw noSourceFiles(view.settings, view.status().skipped.length);
  try {
    // Cutting the end off would lose the words that say where the next page starts, so the tool pages more shortly instead.
    let room: Room = { tokens: Infinity, spent: 0 };
    for (let lengthBefore = Infinity; ;) {
      const answer = await tool.run(view, { ...request, room }, call);
      if (tool.hasNoCeiling) return tool.render(answer, request);
      const taken = takenIds(view, request);
      const whole = taken.length ? { taken_for: taken, ...(answer as object) } : answer;
      const text = printable(json ? JSON.stringify(whole) : [...taken.map(takenIdLine), tool.render(answer, request)].join("\n"));
      const share = fullness(text);
      if (share > 1 && room.spent > LEAST_PAGE_TOKENS && text.length < lengthBefore) {
        lengthBefore = text.length;
        room = { tokens: Math.max(LEAST_PAGE_TOKENS, Math.floor((room.spent * MARGIN) / share)), spent: 0 };
        continue;
      }
      const sighting = call.client?.audit ? tool.sighting?.(answer) : undefined;
      if (sighting) appendToLog(view.settings.dataDir, tool.name, sighting);
      return share <= 1 ? text : json ? jsonWithinCeiling(whole) : textWithinCeiling(text);
    }
  } catch (error) {
    if (!(error instanceof AmbiguousSymbol)) throw error;
    const answer = describeCandidates(view.graph, error);
    return json ? jsonWithinCeiling(answer) : textWithinCeiling(renderCandidates(answer));
  }
}
