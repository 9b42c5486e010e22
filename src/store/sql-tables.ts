// The graph as tables in DuckDB. Only Cypher reads them, so they are filled when a query first asks, and after that only the rows
// of the files that have changed are written. They are a cache of a cache: whatever goes wrong, they are filled again.
import { randomUUID } from "node:crypto";
import { type DuckDBConnection, type DuckDBInstance, quotedString } from "@duckdb/node-api";
import { messageOf, RequestError } from "../base/errors.js";
import type { MemoryGraph } from "../graph/memory-graph.js";
import {
  allowMoreThreads,
  createInstance,
  type Database,
  isDamage,
  isUnwritable,
  overwriteFreeBlocks,
  releaseMemory,
} from "./database.js";
import { DamagedIndexError } from "./location.js";
import { ALL_TABLES, emptyTables } from "./schema.js";
import { type MirrorState, TableMirror } from "./table-mirror.js";

export interface SqlReader {
  /** Runs `query` once the tables match the graph. The connection is for readers alone, one at a time. */
  read<T>(query: (connection: DuckDBConnection) => Promise<T>): Promise<T>;
}

/** Committed with the graph. It holds for the tables only if they have the same stamp. */
export interface TablesState extends MirrorState {
  readonly stamp: string;
}

interface Connections {
  readonly writer: DuckDBConnection;
  readonly reader: DuckDBConnection;
}

export class SqlTables implements SqlReader {
  readonly mirror: TableMirror;
  /** Why the file was given up for tables in memory. */
  failure: unknown = undefined;
  /** Called when `state` has changed by a query. */
  onFilled: () => void = () => {};
  private standIn: DuckDBInstance | undefined;
  private connections: Connections | undefined;
  /** Of the last filling that was completed. Missing while what the tables hold is not known. */
  private stamp: string | undefined;
  private isClosed = false;
  private readers = 0;
  private queue: Promise<unknown> = Promise.resolve();

  /** With no database, the tables are in memory. */
  constructor(
    graph: MemoryGraph,
    private readonly database: Database | undefined,
  ) {
    this.mirror = new TableMirror(graph);
  }

  get state(): TablesState | undefined {
    return this.stamp && !this.isInMemory ? { ...this.mirror.state, stamp: this.stamp } : undefined;
  }

  private get isInMemory(): boolean {
    return !this.database || this.failure !== undefined;
  }

  /** Call once the graph has been restored. */
  adopt(state: TablesState): void {
    this.stamp = state.stamp;
    this.mirror.adopt(state);
  }

  /** For a graph that starts again from nothing. */
  forget(): Promise<void> {
    return this.inTurn(async () => void (this.stamp = undefined));
  }

  read<T>(query: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    this.readers++;
    return this.fillAndRead(query).finally(() => this.readers--);
  }

  /** Does nothing while a query is running. */
  releaseMemory(): Promise<void> {
    return this.inTurn(async () => {
      if (this.readers || this.isInMemory || this.isClosed) return;
      const connection = await this.database!.instance.connect();
      await releaseMemory(connection).finally(() => connection.closeSync());
    });
  }

  private async fillAndRead<T>(query: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    for (;;) {
      const wasInMemory = this.isInMemory;
      let isFilled = false;
      try {
        const { reader } = await this.inTurn(() => this.fill());
        isFilled = true;
        return await query(reader);
      } catch (error) {
        if (isFilled && (wasInMemory || !isDamage(error))) throw error;
        await this.inTurn(async () => this.disconnect());
        if (error instanceof DamagedIndexError) throw error;
        if (wasInMemory || this.isClosed)
          throw new RequestError(`The tables for queries could not be filled (${messageOf(error)}). The other tools still work.`);
        this.failure ??= error;
      }
    }
  }

  /** Leaves no trace of any row in the file. It fails while a query is running, which keeps DuckDB from freeing the tables. */
  erase(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.database || this.isClosed) return;
      const connection = await this.database.instance.connect();
      try {
        if (!(await connection.runAndReadAll("FROM duckdb_tables()")).currentRowCount) return;
        this.stamp = undefined;
        await connection.run(emptyTables(...ALL_TABLES));
        await overwriteFreeBlocks(connection);
      } finally {
        connection.closeSync();
      }
    });
  }

  /** Cuts short a filling, and gives up the lock. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.queue;
    this.disconnect();
    this.standIn?.closeSync();
    this.database?.close(this.failure !== undefined && !isUnwritable(this.failure));
  }

  private async fill(): Promise<Connections> {
    const connections = await this.connect();
    const { writer } = connections;
    const isKnown = this.stamp !== undefined;
    if (isKnown && !this.mirror.isBehind) return connections;
    this.stamp = undefined;
    if (!isKnown) this.mirror.startOver();
    await writer.run(`BEGIN; ${isKnown ? emptyTables("stamp") : emptyTables(...ALL_TABLES)}`);
    while (this.mirror.isBehind) {
      if (this.isClosed) throw new Error("the index was closed");
      await this.mirror.step(writer);
    }
    const stamp = randomUUID();
    await writer.run(`INSERT INTO stamp VALUES (${quotedString(stamp)}); COMMIT`);
    // Filling all tables takes several times the memory that queries do.
    if (!isKnown && this.readers === 1 && !this.isInMemory) await releaseMemory(writer);
    await allowMoreThreads(writer);
    this.stamp = stamp;
    this.onFilled();
    return connections;
  }

  private async connect(): Promise<Connections> {
    if (this.connections) return this.connections;
    const instance = this.isInMemory
      ? (this.standIn ??= await createInstance(":memory:", { temp_directory: "" }))
      : this.database!.instance;
    const [writer, reader] = [await instance.connect(), await instance.connect()];
    this.connections = { writer, reader };
    const stored = this.stamp && (await writer.runAndReadAll("FROM stamp").catch(() => undefined));
    if (stored && stored.getRows()[0]?.[0] === this.stamp) await allowMoreThreads(writer);
    else this.stamp = undefined;
    return this.connections;
  }

  private disconnect(): void {
    this.connections?.writer.closeSync();
    this.connections?.reader.closeSync();
    this.connections = this.stamp = undefined;
  }

  private inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }
}
