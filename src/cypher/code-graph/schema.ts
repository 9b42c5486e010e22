// The code graph, described to the Cypher compiler.
import { Modifier, type SymbolKind } from "../../graph/vocabulary.js";
import { quote } from "../compile/context.js";
import { BOOLEAN, FLOAT, INTEGER, STRING, type Type, listOf } from "../compile/types.js";
import type { GraphSchema, NodeTable, Property, RelationshipTable } from "../schema.js";
import { EDGE_TYPES } from "./derived-tables.js";

const KINDS_OF_LABEL: Readonly<Record<string, readonly SymbolKind[]>> = {
  File: ["file"],
  Function: ["function"],
  Method: ["method", "constructor"],
  Constructor: ["constructor"],
  Class: ["class"],
  Interface: ["interface"],
  Struct: ["struct"],
  Enum: ["enum"],
  Type: ["type"],
  Field: ["field", "property", "enum_member"],
  Variable: ["variable", "constant"],
  Macro: ["macro"],
  Namespace: ["namespace"],
  Test: ["test"],
  Route: ["route"],
  Section: ["section"],
  Style: ["style"],
};

/** A symbol's key is its ref. Every other table has a range of keys of its own, above the refs. */
const RANGE = 2 ** 40;
const PROJECT_KEY = `CAST(${RANGE} AS BIGINT)`;
const LANGUAGES = `(SELECT language, ${2 * RANGE} + row_number() OVER (ORDER BY language) AS node FROM files GROUP BY language)`;
const MODULES = `(SELECT module, ${3 * RANGE} + row_number() OVER (ORDER BY module) AS node FROM modules GROUP BY module)`;
const NOTES = `(SELECT *, ${4 * RANGE} + row_number() OVER (ORDER BY id) AS node FROM notes)`;
const IS_MAIN = "NOT EXISTS (SELECT 1 FROM cypher_secondary other WHERE other.ref = s.ref)";

function typed(type: Type, columns: Readonly<Record<string, string>>): [string, Property][] {
  return Object.entries(columns).map(([name, sql]) => [name, { sql: type === INTEGER ? `CAST(${sql} AS BIGINT)` : sql, type }]);
}

const symbols: NodeTable = {
  from: "symbols s",
  where: IS_MAIN,
  key: "CAST(s.ref AS BIGINT)",
  labels: new Map([
    ["Symbol", "s.kind <> 'file'"],
    ...Object.entries(KINDS_OF_LABEL).map(([label, kinds]) => [label, `s.kind IN (${kinds.map(quote).join(", ")})`] as const),
  ]),
  properties: new Map([
    ...typed(STRING, {
      id: "s.id",
      name: "s.name",
      qualified_name: "s.qualified_name",
      kind: "CAST(s.kind AS VARCHAR)",
      file: "s.file",
      path: "s.file",
      package: "CASE WHEN contains(s.file, '/') THEN regexp_replace(s.file, '/[^/]*$', '') ELSE '.' END",
      language: "s.language",
      signature: "s.signature",
    }),
    ...typed(INTEGER, {
      line: "s.line",
      start_line: "s.start_line",
      end_line: "s.end_line",
      lines: "s.end_line - s.start_line + 1",
      name_only: "coalesce((SELECT max(total) FROM cypher_name_only other WHERE other.name = s.name), 0)",
    }),
    ...typed(FLOAT, { rank: "coalesce((SELECT max(rank) FROM ranks other WHERE other.ref = s.ref), 0)" }),
    ...typed(BOOLEAN, { exported: "s.exported", is_test: "s.is_test" }),
    ...(["static", "private", "abstract", "async", "deprecated"] as const).flatMap((name) =>
      typed(BOOLEAN, { [`is_${name}`]: `(s.modifiers & ${Modifier[name]}) <> 0` }),
    ),
  ]),
};

function namedNodes(label: string, from: string, key: string, name: string): NodeTable {
  return { from, key, labels: new Map([[label, "true"]]), properties: new Map(typed(STRING, { id: name, name })) };
}

const languages = namedNodes("Language", LANGUAGES, "node", "language");
const modules = namedNodes("Module", MODULES, "node", "module");
const notes: NodeTable = {
  from: NOTES,
  key: "node",
  labels: new Map([["Note", "true"]]),
  properties: new Map([
    ...typed(STRING, { id: "id", text: "text", target: "target", state: "state", created: "created", updated: "updated" }),
    ...typed(listOf(STRING), { tags: "tags" }),
  ]),
};

const edges: RelationshipTable = {
  from: "cypher_edges e",
  key: "e.rowid",
  source: "e.source",
  target: "e.target",
  types: new Map(EDGE_TYPES.map((type, code) => [type, `e.type = ${code}`])),
  properties: new Map([
    ...typed(INTEGER, { count: "e.count" }),
    ...typed(STRING, { confidence: "CASE WHEN e.is_exact THEN 'exact' ELSE 'inferred' END" }),
  ]),
  ends: [symbols],
};

/** Relationships between symbols and the nodes of one other table. */
function links(type: string, other: NodeTable, sql: Pick<RelationshipTable, "from" | "where" | "key" | "source" | "target">): RelationshipTable {
  const properties = new Map([...typed(INTEGER, { count: "1" }), ...typed(STRING, { confidence: "'exact'" })]);
  return { ...sql, types: new Map([[type, "true"]]), properties, ends: [symbols, other] };
}

export function codeGraphSchema(projectName: string): GraphSchema {
  const project = namedNodes("Project", "(SELECT 1)", PROJECT_KEY, quote(projectName));
  const ref = "CAST(ref AS BIGINT)";
  return {
    nodes: [symbols, project, languages, modules, notes],
    relationships: [
      edges,
      links("CONTAINS", project, { from: "files", key: `${RANGE} + ref`, source: PROJECT_KEY, target: ref }),
      links("CONTAINS", languages, { from: `files JOIN ${LANGUAGES} USING (language)`, key: `${2 * RANGE} + ref`, source: "node", target: ref }),
      links("MEMBER_OF", modules, {
        from: `symbols s JOIN modules USING (file_ref) JOIN ${MODULES} USING (module)`,
        where: IS_MAIN,
        key: `${3 * RANGE} + ref`,
        source: ref,
        target: "node",
      }),
      links("ANNOTATES", notes, {
        from: `${NOTES} n JOIN symbols s ON s.ref = n.symbol LEFT JOIN cypher_secondary d USING (ref)`,
        key: "node",
        source: "node",
        target: "CAST(coalesce(d.main, s.ref) AS BIGINT)",
      }),
    ],
  };
}
