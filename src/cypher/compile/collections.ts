// Building lists and maps, and reading from them.
import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_NESTING } from "../limits.js";
import type { Context, Parameter } from "./context.js";
import { readField } from "./entities.js";
import { INTEGER, type Value, coerce, expectKind, itemOf, listOf, nullOf, sqlType, structOf, unifyAll } from "./types.js";

export function makeList(items: readonly Value[]): Value {
  const element = unifyAll(items.map((item) => item.type));
  if (!element) return { sql: structOf(items), type: { kind: "tuple", items: items.map((item) => item.type) } };
  const type = listOf(element);
  return { sql: `CAST([${items.map((item) => coerce(item, element)).join(", ")}] AS ${sqlType(type)})`, type };
}

export function makeMap(entries: readonly (readonly [string, Value])[]): Value {
  const sorted = [...new Map(entries)].sort(([a], [b]) => (a < b ? -1 : 1));
  const items = sorted.map(([, value]) => value);
  return { sql: structOf(items), type: { kind: "map", keys: sorted.map(([key]) => key), items: items.map((item) => item.type) } };
}

export function parameterValue(context: Context, parameter: Parameter, at: number, depth = 0): Value {
  if (typeof parameter !== "object" || parameter === null) return context.constant(parameter);
  if (depth > MAX_NESTING) throw overLimit(`This parameter nests deeper than ${MAX_NESTING} levels.`, at);
  const inner = (item: Parameter): Value => parameterValue(context, item, at, depth + 1);
  if (Array.isArray(parameter)) return makeList(parameter.map(inner));
  return makeMap(Object.entries(parameter).map(([key, item]) => [key, inner(item)]));
}

export function readProperty(context: Context, target: Value, key: string, at: number): Value {
  expectKind(target, ["node", "relationship", "map", "properties"], `.${key}`, at);
  if (target.type.kind === "null") return nullOf();
  if (target.type.kind !== "map") return readField(context, target, `.${key}`, at);
  context.warnUnknown("map key", key, target.type.keys);
  return itemOf(target, target.type.keys.indexOf(key));
}

export function readIndex(context: Context, target: Value, index: Value, at: number): Value {
  expectKind(target, ["list", "tuple", "map", "node", "relationship", "properties"], "[]", at);
  const { type } = target;
  if (type.kind === "null" || index.type.kind === "null") return nullOf();
  if (type.kind !== "list" && type.kind !== "tuple") {
    expectKind(index, ["string"], "A key in []", at);
    if (typeof index.constant !== "string")
      throw unsupported("A computed key", at, "Write the key out, or pass it as a parameter.");
    return readProperty(context, target, index.constant, at);
  }
  expectKind(index, ["integer"], "A list index", at);
  if (type.kind === "list") {
    return {
      sql: `list_extract(${target.sql}, ${context.share([index], ({ sql }) => `(${sql} + CAST(${sql} >= 0 AS BIGINT))`)})`,
      type: type.element,
    };
  }
  if (typeof index.constant !== "bigint") throw unsupported("A computed index into a list of mixed types", at);
  return itemOf(target, Number(index.constant) + (index.constant < 0n ? type.items.length : 0));
}

export function readSlice(context: Context, list: Value, from: Value | undefined, to: Value | undefined, at: number): Value {
  expectKind(list, ["list"], "A slice", at);
  const bounds = [from ?? context.constant(0n), to ?? context.constant(2n ** 31n)];
  for (const bound of bounds) expectKind(bound, ["integer"], "A slice's bound", at);
  if (list.type.kind === "null" || bounds.some((bound) => bound.type.kind === "null")) return nullOf(list.type);
  const sql = context.share([list, ...bounds], (items, start, end) => {
    const offset = ({ sql: bound }: Value): string =>
      `CASE WHEN ${bound} < 0 THEN greatest(len(${items.sql}) + ${bound}, 0) ELSE ${bound} END`;
    return `list_slice(${items.sql}, ${offset(start)} + 1, ${offset(end)})`;
  });
  return { sql, type: list.type };
}

/** A relation with one row for each element: its `item`, and its `place` in the list. */
export function elementsOf(list: Value): string {
  return `(SELECT unnest(${list.sql}) AS item, generate_subscripts(${list.sql}, 1) AS place)`;
}

export function sizeOf(value: Value, at: number): Value {
  if (value.type.kind === "path") throw invalid("size() does not take a path. Use length().", at);
  expectKind(value, ["list", "tuple", "string"], "size()", at);
  if (value.type.kind === "null") return nullOf(INTEGER);
  if (value.type.kind !== "tuple") return { sql: `length(${value.sql})`, type: INTEGER };
  return { sql: `(CASE WHEN ${value.sql} IS NOT NULL THEN ${value.type.items.length} END)`, type: INTEGER };
}
