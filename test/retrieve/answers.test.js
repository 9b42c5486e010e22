import assert from "node:assert/strict";
import { after, test } from "node:test";
import { countTokens } from "#dist/retrieve/tokens.js";
import { checkoutCopy } from "../support/command-line.js";
import { openHere } from "../support/workspaces.js";

const HUB_USERS = 400;
const workspace = openHere({
  workspace: checkoutCopy({
    "src/jobs.ts": `export class Job {
  run(): void {}
  start(): void { this.run(); }
}
export class Mail extends Job {
  run(): void { super.run(); }
}
export class Backup extends Job {
  run(): void { super.run(); }
  again(): void { this.run(); }
}
export class Sweep extends Job {
  twice(): void { this.run(); }
  other(job: Job): void { job.run(); }
}
`,
    "src/broken.ts": "export function fine() {}\nexport function broken( {\n",
    "hub/hub.ts": "export function hub() {}\n",
    ...Object.fromEntries(
      Array.from({ length: HUB_USERS / 20 }, (_, file) => [
        `hub/part${file}/users.ts`,
        `import { hub } from "../hub";\n${Array.from({ length: 20 }, (_, n) => `export function user${file}x${n}() { hub(); }\n`).join("")}`,
      ]),
    ),
  }),
  watch: false,
});
after(() => workspace.close());
const { json } = workspace;
const text = (tool, args) => workspace.call(tool, args);
const labels = (rows) => rows.map(({ id }) => id.split("#").at(-1));

test("a position names a declaration, or the target of the reference under it", async () => {
  assert.equal((await json("get_symbol", { symbol: "src/cart.ts:19" })).id, "src/cart.ts#Cart.total");
  assert.equal((await json("get_symbol", { symbol: "src/cart.ts:21:20" })).id, "src/tax.ts#taxFor");
  await assert.rejects(text("get_symbol", { symbol: "src/tax.ts:3:15" }), /"round" .* has no target in the workspace/);
});

test("every tool answers an ambiguous name with candidates", async () => {
  for (const [tool, args] of [
    ["get_symbol", { symbol: "apply" }],
    ["impact", { symbols: ["apply"] }],
    ["find_path", { from: "pay", to: "apply" }],
  ]) {
    assert.deepEqual(labels((await json(tool, args)).candidates).sort(), ["Discount.apply", "Percentage.apply", "Voucher.apply"]);
  }
});

test("every tool says when it takes an id that no symbol has for another symbol's", async () => {
  const [written, id] = ["src/jobs.ts#Sweep.run", "src/jobs.ts#Job.run"];
  for (const [tool, args] of [
    ["get_symbol", { symbol: written }],
    ["find_references", { symbol: written }],
    ["impact", { symbols: ["taxFor", written] }],
    ["context", { symbols: [written] }],
    ["find_path", { from: "Job.start", to: written }],
  ]) {
    assert.deepEqual((await json(tool, args)).taken_for, [{ written, id }], tool);
    assert.equal((await text(tool, args)).split("\n")[0], `no symbol has the id ${written}; taken for ${id}`);
  }
  for (const symbol of [id, "Sweep.run", "Sweep#run"]) assert.equal((await json("get_symbol", { symbol })).taken_for, undefined);
});

test("get_symbol gives members, the hierarchy and verbatim source", async () => {
  const sweep = await json("get_symbol", { symbol: "Sweep" });
  assert.deepEqual(
    [labels(sweep.members), labels(sweep.supertypes), sweep.inherited_total],
    [["Sweep.twice", "Sweep.other"], ["Job"], 2],
  );
  assert.deepEqual(labels((await json("get_symbol", { symbol: "Mail", inherited: true })).members), ["Mail.run", "Job.start"]);
  assert.match(
    await text("get_symbol", { symbol: "taxFor", source: true }),
    /The tax on a net price[^]*\n3\t {2}return Math\.round\(net \* 0\.19\);\n4\t}$/,
  );
});

test("calls through a base member are indirect, but for those that cannot reach the override", async () => {
  const { results } = await json("find_references", { symbol: "Mail.run" });
  assert.deepEqual(labels(results), ["Job.start", "Sweep.other"]);
  assert.ok(results.every((row) => row.indirect && row.via === "src/jobs.ts#Job.run"));
  assert.match(await text("find_references", { symbol: "Voucher.apply" }), /20 Cart\.total \[indirect, via Discount\.apply\]/);
});

test("a class's callers are those of its constructor", async () => {
  assert.deepEqual(
    (await json("find_references", { symbol: "Cart" })).results.map((row) => row.file),
    ["src/checkout.ts", "test/cart.test.ts"],
  );
});

test("a function passed as a value is shown apart from its calls", async () => {
  const answer = await json("find_references", { symbol: "taxFor" });
  assert.deepEqual([labels(answer.results), labels(answer.other_uses)], [["Cart.total"], ["Cart.taxes"]]);
});

test("calls by name only are counted, and listed on request", async () => {
  assert.match(
    await text("find_references", { symbol: "Cart.total" }),
    /2 calls \(1 in tests\); 1 more by name only[^]*"an empty cart is free" \[test\][^]*1 mention, not bound/,
  );
  const { results } = await json("find_references", { symbol: "Cart.total", min_confidence: "name_only" });
  assert.deepEqual([results.at(-1).name, results.at(-1).confidence], ["summary", "name_only"]);
});

test("callees name what is outside the workspace, and a library's member has callers", async () => {
  const answer = await json("find_references", { symbol: "Cart.total", relation: "callees" });
  assert.deepEqual([labels(answer.results), answer.external], [["Discount.apply", "taxFor"], ["reduce"]]);
  assert.deepEqual(labels((await json("find_references", { symbol: "Math.floor" })).results), ["roundDown"]);
  await assert.rejects(text("find_references", { symbol: "Cart.floor" }), /No symbol is named/);
});

test("implementations, subtypes and supertypes", async () => {
  const related = async (symbol, relation) => labels((await json("find_references", { symbol, relation })).results);
  assert.deepEqual(await related("Discount.apply", "implementations"), ["Percentage.apply", "Voucher.apply"]);
  assert.deepEqual(await related("Job", "subtypes"), ["Mail", "Backup", "Sweep"]);
  assert.deepEqual(await related("Voucher", "supertypes"), ["Discount"]);
});

test("paths go through interfaces and callbacks, and a miss says what might close the gap", async () => {
  assert.match(
    await text("find_path", { from: "pay", to: "roundDown" }),
    /^Checkout\.pay -:8-> Cart\.total -:20-> Percentage\.apply \[indirect, via Discount\.apply\] -:9-> roundDown\n/,
  );
  assert.match(await text("find_path", { from: "taxes", to: "taxFor" }), /taxFor \[passed as a value\]/);
  assert.match(await text("find_path", { from: "pay", to: "roundDown", max_depth: 2 }), /no path .* within 2 steps/);
  assert.match(await text("find_path", { from: "taxFor", to: "pay" }), /the other way: Checkout\.pay/);
  assert.match(
    await text("find_path", { from: "summary", to: "taxFor" }),
    /^no path .*\na guess.*: summary -:14-> Cart\.total \[by name only\] -:21-> taxFor/,
  );
});

test("impact goes up through an interface, and not across to its other implementations", async () => {
  const { affected, tests } = await json("impact", { symbols: ["roundDown"], depth: 5 });
  assert.deepEqual(
    affected.map((row) => [row.name, row.depth, row.is_test]),
    [
      ["apply", 1, false],
      ["total", 2, false],
      ["pay", 3, false],
      ["an empty cart is free", 3, true],
    ],
  );
  assert.deepEqual([affected[1].step.via, tests[0].file], ["src/discount.ts#Discount.apply", "test/cart.test.ts"]);
  assert.deepEqual(labels((await json("impact", { symbols: ["Discount.apply"], depth: 1 })).affected).sort(), [
    "Cart.total",
    "Percentage.apply",
    "Voucher.apply",
  ]);
  assert.match(
    await text("impact", { files: ["src/tax.ts"], depth: 1 }),
    /Cart\.taxes passes taxFor[^]*uncertain: more lies beyond depth 1/,
  );
});

test("a hub's answers stay small and can be paged to the end", async () => {
  for (const [tool, args, field] of [
    ["find_references", { symbol: "hub" }, "results"],
    ["impact", { symbols: ["hub"] }, "affected"],
  ]) {
    const first = await text(tool, args);
    assert.ok(countTokens(first) <= 2200, `${tool}: ${countTokens(first)} tokens`);
    assert.match(first, /shows \d+ of 400; for the rest pass offset \d+/);
    const seen = [];
    while (seen.length < HUB_USERS) seen.push(...labels((await json(tool, { ...args, offset: seen.length }))[field]));
    assert.equal(new Set(seen).size, HUB_USERS);
  }
});

test("get_file gives the outline and the links in both directions", async () => {
  const file = await json("get_file", { path: "cart.ts" });
  assert.deepEqual(file.imports, ["src/discount.ts", "src/tax.ts"]);
  assert.ok(file.defines.includes("total") && file.uses.includes("taxFor") && !file.uses.includes("prices"));
  const { edges } = await json("get_file", { path: "src/cart.ts", direction: "in" });
  assert.deepEqual(
    edges.filter((edge) => edge.symbol === "total").map((edge) => edge.from),
    ["src/checkout.ts", "test/cart.test.ts"],
  );
  await assert.rejects(text("get_file", { path: "src" }), /is a folder/);
  await assert.rejects(text("get_file", { path: "../cart.ts" }), /outside the workspace/);
});

test("status gives the position of a syntax error, and shares that add up", async () => {
  const { problems, diagnostics } = await json("status", { diagnostics: true });
  assert.deepEqual(
    problems.map(({ file, line }) => [file, line]),
    [["src/broken.ts", 2]],
  );
  assert.ok(
    Math.abs(Object.values(diagnostics[0].shares).reduce((a, b) => a + b) - 1) < 0.001 && diagnostics[0].shares.name_only > 0,
  );
});

test("an outline is in the order of lines, and no path is not given as a certainty", async () => {
  const python = openHere({
    workspace: checkoutCopy({ "a.py": "class A:\n    def first(self):\n        self.size = 1\n    def second(self): ...\n" }),
  });
  after(() => python.close());
  const { outline } = await python.json("get_file", { path: "a.py" });
  assert.deepEqual(
    outline.map(({ name, depth }) => `${depth} ${name}`),
    ["0 A", "1 first", "1 size", "1 second"],
  );
  assert.match(await python.call("find_path", { from: "A.first", to: "A.second" }), /no path found.*\n.*not followed/);
});
