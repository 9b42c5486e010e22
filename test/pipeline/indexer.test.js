import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { namesakes } from "#dist/retrieve/references.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";

const SHOP = {
  "tax.py": "def tax_for(amount) -> int:\n    return amount + 1\n",
  "cart.py": "from tax import tax_for\n\ndef total():\n    return tax_for(1)\n",
  "other/survey.py": "def ask():\n    pass\n",
};

async function project(t, files = SHOP, { isStored = false } = {}) {
  const root = scratch(files);
  const folder = scratch();
  const settings = () => resolveSettings({ workspace: root, dataDir: folder });
  const self = {
    root,
    folder,
    settings,
    async start() {
      self.indexer = new Indexer(settings(), isStored ? await Store.open(folder) : Store.inMemory());
      return self.indexer.update("all");
    },
    write(changed) {
      writeFiles(root, changed);
      return self.indexer.update(Object.keys(changed).map((file) => path.join(root, file)));
    },
    callers(id) {
      const { graph } = self.indexer;
      return graph.referencesTo(graph.symbolWithId(id)).flatMap(({ kind, from }) => (kind === "call" ? graph.name(from) : []));
    },
    assertFresh: async () => assert.deepEqual(await differencesFromFresh(self.indexer, settings(), { withTables: isStored }), []),
  };
  t.after(() => self.indexer.close());
  await self.start();
  return self;
}

const pathsIn = ({ indexer }) => indexer.graph.files().flatMap((file) => (file.language === "python" ? file.path : []));
const packIn = (folder) =>
  path.join(
    folder,
    fs.readdirSync(folder).find((name) => name.endsWith(".pack")),
  );

test("a body edit parses and rebinds one file, and a rename rebinds its users too", async (t) => {
  const shop = await project(t);
  const heard = [];
  shop.indexer.onChange((update) => heard.push(update.rebound));
  await shop.write({ "tax.py": SHOP["tax.py"].replace("+ 1", "+ 2") });
  assert.deepEqual(shop.callers("tax.py#tax_for"), ["total"]);
  const renamed = await shop.write({ "tax.py": SHOP["tax.py"].replace("tax_for", "levy") });
  assert.deepEqual(renamed.files, { added: [], changed: ["tax.py"], removed: [] });
  assert.deepEqual([renamed.removedSymbols[0].id, shop.indexer.graph.name(renamed.addedSymbols[0])], ["tax.py#tax_for", "levy"]);
  await shop.write({ "cart.py": SHOP["cart.py"].replaceAll("\n", "\r\n") });
  assert.deepEqual(heard, [["tax.py"], ["cart.py", "tax.py"]]);
  await shop.assertFresh();
});

test("a restart parses only what changed while it was down", async (t) => {
  const shop = await project(t, SHOP, { isStored: true });
  await shop.indexer.close();
  assert.deepEqual((await shop.start()).rebound, []);
  await shop.indexer.close();
  fs.rmSync(path.join(shop.root, "other"), { recursive: true });
  writeFiles(shop.root, { "pay.py": "import cart\ndef pay():\n    cart.total()\n" });
  const update = await shop.start();
  assert.deepEqual(
    [update.files, update.rebound],
    [{ added: ["pay.py"], changed: [], removed: ["other/survey.py"] }, ["pay.py"]],
  );
  assert.deepEqual([shop.callers("cart.py#total"), shop.indexer.notices], [["pay"], []]);
  await shop.assertFresh();
});

test("the table of ranks covers every symbol, also before the ranks catch up, and a run that changes nothing writes nothing", async (t) => {
  const shop = await project(t, SHOP, { isStored: true });
  await shop.write({ "new.py": "def brand_new(): pass\n" });
  const unranked = await shop.indexer.store.sql.read((sql) => sql.runAndReadAll("FROM symbols ANTI JOIN ranks USING (ref)"));
  assert.deepEqual(unranked.getRows(), []);
  for (const file of [...Object.keys(SHOP), "new.py"]) fs.utimesSync(path.join(shop.root, file), 1e9, 1e9);
  const sizes = [];
  for (let run = 0; run < 3; run++) {
    await shop.indexer.close();
    sizes.push(fs.statSync(packIn(shop.folder)).size);
    await shop.start();
  }
  assert.equal(sizes[2], sizes[1]);
});

test("a write that keeps a recent file's size and time is still seen", async (t) => {
  const shop = await project(t);
  const now = new Date();
  for (const name of ["one", "two"]) {
    writeFiles(shop.root, { "same.py": `def ${name}(): pass\n` });
    fs.utimesSync(path.join(shop.root, "same.py"), now, now);
    await shop.indexer.update("all");
    assert.equal(shop.indexer.graph.symbolsNamed(name).length, 1);
  }
});

test("folders, ignore files and the marks of a virtual environment change what is indexed", async (t) => {
  const shop = await project(t);
  fs.renameSync(path.join(shop.root, "other"), path.join(shop.root, "moved"));
  await shop.indexer.update(["other", "moved", "../outside.py", "never/was.py"]);
  assert.deepEqual(pathsIn(shop), ["cart.py", "moved/survey.py", "tax.py"]);
  await shop.write({ "moved/pyvenv.cfg": "home = /usr/bin\n" });
  assert.deepEqual(pathsIn(shop), ["cart.py", "tax.py"]);
  await shop.write({ ".gitignore": "tax.py\n" });
  assert.deepEqual(pathsIn(shop), ["cart.py"]);
  await shop.assertFresh();
});

test("a file is skipped with its reason until it is mended", async (t) => {
  const shop = await project(t, {
    ...SHOP,
    "table.xyz": Buffer.from([1, 0, 0, 0, 2, 3, 0, 0, 0, 0, 7]),
    tool: "#!/usr/bin/env python3\ndef main(): pass\n",
  });
  assert.equal(shop.indexer.graph.file("tool").language, "python");
  await shop.write({ "tax.py": Buffer.from([1, 0, 0, 0, 2, 3, 0, 0, 0, 0, 7]) });
  assert.match(JSON.stringify(shop.indexer.skipped()), /^\[{"file":"tax.py","reason":"[^"]*binary[^"]*"}]$/);
  await shop.write({ "tax.py": SHOP["tax.py"] });
  assert.deepEqual([shop.indexer.skipped(), shop.callers("tax.py#tax_for")], [[], ["total"]]);
});

test("new settings take effect, and an unknown language is reported", async (t) => {
  const shop = await project(t, { ...SHOP, "rules.star": "def rule(): pass\n" });
  writeFiles(shop.root, { "graphrag.json": '{"extensions": {".star": "python", ".zz": "zed"}}' });
  shop.indexer.reconfigure(shop.settings());
  await shop.indexer.update([]);
  assert.equal(shop.indexer.graph.file("rules.star").language, "python");
  assert.match(shop.indexer.notices.join(), /\.zz the language "zed".*python/);
});

for (const [name, damage] of Object.entries({
  "a list of commits that is not one": (folder) => fs.writeFileSync(path.join(folder, "commits.json"), "not a list"),
  "a missing blob file": (folder) => fs.rmSync(packIn(folder)),
  "a truncated blob file": (folder) => fs.truncateSync(packIn(folder), 100),
  "a flipped bit": (folder) => {
    const bytes = fs.readFileSync(packIn(folder));
    bytes[bytes.indexOf("python")] ^= 1;
    fs.writeFileSync(packIn(folder), bytes);
  },
})) {
  test(`${name} is rebuilt, with a notice`, async (t) => {
    const shop = await project(t, SHOP, { isStored: true });
    await shop.indexer.close();
    damage(shop.folder);
    await shop.start();
    assert.match(shop.indexer.notices.join(), /damaged.*built again/);
    await shop.indexer.close();
    assert.deepEqual([(await shop.start()).rebound, shop.indexer.notices, shop.callers("tax.py#tax_for")], [[], [], ["total"]]);
  });
}

test("the tables are filled at the first query, and catch up with edits that were made between restarts", async (t) => {
  const shop = await project(t, SHOP, { isStored: true });
  const restart = () => shop.indexer.close().then(shop.start);
  const database = path.join(shop.folder, "graph.duckdb");
  await restart();
  assert.ok(!fs.readFileSync(database).includes("tax_for"));
  await shop.assertFresh();
  await shop.write({ "tax.py": SHOP["tax.py"].replace("tax_for", "levy") });
  fs.rmSync(path.join(shop.root, "other"), { recursive: true });
  await restart();
  await restart();
  await shop.assertFresh();
  await shop.indexer.close();
  fs.writeFileSync(database, "not a database");
  assert.deepEqual([(await shop.start()).rebound, shop.indexer.notices], [[], []]);
  await shop.assertFresh();
});

test("damaged facts that are met in the middle of binding are rebuilt too", async (t) => {
  const shop = await project(t, SHOP, { isStored: true });
  await shop.indexer.store.settled();
  fs.writeFileSync(packIn(shop.folder), Buffer.alloc(fs.statSync(packIn(shop.folder)).size));
  await shop.write({ "cart.py": SHOP["cart.py"].replace("total", "sum_up") });
  assert.deepEqual(shop.callers("tax.py#tax_for"), ["sum_up"]);
  assert.match(shop.indexer.notices.join(), /damaged/);
  await shop.assertFresh();
});

test("an index that was closed while it was being built is not taken for a whole one", async (t) => {
  const many = Object.fromEntries(
    Array.from({ length: 200 }, (_, n) => [`m${n}.py`, `def f${n}():\n${"    print(1)\n".repeat(40)}`]),
  );
  const shop = await project(t, SHOP, { isStored: true });
  await shop.indexer.store.settled();
  writeFiles(shop.root, many);
  const { indexer } = shop;
  let closed;
  const onProgress = ({ phase }) => phase === "parsing" && (closed ??= indexer.close());
  await assert.rejects(indexer.update("all", { onProgress }), /closed/);
  await closed;
  assert.equal((await shop.start()).files.added.length, 200);
});

test("a restart of a large workspace, which walks in a thread, sees what changed meanwhile", async (t) => {
  const many = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`texts/${n % 20}/${n}.txt`, "words"]));
  const shop = await project(t, { ...SHOP, ...many, "node_modules/a.py": "" }, { isStored: true });
  await shop.indexer.close();
  fs.rmSync(path.join(shop.root, "texts/7/7.txt"));
  writeFiles(shop.root, { "new.py": "from tax import tax_for\n\ndef levy():\n    tax_for(2)\n", ".gitignore": "other/\n" });
  const { files } = await shop.start();
  assert.deepEqual(files, { added: [".gitignore", "new.py"], changed: [], removed: ["other/survey.py", "texts/7/7.txt"] });
  assert.deepEqual(shop.callers("tax.py#tax_for"), ["total", "levy"]);
  assert.deepEqual(
    shop.indexer.leftOut().map(({ file }) => file),
    ["node_modules/", "other/"],
  );
  assert.ok(shop.indexer.folders().includes("texts/19"));
});

test("an import through a link binds, and follows the link as it changes", { skip: process.platform === "win32" }, async (t) => {
  const shop = await project(
    t,
    {
      "one/core.py": "def core(): pass\n",
      "two/core.py": "def core(): pass\n",
      "main.py": "from alias.core import core\ndef main():\n    core()\n",
      "lib/real.ts": "export function f() {}\n",
      "src/a.ts": "import { f } from './linked';\nfunction g() { f(); }\n",
    },
    { isStored: true },
  );
  const link = (name, target) => {
    fs.rmSync(path.join(shop.root, name), { force: true });
    if (target) fs.symlinkSync(target, path.join(shop.root, name));
    return name;
  };
  const callers = () => ["one/core.py#core", "two/core.py#core", "lib/real.ts#f"].map((id) => shop.callers(id).join());
  await shop.indexer.update([link("alias", "one"), link("src/linked.ts", "../hop/real.ts")]);
  assert.deepEqual(callers(), ["main", "", ""]);
  await shop.indexer.update([link("alias", "two"), link("hop", "lib")]);
  assert.deepEqual(callers(), ["", "main", "g"]);
  await shop.assertFresh();
  await shop.indexer.close();
  link("alias");
  await shop.start();
  assert.deepEqual(callers(), ["", "", "g"]);
  await shop.assertFresh();
});

test("a file that the linker overlooks is an error here, and for a user is bound again with a notice", async (t) => {
  const overlook = async () => {
    const shop = await project(t);
    shop.indexer.build.holdings.linker.markReaders = () => {};
    await shop.write({ "tax.py": SHOP["tax.py"].replace("tax_for", "levy") });
    return shop;
  };
  const strictness = process.env.GRAPHRAG_STRICT ?? "";
  t.after(() => (process.env.GRAPHRAG_STRICT = strictness));
  process.env.GRAPHRAG_STRICT = "1";
  await assert.rejects(overlook(), /overlooked cart.py/);
  process.env.GRAPHRAG_STRICT = "";
  const shop = await overlook();
  assert.match(shop.indexer.notices.join(), /overlooked cart.py/);
  await shop.assertFresh();
});

test("routes and links follow edits and restarts as a fresh index has them, and a new prefix keeps the ids", async (t) => {
  const files = {
    "conf.py": 'ROOT = "/api"\n',
    "carts.py": 'from fastapi import APIRouter\ncarts = APIRouter()\n@carts.get("/carts/{code}")\ndef show(code):\n    pass\n',
    "main.py": "import fastapi, carts, conf\napp = fastapi.FastAPI()\napp.include_router(carts.carts, prefix=conf.ROOT)\n",
    "client.py": "from fastapi.testclient import TestClient\nimport main\ndef get(path):\n    TestClient(main.app).get(path)\n",
    "test_carts.py": 'from client import get\ndef test_show():\n    get("/api/carts/1")\n',
  };
  const shop = await project(t, files, { isStored: true });
  const after = async (changed) => {
    await shop.write(changed);
    await shop.assertFresh();
    const { graph } = shop.indexer;
    const route = graph.symbolWithId("carts.py#GET /carts/{code}");
    return route < 0
      ? []
      : [graph.name(route), ...graph.referencesTo(route).map(({ from, link }) => `${graph.name(from)}: ${link}`)];
  };
  const linked = ["GET /api/carts/{code}", "test_show: http GET /api/carts/{code}"];
  assert.deepEqual(await after({}), linked);
  assert.deepEqual(await after({ "conf.py": 'ROOT = "/v2"\n' }), ["GET /v2/carts/{code}"]);
  await shop.indexer.close();
  await shop.start();
  assert.deepEqual(await after({ "conf.py": files["conf.py"] }), linked);
  assert.deepEqual(await after({ "carts.py": `\n${files["carts.py"]}` }), linked);
  assert.deepEqual(await after({ "client.py": "def get(path):\n    pass\n" }), linked.slice(0, 1));
  assert.deepEqual(await after({ "client.py": files["client.py"] }), linked);
  assert.deepEqual(await after({ "carts.py": "" }), []);
});

test("an edit of a manifest connects two projects or parts them, also after a restart", async (t) => {
  const pom = (name, more = "") => `<project><groupId>g</groupId><artifactId>${name}</artifactId>${more}</project>`;
  const needsMill = "<dependencies><dependency><groupId>g</groupId><artifactId>mill</artifactId></dependency></dependencies>";
  const shop = await project(
    t,
    {
      "mill/pom.xml": pom("mill"),
      "mill/src/Words.java": "public class Words { public static void count() {} }",
      "shop/pom.xml": pom("shop"),
      "shop/src/Shop.java": "class Shop { void run() { Words.count(); } }",
    },
    { isStored: true },
  );
  const callers = () => shop.callers(shop.indexer.graph.symbol(shop.indexer.graph.symbolsNamed("count")[0]).id);
  assert.deepEqual(callers(), []);
  await shop.write({ "shop/pom.xml": pom("shop", needsMill) });
  assert.deepEqual(callers(), ["run"]);
  await shop.indexer.close();
  writeFiles(shop.root, { "mill/pom.xml": pom("renamed") });
  await shop.start();
  assert.deepEqual(callers(), []);
  fs.rmSync(path.join(shop.root, "mill/pom.xml"));
  await shop.indexer.update("all");
  assert.deepEqual(callers(), ["run"]);
  await shop.assertFresh();
});

test("a match by name stays within related projects as members come and go", async (t) => {
  const cat = "export class Cat { purr() {} }";
  const shop = await project(t, {
    "pets/package.json": '{ "name": "pets" }',
    "pets/cat.js": cat,
    "shop/package.json": '{ "name": "shop" }',
    "shop/main.js": "export const run = (x) => x.purr();",
  });
  const matches = (id) => namesakes(shop.indexer.graph, shop.indexer.graph.symbolWithId(id)).map(({ confidence }) => confidence);
  await shop.write({ "shop/cat.js": cat });
  assert.deepEqual([matches("shop/cat.js#Cat.purr"), matches("pets/cat.js#Cat.purr")], [["name_only"], []]);
  await shop.write({ "shop/cat.js": "" });
  await shop.assertFresh();
  await shop.write({ "shop/package.json": '{ "name": "shop", "dependencies": { "pets": "*" } }' });
  assert.deepEqual(matches("pets/cat.js#Cat.purr"), ["name_only"]);
  await shop.assertFresh();
});

test("a linked worktree goes by the name of its main checkout", async (t) => {
  const main = scratch({ "shop/.git/worktrees/fix/commondir": "../.." });
  const worktree = await project(t, {
    ...SHOP,
    ".git": `gitdir: ${path.join(main, "shop/.git/worktrees/fix")}`,
    "__init__.py": "",
    "cart.py": SHOP["cart.py"].replace("from tax", "from shop.tax"),
  });
  assert.deepEqual(worktree.callers("tax.py#tax_for"), ["total"]);
});

test("a name that comes or goes behind a large index reaches its readers, and no others", async (t) => {
  const numbers = Array.from({ length: 70 }, (_, n) => n);
  const app = await project(t, {
    ...Object.fromEntries(numbers.map((n) => [`p/m${n}.py`, `from p import *\ndef f${n}(): pass\n`])),
    "p/__init__.py": numbers.map((n) => `from .m${n} import *\n`).join(""),
    "deep.py": "def late(): pass\n",
    "main.py": "from p import *\ndef run(): late()\n",
    "other.py": "from p import *\ndef run(): f1()\n",
  });
  const update = await app.write({ "p/m9.py": "from p import *\ndef f9(): pass\ndef late(): pass\n" });
  assert.deepEqual(update.rebound.toSorted(), ["main.py", "p/__init__.py", "p/m9.py"]);
  assert.deepEqual(app.callers("p/m9.py#late"), ["run"]);
  await app.write({ "p/m50.py": "from deep import *\n" });
  assert.deepEqual(app.callers("deep.py#late"), ["run"]);
  await app.write({ "deep.py": "" });
  await app.assertFresh();
});

test("a file that reads values is bound again only when a function that it read has changed", async (t) => {
  const paths = `BASE = "/shop"

def cart():
    return BASE + "/cart"

def other(items):
    return len(items)

def later():
    return "/later"
`;
  const shop = await project(t, {
    "paths.py": paths,
    "app.py":
      "from flask import Flask\nfrom paths import cart, later\n\napp = Flask(__name__)\n\n@app.route(cart() + later())\ndef show():\n    pass\n",
  });
  const reboundBy = async (from, to) => {
    const { rebound } = await shop.write({ "paths.py": paths.replace(from, to) });
    await shop.assertFresh();
    await shop.write({ "paths.py": paths });
    await shop.assertFresh();
    return rebound;
  };
  assert.equal(shop.indexer.graph.symbolsNamed("GET /shop/cart/later").length, 1);
  assert.deepEqual(await reboundBy("    return len", "    size = print(items, 'more')\n\n    return len"), ["paths.py"]);
  for (const text of ["/cart", "/shop", "/later"]) assert.deepEqual(await reboundBy(text, "/else"), ["app.py", "paths.py"]);
});
