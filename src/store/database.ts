// Opens the DuckDB file. Its lock elects the process that owns the index, so a held lock is never taken for damage.
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { usableCores } from "../base/cores.js";
import { messageOf } from "../base/errors.js";
import { closeToOthers } from "../base/private-files.js";
import { DATABASE_FILE, IndexLockedError, neighboursOf } from "./location.js";

const LOCK_MESSAGE = /could not set lock|conflicting lock|used by another process|already open in/i;
const UNWRITABLE_MESSAGE =
  /no space left|not enough space|quota exceeded|file too large|read-only file system|permission denied|ENOSPC|EDQUOT|EFBIG|EROFS|EACCES/i;
const DAMAGE_MESSAGE = /checksum|corrupt|could not read|serializ|has been invalidated/i;
/** A repair takes a fraction of a second, so a mark older than this was left by a process that died. */
const STALE_REPAIR_MS = 5000;
const MAX_THREADS = 4;
const MEMORY_LIMIT = "1GB";
const RESTING_MEMORY_LIMIT = "4MB";
const KEPT_NEIGHBOURS = 2;
const UNUSED_AFTER_MS = 14 * 24 * 3600 * 1000;

/** File locks belong to a process, and do not keep it from opening a file twice. */
const openFolders = new Set<string>();

export interface Database {
  readonly instance: DuckDBInstance;
  /** A damaged file is deleted, so that the next owner starts with an empty one. */
  close(isDamaged: boolean): void;
}

export const isUnwritable = (error: unknown): boolean => UNWRITABLE_MESSAGE.test(messageOf(error));
export const isDamage = (error: unknown): boolean =>
  DAMAGE_MESSAGE.test(messageOf(error).split("\n")[0]) &&
  /^(IO|FATAL|Serialization|INTERNAL|Data Corruption) Error/i.test(messageOf(error));

/** Nothing is downloaded, and no query can reach another file or change a setting other than the numbers of threads and bytes. */
export function createInstance(file: string, overrides: Record<string, string> = {}): Promise<DuckDBInstance> {
  return DuckDBInstance.create(file, {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    // Until `allowMoreThreads`. An appender spins while it waits for others, and most servers are never asked a query.
    threads: "1",
    allowed_configs: "['threads', 'memory_limit']",
    memory_limit: MEMORY_LIMIT,
    // By default DuckDB keeps what it has freed, up to hundreds of megabytes, for the next query.
    allocator_flush_threshold: "1MB",
    allocator_bulk_deallocation_flush_threshold: "1MB",
    write_buffer_row_group_count: "1",
    async_threads: "0",
    checkpoint_threshold: "4MB",
    max_temp_directory_size: "4GB",
    ...overrides,
    // DuckDB applies these in order, and the last two forbid changing some of the others.
    enable_external_access: overrides.enable_external_access ?? "false",
    lock_configuration: "true",
  });
}

export async function allowMoreThreads(connection: DuckDBConnection): Promise<void> {
  await connection.run(`SET threads = ${Math.min(usableCores(), MAX_THREADS)}`);
}

/**
 * Call it while no query runs. To meet a lower limit DuckDB drops the blocks that it has read, and then has both its own allocator
 * and the system's hand back all that is free, which nothing in Node can ask for.
 */
export async function releaseMemory(connection: DuckDBConnection): Promise<void> {
  // What cannot be dropped may be more than that.
  await connection.run(`SET memory_limit = '${RESTING_MEMORY_LIMIT}'`).catch(() => {});
  await connection.run(`SET memory_limit = '${MEMORY_LIMIT}'`);
}

/**
 * DuckDB leaves the bytes of dropped tables in the blocks that it frees, and has no way to clear them. It does use free blocks
 * first, so a table of numbers as large as they are writes over them all.
 */
export async function overwriteFreeBlocks(connection: DuckDBConnection): Promise<void> {
  await connection.run("CHECKPOINT");
  const sizes = await connection.runAndReadAll("SELECT free_blocks * block_size FROM pragma_database_size()");
  const rows = Number(sizes.getRows()[0][0]) / 8;
  if (!rows) return;
  await connection.run(`CREATE OR REPLACE TABLE filler (n BIGINT USING COMPRESSION uncompressed);
    INSERT INTO filler FROM range(${rows}); CHECKPOINT; DROP TABLE filler; CHECKPOINT`);
}

/** Throws IndexLockedError when the index has an owner. A file that cannot be read is replaced by an empty one. */
export async function openDatabase(folder: string): Promise<Database> {
  if (openFolders.has(folder)) throw new IndexLockedError(`The index in ${folder} is already open.`);
  openFolders.add(folder);
  try {
    const instance = (await tryOpen(folder)) ?? (await repair(folder));
    closeToOthers(path.join(folder, DATABASE_FILE));
    return {
      instance,
      close: (isDamaged): void => {
        openFolders.delete(folder);
        // While the lock is held, or else it could be the next owner's. Windows lets no open file go.
        if (isDamaged && process.platform !== "win32") deleteFiles(folder);
        instance.closeSync();
      },
    };
  } catch (error) {
    openFolders.delete(folder);
    throw error;
  }
}

/** Undefined for a file that cannot be read. */
async function tryOpen(folder: string): Promise<DuckDBInstance | undefined> {
  try {
    return await createInstance(path.join(folder, DATABASE_FILE));
  } catch (error) {
    if (LOCK_MESSAGE.test(messageOf(error))) throw new IndexLockedError(`Another process holds the index in ${folder}.`);
    if (isUnwritable(error)) throw error;
    return undefined;
  }
}

/** Two processes can find the same damage. They take turns, or the second would delete the file that the first now holds. */
async function repair(folder: string): Promise<DuckDBInstance> {
  const mark = path.join(folder, "repairing");
  while (!fs.mkdirSync(mark, { recursive: true })) {
    const stats = fs.statSync(mark, { throwIfNoEntry: false });
    if (stats && Math.abs(Date.now() - stats.mtimeMs) > STALE_REPAIR_MS) fs.rmSync(mark, { recursive: true, force: true });
    else await sleep(25);
  }
  try {
    const second = await tryOpen(folder);
    if (second) return second;
    deleteFiles(folder);
    const third = await tryOpen(folder);
    if (third) return third;
    throw new Error(`Cannot create a database in ${folder}.`);
  } finally {
    fs.rmSync(mark, { recursive: true, force: true });
  }
}

function deleteFiles(folder: string): void {
  for (const name of [`${DATABASE_FILE}.wal`, DATABASE_FILE])
    fs.rmSync(path.join(folder, name), { recursive: true, force: true });
}

/** Deletes the indexes of other builds and settings, but for the latest few and any that a process holds. */
export async function pruneNeighbours(folder: string, kept: number = KEPT_NEIGHBOURS): Promise<void> {
  for (const [age, other] of neighboursOf(folder).entries()) {
    if ((age < kept && Date.now() - other.writtenMs < UNUSED_AFTER_MS) || openFolders.has(other.folder)) continue;
    try {
      (await createInstance(path.join(other.folder, DATABASE_FILE), { access_mode: "READ_ONLY" })).closeSync();
    } catch (error) {
      if (LOCK_MESSAGE.test(messageOf(error))) continue;
    }
    fs.rmSync(other.folder, { recursive: true, force: true });
  }
}
