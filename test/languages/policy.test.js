import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { LANGUAGES } from "#dist/ingest/languages/registry.js";

test("every member of Policy is set by some language", () => {
  const source = fs.readFileSync(new URL("../../src/ingest/bind/policy.ts", import.meta.url), "utf8");
  const members = source.match(/(?<=^ {2}readonly )\w+(?=\?)/gm);
  assert.ok(members.includes("lookUpName"));
  assert.deepEqual(
    members.filter((member) => LANGUAGES.every(({ policy }) => policy[member] === undefined)),
    [],
  );
});
