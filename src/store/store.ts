// The index on disk: the blobs that a restart loads, and the tables that queries read. A commit happens in the background and
// only between updates, so what is stored is always some whole graph.
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../base/errors.js";
import { makePrivateFolder } from "../base/private-files.js";
import { MemoryGraph } from "../graph/memory-graph.js";
import { BlobPack, type Blobs } from "./blob-pack.js";
import { type Database, isUnwritable, openDatabase, pruneNeighbours } from "./database.js";
import { readLedger, writeLedger } from "./ledger.js";
import { DamagedIndexError, neighboursOf } from "./location.js";
import { type SqlReader, SqlTables, type TablesState } from "./sql-tables.js";
import type { TableMirror } from "./table-mirror.js";

/** Writing waits this long after a change, so that it does not compete with the answer that someone is waiting for. */
const WRITE_DELAY_MS = 250;
const TABLES_BLOB = "tables";

export class Store {
  readonly graph = new MemoryGraph();
  /** Called before each commit, to put the blobs that must agree with the graph. */
  beforeCommit: () => void = () => {};
  /** Called before that for a compaction, to rid the blobs of all that is no longer indexed. */
  beforeCompaction: () => void = () => {};
  private readonly pack: BlobPack;
  private readonly sqlTables: SqlTables;
  private readonly events: string[] = [];
  private isInMemory = false;
  private isUpdating = false;
  private wantsCompaction = false;
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined;
  private erasing: Promise<void> = Promise.resolve();

  /** Takes the lock, or throws IndexLockedError. A damaged index opens as an empty one, with a notice. */
  static async open(folder: string): Promise<Store> {
    let store: Store | undefined;
    try {
      const isNew = makePrivateFolder(folder);
      store = new Store(folder, await openDatabase(folder));
      await store.load(isNew);
      return store;
    } catch (error) {
      if (isUnwritable(error)) return ((store ??= new Store(folder, undefined)).carryOnInMemory(error), store);
      await store?.sqlTables.close();
      throw error;
    }
  }

  /** Touches no file. */
  static inMemory(): Store {
    const store = new Store("", undefined);
    store.pack.failure = new Error("This store has no files.");
    store.isInMemory = true;
    return store;
  }

  private constructor(
    readonly folder: string,
    database: Database | undefined,
  ) {
    this.pack = new BlobPack(folder);
    this.sqlTables = new SqlTables(this.graph, database);
    this.sqlTables.onFilled = (): void => (this.putTablesState(), this.writeSoon());
  }

  get blobs(): Blobs {
    return this.pack;
  }

  get tables(): TableMirror {
    return this.sqlTables.mirror;
  }

  get sql(): SqlReader {
    return this.sqlTables;
  }

  /** Sentences for the user. */
  get notices(): string[] {
    const { failure } = this.sqlTables;
    if (failure === undefined || this.isInMemory) return this.events;
    return [
      ...this.events,
      `The tables for queries could not be kept in ${this.folder} (${reasonOf(failure)}), so they are in memory.`,
    ];
  }

  /** What is wrong with a blob that has been read since the start. The cure is `startOver`. */
  get damage(): string | undefined {
    return this.pack.damage?.message;
  }

  /** Whether nothing is stored, and something could be. */
  get isBlank(): boolean {
    return !this.isInMemory && this.pack.isEmpty;
  }

  /** Fills a blank store with the last commit of another, which may be in use. False if that cannot be had whole. */
  copyFrom(folder: string): boolean {
    try {
      const ledger = readLedger(folder);
      if (ledger) this.pack.copyFrom(folder, ledger);
      return ledger !== undefined;
    } catch {
      this.pack.clear();
      return false;
    }
  }

  /** Call once the graph has been restored from the blobs. */
  adoptTables(): void {
    const state = this.pack.get(TABLES_BLOB);
    if (state) this.sqlTables.adopt(JSON.parse(Buffer.from(state).toString()) as TablesState);
  }

  /** Throws away the graph and all that is stored. */
  async startOver(damage?: string): Promise<void> {
    if (damage) this.events.push(`The index was damaged (${damage}), so it was built again.`);
    await this.sqlTables.forget();
    this.graph.clear();
    this.pack.clear();
    this.eraseTables();
  }

  /** Until `endUpdate`, the graph is not whole and nothing is committed. */
  beginUpdate(): void {
    this.isUpdating = true;
  }

  endUpdate(): void {
    this.isUpdating = false;
    this.writeSoon();
  }

  writeSoon(): void {
    if (!this.isClosed && !this.isUpdating) this.timer ??= setTimeout(() => this.writeNow(), WRITE_DELAY_MS).unref();
  }

  /** The next commit writes everything anew, and leaves no trace on disk of what is no longer indexed. */
  compactSoon(): void {
    this.wantsCompaction = true;
    this.writeSoon();
  }

  /** For an idle moment. If the database is at fault, the next query finds that out. */
  releaseMemory(): Promise<void> {
    return this.sqlTables.releaseMemory().catch(() => {});
  }

  /** Resolves once every finished update is stored. */
  async settled(): Promise<void> {
    this.writeNow();
    await this.erasing;
  }

  /** Stores what is pending, unless an update was cut short, and gives up the lock. */
  async close(): Promise<void> {
    if (this.isClosed) return;
    await this.settled();
    this.isClosed = true;
    clearTimeout(this.timer);
    this.pack.close();
    if (this.damage) this.discardFiles();
    await this.sqlTables.close();
  }

  private async load(isNew: boolean): Promise<void> {
    const ignoreFile = path.join(this.folder, ".gitignore");
    if (!fs.existsSync(ignoreFile)) fs.writeFileSync(ignoreFile, "*\n");
    let damage: string | undefined;
    try {
      const ledger = readLedger(this.folder);
      if (ledger) return (this.pack.load(ledger), this.pack.removeFiles("unused"));
    } catch (error) {
      if (isUnwritable(error)) throw error;
      damage = error instanceof DamagedIndexError ? error.message : "its list of commits could not be read";
    }
    if (!damage && fs.readdirSync(this.folder).some((name) => name.endsWith(".pack"))) {
      this.events.push("The last attempt to build the index was cut short, so it was built again.");
    } else if (isNew && neighboursOf(this.folder).some((other) => other.hasSameSettings)) {
      this.events.push("The index was made by another version of graphrag, so it was built again.");
    }
    if (!isNew) await this.startOver(damage);
    await pruneNeighbours(this.folder);
  }

  private writeNow(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.pack.failure) return this.carryOnInMemory(this.pack.failure);
    if (this.isUpdating || this.isClosed || this.damage) return;
    const isCompacting = this.wantsCompaction || this.pack.isMostlyGarbage;
    try {
      if (isCompacting || this.pack.hasChanges) this.commit(isCompacting);
    } catch (error) {
      if (!this.damage) this.carryOnInMemory(error);
    }
  }

  private commit(isCompacting: boolean): void {
    this.wantsCompaction = false;
    if (isCompacting) this.beforeCompaction();
    this.beforeCommit();
    this.putTablesState();
    const ledger = this.pack.seal(isCompacting);
    writeLedger(this.folder, ledger);
    if (ledger.catalogues.length === 1) this.pack.removeFiles("unused");
    if (!isCompacting) return;
    this.eraseTables();
    this.erasing = this.erasing.then(() => pruneNeighbours(this.folder, 0)).catch(() => {});
  }

  /** If a running query is in the way, the next commit tries again. */
  private eraseTables(): void {
    const erasing = this.sqlTables.erase().catch(() => void (this.wantsCompaction = true));
    this.erasing = this.erasing.then(() => erasing);
  }

  private putTablesState(): void {
    const { state } = this.sqlTables;
    if (state) this.pack.put(TABLES_BLOB, Buffer.from(JSON.stringify(state)));
    else this.pack.delete(TABLES_BLOB);
  }

  /** The last commit stays on disk, and the next start catches up from it, unless it is damaged. */
  private carryOnInMemory(error: unknown): void {
    if (this.isInMemory) return;
    this.isInMemory = true;
    this.pack.failure ??= error;
    const isFull = isUnwritable(error);
    this.events.push(
      isFull
        ? `The index cannot be stored in ${this.folder} (${reasonOf(error)}). Answers come from memory and are complete. Free some space or pass --data-dir, then restart.`
        : `The stored index is damaged (${reasonOf(error)}). Answers come from memory and are complete, and the next start builds it again.`,
    );
    if (!isFull) this.discardFiles();
  }

  private discardFiles(): void {
    try {
      this.pack.removeFiles("all");
    } catch {
      // The folder is gone or the file is in use. The next start meets the same damage and deals with it.
    }
  }
}

const reasonOf = (error: unknown): string => messageOf(error).split("\n")[0];
