// What one repository publishes and another uses: joined in one workspace, and by the query of the docs over separate exports.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { DuckDBInstance } from "@duckdb/node-api";
import { scratch } from "../support/scratch.js";
import { exported, openHere } from "../support/workspaces.js";

const PROTO = 'syntax = "proto3";\npackage shop;\nservice Carts { rpc Add(Item) returns (Item); }\nmessage Item {}\n';
const pom = (artifact, more = "") =>
  `<project><groupId>com.acme</groupId><artifactId>${artifact}</artifactId><dependencies>${more}</dependencies></project>`;
const controller = (name) => `package ${name};
import org.springframework.web.bind.annotation.*;
@RestController class Health { @GetMapping("/health") String up() { return ""; } }`;

/** Both repositories have these, and neither means the other's. */
const alike = (name) => ({
  [`${name}/rb/user.rb`]: "class User\n  def self.greet; end\nend\n",
  [`${name}/rb/main.rb`]: "User.greet\n",
  [`${name}/db/migrations/1.sql`]: `CREATE TABLE ${name}_log (id int);\nCREATE TABLE users (id int);\n`,
  [`${name}/.env.example`]: "PORT=1\n",
  [`${name}/js/port.ts`]: "export const port = process.env.PORT;\n",
});

const top = scratch({
  ...alike("core"),
  ...alike("shop"),
  "core/rb/lib/acme.rb": "module Acme\n  class Money\n    def self.in_ruby; end\n  end\nend\n",
  "shop/rb/pay.rb": "Acme::Money.in_ruby\n",
  "core/style.css": ".row { color: red; }\n",
  "shop/page.html": '<a class="row" href="/health">up</a>\n',
  "shop/db/report.sql": "SELECT id FROM core_log;\n",
  "core/js/package.json": '{ "name": "acme-money", "version": "2.0.0", "dependencies": { "express": "5", "kafkajs": "2" } }',
  "core/js/index.ts": "export function inScript() {}\n",
  "core/js/app.ts": `import express from "express";
import { Kafka } from "kafkajs";
const app = express();
function showBill() {}
app.get("/bills/:id", showBill);
app.get("/bills/:id/a_b", () => {});
app.get("/files/*rest", () => {});
const consumer = new Kafka({}).consumer({});
function onPaid() {}
consumer.subscribe({ topic: "order.paid" });
consumer.run({ eachMessage: onPaid });`,
  "core/site/package.json": '{ "name": "site", "private": true }',
  "core/site/index.ts": "export function decoy() {}\n",
  "core/py/pyproject.toml": '[project]\nname = "Acme_Money"\n',
  "core/py/src/acme_money/__init__.py": "def in_python(): pass\n",
  "core/py/server.py":
    "import carts_pb2_grpc\nclass Carts(carts_pb2_grpc.CartsServicer):\n    def Add(self, request, context): pass\n",
  "core/py/carts.proto": PROTO,
  "core/go/go.mod": "module acme.dev/money\ngo 1.22\n",
  "core/go/money.go": "package money\nfunc InGo() {}\n",
  "core/rs/Cargo.toml": '[package]\nname = "acme-money"\nedition = "2021"\n',
  "core/rs/src/lib.rs": "pub fn in_rust() {}\n",
  "core/jvm/pom.xml": pom("money"),
  "core/jvm/src/main/java/money/Money.java": "package money;\npublic class Money { public static void inJava() {} }\n",
  "core/jvm/src/main/java/money/Health.java": controller("money"),
  "core/cs/Acme.Money.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
  "core/cs/Money.cs": "namespace Acme; public class Money { public static void InSharp() {} }\n",
  "core/php/composer.json": '{ "name": "acme/money", "autoload": { "psr-4": { "Acme\\\\": "" } } }',
  "core/php/Money.php": "<?php namespace Acme; class Money { static function inPhp() {} }\n",

  "shop/js/package.json": '{ "name": "shop", "dependencies": { "acme-money": "^1.0.0", "site": "1", "kafkajs": "2" } }',
  "shop/js/main.ts": `import { inScript } from "acme-money";
import { decoy } from "site";
import { Kafka } from "kafkajs";
inScript();
decoy();
export const loadBill = (id: string) => fetch(\`/bills/\${id}?full=1\`);
export const tooLong = () => fetch("/bills/1/2/3");
export const noWildcard = () => fetch("/bills/1/axb");
export const otherMethod = () => fetch("/bills/1", { method: "DELETE" });
export const outside = () => fetch("https://user:hunter2@api.stripe.com/bills/1");
export const loadFile = () => fetch("/files/a/b");
export const ping = () => fetch("/health");
export const pay = () => new Kafka({}).producer().send({ topic: "order.paid", messages: [] });`,
  "shop/py/pyproject.toml": '[project]\nname = "shop"\ndependencies = ["acme-money>=1"]\n',
  "shop/py/main.py":
    "import carts_pb2_grpc\nfrom acme_money import in_python\nin_python()\ndef add(channel):\n    carts_pb2_grpc.CartsStub(channel).Add(None)\n",
  "shop/py/carts.proto": PROTO,
  "shop/go/go.mod": "module acme.dev/shop\ngo 1.22\nrequire acme.dev/money v1.2.0\n",
  "shop/go/main.go": 'package main\nimport "acme.dev/money"\nfunc main() { money.InGo() }\n',
  "shop/rs/Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nacme-money = "1"\n',
  "shop/rs/src/main.rs": "fn main() { acme_money::in_rust(); }\n",
  "shop/jvm/pom.xml": pom("shop", "<dependency><groupId>com.acme</groupId><artifactId>money</artifactId></dependency>"),
  "shop/jvm/src/main/java/shop/Main.java": "package shop;\nimport money.Money;\nclass Main { void run() { Money.inJava(); } }\n",
  "shop/jvm/src/main/java/shop/Health.java": controller("shop"),
  "shop/cs/Shop.csproj":
    '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="Acme.Money" Version="1" /></ItemGroup></Project>',
  "shop/cs/Main.cs": "class Main { void Run() { Acme.Money.InSharp(); } }\n",
  "shop/php/composer.json": '{ "name": "acme/shop", "require": { "acme/money": "^1" } }',
  "shop/php/main.php": "<?php \\Acme\\Money::inPhp();\n",
});
const open = (...names) =>
  openHere({ workspace: names.map((name) => path.join(top, name)), dataDir: scratch() }, { oneShot: true });
const both = open("core", "shop");
after(() => both.close());

test("a package of each ecosystem binds to its source, and topics and procedures link", async () => {
  const rows = await exported(both, "references");
  const crossing = rows.filter((row) => row.file.startsWith("shop/") && row.to_file?.startsWith("core/"));
  const calls = crossing.filter(({ kind }) => kind === "call").map(({ name }) => name);
  assert.deepEqual(calls.sort(), ["InGo", "InSharp", "inJava", "inPhp", "inScript", "in_python", "in_ruby", "in_rust"]);
  const links = crossing.flatMap(({ link }) => link ?? []);
  assert.deepEqual(links.sort(), ["grpc shop.Carts/Add", "http GET /bills/:id", "http GET /files/*rest", "kafka order.paid"]);
  assert.ok(rows.filter(({ from }) => from.endsWith("#ping")).every(({ to }) => to === null));
});

test("namesakes that nothing connects stay apart", async () => {
  const rows = await exported(both, "references");
  const targetsIn = (file) => [...new Set(rows.flatMap((row) => (row.file === file ? (row.to_file ?? []) : [])))];
  for (const name of ["core", "shop"]) {
    assert.deepEqual(targetsIn(`${name}/rb/main.rb`), [`${name}/rb/user.rb`]);
    assert.deepEqual(targetsIn(`${name}/js/port.ts`), [`${name}/.env.example`]);
  }
  for (const file of ["shop/page.html", "shop/db/report.sql"])
    assert.deepEqual(
      targetsIn(file).filter((target) => target.startsWith("core/")),
      [],
    );
});

test("the query of the docs joins the exports of separate workspaces", async (t) => {
  const out = scratch();
  for (const name of ["core", "shop"]) {
    const alone = open(name);
    const request = { table: "interfaces", format: "parquet", out: path.join(out, `${name}.parquet`) };
    await alone.export(request, () => {}).finally(() => alone.close());
  }
  const page = fs.readFileSync(new URL("../../docs/repositories.md", import.meta.url), "utf8");
  const database = await (await DuckDBInstance.create()).connect();
  t.after(() => database.closeSync());
  await database.run("CREATE TABLE interfaces AS FROM read_parquet($1)", [path.join(out, "*.parquet")]);
  const rows = (await database.runAndReadAll(/```sql\n([^`]*)```/.exec(page)[1])).getRowObjectsJson();
  assert.ok(rows.every(({ consumer, provider }) => consumer === "shop" && provider === "core"));
  const of = (kind) => rows.filter((row) => row.kind === kind);
  assert.deepEqual(
    of("http")
      .map(({ name, candidates }) => `${name} ${candidates}`)
      .sort(),
    ["/bills/{?} 1", "/files/a/b 1", "/health 2"],
  );
  assert.deepEqual(
    [...of("topic"), ...of("rpc")].map((row) => [row.name, row.provided_by]),
    [
      ["order.paid", "js/app.ts#onPaid"],
      ["shop.Carts/Add", "py/server.py#Carts.Add"],
    ],
  );
  assert.deepEqual(
    of("package")
      .map(({ name }) => name)
      .sort(),
    [...["acme-money", "acme-money", "acme-money", "acme.dev/money", "acme.money", "acme/money", "com.acme:money"]],
  );

  const halves = await exported(both, "interfaces");
  assert.deepEqual([...new Set(halves.map(({ repository }) => repository))], ["core", "shop"]);
  assert.ok(!JSON.stringify(halves).includes("hunter2"));
});
