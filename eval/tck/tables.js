// Lays a small graph out as SQL tables, and describes them to the compiler.
import { quote } from "#dist/cypher/compile/context.js";
import { BOOLEAN, FLOAT, INTEGER, NULL, STRING, listOf, sqlType, unifyAll } from "#dist/cypher/compile/types.js";
import { UnloadableError } from "./setup.js";

/** Replaces the connection's previous graph. Entities whose properties differ in type go to different tables. */
export async function loadGraph(connection, graph) {
  const statements = [];
  const store = (name, entities, ends) =>
    partition(entities).map(({ types, members }, index) => {
      const columns = [...types];
      const rows = members.map((entity) => [
        entities.indexOf(entity),
        ...ends(entity),
        literal(entity.labels),
        ...columns.map(([key]) => literal(entity.properties.get(key) ?? null)),
      ]);
      const from = `${name}_${index}`;
      const definitions = columns.map(([, type], place) => `, v${place} ${sqlType(type)}`).join("");
      statements.push(`CREATE OR REPLACE TABLE ${from} (id BIGINT, source BIGINT, target BIGINT, tags VARCHAR[]${definitions})`);
      statements.push(`INSERT INTO ${from} VALUES ${rows.map((row) => `(${row.join(", ")})`).join(", ")}`);
      return {
        table: { from, key: "id", properties: new Map(columns.map(([key, type], place) => [key, { sql: `v${place}`, type }])) },
        tags: new Map(members.flatMap(({ labels }) => labels.map((label) => [label, `list_contains(tags, ${quote(label)})`]))),
      };
    });
  const nodes = store("nodes", graph.nodes, () => ["NULL", "NULL"]);
  const relationships = store("relationships", graph.relationships, ({ source, target }) => [source.key, target.key]);
  if (statements.length > 0) await connection.run(statements.join("; "));
  return {
    nodes: nodes.map(({ table, tags }) => ({ ...table, labels: tags })),
    relationships: relationships.map(({ table, tags }) => ({ ...table, source: "source", target: "target", types: tags })),
  };
}

function partition(entities) {
  const parts = [];
  for (const entity of entities) {
    const types = [...entity.properties].map(([key, value]) => [key, typeOf(value)]);
    let part = parts.find((other) => types.every(([key, type]) => sqlType(other.types.get(key) ?? type) === sqlType(type)));
    if (!part) parts.push((part = { types: new Map(), members: [] }));
    for (const [key, type] of types) part.types.set(key, type);
    part.members.push(entity);
  }
  return parts;
}

function typeOf(value) {
  if (!Array.isArray(value)) return { boolean: BOOLEAN, bigint: INTEGER, number: FLOAT, string: STRING }[typeof value] ?? NULL;
  const element = unifyAll(value.map(typeOf));
  if (!element) throw new UnloadableError("a property is a list of mixed types");
  return listOf(element);
}

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return typeof value === "string" ? quote(value) : typeof value === "number" ? `CAST('${value}' AS DOUBLE)` : String(value);
}
