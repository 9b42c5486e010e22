// Runs every test/**/*.test.js, or those whose path holds one of the arguments. Node 20 has no test globs.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const folder = path.resolve(import.meta.dirname, "../test");
const filters = process.argv.slice(2);
const files = fs
  .readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".test.js") && (!filters.length || filters.some((filter) => file.includes(filter))))
  .sort()
  .map((file) => path.join(folder, file));
if (!files.length) {
  console.error(`No test file matches ${filters.join(" ")}.`);
  process.exit(2);
}
const flags = ["--test", "--test-reporter=spec", `--test-concurrency=${os.availableParallelism()}`];
process.exitCode =
  spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit", env: { ...process.env, GRAPHRAG_STRICT: "1" } }).status ??
  1;
