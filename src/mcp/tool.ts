// A tool is one definition that both the MCP server and the command line run.
import type { z } from "zod";
import type { WorkspaceView } from "../workspace/view.js";

export interface Tool<Input extends z.ZodObject = z.ZodObject, Answer extends object = object> {
  readonly name: string;
  /** Says when to call it. Agents pay for it in every request. */
  readonly description: string;
  /** Flat, and without `format`, which every tool takes. */
  readonly input: Input;
  /** Set on a tool that changes something. */
  readonly writes?: boolean;
  /** The answer is the tool's JSON. Throws RequestError for a request that cannot be answered. */
  run(workspace: WorkspaceView, request: z.output<Input>, call: ToolCall): Answer | Promise<Answer>;
  render(answer: Answer, request: z.output<Input>): string;
}

export interface ToolCall {
  /** The same for every retry of one call, so that a write can be made once. */
  readonly id: string;
  readonly signal: AbortSignal;
  /** Plain data about the caller. `audit` is set when it was started with `--audit`. */
  readonly client?: Readonly<Record<string, unknown>>;
}

export function defineTool<Input extends z.ZodObject, Answer extends object>(tool: Tool<Input, Answer>): Tool<Input, Answer> {
  return tool;
}
