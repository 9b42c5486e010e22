// Diffs as repositories really have them: with submodules, with many files, and with odd names.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { graphrag, replaceIn, startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

function open(t, root) {
  const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
  t.after(() => workspace.close());
  return workspace;
}

test("edits in a submodule are followed, committed there or not", async (t) => {
  const root = scratch({
    "lib/tools.py": "def hone():\n    return 1\n",
    "test_app.py": "from lib.tools import hone\ndef test_app():\n    assert hone()\n",
  });
  const inner = startRepository(path.join(root, "lib"));
  const outer = startRepository(root);
  const workspace = open(t, root);
  const testsOf = async (diff) => (await workspace.json("impact", { diff, tests: true })).test_files;
  assert.deepEqual(await testsOf("HEAD"), []);
  replaceIn(root, "lib/tools.py", "1", "2");
  assert.deepEqual(await testsOf("HEAD"), ["test_app.py"]);
  inner("commit", "-qam", "two");
  assert.deepEqual(await testsOf("HEAD"), ["test_app.py"]);
  outer("commit", "-qam", "take two");
  assert.deepEqual([await testsOf("HEAD"), await testsOf("HEAD~1..HEAD")], [[], ["test_app.py"]]);

  fs.rmSync(path.join(root, "lib"), { recursive: true });
  fs.mkdirSync(path.join(root, "lib"));
  const { uncertain } = await workspace.json("impact", { diff: "HEAD~1..HEAD" });
  assert.match(uncertain.join("\n"), /lib \(a submodule that is not checked out\)/);
});

test("a large diff has true counts", async (t) => {
  const files = (value) => Object.fromEntries(Array.from({ length: 260 }, (_, at) => [`m${at}.py`, `print(${value})\n`]));
  const root = scratch({ ...files(1), "z.py": "print(0)\n" });
  startRepository(root);
  writeFiles(root, files(2));
  fs.rmSync(path.join(root, "z.py"));
  const text = await open(t, root).call("impact", { diff: "HEAD" });
  assert.match(text, /in 261 files\nfiles removed: z\.py\ntop-level code changed: .* and 254 more/);
});

test("tests are found at any depth, and their paths are fit for a runner", async () => {
  const chain = Array.from({ length: 120 }, (_, at) => `def f${at + 1}(): return f${at}()\n`).join("");
  const names = ["--x_test.py", "test_a b.py", "test_e\u0301.py"];
  const tests = names.map((name) => [name, "from chain import f120\ndef test_it(): f120()\n"]);
  const root = scratch({ "chain.py": `def f0(): pass\ndef lonely(): pass\n${chain}`, ...Object.fromEntries(tests) });
  const flags = ["--tests", "-w", root, "--data-dir", scratch()];
  const printed = (await graphrag(["impact", "f0", "--null", ...flags])).stdout.split("\0");
  assert.deepEqual(printed, ["./--x_test.py", printed[1], printed[2], ""]);
  for (const file of printed.slice(0, 3)) assert.ok(fs.existsSync(path.join(root, file)), file);
  const none = await graphrag(["impact", "lonely", ...flags]);
  assert.equal(none.stdout, "");
  assert.match(none.stderr, /no test was found to reach this change: nothing was found to depend on it/);
});
