import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { commitAll, git } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere, untilWatching } from "../support/workspaces.js";

const root = scratch({ "lib.py": "def base():\n    pass\n", "old/kept.py": "" });
const at = (file) => path.join(root, file);
const caller = (name) => `from lib import base\ndef ${name}():\n    base()\n`;
const callers = async (client = workspace) =>
  (await client.json("find_references", { symbol: "base" })).results.map((row) => row.name).sort();
const notices = [];
const workspace = openHere({ workspace: root }, { onNotice: (notice) => notices.push(notice) });
after(() => workspace.close());

test("a call sees every write that came before it, while the watcher starts and afterwards", async () => {
  for (let round = 0; round < 40; round++) {
    if (round === 10) await untilWatching(workspace);
    writeFiles(root, { "use.py": caller(`use${round}`) });
    assert.deepEqual(await callers(), [`use${round}`]);
  }
  assert.equal((await workspace.json("status")).freshness, "watching");
  writeFiles(root, { "use.tmp": caller("saved") });
  fs.renameSync(at("use.tmp"), at("use.py"));
  assert.deepEqual(await callers(), ["saved"]);
  fs.rmSync(at("use.py"));
  assert.deepEqual(await callers(), []);
});

test("writes are seen in folders that are new, replaced or moved, however soon they come", async () => {
  const editTwice = async (folder, round) => {
    for (const name of [`first${round}`, `second${round}`]) {
      writeFiles(root, { [`${folder}/deep/use.py`]: caller(name) });
      assert.deepEqual(await callers(), [name]);
      await sleep(round % 4);
    }
  };
  for (let round = 0; round < 12; round++) {
    fs.rmSync(at("moved"), { recursive: true, force: true });
    await editTwice("new", round);
    fs.rmSync(at("new"), { recursive: true });
    await editTwice("new", round);
    fs.renameSync(at("new"), at("moved"));
    await editTwice("moved", round);
  }
  fs.rmSync(at("moved"), { recursive: true });
});

test("ignore files and graphrag.json steer the running index", async () => {
  writeFiles(root, { "old/a.py": caller("a"), "b.py": caller("b"), "c.py": caller("c") });
  assert.deepEqual(await callers(), ["a", "b", "c"]);
  writeFiles(root, { ".gitignore": "old/\n", "graphrag.json": '{ "exclude": ["b.py"] }' });
  assert.deepEqual(await callers(), ["c"]);
  writeFiles(root, { "graphrag.json": '{ "exclude": [' });
  assert.deepEqual(await callers(), ["c"]);
  assert.match((await workspace.json("status")).notices.join(), /graphrag\.json:1:.*last good settings/);
  for (const file of [".gitignore", "graphrag.json"]) fs.rmSync(at(file));
  assert.deepEqual(await callers(), ["a", "b", "c"]);
  writeFiles(root, { ".git/info/exclude": "" });
  await callers();
  writeFiles(root, { ".git/info/exclude": "c.py\n" });
  assert.deepEqual(await callers(), ["a", "b"]);
  for (const file of ["old/a.py", "b.py", "c.py"]) fs.rmSync(at(file));
});

test("a watching server follows what git tracks and ignores", async (t) => {
  const top = commitAll(scratch({ ".gitignore": "gen/\n", "app/lib.py": "def base():\n    pass\n" }));
  const inner = openHere({ workspace: path.join(top, "app") });
  t.after(() => inner.close());
  await untilWatching(inner);
  writeFiles(top, { "app/gen/a.py": caller("a"), "app/b.py": caller("b") });
  assert.deepEqual(await callers(inner), ["b"]);
  git(top, "add", "-f", "app/gen/a.py");
  assert.deepEqual(await callers(inner), ["a", "b"]);
  writeFiles(top, { "app/gen/a.py": caller("edited"), "app/gen/c.py": caller("c") });
  assert.deepEqual(await callers(inner), ["b", "edited"]);
  writeFiles(top, { ".gitignore": "b.py\n" });
  assert.deepEqual(await callers(inner), ["c", "edited"]);
});

test("a client that does not trust watchers sees a write that raises no event", async () => {
  const outside = path.join(scratch({ "linked.py": caller("before") }), "linked.py");
  fs.linkSync(outside, at("linked.py"));
  const unwatching = openHere({ workspace: root, watch: false });
  assert.deepEqual(await callers(unwatching), ["before"]);
  fs.writeFileSync(outside, caller("afterwards"));
  assert.deepEqual(await callers(unwatching), ["afterwards"]);
  await unwatching.close();
  fs.rmSync(at("linked.py"));
});

test("note files are picked up as they arrive, change and go", async () => {
  const texts = async () => (await workspace.json("notes", { action: "list" })).notes.map((note) => note.text);
  for (const text of ["one", "two", "six"]) {
    writeFiles(root, { ".graphrag/notes/mine.md": `---\ntarget: base\n---\n${text}\n` });
    assert.deepEqual(await texts(), [text]);
    await sleep(30);
  }
  fs.rmSync(at(".graphrag/notes"), { recursive: true });
  assert.deepEqual(await texts(), []);
});

test("the index can be deleted under a running server", async () => {
  await workspace.index();
  fs.rmSync(at(".graphrag"), { recursive: true, maxRetries: 3 });
  writeFiles(root, { "use.py": caller("later") });
  assert.deepEqual(await callers(), ["later"]);
  assert.ok(fs.readdirSync((await workspace.index()).indexFolder).includes("graph.duckdb"));
  assert.doesNotMatch(notices.join(), /failed|stopped/);
});
