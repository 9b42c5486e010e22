import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { appendToLog } from "#dist/audit/log.js";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { graphrag } from "../support/command-line.js";
import { commitAll } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";

const SECRET = 'def zanzibar(word="zanzibar"):\n    """Zanzibar."""\n    return zanzibar_more()\n';
const many = (word, count) => Array.from({ length: count }, (_, i) => `def ${word}_${i}():\n    return ${word}_0()\n`).join("");
const OTHERS = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.py`, many(name, 20)]));

function filesHolding(folder, pattern) {
  const holds = (file) => fs.statSync(file).isFile() && pattern.test(fs.readFileSync(file, "latin1"));
  return fs.readdirSync(folder, { recursive: true }).filter((name) => holds(path.join(folder, name)));
}

test("the index and the audit log are their owner's alone, old ones too", { skip: process.platform === "win32" }, async () => {
  const root = scratch(OTHERS);
  const data = path.join(root, ".graphrag");
  const isOpen = (name) => (fs.statSync(path.join(data, name)).mode & 0o077) !== 0;
  await graphrag(["index"], { cwd: root });
  appendToLog(data, "search", {});
  const [index] = fs.readdirSync(path.join(data, "index")).filter((name) => /^\w{8}-\w{8}$/.test(name));
  assert.deepEqual([`index/${index}`, `index/${index}/graph.duckdb`, "audit", "audit/log.jsonl"].filter(isOpen), []);
  for (const name of ["index", "audit"]) fs.chmodSync(path.join(data, name), 0o755);
  await graphrag(["status"], { cwd: root });
  assert.deepEqual(["index", "audit"].filter(isOpen), []);
});

test("a file that is hidden leaves no trace in the index", async () => {
  const root = scratch({ ...OTHERS, "secret.py": SECRET });
  await graphrag(["index", "--no-gitignore"], { cwd: root });
  await graphrag(["index"], { cwd: root });
  assert.notDeepEqual(filesHolding(path.join(root, ".graphrag"), /zanzibar/i), []);
  writeFiles(root, { ".gitignore": "secret.py" });
  await graphrag(["index"], { cwd: root });
  assert.deepEqual(filesHolding(path.join(root, ".graphrag"), /zanzibar/i), []);
});

test("nor does a deleted one, past the next compaction", async () => {
  const [root, folder] = [scratch({ ...OTHERS, "secret.py": SECRET }), scratch()];
  const settings = resolveSettings({ workspace: root, dataDir: folder });
  const indexer = new Indexer(settings, await Store.open(folder));
  const pack = () => fs.readdirSync(folder).find((name) => name.endsWith(".pack"));
  const update = () => indexer.update().then(() => indexer.store.settled());
  await update();
  fs.rmSync(path.join(root, "secret.py"));
  for (let round = 0, first = pack(); pack() === first; round++) {
    assert.ok(round < 100);
    writeFiles(root, { "busy.py": many(`round${round}`, 2000) });
    await update();
  }
  assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: true }), []);
  await indexer.close();
  assert.deepEqual(filesHolding(folder, /zanzibar/i), []);
});

test("the old side of a diff is read without its keys, like the new", async () => {
  const key = ["-----BEGIN PRIVATE KEY-----", "ZANZIBAR", "-----END PRIVATE KEY-----"].join("\\n");
  const text = (result) => `def sign(key="${key}"):\n    pass\n\ndef other():\n    return ${result}\n`;
  const root = commitAll(scratch({ "a.py": text(1) }));
  writeFiles(root, { "a.py": text(2) });
  const { stdout } = await graphrag(["impact", "--diff", "HEAD", "--json"], { cwd: root });
  assert.equal(
    JSON.parse(stdout)
      .changed.map(({ name }) => name)
      .join(),
    "other",
  );
  assert.doesNotMatch(stdout, /ZANZIBAR/);
});

test("escape codes in source are spelled out", async () => {
  const root = scratch({ "a.py": 'def paint():\n    return "\x1b]0;title\x07\u009b2J"\n' });
  const search = (...more) => graphrag(["search", "--mode", "regex", "title", ...more], { cwd: root });
  assert.ok((await search()).stdout.includes(String.raw`\u001b]0;title\u0007\u009b2J`));
  assert.ok((await search("--json")).stdout.includes(String.raw`\u001b]0;title\u0007\u009b2J`));
});
