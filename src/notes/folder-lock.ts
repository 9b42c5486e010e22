// Lets one writer at a time change a folder of notes. Servers with other flags or of another build have other owners, and
// share only the folder. Each contender announces itself with a file and then looks for others, so that clearing away a
// dead one's file can never free the lock of a living one.
import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, RequestError } from "../base/errors.js";

const CLAIM_NAME = /^\.(\w+)-(\d+)-\w+\.lock$/;
const PATIENCE_MS = 10_000;
/** A write takes milliseconds. This is for a claim whose process cannot be asked about, or whose number was reused. */
const CLAIM_LIFE_MS = 60_000;
const LONGEST_PAUSE_MS = 20;

export function withFolderLock<Result>(folder: string, change: () => Result): Result {
  const machine = createHash("sha256").update(os.hostname()).digest("hex").slice(0, 8);
  const own = `.${machine}-${process.pid}-${randomBytes(4).toString("hex")}.lock`;
  for (const deadline = performance.now() + PATIENCE_MS; ;) {
    try {
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, own), "");
    } catch (error) {
      throw new RequestError(`The note was not changed in ${folder} (${messageOf(error)}). Mend that, and send it again.`);
    }
    try {
      const rival = fs.readdirSync(folder).find((name) => name !== own && isLiveClaim(folder, name, machine));
      if (!rival) return change();
      if (performance.now() > deadline)
        throw new RequestError(
          `The note was not changed, because another process holds ${path.join(folder, rival)}. Send it again.`,
        );
    } finally {
      fs.rmSync(path.join(folder, own), { force: true });
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * LONGEST_PAUSE_MS);
  }
}

/** Removes a dead one. */
function isLiveClaim(folder: string, name: string, machine: string): boolean {
  const [, itsMachine, pid] = CLAIM_NAME.exec(name) ?? [];
  const file = path.join(folder, name);
  const stats = pid && fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return false;
  if (Math.abs(Date.now() - stats.mtimeMs) < CLAIM_LIFE_MS && (itsMachine !== machine || isRunning(Number(pid)))) return true;
  fs.rmSync(file, { force: true });
  return false;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
