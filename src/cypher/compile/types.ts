// Every expression has one static type, which fixes how SQL holds it. Any value may be null.
import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_VALUE_DEPTH, MAX_VALUE_PARTS } from "../limits.js";
import type { Scalar } from "../syntax/ast.js";

export type Entity = "node" | "relationship";

export type Type =
  /** Nodes and relationships are held as their keys. A `number` is an integer in some rows and a float in others. */
  | { readonly kind: "null" | "boolean" | "integer" | "float" | "number" | "string" | Entity | "path" }
  | { readonly kind: "list"; readonly element: Type }
  /** A list whose elements have no common type. Like a map, it is a struct with the fields f0, f1 and so on. */
  | { readonly kind: "tuple"; readonly items: readonly Type[] }
  | { readonly kind: "map"; readonly keys: readonly string[]; readonly items: readonly Type[] }
  /** The result of properties(), held as the entity's key. */
  | { readonly kind: "properties"; readonly of: Entity };

export interface Value {
  readonly sql: string;
  readonly type: Type;
  /** Set when the value is known before the query runs. */
  readonly constant?: Scalar;
  /** For an entity, the fields that are at hand as columns. The rest are looked up by its key. */
  readonly fields?: ReadonlyMap<string, string>;
}

export const NULL: Type = { kind: "null" };
export const BOOLEAN: Type = { kind: "boolean" };
export const INTEGER: Type = { kind: "integer" };
export const FLOAT: Type = { kind: "float" };
export const NUMBER: Type = { kind: "number" };
export const STRING: Type = { kind: "string" };
export const NODE: Type = { kind: "node" };
export const RELATIONSHIP: Type = { kind: "relationship" };
export const PATH: Type = { kind: "path" };
export const NUMERIC: readonly Type["kind"][] = ["integer", "float", "number"];

export function listOf(element: Type): Type {
  return { kind: "list", element };
}

export function nullOf(type: Type = NULL): Value {
  return { sql: `CAST(NULL AS ${sqlType(type)})`, type };
}

export function isNumeric(type: Type): boolean {
  return NUMERIC.includes(type.kind);
}

export function isList(type: Type): boolean {
  return type.kind === "list" || type.kind === "tuple";
}

export function sqlType(type: Type): string {
  switch (type.kind) {
    case "null":
    case "boolean":
      return "BOOLEAN";
    case "float":
    case "number":
      return "DOUBLE";
    case "string":
      return "VARCHAR";
    case "path":
      return "STRUCT(nodes BIGINT[], edges BIGINT[])";
    case "list":
      return `${sqlType(type.element)}[]`;
    case "tuple":
    case "map":
      return `STRUCT(${type.items.map((item, index) => `f${index} ${sqlType(item)}`).join(", ") || "f0 BOOLEAN"})`;
    default:
      return "BIGINT";
  }
}

/** A struct must have a field, so an empty map has one that nothing reads. */
export function structOf(items: readonly Value[]): string {
  return `struct_pack(${items.map((item, index) => `f${index} := ${item.sql}`).join(", ") || "f0 := true"})`;
}

export function itemOf(struct: Value, index: number): Value {
  const type = "items" in struct.type ? struct.type.items[index] : undefined;
  return type ? { sql: `struct_extract(${struct.sql}, 'f${index}')`, type } : nullOf();
}

/** The type that holds the values of both, if there is one. */
export function unify(a: Type, b: Type): Type | undefined {
  if (a.kind === "null") return b;
  if (b.kind === "null") return a;
  if (a.kind !== b.kind) return isNumeric(a) && isNumeric(b) ? NUMBER : undefined;
  if (a.kind === "list" && b.kind === "list") {
    const element = unify(a.element, b.element);
    return element && listOf(element);
  }
  if ("items" in a && "items" in b) {
    if (a.items.length !== b.items.length || !sameKeys(a, b)) return undefined;
    const items = a.items.map((item, index) => unify(item, b.items[index]));
    return items.every((item) => item !== undefined) ? { ...a, items } : undefined;
  }
  return "of" in a && "of" in b && a.of !== b.of ? undefined : a;
}

export function sameKeys(a: Type, b: Type): boolean {
  return a.kind !== "map" || b.kind !== "map" || JSON.stringify(a.keys) === JSON.stringify(b.keys);
}

export function unifyAll(types: readonly Type[]): Type | undefined {
  return types.reduce<Type | undefined>((all, type) => all && unify(all, type), NULL);
}

export function commonType(types: readonly Type[], where: string, at: number): Type {
  const type = unifyAll(types);
  if (type) return type;
  const names = [...new Set(types.map(typeName))].join(", ");
  throw unsupported(`Mixing types (${names}) in ${where}`, at, "Convert them to one type, for example with toString().");
}

/** `type` must come from `unify`. */
export function coerce(value: Value, type: Type): string {
  if (value.type.kind === "null") return nullOf(type).sql;
  return sqlType(value.type) === sqlType(type) ? value.sql : `CAST(${value.sql} AS ${sqlType(type)})`;
}

export function typeName(type: Type): string {
  if (type.kind === "list") return `list of ${typeName(type.element)}`;
  if (type.kind === "map") return `map {${type.keys.join(", ")}}`;
  return type.kind === "tuple" ? "list of mixed types" : type.kind === "properties" ? "map of properties" : type.kind;
}

/** A value that holds itself twice at every step would double in size with each. */
export function checkShape(type: Type, at: number): void {
  let parts = 0;
  const check = (part: Type, depth: number): void => {
    if (depth > MAX_VALUE_DEPTH || ++parts > MAX_VALUE_PARTS) {
      throw overLimit(`Lists and maps may nest ${MAX_VALUE_DEPTH} deep, with ${MAX_VALUE_PARTS} fields in all.`, at);
    }
    for (const child of part.kind === "list" ? [part.element] : "items" in part ? part.items : []) check(child, depth + 1);
  };
  check(type, 0);
}

/** Throws unless the value is null or of one of the kinds. */
export function expectKind(value: Value, kinds: readonly Type["kind"][], what: string, at: number): void {
  const { kind } = value.type;
  if (kind === "null" || kinds.includes(kind)) return;
  if ((kind === "tuple" && kinds.includes("list")) || (kind === "number" && kinds.some((other) => NUMERIC.includes(other)))) {
    throw unsupported(
      `${what} on a ${kind === "tuple" ? "list of mixed types" : "mix of integers and floats"}`,
      at,
      "Use one type.",
    );
  }
  const wanted = kinds.filter((other) => !["tuple", "number", "properties"].includes(other)).join(" or ");
  throw invalid(`${what} expects ${wanted}, but got ${typeName(value.type)}.`, at);
}
