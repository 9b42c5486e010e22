// Measures a server over MCP stdio, through the SDK's client, on an index that is already stored.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { measureProcess, residentBytes } from "./processes.js";
import { percentile, timed } from "./support.js";

const WARM_UP_CALLS = 5;
/** A slow tool gets fewer calls. */
const MAX_MS_PER_TOOL = 15_000;
const MAX_MS_PER_EDIT = 30_000;
const POLL_MS = 10;
/** For a server to finish starting its watcher, or storing an edit. */
const REST_MS = 1000;
const EDITED_SITES = 5;

export async function measureServing(contender, place, samples, { restarts, soak }) {
  const starts = [];
  let server;
  for (let round = 0; round < restarts; round++) {
    await server?.close();
    const handshakeMs = await timed(async () => (server = await connect(contender, place)));
    const answerMs = await timed(() => server.ask("search_code, name", samples.questions[0]).catch(server.closeAndThrow));
    starts.push({ handshakeMs, restartMs: handshakeMs + answerMs });
  }
  try {
    await sleep(REST_MS);
    const tools = {};
    for (const row of Object.keys(contender.tools)) tools[row] = await measureTool(server, row, samples.questions);
    const servingBytes = residentBytes(server.pid);
    const edits = await measureEdits(server, contender, place, samples.edits).then(
      (editMs) => ({ editMs }),
      (error) => ({ error: error.message }),
    );
    const median = (key) =>
      percentile(
        starts.map((start) => start[key]),
        0.5,
      );
    const soaked = soak && !contender.afterEdit ? await measureSoak(server, contender, place, samples) : {};
    return { handshakeMs: median("handshakeMs"), restartMs: median("restartMs"), tools, servingBytes, ...edits, ...soaked };
  } finally {
    await server.close();
  }
}

async function connect(contender, place) {
  const [command, ...args] = contender.serve(place);
  const transport = new StdioClientTransport({ command, args, cwd: place.root, env: place.env, stderr: "ignore" });
  const client = new Client({ name: "graphrag-bench", version: "1" });
  await client.connect(transport);
  const ask = async (row, question) => {
    const [name, input] = contender.tools[row](question);
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
    const text = content.map((part) => part.text).join("\n");
    if (isError) throw new Error(`${contender.name}, ${name}: ${text.slice(0, 300)}`);
    return text;
  };
  const closeAndThrow = (error) => client.close().then(() => Promise.reject(error));
  return { ask, pid: transport.pid, close: () => client.close(), closeAndThrow };
}

/** An error is no answer, so a tool that gives one gets no figure. */
async function measureTool(server, row, questions) {
  try {
    for (const question of questions.slice(-WARM_UP_CALLS)) await server.ask(row, question);
    const times = [];
    const deadline = performance.now() + MAX_MS_PER_TOOL;
    for (const question of questions) if (performance.now() < deadline) times.push(await timed(() => server.ask(row, question)));
    return { p50: percentile(times, 0.5), p99: percentile(times, 0.99), calls: times.length };
  } catch (error) {
    console.error(error.message);
    return { error: error.message };
  }
}

/** Takes a function's only call out of a body and puts it back, and each time asks until the callers are right. */
async function measureEdits(server, contender, place, sites) {
  const times = [];
  for (const site of sites) {
    if (times.length >= 2 * EDITED_SITES) break;
    if (!(await showsCaller(server, site))) continue;
    for (const hasCall of [false, true]) {
      await sleep(REST_MS / 2);
      times.push(await timed(() => editAndWait(server, contender, place, site, hasCall)));
    }
  }
  return times.length ? { p50: percentile(times, 0.5), worst: Math.max(...times) } : undefined;
}

/** As a whole word, since the answer may quote a longer name that starts alike. */
async function showsCaller(server, site) {
  return (await server.ask("find_references", site)).split(/[^\w$]+/).includes(site.callerName);
}

async function editAndWait(server, contender, place, site, hasCall) {
  const file = path.join(place.root, site.file);
  const lines = fs.readFileSync(file, "utf8").split("\n");
  const [before, after] = [lines[site.line - 1].slice(0, site.column - 1), lines[site.line - 1].slice(site.column - 1)];
  lines[site.line - 1] = before + (hasCall ? after.slice("gone".length) : `gone${after}`);
  fs.writeFileSync(file, lines.join("\n"));
  if (contender.afterEdit) await measureProcess(contender.afterEdit(place), { cwd: place.root, env: place.env });
  const deadline = performance.now() + MAX_MS_PER_EDIT;
  while ((await showsCaller(server, site)) !== hasCall) {
    if (performance.now() > deadline) throw new Error(`${contender.name} never saw the edit of ${site.file}:${site.line}.`);
    await sleep(POLL_MS);
  }
}

/** Memory halfway through 10,000 calls and 1,000 edits, and at their end. */
async function measureSoak(server, contender, place, { questions, edits }) {
  const rows = Object.keys(contender.tools).filter((row) => /^(search|context|get|find|impact)/.test(row));
  const soakBytes = [];
  for (let edit = 0; edit < 1000; edit++) {
    await editAndWait(server, contender, place, edits[(edit >> 1) % edits.length], edit % 2 === 1);
    for (let call = edit * 10; call < edit * 10 + 10; call++)
      await server.ask(rows[call % rows.length], questions[call % questions.length]);
    if (edit % 500 === 499) soakBytes.push(residentBytes(server.pid));
  }
  return { soakBytes };
}
