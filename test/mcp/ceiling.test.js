import assert from "node:assert/strict";
import { after, test } from "node:test";
import { countTokens } from "#dist/retrieve/tokens.js";
import { scratch } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const COUNT = 900;
const numbers = Array.from({ length: COUNT }, (_, index) => index);
const step = (n) => `export function measureTemperatureOfTheKilnInternationally${n}(reading: number) { return base(${n}); }`;
const NOTE = "窯の温度🔥".repeat(5000);
const workspace = openHere(
  {
    workspace: scratch({
      "kiln.ts": `export function base(n: number) {}\n${numbers.map(step).join("\n")}`,
      "chain.py": numbers
        .slice(0, 70)
        .map((n) => `def f${n}():\n    f${(n + 1) % 70}()`)
        .join("\n"),
      ".graphrag/notes/long.md": `---\n---\n${NOTE}`,
    }),
  },
  { oneShot: true },
);
after(() => workspace.close());

async function shown(tool, args) {
  const text = await workspace.call(tool, args);
  assert.ok(
    text.length <= 50_000 && countTokens(text) <= 10_000,
    `${tool}: ${text.length} characters, ${countTokens(text)} tokens`,
  );
  return text;
}

const LISTS = [
  ["get_file", { path: "kiln.ts" }, "outline"],
  ["find_references", { symbol: "base" }, "results"],
  ["impact", { symbols: ["base"] }, "affected"],
  ["query_graph", { query: "MATCH (f:Function {file: 'kiln.ts'}) RETURN f.id ORDER BY f.id" }, "rows"],
];
for (const [tool, args, key] of LISTS) {
  test(`the pages of ${tool} fit what clients show, and reach every row`, async () => {
    const namesIn = (text) => new Set(text.match(/(?<=Internationally)\d+/g));
    let [all, offset] = ["", 0];
    do {
      const text = await shown(tool, { ...args, limit: 5000, offset });
      all += text;
      offset = Number(/pass offset (\d+)/.exec(text)?.[1]);
    } while (offset);
    assert.equal(namesIn(all).size, COUNT);
    const rows = [];
    for (;;) {
      const page = JSON.parse(await shown(tool, { ...args, limit: 5000, offset: rows.length, format: "json" }))[key];
      if (!page.length) break;
      rows.push(...page);
    }
    assert.equal(namesIn(JSON.stringify(rows)).size, COUNT);
  });
}

test("a budget above the ceiling is lowered, and the answer is not cut", async () => {
  for (const format of ["text", "json"])
    assert.doesNotMatch(await shown("context", { symbols: ["kiln.ts"], budget_tokens: 50_000, format }), /cut to fit|"cut"/);
});

test("a note that is longer than an answer is read in parts", async () => {
  let text = "";
  while (text.length < NOTE.length)
    text += JSON.parse(await shown("notes", { action: "list", id: "long", offset: text.length, format: "json" })).notes[0].text;
  assert.ok(text === NOTE);
  assert.match(await shown("notes", { action: "list", id: "long" }), /characters: shows \d+ of 30000; for the rest pass offset/);
});

test("one row that is too large is cut inside, and keeps its columns", async () => {
  const { rows, truncated, cut } = JSON.parse(
    await shown("query_graph", { query: "RETURN range(1, 9000), 'end'", format: "json" }),
  );
  assert.deepEqual([rows[0][1], truncated, cut], ["end", true, { "rows.0.0": { shown: rows[0][0].length, of: 9000 } }]);
});

test("a * with no upper bound goes as far as the graph does", async () => {
  for (const [query, expected] of [
    ["MATCH ({name: 'f0'})-[:CALLS*]->(b) RETURN count(DISTINCT b)", 70],
    ["MATCH p = ({name: 'f0'})-[:CALLS*]->() RETURN max(length(p))", 70],
    ["MATCH p = shortestPath(({name: 'f0'})-[:CALLS*]->({name: 'f69'})) RETURN length(p)", 69],
  ])
    assert.deepEqual((await workspace.json("query_graph", { query })).rows, [[expected]], query);
});
