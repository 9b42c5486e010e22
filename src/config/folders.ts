// Where the index and the notes of a workspace live.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createHash } from "node:crypto";
import { RequestError } from "../base/errors.js";
import { foldersOf, isInside, type Root } from "../base/paths.js";
import { closeToOthers, makePrivateFolder } from "../base/private-files.js";

const PASSING_FILE_LIFE_MS = 600_000;

export interface DataFolders {
  /** Holds one index folder for each version and set of flags. All of it can be deleted. */
  readonly cache: string;
  /** New notes go into the first. Notes are read from all. */
  readonly notes: readonly string[];
  readonly notices: readonly string[];
}

/** The part of the settings that says where a workspace, or one member, keeps its data. */
export interface DataPlace {
  readonly root: Root;
  readonly dataDir: string;
  readonly dataDirGiven?: boolean;
}

export function dataFoldersOf({ root, dataDir, dataDirGiven }: DataPlace): DataFolders {
  const [cache, notes] = ["index", "notes"].map((name) => path.join(dataDir, name));
  if (dataDirGiven) {
    if (isWritable(cache)) return { cache, notes: [notes], notices: [] };
    throw new RequestError(`--data-dir ${dataDir} is not a folder that can be written to. Name another.`);
  }
  const spareCache = userFolderOf(root, "cache");
  // An index of several folders holds the text of all, and so belongs in none.
  if (typeof root !== "string") return { cache: spareCache, notes: [notes], notices: [] };
  // A cloned repository could point these folders anywhere with a link.
  const isOwn = (folder: string): boolean => isInside(root, fs.realpathSync.native(nearestExisting(folder)));
  const spareNotes = path.join(userFolderOf(root, "data"), "notes");
  const keepsCache = isOwn(cache) && isWritable(cache);
  const keepsNotes = isOwn(notes) && isWritable(notes);
  const moved = [
    ...(keepsCache ? [] : [`the index is in ${spareCache}`]),
    ...(keepsNotes ? [] : [`new notes go to ${spareNotes}`]),
  ];
  return {
    cache: keepsCache ? cache : spareCache,
    notes: keepsNotes ? [notes, spareNotes] : isOwn(notes) ? [spareNotes, notes] : [spareNotes],
    notices: moved.length ? [`${dataDir} is not a writable folder of the workspace, so ${moved.join(" and ")}.`] : [],
  };
}

export function logPath(dataDir: string): string {
  return path.join(dataDir, "audit", "log.jsonl");
}

/** Closes to other users what an earlier version, or a copy, left open. */
export function closeFoldersToOthers(dataDir: string, { cache }: DataFolders): void {
  const log = logPath(dataDir);
  closeToOthers(cache);
  if (fs.existsSync(log)) closeToOthers(path.dirname(log));
}

/** Makes a folder for passing files inside the cache, which stays out of git even when it was deleted meanwhile. */
export function makeCacheFolder(cache: string, name: string): string {
  const folder = path.join(cache, name);
  makePrivateFolder(cache);
  fs.mkdirSync(folder, { recursive: true });
  const ignoreFile = path.join(cache, ".gitignore");
  if (!fs.existsSync(ignoreFile)) fs.writeFileSync(ignoreFile, "*\n");
  return folder;
}

/** A path for a file that matters only until its request is answered. Those that killed processes left behind are swept up. */
export function passingFile(cache: string, name: string): string {
  const folder = makeCacheFolder(cache, "passing");
  for (const other of fs.readdirSync(folder)) {
    const stats = fs.statSync(path.join(folder, other), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > PASSING_FILE_LIFE_MS) fs.rmSync(path.join(folder, other), { force: true });
  }
  return path.join(folder, name);
}

/** Whether the folder can be written to, or made. */
function isWritable(folder: string): boolean {
  const existing = nearestExisting(folder);
  try {
    fs.accessSync(existing, fs.constants.W_OK);
    return fs.statSync(existing).isDirectory();
  } catch {
    return false;
  }
}

function nearestExisting(folder: string): string {
  return fs.existsSync(folder) || folder === path.dirname(folder) ? folder : nearestExisting(path.dirname(folder));
}

/** A workspace's own folder among the user's. */
export function userFolderOf(root: Root, purpose: "cache" | "data"): string {
  const hash = createHash("sha256").update(foldersOf(root).join("\0")).digest("hex").slice(0, 12);
  const name = typeof root === "string" ? path.basename(root) : `${root[0].name}+${root.length - 1}`;
  return path.join(userFolder(purpose), `${name}-${hash}`);
}

export function userFolder(purpose: "cache" | "data"): string {
  const isCache = purpose === "cache";
  const home = os.homedir();
  const chosen = process.env[isCache ? "XDG_CACHE_HOME" : "XDG_DATA_HOME"];
  if (chosen && path.isAbsolute(chosen)) return path.join(chosen, "graphrag");
  if (process.platform === "win32") return path.join(home, "AppData", isCache ? "Local" : "Roaming", "graphrag");
  if (process.platform === "darwin") return path.join(home, "Library", isCache ? "Caches" : "Application Support", "graphrag");
  return path.join(home, isCache ? ".cache" : ".local/share", "graphrag");
}
