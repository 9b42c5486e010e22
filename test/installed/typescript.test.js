import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { at, lines, openInstalled } from "../support/installed.js";
import { scratch, writeFiles } from "../support/scratch.js";

const PETS = lines("export class Cat { feed() {} }", "export class Dog { feed() {} }");
const KEEP = "export declare function keep<T>(value: T): { get(): T };";
const manifest = (name, more = {}) => JSON.stringify({ name, version: "1.2.3", ...more });
const app = (main, packages) => ({
  "package.json": manifest("app", { dependencies: { box: "1" } }),
  "pets.ts": PETS,
  "main.ts": lines('import { Cat } from "./pets";', ...main),
  ...packages,
});
const KEEPS = ['import { keep } from "box";', "keep(new Cat()).get().feed();"];
const BOX = { "node_modules/box/package.json": manifest("box"), "node_modules/box/index.d.ts": KEEP };

const LAYOUTS = {
  "an index": BOX,
  "`types` and a barrel": {
    "node_modules/box/package.json": manifest("box", { types: "lib/all" }),
    "node_modules/box/lib/all.d.ts": lines('export * from "./other";', 'export * from "./inner";'),
    "node_modules/box/lib/other.d.ts": "export declare const other: 1;",
    "node_modules/box/lib/inner/index.d.ts": 'export * from "../keep.js";',
    "node_modules/box/lib/keep.d.ts": KEEP,
  },
  "conditional exports": {
    "node_modules/box/package.json": manifest("box", { exports: { import: "./out/a.mjs", require: "./out/a.cjs" } }),
    "node_modules/box/out/a.d.mts": KEEP,
  },
  "@types": {
    "node_modules/box/package.json": manifest("box"),
    "node_modules/box/index.js": "exports.keep = () => {};",
    "node_modules/@types/box/package.json": manifest("@types/box"),
    "node_modules/@types/box/index.d.ts": lines(
      "declare namespace box { function keep<T>(value: T): { get(): T }; }",
      "export = box;",
    ),
  },
  "a class that is the whole module": {
    "node_modules/box/package.json": manifest("box"),
    "node_modules/box/index.d.ts": lines("declare class Box { static keep<T>(value: T): { get(): T }; }", "export = Box;"),
  },
  "an ambient module": {
    "node_modules/box/package.json": manifest("box"),
    "node_modules/box/index.d.ts": 'declare module "box" { function keep<T>(value: T): { get(): T }; }',
  },
  "a package that passes another on": {
    "node_modules/box/package.json": manifest("box"),
    "node_modules/box/index.d.ts": 'export { keep } from "@deep/core/sub";',
    "node_modules/box/node_modules/@deep/core/package.json": manifest("@deep/core"),
    "node_modules/box/node_modules/@deep/core/sub.d.ts": KEEP,
  },
};

for (const [layout, files] of Object.entries(LAYOUTS)) {
  test(`a workspace type keeps its members through ${layout}`, async () => {
    const { callersOf } = openInstalled(app(KEEPS, files));
    assert.deepEqual(await callersOf("Cat.feed"), at("main.ts", 3));
    assert.deepEqual(await callersOf("Dog.feed"), []);
  });
}

test("pnpm's links lead to a package, and from there to its own dependencies", async () => {
  const store = "node_modules/.pnpm";
  const root = scratch(
    app(KEEPS, {
      [`${store}/box@1/node_modules/box/package.json`]: manifest("box"),
      [`${store}/box@1/node_modules/box/index.d.ts`]: 'export * from "core";',
      [`${store}/core@1/node_modules/core/package.json`]: manifest("core"),
      [`${store}/core@1/node_modules/core/index.d.ts`]: KEEP,
    }),
  );
  fs.symlinkSync(".pnpm/box@1/node_modules/box", path.join(root, "node_modules/box"));
  fs.symlinkSync("../../core@1/node_modules/core", path.join(root, store, "box@1/node_modules/core"));
  assert.deepEqual(await openInstalled({}, root).callersOf("Cat.feed"), at("main.ts", 3));
});

test("no link and no manifest leads to files outside the packages", async () => {
  const secret = scratch({ "package.json": manifest("box"), "index.d.ts": `/** private words */\n${KEEP}` });
  const places = {
    "a linked package": (root) => fs.symlinkSync(secret, path.join(root, "node_modules/box")),
    "a linked file": (root) => {
      writeFiles(root, { "node_modules/box/package.json": manifest("box") });
      fs.symlinkSync(path.join(secret, "index.d.ts"), path.join(root, "node_modules/box/index.d.ts"));
    },
    "a path in the manifest": (root) =>
      writeFiles(root, { "node_modules/box/package.json": manifest("box", { types: `../../../${path.basename(secret)}` }) }),
  };
  for (const [name, prepare] of Object.entries(places)) {
    const root = scratch(app(KEEPS, { "node_modules/.keep": "" }));
    prepare(root);
    const { client, callersOf } = openInstalled({}, root);
    assert.deepEqual(await callersOf("Cat.feed"), [], name);
    await assert.rejects(client.call("get_symbol", { symbol: "keep" }), /keep/, name);
  }
});

test("installing, upgrading and removing a package show in the next answer", async () => {
  const { root, client, callersOf } = openInstalled(app(KEEPS, {}));
  const advice = async () => (await client.json("status")).notices.join();
  assert.deepEqual(await callersOf("Cat.feed"), []);
  assert.match(await advice(), /not installed for package\.json \(1 package; npm install\)/);
  writeFiles(root, BOX);
  assert.deepEqual(await callersOf("Cat.feed"), at("main.ts", 3));
  assert.equal(await advice(), "");
  writeFiles(root, {
    "node_modules/box/package.json": manifest("box", { version: "2.0.0-next" }),
    "node_modules/box/index.d.ts": "export declare function keep(value: unknown): { get(): string };",
  });
  assert.deepEqual(await callersOf("Cat.feed"), []);
  assert.match(await client.call("get_symbol", { symbol: "keep" }), /box 2\.0\.0-next[^]*value: unknown/);
  fs.rmSync(path.join(root, "node_modules"), { recursive: true });
  await assert.rejects(client.call("get_symbol", { symbol: "keep" }));
});

test("a damaged cache changes no answer", async () => {
  const { root, callersOf } = openInstalled(app(KEEPS, BOX));
  await callersOf("Cat.feed");
  const cache = path.join(process.env.XDG_CACHE_HOME, "graphrag/dependencies");
  const entries = fs.readdirSync(cache, { recursive: true }).map((name) => path.join(cache, name));
  const own = entries.filter((entry) => fs.statSync(entry).isFile() && fs.readFileSync(entry, "latin1").includes(root));
  assert.equal(own.length, 1);
  fs.truncateSync(own[0], fs.statSync(own[0]).size - 8);
  assert.deepEqual(await openInstalled({}, root).callersOf("Cat.feed"), at("main.ts", 3));
});

const WORKERS = app(
  ['import { Worker } from "box";', "export class Feeder extends Worker {", "  onStart() {}", "}", "new Feeder().stop();"],
  {
    "node_modules/box/package.json": manifest("box"),
    "node_modules/box/index.d.ts": lines(
      "/** Runs jobs. */",
      "export declare class Worker {",
      "  /** Called once, before the first job. */",
      "  onStart(delay?: number): void;",
      "  stop(): void;",
      "  private queue;",
      "}",
      "export declare function neverImported(): void;",
    ),
  },
);

test("a method that overrides a package's is known to", async () => {
  const { client } = openInstalled(WORKERS);
  const answer = await client.json("get_symbol", { symbol: "Feeder.onStart" });
  assert.deepEqual(answer.external_supertypes, ["Worker.onStart"]);
  assert.match(answer.reasons[0], /^overrides a library's member/);
});

test("get_symbol describes a package's symbol, which no search finds", async () => {
  const { client } = openInstalled(WORKERS);
  for (const symbol of ["Worker.onStart", "box.Worker.onStart", "box#Worker.onStart"]) {
    const { id, signature, doc, library } = await client.json("get_symbol", { symbol });
    assert.deepEqual(
      { id, signature, doc, version: library.version },
      {
        id: "box#Worker.onStart",
        signature: "onStart(delay?: number): void",
        doc: "Called once, before the first job.",
        version: "1.2.3",
      },
    );
  }
  const { members } = await client.json("get_symbol", { symbol: "Worker" });
  assert.deepEqual(
    members.map(({ name }) => name),
    ["onStart", "stop"],
  );
  for (const symbol of ["stop", "main.ts:6:14"])
    assert.equal((await client.json("get_symbol", { symbol })).id, "box#Worker.stop");
  assert.match(
    await client.call("get_symbol", { symbol: "box.neverImported" }),
    /not in the workspace: from the installed box 1\.2\.3/,
  );
  await assert.rejects(client.call("get_symbol", { symbol: "other.Worker" }));
  assert.doesNotMatch(await client.call("search_code", { query: "neverImported" }), /index\.d\.ts/);
});
