// Where an application starts: its routes, commands, schedules, scripts and `main` functions.
import { cached } from "../base/cached.js";
import type { Graph, Reference, SymbolRef } from "../graph/graph.js";
import { type Start, startOf } from "../graph/links.js";
import { CALLABLE_KINDS } from "../graph/vocabulary.js";
import { isMainName } from "../ingest/files/conventions.js";

export interface EntryPoint {
  readonly kind: "route" | "main" | Start["kind"];
  /** What it is started by: `GET /items`, a command's or a script's name, a schedule's times. */
  readonly name: string;
  /** Where it is written down. */
  readonly file: string;
  readonly line: number;
  /** The route itself, or else the functions and files that it runs. */
  readonly symbols: SymbolRef[];
}

const mayStart = (kind: string): boolean => kind === "runs" || kind === "triggers";

/** Those of production code, in the order of files. */
export function entryPointsOf(graph: Graph): EntryPoint[] {
  const found = new Map<string, EntryPoint>();
  const add = (kind: EntryPoint["kind"], name: string, { file, line }: Pick<Reference, "file" | "line">, to: SymbolRef): void =>
    void cached(found, `${kind} ${name} ${file} ${line}`, () => ({ kind, name, file, line, symbols: [] })).symbols.push(to);
  for (const file of graph.files()) {
    for (const symbol of file.isTest ? [] : file.symbols) {
      const own = ownKindOf(graph, symbol);
      if (own && !graph.isTest(symbol)) add(own, graph.name(symbol), graph.symbol(symbol), symbol);
      for (const start of startsOf(graph, symbol))
        if (!graph.isTest(start.reference.from)) add(start.kind, start.name, start.reference, symbol);
    }
  }
  return [...found.values()];
}

export function isEntryPoint(graph: Graph, symbol: SymbolRef): boolean {
  return ownKindOf(graph, symbol) !== undefined || startsOf(graph, symbol).length > 0;
}

/** The commands, schedules and scripts that run a symbol. Code that sends a command only `triggers` it. */
export function startsOf(graph: Graph, symbol: SymbolRef): (Start & { readonly reference: Reference })[] {
  return graph.referencesTo(symbol, mayStart).flatMap((reference) => {
    const start = startOf(reference.link);
    return start && (reference.kind === "runs" || start.kind === "schedule") ? { ...start, reference } : [];
  });
}

function ownKindOf(graph: Graph, symbol: SymbolRef): "route" | "main" | undefined {
  const kind = graph.kind(symbol);
  return kind === "route" ? kind : CALLABLE_KINDS.has(kind) && isMainName(graph.name(symbol)) ? "main" : undefined;
}
