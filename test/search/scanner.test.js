import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { scanTerms, WITH_FILLERS } from "#dist/text/scanner.js";
import { isFiller, splitWords, stem, termOf, wholeTerm } from "#dist/text/words.js";

const PIECES = "a s A S _ 2 10 is The URL URLs parse Files ing X é".split(" ");

test("the scanner finds in an identifier the words that a question finds in it", () => {
  const identifiers = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 7 })
    .map((pieces) => pieces.join(""))
    .filter((identifier) => !/^\d/.test(identifier));
  const check = (identifier) => {
    const words = splitWords(identifier);
    const inOrder = [...words.filter((word) => !isFiller(word)), ...words.filter(isFiller)];
    const expected = [...(words.length > 1 ? [wholeTerm(words)] : []), ...inOrder.map((word) => termOf(stem(word)))];
    const { terms, termCount } = scanTerms(`(${identifier})x`, 1, 1 + identifier.length, WITH_FILLERS);
    assert.deepEqual([...terms.subarray(0, termCount)], expected);
  };
  fc.assert(fc.property(identifiers, check), { seed: 1, numRuns: 3000 });
});
