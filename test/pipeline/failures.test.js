// A failure that may pass is reported, and is not held against the file. A gap that a cap leaves is reported while it lasts.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { ReferenceWriter } from "#dist/ingest/bind/reference-writer.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Runtime } from "#dist/ingest/syntax/runtime.js";
import { Store } from "#dist/store/store.js";
import { TermCollector } from "#dist/text/term-collector.js";
import { scratch, writeFiles } from "../support/scratch.js";

/** Each call of the result is one run of the program. */
function runsOn(root) {
  const dataDir = scratch();
  // The stamp of a file that was written just now is not trusted anyway.
  for (const file of fs.readdirSync(root)) fs.utimesSync(path.join(root, file), 1e9, 1e9);
  return async () => {
    const indexer = new Indexer(resolveSettings({ workspace: root, dataDir }), await Store.open(dataDir));
    await indexer.update("all");
    const result = {
      reasons: indexer
        .skipped()
        .map(({ reason }) => reason)
        .join(),
      references: indexer.graph.referenceCount,
    };
    await indexer.close();
    return result;
  };
}

for (const [step, prototype, method] of [
  ["parsing", Runtime.prototype, "parse"],
  ["finding words", TermCollector.prototype, "scan"],
  ["binding", ReferenceWriter.prototype, "finish"],
]) {
  test(`a file whose ${step} ran out of memory is whole after the next run`, async (t) => {
    const run = runsOn(scratch({ "a.py": "def f(): pass\nf()\n" }));
    const later = Date.now() + 60_000;
    t.mock.method(Date, "now", () => later);
    const { mock } = t.mock.method(prototype, method, () => {
      throw new RangeError("Array buffer allocation failed");
    });
    assert.match((await run()).reasons, /allocation failed/);
    mock.restore();
    assert.deepEqual(await run(), { reasons: "", references: 1 });
  });
}

test("a gap is reported after a restart too, until its cause has gone", async () => {
  const root = scratch({ "a.py": `${"def f(): pass\n".repeat(60)}f()\n` });
  const run = runsOn(root);
  for (const round of ["first", "second"])
    assert.match((await run()).reasons, /references may be missing .* 50 other definitions/, round);
  writeFiles(root, { "a.py": "def f(): pass\nf()\n" });
  assert.equal((await run()).reasons, "");
});
