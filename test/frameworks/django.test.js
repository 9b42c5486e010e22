// The routes and requests of Django, REST framework and Django Ninja.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const withoutData = (links) => links.filter((link) => !/ -> (?:path|setting|table) /.test(link));

const SITE = `
  // file: town/settings.py
  import os
  ROOT_URLCONF = "town.urls"
  SHOP_PREFIX = os.getenv("SHOP", "shop/")
  MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
  MIDDLEWARE.append("town.views.Gate")
  // file: town/views.py
  from django.shortcuts import redirect
  from django.views import generic
  class Gate:
      def __call__(self, request): pass
  def open_hours(view): return view
  @open_hours
  def cart(request): return redirect("shop:item", 1)
  def page(request, name): pass
  def bare(request): pass
  class Item(generic.UpdateView):
      def get_queryset(self): pass
      def form_valid(self, form): pass
  // file: town/shop.py
  from django.contrib.auth.decorators import login_required
  from django.urls import path, re_path
  from . import views
  app_name = "shop"
  urlpatterns = [path("cart/", views.cart, name="cart"), path("cart", views.bare)]
  urlpatterns.append(re_path(r"^(?P<pk>\\d+)/$", login_required(views.Item.as_view()), name="item"))
  // file: town/lost.py
  from django.urls import path
  from . import views
  urlpatterns = [path("lost/", views.bare)]
  // file: town/urls.py
  from django.conf import settings
  from django.contrib import admin
  from django.urls import include, path
  from . import views
  urlpatterns = [path("admin/", admin.site.urls), path(settings.SHOP_PREFIX, include("town.shop"))]
  urlpatterns += [path("pages/", include(([path("<slug:name>/", views.page, name="one")], "pages")))]
  urlpatterns = [path("en/", include(urlpatterns))]`;

test("Django composes includes from the root module, with settings' defaults, middleware and views' hooks", async () => {
  assert.deepEqual((await linksIn(SITE)).routes, [
    "ANY /en/pages/<slug:name>/ -> page [Gate.__call__]",
    "ANY /en/shop/cart -> bare [Gate.__call__]",
    "ANY /en/shop/cart/ -> cart [Gate.__call__, open_hours]",
    "ANY {?}/lost/ -> bare",
    "GET /en/shop/(?P<pk>\\d+)/ -> Item [Gate.__call__, Item.get_queryset]",
    "POST /en/shop/(?P<pk>\\d+)/ -> Item [Gate.__call__, Item.get_queryset, Item.form_valid]",
  ]);
});

test("Django's test client follows fields, names, wrappers and the slash at the end", async () => {
  const { requests } = await linksIn(`${SITE}
  // file: tests/test_town.py
  from django.test import TestCase
  from django.urls import reverse
  def address(name): return reverse(name)
  class Base(TestCase):
      def setUp(self): self.url = reverse("shop:item", args=[1])
  class Town(Base):
      def test_save(self): self.assertRedirects(self.client.post(self.url), "/en/shop/cart/")
      def test_page(self): self.client.get(address("pages:one") + "?print=1")
      def test_bare(self): self.client.get("/en/shop/cart")
      def test_decoy(self): self.client.session.get("/en/shop/cart")
  class Checks:
      def test_mixed_in(self): self.client.get("/en/shop/cart/")
  def test_plugin(admin_client): admin_client.get("/en/pages/help/")`);
  assert.deepEqual(withoutData(requests), [
    "Checks.test_mixed_in -> http ANY /en/shop/cart/",
    "Town -> hook setUp = Base.setUp [runs]",
    "Town.test_bare -> http ANY /en/shop/cart",
    "Town.test_page -> http ANY /en/pages/<slug:name>/",
    "Town.test_save -> http ANY /en/shop/cart/",
    "Town.test_save -> http POST /en/shop/(?P<pk>\\d+)/",
    "cart -> http GET /en/shop/(?P<pk>\\d+)/",
    "test_plugin -> http ANY /en/pages/<slug:name>/",
  ]);
});

test("a name gives its last path, a number fills a version, and an unknown key may miss a typed parameter", async () => {
  const { requests } = await linksIn(`
  // file: urls.py
  from django.urls import include, path, reverse
  def by_code(request): pass
  def by_word(request): pass
  api = [path("<uuid:code>", by_code, name="one"), path("<word>", by_word)]
  urlpatterns = [path("v1/", include(api)), path("v2/", include(api))]
  def link(): return reverse("one")
  // file: test_api.py
  from django.test import Client
  import keys
  def get(version=1): Client().get(f"/v{version}/{keys.any()}")
  def test_default(): get()`);
  assert.deepEqual(requests, [
    "link -> http ANY /v2/<uuid:code> (inferred)",
    "test_default -> http ANY /v1/<uuid:code> (inferred)",
    "test_default -> http ANY /v1/<word> (name_only)",
  ]);
});

test("REST framework makes routes of a view set's own, inherited and marked actions", async () => {
  const { routes, requests } = await linksIn(`
  // file: urls.py
  from django.db import models
  from django.urls import include, path
  from rest_framework import generics, mixins, routers, viewsets
  from rest_framework.decorators import action, api_view
  class Tree(models.Model): pass
  class Ranger:
      def has_permission(self, request, view): pass
  class Trees(mixins.CreateModelMixin, viewsets.ReadOnlyModelViewSet):
      queryset = Tree.objects.filter(alive=True)
      lookup_field = "tag"
      def perform_create(self, serializer): pass
      @action(detail=False, url_path="very-old")
      def very_old(self, request): pass
      @action(["post"], True, permission_classes=[Ranger])
      def fell(self, request, tag): pass
      @fell.mapping.delete
      def spare(self, request, tag): pass
  class Stump(generics.DestroyAPIView): pass
  @api_view(["PUT"])
  def rain(request): pass
  router = routers.SimpleRouter(trailing_slash=False)
  router.register("trees", Trees)
  urlpatterns = [path("v1/", include(router.urls)), path("rain", rain), path("stump", Stump.as_view())]
  urlpatterns += [path("oldest", Trees.as_view({"get": "very_old"}))]
  // file: test_trees.py
  from rest_framework.reverse import reverse
  from rest_framework.test import APITestCase
  class Forest(APITestCase):
      def test_plant(self): self.client.post(reverse("tree-list"))
      def test_old(self): self.client.get("/v1/trees/very-old")`);
  assert.deepEqual(routes, [
    "DELETE /stump -> Stump",
    "DELETE /v1/trees/<tag>/fell -> Trees.spare, Trees [Ranger.has_permission]",
    "GET /oldest -> Trees.very_old, Trees",
    "GET /v1/trees -> Trees",
    "GET /v1/trees/<tag> -> Trees",
    "GET /v1/trees/very-old -> Trees.very_old, Trees",
    "POST /v1/trees -> Trees [Trees.perform_create]",
    "POST /v1/trees/<tag>/fell -> Trees.fell, Trees [Ranger.has_permission]",
    "PUT /rain -> rain",
  ]);
  assert.deepEqual(withoutData(requests), [
    "Forest.test_old -> http GET /v1/trees/very-old",
    "Forest.test_plant -> http POST /v1/trees",
  ]);
});

test("Django Ninja adds routers by object and by name", async () => {
  const { routes, requests } = await linksIn(`
  // file: bees.py
  from ninja import Router
  from ninja.security import HttpBearer
  class Token(HttpBearer):
      def authenticate(self, request, token): pass
  router = Router(auth=Token())
  @router.api_operation(["PUT"], "{int:code}/honey")
  def honey(request, code): pass
  // file: urls.py
  from django.urls import path, reverse
  from ninja import NinjaAPI
  api = NinjaAPI(version="2")
  api.add_router("hives", "bees.router")
  urlpatterns = [path("api/", api.urls)]
  def link(): return reverse("api-2:honey")
  // file: test_bees.py
  from ninja.testing import TestClient
  from bees import router
  def test_honey(): TestClient(router).put("/3/honey")`);
  assert.deepEqual(routes, ["PUT /api/hives/{int:code}/honey -> honey [Token.authenticate]"]);
  assert.deepEqual(requests, [
    "link -> http PUT /api/hives/{int:code}/honey",
    "test_honey -> http PUT /api/hives/{int:code}/honey (inferred)",
  ]);
});
