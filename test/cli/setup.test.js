import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { CLIENTS } from "#dist/cli/setup/clients.js";
import { editFiles } from "#dist/cli/setup/files.js";
import { EXTRAS, partOf } from "#dist/cli/setup/parts.js";
import { mergeEntry, removeEntry } from "#dist/cli/setup/merge.js";
import { graphrag, MAIN } from "../support/command-line.js";
import { scratch, writeFiles } from "../support/scratch.js";

const ENTRY = { command: "C:\\Program Files\\node.exe", args: ['say "hi"', "serve"] };

test("setup prints a configuration with absolute paths, and writes only when asked", async () => {
  const [root, home] = [scratch(), scratch()];
  const setup = (...args) => graphrag(["setup", ...args], { cwd: root, env: { HOME: home, USERPROFILE: home, CODEX_HOME: "" } });
  const printed = await setup("vscode", "--no-gitignore");
  const args = [MAIN, "serve", "--workspace", root, "--no-gitignore"];
  const { command } = JSON.parse(printed.stdout).servers.graphrag;
  assert.deepEqual(JSON.parse(printed.stdout), { servers: { graphrag: { type: "stdio", command, args } } });
  assert.equal(fs.realpathSync(command), process.execPath);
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

test("taking our entry out gives back the file as it was, wherever the entry has come to stand", () => {
  for (const [file, before] of [
    [
      "a.json",
      '\ufeff{\r\n\t// mine\r\n\t"servers": {\r\n\t\t// first\r\n\t\t"other": { "command": "x" }, // keep\r\n\t},\r\n}\r\n',
    ],
    ["a.json", '{\n    "theme": "dark",\n    "sizes": [1, 2]\n}'],
    ["a.json", '{"theme":"dark"}'],
    ["a.toml", '# mine\n[servers.other]\ncommand = "x"\n'],
    ["a.toml", ""],
  ]) {
    assert.equal(removeEntry(file, mergeEntry(file, before, "servers", ENTRY), "servers"), before);
  }
  const last = '{ "servers": {\n  "other": 1, // keep\n  "graphrag": {} } }';
  assert.equal(removeEntry("a.json", last, "servers"), '{ "servers": {\n  "other": 1 // keep\n   } }');
  const middle = '[servers.graphrag]\nargs = [\n  "a",\n]\n[servers.graphrag.env]\nA = "1"\n# theirs\n[other]\n';
  assert.equal(removeEntry("a.toml", middle, "servers"), "# theirs\n[other]\n");
});

const textsIn = (root) =>
  Object.fromEntries(
    fs.readdirSync(root, { recursive: true }).map((name) => {
      const file = path.join(root, name);
      return [name.replaceAll(path.sep, "/"), fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : null];
    }),
  );

test("for every client, a portable set-up names no path of this machine, is written once, and is taken out whole", () => {
  for (const client of Object.keys(CLIENTS).filter((name) => CLIENTS[name].servers.project)) {
    const theirs = '{\n  "hooks": {\n    "PostToolUse": [\n      { "hooks": [{ "command": "lint" }] }\n    ]\n  }\n}\n';
    const root = scratch({ "AGENTS.md": "Be kind.", "CLAUDE.md": "Be brief.\r\n", ".claude/settings.json": theirs });
    const before = textsIn(root);
    const target = { client, root, flags: { workspace: root }, isPortable: true, audits: false };
    const parts = ["server", ...EXTRAS].flatMap((name) => partOf(name, target) ?? []);
    const write = () => editFiles(parts.map(({ files: [file], add }) => ({ file, root, change: add })));
    assert.ok(write().length >= 3, client);
    assert.deepEqual(write(), []);
    const written = JSON.stringify(textsIn(root));
    assert.ok(!written.includes(path.basename(root)) && !written.includes("main.js"), written);
    editFiles(parts.flatMap(({ files, remove }) => files.map((file) => ({ file, root, change: remove }))));
    assert.deepEqual(textsIn(root), before, client);
  }
});

test(
  "a refusal leaves every file as it was, and a project's link leads nowhere else",
  { skip: process.platform === "win32" },
  async () => {
    const [root, outside] = [scratch(), scratch({ profile: "mine\n" })];
    fs.symlinkSync(path.join(outside, "profile"), path.join(root, "CLAUDE.md"));
    const { code, stderr } = await graphrag(["setup", "claude-code", "--write", "--instructions"], { cwd: root });
    assert.match(stderr, /CLAUDE.md was left as it is: a link leads it out/);
    assert.deepEqual([code, textsIn(root)], [1, { "CLAUDE.md": "mine\n" }]);
  },
);

test("a user's files are found where the clients' own variables and packages put them", (t) => {
  const home = scratch({ "Packages/Claude_x1/LocalCache/Roaming/Claude/log": "" });
  t.mock.method(os, "homedir", () => home);
  const saved = process.env;
  t.after(() => (process.env = saved));
  process.env = {
    ...saved,
    GEMINI_CLI_HOME: home,
    LOCALAPPDATA: home,
    XDG_CONFIG_HOME: home,
    APPDATA: home,
  };
  const serverOf = (client) => partOf("server", { client, flags: {}, isPortable: false, audits: false });
  assert.equal(serverOf("gemini").files[0], path.join(home, ".gemini/settings.json"));
  assert.equal(
    path.dirname(serverOf("claude-desktop").files[0]),
    path.join(home, "Packages/Claude_x1/LocalCache/Roaming/Claude"),
  );
  writeFiles(home, { ".codeium/windsurf/log": "" });
  assert.equal(serverOf("windsurf").files[0], path.join(home, ".codeium/windsurf/mcp_config.json"));
  writeFiles(home, { "devin/config.json": "{}" });
  assert.equal(serverOf("windsurf").files[0], path.join(home, "devin/mcp_config.json"));
  assert.deepEqual(JSON.parse(serverOf("cursor").add("a.json", "")).mcpServers.graphrag.args.slice(-2), [
    "--workspace",
    "${workspaceFolder}",
  ]);
});

test("a new file never hides one that the client reads, and a plug-in of the user's own is kept", () => {
  const part = (client, name, files) => {
    const root = scratch(files);
    const found = partOf(name, { client, root, flags: {}, isPortable: true, audits: false });
    return { ...found, file: path.relative(root, found.files[0]).replaceAll(path.sep, "/") };
  };
  assert.equal(part("zed", "instructions", { ".clinerules/a.md": "" }).file, "AGENTS.md");
  assert.equal(part("zed", "instructions", { "GEMINI.md": "Be kind." }).file, "GEMINI.md");
  assert.equal(part("windsurf", "hook", {}).file, ".windsurf/hooks.json");
  assert.equal(part("windsurf", "hook", { ".windsurf/hooks.json": "{}", ".devin/hooks.json": "{}" }).file, ".devin/hooks.json");
  const { add, remove, file } = part("opencode", "hook", {});
  assert.throws(() => add(file, "// mine\n"), /a plug-in of your own/);
  assert.equal(remove(file, "// mine\n"), "// mine\n");
});
