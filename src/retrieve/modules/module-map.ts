// One level of the module tree in full: its parts, what each offers, and how they depend on each other.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import { nameOf } from "../../base/paths.js";
import { type FileGraph, type FileNode, forEachLink, groupOfEach } from "../../rank/file-graph.js";
import { increase } from "../../rank/folders.js";
import type { Holding } from "../../rank/module-names.js";
import type { Module, ModuleTree } from "../../rank/modules.js";
import { isInert } from "../../rank/roles.js";
import { groupBy } from "../../base/group-by.js";
import { compareText, symbolRow } from "../../graph/rows.js";
import type { Dependency, ModuleMap, ModuleRow, Neighbour } from "./answer.js";
import { findCycles } from "./cycles.js";
import { addressOf } from "./find-module.js";

const KEY_SYMBOLS = 8;
const KEY_SYMBOLS_PER_FILE = 2;
/** Stands in for the length of a type whose members are written outside it. */
const LINES_PER_MEMBER = 8;
const GENERATED_WEIGHT = 0.1;
const ENTRY_POINTS = 3;
const FOLDERS = 8;
/** A folder of unrelated files may have thousands. */
const MOST_PARTS = 300;
const NAMELESS = /^(?:default|exports)$/;
const PROGRAM_FILE = /^(?:__main__|main|cli|manage)\.\w+$/;

export function describeModule(graph: Graph, tree: ModuleTree, module: Module): ModuleMap {
  const { fileGraph } = tree;
  const { modules, modularity } = tree.divide(module);
  const isTop = module === tree.workspace;
  const isLeaf = !modules.length && !isTop;
  const all = isLeaf ? filesAsModules(tree, module) : modules;
  const parts = all.slice(0, MOST_PARTS);
  const partOf = groupOfEach(
    fileGraph,
    parts.map(({ nodes }) => nodes),
  );
  const tests = new Map<number, number>();
  for (const node of fileGraph.subjects.values()) increase(tests, partOf[node]);
  const uses = parts.map(() => new Map<number, number>());
  forEachLink(fileGraph, module.nodes, (from, to, link) => {
    if (partOf[from] >= 0 && partOf[to] >= 0 && partOf[from] !== partOf[to] && fileGraph.references[link])
      increase(uses[partOf[from]], partOf[to], fileGraph.references[link]);
  });
  const dependencies = uses
    .flatMap((counts, from) =>
      [...counts].map(([to, count]): Dependency => ({ from: parts[from].name, to: parts[to].name, count })),
    )
    .sort((a, b) => b.count - a.count || compareText(a.from, b.from) || compareText(a.to, b.to));
  const rows = parts.map((part, index): ModuleRow => {
    const entries = entryPoints(graph, fileGraph, part.nodes);
    return {
      name: part.name,
      label: part.label,
      ...(part.role && { role: part.role }),
      files: part.nodes.length,
      lines: part.lines,
      test_files: tests.get(index) ?? 0,
      also: part.unnamed.slice(0, FOLDERS).map(folderRow),
      also_total: part.unnamed.length,
      key_symbols: keySymbols(graph, fileGraph, isInert(part.role) ? [] : part.nodes).map((symbol) => symbolRow(graph, symbol)),
      // One for each file, since a table of routes would fill the list.
      entry_points: [...groupBy(entries, (symbol) => graph.fileOf(symbol)).values()]
        .slice(0, ENTRY_POINTS)
        .map(([symbol]) => symbolRow(graph, symbol)),
      entry_points_total: entries.length,
    };
  });
  return {
    module: isTop ? null : addressOf(module),
    level: isLeaf ? "files" : "modules",
    files: module.nodes.length,
    lines: module.lines,
    modules: rows,
    modules_total: all.length,
    dependencies,
    dependencies_total: dependencies.length,
    cycles: findCycles(uses.map((counts) => [...counts.keys()])).map((cycle) => cycle.map((part) => parts[part].name)),
    modularity: Math.round(modularity * 1000) / 1000,
    ...(isTop
      ? { left_out: { tests: fileGraph.testFiles, documents: fileGraph.textFiles } }
      : { outside: neighbours(tree, module) }),
  };
}

function filesAsModules(tree: ModuleTree, module: Module): Module[] {
  const paths = module.nodes.map((node) => tree.fileGraph.files[node].path);
  const namesakes = new Map<string, number>();
  for (const path of paths) increase(namesakes, nameOf(path));
  return paths
    .map((name, index) => {
      const label = namesakes.get(nameOf(name)) === 1 ? nameOf(name) : name.split("/").slice(-2).join("/");
      return tree.moduleOf({ name, label, unnamed: [] }, [module.nodes[index]], module);
    })
    .sort((a, b) => b.lines - a.lines || compareText(a.name, b.name));
}

function folderRow({ folder, extent, files }: Holding): ModuleRow["also"][number] {
  if (files.length === 1) return { path: files[0].path, files: 1 };
  return { path: extent === "tree" ? folder || "." : `${folder && `${folder}/`}*`, files: files.length };
}

/** The types and functions that most other files use, spread over the files. */
function keySymbols(graph: Graph, { files, users }: FileGraph, nodes: readonly FileNode[]): SymbolRef[] {
  const score = (symbol: SymbolRef): number => {
    const kind = graph.kind(symbol);
    if (
      graph.modifiers(symbol) & (Modifier.local | Modifier.test | Modifier.private) ||
      graph.mainDeclaration(symbol) !== symbol ||
      NAMELESS.test(graph.name(symbol))
    )
      return 0;
    if (!TYPE_KINDS.has(kind) && (kind !== "function" || TYPE_KINDS.has(graph.kind(graph.container(symbol))))) return 0;
    // A helper of two lines may be used everywhere and still say nothing of what its module is for.
    const { startLine, endLine } = graph.symbol(symbol);
    const lines = Math.max(endLine - startLine, TYPE_KINDS.has(kind) ? graph.members(symbol).length * LINES_PER_MEMBER : 0);
    return Math.sqrt(users[symbol] + 0.1) * Math.log2(2 + lines) ** 2 * (graph.fileOf(symbol).isGenerated ? GENERATED_WEIGHT : 1);
  };
  const best = (rows: { symbol: SymbolRef; score: number }[], most: number): typeof rows =>
    rows
      .filter((row) => row.score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, most);
  // Among many files, those that nobody uses cannot win, and reading them all is slow.
  const isCandidate = (symbol: SymbolRef): boolean => users[symbol] > (nodes.length > 1000 ? 3 : nodes.length > 100 ? 0 : -1);
  const perFile = Math.max(KEY_SYMBOLS_PER_FILE, Math.ceil(KEY_SYMBOLS / nodes.length));
  const candidates = nodes.flatMap((node) =>
    best(
      [...files[node].symbols].filter(isCandidate).map((symbol) => ({ symbol, score: score(symbol) })),
      perFile,
    ),
  );
  const byName = new Map<string, SymbolRef>();
  for (const { symbol } of best(candidates, KEY_SYMBOLS * 4))
    if (!byName.has(graph.name(symbol))) byName.set(graph.name(symbol), symbol);
  return [...byName.values()].slice(0, KEY_SYMBOLS);
}

/** Programs first, the largest of them in front, then routes. */
function entryPoints(graph: Graph, { files }: FileGraph, nodes: readonly FileNode[]): SymbolRef[] {
  const programs: SymbolRef[] = [];
  const routes: SymbolRef[] = [];
  for (const node of nodes) {
    const { path, symbols } = files[node];
    let main: SymbolRef | undefined;
    for (let index = 0; index < symbols.length; index++) {
      const symbol = symbols[index];
      const kind = graph.kind(symbol);
      if (graph.modifiers(symbol) & (Modifier.test | Modifier.inactive | Modifier.prototype)) continue;
      if (kind === "route") routes.push(symbol);
      else if (
        CALLABLE_KINDS.has(kind) &&
        (kind === "function" || graph.modifiers(symbol) & Modifier.static) &&
        /^[mM]ain$/.test(graph.name(symbol))
      )
        main ??= symbol;
    }
    if (PROGRAM_FILE.test(nameOf(path)) && graph.referencesFrom(symbols[0]).some(({ kind }) => kind === "call"))
      main ??= symbols[0];
    if (main !== undefined) programs.push(main);
  }
  return [...programs.sort((a, b) => graph.fileOf(b).lineCount - graph.fileOf(a).lineCount), ...routes];
}

/** What a module uses outside itself and what uses it, by top-level module. */
function neighbours(tree: ModuleTree, module: Module): NonNullable<ModuleMap["outside"]> {
  const { fileGraph } = tree;
  const tops = tree.divide(tree.workspace).modules;
  const groupOf = groupOfEach(fileGraph, [...tops.map(({ nodes }) => nodes), module.nodes]);
  const [uses, usedBy] = [new Map<number, number>(), new Map<number, number>()];
  forEachLink(fileGraph, tree.workspace.nodes, (from, to, link) => {
    if (groupOf[from] === groupOf[to] || !fileGraph.references[link]) return;
    if (groupOf[from] === tops.length) increase(uses, groupOf[to], fileGraph.references[link]);
    else if (groupOf[to] === tops.length) increase(usedBy, groupOf[from], fileGraph.references[link]);
  });
  const listed = (counts: Map<number, number>): Neighbour[] =>
    [...counts]
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .map(([top, count]) => ({ name: tops[top].name, label: tops[top].label, count }));
  return { uses: listed(uses), used_by: listed(usedBy) };
}
