// What the link stage does for every framework. One framework stands for all here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { RouteTree } from "#dist/graph/route-paths.js";
import { linksIn } from "../support/wiring.js";

test("prefixes are composed across files, constants and functions, and an unknown one is shown as such", async () => {
  const { routes } = await linksIn(`
  // file: shop/conf.py
  import os
  API = os.getenv("PREFIX", "/api")
  // file: shop/carts.py
  from fastapi import APIRouter as Pages, Depends
  def signed_in(): pass
  pages = Pages(prefix="/carts", dependencies=[Depends(signed_in)])
  lost = Pages()
  @pages.get("/{code}")
  def show(code): pass
  @lost.get("/found")
  def found(): pass
  def add_health(app):
      @app.get("/health")
      def health(): pass
  def add_page(router, name):
      router.add_api_route("/pages/" + name, show)
  def decoy(cache):
      @cache.get("/not-a-route")
      def cached(): pass
  // file: shop/main.py
  import fastapi, elsewhere
  from shop import carts, conf
  app = fastapi.FastAPI()
  app.include_router(carts.pages, prefix=conf.API + "/v1")
  app.include_router(carts.pages, prefix=elsewhere.prefix())
  carts.add_health(app)
  for name in ("about", "terms"):
      carts.add_page(app, name)`);
  assert.deepEqual(routes, [
    "GET /api/v1/carts/{code} -> show [signed_in]",
    "GET /health -> add_health.health",
    "GET /pages/about -> show",
    "GET /pages/terms -> show",
    "GET {?}/carts/{code} -> show [signed_in]",
    "GET {?}/found -> found",
  ]);
});

test("a request is matched as the router would, through wrappers, and what stays unknown is kept", async () => {
  const { requests } = await linksIn(`
  // file: main.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/dogs/free")
  def free(): pass
  @app.get("/dogs/{code}")
  def dog(code): pass
  @app.post("/dogs/{code}/feed")
  def feed(code): pass
  @app.post("/dogs/{code}/walk")
  def walk(code): pass
  // file: test_main.py
  from fastapi.testclient import TestClient
  from main import app
  import other
  client = TestClient(app)
  def get(path):
      return client.get("/dogs" + path)
  def feed(code):
      client.post(f"/dogs/{code}/feed")
  def test_free(): get("/free?page=2")
  def test_one(): get(f"/{other.code()}")
  def test_feed(): feed("3")
  def test_action(): client.post("/dogs/3/" + other.action())
  def test_unknown(): client.get(other.url())
  def test_wrong_method(): client.delete("/dogs/3")`);
  assert.deepEqual(requests, [
    "feed -> http POST /dogs/{code}/feed (inferred)",
    "test_action -> http POST /dogs/{code}/feed (name_only)",
    "test_action -> http POST /dogs/{code}/walk (name_only)",
    "test_free -> http GET /dogs/free",
    "test_one -> http GET /dogs/{code} (inferred)",
    "test_unknown -> http GET {?} (unresolved)",
  ]);
});

test("paths are read in every framework's spelling", () => {
  const cases = [
    ["/a/:id", ["/a/1", "/a/x/"], ["/a", "/a/1/2"]],
    ["/a/:id?", ["/a", "/a/1"], ["/a/1/2"]],
    ["/a/:id(\\d+)/b", ["/a/1/b"], ["/a/x/b"]],
    ["/a/<int:pk>/<slug:name>.json", ["/a/1/x.json"], ["/a/x/x.json", "/a/1/x"]],
    ["/a/<path:rest>", ["/a/b/c"], ["/b"]],
    ["/a/{id:[0-9]{2}}/{*rest}", ["/a/12/b/c"], ["/a"]],
    ["/a/{rest...}", ["/a/b/c"], ["/b/c"]],
    ["/a/[id]/[...rest]", ["/a/1/b/c"], ["/a"]],
    ["/a/(?P<code>[\\w-]+)/b\\.svg", ["/a/x-y/b.svg"], ["/a/x/bxsvg"]],
    ["/top(/:length(/page/:page))(.:format)", ["/top", "/top/1w", "/top/1w/page/2", "/top.json"], ["/top/1w/page"]],
    ["/files/*path", ["/files/a/b"], ["/file"]],
    ["/v1/items:batch", ["/v1/items:batch"], ["/v1/items"]],
    ["{?}/b", ["/b", "/x/y/b"], ["/b/c"]],
  ];
  for (const [path, fitting, others] of cases) {
    const tree = new RouteTree();
    tree.add(path, path);
    assert.deepEqual(
      [...fitting, ...others].filter((url) => tree.find(url).length),
      fitting,
      path,
    );
  }
});
