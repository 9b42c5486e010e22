// `npm run lint` holds the source to these rules. Here they are shown to catch what they should.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { cruise } from "dependency-cruiser";
import rules from "../.dependency-cruiser.js";

const LANGUAGES = "ingest/languages";
/** From, to, and the rule that is broken. */
const IMPORTS = [
  ["cli/a", "base/a"],
  ["index", "mcp/a"],
  ["ingest/pipeline/a", `${LANGUAGES}/registry`],
  [`${LANGUAGES}/registry`, `${LANGUAGES}/go/a`],
  [`${LANGUAGES}/kotlin/a`, `${LANGUAGES}/java/a`],
  [`${LANGUAGES}/c/bind/a`, `${LANGUAGES}/c/a`],
  [`${LANGUAGES}/c/b`, `${LANGUAGES}/shared`],
  ["workspace/a", "mcp/a", "imports-run-one-way"],
  ["ingest/bind/a", `${LANGUAGES}/go/a`, "imports-run-one-way"],
  ["cli/b", "index", "imports-run-one-way"],
  ["unlisted/a", "base/a", "every-folder-has-a-place"],
  [`${LANGUAGES}/jvm/a`, `${LANGUAGES}/java/a`, "no-circle-between-languages"],
  [`${LANGUAGES}/typescript/a`, `${LANGUAGES}/web/a`, "no-circle-between-languages"],
  [`${LANGUAGES}/c/c`, `${LANGUAGES}/csharp/a`, "no-circle-between-languages"],
  [`${LANGUAGES}/go/b`, `${LANGUAGES}/registry`, "no-circle-between-languages"],
  [`${LANGUAGES}/shared`, `${LANGUAGES}/go/a`, "what-languages-share-knows-no-language"],
];

test("an import against the direction is caught, even one of a type alone", async (t) => {
  const baseDir = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-imports-"));
  t.after(() => fs.rmSync(baseDir, { recursive: true }));
  const append = (module, text) => {
    const file = path.join(baseDir, "src", `${module}.ts`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, text);
  };
  for (const [from, to] of IMPORTS) {
    append(from, `import type { T } from "./${path.posix.relative(path.posix.dirname(from), to)}.js";\n`);
    append(to, "");
  }
  const { output } = await cruise(["src"], { ...rules.options, baseDir, validate: true, ruleSet: rules });
  assert.deepEqual(
    output.summary.violations.map(({ from, to, rule }) => `${from} ${to} ${rule.name}`).sort(),
    IMPORTS.filter(([, , rule]) => rule)
      .map(([from, to, rule]) => `src/${from}.ts src/${to}.ts ${rule}`)
      .sort(),
  );
});
