// Every case is checked twice: by the book that saw the change happen, and by a new one that has only the note's file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { randomUUID } from "node:crypto";
import { after, test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { NoteBook } from "#dist/notes/note-book.js";
import { Store } from "#dist/store/store.js";
import { SourceLines } from "#dist/workspace/source-lines.js";
import { scratch, writeFiles } from "../support/scratch.js";

const root = scratch();
const indexer = new Indexer(resolveSettings({ workspace: root, dataDir: scratch() }), await Store.open(scratch()));
const source = new SourceLines(root, indexer.graph, (file) => assert.fail(`${file} is not as indexed`));
const scope = { root, graph: indexer.graph, lines: (file) => source.of(file) };
after(() => indexer.close());

async function replaceWorkspace(files) {
  for (const name of fs.readdirSync(root)) fs.rmSync(path.join(root, name), { recursive: true });
  writeFiles(root, files);
  return Object.values((await indexer.update("all")).files).flat();
}

/** Puts a note on `target` in the first state of the workspace, and goes through the others. */
async function follow(target, first, ...later) {
  const [notes, cache] = [[scratch()], scratch()];
  const open = (cacheFolder) => {
    const book = new NoteBook(scope, { cache: cacheFolder, notes }, () => {});
    book.reload();
    return book;
  };
  await replaceWorkspace(first);
  const symbol = indexer.graph.symbolWithId(target);
  assert.notEqual(symbol, -1, `${target} exists`);
  const book = open(cache);
  const { id } = book.add({ text: "mind this", target: symbol }, randomUUID());
  const written = fs.readFileSync(path.join(notes[0], `${id}.md`), "utf8");
  for (const files of later) {
    book.codeChanged(await replaceWorkspace(files));
    book.follow();
  }
  assert.equal(fs.readFileSync(path.join(notes[0], `${id}.md`), "utf8"), written, "following leaves the file alone");
  const describe = (some) => (some.get(id).state === "orphaned" ? "orphaned" : `${some.get(id).state} ${some.get(id).target}`);
  assert.equal(describe(open(cache)), describe(book), "a restart changes nothing");
  return { live: describe(book), fromFile: describe(open(scratch())) };
}

function check(title, target, states, expected) {
  test(title, async () => assert.deepEqual(await follow(target, ...states), { live: expected, fromFile: expected }));
}

const TAX = "def taxFor(amount: float) -> float:\n    return money.round(amount * 0.2, 2)\n";
const LEVY = TAX.replace("taxFor", "levyFor");
const tax = (...states) => ["tax.py#taxFor", [{ "tax.py": TAX }, ...states]];
const box = (name) => `class ${name}:\n    def size(self):\n        return 0\n`;
const PRICE = "def price(items):\n    total = 0\n    for item in items:\n        total += item.cost\n    return total\n";
const price = (text) => ["p.py#price", [{ "p.py": PRICE }, { "p.py": text }]];

check("moving down the file keeps a note current", ...tax({ "tax.py": `a = 1\n\n${TAX}` }), "current tax.py#taxFor");
check(
  "reformatting and comments keep a note current",
  ...tax({
    "tax.py": "def taxFor(\r\n\tamount: float,\r\n) -> float:  # why\r\n\treturn (\r\n money.round(amount*0.2,2)\r\n)",
  }),
  "current tax.py#taxFor",
);
check("an edit makes a note stale", ...tax({ "tax.py": TAX.replace("0.2", "0.25") }), "stale tax.py#taxFor");
check(
  "undoing the edit makes it current",
  ...tax({ "tax.py": TAX.replace("0.2", "0.25") }, { "tax.py": TAX }),
  "current tax.py#taxFor",
);
check("a note follows a rename", ...tax({ "tax.py": LEVY }), "current tax.py#levyFor");
check("a note follows a rename into another file", ...tax({ "lib/levy.py": LEVY }), "current lib/levy.py#levyFor");
check(
  "a note follows a rename and then an edit",
  ...tax({ "levy.py": LEVY }, { "levy.py": LEVY.replace("round", "floor") }),
  "stale levy.py#levyFor",
);
check("a note follows a cut and a later paste", ...tax({ "tax.py": "" }, { "tax.py": "", "b.py": TAX }), "current b.py#taxFor");
check("a note follows a copy and a later cut", ...tax({ "tax.py": TAX, "b.py": TAX }, { "b.py": TAX }), "current b.py#taxFor");
check("a note is orphaned when its code goes", ...tax({ "tax.py": "pass" }), "orphaned");
check("two equal successors are none", ...tax({ "a.py": LEVY, "b.py": LEVY }), "orphaned");
check(
  "other code with the same signature is no successor",
  ...tax({ "tax.py": "def third(amount: float) -> float:\n    return money.max(0, amount / 3)\n" }),
  "orphaned",
);
check(
  "other code with the same name is no successor",
  ...tax({ "b.py": "def taxFor(zone):\n    return RATES.get(zone.strip()) or fallback()\n" }),
  "orphaned",
);
check(
  "a note stays with its code when a new function takes the name",
  ...tax({ "tax.py": `${LEVY}def taxFor(zone):\n    return RATES.get(zone)\n` }),
  "current tax.py#levyFor",
);
check("a twin does not inherit a note", "tax.py#taxFor", [{ "tax.py": TAX, "b.py": LEVY }, { "b.py": LEVY }], "orphaned");
check("nor does a twin that moved", "tax.py#taxFor", [{ "tax.py": TAX, "b.py": LEVY }, { "c.py": LEVY }], "orphaned");
const NEAR = LEVY.replace("round", "ceil");
check("nor does a lookalike", "tax.py#taxFor", [{ "tax.py": TAX + NEAR }, { "tax.py": NEAR }], "orphaned");
check(
  "twins that move together keep their own notes",
  "a/cart.py#Cart.size",
  [
    { "a/cart.py": box("Cart"), "a/bag.py": box("Bag") },
    { "b/cart.py": box("Cart"), "b/bag.py": box("Bag") },
  ],
  "current b/cart.py#Cart.size",
);
check(
  "a member follows its renamed class",
  "c.py#Cart.size",
  [{ "c.py": box("Cart") }, { "c.py": box("Bag") }],
  "current c.py#Bag.size",
);
check(
  "a trivial member does not go to a new class elsewhere",
  "c.py#Cart.size",
  [{ "c.py": box("Cart") }, { "d.py": box("Poll") }],
  "orphaned",
);
check(
  "a constant follows a rename in place",
  "c.py#LIMIT",
  [{ "c.py": "LIMIT = 40\nB = 2\n" }, { "c.py": "MOST = 40\nB = 2\n" }],
  "current c.py#MOST",
);
check(
  "a rename leaves a note current when the body still uses the old name",
  "m.py#main",
  [{ "m.py": "def main():\n    cli.main()\n" }, { "m.py": "def start():\n    cli.main()\n" }],
  "current m.py#start",
);
check("a note on a file follows its rename", "tax.py", [{ "tax.py": TAX }, { "lib/levy.py": TAX }], "current lib/levy.py");
check("a note on a file goes stale with it", "tax.py", [{ "tax.py": TAX }, { "tax.py": TAX + LEVY }], "stale tax.py");
check("another width of indentation is formatting", ...price(PRICE.replaceAll("    ", "\t")), "current p.py#price");
check("a line that enters a block is a change", ...price(PRICE.replace("    return", "        return")), "stale p.py#price");

test("a watched symbol is followed through more change than its file's anchor would recognise", async () => {
  const rewritten = "def levyFor(zone):\n    return RATES.get(zone.strip()) or fallback(zone, 12)\n";
  const states = [{ "tax.py": TAX }, { "tax.py": LEVY }, { "tax.py": rewritten }, { "b.py": rewritten }];
  assert.deepEqual(await follow("tax.py#taxFor", ...states), { live: "stale b.py#levyFor", fromFile: "orphaned" });
});

test("a similar function that was written beside the symbol later does not inherit its note", async () => {
  const { live } = await follow("tax.py#taxFor", { "tax.py": TAX }, { "tax.py": TAX + NEAR }, { "tax.py": NEAR });
  assert.equal(live, "orphaned");
});
