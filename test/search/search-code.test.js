import assert from "node:assert/strict";
import { test } from "node:test";
import { summaryOf } from "#dist/retrieve/search/doc-summary.js";
import { rankSymbols } from "#dist/retrieve/search/rank-symbols.js";
import { findLines } from "#dist/retrieve/search/regex-search.js";
import { DEFAULT_WEIGHTS } from "#dist/retrieve/search/weights.js";
import { splitWords } from "#dist/text/words.js";
import { LIBRARY, open } from "./support.js";

const FINE_FOR = "server/loans/fines.ts#fineFor";
const library = await open(LIBRARY, [{ id: "n1", text: "agreed with the council", target: FINE_FOR, state: "current" }]);
const first = async (query, args) => (await library.ids(query, args))[0];

test("identifiers split at case, digits and underscores, in any script", () => {
  assert.deepEqual(splitWords("parseHTTPHeader2"), ["parse", "http", "header", "2"]);
  assert.deepEqual(splitWords("__load_URLs"), ["load", "urls"]);
  assert.deepEqual(splitWords("größeÄndern 合计"), ["größe", "ändern", "合", "计"]);
});

test("a name finds its definition first, however it is written", async () => {
  for (const query of ["fineFor", "fine_for", "FINEFOR", "fineFor()", "function fineFor", "fines.fineFor", FINE_FOR])
    assert.equal(await first(query), FINE_FOR, query);
  assert.equal(await first("SmsNotifier::send"), "server/notify/sms.ts#SmsNotifier.send");
  assert.equal(await first("lru-cache.ts"), "server/util/lru-cache.ts");
});

test("a name that does not exist says so, and gives the near ones", async () => {
  const answer = await library.json("search_code", { query: "RateLimtier" });
  assert.match(answer.remark, /No symbol is named RateLimtier/);
  assert.equal(answer.results[0].name, "RateLimiter");
});

test("a question finds abbreviations, synonyms and irregular forms", async () => {
  assert.equal(await first("load configuration"), "jobs/settings.py#load_cfg");
  assert.equal(await first("prune a folder"), "jobs/backup.py#prune_dir");
  assert.equal(await first("where are titles withdrawn"), "server/catalog/catalog.ts#Catalog.withdraw");
});

test("tests and examples come after the product unless they are asked for", async () => {
  assert.equal(await first("late loan fine"), FINE_FOR);
  assert.match(await first("test of a late loan fine"), /^test\//);
  assert.match(await first("retry example"), /^examples\//);
});

test("a hit shows its signature, its doc and its best line", async () => {
  const text = await library.text("search_code", { query: "no renewals are left", limit: 1 });
  assert.match(text, /^server\/loans\/desk\.ts\n {2}27-33 LendingDesk\.renew: renew\(loan: Loan\): Loan\n {4}Extends a loan/);
  assert.match(text, /\n {4}28: if \(loan\.renewals >= MAX_RENEWALS\)/);
  assert.match(text, /shows 1 of \d+/);
});

test("a score is the sum of its parts times its factors", async () => {
  const { results } = await library.json("search_code", { query: "reserve a copy", explain: true });
  assert.ok(results.length > 3);
  for (const {
    score,
    score_parts: { prior, variety = 1, ...parts },
  } of results)
    assert.ok(Math.abs(Object.values(parts).reduce((a, b) => a + b) * prior * variety - score) < 0.05);
});

test("notes come with the hits that they are on, and when they have the words", async () => {
  assert.match(await library.text("search_code", { query: "fineFor" }), /note n1 on fineFor: agreed/);
  assert.match(await library.text("search_code", { query: "council" }), /note n1 on fineFor: agreed/);
});

test("filters narrow every mode, and refuse what nothing could match", async () => {
  assert.deepEqual(await library.ids("*Notifier", { mode: "name", kind: "interface" }), ["server/notify/notifier.ts#Notifier"]);
  for (const path of ["server/notify", "notify/", "**/notify/*.{ts,js}"]) {
    const ids = await library.ids("member", { path });
    assert.ok(ids.length > 0 && ids.every((id) => id.startsWith("server/notify/")), path);
  }
  assert.deepEqual(
    new Set((await library.ids("isbn", { mode: "regex", language: "py" })).map((id) => id.split("#")[0])),
    new Set(["jobs/importer.py"]),
  );
  await assert.rejects(library.ids("x", { kind: "klass" }), /no kind "klass".*class/);
  await assert.rejects(library.ids("x", { language: "cobol" }), /"cobol".*python/);
  await assert.rejects(library.ids("x", { path: "nowhere" }), /"nowhere"/);
});

test("name mode matches patterns, with containers", async () => {
  assert.deepEqual(await library.ids("hash?wd", { mode: "name" }), ["server/members/auth.ts#hashPwd"]);
  assert.deepEqual(await library.ids("HoldQueue.*Next"), ["server/loans/holds.ts#HoldQueue.promoteNext"]);
  assert.match(await library.text("search_code", { query: "hashPdw", mode: "name" }), /Nearest: hashPwd/);
});

test("regex mode gives each line with its symbol", async () => {
  const text = await library.text("search_code", { query: String.raw`(?i)math\.RANDOM`, mode: "regex" });
  assert.match(text, /^1 line, all shown\nserver\/util\/retry\.ts\n {2}14 backoffMs: return 200/);
  await assert.rejects(library.ids("(", { mode: "regex" }), /query: Invalid regular expression/);
});

test("a regular expression that would never end is stopped", async () => {
  const { view } = await open({ "a.ts": `export const a = "${"a".repeat(60)}!";` });
  const search = (source) =>
    findLines(view, source, { files: view.graph.files() }, 10, new AbortController().signal, { batchMs: 300, totalMs: 9000 });
  await assert.rejects(search("(a+)+$"), /time limit.*a\.ts/);
  assert.equal((await search("a+!")).total, 1);
});

test("pages fit together, past the closely ranked hits too", async () => {
  const functions = Array.from(
    { length: 150 },
    (_, i) => `export function step${i}() { return "widget${" pad".repeat(i % 7)}"; }`,
  );
  const project = await open({ "a.ts": functions.slice(0, 70).join("\n"), "b.ts": functions.slice(70).join("\n") });
  const all = await project.ids("widget", { limit: 200 });
  const pages = await Promise.all([0, 50, 100].map((offset) => project.ids("widget", { limit: 50, offset })));
  assert.equal(new Set(all).size, 150);
  assert.deepEqual(pages.flat(), all);
});

test("a table of thousands of values does not flood a question, and each is still found by name", async () => {
  const table = Array.from({ length: 2000 }, (_, i) => `export const CLOCK_RESET_MASK_${i} = ${i};`).join("\n");
  const project = await open({ "registers.ts": table, "driver.ts": "export function restart() { /* reset the clock */ }" });
  const ids = await project.ids("reset the clock");
  assert.equal(ids[0], "driver.ts#restart");
  assert.ok(ids.length <= 7);
  assert.equal((await project.ids("CLOCK_RESET_MASK_1234"))[0], "registers.ts#CLOCK_RESET_MASK_1234");
});

test("odd queries get an answer", async () => {
  for (const query of [
    "the",
    "???",
    "__proto__",
    "constructor toString",
    "<|endoftext|>",
    "x".repeat(5000),
    "a b ".repeat(3000),
    "合计",
  ])
    assert.ok((await library.text("search_code", { query })).length > 0, query.slice(0, 20));
});

test("a request finds its route and then the handler, whatever stands for a parameter", async () => {
  const handler = (method, name) => `@app.api_route("/orders/{id}", methods=["${method}"])\ndef ${name}(id):\n    return id\n`;
  const project = await open({
    "app.py": `from fastapi import FastAPI\napp = FastAPI()\n${handler("GET", "show")}${handler("POST", "amend")}`,
  });
  const { results } = await project.json("search_code", { query: "POST /orders/42" });
  assert.deepEqual(
    results.slice(0, 2).map((hit) => hit.name),
    ["POST /orders/{id}", "amend"],
  );
});

test("a superseded version ranks below its successor unless it is asked for", async () => {
  const source = "export function parseOrder(text: string) { return text; }";
  const project = await open({ "api/v1/orders.ts": source, "api/v2/orders.ts": source });
  assert.match((await project.ids("parse an order"))[0], /^api\/v2/);
  assert.match((await project.ids("parse an order in v1"))[0], /^api\/v1/);
});

test("code ranks above prose unless the question asks for prose", async () => {
  assert.equal(await first("fine for a late copy"), FINE_FOR);
  assert.match(await first("docs on the fine for a late copy"), /^docs\/policies\.md#/);
});

test("a hit's doc is its first sentence of prose", () => {
  for (const [doc, summary] of [
    ["@internal", ""],
    ["@internal\nAdds tax, e.g. VAT. Then rounds.", "Adds tax, e.g. VAT."],
    ["@param rate a share\n  of the price\n\nAdds\ntax\n@returns the sum", "Adds tax"],
    ["\\brief Adds tax.", "Adds tax."],
    ["<summary>\nAdds tax\n</summary>\n<returns>The sum</returns>", "Adds tax"],
    ["@deprecated Use taxFor.", "@deprecated Use taxFor."],
  ])
    assert.equal(summaryOf(doc), summary);
});

test("a topic finds the file of its name, and one action finds the function that does it", async () => {
  const project = await open({
    "invoice.ts": "export function print(lines: string[]) { return lines.join('total'); }",
    "sums.ts": "export function sum(invoice: number[]) { const total = invoice[0]; return Math.round(total); }",
  });
  assert.match((await project.ids("invoice totals"))[0], /^invoice\.ts/);
  assert.equal((await project.ids("round the total of an invoice"))[0], "sums.ts#sum");
});

test("a wrapper ranks below the function that does its work", async () => {
  const project = await open({
    "a.ts": `export function tidy(text: string) { return squeezeBlankLines(text); }
      export function squeezeBlankLines(text: string) { return text.replace(/\\n+/g, "\\n"); }`,
  });
  const { results } = await project.json("search_code", { query: "squeeze blank lines", explain: true });
  assert.deepEqual(
    results.map((hit) => [hit.name, hit.score_parts.delegation < 0]),
    [
      ["squeezeBlankLines", false],
      ["tidy", true],
    ],
  );
});

test("in a huge workspace, common words score the symbols that rare words find, and a filter still reaches the rest", async () => {
  const common = Array.from({ length: 60 }, (_, i) => `export function step${i}() { return "device"; }`).join("\n");
  const rare = 'export function one() { return "thaw other"; }\nexport function two() { return "thaw device"; }';
  const { view } = await open({ "common.ts": common, "rare.ts": rare });
  const rank = (query, accepts) => rankSymbols(view, query, { weights: { ...DEFAULT_WEIGHTS, mostMatches: 10 }, accepts });
  const { matches, best } = rank("device thaw");
  assert.deepEqual([matches.count, view.graph.name(best(1)[0].symbol)], [2, "two"]);
  assert.equal(rank("device").total, 61);
  assert.equal(rank("device thaw", (symbol) => view.graph.fileOf(symbol).path === "common.ts").total, 60);
});
