// Keeps the tables of one database like the graph. It notes what has changed, and writes that a step at a time.
import type { DuckDBConnection } from "@duckdb/node-api";
import type { SymbolRef } from "../graph/graph.js";
import type { MemoryGraph } from "../graph/memory-graph.js";
import type { FileEntry } from "../graph/symbol-table.js";
import { appendFiles, appendModules, appendNotes, appendRanks, appendReferences, appendSymbols } from "./rows.js";
import { emptyTables, type ModuleRow, type NoteRow, type TableName } from "./schema.js";

/** A step holds up the thread, so it writes only so many rows. */
const STEP_ROWS = 60_000;
/** DuckDB gives back the room of deleted rows only now and then, so a table is written anew once they outnumber the others. */
const MIN_DEAD_ROWS = 50_000;

type Append = (connection: DuckDBConnection, files: readonly FileEntry[]) => Promise<void>;

/** A table whose rows are replaced a file at a time. */
class FileTable {
  private pending = new Set<SymbolRef>();
  /** By file: how many rows it has in the table. */
  private readonly rowCounts = new Map<SymbolRef, number>();
  private liveRows = 0;
  deadRows = 0;

  constructor(
    private readonly name: TableName,
    private readonly fileColumn: string,
    private readonly countRows: (file: FileEntry) => number,
    private readonly append: Append,
  ) {}

  get isBehind(): boolean {
    return this.pending.size > 0;
  }

  mark(file: SymbolRef): void {
    this.pending.add(file);
  }

  adopt(file: FileEntry): void {
    this.rowCounts.set(file.symbols[0], this.countRows(file));
    this.liveRows += this.countRows(file);
  }

  startOver(graph: MemoryGraph): void {
    this.rowCounts.clear();
    this.liveRows = this.deadRows = 0;
    this.pending = new Set(graph.files().map((file) => file.symbols[0]));
  }

  async step(connection: DuckDBConnection, graph: MemoryGraph): Promise<void> {
    const outdated = [...this.pending].filter((file) => this.rowCounts.has(file));
    for (const file of outdated) {
      this.deadRows += this.rowCounts.get(file)!;
      this.liveRows -= this.rowCounts.get(file)!;
      this.rowCounts.delete(file);
    }
    if (outdated.length && this.deadRows > Math.max(this.liveRows, MIN_DEAD_ROWS)) {
      this.startOver(graph);
      await connection.run(emptyTables(this.name));
    } else if (outdated.length) {
      await connection.run(`DELETE FROM "${this.name}" WHERE ${this.fileColumn} IN (${outdated.join(",")})`);
    }
    const files: FileEntry[] = [];
    const rowsBefore = this.liveRows;
    for (const ref of this.pending) {
      // A file that changed again during the deletion still has rows, and waits for the next step.
      if (this.rowCounts.has(ref)) continue;
      this.pending.delete(ref);
      if (!graph.isLive(ref) || graph.fileOf(ref).symbols[0] !== ref || !this.countRows(graph.fileOf(ref))) continue;
      files.push(graph.fileOf(ref));
      this.adopt(graph.fileOf(ref));
      if (this.liveRows - rowsBefore >= STEP_ROWS) break;
    }
    if (files.length) await this.append(connection, files);
  }
}

export class TableMirror {
  private readonly files = new FileTable("files", "ref", () => 1, appendFiles);
  private readonly symbols = new FileTable("symbols", "file_ref", (file) => file.symbols.length, appendSymbols);
  private readonly references = new FileTable("references", "file_ref", (file) => file.references?.count ?? 0, appendReferences);
  private readonly fileTables = [this.files, this.symbols, this.references];
  /** The tables that are replaced whole: how to fill each, and which are behind. */
  private readonly fillers = new Map<TableName, (connection: DuckDBConnection) => Promise<void>>();
  private readonly outdated = new Set<TableName>();

  constructor(private readonly graph: MemoryGraph) {}

  /** Kept across restarts, so that many short runs cannot let the file grow either. */
  get deadRows(): number[] {
    return this.fileTables.map((table) => table.deadRows);
  }

  /** Takes it that the tables hold the graph as it is. */
  adopt(deadRows: readonly number[]): void {
    this.fileTables.forEach((table, index) => {
      for (const file of this.graph.files()) table.adopt(file);
      table.deadRows = deadRows[index];
    });
  }

  /** Takes it that the tables are empty. */
  startOver(): void {
    for (const table of this.fileTables) table.startOver(this.graph);
    for (const name of this.fillers.keys()) this.outdated.add(name);
  }

  markSymbols(file: SymbolRef): void {
    this.files.mark(file);
    this.symbols.mark(file);
  }

  markReferences(file: SymbolRef): void {
    this.references.mark(file);
  }

  replaceRanks(rankOf: (symbol: SymbolRef) => number): void {
    this.replace("ranks", (connection) => appendRanks(connection, this.graph.files(), rankOf));
  }

  replaceModules(modules: readonly ModuleRow[]): void {
    this.replace("modules", (connection) => appendModules(connection, modules));
  }

  replaceNotes(notes: readonly NoteRow[]): void {
    this.replace("notes", (connection) => appendNotes(connection, notes));
  }

  /** Whole tables are written only when someone is about to look, since every edit shifts every rank a little. */
  isBehind(withWholeTables: boolean): boolean {
    return this.fileTables.some((table) => table.isBehind) || (withWholeTables && this.outdated.size > 0);
  }

  async step(connection: DuckDBConnection): Promise<void> {
    const table = this.fileTables.find((candidate) => candidate.isBehind);
    if (table) return table.step(connection, this.graph);
    const [name] = this.outdated;
    this.outdated.delete(name);
    await connection.run(emptyTables(name));
    await this.fillers.get(name)!(connection);
  }

  private replace(name: TableName, fill: (connection: DuckDBConnection) => Promise<void>): void {
    this.fillers.set(name, fill);
    this.outdated.add(name);
  }
}
