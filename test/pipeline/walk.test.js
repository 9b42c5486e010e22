import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { resolveSettings } from "#dist/config/settings.js";
import { FileFinder } from "#dist/ingest/files/discover.js";
import { readAheadFor } from "#dist/ingest/pipeline/read-ahead.js";
import { walkInThread } from "#dist/ingest/pipeline/walk.js";
import { scratch } from "../support/scratch.js";

const root = scratch({ "a.py": "a = 1\n", "é b/c.ts": "", "dist/d.png": "", ".gitignore": "ignored\n", ignored: "" });
const settings = resolveSettings({ workspace: root });

test("a thread finds what a walk in place finds", async () => {
  assert.deepEqual(await walkInThread(settings), new FileFinder(settings).walk());
});

test("a thread that fails or says nothing leaves the walk to its caller", async () => {
  for (const source of ["throw new Error('broken')", ""]) {
    const workerUrl = pathToFileURL(path.join(scratch({ "worker.mjs": source }), "worker.mjs"));
    assert.equal(await walkInThread(settings, workerUrl), undefined);
  }
});

test("only a huge job reads ahead, and only inside the workspace", { skip: process.platform === "win32" }, (t) => {
  const other = scratch({ "a.py": "a = 1\n" });
  fs.symlinkSync(path.join(scratch({ "secret.py": "secret" }), "secret.py"), path.join(other, "link.py"));
  const files = ["gone.py", "link.py", "a.py"].map((diskPath) => ({ diskPath, size: 6 }));
  assert.equal(readAheadFor(files, { root: other }), undefined);
  const { mock } = t.mock.method(fs, "read");
  readAheadFor(files, { root: other }, 0)(files);
  assert.deepEqual(
    mock.calls.map((call) => fs.fstatSync(call.arguments[0]).ino),
    [fs.statSync(path.join(other, "a.py")).ino],
  );
});
