// Asks which test files `impact` chooses in a small workspace. Sources are marked with `// file:` as for binding tests.
import assert from "node:assert/strict";
import path from "node:path";
import { parseMarked } from "./bindings.js";
import { scratch, writeFiles } from "./scratch.js";
import { openHere } from "./workspaces.js";

/** Test files go by their names without extensions, sorted and with spaces between. One that is in doubt ends in `?`. */
export function workspaceOf(t, marked) {
  const root = scratch(parseMarked(marked).sources);
  const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
  t.after(() => workspace.close());
  const chosenFor = async (symbol) => {
    const { test_files: files, certain } = await workspace.json("impact", { symbols: [symbol], tests: true });
    const names = files.map((file, index) => path.basename(file).replace(/\..*/, "") + (index < certain ? "" : "?"));
    return [symbol, names.sort().join(" ")];
  };
  return {
    write: (files) => writeFiles(root, files),
    async chooses(expected) {
      const found = [];
      for (const symbol of Object.keys(expected)) found.push(await chosenFor(symbol));
      assert.deepEqual(Object.fromEntries(found), expected);
    },
    async unused() {
      const { rows } = await workspace.json("query_graph", {
        query: "MATCH (s:Symbol) WHERE s.usage = 'unused' RETURN s.name AS name",
      });
      return rows.flatMap((row) => Object.values(row)).sort();
    },
  };
}
