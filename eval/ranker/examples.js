// What fitting keeps of the reports that the ranker has measured.
import { chancesOf } from "#dist/retrieve/search/columns.js";
import { MAX_COMMITS, readChanges } from "#dist/retrieve/search/history/change-log.js";
import { History } from "#dist/retrieve/search/history/history.js";
import { measureReport } from "#dist/retrieve/search/report/rank-report.js";
import { traitsOf } from "#dist/retrieve/search/report/term-weights.js";
import { IN_PATH, matchOf } from "#dist/retrieve/search/report/text-scores.js";
import { VIEWS } from "./reports.js";

export const MATCH_UNIT = 0.01;
const PATH_MATCH = 0.4;

/** The commits just before a fix are often of its own branch, which a reporter's checkout does not have. */
const OWN_COMMITS = 3;

/** Every commit in both of its long views, and every other one as a line. */
export function examplesOf(workspace, commits) {
  return commits.flatMap((commit, i) =>
    ["told", "symptom", ...(i % 2 ? ["line"] : [])].map((view) => {
      const measured = measureReport(workspace, VIEWS[view](commit));
      const { evidence, sheet, ties } = measured;
      return { ...exampleOf(measured, commit), view, candidates: sheet.symbols, terms: evidence.text.emphases(), ties };
    }),
  );
}

/** Every commit in one of its long views. */
export function termExamplesOf(workspace, commits) {
  return commits.map((commit, i) => {
    const measured = measureReport(workspace, VIEWS[i % 2 ? "told" : "symptom"](commit));
    const traits = measured.evidence.text.terms.map(({ estimate, spread }) => Float32Array.from(traitsOf(estimate, spread)));
    return { ...exampleOf(measured, commit), traits, matches: matchesOf(workspace, measured.sheet) };
  });
}

/** A signal that is zero for every candidate is left out. */
function exampleOf({ evidence: { graph }, sheet: { symbols, columns, files } }, commit) {
  const answers = commit.answers.map((id) => graph.mainDeclaration(graph.symbolWithId(id)));
  return {
    hash: commit.hash,
    columns: new Map([...columns].filter(([, column]) => column.some(Boolean))),
    files: files.rows,
    answers: answers.map((answer) => symbols.indexOf(answer)),
    answerFiles: [...new Set(answers.map((answer) => files.members.indexOf(graph.fileOf(answer))))],
  };
}

/** For each term in turn, how much each candidate has of it, with its file and its path, in units of MATCH_UNIT. */
function matchesOf({ search }, { grid, symbols, files }) {
  const matches = new Uint8Array(grid.length * symbols.length);
  grid.forEach(({ own, inFile, inPath }, line) =>
    symbols.forEach((symbol, row) => {
      const file = files.rows[row];
      const ofPath = inPath[file] & IN_PATH ? PATH_MATCH : 0;
      matches[line * symbols.length + row] = (matchOf(own[row], search.sizes[symbol]) + inFile[file] + ofPath) / MATCH_UNIT;
    }),
  );
  return matches;
}

/** The examples with `scores` as their offsets, and as their signals what the commits before each say. */
export async function withHistory(git, workspace, project, examples, scores, kept) {
  const { base, last } = project;
  const later = Number(await git.line(["rev-list", "--no-merges", "--count", `${base}..${last}`]));
  const changes = await kept("changes", project, () => readChanges(git, last, new Map(), later + MAX_COMMITS));
  const dated = [];
  let history;
  for (const [i, example] of examples.entries()) {
    const fix = changes.findIndex(({ commit }) => commit === example.hash);
    // The views of one commit stand together.
    if (example.hash !== examples[i - 1]?.hash)
      history = new History(changes.slice(fix + 1 + OWN_COMMITS, fix + 1 + MAX_COMMITS));
    const columns = history.measure(workspace, example.terms, example.candidates, chancesOf(scores[i]));
    if (fix >= 0) dated.push({ ...example, columns, offsets: scores[i] });
  }
  return dated;
}
