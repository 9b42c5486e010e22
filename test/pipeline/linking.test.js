import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Linking } from "#dist/ingest/pipeline/linking.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";

const APP = 'import flask\napp = flask.Flask("a")\n@app.get("/a")\ndef a(): pass\n@app.get("/b")\ndef b(): pass\n';
const CLIENT = 'import requests\ndef load():\n    requests.get("http://localhost/a")\n';

test("an edit that only moves a file's wiring joins nothing, and any other does", async (t) => {
  const root = scratch({ "app.py": APP, "client.py": CLIENT });
  const settings = resolveSettings({ workspace: root });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update();
  const reads = t.mock.method(Linking.prototype, "wiredFiles");
  const joinsAfter = async (files) => {
    writeFiles(root, files);
    reads.mock.resetCalls();
    await indexer.update(Object.keys(files));
    const joins = reads.mock.callCount();
    assert.deepEqual(await differencesFromFresh(indexer, settings), []);
    return joins;
  };
  const moved = `def first(): pass\n\n${CLIENT.replace("    requests", "    page = requests")}`;
  assert.equal(await joinsAfter({ "client.py": moved }), 0);
  assert.equal(await joinsAfter({ "client.py": moved.replace("/a", "/b") }), 1);
  assert.equal(await joinsAfter({ "app.py": `\n${APP}` }), 1);
  assert.equal(await joinsAfter({ "client.py": "" }), 1);
});
