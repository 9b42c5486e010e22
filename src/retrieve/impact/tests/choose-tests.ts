// Chooses every test file that may run a change. A test that is left out costs more than one too many.
import { folderOf } from "../../../base/paths.js";
import type { Graph, GraphFile, SymbolRef } from "../../../graph/graph.js";
import { compareText } from "../../../graph/rows.js";
import { isManifest, isProseOrMedia, isRunnerSettings } from "../../../ingest/files/conventions.js";
import { descendants } from "../../hierarchy.js";
import { someOf } from "../../text.js";
import { verdictsOf } from "../../usage/verdict.js";
import type { WorkspaceView } from "../../view.js";
import type { Change } from "../changes.js";
import { holdsTests } from "../summary.js";
import { CHANGE, type Reach, testsReaching } from "./reach.js";
import { ALWAYS, runs, symbolOf, type Way, Ways, waysIn } from "./ways.js";

export interface ChosenTest {
  readonly file: string;
  /** Whether every step from the test to the change is a known edge. */
  readonly isCertain: boolean;
  readonly steps: number;
  reason(): string;
}

export interface Changed {
  readonly changes: readonly Change[];
  /** The files whose top-level code changed, and the test files that changed at all. */
  readonly files: readonly SymbolRef[];
  /** The paths of changed files that hold no code: templates, data and manifests. */
  readonly otherPaths: readonly string[];
}

/** In ways and mentions. A large project has thousands of methods with a common name, each with thousands of mentions. */
const MOST_WORK = 300_000;

const knownTestFiles = new WeakMap<Graph, { readonly version: number; readonly files: readonly GraphFile[] }>();

/** The certain ones first, and then the nearest. */
export function chooseTests(
  view: WorkspaceView,
  { changes, files, otherPaths }: Changed,
): { tests: ChosenTest[]; caveats: string[] } {
  const { graph } = view;
  const ways = waysIn(view);
  const testFiles = testFilesOf(graph);
  const starts: Way[] = files.map((file) => ({ after: runs(file) }));
  for (const { row, seeds, leftovers } of changes) {
    for (const seed of seeds) {
      starts.push({ after: runs(seed) }, ...ways.toNotice(seed));
      // An override runs none of its base, but must keep its signature.
      if (row.change && row.change !== "body")
        starts.push(...descendants(graph, seed).map(({ symbol }) => ({ after: runs(symbol) })));
    }
    for (const { from, confidence, line } of leftovers?.sites ?? []) {
      const doubt = { text: `the old name of ${row.name} may be meant`, file: graph.fileOf(from).path, line };
      starts.push({ after: runs(graph.mainDeclaration(from)), doubt: confidence === "name_only" ? doubt : undefined });
    }
  }
  const unplaced: string[] = [];
  for (const path of otherPaths) {
    const isWide = isManifest(path) || isRunnerSettings(path);
    const readers = isWide
      ? []
      : ways.toRead(path).map(({ after, doubt }) => ({ after, doubt: { ...doubt!, text: `${path} ${doubt!.text}` } }));
    starts.push(...readers);
    if (readers.length || (!isWide && isProseOrMedia(path))) continue;
    unplaced.push(path);
    const doubt = { text: isWide ? "may change how any test runs" : "may be read by any test", file: path, line: 1 };
    starts.push(...testsAround(testFiles, path).map(({ symbols }) => ({ after: runs(symbols[0]), doubt })));
  }
  const walked = testsReaching(graph, ways, starts, testFiles, MOST_WORK);
  const found = (walked ?? everyTest(view, starts, testFiles)).sort(
    (a, b) => Number(!!a.doubt) - Number(!!b.doubt) || a.steps - b.steps || compareText(a.file.path, b.file.path),
  );
  const skipped = changes
    .flatMap(({ seeds }) => seeds)
    .flatMap((seed) =>
      verdictsOf(view)
        .doubts(seed)
        .filter(({ cause }) => cause === "skipped"),
    );
  return {
    tests: found.map((reach) => ({
      file: reach.file.path,
      isCertain: !reach.doubt,
      steps: reach.steps,
      reason: () => reasonFor(graph, reach),
    })),
    caveats: [
      !walked && "the ways that are in doubt are too many to follow, so every test is listed after the certain ones",
      unplaced.length > 0 && `all tests around ${someOf(unplaced, 4)} should run, as no code is known to read it`,
      skipped.length > 0 &&
        `not followed: a changed name is written in ${someOf([...new Set(skipped.map(({ file }) => file))], 4)}, which was skipped`,
    ].filter((caveat) => typeof caveat === "string"),
  };
}

/** Those that known edges reach are still the certain ones. */
function everyTest(view: WorkspaceView, starts: readonly Way[], testFiles: readonly GraphFile[]): Reach[] {
  const sure = starts.filter(({ doubt }) => !doubt);
  const certain = new Map(testsReaching(view.graph, new Ways(view, true), sure, testFiles)!.map((reach) => [reach.file, reach]));
  const doubt = { event: CHANGE, text: "may run it by one of too many ways", line: 1 };
  return testFiles.map((file) => certain.get(file) ?? { file, steps: 0, entry: ALWAYS, doubt: { ...doubt, file: file.path } });
}

function testFilesOf(graph: Graph): readonly GraphFile[] {
  let known = knownTestFiles.get(graph);
  if (known?.version !== graph.version) {
    const isTest = (file: GraphFile): boolean =>
      !file.hasNoCode && (file.isTest || [...file.symbols].some((symbol) => graph.isTest(symbol)));
    knownTestFiles.set(
      graph,
      (known = { version: graph.version, files: graph.files().filter((file) => isTest(file) && holdsTests(graph, file)) }),
    );
  }
  return known.files;
}

/** The tests under the nearest folder that has any. */
function testsAround(testFiles: readonly GraphFile[], path: string): readonly GraphFile[] {
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) {
    const inside = testFiles.filter((file) => file.path.startsWith(`${folder}/`));
    if (inside.length) return inside;
  }
  return testFiles;
}

function reasonFor(graph: Graph, { doubt, steps, entry }: Reach): string {
  const nameOf = (event: number): string => graph.symbol(symbolOf(event)).qualifiedName;
  if (doubt) return `${doubt.event === CHANGE ? "" : `${nameOf(doubt.event)} `}${doubt.text} (${doubt.file}:${doubt.line})`;
  return entry === ALWAYS || steps === 0
    ? "holds the change or uses what is gone"
    : `${nameOf(entry)} reaches it in ${steps} ${steps === 1 ? "step" : "steps"}`;
}
