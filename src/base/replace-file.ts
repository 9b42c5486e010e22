import fs from "node:fs";

/** How Windows refuses while an editor, an indexer or a virus scanner has either file open. That passes within moments. */
const IN_USE: ReadonlySet<string | undefined> = new Set(["EPERM", "EBUSY", "EACCES"]);
const PAUSES_MS = [10, 30, 100, 300, 600];

/** Puts a finished draft in the place of a file, in one step. `platform` is for tests. */
export function replaceFile(draft: string, file: string, platform: string = process.platform): void {
  for (const pauseMs of platform === "win32" ? PAUSES_MS : []) {
    try {
      return fs.renameSync(draft, file);
    } catch (error) {
      if (!IN_USE.has((error as NodeJS.ErrnoException).code)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  fs.renameSync(draft, file);
}
