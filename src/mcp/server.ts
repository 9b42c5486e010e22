// The MCP face of a session. One is made per stdio connection or HTTP request, and holds no state of its own.
import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type CallToolResult,
  type ServerContext,
  type Tool as ListedTool,
} from "@modelcontextprotocol/server";
import { messageOf, RequestError } from "../base/errors.js";
import { VERSION } from "../base/version.js";
import { clip } from "../retrieve/text.js";
import type { Progress } from "../retrieve/view.js";
import { describeProgress } from "../workspace/progress.js";
import { UnknownTool } from "./registry.js";
import { inputSchema } from "./request.js";
import type { ClientCalls } from "./running-calls.js";
import type { Session, ToolListing } from "./session.js";

const INSTRUCTIONS = `graphrag answers from a graph of this workspace's code that follows every edit. Prefer it to grep and to reading whole files.
- Starting a task: context gives the relevant source within a budget; search_code finds symbols; module_map shows the parts.
- Before changing a symbol: find_references or impact. Afterwards: impact with diff "HEAD" names what is left broken, and with tests too the tests to run.
- Keep what the code does not say in notes.
Name a symbol by id (src/cart.ts#Cart.total), name (Cart.total) or position (src/cart.ts:12:7).
Edges are bound by scope and type, and follow passed functions and known frameworks' routes, templates, queries and events. Any other use, by an unknown receiver, a string or reflection, is at most a mention or a reason: read those, and take a symbol for dead only if its usage is "unused".`;

/** Clients often give up at 60 s, so before that a call that is still waiting says how far indexing has come. */
const PATIENCE_MS = 40_000;
const PROGRESS_INTERVAL_MS = 250;
/** An error may quote an argument of any length. */
const LONGEST_ERROR = 3000;

/** `calls` is for a client whose cancellations arrive at another server than its calls. */
export function createServer(session: Session, calls?: ClientCalls): Server {
  const server = new Server({ name: "graphrag", version: VERSION }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", () => ({ tools: session.tools.map(listed) }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const { id, signal } = context.mcpReq;
    const end = calls?.start(id, server);
    try {
      const options = { signal, patienceMs: PATIENCE_MS, onProgress: progressReporter(context) };
      return { content: [{ type: "text", text: await session.call(params.name, params.arguments ?? {}, options) }] };
    } catch (error) {
      if (error instanceof UnknownTool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, error.message);
      return { content: [{ type: "text", text: clip(explain(params.name, error, signal), LONGEST_ERROR) }], isError: true };
    } finally {
      end?.();
    }
  });
  if (calls) server.setNotificationHandler("notifications/cancelled", ({ params }) => calls.cancel(params.requestId));
  return server;
}

function listed(tool: ToolListing): ListedTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: inputSchema(tool) as ListedTool["inputSchema"],
    annotations: { readOnlyHint: !tool.writes, openWorldHint: false },
  };
}

function explain(tool: string, error: unknown, signal: AbortSignal): string {
  if (error instanceof RequestError || signal.aborted) return messageOf(error);
  console.error(error);
  return `${tool} failed inside graphrag: ${messageOf(error)}. The server is still running; status shows its state.`;
}

function progressReporter({ mcpReq }: ServerContext): ((progress: Progress) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  // The protocol wants a number that only grows, and each phase of indexing counts from zero.
  let sent = 0;
  let lastSentAt = -Infinity;
  return (progress) => {
    if (performance.now() - lastSentAt < PROGRESS_INTERVAL_MS) return;
    lastSentAt = performance.now();
    const params = { progressToken, progress: ++sent, message: describeProgress(progress) };
    // A client that has gone needs no progress.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
