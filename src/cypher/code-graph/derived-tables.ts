// The store keeps one row for each reference, and Cypher wants one relationship for each pair of nodes. Those are worked
// out into temporary tables by the first query after a change, so that indexing pays nothing for them.
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Graph } from "../../graph/graph.js";
import { type ReferenceKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import { quote } from "../compile/context.js";

const REFERENCE_TYPES: Readonly<Partial<Record<ReferenceKind, string>>> = {
  call: "CALLS",
  use: "USES",
  type: "USES_TYPE",
  extends: "EXTENDS",
  implements: "IMPLEMENTS",
  overrides: "OVERRIDES",
  handles: "HANDLES",
};

/** `cypher_edges.type` is an index into this list. */
export const EDGE_TYPES: readonly string[] = [...Object.values(REFERENCE_TYPES), "IMPORTS", "DEFINES", "CONTAINS", "HAS_METHOD"];

const code = (type: string): number => EDGE_TYPES.indexOf(type);
const typeOfKind = Object.entries(REFERENCE_TYPES).map(([kind, type]) => `WHEN r.kind = ${quote(kind)} THEN ${code(type)}`);

const BUILD = `
  CREATE OR REPLACE TEMP TABLE cypher_secondary AS
    SELECT source AS ref, min(target) AS main FROM "references" WHERE kind = 'declares' AND target >= 0 AND target <> source GROUP BY source;
  CREATE OR REPLACE TEMP TABLE cypher_name_only AS
    SELECT name, count(*) AS total FROM "references" WHERE confidence = 'name_only' GROUP BY name;
  CREATE OR REPLACE TEMP TABLE cypher_edges AS
    WITH mains AS (
      SELECT s.ref, coalesce(d.main, s.ref) AS main, s.file_ref, s.parent, s.kind FROM symbols s LEFT JOIN cypher_secondary d USING (ref)
    ), owners AS (
      SELECT source AS ref, min(target) AS owner FROM "references" WHERE kind = 'member_of' AND target >= 0 GROUP BY source
    ), members AS (
      SELECT c.main AS source, m.ref AS target, c.kind AS container_kind, m.kind
      FROM mains m LEFT JOIN owners o USING (ref) JOIN mains c ON c.ref = coalesce(o.owner, m.parent) WHERE m.ref = m.main
    ), sites AS (
      SELECT CASE ${typeOfKind.join(" ")} END AS type, a.main AS source, b.main AS target, r.confidence = 'exact' AS is_exact
      FROM "references" r JOIN mains a ON a.ref = r.source JOIN mains b ON b.ref = r.target
      UNION ALL SELECT ${code("IMPORTS")}, r.file_ref, b.file_ref, r.confidence = 'exact'
      FROM "references" r JOIN symbols b ON b.ref = r.target WHERE r.kind = 'import' AND r.file_ref <> b.file_ref
      UNION ALL SELECT ${code("DEFINES")}, file_ref, ref, true FROM mains WHERE kind <> 'file' AND ref = main
      UNION ALL SELECT ${code("CONTAINS")}, source, target, true FROM members
      UNION ALL SELECT ${code("HAS_METHOD")}, source, target, true FROM members
      WHERE kind IN ('method', 'constructor') AND container_kind IN (${[...TYPE_KINDS].map(quote).join(", ")})
    )
    SELECT CAST(type AS TINYINT) AS type, CAST(source AS BIGINT) AS source, CAST(target AS BIGINT) AS target,
      CAST(count(*) AS INTEGER) AS count, bool_or(is_exact) AS is_exact
    FROM sites WHERE type IS NOT NULL GROUP BY ALL ORDER BY type, source, target;`;

const builtFor = new WeakMap<DuckDBConnection, { graph: Graph; version: number }>();

/** The store's tables must match the graph. */
export async function deriveTables(connection: DuckDBConnection, graph: Graph): Promise<void> {
  const { version } = graph;
  const built = builtFor.get(connection);
  if (built?.graph === graph && built.version === version) return;
  builtFor.delete(connection);
  await connection.run(BUILD);
  builtFor.set(connection, { graph, version });
}
