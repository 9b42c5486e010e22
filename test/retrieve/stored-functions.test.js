import assert from "node:assert/strict";
import { test } from "node:test";
import { MemoryGraph } from "#dist/graph/memory-graph.js";
import { CONFIDENCES, REFERENCE_KINDS } from "#dist/graph/vocabulary.js";
import { findChains } from "#dist/retrieve/call-paths.js";
import { walkDependants } from "#dist/retrieve/impact/walk.js";
import { usesOf } from "#dist/retrieve/references.js";
import { setFile } from "../support/graph-builder.js";

// One table stores diskRead in the field `read` and diskWrite in `write`. `load` calls the first field and `save` the second.
const NAMES = ["read", "write", "table", "diskRead", "diskWrite", "load", "save"];
const KINDS = { read: "field", write: "field", table: "variable" };
const REFERENCES = [
  ["use", 1, "table", "diskRead"],
  ["stores", 1, "table", "read"],
  ["use", 2, "table", "diskWrite"],
  ["stores", 2, "table", "write"],
  ["call", 3, "load", "read"],
  ["call", 4, "save", "write"],
];
const graph = new MemoryGraph();
setFile(
  graph,
  "disk.c",
  NAMES.map((localId) => ({ localId, kind: KINDS[localId] ?? "function" })),
);
const rows = REFERENCES.flatMap(([kind, line, from, to]) => [
  ...[REFERENCE_KINDS.indexOf(kind), CONFIDENCES.indexOf("exact"), line, 1, NAMES.indexOf(to)],
  ...[NAMES.indexOf(from) + 1, 0, NAMES.indexOf(to) + 1],
]);
graph.setReferences(graph.file("disk.c"), { references: Int32Array.from(rows), names: NAMES, targetFiles: ["disk.c"] });
const code = { graph, lines: () => [] };
const symbol = (name) => graph.symbolWithId(`disk.c#${name}`);

test("a field's callers are indirect callers of the function stored in it, and of no other in the table", () => {
  const { calls } = usesOf(code, symbol("diskRead"));
  assert.deepEqual(
    calls.map(({ reference, through }) => [reference.from, through]),
    [[symbol("load"), symbol("read")]],
  );
});

test("impact and paths go through the field", () => {
  const { reached } = walkDependants(code, [{ row: {}, seeds: [symbol("diskRead")], bindsOverrides: true }], 5);
  assert.deepEqual(
    reached.map((row) => graph.name(row.symbol)),
    ["table", "load"],
  );
  const chainsFrom = (name) => findChains(code, symbol(name), symbol("diskRead"), { maxDepth: 5, most: 3 }).chains;
  assert.deepEqual(
    chainsFrom("load").map(({ links }) => links.map(({ through }) => through)),
    [[symbol("read")]],
  );
  assert.deepEqual(chainsFrom("save"), []);
});
