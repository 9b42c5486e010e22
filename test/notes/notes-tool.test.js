import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { NoteBook } from "#dist/notes/note-book.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openElsewhere, openHere, untilWatching } from "../support/workspaces.js";

const CART = "class Cart:\n    def total(self):\n        return 1\n";
const root = scratch({ "cart.py": CART, "poll.py": "def total():\n    return 2\n" });
const folder = path.join(root, ".graphrag/notes");
const workspace = openHere({ workspace: root }, { oneShot: true });
const notes = async (args) => (await workspace.json("notes", args)).notes;
const texts = async (args) => (await notes({ action: "list", ...args })).map((note) => note.text).sort();
after(() => workspace.close());

test("notes on a symbol, a file and the workspace are listed, filtered and searched", async () => {
  await notes({ action: "add", target: "Cart.total", text: "rounding happens per line", tags: ["Money"] });
  await notes({ action: "add", target: "cart.py", text: "generated once" });
  await notes({ action: "add", text: "run make first" });
  assert.deepEqual(await texts({ target: "cart.py" }), ["generated once", "rounding happens per line"]);
  assert.deepEqual(await texts({ target: "Cart" }), ["rounding happens per line"]);
  assert.deepEqual(await texts({ target: "." }), ["run make first"]);
  assert.deepEqual(await texts({ tags: "money" }), ["rounding happens per line"]);
  assert.deepEqual(await texts({ action: "search", query: "how is it rounded" }), ["rounding happens per line"]);
  assert.match(await workspace.call("notes", { action: "list", limit: 1 }), /shows 1 of 3/);
  assert.match(await workspace.call("get_symbol", { symbol: "Cart.total" }), /rounding happens per line/);
});

test("an ambiguous target gives the candidates and writes nothing", async () => {
  assert.equal((await workspace.json("notes", { action: "add", target: "total", text: "which?" })).candidates.length, 2);
  assert.equal(fs.readdirSync(folder).length, 3);
});

test("an update makes a stale note current, and a delete removes its file", async () => {
  writeFiles(root, { "cart.py": CART.replace("1", "3") });
  const [{ id, state, created }] = await notes({ action: "list", tags: "money" });
  assert.equal(state, "stale");
  const [updated] = await notes({ action: "update", id });
  assert.deepEqual([updated.state, updated.created, updated.text], ["current", created, "rounding happens per line"]);
  await notes({ action: "delete", id });
  assert.ok(!fs.existsSync(path.join(folder, `${id}.md`)));
  await assert.rejects(notes({ action: "delete", id }), /No note has the id/);
  await assert.rejects(notes({ action: "delete", id: "../../cart" }), /No note has the id/);
});

test("a file saved on Windows is read, and a malformed one is reported and left as it is", async () => {
  const wide = Buffer.from("\ufeff---\r\ntarget: Cart.total\r\n---\r\ncafé\r\n", "utf16le");
  writeFiles(folder, { "wide.MD": wide, "broken.md": "---\ntags: [\n---\nx" });
  const [note] = await notes({ action: "list", id: "wide" });
  assert.deepEqual([note.text, note.target], ["café", "cart.py#Cart.total"]);
  assert.match(await workspace.call("status", {}), /broken\.md is left out.*YAML/);
  assert.match(await workspace.call("notes", { action: "list" }), /broken\.md is left out/);
  await assert.rejects(notes({ action: "update", id: "broken", text: "y" }), /cannot be read/);
  assert.equal(fs.readFileSync(path.join(folder, "broken.md"), "utf8"), "---\ntags: [\n---\nx");
});

test("a write that the next owner gets again is made once, and answered the same", () => {
  const folders = { cache: scratch(), notes: [scratch()] };
  const nextOwner = () => {
    const book = new NoteBook({}, folders, () => {});
    book.reload();
    return book;
  };
  const note = nextOwner().add({ text: "once" }, "call 1");
  assert.deepEqual(nextOwner().add({ text: "once" }, "call 1"), note);
  assert.equal(nextOwner().all().length, 1);
  assert.deepEqual([nextOwner().delete(note.id, "call 2"), nextOwner().delete(note.id, "call 2")], [note, note]);
});

test("two owners that update one note at once lose neither change, and a dead one's lock stops nobody", async (t) => {
  const shared = scratch({ "cart.py": CART, ".graphrag/notes/n.md": "---\n---\nx", ".graphrag/notes/.other-1-0.lock": "" });
  fs.utimesSync(path.join(shared, ".graphrag/notes/.other-1-0.lock"), 0, 0);
  const [a, b] = [true, false].map((gitignore) => openElsewhere({ workspace: shared, gitignore }));
  t.after(() => Promise.all([a.close(), b.close()]));
  for (let round = 0; round < 10; round++) {
    const update = { action: "update", id: "n" };
    await Promise.all([
      a.call("notes", { ...update, text: `text ${round}` }),
      b.call("notes", { ...update, tags: `tag${round}` }),
    ]);
    const [{ text, tags }] = (await a.json("notes", { action: "list" })).notes;
    assert.deepEqual([text, tags], [`text ${round}`, [`tag${round}`]]);
  }
  assert.deepEqual(fs.readdirSync(path.join(shared, ".graphrag/notes")), ["n.md"]);
});

test("notes in sub-folders are read, watched and changed where they lie", async (t) => {
  const below = scratch({ "cart.py": CART, ".graphrag/notes/tax.md": "---\n---\ntop" });
  const server = openHere({ workspace: below });
  t.after(() => server.close());
  await untilWatching(server);
  const textOf = async (id) => (await server.json("notes", { action: "list", id })).notes[0].text;
  for (const text of ["first", "second", "third", "fourth"]) {
    writeFiles(below, { ".graphrag/notes/team/old/tax.md": `---\n---\n${text}` });
    assert.equal(await textOf("team/old/tax"), text);
  }
  await server.call("notes", { action: "update", id: "team/old/tax", text: "fifth" });
  assert.match(fs.readFileSync(path.join(below, ".graphrag/notes/team/old/tax.md"), "utf8"), /fifth/);
  await server.call("notes", { action: "delete", id: "team/old/tax" });
  assert.equal(await textOf("tax"), "top");
});

test("a note on a route shows on its handler", async () => {
  writeFiles(root, {
    "pay.js": "export function pay() {}\nexport function refund() {}",
    "app.js": 'import express from "express";\nimport { pay } from "./pay.js";\nconst app = express();\napp.post("/pay", pay);',
  });
  const [[target]] = (await workspace.json("query_graph", { query: "MATCH (r:Route) RETURN r.id" })).rows;
  await notes({ action: "add", target, text: "the bank retries this" });
  assert.match(await workspace.call("get_symbol", { symbol: "pay.js#pay" }), /on POST \/pay.*: the bank retries this/);
  assert.match(await workspace.call("context", { symbols: "pay.js#pay" }), /the bank retries this/);
  assert.deepEqual(await texts({ target: "pay.js" }), ["the bank retries this"]);
  assert.deepEqual(await texts({ target: "refund" }), []);
});

test("an id that was written by hand is not taken for another symbol in silence", async () => {
  const byHand = (target) => `---\ntarget: ${target}\n---\nmind ${target}\n`;
  const method = "class Till:\n    def count(self):\n        return [coin for coin in self.drawer if coin]\n";
  writeFiles(root, { "till.py": `def count(): return 7\n${method}`, ".graphrag/notes/exact.md": byHand("till.py#count") });
  const noteNamed = async (id) => (await notes({ action: "list", id }))[0];
  assert.equal((await noteNamed("exact")).written_target, undefined);
  writeFiles(root, { "till.py": method, ".graphrag/notes/loose.md": byHand("till.py#count") });
  assert.equal((await noteNamed("exact")).state, "orphaned");
  const { target, written_target: written } = await noteNamed("loose");
  assert.deepEqual([target, written], ["till.py#Till.count", "till.py#count"]);
  assert.match(
    await workspace.call("get_symbol", { symbol: "Till.count" }),
    /written for till.py#count, which is no symbol's id/,
  );
  assert.equal((await notes({ action: "update", id: "loose" }))[0].written_target, undefined);
});
