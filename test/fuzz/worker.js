// Fuzzes one reader. It posts each input before reading it, so that the test can name the one that killed or hung the thread.
import assert from "node:assert/strict";
import { parentPort, workerData } from "node:worker_threads";
import { seededRandom } from "../../eval/incremental/edits.js";
import { READERS } from "./readers.js";

/** The thread's own limit covers only its heap. */
const MAX_BYTES_OUTSIDE_HEAP = 512 << 20;

const { name, seed, rounds, folder } = workerData;
const { make, read } = await READERS[name](folder);
const random = seededRandom(seed);
let taken = 0;
for (let round = 0; round < rounds; round++) {
  const input = make(random);
  parentPort.postMessage(input);
  if (await read(input)) taken++;
  assert.ok(process.memoryUsage().external < MAX_BYTES_OUTSIDE_HEAP, "it took too much memory");
}
assert.ok(taken > rounds / 20 && taken < rounds, `${taken} of ${rounds} inputs were taken, so the damage misses its aim`);
