// WITH and RETURN: grouping, then ORDER BY, SKIP and LIMIT, then WHERE.
import { invalid, overLimit, unsupported } from "../errors.js";
import { MAX_VARIABLES } from "../limits.js";
import { type Expression, type Item, type Projection, variablesIn } from "../syntax/ast.js";
import { aggregate, aggregatesIn } from "./aggregates.js";
import { charged } from "./charges.js";
import { GROUPED, compileCondition, compileExpression, computedName, readVariable } from "./expression.js";
import { type Environment, type Frame, hiddenName, isHidden, orderBy } from "./frame.js";
import { type Value, expectKind, nullOf } from "./types.js";

/** Leaves exactly the projected columns, in order, as the frame's variables. */
export function compileProjection(frame: Frame, projection: Projection): void {
  const items = itemsOf(frame, projection);
  const keys = items.filter((item) => aggregatesIn(item).length === 0);
  const isGrouped = projection.distinct || keys.length < items.length;
  if (isGrouped) group(frame, items, keys);

  // Beside an aggregate, only a variable or a property that is a column of its own may be read.
  const compound = new Set(
    keys.filter(({ expression }) => !isSimple(expression)).map(({ expression }) => computedName(expression)),
  );
  const environmentOf = (expression: Expression): Environment =>
    aggregatesIn(expression).length === 0
      ? frame
      : { context: frame.context, scope: new Map([...frame.scope].filter(([name]) => !compound.has(name))) };
  const holdsRows = projection.order.length > 0 || Boolean(projection.skip ?? projection.limit);
  const values = items.map(({ expression }) => {
    const { context, scope } = environmentOf(expression);
    // WITH hands a column on as it is.
    const isHandedOn =
      projection.kind === "with" && !holdsRows && (expression.kind === "variable" || scope.has(computedName(expression)));
    return compileExpression({ context, scope, copies: isHandedOn ? 0 : 1 }, expression);
  });
  // WHERE may read a variable that is not listed, which is then held as well.
  for (const name of holdsRows ? variablesIn(projection.where) : []) {
    const value = frame.variables.get(name);
    if (value) frame.variables.set(name, charged(frame.context, value, 1));
  }
  items.forEach(({ name }, index) => frame.variables.set(name, values[index]));

  if (projection.order.length > 0) {
    frame.order = projection.order.map(({ expression, descending }) => ({
      sql: compileExpression(environmentOf(expression), expression).sql,
      descending,
    }));
    frame.seal();
  }
  const limit = projection.limit ? ` LIMIT ${rowCount(frame, projection.limit, "LIMIT")}` : "";
  const skip = projection.skip ? ` OFFSET ${rowCount(frame, projection.skip, "SKIP")}` : "";
  if (limit || skip) frame.seal({ tail: orderBy(frame.order) + limit + skip });
  if (projection.where) frame.where.push(compileCondition(frame, projection.where));
  frame.variables = new Map(items.map(({ name }) => [name, readVariable(frame, name, projection.at)]));
  if (projection.kind === "with") frame.seal();
}

/** Whether the projection's result depends on how often an incoming row repeats. */
export function countsRepeats(projection: Projection): boolean {
  const calls = aggregatesIn(projection.items);
  return calls.length > 0
    ? calls.some((call) => !call.distinct && call.name !== "min" && call.name !== "max")
    : !projection.distinct;
}

function itemsOf(frame: Frame, { star, items: written, kind, at }: Projection): Item[] {
  const names = star ? [...frame.scope.keys()].filter((name) => !isHidden(name)).sort() : [];
  const items = [...names.map((name): Item => ({ name, expression: { kind: "variable", name, at } })), ...written];
  if (items.length === 0 && kind === "return")
    throw invalid("RETURN * has no variable to return. Name a node or a relationship.", at);
  if (items.length > MAX_VARIABLES) throw overLimit(`A result may have at most ${MAX_VARIABLES} columns.`, at);
  const repeated = items.find((item, index) => items.findIndex(({ name }) => name === item.name) < index);
  if (repeated) throw invalid(`Two columns are named ${repeated.name}. Rename one with AS.`, repeated.expression.at);
  return items;
}

function isSimple(expression: Expression): boolean {
  return expression.kind === "variable" || (expression.kind === "property" && isSimple(expression.target));
}

/** Leaves one row for each group, with the keys and the aggregates in scope. */
function group(frame: Frame, items: readonly Item[], keys: readonly Item[]): void {
  const { context } = frame;
  const calls = aggregatesIn(items);
  const keyName = ({ expression }: Item): string => (expression.kind === "variable" ? expression.name : computedName(expression));
  const argumentName = (index: number): string => hiddenName(`argument ${index}`);

  const inputs = new Map(keys.map((key) => [keyName(key), groupable(frame, key.expression)]));
  calls.forEach(({ args: [argument], distinct }, index) => {
    if (argument) inputs.set(argumentName(index), (distinct ? groupable : compileExpression)(frame, argument));
  });
  frame.variables = inputs;
  frame.seal();
  if (frame.order.length > 0) {
    frame.order = [{ sql: `row_number() OVER (${orderBy(frame.order)})`, descending: false }];
    frame.seal();
  }

  const grouped = new Map<string, Value>(keys.map((key) => [keyName(key), readVariable(frame, keyName(key), key.expression.at)]));
  const columns = new Set([...grouped.values()].flatMap((value) => [value.sql, ...(value.fields?.values() ?? [])]));
  calls.forEach((call, index) =>
    grouped.set(computedName(call), aggregate(context, call, frame.variables.get(argumentName(index)), frame.order)),
  );
  frame.variables = grouped;
  // Groups keep the order of their first rows.
  frame.order = columns.size > 0 ? frame.order.map((key) => ({ ...key, sql: `min(${key.sql})` })) : [];
  frame.seal({ tail: columns.size > 0 ? ` GROUP BY ${[...columns].join(", ")}` : "" });
  frame.variables.set(GROUPED, nullOf());
}

function groupable(environment: Environment, expression: Expression): Value {
  const value = compileExpression(environment, expression);
  if (value.type.kind === "properties")
    throw unsupported("Grouping by properties()", expression.at, "Group by the node, or by single properties.");
  return value;
}

function rowCount({ context }: Frame, expression: Expression, what: string): string {
  if (variablesIn(expression).size > 0)
    throw invalid(`${what} cannot depend on a variable. Use a number or a parameter.`, expression.at);
  const value = compileExpression({ context, scope: new Map() }, expression);
  expectKind(value, ["integer"], what, expression.at);
  if (value.type.kind === "null" || (typeof value.constant === "bigint" && value.constant < 0n)) {
    throw invalid(`${what} needs an integer that is 0 or more.`, expression.at);
  }
  return value.sql;
}
