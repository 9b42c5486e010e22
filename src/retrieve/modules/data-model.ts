// The tables of an application under the names that its code has for them, and how they refer to each other.
import { type Graph, type GraphFile, NO_SYMBOL, type SymbolRef } from "../../graph/graph.js";
import { compareText } from "../../graph/rows.js";
import { CALLABLE_KINDS, isAccess } from "../../graph/vocabulary.js";
import { modelsOf, storedAs } from "../data.js";

export interface Entity {
  readonly table: SymbolRef;
  /** The model, or the table where none stands for it. */
  readonly symbol: SymbolRef;
  /** How many symbols of the product query it. */
  readonly users: number;
}

/** A method of at most this many lines that names another model declares a relation. */
const RELATION_LINES = 5;

/** By table, the most used first. A table that no code of the product maps or queries is a library's, or only joins two. */
export function entitiesOf(graph: Graph, product: ReadonlySet<GraphFile>): Map<SymbolRef, Entity> {
  const entities: Entity[] = [];
  for (const { symbols, isTest } of graph.files()) {
    for (let index = isTest ? 0 : symbols.length - 1; index > 0; index--) {
      const table = symbols[index];
      if (graph.kind(table) !== "table" || graph.mainDeclaration(table) !== table) continue;
      const users = new Set<SymbolRef>();
      for (const stored of [table, ...graph.members(table)])
        graph.forEachIncoming(stored, (user, kind) => isAccess(kind) && product.has(graph.fileOf(user)) && users.add(user));
      const models = [...new Set(modelsOf(graph, table))].filter((model) => product.has(graph.fileOf(model)));
      if (models.length || users.size) entities.push({ table, symbol: baseOf(graph, models) ?? table, users: users.size });
    }
  }
  entities.sort((a, b) => b.users - a.users || compareText(graph.symbol(a.table).id, graph.symbol(b.table).id));
  return new Map(entities.map((entity) => [entity.table, entity]));
}

/** Of the models that share a table, the one that the others extend. */
function baseOf(graph: Graph, models: readonly SymbolRef[]): SymbolRef | undefined {
  const bases = models.filter(
    (model) => !graph.referencesFrom(model).some(({ kind, to }) => kind === "extends" && models.includes(to)),
  );
  return bases.length === 1 ? bases[0] : undefined;
}

/** The tables that its model's fields and relations name, or else its foreign keys. */
export function relatedTables(graph: Graph, { table, symbol }: Entity): Set<SymbolRef> {
  const related = new Set<SymbolRef>();
  const add = (to: SymbolRef): void => {
    for (const stored of [to, ...storedAs(graph, to)]) if (graph.kind(stored) === "table") related.add(stored);
  };
  if (symbol === table) {
    const { line, endLine } = graph.symbol(table);
    for (const use of graph.referencesIn(graph.fileOf(table)))
      if (use.to !== NO_SYMBOL && use.kind === "use" && use.line >= line && use.line <= endLine) add(use.to);
  } else {
    for (const member of graph.members(symbol)) {
      const { line, endLine, kind } = graph.symbol(member);
      if (CALLABLE_KINDS.has(kind) && endLine - line >= RELATION_LINES) continue;
      graph.forEachOutgoing(member, (to, how) => (how === "use" || how === "type") && add(to));
    }
  }
  related.delete(table);
  return related;
}
