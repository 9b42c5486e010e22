// Keeps the facts of installed files in the user's cache folder, where they outlive an index and serve every workspace that
// uses the same package. A file has one entry, which its next version replaces.
import fs from "node:fs";
import path from "node:path";
import { threadId } from "node:worker_threads";
import { fingerprintOf } from "../../../base/fingerprint.js";
import { makePrivateFolder } from "../../../base/private-files.js";
import { userFolder } from "../../../config/folders.js";
import { buildId } from "../../../store/location.js";
import { namesIn } from "../../files/read.js";

/** The entries of a build that has written none for this long are deleted. */
const LIFE_MS = 14 * 24 * 3600_000;

let hasSwept = false;
const unwritten = new Map<string, Buffer>();

/** `state` tells the file's versions apart. A cache that cannot be read or written costs only time. */
export function cachedFacts(file: string, state: string, extract: () => Uint8Array | undefined): Uint8Array | undefined {
  const folder = path.join(userFolder("cache"), "dependencies", fingerprintOf(buildId()));
  const entry = path.join(folder, fingerprintOf(file));
  const headOf = (facts: Uint8Array): string => `${JSON.stringify([file, state, fingerprintOf(facts)])}\n`;
  try {
    const stored = fs.readFileSync(entry);
    const start = stored.indexOf("\n") + 1;
    if (stored.toString("utf8", 0, start) === headOf(stored.subarray(start))) return stored.subarray(start);
  } catch {
    // There is no entry yet.
  }
  const facts = extract();
  if (!facts) return undefined;
  unwritten.set(entry, Buffer.concat([Buffer.from(headOf(facts)), facts]));
  queueMicrotask(writeEntries);
  return facts;
}

/** Happens by itself once the binder pauses. It costs no time while the binder waits for the next file. */
export function writeEntries(): void {
  for (const [entry, bytes] of unwritten) {
    try {
      if (!hasSwept) sweep(path.dirname(entry));
      // Readers see a whole entry or none.
      const passing = `${entry}.${process.pid}-${threadId}`;
      fs.writeFileSync(passing, bytes);
      fs.renameSync(passing, entry);
    } catch {
      hasSwept = false;
    }
  }
  unwritten.clear();
}

function sweep(own: string): void {
  const all = path.dirname(own);
  makePrivateFolder(all);
  for (const name of namesIn(all)) {
    const other = path.join(all, name);
    if (Date.now() - fs.statSync(other).mtimeMs > LIFE_MS) fs.rmSync(other, { recursive: true, force: true });
  }
  fs.mkdirSync(own, { recursive: true });
  hasSwept = true;
}
