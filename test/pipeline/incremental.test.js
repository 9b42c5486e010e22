import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { languageFor, LANGUAGES } from "#dist/ingest/languages/registry.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { walkAtRandom } from "../../eval/incremental/walk.js";
import { SAMPLES } from "../support/samples.js";
import { scratch, writeFiles } from "../support/scratch.js";

/** FUZZ_SCALE makes the walks longer, and FUZZ_SEED makes others. */
const { FUZZ_SCALE = 1, FUZZ_SEED = 1 } = process.env;

test("every language that has code is in a sample", () => {
  const files = Object.values(SAMPLES).flatMap(Object.entries);
  const sampled = new Set(files.map(([path, text]) => languageFor(path, text)));
  assert.deepEqual(
    LANGUAGES.filter((language) => !language.hasNoCode && !sampled.has(language)).map(({ name }) => name),
    [],
  );
});

for (const [language, files] of Object.entries(SAMPLES)) {
  test(`after random edits and restarts, a ${language} index equals a fresh one`, async () => {
    const { failure, parsed, rebound } = await walkAtRandom({
      root: scratch(files),
      indexFolder: scratch(),
      seed: Number(FUZZ_SEED),
      steps: 40 * FUZZ_SCALE,
      restartEvery: 30,
    });
    assert.deepEqual(failure, undefined);
    assert.ok(parsed > 20 && rebound > parsed, `${parsed} parsed, ${rebound} rebound`);
  });
}

test("the comparison tells a stale index from a fresh one", async () => {
  const root = scratch(SAMPLES.python);
  const settings = resolveSettings({ workspace: root });
  const indexer = new Indexer(settings, Store.inMemory());
  await indexer.update("all");
  writeFiles(root, { "src/shop/makers.py": "" });
  assert.match((await differencesFromFresh(indexer, settings)).join("\n"), /^\+ app\/pay.py:6:5 make_cart: \w+ call/m);
  await indexer.close();
});
