import { z } from "zod";
import type { Graph, SymbolRef } from "../../graph/graph.js";
import type { Confidence } from "../../graph/vocabulary.js";
import type { StepKind } from "../../retrieve/dependants.js";
import { changesOfDiff, changesOfFiles, changesOfSymbols, type Change, type ChangedRow } from "../../retrieve/impact/changes.js";
import type { Diff, FileChange } from "../../retrieve/impact/diff.js";
import { doubtfulUses, entryPoints, modulesCrossed, testFiles } from "../../retrieve/impact/summary.js";
import { walkDependants, type Reached } from "../../retrieve/impact/walk.js";
import { takePage } from "../../retrieve/page.js";
import { symbolRow, type SymbolRow } from "../../graph/rows.js";
import { flag, integer, nonEmptyText, paging, stringList } from "../arguments.js";
import { affectedLine, renderImpact } from "../impact-text.js";
import { count, joinLines, pageNote, someOf } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

export interface AffectedRow extends SymbolRow {
  readonly depth: number;
  /** The weakest on the way. */
  readonly confidence: Confidence;
  readonly is_test: boolean;
  /** Set when the way leads through a base member or a stored function. */
  readonly indirect?: boolean;
  /** How it depends on the symbol with the id `on`, at which of its lines, and through which base member or field. */
  readonly step: {
    readonly kind: StepKind;
    readonly on: string;
    readonly line: number;
    readonly via?: string;
    readonly gone?: boolean;
  };
}

export interface Impact {
  readonly changed: readonly ChangedRow[];
  readonly changed_total: number;
  /** Only for a diff. */
  readonly files?: readonly FileChange[];
  readonly affected: readonly AffectedRow[];
  readonly total: number;
  readonly depth: number;
  /** Production symbols at each depth, from 1. */
  readonly production_by_depth: readonly number[];
  readonly entry_points: readonly SymbolRow[];
  readonly entry_points_total: number;
  readonly modules: readonly { readonly name: string; readonly affected: number }[];
  readonly tests: readonly {
    readonly file: string;
    readonly depth: number;
    readonly symbols: readonly SymbolRow[];
    readonly total: number;
  }[];
  readonly test_files_total: number;
  readonly name_only: number;
  readonly uncertain: readonly string[];
}

/** The answer with `tests` set. */
export interface TestsToRun {
  readonly changed: readonly ChangedRow[];
  readonly test_files: readonly string[];
  readonly total: number;
  readonly uncertain: readonly string[];
}

const DEFAULT_DEPTH = 3;
/** A test that is left out costs more than one too many, so the search for tests goes as far as the graph does. */
const MAX_DEPTH = 100;
const AFFECTED_TOKENS = 1000;
const CHANGED_KEPT = 250;
const ENTRY_POINTS_KEPT = 6;
const MODULES_WANTED = 10;
const TEST_FILES_KEPT = 10;
const TESTS_PER_FILE = 3;

export const impactTool = defineTool({
  name: "impact",
  description:
    "What a change can break: callers by depth, entry points, tests to run. Give symbols or files before editing, or diff afterwards.",
  input: z
    .object({
      symbols: stringList.optional(),
      files: stringList.optional(),
      diff: nonEmptyText.optional().describe("git revision or range; HEAD is uncommitted work"),
      depth: integer(1, MAX_DEPTH).optional(),
      tests: flag.optional().describe("list only test files"),
      ...paging,
    })
    .refine(
      ({ symbols, files, diff }) => symbols?.length || files?.length || diff,
      'impact needs "symbols", "files" or "diff" (a git revision, such as HEAD).',
    ),
  async run(view, request, { signal }): Promise<Impact | TestsToRun> {
    const { graph } = view;
    const named = [...changesOfSymbols(view, request.symbols ?? []), ...changesOfFiles(view, request.files ?? [])];
    const diff =
      request.diff === undefined
        ? undefined
        : await (await import("../../retrieve/impact/diff.js")).readDiff(view, request.diff, signal);
    const changes = diff ? [...changesOfDiff(view, diff), ...named] : named;
    const ownSymbols = (files: readonly FileChange[] = []): SymbolRef[] =>
      files.flatMap(({ path }) => graph.file(path)?.symbols[0] ?? []);
    const depth = request.depth ?? (request.tests ? MAX_DEPTH : DEFAULT_DEPTH);
    const { reached, isCut } = walkDependants(
      view,
      changes,
      depth,
      ownSymbols(diff?.files.filter((file) => file.top_level === "code")),
    );
    const tests = testFiles(graph, reached, [...changes.flatMap(({ seeds }) => seeds), ...ownSymbols(diff?.files)]);
    const doubts = doubtfulUses(graph, changes);
    const uncertain = caveats(doubts, isCut && depth, diff);
    const changed = changedRows(changes);
    if (request.tests) {
      return {
        changed,
        test_files: takePage(
          tests,
          request,
          ({ file }) => file,
          (file) => file,
        ),
        total: tests.length,
        uncertain,
      };
    }
    const entries = entryPoints(graph, reached);
    const production = reached.filter(({ isTest }) => !isTest);
    const byDepth = Array.from({ length: production.at(-1)?.depth ?? 0 }, () => 0);
    for (const row of production) byDepth[row.depth - 1]++;
    return {
      changed,
      changed_total: changes.length,
      files: diff?.files.slice(0, CHANGED_KEPT),
      affected: takePage(reached, request, (row) => affectedRow(graph, row), affectedLine, AFFECTED_TOKENS),
      total: reached.length,
      depth,
      production_by_depth: byDepth,
      entry_points: entries.slice(0, ENTRY_POINTS_KEPT).map((symbol) => symbolRow(graph, symbol)),
      entry_points_total: entries.length,
      modules: modulesCrossed(reached, MODULES_WANTED),
      tests: tests.slice(0, TEST_FILES_KEPT).map(({ file, depth, symbols }) => {
        const inner = symbols.filter((symbol) => ["test", "function", "method"].includes(graph.kind(symbol)));
        return {
          file,
          depth,
          symbols: inner.slice(0, TESTS_PER_FILE).map((symbol) => symbolRow(graph, symbol)),
          total: inner.length,
        };
      }),
      test_files_total: tests.length,
      name_only: [...doubts.values()].reduce((sum, amount) => sum + amount, 0),
      uncertain,
    };
  },
  render(answer, request) {
    if (!("test_files" in answer)) return renderImpact(answer, request);
    const { test_files: files, total, uncertain } = answer;
    return joinLines(
      total ? files : "no test was found to reach this change",
      pageNote(files.length, total, request.offset),
      uncertain,
    );
  },
  sighting: ({ changed }) => ({ asked: changed.map(({ id }) => id) }),
});

/** Of very many, those that changed in their own right are kept. */
function changedRows(changes: readonly Change[]): ChangedRow[] {
  const rows = changes.map(({ row }) => row);
  return rows.length <= CHANGED_KEPT ? rows : rows.filter((row) => !row.carried).slice(0, CHANGED_KEPT);
}

function affectedRow(
  graph: Graph,
  { symbol, depth, confidence, isTest, isIndirect, source, kind, line, through }: Reached,
): AffectedRow {
  const step = {
    kind,
    on: typeof source === "string" ? source : graph.symbol(source).id,
    line,
    ...(through !== undefined && { via: graph.symbol(through).id }),
    ...(typeof source === "string" && { gone: true }),
  };
  return { ...symbolRow(graph, symbol), depth, confidence, is_test: isTest, ...(isIndirect && { indirect: true }), step };
}

function caveats(doubts: ReadonlyMap<string, number>, cutAtDepth: number | false, diff: Diff | undefined): string[] {
  const names = [...doubts].map(([name, amount]) => `${name} ${amount}`);
  const others = diff?.otherFiles ?? [];
  return [
    names.length > 0 &&
      `uses by name only were not followed (${someOf(names, 6)}); find_references with min_confidence "name_only" lists them`,
    cutAtDepth && `more lies beyond depth ${cutAtDepth}; raise depth, or set tests for every test file`,
    others.length > 0 && `${count(others.length, "changed file")} not followed, as no code was read there: ${someOf(others, 6)}`,
    diff?.endsAtWorkingTree === false &&
      "a range of commits leaves out uncommitted work; dependants are those of the working tree",
  ].filter((caveat) => typeof caveat === "string");
}
