import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { languageFor } from "#dist/ingest/languages/registry.js";
import { extractFile } from "#dist/ingest/pipeline/extract-file.js";

const ROOT = path.resolve(import.meta.dirname, "../..");

// A file's problems are all found in this step of indexing, so the test does without binding and the store.
test("graphrag finds no problem in its own source", async () => {
  const files = ["src", "scripts", "grammars", "eval", "test"]
    .flatMap((folder) => fs.readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => path.join(folder, file)))
    .filter((file) => /\.(?:ts|c?js)$/.test(file));
  assert.ok(files.length > 500);
  const found = [];
  for (const file of files) {
    const text = fs.readFileSync(path.join(ROOT, file), "utf8");
    const { problems } = await extractFile(file, text, languageFor(file, text));
    found.push(...problems.map(({ line, column, message }) => `${file}:${line}:${column} ${message}`));
  }
  assert.deepEqual(found, []);
});
