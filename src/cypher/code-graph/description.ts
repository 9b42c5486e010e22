// What a caller needs to write a query: labels and relationship types with their counts, properties, and examples.
import type { DuckDBConnection } from "@duckdb/node-api";
import { fromClause } from "../compile/entities.js";
import { type EntityTable, type GraphSchema, propertiesOf } from "../schema.js";

export interface SchemaDescription {
  readonly labels: Readonly<Record<string, number>>;
  readonly relationships: Readonly<Record<string, number>>;
  /** By the first label of each table, and under `relationship`. */
  readonly properties: Readonly<Record<string, readonly string[]>>;
  readonly remarks: readonly string[];
  readonly examples: readonly string[];
}

const REMARKS = [
  "A File has a Symbol's properties. package is the file's folder. name_only counts unbound references of the same name: they may reach the symbol, but are not relationships. usage is used, possible (doubt gives the cause) or unused.",
  "IMPORTS: File to File. DEFINES: File to each of its symbols. CONTAINS: Project or Language to File, File or symbol to direct member. HAS_METHOD: type to Method. CALLS_IMPLICITLY: by an operator, a loop or the like. HANDLES: Route to handler. RUNS: Route to middleware. REACHES: call through a value to what is passed there. REQUESTS: client or test to Route. RENDERS: to a template. TRIGGERS: sender to listener or job. READS, WRITES: to Table, Column, Field or Setting. MAPS: model or field to its Table or Column. MEMBER_OF: File or symbol to Module. ANNOTATES: Note to its target.",
  "One relationship per type and pair of nodes. Library symbols are not nodes. Top-level code calls from its File.",
];

const EXAMPLES = [
  "MATCH (a)-[:CALLS*1..3]->(b {name: 'save'}) RETURN DISTINCT a.id",
  "MATCH (f:Function|Method) WHERE f.usage = 'unused' RETURN f.id, f.exported",
  "MATCH (c:Class)-[:HAS_METHOD]->(m) RETURN c.id, count(m) AS methods ORDER BY methods DESC LIMIT 10",
  "MATCH p = shortestPath((f:File)-[:IMPORTS*1..4]->(f)) RETURN [n IN nodes(p) | n.path]",
];

export async function describeSchema(connection: DuckDBConnection, schema: GraphSchema): Promise<SchemaDescription> {
  async function count<Table extends EntityTable>(
    tables: readonly Table[],
    conditionsOf: (table: Table) => ReadonlyMap<string, string>,
  ): Promise<Record<string, number>> {
    const counts: Record<string, number> = {};
    for (const table of tables) {
      const conditions = [...conditionsOf(table)];
      const columns = conditions.map(([, condition]) => `count(*) FILTER (WHERE ${condition})`);
      const [row] = (await connection.runAndReadAll(`SELECT ${columns.join(", ")} ${fromClause(table, [])}`)).getRows();
      conditions.forEach(([name], index) => (counts[name] = (counts[name] ?? 0) + Number(row[index])));
    }
    return counts;
  }
  return {
    labels: await count(schema.nodes, (table) => table.labels),
    relationships: await count(schema.relationships, (table) => table.types),
    properties: {
      ...Object.fromEntries(schema.nodes.map((table) => [[...table.labels.keys()][0], propertiesOf([table])])),
      relationship: propertiesOf(schema.relationships),
    },
    remarks: REMARKS,
    examples: EXAMPLES,
  };
}
