import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { replaceFile } from "#dist/base/replace-file.js";
import { scratch } from "../support/scratch.js";

test("a file that is in use for a moment is waited for on Windows alone", (t) => {
  const root = scratch({ draft: "new", note: "old" });
  const [draft, note] = [path.join(root, "draft"), path.join(root, "note")];
  const rename = t.mock.method(fs, "renameSync");
  const refuseOnce = () =>
    rename.mock.mockImplementationOnce(() => {
      throw Object.assign(new Error("in use"), { code: "EPERM" });
    });
  refuseOnce();
  assert.throws(() => replaceFile(draft, note, "linux"), /in use/);
  refuseOnce();
  replaceFile(draft, note, "win32");
  assert.equal(fs.readFileSync(note, "utf8"), "new");
});
