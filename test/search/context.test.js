import assert from "node:assert/strict";
import fc from "fast-check";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { countTokens as exactTokens } from "gpt-tokenizer/encoding/o200k_base";
import { countTokens, estimateTokens } from "#dist/retrieve/tokens.js";
import { LIBRARY, open } from "./support.js";

const note = { id: "n1", text: "agreed with the council", target: "server/loans/fines.ts#fineFor", state: "stale" };
const library = await open(LIBRARY, [note]);
const tokensOf = (text) => exactTokens(text, { disallowedSpecial: new Set() });
const LONG = `export function long(input: number) {\n${Array.from({ length: 300 }, (_, i) => `  input = input * ${i} + ${i === 200 ? "overflowGuard" : 1};`).join("\n")}\n}`;

test("the budget holds, and every line is whole, true and shown once", async () => {
  const request = fc.record({
    task: fc.constantFrom(undefined, "late fine for a member", "send the pickup email", "import rows <|endoftext|>"),
    symbols: fc.subarray(["LendingDesk", "send", "jobs/importer.py", "fineFor"]),
    budget_tokens: fc.oneof(fc.integer({ min: 100, max: 500 }), fc.integer({ min: 100, max: 20_000 })),
  });
  for (const args of fc.sample(request, { numRuns: 60, seed: 3 })) {
    const [text, json] = [await library.text("context", args), await library.json("context", args)];
    assert.ok(tokensOf(text) <= args.budget_tokens, JSON.stringify(args));
    assert.equal(json.tokens, tokensOf(text));
    assert.ok(json.items.length > 0, JSON.stringify(args));
    if (!args.task && args.symbols.length === 0) continue;
    const seen = new Set();
    for (const { file, source } of json.items) {
      const lines = fs.readFileSync(path.join(LIBRARY, file), "utf8").split(/\r?\n/);
      for (const [, line, code] of source.matchAll(/^(\d+)\t(.*)$/gm)) {
        assert.equal(code, lines[line - 1]);
        assert.ok(!seen.has(`${file}:${line}`));
        seen.add(`${file}:${line}`);
      }
    }
  }
});

test("one small function costs about that function", async () => {
  const text = await library.text("context", { symbols: ["backoffMs"], budget_tokens: 20_000 });
  assert.match(text, /backoffMs is called by withRetry\nserver\/util\/retry\.ts\n12\t\/\*\* Doubles/);
  assert.ok(tokensOf(text) < 90);
});

test("a task brings callees without its words, the calls between the pieces, and their notes", async () => {
  const text = await library.text("context", { task: "what a member owes for bringing a copy back late" });
  assert.match(text, /function applyCeiling/);
  assert.match(text, /fineFor -:11-> applyCeiling/);
  assert.match(text, /note n1 on fineFor \(code changed since\): agreed/);
});

test("the walk follows overrides", async () => {
  const { items } = await library.json("context", { task: "promote the next hold and send the pickup notice" });
  assert.ok(items.some((item) => item.id.endsWith("SmsNotifier.send")));
});

test("a stack frame from another machine seeds its function", async () => {
  for (const task of ["boom\n at x (C:\\app\\server\\util\\calendar.ts:5:3)", 'File "/srv/server/util/calendar.ts", line 5'])
    assert.match(await library.text("context", { task, budget_tokens: 200 }), /getUTCDay/);
});

test("a function too long for the budget gives the lines that matter, and says what the rest costs", async () => {
  const project = await open({ "long.ts": LONG });
  const text = await project.text("context", { task: "overflow guard", budget_tokens: 300 });
  assert.match(text, /1\texport function long.*\n…\n201\t.*\n202\t.*overflowGuard/);
  assert.match(text, /left out: the rest of long \(\d+ tokens\)/);
});

test("long comments go before code does", async () => {
  const comment = Array.from({ length: 40 }, (_, i) => `  // Remark number ${i} about the history of this line.`).join("\n");
  const project = await open({ "a.ts": `export function brief() {\n${comment}\n  return 42;\n}` });
  assert.match(await project.text("context", { symbols: ["brief"], budget_tokens: 150 }), /… comment\n42\t {2}return 42;/);
  assert.match(await project.text("context", { symbols: ["brief"] }), /Remark number 39/);
});

test("a comment is trimmed only where that saves more than the mark costs, and never to half a sentence", async () => {
  const rambling = Array.from({ length: 9 }, (_, i) => `  // and this sentence rambles on through line ${i} of its history`).join(
    "\n",
  );
  const brief = Array.from({ length: 7 }, (_, i) => `  // ${i}`).join("\n");
  const project = await open({
    "a.ts": `export function settleDebt() {\n${brief}\n  let debt = 1;\n${rambling}\n  return debt;\n}`,
  });
  assert.match(
    await project.text("context", { task: "settle debt" }),
    /\/\/ 6\n9\t {2}let debt = 1;\n… comment\n19\t {2}return debt;/,
  );
});

test("a doc is shown by its first sentence, without tags, marks or a bare end", async () => {
  const project = await open({
    "a.ts":
      "/** @internal */\nexport function brewTea() {}\n\n/**\n * @internal\n * Brews tea twice.\n *\n * More.\n */\nexport function brewTeaAgain() {}",
    "B.java": "class B {\n  /**\n   Brews green tea.\n   @return nothing\n   */\n  void brewTea() {}\n}",
  });
  const text = await project.text("context", { task: "brew tea" });
  assert.match(text, /6\t \* Brews tea twice\.\n10\texport/);
  assert.match(text, /3\t {3}Brews green tea\.\n6\t/);
  assert.doesNotMatch(text, /@internal|\*\/|… comment/);
});

test("the best hit comes whole before cheaper ones take the budget", async () => {
  const steps = Array.from({ length: 45 }, (_, i) => `  ledger.balance += ledger.entries[${i}];`).join("\n");
  const lesser = Array.from({ length: 80 }, (_, i) => `export function peek${i}(ledger) { return ledger.balance; }`).join("\n");
  const project = await open({ "a.js": `export function reconcileLedger(ledger) {\n${steps}\n}`, "b.js": lesser });
  const { items } = await project.json("context", { task: "reconcile the ledger balance", budget_tokens: 1200 });
  assert.deepEqual([items[0].name, items[0].form], ["reconcileLedger", "body"]);
});

test("a task brings the constant that it asks about, and what writes the field that a hit reads", async () => {
  const padding = Array.from({ length: 30 }, (_, i) => `  other${i}() { return ${i}; }`).join("\n");
  const project = await open({
    "limits.ts": "export const RETRY_CEILING = 5;\nexport function retryLater() { /* no ceiling */ }",
    "meter.ts": `export class Meter {\n  private n = 0;\n  estimateSpeed() { return this.n; }\n${padding}\n  tick() { this.n++; }\n}`,
  });
  assert.match(await project.text("context", { task: "what is the retry ceiling" }), /RETRY_CEILING = 5/);
  const text = await project.text("context", { task: "the speed estimate jumps" });
  assert.match(text, /tick\(\)/);
  assert.doesNotMatch(text, /other\d/);
});

test("an unknown symbol is an error alone, and a remark beside others", async () => {
  await assert.rejects(library.text("context", { symbols: ["fineFro"] }), /fineFor/);
  assert.match(await library.text("context", { symbols: ["fineFro", "nextId"] }), /"fineFro"[^]*function nextId/);
});

test("with neither task nor symbols it maps the repository", async () => {
  const { items } = await library.json("context", { budget_tokens: 400 });
  assert.ok(items.some((item) => item.name === "Member"));
  assert.ok(new Set(items.map((item) => item.file)).size > 5);
  assert.ok(items.every((item) => !item.file.startsWith("test/")));
});

test("token counts are exact for source, never low for endless words, and estimated within a fifth", () => {
  const source = fs.readFileSync(path.join(LIBRARY, "server/loans/desk.ts"), "utf8");
  assert.equal(countTokens(`${source}<|endoftext|>`), tokensOf(`${source}<|endoftext|>`));
  const letters = [..."aeinst AZ_/\n\t.'09é语\u0301😀\ufeff\ud800"];
  for (const text of fc.sample(fc.string({ unit: fc.constantFrom(...letters), maxLength: 80, size: "max" }), {
    seed: 1,
    numRuns: 500,
  }))
    assert.equal(countTokens(text), tokensOf(text), JSON.stringify(text));
  for (const run of ["/\n".repeat(4), "ab", "=", " ", "语"])
    assert.ok(countTokens(`x ${run.repeat(700)} y`) >= tokensOf(`x ${run.repeat(700)} y`));
  assert.ok(Math.abs(estimateTokens(source) / tokensOf(source) - 1) < 0.2);
});
