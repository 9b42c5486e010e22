import { invalid } from "../errors.js";
import { type ExpressionOf, visit } from "../syntax/ast.js";
import { checkpoint, reportGathered } from "./charges.js";
import type { Context } from "./context.js";
import { type SortKey, orderBy } from "./frame.js";
import { BOOLEAN, FLOAT, INTEGER, NUMERIC, type Value, coerce, expectKind, listOf, sqlType } from "./types.js";

export const AGGREGATES: readonly string[] = ["avg", "collect", "count", "max", "min", "sum", "stdev", "stdevp"];

/** Those of a subquery belong to the subquery. */
export function aggregatesIn(tree: unknown): ExpressionOf<"call">[] {
  const calls: ExpressionOf<"call">[] = [];
  visit(tree, (part) => {
    if (part.kind === "comprehension") {
      const [inner] = aggregatesIn([part.where, part.map]);
      if (inner) throw invalid(`${inner.name}() cannot be used for each element of a list.`, inner.at);
      calls.push(...aggregatesIn(part.list));
      return false;
    }
    if (part.kind !== "call" || !AGGREGATES.includes(part.name)) return part.kind !== "subquery";
    if (part.args.length !== 1 && !(part.name === "count" && part.args.length === 0)) {
      throw invalid(`${part.name}() takes one argument.`, part.at);
    }
    calls.push(part);
    return false;
  });
  return calls;
}

/** `argument` is a column, and `order` is that of the incoming rows. */
export function aggregate(
  context: Context,
  call: ExpressionOf<"call">,
  argument: Value | undefined,
  order: readonly SortKey[],
): Value {
  if (!argument) return { sql: "count(*)", type: INTEGER };
  const distinct = call.distinct ? "DISTINCT " : "";
  if (call.name === "count") return { sql: `count(${distinct}${argument.sql})`, type: INTEGER };
  if (call.name === "min" || call.name === "max") return { sql: `${call.name}(${argument.sql})`, type: argument.type };
  if (call.name === "collect") return collect(context, argument, call.distinct, order);
  expectKind(argument, NUMERIC, `${call.name}()`, call.at);
  const type = argument.type.kind === "null" ? INTEGER : argument.type;
  const input = distinct + coerce(argument, type);
  if (call.name === "avg") return { sql: `avg(${input})`, type: FLOAT };
  if (call.name === "sum") return { sql: `CAST(coalesce(sum(${input}), 0) AS ${sqlType(type)})`, type };
  return { sql: `coalesce(${call.name === "stdev" ? "stddev_samp" : "stddev_pop"}(${input}), 0)`, type: FLOAT };
}

function collect(context: Context, { sql, type }: Value, distinct: boolean, order: readonly SortKey[]): Value {
  const listType = listOf(type);
  // Repeats that DISTINCT drops at once are held by DuckDB, within its own limit.
  const charge = distinct && order.length === 0 ? "" : ` AND ${reportGathered(context, { sql, type })}`;
  const gather = (input: string): Value => ({
    sql: `coalesce(list(${input}) FILTER (WHERE ${sql} IS NOT NULL${charge}), CAST([] AS ${sqlType(listType)}))`,
    type: listType,
  });
  if (!distinct) return gather(sql + orderBy(order));
  if (order.length === 0) return gather(`DISTINCT ${sql} ORDER BY ${sql}`);
  // SQL cannot order a DISTINCT aggregate by other columns, so the first of each value is picked afterwards.
  const firsts = (list: Value): string => {
    const isFirst = checkpoint(context, { sql: `list_position(${list.sql}, item) = place`, type: BOOLEAN });
    return `list_filter(${list.sql}, lambda item, place: ${isFirst.sql})`;
  };
  return { sql: context.share([gather(sql + orderBy(order))], firsts), type: listType };
}
