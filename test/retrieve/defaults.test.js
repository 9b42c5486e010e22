// Answers that depend on a file's project, platform or encoding.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

function open(t, files, flags = {}) {
  const root = scratch(files);
  const client = openHere({ workspace: root, dataDir: scratch(), ...flags });
  t.after(() => client.close());
  return { root, client, rows: async (query) => (await client.json("query_graph", { query })).rows };
}

test("a name in an unrelated project is no mention, unless it is sent as text", async (t) => {
  const { rows } = open(t, {
    "shop/pyproject.toml": '[project]\nname = "shop"\n',
    "shop/cart.py": "class Cart:\n    def settle(self): pass\n    def empty(self): pass\n    def send_bill(self): pass\n",
    "shop/main.py": "def run(any): any.empty()\n",
    "bank/pyproject.toml": '[project]\nname = "bank"\n',
    "bank/loan.py": 'class Loan:\n    def settle(self): pass\ndef run(any): any.settle(); any.push("send_bill")\n',
  });
  assert.deepEqual(await rows("MATCH (m:Method) RETURN m.qualified_name, m.usage, m.name_only ORDER BY m.id"), [
    ["Loan.settle", "possible", 1],
    ["Cart.empty", "possible", 1],
    ["Cart.send_bill", "possible", 0],
    ["Cart.settle", "unused", 0],
  ]);
});

test("the parts of a type give one relationship to a target", async (t) => {
  const { rows } = open(t, {
    "A.cs": "interface IPet {} partial class Cat : IPet {} class Dog : IPet {}",
    "B.cs": "partial class Cat : IPet {}",
  });
  assert.deepEqual(await rows("MATCH (a)-[r:IMPLEMENTS]->() RETURN a.name, r.count, r.confidence ORDER BY a.name"), [
    ["Cat", 2, "exact"],
    ["Dog", 1, "exact"],
  ]);
  assert.deepEqual(await rows("MATCH p = (:Class {name: 'Cat'})-[:IMPLEMENTS*1..2]->() RETURN size(relationships(p))"), [[1]]);
});

test("search ranks by the platform that is set", async (t) => {
  const source = "def open_socket(address):\n    return address\n";
  for (const [platform, first] of [
    ["windows", "windows/net.py#open_socket"],
    ["linux", "unix/net.py#open_socket"],
  ]) {
    const { client } = open(t, { "unix/net.py": source, "windows/net.py": source }, { platform });
    assert.equal((await client.json("search_code", { query: "open a socket" })).results[0].id, first);
  }
});

test("a guessed encoding is told, until the file is saved as UTF-8", async (t) => {
  const text = "# Größe prüfen\ndef check(): pass\n";
  const { root, client } = open(t, { "a.py": Buffer.from(text, "latin1"), "b.py": text });
  assert.match(await client.call("status", {}), /1 file not in valid UTF-8.*\n {2}a\.py: as Windows-1252/);
  assert.match(await client.call("get_file", { path: "a.py" }), /not valid UTF-8; read as Windows-1252/);
  writeFiles(root, { "a.py": text });
  assert.equal((await client.json("get_file", { path: "a.py" })).encoding, undefined);
  assert.equal((await client.json("status")).encodings_total, 0);
});
