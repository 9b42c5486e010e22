// Examples to fit on: the commits that followed a snapshot, each as a report and the symbols of the snapshot that it changed.
import { editsOf } from "#dist/git/edits.js";
import { splitAtNul } from "#dist/git/git.js";
import { Modifier, TYPE_KINDS } from "#dist/graph/vocabulary.js";
import { isProseOrMedia, isTestPath } from "#dist/ingest/files/conventions.js";
import { isBlank, isComment } from "#dist/retrieve/context/comments.js";

const MAX_READ_COMMITS = 900;
const MAX_EXAMPLES = 170;
const MAX_CHANGED_FILES = 2;
const MAX_CHANGED_SYMBOLS = 3;
const MAX_SAMPLE_LINES = 25;
const LEAST_BODY_WORDS = 15;
const HOUSEKEEPING =
  /^\W*(?:chore|docs?|style|sty|ci|build|bld|tests?|tst|revert|merge|bump|release|wip|refactor|maint|minor)\b|\b(?:typos?|lint|linter|flake8|pep8|formatting|whitespace|changelog|docstrings?|comments?|clean ?up|refactor\w*|renam\w+|unused|simplify|spelling|documentation|clippy)\b/i;
const TRAILER =
  /^\s*(?:[\w-]+-(?:by|on|id|bug|result|rev-?id|submit)|reviewers?|author|cc|lp|gopls-ci|piperorigin-revid)\s*:.*$/gim;
const SYMPTOM = /\b(?:bug|error|exception|crash|fail|regress|incorrect|wrong|broken|instead|panic|when)/i;
const TRACE = /File ".*", line \d|^\s+at .*:\d+|\.rb:\d+:in|\.(?:go|rs|c):\d+/m;
const CODE = /```|^(?: {4}|\t|>>> )\S/m;

export async function mineExamples(git, workspace, { base, last }) {
  const log = await git.run(["log", "--no-merges", "-z", "--format=%H%n%s%n%b", `${base}..${last}`]);
  const commits = splitAtNul(log)
    .reverse()
    .flatMap((entry) => {
      const [hash, subject, ...lines] = entry.split("\n");
      const body = lines.join("\n").replace(TRAILER, "").trim();
      if (HOUSEKEEPING.test(subject) || subject.split(/\s+/).length < 4) return [];
      const isTold = body.split(/\s+/).length >= LEAST_BODY_WORDS;
      // The more a message is like a report, the sooner it is taken.
      const likeness = 4 * TRACE.test(body) + CODE.test(body) + SYMPTOM.test(body) + /fix|bug/i.test(entry) + 2 * isTold;
      return [{ hash, subject, body, isTold, likeness }];
    })
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_READ_COMMITS);
  const examples = [];
  for (let first = 0; first < commits.length && examples.length < MAX_EXAMPLES; first += 100) {
    const batch = commits.slice(first, first + 100);
    const edits = await editsOf(
      git,
      batch.map(({ hash }) => hash),
      // A clone may lack its largest files.
    ).catch(() => new Map());
    for (const { hash, subject, body, isTold } of batch) {
      const files = [...(edits.get(hash) ?? [])];
      const answers = changedSymbols(workspace, files);
      const sample = sampleIn(files);
      if (answers && (isTold || sample)) examples.push({ hash, subject, body, sample, answers });
    }
  }
  return examples.slice(0, MAX_EXAMPLES);
}

/** Undefined unless the change is small, and most of it can be found in the snapshot. */
function changedSymbols({ graph, lines }, files) {
  const ids = new Set();
  const paths = new Set();
  let [found, lost] = [0, 0];
  for (const [path, edits] of files) {
    const file = graph.file(path);
    if (isTestPath(path) || isProseOrMedia(path) || file?.hasNoCode || file?.isGenerated || /\.(?:ya?ml|txt)$/.test(path))
      continue;
    const text = file ? lines(path).map((line) => line.trim()) : [];
    for (const edit of edits) {
      if ([...edit.removed, ...edit.added].every((line) => isBlank(line) || isComment(line))) continue;
      const at = placeOf(text, edit);
      if (at < 0) lost++;
      else {
        const symbol = symbolOf(graph, file, lines(path), edit, at);
        if (!symbol || graph.isTest(symbol.ref)) continue;
        found++;
        ids.add(symbol.id);
        paths.add(path);
      }
    }
  }
  return found > 0 && found >= lost && ids.size <= MAX_CHANGED_SYMBOLS && paths.size <= MAX_CHANGED_FILES ? [...ids] : undefined;
}

/** How many lines stand before the edit, or -1 unless one place has its old lines. */
function placeOf(text, { before, removed, after }) {
  for (const [above, below] of [
    [3, 3],
    [1, 1],
    [3, 0],
    [0, 3],
  ]) {
    const lead = above ? before.slice(-above) : [];
    const pattern = [...lead, ...removed, ...after.slice(0, below)].map((line) => line.trim());
    if (pattern.join("").length < 20) continue;
    const starts = text.flatMap((_, start) => (pattern.every((line, i) => text[start + i] === line) ? [start] : []));
    if (starts.length === 1) return starts[0] + lead.length;
  }
  return -1;
}

/** A new member or a new import changes no symbol. */
function symbolOf(graph, file, lines, { removed, added }, at) {
  let ref = graph.symbolAt(
    file,
    Math.max(
      1,
      removed.length
        ? at +
            1 +
            Math.max(
              0,
              removed.findIndex((line) => !isBlank(line)),
            )
        : at,
    ),
  );
  while (graph.modifiers(ref) & Modifier.local) ref = graph.parent(ref);
  const symbol = graph.symbol(ref);
  if (TYPE_KINDS.has(symbol.kind) || ["file", "namespace", "extension"].includes(symbol.kind)) return undefined;
  const goesOn = added.find((line) => !isBlank(line))?.search(/\S/) > lines[symbol.line - 1].search(/\S/);
  return removed.length > 0 || at < symbol.endLine || goesOn ? symbol : undefined;
}

/** The test that comes with a fix is most often the reporter's own sample, less the lines that name it. */
function sampleIn(files) {
  const added = files.flatMap(([path, edits]) => (isTestPath(path) ? edits.map((edit) => edit.added) : []));
  const longest = added.reduce((most, lines) => (lines.length > most.length ? lines : most), []);
  const lines = longest.filter(
    (line) =>
      !isBlank(line) && !isComment(line) && !/\b(?:def|fn|func|void|function) test|^\s*(?:@|#\[|(?:it|test)\b)/i.test(line),
  );
  return lines.length < 3 ? "" : lines.slice(0, MAX_SAMPLE_LINES).join("\n");
}
