// Keeps the tables of one database like the graph. It notes which files have changed, and writes them a step at a time.
import type { DuckDBConnection } from "@duckdb/node-api";
import { referenceCountIn } from "../graph/digests.js";
import type { SymbolRef } from "../graph/graph.js";
import type { MemoryGraph } from "../graph/memory-graph.js";
import type { FileEntry } from "../graph/file-entry.js";
import { fingerprintOf } from "../base/fingerprint.js";
import { BulkWriter } from "./bulk-writer.js";
import {
  appendModules,
  appendNotes,
  appendRanks,
  type FileRows,
  writeEdges,
  writeFiles,
  writeReferences,
  writeSymbols,
} from "./rows.js";
import { emptyTables, type ModuleRow, type NoteRow, type TableName } from "./schema.js";

/** A step holds up the thread, so it writes only so many rows. */
const STEP_ROWS = 50_000;
/** DuckDB gives back the room of deleted rows only now and then, so the tables are written anew once those outnumber the rest. */
const MIN_DEAD_ROWS = 50_000;

/** The tables whose rows are replaced a file at a time. */
const FILE_TABLES: readonly { name: TableName; fileColumn: string; write: FileRows }[] = [
  { name: "files", fileColumn: "ref", write: writeFiles },
  { name: "symbols", fileColumn: "file_ref", write: writeSymbols },
  { name: "references", fileColumn: "file_ref", write: writeReferences },
  { name: "edges", fileColumn: "file_ref", write: writeEdges },
];

/** A table that is replaced whole, whenever the stamp of what it should hold has changed. */
interface WholeTable {
  readonly stamp: () => string;
  readonly fill: (connection: DuckDBConnection) => Promise<void>;
}

/** Kept across restarts, so that short runs neither write what is there already nor let the file grow. */
export interface MirrorState {
  readonly deadRows: number;
  /** The files whose rows are out of date. */
  readonly pending: readonly SymbolRef[];
  readonly stamps: Partial<Record<TableName, string>>;
}

export class TableMirror {
  private deadRows = 0;
  private liveRows = 0;
  private modules: readonly ModuleRow[] | undefined;
  /** Files go by the refs of their own symbols. */
  private pending = new Set<SymbolRef>();
  private readonly rowCounts = new Map<SymbolRef, number>();
  private readonly wholeTables = new Map<TableName, WholeTable>();
  /** The stamp of what each whole table holds now. */
  private stamps: MirrorState["stamps"] = {};

  constructor(private readonly graph: MemoryGraph) {}

  get state(): MirrorState {
    return { deadRows: this.deadRows, pending: [...this.pending], stamps: this.stamps };
  }

  /** Takes it that the tables hold the graph as it is, but for the pending files. */
  adopt({ deadRows, pending, stamps }: MirrorState): void {
    for (const file of this.graph.files()) this.count(file);
    for (const file of pending) this.rowCounts.set(file, this.rowCounts.get(file) ?? 0);
    this.pending = new Set(pending);
    this.deadRows = deadRows;
    this.stamps = stamps;
  }

  /** Takes it that the tables are empty. */
  startOver(): void {
    this.markAllFiles();
    this.stamps = {};
  }

  /** For a file that has been bound or removed. */
  markFile(file: SymbolRef): void {
    this.pending.add(file);
  }

  /** The table follows the ranks from now on. */
  followRanks(ranks: { readonly isCurrent: boolean; of(symbol: SymbolRef): number }): void {
    this.wholeTables.set("ranks", {
      stamp: () => `${this.graph.version} ${ranks.isCurrent}`,
      fill: (connection) => appendRanks(connection, this.graph.files(), (symbol) => ranks.of(symbol)),
    });
  }

  replaceModules(modules: readonly ModuleRow[]): void {
    if (modules === this.modules) return;
    this.modules = modules;
    this.replace("modules", modules, (connection) => appendModules(connection, modules));
  }

  replaceNotes(notes: readonly NoteRow[]): void {
    this.replace("notes", notes, (connection) => appendNotes(connection, notes));
  }

  get isBehind(): boolean {
    return this.pending.size > 0 || this.outdatedTable() !== undefined;
  }

  async step(connection: DuckDBConnection): Promise<void> {
    if (this.pending.size) {
      await this.deleteOutdatedRows(connection);
      return this.appendPendingFiles(connection);
    }
    const [name, { stamp, fill }] = this.outdatedTable()!;
    this.stamps[name] = stamp();
    await connection.run(emptyTables(name));
    await fill(connection);
  }

  private outdatedTable(): [TableName, WholeTable] | undefined {
    return [...this.wholeTables].find(([name, { stamp }]) => this.stamps[name] !== stamp());
  }

  private async deleteOutdatedRows(connection: DuckDBConnection): Promise<void> {
    const files = [...this.pending].filter((file) => this.rowCounts.has(file));
    if (!files.length) return;
    for (const file of files) {
      this.deadRows += this.rowCounts.get(file)!;
      this.liveRows -= this.rowCounts.get(file)!;
      this.rowCounts.delete(file);
    }
    if (this.deadRows > Math.max(this.liveRows, MIN_DEAD_ROWS)) {
      this.markAllFiles();
      await connection.run(emptyTables(...FILE_TABLES.map((table) => table.name)));
    } else {
      for (const { name, fileColumn } of FILE_TABLES)
        await connection.run(`DELETE FROM "${name}" WHERE ${fileColumn} IN (${files.join()})`);
    }
  }

  private async appendPendingFiles(connection: DuckDBConnection): Promise<void> {
    const writers: BulkWriter[] = [];
    for (const { name } of FILE_TABLES) writers.push(await BulkWriter.open(connection, name));
    // Nothing is awaited from here on, so the graph holds still.
    const { graph } = this;
    const files: FileEntry[] = [];
    const rowsBefore = this.liveRows;
    for (const ref of this.pending) {
      // A file that changed again during the deletion still has rows, and waits for the next step.
      if (this.rowCounts.has(ref)) continue;
      this.pending.delete(ref);
      const file = graph.isLive(ref) ? graph.fileOf(ref) : undefined;
      if (file?.symbols[0] !== ref || !file.referenceDigest) continue;
      files.push(file);
      this.count(file);
      if (this.liveRows - rowsBefore >= STEP_ROWS) break;
    }
    writers.forEach((writer, index) => {
      FILE_TABLES[index].write(writer, files, graph);
      writer.close();
    });
  }

  private count({ symbols, referenceDigest }: FileEntry): void {
    const rows = symbols.length + referenceCountIn(referenceDigest!);
    this.rowCounts.set(symbols[0], rows);
    this.liveRows += rows;
  }

  private markAllFiles(): void {
    this.rowCounts.clear();
    this.liveRows = this.deadRows = 0;
    this.pending = new Set(this.graph.files().map((file) => file.symbols[0]));
  }

  private replace(name: TableName, rows: readonly object[], fill: WholeTable["fill"]): void {
    const stamp = fingerprintOf(JSON.stringify(rows));
    this.wholeTables.set(name, { stamp: () => stamp, fill });
  }
}
