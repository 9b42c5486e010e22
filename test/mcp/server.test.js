import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdioTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttpTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { serveOverHttp } from "#dist/mcp/http.js";
import { countTokens } from "#dist/retrieve/tokens.js";
import { checkoutCopy, MAIN } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";

const IDENTITY = { name: "test", version: "1" };
const HEADERS = { Authorization: "Bearer open-sesame" };
const root = checkoutCopy();
const stdio = { command: process.execPath, args: [MAIN, "serve", "--workspace", root] };
let server;
let url;

async function addressOf(child) {
  for await (const chunk of child.stderr.iterator({ destroyOnReturn: false })) {
    const address = /http:\S+/.exec(chunk)?.[0];
    if (address) return address;
  }
}

before(async () => {
  server = spawn(process.execPath, [...stdio.args, "--http", "0"], { env: { ...process.env, GRAPHRAG_TOKEN: "open-sesame" } });
  url = await addressOf(server);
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
    await assert.rejects(client.callTool({ name: "get_symbols", arguments: {} }), { code: -32602, message: /get_symbol,/ });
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

test("by default the printed address carries a token, and nothing is served without it", async (t) => {
  const env = { ...process.env, GRAPHRAG_TOKEN: "", XDG_DATA_HOME: scratch() };
  const child = spawn(process.execPath, [...stdio.args, "--http", "0"], { env });
  t.after(() => (child.kill(), once(child, "exit")));
  const printed = new URL(await addressOf(child));
  assert.equal((await fetch(printed.origin + printed.pathname, { method: "POST" })).status, 401);
  const client = new OldClient(IDENTITY);
  await client.connect(new OldHttpTransport(printed));
  assert.ok((await client.listTools()).tools.length);
  await client.close();
});

test("over HTTP, a 1.x client cancels its own call and not another's with the same number", async (t) => {
  const calls = new EventEmitter();
  const session = { tools: [], call: (name, args, { signal }) => new Promise((answer) => calls.emit(name, { signal, answer })) };
  const service = await serveOverHttp(session, { port: 0, host: "127.0.0.1", token: "open-sesame" });
  t.after(() => service.close());
  const start = async (name) => {
    const client = new OldClient(IDENTITY);
    await client.connect(new OldHttpTransport(new URL(service.url), { requestInit: { headers: HEADERS } }));
    t.after(() => client.close());
    const giveUp = new AbortController();
    const result = client.callTool({ name }, undefined, { signal: giveUp.signal });
    return { giveUp, result, ...(await once(calls, name))[0] };
  };
  const [first, second] = [await start("first"), await start("second")];
  first.giveUp.abort();
  await Promise.all([assert.rejects(first.result), once(first.signal, "abort")]);
  assert.equal(second.signal.aborted, false);
  second.answer("done");
  assert.equal((await second.result).content[0].text, "done");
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
  const [{ name, annotations }] = (await client.listTools()).tools;
  assert.deepEqual([name, annotations.readOnlyHint], ["load_workspace", false]);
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
