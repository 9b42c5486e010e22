import assert from "node:assert/strict";
import { test } from "node:test";
import { NO_SYMBOL } from "#dist/graph/graph.js";
import { MemoryGraph } from "#dist/graph/memory-graph.js";
import { Modifier } from "#dist/graph/vocabulary.js";
import { setFile, setReferences } from "../support/graph-builder.js";

const noChanges = () => ({ addedSymbols: [], removedSymbols: [] });
const idsOf = (graph, refs) => refs.map((ref) => graph.symbol(ref).id);
const callersOf = (graph, id) => graph.referencesTo(graph.symbolWithId(id)).map(({ from }) => graph.symbol(from).id);

function shop() {
  const graph = new MemoryGraph();
  setFile(graph, "pay.x", ["pay"]);
  setFile(graph, "cart.x", ["Cart", "Cart.total", "tax"]);
  setReferences(graph, "pay.x", [
    { from: "pay.x#pay", to: "cart.x#Cart.total" },
    { from: "pay.x", to: "cart.x#tax", kind: "import" },
    { from: "pay.x#pay", name: "total" },
  ]);
  setReferences(graph, "cart.x", [{ from: "cart.x#Cart.total", to: "cart.x#tax", confidence: "inferred" }]);
  graph.finishUpdate();
  return graph;
}

test("references are found from both ends, in order of path and position", () => {
  const graph = shop();
  assert.deepEqual([graph.symbolCount, graph.referenceCount], [4, 4]);
  assert.deepEqual(callersOf(graph, "cart.x#tax"), ["cart.x#Cart.total", "pay.x"]);
  const lines = (references) => references.map(({ line }) => line);
  assert.deepEqual(lines(graph.referencesIn(graph.file("pay.x"))), [1, 2, 3]);
  assert.deepEqual(lines(graph.referencesFrom(graph.symbolWithId("pay.x#pay"))), [1, 3]);
  assert.deepEqual(lines(graph.unboundReferences("total")), [3]);
  const edges = [];
  const total = graph.symbolWithId("cart.x#Cart.total");
  graph.forEachIncoming(total, (other, ...rest) => edges.push([graph.name(other), ...rest]));
  graph.forEachOutgoing(total, (other, ...rest) => edges.push([graph.name(other), ...rest]));
  assert.deepEqual(edges, [
    ["pay", "call", "exact", 1],
    ["tax", "call", "inferred", 1],
  ]);
});

test("a symbol keeps its number while its id stays, so a file that is not rebound still points at it", () => {
  const graph = shop();
  const [total, tax] = [graph.symbolWithId("cart.x#Cart.total"), graph.symbolWithId("cart.x#tax")];
  assert.deepEqual(graph.symbolsNamed("tax"), [tax]);
  const changes = noChanges();
  setFile(graph, "cart.x", ["first", "Cart", "Cart.total"], changes);
  setReferences(graph, "cart.x", []);
  assert.equal(graph.symbol(total).line, 3);
  assert.deepEqual(callersOf(graph, "cart.x#Cart.total"), ["pay.x#pay"]);
  assert.deepEqual(changes, { addedSymbols: graph.symbolsNamed("first"), removedSymbols: [{ ref: tax, id: "cart.x#tax" }] });
  assert.deepEqual([graph.symbolsNamed("tax"), graph.isLive(tax)], [[], false]);
  assert.deepEqual([...graph.names()], ["first", "Cart", "total", "pay"]);
});

test("numbers are reused, but never by the update that freed them", () => {
  const graph = shop();
  for (let round = 0; round < 100; round++) {
    const changes = noChanges();
    setFile(graph, "a.x", [`a${round}`], changes);
    setFile(graph, "b.x", [`b${round}`], changes);
    assert.ok(changes.removedSymbols.every(({ ref }) => !graph.isLive(ref)));
    graph.finishUpdate();
  }
  assert.equal(graph.symbolLimit, 12);
});

test("callers stay right when edits overflow the overlay", () => {
  const graph = shop();
  for (let round = 1; round <= 30; round++) {
    setReferences(graph, "pay.x", Array(1000 + round).fill({ from: "pay.x#pay", to: "cart.x#tax" }));
    assert.equal(graph.referencesTo(graph.symbolWithId("cart.x#tax")).length, 1001 + round);
  }
  assert.deepEqual(graph.unboundReferences("total"), []);
});

test("members and declarations join what several files say of one type", () => {
  const graph = new MemoryGraph();
  setFile(graph, "a.x", ["Cart", "Cart.add"]);
  setFile(graph, "b.x", ["Cart", "Cart.clear", "total", "Cart.add"]);
  setReferences(graph, "a.x", []);
  setReferences(graph, "b.x", [
    { from: "b.x#Cart", to: "a.x#Cart", kind: "declares" },
    { from: "b.x#Cart.add", to: "a.x#Cart.add", kind: "declares" },
    { from: "b.x#total", to: "a.x#Cart", kind: "member_of" },
  ]);
  const cart = graph.symbolWithId("a.x#Cart");
  assert.deepEqual(idsOf(graph, graph.members(cart)), ["a.x#Cart.add", "b.x#Cart.clear", "b.x#total"]);
  assert.deepEqual(idsOf(graph, graph.declarations(graph.symbolWithId("b.x#Cart"))), ["a.x#Cart", "b.x#Cart"]);
  assert.equal(graph.container(graph.symbolWithId("b.x#Cart.clear")), cart);
  graph.removeFile(graph.file("b.x"), noChanges());
  assert.deepEqual(idsOf(graph, [...graph.declarations(cart), ...graph.members(cart)]), ["a.x#Cart", "a.x#Cart.add"]);
});

test("odd ids and texts come back as they went in", () => {
  const graph = new MemoryGraph();
  setFile(graph, "c#/é.x", [
    { localId: "add", name: "add", startLine: 1, endLine: 9, doc: "größe 😀", modifiers: Modifier.test },
    { localId: "add.add(add.add)~2", name: "add", parent: 1, otherLines: [4, 7] },
    { localId: "#main", name: "#main", line: 12, startLine: 12, endLine: 12 },
  ]);
  const inner = graph.symbol(graph.symbolWithId("c#/é.x#add.add(add.add)~2"));
  assert.deepEqual([inner.name, inner.qualifiedName, inner.otherLines], ["add", "add.add", [4, 7]]);
  assert.equal(graph.symbol(graph.parent(inner.ref)).doc, "größe 😀");
  assert.ok(graph.isTest(inner.ref) && !graph.isTest(graph.symbolWithId("c#/é.x##main")));
  assert.equal(graph.symbolWithId("c#/é.x#"), NO_SYMBOL);
  const at = (line) => graph.symbol(graph.symbolAt(graph.file("c#/é.x"), line)).qualifiedName;
  assert.deepEqual([2, 5, 10, 12].map(at), ["add.add", "add", "c#/é.x", "#main"]);
});

test("a large block gives the same rows once it has been asked often enough to get tables", () => {
  const graph = new MemoryGraph();
  const names = Array.from({ length: 600 }, (_, n) => `f${n}`);
  setFile(graph, "a.x", names);
  const sites = [...names, ...names].flatMap((name) => [
    { from: "a.x#f0", to: `a.x#${name}` },
    { from: "a.x#f0", name: `${name}?` },
  ]);
  setReferences(graph, "a.x", sites);
  names.forEach((name, n) => {
    const found = [...graph.referencesTo(graph.symbolWithId(`a.x#${name}`)), ...graph.unboundReferences(`${name}?`)];
    assert.deepEqual(
      found.map(({ line }) => line),
      [2 * n + 1, 2 * n + 1201, 2 * n + 2, 2 * n + 1202],
    );
  });
});
