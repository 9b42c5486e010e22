import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { partOf } from "#dist/cli/setup/parts.js";
import { replay } from "../../eval/replay/replay.js";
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

  const site = /a,cart.py:3 {2}return tax.rate\("de"\)/;
  const hookOf = (client) =>
    partOf("hook", { client, root, flags: { workspace: root }, isPortable: false }).add("hooks.json", "");
  const runHook = (client, event) => {
    const [[entry]] = Object.values(JSON.parse(hookOf(client)).hooks);
    return spawnSync((entry.hooks?.[0] ?? entry).command, { shell: true, input: JSON.stringify(event), encoding: "utf8" });
  };
  const { hookSpecificOutput: reply } = JSON.parse(runHook("claude-code", {}).stdout);
  assert.equal(reply.hookEventName, "PostToolUse");
  assert.match(reply.additionalContext, site);
  assert.match(runHook("vscode", { tool_name: "replace_string_in_file" }).stdout, /"additionalContext"/);
  assert.equal(runHook("vscode", { tool_name: "read_file" }).stdout, "");
  const { status, stderr } = runHook("windsurf", {});
  assert.deepEqual([status, site.test(stderr)], [2, true]);

  const { GraphragCheck } = await import(`data:text/javascript,${encodeURIComponent(hookOf("opencode"))}`);
  const { "tool.execute.after": afterTool } = await GraphragCheck({ directory: root });
  const [read, edited] = [{ output: "Read." }, { output: "Edited." }];
  await Promise.all([afterTool({ tool: "read" }, read), afterTool({ tool: "edit" }, edited)]);
  assert.equal(read.output, "Read.");
  assert.match(edited.output, new RegExp(`^Edited[^]*${site.source}`));
});

test("the replay of a history passes a whole commit, and raises an alarm on half of it", async () => {
  const files = (name) => ({ "tax.py": `def ${name}():\n    return 1\n`, "till.py": `import tax\ntax.${name}()\n` });
  const root = commitAll(scratch(files("rate")));
  for (const change of [files("levy"), { "README.md": "No code." }]) {
    writeFiles(root, change);
    commitAll(root);
  }
  const results = [];
  for await (const { whole, half } of replay(root, { commits: 5, half: true }))
    results.push([whole, half.broken.map(({ reason }) => reason)]);
  assert.deepEqual(results, [[[], ["rate was renamed to levy"]]]);
});
