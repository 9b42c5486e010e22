import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { RequestError, UsageError } from "#dist/base/errors.js";
import { connectToOwner, endpointOf, listenForClients } from "#dist/workspace/socket.js";
import { killRepeatedly } from "../../eval/kills.js";
import { scratch } from "../support/scratch.js";
import { openElsewhere, openHere } from "../support/workspaces.js";

const FILES = { "a.py": "def pay():\n    pass\n" };
const ownerOf = async (client) => (await client.json("status")).owner_pid;

test("processes that start together agree on one owner, and carry on when it is killed or closes", async (t) => {
  const flags = { workspace: scratch(FILES) };
  const clients = [openElsewhere(flags), openElsewhere(flags), openElsewhere(flags)];
  t.after(() => Promise.all(clients.map((client) => client.kill())));
  const owners = new Set(await Promise.all(clients.map(ownerOf)));
  assert.equal(owners.size, 1);
  const others = clients.filter((client) => !owners.has(client.pid));
  await assert.rejects(others[0].call("get_symbol", { symbol: "nothing" }), /No symbol is named/);

  const adds = others.flatMap((client) =>
    [1, 2, 3, 4, 5].map((n) => client.call("notes", { action: "add", text: `${client.pid} ${n}` })),
  );
  await Promise.race(adds);
  await clients.find((client) => owners.has(client.pid)).kill();
  await Promise.all(adds);
  assert.equal((await others[0].json("notes", { action: "list" })).total, 10);

  const second = await ownerOf(others[0]);
  const last = others.find((client) => client.pid !== second);
  assert.deepEqual(await others.find((client) => client.pid === second).close(), [0, null]);
  assert.equal(await ownerOf(last), last.pid);
  assert.deepEqual(await last.close(), [0, null]);
});

test("a forwarded request keeps its kind of error, can be cancelled, and can export", async (t) => {
  const flags = { workspace: scratch(FILES), dataDir: scratch() };
  const owner = openHere(flags, { oneShot: true });
  t.after(() => owner.close());
  assert.equal((await owner.json("status", {}, { patienceMs: 0 })).ready, false);
  await assert.rejects(owner.call("get_symbol", { symbol: "pay" }, { patienceMs: 0 }), /not ready yet \(\w+/);
  assert.equal((await owner.index()).parsed, 1);

  const guest = openHere(flags);
  t.after(() => guest.close());
  await assert.rejects(guest.call("notes", { action: "add" }), UsageError);
  await assert.rejects(guest.call("notes", { action: "delete", id: "x" }), (error) => error.constructor === RequestError);
  const controller = new AbortController();
  const cancelled = guest.call("status", {}, { signal: controller.signal });
  controller.abort();
  await assert.rejects(cancelled, { name: "AbortError" });

  // The reader of an export is slow, and others are answered meanwhile.
  let exported = "";
  await guest.export({ table: "symbols", format: "jsonl" }, async (chunk) => {
    exported += chunk;
    await owner.call("notes", { action: "add", text: "meanwhile" });
  });
  assert.equal(JSON.parse(exported).id, "a.py#pay");
  assert.deepEqual(fs.readdirSync(flags.workspace), ["a.py"], "with a data folder, nothing is written into the workspace");
  await owner.close();
  await assert.rejects(owner.call("status", {}), /closed/);
  assert.equal((await guest.json("notes", { action: "list" })).total, 1);
});

test("an owner turns away another version and a wrong token", async (t) => {
  const endpoint = { ...endpointOf(scratch(), "version 1"), token: "secret" };
  const stop = await listenForClients(endpoint, () => ({ onMessage() {}, onLeave() {} }));
  t.after(stop);
  const connect = (change) =>
    connectToOwner({ ...endpoint, ...change }, { onMessage() {}, onLost() {} }, new AbortController().signal);
  assert.equal(await connect({ identity: "version 2" }), "unusable");
  assert.equal(await connect({ token: "guess" }), "unusable");
  assert.equal((await connect({})).ownerPid, process.pid);
  if (process.platform !== "win32") assert.equal(fs.statSync(path.dirname(endpoint.address)).mode & 0o077, 0);
  stop();
  assert.equal(await connect({}), "absent");
});

test("a workspace that cannot hold the data folder keeps its index and notes with the user's", async (t) => {
  const [workspace, cache, data] = [scratch({ ...FILES, ".graphrag": "a file in the way" }), scratch(), scratch()];
  const client = openElsewhere({ workspace }, { env: { ...process.env, XDG_CACHE_HOME: cache, XDG_DATA_HOME: data } });
  t.after(() => client.close());
  const [{ id }] = (await client.json("notes", { action: "add", target: "pay", text: "kept" })).notes;
  const status = await client.json("status");
  assert.ok(status.index_folder.startsWith(cache) && status.notes_folder.startsWith(data));
  assert.ok(fs.existsSync(path.join(status.notes_folder, `${id}.md`)));
  assert.match(status.notices.join(), /not a writable folder/);
});

test("kills at random moments lose no acknowledged note", async () => {
  const { acknowledged, faults } = await killRepeatedly({ kills: 2, seed: 1, earlyShare: 0 });
  assert.deepEqual(faults, []);
  assert.ok(acknowledged > 0);
});
