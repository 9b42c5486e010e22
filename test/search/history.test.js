import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { KeptHistory } from "#dist/workspace/kept-history.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { open } from "./support.js";

const source = (name, factor) =>
  `export function ${name}Rate(parcel: Parcel) {\n  return parcel.weight * parcel.distance * ${factor};\n}\n`;

test("past messages lead to the symbols that they changed, in a workspace below the repository's root", async () => {
  const repository = scratch();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: repository });
  const commit = (message, air, sea) => {
    writeFiles(repository, { "app/rates.ts": source("air", air) + source("sea", sea) });
    git("add", ".");
    git("commit", "-qm", message);
  };
  const [root, folder] = [path.join(repository, "app"), scratch()];
  const unborn = new KeptHistory(repository, folder);
  await unborn.refresh();
  assert.equal(unborn.current(), undefined);
  git("init", "-q");
  // A commit of many files says nothing of any.
  writeFiles(repository, Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`app/${i}.txt`, "-"])));
  commit("Start the rates for the monsoon season", 1, 2);
  commit("Raise the rate of a parcel in the monsoon season", 1, 3);
  commit("Charge less for kerosene", 4, 3);
  // Lines have moved since.
  writeFiles(repository, { "app/rates.ts": `// Rates.\n\n\n${source("air", 4)}${source("sea", 3)}` });

  const project = await open(root);
  const report = "The parcel rate is wrong in the monsoon\nIt has been far too high during the whole season.";
  assert.equal((await project.ids("parcel rate in the monsoon season"))[0], "rates.ts#airRate");
  const kept = new KeptHistory(root, folder);
  await kept.refresh();
  assert.doesNotMatch(fs.readFileSync(path.join(folder, "history.json"), "utf8"), /monsoon|rates|parcel/);
  // Another process has it without asking git.
  project.view.history = () => new KeptHistory(scratch(), folder).current();
  for (const query of ["parcel rate in the monsoon season", report]) {
    const [hit] = (await project.json("search_code", { query, explain: true })).results;
    assert.equal(hit.id, "rates.ts#seaRate");
    assert.ok(hit.score_parts.history > 0);
  }

  fs.writeFileSync(path.join(folder, "history.json"), '[{"files": 3');
  assert.equal(new KeptHistory(root, folder).current(), undefined);
});
