// Compiles a whole query, and the subqueries inside its expressions.
import { invalid, overLimit } from "../errors.js";
import { MAX_CELL_BYTES, MAX_CLAUSES, MAX_SUBQUERY_NESTING } from "../limits.js";
import type { GraphSchema } from "../schema.js";
import { type Clause, type ExpressionOf, type Scalar, type Unwind, visit } from "../syntax/ast.js";
import { parseQuery } from "../syntax/clauses.js";
import { aggregatesIn } from "./aggregates.js";
import { after, type Charge, charged, reportGathered, reportJoined, reportLength } from "./charges.js";
import { makeList } from "./collections.js";
import { type CompileOptions, Context, raise } from "./context.js";
import { compileExpression, readVariable } from "./expression.js";
import { type Environment, Frame, checkSize, hiddenName, isHidden, orderBy } from "./frame.js";
import { compileMatch } from "./match.js";
import { compileProjection, countsRepeats } from "./projection.js";
import {
  BOOLEAN,
  INTEGER,
  NULL,
  type Type,
  type Value,
  coerce,
  commonType,
  isList,
  expectKind,
  listOf,
  sqlType,
} from "./types.js";

export interface CompiledQuery {
  /** One SELECT, to which a LIMIT may be added. */
  readonly sql: string;
  /** By their names in the SQL. */
  readonly parameters: Readonly<Record<string, Scalar>>;
  readonly columns: readonly string[];
  readonly types: readonly Type[];
  readonly warnings: readonly string[];
  readonly charges: readonly Charge[];
}

export function compileQuery(text: string, schema: GraphSchema, options: CompileOptions = {}): CompiledQuery {
  const query = parseQuery(text);
  const context = new Context(schema, options, query);
  const frames = query.parts.map((clauses) => compileClauses(new Frame(context), clauses, query.unionAll));
  const columns = [...frames[0].variables.keys()];
  const at = query.parts[query.parts.length - 1][0].at;
  for (const { variables } of frames) {
    if (variables.size === columns.length && columns.every((name) => variables.has(name))) continue;
    throw invalid(`Every side of a UNION must return the same columns: ${columns.join(", ")}. Rename them with AS.`, at);
  }
  const types = columns.map((name) =>
    commonType(
      frames.map((frame) => readVariable(frame, name, at).type),
      `the column ${name}`,
      at,
    ),
  );
  const selects = frames.map((frame) => {
    const outputs = columns.map(
      (name, index) => `${output(context, readVariable(frame, name, at), types[index])} AS out${index}`,
    );
    return frame.select(outputs, orderBy(frame.order));
  });
  const sql = checkSize(selects.length === 1 ? selects[0] : `(${selects.join(query.unionAll ? ") UNION ALL (" : ") UNION (")})`);
  // Folding may have dropped a value, and DuckDB rejects a parameter that the SQL does not use.
  const parameters = Object.fromEntries(
    [...sql.matchAll(/\$p(\d+)/g)].map(([, index]) => [`p${index}`, context.bound[Number(index)]]),
  );
  return { sql, parameters, columns, types, warnings: [...context.warnings], charges: context.charges };
}

/** An aggregate can gather more into one value than the JavaScript heap would hold. */
function output(context: Context, value: Value, type: Type): string {
  const sql = coerce(value, type);
  if (!isList(type) && type.kind !== "map") return sql;
  const tooLarge = raise("limit", `A returned list or map is over ${MAX_CELL_BYTES} bytes. Return its size, a slice, or rows.`);
  return context.share(
    [{ sql, type }],
    (cell) => `CASE WHEN strlen(CAST(${cell.sql} AS VARCHAR)) > ${MAX_CELL_BYTES} THEN ${tooLarge} ELSE ${cell.sql} END`,
  );
}

export function compileSubquery(environment: Environment, { form, clauses, at }: ExpressionOf<"subquery">): Value {
  const { context } = environment;
  if (form === "predicate") checkPredicate(environment, clauses[0]);
  if (++context.subqueryDepth > MAX_SUBQUERY_NESTING) {
    throw overLimit(`Subqueries nest deeper than ${MAX_SUBQUERY_NESTING} levels. Split the query with WITH.`, at);
  }
  const isTest = form === "exists" || form === "predicate";
  const frame = compileClauses(
    new Frame(context, new Map([...environment.scope].filter(([name]) => !isHidden(name)))),
    clauses,
    !isTest,
  );
  context.subqueryDepth--;
  if (isTest) return { sql: `(EXISTS (${frame.select([])}))`, type: BOOLEAN };
  if (form === "count") return { sql: `(${frame.select(["count(*)"])})`, type: INTEGER };
  if (clauses.at(-1)?.kind !== "return" || frame.variables.size !== 1)
    throw invalid("COLLECT { } must end by returning one column.", at);
  frame.seal();
  const [item] = frame.variables.values();
  const type = listOf(item.type);
  const gathered = { sql: `list(${after(reportGathered(context, item), item).sql}${orderBy(frame.order)})`, type };
  // The list is joined to the rows around the subquery.
  const checked = context.share([gathered], (list) => after(reportJoined(context, [list])!, list).sql);
  return { sql: `coalesce((${frame.select([checked])}), CAST([] AS ${sqlType(type)}))`, type };
}

function checkPredicate({ scope }: Environment, clause: Clause): void {
  if (clause.kind !== "match") return;
  for (const { variable, at } of clause.patterns.flatMap((pattern) => [...pattern.nodes, ...pattern.relationships])) {
    if (variable === undefined || scope.has(variable)) continue;
    throw invalid(
      `A pattern in a condition cannot introduce the variable ${variable}. Leave the name out, or use EXISTS { }.`,
      at,
    );
  }
}

/** `repeatsMatter` is false when the caller needs only the distinct rows. */
function compileClauses(frame: Frame, clauses: readonly Clause[], repeatsMatter: boolean): Frame {
  clauses.forEach((clause, index) => {
    if (++frame.context.clauseCount > MAX_CLAUSES) throw overLimit(`A query may have at most ${MAX_CLAUSES} clauses.`, clause.at);
    if (hasJoin(clause)) chargeForJoin(frame);
    if (clause.kind === "match") compileMatch(frame, clause, needsRepeats(clauses.slice(index + 1), repeatsMatter));
    else if (clause.kind === "unwind") compileUnwind(frame, clause);
    else compileProjection(frame, clause);
  });
  return frame;
}

function hasJoin(clause: Clause): boolean {
  let found = clause.kind === "match";
  visit(clause, (part) => void (found ||= part.kind === "subquery"));
  return found;
}

function chargeForJoin(frame: Frame): void {
  const condition = reportJoined(frame.context, frame.variables.values());
  if (!condition) return;
  frame.where.push(condition);
  frame.seal();
}

function needsRepeats(following: readonly Clause[], atEnd: boolean): boolean {
  for (const clause of following) {
    if (clause.kind === "match" || clause.kind === "unwind") continue;
    if (!countsRepeats(clause)) return false;
    if (clause.skip || clause.limit || aggregatesIn(clause.items).length > 0) return true;
  }
  return atEnd;
}

function compileUnwind(frame: Frame, { list: expression, variable, at }: Unwind): void {
  if (frame.scope.has(variable)) throw invalid(`The variable ${variable} is already defined. Choose another name.`, at);
  const { context, scope } = frame;
  // A list is not copied, only numbered.
  const value = compileExpression({ context, scope, copies: 0 }, expression);
  // Anything but a list or null unwinds to itself.
  const present = ({ sql, type }: Value): string => `(CASE WHEN ${sql} IS NOT NULL THEN ${makeList([{ sql, type }]).sql} END)`;
  const list = isList(value.type)
    ? value
    : { sql: context.share([charged(context, value, 1)], present), type: listOf(value.type) };
  expectKind(list, ["list"], "UNWIND", expression.at);
  const name = hiddenName("unwound");
  frame.variables.set(name, list);
  frame.seal();
  const unwound = readVariable(frame, name, at);
  const { sql } = unwound;
  frame.variables.delete(name);
  frame.variables.set(variable, { sql: `unnest(${sql})`, type: list.type.kind === "list" ? list.type.element : NULL });
  frame.order = [
    ...frame.order,
    { sql: `generate_subscripts(${after(reportLength(context, unwound), unwound).sql}, 1)`, descending: false },
  ];
  frame.seal();
}
