import assert from "node:assert/strict";
import { test } from "node:test";
import { bindSources } from "../support/sources.js";

/**
 * `imports` gives, by importing file and specifier, the file that is meant, or how the import is left unbound. A specifier may start
 * with `require ` or `dynamic `. The files that are meant and the `decoys` are made empty.
 */
async function checkImports(files, imports, decoys = "") {
  const sources = {};
  const wanted = Object.values(imports).flatMap(Object.values);
  for (const path of [...wanted, ...decoys.split(/\s+/)]) if (path.includes(".")) sources[path] = "export {};";
  for (const [path, content] of Object.entries(files))
    sources[path] = typeof content === "string" ? content : JSON.stringify(content);
  const statement = (written) => {
    const [specifier, form] = written.split(" ").reverse();
    return form ? `${form === "require" ? form : "import"}("${specifier}");` : `import "${specifier}";`;
  };
  for (const [path, table] of Object.entries(imports)) sources[path] = Object.keys(table).map(statement).join("\n");
  const { references, reports } = await bindSources(sources);
  const found = (path, index) => {
    const row = references.find(({ file, line, kind }) => file === path && line === index + 1 && kind === "import");
    return row.toFile ?? row.confidence;
  };
  const got = Object.entries(imports).map(([path, table]) => [
    path,
    Object.fromEntries(Object.keys(table).map((written, index) => [written, found(path, index)])),
  ]);
  assert.deepEqual(Object.fromEntries(got), imports);
  return reports;
}

const TOP = { "package.json": { workspaces: ["p/*", "!p/left"] } };

test("conditions are those of the importer's format and project", () =>
  checkImports(
    {
      ...TOP,
      "p/a/package.json": {
        name: "a",
        exports: {
          ".": { "react-server": "./rsc.js", require: "./r.js", import: "./i.js" },
          "./nested": { node: { import: "./ni.js" }, default: "./d.js" },
          "./own": { shop: "./shop.js", default: "./d.js" },
          "./closed": { import: null, default: "./d.js" },
          "./unbuilt": { "@a/source": "./code/u.ts", default: "./dist/u.js" },
          "./modern": { import: "./i.js" },
          "./web": { browser: "./web.js" },
        },
      },
      "node/package.json": {},
      "node/tsconfig.json": { compilerOptions: { module: "NodeNext", customConditions: ["shop"] } },
      "bundled/tsconfig.json": { compilerOptions: { moduleResolution: "bundler" } },
      "site/vite.config.js": `export default { resolve: { conditions: ["browser"] } };`,
    },
    {
      "x.js": {
        a: "p/a/i.js",
        "require a": "p/a/r.js",
        "a/nested": "p/a/ni.js",
        "require a/nested": "p/a/d.js",
        "a/own": "p/a/d.js",
        "a/closed": "unresolved",
        "a/unbuilt": "p/a/code/u.ts",
        "a/web": "unresolved",
        "require a/modern": "unresolved",
      },
      "node/x.ts": { a: "p/a/r.js", "dynamic a": "p/a/i.js", "a/own": "p/a/shop.js" },
      "node/x.mts": { a: "p/a/i.js" },
      "bundled/x.ts": { "a/nested": "p/a/d.js" },
      "bundled/script.js": { "a/nested": "p/a/ni.js" },
      "site/x.js": { "a/web": "p/a/web.js" },
    },
    "p/a/rsc.js",
  ));

test("exports and imports have patterns, lists and closed entries", () =>
  checkImports(
    {
      ...TOP,
      "p/a/package.json": {
        name: "a",
        exports: {
          "./f/*": "./any/*.js",
          "./f/*.js": "./scripts/*.js",
          "./f/secret/*": null,
          "./list": ["bad:target", { worker: "./w.js" }, "./l.js"],
          "./out": "../b/main.js",
          "./twice/*": "./t/*/*.js",
        },
        imports: { "#b": "b", "#b/*": { node: "b/*" }, "#fs": "fs", "#in/*": "./any/*.js", "#gone": null },
      },
      "p/a/inner/package.json": { type: "module" },
      "p/b/package.json": { name: "b", main: "main.js", module: "esm.js", typesVersions: { "*": { v: ["typed/v.ts"] } } },
      "old/tsconfig.json": { compilerOptions: { moduleResolution: "node" } },
    },
    {
      "x.js": {
        "a/f/one": "p/a/any/one.js",
        "a/f/one.js": "p/a/scripts/one.js",
        "a/f/secret/key": "unresolved",
        "a/f/../l": "unresolved",
        "a/list": "p/a/l.js",
        "a/out": "unresolved",
        "a/l.js": "unresolved",
        "a/twice/q": "p/a/t/q/q.js",
        "require b": "p/b/main.js",
        "b/v": "p/b/typed/v.ts",
      },
      "old/x.ts": { "a/l.js": "p/a/l.js" },
      "p/a/x.js": {
        "a/list": "p/a/l.js",
        "#b": "p/b/esm.js",
        "#b/part.js": "p/b/part.js",
        "#fs": "external",
        "#in/one": "p/a/any/one.js",
        "#gone": "unresolved",
      },
      "p/a/inner/x.js": { "#in/one": "external" },
    },
    "p/a/any/secret/key.js p/a/w.js",
  ));

test("a dependency may go by another name, and a release is not the workspace's source", () =>
  checkImports(
    {
      "package.json": { pnpm: { overrides: { patched: "link:./forks/patched" } } },
      "pnpm-workspace.yaml": `packages: [p/*, "!p/left"]\ncatalog: { listed: "npm:@s/a@^2" }\ncatalogs: { old: { "@s/a": ^1.0.0 } }`,
      "p/a/package.json": { name: "@s/a", version: "2.1.0" },
      "p/left/package.json": { name: "left" },
      "p/web/fixture/package.json": { name: "@s/a" },
      "p/web/package.json": {
        dependencies: {
          ...{ one: "workspace:@s/a@*", two: "workspace:../a", three: "link:../a", four: "file:../a", five: "npm:@s/a@^2.0.0" },
          ...{
            six: "workspace:p/a",
            listed: "catalog:",
            previous: "npm:@s/a@1",
            left: "^1",
            patched: "^1",
            "@s/a": "workspace:^",
          },
        },
      },
      "p/old/package.json": { dependencies: { "@s/a": "catalog:old" } },
      "p/git/package.json": { dependencies: { "@s/a": "github:s/a" } },
      "p/swap/package.json": { dependencies: { "@s/a": "npm:other@2" } },
    },
    {
      "p/web/x.js": {
        ...Object.fromEntries("one two three four five six listed @s/a".split(" ").map((name) => [name, "p/a/index.js"])),
        previous: "external",
        left: "external",
        patched: "forks/patched/index.js",
      },
      "p/old/x.js": { "@s/a": "external" },
      "p/git/x.js": { "@s/a": "external" },
      "p/swap/x.js": { "@s/a": "external" },
    },
    "p/left/index.js p/web/fixture/index.js",
  ));

test("a file is compiled under the project that lists it", () => {
  const mapping = (target) => ({ paths: { "=/*": [target] } });
  return checkImports(
    {
      "tsconfig.json": { files: [], references: [{ path: "./tsconfig.a.json" }, { path: "./more" }] },
      "tsconfig.a.json": { include: ["a/**/*"], exclude: ["**/*.spec.ts"], compilerOptions: mapping("./a/*") },
      "more/tsconfig.json": { files: [], references: [{ path: "./specs.json" }] },
      "more/specs.json": { include: ["../**/*.spec.ts"], files: ["../a2/one.ts"], compilerOptions: mapping("../specs/*") },
      "a/nested/tsconfig.json": { include: ["src"], compilerOptions: mapping("./src/*") },
    },
    {
      "a/x.ts": { "=/log": "a/log.ts", "=/only": "external" },
      "a/x.spec.ts": { "=/log": "specs/log.ts", "=/only": "specs/only.ts" },
      "a2/one.ts": { "=/log": "specs/log.ts" },
      "a/nested/src/x.ts": { "=/log": "a/nested/src/log.ts" },
      "a/nested/x.ts": { "=/log": "a/log.ts" },
    },
  );
});

test("options come through lists of bases and packages, and suffixes choose a platform's file", () =>
  checkImports(
    {
      ...TOP,
      "p/config/package.json": { name: "config", exports: { "./app": "./bases/app.json" } },
      "p/config/bases/app.json": { compilerOptions: { paths: { "own/*": ["${configDir}/src/*"], "base/*": ["./*"] } } },
      "first.json": { compilerOptions: { baseUrl: "lib", moduleSuffixes: [".ios", ""], paths: { "own/*": ["*"] } } },
      "p/app/tsconfig.json": { extends: ["../../first", "config/app"], compilerOptions: { baseUrl: null } },
      "all/tsconfig.json": { compilerOptions: { baseUrl: ".", paths: { "*": ["*"] } } },
    },
    {
      "p/app/x.ts": {
        "own/a": "p/app/src/a.ts",
        "base/b": "p/config/bases/b.ts",
        c: "external",
        "./tap": "p/app/tap.ios.ts",
        "./tap.js": "p/app/tap.ios.ts",
        "./pad": "p/app/pad/index.ios.tsx",
      },
      "all/x.ts": { util: "external", utils: "all/utils.ts" },
    },
    "lib/a.ts lib/c.ts p/app/tap.ts p/app/tap.android.ts all/util.ts",
  ));

test("Deno's import maps, scopes and members", () =>
  checkImports(
    {
      "deno.jsonc": {
        workspace: ["./m/*"],
        imports: { "@/": "./", "u/": "./u/", "u/deep/": "./d/", short: "jsr:@s/a@^1", z: "npm:zod@3", "./was.ts": "./is.ts" },
        scopes: { "./legacy/": { "u/": "./old/" }, "./one.ts": { "u/": "./old/" } },
      },
      "m/a/deno.json": {
        name: "@s/a",
        version: "1.2.0",
        exports: { ".": "./mod.ts", "./b": "./b.ts" },
        imports: { "u/": "./u/" },
      },
      "apart/deno.json": { importMap: "maps/map.json" },
      "apart/maps/map.json": { imports: { k: "./k.ts" } },
    },
    {
      "x.ts": {
        "@/is.ts": "is.ts",
        "./was.ts": "is.ts",
        "u/a.ts": "u/a.ts",
        "u/deep/a.ts": "d/a.ts",
        "@s/a": "m/a/mod.ts",
        "short/b": "m/a/b.ts",
        "jsr:@s/a@1/b": "m/a/b.ts",
        "jsr:@s/a@2": "external",
        "@s/a/mod.ts": "unresolved",
        z: "external",
      },
      "one.ts": { "u/a.ts": "old/a.ts" },
      "legacy/x.ts": { "u/a.ts": "old/a.ts" },
      "m/a/x.ts": { "u/a.ts": "m/a/u/a.ts", "@/is.ts": "is.ts" },
      "apart/x.ts": { k: "apart/maps/k.ts", "u/a.ts": "external" },
    },
    "was.ts",
  ));

test("the aliases of bundlers are read from their configuration", () =>
  checkImports(
    {
      "vite/package.json": {},
      "vite/vite.config.ts": `
        import { resolve } from "node:path";
        import { fileURLToPath, URL } from "node:url";
        import { shared } from "./aliases";
        const at = (path: string) => resolve(import.meta.dirname, path);
        export default defineConfig(({ mode }) => {
          const alias = [
            { find: "@", replacement: fileURLToPath(new URL("./client", import.meta.url)) },
            { find: /^~(.+)\\.x$/, replacement: at("client") + "/$1" },
            { find: "top", replacement: "/client/a" },
            { find: "either", replacement: mode ? at("client/a") : at("src/a") },
            { find: "path", replacement: at("client/a") },
            ...shared,
          ];
          return { resolve: { alias }, test: { alias: { "@": at("fakes") } } } satisfies UserConfig;
        });`,
      "vite/aliases.ts":
        "export const shared = ['one', 'two'].map((name) => ({ find: name, replacement: `${__dirname}/s/${name}` }));",
      "pack/package.json": { dependencies: { left: "1" } },
      "pack/config/paths.js": `const path = require("path"); module.exports = { code: path.resolve(__dirname, "../code") };`,
      "pack/config/webpack.base.js": `
        const path = require("path");
        const paths = require("./paths");
        const base = { only$: path.join(paths.code, "only.js"), no: false, split: path.resolve("code/a") };
        module.exports = { resolve: { modules: ["node_modules", paths.code], alias: { ...base, any: [paths.code + "/no", paths.code] } } };`,
      "pack/webpack.server.js": `module.exports = { resolve: { alias: { split: __dirname + "/code/only" } } };`,
      "made/vite.config.js": `import { make } from "./shared.js"; export default make({ resolve: { alias: { l: "/l" } } });`,
      "made/shared.js": `import own from "./vite.config.js";
        export const make = (more) => merge({ resolve: { alias: { k: import.meta.dirname + "/k" } } }, more, own, own);`,
      "roll/rollup.config.mjs": `import alias from "@rollup/plugin-alias";
        export default [{ plugins: [alias({ entries: { k: new URL("k", import.meta.url).pathname } })] }];`,
      "vue/vue.config.js": `const { join } = require("path");
        function at(name) { return join(__dirname, name); }
        module.exports = { chainWebpack(config) { config.resolve.alias.set("k", at("k")).set("l", at("l")); } };`,
      "next/next.config.js": `module.exports = withPlugin({ webpack: (c) => { c.resolve.alias["k"] = __dirname + "/k"; return c; } });`,
      "desk/electron.vite.config.js": `import { resolve } from "path";
        export default { main: { resolve: { alias: { k: resolve("m") } } }, renderer: { resolve: { alias: { k: resolve("r") } } } };`,
    },
    {
      "vite/client/x.ts": {
        "@/a": "vite/client/a.ts",
        "@other/a": "external",
        "~a.x": "vite/client/a.ts",
        top: "vite/client/a.ts",
        either: "external",
        path: "vite/client/a.ts",
        two: "vite/s/two.ts",
      },
      "vite/server/x.ts": { path: "external" },
      "vite/client/x.test.ts": { "@/a": "vite/fakes/a.ts", one: "vite/s/one.ts" },
      "pack/x.js": {
        only: "pack/code/only.js",
        "only/more": "external",
        "any/a": "pack/code/a.js",
        a: "pack/code/a.js",
        no: "external",
        left: "external",
        util: "external",
        split: "unresolved",
      },
      "made/x.js": { k: "made/k.js", l: "made/l.js" },
      "roll/x.js": { "k/a": "roll/k/a.js", top: "external" },
      "vue/x.js": { k: "vue/k.js", l: "vue/l.js" },
      "next/x.js": { k: "next/k.js" },
      "desk/src/main/x.js": { k: "desk/m.js" },
      "desk/src/renderer/x.js": { k: "desk/r.js" },
    },
    "vite/src/a.ts pack/code/left.js pack/code/util.js pack/code/no.js",
  ));

test("the aliases of Jest, Babel, SvelteKit and Nuxt", () =>
  checkImports(
    {
      "jest/package.json": {
        dependencies: { http2client: "1" },
        jest: { rootDir: "code", moduleNameMapper: { "^at/(.*)$": "<rootDir>/$1", "^http2client$": "<rootDir>/fake.js" } },
      },
      "babel/package.json": {},
      "babel/.babelrc": {
        plugins: [["module-resolver", { root: ["./code"], alias: { k: "./code/k", "^x-(.+)": "./code/\\1" } }]],
      },
      "kit/svelte.config.js": `const config = { kit: { files: { lib: "own" }, alias: { $k: "src/k", "$all/*": "src/*" } } }; export default config;`,
      "nuxt/nuxt.config.ts": `export default defineNuxtConfig({ srcDir: "client/", alias: { k: "~/k" } });`,
    },
    {
      "jest/x.test.js": { "at/a": "jest/code/a.js", http2client: "jest/code/fake.js" },
      "jest/x.js": { "at/a": "jest/code/a.js", http2client: "external" },
      "babel/deep/x.js": { "k/a": "babel/code/k/a.js", "x-b": "babel/code/b.js", b: "babel/code/b.js" },
      "kit/src/x.js": { "$k/a": "kit/src/k/a.js", "$all/k/a": "kit/src/k/a.js", "$lib/a": "kit/own/a.js" },
      "nuxt/client/x.ts": { "~/a": "nuxt/client/a.ts", "~~/a": "nuxt/a.ts", k: "nuxt/client/k.ts", "#imports": "external" },
    },
    "kit/src/lib/a.js",
  ));

test("a configuration that loops, doubles or holds a slow pattern costs only its own aliases", async () => {
  const reports = await checkImports(
    {
      "vite.config.js": `
        const a = b, b = a, twice = (x) => [x, x], again = (x) => again(x);
        export default { resolve: { alias: [{ find: "k", replacement: "/k" }, { find: /(a+)+$/, replacement: "/k" },
          { find: "loop", replacement: a }, again(1), ${"twice(".repeat(40)}{}${")".repeat(40)}] } };`,
    },
    { "x.js": { k: "k.js", loop: "external", [`${"a".repeat(60)}b`]: "external" } },
  );
  assert.match(reports[0].reason, /\(a\+\)\+\$\/ that is not applied: it may take too long/);
});
