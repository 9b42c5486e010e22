import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { graphrag } from "../support/command-line.js";
import { commitAll } from "../support/git.js";
import { scratch, writeFiles } from "../support/scratch.js";

test("check passes a diff that breaks nothing, and names what one breaks to a person, a pull request and a hook", async () => {
  const tax = (parameters) => ({ "it's/tax.py": `def rate(${parameters}):\n    return 1\n` });
  const top = commitAll(
    scratch({
      ...tax("country"),
      "it's/a,cart.py": 'import tax\ndef total():\n    return tax.rate("de")\n',
      "it's/test_tax.py": "import tax\ndef test_rate():\n    tax.rate(*[1])\n",
    }),
  );
  const root = path.join(top, "it's");
  const check = (...args) => graphrag(["check", "-w", root, ...args], { cwd: top, env: { GITHUB_WORKSPACE: top } });
  writeFiles(top, tax("country, day=None"));
  const passed = await check();
  assert.deepEqual([passed.code, passed.stdout], [0, "nothing was found broken\ntests to run (1 file):\n  test_tax.py\n"]);

  writeFiles(top, tax("country, day"));
  const failed = await check("--format", "github");
  assert.equal(failed.code, 1);
  assert.match(
    failed.stdout,
    /^::error file=it's\/a%2Ccart.py,line=3,title=graphrag::.*day.*\n::notice title=Tests to run::test_tax.py\n$/,
  );

  await graphrag(["setup", "claude-code", "-w", root, "--hook", "--write"], { cwd: top });
  const [{ hooks }] = JSON.parse(fs.readFileSync(path.join(root, ".claude/settings.local.json"), "utf8")).hooks.PostToolUse;
  const { hookSpecificOutput: reply } = JSON.parse(execSync(hooks[0].command, { input: "{}", encoding: "utf8" }));
  assert.equal(reply.hookEventName, "PostToolUse");
  assert.match(reply.additionalContext, /a,cart.py:3 {2}return tax.rate\("de"\)/);
});
