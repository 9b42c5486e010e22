// Several repositories as one workspace: named one by one, or held by a plain folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { dataFoldersOf } from "#dist/config/folders.js";
import { resolveSettings } from "#dist/config/settings.js";
import { readWorkspaceText } from "#dist/ingest/files/read.js";
import { commitAll, git } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { exported, openHere, untilWatching } from "../support/workspaces.js";

const user = scratch();
process.env.XDG_CACHE_HOME = path.join(user, "cache");
process.env.XDG_DATA_HOME = path.join(user, "data");

const service = (name, more) => `import express from "express";
const app = express();
function ${name}Health() {}
app.get("/health", ${name}Health);
${more}`;

const speed = ["#if defined(FAST)", "#elif defined(SAFE)", "#else"]
  .map((condition) => `${condition}\nstatic void go(void) {}\n`)
  .join("")
  .concat("#endif\nvoid run(void) { go(); }\n");

const top = scratch({
  "one/billing/package.json": '{ "name": "@acme/billing", "main": "money.ts", "dependencies": { "express": "5" } }',
  "one/billing/money.ts": "export function toCents(amount: number) { return amount * 100; }\n",
  "one/billing/app.ts": service("billing", 'function listBills() {}\napp.get("/bills", listBills);\n'),
  "one/billing/.gitignore": "hidden.ts\n",
  "one/billing/hidden.ts": "export const ignored = 1;\n",
  "one/billing/graphrag.json": '{ "exclude": ["/old"], "extensions": { ".inc": "php" }, "defines": ["FAST"] }',
  "one/billing/old/gone.ts": "export const excluded = 1;\n",
  "one/billing/lib.inc": "<?php function included() {}\n",
  "one/billing/speed.c": speed,
  "two/deep/web/speed.c": speed,
  "two/deep/web/build/compile_commands.json": '[{ "directory": "..", "file": "speed.c", "command": "cc -DSAFE speed.c" }]',
  "one/billing/app/boot.php": "<?php require base_path('config/rates.php');\n",
  "one/billing/config/rates.php": "<?php return [];\n",
  "one/billing/bin/start.rb": 'require "./config/boot"\n',
  "one/billing/config/boot.rb": "BOOTED = true\n",
  "one/secret.ts": "export const beside = 1;\n",
  "two/deep/web/package.json": '{ "name": "web", "dependencies": { "@acme/billing": "^1.0.0", "express": "5" } }',
  "two/deep/web/page.ts": `import { toCents } from "@acme/billing";
export function showPrice() { return toCents(2); }
export function loadBills() { return fetch("/bills"); }
export function pingAny() { return fetch("/health"); }
export function pingBilling() { return fetch("http://billing-service:8080/health"); }
export function askWeb() { return fetch("http://web/bills"); }
`,
  "two/deep/web/server.ts": service("web", ""),
  "two/deep/web/hidden.ts": "export const shown = 1;\n",
  "two/deep/web/old/kept.ts": "export const kept = 1;\n",
  "two/deep/web/lib.inc": "<?php function notIncluded() {}\n",
});
const [billing, web] = ["one/billing", "two/deep/web"].map((folder) => commitAll(path.join(top, folder)));
fs.symlinkSync(path.join(top, "one/secret.ts"), path.join(billing, "link.ts"));
fs.symlinkSync(path.join(top, "one"), path.join(billing, "up"));
const both = openHere({ workspace: [web, billing] });
after(() => both.close());

const pathsIn = async (workspace) => (await exported(workspace, "files")).map((file) => file.path);

test("each folder is under its name, with its own ignore rules and configuration", async () => {
  const paths = await pathsIn(both);
  for (const file of ["billing/money.ts", "web/hidden.ts", "web/old/kept.ts"]) assert.ok(paths.includes(file), file);
  assert.deepEqual(
    paths.filter((file) => /^billing\/(?:hidden|old|link|up)|secret/.test(file)),
    [],
  );
  const names = (await exported(both, "symbols")).map(({ name }) => name);
  assert.ok(names.includes("included") && !names.includes("notIncluded"));
  const calls = (await exported(both, "references")).filter(({ name, kind }) => name === "go" && kind === "call");
  assert.deepEqual(
    calls.map((call) => `${call.to_file}:${call.to_line}`),
    ["billing/speed.c:2", "web/speed.c:4"],
  );
  assert.deepEqual((await both.json("status")).repositories, { billing, web });
  assert.match(await both.call("get_file", { path: path.join(web, "page.ts") }), /web\/page\.ts/);
  assert.deepEqual(
    [billing, web].filter((folder) => fs.existsSync(path.join(folder, ".graphrag"))),
    [],
  );
});

test("nothing beside the named folders is read", async () => {
  const { root } = both.settings;
  const outside = ["secret.ts", "one/secret.ts", "billing/../secret.ts", "billing/../../one/secret.ts", "billing/link.ts"];
  for (const file of [...outside, "billing/up/secret.ts", path.join(top, "one/secret.ts"), ""]) {
    assert.equal(readWorkspaceText(root, file), null, file);
    assert.equal(readWorkspaceText(root, file, new Set(["", "billing"])), null, file);
  }
  assert.match(readWorkspaceText(root, "web/../billing/money.ts"), /toCents/);
  await assert.rejects(both.call("get_file", { path: path.join(top, "one/secret.ts") }), /outside the workspace/);
});

test("a path from the top is one from the top of the file's own repository", async () => {
  const imports = (await exported(both, "references")).filter(({ kind, name }) => kind === "import" && name.includes("config/"));
  assert.deepEqual(imports.map((row) => row.to_file).sort(), ["billing/config/boot.rb", "billing/config/rates.php"]);
});

test("imports and requests cross, and only a host settles a route that two offer", async () => {
  const rows = (await exported(both, "references")).filter(({ file }) => file === "web/page.ts");
  const from = (name) =>
    rows
      .filter((row) => row.from.endsWith(`#${name}`) && (row.to || row.link))
      .map(({ confidence, to_file: file }) => `${confidence} ${file}`);
  assert.deepEqual(from("showPrice"), ["exact billing/money.ts"]);
  assert.deepEqual(from("loadBills"), ["exact billing/app.ts"]);
  assert.deepEqual([...new Set(from("pingAny"))], ["name_only null"]);
  assert.deepEqual(from("pingBilling"), ["inferred billing/app.ts"]);
  assert.deepEqual(from("askWeb"), ["name_only null"]);
  for (const symbol of ["billingHealth", "webHealth"])
    assert.match(await both.call("impact", { symbols: [symbol] }), /uncertain/);
});

test("a note lies in its repository, and reads the same there alone", async () => {
  const add = async (text, target) => (await both.json("notes", { action: "add", text, target })).notes[0];
  const note = await add("whole cents", "toCents");
  assert.match(note.id, /^billing\/\w+$/);
  assert.equal((await add("deploys on Fridays", "web")).repository, "web");
  assert.equal((await add("about both")).repository, undefined);
  await assert.rejects(both.call("notes", { action: "update", id: note.id, target: "showPrice" }), /is kept in billing/);
  const alone = openHere({ workspace: billing }, { oneShot: true });
  const { notes } = await alone.json("notes", { action: "list" }).finally(() => alone.close());
  assert.deepEqual(
    notes.map(({ target, state }) => [target, state]),
    [["money.ts#toCents", "current"]],
  );

  writeFiles(web, { ".graphrag/notes/by-hand.md": "---\ntarget: page.ts#showPrice\n---\nin euros\n" });
  const written = (await both.json("notes", { action: "list", id: "web/by-hand" })).notes[0];
  assert.deepEqual([written.target, written.state], ["web/page.ts#showPrice", "current"]);
  await both.call("notes", { action: "delete", id: note.id });
  assert.deepEqual(fs.readdirSync(path.join(billing, ".graphrag/notes")), []);
});

test("every folder is watched, and a diff is each one's own", async () => {
  await untilWatching(both);
  git(billing, "branch", "only-here");
  writeFiles(billing, { "money.ts": "export function toPence(amount: number) { return amount * 100; }\n" });
  writeFiles(web, { "new/extra.ts": "export function extra() {}\n", "graphrag.json": '{ "exclude": ["/old"] }' });
  const paths = await pathsIn(both);
  assert.ok(paths.includes("web/new/extra.ts") && !paths.includes("web/old/kept.ts"));
  const impact = await both.json("impact", { diff: "HEAD" });
  assert.deepEqual([...new Set(impact.broken.map(({ file }) => file))], ["web/page.ts"]);
  assert.ok(impact.changed.some(({ name }) => name === "extra"));
  assert.match(await both.call("impact", { diff: "only-here" }), /the diff leaves out web \(git knows no revision "only-here"/);
  await assert.rejects(both.call("impact", { diff: "nowhere" }), /knows no revision/);
});

test("a folder that holds repositories takes in one that arrives", async (t) => {
  const holder = scratch({
    "a/lib.py": "def one(): pass\n",
    "a/graphrag.json": '{ "exclude": ["/skip.py"] }',
    "a/skip.py": "",
    "skip.py": "",
  });
  commitAll(path.join(holder, "a"));
  const workspace = openHere({ workspace: holder });
  t.after(() => workspace.close());
  assert.deepEqual(
    (await pathsIn(workspace)).filter((file) => file.endsWith(".py")),
    ["a/lib.py", "skip.py"],
  );
  await untilWatching(workspace);
  const clone = commitAll(scratch({ "lib.py": "def two(): pass\n", "main.py": "from lib import two\ntwo()\n" }));
  fs.mkdirSync(path.join(holder, "team"));
  fs.renameSync(clone, path.join(holder, "team/b"));
  writeFiles(holder, { "team/b/lib.py": "def three(): pass\n" });
  const { broken } = await workspace.json("impact", { diff: "HEAD" });
  assert.deepEqual([...new Set(broken.map(({ file }) => file))], ["team/b/main.py"]);
  await workspace.call("notes", { action: "add", text: "new", target: "three" });
  assert.equal(fs.readdirSync(path.join(holder, "team/b/.graphrag/notes")).length, 1);
});

test("folders get names of their own, and one index in any order", () => {
  const folder = scratch({ "x/api/a.ts": "", "y/api/a.ts": "", "y/web/a.ts": "" });
  const settingsOf = (...workspace) => resolveSettings({ workspace }, { cwd: folder });
  const settings = settingsOf("y/web", "x/api", "y/api");
  assert.deepEqual(
    settings.root.map(({ name }) => name),
    ["web", "x-api", "y-api"],
  );
  assert.deepEqual(settingsOf("y/api", "y/web", "x/api", "y/web/"), settings);
  assert.ok(dataFoldersOf(settings).cache.startsWith(process.env.XDG_CACHE_HOME));
  assert.equal(settingsOf("x/api", "x/api/").root, path.join(folder, "x/api"));
  assert.throws(() => settingsOf("y", "y/web"), /lies inside the workspace/);
  assert.throws(() => settingsOf("y", "z"), /z does not exist/);
  assert.throws(() => settingsOf("y", " "), /--workspace is empty/);
});
