// Says which catalogues of the blob file are committed. It is replaced in one step, so a reader finds the last commit or the one
// before, and it is a plain file, so the processes of other worktrees can read it while the database is locked.
import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE } from "../base/private-files.js";
import type { Place } from "./blob-file.js";
import { buildId, DamagedIndexError, LEDGER_FILE } from "./location.js";

export interface Ledger {
  /** The number of the blob file. */
  readonly generation: number;
  /** In order. The first lists every blob, and each of the others what has changed. */
  readonly catalogues: readonly Place[];
}

/** Undefined before the first commit. Throws DamagedIndexError. */
export function readLedger(folder: string): Ledger | undefined {
  const file = path.join(folder, LEDGER_FILE);
  if (!fs.existsSync(file)) return undefined;
  let ledger: Partial<Ledger & { build: string }> | null;
  try {
    ledger = JSON.parse(fs.readFileSync(file, "utf8")) as typeof ledger;
  } catch {
    throw new DamagedIndexError("its list of commits could not be read");
  }
  if (ledger?.build !== buildId()) throw new DamagedIndexError("another version of graphrag wrote it");
  return ledger as Ledger;
}

export function writeLedger(folder: string, ledger: Ledger): void {
  const file = path.join(folder, LEDGER_FILE);
  fs.writeFileSync(`${file}.next`, JSON.stringify({ ...ledger, build: buildId() }), { mode: PRIVATE_FILE });
  fs.renameSync(`${file}.next`, file);
}
