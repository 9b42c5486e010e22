import assert from "node:assert/strict";
import { test } from "node:test";
import { codeGraphSchema } from "#dist/cypher/code-graph/schema.js";
import { compileQuery } from "#dist/cypher/compile/query.js";
import { runCypher } from "#dist/cypher/run.js";
import { createInstance } from "#dist/store/database.js";
import { openShop } from "./support.js";

const shop = await openShop();
const ENDLESS = "UNWIND range(1, 999) AS a UNWIND range(1, 999) AS b UNWIND range(1, 999) AS c RETURN sum(a % b + c)";

/** Leaves 4,000 rows that share one list of 100,000 numbers and one text of 98 KB. */
const LARGE = `UNWIND range(1, 1000) AS a UNWIND range(1, 100) AS b WITH collect(a) AS list, '${"a".repeat(96)}' AS text
  ${"WITH list, text + text AS text ".repeat(10)} UNWIND range(1, 4000) AS row`;

const REJECTED = [
  ["MATCH (n)\n  DETACH DELETE n", "unsupported", /^Line 2, column 3, .*DETACH DELETE is refused/],
  ["MATCH (n) RETURN n SET n.x = 1", "unsupported", /SET is refused/],
  ["CALL db.labels()", "unsupported", /CALL is not supported/],
  ["RETURN 1; RETURN 2", "unsupported", /second statement/],
  ["RETURN current_setting('threads')", "unsupported", /current_setting\(\) is not supported/],
  ["RETURN toLowr('A')", "unsupported", /Nearest: toLower/],
  ["RETURN coalesce(1, 'a')", "unsupported", /Mixing types \(integer, string\)/],
  ["MATCH p = shortestPath((a)-[*]->(b)) WHERE length(p) > 1 RETURN p", "unsupported", /WITH \*/],
  ["MATCH (n RETURN n", "invalid", /column 10.*Expected "\)"/],
  ["MATCH (n) RETURN m", "invalid", /m is not defined. In scope: n/],
  ["MATCH (n) RETURN n.line + count(*)", "invalid", /beside an aggregate/],
  ["RETURN $missing", "invalid", /\$missing has no value/],
  ["RETURN 1 / 0", "invalid", /Division by zero/],
  ["RETURN 'a' =~ '('", "invalid", /regular expression/],
  ["RETURN 9223372036854775807 + 1", "invalid", /Overflow/],
  [`RETURN '${"a".repeat(10_000)}'`, "limit", /characters/],
  [`RETURN ${"(".repeat(50)}1${")".repeat(50)}`, "limit", /nests deeper/],
  [`RETURN 1${" + 1".repeat(500)}`, "limit", /operators/],
  [`MATCH ()${"-->()".repeat(30)} RETURN 1`, "limit", /variables/],
  [`MATCH (a)${"-[*1..2]-()".repeat(7)} RETURN a`, "limit", /6 variable-length/],
  ["MATCH (a)-[*1..51]->(b) RETURN b", "limit", /50 hops/],
  ["UNWIND range(1, 50) AS i RETURN collect(range(1, 5000))", "limit", /returned list/],
  ["RETURN range(1, 10000000000)", "limit", /list grew/],
  ["UNWIND range(1, 2000000000) AS x RETURN count(x)", "limit", /list grew/],
  ["WITH 2000000000 AS n RETURN size(range(1, n))", "limit", /list grew/],
  ["RETURN size([a IN range(1, 9999) | [b IN range(1, 9999) | range(1, 9999)]])", "limit", /out of memory/],
  ...[
    "RETURN size([x IN range(1, 9999) | text])",
    "RETURN max(size(split(text + row, '')))",
    "RETURN text AS a, text AS b",
    "RETURN size(collect(text)) + size(collect(text + row))",
    "RETURN list",
    "RETURN sum(size(reverse(list)) + row)",
    "RETURN count(toFloat(row) IN list)",
    "RETURN count(DISTINCT {a: list, b: row})",
    "UNWIND list AS x RETURN count(x)",
    "WITH list, row SKIP 1 RETURN sum(list[row])",
    "WITH row SKIP 1 WHERE list[row] > 0 RETURN count(*)",
    "MATCH (n {line: row}) RETURN sum(list[row])",
  ].map((end) => [`${LARGE} ${end}`, "limit", /out of memory for its lists/, end]),
  [`WITH 'ab' AS s ${"WITH s + s AS s ".repeat(30)}RETURN s`, "limit", /string grew/],
  [`WITH [1] AS s ${"WITH s + s AS s ".repeat(30)}RETURN s`, "limit", /list grew/],
  [`WITH [1] AS s ${"WITH [s, s] AS s ".repeat(35)}RETURN s`, "limit", /nest/],
  [`WITH 1 AS s ${"WITH {a: s, b: s, c: s, d: s} AS s ".repeat(35)}RETURN s`, "limit", /nest/],
];
for (const [query, reason, message, title = query.slice(0, 60)] of REJECTED) {
  test(`${reason}: ${title}`, () => assert.rejects(shop.ask(query), { reason, message }));
}

test("no text of a query enters the SQL", async () => {
  const text = "x'); marker --";
  const name = `\`${text}\``;
  const query = `MATCH (${name}:${name} {${name}: "${text}"})-[:${name}]->() RETURN {${name}: $value} AS ${name}`;
  assert.doesNotMatch(compileQuery(query, codeGraphSchema("shop"), { parameters: { value: text } }).sql, /marker/);
  assert.deepEqual(await shop.rows("RETURN $a, $b.c[1] + 1", { parameters: JSON.stringify({ a: text, b: { c: [1, 2] } }) }), [
    [text, 3],
  ]);
  await assert.rejects(shop.ask("RETURN 1", { parameters: "[1]" }), /must be a JSON object/);
});

test("a query that is out of time or cancelled stops, and the next one runs", async () => {
  await assert.rejects(shop.ask(ENDLESS, { timeout_ms: 50 }), /stopped after 50 ms/);
  await assert.rejects(shop.ask(ENDLESS, {}, AbortSignal.abort()), /cancelled/);
  assert.deepEqual(await shop.rows("RETURN 1"), [[1]]);
});

test("a large list that is only read is not charged for each row", async () => {
  const query = `${LARGE} WITH * WHERE row IN list AND text STARTS WITH 'a' RETURN count(list[row]), max(size(list))`;
  assert.deepEqual(await shop.rows(query, { timeout_ms: 30_000 }), [[1000, 100_000]]);
});

test("loops inside one row stop in time too, and stopping one query spares the one sent beside it", async () => {
  const loops = ["a", "b", "c", "d"].reduce((inner, name) => `any(${name} IN range(1, 200) WHERE ${inner})`, "a + b + c + d < 0");
  const [stopped, other] = await Promise.allSettled([shop.ask(`RETURN ${loops}`, { timeout_ms: 50 }), shop.rows("RETURN 1")]);
  assert.match(stopped.reason.message, /stopped after 50 ms/);
  assert.deepEqual(other.value, [[1]]);
});

test("a query that is out of memory stops, and the next one runs", async () => {
  const connection = await (await createInstance(":memory:", { memory_limit: "20MB", threads: "1" })).connect();
  const run = (query) => runCypher(connection, { nodes: [], relationships: [] }, query, { maxRows: 1, timeoutMs: 30_000 });
  await assert.rejects(run("UNWIND range(1, 9000) AS a RETURN size(collect(range(a, 9000)))"), /out of memory/);
  assert.deepEqual((await run("RETURN 1")).rows, [[1n]]);
});
