// The graph at the level of files: what one defines and uses, and the symbols behind its links to others.
import { NO_SYMBOL, type Graph, type GraphFile, type Reference, type SymbolRef } from "../graph/graph.js";
import { Modifier, type ReferenceKind } from "../graph/vocabulary.js";
import { belongsInOutline } from "./outline.js";
import { compareText } from "../graph/rows.js";

export interface FileEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: ReferenceKind;
  /** The bare name of what is referred to: a path, when that is a whole file. */
  readonly symbol: string;
}

export interface FileLinks {
  /** For a template: the ids of the views that render it, and then of the templates that extend or include it. */
  readonly renderedBy: string[];
  readonly defines: string[];
  readonly uses: string[];
  readonly imports: string[];
  readonly externalImports: string[];
  readonly unresolvedImports: string[];
  /** The files that only style it come last. */
  readonly outgoing: FileEdge[];
  readonly incoming: FileEdge[];
}

export function fileLinks(graph: Graph, file: GraphFile): FileLinks {
  const references = graph.referencesIn(file);
  const defined = [...file.symbols].filter((s) => belongsInOutline(graph, s) && !(graph.modifiers(s) & Modifier.prototype));
  const defines = new Set(defined.map((symbol) => graph.name(symbol)));
  const imports = references.filter(({ kind }) => kind === "import");
  const elsewhere = references.filter(({ to }) => to !== NO_SYMBOL && graph.fileOf(to) !== file);
  const namesOf = (some: Reference[]): string[] => [...new Set(some.map(({ name }) => name))];
  const usedNames = references.flatMap(({ kind, to, name, confidence }) => {
    if (kind === "import" || kind === "declares" || kind === "overrides") return [];
    if (to === NO_SYMBOL) return kind === "call" && confidence !== "name_only" ? [name] : [];
    if (graph.kind(to) === "file" || (graph.fileOf(to) === file && !(graph.modifiers(to) & Modifier.prototype))) return [];
    return [spokenName(graph, to)];
  });
  // An import of a name may be bound through a re-export to a file that this one never names.
  const wholeFiles = new Set(imports.filter(({ to }) => to !== NO_SYMBOL && graph.kind(to) === "file"));
  const moduleLines = [...wholeFiles].map(({ line }) => line);
  const named = imports.filter((it) => it.to !== NO_SYMBOL && (wholeFiles.has(it) || !moduleLines.length));
  const withCode = new Set(elsewhere.flatMap(({ to }) => (graph.kind(to) === "style" ? [] : graph.fileOf(to).path)));
  return {
    renderedBy: renderersOf(graph, file),
    defines: [...defines],
    uses: [...new Set(usedNames)].filter((name) => !defines.has(name)),
    imports: [...new Set(named.map(({ to }) => graph.fileOf(to).path))].filter((path) => path !== file.path),
    externalImports: namesOf(
      imports.filter(({ confidence, line }, index) => confidence === "external" && imports[index - 1]?.line !== line),
    ),
    unresolvedImports: namesOf(imports.filter(({ confidence }) => confidence === "unresolved")),
    outgoing: distinct(
      graph,
      elsewhere.map(({ to, kind }) => ({ from: file.path, to: graph.fileOf(to).path, kind, symbol: spokenName(graph, to) })),
      "to",
    ).sort((a, b) => Number(withCode.has(b.to)) - Number(withCode.has(a.to))),
    incoming: distinct(graph, incomingEdges(graph, file), "from"),
  };
}

function renderersOf(graph: Graph, file: GraphFile): string[] {
  const renderers = new Set<SymbolRef>();
  graph.forEachIncoming(file.symbols[0], (other, kind) => {
    if (kind === "renders" && graph.fileOf(other) !== file) renderers.add(other);
  });
  const rankOf = (symbol: SymbolRef): number => 2 * Number(graph.isTest(symbol)) + Number(graph.kind(symbol) === "file");
  return [...renderers]
    .map((symbol) => ({ rank: rankOf(symbol), id: graph.symbol(symbol).id }))
    .sort((a, b) => a.rank - b.rank || compareText(a.id, b.id))
    .map(({ id }) => id);
}

/** A constructor is spoken of by its type's name. */
function spokenName(graph: Graph, symbol: SymbolRef): string {
  return graph.name(graph.kind(symbol) === "constructor" ? graph.container(symbol) : symbol);
}

function incomingEdges(graph: Graph, file: GraphFile): FileEdge[] {
  const edges: FileEdge[] = [];
  for (const symbol of file.symbols) {
    graph.forEachIncoming(symbol, (other, kind) => {
      const from = graph.fileOf(other);
      if (from !== file) edges.push({ from: from.path, to: file.path, kind, symbol: spokenName(graph, symbol) });
    });
  }
  return edges;
}

/** By the file at the other end, production code first. */
function distinct(graph: Graph, edges: FileEdge[], otherEnd: "from" | "to"): FileEdge[] {
  const keyOf = (edge: FileEdge): string =>
    `${Number(graph.file(edge[otherEnd])!.isTest)}${edge[otherEnd]}\0${edge.symbol}\0${edge.kind}`;
  return [...new Map(edges.map((edge) => [keyOf(edge), edge]))].sort(([a], [b]) => compareText(a, b)).map(([, edge]) => edge);
}
