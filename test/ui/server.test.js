import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { checkoutCopy, graphrag } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";
import { startViewer } from "./support.js";

const root = checkoutCopy();
const userData = scratch();
const { url, stop } = await startViewer(root, userData);
const authorization = `Bearer ${url.searchParams.get("token")}`;
after(stop);

/** Always to the viewer's own port, whatever the headers say. */
function get(path, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const respond = async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) });
    http
      .request({ host: url.hostname, port: url.port, path, headers: { authorization, ...headers }, method }, respond)
      .on("error", reject)
      .end();
  });
}

test("the page and all that it names are served from loopback, under a policy that allows nothing else", async () => {
  assert.equal(url.hostname, "127.0.0.1");
  const page = await get("/");
  assert.match(page.headers["content-security-policy"], /default-src 'none'; script-src 'self';/);
  const assets = [...page.body.matchAll(/(?:src|href)="([^"#]+)"/g)].map(([, name]) => name);
  assert.ok(assets.includes("main.js"));
  for (const name of assets) assert.equal((await get(`/${name}`)).status, 200, name);
});

test("the page and its answers need the token, which the printed address carries", async () => {
  for (const path of ["/", "/api?view=map", "/api?view=map&token=", "/?token=wrong"])
    assert.equal((await get(path, { authorization: "" })).status, 401, path);
  for (const path of [`/${url.search}`, `/api${url.search}&view=map`])
    assert.equal((await get(path, { authorization: "" })).status, 200, path);
});

test("a token lasts for one user and workspace, and its secret is private", async () => {
  const tokenOf = async (...place) => {
    const viewer = await startViewer(...place);
    await viewer.stop();
    return viewer.url.search;
  };
  assert.equal(await tokenOf(root, userData), url.search);
  assert.notEqual(await tokenOf(scratch({ "a.py": "" }), userData), url.search);
  assert.notEqual(await tokenOf(root), url.search);
  if (process.platform !== "win32") assert.equal(fs.statSync(`${userData}/graphrag/secret`).mode & 0o077, 0);
  const damaged = scratch({ "graphrag/secret": "" });
  assert.notEqual(await tokenOf(root, damaged), await tokenOf(root, damaged));
});

test("other hosts, origins and sites are refused", async () => {
  const api = "/api?view=map";
  assert.equal((await get(api, { host: `localhost:${url.port}`, origin: `http://localhost:${url.port}` })).status, 200);
  for (const headers of [
    { host: "other.example" },
    { host: `localhost.other.example:${url.port}` },
    { origin: "http://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ])
    assert.equal((await get(api, headers)).status, 403, JSON.stringify(headers));
  assert.equal((await get(api, {}, "POST")).status, 405);
});

test("a request that cannot be answered says why, and only indexed files are shown", async () => {
  assert.equal((await get("/../server.js")).status, 404);
  for (const [query, reason] of [
    ["view=symbol", /names no symbol/],
    ["view=diff", /git repository, so there is no diff\.$/],
    ["view=notes", /view/],
  ]) {
    const { status, body } = await get(`/api?${query}`);
    assert.equal(status, 422, query);
    assert.match(body, reason);
  }
  const outside = JSON.parse((await get("/api?view=file&id=../elsewhere.ts")).body);
  assert.match(outside.alert, /No indexed file has the path/);
  assert.equal(outside.source, undefined);
});

test("a port that is taken is reported, and a signal ends the viewer cleanly", async () => {
  const second = await graphrag(["ui", "--port", url.port, "-w", root], { env: { XDG_DATA_HOME: userData } });
  assert.equal(second.code, 1);
  assert.match(second.stderr, /Choose another port/);
  if (process.platform !== "win32") assert.equal(await stop(), 0);
});
