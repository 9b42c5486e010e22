// A model and its table are one thing to a reader, and so are a field and its column. Each has the other's uses.
import { type Graph, type GraphFile, NO_SYMBOL, type Reference, type SymbolRef } from "../graph/graph.js";
import { isWholeRow } from "../graph/links.js";
import { isAccess, isStoredKind } from "../graph/vocabulary.js";

export interface StoredUse {
  readonly reference: Reference;
  /** The table, where the use takes its whole rows. */
  readonly through?: SymbolRef;
}

/** The tables or columns that a model or a field stands for. */
export function storedAs(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  const stored: SymbolRef[] = [];
  graph.forEachOutgoing(symbol, (to, kind) => kind === "maps" && stored.push(to));
  return stored;
}

/** The models or fields that stand for a table or a column. */
export function modelsOf(graph: Graph, stored: SymbolRef): SymbolRef[] {
  return isStoredKind(graph.kind(stored))
    ? graph.referencesTo(stored).flatMap(({ kind, from }) => (kind === "maps" ? from : []))
    : [];
}

/** The reads and writes that do not name the symbol itself: those of its table or column, and the writes of whole rows. */
export function accessesBehind(graph: Graph, symbol: SymbolRef): StoredUse[] {
  const stored = isStoredKind(graph.kind(symbol)) ? [symbol] : storedAs(graph, symbol);
  return stored.flatMap((own): StoredUse[] => {
    const direct = own === symbol ? [] : graph.referencesTo(own).filter(({ kind }) => isAccess(kind));
    const table = graph.container(own);
    const ofRows = graph.kind(own) === "column" ? graph.referencesTo(table) : [];
    const whole = ofRows.filter(({ kind, link }) => kind === "writes" && isWholeRow(link));
    return [...direct.map((reference) => ({ reference })), ...whole.map((reference) => ({ reference, through: table }))];
  });
}

/** The uses of the fields that stand for a column. A field that several tables inherit says nothing of any one. */
export function usesOfFields(graph: Graph, column: SymbolRef): Reference[] {
  const fields = graph.kind(column) === "column" ? modelsOf(graph, column) : [];
  return fields.flatMap((field) => (storedAs(graph, field).length === 1 ? graph.referencesTo(field) : []));
}

/** Whether it only repeats the name that a model, a field or a setting's reader writes, where no file declares it. */
export function isStandIn(graph: Graph, symbol: SymbolRef): boolean {
  if (!isStoredKind(graph.kind(symbol)) && graph.kind(symbol) !== "setting") return false;
  const { start, end } = graph.symbol(symbol);
  return start === end;
}

/** The table of a column, or of the one column that a field stands for. */
export function tableAround(graph: Graph, symbol: SymbolRef): SymbolRef | undefined {
  const stored = isStoredKind(graph.kind(symbol)) ? [symbol] : storedAs(graph, symbol);
  return stored.length === 1 && graph.kind(stored[0]) === "column" ? graph.container(stored[0]) : undefined;
}

/** Each table and column that a file declares or links to, as its line and its name in lower case: `12 total`. */
export function dataNamesIn(graph: Graph, file: GraphFile): Set<string> {
  const declared = [...file.symbols].filter((symbol) => isStoredKind(graph.kind(symbol))).map((symbol) => graph.symbol(symbol));
  const linked = graph.referencesIn(file).filter(({ link, to }) => link && to !== NO_SYMBOL && isStoredKind(graph.kind(to)));
  const all = [...declared, ...linked.map(({ line, to }) => ({ line, name: graph.name(to) }))];
  return new Set(all.map(({ line, name }) => `${line} ${name.toLowerCase()}`));
}
