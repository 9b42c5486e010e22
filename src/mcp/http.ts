// Streamable HTTP for many clients. Any web page can send requests to loopback, so Host and Origin are checked.
import { randomUUID } from "node:crypto";
import http from "node:http";
import net from "node:net";
import { hostHeaderValidation, originValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { hostnameOf, type HttpService, listen, LOOPBACK_NAMES } from "./listen.js";
import { RunningCalls } from "./running-calls.js";
import { createServer } from "./server.js";
import type { Session } from "./session.js";
import { hasToken } from "./token.js";

export interface HttpOptions {
  /** 0 takes any free port. */
  readonly port: number;
  readonly host: string;
  /** Every request must carry it. */
  readonly token: string;
}

const ENDPOINT = "/mcp";
const SESSION_HEADER = "mcp-session-id";

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (net.isIPv4(host) && host.startsWith("127."));
}

export async function serveOverHttp(session: Session, options: HttpOptions): Promise<HttpService> {
  const { host, port, token } = options;
  const names = [...LOOPBACK_NAMES, hostnameOf(host)];
  // Other machines know this one by names that we cannot list, and there the token does the Host check's work.
  const guards = [...(isLoopback(host) ? [hostHeaderValidation(names)] : []), originValidation(names)];
  const running = new RunningCalls();
  const handler = createMcpHandler(({ era, requestInfo }) =>
    createServer(session, era === "legacy" ? running.of(requestInfo?.headers.get(SESSION_HEADER) ?? null) : undefined),
  );
  const handle = toNodeHandler(handler, { onerror: (error) => console.error(`graphrag: ${error.message}`) });
  const server = http.createServer((request, response) => {
    if (!guards.every((allows) => allows(request, response))) return;
    if (!hasToken(request, token)) {
      const advice = 'Use the address that graphrag printed, with its token, or send that as "Authorization: Bearer TOKEN".';
      refuse(response.setHeader("WWW-Authenticate", "Bearer"), 401, advice);
    } else if (![ENDPOINT, `${ENDPOINT}/`, "/"].includes(request.url?.split("?")[0] ?? "")) {
      refuse(response, 404, `MCP is served at ${ENDPOINT}.`);
    } else {
      // The id only tells clients' request numbers apart, so nothing is kept for it. Clients that name the method need none.
      if (!request.headers[SESSION_HEADER] && !request.headers["mcp-method"]) response.setHeader(SESSION_HEADER, randomUUID());
      void handle(request, response);
    }
  });
  return {
    url: `${await listen(server, host, port)}${ENDPOINT}`,
    async close() {
      server.close();
      await handler.close();
      server.closeAllConnections();
    },
  };
}

function refuse(response: http.ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "application/json" });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}
