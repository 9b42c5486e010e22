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

const TAX = "export function taxFor(amount: number): number {\n  return Math.round(amount * 0.2);\n}\n";
const LEVY = TAX.replace("taxFor", "levyFor");
const tax = (...states) => ["tax.ts#taxFor", [{ "tax.ts": TAX }, ...states]];
const box = (name, member = "size") => `export class ${name} {\n  ${member}(): number {\n    return 0;\n  }\n}\n`;
const PRICE = "def price(items):\n    total = 0\n    for item in items:\n        total += item.cost\n    return total\n";
const price = (text) => ["p.py#price", [{ "p.py": PRICE }, { "p.py": text }]];

check("moving down the file keeps a note current", ...tax({ "tax.ts": `const a = 1;\n\n${TAX}` }), "current tax.ts#taxFor");
check(
  "reformatting and comments keep a note current",
  ...tax({
    "tax.ts":
      "export function taxFor(\r\n\tamount: number,\r\n): number { // why\r\n\treturn (\r\n Math.round(amount*0.2)\r\n) }",
  }),
  "current tax.ts#taxFor",
);
check("an edit makes a note stale", ...tax({ "tax.ts": TAX.replace("0.2", "0.25") }), "stale tax.ts#taxFor");
check(
  "undoing the edit makes it current",
  ...tax({ "tax.ts": TAX.replace("0.2", "0.25") }, { "tax.ts": TAX }),
  "current tax.ts#taxFor",
);
check("a note follows a rename", ...tax({ "tax.ts": LEVY }), "current tax.ts#levyFor");
check("a note follows a rename into another file", ...tax({ "lib/levy.ts": LEVY }), "current lib/levy.ts#levyFor");
check(
  "a note follows a rename and then an edit",
  ...tax({ "levy.ts": LEVY }, { "levy.ts": LEVY.replace("round", "floor") }),
  "stale levy.ts#levyFor",
);
check("a note follows a cut and a later paste", ...tax({ "tax.ts": "" }, { "tax.ts": "", "b.ts": TAX }), "current b.ts#taxFor");
check("a note follows a copy and a later cut", ...tax({ "tax.ts": TAX, "b.ts": TAX }, { "b.ts": TAX }), "current b.ts#taxFor");
check("a note is orphaned when its code goes", ...tax({ "tax.ts": "export {};" }), "orphaned");
check("two equal successors are none", ...tax({ "a.ts": LEVY, "b.ts": LEVY }), "orphaned");
check(
  "other code with the same signature is no successor",
  ...tax({ "tax.ts": "export function third(amount: number): number {\n  return Math.max(0, amount / 3);\n}\n" }),
  "orphaned",
);
check(
  "other code with the same name is no successor",
  ...tax({ "b.ts": "export function taxFor(zone: string) {\n  return RATES.get(zone.trim()) ?? fallback();\n}\n" }),
  "orphaned",
);
check(
  "a note stays with its code when a new function takes the name",
  ...tax({ "tax.ts": `${LEVY}export function taxFor(zone: string) {\n  return RATES.get(zone);\n}\n` }),
  "current tax.ts#levyFor",
);
check("a twin does not inherit a note", "tax.ts#taxFor", [{ "tax.ts": TAX, "b.ts": LEVY }, { "b.ts": LEVY }], "orphaned");
check("nor does a twin that moved", "tax.ts#taxFor", [{ "tax.ts": TAX, "b.ts": LEVY }, { "c.ts": LEVY }], "orphaned");
const NEAR = LEVY.replace("round", "ceil");
check("nor does a lookalike", "tax.ts#taxFor", [{ "tax.ts": TAX + NEAR }, { "tax.ts": NEAR }], "orphaned");
check(
  "twins that move together keep their own notes",
  "a/cart.ts#Cart.size",
  [
    { "a/cart.ts": box("Cart"), "a/bag.ts": box("Bag") },
    { "b/cart.ts": box("Cart"), "b/bag.ts": box("Bag") },
  ],
  "current b/cart.ts#Cart.size",
);
check(
  "a member follows its renamed class",
  "c.ts#Cart.size",
  [{ "c.ts": box("Cart") }, { "c.ts": box("Bag") }],
  "current c.ts#Bag.size",
);
check(
  "a trivial member does not go to a new class elsewhere",
  "c.ts#Cart.size",
  [{ "c.ts": box("Cart") }, { "d.ts": box("Poll") }],
  "orphaned",
);
check(
  "a constant follows a rename in place",
  "c.ts#LIMIT",
  [{ "c.ts": "export const LIMIT = 40;\nexport const B = 2;\n" }, { "c.ts": "export const MOST = 40;\nexport const B = 2;\n" }],
  "current c.ts#MOST",
);
check("a note on a file follows its rename", "tax.ts", [{ "tax.ts": TAX }, { "lib/levy.ts": TAX }], "current lib/levy.ts");
check("a note on a file goes stale with it", "tax.ts", [{ "tax.ts": TAX }, { "tax.ts": TAX + LEVY }], "stale tax.ts");
check("another width of indentation is formatting", ...price(PRICE.replaceAll("    ", "\t")), "current p.py#price");
check("a line that enters a block is a change", ...price(PRICE.replace("    return", "        return")), "stale p.py#price");

test("a watched symbol is followed through more change than its file's anchor would recognise", async () => {
  const rewritten = "export function levyFor(zone: string) {\n  return RATES.get(zone.trim()) ?? fallback(zone, 12);\n}\n";
  const states = [{ "tax.ts": TAX }, { "tax.ts": LEVY }, { "tax.ts": rewritten }, { "b.ts": rewritten }];
  assert.deepEqual(await follow("tax.ts#taxFor", ...states), { live: "stale b.ts#levyFor", fromFile: "orphaned" });
});

test("a similar function that was written beside the symbol later does not inherit its note", async () => {
  const { live } = await follow("tax.ts#taxFor", { "tax.ts": TAX }, { "tax.ts": TAX + NEAR }, { "tax.ts": NEAR });
  assert.equal(live, "orphaned");
});
