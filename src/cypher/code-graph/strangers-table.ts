// For the property `name_only`: how many references of a symbol's name lie in projects that cannot reach it. No stored table
// knows the projects, so this one is filled by the first query after a change.
import type { DuckDBConnection } from "@duckdb/node-api";
import { cached } from "../../base/cached.js";
import type { Graph } from "../../graph/graph.js";
import { type Reach, reachingByProject } from "../../retrieve/references.js";
import { oncePerVersion } from "./once-per-version.js";

const NAMED = `SELECT ref, name FROM symbols WHERE is_main AND name IN (SELECT name FROM "references" WHERE confidence = 'name_only')`;

/** Returns false, and makes no table, if the workspace has no unrelated projects. */
export const fillStrangersTable = oncePerVersion(async (connection: DuckDBConnection, { graph }: { readonly graph: Graph }) => {
  const samples = [...new Map(graph.files().map(({ path }) => [graph.projectOf(path), path])).values()];
  if (samples.every((a) => samples.every((b) => graph.areRelated(a, b)))) return false;
  const symbols = (await connection.runAndReadAll(NAMED)).getRows() as [number, string][];
  await connection.run("CREATE OR REPLACE TEMP TABLE strangers (ref INTEGER, count INTEGER)");
  const appender = await connection.createAppender("strangers", "main", "temp");
  const reachOf = reachingByProject(graph);
  const counts = new Map<Reach, Map<string, number>>();
  for (const [symbol, name] of symbols) {
    const reaches = reachOf(symbol);
    const byName = cached(counts, reaches, () => new Map<string, number>());
    const count = cached(
      byName,
      name,
      () => graph.unboundReferences(name).filter((one) => one.confidence === "name_only" && !reaches(one)).length,
    );
    if (!count) continue;
    appender.appendInteger(symbol);
    appender.appendInteger(count);
    appender.endRow();
  }
  appender.closeSync();
  return true;
});
