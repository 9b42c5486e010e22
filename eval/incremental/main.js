// node eval/incremental/main.js FOLDER: random edits on a copy of the folder, each checked against a fresh index.
import { Command } from "commander";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { copyWorkspace, wholeNumber } from "../bench/support.js";
import { walkAtRandom } from "./walk.js";

const SHOWN_DIFFERENCES = 6;

const command = new Command()
  .description("Check that an updated index equals a fresh one, under random edits of a copy of a folder.")
  .argument("<folder>")
  .option("--steps <n>", "how many edits to make", wholeNumber, 500)
  .option("--seed <n>", "the same seed makes the same edits", wholeNumber, 1)
  .option("--check-every <n>", "edits between two comparisons", wholeNumber, 1)
  .option("--restart-every <n>", "edits between two restarts", wholeNumber, 25)
  .option("--verbose", "print each edit")
  .parse();
const options = command.opts();
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-incremental-"));
const root = copyWorkspace(command.args[0], path.join(scratch, "workspace"));
const onStep = (step, { rebound }) => options.verbose && console.log(`${step}: ${rebound.length} rebound`);
const { parsed, rebound, failure } = await walkAtRandom({ ...options, root, indexFolder: path.join(scratch, "index"), onStep });

if (failure) {
  const shown = (isWanted) => failure.differences.filter(isWanted).slice(0, SHOWN_DIFFERENCES);
  const lines = [...shown((line) => !line.startsWith("-")), ...shown((line) => line.startsWith("-"))];
  console.log([...failure.steps, ...lines.map((line) => line.slice(0, 300))].join("\n"));
  console.log(`${failure.differences.length} differences (+ updated, - fresh). The edited copy is in ${root}.`);
  process.exitCode = 1;
} else {
  console.log(`${options.steps} edits parsed ${parsed} files and bound ${rebound}. The index always equalled a fresh one.`);
  fs.rmSync(scratch, { recursive: true });
}
