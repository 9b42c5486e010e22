// The routes and requests of Python's frameworks. Django's are in django.test.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

test("FastAPI runs the dependencies of parameters, of aliases and of other dependencies", async () => {
  const { routes } = await linksIn(`
  // file: needs.py
  from typing import Annotated
  from fastapi import Depends, Security
  def connect(): yield 1
  Db = Annotated[int, Depends(connect)]
  def member(db: Db): pass
  type Member = Annotated[str, Security(member)]
  class Limit:
      def __call__(self, who: Member): pass
  class Paging:
      def __init__(self, size: int = 10): pass
  def role(name):
      def check(): pass
      return check
  def unused(): pass
  hourly = Depends(Limit())
  // file: main.py
  from typing import Annotated
  from fastapi import Depends, FastAPI, Query
  import needs
  app = FastAPI()
  @app.get("/a")
  def a(who: needs.Member): pass
  @app.put("/b", dependencies=[Depends(needs.role("staff"))])
  def b(limit=needs.hourly): pass
  @app.get("/c")
  def c(paging: Annotated[needs.Paging, Depends()], other=needs.unused, q=Query(needs.unused)): pass
  app.post("/c")(c)`);
  assert.deepEqual(routes, [
    "GET /a -> a [connect, member]",
    "GET /c -> c [Paging.__init__]",
    "POST /c -> c [Paging.__init__]",
    "PUT /b -> b [role.check, connect, member, Limit.__call__]",
  ]);
});

test("FastAPI and Starlette mount applications, lists of routes, websockets and middleware", async () => {
  const { routes, requests } = await linksIn(`
  // file: old.py
  from starlette.applications import Starlette
  from starlette.endpoints import HTTPEndpoint
  from starlette.middleware import Middleware
  from starlette.routing import Mount, Route
  class Stamp:
      async def __call__(self, scope, receive, send): pass
  class Pot(HTTPEndpoint):
      def get(self, request): pass
      def put(self, request): pass
  def home(request): pass
  pots = [Route("/{code}", Pot, name="one")]
  site = Starlette(routes=[Route("/", home, methods=["POST"]), Mount("/pots", routes=pots, name="pots")], middleware=[Middleware(Stamp)])
  // file: main.py
  from fastapi import FastAPI, Request
  from old import site
  def build() -> FastAPI:
      app = FastAPI()
      @app.middleware("http")
      async def timed(request, call_next): pass
      @app.websocket("/live")
      async def live(socket): pass
      app.mount("/old", site)
      return app
  def link(request: Request):
      return request.url_for("live")`);
  assert.deepEqual(routes, [
    "GET /live -> build.live [build.timed]",
    "GET /old/pots/{code} -> Pot.get [build.timed, Stamp.__call__]",
    "POST /old/ -> home [build.timed, Stamp.__call__]",
    "PUT /old/pots/{code} -> Pot.put [build.timed, Stamp.__call__]",
  ]);
  assert.deepEqual(requests, ["link -> http GET /live"]);
});

test("Flask nests blueprints, runs hooks and decorators, and calls routes by name", async () => {
  const { routes, requests } = await linksIn(`
  // file: zoo/cages.py
  from flask import Blueprint, url_for
  from flask.views import MethodView
  pages = Blueprint("cages", __name__, url_prefix="/cages")
  locks = Blueprint("locks", __name__, url_prefix="locks")
  pages.register_blueprint(locks)
  def keeper(view): return view
  @pages.before_app_request
  def count(): pass
  @locks.before_request
  def alarm(): pass
  @pages.route("/", methods=["GET", "POST"])
  @keeper
  def index(): return url_for("cages.locks.lock", code=1)
  class Lock(MethodView):
      decorators = [keeper]
      def delete(self, code): return url_for(".index")
      def helper(self): pass
  locks.add_url_rule("/<int:code>", view_func=Lock.as_view("lock"))
  // file: zoo/__init__.py
  import flask, flask_restful
  class Feed(flask_restful.Resource):
      def put(self): pass
  def create():
      app = flask.Flask(__name__)
      from .cages import pages
      app.register_blueprint(pages, url_prefix="/pens/")
      flask_restful.Api(app, prefix="/api").add_resource(Feed, "/feed")
      @app.get("/")
      def index(): pass
      return app
  // file: tests/conftest.py
  import pytest, zoo
  @pytest.fixture
  def app(): yield zoo.create()
  @pytest.fixture(name="browser")
  def make_browser(app):
      with app.test_client() as client:
          yield client
  // file: tests/test_zoo.py
  import pytest
  def test_add(browser): browser.post("/pens/")
  @pytest.mark.parametrize("method, path", [("PUT", "/api/feed")])
  def test_feed(browser, method, path): browser.open(path, method=method)
  def test_decoy(cache): cache.get("/pens/")`);
  assert.deepEqual(routes, [
    "DELETE /pens/locks/<int:code> -> Lock.delete [count, alarm, keeper]",
    "GET / -> create.index [count]",
    "GET /pens/ -> index [count, keeper]",
    "POST /pens/ -> index [count, keeper]",
    "PUT /api/feed -> Feed.put [count]",
  ]);
  assert.deepEqual(requests, [
    "Lock.delete -> http GET /pens/",
    "index -> http DELETE /pens/locks/<int:code>",
    "make_browser -> fixture app = app [runs]",
    "test_add -> fixture browser = make_browser [runs]",
    "test_add -> http POST /pens/",
    "test_feed -> fixture browser = make_browser [runs]",
    "test_feed -> http PUT /api/feed",
    "tests/test_zoo.py -> setup conftest.py = tests/conftest.py [runs]",
  ]);
});

test("aiohttp takes routes from lists, tables, resources and other applications", async () => {
  const { routes, requests } = await linksIn(`
  // file: main.py
  from aiohttp import web
  table = web.RouteTableDef()
  @table.view("/boats")
  class Boats(web.View):
      async def post(self): pass
  async def tide(request): pass
  async def logged(request, handler): pass
  def add_more(app):
      app.router.add_route("*", "/any", tide)
  port = web.Application()
  port.add_routes(table)
  app = web.Application(middlewares=[logged])
  app.add_routes([web.get("/tide", tide)])
  app.router.add_resource("/tide/{day}").add_route("PUT", tide)
  app.add_subapp("/port/", port)
  add_more(app)
  // file: test_main.py
  from main import app
  async def test_boats(aiohttp_client):
      client = await aiohttp_client(app)
      await client.post("/port/boats")`);
  assert.deepEqual(routes, [
    "ANY /any -> tide [logged]",
    "GET /tide -> tide [logged]",
    "POST /port/boats -> Boats.post [logged]",
    "PUT /tide/{day} -> tide [logged]",
  ]);
  assert.deepEqual(requests, ["test_boats -> http POST /port/boats"]);
});

test("clients are followed with their base URLs, and other hosts are left alone", async () => {
  const { requests } = await linksIn(`
  // file: server/main.py
  from fastapi import FastAPI
  app = FastAPI()
  @app.get("/v1/seeds")
  def seeds(): pass
  @app.post("/v1/seeds/{code}")
  def sow(code): pass
  // file: sdk/calls.py
  import aiohttp, httpx, requests
  from urllib.request import Request, urlopen
  BASE = "http://localhost:8000/v1"
  def address(path: str) -> str: return BASE + path
  def plain(): requests.get(address("/seeds"))
  def session(): requests.Session().request("POST", "%s/seeds/1" % BASE)
  def standard(): urlopen(Request(BASE + "/seeds/1", data=b""))
  class Sdk:
      def __init__(self): self.http = httpx.Client(base_url=BASE)
      def seeds(self): self.http.get("/seeds")
  async def waiting():
      async with aiohttp.ClientSession("http://garden") as session:
          await session.get("/v1/seeds")
  def foreign(): requests.get("https://example.com/v1/seeds")
  def decoy(): {}.get("/v1/seeds")`);
  assert.deepEqual(requests, [
    "Sdk.seeds -> http GET /v1/seeds",
    "plain -> http GET /v1/seeds",
    "session -> http POST /v1/seeds/{code}",
    "standard -> http POST /v1/seeds/{code}",
    "waiting -> http GET /v1/seeds",
  ]);
});
