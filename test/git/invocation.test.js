import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Git, runGitNow } from "#dist/git/git.js";
import { commitAll, git } from "../support/git.js";
import { scratch } from "../support/scratch.js";

const skip = process.platform === "win32";
const open = (root) => Git.open(root, new AbortController().signal);

/** A program that leaves a mark. */
function tripwire() {
  const folder = scratch({ program: '#!/bin/sh\ntouch "$(dirname "$0")/ran"\nexit 1\n' });
  fs.chmodSync(path.join(folder, "program"), 0o755);
  return { program: path.join(folder, "program"), hasRun: () => fs.existsSync(path.join(folder, "ran")) };
}

test("no program that a repository's configuration names is run", { skip }, async () => {
  const attributes = "a.py filter=plain diff=shown\nb.py filter=odd=name\n";
  const root = commitAll(scratch({ ".gitattributes": attributes, "a.py": "a = 1\n", "b.py": "b = 1\n" }));
  const { program, hasRun } = tripwire();
  const keys = `core.fsmonitor core.pager diff.external diff.shown.textconv diff.shown.command filter.plain.clean
    filter.odd=name.process gpg.program`;
  for (const key of keys.split(/\s+/)) git(root, "config", key, program);
  fs.writeFileSync(path.join(root, "a.py"), "a = 2\n");
  fs.writeFileSync(path.join(root, "b.py"), "b = 2\n");
  const ours = await open(root);
  assert.match(String(await ours.run(["diff-index", "-p", "HEAD"])), /\+a = 2[^]*\+b = 2/);
  assert.match(String(await ours.run(["log", "-p"])), /\+a = 1/);
  assert.match(String(runGitNow(root, ["ls-files"]).stdout), /a\.py/);
  assert.ok(!hasRun());
  git(root, "ls-files");
  assert.ok(hasRun());
});

test("a partial clone fetches nothing", { skip }, async () => {
  const root = commitAll(scratch({ "a.py": "a = 1\n" }));
  const { program, hasRun } = tripwire();
  const settings = { url: scratch({}), promisor: "true", uploadpack: program };
  for (const [key, value] of Object.entries(settings)) git(root, "config", `remote.origin.${key}`, value);
  await (await open(root)).line(["cat-file", "-p", "1".repeat(40)]);
  assert.ok(!hasRun());
});

test("a command that may write or run something is refused", () => {
  assert.throws(() => runGitNow(".", ["status"]), /not among the commands/);
});
