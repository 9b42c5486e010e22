// What the tools say of tables, columns and the models that stand for them.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const entity = (column) =>
  `import { Column, Entity } from "typeorm";\n@Entity("orders")\nexport class Order {\n  @Column({ name: "${column}" }) total: number;\n}\n`;
const FILES = {
  "migrations/1_orders.sql": "CREATE TABLE orders (\n  id int,\n  note text\n);\n",
  "migrations/2_total.sql": "ALTER TABLE orders ADD total int;\n",
  "order.ts": entity("total"),
  "shop.ts": `import { Repository } from "typeorm";
import { Order } from "./order";
export const refund = (orders: Repository<Order>) => orders.update(1, { total: 0 });
export const cheap = (orders: Repository<Order>) => orders.findBy({ total: 1 });
export const keep = (orders: Repository<Order>, order: Order) => orders.save(order);
export const show = (order: Order) => order.total;
`,
  "test_schema.py": "def test_it(): pass\n",
  "report.py": `def double(db): db.run("UPDATE orders SET total = total * 2")
def notes(db): db.run("SELECT note FROM orders")
def nightly(db): double(db)
`,
};
const root = scratch(FILES);
const git = startRepository(root);
const workspace = openHere({ workspace: root, dataDir: scratch(), watch: false });
after(() => workspace.close());

const names = (rows) => [...new Set(rows.map(({ name }) => name))].sort();

test("a column and its field have the same reads and writes, in every tool", async () => {
  for (const symbol of ["orders.total", "Order.total"]) {
    const { results, other_uses: others, mentions } = await workspace.json("find_references", { symbol });
    assert.deepEqual(
      results.map(({ name, reference }) => `${reference} ${name}`),
      ["writes double", "writes refund", "writes keep", "reads double", "reads cheap"],
    );
    assert.ok(names(others).includes("show"));
    assert.deepEqual(mentions, []);
    const affected = names((await workspace.json("impact", { symbols: [symbol] })).affected);
    assert.deepEqual(
      ["cheap", "double", "keep", "nightly", "notes", "refund", "show"].filter((name) => !affected.includes(name)),
      ["notes"],
    );
  }
  assert.match(
    await workspace.call("find_references", { symbol: "total" }),
    /3 writes, 2 reads[^]*keep \[writes whole rows\][^]*table orders/,
  );
  const writers = await workspace.json("find_references", { symbol: "Order", relation: "writers" });
  assert.deepEqual(names(writers.results), ["double", "keep", "refund"]);
  const query = `MATCH (f)-[:WRITES]->(:Column {qualified_name: "orders.total"})<-[:MAPS]-(m) RETURN f.name, m.name ORDER BY f.name`;
  assert.match(await workspace.call("query_graph", { query }), /double\W+total\W+refund\W+total/);
});

test("a new migration breaks the queries of a column that it drops, and affects those of one that it alters", async () => {
  writeFiles(root, { "migrations/3_more.sql": "ALTER TABLE orders DROP COLUMN note, ALTER COLUMN total TYPE bigint;\n" });
  git("add", ".");
  const { broken, affected } = await workspace.json("impact", { diff: "HEAD" });
  assert.deepEqual(
    broken.map(({ file, line, reason }) => `${file}:${line} ${reason}`),
    ["report.py:2 column orders.note is gone"],
  );
  assert.ok(names(affected).includes("refund"));
  // Any test may run the migrations.
  assert.deepEqual((await workspace.json("impact", { diff: "HEAD", tests: true })).test_files, ["test_schema.py"]);
});

test("edits to migrations and to models in other files give what a fresh index does", async (t) => {
  const folder = scratch({
    ...FILES,
    "Boat.cs": "public class Boat { public int Id { get; set; } }",
    "Sea.cs": "using Microsoft.EntityFrameworkCore;\nclass Sea : DbContext { public DbSet<Boat> Boats { get; set; } }",
  });
  const settings = resolveSettings({ workspace: folder, dataDir: scratch() });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update("all");
  for (const [file, text, column] of [
    ["migrations/3_sum.sql", "ALTER TABLE orders RENAME note TO remark;", "remark"],
    ["order.ts", entity("amount"), "amount"],
    ["Boat.cs", "class First {}\npublic class Boat {\n public string Name { get; set; } }", "Name"],
    ["Boat.cs", "class First { }\npublic class Boat {\n public string Name { get; set; } }", "Name"],
    ["migrations/1_orders.sql", "", "amount"],
  ]) {
    writeFiles(folder, { [file]: text });
    await indexer.update([path.join(folder, file)]);
    assert.ok(indexer.graph.symbolsNamed(column).some((symbol) => indexer.graph.kind(symbol) === "column"));
    assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: false }), []);
  }
});

test("a column that one of two databases drops breaks only that one's queries", async (t) => {
  const folder = scratch({
    "migrations/1.sql": "CREATE TABLE users (name text);\nCREATE TABLE audit.users (name text);\n",
    "app.py": 'def plain(db): db.run("SELECT name FROM users")\ndef audited(db): db.run("SELECT name FROM audit.users")\n',
  });
  startRepository(folder);
  const client = openHere({ workspace: folder, dataDir: scratch(), watch: false });
  t.after(() => client.close());
  writeFiles(folder, { "migrations/2.sql": "ALTER TABLE audit.users DROP COLUMN name;\n" });
  const { broken } = await client.json("impact", { diff: "HEAD" });
  assert.deepEqual(
    broken.map(({ file, line }) => `${file}:${line}`),
    ["app.py:2"],
  );
});
