// The requests of JavaScript's HTTP clients, all against one server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const SERVER = `
  // file: server/main.js
  import express from "express";
  const app = express();
  for (const path of ["/api/jars", "/api/jars/:id", "/jars"]) app.get(path, () => {}).post(path, () => {});`;

const requestsIn = async (client) => (await linksIn(SERVER + client)).requests.map((line) => line.replace("-> http ", ""));

test("fetch is followed through wrappers, with their default method", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/api.ts
  function call(path: string, { method = "GET" } = {}) { return fetch("/api" + path, { method }); }
  function pass(path: string, init?: RequestInit) { return window.fetch(path, init); }
  const list = () => call("/jars?full=1");
  const add = () => call("/jars", { method: "POST" });
  const page = () => pass("/jars");
  const made = () => fetch(new Request("/jars", { method: "POST" }));
  const foreign = () => fetch("https://example.org/jars");
  const shadowed = (fetch) => fetch("/jars");
  const link = () => import("react-router").then(({ Link }) => Link({ to: "/jars" }));`),
    ["add POST /api/jars", "list GET /api/jars", "made POST /jars", "page GET /jars"],
  ));

test("a wrapper may be a closure, and a method may be computed", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/api.js
  import axios from "axios";
  const whole = (url) => (url.startsWith("http") ? url : "/api" + url);
  export function useApi() { return { get: (url) => fetch(whole(url)) }; }
  const sender = (method) => (url) => fetch(url, { method });
  export const post = sender("POST");
  export const computed = () => ["get", "post"].forEach((verb) => axios[verb]("/api/jars/3"));
  // file: web/page.js
  import { post, useApi } from "./api.js";
  function list() { const { get } = useApi(); return get("/jars"); }
  const add = () => post("/jars");`),
    [
      "add POST /jars",
      "computed GET /api/jars/:id",
      "computed POST /api/jars/:id",
      "list GET /api/jars",
      "post POST {?} (unresolved)",
    ],
  ));

test("axios, ky, ofetch and jQuery put their bases first", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/setup.js
  import axios from "axios";
  axios.defaults.baseURL = "/api/";
  // file: web/api.js
  import axios from "axios";
  import ky from "ky";
  import { ofetch } from "ofetch";
  const root = axios.create({ baseURL: "/" });
  const mutator = (config) => root({ ...config });
  const byDefault = () => axios.get("jars");
  const byInstance = () => root.post("/jars", { baseURL: "/api" });
  const byMutator = () => mutator({ url: "/api/jars/3", method: "post" });
  const byKy = () => ky.create({ prefixUrl: "/api" }).extend({}).post("jars");
  const byOfetch = () => ofetch("/jars", { baseURL: "/api" });
  const byNuxt = () => useRequestFetch()("/jars");
  const byJquery = () => $.ajax({ url: "/jars", type: "POST" });`),
    [
      "byDefault GET /api/jars",
      "byInstance POST /jars",
      "byJquery POST /jars",
      "byKy POST /api/jars",
      "byMutator POST /api/jars/:id",
      "byNuxt GET /jars",
      "byOfetch GET /api/jars",
    ],
  ));

test("Angular's client takes the base that an interceptor adds", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/jars.ts
  import { inject } from "@angular/core";
  import { HttpClient, HttpInterceptorFn } from "@angular/common/http";
  export const based: HttpInterceptorFn = (request, next) => next(request.clone({ url: \`/api\${request.url}\` }));
  class Jars {
    other = inject(HttpClient);
    constructor(private http: HttpClient) {}
    list() { return this.http.get<string[]>("/jars"); }
    add() { return this.other.request("POST", "/jars/3"); }
  }`),
    ["Jars.add POST /api/jars/:id", "Jars.list GET /api/jars"],
  ));

test("generated clients are read, whichever generator made them", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/new/sdk.gen.ts
  import type { TDataShape } from "./client";
  import { client } from "./client.gen";
  export const showNew = (options) => (options.client ?? client).get({ url: "/api/jars/{id}", ...options });
  // file: web/old/sdk.gen.ts
  import { request as __request } from "./core/request";
  export const addOld = () => __request(OpenAPI, { method: "POST", url: "/api/jars" });
  // file: web/axios/api.ts
  export const addAxios = async (id, options = {}) => {
    const localVarPath = \`/api/jars/{id}\`.replace(\`{\${"id"}}\`, encodeURIComponent(String(id)));
    const localVarRequestOptions = { method: "POST", ...options };
  };
  // file: web/fetch/api.ts
  class BaseAPI { request(context) {} }
  class Other { request(context) {} }
  class Jars extends BaseAPI { list() { new Other().request({ path: "/jars", method: "GET" }); this.request({ path: "/api/jars", method: "GET" }); } }
  // file: web/typed.ts
  import createClient from "openapi-fetch";
  const typed = () => createClient({ baseUrl: "/api" }).POST("/jars/{id}");`),
    [
      "Jars.list GET /api/jars (inferred)",
      "addAxios POST /api/jars/:id (inferred)",
      "addOld POST /api/jars (inferred)",
      "showNew GET /api/jars/:id (inferred)",
      "typed POST /api/jars/:id (inferred)",
    ],
  ));

test("Playwright's request is a client, and a page of the browser's own router is no route", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: e2e/jars.spec.ts
  import { test } from "@playwright/test";
  test("adds", async ({ request, page }) => { await page.goto("/jars"); await request.post("/api/jars"); });`),
    ["adds POST /api/jars"],
  ));

test("a list that spreads itself costs its file nothing", async () =>
  assert.deepEqual(
    await requestsIn(`
  // file: web/api.js
  class Client {
    paths = ["/jars"];
    add(more) { this.paths = [...this.paths, ...more]; }
    load() { return fetch(this.paths[0]); }
  }`),
    ["Client.load GET /jars", "Client.load GET {?} (unresolved)"],
  ));
