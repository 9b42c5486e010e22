import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { replaceIn, startRepository } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const ADD = "    def __add__(self, other):\n        return self\n";
const root = scratch({
  "bag.py": `class Bag:\n    def __len__(self):\n        return 1\n${ADD}\ndef double(bag: Bag):\n    return bag + bag\n`,
  "shop.py": "from bag import Bag\n\ndef size():\n    return len(Bag())\n\ndef merge():\n    return Bag() + Bag()\n",
});
const git = startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());
afterEach(() => git("checkout", "-qf"));

const names = (rows) => rows.map(({ name }) => name).sort();
const callerLines = async (symbol) =>
  (await workspace.json("find_references", { symbol })).results.map(({ file, line }) => `${file}:${line}`).sort();

test("an implicit call is a caller, a dependant and a step of a path", async () => {
  assert.deepEqual(await callerLines("Bag.__len__"), ["shop.py:4"]);
  assert.deepEqual(names((await workspace.json("impact", { symbols: ["Bag.__len__"] })).affected), ["size"]);
  const { paths } = await workspace.json("find_path", { from: "merge", to: "Bag.__add__" });
  assert.deepEqual(names(paths[0]), ["__add__", "merge"]);
});

test("removing an operator's method affects those who ran it", async () => {
  replaceIn(root, "bag.py", ADD, "");
  assert.deepEqual(names((await workspace.json("impact", { diff: "HEAD" })).affected), ["double", "merge"]);
});

test("the workspace's first method of a protocol gains the callers that were bound without it", async () => {
  replaceIn(root, "bag.py", "__len__", "count");
  assert.deepEqual(await callerLines("Bag.count"), []);
  replaceIn(root, "bag.py", "count", "__len__");
  assert.deepEqual(await callerLines("Bag.__len__"), ["shop.py:4"]);
});
