import fc from "fast-check";
import assert from "node:assert/strict";
import { test } from "node:test";
import { codeGraphSchema } from "#dist/cypher/code-graph/schema.js";
import { compileQuery } from "#dist/cypher/compile/query.js";
import { CypherError } from "#dist/cypher/errors.js";
import { openShop } from "./support.js";

const SEED = 20;
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const pick = (words) => fc.constantFrom(...words.split(" "));
const fill = (templates, ...parts) =>
  fc
    .tuple(fc.constantFrom(...templates), ...parts)
    .map(([template, ...texts]) => template.replace(/#(\d)/g, (_, index) => texts[index]));

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    pick(
      "a b r p a.name b.line a.rank b.is_test r.count 0 -1 2.5 'x' null true [] [1,2] ['a',null] [1,'a'] {k:1} nodes(p) a:Class",
    ),
    fill(["(#0 #1 #2)"], tie("expression"), pick("+ - * / % ^ = <> < >= AND OR XOR IN CONTAINS =~"), tie("expression")),
    fill(
      ["#0(#1)"],
      pick("size toString toInteger toFloat keys labels head tail reverse properties abs type length id"),
      tie("expression"),
    ),
    fill(
      [
        "[#0, #1]",
        "{k: #0}.k",
        "(#0)[#1]",
        "(#0)[#1..]",
        "coalesce(#0, #1)",
        "(#0 IS NULL)",
        "CASE WHEN #0 IS NULL THEN #1 END",
        "[a IN nodes(p) | #0]",
        "any(x IN [#0] WHERE x = #1)",
        "COUNT { (a)-->(c) WHERE c.name = #0 }",
        "EXISTS { (b)-[*1..2]->(c) WHERE c <> #0 }",
      ],
      tie("expression"),
      tie("expression"),
    ),
  ),
}));

const query = fill(
  ["MATCH", "MATCH (a:Method) OPTIONAL MATCH"].flatMap((start) =>
    [
      "RETURN #0",
      "WHERE #0 = #1 RETURN a",
      "RETURN #0 AS k, collect(#1), min(#1) ORDER BY k",
      "WITH DISTINCT #0 AS k ORDER BY k LIMIT 3 RETURN count(DISTINCT k)",
      "UNWIND #0 AS k RETURN k ORDER BY #1",
    ].map((rest) => `${start} p = (a)-[r:CALLS]->(b) ${rest}`),
  ),
  expression,
  expression,
);

function assertClear(error) {
  if (!(error instanceof CypherError) || error.reason === "internal") throw error;
  assert.doesNotMatch(error.message, /undefined|\[object/);
}

test("any text compiles or gets a clear error", () => {
  const schema = codeGraphSchema("shop");
  const junk = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    pick("( ) [ ] { } ' ` \\ | .. * - $ /* : , . WITH NOT 0x 1e999 __proto__"),
  );
  const damaged = fc
    .tuple(query, fc.nat(150), fc.nat(5), junk)
    .map(([text, at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut));
  const property = fc.property(
    fc.oneof(
      damaged,
      fc.array(junk).map((parts) => `RETURN ${parts.join("")}`),
    ),
    (text) => {
      try {
        compileQuery(text, schema);
      } catch (error) {
        assertClear(error);
      }
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 3000 * SCALE });
});

test("a well-formed query gives rows or a clear error", async () => {
  const shop = await openShop();
  let answered = 0;
  const property = fc.asyncProperty(query, async (text) => {
    await shop.text(text).then(() => answered++, assertClear);
  });
  await fc.assert(property, { seed: SEED, numRuns: 300 * SCALE });
  assert.ok(answered > 50, `only ${answered} queries ran`);
});
