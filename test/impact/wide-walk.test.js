import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

test("a walk with too many ways in doubt lists every test, the certain ones first, and says so", async (t) => {
  const many = (line) => Array.from({ length: 560 }, (_, index) => line(index)).join("");
  const root = scratch({
    "jars.py": `def fill(): pass\ndef seal(): pass\n${many((index) => `class Jar${index}:\n    def get(self): fill()\n`)}`,
    "shelf.py": `def take(thing):\n${many(() => "    thing.get()\n")}`,
    "test_apart.py": "def test_it(): pass\n",
    "test_jars.py": "import jars\ndef test_it():\n    jars.fill()\n    jars.seal()\n",
  });
  const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
  t.after(() => workspace.close());
  const testsFor = (symbol) => workspace.json("impact", { symbols: [symbol], tests: true });
  const wide = await testsFor("fill");
  assert.deepEqual([wide.test_files, wide.certain], [["test_jars.py", "test_apart.py"], 1]);
  assert.match(wide.uncertain.join(), /too many to follow/);
  assert.deepEqual((await testsFor("seal")).test_files, ["test_jars.py"]);
});
