import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdioTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttpTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { checkHttpOptions } from "#dist/mcp/http.js";
import { countTokens } from "#dist/retrieve/tokens.js";
import { checkoutCopy, MAIN } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";

const IDENTITY = { name: "test", version: "1" };
const HEADERS = { Authorization: "Bearer open-sesame" };
const root = checkoutCopy();
const stdio = { command: process.execPath, args: [MAIN, "serve", "--workspace", root] };
let server;
let url;

before(async () => {
  server = spawn(process.execPath, [...stdio.args, "--http", "0"], { env: { ...process.env, GRAPHRAG_TOKEN: "open-sesame" } });
  for await (const chunk of server.stderr.iterator({ destroyOnReturn: false })) {
    url = /http:\S+/.exec(chunk)?.[0];
    if (url) break;
  }
});
after(async () => {
  server.kill("SIGTERM");
  await once(server, "exit");
});

const newClient = () => new Client(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
const CONNECTIONS = {
  "a 1.x client over stdio": () => [new OldClient(IDENTITY), new OldStdioTransport(stdio)],
  "a 1.x client over HTTP": () => [
    new OldClient(IDENTITY),
    new OldHttpTransport(new URL(url), { requestInit: { headers: HEADERS } }),
  ],
  "a 2026-07-28 client over stdio": () => [newClient(), new StdioClientTransport(stdio)],
  "a 2026-07-28 client over HTTP": () => [
    newClient(),
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: HEADERS } }),
  ],
};

for (const [name, open] of Object.entries(CONNECTIONS)) {
  test(`${name} lists tools, gets answers and survives errors`, async (t) => {
    const [client, transport] = open();
    await client.connect(transport);
    t.after(() => client.close());
    const { tools } = await client.listTools();
    assert.ok(countTokens(JSON.stringify(tools)) <= 2500 && countTokens(client.getInstructions()) <= 300);
    assert.doesNotMatch(JSON.stringify(tools), /"(anyOf|oneOf|allOf|const|outputSchema)":/);
    assert.deepEqual(
      tools.filter((tool) => !tool.annotations.readOnlyHint).map((tool) => tool.name),
      ["notes"],
    );
    const failed = await client.callTool({ name: "get_symbol", arguments: { symbol: "taxFro" } });
    assert.equal(failed.isError, true);
    assert.match(failed.content[0].text, /Nearest: taxFor/);
    const answer = await client.callTool({ name: "find_references", arguments: { symbol: "Cart.total", limit: "1" } });
    assert.match(answer.content[0].text, /8 Checkout\.pay: const due = this\.cart\.total\(\);/);
    assert.equal(answer.structuredContent, undefined);
  });
}

test("HTTP refuses other hosts, other origins and a missing token", async () => {
  const statusWith = async (headers) => {
    const accept = { Accept: "application/json, text/event-stream", "Content-Type": "application/json" };
    const request = http.request(url, { method: "POST", headers: { ...accept, ...headers } });
    const [response] = await once(request.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })), "response");
    return response.resume().statusCode;
  };
  assert.equal(await statusWith(HEADERS), 200);
  assert.equal(await statusWith({ ...HEADERS, Host: "other.example" }), 403);
  assert.equal(await statusWith({ ...HEADERS, Origin: "https://other.example" }), 403);
  assert.equal(await statusWith({ Authorization: "Bearer wrong" }), 401);
  assert.equal(await statusWith({}), 401);
});

test("an address other than loopback needs a token", () => {
  assert.throws(() => checkHttpOptions({ port: 0, host: "0.0.0.0" }), /GRAPHRAG_TOKEN/);
  assert.throws(() => checkHttpOptions({ port: 0, host: "127.0.0.1.example" }), /GRAPHRAG_TOKEN/);
});

test("the server exits with 0 when its input closes", async () => {
  const child = spawn(stdio.command, stdio.args);
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("a server in a home folder indexes nothing, and reports progress on the workspace that it loads", async (t) => {
  const home = scratch({ "secret.ts": "export const secret = 1;" });
  const client = new OldClient(IDENTITY);
  await client.connect(
    new OldStdioTransport({ ...stdio, args: [MAIN, "serve"], cwd: home, env: { HOME: home, USERPROFILE: home } }),
  );
  t.after(() => client.close());
  const call = async (name, args, options) =>
    (await client.callTool({ name, arguments: args }, undefined, options)).content[0].text;
  assert.equal((await client.listTools()).tools[0].name, "load_workspace");
  assert.match(await call("get_symbol", { symbol: "secret" }), /Call load_workspace/);
  assert.match(await call("load_workspace", { path: home }), /home or root folder/);
  assert.deepEqual(fs.readdirSync(home), ["secret.ts"]);
  await call("load_workspace", { path: checkoutCopy() });
  const steps = [];
  assert.match(
    await call("get_symbol", { symbol: "taxFor" }, { onprogress: (step) => steps.push(step.progress) }),
    /src\/tax\.ts#taxFor/,
  );
  assert.ok(steps.length > 0 && steps.every((step, index) => !index || step > steps[index - 1]));
});
