// What the MCP server and the viewer share of serving HTTP.
import type http from "node:http";
import net from "node:net";
import { messageOf, RequestError } from "../base/errors.js";

export interface HttpService {
  readonly url: string;
  close(): Promise<void>;
}

export const LOOPBACK_NAMES: readonly string[] = ["localhost", "127.0.0.1", "[::1]"];

/** As it is written in a URL. */
export function hostnameOf(host: string): string {
  return net.isIPv6(host) ? `[${host}]` : host;
}

/** Resolves with the server's origin. Port 0 takes any free one. */
export function listen(server: http.Server, host: string, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once("error", (error) => {
      const advice = "Choose another port, or 0 for any free one.";
      reject(new RequestError(`Cannot listen on ${hostnameOf(host)}:${port} (${messageOf(error)}). ${advice}`));
    });
    server.listen(port, host, () => resolve(`http://${hostnameOf(host)}:${(server.address() as net.AddressInfo).port}`));
  });
}
