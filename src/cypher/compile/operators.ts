import { invalid, unsupported } from "../errors.js";
import { MAX_LIST_LENGTH, MAX_STRING_BYTES } from "../limits.js";
import { compare, equals, isIn } from "./comparison.js";
import { type Context, raise } from "./context.js";
import {
  BOOLEAN,
  FLOAT,
  INTEGER,
  NUMBER,
  NUMERIC,
  STRING,
  type Value,
  coerce,
  commonType,
  expectKind,
  isList,
  isNumeric,
  listOf,
  nullOf,
  typeName,
} from "./types.js";

export const STRING_TOO_LONG = raise("limit", `A string grew past ${MAX_STRING_BYTES} bytes.`);
export const LIST_TOO_LONG = raise("limit", `A list grew past ${MAX_LIST_LENGTH} elements.`);

const STRING_TESTS = new Map([
  ["STARTS WITH", "starts_with"],
  ["ENDS WITH", "ends_with"],
  ["CONTAINS", "contains"],
  ["=~", "regexp_full_match"],
]);

/** Every binary operator but AND, OR and XOR. */
export function applyOperator(context: Context, operator: string, left: Value, right: Value, at: number): Value {
  const condition = (sql: string): Value => ({ sql, type: BOOLEAN });
  if (operator === "=") return condition(equals(context, left, right, at));
  if (operator === "<>") return condition(`(NOT ${equals(context, left, right, at)})`);
  if (["<", "<=", ">", ">="].includes(operator)) return condition(compare(context, operator, left, right, at));
  if (operator === "IN") return condition(isIn(context, left, right, at));
  const test = STRING_TESTS.get(operator);
  if (test) {
    const other = [left, right].find(({ type }) => type.kind !== "string");
    if (other && other.type.kind !== "null") context.warnings.add(`${operator} on ${typeName(other.type)} is always null.`);
    return other ? nullOf(BOOLEAN) : condition(`${test}(${left.sql}, ${right.sql})`);
  }
  if (left.type.kind === "null" || right.type.kind === "null") return nullOf();
  if (operator === "+" && (isList(left.type) || isList(right.type))) return joinLists(context, left, right, at);
  if (operator === "+" && (left.type.kind === "string" || right.type.kind === "string"))
    return joinStrings(context, left, right, at);
  return calculate(operator, left, right, at);
}

function calculate(operator: string, left: Value, right: Value, at: number): Value {
  for (const operand of [left, right]) expectKind(operand, NUMERIC, operator, at);
  const kinds = [left.type.kind, right.type.kind];
  const [x, y] = [left, right].map(({ sql }) => `CAST(${sql} AS DOUBLE)`);
  if (operator === "^") return { sql: `pow(${x}, ${y})`, type: FLOAT };
  if (kinds.every((kind) => kind === "integer")) {
    return { sql: `(CAST(${left.sql} AS BIGINT) ${operator === "/" ? "//" : operator} ${right.sql})`, type: INTEGER };
  }
  if (operator === "/" && !kinds.includes("float"))
    throw unsupported("Dividing a mix of integers and floats", at, "Use toFloat().");
  return { sql: `(${x} ${operator} ${y})`, type: kinds.includes("float") ? FLOAT : NUMBER };
}

function joinStrings(context: Context, left: Value, right: Value, at: number): Value {
  const texts = [left, right].map((value): Value => {
    if (value.type.kind === "string") return value;
    if (!isNumeric(value.type)) throw invalid(`Cannot add ${typeName(value.type)} to a string. Use toString().`, at);
    expectKind(value, ["integer", "float"], "Adding to a string", at);
    return { sql: `CAST(${value.sql} AS VARCHAR)`, type: STRING };
  });
  const sql = context.share(texts, ({ sql: x }, { sql: y }) => {
    return `(CASE WHEN strlen(${x}) + strlen(${y}) > ${MAX_STRING_BYTES} THEN ${STRING_TOO_LONG} ELSE ${x} || ${y} END)`;
  });
  return { sql, type: STRING };
}

function joinLists(context: Context, left: Value, right: Value, at: number): Value {
  const lists = [left, right].map((value): Value => {
    if (value.type.kind === "tuple") throw unsupported("+ on a list of mixed types", at);
    if (value.type.kind === "list") return value;
    return {
      sql: context.share([value], ({ sql }) => `(CASE WHEN ${sql} IS NOT NULL THEN [${sql}] END)`),
      type: listOf(value.type),
    };
  });
  const type = commonType(
    lists.map((list) => list.type),
    "a list",
    at,
  );
  const sql = context.share(lists, (x, y) => {
    const joined = `${coerce(x, type)} || ${coerce(y, type)}`;
    return `(CASE WHEN len(${x.sql}) + len(${y.sql}) > ${MAX_LIST_LENGTH} THEN ${LIST_TOO_LONG} ELSE ${joined} END)`;
  });
  return { sql, type };
}
