// node eval/ranker/main.js --clones PATTERN --work FOLDER [--words] [--write]: fits the weights for reports on the commits of the
// projects in projects.json, and prints how they do on projects that a fit did not see. docs/quality.md gives the method.
import { Command } from "commander";
import fs from "node:fs";
import path from "node:path";
import { commonStems, wordSharesOf } from "./common-words.js";
import { examplesOf, termExamplesOf, withHistory } from "./examples.js";
import { fitTerms } from "./fit-terms.js";
import { fitBothLooks, fitWeights, scoresFor, secondScores, signalsOf } from "./fit.js";
import { measuresOf, percentsOf } from "./measures.js";
import { mineExamples } from "./mine.js";
import { VIEWS } from "./reports.js";
import { openProject } from "./snapshots.js";
import { writeWeights, writeWords } from "./write.js";

const PROJECTS = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "projects.json"), "utf8"));

const { clones, work, folds, words, signals, write } = new Command("node eval/ranker/main.js")
  .requiredOption("--clones <pattern>", "where each project's clone lies, such as ~/clones/{owner}/{name}")
  .requiredOption("--work <folder>", "keeps the trees, their indexes and the mined commits for the next run")
  .option("--folds <n>", "parts into which the projects are split for cross-validation", Number, 2)
  .option("--words", "fit the common words and the weights of terms, on which the signals depend, in place of the ranking")
  .option("--signals", "also cross-validate without each part of the score")
  .option("--write", "write what was fitted to src/retrieve/search")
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

const commitsOf = (project, git, workspace) => kept("examples", project, () => mineExamples(git, workspace, project));

/** By project, what `test` gives with the weights that `fit` made from the projects of the other folds. */
function crossValidate(byProject, fit, test) {
  const fits = Array.from({ length: folds }, (_, fold) => fit(byProject.filter((_, i) => i % folds !== fold).flat()));
  return byProject.map((examples, i) => examples.map((example) => test(example, fits[i % folds])));
}

function report(label, examples, scores, view) {
  const results = examples.flatMap((example, i) => (!view || example.view === view ? measuresOf(example, scores[i]) : []));
  console.log(label.padEnd(32), String(results.length).padStart(5), percentsOf(results));
}

async function fitWords() {
  const shares = [];
  const examples = await eachProject(PROJECTS, async (project, git, workspace) => {
    shares.push(new Map(await kept("words", project, async () => [...(await wordSharesOf(git, project))])));
    return termExamplesOf(workspace, await commitsOf(project, git, workspace));
  });
  const weights = fitTerms(examples.flat());
  console.log(weights);
  if (write) await writeWords(commonStems(shares), weights);
}

async function fitRanking() {
  const byProject = await eachProject(PROJECTS, async (project, git, workspace) =>
    examplesOf(workspace, await commitsOf(project, git, workspace)),
  );
  const all = byProject.flat();
  const unseen = crossValidate(byProject, fitBothLooks, secondScores);
  PROJECTS.forEach(({ name }, i) => report(name, byProject[i], unseen[i]));
  for (const view of Object.keys(VIEWS)) report(`all, as ${view}`, all, unseen.flat(), view);
  report("all", all, unseen.flat());
  report("by the first look alone", all, crossValidate(byProject, fitWeights, scoresFor).flat());
  const byText = all.map(({ columns, files }) => columns.get("text.all") ?? new Float32Array(files.length));
  report("by BM25 alone", all, byText);

  for (const part of signals ? new Set(signalsOf(all).map((signal) => signal.split(".")[0])) : []) {
    const without = (example) => ({
      ...example,
      columns: new Map([...example.columns].filter(([signal]) => !signal.startsWith(`${part}.`))),
    });
    const lessened = byProject.map((examples) => examples.map(without));
    report(`without ${part}`, all, crossValidate(lessened, fitBothLooks, secondScores).flat());
  }

  // History is added to scores that stand, so that a workspace without any is ranked as well as it can be.
  const dated = await eachProject(
    PROJECTS.filter((project) => project.history),
    (project, git, workspace) =>
      withHistory(git, workspace, project, byProject[PROJECTS.indexOf(project)], unseen[PROJECTS.indexOf(project)], kept),
  );
  const undated = dated.flat().map(({ offsets }) => offsets);
  report("without history", dated.flat(), undated);
  report("with history", dated.flat(), crossValidate(dated, fitWeights, scoresFor).flat());
  if (write) await writeWeights(fitBothLooks(all), fitWeights(dated.flat()));
}

await (words ? fitWords() : fitRanking());
