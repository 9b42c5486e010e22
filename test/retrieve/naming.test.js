import assert from "node:assert/strict";
import { test } from "node:test";
import { MemoryGraph } from "#dist/graph/memory-graph.js";
import { findSymbols, requireSymbol } from "#dist/retrieve/naming/resolve.js";
import { setFile, setReferences } from "../support/graph-builder.js";

const graph = new MemoryGraph();
const member = (parent, localId, name, kind = "method") => ({ localId, name, kind, parent });
setFile(graph, "Shop/Cart.cs", [
  { localId: "Shop", kind: "namespace" },
  { localId: "Shop.Cart", kind: "class" },
  member(2, "Shop.Cart.Cart", "Cart", "constructor"),
  member(2, "Shop.Cart.Add()", "Add"),
  member(2, "Shop.Cart.Add(int)", "Add"),
  member(2, "Shop.Cart.Add(List<string>,ref long)", "Add"),
  member(2, "Shop.Cart.Add(T[])", "Add"),
  member(2, "Shop.Cart.Add(Item)", "Add"),
]);
setFile(graph, "geo/disc.cpp", [
  { localId: "geo", kind: "namespace" },
  { localId: "geo.Disc", kind: "class" },
  member(2, "geo.Disc.grow(int)", "grow"),
  member(2, "geo.Disc.grow(const Disc&)", "grow"),
  member(2, "geo.Disc.operator()", "operator()"),
  member(2, "geo.Disc.operator<", "operator<"),
]);
setFile(graph, "app/db/query.py", [
  { localId: "Rows", kind: "class" },
  "Rows.fetch",
  "run",
  { localId: "Cached", kind: "class" },
]);
setFile(graph, "app/web/query.py", ["run", "serve"]);
for (const { path } of graph.files()) setReferences(graph, path, []);
setReferences(graph, "app/db/query.py", [{ from: "app/db/query.py#Cached", to: "app/db/query.py#Rows", kind: "extends" }]);
const scope = { root: "/project", graph };
const idsOf = (written) => findSymbols(scope, written).map((symbol) => graph.symbol(symbol).id);

const CASES = {
  "Shop/Cart.cs#Shop.Cart": ["Cart", "Shop.Cart", "T:Shop.Cart", "Cart.cs#Cart", "Shop/Cart.cs:2"],
  "Shop/Cart.cs#Shop.Cart.Cart": ["Cart.Cart", "M:Shop.Cart.#ctor"],
  "Shop/Cart.cs#Shop.Cart.Add()": ["Cart.Add()", "M:Shop.Cart.Add"],
  "Shop/Cart.cs#Shop.Cart.Add(int)": ["Cart.Add(int)", "Cart#Add(int count)", "M:Shop.Cart.Add(System.Int32)"],
  "Shop/Cart.cs#Shop.Cart.Add(List<string>,ref long)": [
    "Add(List<string>, ref long)",
    "M:Shop.Cart.Add(System.Collections.Generic.List{System.String},System.Int64@)",
  ],
  "Shop/Cart.cs#Shop.Cart.Add(T[])": ["M:Shop.Cart.Add``1(``0[])"],
  "Shop/Cart.cs#Shop.Cart.Add(Item)": ["M:Shop.Cart.Add(Shop.Stock.Item)"],
  "geo/disc.cpp#geo.Disc.grow(int)": ["geo::Disc::grow(int)", "::geo::Disc<float>::grow(int)"],
  "geo/disc.cpp#geo.Disc.grow(const Disc&)": ["Disc::grow(const geo::Disc &other)", "grow(Disc)"],
  "geo/disc.cpp#geo.Disc.operator()": ["Disc::operator()", "geo::Disc::operator()(int)"],
  "geo/disc.cpp#geo.Disc.operator<": ["Disc::operator <"],
  "app/db/query.py#Rows.fetch": ["fetch()", "app.db.Rows.fetch", "Cached.fetch", "db/query.py::Rows::fetch", "(*Rows).fetch"],
  "app/web/query.py#serve": ["project.serve", "project::web::serve"],
  "app/web/query.py#run": ["web.query.run", "app.web.run", "app\\web\\query.py:run", "/project/app/web/query.py:1:2"],
  "app/web/query.py": ["./app/web/query.py", "web/query.py", "app.web.query"],
};

for (const [id, spellings] of Object.entries(CASES)) {
  test(`the ways to name ${id}`, () => {
    for (const written of [id, ...spellings]) assert.deepEqual(idsOf(written), [id], written);
  });
}

test("a name that fits several symbols gives them all, and a signature that fits none gives none", () => {
  assert.deepEqual(idsOf("run"), ["app/db/query.py#run", "app/web/query.py#run"]);
  assert.equal(idsOf("Cart.Add").length, 5);
  assert.deepEqual(idsOf("Disc::grow(double)"), []);
  assert.deepEqual(idsOf("db.fetch"), []);
});

test("a miss names what is near", () => {
  const cases = [
    ["sevre", /Nearest: serve\./],
    ["Rows.fecth", /Nearest: app\/db\/query\.py#Rows\.fetch\./],
    ["Disc::grow(double)", /Nearest: .*grow\(int\)/],
    ["app/db/query.py:99", /has no line 99/],
    ["app/db/qeury.py:1", /Nearest: app\/db\/query\.py/],
    ["../other.py:1", /outside the workspace/],
  ];
  for (const [written, message] of cases) assert.throws(() => requireSymbol(scope, written), message);
});
