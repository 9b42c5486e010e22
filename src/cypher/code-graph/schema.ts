// The code graph, described to the Cypher compiler.
import { Modifier, type ReferenceKind, type SymbolKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import { quote } from "../compile/context.js";
import { BOOLEAN, FLOAT, INTEGER, STRING, type Type, listOf } from "../compile/types.js";
import type { GraphSchema, NodeTable, Property, RelationshipTable } from "../schema.js";

const KINDS_OF_LABEL: Readonly<Record<string, readonly SymbolKind[]>> = {
  File: ["file"],
  Function: ["function", "listener"],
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
  Table: ["table"],
  Column: ["column"],
  Setting: ["setting"],
  Extension: ["extension"],
};

const KIND_OF_TYPE: Readonly<Record<string, ReferenceKind>> = {
  CALLS: "call",
  CALLS_IMPLICITLY: "implicit",
  IMPORTS: "import",
  USES: "use",
  USES_TYPE: "type",
  EXTENDS: "extends",
  IMPLEMENTS: "implements",
  OVERRIDES: "overrides",
  HANDLES: "handles",
  REQUESTS: "requests",
  RUNS: "runs",
  REACHES: "reaches",
  RENDERS: "renders",
  TRIGGERS: "triggers",
  READS: "reads",
  WRITES: "writes",
  MAPS: "maps",
};

/** A symbol's key is its ref. Every other table has a range of keys of its own, above the refs. */
const RANGE = 2 ** 40;
const PROJECT_KEY = `CAST(${RANGE} AS BIGINT)`;
const LANGUAGES = `(SELECT language, ${2 * RANGE} + row_number() OVER (ORDER BY language) AS node FROM files GROUP BY language)`;
const MODULES = `(SELECT module, ${3 * RANGE} + row_number() OVER (ORDER BY module) AS node FROM modules GROUP BY module)`;
const NOTES = `(SELECT *, ${4 * RANGE} + row_number() OVER (ORDER BY id) AS node FROM notes)`;

function kindIn(alias: string, kinds: Iterable<string>): string {
  return `${alias}.kind IN (${[...kinds].map(quote).join(", ")})`;
}

function typed(type: Type, columns: Readonly<Record<string, string>>): [string, Property][] {
  return Object.entries(columns).map(([name, sql]) => [name, { sql: type === INTEGER ? `CAST(${sql} AS BIGINT)` : sql, type }]);
}

const NAMESAKES = `(SELECT count(*) FROM "references" other WHERE other.confidence = 'name_only' AND other.name = s.name)`;
const plainSymbols: NodeTable = {
  from: "symbols s",
  where: "s.is_main",
  key: "s.ref",
  labels: new Map([
    ["Symbol", "s.kind <> 'file'"],
    ...Object.entries(KINDS_OF_LABEL).map(([label, kinds]) => [label, kindIn("s", kinds)] as const),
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
      name_only: NAMESAKES,
    }),
    ...typed(FLOAT, { rank: "coalesce((SELECT max(rank) FROM ranks other WHERE other.ref = s.ref), 0)" }),
    ...typed(BOOLEAN, { exported: "s.exported", is_test: "s.is_test" }),
    ...(["static", "private", "abstract", "async", "deprecated"] as const).flatMap((name) =>
      typed(BOOLEAN, { [`is_${name}`]: `(s.modifiers & ${Modifier[name]}) <> 0` }),
    ),
  ]),
};

const CAUSE = "(SELECT max(cause) FROM temp.doubts other WHERE other.ref = s.ref)";
const USAGE = typed(STRING, {
  usage: `CASE coalesce(length(${CAUSE}), -1) WHEN -1 THEN 'used' WHEN 0 THEN 'unused' ELSE 'possible' END`,
  doubt: `nullif(${CAUSE}, '')`,
});
const NEAR_NAMESAKES = typed(INTEGER, {
  name_only: `${NAMESAKES} - coalesce((SELECT max(count) FROM temp.strangers other WHERE other.ref = s.ref), 0)`,
});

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
  from: "edges e",
  key: "e.rowid",
  source: "e.source",
  target: "e.target",
  types: new Map(Object.entries(KIND_OF_TYPE).map(([type, kind]) => [type, kindIn("e", [kind])])),
  properties: new Map([
    ...typed(INTEGER, { count: "e.count" }),
    ...typed(STRING, { confidence: "CAST(e.confidence AS VARCHAR)" }),
  ]),
};

/** The sources that may have rows in several files. */
export const PARTS = "SELECT e.source FROM edges e JOIN symbols s ON s.ref = e.source WHERE s.file_ref <> e.file_ref";
const joinedEdges: RelationshipTable = {
  ...edges,
  from: `(SELECT rowid, source, target, kind, confidence, count FROM edges WHERE source NOT IN (${PARTS}) UNION ALL
    SELECT min(rowid), source, target, kind, min(confidence), sum(count) FROM edges WHERE source IN (${PARTS})
    GROUP BY source, target, kind) e`,
};

/** Relationships that follow from how the code is laid out. Each has a symbol at one end, and a node of `other` at the other. */
interface Structure extends Pick<RelationshipTable, "from" | "where" | "source" | "target"> {
  readonly type: string;
  readonly other: NodeTable;
  /** Tells its rows apart, and is below RANGE. */
  readonly row: string;
}

/** Each costs something, so a query gets only those that it needs. */
export interface SchemaOptions {
  /** Needs `fillUsageTable`. */
  readonly hasUsage?: boolean;
  /** What `fillStrangersTable` returned. */
  readonly hasStrangers?: boolean;
  /** Whether `PARTS` finds any. */
  readonly hasParts?: boolean;
}

export function codeGraphSchema(projectName: string, { hasUsage, hasStrangers, hasParts }: SchemaOptions = {}): GraphSchema {
  const ofSymbols = new Map([...plainSymbols.properties, ...(hasUsage ? USAGE : []), ...(hasStrangers ? NEAR_NAMESAKES : [])]);
  const symbols = { ...plainSymbols, properties: ofSymbols };
  const project = namedNodes("Project", "(SELECT 1)", PROJECT_KEY, quote(projectName));
  const toMember = { other: symbols, from: "symbols s", where: "s.is_main AND s.kind <> 'file'", row: "s.ref", target: "s.ref" };
  const toFile = { type: "CONTAINS", row: "ref", target: "ref" };
  const structures: Structure[] = [
    { ...toMember, type: "DEFINES", source: "s.file_ref" },
    { ...toMember, type: "CONTAINS", source: "s.container" },
    {
      ...toMember,
      type: "HAS_METHOD",
      from: "symbols s JOIN symbols owner ON owner.ref = s.container",
      where: `s.is_main AND ${kindIn("s", KINDS_OF_LABEL.Method)} AND ${kindIn("owner", TYPE_KINDS)}`,
      source: "s.container",
    },
    { ...toFile, other: project, from: "files", source: PROJECT_KEY },
    { ...toFile, other: languages, from: `files JOIN ${LANGUAGES} USING (language)`, source: "node" },
    {
      type: "MEMBER_OF",
      other: modules,
      from: `symbols s JOIN modules USING (file_ref) JOIN ${MODULES} USING (module)`,
      where: "s.is_main",
      row: "s.ref",
      source: "s.ref",
      target: "node",
    },
    {
      type: "ANNOTATES",
      other: notes,
      from: `${NOTES} n JOIN symbols s ON s.ref = n.symbol`,
      where: "s.is_main",
      row: `node % ${RANGE}`,
      source: "node",
      target: "s.ref",
    },
  ];
  const properties = new Map([...typed(INTEGER, { count: "1" }), ...typed(STRING, { confidence: "'exact'" })]);
  const structural = structures.map(({ type, other, row, ...sql }, index): RelationshipTable => {
    return {
      ...sql,
      key: `${(index + 1) * RANGE} + ${row}`,
      types: new Map([[type, "true"]]),
      properties,
      ends: [symbols, other],
    };
  });
  return {
    nodes: [symbols, project, languages, modules, notes],
    relationships: [{ ...(hasParts ? joinedEdges : edges), ends: [symbols] }, ...structural],
  };
}
