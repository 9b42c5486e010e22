import path from "node:path";
import fs from "node:fs/promises";
import { Argument, Option, type Command } from "commander";
import { messageOf, RequestError, UsageError } from "../base/errors.js";
import { EXPORT_TABLES, type ExportRequest } from "../retrieve/export.js";
import { addCommand, write } from "./command.js";
import { withWorkspace } from "./workspace.js";

export function addExportCommand(program: Command): void {
  addCommand(program, "export", "Write one table of the graph", [
    "export references > references.jsonl",
    "export symbols --format parquet --out shop-symbols.parquet",
  ])
    .addArgument(new Argument("<table>", "what to write").choices(EXPORT_TABLES))
    .addOption(new Option("--format <format>", "the file format").choices(["jsonl", "parquet"]).default("jsonl"))
    .option("--out <file>", "the file to write (default for jsonl: stdout)")
    .action((table: ExportRequest["table"], { format, out }: Omit<ExportRequest, "table">, command: Command) => {
      if (format === "parquet" && !out) throw new UsageError("Parquet is not written to stdout. Add --out FILE.");
      return withWorkspace(command, (workspace, options) => {
        if (!out) return workspace.export({ table, format }, write, options);
        return writeWhole(path.resolve(out), (draft, file) =>
          workspace.export({ table, format, out: draft }, (chunk) => file.appendFile(chunk), options),
        );
      });
    });
}

/** An export that fails leaves an earlier file of that name as it was. */
async function writeWhole(target: string, fill: (draft: string, file: fs.FileHandle) => Promise<void>): Promise<void> {
  const draft = `${target}.${process.pid}.tmp`;
  const cannotWrite = (error: unknown): never => {
    throw new RequestError(
      `Cannot write ${target} (${messageOf(error)}). Give --out a file in a folder that exists and can be written.`,
    );
  };
  const file = await fs.open(draft, "w").catch(cannotWrite);
  try {
    await fill(draft, file).finally(() => file.close());
    await fs.rename(draft, target).catch(cannotWrite);
  } finally {
    await fs.rm(draft, { force: true });
  }
}
