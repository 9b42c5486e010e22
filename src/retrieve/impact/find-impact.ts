// Answers what a change can affect: finds what changed, walks to its dependants, and sums up the walk.
import { groupBy } from "../../base/group-by.js";
import type { Graph } from "../../graph/graph.js";
import { symbolRow } from "../../graph/rows.js";
import { spellingOnDisk } from "../../ingest/files/read.js";
import { linkOf } from "../links.js";
import { takePage, type Paging } from "../page.js";
import type { WorkspaceView } from "../view.js";
import { type AffectedRow, type FileSort, type Impact, sortOfFile, type TestsToRun } from "./answer.js";
import { caveatsOf, limitCaveats } from "./caveats.js";
import { changesOfDiff, changesOfFiles, changesOfSymbols, type Change, type ChangedRow } from "./changes.js";
import type { FileChange } from "./diff.js";
import { entryPoints, modulesCrossed, testFiles, whyNoTests } from "./summary.js";
import { changedBy, ownSymbols } from "./tests/changed.js";
import { type ChosenTest, chooseTests } from "./tests/choose-tests.js";
import { walkDependants, type Reached } from "./walk.js";

export interface ImpactRequest extends Paging {
  readonly symbols?: readonly string[];
  readonly files?: readonly string[];
  /** A git revision or range. */
  readonly diff?: string;
  readonly depth?: number;
  /** Asks for the test files alone. */
  readonly tests?: boolean;
  /** Adds why each of them is listed. */
  readonly explain?: boolean;
  /** Keeps every change, file, entry point and test file, for a reader who pays nothing for them. */
  readonly isWhole?: boolean;
}

const DEFAULT_DEPTH = 3;
const AFFECTED_TOKENS = 1000;
const CHANGED_KEPT = 250;
const BROKEN_KEPT = 100;
const ENTRY_POINTS_KEPT = 6;
const MODULES_WANTED = 10;
const TEST_FILES_KEPT = 10;
const TESTS_PER_FILE = 3;

/** `textOf` gives about what a row adds to the text, so that a page fits its budget. */
export async function findImpact(
  view: WorkspaceView,
  request: ImpactRequest,
  textOf: (row: AffectedRow, previous?: AffectedRow) => string,
  signal: AbortSignal,
): Promise<Impact | TestsToRun> {
  const { graph } = view;
  const named = [...changesOfSymbols(view, request.symbols ?? []), ...changesOfFiles(view, request.files ?? [])];
  const diff = request.diff === undefined ? undefined : await (await import("./diff.js")).readDiff(view, request.diff, signal);
  const changes = diff ? [...changesOfDiff(view, diff), ...named] : named;
  const depth = request.depth ?? DEFAULT_DEPTH;
  const topLevels = ownSymbols(
    graph,
    diff?.files.filter((file) => file.top_level === "code"),
  );
  const kept = (most: number): number => (request.isWhole ? Infinity : most);
  const changed = changedRows(changes, kept(CHANGED_KEPT));
  if (request.tests) {
    const { tests: all, caveats } = chooseTests(view, changedBy(graph, changes, named, diff));
    const tests = all.filter(({ steps }) => steps <= (request.depth ?? Infinity));
    const rowOf = ({ file, reason }: ChosenTest): [string, string] => [
      spellingOnDisk(view.root, file),
      request.explain ? reason() : "",
    ];
    const page = takePage(tests, request, rowOf, (row) => row.join("  "));
    const whyNone = (): string =>
      whyNoTests(graph, changes.length + (diff?.files.length ?? 0), walkDependants(view, changes, Infinity, topLevels).reached);
    return {
      changed,
      test_files: page.map(([file]) => file),
      certain: tests.filter(({ isCertain }) => isCertain).length,
      ...(request.explain && { reasons: page.map(([, reason]) => reason) }),
      total: tests.length,
      ...(!all.length && { why_none: whyNone() }),
      uncertain: [...caveats, ...limitCaveats(tests.length < all.length ? depth : undefined, diff)],
    };
  }
  const { reached, isCut } = walkDependants(view, changes, depth, topLevels);
  const tests = testFiles(graph, reached, [...changes.flatMap(({ seeds }) => seeds), ...ownSymbols(graph, diff?.files)]);
  const { uncertain, nameOnly } = caveatsOf(view, { changes, reached, cutAtDepth: isCut ? depth : undefined, diff });
  const breakage = diff && (await import("./broken/find-broken.js")).findBroken(view, diff);
  const entries = entryPoints(graph, reached);
  const production = reached.filter(({ isTest }) => !isTest);
  const byDepth = Array.from({ length: production.at(-1)?.depth ?? 0 }, () => 0);
  for (const row of production) byDepth[row.depth - 1]++;
  return {
    changed,
    changed_total: changes.length,
    ...(diff && fileRows(diff.files, kept(CHANGED_KEPT))),
    broken:
      breakage &&
      takePage(
        breakage.broken,
        { limit: Math.max(request.limit ?? 0, BROKEN_KEPT) },
        (site) => site,
        (site) => JSON.stringify(site),
      ),
    broken_total: breakage?.broken.length,
    affected: takePage(reached, request, (row) => affectedRow(graph, row), textOf, AFFECTED_TOKENS),
    total: reached.length,
    depth,
    production_by_depth: byDepth,
    entry_points: entries.slice(0, kept(ENTRY_POINTS_KEPT)).map((symbol) => symbolRow(graph, symbol)),
    entry_points_total: entries.length,
    modules: modulesCrossed(reached, MODULES_WANTED),
    tests: tests.slice(0, kept(TEST_FILES_KEPT)).map(({ file, depth, symbols }) => {
      const inner = symbols.filter((symbol) => ["test", "function", "method"].includes(graph.kind(symbol)));
      return {
        file,
        depth,
        symbols: inner.slice(0, TESTS_PER_FILE).map((symbol) => symbolRow(graph, symbol)),
        total: inner.length,
      };
    }),
    test_files_total: tests.length,
    name_only: nameOnly,
    uncertain: [...(breakage?.caveats ?? []), ...uncertain],
  };
}

/** Of very many, some of each sort that the text names are kept. */
function fileRows(files: readonly FileChange[], most: number): Pick<Impact, "files" | "files_total" | "file_counts"> {
  const bySort = groupBy(files, sortOfFile);
  const kept = new Set([...bySort.values()].flatMap((group) => group.slice(0, most / 4)));
  for (const file of files) if (kept.size < most) kept.add(file);
  const amount = (sort: FileSort): number => bySort.get(sort)?.length ?? 0;
  return {
    files: files.filter((file) => kept.has(file)),
    files_total: files.length,
    file_counts: { removed: amount("removed"), top_level: amount("top_level"), imports: amount("imports") },
  };
}

/** Of very many, those that changed in their own right are kept. */
function changedRows(changes: readonly Change[], most: number): ChangedRow[] {
  const rows = changes.map(({ row }) => row);
  return rows.length <= most ? rows : rows.filter((row) => !row.carried).slice(0, most);
}

function affectedRow(
  graph: Graph,
  { symbol, depth, confidence, isTest, isIndirect, source, kind, line, through }: Reached,
): AffectedRow {
  const step = {
    kind,
    on: typeof source === "string" ? source : graph.id(source),
    line,
    ...(through !== undefined && { via: graph.id(through) }),
    ...(typeof source === "string" && { gone: true }),
  };
  const link = typeof source === "string" ? undefined : linkOf(graph, symbol, through ?? source, kind);
  return { ...symbolRow(graph, symbol), link, depth, confidence, is_test: isTest, ...(isIndirect && { indirect: true }), step };
}
