// The index on disk: readable tables in DuckDB, and the blobs that a restart loads. Writing happens in the background, in
// one transaction that commits only between updates, so what is stored is always some whole graph.
import { type DuckDBConnection, type DuckDBInstance, quotedString } from "@duckdb/node-api";
import fs from "node:fs";
import path from "node:path";
import { messageOf, RequestError } from "../base/errors.js";
import { makePrivateFolder } from "../base/private-files.js";
import { MemoryGraph } from "../graph/memory-graph.js";
import { BlobPack, type Blobs, type Commit } from "./blob-pack.js";
import {
  allowMoreThreads,
  createInstance,
  type Database,
  isDamage,
  isMissingTable,
  isUnwritable,
  openDatabase,
  overwriteFreeBlocks,
  pruneNeighbours,
} from "./database.js";
import { buildId, DamagedIndexError, neighboursOf } from "./location.js";
import { ALL_TABLES, emptyTables, type ModuleRow, type NoteRow } from "./schema.js";
import { type MirrorState, TableMirror } from "./table-mirror.js";

/** Writing waits this long after a change, so that it does not compete with the answer that someone is waiting for. */
const WRITE_DELAY_MS = 250;
const MIRROR_BLOB = "tables";

export interface SqlReader {
  /** Runs `query` once the tables match the graph. The connection is for readers alone, one at a time. */
  read<T>(query: (connection: DuckDBConnection) => Promise<T>): Promise<T>;
}

interface Connections {
  readonly writer: DuckDBConnection;
  readonly reader: DuckDBConnection;
  readerReady?: Promise<void>;
}

export class Store implements SqlReader {
  readonly graph = new MemoryGraph();
  readonly tables = new TableMirror(this.graph);
  /** Sentences for the user. */
  readonly notices: string[] = [];
  /** Called before each commit, to put the blobs that must agree with the graph. */
  beforeCommit: () => void = () => {};
  /** Called before that for a compaction, to rid the blobs of all that is no longer indexed. */
  beforeCompaction: () => void = () => {};
  private readonly pack: BlobPack;
  private database: Database | undefined;
  /** Stands in for the file once that cannot be written. The file stays open, for its lock. */
  private standIn: DuckDBInstance | undefined;
  private connections: Connections | undefined;
  private isInMemory = false;
  private lastFailure: unknown;
  private isUpdating = false;
  private isInTransaction = false;
  private mustEmptyTables = false;
  private compaction: "wanted" | "begun" | undefined;
  private wantsWholeTables = false;
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> = Promise.resolve();
  private onCommitting: () => void = () => {};

  /** Takes the lock, or throws IndexLockedError. A damaged index opens as an empty one, with a notice. */
  static async open(folder: string): Promise<Store> {
    const store = new Store(folder);
    try {
      await store.openFiles();
    } catch (error) {
      if (isUnwritable(error)) return (store.carryOnInMemory(error), store);
      store.release();
      throw error;
    }
    return store;
  }

  /** Touches no file, and fills its tables only when they are read. */
  static inMemory(): Store {
    const store = new Store("");
    store.pack.failure = new Error("This store has no files.");
    store.isInMemory = store.mustEmptyTables = true;
    return store;
  }

  private constructor(readonly folder: string) {
    this.pack = new BlobPack(folder);
  }

  get blobs(): Blobs {
    return this.pack;
  }

  /** Call once the graph has been restored from the blobs. */
  adoptTables(): void {
    const state = this.pack.get(MIRROR_BLOB);
    if (state) this.tables.adopt(JSON.parse(Buffer.from(state).toString()) as MirrorState);
  }

  /** Throws away the graph and all that is stored. */
  async startOver(damage?: string): Promise<void> {
    if (damage) this.notices.push(`The index was damaged (${damage}), so it was built again.`);
    await this.writing;
    this.graph.clear();
    this.pack.clear();
    this.mustEmptyTables = true;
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
    if (!this.isClosed) this.timer ??= setTimeout(() => this.writeNow(), WRITE_DELAY_MS).unref();
  }

  /** The next commit writes everything anew, and leaves no trace on disk of what is no longer indexed. */
  compactSoon(): void {
    this.compaction ??= "wanted";
    this.writeSoon();
  }

  /** Resolves once DuckDB is committing in a thread of its own, or there is nothing to commit. */
  startCommit(): Promise<void> {
    this.writeNow();
    return Promise.race([new Promise<void>((resolve) => (this.onCommitting = resolve)), this.writing]);
  }

  replaceModules(modules: readonly ModuleRow[]): void {
    this.tables.replaceModules(modules);
  }

  replaceNotes(notes: readonly NoteRow[]): void {
    this.tables.replaceNotes(notes);
  }

  /** Resolves once every finished update is stored. */
  async settled(): Promise<void> {
    this.wantsWholeTables = true;
    this.writeNow();
    await this.writing;
  }

  async read<T>(query: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    for (;;) {
      const wasInMemory = this.isInMemory;
      await this.settled();
      if (this.mustEmptyTables && !wasInMemory) continue;
      if (this.mustEmptyTables)
        throw new RequestError(
          `The tables for queries could not be filled (${messageOf(this.lastFailure)}). The other tools still work.`,
        );
      try {
        const connections = await this.connect();
        await (connections.readerReady ??= allowMoreThreads(connections.reader));
        return await query(connections.reader);
      } catch (error) {
        if (this.isInMemory || !isDamage(error)) throw error;
        this.carryOnInMemory(error);
      }
    }
  }

  /** Stores what is pending, unless an update was cut short, and gives up the lock. */
  async close(): Promise<void> {
    if (this.isClosed) return;
    if (!this.isUpdating && !this.isInMemory) await this.settled();
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.writing;
    this.release();
  }

  private async openFiles(): Promise<void> {
    const isNew = makePrivateFolder(this.folder);
    this.database = await openDatabase(this.folder);
    const ignoreFile = path.join(this.folder, ".gitignore");
    if (!fs.existsSync(ignoreFile)) fs.writeFileSync(ignoreFile, "*\n");
    let { damage } = this.database;
    try {
      const commits = damage ? [] : await this.readCommits();
      this.pack.load(commits);
      if (commits.length) return this.pack.removeFiles("unused");
    } catch (error) {
      if (isUnwritable(error)) throw error;
      damage = error instanceof DamagedIndexError ? error.message : "its tables could not be read";
    }
    if (!damage && fs.readdirSync(this.folder).some((name) => name.endsWith(".pack"))) {
      this.notices.push("The last attempt to build the index was cut short, so it was built again.");
    } else if (isNew && neighboursOf(this.folder).some((other) => other.hasSameSettings)) {
      this.notices.push("The index was made by another version of graphrag, so it was built again.");
    }
    await this.startOver(damage);
    await pruneNeighbours(this.folder);
  }

  private async readCommits(): Promise<Omit<Commit, "isWhole">[]> {
    const { writer } = await this.connect();
    const reading = writer.runAndReadAll("SELECT build, generation, position, length, checksum FROM commits ORDER BY position");
    // Asking for the list of tables first would take five times as long.
    const result = await reading.catch((error: unknown) => (isMissingTable(error) ? undefined : Promise.reject(error)));
    const rows = (result?.getRows() ?? []) as [string, number, number, number, number][];
    if (rows.some(([build]) => build !== buildId())) throw new DamagedIndexError("another version of graphrag wrote it");
    return rows.map(([, generation, ...catalogue]) => ({ generation, catalogue }));
  }

  private async connect(): Promise<Connections> {
    if (this.connections) return this.connections;
    const instance = this.isInMemory
      ? (this.standIn ??= await createInstance(":memory:", { temp_directory: "" }))
      : this.database!.instance;
    return (this.connections = { writer: await instance.connect(), reader: await instance.connect() });
  }

  private writeNow(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const write = (): Promise<void> => this.write().catch((error: unknown) => this.carryOnInMemory(error));
    this.writing = this.writing.then(write);
  }

  private async write(): Promise<void> {
    if (this.pack.failure && !this.isInMemory) this.carryOnInMemory(this.pack.failure);
    // Tables in memory are of use to no one but a reader.
    if (this.isInMemory && !this.wantsWholeTables) return;
    if (!this.isInMemory && !this.isUpdating && this.compaction !== "begun" && (this.compaction || this.pack.isMostlyGarbage)) {
      this.compaction = "begun";
      this.mustEmptyTables = true;
    }
    const isBehind = (): boolean => this.mustEmptyTables || this.tables.isBehind(this.wantsWholeTables && !this.isUpdating);
    const hasBlobsToCommit = !this.isUpdating && !this.isInMemory && this.pack.hasChanges;
    if (!this.isClosed && (isBehind() || this.isInTransaction || hasBlobsToCommit)) {
      const { writer } = await this.connect();
      if (!this.isInTransaction) await writer.run("BEGIN");
      this.isInTransaction = true;
      while (isBehind() && !this.isClosed) await (this.mustEmptyTables ? this.emptyTables(writer) : this.tables.step(writer));
      if (this.isUpdating || this.isClosed) return;
      this.wantsWholeTables = false;
      await this.commit(writer);
    } else {
      this.wantsWholeTables = false;
    }
  }

  private async emptyTables(writer: DuckDBConnection): Promise<void> {
    this.mustEmptyTables = false;
    this.tables.startOver();
    await writer.run(emptyTables(...ALL_TABLES));
  }

  private async commit(writer: DuckDBConnection): Promise<void> {
    this.isInTransaction = false;
    if (this.isInMemory) return void (await writer.run("COMMIT"));
    const isCompacting = this.compaction === "begun";
    if (isCompacting) {
      this.compaction = undefined;
      this.beforeCompaction();
    }
    this.beforeCommit();
    this.pack.put(MIRROR_BLOB, Buffer.from(JSON.stringify(this.tables.state)));
    const { generation, catalogue, isWhole } = this.pack.seal(isCompacting);
    // One call, so that DuckDB needs this thread no more until it is done.
    const row = [quotedString(buildId()), generation, ...catalogue].join();
    const committing = writer.run(`${isWhole ? emptyTables("commits") : ""} INSERT INTO commits VALUES (${row}); COMMIT`);
    this.onCommitting();
    await committing;
    if (isWhole) this.pack.removeFiles("unused");
    if (!isCompacting) return;
    // A query that is running keeps DuckDB from freeing the old tables, and the next commit tries again.
    await overwriteFreeBlocks(writer).catch(() => (this.compaction ??= "wanted"));
    await pruneNeighbours(this.folder, 0);
  }

  /** The last commit stays on disk, and the next start catches up from it, unless it is damaged. */
  private carryOnInMemory(error: unknown): void {
    const reason = messageOf(error).split("\n")[0];
    const isFull = isUnwritable(error);
    if (!this.isInMemory) {
      this.notices.push(
        isFull
          ? `The index cannot be stored in ${this.folder} (${reason}). Answers come from memory and are complete. Free some space or pass --data-dir, then restart.`
          : `The stored index is damaged (${reason}). Answers come from memory and are complete, and the next start builds it again.`,
      );
      if (!isFull) this.discardFiles();
    }
    this.pack.failure ??= error;
    this.lastFailure = error;
    this.isInMemory = true;
    this.wantsWholeTables = false;
    this.disconnect();
    this.isInTransaction = false;
    this.mustEmptyTables = true;
  }

  private discardFiles(): void {
    try {
      this.pack.removeFiles("all");
    } catch {
      // The folder is gone or the file is in use. The next start meets the same damage and deals with it.
    }
  }

  private disconnect(): void {
    this.connections?.writer.closeSync();
    this.connections?.reader.closeSync();
    this.connections = undefined;
  }

  private release(): void {
    this.disconnect();
    this.standIn?.closeSync();
    this.pack.close();
    this.database?.close();
  }
}
