import assert from "node:assert/strict";
import { test } from "node:test";
import { CEILING_TOKENS, jsonWithinCeiling, textWithinCeiling } from "#dist/mcp/ceiling.js";
import { toolNamed } from "#dist/mcp/registry.js";
import { parseRequest } from "#dist/mcp/request.js";
import { pageNote } from "#dist/retrieve/text.js";
import { takePage } from "#dist/retrieve/page.js";
import { countTokens } from "#dist/retrieve/tokens.js";

const parse = (tool, args) => parseRequest(toolNamed(tool), args);

test("numbers, booleans and lists may arrive as strings, and null means absent", () => {
  const { request, json } = parse("impact", {
    symbols: "a",
    files: '["b.ts"]',
    depth: "2",
    tests: "true",
    limit: null,
    format: "JSON",
  });
  assert.deepEqual([request, json], [{ symbols: ["a"], files: ["b.ts"], depth: 2, tests: true }, true]);
  assert.deepEqual(parse("impact", { files: "[id]/page.tsx" }).request.files, ["[id]/page.tsx"]);
  assert.equal(parse("get_symbol", { symbol: "a", source: "false" }).request.source, false);
});

test("a wrong argument is refused by name", () => {
  const cases = [
    ["find_references", { symbol: "a", limit: "abc" }, /"limit" must be a whole number, not "abc"/],
    ["find_references", { symbol: "a", offset: -1 }, /"offset" must be at least 0/],
    ["find_references", { symbol: "a", relation: "friends" }, /"relation" must be one of callers, callees/],
    ["find_references", {}, /needs "symbol"/],
    ["find_references", { symbl: "a" }, /no argument "symbl"\. Did you mean "symbol"\?/],
    ["get_symbol", { symbol: "a", source: "maybe" }, /"source" must be true or false/],
    ["get_symbol", { symbol: "a", format: "xml" }, /"format" must be text or json/],
    ["impact", { symbols: [] }, /needs "symbols", "files" or "diff"/],
    ["grep", {}, /no tool "grep"/],
  ];
  for (const [tool, args, message] of cases) assert.throws(() => parse(tool, args), { name: "UsageError", message });
});

test("pages cover a list once, and each says how to get the next", () => {
  const items = Array.from({ length: 900 }, (_, index) => `some row of text, number ${index}`);
  const seen = [];
  while (seen.length < items.length) {
    const offset = seen.length;
    const page = takePage(items, { offset }, String, String);
    assert.ok(countTokens(page.join("\n")) < 2300);
    seen.push(...page);
    assert.match(
      pageNote(page.length, 900, offset),
      seen.length < 900 ? new RegExp(`of 900; .*offset ${seen.length}`) : /-900 of 900$/,
    );
  }
  assert.deepEqual(seen, items);
});

test("no answer passes the ceiling, and one that is cut says so", () => {
  const rows = Array.from({ length: 9000 }, (_, line) => ({ line, text: "漢字 <|endoftext|>" }));
  for (const whole of [rows.map(({ text }) => text).join("\n"), "x".repeat(90_000)]) {
    const text = textWithinCeiling(whole);
    assert.ok(countTokens(text) <= CEILING_TOKENS);
    assert.match(text, /\ncut to fit: shows \d+ of \d+ lines/);
  }
  const json = jsonWithinCeiling({ rows, total: 9000 });
  const answer = JSON.parse(json);
  assert.ok(countTokens(json) <= CEILING_TOKENS && answer.rows.length > 500);
  assert.deepEqual([answer.total, answer.truncated, answer.cut], [9000, true, { rows: { shown: answer.rows.length, of: 9000 } }]);
});
