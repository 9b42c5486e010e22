// The table behind the properties `usage` and `doubt`. Any edit can change any verdict, so it is filled only for a query
// that asks, and is never stored.
import type { DuckDBConnection } from "@duckdb/node-api";
import { setImmediate } from "node:timers/promises";
import type { Source } from "../../retrieve/usage/mentions.js";
import { verdictsOf } from "../../retrieve/usage/verdict.js";
import { oncePerVersion } from "./once-per-version.js";

export const USAGE_PROPERTIES = /\b(?:usage|doubt)\b/;
/** Other calls get their turn after so many. */
const FILES_PER_STEP = 200;

export const fillUsageTable = oncePerVersion(fill);

/** A symbol that is used has no row. */
async function fill(connection: DuckDBConnection, source: Source): Promise<void> {
  const { graph } = source;
  const verdicts = verdictsOf(source);
  await connection.run("CREATE OR REPLACE TEMP TABLE doubts (ref INTEGER, cause VARCHAR)");
  const appender = await connection.createAppender("doubts", "main", "temp");
  for (const [index, { symbols }] of graph.files().entries()) {
    if (index % FILES_PER_STEP === 0) await setImmediate();
    for (const symbol of symbols) {
      if (graph.mainDeclaration(symbol) !== symbol || verdicts.isUsed(symbol)) continue;
      appender.appendInteger(symbol);
      appender.appendVarchar(verdicts.firstDoubt(symbol)?.cause ?? "");
      appender.endRow();
    }
  }
  appender.closeSync();
}
