// A variable-length relationship, as a recursive query that starts from the nodes already found.
import { overLimit, unsupported } from "../errors.js";
import { MAX_WALKS } from "../limits.js";
import { type Direction, type RelationshipPattern, variablesIn } from "../syntax/ast.js";
import { readProperty } from "./collections.js";
import { equals } from "./comparison.js";
import { entityIn, relationshipRelation } from "./entities.js";
import { compileExpression, readVariable } from "./expression.js";
import type { Frame } from "./frame.js";
import { RELATIONSHIP } from "./types.js";

/**
 * `trails` lists every path that repeats no relationship, which may be exponentially many. The others search breadth first:
 * `ends` tells only which nodes are reached, `one` keeps a shortest path to each, and `all` every shortest path.
 */
export type WalkMode = "trails" | "ends" | "one" | "all";

/** Joins the walks from the variable `start`. Returns the alias of their columns: `far`, and unless the mode is `ends`, `nodes` and `edges`. */
export function joinWalk(
  frame: Frame,
  start: string,
  pattern: RelationshipPattern,
  direction: Direction,
  mode: WalkMode,
): string {
  const { context } = frame;
  if (++context.walkCount > MAX_WALKS)
    throw overLimit(`A query may have at most ${MAX_WALKS} variable-length relationships.`, pattern.at);
  const { min, max } = pattern.hops ?? { min: 1, max: 1 };
  const rows = frame.seal({ shared: true });
  const origin = readVariable(frame, start, pattern.at).sql;
  const [walks, walk, step] = [context.fresh("w"), context.fresh("t"), context.fresh("t")];
  const relation = relationshipRelation(context, pattern.types, direction);

  const conditions = [max === undefined ? "true" : `${walk}.hops < ${max}`];
  for (const { key, value } of pattern.properties) {
    if (variablesIn(value).size > 0) throw unsupported("A variable in the map of a variable-length relationship", value.at);
    const property = readProperty(context, entityIn(relation, step, RELATIONSHIP), key, value.at);
    conditions.push(equals(context, property, compileExpression(frame, value), value.at));
  }
  if (mode === "trails") conditions.push(`NOT list_contains(${walk}.edges, ${step}.key)`);
  if (mode === "one" || mode === "all") {
    // Along directed relationships the start may be reached again, which gives the shortest cycle.
    const counted = min > 0 && direction !== "both" ? " AND seen.hops > 0" : "";
    conditions.push(
      `NOT EXISTS (SELECT 1 FROM recurring.${walks} seen WHERE seen.near = ${walk}.near AND seen.far = ${step}.far${counted})`,
    );
  }

  const first = ["origin AS near", "origin AS far", "0 AS hops"];
  // With no bound, a search for ends stops when it finds no new row, so it must not count its hops.
  const next = [`${walk}.near`, `${step}.far`, mode === "ends" && max === undefined ? "1" : `${walk}.hops + 1`];
  if (mode !== "ends") {
    first.push("[origin] AS nodes", "CAST([] AS BIGINT[]) AS edges");
    next.push(`list_append(${walk}.nodes, ${step}.far)`, `list_append(${walk}.edges, ${step}.key)`);
  }
  const seeds = `SELECT ${first.join(", ")} FROM (SELECT DISTINCT CAST(${origin} AS BIGINT) AS origin FROM ${rows})`;
  const steps = `FROM ${walks} ${walk} JOIN ${relation.sql} ${step} ON ${step}.near = ${walk}.far WHERE ${conditions.join(" AND ")}`;
  const keepOne =
    mode === "one" ? ` QUALIFY row_number() OVER (PARTITION BY ${walk}.near, ${step}.far ORDER BY ${step}.key) = 1` : "";
  frame.definitions.push(
    `${walks} AS (${seeds} UNION${mode === "ends" ? "" : " ALL"} SELECT ${next.join(", ")} ${steps}${keepOne})`,
  );

  const alias = frame.join(`(SELECT ${mode === "ends" ? "DISTINCT near, far" : "*"} FROM ${walks} WHERE hops >= ${min})`);
  frame.where.push(`${alias}.near = ${origin}`);
  return alias;
}
