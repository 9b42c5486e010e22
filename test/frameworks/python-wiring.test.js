// Python's tasks, settings, commands, validators and injected values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { workspaceOf } from "../support/chosen-tests.js";
import { linksIn } from "../support/wiring.js";

const linksOf = async (marked) => (await linksIn(marked)).requests;

test("a task runs where it is queued, named or scheduled", async () => {
  const links = await linksOf(`
  // file: mill/__init__.py
  // file: mill/celery.py
  from celery import Celery
  app = Celery()
  app.conf.beat_schedule = {"nightly": {"task": "mill.tasks.grind", "schedule": 60}, "no entry": {"task": "sift"}}
  // file: mill/tasks.py
  from rq import Queue
  from .celery import app
  @app.task
  def grind(): ...
  @app.task(name="sift")
  def sieve(): ...
  def plain(): ...
  def later(): grind.apply_async()
  def by_name(): app.send_task("sift")
  def by_old_name(): app.send_task("mill.tasks.sieve")
  def no_task(): plain.delay()
  def queued(): Queue().enqueue("mill.tasks.plain")`);
  assert.deepEqual(links, [
    "by_name -> task sift = sieve [triggers]",
    "later -> task grind = grind [triggers]",
    "mill/celery.py -> schedule mill.tasks.grind = grind [triggers]",
    "queued -> task plain = plain [triggers]",
  ]);
});

test("settings have readers and name code, and commands are run by name", async () => {
  const links = await linksOf(`
  // file: inn/settings.py
  INSTALLED_APPS = ["rooms", "django.contrib.admin"]
  AUTHENTICATION_BACKENDS = ["rooms.keys.Backend", "rooms.keys.Gone"]
  LOGGING = {"loggers": {"rooms.keys": {}}}
  RATE = 3
  // file: rooms/__init__.py
  // file: rooms/apps.py
  from django.apps import AppConfig
  class Rooms(AppConfig):
      def ready(self): ...
  // file: rooms/app_settings.py
  from django.conf import settings as site
  RATE = getattr(site, "RATE", 1)
  // file: rooms/keys.py
  from django.conf import settings
  from django.core.management import call_command
  from django.test import override_settings
  from django.utils.module_loading import import_string
  class Backend:
      def authenticate(self): return settings.RATE
  def shadowed(settings): return settings.RATE
  @override_settings(RATE=0)
  def free(): call_command("sweep")
  def load(): import_string("rooms.keys.free")
  // file: rooms/management/commands/sweep.py
  from django.core.management.base import BaseCommand
  class Command(BaseCommand):
      def handle(self): ...`);
  assert.deepEqual(links, [
    "AUTHENTICATION_BACKENDS -> path rooms.keys.Backend = Backend [use]",
    "AUTHENTICATION_BACKENDS -> path rooms.keys.Backend = Backend.authenticate [runs]",
    "Backend.authenticate -> setting RATE = RATE [reads]",
    "Command.handle -> command sweep = Command.handle [runs]",
    "INSTALLED_APPS -> path rooms = Rooms [use]",
    "INSTALLED_APPS -> path rooms = Rooms.ready [runs]",
    "INSTALLED_APPS -> path rooms = rooms/__init__.py [use]",
    "RATE -> setting RATE = RATE [reads]",
    "free -> command sweep = Command [triggers]",
    "free -> command sweep = Command.handle [triggers]",
    "free -> setting RATE = RATE [writes]",
    "load -> path rooms.keys.free = free [use]",
  ]);
});

test("validators run for their class, and an override for the code that sets it", async () => {
  const links = await linksOf(`
  // file: forms.py
  from django import forms
  from fastapi import Depends, FastAPI
  from pydantic import BaseModel, field_validator
  from rest_framework import serializers
  class Even:
      def __call__(self, value): ...
  class Order(forms.Form):
      size = forms.IntegerField(validators=[Even()])
      def clean_size(self): ...
      def validate_size(self): ...
  class Shown(serializers.Serializer):
      total = serializers.SerializerMethodField()
      def get_total(self, order): ...
  class Body(BaseModel):
      size: int
      @field_validator("size")
      def check(cls, value): ...
  def real(): ...
  def inner(): ...
  def fake(value=Depends(inner)): ...
  def replace(app: FastAPI): app.dependency_overrides[real] = fake`);
  assert.deepEqual(links, [
    "Body -> validator check = Body.check [runs]",
    "Body.check -> field size = Body.size [use]",
    "Order -> validator clean_size = Order.clean_size [runs]",
    "Order -> validators size = Even.__call__ [runs]",
    "Order.size -> validator clean_size = Order.clean_size [runs]",
    "Shown -> field total = Shown.get_total [runs]",
    "Shown.total -> field total = Shown.get_total [runs]",
    "replace -> override real = fake [runs]",
    "replace -> override real = inner [runs]",
  ]);
});

test("what is injected has the type that its dependency gives", () =>
  checkBindings(`
  // file: api.py
  from typing import Annotated, Any
  from fastapi import Depends
  class Store:
      def /*def load*/load(self): ...
  class Other:
      def load(self): ...
  class Maker:
      async def __call__(self) -> Store: ...
  async def opened():
      yield Store()
  Opened = Annotated[Any, Depends(opened)]
  def show(c: Annotated[Any, Depends(Store)], d: Opened, a=Depends(opened), b=Depends(Maker())):
      a./*calls load*/load(); b./*calls load*/load(); c./*calls load*/load(); d./*calls load*/load()`));

test("what Django reads or calls by itself is never unused, and what settings name runs in every test", async (t) => {
  const workspace = workspaceOf(
    t,
    `
  // file: inn/settings.py
  TEMPLATES = [{"OPTIONS": {"context_processors": ["inn.pages.banner"]}}]
  MIDDLEWARE = []
  MIDDLEWARE += ["inn.pages.gate"]
  OF_A_LIBRARY = 1
  RATE = 3
  // file: inn/pages.py
  from django.conf import settings
  def banner(request): ...
  def gate(respond): ...
  def price(): return settings.RATE
  // file: inn/models.py
  from django.db import models
  class Room(models.Model):
      def clean(self): ...
      def forgotten(self): ...
  // file: tests/test_price.py
  from inn.pages import price
  def test_it(): price()
  // file: tests/test_other.py
  def test_it(): ...`,
  );
  const all = "test_other? test_price?";
  await workspace.chooses({ banner: all, gate: all, OF_A_LIBRARY: all, RATE: "test_price" });
  assert.deepEqual(await workspace.unused(), ["forgotten"]);
});
