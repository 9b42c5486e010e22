// The graph as tables for other programs. Rows come in order of path and position.
import { nameOfRoot } from "../base/paths.js";
import { NO_SYMBOL, type Graph, type GraphFile, type GraphSymbol, type SymbolRef } from "../graph/graph.js";
import { modifierNames } from "../graph/vocabulary.js";
import type { ParquetTable } from "../store/parquet.js";
import type { WorkspaceView } from "./view.js";

export const EXPORT_TABLES = ["symbols", "references", "files", "interfaces"] as const;

export interface ExportRequest {
  readonly table: (typeof EXPORT_TABLES)[number];
  readonly format: "jsonl" | "parquet";
  /** The absolute path of the Parquet file. */
  readonly out?: string;
}

const CHUNK_CHARACTERS = 64 * 1024;
const [TEXT, NUMBER, FLAG] = ["VARCHAR", "INTEGER", "BOOLEAN"] as const;

interface Table {
  readonly rows: (view: WorkspaceView, signal: AbortSignal) => Iterable<object> | Promise<Iterable<object>>;
  readonly columns: ParquetTable["columns"];
}

// prettier-ignore
const TABLES: Record<ExportRequest["table"], Table> = {
  symbols: {
    rows: byFile(symbolRows),
    columns: {
      id: TEXT, name: TEXT, qualified_name: TEXT, kind: TEXT, language: TEXT, file: TEXT, line: NUMBER, column: NUMBER,
      start_line: NUMBER, end_line: NUMBER, container: TEXT, modifiers: "VARCHAR[]", is_test: FLAG, signature: TEXT, doc: TEXT,
    },
  },
  references: {
    rows: byFile(referenceRows),
    columns: {
      file: TEXT, line: NUMBER, column: NUMBER, name: TEXT, kind: TEXT, confidence: TEXT, from: TEXT, to: TEXT, to_file: TEXT,
      to_line: NUMBER, link: TEXT,
    },
  },
  files: {
    rows: byFile(fileRows),
    columns: { path: TEXT, language: TEXT, lines: NUMBER, is_test: FLAG, is_generated: FLAG, symbols: NUMBER, problems: NUMBER },
  },
  interfaces: {
    rows: async (view) => (await import("./interfaces.js")).interfaceRows(view),
    columns: {
      repository: TEXT, role: TEXT, kind: TEXT, protocol: TEXT, name: TEXT, method: TEXT, host: TEXT, pattern: TEXT,
      steps: NUMBER, bucket: TEXT, file: TEXT, line: NUMBER, symbol: TEXT,
    },
  },
};

/** Gives JSON lines in chunks. A Parquet export writes its file and gives nothing. */
export async function* runExport(request: ExportRequest, view: WorkspaceView, signal: AbortSignal): AsyncIterable<string> {
  const table = TABLES[request.table];
  const rows = await table.rows(view, signal);
  if (request.format === "parquet") {
    const { writeParquet } = await import("../store/parquet.js");
    return void (await writeParquet(request.out!, { workspace: nameOfRoot(view.root), columns: table.columns, rows }, signal));
  }
  let chunk = "";
  for (const row of rows) {
    chunk += `${JSON.stringify(row)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk) yield chunk;
}

function byFile(rowsOf: (graph: Graph, file: GraphFile) => object[]): Table["rows"] {
  return function* ({ graph }, signal) {
    for (const file of graph.files()) {
      signal.throwIfAborted();
      yield* rowsOf(graph, file);
    }
  };
}

function fileRows(_graph: Graph, file: GraphFile): object[] {
  const { path, language, lineCount, isTest, isGenerated, symbols, problems } = file;
  return [
    {
      path,
      language,
      lines: lineCount,
      is_test: isTest,
      is_generated: isGenerated,
      symbols: symbols.length - 1,
      problems: problems.length,
    },
  ];
}

function symbolRows(graph: Graph, file: GraphFile): object[] {
  return [...file.symbols].slice(1).map((ref) => {
    const symbol = graph.symbol(ref);
    return {
      id: symbol.id,
      name: symbol.name,
      qualified_name: symbol.qualifiedName,
      kind: symbol.kind,
      language: file.language,
      file: file.path,
      line: symbol.line,
      column: symbol.column,
      start_line: symbol.startLine,
      end_line: symbol.endLine,
      container: graph.symbol(graph.container(ref)).id,
      modifiers: modifierNames(symbol.modifiers),
      is_test: graph.isTest(ref),
      signature: symbol.signature,
      doc: symbol.doc,
    };
  });
}

function referenceRows(graph: Graph, file: GraphFile): object[] {
  const known = new Map<SymbolRef, GraphSymbol>();
  const symbolOf = (ref: SymbolRef): GraphSymbol => known.get(ref) ?? known.set(ref, graph.symbol(ref)).get(ref)!;
  return graph.referencesIn(file).map(({ line, column, name, kind, confidence, from, to, link }) => {
    const target = to === NO_SYMBOL ? undefined : symbolOf(to);
    return {
      file: file.path,
      line,
      column,
      name,
      kind,
      confidence,
      from: symbolOf(from).id,
      to: target?.id ?? null,
      to_file: target?.file ?? null,
      to_line: target?.line ?? null,
      link: link ?? null,
    };
  });
}
