import assert from "node:assert/strict";
import { test } from "node:test";
import { Runtime } from "#dist/ingest/syntax/runtime.js";
import { compareTrees } from "../../eval/parsers/differences.js";

test("a known difference between the parsers hides no new one after it", async () => {
  const runtime = await Runtime.start();
  const go = await runtime.grammar("go");
  const text = "package a\nfunc f(a, b, c, d, e, f, g, h, i, j int) {}\nvar x = y\n";
  const library = runtime.parseWithLibrary(go, text);
  assert.deepEqual(compareTrees("go", library, library), { known: 0, nodes: undefined });
  assert.deepEqual(compareTrees("go", library, go.quick.parse(text)), { known: 1, nodes: undefined });
  const { nodes } = compareTrees("go", library, go.quick.parse(text.replace("= y", "= 1")));
  assert.equal(library.text(nodes[0]), "y");
  runtime.close();
});
