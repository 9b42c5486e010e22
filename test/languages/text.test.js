import assert from "node:assert/strict";
import { test } from "node:test";
import { languageFor } from "#dist/ingest/languages/registry.js";
import { outlineOf } from "../support/sources.js";

const sectionsOf = async (path, text) =>
  (await outlineOf(path, text)).map(({ localId, startLine, endLine }) => `${localId} ${startLine}-${endLine}`);

test("Markdown nests by heading, and code blocks and front matter hold none", async () => {
  const text = "# Shop\nintro\n\n## [Install](x) `it`\n```sh\n# not a heading\n```\n\nUse\n---\nrun\n\n# Licence\nMIT\n";
  assert.deepEqual(await sectionsOf("README.md", text), ["Shop 1-11", "Shop.Install it 4-7", "Shop.Use 9-11", "Licence 13-14"]);
  assert.deepEqual(await sectionsOf("a.md", "---\ntitle: A\n---\n# Top\n"), ["title 1-3", "Top 4-4"]);
});

test("reStructuredText, SQL, TOML, YAML and Dockerfiles have sections of their own", async () => {
  assert.deepEqual(await sectionsOf("a.rst", "=====\nShop\n=====\n\nCarts\n-----\ntext\n"), ["Shop 1-7", "Shop.Carts 5-7"]);
  assert.deepEqual(
    await sectionsOf("a.sql", 'CREATE TABLE IF NOT EXISTS "orders" (\n id int\n);\ncreate unique index by_id on orders;\n'),
    ["orders 1-3", "by_id 4-4"],
  );
  assert.deepEqual(await sectionsOf("a.toml", "[package]\nname = 1\n[[bin]]\n"), ["package 1-2", "bin 3-3"]);
  assert.deepEqual(await sectionsOf("Dockerfile", "FROM node AS build\nRUN x\nFROM nginx\n"), ["build 1-2", "nginx 3-3"]);
  const steps = "      - run: npm test\n".repeat(40);
  assert.deepEqual(await sectionsOf("ci.yml", `jobs:\n  test:\n    steps:\n${steps}  lint:\n    a: b\n`), [
    "jobs 1-45",
    "jobs.test 2-43",
    "jobs.lint 44-45",
  ]);
});

test("a file in an unknown language is cut into parts that cover it", async () => {
  const text = Array.from({ length: 200 }, (_, i) => `proc step_${i} =\n  advance(${i}, the_long_argument)\n`).join("\n");
  const parts = await outlineOf("a.nim", text);
  assert.ok(parts.length > 3 && parts.every(({ start, end }) => end - start < 4000));
  assert.equal(parts.map(({ start, end }) => text.slice(start, end)).join("\n\n"), text.trimEnd());
});

test("a shebang decides only where the name does not", () => {
  assert.deepEqual(
    ["run", "run.md"].map((path) => languageFor(path, "#!/usr/bin/env python3\n").name),
    ["python", "markdown"],
  );
});
