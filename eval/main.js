// Runs src/harness on the project's own suites, or on those that are named. Nothing in this folder ships.
// docs/quality.md gives the method.
import fs from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { resolveSettings } from "#dist/config/settings.js";
import { RequestError } from "#dist/base/errors.js";
import { addEvalOptions } from "#dist/cli/eval-command.js";
import { evaluateSuite, renderReport } from "#dist/harness/evaluate.js";

const OWN_SUITES = path.join(import.meta.dirname, "suites");
const FIXTURES = path.join(import.meta.dirname, "../fixtures");

const command = new Command("npm run eval --")
  .argument("[suites...]", "files of questions or suites' folders (default: those in eval/suites)")
  .option("-w, --workspace <folder>", "the code that they ask about (default: the fixture of the suite's name)");
addEvalOptions(command).parse();
const flags = command.opts();
const suites = command.args.length ? command.args : fs.readdirSync(OWN_SUITES).map((name) => path.join(OWN_SUITES, name));

/** The fixture of the suite's name, else a `workspace` folder beside its questions, else the folder that they are in. */
function workspaceOf(suite) {
  const folder = path.resolve(fs.statSync(suite, { throwIfNoEntry: false })?.isFile() ? path.dirname(suite) : suite);
  if (path.dirname(folder) === OWN_SUITES) return path.join(FIXTURES, path.basename(folder));
  return [path.join(folder, "workspace"), folder].find((candidate) => fs.existsSync(candidate)) ?? ".";
}

try {
  for (const suite of suites) {
    const report = await evaluateSuite(resolveSettings({ workspace: flags.workspace ?? workspaceOf(suite) }), suite, flags);
    console.log(flags.json ? JSON.stringify(report) : `${renderReport(report, flags.misses)}\n`);
  }
} catch (error) {
  if (!(error instanceof RequestError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
