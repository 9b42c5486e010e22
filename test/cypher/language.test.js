import assert from "node:assert/strict";
import { test } from "node:test";
import { openShop } from "./support.js";

const shop = await openShop();

const EXPRESSIONS = [
  ["[null AND false, null OR true, null XOR true, NOT null]", [false, true, null, null]],
  ["[7 / 2, -7 % 2, 7 / 2.0, 2 ^ 3, 1 < 2 <= 2]", [3, -1, 3.5, 8, true]],
  ["[1 IN [null, 2], 2 IN [null, 2], null IN [], [1, null] = [1, null], 'a' IN ['b']]", [null, true, false, null, false]],
  [String.raw`['cart.ts' =~ 'cart', 'cart.ts' =~ '(?i)C\w+\.ts']`, [false, true]],
  ["[[1, 2, 3][0], [1, 2, 3][-1], [1, 2, 3][3], [1, 2, 3][1..], [1, 'a'][1]]", [1, 3, null, [2, 3], "a"]],
  [
    "[left('abc', 2), right('abc', 2), substring('abc', 1), replace('aba', 'a', 'c'), reverse('ab')]",
    ["ab", "bc", "bc", "cbc", "ba"],
  ],
  [
    String.raw`[trim('\t a '), ltrim(' a '), rtrim(' a '), toUpper('a') + toLower('B') + 1, split('a/b', '/')]`,
    ["a", "a ", " a", "Ab1", ["a", "b"]],
  ],
  [
    "[toInteger('2.9'), toInteger('x'), toFloat('1e1'), toBoolean('TRUE'), toString(1.0), coalesce(null, 1, 2.5)]",
    [2, null, 10, true, "1.0", 1],
  ],
  ["[x IN range(1, 5) WHERE x % 2 = 1 | x * x]", [1, 9, 25]],
  [
    "[all(x IN [1, null] WHERE x > 0), any(x IN [1, null] WHERE x > 0), none(x IN [] WHERE true), single(x IN [1, 1] WHERE x = 1)]",
    [null, true, true, false],
  ],
  ["{b: 1, B: keys({z: 1})} // two keys", { b: 1, B: ["z"] }],
  ["CASE 2 WHEN 1 THEN 'one' /* no other */ END", null],
  ["[round(-2.5), round(1.256, 2), abs(-2), sqrt(4), size('é😀')]", [-2, 1.26, 2, 2, 2]],
];
for (const [expression, expected] of EXPRESSIONS) {
  test(`RETURN ${expression}`, async () => assert.deepEqual(await shop.rows(`RETURN ${expression}`), [[expected]]));
}

const QUERIES = [
  [
    "UNWIND [3, 1, 3, null] AS x RETURN collect(DISTINCT x), count(x), count(*), sum(DISTINCT x), avg(DISTINCT x)",
    [[[3, 1], 3, 4, 4, 2]],
  ],
  ["UNWIND [2, 1, 3] AS x WITH x ORDER BY x DESC SKIP 1 RETURN collect(x)", [[[2, 1]]]],
  ["MATCH (n:Macro) RETURN count(n), collect(n), sum(n.line), max(n.line)", [[0, [], 0, null]]],
  ["RETURN 1 AS x UNION RETURN 1 AS x", [[1]]],
  [
    "MATCH (c:Class) OPTIONAL MATCH (c)-[:EXTENDS]->(b) RETURN c.name, b {.name} ORDER BY c.name",
    [
      ["Cart", null],
      ["GiftCart", { name: "Cart" }],
    ],
  ],
  [
    "MATCH (c:Class {name: 'Cart'}) RETURN COLLECT { MATCH (c)-[:CONTAINS]->(m) RETURN m.name ORDER BY m.name }",
    [[["clear", "items", "total"]]],
  ],
  ["MATCH ({name: 'GiftCart'})-[:EXTENDS]-()-[:EXTENDS]-(x) RETURN x", []],
  ["MATCH (f:File) WHERE EXISTS { (f)-[:IMPORTS*2..2]->(f) } RETURN count(f)", [[2]]],
  ["MATCH (f:Function) WHERE (f)-[:CALLS*1..3]->({name: 'taxFor'}) RETURN f.name", [["pay"]]],
  [
    "MATCH (f:Function) OPTIONAL MATCH p = shortestPath((f)-[:CALLS*]->({name: 'taxFor'})) RETURN f.name, length(p) ORDER BY f.name",
    [
      ["maybeUsed", null],
      ["pay", 2],
      ["taxFor", null],
      ["unused", null],
    ],
  ],
  [
    "MATCH (f:File) WITH collect(f) AS files UNWIND files AS f WITH f WHERE f.package = 'test' RETURN f.path, labels(f)",
    [["test/pay.test.ts", ["File"]]],
  ],
  [
    "MATCH p = ({name: 'pays'})-[:CALLS*1..3]->(b) WHERE all(r IN relationships(p) WHERE r.confidence = 'exact') RETURN count(b)",
    [[3]],
  ],
  ["MATCH ({name: 'pays'})-[:CALLS*1..3 {confidence: 'exact'}]->(b) RETURN count(b)", [[3]]],
];
for (const [query, expected] of QUERIES) test(query, async () => assert.deepEqual(await shop.rows(query), expected));

test("breadth-first searches agree with listing every path", async () => {
  for (const arrow of ["-[:CALLS|CONTAINS|IMPORTS*1..4]->", "<-[:IMPORTS|DEFINES*0..3]-", "-[:CALLS|CONTAINS*1..3]-"]) {
    const pattern = `(a:Symbol|File)${arrow}(b)`;
    const order = "ORDER BY a.id, b.id";
    const rows = (query) => shop.rows(query, { limit: 10_000 });
    const listed = await rows(`MATCH p = ${pattern} WITH a, b, collect(length(p)) AS lengths, min(length(p)) AS least
      RETURN id(a), id(b), least, size([n IN lengths WHERE n = least]) ${order}`);
    assert.ok(listed.length > 20);
    assert.deepEqual(
      await rows(`MATCH ${pattern} WITH DISTINCT a, b RETURN id(a), id(b) ${order}`),
      listed.map((row) => row.slice(0, 2)),
    );
    const apart = listed.filter(([a, b]) => a !== b);
    const shortest = (name) =>
      rows(
        `MATCH p = ${name}(${pattern}) WHERE a <> b WITH a, b, max(length(p)) AS hops, count(*) AS paths RETURN id(a), id(b), hops, paths ${order}`,
      );
    assert.deepEqual(await shortest("allShortestPaths"), apart);
    assert.deepEqual(
      await shortest("shortestPath"),
      apart.map((row) => [...row.slice(0, 3), 1]),
    );
  }
});
