// The scripts of manifests, and the entry points that they are among.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { runsOf } from "#dist/ingest/frameworks/scripts/command-lines.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { entryPointsOf } from "#dist/retrieve/entry-points.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";

test("a command line runs its programs, and not the files that it hands to tools", () => {
  for (const [line, expected] of [
    ["cross-env A=1 node --inspect -r ./hook.js -r dotenv/config a.js b.js", "./hook.js a.js"],
    ["eslint src/a.js && prettier b.js; node --check c.js | node -e 'x' d.js", ""],
    [`concurrently "tsx watch a.ts" 'cd web && node b.js'`, "a.ts web/b.js"],
    ["nodemon --watch src -e ts --exec ts-node -P tsconfig.json a.ts", "a.ts"],
    ["bun test && bun run a.ts && ./bin/x.sh y.js", "a.ts ./bin/x.sh"],
    ["uv run python -m uvicorn shop.web:app --host 0.0.0.0:80", "uvicorn shop.web:app"],
    ["sh -c 'python manage.py migrate'", "manage.py"],
  ])
    assert.equal(Array.from(runsOf(line), ({ name }) => name).join(" "), expected, line);
});

test("scripts, commands and routes are entry points, and an edit moves them", async (t) => {
  const root = scratch({
    "web/package.json": JSON.stringify({
      name: "@sea/tide",
      bin: "dist/cli.js",
      scripts: { seed: "ts-node src/seed", lint: "eslint src/idle.ts" },
    }),
    "web/src/cli.ts": "import express from 'express'; express().get('/tides', () => {});",
    "web/src/seed.ts": "",
    "web/src/idle.ts": "",
    "pyproject.toml": `[project.scripts]\nsail = "sea.cli:sail [fast]"\ngone = "sea.cli:gone"\n[project.entry-points."a.b"]\nplug = "sea"
[tool.poetry.scripts]\nmoor = { reference = "sea:Port.moor", type = "console" }\n[tool.pdm.scripts]\nup = "python -m sea"\n[tool.other]\nx = "sea.cli:idle"`,
    "setup.cfg": "[options.entry_points]\nconsole_scripts =\n  row = sea.cli:row\n",
    "setup.py": `from setuptools import setup\nsetup(entry_points={"console_scripts": ["tow=sea.cli:tow"]})`,
    Dockerfile: `FROM python\nCMD ["python", "src/sea/cli.py"]`,
    "src/sea/__init__.py": "class Port:\n  def moor(self): pass",
    "src/sea/__main__.py": "",
    "src/sea/cli.py": "def sail(): pass\ndef row(): pass\ndef tow(): pass\ndef idle(): pass",
    "src/sea/management/commands/ebb.py":
      "from django.core.management import BaseCommand\nclass Command(BaseCommand):\n  def handle(self): pass",
  });
  const settings = resolveSettings({ workspace: root, dataDir: scratch() });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update("all");
  const listed = ({ graph } = indexer) =>
    entryPointsOf(graph).map(({ kind, name, symbols }) => `${kind} ${name}: ${symbols.map((one) => graph.symbol(one).id)}`);
  assert.deepEqual(listed().sort(), [
    "command ebb: src/sea/management/commands/ebb.py#Command.handle",
    "route GET /tides: web/src/cli.ts#GET /tides",
    "script CMD: src/sea/cli.py",
    "script moor: src/sea/__init__.py#Port.moor",
    "script plug: src/sea/__init__.py",
    "script row: src/sea/cli.py#row",
    "script sail: src/sea/cli.py#sail",
    "script seed: web/src/seed.ts",
    "script tide: web/src/cli.ts",
    "script tow: src/sea/cli.py#tow",
    "script up: src/sea/__main__.py",
  ]);
  writeFiles(root, { "src/sea/cli.py": "def gone(): pass" });
  await indexer.update([path.join(root, "src/sea/cli.py")]);
  assert.ok(listed().includes("script gone: src/sea/cli.py#gone"));
  assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: false }), []);
});
