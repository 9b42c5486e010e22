import assert from "node:assert/strict";
import { test } from "node:test";
import { squeezed, unsqueezed } from "#dist/base/squeeze.js";

test("a large block shrinks and comes back aligned, and a small one is left alone", () => {
  const block = (count) => new Uint8Array(Int32Array.from({ length: count }, (_, index) => index % 100).buffer);
  const small = block(100);
  assert.equal(unsqueezed(squeezed(small)), small);
  const large = block(100_000);
  const stored = squeezed(large);
  assert.ok(stored.length < large.length / 4);
  const back = unsqueezed(stored);
  assert.deepEqual(new Uint8Array(back), large);
  assert.equal(back.byteOffset % 8, 0);
});
