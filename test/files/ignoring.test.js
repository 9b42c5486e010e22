import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Inventory } from "#dist/ingest/pipeline/inventory.js";
import { commitAll, git } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";

process.env.XDG_CONFIG_HOME = scratch({ "git/ignore": "mine_*\n" });
process.env.GIT_CONFIG_GLOBAL = path.join(scratch({ config: "" }), "config");

const empty = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, ""]));
const sourcesOf = (inventory) => [...inventory.files.keys()].filter((file) => file.endsWith(".py")).join(" ");

function scanned(root) {
  const inventory = new Inventory(resolveSettings({ workspace: root }));
  inventory.scan("all");
  return inventory;
}

test("what git tracks is in, although a pattern matches it", () => {
  const root = commitAll(scratch(empty("gen/old.py settings.py z.py")));
  writeFiles(root, { ".gitignore": "gen/\nsettings.py\n:no.py\n", ...empty("gen/new.py a/settings.py a/b/c.py a.py mine_x.py") });
  if (process.platform !== "win32") writeFiles(root, empty(":no.py"));
  const inventory = scanned(root);
  assert.equal(sourcesOf(inventory), "a/b/c.py a.py gen/old.py settings.py z.py");
  assert.match(inventory.finder.whyLeftOut("mine_x.py"), /^ignored by .*git.ignore$/);
});

test("ignore files above the root apply, with git and without it", (t) => {
  const top = commitAll(scratch({ ".gitignore": "secret.py\n/pkg/app/out/\n" }));
  writeFiles(top, { ".git/info/exclude": "local.py\n", "pkg/.gitignore": "/app/near.py\n" });
  const root = path.join(top, "pkg/app");
  writeFiles(root, empty("a.py secret.py local.py near.py out/b.py mine_x.py"));
  assert.equal(sourcesOf(scanned(root)), "a.py");
  const { PATH } = process.env;
  t.after(() => (process.env.PATH = PATH));
  process.env.PATH = scratch();
  const inventory = scanned(root);
  assert.equal(sourcesOf(inventory), "a.py");
  assert.match(inventory.skipped()[0].reason, /git could not be asked/);
});

test("a named folder is indexed although its repository ignores it", () => {
  for (const pattern of ["play/", "/play/*", "*"]) {
    const top = commitAll(scratch(empty("top.py")));
    writeFiles(top, {
      ".gitignore": pattern,
      "play/.gitignore": "b.py",
      ...empty("play/a.py play/b.py play/mine_x.py play/d/e.py"),
    });
    assert.equal(sourcesOf(scanned(path.join(top, "play"))), "a.py d/e.py", pattern);
  }
});

test("a submodule, or any repository inside, goes by its own rules", () => {
  const library = commitAll(scratch(empty("kept.py")));
  const root = commitAll(scratch({ ".gitignore": "outer.py\n" }));
  git(root, "submodule", "add", library, "sub");
  writeFiles(root, { ".git/modules/sub/info/exclude": "kept.py\nlocal.py\n", ...empty("sub/local.py sub/outer.py outer.py") });
  assert.equal(sourcesOf(scanned(root)), "sub/kept.py sub/outer.py");
});

test("a bare repository is not code, and the worktrees beside it are", () => {
  const root = scratch({ ".git": "gitdir: ./.bare\n" });
  git(root, "clone", "--bare", commitAll(scratch(empty("a.py"))), ".bare");
  git(root, "worktree", "add", "one");
  git(root, "worktree", "add", "one/nested");
  assert.deepEqual([...scanned(root).files.keys()], ["one/a.py"]);
});

test("whatever changes git's answers is noticed, and nothing else", () => {
  const top = scratch({ "app/.gitignore": "forced.py\n", ...empty("app/a.py app/b.py app/c.py app/d.py app/forced.py") });
  const inventory = scanned(path.join(top, "app"));
  const own = path.join(scratch({ ignore: "" }), "ignore");
  const steps = [
    [() => git(top, "init"), "a.py b.py c.py d.py"],
    [() => git(top, "add", "-f", "app/forced.py"), "a.py b.py c.py d.py forced.py"],
    [() => writeFiles(top, { ".gitignore": "a.py" }), "b.py c.py d.py forced.py"],
    [() => writeFiles(top, { ".git/info/exclude": "b.py" }), "c.py d.py forced.py"],
    [() => git(top, "config", "--global", "core.excludesFile", own), "c.py d.py forced.py"],
    [() => fs.writeFileSync(own, "c.py"), "d.py forced.py"],
    [() => git(top, "rm", "--cached", "app/forced.py"), "d.py"],
  ];
  for (const [change, expected] of steps) {
    assert.ok(!inventory.isOutdated());
    change();
    assert.ok(inventory.isOutdated(), String(change));
    inventory.scan("all");
    assert.equal(sourcesOf(inventory), expected);
  }
  git(top, "add", "app/d.py");
  inventory.scan("all");
  writeFiles(top, { "app/d.py": "x = 1", ...empty("app/new/a.py app/new/e.py") });
  git(top, "add", "app/d.py");
  assert.ok(!inventory.isOutdated());
  inventory.scan(["new", "new/a.py"]);
  assert.equal(sourcesOf(inventory), "d.py new/e.py");
});
