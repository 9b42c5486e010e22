// SQL in files and in texts: the schema that migrations leave, and what statements read and write.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readFragment, readSql } from "#dist/ingest/languages/sql/statements.js";
import { dataIn } from "../support/data.js";

test("migrations are replayed by their numbers, and neither a way back nor a clean-up changes the schema", async () => {
  const { tables } = await dataIn(`
  // file: migrations/2_boats.sql
  CREATE TABLE IF NOT EXISTS public."boats" (id serial, title text, key varchar(9), hull int, PRIMARY KEY (id), KEY by_title (title));
  create table sails (id int, boat_id int references boats (id));
  CREATE TEMP TABLE scratch (id int);
  -- +goose Down
  DROP TABLE boats;
  // file: migrations/10_more.sql
  ALTER TABLE boats ADD COLUMN IF NOT EXISTS length numeric(4, 1), DROP COLUMN hull, ADD CONSTRAINT short CHECK (length < 9);
  ALTER TABLE boats RENAME COLUMN title TO name;
  CREATE TABLE [new_sails] ([id] int, [area] int)
  GO
  DROP TABLE sails
  ALTER TABLE new_sails RENAME TO sails;
  CREATE VIEW long_boats AS SELECT b.id, length * 3 AS feet, length + id FROM boats b;
  // file: migrations/10_more.down.sql
  ALTER TABLE boats DROP COLUMN length;
  // file: reset.py
  def reset(db): db.execute("DROP TABLE boats") or log("create table failed as it may")
  // file: tests/test_boats.py
  def test_it(db): db.execute("CREATE TABLE boats (other int)")`);
  assert.deepEqual(tables, { boats: "id key length name", sails: "area id", long_boats: "feet id" });
});

const SCHEMA = `
  // file: schema.sql
  create table boats (id int, name text, port_id int, visits int);
  create table ports (id int, city text, name text);`;

test("statements in any dialect read and write the columns that their scopes have", async () => {
  const { reads, writes } = await dataIn(`${SCHEMA}
  // file: queries.sql
  -- name: Join
  SELECT b.name AS city, count(*) FROM boats b LEFT JOIN ports AS p ON p.id = b.port_id WHERE visits > $1::int ORDER BY city;
  -- name: Nested
  WITH boats AS (SELECT id FROM boats), ports AS (SELECT 1) SELECT city FROM ports WHERE EXISTS (SELECT 1 FROM main.boats WHERE visits = :n);
  -- name: Upsert
  INSERT INTO boats (id, name) SELECT id, city FROM ports ON CONFLICT (id) DO UPDATE SET visits = boats.visits + 1 RETURNING port_id;
  -- name: Duplicate
  INSERT IGNORE INTO \`boats\` VALUES (?, 'it\\'s', ?, ?) ON DUPLICATE KEY UPDATE visits = 0;
  -- name: Aliased
  UPDATE b SET b.name = p.city FROM [dbo].[boats] b JOIN ports p ON p.id = @port;
  -- name: Remove
  DELETE FROM boats USING ports WHERE city = 'set name = 1' -- and visits
  ;
  -- name: Merge
  MERGE INTO boats b USING ports p ON p.id = b.id WHEN MATCHED THEN UPDATE SET name = p.name WHEN NOT MATCHED THEN INSERT (id) VALUES (p.id);
  CREATE FUNCTION visit() RETURNS trigger AS $$ BEGIN UPDATE boats SET visits = 1; END $$;`);
  assert.deepEqual(writes, {
    Upsert: "boats boats.id boats.name boats.visits",
    Duplicate: "boats.* boats.visits",
    Aliased: "boats boats.name",
    Remove: "boats",
    Merge: "boats boats.id boats.name",
    visit: "boats boats.visits",
  });
  assert.deepEqual(reads, {
    Join: "boats boats.name boats.port_id boats.visits ports ports.id",
    Nested: "boats boats.id boats.visits",
    Upsert: "boats.id boats.port_id boats.visits ports ports.city ports.id",
    Aliased: "ports ports.city ports.id",
    Remove: "ports ports.city",
    Merge: "boats.id ports ports.id ports.name",
  });
});

test("texts of every language are read through their gaps and sums, and sentences are not", async () => {
  const { reads, writes } = await dataIn(`${SCHEMA}
  // file: store.go
  package store
  func rename(column string) { exec(fmt.Sprintf(\`UPDATE boats SET name = $1, %s = $2\`, column)) }
  func list(all bool) {
    query := "SELECT id, " + extra() + " FROM ports"
    if !all { query += " WHERE city = $1" }
  }
  func label() string { return "Select name from ports or boats" }
  // file: Store.java
  class Store { void add() { run("INSERT INTO ports " +
    "(city) VALUES (?)"); } }
  // file: store.py
  def count(table): return run(f"select visits from boats, old_{table} where name = %(name)s")
  // file: store.ts
  export const clear = (id: number) => sql\`delete from "boats" where "port_id" = \${id}\`;
  // file: store.rb
  def visit
    run(<<~SQL)
      UPDATE boats SET visits = #{count}
    SQL
  end
  // file: store.php
  <?php function city($id) { return run("SELECT city FROM ports WHERE id = $id"); }
  // file: Store.cs
  class Harbour { void Empty() { Run(@"TRUNCATE TABLE ports"); } }
  // file: store.rs
  fn names() { run(r#"SELECT name FROM ports"#); }`);
  assert.deepEqual(writes, {
    rename: "boats boats.name",
    "Store.add()": "ports ports.city",
    clear: "boats",
    visit: "boats boats.visits",
    "Harbour.Empty()": "ports",
  });
  assert.deepEqual(reads, {
    list: "ports ports.city ports.id",
    count: "boats boats.name boats.visits",
    clear: "boats.port_id",
    city: "ports ports.city ports.id",
    names: "ports ports.name",
  });
});

test("a fragment is about its own table, unless it names another", () => {
  const shown = (...args) => readFragment(...args).map(({ access, tables, path }) => `${access} ${tables}.${path}`);
  assert.deepEqual(shown("visits > ? and ports.city is null", "where"), ["reads .visits", "reads ports.city"]);
  assert.deepEqual(shown("_id = %s or größe > :size", "where"), ["reads ._id", "reads .größe"]);
  assert.deepEqual(shown("visits = id + 1", "set"), ["writes .visits", "reads .id"]);
});

test("long and odd texts are read to their end", () => {
  for (const odd of ["(", "(select ", "'", "a.", "{", "update ", "with a as (", "a,", "/*", "$$ create ", "join a "])
    assert.ok(readSql(`delete from boats; select ${odd.repeat(5000)}`).accesses.some(({ access }) => access === "writes"));
});
