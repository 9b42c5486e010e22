import { DuckDBInstance } from "@duckdb/node-api";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { usableCores } from "#dist/base/cores.js";
import { indexFolder } from "#dist/store/location.js";
import { writeParquet } from "#dist/store/parquet.js";
import { Store } from "#dist/store/store.js";
import { setFile, setReferences } from "../support/graph-builder.js";
import { scratch } from "../support/scratch.js";

const STORE_URL = import.meta.resolve("#dist/store/store.js");
const rowsOf = (store, sql) => store.sql.read(async (connection) => (await connection.runAndReadAll(sql)).getRowsJS());
const textOf = (store, name) => store.blobs.get(name) && Buffer.from(store.blobs.get(name)).toString();

function putFile(store, file, symbols, references = []) {
  const entry = setFile(store.graph, file, symbols);
  setReferences(store.graph, file, references);
  store.tables.markFile(entry.symbols[0]);
}

/** Runs a script in another process, with `Store` and `folder` in scope. */
function inChild(folder, script) {
  const source = `import { Store } from "${STORE_URL}"; const folder = process.argv[1]; ${script}`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", source, folder], { encoding: "utf8" });
}

test("text of every length reaches the tables unchanged, across chunks", async () => {
  const store = await Store.open(scratch());
  const names = Array.from({ length: 5000 }, (_, n) => `${"é'😀;x".repeat(n % 5)}${"y".repeat(n % 14)}${n}`);
  putFile(store, "ü/a.x", names);
  assert.deepEqual(
    await rowsOf(store, "SELECT id, name, file, signature FROM symbols WHERE kind = 'function' ORDER BY line"),
    names.map((name) => [`ü/a.x#${name}`, name, "ü/a.x", ""]),
  );
  await store.close();
});

test("a changed file's rows are replaced, and plain DuckDB reads the closed file", async () => {
  const folder = scratch();
  const store = await Store.open(folder);
  putFile(store, "a.x", ["f", "old"], [{ from: "a.x#old", to: "a.x#f" }]);
  await rowsOf(store, "FROM symbols");
  putFile(store, "a.x", ["f", "g"], [{ from: "a.x#g", to: "a.x#f", confidence: "inferred" }]);
  store.tables.replaceNotes([
    { id: "n", text: "'); --", target: null, symbol: -1, state: "current", tags: ["t"], created: "", updated: "" },
  ]);
  await rowsOf(store, "FROM symbols");
  await store.close();
  const instance = await DuckDBInstance.create(path.join(folder, "graph.duckdb"), { access_mode: "READ_ONLY" });
  const connection = await instance.connect();
  const read = async (sql) => (await connection.runAndReadAll(sql)).getRowsJS();
  assert.deepEqual(await read(`SELECT s.id, r.name, r.confidence FROM "references" r JOIN symbols s ON s.ref = r.source`), [
    ["a.x#g", "f", "inferred"],
  ]);
  assert.deepEqual(await read("SELECT text, tags FROM notes"), [["'); --", ["t"]]]);
  connection.closeSync();
  instance.closeSync();
});

test("SQL reaches no file and changes no setting", async () => {
  const store = await Store.open(scratch());
  const outside = path.join(scratch({ "a.csv": "1" }), "a.csv");
  await assert.rejects(rowsOf(store, `FROM read_csv('${outside}')`), /disabled/);
  await assert.rejects(rowsOf(store, "SET max_temp_directory_size = '1TB'"), /locked/);
  await store.close();
});

test("a held lock is its own error, in this process or another, and harms nothing", async () => {
  const folder = scratch();
  const store = await Store.open(folder);
  store.blobs.put("kept", Buffer.from("yes"));
  await store.settled();
  await assert.rejects(Store.open(folder), { name: "IndexLockedError" });
  assert.equal(
    inChild(folder, "await Store.open(folder).catch((error) => console.log(error.name));").stdout,
    "IndexLockedError\n",
  );
  await store.close();
  const again = await Store.open(folder);
  assert.deepEqual([textOf(again, "kept"), again.notices], ["yes", []]);
  await again.close();
});

test("a process that is killed in mid-update leaves the last whole state", async () => {
  const folder = scratch();
  inChild(
    folder,
    `const store = await Store.open(folder);
    store.blobs.put("a", Buffer.from("whole"));
    await store.settled();
    store.beginUpdate();
    store.blobs.put("a", Buffer.from("partial"));
    store.blobs.put("b", new Uint8Array(3e6));
    await store.settled();
    process.kill(process.pid, "SIGKILL");`,
  );
  const store = await Store.open(folder);
  assert.deepEqual([textOf(store, "a"), store.blobs.names("b"), store.notices], ["whole", [], []]);
  await store.close();
});

test("the files stay bounded under many edits", async () => {
  const folder = scratch();
  const store = await Store.open(folder);
  const symbols = Array.from({ length: 5000 }, (_, n) => `f${n}`);
  for (let edit = 0; edit < 25; edit++) {
    putFile(store, "a.x", symbols);
    store.blobs.put("big", Buffer.alloc(500_000, edit));
    await rowsOf(store, "SELECT 1");
    await store.settled();
  }
  assert.deepEqual(await rowsOf(store, "SELECT count(*)::INT FROM symbols"), [[5001]]);
  await store.close();
  const bytes = fs.readdirSync(folder).reduce((sum, name) => sum + fs.statSync(path.join(folder, name)).size, 0);
  assert.ok(bytes < 8e6, `${bytes} bytes`);
  const again = await Store.open(folder);
  assert.deepEqual(again.blobs.get("big"), Buffer.alloc(500_000, 24));
  await again.close();
});

test("on a full disk the answers come from memory, and the last commit stays", async (t) => {
  const folder = scratch();
  const store = await Store.open(folder);
  store.blobs.put("a", Buffer.from("before"));
  await store.settled();
  const full = t.mock.method(fs, "writevSync", () => {
    throw new Error("ENOSPC: no space left on device, write");
  });
  putFile(store, "a.x", ["f"]);
  store.blobs.put("a", Buffer.from("after"));
  await store.settled();
  assert.deepEqual(await rowsOf(store, "SELECT id FROM symbols ORDER BY id"), [["a.x"], ["a.x#f"]]);
  full.mock.restore();
  assert.equal(textOf(store, "a"), "after");
  assert.match(store.notices.join(), /cannot be stored.*no space left.*from memory/);
  await assert.rejects(Store.open(folder), { name: "IndexLockedError" });
  await store.close();
  const again = await Store.open(folder);
  assert.deepEqual([textOf(again, "a"), await rowsOf(again, "FROM symbols")], ["before", []]);
  await again.close();
});

test("another version's index is not read, and only the latest few are kept", async () => {
  const base = scratch();
  const folder = indexFolder(base, "settings");
  const others = [1, 2, 3].map((n) => `0000000${n}-${folder.slice(-8)}`);
  for (const [age, name] of others.entries()) {
    fs.mkdirSync(path.join(base, name));
    fs.utimesSync(path.join(base, name), new Date(), new Date(Date.now() - age * 1000));
  }
  const store = await Store.open(folder);
  assert.match(store.notices.join(), /another version/);
  assert.deepEqual(fs.readdirSync(base).sort(), [...others.slice(0, 2), path.basename(folder)].sort());
  assert.equal(fs.readFileSync(path.join(folder, ".gitignore"), "utf8"), "*\n");
  await store.close();
});

test("Parquet holds the rows, under the workspace's name", async () => {
  const file = path.join(scratch(), "it's.parquet");
  const columns = { from: "VARCHAR", line: "INTEGER", is_test: "BOOLEAN", tags: "VARCHAR[]" };
  await writeParquet(file, { workspace: "o'shop", columns, rows: [{ from: "é", line: null, is_test: true, tags: ["a"] }] });
  const connection = await (await DuckDBInstance.create()).connect();
  assert.deepEqual((await connection.runAndReadAll("FROM read_parquet($1)", [file])).getRowObjectsJS(), [
    { workspace: "o'shop", from: "é", line: null, is_test: true, tags: ["a"] },
  ]);
  await assert.rejects(writeParquet(path.join(file, "x"), { workspace: "", columns, rows: [] }), /Cannot write/);
});

test("a container's CPU quota bounds the cores", () => {
  const coresWith = (files) => usableCores((file) => files[file] ?? "");
  assert.equal(coresWith({ "/proc/self/cgroup": "0::/a/b\n", "/sys/fs/cgroup/a/cpu.max": "50000 100000\n" }), 1);
  assert.equal(
    coresWith({ "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "100000", "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000" }),
    1,
  );
  assert.equal(coresWith({ "/sys/fs/cgroup/cpu.max": "max 100000\n" }), os.availableParallelism());
});

test("many blobs are read at once, written or not, and each is checked", async () => {
  const folder = scratch();
  const store = await Store.open(folder);
  const blobs = new Map([0, 1, 7, 5 << 20, 13, 3 << 20, 3 << 20].map((size, n) => [`a:${n}`, new Uint8Array(size).fill(n)]));
  for (const [name, bytes] of blobs) store.blobs.put(name, bytes);
  store.blobs.put("b", Buffer.from("unwanted"));
  await store.settled();
  store.blobs.put("a:1", blobs.set("a:1", Uint8Array.of(9, 9)).get("a:1"));
  assert.deepEqual(await store.blobs.getAll("a:"), blobs);
  const { descriptor, placeOf } = store.blobs.share();
  fs.writeSync(descriptor, "x", placeOf("a:4")[0] + 12);
  await assert.rejects(store.blobs.getAll("a:"), { name: "DamagedIndexError" });
  await store.close();
});

test("memory is handed back between queries, and the next has its whole limit", async () => {
  const store = await Store.open(scratch());
  const ask = () =>
    store.sql.read(async (connection) =>
      (await connection.runAndReadAll("SELECT len(list(n)) FROM range(2000000) t(n)")).getRows(),
    );
  assert.deepEqual(await Promise.all([ask(), store.releaseMemory()]), [[[2000000n]], undefined]);
  await store.releaseMemory();
  assert.deepEqual(await ask(), [[2000000n]]);
  await store.close();
});
