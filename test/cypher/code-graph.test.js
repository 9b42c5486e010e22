import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { openShop } from "./support.js";

const shop = await openShop();

test("the manual's ten queries give the right rows", async () => {
  const manual = fs.readFileSync(new URL("../../docs/cypher.md", import.meta.url), "utf8");
  const answers = [];
  for (const [, query] of manual.matchAll(/```cypher\r?\n([^]*?)```/g)) {
    const { rows, warnings } = await shop.ask(query);
    assert.deepEqual(warnings, [], query);
    answers.push(rows);
  }
  const [cart, pay] = ["src/core/cart.ts", "src/ui/pay.ts"];
  assert.deepEqual(answers, [
    [[`${cart}#Cart.total`, 2, "exact"]],
    [["src/core/tax.ts#unused"]],
    [[[cart, pay, cart]], [[pay, cart, pay]]],
    [[cart, pay]],
    [[`${cart}#Cart`, 2, 1]],
    [["test/pay.test.ts#pays"]],
    [[["pay", "Cart.total", "taxFor"]]],
    [[`${cart}#Cart`], [`${cart}#GiftCart`]],
    [["src/ui", "src/core", 3]],
    [["POST /pay", `${pay}#pay`, ["clear", "total", "total"]]],
  ]);
});

test("a prototype is no node, and an unbound reference is no relationship", async () => {
  assert.deepEqual(await shop.rows("MATCH (n {name: 'taxFor'}) RETURN n.file, n.rank"), [["src/core/tax.ts", 0.25]]);
  assert.deepEqual(await shop.rows("MATCH (n {name: 'maybeUsed'}) RETURN n.name_only, COUNT { (n)<-[:CALLS]-() }"), [[1, 0]]);
});

test("imports of a file and of its symbols are one relationship", async () => {
  assert.deepEqual(await shop.rows("MATCH (a)-[r:IMPORTS]->({path: 'src/core/tax.ts'}) RETURN a.path, r.count"), [
    ["src/core/cart.ts", 2],
  ]);
});

test("the project, languages, modules and notes are linked to the code", async () => {
  assert.deepEqual(await shop.rows("MATCH (p:Project)-[:CONTAINS]->(f:File) RETURN p.name, count(f)"), [["shop", 6]]);
  assert.deepEqual(await shop.rows("MATCH (l:Language)-[:CONTAINS*2]->(:Class) RETURN l.name, count(*)"), [["plain", 2]]);
  assert.deepEqual(await shop.rows("MATCH (n)-[:MEMBER_OF]->(:Module {name: 'ui'}) RETURN n.kind ORDER BY n.kind"), [
    ["file"],
    ["function"],
    ["route"],
  ]);
  assert.deepEqual(await shop.rows("MATCH (n:Note)-[:ANNOTATES]->(s) RETURN n.text, s.qualified_name"), [
    ["rounds per line", "Cart.total"],
  ]);
});

test("without a query the schema is described, and its examples run", async () => {
  const { labels, relationships, examples } = await shop.ask(undefined);
  assert.deepEqual([labels.Function, labels.File, labels.Note, relationships.CALLS], [4, 6, 1, 5]);
  assert.match(await shop.text(" "), /^Labels: Symbol 13, File 6/);
  for (const example of examples) assert.deepEqual((await shop.ask(example)).warnings, []);
});

test("unknown names get a warning with the nearest", async () => {
  const { warnings } = await shop.ask("MATCH (f:function)-[r:CALL]->(g) RETURN g.nmae, r.cuont");
  assert.deepEqual(warnings.map((warning) => /"(\w+)". Nearest: (\w+)/.exec(warning).slice(1).join(" ")).sort(), [
    "CALL CALLS",
    "cuont count",
    "function Function",
    "nmae name",
  ]);
  assert.match(await shop.text("MATCH (f) WHERE f.line = '2' RETURN f"), /^warning: A comparison of integer with string/);
});

test("rows are cut after aggregation, and the answer says so", async () => {
  assert.deepEqual(await shop.rows("UNWIND range(1, 5000) AS i RETURN count(i)", { limit: 1 }), [[5000]]);
  const query = "UNWIND range(1, 5000) AS i RETURN i ORDER BY i DESC";
  const { rows, truncated, total } = await shop.ask(query, { limit: 2 });
  assert.deepEqual([rows, truncated, total], [[[5000], [4999]], true, 5000]);
  assert.match(await shop.text(query), /shows 200 of 5000 rows/);
  assert.equal((await shop.ask("UNWIND [1, 2, 3] AS i UNWIND range(1, 10000) AS j RETURN j")).total, 30_000);
});

test("nodes, relationships and paths read well as text and as JSON", async () => {
  const query = "MATCH p = (a {name: 'taxFor'})<-[r:CALLS]-() RETURN a, r, p";
  const [[node, relationship, path]] = await shop.rows(query);
  assert.deepEqual(node, {
    labels: ["Symbol", "Function"],
    id: "src/core/tax.ts#taxFor",
    name: "taxFor",
    kind: "function",
    file: "src/core/tax.ts",
    line: 1,
  });
  assert.deepEqual(relationship, { type: "CALLS", count: 2, confidence: "exact" });
  assert.deepEqual([path.nodes.length, path.relationships], [2, [relationship]]);
  assert.match(await shop.text(query), /#taxFor \(function, line 1\) <-CALLS- src\/core\/cart.ts#Cart.total/);
  assert.equal((await shop.rows("MATCH (a {name: 'taxFor'}) RETURN properties(a)"))[0][0].package, "src/core");
});
