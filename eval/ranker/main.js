// node eval/ranker/main.js --clones PATTERN --work FOLDER [--write]: fits the weights for reports on the commits of the projects in
// projects.json, and prints how they do on projects that a fit did not see. docs/quality.md gives the method.
import { Command } from "commander";
import fs from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";
import { COMMON_STEMS } from "#dist/retrieve/search/fitted.js";
import { commonStems, wordSharesOf } from "./common-words.js";
import { examplesOf, withHistory } from "./examples.js";
import { afterFirstLook, fitBothLooks, fitWeights, measuresOf, percentsOf, scoresFor } from "./fit.js";
import { mineExamples } from "./mine.js";
import { openProject } from "./snapshots.js";

const FITTED = path.join(import.meta.dirname, "../../src/retrieve/search/fitted.ts");
const PROJECTS = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "projects.json"), "utf8"));

const { clones, work, folds, signals, write } = new Command("node eval/ranker/main.js")
  .requiredOption("--clones <pattern>", "where each project's clone lies, such as ~/clones/{owner}/{name}")
  .requiredOption("--work <folder>", "keeps the trees, their indexes and the mined commits for the next run")
  .option("--folds <n>", "parts into which the projects are split for cross-validation", Number, 2)
  .option("--signals", "also cross-validate without each part of the score")
  .option("--write", `write the weights to ${path.relative(".", FITTED)}`)
  .parse()
  .opts();

/** Keeps what is slow to make and does not depend on the ranker. */
async function kept(folder, { name }, make) {
  const file = path.join(work, folder, `${path.basename(name)}.json`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!fs.existsSync(file)) fs.writeFileSync(file, JSON.stringify(await make()));
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

async function eachProject(projects, visit) {
  const results = [];
  for (const project of projects) {
    const { git, snapshot } = await openProject(project, clones, work);
    results.push(await visit(project, git, await snapshot.read()).finally(() => snapshot.close()));
  }
  return results;
}

/** By project, what `test` gives with the weights that `fit` made from the projects of the other folds. */
function crossValidate(byProject, fit, test) {
  const fits = Array.from({ length: folds }, (_, fold) => fit(byProject.filter((_, i) => i % folds !== fold).flat()));
  return byProject.map((examples, i) => examples.map((example) => test(example, fits[i % folds])));
}

const secondScores = (example, { first, second }) => scoresFor(afterFirstLook(example, first), second);
const report = (label, examples, scores) =>
  console.log(label.padEnd(32), percentsOf(examples.map((example, i) => measuresOf(example, scores[i]))));

const shares = [];
const byProject = await eachProject(PROJECTS, async (project, git, workspace) => {
  shares.push(new Map(await kept("words", project, async () => [...(await wordSharesOf(git, project))])));
  return examplesOf(workspace, await kept("examples", project, () => mineExamples(git, workspace, project)));
});
const all = byProject.flat();
const unseen = crossValidate(byProject, fitBothLooks, secondScores);
PROJECTS.forEach(({ name }, i) => report(name, byProject[i], unseen[i]));
report(`all ${all.length} commits`, all, unseen.flat());
const byText = all.map(({ columns, files }) => columns.get("text.all") ?? new Float32Array(files.length));
report("by BM25 alone", all, byText);
const fitted = fitBothLooks(all);

for (const part of signals ? new Set(Object.keys(fitted.second).map((signal) => signal.split(".")[0])) : []) {
  const without = (example) => ({
    ...example,
    columns: new Map([...example.columns].filter(([signal]) => !signal.startsWith(`${part}.`))),
  });
  const lessened = byProject.map((examples) => examples.map(without));
  const scores =
    part === "neighbours" ? crossValidate(byProject, fitWeights, scoresFor) : crossValidate(lessened, fitBothLooks, secondScores);
  report(`without ${part}`, all, scores.flat());
}

// History is added to scores that stand, so that a workspace without any is ranked as well as it can be.
const dated = await eachProject(
  PROJECTS.filter((project) => project.history),
  (project, git, workspace) =>
    withHistory(git, workspace, project, byProject[PROJECTS.indexOf(project)], unseen[PROJECTS.indexOf(project)], kept),
);
report(
  `${dated.flat().length} commits, without history`,
  dated.flat(),
  dated.flat().map(({ offsets }) => offsets),
);
report("with history", dated.flat(), crossValidate(dated, fitWeights, scoresFor).flat());

if (write) {
  const stems = commonStems(shares);
  const rounded = (weights) =>
    JSON.stringify(weights, (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value), 2);
  const source = `// Written by eval/ranker/main.js, which fits these on mined commits. Run it again after changing a signal.
    import type { FittedWeights } from "./columns.js";

    /** For a report's candidates, each by itself. */
    export const FIRST_LOOK: FittedWeights = ${rounded(fitted.first)};

    /** The same, with the chances that the first look gave to their neighbours. */
    export const SECOND_LOOK: FittedWeights = ${rounded(fitted.second)};

    export const HISTORY: FittedWeights = ${rounded(fitWeights(dated.flat()))};

    /** The stems that most projects' messages have, the commonest first. */
    export const COMMON_STEMS: readonly string[] = \`${stems.join(" ").replace(/(.{1,120})(?: |$)/g, "\n  $1")}\`.trim().split(/\\s+/);`;
  fs.writeFileSync(FITTED, await format(source, { ...(await resolveConfig(FITTED)), filepath: FITTED }));
  if (stems.join() !== COMMON_STEMS.join())
    console.log("The common words changed, and the signals depend on them. Build, and run this again.");
}
