// The tables. `ref`, `parent`, `source`, `target` and `symbol` are SymbolRefs, with -1 for none, and a file goes by the ref
// of its own symbol. No table has a key or an index: they would slow every write, and scans are quick.
import { CONFIDENCES, REFERENCE_KINDS, SYMBOL_KINDS } from "../graph/vocabulary.js";

const enumOf = (values: readonly string[]): string => `ENUM(${values.map((value) => `'${value}'`).join(", ")})`;

export const TABLES = {
  files: "ref INTEGER, path VARCHAR, language VARCHAR, is_test BOOLEAN, is_generated BOOLEAN, line_count INTEGER",
  /** Holds the files' own symbols and secondary declarations too. Signatures are seldom read, and zstd writes them quickest. */
  symbols: `ref INTEGER, id VARCHAR, name VARCHAR, qualified_name VARCHAR, kind ${enumOf(SYMBOL_KINDS)},
    file_ref INTEGER, file VARCHAR, language VARCHAR, parent INTEGER, line INTEGER, "column" INTEGER, start_line INTEGER,
    end_line INTEGER, signature VARCHAR USING COMPRESSION zstd, modifiers INTEGER,
    exported BOOLEAN, is_test BOOLEAN, container INTEGER, is_main BOOLEAN`,
  /** One row per site. The strongest confidence sorts first. */
  references: `file_ref INTEGER, source INTEGER, target INTEGER, kind ${enumOf(REFERENCE_KINDS)},
    confidence ${enumOf(CONFIDENCES)}, line INTEGER, "column" INTEGER, name VARCHAR`,
  /** The bound references, one row per kind and pair of main declarations in each file. An import joins two files. */
  edges: `file_ref INTEGER, source INTEGER, target INTEGER, kind ${enumOf(REFERENCE_KINDS)},
    confidence ${enumOf(CONFIDENCES)}, count INTEGER`,
  ranks: "ref INTEGER, rank DOUBLE",
  modules: "file_ref INTEGER, module VARCHAR",
  notes:
    "id VARCHAR, text VARCHAR, target VARCHAR, symbol INTEGER, state VARCHAR, tags VARCHAR[], created VARCHAR, updated VARCHAR",
  /** Tells this filling of the tables from any other. */
  stamp: "stamp VARCHAR",
} as const;
export type TableName = keyof typeof TABLES;

/** SQL that leaves the tables in place and empty. */
export function emptyTables(...names: TableName[]): string {
  return names.map((name) => `CREATE OR REPLACE TABLE "${name}" (${TABLES[name]});`).join("\n");
}

export const ALL_TABLES = Object.keys(TABLES) as TableName[];

export interface NoteRow {
  readonly id: string;
  readonly text: string;
  readonly target: string | null;
  readonly symbol: number;
  readonly state: string;
  readonly tags: readonly string[];
  readonly created: string;
  readonly updated: string;
}

export interface ModuleRow {
  /** The ref of the file's own symbol. */
  readonly file: number;
  readonly module: string;
}
