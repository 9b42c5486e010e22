import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { evaluateHistory, evaluateSuite, renderReport } from "#dist/harness/evaluate.js";
import { isDelivered, ndcg } from "#dist/harness/metrics.js";
import { scratch, writeFiles } from "../support/scratch.js";

const ROOT = path.join(import.meta.dirname, "../..");
const options = { budgets: [1000] };

test("the project's own suite stays above its floor, and above plain BM25", async () => {
  const settings = resolveSettings({ workspace: path.join(ROOT, "fixtures/library") });
  const report = await evaluateSuite(settings, path.join(ROOT, "eval/suites/library"), options);
  const floors = { MRR: 0.85, "hit@5": 0.95, "file NDCG": 0.85, "recall@1000": 0.8, "call precision": 1, "call recall": 1 };
  for (const [measure, floor] of Object.entries(floors))
    assert.ok(report.scores.graphrag[measure] >= floor, renderReport(report, true));
  assert.ok(report.scores.graphrag.MRR > report.scores["plain BM25"].MRR);
  assert.deepEqual(report.unknown_labels, []);
});

test("the measures give the textbook values", () => {
  assert.equal(ndcg([1, 0], 10), 1);
  assert.equal(ndcg([2], 10), 0.5);
  assert.equal(ndcg([-1, 10], 10), 0);
  assert.ok(isDelivered(["function a() {", "// a long comment", "}"], "1\tfunction a() {"));
  assert.ok(!isDelivered(["function a() {", "return the.rest;"], "1\tfunction a() {"));
});

test("wrong answers and wrong labels lower the scores", async () => {
  const find = [
    { query: "tax", answers: ["a.ts#tax"] },
    { query: "tax", answers: ["a.ts#gone"] },
  ];
  const root = scratch({
    "a.ts": "export function tax() {}\ntax();",
    "suite/tasks.json": JSON.stringify({ find }),
    "suite/calls.tsv": "file\tline\tname\ttargets\na.ts\t2\ttax\ta.ts:9",
  });
  const report = await evaluateSuite(resolveSettings({ workspace: root }), path.join(root, "suite"), {
    ...options,
    signals: true,
  });
  assert.equal(report.scores.graphrag.MRR, 0.5);
  assert.equal(report.scores.graphrag["call precision"], 0);
  assert.equal(report.scores["without synonyms"].MRR, 0.5);
  assert.deepEqual(report.unknown_labels, ["a.ts#gone"]);
});

test("an issue counts only if all that its fix changed is found", async () => {
  const text = "The sales tax is too low\nEvery order since Monday has had a lower tax than the law asks for.";
  const changed = (file, name) => ({ file, name, line: 1, end: 3 });
  const issues = [
    { id: "one", text, files: ["a.ts"], functions: [changed("a.ts", "salesTax")] },
    { id: "two", text, files: ["a.ts", "b.ts"], functions: [changed("a.ts", "salesTax"), changed("b.ts", "ship")] },
  ];
  const root = scratch({
    "shop/a.ts": "export function salesTax(order) {\n  return order.total * 0.1;\n}",
    "shop/b.ts": "export function ship(box) {\n  return box.weight;\n}",
    "issues.json": JSON.stringify({ root: "shop", issues }),
  });
  const report = await evaluateSuite(resolveSettings({ workspace: root }), path.join(root, "issues.json"), {});
  const halves = Object.fromEntries(["file@1", "file@3", "file@5", "function@5", "function@10"].map((name) => [name, 0.5]));
  assert.deepEqual(report.scores.graphrag, { ...halves, "context@8000": 0.75 });
  assert.match(renderReport(report, true), /2 issues[^]*function@10 0.00 {2}two The sales tax is too low/);
});

test("a bad suite is refused with the place of the fault", async () => {
  const root = scratch({ "bad.json": '{"find": [{"query": "x"}]}', "empty.json": "{}" });
  const run = (file) => evaluateSuite(resolveSettings({ workspace: root }), path.join(root, file), options);
  await assert.rejects(run("bad.json"), /find\.0\.answers/);
  await assert.rejects(run("empty.json"), /holds no questions/);
  await assert.rejects(run("missing.json"), /does not exist/);
});

test("a mined task is asked of the commit's parent, and the repository is left as it was", async () => {
  const root = scratch();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: root }).toString();
  const commit = (message, tax, ship) => {
    writeFiles(root, {
      "a.ts": `export function salesTax() {\n  return ${tax};\n}\nexport function ship() {\n  return ${ship};\n}\n`,
    });
    git("add", ".");
    git("commit", "-qm", message);
  };
  await assert.rejects(evaluateHistory(resolveSettings({ workspace: root }), 5, options), /no git history/);
  git("init", "-q");
  commit("Start", "1", "1");
  commit("Raise the sales tax rate", "2", "1");
  commit("docs: a change that is no task", "3", "1");
  // Only the commit's own tree has these words, so finding its function would be a leak.
  commit("Deliver parcels by zeppelin overnight", "3", '"zeppelin parcels"');
  const report = await evaluateHistory(resolveSettings({ workspace: root }), 5, options);
  assert.equal(report.counts.find, 2);
  assert.equal(report.scores.graphrag.MRR, 0.5);
  assert.equal(git("status", "--porcelain"), "");
});
