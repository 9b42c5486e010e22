// What matters in a walk of any size: where it surfaces, which parts it crosses, and which tests to run.
import { posix } from "node:path";
import type { Graph, GraphFile, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier } from "../../graph/vocabulary.js";
import { groupBy } from "../../base/group-by.js";
import { isAssertionName, isNamedAsTest, isPrivateName, isTestFunctionName } from "../../ingest/files/conventions.js";
import { isEntryPoint } from "../entry-points.js";
import { ancestors } from "../hierarchy.js";
import { compareText } from "../../graph/rows.js";
import { count, someOf } from "../text.js";
import type { Reached } from "./walk.js";

export interface TestFile {
  readonly file: string;
  /** 0 when the file itself changed. */
  readonly depth: number;
  readonly symbols: readonly SymbolRef[];
}

/** The known entry points first, then files that nothing imports, then the functions that no production code here calls: an API, or a framework's hooks. */
export function entryPoints(graph: Graph, reached: readonly Reached[]): SymbolRef[] {
  const ranked = reached.flatMap(({ symbol, isTest, kind: step }) => {
    if (isTest) return [];
    const kind = graph.kind(symbol);
    if (isEntryPoint(graph, symbol)) return [{ symbol, rank: 0 }];
    if (kind === "file") return step === "call" && !isUsed(graph, symbol) ? [{ symbol, rank: 1 }] : [];
    const isOpen = (kind === "function" || kind === "method") && !(graph.modifiers(symbol) & (Modifier.private | Modifier.local));
    return isOpen && !isUsed(graph, symbol) && !ancestors(graph, symbol).length && !isPrivateName(graph.name(symbol))
      ? [{ symbol, rank: 2 }]
      : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ symbol }) => symbol);
}

function isUsed(graph: Graph, symbol: SymbolRef): boolean {
  const isFile = graph.kind(symbol) === "file";
  let found = false;
  graph.forEachIncoming(
    symbol,
    (from, kind) => (found ||= from !== symbol && (isFile || kind !== "import") && !graph.isTest(from)),
  );
  return found;
}

/** Production symbols per folder, the fullest first. Deep folders are merged upwards until at most `most` are left. */
export function modulesCrossed(reached: readonly Reached[], most: number): { name: string; affected: number }[] {
  const byFile = groupBy(
    reached.filter(({ isTest }) => !isTest),
    ({ file }) => file,
  );
  const folders = [...byFile].map(([file, rows]) => ({ parts: posix.dirname(file).split("/"), affected: rows.length }));
  const merged = (depth: number): Map<string, typeof folders> => groupBy(folders, ({ parts }) => parts.slice(0, depth).join("/"));
  let depth = folders.reduce((deepest, { parts }) => Math.max(deepest, parts.length), 1);
  while (depth > 1 && merged(depth).size > most && merged(depth - 1).size > 2) depth--;
  return [...merged(depth)]
    .map(([name, inside]) => ({ name, affected: inside.reduce((sum, folder) => sum + folder.affected, 0) }))
    .sort((a, b) => b.affected - a.affected || compareText(a.name, b.name));
}

/** The files that a test runner should be given, nearest first. Helpers and fixtures among the tests are left out. */
export function testFiles(graph: Graph, reached: readonly Reached[], changedSymbols: readonly SymbolRef[]): TestFile[] {
  const changed = changedSymbols
    .filter((symbol) => graph.isTest(symbol))
    .map((symbol) => ({ symbol, depth: 0, file: graph.fileOf(symbol).path }));
  const byFile = groupBy([...changed, ...reached.filter(({ isTest }) => isTest)], ({ file }) => file);
  return [...byFile]
    .filter(([file]) => holdsTests(graph, graph.file(file)!))
    .map(([file, rows]) => ({ file, depth: rows[0].depth, symbols: rows.map(({ symbol }) => symbol) }))
    .sort((a, b) => a.depth - b.depth || b.symbols.length - a.symbols.length || compareText(a.file, b.file));
}

export function whyNoTests(graph: Graph, changeCount: number, reached: readonly Reached[]): string {
  if (!changeCount) return "no test to run, as no source file differs";
  const helpers = [...new Set(reached.flatMap(({ isTest, file }) => (isTest ? [file] : [])))];
  const cause = helpers.length
    ? `it reaches only test code that holds no tests (${someOf(helpers, 4)})`
    : !graph.files().some((file) => file.isTest || [...file.symbols].some((symbol) => graph.isTest(symbol)))
      ? "no indexed file is recognised as test code"
      : reached.length
        ? `it affects ${count(reached.length, "symbol")}, none of them in a test`
        : "nothing was found to depend on it";
  return `no test was found to reach this change: ${cause}`;
}

export function holdsTests(graph: Graph, file: GraphFile): boolean {
  if (!file.isTest || isNamedAsTest(file.path)) return true;
  const [own, ...inner] = file.symbols;
  const isTest = (symbol: SymbolRef): boolean =>
    graph.kind(symbol) === "test" ||
    (CALLABLE_KINDS.has(graph.kind(symbol)) &&
      ((graph.modifiers(symbol) & Modifier.test) !== 0 || isTestFunctionName(graph.name(symbol))));
  // A script of plain assertions is a test too.
  return inner.some(isTest) || graph.referencesFrom(own).some(({ kind, name }) => kind === "call" && isAssertionName(name));
}
