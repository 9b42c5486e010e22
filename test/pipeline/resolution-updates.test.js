import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";

const json = JSON.stringify;
const aliasTo = (target) => `export const alias = { k: __dirname + "/${target}" };`;
const project = (include) => json({ include, compilerOptions: { paths: { k: ["./a.ts"] } } });

/** Each changes an edge of the file that it is listed with, which is never itself edited. */
const EDITS = [
  ["web/main.ts", { "web/vite.config.ts": `import { alias } from "./aliases"; export default { resolve: { alias } };` }],
  ["web/main.ts", { "web/aliases.ts": aliasTo("b") }],
  ["web/main.ts", { "web/vite.config.ts": `export default { resolve: { alias: { k: "/a" } } };` }],
  ["web/main.ts", { "web/vite.config.ts": "export default {};" }],
  [
    "web/main.ts",
    { "web/tsconfig.app.json": project(["main.ts"]), "web/tsconfig.json": json({ references: [{ path: "tsconfig.app.json" }] }) },
  ],
  ["web/main.ts", { "web/deno.json": json({ imports: { k: "./b.ts" } }) }],
  ["go/app/main.go", { "go/go.work": "use ./app\nreplace y.test/lib => ./fake\n" }],
  ["cs/Base.cs", { "cs/Job.cs": "class Job : Middle, IRun {}" }],
  ["cs/Base.cs", { "cs/Middle.cs": "class Middle : Base { public new void Run() {} }" }],
  ["cs/Base.cs", { "cs/Middle.cs": "class Middle : Base {} class Other : Base {}" }],
  ["cs/Base.cs", { "cs/Job.cs": "class Job : Middle {}" }],
];

test("edits to what steers resolution reach the files that depend on it", async () => {
  const root = scratch({
    "web/package.json": "{}",
    "web/aliases.ts": aliasTo("a"),
    "web/a.ts": "export function run() {}",
    "web/b.ts": "export function run() {}",
    "web/main.ts": `import { run } from "k";\nrun();`,
    "go/app/go.mod": "module x.test/app\nrequire y.test/lib v1.0.0\n",
    "go/app/main.go": `package main\nimport "y.test/lib"\nfunc main() { lib.Do() }\n`,
    "go/fake/go.mod": "module z.test/fake\n",
    "go/fake/lib.go": "package lib\nfunc Do() {}\n",
    "cs/Base.cs": "class Base { public void Run() {} }",
    "cs/IRun.cs": "interface IRun { void Run(); }",
    "cs/Middle.cs": "class Middle : Base {}",
  });
  const settings = resolveSettings({ workspace: root });
  const indexer = new Indexer(settings, Store.inMemory());
  await indexer.update("all");
  const targetsIn = (file) => {
    const { graph } = indexer;
    return [...graph.file(file).symbols].flatMap((symbol) =>
      graph.referencesFrom(symbol).map(({ to }) => to >= 0 && graph.symbol(to).id),
    );
  };
  for (const [reader, files] of EDITS) {
    const before = targetsIn(reader);
    writeFiles(root, files);
    await indexer.update(Object.keys(files));
    assert.notDeepEqual(targetsIn(reader), before, json(files));
    assert.deepEqual(await differencesFromFresh(indexer, settings), [], json(files));
  }
  await indexer.close();
});
