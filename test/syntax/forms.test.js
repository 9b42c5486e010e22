// Each file of forms/ is named for an extension, and holds valid programs with `--` between them. They follow the language's
// release notes and the corners of its specification. Every one must parse, and keep each call of `hit`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { bindSources } from "../support/sources.js";

const FOLDER = path.join(import.meta.dirname, "forms");

for (const entry of fs.readdirSync(FOLDER)) {
  const extension = path.basename(entry, ".txt");
  test(`today's forms of .${extension} parse and keep their calls`, async () => {
    const programs = fs.readFileSync(path.join(FOLDER, entry), "utf8").split(/^--\n/m);
    const sources = Object.fromEntries(programs.map((text, i) => [`p${i}/main.${extension}`, text]));
    const { extracted, references } = await bindSources(sources);
    const calls = new Set(references.filter(({ kind }) => kind === "call").map((at) => `${at.file}:${at.line}:${at.column}`));
    const faults = [];
    for (const [file, text] of Object.entries(sources)) {
      const lines = text.split("\n");
      const report = (what, line, column) =>
        faults.push(
          `${file}: ${what} at ${lines[line - 1].slice(Math.max(0, column - 25), column - 1)}‸${lines[line - 1].slice(column - 1, column + 25)}`,
        );
      const { problems } = extracted.get(file);
      for (const { line, column } of problems) report("error", line, column);
      for (const [i, line] of problems.length ? [] : lines.entries())
        for (const { index } of line.matchAll(/\bhit\b/g))
          if (!calls.has(`${file}:${i + 1}:${index + 1}`)) report("no call", i + 1, index + 1);
    }
    assert.equal(faults.join("\n"), "");
  });
}
