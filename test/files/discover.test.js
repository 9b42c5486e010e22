import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { FileFinder } from "#dist/ingest/files/discover.js";
import { scratch, writeFiles } from "../support/scratch.js";

const empty = (paths) => Object.fromEntries(paths.map((file) => [file, ""]));
const words = (text) => text.trim().split(/\s+/);
const finderIn = (root, flags = {}) => new FileFinder(resolveSettings({ workspace: root, ...flags }));
const pathsOf = (found) => found.files.map((file) => file.path).sort();

/** The walk, a look at one path and the watcher must all agree on each file. */
function assertKeeps(kept, dropped, contents = {}, flags = {}) {
  const root = scratch({ ...empty(kept), ...empty(dropped), ...contents });
  assert.deepEqual(pathsOf(finderIn(root, flags).walk()), kept.toSorted());
  for (const file of [...kept, ...dropped]) {
    const finder = finderIn(root, flags);
    assert.deepEqual(pathsOf(finder.examine(file)), kept.includes(file) ? [file] : [], file);
    assert.equal(finder.isWatched(path.join(root, file)), kept.includes(file), file);
    assert.equal(finder.whyLeftOut(file) === undefined, kept.includes(file), file);
  }
}

test("ignore files are applied as git applies them", () => {
  const folders = ["", "a/", "a/gen/", "a/b/", "a/b/gen/", "gen/", "[id]/", "[id]/x/", "s p/"];
  const root = scratch({
    ...empty(folders.flatMap((folder) => words("one.ts two.js keep.js top.py mine.c").map((name) => folder + name))),
    ".gitignore": "# comment\r\ngen/\r\n*.js\r\n/top.py\r\n",
    "a/.gitignore": "!/gen/\n!keep.js\nb/one.ts\n",
    "[id]/.gitignore": "/*\n!/x/\ntop.py  \n!.gitignore",
    "s p/.gitignore": "\ufeffone.*\n",
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "core.excludesFile=", ...args], { cwd: root, encoding: "utf8", stdio: "pipe" });
  git("init");
  writeFiles(root, { ".git/info/exclude": "mine.c\n" });
  const expected = git("ls-files", "-z", "--others", "--exclude-standard").split("\0").slice(0, -1);
  assert.deepEqual(pathsOf(finderIn(root).walk()), expected.sort());
  assert.equal(finderIn(root, { gitignore: false }).walk().files.length, folders.length * 5 + 4);
});

test("a folder is left out on evidence, not for a common name", () => {
  assertKeeps(
    words(`package.json build/release.js bin/cli.js src/build/plan.ts src/target/x86.ts src/vendor/list.ts src/dist/normal.ts env/read.py
      rs/Cargo.toml rs/src/bin/main.rs rs/src/target/mod.rs cs/App.csproj src/generated/api.ts c/CMakeLists.txt c/CMakeCache.txt`),
    words(`node_modules/x/index.js dist/index.js rs/target/debug/out.rs cs/obj/a.cs cs/bin/Debug/a.json go/vendor/modules.txt
      py/pyvenv.cfg py/lib/a.py cmake-out/CMakeCache.txt .graphrag/notes/a.md`),
  );
});

test("lock files, data and secrets are left out, and code about them is not", () => {
  assertKeeps(
    words(".env.example env.ts secrets.py lock.go key.rs commands/auth.json Dockerfile"),
    words(".env .env.local prod.env id_rsa tls.pem secrets.yaml yarn.lock package-lock.json go.sum rows.csv LOGO.PNG a.js.map"),
  );
});

test("exclude wins over include, and include over the other rules", () => {
  const config = { exclude: ["old/", "gen/skip.ts"], include: ["gen/", "node_modules/@us/kit/", "rows.csv", "out/**/*.d.ts"] };
  assertKeeps(
    words("graphrag.json .gitignore gen/a.ts gen/deep/b.ts node_modules/@us/kit/a.ts rows.csv out/x/a.d.ts"),
    words(`old/a.ts gen/skip.ts gen/node_modules/x.js node_modules/@us/other/a.ts node_modules/top.js
      node_modules/@us/kit/node_modules/x.js out/x/a.js gen/.env`),
    { "graphrag.json": JSON.stringify(config), ".gitignore": "gen\nout" },
  );
});

test("a nested worktree and the data folder are left out, and a submodule is kept", () => {
  const root = scratch({
    ...empty(["wt/a.ts", "sub/a.ts", "state/notes/n.md"]),
    "wt/.git": "gitdir: ../.git/worktrees/wt\n",
    "sub/.git": "gitdir: ../.git/modules/sub\n",
  });
  const found = finderIn(root, { dataDir: path.join(root, "state") }).walk();
  assert.deepEqual(pathsOf(found), ["sub/a.ts"]);
  assert.deepEqual(found.folders, ["", "sub"]);
  assert.deepEqual(found.leftOut.at(-1), { file: "wt/", reason: "a nested git worktree" });
});

test("links are reported and never followed", { skip: process.platform === "win32" }, () => {
  const root = scratch(empty(["src/a.ts"]));
  const links = { loop: root, alias: "src", "b.ts": "src/a.ts", self: "self", away: scratch(empty(["secret.ts"])) };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(root, name));
  const finder = finderIn(root);
  const found = finder.walk();
  assert.deepEqual(pathsOf(found), ["src/a.ts"]);
  assert.deepEqual(found.skipped, [{ file: "away", reason: "a link that leaves the workspace" }]);
  assert.deepEqual(found.links[0], { path: "alias", target: "src" });
  for (const file of ["alias/a.ts", "away/secret.ts", "../x"]) assert.deepEqual(finder.examine(file).files, []);
});

test("paths are keyed in NFC and keep their spelling on disk", () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "cödé/é.py".normalize(form));
  const finder = finderIn(scratch(empty([decomposed])));
  for (const found of [finder.walk(), finder.examine(composed)]) {
    assert.deepEqual([found.files[0].path, found.files[0].diskPath], [composed, decomposed]);
  }
});

test("a second look sees additions, removals and new evidence", () => {
  const root = scratch({ "a.ts": "", "env/lib/a.py": "", "graphrag.json": '{ "maxFileMegabytes": 0.001 }' });
  const finder = finderIn(root);
  finder.walk();
  writeFiles(root, { "new/deep/b.ts": "b", "new/big.ts": "x".repeat(2000), "env/pyvenv.cfg": "" });
  fs.rmSync(path.join(root, "a.ts"));
  assert.deepEqual(pathsOf(finder.examine("new")), ["new/deep/b.ts"]);
  assert.match(finder.examine("new/big.ts").skipped[0].reason, /too large .* maxFileMegabytes/);
  assert.deepEqual([...finder.examine("a.ts").files, ...finder.examine("env/lib/a.py").files], []);
  assert.equal(finder.whyLeftOut("env/lib/a.py"), "inside env/: dependencies");
});
