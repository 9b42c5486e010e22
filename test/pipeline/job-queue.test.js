import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { JobQueue } from "#dist/ingest/pipeline/job-queue.js";

function drain(queue) {
  const jobs = [];
  while (queue.mayGiveTo([])) jobs.push(...queue.take());
  return jobs;
}

test("every job is given out once", () => {
  const check = (weights, workers) =>
    assert.deepEqual(
      drain(new JobQueue(weights, workers)).sort((a, b) => a - b),
      [...weights.keys()],
    );
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 500_000 }), { maxLength: 60 }), fc.integer({ min: 1, max: 4 }), check),
    {
      seed: 1,
    },
  );
});

test("a heavy job near the end goes before the light ones there, and an early one keeps its place", () => {
  const weights = [50e3, 300e3, ...Array(30).fill(50e3), 300e3];
  const order = drain(new JobQueue(weights, 1));
  assert.deepEqual(order.slice(0, 3), [0, 1, 2]);
  assert.equal(order.indexOf(32), 17);
});

test("the last jobs wait for an idle worker, and a dead worker's come back one at a time", () => {
  const queue = new JobQueue([90e3, 90e3, 90e3], 2);
  const held = queue.take();
  assert.equal(queue.mayGiveTo([held]), false);
  queue.retry(held);
  assert.deepEqual([queue.take(), queue.take(), queue.take()], [[0], [1], [2]]);
});
