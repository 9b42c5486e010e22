import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { checkoutCopy, graphrag, replaceIn, startRepository } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

// The workspace is a folder inside the repository, so that git's paths and ours differ.
const repository = scratch({ "elsewhere.ts": "export function elsewhere() {}\n" });
const root = path.join(repository, "shop");
fs.cpSync(checkoutCopy(), root, { recursive: true });
const git = startRepository(repository);
const start = git("rev-parse", "HEAD").trim();
const dataDir = scratch();
const workspace = openHere({ workspace: root, dataDir, watch: false });
after(() => workspace.close());
afterEach(() => {
  git("checkout", "-qfB", "main", start);
  git("clean", "-qfd");
});

const impact = (diff = "HEAD") => workspace.json("impact", { diff });
const changes = async (diff) => (await impact(diff)).changed.map(({ name, change }) => `${name} ${change}`);

test("shifted lines, doc comments and line endings change no symbol", async () => {
  replaceIn(root, "src/cart.ts", "  /** The amount due, with discount and tax. */", "\n\n  /**\n   * What is owed.\n   */");
  replaceIn(root, "src/tax.ts", "\n", "\r\n");
  replaceIn(repository, "elsewhere.ts", "{}", "{ return 1; }");
  assert.deepEqual(await changes(), []);
});

test("staged, unstaged and untracked work is mapped to the innermost symbols", async () => {
  replaceIn(root, "src/cart.ts", "add(price: number)", "add(price: number, note = '')");
  git("add", ".");
  replaceIn(root, "src/cart.ts", "net + taxFor(net)", "taxFor(net) + net");
  writeFiles(root, {
    "src/né w.ts": 'import { taxFor } from "./tax";\nexport const fresh = () => taxFor(1);\n',
    "package.json": '{ "name": "shop" }',
    "prices.bin": "\0",
  });
  const answer = await impact();
  assert.deepEqual(await changes(), ["add signature", "total body", "fresh added"]);
  assert.deepEqual(
    answer.affected.map(({ name }) => name),
    ["pay", "an empty cart is free"],
  );
  assert.match(
    answer.uncertain.join("\n"),
    /Cart.total is named unbound in code \(src\/checkout.ts:14\)[^]*2 changed files not followed.*: package\.json, prices\.bin/,
  );
});

test("a renamed symbol lists those who still use the old name", async () => {
  replaceIn(root, "src/tax.ts", "taxFor", "levyFor");
  const { changed, affected } = await impact();
  assert.deepEqual(
    changed.map(({ id, change, was }) => [id, change, was]),
    [["src/tax.ts#levyFor", "renamed", "src/tax.ts#taxFor"]],
  );
  assert.deepEqual(
    affected.filter(({ step }) => step.gone).map(({ name }) => name),
    ["src/cart.ts", "taxes", "total"],
  );
  assert.match(await workspace.call("impact", { diff: "HEAD" }), /21 Cart\.total still calls taxFor/);
});

test("a renamed class carries its members along", async () => {
  replaceIn(root, "src/checkout.ts", "Checkout", "Till");
  assert.deepEqual(await changes(), ["Till renamed"]);
});

test("a deleted or moved file leaves its users behind", async () => {
  fs.renameSync(path.join(root, "src/tax.ts"), path.join(root, "src/levy.ts"));
  assert.deepEqual(await changes(), ["taxFor moved"]);
  fs.rmSync(path.join(root, "src/levy.ts"));
  assert.deepEqual(await changes(), ["taxFor removed"]);
  assert.deepEqual(
    (await impact()).affected.filter(({ name }) => name === "total" || name === "pay").map(({ depth }) => depth),
    [1, 2],
  );
});

test("a removed method's callers are affected", async () => {
  replaceIn(root, "src/cart.ts", "total()", "grandTotal(extra: Map<string, bigint>, more: Set<Date>, other: RegExp)");
  assert.ok((await impact()).affected.some(({ name, step }) => name === "pay" && step.gone));
});

test("ranges compare commits, and three dots start where the branches parted", async () => {
  git("checkout", "-qB", "side");
  replaceIn(root, "src/discount.ts", "500", "600");
  git("commit", "-qam", "side");
  git("checkout", "-q", "main");
  replaceIn(root, "src/tax.ts", "0.19", "0.2");
  git("commit", "-qam", "main");
  replaceIn(root, "src/checkout.ts", "toFixed(2)", "toFixed(3)");
  assert.deepEqual(await changes("HEAD~1..HEAD"), ["taxFor body"]);
  assert.deepEqual(await changes("side..."), ["pay body", "taxFor body"]);
  assert.deepEqual(await changes("side"), ["pay body", "apply body", "taxFor body"]);
});

test("a bad revision, an option and a missing repository are each explained", async (t) => {
  await assert.rejects(impact("nowhere"), /knows no revision "nowhere"/);
  for (const diff of ["--output=written", "HEAD..--output=written"]) await assert.rejects(impact(diff), /is not a git revision/);
  assert.equal(git("status", "--porcelain"), "");
  const plain = openHere({ workspace: checkoutCopy(), watch: false });
  t.after(() => plain.close());
  await assert.rejects(plain.call("impact", { diff: "HEAD" }), /not in a git repository/);
});

test("the audit sets what was looked at against the diff", async () => {
  const look = (tool, args) => workspace.call(tool, args, { client: { audit: true } });
  const audit = () => workspace.json("audit");
  const check = () => graphrag(["audit", "--check", "-w", root, "--data-dir", dataDir]);
  replaceIn(root, "src/cart.ts", "net + taxFor(net)", "taxFor(net) + net");
  await workspace.call("get_symbol", { symbol: "pay", source: true });
  const before = await check();
  assert.equal(before.code, 1);
  assert.match(
    before.stdout,
    /1 caller never read, and 1 in tests\nthere is no log[^]*impact never asked for[^]*never read: Checkout\.pay/,
  );

  await look("impact", { symbols: ["Cart.total"] });
  await look("get_symbol", { symbol: "pay" });
  const [change] = (await audit()).changed;
  assert.deepEqual([change.impact_asked, change.unread.map(({ name, described }) => [name, described])], [true, [["pay", true]]]);

  const log = path.join(dataDir, "audit/log.jsonl");
  fs.appendFileSync(log, '{"version":2}\n{"version":1,"ti');
  await look("get_symbol", { symbol: "Checkout", source: true });
  const done = await audit();
  assert.deepEqual([done.passed, done.unread_tests, done.log.entries, done.log.unreadable], [true, 1, 3, 2]);
  assert.equal((await check()).code, 0);
  assert.doesNotMatch(fs.readFileSync(log, "utf8"), /toFixed/);
  assert.equal((await workspace.json("audit", { since: "2999-01-01" })).passed, false);
});
