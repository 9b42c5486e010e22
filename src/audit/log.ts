// The audit log: one JSON line for each answer that showed symbols. It holds ids, which are names and paths, and never source.
import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { messageOf, RequestError } from "../base/errors.js";
import { closeToOthers, makePrivateFolder, PRIVATE_FILE } from "../base/private-files.js";
import { logPath } from "../config/folders.js";

const LOG_VERSION = 1;

const ids = z.array(z.string()).default([]);
const ENTRY = z.object({
  version: z.literal(LOG_VERSION),
  time: z.iso.datetime(),
  tool: z.string(),
  /** The symbols whose impact or callers were asked for. */
  asked: ids,
  /** The symbols whose source was shown. */
  read: ids,
  /** The symbols that were described without their source. */
  described: ids,
});

export type LogEntry = z.output<typeof ENTRY>;
export type Sighting = Partial<Pick<LogEntry, "asked" | "read" | "described">>;

export function appendToLog(dataDir: string, tool: string, sighting: Sighting): void {
  const file = logPath(dataDir);
  try {
    if (makePrivateFolder(path.dirname(file))) fs.writeFileSync(path.join(path.dirname(file), ".gitignore"), "*\n");
    const line = JSON.stringify({ version: LOG_VERSION, time: new Date().toISOString(), tool, ...sighting });
    closeToOthers(file);
    fs.appendFileSync(file, `${endsMidLine(file) ? "\n" : ""}${line}\n`, { mode: PRIVATE_FILE });
  } catch (error) {
    throw new RequestError(
      `The audit log ${file} cannot be written (${messageOf(error)}). Make it writable, or serve without --audit.`,
    );
  }
}

/** A writer that was killed must not take the next entry with it. */
function endsMidLine(file: string): boolean {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
  if (!size) return false;
  const last = Buffer.alloc(1);
  const descriptor = fs.openSync(file, "r");
  fs.readSync(descriptor, last, 0, 1, size - 1);
  fs.closeSync(descriptor);
  return last[0] !== 10;
}

/** Undefined when nothing was ever logged. A line that is damaged, or of a later version, is counted and passed over. */
export function readLog(dataDir: string): { entries: LogEntry[]; unreadable: number } | undefined {
  const file = logPath(dataDir);
  if (!fs.existsSync(file)) return undefined;
  const lines = fs
    .readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim());
  const entries = lines.flatMap((line) => {
    try {
      return [ENTRY.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
  return { entries, unreadable: lines.length - entries.length };
}
