import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { LANGUAGES } from "#dist/ingest/languages/registry.js";

const root = path.resolve(import.meta.dirname, "..");
const sources = fs
  .readdirSync(path.join(root, "src"), { recursive: true })
  .map((file) => file.replaceAll(path.sep, "/"))
  .filter((file) => file.endsWith(".ts") && !file.includes("/stubs/"))
  .map((file) => ({ file, text: fs.readFileSync(path.join(root, "src", file), "utf8") }));
const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ file }) => file);
const foldersOf = (files) => [...new Set(files.map((file) => file.split("/")[0]))];

test("the binder sees no syntax tree", () => {
  const readers = filesWith(/from "[./]*syntax\/|web-tree-sitter/);
  assert.ok(readers.some((file) => file.startsWith("ingest/languages/")));
  assert.deepEqual(
    readers.filter((file) => file.startsWith("ingest/bind/")),
    [],
  );
});

test("shared code never tests a language's name", () => {
  const names = LANGUAGES.map(({ name }) => name).join("|");
  const testers = filesWith(new RegExp(`(?:language(?:\\.name)?|family) [!=]== "(?:${names})"`));
  assert.deepEqual(
    testers.filter((file) => !file.startsWith("ingest/languages/")),
    [],
  );
});

test("only mcp knows the protocol, and only the store opens the database", () => {
  assert.deepEqual(foldersOf(filesWith(/"@modelcontextprotocol\//)), ["mcp"]);
  assert.deepEqual(foldersOf(filesWith(/DuckDBInstance\.create|duckdb\.open\(/)), ["store"]);
});

test("the handshake waits for no language, database or tokenizer", () => {
  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const loaded = new Set(["cli/main.ts"]);
  for (const file of loaded) {
    for (const [, target] of texts.get(file)?.matchAll(/^(?:import|export) (?!type )[^;]*?from "([^"]+)";/gm) ?? [])
      loaded.add(target.startsWith(".") ? path.posix.join(file, "..", target).replace(/js$/, "ts") : target);
  }
  assert.ok(loaded.has("mcp/tools/impact.ts"));
  assert.deepEqual(
    [...loaded].filter((file) => /^(?:ingest\/\w+\/registry|@duckdb|gpt-tokenizer|wink)/.test(file)),
    [],
  );
});

test("server.json has the package's version", () => {
  const versionIn = (file) => JSON.parse(fs.readFileSync(path.join(root, file), "utf8")).version;
  assert.equal(versionIn("server.json"), versionIn("package.json"));
});
