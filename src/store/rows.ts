// Turns the graph's blocks into the rows of the tables.
import { type DuckDBConnection, LIST, VARCHAR } from "@duckdb/node-api";
import { NO_SYMBOL } from "../graph/graph.js";
import { isTestCode, type MemoryGraph } from "../graph/memory-graph.js";
import { SYMBOL_SIZE, SYMBOL_TEXTS, SymbolField, SymbolText } from "../graph/outline-block.js";
import { confidenceIndexOf, DECLARES, kindIndexOf, Site, SITE_SIZE } from "../graph/reference-block.js";
import type { FileEntry } from "../graph/file-entry.js";
import { Modifier, REFERENCE_KINDS } from "../graph/vocabulary.js";
import { BulkWriter } from "./bulk-writer.js";
import type { ModuleRow, NoteRow } from "./schema.js";

const IMPORT = REFERENCE_KINDS.indexOf("import");

/** Each of these writes the rows of some files to one table. */
export type FileRows = (writer: BulkWriter, files: readonly FileEntry[], graph: MemoryGraph) => void;

export const writeFiles: FileRows = (writer, files) => {
  const [ref, isTest, isGenerated, lineCount] = writer.numbers;
  const [path, language] = writer.texts;
  for (const file of files) {
    const { row } = writer;
    ref[row] = file.symbols[0];
    path.set(row, Buffer.from(file.path));
    language.set(row, Buffer.from(file.language));
    isTest[row] = Number(file.isTest);
    isGenerated[row] = Number(file.isGenerated);
    lineCount[row] = file.lineCount;
    writer.endRow();
  }
};

export const writeSymbols: FileRows = (writer, files, graph) => {
  for (const file of files) writeSymbolsOf(writer, file, graph);
};

function writeSymbolsOf(writer: BulkWriter, file: FileEntry, graph: MemoryGraph): void {
  const [ref, kind, fileRef, parent, line, column, startLine, endLine, modifiers, exported, isTest, container, isMain] =
    writer.numbers;
  const [id, name, qualifiedName, path, language, signature] = writer.texts;
  const { symbols } = file;
  const { rows, text, starts } = file.outline;
  const idPrefix = Buffer.from(`${file.path}#`);
  for (let index = 0; index < symbols.length; index++) {
    const { row } = writer;
    const at = index * SYMBOL_SIZE;
    const texts = index * SYMBOL_TEXTS;
    const traits = rows[at + SymbolField.traits];
    ref[row] = symbols[index];
    kind[row] = traits & 0xff;
    fileRef[row] = symbols[0];
    parent[row] = index === 0 ? -1 : symbols[rows[at + SymbolField.parent]];
    line[row] = rows[at + SymbolField.line];
    column[row] = rows[at + SymbolField.column];
    startLine[row] = rows[at + SymbolField.startLine];
    endLine[row] = rows[at + SymbolField.endLine];
    modifiers[row] = traits >> 8;
    exported[row] = (traits >> 8) & Modifier.exported ? 1 : 0;
    isTest[row] = isTestCode(file, index) ? 1 : 0;
    container[row] = graph.container(symbols[index]);
    isMain[row] = graph.mainDeclaration(symbols[index]) === symbols[index] ? 1 : 0;
    id.set(row, idPrefix, 0, index === 0 ? idPrefix.length - 1 : idPrefix.length);
    if (index > 0) id.extend(row, text, starts[texts + file.outline.firstTextOfId(index)], starts[texts + SymbolText.tag + 1]);
    name.set(row, text, starts[texts + SymbolText.name], starts[texts + SymbolText.name + 1]);
    qualifiedName.set(row, text, starts[texts + SymbolText.qualifier], starts[texts + SymbolText.name + 1]);
    signature.set(row, text, starts[texts + SymbolText.signature], starts[texts + SymbolText.signature + 1]);
    if (index === 0 || row === 0) {
      path.set(row, idPrefix, 0, idPrefix.length - 1);
      language.set(row, Buffer.from(file.language));
    } else {
      path.repeatPrevious(row);
      language.repeatPrevious(row);
    }
    writer.endRow();
  }
}

export const writeReferences: FileRows = (writer, files) => {
  const [fileRef, source, target, kind, confidence, line, column] = writer.numbers;
  const [name] = writer.texts;
  for (const { symbols, references } of files) {
    const { rows, nameText, nameStarts } = references!;
    for (let at = 0; at < rows.length; at += SITE_SIZE) {
      const { row } = writer;
      fileRef[row] = symbols[0];
      source[row] = rows[at + Site.from];
      target[row] = rows[at + Site.to];
      kind[row] = kindIndexOf(rows[at + Site.traits]);
      confidence[row] = confidenceIndexOf(rows[at + Site.traits]);
      line[row] = rows[at + Site.line];
      column[row] = rows[at + Site.column];
      name.set(row, nameText, nameStarts[rows[at + Site.name]], nameStarts[rows[at + Site.name] + 1]);
      writer.endRow();
    }
  }
};

export const writeEdges: FileRows = (writer, files, graph) => {
  const [fileRef, source, target, kind, confidence, count] = writer.numbers;
  for (const file of files) {
    for (const [from, edges] of edgesOf(file, graph)) {
      for (const [key, edge] of edges) {
        const { row } = writer;
        fileRef[row] = file.symbols[0];
        source[row] = from;
        target[row] = Math.floor(key / REFERENCE_KINDS.length);
        kind[row] = key % REFERENCE_KINDS.length;
        confidence[row] = edge.confidence;
        count[row] = edge.count;
        writer.endRow();
      }
    }
  }
};

type Edges = Map<number, { confidence: number; count: number }>;

/** By source, and then by a number that stands for a target and a kind. */
function edgesOf({ symbols, references }: FileEntry, graph: MemoryGraph): Map<number, Edges> {
  const bySource = new Map<number, Edges>();
  const { rows } = references!;
  for (let at = 0; at < rows.length; at += SITE_SIZE) {
    const kind = kindIndexOf(rows[at + Site.traits]);
    const written = rows[at + Site.from];
    let to = rows[at + Site.to];
    // A target can be dead in the middle of an update. The file is then about to be bound and written again.
    if (to === NO_SYMBOL || kind === DECLARES || !graph.isLive(to)) continue;
    const from = kind === IMPORT ? symbols[0] : graph.mainDeclaration(written);
    if (kind === IMPORT && (to = graph.fileOf(to).symbols[0]) === from) continue;
    // The definition repeats the types that its prototype names.
    if (kind !== IMPORT && from !== written && graph.modifiers(written) & Modifier.prototype) continue;
    let edges = bySource.get(from);
    if (!edges) bySource.set(from, (edges = new Map()));
    const key = to * REFERENCE_KINDS.length + kind;
    const confidence = confidenceIndexOf(rows[at + Site.traits]);
    const edge = edges.get(key);
    if (!edge) {
      edges.set(key, { confidence, count: 1 });
      continue;
    }
    edge.confidence = Math.min(edge.confidence, confidence);
    edge.count++;
  }
  return bySource;
}

export async function appendRanks(
  connection: DuckDBConnection,
  files: readonly FileEntry[],
  rankOf: (symbol: number) => number,
): Promise<void> {
  const writer = await BulkWriter.open(connection, "ranks");
  const [ref, rank] = writer.numbers;
  for (const { symbols } of files) {
    for (const symbol of symbols) {
      ref[writer.row] = symbol;
      rank[writer.row] = rankOf(symbol);
      writer.endRow();
    }
  }
  writer.close();
}

export async function appendModules(connection: DuckDBConnection, modules: readonly ModuleRow[]): Promise<void> {
  const writer = await BulkWriter.open(connection, "modules");
  const [[fileRef], [name]] = [writer.numbers, writer.texts];
  for (const { file, module } of modules) {
    fileRef[writer.row] = file;
    name.set(writer.row, Buffer.from(module));
    writer.endRow();
  }
  writer.close();
}

export async function appendNotes(connection: DuckDBConnection, notes: readonly NoteRow[]): Promise<void> {
  const appender = await connection.createAppender("notes");
  const appendText = (text: string | null): void => (text === null ? appender.appendNull() : appender.appendVarchar(text));
  for (const note of notes) {
    [note.id, note.text, note.target].forEach(appendText);
    appender.appendInteger(note.symbol);
    appendText(note.state);
    appender.appendList(note.tags, LIST(VARCHAR));
    [note.created, note.updated].forEach(appendText);
    appender.endRow();
  }
  appender.closeSync();
}
