import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { scratch } from "../support/scratch.js";

const [HOOK, MAIN] = ["../support/slow-walk.cjs", "#dist/cli/main.js"].map((file) => fileURLToPath(import.meta.resolve(file)));

for (const command of [["index"], ["search", "tax_for"]]) {
  test(`${command[0]} walks the folders once, however late the engine reads the request`, () => {
    // It lies deeper than the search for repositories looks.
    const root = scratch({ "src/shop/slow/a.py": "def tax_for(): pass\n" });
    const run = spawnSync(process.execPath, ["--require", HOOK, MAIN, ...command, "--workspace", root], { encoding: "utf8" });
    assert.deepEqual([run.status, run.stderr], [0, "walked\n"]);
  });
}
