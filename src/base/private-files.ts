// The index and the audit log tell of files that other users may not be allowed to read, so they are their owner's alone.
import fs from "node:fs";
import path from "node:path";

const FOR_OTHERS = 0o077;
export const PRIVATE_FILE = 0o600;

/** Makes the folder if need be, and says whether it did. Those above it may hold what is shared, and are made as usual. */
export function makePrivateFolder(folder: string): boolean {
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  const isNew = fs.mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  if (!isNew) closeToOthers(folder);
  return isNew;
}

/** For a file or folder that may not exist. A link is left alone, since a cloned repository can point one anywhere. */
export function closeToOthers(file: string): void {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isSymbolicLink() && stats.mode & FOR_OTHERS) fs.chmodSync(file, stats.mode & 0o7700);
  } catch {
    // It is another user's, or its file system has no modes.
  }
}
