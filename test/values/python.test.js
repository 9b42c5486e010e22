import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts are followed through constants, fields, formats and functions", async () => {
  const values = await probedValues(`
  // file: conf.py
  ROOT = "/api"
  class Settings:
      version: str = ROOT + "/v1"
  settings = Settings()
  def under(path, end="/"):
      return ROOT + path + end
  // file: main.py
  from conf import ROOT, settings, under
  class Shop:
      def __init__(self, base):
          self.base = base
      def set_up(self):
          self.url = "%s/carts/%d" % (ROOT, 3)
      def run(self, code):
          probe(self.url)
          probe(f"{settings.version}/items/{code}" '?a={b}')
  probe(under("/x"))
  probe(Shop("/shop").base)
  paths = ["/a"]
  paths += ["/b", *paths]
  probe(paths)
  for path in ("/c", r"\\d"):
      probe(path)
  probe({"on": True, **{"url": ROOT}})
  probe({"url": ROOT}["url"])`);
  assert.deepEqual(values, [
    '"/api/carts/{?}"',
    '"/api/v1/items/{parameter}?a={b}"',
    '"/api/x/"',
    '"/shop"',
    '["/a", "/b", "/a"]',
    '"/c" | "\\\\d"',
    '{on: true, url: "/api"}',
    '"/api"',
  ]);
});

test("a library's things have their full names, whatever they are called here", async () => {
  const values = await probedValues(`
  // file: web.py
  from fastapi import APIRouter as Router
  import django.test
  pages = Router()
  class Base(django.test.TestCase): pass
  // file: main.py
  import httpx as h
  from web import Base, Router, pages
  probe(Router)
  probe(pages.get)
  def fetch(client: h.Client, other):
      probe(client.get)
      probe(other.get)
  class Case(Base):
      def test(self):
          probe(self.client.get)`);
  assert.deepEqual(values, [
    "<fastapi.APIRouter>",
    "<fastapi.APIRouter.get>",
    "<httpx.Client.get>",
    "parameter",
    "<django.test.TestCase.client.get>",
  ]);
});

test("decorators and the calls in Annotated are annotations", async () => {
  const annotations = await annotationsIn(`
  // file: main.py
  from typing import Annotated
  from fastapi import Depends
  import flask
  def connect(): pass
  @flask.route("/a", methods=["POST"])
  @flask.cached
  def show(db: Annotated[int, Depends(connect)]): pass`);
  assert.deepEqual(annotations, [
    'show: <flask.route>("/a", methods: ["POST"])',
    "show: <flask.cached>()",
    "db: <fastapi.Depends>(function connect)",
  ]);
});
