// Writes Parquet through a database of its own, because the index's may touch no other file.
import { LIST, VARCHAR } from "@duckdb/node-api";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf, RequestError } from "../base/errors.js";
import { createInstance } from "./database.js";

const ROWS_BETWEEN_PAUSES = 10_000;

export interface ParquetTable {
  /** A first column holds it in every row, so that the exports of several workspaces can be queried as one. */
  readonly workspace: string;
  readonly columns: Readonly<Record<string, "VARCHAR" | "VARCHAR[]" | "INTEGER" | "BOOLEAN">>;
  readonly rows: Iterable<object>;
}

export async function writeParquet(
  file: string,
  { workspace, columns, rows }: ParquetTable,
  signal?: AbortSignal,
): Promise<void> {
  const spill = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-export-"));
  const instance = await createInstance(":memory:", {
    enable_external_access: "true",
    temp_directory: spill,
    max_temp_directory_size: "64GB",
  });
  const connection = await instance.connect();
  try {
    const names = Object.keys(columns);
    await connection.run(`CREATE TABLE export (${names.map((name) => `"${name}" ${columns[name]}`).join(", ")})`);
    const appender = await connection.createAppender("export");
    let count = 0;
    for (const row of rows) {
      for (const name of names) {
        const value = (row as Record<string, string | string[] | number | boolean | null | undefined>)[name] ?? null;
        if (value === null) appender.appendNull();
        else if (typeof value === "string") appender.appendVarchar(value);
        else if (typeof value === "number") appender.appendInteger(value);
        else if (typeof value === "boolean") appender.appendBoolean(value);
        else appender.appendList(value, LIST(VARCHAR));
      }
      appender.endRow();
      if (++count % ROWS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    }
    appender.closeSync();
    const copy =
      "COPY (SELECT $1::VARCHAR AS workspace, * FROM export) TO $2 (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false)";
    await connection.run(copy, [workspace, file]).catch((error: unknown) => {
      throw new RequestError(`Cannot write ${file} (${messageOf(error)}). Give --out a file in a folder that can be written.`);
    });
  } finally {
    connection.closeSync();
    instance.closeSync();
    fs.rmSync(spill, { recursive: true, force: true });
  }
}
