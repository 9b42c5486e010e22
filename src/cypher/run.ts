// Runs a read-only Cypher query on a DuckDB connection, within its limits.
import { BIGINT, BOOLEAN, DOUBLE, type DuckDBConnection, type DuckDBType, VARCHAR } from "@duckdb/node-api";
import { messageOf } from "../errors.js";
import { type CompileOptions, RAISED } from "./compile/context.js";
import { type CompiledQuery, compileQuery } from "./compile/query.js";
import { CypherError, invalid, locate, overLimit } from "./errors.js";
import { DEFAULT_TIMEOUT_MS } from "./limits.js";
import { type ResultValue, decodeRows } from "./results.js";
import type { GraphSchema } from "./schema.js";

export interface RunOptions extends CompileOptions {
  /** Applies to the finished result, after aggregation and ordering. */
  readonly maxRows: number;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export interface QueryResult {
  readonly columns: readonly string[];
  readonly rows: ResultValue[][];
  readonly truncated: boolean;
  /** Unknown when the rows were cut and counting the rest took too long. */
  readonly total?: number;
  readonly warnings: readonly string[];
}

const COUNT_TIMEOUT_MS = 500;
const INTERRUPT_INTERVAL_MS = 20;
const PARAMETER_TYPES: Readonly<Record<string, DuckDBType>> = { bigint: BIGINT, number: DOUBLE, boolean: BOOLEAN, string: VARCHAR };
const NARROW = "Anchor the pattern on a name, lower its hops, or return DISTINCT ends instead of every path.";

/** Nothing else may use the connection meanwhile, because a limit interrupts whatever runs on it. */
export async function runCypher(connection: DuckDBConnection, schema: GraphSchema, text: string, options: RunOptions): Promise<QueryResult> {
  const { maxRows, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const { sql, parameters, columns, types, warnings } = compile(text, schema, options);
  const deadline = performance.now() + timeoutMs;

  async function fetch(statement: string, values: CompiledQuery["parameters"] = {}, until = deadline): Promise<unknown[][]> {
    const isOver = (): boolean => signal?.aborted === true || performance.now() > until;
    // An interrupt that comes before execution starts is lost, so it is repeated.
    const timer = setInterval(() => isOver() && connection.interrupt(), INTERRUPT_INTERVAL_MS);
    try {
      const valueTypes = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, PARAMETER_TYPES[typeof value]]));
      return (await connection.runAndReadAll(statement, values, valueTypes)).getRowsJS();
    } catch (error) {
      // A fault of the database is not the query's, and its owner may be able to recover from it.
      if (/^(IO|FATAL|Serialization|Data Corruption) Error/i.test(messageOf(error))) throw error;
      if (signal?.aborted) throw overLimit("The query was cancelled.");
      throw isOver() ? overLimit(`The query was stopped after ${timeoutMs} ms. ${NARROW}`) : explain(messageOf(error));
    } finally {
      clearInterval(timer);
    }
  }

  const found = await fetch(`${sql} LIMIT ${maxRows + 1}`, parameters);
  const rows = await decodeRows(found.slice(0, maxRows), types, schema, fetch);
  if (found.length <= maxRows) return { columns, rows, truncated: false, total: rows.length, warnings };
  // The rows are an answer even if the rest cannot be counted.
  const total = await fetch(`SELECT count(*) FROM (${sql})`, parameters, Math.min(deadline, performance.now() + COUNT_TIMEOUT_MS)).then(
    ([[count]]) => Number(count),
    () => undefined,
  );
  return { columns, rows, truncated: true, total, warnings };
}

function compile(text: string, schema: GraphSchema, options: CompileOptions): CompiledQuery {
  try {
    return compileQuery(text, schema, options);
  } catch (error) {
    if (error instanceof RangeError) throw overLimit("The query is too complex. Split it into smaller ones.");
    throw error instanceof CypherError ? locate(error, text) : error;
  }
}

function explain(message: string): CypherError {
  const [line] = message.split("\n");
  for (const reason of ["invalid", "limit"] as const) {
    if (line.includes(RAISED[reason])) return new CypherError(reason, line.slice(line.indexOf(RAISED[reason]) + RAISED[reason].length));
  }
  if (/Out of Memory/i.test(line)) return overLimit(`The query ran out of memory. ${NARROW}`);
  if (/expression depth/i.test(line)) return overLimit("The query nests too deeply. Split it with WITH.");
  if (/Division by zero/i.test(line)) return invalid("Division by zero. Guard the divisor with CASE, or divide floats.");
  const detail = /(?:Invalid Input|Out of Range|Conversion) Error: (.*)|(LIMIT\/OFFSET.*)/.exec(line);
  if (detail) return invalid(`A value or a regular expression in the query is not valid: ${(detail[1] ?? detail[2]).slice(0, 200)}`);
  return new CypherError("internal", `The database could not run this query (${line.slice(0, 200)}). Try it in simpler steps, joined by WITH.`);
}
