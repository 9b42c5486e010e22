import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: conf.ts
  export const ROOT: string = "/api";
  export enum Path { Cats = "cats" }
  export const paths = { home: ROOT + "/home", on: true } as const;
  export async function under(path: string): Promise<string> { return \`\${ROOT}\${path}\`; }
  // file: main.ts
  import { ROOT, Path, paths, under } from "./conf";
  class Shop {
    private url!: string;
    constructor(readonly base: string) {}
    setUp() { this.url = ROOT + "/" + Path.Cats; }
    run(id: string) { probe(\`\${this.url}/\${id}\`); }
  }
  probe(await under("/x"));
  probe(new Shop("/shop").base);
  let url = ROOT;
  url += "/a";
  probe(url);
  if (url) url = url + "/b";
  probe(url);
  const few = ["/a", "/b"];
  probe([...few, "/c"]);
  for (const path of few) probe(path);
  probe({ ...{ on: false }, ...paths, extra: 'it\\'s' });
  const { home, missing = "/m" } = paths;
  const key = "home";
  probe([home, missing, paths[key], process.env.BASE ?? "/d"]);`);
  assert.deepEqual(values, [
    '"/api/cats/{parameter}"',
    '"/api/x"',
    '"/shop"',
    '"/api/a"',
    '"/api/a" | "/api/a/b"',
    '["/a", "/b", "/c"]',
    '"/a" | "/b"',
    '{on: true, home: "/api/home", extra: "it\'s"}',
    '["/api/home", "/m", "/api/home", <process.env.BASE> | "/d"]',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: pages.js
  module.exports = require("express").Router();
  // file: web.ts
  export { Router as Pages } from "express";
  // file: main.ts
  import express, { type Express } from "express";
  import * as http from "node:http";
  import { EventEmitter } from "events";
  import { Pages } from "./web";
  probe(express.Router);
  probe(express().get);
  probe(http.createServer);
  probe(Pages);
  probe(require("./pages").get);
  probe(fetch);
  let app: Express;
  probe(app.use);
  class Bus extends EventEmitter { run() { probe(this.emit); } }`);
  assert.deepEqual(values, [
    "<express.Router>",
    "<express.get>",
    "<http.createServer>",
    "<express.Router>",
    "<express.Router.get>",
    "<fetch>",
    "<express.Express.use>",
    "<events.EventEmitter.emit>",
  ]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: main.ts
  import { Controller, Get, Inject, UseGuards } from "@nestjs/common";
  class Guard {}
  @Controller({ path: "cats" })
  export class Cats {
    @Inject("db") db;
    @Get([":id", "one"]) @UseGuards(Guard)
    find(@Inject() id: string) {}
  }`);
  assert.deepEqual(annotations, [
    'Cats: <@nestjs/common.Controller>({path: "cats"})',
    'db: <@nestjs/common.Inject>("db")',
    'find: <@nestjs/common.Get>([":id", "one"])',
    "find: <@nestjs/common.UseGuards>(class Guard)",
    "id: <@nestjs/common.Inject>()",
  ]);
});
