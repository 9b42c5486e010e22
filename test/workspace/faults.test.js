import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { scratch, writeFiles } from "../support/scratch.js";
import { openElsewhere, untilWatching } from "../support/workspaces.js";

const workspace = scratch({ "a.py": "def pay():\n    pass\n" });
const client = openElsewhere({ workspace }, { execArgv: ["--require", path.join(import.meta.dirname, "../support/faults.cjs")] });
after(() => client.close());

test("with no watches left, answers check the disk and status says so", async () => {
  await untilWatching(client);
  assert.match((await client.json("status")).freshness, /checking the disk.*run out of watches/);
  writeFiles(workspace, { "b.py": "def refund():\n    pass\n" });
  assert.equal((await client.json("get_symbol", { symbol: "refund" })).file, "b.py");
});

test("a request that kills the engine fails alone, and the engine comes back with a notice", async () => {
  await assert.rejects(client.call("get_symbol", { symbol: "fatal" }), /stopped twice.*out of luck/);
  assert.equal((await client.json("get_symbol", { symbol: "pay" })).file, "a.py");
  assert.match((await client.json("status")).notices.join(), /engine stopped \(out of luck\) and was started again/);
});
