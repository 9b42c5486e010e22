import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

test("a call that meets a damaged block is answered from a new index", async () => {
  const workspace = scratch({ "a.py": "def pay():\n    pass\n", "b.py": "from a import pay\n\ndef refund():\n    pay()\n" });
  // Files that were read just after they were written would be read again.
  for (const file of ["a.py", "b.py"]) fs.utimesSync(path.join(workspace, file), 1e9, 1e9);
  const calls = [
    ["find_references", { symbol: "pay" }],
    ["query_graph", { query: "MATCH (a)-[:CALLS]->(b) RETURN a.name" }],
  ];
  const first = openHere({ workspace });
  await first.index();
  await first.close();
  for (const [tool, args] of calls) {
    const restarted = openHere({ workspace });
    const { indexFolder, parsed } = await restarted.index();
    assert.equal(parsed, 0);
    const pack = path.join(
      indexFolder,
      fs.readdirSync(indexFolder).find((name) => name.endsWith(".pack")),
    );
    fs.writeFileSync(pack, Buffer.alloc(fs.statSync(pack).size));
    assert.match(await restarted.call(tool, args), /refund/);
    assert.match((await restarted.json("status")).notices.join(), /^The index was damaged[^.]*built again\.$/);
    await restarted.index();
    await restarted.close();
  }
});
