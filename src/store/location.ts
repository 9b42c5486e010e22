// Where an index lives. This loads before the MCP handshake, so it imports nothing heavy.
import fs from "node:fs";
import path from "node:path";
import { hashText } from "../base/hash.js";

export const DATABASE_FILE = "graph.duckdb";
export const LEDGER_FILE = "commits.json";

/** Another process holds the index. That process is the owner, and nothing is wrong with the files. */
export class IndexLockedError extends Error {
  override readonly name: string = "IndexLockedError";
}

/** What was stored cannot be trusted. The index is a cache, so the cure is to build it again. */
export class DamagedIndexError extends Error {
  override readonly name: string = "DamagedIndexError";
}

const FOLDER_NAME = /^([0-9a-f]{8})-([0-9a-f]{8})$/;
let build: string | undefined;

const shortHash = (text: string): string => (hashText(text) >>> 0).toString(16).padStart(8, "0");

/** Changes whenever the built code does, so that facts are read only by the code that wrote them. */
export function buildId(): string {
  return (build ??= fs.readFileSync(new URL("../build-id.txt", import.meta.url), "utf8").trim());
}

/** Each build and each set of settings has a folder of its own under `baseFolder`. */
export function indexFolder(baseFolder: string, settingsKey: string): string {
  return path.join(baseFolder, `${shortHash(buildId())}-${shortHash(settingsKey)}`);
}

/** The other index folders beside one, the most recently written first. */
export function neighboursOf(folder: string): { folder: string; hasSameSettings: boolean; writtenMs: number }[] {
  const settings = FOLDER_NAME.exec(path.basename(folder))?.[2];
  if (!settings) return [];
  const found = fs.readdirSync(path.dirname(folder)).flatMap((name) => {
    const other = path.join(path.dirname(folder), name);
    const match = FOLDER_NAME.exec(name);
    const stats = match && other !== folder && fs.statSync(other, { throwIfNoEntry: false });
    return stats ? [{ folder: other, hasSameSettings: match[2] === settings, writtenMs: stats.mtimeMs }] : [];
  });
  return found.sort((a, b) => b.writtenMs - a.writtenMs);
}

/** The indexes that this build has committed under any of the folders, the most recent first. */
export function committedIndexesIn(baseFolders: readonly string[]): string[] {
  const found = baseFolders.flatMap((base) => {
    try {
      const names = fs.readdirSync(base).filter((name) => FOLDER_NAME.exec(name)?.[1] === shortHash(buildId()));
      return names.flatMap((name) => {
        const stats = fs.statSync(path.join(base, name, LEDGER_FILE), { throwIfNoEntry: false });
        return stats ? [{ folder: path.join(base, name), writtenMs: stats.mtimeMs }] : [];
      });
    } catch {
      return [];
    }
  });
  return found.sort((a, b) => b.writtenMs - a.writtenMs).map(({ folder }) => folder);
}
