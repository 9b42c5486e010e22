// Turns DuckDB's rows into Cypher values. Nodes and relationships come back as keys, and only those in the rows that
// are shown are read in full.
import { fieldSql, fromClause, rowFilters, tablesOf } from "./compile/entities.js";
import type { Entity, Type } from "./compile/types.js";
import type { GraphSchema } from "./schema.js";
import type { Scalar } from "./syntax/ast.js";

export type ResultValue = Scalar | ResultValue[] | Map<string, ResultValue> | ResultEntity | ResultPath;

export class ResultEntity {
  /** A node's labels, or a relationship's type. */
  labels: string[] = [];
  readonly properties = new Map<string, ResultValue>();
  /** For a relationship, the key of the node that it leaves. */
  source?: bigint;
  constructor(
    readonly kind: Entity,
    readonly key: bigint,
  ) {}
}

export class ResultPath {
  constructor(
    readonly nodes: readonly ResultEntity[],
    readonly relationships: readonly ResultEntity[],
  ) {}
}

type Fetch = (sql: string) => Promise<unknown[][]>;

export async function decodeRows(
  rows: readonly unknown[][],
  types: readonly Type[],
  schema: GraphSchema,
  fetch: Fetch,
): Promise<ResultValue[][]> {
  const decoder = new Decoder();
  const decoded = rows.map((row) => row.map((cell, index) => decoder.decode(cell, types[index])));
  await decoder.fill("node", schema, fetch);
  await decoder.fill("relationship", schema, fetch);
  return decoded;
}

class Decoder {
  private readonly entities = { node: new Map<bigint, ResultEntity>(), relationship: new Map<bigint, ResultEntity>() };

  decode(raw: unknown, type: Type): ResultValue {
    if (raw === null) return null;
    const fields = raw as Record<string, unknown>;
    switch (type.kind) {
      case "integer":
        return BigInt(raw as number);
      case "number":
        return Number.isInteger(raw) ? BigInt(raw as number) : (raw as number);
      case "node":
      case "relationship":
        return this.entity(type.kind, raw);
      case "properties":
        return this.entity(type.of, raw).properties;
      case "path":
        return new ResultPath(
          (fields.nodes as unknown[]).map((key) => this.entity("node", key)),
          (fields.edges as unknown[]).map((key) => this.entity("relationship", key)),
        );
      case "list":
        return (raw as unknown[]).map((item) => this.decode(item, type.element));
      case "tuple":
        return type.items.map((item, index) => this.decode(fields[`f${index}`], item));
      case "map":
        return new Map(type.keys.map((key, index) => [key, this.decode(fields[`f${index}`], type.items[index])]));
      default:
        return raw as Scalar;
    }
  }

  async fill(kind: Entity, schema: GraphSchema, fetch: Fetch): Promise<void> {
    const missing = new Set(this.entities[kind].keys());
    for (const table of tablesOf(schema, kind)) {
      if (missing.size === 0) return;
      const properties = [...table.properties];
      const identity = "types" in table ? [`[${fieldSql(table, "type")}]`, table.source] : [fieldSql(table, "labels"), "NULL"];
      const columns = [table.key, ...identity, ...properties.map(([, property]) => property.sql)];
      const wanted = `${table.key} IN (SELECT unnest(CAST(string_split('${[...missing].join(",")}', ',') AS BIGINT[])))`;
      for (const [key, labels, source, ...values] of await fetch(
        `SELECT ${columns.join(", ")} ${fromClause(table, [...rowFilters(table), wanted])}`,
      )) {
        const entity = this.entity(kind, key);
        missing.delete(entity.key);
        entity.labels = labels as string[];
        if (source !== null) entity.source = BigInt(source as number);
        properties.forEach(([name, { type }], index) => {
          if (values[index] !== null) entity.properties.set(name, this.decode(values[index], type));
        });
      }
    }
  }

  private entity(kind: Entity, raw: unknown): ResultEntity {
    const key = BigInt(raw as number);
    const entity = this.entities[kind].get(key) ?? new ResultEntity(kind, key);
    this.entities[kind].set(key, entity);
    return entity;
  }
}
