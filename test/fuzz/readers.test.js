// No damaged input may crash or hang a reader that we wrote. FUZZ_SCALE makes the runs longer, and FUZZ_SEED makes others.
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { scratch } from "../support/scratch.js";
import { READERS } from "./readers.js";

const { FUZZ_SCALE = 1, FUZZ_SEED = 1 } = process.env;
const ROUNDS = 600;
const MAX_HEAP_MB = 256;
/** For one input, which takes about a millisecond. */
const HANG_MS = 60_000;

for (const name of Object.keys(READERS)) {
  test(`${name} survives damaged input`, async () => {
    const worker = new Worker(new URL("worker.js", import.meta.url), {
      workerData: { name, seed: Number(FUZZ_SEED), rounds: ROUNDS * FUZZ_SCALE, folder: scratch() },
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    const watchdog = setTimeout(() => worker.emit("error", new Error("it hangs")), HANG_MS);
    let input;
    worker.on("message", (next) => ((input = next), watchdog.refresh()));
    try {
      await once(worker, "exit");
    } catch (error) {
      // Messages that the thread posted before it failed arrive until it has ended.
      await worker.terminate();
      const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-fuzz-")), "input");
      fs.writeFileSync(file, input instanceof Uint8Array ? input : JSON.stringify(input ?? null));
      throw new Error(`${error.message}; the last input is in ${file}`, { cause: error });
    } finally {
      clearTimeout(watchdog);
    }
  });
}
