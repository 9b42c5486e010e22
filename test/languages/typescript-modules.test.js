import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("barrels pass on renamed, default and star exports", () =>
  checkBindings(`
    // file: tide/height.ts
    function /*def height*/estimate() {}
    function /*def other*/heightAt() {}
    export { estimate as heightAt, heightAt as estimate };
    // file: tide/phase.ts
    export default function /*def phase*/computePhase() {}
    export function /*def age*/age() {}
    export class Map { get() {} }
    // file: tide/index.ts
    export { heightAt as levelAt, estimate } from "./height.js";
    export { default as moonPhase } from "./phase";
    export * from "./phase";
    export * as heights from "./height";
    new Map()./*calls external*/get();
    // file: tide/chart.ts
    import { /*imports height*/levelAt, moonPhase, age, heights, estimate } from "/*imports file:tide/index.ts*/.";
    import /*imports phase*/phase, * as all from "./phase";
    import { lost } from "/*imports unresolved*/./lost";
    import { readFile } from "/*imports external*/node:fs";
    /*calls height*/levelAt(); /*calls other*/estimate(); /*calls phase*/moonPhase(); /*calls age*/age();
    heights./*calls height*/heightAt(); /*calls phase*/phase(); all./*calls age*/age();
    /*calls unresolved*/lost(); /*calls external*/readFile();
    const late = async () => (await import("./phase"))./*calls age*/age();
    // file: decoy.ts
    export function levelAt() {}
    export function lost() {}
    export function readFile() {}
  `));

test("default exports of expressions, and export =", () =>
  checkBindings(`
    // file: a.ts
    export /*def arrow*/default () => 1;
    // file: b.ts
    export default { /*def run*/run() {} };
    // file: c.ts
    class /*def c*/C { /*def go*/go() {} }
    export = C;
    // file: d.ts
    export default class { /*def stop*/stop() {} }
    // file: main.ts
    import a from "./a";
    import b from "./b";
    import C = require("./c");
    import D from "./d";
    /*calls arrow*/a(); b./*calls run*/run(); new /*calls c*/C()./*calls go*/go(); new D()./*calls stop*/stop();
    let typed: /*type c*/C;
    let inline: import("./d").default;
    inline./*calls stop*/stop();
  `));

test("tsconfig gives paths and baseUrl through extends and references", () =>
  checkBindings(`
    // file: config/base.json
    { "compilerOptions": { "baseUrl": "../app/src", /* a comment */ "paths": { "@ui/*": ["missing/*", "widgets/*"], }, } }
    // file: app/tsconfig.json
    { "references": [{ "path": "./tsconfig.app.json" }] }
    // file: app/tsconfig.app.json
    { "extends": "../config/base" }
    // file: app/src/widgets/button.tsx
    export function /*def button*/button() {}
    // file: app/src/util/index.ts
    export function /*def util*/util() {}
    // file: app/src/deep/main.ts
    import { button } from "@ui/button";
    import { util } from "util/index";
    /*calls button*/button(); /*calls util*/util();
    // file: elsewhere/main.ts
    import { button } from "@ui/button";
    /*calls external*/button();
  `));

test("workspace packages lead from their built entry points back to sources", () =>
  checkBindings(`
    // file: package.json
    { "workspaces": ["packages/*"] }
    // file: packages/core/package.json
    { "name": "@shop/core", "imports": { "#money": "./out/money.js" },
      "exports": { ".": { "types": "./out/main.d.ts", "import": "./out/main.js" }, "./tax/*": "./out/taxes/*.js" } }
    // file: packages/core/tsconfig.json
    { "compilerOptions": { "outDir": "out", "rootDir": "code" } }
    // file: packages/core/code/main.ts
    import { round } from "#money";
    import { vat } from "@shop/core/tax/eu";
    export function /*def total*/total() { /*calls round*/round(); /*calls vat*/vat(); }
    // file: packages/core/code/money.ts
    export function /*def round*/round() {}
    // file: packages/core/code/taxes/eu.ts
    export function /*def vat*/vat() {}
    // file: packages/log/package.json
    { "name": "log", "main": "dist/cjs/index.js" }
    // file: packages/log/src/index.ts
    export function /*def log*/log() {}
    // file: fixtures/react/package.json
    { "name": "react" }
    // file: fixtures/react/index.js
    export function useState() {}
    // file: packages/web/package.json
    { "name": "web", "dependencies": { "@shop/core": "workspace:*", "log": "^1.0.0", "react": "^18.0.0" } }
    // file: packages/web/src/page.ts
    import { total } from "@shop/core";
    import { log } from "log";
    import { useState } from "react";
    import { title } from "@/title";
    /*calls total*/total(); /*calls log*/log(); /*calls external*/useState(); /*calls title*/title();
    // file: packages/web/src/title.ts
    export function /*def title*/title() {}
  `));

test("a malformed or circular tsconfig is reported and gives what it can", async () => {
  const { reports } = await checkBindings(
    `
    // file: tsconfig.json
    { "extends": ["./other.json", "./other.json", "./other.json"], "compilerOptions": { "paths": { "lib": ["./x.ts"], "odd": 3 } "strict": true } }
    // file: other.json
    { "extends": ["./tsconfig.json", "./tsconfig.json", "./tsconfig.json"] }
    // file: x.ts
    export function /*def x*/x() {}
    // file: main.ts
    import { x } from "lib";
    import "odd";
    /*calls x*/x();
  `,
    { allowProblems: true },
  );
  assert.deepEqual(
    reports.map(({ path }) => path),
    ["tsconfig.json"],
  );
});

test("imports of other sorts of file lead to those files", () =>
  checkBindings(`
    // file: main.ts
    import "/*imports file:look.css*/./look.css";
    import data from "/*imports file:data.json*/./data.json";
    import Card from "/*imports file:Card.vue*/./Card.vue";
    // file: look.css
    .card { color: red }
    // file: data.json
    { "a": 1 }
    // file: Card.vue
    <template><div /></template>
  `));

test("namespaces merge with each other, and with functions, classes and interfaces", () =>
  checkBindings(`
    // file: shapes.ts
    export function /*def make*/shape(): shape.Options { return null!; }
    export namespace shape { export interface /*def options*/Options { /*def check*/check(): void } }
    export namespace shape { export function /*def unit*/unit() { /*calls hidden*/hidden(); } function /*def hidden*/hidden() {} }
    export namespace A.B { export const /*def deep*/deep = () => 1; }
    export interface Box { /*def open*/open(): void }
    export interface Box { /*def shut*/shut(): void }
    export declare namespace Box { interface Lid { /*def lift*/lift(): void } }
    // file: more.ts
    import "./shapes";
    declare module "./shapes" { interface Box { /*def wrap*/wrap(): void } }
    // file: main.ts
    import { shape, A, type Box } from "./shapes";
    import deep = A.B.deep;
    /*calls make*/shape()./*calls check*/check(); shape./*calls unit*/unit(); shape./*calls none*/hidden(); /*calls deep*/deep();
    function use(box: Box, lid: Box.Lid, options: shape./*type options*/Options) {
      box./*calls open*/open(); box./*calls shut*/shut(); box./*calls wrap*/wrap(); lid./*calls lift*/lift();
    }
  `));

test("scripts share their globals, and modules do not", () =>
  checkBindings(`
    // file: a.ts
    function /*def greet*/greet() {}
    namespace App { export class /*def view*/View {} }
    // file: b.ts
    namespace App { export function /*def start*/start() { new /*calls view*/View(); } }
    /*calls greet*/greet(); App./*calls start*/start(); /*calls none*/secret();
    // file: module.ts
    export function secret() {}
    declare global { interface Array<T> { /*def last*/last(): T } function /*def track*/track(): void }
    // file: vendor.d.ts
    declare module "vendor" { export function /*def vend*/vend(): void }
    // file: main.ts
    import { vend } from "vendor";
    import vendor from "vendor";
    vendor./*calls vend*/vend();
    /*calls vend*/vend(); /*calls track*/track();
    [new App.View()]./*calls last*/last();
  `));

test("a script that no project takes and nothing pulls in has no part in the compiled code", () =>
  checkBindings(`
    // file: tsconfig.json
    { "include": ["src"], "exclude": ["src/**/stubs"], "compilerOptions": { "typeRoots": ["./typings"] } }
    // file: tsconfig.e2e.json
    { "include": ["e2e"] }
    // file: src/stubs/core.d.ts
    declare class Array<T> { push(item: T): void }
    declare class /*def map*/Map { get(): void }
    declare function /*def hidden*/hidden(): /*type map*/Map;
    // file: typings/a/index.d.ts
    declare function /*def rooted*/rooted(): void;
    // file: types/referred.d.ts
    interface Array<T> { /*def last*/last(): T }
    // file: setup/index.ts
    function /*def imported*/imported() {}
    // file: e2e/globals.d.ts
    declare function /*def other*/other(): void;
    // file: src/main.ts
    /// <reference path="../types/referred.d.ts" />
    import "../setup";
    [1]./*calls none*/push(2); new /*calls none*/Map()./*calls none*/get(); /*calls none*/hidden();
    [1]./*calls last*/last(); /*calls rooted*/rooted(); /*calls imported*/imported(); /*calls other*/other();
    // file: tool.ts
    export const made = [/*calls hidden*/hidden(), new /*calls none*/Map()];
  `));

test("the code behind a declaration file implements it", () =>
  checkBindings(`
    // file: cart.d.ts
    export function /*def total*/total(): number;
    export class Cart { /*def add*/add(): void }
    // file: cart.js
    export function /*overrides total*/total() { return 1; }
    export class Cart { /*overrides add*/add() {} }
    // file: main.ts
    import { total } from "./cart.js";
    /*calls total*/total();
  `));

test("pnpm's packages are read as YAML, and its other lists are no globs", () =>
  checkBindings(`
    // file: pnpm-workspace.yaml
    packages: ["{apps,libs}/*"]
    onlyBuiltDependencies:
      - sharp
    // file: libs/log/package.json
    { "name": "log" }
    // file: libs/log/index.ts
    export function /*def log*/log() {}
    // file: sharp/package.json
    { "name": "sharp" }
    // file: sharp/index.ts
    export function resize() {}
    // file: apps/web/package.json
    { "name": "web", "dependencies": { "log": "^1.0.0", "sharp": "^1.0.0" } }
    // file: apps/web/page.ts
    import { log } from "log";
    import { resize } from "sharp";
    /*calls log*/log();
    /*calls external*/resize();`));
