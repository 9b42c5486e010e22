// Scores the project's own suites, those that are named, or a whole folder of truth data. Nothing in this folder ships.
// docs/quality.md gives the method.
import fs from "node:fs";
import path from "node:path";
import { Command, Option } from "commander";
import { RequestError } from "#dist/base/errors.js";
import { groupBy } from "#dist/base/group-by.js";
import { addEvalOptions } from "#dist/cli/eval-command.js";
import { renderReport } from "#dist/harness/evaluate.js";
import { wholeNumber } from "./bench/support.js";
import { projectsIn } from "./truth/projects.js";
import { answersAt, KINDS, meansOf, scoreProject } from "./truth/score.js";
import { DEFAULT_CACHE, rootOf } from "./truth/sources.js";

const OWN_SUITES = path.join(import.meta.dirname, "suites");
const FIXTURES = path.join(import.meta.dirname, "../fixtures");

const command = new Command("npm run eval --")
  .argument("[suites...]", "files of right answers, suites' folders, or folders of truth data (default: those in eval/suites)")
  .option("-w, --workspace <folder>", "the code that they ask about (default: their source, or the fixture of the suite's name)")
  .addOption(new Option("--only <kind>", "one kind of right answers").choices(KINDS))
  .option("--projects <names>", "of a folder of truth data, only these, between commas", (names) => names.split(","))
  .option(
    "--sample <n>",
    'the functions of a trace that are asked about, or "all"',
    (n) => (n === "all" ? 0 : wholeNumber(n)),
    150,
  )
  .option("--sources <folder>", "where the projects' code is kept", DEFAULT_CACHE)
  .option("--clones <pattern>", "where git repositories are cloned from", "https://github.com/{owner}/{name}");
addEvalOptions(command).parse();
const flags = command.opts();
const suites = command.args.length ? command.args : fs.readdirSync(OWN_SUITES).map((name) => path.join(OWN_SUITES, name));

/** The fixture of the suite's name, else a `workspace` folder beside its questions, else the folder that they are in. */
function workspaceOf(suite) {
  const folder = path.resolve(fs.statSync(suite, { throwIfNoEntry: false })?.isFile() ? path.dirname(suite) : suite);
  if (path.dirname(folder) === OWN_SUITES) return path.join(FIXTURES, path.basename(folder));
  return [path.join(folder, "workspace"), folder].find((candidate) => fs.existsSync(candidate)) ?? ".";
}

function print(report) {
  console.log(flags.json ? JSON.stringify(report) : `${renderReport(report, flags.misses)}\n`);
  return report;
}

/** One project that cannot be scored fails the run, and does not end it. */
async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

async function scoreTruth(all) {
  const unknown = flags.projects?.find((name) => !all.some((project) => project.name === name));
  if (unknown) throw new RequestError(`No project is named ${unknown}. There are: ${all.map(({ name }) => name).join(", ")}.`);
  const chosen = all.filter(
    ({ name, location }) => (flags.projects?.includes(name) ?? true) && answersAt(location, flags.only).length,
  );
  if (!chosen.length) throw new RequestError("None of the projects has such right answers.");
  for (const [group, projects] of groupBy(chosen, (project) => project.group)) {
    const reports = [];
    for (const project of projects)
      await attempt(async () => reports.push(print(await scoreProject(project.location, rootOf(project, flags), flags))));
    const name = `means of ${reports.length} of ${projects.length} in ${path.basename(group)}`;
    if (projects.length > 1 && reports.length)
      print({ name, counts: {}, scores: meansOf(reports), misses: [], unknown_labels: [] });
  }
}

for (const suite of suites) {
  await attempt(async () => {
    const projects = flags.workspace ? [] : projectsIn(suite);
    if (projects.length) await scoreTruth(projects);
    else print(await scoreProject(suite, flags.workspace ?? workspaceOf(suite), flags));
  });
}
