// What `status` says is missing, and how little a fault in a rule costs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { fastapi } from "#dist/ingest/frameworks/python/fastapi.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { adviceOn } from "#dist/retrieve/advice.js";
import { Store } from "#dist/store/store.js";
import { scratch, writeFiles } from "../support/scratch.js";

async function indexed(t, root) {
  const indexer = new Indexer(resolveSettings({ workspace: root }), Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update();
  return indexer;
}

test("a framework with no rules is named, and so is a compilation database until it is there", async (t) => {
  const sources = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`native/${n}.${n % 2 ? "c" : "cpp"}`, "int a;\n"]));
  const root = scratch({ ...sources, "package.json": '{"dependencies": {"express": "5", "mongoose": "8"}}', "main.js": "" });
  const indexer = await indexed(t, root);
  const [installing, framework, build] = adviceOn(indexer.revisionBase());
  assert.match(installing, /not installed for package.json/);
  assert.match(framework, /^graphrag does not understand the queries of mongoose\./);
  assert.match(build, /no compile_commands.json/);
  writeFiles(root, { "compile_commands.json": "[]" });
  await indexer.update();
  assert.deepEqual(adviceOn(indexer.revisionBase()), [installing, framework]);
});

test("a rule that throws costs a file its links, and not its references", async (t) => {
  const { file } = fastapi;
  t.after(() => (fastapi.file = file));
  fastapi.file = () => assert.fail("a faulty rule");
  const indexer = await indexed(t, scratch({ "app.py": "import fastapi\ndef rate(): pass\ndef total(): rate()\n" }));
  assert.equal(indexer.graph.referencesTo(indexer.graph.symbolWithId("app.py#rate")).length, 1);
  assert.match(indexer.skipped()[0].reason, /not the links that frameworks make in it \(a faulty rule\)/);
});
