// The databases of one project, where they share a table's name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { joined } from "../support/wiring.js";

/** Compares the links to tables, as `from > path:line` with `?` behind what is inferred. */
async function checkTables(marked, expected) {
  const { linked, localId } = await joined(marked);
  const places = new Map(
    [...linked].flatMap(([path, { stored }]) => stored.map((one) => [`${path}#${one.localId}`, `${path}:${one.line}`])),
  );
  const found = [...linked].flatMap(([path, { links }]) =>
    links
      .filter(({ kind, label, to }) => kind !== "use" && kind !== "member_of" && label.startsWith("table ") && places.has(to))
      .map(
        ({ from, to, confidence }) =>
          `${typeof from === "string" ? path : localId(path, from)} > ${places.get(to)}${confidence === "exact" ? "" : "?"}`,
      ),
  );
  assert.deepEqual(
    [...new Set(found)].sort(),
    expected
      .trim()
      .split(/\s*\n\s*/)
      .sort(),
  );
}

test("two histories are two databases, and a dialect's, a dump and a script are not", () =>
  checkTables(
    `
  // file: addons/migrations/1_note.sql
  ALTER TABLE carts ADD COLUMN note text;
  // file: db/shop/mysql/1_init.sql
  CREATE TABLE users (id int, email text, password text); CREATE TABLE outbox (body text); CREATE TABLE carts (total int);
  // file: db/shop/pg/1_init.sql
  CREATE TABLE users (id int, email text, password text); CREATE TABLE carts (total int);
  // file: db/stats/1_init.sql
  CREATE TABLE users (id int, visits int, country text); CREATE TABLE outbox (body text);
  // file: db/stats/2_more.sql
  ALTER TABLE users ADD COLUMN city text;
  // file: db/schema.sql
  CREATE TABLE users (id int, visits int, country text, city text);
  // file: seed.py
  def seed(db): db.execute("CREATE TABLE IF NOT EXISTS carts (total int)")
  // file: app.py
  def log_in(db): db.execute("SELECT id, email FROM users")
  def count(db): db.execute("SELECT id FROM users WHERE city = 1")
  def flush(db): db.execute("DELETE FROM outbox")
  def pay(db): db.execute("SELECT total FROM carts")
  // file: app/stats_jobs.py
  def flush_stats(db): db.execute("DELETE FROM outbox")`,
    `
    db/shop/pg/1_init.sql > db/shop/mysql/1_init.sql:1
    db/stats/1_init.sql > db/schema.sql:1
    seed.py > db/shop/mysql/1_init.sql:1
    log_in > db/shop/mysql/1_init.sql:1?
    count > db/schema.sql:1?
    flush > db/shop/mysql/1_init.sql:1?
    flush > db/stats/1_init.sql:1?
    flush_stats > db/stats/1_init.sql:1?
    pay > db/shop/mysql/1_init.sql:1`,
  ));

test("a schema's name settles which table is meant", () =>
  checkTables(
    `
  // file: migrations/1.sql
  CREATE TABLE public.users (id int, name text);
  CREATE TABLE audit.users (id int, name text);
  CREATE TABLE old.users (id int, name text);
  // file: migrations/2.sql
  DROP TABLE old.users;
  USE mirror;
  CREATE TABLE users (id int);
  // file: app.py
  def plain(db): db.execute("SELECT name FROM users")
  def audited(db): db.execute("INSERT INTO audit.users (name) VALUES (1)")
  def mirrored(db): db.execute("SELECT 1 FROM mirror.users")
  // file: Entry.java
  import jakarta.persistence.*;
  @Entity @Table(name = "users", schema = "audit") class Entry { String name; }`,
    `
    plain > migrations/1.sql:1
    audited > migrations/1.sql:2
    mirrored > migrations/2.sql:3
    Entry > migrations/1.sql:2`,
  ));

test("a model means the table of its connection, or of its columns", () =>
  checkTables(
    `
  // file: db/schema.rb
  ActiveRecord::Schema.define { create_table("tags") { |t| t.string "name" }; create_table("posts") { |t| t.string "title" } }
  // file: db/animals_schema.rb
  ActiveRecord::Schema.define { create_table("tags") { |t| t.string "name" }; create_table("dogs") { |t| t.string "breed" } }
  // file: app/models/all.rb
  class Tag < ActiveRecord::Base; end
  class ZooRecord < ActiveRecord::Base
    self.abstract_class = true
    connects_to database: { writing: :animals }
  end
  class EarTag < ZooRecord
    self.table_name = "tags"
  end
  // file: database/migrations/1_bills.php
  <?php use Illuminate\\Support\\Facades\\Schema;
  Schema::create('bills', function ($table) { $table->id(); });
  Schema::connection('archive')->create('bills', function ($table) { $table->id(); });
  // file: app/Bills.php
  <?php use Illuminate\\Database\\Eloquent\\Model;
  class LegacyBill extends Model { protected $connection = 'legacy'; protected $table = 'bills'; }
  class ArchivedBill extends Model { protected $connection = 'archive'; protected $table = 'bills'; }
  class Bill extends Model { protected $connection = 'mysql'; }
  // file: models.py
  from flask_sqlalchemy import SQLAlchemy
  db = SQLAlchemy()
  class Remote(db.Model):
      __tablename__ = "ports"
      __bind_key__ = "remote"
      name = db.Column(db.String)
  class Port(db.Model):
      __tablename__ = "ports"
      name = db.Column(db.String)
  class PortName(db.Model):
      __tablename__ = "ports"
      name = db.Column(db.String)
  class Socket(db.Model):
      __tablename__ = "ports"
      number = db.Column(db.Integer)`,
    `
    Tag > db/schema.rb:1
    EarTag > db/animals_schema.rb:1
    Bill > database/migrations/1_bills.php:2
    ArchivedBill > database/migrations/1_bills.php:3
    LegacyBill > app/Bills.php:2
    Remote > models.py:3
    Port > models.py:7
    PortName > models.py:7
    Socket > models.py:13`,
  ));
