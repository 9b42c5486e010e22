// Runs a read-only Cypher query on a DuckDB connection, within its limits.
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  type DuckDBConnection,
  type DuckDBMaterializedResult,
  type DuckDBType,
  JSDuckDBValueConverter,
  VARCHAR,
} from "@duckdb/node-api";
import { messageOf } from "../base/errors.js";
import { type CompileOptions, RAISED } from "./compile/context.js";
import { type CompiledQuery, compileQuery } from "./compile/query.js";
import { CypherError, invalid, locate, overLimit } from "./errors.js";
import { DEFAULT_TIMEOUT_MS, MAX_RESULT_PARTS, MAX_ROWS } from "./limits.js";
import { Meter, OUT_OF_MEMORY } from "./meter.js";
import { type ResultValue, decodeRows } from "./results.js";
import type { GraphSchema } from "./schema.js";

export interface RunOptions extends CompileOptions {
  /** Applies to the finished result, after aggregation and ordering. */
  readonly maxRows: number;
  /** Rows of the finished result to leave out first. */
  readonly offset?: number;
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
const PARAMETER_TYPES: Readonly<Record<string, DuckDBType>> = {
  bigint: BIGINT,
  number: DOUBLE,
  boolean: BOOLEAN,
  string: VARCHAR,
};

/** Nothing else may use the connection meanwhile: a limit interrupts whatever runs on it, and the query waits on this thread. */
export async function runCypher(
  connection: DuckDBConnection,
  schema: GraphSchema,
  text: string,
  options: RunOptions,
): Promise<QueryResult> {
  const { maxRows, offset = 0, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const { sql, parameters, columns, types, warnings, charges } = compile(text, schema, options);
  const deadline = performance.now() + timeoutMs;
  const startBytes = process.memoryUsage.rss();

  async function execute(
    statement: string,
    values: CompiledQuery["parameters"] = {},
    until = deadline,
  ): Promise<DuckDBMaterializedResult> {
    const meter = new Meter(charges, { timeoutMs, until, startBytes, signal });
    meter.listenTo(connection);
    // An interrupt that comes before execution starts is lost, so it is repeated.
    const timer = setInterval(() => meter.check() || connection.interrupt(), INTERRUPT_INTERVAL_MS);
    try {
      const valueTypes = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, PARAMETER_TYPES[typeof value]]));
      return await connection.run(statement, values, valueTypes);
    } catch (error) {
      // A fault of the database is not the query's, and its owner may be able to recover from it.
      if (/^(IO|FATAL|Serialization|Data Corruption) Error/i.test(messageOf(error))) throw error;
      throw meter.stopped ? overLimit(meter.stopped) : explain(messageOf(error));
    } finally {
      clearInterval(timer);
    }
  }

  async function countAll(): Promise<number | undefined> {
    const until = Math.min(deadline, performance.now() + COUNT_TIMEOUT_MS);
    // The rows are an answer even if the rest cannot be counted.
    const result = await execute(`SELECT count(*) FROM (${sql})`, parameters, until).catch(() => undefined);
    return result && Number((await result.getRows())[0][0]);
  }

  // Asking for more rows than are shown tells most totals without a second run.
  const counted = Math.max(maxRows, MAX_ROWS);
  const found = await execute(`${sql} LIMIT ${counted + 1}${offset ? ` OFFSET ${offset}` : ""}`, parameters);
  const rows = await decodeRows(firstRows(found, maxRows), types, schema, async (lookup) => (await execute(lookup)).getRowsJS());
  const total = found.rowCount <= counted && (found.rowCount || !offset) ? offset + found.rowCount : await countAll();
  return { columns, rows, truncated: rows.length < found.rowCount, total, warnings };
}

/** Stops early at rows so large that more of them would strain the heap. */
function firstRows(result: DuckDBMaterializedResult, maxRows: number): unknown[][] {
  const rows: unknown[][] = [];
  let parts = 0;
  for (let index = 0; index < result.chunkCount; index++) {
    const chunk = result.getChunk(index);
    for (let place = 0; place < chunk.rowCount; place++) {
      if (rows.length === maxRows || parts > MAX_RESULT_PARTS) return rows;
      const row = chunk.convertRowValues(place, JSDuckDBValueConverter);
      rows.push(row);
      parts += partsOf(row);
    }
  }
  return rows;
}

function partsOf(value: unknown): number {
  if (typeof value === "string") return 1 + value.length / 16;
  return typeof value === "object" && value !== null
    ? Object.values(value).reduce((sum: number, item) => sum + partsOf(item), 1)
    : 1;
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
    if (line.includes(RAISED[reason]))
      return new CypherError(reason, line.slice(line.indexOf(RAISED[reason]) + RAISED[reason].length));
  }
  if (/Out of Memory/i.test(line)) return overLimit(OUT_OF_MEMORY);
  if (/expression depth/i.test(line)) return overLimit("The query nests too deeply. Split it with WITH.");
  if (/Division by zero/i.test(line)) return invalid("Division by zero. Guard the divisor with CASE, or divide floats.");
  const detail = /(?:Invalid Input|Out of Range|Conversion) Error: (.*)|(LIMIT\/OFFSET.*)/.exec(line);
  if (detail)
    return invalid(`A value or a regular expression in the query is not valid: ${(detail[1] ?? detail[2]).slice(0, 200)}`);
  return new CypherError(
    "internal",
    `The database could not run this query (${line.slice(0, 200)}). Try it in simpler steps, joined by WITH.`,
  );
}
