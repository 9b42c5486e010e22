// What fitting keeps of the reports that the ranker has measured.
import { chancesOf } from "#dist/retrieve/search/columns.js";
import { MAX_COMMITS, readChanges } from "#dist/retrieve/search/history/change-log.js";
import { History } from "#dist/retrieve/search/history/history.js";
import { measureReport } from "#dist/retrieve/search/report/rank-report.js";
import { reportOf } from "./reports.js";

/** The commits just before a fix are often of its own branch, which a reporter's checkout does not have. */
const OWN_COMMITS = 3;

export function examplesOf(workspace, commits) {
  const { graph } = workspace;
  return commits.map((commit) => {
    const answers = commit.answers.map((id) => graph.mainDeclaration(graph.symbolWithId(id)));
    return { ...exampleOf(workspace, reportOf(commit), answers), hash: commit.hash };
  });
}

/** `answers` are symbols. A signal that is zero for every candidate is left out. */
export function exampleOf(workspace, text, answers) {
  const { graph } = workspace;
  const { evidence, candidates, columns, ties } = measureReport(workspace, text);
  const rowOfFile = (answer) => candidates.findIndex((symbol) => graph.fileOf(symbol) === graph.fileOf(answer));
  return {
    candidates,
    terms: [...evidence.text.weights],
    columns: new Map([...columns].filter(([, column]) => column.some(Boolean))),
    ties,
    files: ties.groups.file,
    answers: answers.map((answer) => candidates.indexOf(answer)),
    answerFiles: [...new Set(answers.map(rowOfFile))],
  };
}

/** The examples with `scores` as their offsets, and as their signals what the commits before each say. */
export async function withHistory(git, workspace, project, examples, scores, kept) {
  const { base, last } = project;
  const later = Number(await git.line(["rev-list", "--no-merges", "--count", `${base}..${last}`]));
  const changes = await kept("changes", project, () => readChanges(git, last, new Map(), later + MAX_COMMITS));
  const dated = [];
  for (const [i, example] of examples.entries()) {
    const fix = changes.findIndex(({ commit }) => commit === example.hash);
    const history = new History(changes.slice(fix + 1 + OWN_COMMITS, fix + 1 + MAX_COMMITS));
    const columns = history.measure(workspace, example.terms, example.candidates, chancesOf(scores[i]));
    if (fix >= 0) dated.push({ ...example, columns, offsets: scores[i] });
  }
  return dated;
}
