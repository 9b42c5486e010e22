// A tool is one definition that both the MCP server and the command line run.
import type { z } from "zod";
import type { Sighting } from "../audit/log.js";
import type { Paging } from "../retrieve/page.js";
import type { WorkspaceView } from "../retrieve/view.js";
import type { ToolCall } from "../workspace/workspace.js";

export interface Tool<Input extends z.ZodObject = z.ZodObject, Answer extends object = object> {
  readonly name: string;
  /** Says when to call it. Agents pay for it in every request. */
  readonly description: string;
  /** Flat, and without `format`, which every tool takes. */
  readonly input: Input;
  /** Set on a tool that changes something. */
  readonly writes?: boolean;
  /** Set on a tool that has something to say of a workspace with no source files. */
  readonly needsNoCode?: boolean;
  /** Set on a tool that a missing edge makes wrong. It waits for the flow of values, which may lag in a large workspace. */
  readonly isThorough?: boolean;
  /** Set on a tool whose reader pays no tokens, so that its answer is never cut. */
  readonly hasNoCeiling?: boolean;
  /** The answer is the tool's JSON. Throws RequestError for a request that cannot be answered. */
  run(workspace: WorkspaceView, request: z.output<Input> & Pick<Paging, "room">, call: ToolCall): Answer | Promise<Answer>;
  render(answer: Answer, request: z.output<Input>): string;
  /** What the answer showed to its caller, for the audit log. */
  sighting?(answer: Answer): Sighting | undefined;
}

export function defineTool<Input extends z.ZodObject, Answer extends object>(tool: Tool<Input, Answer>): Tool<Input, Answer> {
  return tool;
}
