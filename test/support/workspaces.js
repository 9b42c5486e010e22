// Open workspaces for tests, in this process or in one of their own that can be killed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { resolveSettings } from "#dist/config/settings.js";
import { openWorkspace } from "#dist/mcp/open-workspace.js";

function withJson(client) {
  client.json = async (tool, args = {}, options) => JSON.parse(await client.call(tool, { ...args, format: "json" }, options));
  return client;
}

export function openHere(flags, options) {
  return withJson(openWorkspace(resolveSettings(flags), options));
}

export function openElsewhere(flags, forkOptions = {}) {
  const child = fork(import.meta.filename, [JSON.stringify(flags)], { execArgv: [], ...forkOptions });
  const exited = once(child, "exit");
  const waiting = new Map();
  let lastId = 0;
  child.on("message", ({ id, text, error }) =>
    error ? waiting.get(id).reject(new Error(error)) : waiting.get(id).resolve(text),
  );
  const call = (tool, args) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      child.send({ id: lastId, tool, args }, (error) => error && reject(error));
      exited.then(() => reject(new Error("the process exited")));
    });
  return withJson({
    pid: child.pid,
    call,
    kill: () => (child.kill("SIGKILL"), exited),
    close: () => (child.connected && child.disconnect(), exited),
  });
}

/** The rows of a table of the export. */
export async function exported(workspace, table) {
  let text = "";
  await workspace.export({ table, format: "jsonl" }, (chunk) => void (text += chunk));
  return text.split("\n").filter(Boolean).map(JSON.parse);
}

/** Waits until answers rest on the watcher's word, and no longer on a walk. */
export async function untilWatching(client) {
  while ((await client.json("status")).freshness.includes("starting")) await sleep(20);
}

if (process.argv[1] === import.meta.filename) {
  const workspace = openHere(JSON.parse(process.argv[2]));
  const reply = (message) => process.connected && process.send(message);
  process.on("disconnect", () => workspace.close());
  process.on("message", ({ id, tool, args }) =>
    workspace.call(tool, args).then(
      (text) => reply({ id, text }),
      (error) => reply({ id, error: error.message }),
    ),
  );
}
