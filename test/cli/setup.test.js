import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { mergeEntry } from "#dist/cli/setup/merge.js";
import { graphrag, MAIN } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";

const ENTRY = { command: "C:\\Program Files\\node.exe", args: ['say "hi"', "serve"] };

test("setup prints a configuration with absolute paths, and writes only when asked", async () => {
  const [root, home] = [scratch(), scratch()];
  const setup = (...args) => graphrag(["setup", ...args], { cwd: root, env: { HOME: home, USERPROFILE: home, CODEX_HOME: "" } });
  const printed = await setup("vscode", "--no-gitignore");
  const args = [MAIN, "serve", "--workspace", root, "--no-gitignore"];
  assert.deepEqual(JSON.parse(printed.stdout), { servers: { graphrag: { type: "stdio", command: process.execPath, args } } });
  assert.deepEqual([fs.readdirSync(root), fs.readdirSync(home)], [[], []]);
  await setup("vscode", "--no-gitignore", "--write");
  assert.equal(fs.readFileSync(path.join(root, ".vscode/mcp.json"), "utf8"), printed.stdout);
  await setup("codex", "--user", "--write");
  assert.deepEqual(parseToml(fs.readFileSync(path.join(home, ".codex/config.toml"), "utf8")).mcp_servers.graphrag.args, [
    MAIN,
    "serve",
  ]);
  const unknown = await setup("emacs");
  assert.deepEqual([unknown.code, /claude-code, claude-desktop, cursor/.test(unknown.stderr)], [2, true]);
});

test("merging into JSON keeps comments, other servers and our entry's other keys", () => {
  const before = '{\n\t// mine\n\t"servers": {\n\t\t"other": { "command": "x" }, // keep\n\t},\n}\n';
  const added = mergeEntry("mcp.json", before, "servers", ENTRY);
  assert.deepEqual(parseJson(added, [], { allowTrailingComma: true }).servers, { other: { command: "x" }, graphrag: ENTRY });
  assert.match(added, /\/\/ mine[^]*\/\/ keep/);
  assert.equal(mergeEntry("mcp.json", added, "servers", ENTRY), added);
  const updated = mergeEntry("mcp.json", '{"servers":{"graphrag":{"command":"old","env":{"A":"1"}}}}', "servers", ENTRY);
  assert.deepEqual(JSON.parse(updated).servers.graphrag, { ...ENTRY, env: { A: "1" } });
});

test("merging into TOML changes only our two keys", () => {
  const before =
    '# mine\r\n[mcp_servers.graphrag] # ours\r\ncommand = "old"\r\nargs = [\r\n  "a",\r\n]\r\nenabled = true # keep\r\n\r\n[other]\r\ncommand = "x"\r\n';
  const after = mergeEntry("config.toml", before, "mcp_servers", ENTRY);
  assert.deepEqual(structuredClone(parseToml(after)), {
    mcp_servers: { graphrag: { ...ENTRY, enabled: true } },
    other: { command: "x" },
  });
  assert.match(after, /^# mine\r\n.*# ours\r\n[^]*# keep\r\n/);
  assert.equal(mergeEntry("config.toml", after, "mcp_servers", ENTRY), after);
  assert.ok(
    mergeEntry("config.toml", 'model = "m" # keep', "mcp_servers", ENTRY).startsWith(
      'model = "m" # keep\n\n[mcp_servers.graphrag]\n',
    ),
  );
});

test("a file that cannot be edited safely is refused", () => {
  for (const [file, text] of [
    ["a.json", '{"servers": {'],
    ["a.json", '{"servers": []}'],
    ["a.json", "[]"],
    ["a.toml", "x = "],
    ["a.toml", "servers = { a = 1 }"],
  ]) {
    assert.throws(() => mergeEntry(file, text, "servers", ENTRY), /was left as it is/);
  }
});
