import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { NoWorkspaceError, reloadSettings, resolveSettings } from "#dist/config/settings.js";
import { scratch, writeFiles } from "../support/scratch.js";

const withConfig = (content, flags = {}) => resolveSettings({ workspace: scratch({ "graphrag.json": content }), ...flags });

test("the workspace is the flag, else the variable, else the repository around the current folder", () => {
  const home = scratch({ "repo/.git/HEAD": "", "repo/src/a.ts": "", "other/b.ts": "" });
  const cwd = path.join(home, "repo/src");
  const env = { GRAPHRAG_WORKSPACE: "~/other" };
  assert.equal(resolveSettings({}, { cwd, home, env: {} }).root, path.join(home, "repo"));
  assert.equal(resolveSettings({}, { cwd, home, env }).root, path.join(home, "other"));
  assert.equal(resolveSettings({ workspace: "." }, { cwd, home, env }).root, cwd);
});

test("a home or root folder is no workspace, even when it is a repository", () => {
  const home = scratch({ ".git/HEAD": "", "plain/a.ts": "" });
  for (const cwd of [home, path.dirname(home), path.parse(home).root]) {
    assert.throws(() => resolveSettings({}, { cwd, home, env: {} }), NoWorkspaceError);
  }
  assert.equal(resolveSettings({}, { cwd: path.join(home, "plain"), home, env: {} }).root, path.join(home, "plain"));
});

test("wrong flags are named", () => {
  const root = scratch({ "a.ts": "" });
  assert.throws(() => resolveSettings({ workspace: path.join(root, "gone") }), /gone does not exist/);
  assert.throws(() => resolveSettings({ workspace: path.join(root, "a.ts") }), /is a file\. Name a folder/);
  assert.throws(() => resolveSettings({ workspace: root, defines: ["=1"] }), /--define "=1"/);
  assert.throws(() => resolveSettings({ workspace: root, dataDir: "" }), /--data-dir is empty/);
});

test("a project file's root holds its sources and the projects that it references", () => {
  const root = scratch({
    "c/src/a.c": "",
    "cs/App/App.csproj": '<Project><ProjectReference Include="..\\Lib\\Lib.csproj" /></Project>',
    "cs/Lib/Lib.csproj": "<Project />",
    "cs/ide/All.sln": 'Project("{1}") = "Lib", "..\\Lib\\Lib.csproj", "{2}"',
  });
  const entries = [{ directory: path.join(root, "c/build"), file: "../src/a.c" }];
  writeFiles(root, { "c/build/compile_commands.json": JSON.stringify(entries) });
  const roots = {
    "c/build/compile_commands.json": "c",
    "cs/App/App.csproj": "cs",
    "cs/Lib/Lib.csproj": "cs/Lib",
    "cs/ide/All.sln": "cs",
  };
  for (const [file, expected] of Object.entries(roots)) {
    const settings = resolveSettings({ workspace: path.join(root, file) });
    assert.deepEqual([settings.root, settings.projectFile], [path.join(root, expected), path.join(root, file)]);
  }
});

test("graphrag.json is read as people save it", () => {
  const text =
    '// ours\r\n{\r\n  "version": 1,\r\n  "exclude": [".\\\\café\\\\",],\r\n  "extensions": { "*.INC": "PHP" },\r\n}\r\n';
  const wide = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const content of [text, `\ufeff${text}`, wide, Buffer.from(wide).swap16(), Buffer.from(text, "latin1")]) {
    const { exclude, extensions } = withConfig(content);
    assert.deepEqual({ exclude, extensions }, { exclude: ["/café/"], extensions: { ".inc": "php" } });
  }
  assert.deepEqual(withConfig("// nothing yet\n").exclude, []);
});

test("a fault in graphrag.json is given with its position", () => {
  const faults = {
    '{\n  "excludes": []\n}': /graphrag\.json:2:3: unknown key "excludes"\. Did you mean "exclude"\?/,
    '{ "include_paths": [] }': /Did you mean "includePaths"/,
    '{ "constructor": 1 }': /unknown key "constructor"/,
    '{ "watch": "no" }': /:1:12: "watch" must be true or false/,
    '{ "exclude": ["a", 3] }': /:1:20: "exclude" takes text/,
    '{ "novel": 1, "version": 2 }': /upgrade graphrag/,
    '{ "watch": true, "watch": false }': /given twice/,
    '{ "dataDir": "../elsewhere" }': /inside the workspace/,
    '{ "watch": true "gitignore": true }': /:1:17: not valid JSON \(comma expected\)/,
    "[]": /expected an object/,
  };
  for (const [content, message] of Object.entries(faults)) assert.throws(() => withConfig(content), message);
});

test("flags win over the file, and lists add up", () => {
  const file = { gitignore: false, configuration: "Release", defines: ["A=1"], includePaths: ["inc"] };
  const settings = withConfig(JSON.stringify(file), {
    gitignore: true,
    configuration: "Debug",
    defines: ["A=2"],
    includePaths: ["lib"],
  });
  assert.deepEqual([settings.gitignore, settings.configuration, settings.defines], [false, "Debug", ["A=1", "A=2"]]);
  assert.deepEqual(settings.includePaths, [path.join(settings.root, "lib"), path.join(settings.root, "inc")]);
});

test("settings are plain data, and editing graphrag.json keeps the index's folder", () => {
  const before = withConfig("{}", { defines: ["A"], includePaths: ["inc"], dataDir: scratch() });
  assert.deepEqual(reloadSettings(JSON.parse(JSON.stringify(before))), before);
  fs.writeFileSync(path.join(before.root, "graphrag.json"), '{ "exclude": "x" }');
  const after = reloadSettings(before);
  assert.equal(after.flagsHash, before.flagsHash);
  assert.notEqual(after.contentHash, before.contentHash);
  assert.equal(resolveSettings({ ...before.flags, watch: false }).flagsHash, before.flagsHash);
  assert.notEqual(resolveSettings({ ...before.flags, defines: ["B"] }).flagsHash, before.flagsHash);
});
