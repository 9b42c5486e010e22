// The routes of JavaScript's server frameworks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

test("Express composes mounts across modules, with the middleware that comes before", async () => {
  const { routes, requests } = await linksIn(`
  // file: hives.js
  const hives = require("express").Router();
  const { guard, caught } = require("./steps");
  const views = require("./views");
  function late(request, response, next) {}
  hives.route("/:code").get(views.show).delete([guard("keeper"), caught(async () => {})]);
  hives.use(late);
  hives.post("/", views.add);
  module.exports = hives;
  // file: views.js
  const { caught } = require("./steps");
  exports.show = caught(async () => {});
  exports.add = function () {};
  // file: steps.js
  exports.caught = (run) => (request, response, next) => run(request).catch(next);
  exports.guard = (role) => require("passport").authenticate(role);
  // file: health.js
  module.exports = (server) => { server.route("/health").get(() => {}); };
  // file: decoy.js
  const app = new Map();
  app.get("/key", () => {});
  exports.warm = (router) => router.get("/cached", () => {});
  // file: main.js
  const web = require("express")();
  function log(request, response, next) {}
  function failed(error, request, response, next) {}
  web.use("/v1", log, failed);
  web.use(process.env.ROOT || "/v1", require("./hives"));
  web.use(process.env.OTHER, require("./hives"));
  web.get("port");
  require("./health")(web);
  module.exports = web;
  // file: test/hives.test.js
  const request = require("supertest");
  const web = require("../main");
  it("shows", () => request(web).get("/v1/7").expect(200));`);
  assert.deepEqual(routes, [
    "DELETE /v1/:code -> inline [log, guard, caught]",
    "DELETE {?}/:code -> DELETE /:code [guard, caught]",
    "GET /health -> inline",
    "GET /v1/:code -> show [log, caught]",
    "GET {?}/:code -> show [caught]",
    "POST /v1 -> add [log, late]",
    "POST {?} -> add [late]",
  ]);
  assert.deepEqual(requests, ["shows -> http GET /v1/:code"]);
});

test("each item of a table of routes keeps its own path and router", async () => {
  const { routes } = await linksIn(`
  // file: main.ts
  import express, { Router } from "express";
  const app = express(), bees = Router(), wasps = Router();
  function bee() {}
  function wasp() {}
  bees.get("/", bee);
  wasps.get("/", wasp);
  const table = [{ path: "/bees", router: bees }, { path: "/wasps", router: wasps }];
  table.forEach((row) => app.use("/a" + row.path, row.router));
  for (const { path, router } of table) app.use("/b" + path, router);`);
  assert.deepEqual(routes, ["GET /a/bees -> bee", "GET /a/wasps -> wasp", "GET /b/bees -> bee", "GET /b/wasps -> wasp"]);
});

test("a router may be a field of an interface, or of an object of options", async () => {
  const { routes } = await linksIn(`
  // file: main.ts
  import express, { Application, Router } from "express";
  interface Part { router: Router }
  function show() {}
  class Bees implements Part { router = Router(); constructor() { this.router.get("/bees", show); } }
  function load({ app }: { app: Application }, parts: Part[]) {
    app.get("/up", show);
    parts.forEach((part) => app.use("/v1", part.router));
  }
  load({ app: express() }, [new Bees()]);`);
  assert.deepEqual(routes, ["GET /up -> show", "GET /v1/bees -> show"]);
});

test("Fastify's plugins take prefixes and keep their hooks, unless they are shared", async () => {
  const { routes, requests } = await linksIn(`
  // file: auth.ts
  import fp from "fastify-plugin";
  declare module "fastify" { interface FastifyInstance { signedIn: () => void } }
  function trace() {}
  function signedIn() {}
  export default fp(async (server) => { server.addHook("onRequest", trace); server.decorate("signedIn", signedIn); });
  // file: jars.ts
  import type { FastifyPluginAsync } from "fastify";
  function weigh() {}
  function fill() {}
  const jars: FastifyPluginAsync = async (server) => {
    server.addHook("preHandler", weigh);
    server.withTypeProvider().route({ method: ["PUT", "POST"], url: "/:id", onRequest: [server.signedIn], handler: fill });
  };
  export default jars;
  // file: main.ts
  import Fastify from "fastify";
  export const app = Fastify();
  app.register(import("./auth.js"), { prefix: "/ignored" });
  app.register(async (api) => { api.register(import("./jars.js"), { prefix: "/jars" }); api.get("/up", {}, () => 1); }, { prefix: "/api" });
  // file: main.test.ts
  import { app } from "./main.js";
  test("fills", () => app.inject({ method: "PUT", url: "/api/jars/3" }));
  test("is up", () => app.inject().get("/api/up"));
  import type { FastifyInstance } from "fastify";
  function ping(this: FastifyInstance) { return this.inject("/api/up"); }`);
  assert.deepEqual(routes, [
    "GET /api/up -> inline [trace]",
    "POST /api/jars/:id -> fill [trace, weigh, signedIn]",
    "PUT /api/jars/:id -> fill [trace, weigh, signedIn]",
  ]);
  assert.deepEqual(requests, ["fills -> http PUT /api/jars/:id", "is up -> http GET /api/up", "ping -> http GET /api/up"]);
});

test("Fastify's autoload takes prefixes and hooks from folders", async () => {
  const { routes } = await linksIn(`
  // file: app.js
  const path = require("node:path");
  const AutoLoad = require("@fastify/autoload");
  module.exports = async function (server) {
    server.register(AutoLoad, { dir: path.join(__dirname, "routes"), autoHooks: true, routeParams: true, options: { prefix: "/v1" } });
  };
  // file: routes/root.js
  module.exports = async (server) => server.get("/", () => 1);
  // file: routes/named.js
  module.exports = async (server) => server.get("/", () => 1);
  module.exports.autoPrefix = "/other";
  // file: routes/jars/_id/index.js
  module.exports = async (server) => server.get("/lid", () => 1);
  // file: routes/jars/_id/unused.js
  module.exports = async (server) => server.get("/unused", () => 1);
  // file: routes/jars/_id/autohooks.js
  function check() {}
  module.exports = async (server) => server.addHook("onRequest", check);`);
  assert.deepEqual(routes, ["GET /v1 -> inline", "GET /v1/jars/:id/lid -> inline [check]", "GET /v1/other -> inline"]);
});

test("Koa's routers nest, and take a prefix either way", async () => {
  const { routes } = await linksIn(`
  // file: main.js
  import Koa from "koa";
  import Router from "@koa/router";
  import mount from "koa-mount";
  function timed() {}
  function show() {}
  const api = new Router({ prefix: "/api" }), combs = new Router(), admin = new Router();
  combs.prefix("/combs");
  combs.get("comb", "/:id", show).del("/:id", timed, show);
  admin.get("/", show);
  api.use("/v2", combs.routes(), combs.allowedMethods());
  new Koa().use(api.routes()).use(mount("/admin", admin.routes()));`);
  assert.deepEqual(routes, ["DELETE /api/v2/combs/:id -> show [timed]", "GET /admin -> show", "GET /api/v2/combs/:id -> show"]);
});

test("Hono's applications nest, and each call of a factory makes another", async () => {
  const { routes, requests } = await linksIn(`
  // file: main.ts
  import { Hono } from "hono";
  import { OpenAPIHono, createRoute } from "@hono/zod-openapi";
  function make() { return new OpenAPIHono(); }
  function auth() {}
  function list() {}
  function add() {}
  const bees = make().get("/all", list).post(add);
  const wasps = make().openapi(createRoute({ method: "put", path: "/{id}", middleware: [auth] }), add);
  export const app = new Hono().basePath("/api");
  app.use("/bees/*", auth);
  app.route("/bees", bees).route("/wasps", wasps);
  app.on(["PURGE"], "/cache", list);
  // file: main.test.ts
  import { app } from "./main";
  test("adds", () => app.request("/api/bees/all", { method: "POST" }));
  import { testClient } from "hono/testing";
  test("puts", () => testClient(app).api.wasps[":id"].$put());`);
  assert.deepEqual(routes, [
    "GET /api/bees/all -> list [auth]",
    "POST /api/bees/all -> add [auth]",
    "PURGE /api/cache -> list",
    "PUT /api/wasps/{id} -> add [auth]",
  ]);
  assert.deepEqual(requests, ["adds -> http POST /api/bees/all", "puts -> http PUT /api/wasps/{id} (inferred)"]);
});

test("Nest puts the global prefix, the version and the module's path before a controller's", async () => {
  const { routes, requests } = await linksIn(`
  // file: src/settings.ts
  import { registerAs } from "@nestjs/config";
  export default registerAs("web", () => ({ root: process.env.ROOT || "api" }));
  // file: src/steps.ts
  import { applyDecorators, UseGuards } from "@nestjs/common";
  export class Keeper { canActivate() {} }
  export class Timer { intercept() {} }
  export class Trim { transform() {} }
  export class Log { use() {} }
  export const Kept = () => applyDecorators(UseGuards(Keeper));
  // file: src/controllers.ts
  import { Body, Controller, Get, Post, Version, VERSION_NEUTRAL } from "@nestjs/common";
  import { Kept, Trim } from "./steps";
  class Listing { @Get() list() {} }
  @Controller("hives")
  export class Hives extends Listing {
    @Kept() @Version(["2", "3"]) @Post(":id") add(@Body(Trim) body) {}
  }
  @Controller({ path: "health", version: VERSION_NEUTRAL })
  export class Health { @Get() check() {} }
  export class Plain { @Get("decoy") decoy() {} }
  // file: src/modules.ts
  import { Module, MiddlewareConsumer, RequestMethod } from "@nestjs/common";
  import { APP_INTERCEPTOR, RouterModule } from "@nestjs/core";
  import { Health, Hives } from "./controllers";
  import { Log, Timer } from "./steps";
  @Module({ controllers: [Hives] }) class Yard {}
  @Module({
    imports: [Yard, RouterModule.register([{ path: "farm", children: [{ path: "yard", module: Yard }] }])],
    controllers: [Health],
    providers: [{ provide: APP_INTERCEPTOR, useClass: Timer }],
  })
  export class Root {
    configure(consumer: MiddlewareConsumer) { consumer.apply(Log).exclude({ path: "hives/:id", method: RequestMethod.POST }).forRoutes(Hives); }
  }
  // file: src/main.ts
  import { NestFactory } from "@nestjs/core";
  import { VersioningType } from "@nestjs/common";
  import { ConfigService } from "@nestjs/config";
  import { Root } from "./modules";
  const app = await NestFactory.create(Root);
  app.setGlobalPrefix(app.get(ConfigService).get("web").root, { exclude: ["health"] });
  app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
  // file: test/hives.spec.ts
  import { Test } from "@nestjs/testing";
  import { INestApplication } from "@nestjs/common";
  import * as request from "supertest";
  import { Root } from "../src/modules";
  let app: INestApplication;
  beforeAll(async () => { app = (await Test.createTestingModule({ imports: [Root] }).compile()).createNestApplication(); });
  it("lists", () => request(app.getHttpServer()).get("/v1/farm/yard/hives"));`);
  assert.deepEqual(routes, [
    "GET /api/v1/farm/yard/hives -> Listing.list [Timer.intercept, Log.use]",
    "GET /health -> Health.check [Timer.intercept]",
    "POST /api/v2/farm/yard/hives/:id -> Hives.add [Timer.intercept, Keeper.canActivate, Trim.transform]",
    "POST /api/v3/farm/yard/hives/:id -> Hives.add [Timer.intercept, Keeper.canActivate, Trim.transform]",
  ]);
  assert.deepEqual(requests, ["lists -> http GET /api/v1/farm/yard/hives"]);
});

test("each Nest application of one package has its own prefix, which a library's controllers take", async () => {
  const application = (name, imports, more) => `
  // file: apps/${name}/tsconfig.app.json
  {}
  // file: apps/${name}/main.ts
  import { Controller, Get, Module } from "@nestjs/common";
  import { NestFactory } from "@nestjs/core";
  import { Shared } from "../../libs/shared/shared";
  @Controller("${name}") class Own { @Get() ${name}() {} }
  @Module({ imports: [${imports}], controllers: [Own] }) class Root {}
  const app = await NestFactory.create(Root);
  ${more}`;
  const { routes } = await linksIn(`
  // file: libs/shared/tsconfig.lib.json
  {}
  // file: libs/shared/shared.ts
  import { Controller, Get, Module } from "@nestjs/common";
  @Controller({ version: "2" }) class Status { @Get("up") up() {} }
  @Module({}) export class Shared { static forRoot() { return { module: Shared, controllers: [Status] }; } }
  ${application("shop", "Shared.forRoot()", 'app.setGlobalPrefix("api"); app.enableVersioning();')}
  ${application("desk", "", "")}`);
  assert.deepEqual(routes, ["GET /api/shop -> Own.shop", "GET /api/v2/up -> Status.up", "GET /desk -> Own.desk"]);
});
