import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { extractAll, workersFor } from "#dist/ingest/pipeline/extraction-pool.js";
import { scratch } from "../support/scratch.js";

const NAMES = Array.from({ length: 60 }, (_, n) => `m${n}.py`);
const root = scratch(Object.fromEntries(NAMES.map((name, n) => [name, `def f${n}(): pass\n`])));
const workerOf = (source) => pathToFileURL(path.join(scratch({ "worker.mjs": source }), "worker.mjs"));

async function outcomesWith(options) {
  const outcomes = [];
  const jobs = NAMES.map((name) => ({ path: name, diskPath: name, size: 20, mtimeMs: 0 }));
  const settings = { root, maxFileBytes: 1000, extensions: {} };
  await extractAll({ jobs, settings, environments: new Map(), onOutcome: (_, outcome) => void outcomes.push(outcome) }, options);
  return outcomes;
}

test("threads give what the calling thread gives, in the same order", async () => {
  const outcomes = await outcomesWith({ workerCount: 2 });
  assert.deepEqual(
    outcomes.map(({ description }) => description.path),
    NAMES,
  );
  const inPlace = structuredClone(await outcomesWith({ workerCount: 0 }));
  assert.deepEqual(
    outcomes,
    inPlace.map((outcome) => ({ ...outcome, terms: undefined })),
  );
});

test("a worker that dies costs one file", async () => {
  const workerUrl = workerOf(`
    import { parentPort } from "node:worker_threads";
    parentPort.on("message", ({ jobs }) => {
      if (jobs.some((job) => job.path === "m7.py")) throw new Error("out of luck");
      parentPort.postMessage(jobs.map(() => ({ kind: "unchanged" })));
    });
    parentPort.postMessage([]);`);
  const expected = NAMES.map(() => ({ kind: "unchanged" }));
  expected[7] = { kind: "skipped", reason: "the thread that parsed it died (out of luck)", mayPass: true };
  assert.deepEqual(await outcomesWith({ workerCount: 2, workerUrl }), expected);
});

test("a worker that cannot start is an error, and no file is blamed", async () => {
  await assert.rejects(
    outcomesWith({ workerCount: 1, workerUrl: workerOf("throw new Error('broken')") }),
    /could not start: broken/,
  );
});

test("small jobs and single edits start no thread, and large ones follow the cores", () => {
  const count = (weights) => workersFor(weights, () => 3);
  assert.deepEqual([[], Array(50).fill(10_000), [2e6], [20e6], Array(1000).fill(20_000)].map(count), [0, 0, 0, 1, 3]);
});

test("a timeout is held against a file only if no other thread was parsing", async () => {
  const workerUrl = workerOf(`
    import { parentPort } from "node:worker_threads";
    parentPort.on("message", ({ jobs }) => parentPort.postMessage(jobs.map(() => ({ kind: "skipped", isTimeout: true }))));
    parentPort.postMessage([]);`);
  assert.equal((await outcomesWith({ workerCount: 2, workerUrl }))[0].mayPass, true);
  assert.equal((await outcomesWith({ workerCount: 1, workerUrl }))[0].mayPass, undefined);
});
