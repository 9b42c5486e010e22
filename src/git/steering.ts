// Notices when git would give other answers about which files count. What steers it lies where no watcher looks, in git's own
// busy folder, above the workspace or in the user's home, so those few files are looked at before each answer.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fingerprintOf } from "../base/fingerprint.js";
import { type GitResult, runGitNow } from "./git.js";

/** Plain data, since a walk may run in another thread. */
export interface Steering {
  /** By absolute path, from before the files were read. */
  readonly stamps: Readonly<Record<string, string>>;
  tracked?: TrackedFiles;
}

interface TrackedFiles {
  readonly folder: string;
  readonly indexFile: string;
  readonly indexStamp: string;
  readonly fingerprint: string;
}

export function stampsOf(files: readonly string[]): Steering["stamps"] {
  return Object.fromEntries([...new Set(files)].map((file) => [file, stampOf(file)]));
}

export function listTracked(folder: string, indexFile: string): { listing: GitResult; tracked: TrackedFiles } {
  const indexStamp = stampOf(indexFile);
  const listing = runGitNow(folder, ["ls-files", "-z", "--cached"]);
  return { listing, tracked: { folder, indexFile, indexStamp, fingerprint: fingerprintOf(listing.stdout.toString("latin1")) } };
}

export function isOutdated(steering: Steering): boolean {
  const { stamps, tracked } = steering;
  if (Object.entries(stamps).some(([file, stamp]) => stampOf(file) !== stamp)) return true;
  if (!tracked || stampOf(tracked.indexFile) === tracked.indexStamp) return false;
  // Even `git status` writes the index, and most writes leave its paths as they were.
  const now = listTracked(tracked.folder, tracked.indexFile).tracked;
  if (now.fingerprint !== tracked.fingerprint) return true;
  steering.tracked = now;
  return false;
}

/** The one that git reads unless `core.excludesFile` names another. */
export function globalIgnoreFile(): string {
  return path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "git", "ignore");
}

function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs} ${stats.mtimeMs}` : "";
  } catch {
    return "";
  }
}
