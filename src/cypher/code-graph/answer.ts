// Answers a Cypher query over an open workspace.
import type { DuckDBConnection } from "@duckdb/node-api";
import { nameOfRoot } from "../../base/paths.js";
import { UsageError, messageOf } from "../../base/errors.js";
import { type Paging, takePage } from "../../retrieve/page.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Parameter } from "../compile/context.js";
import { MAX_PARAMETERS_LENGTH } from "../limits.js";
import { runCypher } from "../run.js";
import { type Json, toJson, toText } from "./cells.js";
import { type SchemaDescription, describeSchema } from "./description.js";
import { oncePerVersion } from "./once-per-version.js";
import { codeGraphSchema, PARTS } from "./schema.js";
import { fillStrangersTable } from "./strangers-table.js";
import { fillUsageTable, USAGE_PROPERTIES } from "./usage-table.js";

export interface QueryRequest extends Paging {
  readonly query?: string;
  /** A JSON object. */
  readonly parameters?: string;
  readonly timeout_ms?: number;
}

export interface QueryAnswer {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Json[])[];
  readonly truncated: boolean;
  /** Left out when the rows that are not shown could not be counted in time. */
  readonly total?: number;
  readonly warnings: readonly string[];
  /** The rows as text. A function, so that it stays out of the JSON. */
  readonly lines: () => string[];
}

const DEFAULT_ROWS = 200;
/** Calls run side by side, and a query needs its connection to itself. */
const lastJobs = new WeakMap<DuckDBConnection, Promise<unknown>>();
const findsParts = oncePerVersion(async (connection) => (await connection.runAndReadAll(`${PARTS} LIMIT 1`)).currentRowCount > 0);

export async function answerQuery(
  view: WorkspaceView,
  request: QueryRequest,
  signal?: AbortSignal,
): Promise<QueryAnswer | SchemaDescription> {
  const { query, limit, offset, room, timeout_ms: timeoutMs } = request;
  const parameters = parseParameters(request.parameters);
  const hasUsage = !query?.trim() || USAGE_PROPERTIES.test(query);
  return readInTurn(view, async (connection) => {
    const hasStrangers = await fillStrangersTable(connection, view);
    const hasParts = await findsParts(connection, view);
    const schema = codeGraphSchema(nameOfRoot(view.root), { hasUsage, hasStrangers, hasParts });
    if (!query?.trim()) return describeSchema(connection, schema);
    if (hasUsage) await fillUsageTable(connection, view);
    const result = await runCypher(connection, schema, query, {
      parameters,
      maxRows: limit ?? DEFAULT_ROWS,
      offset,
      timeoutMs,
      signal,
    });
    const page = takePage(
      result.rows,
      { limit, room },
      (row) => ({ row, text: row.map(toText).join("\t") }),
      ({ text }) => text,
    );
    return {
      columns: result.columns,
      rows: page.map(({ row }) => row.map(toJson)),
      truncated: result.truncated || page.length < result.rows.length,
      total: result.total,
      warnings: result.warnings,
      lines: () => page.map(({ text }) => text),
    };
  });
}

function readInTurn<Result>(view: WorkspaceView, job: (connection: DuckDBConnection) => Promise<Result>): Promise<Result> {
  return view.sql.read((connection) => {
    const start = (): Promise<Result> => job(connection);
    const result = Promise.resolve(lastJobs.get(connection)).then(start, start);
    lastJobs.set(connection, result);
    return result;
  });
}

function parseParameters(text = "{}"): Record<string, Parameter> {
  if (text.length > MAX_PARAMETERS_LENGTH)
    throw new UsageError(`"parameters" may have at most ${MAX_PARAMETERS_LENGTH} characters.`);
  const advice = `"parameters" must be a JSON object, such as {"name": "total"}`;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text, (_, value: unknown) => (Number.isSafeInteger(value) ? BigInt(value as number) : value));
  } catch (error) {
    throw new UsageError(`${advice}: ${messageOf(error)}`);
  }
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) throw new UsageError(`${advice}.`);
  return parsed as Record<string, Parameter>;
}
