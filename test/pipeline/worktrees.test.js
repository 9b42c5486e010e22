// What a new worktree, and a return to a branch, take over from earlier work.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { languageNamed } from "#dist/ingest/languages/registry.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { indexFolder } from "#dist/store/location.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { commitAll, git } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";

const SHOP = {
  "tax.py": "def rate():\n    return 1\n",
  "cart.py": "from tax import rate\ndef total():\n    return rate()\n",
  "survey.py": "def ask(): pass\n",
};

async function open(t, workspace, flags = {}) {
  const settings = resolveSettings({ workspace, ...flags });
  const folder = indexFolder(path.join(settings.dataDir, "index"), settings.flagsHash);
  const indexer = new Indexer(settings, await Store.open(folder));
  t.after(() => indexer.close());
  const first = await indexer.update();
  await indexer.store.settled();
  const assertFresh = async () => assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: true }), []);
  return { indexer, first, folder, assertFresh };
}

function addWorktree(root) {
  const other = path.join(scratch(), "fix");
  git(root, "worktree", "add", "-q", other);
  return other;
}

test("a new worktree starts from the index of one that is in use, and keeps nothing that only that one has", async (t) => {
  const root = commitAll(scratch(SHOP));
  const other = addWorktree(root);
  writeFiles(root, { "draft.py": "def zanzibar(): pass\n" });
  writeFiles(other, { "tax.py": SHOP["tax.py"].replace("rate", "levy") });
  // Two texts of one size and one time are still told apart.
  for (const folder of [root, other]) fs.utimesSync(path.join(folder, "tax.py"), 1e9, 1e9);
  await (await open(t, root)).assertFresh();
  const { first, folder, assertFresh } = await open(t, other);
  assert.deepEqual(
    [first.files, first.rebound],
    [{ added: [], changed: ["tax.py"], removed: ["draft.py"] }, ["cart.py", "tax.py"]],
  );
  await assertFresh();
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith(".pack"))) {
    assert.ok(!fs.readFileSync(path.join(folder, name)).includes("zanzibar"));
    if (process.platform !== "win32") assert.equal(fs.statSync(path.join(folder, name)).mode & 0o077, 0);
  }
});

test("a damaged index of another worktree is passed over, and a named data folder stands alone", async (t) => {
  const root = commitAll(scratch(SHOP));
  const { folder } = await open(t, root);
  assert.equal((await open(t, addWorktree(root), { dataDir: scratch() })).first.files.added.length, 3);
  git(root, "worktree", "add", "-q", path.join(root, "..", `${path.basename(root)}-next`));
  t.after(() => fs.rmSync(`${root}-next`, { recursive: true }));
  fs.truncateSync(path.join(folder, "blobs-1.pack"), 10);
  const { first, indexer } = await open(t, `${root}-next`);
  assert.deepEqual([first.files.added.length, indexer.notices], [3, []]);
});

test("the packages of one worktree are not taken for another's", async (t) => {
  const root = commitAll(
    scratch({
      ".gitignore": "node_modules\n",
      "package.json": "{}",
      "main.ts": 'import { same } from "tiny";\nclass Cat { feed() {} }\nsame(new Cat()).feed();\n',
    }),
  );
  writeFiles(root, {
    "node_modules/tiny/package.json": "{}",
    "node_modules/tiny/index.d.ts": "export function same<T>(a: T): T;",
  });
  await open(t, root);
  const { first, assertFresh } = await open(t, addWorktree(root));
  assert.deepEqual([first.files.changed, first.rebound], [[], ["main.ts"]]);
  await assertFresh();
});

test("a return to a branch extracts nothing again", async (t) => {
  const version = (name, count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`m${n}.py`, `from tax import rate\ndef ${name}${n}(): rate()\n`]),
    );
  const root = commitAll(scratch({ ...SHOP, ...version("old", 30) }));
  const { indexer, assertFresh } = await open(t, root);
  writeFiles(root, version("later", 25));
  fs.rmSync(path.join(root, "m29.py"));
  await indexer.update();
  await indexer.store.settled();
  git(root, "checkout", ".");
  const extract = t.mock.method(languageNamed("python"), "extract");
  const { files } = await indexer.update();
  assert.deepEqual([files.changed.length, files.added, extract.mock.callCount()], [25, ["m29.py"], 0]);
  await assertFresh();
  assert.ok(extract.mock.callCount() > 0);
});
