// How a property graph lies in SQL tables. The compiler knows nothing else about the data.
// Every string here but the names is trusted SQL over the table's `from`.
import type { Type } from "./compile/types.js";

export interface GraphSchema {
  readonly nodes: readonly NodeTable[];
  readonly relationships: readonly RelationshipTable[];
}

export interface Property {
  readonly sql: string;
  readonly type: Type;
}

export interface EntityTable {
  /** A table, a join or a subquery. */
  readonly from: string;
  readonly where?: string;
  /** An integer, unique among all nodes or among all relationships. */
  readonly key: string;
  readonly properties: ReadonlyMap<string, Property>;
}

export interface NodeTable extends EntityTable {
  /** For each label that a row may have, the condition under which it does. Never null. */
  readonly labels: ReadonlyMap<string, string>;
}

export interface RelationshipTable extends EntityTable {
  /** Each is the key of an existing node. */
  readonly source: string;
  readonly target: string;
  /** For each type, the condition that picks its rows. No row meets two, and a row that meets none is no relationship. */
  readonly types: ReadonlyMap<string, string>;
  /** The tables that hold the ends, where it is known. It spares the query from reading the others. */
  readonly ends?: readonly NodeTable[];
}

export function labelsOf(schema: GraphSchema): string[] {
  return [...new Set(schema.nodes.flatMap((table) => [...table.labels.keys()]))];
}

export function relationshipTypesOf(schema: GraphSchema): string[] {
  return [...new Set(schema.relationships.flatMap((table) => [...table.types.keys()]))];
}

export function propertiesOf(tables: readonly EntityTable[]): string[] {
  return [...new Set(tables.flatMap((table) => [...table.properties.keys()]))];
}
