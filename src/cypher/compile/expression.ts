// Gives an expression its type and its SQL. The SQL of a value can stand as an operand without further parentheses.
import { invalid } from "../errors.js";
import { nearest } from "../../base/nearest.js";
import { type Expression, type ExpressionOf, fingerprint, variablesIn } from "../syntax/ast.js";
import { AGGREGATES } from "./aggregates.js";
import { elementsOf, makeList, makeMap, parameterValue, readIndex, readProperty, readSlice } from "./collections.js";
import { quantify } from "./comparison.js";
import { hasLabel } from "./entities.js";
import { type Environment, checkSize, hiddenName, isHidden } from "./frame.js";
import { callFunction } from "./functions.js";
import { applyOperator } from "./operators.js";
import { compileSubquery } from "./query.js";
import { BOOLEAN, NUMERIC, type Value, checkShape, coerce, commonType, expectKind, listOf, nullOf, sqlType } from "./types.js";

/** Marks a scope that follows a grouping, where whole expressions may already be columns. */
export const GROUPED = hiddenName("grouped");

/** The name under which a grouping leaves the value of an expression in scope. */
export function computedName(expression: Expression): string {
  return hiddenName(fingerprint(expression));
}

export function compileExpression(environment: Environment, expression: Expression): Value {
  const { context, scope } = environment;
  const computed = scope.has(GROUPED) && expression.kind !== "variable" ? scope.get(computedName(expression)) : undefined;
  const value = computed ?? translate({ context, scope }, expression);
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

function translate(environment: Environment, expression: Expression): Value {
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
      return callFunction(context, expression.name, expression.args.map(inner), at);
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
  const result = form !== "list" ? { sql: test, type: BOOLEAN } : map ? compileExpression(inside, map) : element;
  const filter = form === "list" ? test : "true";

  let sql = `list_transform(list_filter(${list.sql}, lambda ${name}: ${filter}), lambda ${name}: ${result.sql})`;
  // A lambda cannot hold a subquery, and reading a property of an element takes one.
  if (`${filter} ${result.sql}`.includes("SELECT ")) {
    const rows = `(SELECT item AS ${name}, place AS ${name}_place FROM ${elementsOf(list)})`;
    const gathered = `(SELECT list(${result.sql} ORDER BY ${name}_place) FROM ${rows} WHERE ${filter})`;
    sql = `(CASE WHEN ${list.sql} IS NOT NULL THEN coalesce(${gathered}, CAST([] AS ${sqlType(result.type)}[])) END)`;
  }
  return form === "list" ? { sql, type: listOf(result.type) } : { sql: quantify(form, sql), type: BOOLEAN };
}

function parseComputed(name: string): unknown {
  return name.startsWith(hiddenName("{")) ? JSON.parse(name.slice(hiddenName("").length)) : undefined;
}
