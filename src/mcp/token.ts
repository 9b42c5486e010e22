// The token that the MCP server and the viewer ask of each request, since every user of a machine can reach its loopback.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type http from "node:http";
import { describeRoot, type Root } from "../base/paths.js";
import { messageOf } from "../base/errors.js";
import { userToken } from "../config/secret.js";

/** It lasts for a user and workspace, so that bookmarks and clients' entries do too. */
export function accessToken(root: Root = ""): string {
  try {
    return process.env.GRAPHRAG_TOKEN || userToken(`http ${describeRoot(root)}`);
  } catch (error) {
    console.error(`graphrag: the token is for this run only (${messageOf(error)}). Set GRAPHRAG_TOKEN for one that lasts.`);
    return randomBytes(24).toString("hex");
  }
}

export function withToken(url: string, token: string): string {
  return `${url}?${new URLSearchParams({ token })}`;
}

/** As a bearer token, or in the address for clients that cannot be given a header. */
export function hasToken({ headers, url = "" }: http.IncomingMessage, token: string): boolean {
  const inHeader = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
  const inAddress = new URLSearchParams(url.replace(/^[^?]*/, "")).get("token");
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return [inHeader, inAddress].some((given) => given && timingSafeEqual(digest(given), digest(token)));
}
