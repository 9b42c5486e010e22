import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { conditionHolds } from "#dist/ingest/languages/boolean-conditions.js";

const SYMBOLS = { or: "||", and: "&&", hasEquality: true };
const holds = (text, syntax = SYMBOLS) => conditionHolds(text.split(" "), syntax, (tokens) => tokens.next() === "true");

test("a condition has the value that JavaScript gives it", () => {
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom("true", "false"),
      tie("condition").map((inner) => `! ${inner}`),
      tie("condition").map((inner) => `( ${inner} )`),
      fc.tuple(tie("condition"), fc.constantFrom("||", "&&", "==", "!="), tie("condition")).map((parts) => parts.join(" ")),
    ),
  }));
  fc.assert(
    fc.property(condition, (text) => holds(text) === new Function(`return ${text}`)()),
    { seed: 1, numRuns: 500 },
  );
});

test("operators that are words match in any case", () => {
  assert.equal(holds("false AND false Or true", { or: "or", and: "and" }), true);
  assert.equal(holds("true And false", { or: "or", and: "and" }), false);
});

test("a condition that is nested without end is false, and does not overflow the stack", () => {
  assert.equal(holds(`${"( ".repeat(100_000)}true`), false);
  assert.equal(holds(`${"! ".repeat(100_001)}false`), false);
});
