// Equality, order and membership with Cypher's three-valued logic. SQL differs from it for lists, maps and NaN.
import { unsupported } from "../errors.js";
import { after, reportLength } from "./charges.js";
import type { Context } from "./context.js";
import { type Type, type Value, expectKind, isList, isNumeric, itemOf, nullOf, sameKeys } from "./types.js";

const UNKNOWN = nullOf().sql;

export function equals(context: Context, left: Value, right: Value, at: number): string {
  const [a, b] = [left.type, right.type];
  if (a.kind === "null" || b.kind === "null") return UNKNOWN;
  if (a.kind === "properties" || b.kind === "properties")
    throw unsupported("Comparing properties()", at, "Compare single properties.");
  const unlessNull = (body: (x: Value, y: Value) => string): string =>
    context.share([left, right], (x, y) => `(CASE WHEN ${x.sql} IS NOT NULL AND ${y.sql} IS NOT NULL THEN ${body(x, y)} END)`);
  const everyItem = (items: readonly Type[], pair: (index: number) => [Value, Value]): string =>
    items.map((_, index) => equals(context, ...pair(index), at)).join(" AND ") || "true";

  if (a.kind === "list" && b.kind === "list") {
    return unlessNull((x, y) => {
      const index = context.fresh("i");
      const pair = equals(
        context,
        { sql: `${x.sql}[${index}]`, type: a.element },
        { sql: `${y.sql}[${index}]`, type: b.element },
        at,
      );
      const results = `list_transform(range(1, CASE WHEN ${reportLength(context, x)} THEN len(${x.sql}) + 1 END), lambda ${index}: ${pair})`;
      return `len(${x.sql}) = len(${y.sql}) AND ${quantify("all", results)}`;
    });
  }
  if (a.kind === "list" && b.kind === "tuple") return equals(context, right, left, at);
  if (a.kind === "tuple" && b.kind === "list") {
    return unlessNull((x, y) => {
      const items = everyItem(a.items, (index) => [itemOf(x, index), { sql: `${y.sql}[${index + 1}]`, type: b.element }]);
      return `len(${y.sql}) = ${a.items.length} AND ${items}`;
    });
  }
  if ("items" in a && "items" in b) {
    const alike = a.kind === b.kind && a.items.length === b.items.length && sameKeys(a, b);
    return unlessNull((x, y) => (alike ? everyItem(a.items, (index) => [itemOf(x, index), itemOf(y, index)]) : "false"));
  }
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(context, "=", left, right);
  if (a.kind === b.kind) return `(${left.sql} = ${right.sql})`;
  warnOfMismatch(context, a, b);
  return unlessNull(() => "false");
}

export function compare(context: Context, operator: string, left: Value, right: Value, at: number): string {
  const [a, b] = [left.type, right.type];
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(context, operator, left, right);
  if (isList(a) && isList(b)) throw unsupported(`${operator} between lists`, at, "Compare their elements.");
  if (a.kind === b.kind && (a.kind === "string" || a.kind === "boolean")) return `(${left.sql} ${operator} ${right.sql})`;
  if (a.kind !== "null" && b.kind !== "null") warnOfMismatch(context, a, b);
  return UNKNOWN;
}

export function isIn(context: Context, item: Value, list: Value, at: number): string {
  expectKind(list, ["list", "tuple"], "IN", at);
  const { type } = list;
  if (type.kind === "tuple") {
    return context.share(
      [item, list],
      (x, y) => `(${type.items.map((_, index) => equals(context, x, itemOf(y, index), at)).join(" OR ")})`,
    );
  }
  if (type.kind !== "list") return UNKNOWN;
  if (type.element.kind === item.type.kind && ["string", "integer", "node", "relationship"].includes(item.type.kind)) {
    return context.share([item, list], ({ sql: x }, { sql: y }) => {
      const absent = `len(${y}) = 0 OR (${x} IS NOT NULL AND list_count(${y}) = len(${y}))`;
      return `(CASE WHEN list_contains(${y}, ${x}) THEN true WHEN ${absent} THEN false END)`;
    });
  }
  return context.share([item, list], (x, y) => {
    const element = context.fresh("e");
    return quantify(
      "any",
      `list_transform(${after(reportLength(context, y), y).sql}, lambda ${element}: ${equals(context, x, { sql: element, type: type.element }, at)})`,
    );
  });
}

/** Folds a list of conditions, any of which may be null. */
export function quantify(form: "all" | "any" | "none" | "single", conditions: string): string {
  const unknown = "list_count(tests) < len(tests)";
  const hits = "len(list_filter(tests, lambda test: test))";
  const body = {
    all: `CASE WHEN list_contains(tests, false) THEN false WHEN NOT ${unknown} THEN true END`,
    any: `CASE WHEN list_contains(tests, true) THEN true WHEN NOT ${unknown} THEN false END`,
    none: `CASE WHEN list_contains(tests, true) THEN false WHEN NOT ${unknown} THEN true END`,
    single: `CASE WHEN ${hits} > 1 THEN false WHEN NOT ${unknown} THEN ${hits} = 1 END`,
  }[form];
  return `list_transform([${conditions}], lambda tests: ${body})[1]`;
}

function compareNumbers(context: Context, operator: string, left: Value, right: Value): string {
  if (left.type.kind === "integer" && right.type.kind === "integer") return `(${left.sql} ${operator} ${right.sql})`;
  return context.share([left, right], ({ sql: x }, { sql: y }) => {
    return `(CASE WHEN ${x} IS NOT NULL AND ${y} IS NOT NULL THEN ${x} ${operator} ${y} AND NOT isnan(${x}) AND NOT isnan(${y}) END)`;
  });
}

function warnOfMismatch(context: Context, a: Type, b: Type): void {
  context.warnings.add(`A comparison of ${a.kind} with ${b.kind} never holds.`);
}
