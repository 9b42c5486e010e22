import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { JobQueue } from "#dist/ingest/pipeline/job-queue.js";

const queueOf = (weights, workers, sorts = weights.map(() => "py")) => new JobQueue(weights, sorts, workers);

function drain(queue) {
  const batches = [];
  while (queue.mayGiveTo([])) batches.push(queue.take());
  return batches;
}

test("every job is given out once", () => {
  const job = fc.record({ weight: fc.integer({ min: 1, max: 500_000 }), sort: fc.constantFrom(..."aaaaaaabbc") });
  const check = (jobs, workers) => {
    const [weights, sorts] = ["weight", "sort"].map((key) => jobs.map((job) => job[key]));
    const given = drain(queueOf(weights, workers, sorts)).flat();
    assert.deepEqual(
      given.sort((a, b) => a - b),
      [...jobs.keys()],
    );
  };
  fc.assert(fc.property(fc.array(job, { maxLength: 60, size: "max" }), fc.integer({ min: 1, max: 4 }), check), { seed: 1 });
});

test("a heavy job near the end goes before the light ones there, and an early one keeps its place", () => {
  const order = drain(queueOf([50e3, 300e3, ...Array(30).fill(50e3), 300e3], 1)).flat();
  assert.deepEqual(order.slice(0, 3), [0, 1, 2]);
  assert.equal(order.indexOf(32), 18);
});

test("the jobs of a rare sort are one batch, which comes first", () => {
  const sorts = Array.from({ length: 100 }, (_, job) => (job % 20 === 19 ? "js" : "py"));
  assert.deepEqual(drain(queueOf(Array(100).fill(50e3), 2, sorts)).slice(0, 2), [
    [19, 39, 59, 79, 99],
    [0, 1],
  ]);
});

test("the last jobs wait for an idle worker, and a dead worker's come back one at a time", () => {
  const queue = queueOf([90e3, 90e3, 90e3], 2);
  const held = queue.take();
  assert.equal(queue.mayGiveTo([held]), false);
  queue.retry(held);
  assert.deepEqual(drain(queue), [[0], [1], [2]]);
});
