import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { DuckDBInstance } from "@duckdb/node-api";
import { openWorkspace, RequestError, VERSION } from "#dist/index.js";
import { checkoutCopy, graphrag } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";

const root = checkoutCopy();
// The library holds the index, so that each command only has to ask.
const library = openWorkspace(root);
await library.index();
after(() => library.close());
const run = (...args) => graphrag([...args, "--workspace", root]);

describe("the command line", { concurrency: 2 }, () => {
  test("has a version, and help with an example", async () => {
    assert.equal((await run("--version")).stdout, `${VERSION}\n`);
    assert.match((await run("refs", "--help")).stdout, /--min-confidence[^]*--workspace[^]*Examples:\n {2}graphrag refs /);
  });

  test("prints what the library returns, as text or JSON", async () => {
    const request = { symbol: "Discount", relation: "implementations" };
    assert.equal(
      (await run("refs", "Discount", "--relation", "implementations")).stdout,
      `${await library.text("find_references", request)}\n`,
    );
    assert.deepEqual(
      JSON.parse((await run("path", "pay", "taxFor", "--json")).stdout),
      await library.json("find_path", { from: "pay", to: "taxFor" }),
    );
    await assert.rejects(library.json("get_symbol", { symbol: "nowhere" }), RequestError);
  });

  test("exits with 1 for a failure and 2 for wrong usage, with nothing on stdout", async () => {
    const cases = [
      [run("symbol", "nowhere"), 1, /No symbol is named "nowhere"/],
      [graphrag(["index", "-w", path.join(root, "absent")]), 1, /does not exist\. Check --workspace/],
      [graphrag(["index", "-w", scratch({ "README.md": "# Only prose\n" })]), 1, /No source files were found .* --no-gitignore/],
      [run("refs", "pay", "--limit", "abc"), 2, /"limit" must be a whole number/],
      [run("refs", "pay", "--colour"), 2, /unknown option/],
      [run("export", "symbols", "--format", "parquet"), 2, /--out/],
    ];
    for (const [running, code, message] of cases) {
      const result = await running;
      assert.deepEqual([result.code, result.stdout], [code, ""], result.stderr);
      assert.match(result.stderr, message);
    }
  });

  test("index prints a summary", async () => {
    assert.match((await run("index")).stdout, /: 5 files, \d+ symbols, \d+ references\n/);
  });

  test("impact --tests prints only paths", async () => {
    assert.equal((await run("impact", "taxFor", "--tests")).stdout, "test/cart.test.ts\n");
    // The test calls Discount.apply, and makes no Percentage.
    assert.equal((await run("impact", "roundDown", "--tests")).stdout, "");
    assert.equal((await run("impact", "summary", "--tests")).stdout, "");
  });

  test("export writes the same rows as JSON lines and as Parquet", async () => {
    const database = await DuckDBInstance.create();
    const connection = await database.connect();
    for (const table of ["files", "symbols", "references"]) {
      const out = path.join(scratch(), "it's a table.parquet");
      const [lines] = await Promise.all([run("export", table), run("export", table, "--format", "parquet", "--out", out)]);
      const rows = lines.stdout
        .trim()
        .split("\n")
        .map((line) => ({ workspace: path.basename(root), ...JSON.parse(line) }));
      assert.deepEqual((await connection.runAndReadAll("FROM read_parquet($1)", [out])).getRowObjectsJS(), rows);
      assert.deepEqual(fs.readdirSync(path.dirname(out)), [path.basename(out)]);
      if (table !== "references") continue;
      const call = rows.find((row) => row.name === "taxFor" && row.kind === "call");
      assert.deepEqual(
        [call.from, call.line, call.column, call.to_file, call.to_line],
        ["src/cart.ts#Cart.total", 21, 18, "src/tax.ts", 2],
      );
    }
    database.closeSync();
  });
});
