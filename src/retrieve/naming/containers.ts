// The names around a symbol, which a request may put in front of its own.
import { NO_SYMBOL, type Graph, type GraphFile, type SymbolRef } from "../../graph/graph.js";

export function containerNames(graph: Graph, symbol: SymbolRef): string[] {
  const names: string[] = [];
  const seen = new Set<SymbolRef>();
  for (
    let at = graph.container(symbol);
    at !== NO_SYMBOL && graph.kind(at) !== "file" && !seen.has(at);
    at = graph.container(at)
  ) {
    seen.add(at);
    names.unshift(...graph.name(at).split(/\.|::/));
  }
  return names;
}

/** A package or file-scoped namespace may stand beside a file's types and not around them. */
export function namespaceNames(graph: Graph, file: GraphFile): string[] {
  return [...file.symbols].filter((symbol) => graph.kind(symbol) === "namespace").flatMap((s) => graph.name(s).split(/\.|::/));
}

export function endsWith(names: readonly string[], tail: readonly string[]): boolean {
  return tail.length <= names.length && tail.every((name, index) => names[names.length - tail.length + index] === name);
}
