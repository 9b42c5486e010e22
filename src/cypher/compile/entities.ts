// Reads nodes and relationships from the schema's tables. A field is something that an entity's row can tell:
// `.name` (a property), `:Label` (whether it has the label), `labels`, `keys`, `type`, `startnode` or `endnode`.
import { unsupported } from "../errors.js";
import {
  type EntityTable,
  type GraphSchema,
  type NodeTable,
  type RelationshipTable,
  labelsOf,
  propertiesOf,
  relationshipTypesOf,
} from "../schema.js";
import type { Direction, Labels } from "../syntax/ast.js";
import { type Context, quote } from "./context.js";
import { BOOLEAN, type Entity, NODE, STRING, type Type, type Value, coerce, listOf, nullOf, unifyAll } from "./types.js";

type Table = NodeTable | RelationshipTable;

/** A subquery with the column `key`, and for relationships `near` and `far`. `columns` names the column of each field. */
export interface Relation {
  readonly sql: string;
  readonly columns: ReadonlyMap<string, string>;
}

export function tablesOf(schema: GraphSchema, entity: Entity): readonly Table[] {
  return entity === "node" ? schema.nodes : schema.relationships;
}

export function nodeRelation(context: Context, labels: Labels, among: readonly NodeTable[]): Relation {
  const tables = among.filter((table) => labels.every((group) => group.some((label) => table.labels.has(label))));
  const fields = mentionedFields(context, "node");
  return unite(
    fields,
    tables.map((table) => select(table, fields)),
  );
}

/** Leads from `near` to `far` in the given direction. With `both`, a loop appears once. */
export function relationshipRelation(context: Context, types: readonly string[], direction: Direction): Relation {
  const fields = mentionedFields(context, "relationship");
  const selects = tablesWithTypes(context.schema, types).flatMap((table) => {
    const side = (near: string, far: string, ...filters: string[]): string =>
      select(table, fields, [`${near} AS near`, `${far} AS far`], [typeFilter(table, types), ...filters]);
    const { source, target } = table;
    if (direction === "both") return [side(source, target), side(target, source, `${source} <> ${target}`)];
    return [direction === "out" ? side(source, target) : side(target, source)];
  });
  return unite(fields, selects);
}

/** The tables in which a relationship of one of the types may end. */
export function endTables(schema: GraphSchema, types: readonly string[]): readonly NodeTable[] {
  const tables = tablesWithTypes(schema, types);
  return schema.nodes.filter((node) => tables.some((table) => table.ends?.includes(node) ?? true));
}

export function entityIn(relation: Relation, alias: string, type: Type): Value {
  return {
    sql: `${alias}.key`,
    type,
    fields: new Map([...relation.columns].map(([field, column]) => [field, `${alias}.${column}`])),
  };
}

export function readField(context: Context, value: Value, field: string, at: number): Value {
  const entity = value.type.kind === "properties" ? value.type.of : value.type.kind === "node" ? "node" : "relationship";
  const type = fieldType(context.schema, entity, field);
  if (!type) throw unsupported(`A property whose type varies (${field.slice(1)})`, at);
  if (field[0] === ".") context.warnUnknown(`${entity} property`, field.slice(1), propertiesOf(tablesOf(context.schema, entity)));
  if (type.kind === "null" || value.type.kind === "null") return nullOf(type);
  const column = value.fields?.get(field);
  if (column) return { sql: column, type };
  const fields = new Map([[field, type]]);
  const selects = tablesOf(context.schema, entity).map((table) => select(table, fields, [], rowFilters(table)));
  if (selects.length === 0) return nullOf(type);
  const alias = context.fresh("t");
  return {
    sql: `(SELECT any_value(${alias}.c0) FROM ${unite(fields, selects).sql} ${alias} WHERE ${alias}.key = ${value.sql})`,
    type,
  };
}

export function hasLabel(context: Context, value: Value, label: string, at: number): string {
  if (value.type.kind === "relationship") {
    context.warnUnknown("relationship type", label, relationshipTypesOf(context.schema));
    return `${readField(context, value, "type", at).sql} = ${context.constant(label).sql}`;
  }
  context.warnUnknown("label", label, labelsOf(context.schema));
  return readField(context, value, `:${label}`, at).sql;
}

/** The conditions under which a row of the table is an entity. */
export function rowFilters(table: Table): string[] {
  return "types" in table ? [typeFilter(table, [])] : [];
}

export function fromClause(table: EntityTable, filters: readonly string[]): string {
  const conditions = [...(table.where ? [table.where] : []), ...filters];
  return `FROM ${table.from}${conditions.length > 0 ? ` WHERE (${conditions.join(") AND (")})` : ""}`;
}

/** For a field other than a property. */
export function fieldSql(table: Table, field: string): string {
  const namesWhere = (conditions: Iterable<readonly [string, string]>): string => {
    const items = [...conditions].map(([name, condition]) => `CASE WHEN ${condition} THEN ${quote(name)} END`);
    return `list_filter(CAST([${items.join(", ")}] AS VARCHAR[]), lambda item: item IS NOT NULL)`;
  };
  if (field === "keys") return namesWhere([...table.properties].map(([name, { sql }]) => [name, `(${sql}) IS NOT NULL`]));
  if ("labels" in table) return field === "labels" ? namesWhere(table.labels) : (table.labels.get(field.slice(1)) ?? "false");
  if (field !== "type") return field === "startnode" ? table.source : table.target;
  return `CASE ${[...table.types].map(([name, condition]) => `WHEN ${condition} THEN ${quote(name)}`).join(" ")} END`;
}

function tablesWithTypes(schema: GraphSchema, types: readonly string[]): RelationshipTable[] {
  return schema.relationships.filter((table) => types.length === 0 || types.some((type) => table.types.has(type)));
}

function typeFilter(table: RelationshipTable, types: readonly string[]): string {
  return [...table.types]
    .flatMap(([type, condition]) => (types.length === 0 || types.includes(type) ? [`(${condition})`] : []))
    .join(" OR ");
}

const FIXED_FIELDS: Readonly<Record<Entity, ReadonlyMap<string, Type>>> = {
  node: new Map(Object.entries({ labels: listOf(STRING), keys: listOf(STRING) })),
  relationship: new Map(Object.entries({ type: STRING, keys: listOf(STRING), startnode: NODE, endnode: NODE })),
};

function fieldType(schema: GraphSchema, entity: Entity, field: string): Type | undefined {
  if (field[0] === ":") return entity === "node" ? BOOLEAN : undefined;
  if (field[0] !== ".") return FIXED_FIELDS[entity].get(field);
  return unifyAll(tablesOf(schema, entity).flatMap((table) => table.properties.get(field.slice(1))?.type ?? []));
}

function mentionedFields(context: Context, entity: Entity): Map<string, Type> {
  const fields = new Map<string, Type>();
  for (const field of context.mentioned) {
    const type = fieldType(context.schema, entity, field);
    if (type && type.kind !== "null") fields.set(field, type);
  }
  return fields;
}

function select(table: Table, fields: ReadonlyMap<string, Type>, ends: string[] = [], filters: string[] = []): string {
  const columns = [...fields].map(([field, type], index) => {
    const sql = field[0] === "." ? coerce(table.properties.get(field.slice(1)) ?? nullOf(), type) : fieldSql(table, field);
    return `${sql} AS c${index}`;
  });
  return `SELECT ${[`${table.key} AS key`, ...ends, ...columns].join(", ")} ${fromClause(table, filters)}`;
}

function unite(fields: ReadonlyMap<string, Type>, selects: readonly string[]): Relation {
  const columns = new Map([...fields.keys()].map((field, index) => [field, `c${index}`]));
  if (selects.length > 0) return { sql: `(${selects.join(" UNION ALL ")})`, columns };
  const nulls = [...fields.values()].map((type, index) => `, ${nullOf(type).sql} AS c${index}`);
  return { sql: `(SELECT 0 AS key, 0 AS near, 0 AS far${nulls.join("")} WHERE false)`, columns };
}
