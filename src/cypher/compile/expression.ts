// Gives an expression its type and its SQL. The SQL of a value can stand as an operand without further parentheses.
import { invalid } from "../errors.js";
import { nearest } from "../../base/nearest.js";
import { type Expression, type ExpressionOf, fingerprint, variablesIn, visit } from "../syntax/ast.js";
import { AGGREGATES } from "./aggregates.js";
import { bytesOfConstant, charged, chargedAt, checkpoint, isScalar } from "./charges.js";
import { elementsOf, makeList, makeMap, parameterValue, readIndex, readProperty, readSlice } from "./collections.js";
import { quantify } from "./comparison.js";
import type { Parameter } from "./context.js";
import { hasLabel } from "./entities.js";
import { type Environment, checkSize, hiddenName, isHidden } from "./frame.js";
import { callFunction } from "./functions.js";
import { applyOperator } from "./operators.js";
import { compileSubquery } from "./query.js";
import { BOOLEAN, NUMERIC, type Value, checkShape, coerce, commonType, expectKind, listOf, nullOf, sqlType } from "./types.js";

/** Marks a scope that follows a grouping, where whole expressions may already be columns. */
export const GROUPED = hiddenName("grouped");

/** A generous mean for the properties of nodes and relationships. */
const PROPERTY_BYTES = 256;
/** These read their operands where they lie. */
const READERS = [
  "=",
  "<>",
  "<",
  "<=",
  ">",
  ">=",
  "IN",
  "STARTS WITH",
  "ENDS WITH",
  "CONTAINS",
  "=~",
  "size",
  "length",
  "isempty",
];
/** Splitting may make a string, with its place in a list, of every character. */
const COPIES_OF_SPLIT = 6;

/** The name under which a grouping leaves the value of an expression in scope. */
export function computedName(expression: Expression): string {
  return hiddenName(fingerprint(expression));
}

export function compileExpression(environment: Environment, expression: Expression): Value {
  const { context, scope, copies = 1 } = environment;
  const computed = scope.has(GROUPED) && expression.kind !== "variable" ? scope.get(computedName(expression)) : undefined;
  const value = computed ? charged(context, computed, copies) : translateAndCharge({ context, scope }, expression, copies);
  checkSize(value.sql, expression.at);
  checkShape(value.type, expression.at);
  return value;
}

export function compileCondition(environment: Environment, expression: Expression, what = "WHERE"): string {
  const isPattern = expression.kind === "subquery" && expression.form === "predicate";
  const value = isPattern ? compileSubquery(environment, expression) : compileExpression(environment, expression);
  expectKind(value, ["boolean"], what, expression.at);
  return value.sql;
}

export function readVariable({ scope }: Environment, name: string, at: number): Value {
  const value = scope.get(name);
  if (value) return value;
  const known = [...scope.keys()].filter((other) => !isHidden(other));
  const advice = scope.has(GROUPED) ? " After DISTINCT or beside an aggregate, only the listed columns remain." : "";
  throw invalid(`The variable ${name} is not defined.${known.length > 0 ? ` In scope: ${known.join(", ")}.` : ""}${advice}`, at);
}

/** A value is charged where it enters an expression, for all the copies that will be made of it. */
function translateAndCharge(environment: Environment, expression: Expression, copies: number): Value {
  const { context } = environment;
  const withOperandsAt = (operandCopies: number): Value =>
    translate({ ...environment, copies: operandCopies }, expression, copies);
  const written = writtenValue(environment, expression);
  if (written !== undefined) return chargedAt(context, withOperandsAt(0), bytesOfConstant(written), copies);
  if (isAccess(expression)) {
    const value = withOperandsAt(0);
    const owner = expression.kind === "property" && expression.target.kind === "variable" && expression.target.name;
    const isOfMap = !owner || environment.scope.get(owner)?.type.kind === "map";
    return isOfMap ? charged(context, value, copies) : chargedAt(context, value, PROPERTY_BYTES, copies);
  }
  const name = expression.kind === "call" ? expression.name : expression.kind === "binary" ? expression.operator : "";
  if (READERS.includes(name) || expression.kind === "unary") return withOperandsAt(0);
  const value = withOperandsAt(copies + (name === "split" ? COPIES_OF_SPLIT : 1));
  if (expression.kind === "list" || expression.kind === "map")
    return chargedAt(context, value, 16 * ("items" in expression ? expression.items : expression.entries).length, copies + 1);
  // How large these are is known only once they are made.
  const isMade = expression.kind === "comprehension" || expression.kind === "subquery";
  if (!isMade || !copies || isScalar(value.type)) return value;
  return { sql: context.share([value], (made) => charged(context, made, copies).sql), type: value.type };
}

/** Undefined unless the query or its parameters spell the value out. */
function writtenValue({ context }: Environment, expression: Expression): Parameter | undefined {
  if (expression.kind === "literal") return expression.value;
  if (expression.kind === "parameter") return context.options.parameters?.[expression.name];
  if (expression.kind !== "list") return undefined;
  const values = expression.items.flatMap((item) => (item.kind === "literal" ? [item.value] : []));
  return values.length === expression.items.length ? values : undefined;
}

/** A variable or a part of one, which is read without a copy of the whole. */
function isAccess(expression: Expression): boolean {
  if (expression.kind === "property" || expression.kind === "index") return isAccess(expression.target);
  if (expression.kind === "call") return ["head", "last"].includes(expression.name) && expression.args.every(isAccess);
  return expression.kind === "variable";
}

/** `environment` is that of the operands, and `copies` counts those of the result. */
function translate(environment: Environment, expression: Expression, copies: number): Value {
  const { context } = environment;
  const { at } = expression;
  const inner = (child: Expression): Value => compileExpression(environment, child);
  switch (expression.kind) {
    case "literal":
      return context.constant(expression.value);
    case "parameter":
      return readParameter(environment, expression);
    case "variable":
      return readVariable(environment, expression.name, at);
    case "property":
      return readProperty(context, inner(expression.target), expression.key, at);
    case "index":
      return readIndex(context, inner(expression.target), inner(expression.index), at);
    case "slice":
      return readSlice(
        context,
        inner(expression.target),
        expression.from && inner(expression.from),
        expression.to && inner(expression.to),
        at,
      );
    case "list":
      return makeList(expression.items.map(inner));
    case "map":
      return makeMap(expression.entries.map(({ key, value }) => [key, inner(value)]));
    case "unary":
      return compileUnary(environment, expression);
    case "binary": {
      const { operator, left, right } = expression;
      if (!["AND", "OR", "XOR"].includes(operator)) return applyOperator(context, operator, inner(left), inner(right), at);
      const [x, y] = [left, right].map((side) => compileCondition(environment, side, operator));
      return { sql: `(${x} ${operator === "XOR" ? "<>" : operator} ${y})`, type: BOOLEAN };
    }
    case "hasLabels": {
      const target = inner(expression.target);
      expectKind(target, ["node", "relationship"], "A label test", at);
      if (target.type.kind === "null") return nullOf(BOOLEAN);
      const groups = expression.labels.map(
        (group) => `(${group.map((label) => hasLabel(context, target, label, at)).join(" OR ")})`,
      );
      return { sql: `(${groups.join(" AND ")})`, type: BOOLEAN };
    }
    case "case":
      return compileCase(environment, expression);
    case "call":
      if (AGGREGATES.includes(expression.name)) {
        throw invalid(`${expression.name}() cannot be used here. Give it an alias in WITH or RETURN, and use the alias.`, at);
      }
      if (expression.distinct) throw invalid("Only an aggregate takes DISTINCT.", at);
      return callFunction(context, expression.name, expression.args.map(inner), at, copies + 1);
    case "comprehension":
      return compileComprehension(environment, expression);
    case "subquery":
      if (expression.form === "predicate")
        throw invalid("A pattern is not a value. Use EXISTS { pattern } or COUNT { pattern }.", at);
      return compileSubquery(environment, expression);
  }
}

function readParameter({ context }: Environment, { name, at }: ExpressionOf<"parameter">): Value {
  const { parameters = {} } = context.options;
  if (Object.hasOwn(parameters, name)) return parameterValue(context, parameters[name], at);
  const [closest] = nearest(name, Object.keys(parameters), 1);
  throw invalid(`The parameter $${name} has no value. ${closest ? `Nearest: ${closest}.` : "Pass it in parameters."}`, at);
}

function compileUnary(environment: Environment, { operator, operand, at }: ExpressionOf<"unary">): Value {
  if (operator === "NOT") return { sql: `(NOT ${compileCondition(environment, operand, operator)})`, type: BOOLEAN };
  const value = compileExpression(environment, operand);
  if (operator !== "+" && operator !== "-") return { sql: `(${value.sql} ${operator})`, type: BOOLEAN };
  expectKind(value, NUMERIC, operator, at);
  return value.type.kind === "null" ? value : { sql: `(${operator} ${value.sql})`, type: value.type };
}

function compileCase(environment: Environment, { branches, otherwise, at }: ExpressionOf<"case">): Value {
  const results = branches.map(({ then }) => compileExpression(environment, then));
  const fallback = otherwise ? compileExpression(environment, otherwise) : nullOf();
  const type = commonType(
    [...results, fallback].map((result) => result.type),
    "CASE",
    at,
  );
  const arms = branches.map(
    ({ when }, index) => `WHEN ${compileCondition(environment, when, "WHEN")} THEN ${coerce(results[index], type)}`,
  );
  return { sql: `(CASE ${arms.join(" ")} ELSE ${coerce(fallback, type)} END)`, type };
}

function compileComprehension(environment: Environment, expression: ExpressionOf<"comprehension">): Value {
  const { context } = environment;
  const { form, variable, where, map, at } = expression;
  const list = compileExpression(environment, expression.list);
  expectKind(list, ["list"], form === "list" ? "A list comprehension" : `${form}()`, at);
  if (list.type.kind !== "list") return nullOf();

  const name = context.fresh("e");
  const element: Value = { sql: name, type: list.type.element };
  // What a grouping computed from an outer variable of the same name does not hold for the element.
  const visible = [...environment.scope].filter(([key]) => !isHidden(key) || !variablesIn(parseComputed(key)).has(variable));
  const inside = { context, scope: new Map([...visible, [variable, element]]) };
  const test = where ? compileCondition(inside, where) : "true";
  let result = form !== "list" ? { sql: test, type: BOOLEAN } : map ? compileExpression(inside, map) : element;
  let filter = form === "list" ? test : "true";
  if ((map && !isScalar(result.type)) || hasLoop([where, map])) result = checkpoint(context, result);
  if (form === "list" && hasLoop(where)) filter = checkpoint(context, { sql: filter, type: BOOLEAN }).sql;

  let sql = `list_transform(list_filter(${list.sql}, lambda ${name}: ${filter}), lambda ${name}: ${result.sql})`;
  // A lambda cannot hold a subquery, and reading a property of an element takes one.
  if (`${filter} ${result.sql}`.includes("SELECT ")) {
    const rows = `(SELECT item AS ${name}, place AS ${name}_place FROM ${elementsOf(list)})`;
    const gathered = `(SELECT list(${result.sql} ORDER BY ${name}_place) FROM ${rows} WHERE ${filter})`;
    sql = `(CASE WHEN ${list.sql} IS NOT NULL THEN coalesce(${gathered}, CAST([] AS ${sqlType(result.type)}[])) END)`;
  }
  return form === "list" ? { sql, type: listOf(result.type) } : { sql: quantify(form, sql), type: BOOLEAN };
}

function hasLoop(tree: unknown): boolean {
  let found = false;
  visit(tree, (part) => void (found ||= part.kind === "comprehension" || (part.kind === "binary" && part.operator === "IN")));
  return found;
}

function parseComputed(name: string): unknown {
  return name.startsWith(hiddenName("{")) ? JSON.parse(name.slice(hiddenName("").length)) : undefined;
}
