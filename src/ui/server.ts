// Serves the viewer on loopback. Any web page can send requests there, so only this page's own are answered.
import fs from "node:fs";
import http from "node:http";
import { messageOf, RequestError } from "../base/errors.js";
import { type HttpService, listen, LOOPBACK_NAMES } from "../mcp/listen.js";
import { accessToken, hasToken, withToken } from "../mcp/token.js";
import type { Workspace } from "../workspace/workspace.js";

const HOST = "127.0.0.1";
/** While the index is being built, the page's question about the state gets the progress for an answer. */
const STATE_PATIENCE_MS = 1000;
const ASSETS: ReadonlyMap<string, readonly [file: string, type: string]> = new Map([
  ["/", ["index.html", "text/html"]],
  ["/main.js", ["main.js", "text/javascript"]],
  ["/style.css", ["style.css", "text/css"]],
  ["/icon.svg", ["icon.svg", "image/svg+xml"]],
]);
const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};

export async function serveViewer(workspace: Workspace, port: number): Promise<HttpService> {
  const token = accessToken(workspace.settings.root);
  const server = http.createServer((request, response) => {
    answer(workspace, token, request, response).catch((error) => {
      if (response.destroyed) return;
      if (!(error instanceof RequestError)) console.error(error);
      send(response, error instanceof RequestError ? 422 : 500, "text/plain", messageOf(error));
    });
  });
  return {
    url: withToken(`${await listen(server, HOST, port)}/`, token),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function answer(
  workspace: Workspace,
  token: string,
  request: http.IncomingMessage,
  response: http.ServerResponse,
): Promise<void> {
  const { host = "", origin, "sec-fetch-site": site } = request.headers;
  const refuse = (status: number, reason: string): void => send(response, status, "text/plain", reason);
  // Any port will do, so that the page also works through a forwarded one.
  if (!LOOPBACK_NAMES.includes(host.replace(/:\d+$/, ""))) return refuse(403, `Open the viewer at ${HOST} or localhost.`);
  if (origin !== undefined && origin !== `http://${host}`) return refuse(403, "Requests from other origins are refused.");
  if (request.method !== "GET") return refuse(405, "The viewer only reads.");
  const [, pathname, query] = /^([^?]*)\??(.*)$/s.exec(request.url ?? "")!;
  // The page's script, style and icon say nothing of the workspace. A cookie would go to every other port of this host too.
  if ((pathname === "/" || pathname === "/api") && !hasToken(request, token)) {
    response.setHeader("WWW-Authenticate", "Bearer");
    return refuse(401, "Open the address that `graphrag ui` printed, with its token.");
  }
  const asset = ASSETS.get(pathname);
  if (asset) return send(response, 200, asset[1], await fs.promises.readFile(new URL(`./page/${asset[0]}`, import.meta.url)));
  if (pathname !== "/api") return refuse(404, "The viewer is at /.");
  // An image or a script of another site sends no Origin.
  if (site !== undefined && site !== "same-origin" && site !== "none")
    return refuse(403, "Requests from other sites are refused.");
  const left = new AbortController();
  response.once("close", () => left.abort());
  const args = Object.fromEntries([...new URLSearchParams(query)].filter(([name]) => name !== "token"));
  const patienceMs = args.view === "state" ? STATE_PATIENCE_MS : undefined;
  send(response, 200, "application/json", await workspace.call("viewer", args, { signal: left.signal, patienceMs }));
}

function send(response: http.ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
}
