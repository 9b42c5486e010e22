// Streamable HTTP for many clients. Any web page can send requests to loopback, so Host and Origin are checked.
import { createHash, timingSafeEqual } from "node:crypto";
import http from "node:http";
import net from "node:net";
import { hostHeaderValidation, originValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { UsageError } from "../base/errors.js";
import { hostnameOf, type HttpService, listen, LOOPBACK_NAMES } from "./listen.js";
import { createServer } from "./server.js";
import type { Session } from "./session.js";

export interface HttpOptions {
  /** 0 takes any free port. */
  readonly port: number;
  readonly host: string;
  /** When set, every request must carry it as a bearer token. */
  readonly token?: string;
}

const ENDPOINT = "/mcp";

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (net.isIPv4(host) && host.startsWith("127."));
}

export function checkHttpOptions({ host, token }: HttpOptions): void {
  if (isLoopback(host) || token) return;
  throw new UsageError(
    `Serving on ${host} lets other machines read this code, so it needs a token. Set GRAPHRAG_TOKEN to a long random secret; clients send it as "Authorization: Bearer".`,
  );
}

export async function serveOverHttp(session: Session, options: HttpOptions): Promise<HttpService> {
  checkHttpOptions(options);
  const { host, port, token } = options;
  const names = [...LOOPBACK_NAMES, hostnameOf(host)];
  // Other machines know this one by names that we cannot list, and there the token does the Host check's work.
  const guards = [...(isLoopback(host) ? [hostHeaderValidation(names)] : []), originValidation(names)];
  const handler = createMcpHandler(() => createServer(session));
  const handle = toNodeHandler(handler, { onerror: (error) => console.error(`graphrag: ${error.message}`) });
  const server = http.createServer((request, response) => {
    if (!guards.every((allows) => allows(request, response))) return;
    if (token && !hasToken(request, token)) {
      refuse(response.setHeader("WWW-Authenticate", "Bearer"), 401, 'Send the token as "Authorization: Bearer TOKEN".');
    } else if (![ENDPOINT, `${ENDPOINT}/`, "/"].includes(request.url?.split("?")[0] ?? "")) {
      refuse(response, 404, `MCP is served at ${ENDPOINT}.`);
    } else void handle(request, response);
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

function hasToken(request: http.IncomingMessage, token: string): boolean {
  const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
  const [a, b] = [given, token].map((text) => createHash("sha256").update(text).digest());
  return timingSafeEqual(a, b);
}

function refuse(response: http.ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "application/json" });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}
