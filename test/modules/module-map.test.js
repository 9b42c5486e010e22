import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, beforeEach, test } from "node:test";
import { renderMermaid } from "#dist/retrieve/modules/answer.js";
import { countTokens } from "#dist/retrieve/tokens.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";
import { clusters, numbered } from "./support.js";

const FILES = clusters([
  ["app", numbered("invoice", 5)],
  ["app", numbered("parcel", 5)],
  ["app", numbered("login", 5)],
  ["app/storage", ["table", "row", "cursor"]],
]);
FILES["app/invoice_a.py"] += "\nfrom app.storage.table import do_table\ndef main():\n    do_table()\n    do_table()\n";
FILES["app/storage/row.py"] += "\nfrom app.invoice_b import do_invoice_b\ndef audit():\n    do_invoice_b()\n";

function open(root) {
  const opened = openHere({ workspace: root, dataDir: scratch(), watch: false });
  after(() => opened.close());
  return opened;
}

// Opening a workspace takes far longer than filling it anew, so the tests share one.
const root = scratch(FILES);
const workspace = open(root);
let present = FILES;

function holding(files) {
  for (const name of Object.keys(present)) if (!(name in files)) fs.rmSync(path.join(root, name));
  writeFiles(root, (present = files));
  return workspace;
}

beforeEach(() => holding(FILES));
const sizes = ({ modules }) => Object.fromEntries(modules.map(({ name, files }) => [name, files]));
const PARTS = { "app (invoice)": 5, "app (login)": 5, "app (parcel)": 5, "app/storage": 3 };

test("references divide a flat folder, and the parts are named by folder or by word", async () => {
  const map = await workspace.json("module_map");
  assert.deepEqual(sizes(map), PARTS);
  assert.ok(map.modularity > 0.6 && map.modularity < 0.75, `modularity ${map.modularity}`);
  const part = (name) => map.modules.find((module) => module.name === name);
  assert.equal(part("app/storage").key_symbols[0].name, "do_table");
  assert.deepEqual(
    part("app (invoice)").entry_points.map(({ id }) => id),
    ["app/invoice_a.py#main"],
  );
});

test("dependencies count references, imports included, and cycles are named", async () => {
  const { dependencies, cycles } = await workspace.json("module_map");
  assert.deepEqual(dependencies, [
    { from: "app (invoice)", to: "app/storage", count: 4 },
    { from: "app/storage", to: "app (invoice)", count: 3 },
  ]);
  assert.deepEqual(cycles, [["app (invoice)", "app/storage"]]);
  assert.match(await workspace.call("module_map", {}), /uses: storage 4\n[^]*cycles: invoice <> storage/);
});

test("tests, examples, documents and configuration do not join or swell modules", async () => {
  const files = { ...FILES };
  const glue = ["invoice_a", "parcel_a", "login_a"].map((name) => `from app.${name} import do_${name}\ndo_${name}()\n`).join("");
  for (const name of numbered("flow", 20)) {
    files[`tests/test_${name}.py`] = files[`examples/${name}.py`] = glue;
    files[`app/${name}.md`] = "# Title\n\nWords.\n";
    files[`app/storage/${name}.json`] = "{}\n";
  }
  const map = await holding(files).json("module_map");
  assert.deepEqual(sizes(map), { ...PARTS, examples: 20 });
  assert.equal(map.modules.at(-1).name, "examples");
  assert.deepEqual(map.left_out, { tests: 20, documents: 40 });
  assert.equal(
    map.modules.reduce((sum, module) => sum + module.test_files, 0),
    20,
  );
});

test("a small edit keeps the names, equals a fresh map, and reaches Cypher", async () => {
  const query = "MATCH (f:File)-[:MEMBER_OF]->(m:Module) RETURN m.name, count(f)";
  const inCypher = async () => Object.fromEntries((await workspace.json("query_graph", { query })).rows);
  assert.deepEqual(await inCypher(), PARTS);
  const added = { "app/label.py": "from app.parcel_a import do_parcel_a\ndef label():\n    do_parcel_a()\n" };
  holding({ ...FILES, ...added });
  const grown = await inCypher();
  const map = await workspace.json("module_map");
  assert.deepEqual(sizes(map), { ...PARTS, "app (parcel)": 6 });
  assert.deepEqual(grown, sizes(map));
  assert.deepEqual(map, await open(root).json("module_map"));
});

test("a module is zoomed into by its name, its label, a folder or a file", async () => {
  for (const module of ["app/storage", "storage", "./app/storage/", "app/storage/row.py"]) {
    const map = await workspace.json("module_map", { module });
    assert.equal(map.level, "files", module);
    assert.deepEqual(Object.keys(sizes(map)).sort(), ["app/storage/cursor.py", "app/storage/row.py", "app/storage/table.py"]);
    assert.deepEqual(map.outside.used_by, [{ name: "app (invoice)", label: "invoice", count: 4 }]);
  }
  assert.equal((await workspace.json("module_map", { module: "app (login)" })).files, 5);
  await assert.rejects(workspace.call("module_map", { module: "storge" }), /No module is named "storge". Nearest: "storage"/);
});

test("a large module divides again, and every name that is shown leads to its module", async () => {
  const inner = ["red", "green", "blue"].map((colour) => ["paint", numbered(colour, 8)]);
  const others = ["canvas", "frame", "easel"].map((folder) => [folder, numbered(folder, 14)]);
  const large = holding({ ...clusters([...inner, ...others]), "notes/todo.md": "# Later\n" });
  assert.deepEqual(sizes(await large.json("module_map")), { paint: 24, canvas: 14, frame: 14, easel: 14 });
  assert.deepEqual(sizes(await large.json("module_map", { module: "paint" })), {
    "paint (red)": 8,
    "paint (green)": 8,
    "paint (blue)": 8,
  });
  for (const module of ["paint (red)", "red", "paint > paint (red)"])
    assert.equal((await large.json("module_map", { module })).module, "paint > paint (red)");
  await assert.rejects(large.call("module_map", { module: "notes" }), /is in no module/);
});

test("text and Mermaid fit any budget, and say what they leave out", async () => {
  for (const mermaid of [false, true]) {
    for (let budget = 50; budget < 400; budget += 23) {
      const text = await workspace.call("module_map", { budget_tokens: budget, mermaid });
      assert.ok(countTokens(text) <= budget, `${countTokens(text)} tokens for ${budget}`);
      assert.match(text, /app \(invoice\)/);
      if (!text.includes("app/storage")) assert.match(text, /shows \d of 4 modules/);
      if (mermaid && !text.includes("-->")) assert.match(text, /0 of 2 dependencies/);
    }
  }
});

test("names stay text in Mermaid", async () => {
  const map = await workspace.json("module_map");
  const name = 'a"]\nclick m0 <img src=x> `b` #35; %%{init}%%';
  const lines = renderMermaid({ ...map, modules: [{ ...map.modules[0], name }], dependencies: [] }).split("\n");
  const [, label] = /^ {2}m0\["([^"<>`%{}\]]*)<br>5 files"\]$/.exec(lines[1]);
  assert.equal(
    label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)),
    name,
  );
});

test("a single file, and a workspace of nothing but tests, have a map", async () => {
  assert.deepEqual(sizes(await holding({ "one.py": "x = 1\n" }).json("module_map")), { "one.py": 1 });
  assert.deepEqual(sizes(await holding(clusters([["tests", ["test_a", "test_b"]]])).json("module_map")), { tests: 2 });
});

test("a header stays with its source, and a part of the root folder is named by its words alone", async () => {
  const files = {};
  for (const topic of ["invoice", "parcel"]) {
    const names = numbered(topic, 4);
    for (const name of names) {
      files[`${name}.h`] = `void ${name}(void);\n`;
      files[`${name}.c`] =
        `${names.map((other) => `#include "${other}.h"\n`).join("")}void ${name}(void) { ${names.join("(); ")}(); }\n`;
    }
  }
  assert.deepEqual(sizes(await holding(files).json("module_map")), { invoice: 8, parcel: 8 });
});

test("a copied library comes after the product, however large it is", async () => {
  const library = numbered("f", 20)
    .map((name) => `def ${name}():\n${"    pass\n".repeat(50)}`)
    .join("");
  const { modules } = await holding({ ...FILES, "app/vendor/big.py": library, "app/vendor/huge.py": library }).json("module_map");
  assert.deepEqual(sizes({ modules }), { ...PARTS, "app/vendor": 2 });
  assert.equal(modules.at(-1).name, "app/vendor");
});
