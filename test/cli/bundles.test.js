import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { scratch } from "../support/scratch.js";

const FOLDER = fileURLToPath(new URL(".", import.meta.resolve("#dist/bundles/start.cjs")));

test("the Node that built the bundles accepts their bytecode", () => {
  const names = fs.readdirSync(FOLDER).filter((name) => name.endsWith(".bytecode"));
  assert.ok(names.includes("main.bytecode") && names.includes("engine-thread.bytecode"));
  for (const name of names) {
    const source = fs.readFileSync(path.join(FOLDER, name.replace(".bytecode", ".cjs")), "utf8");
    assert.equal(new vm.Script(source, { cachedData: fs.readFileSync(path.join(FOLDER, name)) }).cachedDataRejected, false, name);
  }
});

test("a Node that refuses the bytecode runs the source", () => {
  const root = scratch({ "a.py": "def tax_for(): pass\n" });
  const command = [path.join(FOLDER, "../cli/main.js"), "search", "tax_for", "--workspace", root];
  // Bytecode records V8's flags, as it does its version.
  assert.match(execFileSync(process.execPath, ["--no-opt", ...command], { encoding: "utf8" }), /a\.py/);
});
