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
// What the tests install is cached apart from the user's packages, and the shell's own environment is none of theirs.
const cache = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-cache-"));
const env = { ...process.env, GRAPHRAG_STRICT: "1", XDG_CACHE_HOME: cache, VIRTUAL_ENV: "", CONDA_PREFIX: "" };
process.exitCode = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit", env }).status ?? 1;
fs.rmSync(cache, { recursive: true, force: true });
