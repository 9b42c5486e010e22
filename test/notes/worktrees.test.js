// A note that was added in a linked worktree outlives it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commitAll, git } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere, untilWatching } from "../support/workspaces.js";

const textsIn = async (workspace) => (await workspace.json("notes", { action: "list" })).notes.map(({ text }) => text).sort();
const add = async (workspace, text) => (await workspace.json("notes", { action: "add", text, target: "total" })).notes[0].id;

function repository(files) {
  const main = commitAll(scratch({ "cart.ts": "export function total() { return 1; }\n", ...files }));
  const linked = path.join(scratch(), "linked");
  git(main, "worktree", "add", "-q", linked);
  return { main, linked };
}

test("the notes of a removed worktree show in the others, though git ignored them", async (t) => {
  const { main, linked } = repository({ ".gitignore": ".graphrag\n" });
  const [here, there] = [main, linked].map((workspace) => openHere({ workspace }));
  t.after(() => Promise.all([here.close(), there.close()]));
  const id = await add(there, "first draft");
  await there.call("notes", { action: "update", id, text: "rounds per line" });
  await there.call("notes", { action: "delete", id: await add(there, "deleted") });
  writeFiles(linked, { ".graphrag/notes/by-hand.md": "---\n---\nby hand\n" });
  await textsIn(there);
  await there.close();
  await untilWatching(here);
  assert.deepEqual(await textsIn(here), []);

  git(main, "worktree", "remove", "--force", linked);
  git(main, "worktree", "add", "-q", "--detach", linked);
  assert.deepEqual(await textsIn(here), ["by hand", "rounds per line"]);
  assert.match(await here.call("get_symbol", { symbol: "total" }), /rounds per line/);
  assert.match(await here.call("status", {}), /A worktree was removed/);
  await here.call("notes", { action: "update", id });
  await here.call("notes", { action: "delete", id: "by-hand" });
  assert.deepEqual(fs.readdirSync(path.join(main, ".graphrag/notes")), [`${id}.md`]);
  assert.deepEqual(await textsIn(here), ["rounds per line"]);
  assert.doesNotMatch(await here.call("status", {}), /worktree was removed/);
});

test("a note that was merged or only checked out does not come back, and --data-dir makes no copy", async (t) => {
  const { main, linked } = repository({ ".graphrag/notes/old.md": "---\n---\nold\n" });
  const apart = openHere({ workspace: linked, dataDir: scratch() }, { oneShot: true });
  await add(apart, "apart").finally(() => apart.close());
  assert.ok(!fs.existsSync(path.join(main, ".git/graphrag")));
  const there = openHere({ workspace: linked }, { oneShot: true });
  const id = await add(there, "merged").finally(() => there.close());
  commitAll(linked);
  git(main, "merge", "-q", "linked");
  git(main, "rm", "-q", ".graphrag/notes/old.md");
  fs.rmSync(linked, { recursive: true });
  const here = openHere({ workspace: main }, { oneShot: true });
  t.after(() => here.close());
  assert.deepEqual(await textsIn(here), ["merged"]);
  git(main, "rm", "-q", `.graphrag/notes/${id}.md`);
  assert.deepEqual(await textsIn(here), []);
});

test("a copy that cannot be made is told of at once", async (t) => {
  const { main, linked } = repository();
  writeFiles(main, { ".git/graphrag": "in the way" });
  const there = openHere({ workspace: linked }, { oneShot: true });
  t.after(() => there.close());
  assert.match(
    await there.call("notes", { action: "add", text: "at risk" }),
    /^added note .*\n.*has no copy outside this worktree/,
  );
});
