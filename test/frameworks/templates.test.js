import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { sitesIn } from "#dist/ingest/bind/sites.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { fileLinks } from "#dist/retrieve/file-links.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { bindSources } from "../support/sources.js";
import { templatesIn } from "../support/templates.js";

test("Django's views give their templates typed values, through wrappers, includes, loops and tags", async () => {
  const marked = `
  // file: shop/__init__.py
  // file: shop/models.py
  class Line:
      def cost(self) -> int: ...
  class Cart:
      lines: list[Line]
      def total(self): ...
      def first(self) -> Line: ...
  class Wish:
      def total(self): ...
      def cost(self): ...
  class Site:
      def motto(self): ...
  // file: shop/processors.py
  from shop.models import Site
  def site(request):
      return {"site": Site()}
  // file: settings.py
  import django
  TEMPLATES = [{"OPTIONS": {"context_processors": ["shop.processors.site"]}}]
  // file: shop/templatetags/money.py
  from django import template
  from shop.models import Cart, Line
  register = template.Library()
  @register.filter
  def cheapest(cart) -> Line: ...
  @register.simple_tag(name="current")
  def current_cart() -> Cart: ...
  @register.inclusion_tag("shop/badge.html")
  def badge(line: Line):
      return {"shown": line}
  // file: shop/templatetags/other.py
  from django import template
  register = template.Library()
  @register.filter(name="cheapest")
  def decoy(cart): ...
  // file: shop/mail.py
  from django.template.loader import get_template, render_to_string
  def send(name, context):
      return render_to_string("mail/%s.txt" % name, context)
  def receipt(context):
      send("receipt", context)
  def any_mail(kinds):
      get_template("mail/" + kinds.pop() + ".txt")
  // file: shop/views.py
  from django.shortcuts import render
  from django.views.generic import DetailView, ListView
  from shop import mail
  from shop.models import Cart, Wish
  def show(request, cart: Cart):
      context = {"title": "Cart"}
      context["cart"] = cart
      mail.receipt({"cart": cart})
      return render(request, "shop/cart.html" if cart else "base.html", context)
  def unknown(request):
      return render(request, request.GET["page"])
  class Wishes(ListView):
      model = Wish
  class Shown(DetailView):
      model = Wish
      template_name = "shop/shown.html"
      def get_context_data(self, **kwargs):
          context = super().get_context_data(**kwargs)
          context.update(cart=Cart())
          return context
  // file: shop/templates/base.html
  {% block body %}{{ site.motto }}{{ cart.total }}{% endblock %}
  // file: shop/templates/admin/base.html
  {% block body %}{{ cart.total }}{% endblock %}
  // file: shop/templates/shop/cart.html
  {% extends "base.html" %}{% load money %}
  {% for line in cart.lines|slice:":3" %}{% include "shop/line.html" %}{% endfor %}
  {{ line.cost }} {# cart.total #} {% comment %}{{ cart.total }}{% endcomment %}
  {% with best=cart|cheapest %}{{ best.cost }}{% badge best %}{% endwith %}
  {% current as mine %}{% include "shop/alone.html" with item=mine.first only %}
  // file: shop/templates/shop/line.html
  {{ line.cost }} {{ cart.total }}{% include "shop/line.html" %}
  // file: shop/templates/shop/alone.html
  {{ item.cost }} {{ cart.total }}
  // file: shop/templates/shop/badge.html
  {{ shown.cost }}
  // file: shop/templates/shop/wish_list.html
  {% for wish in wish_list %}{{ wish.total }}{% endfor %}
  // file: shop/templates/shop/shown.html
  {{ object.cost }} {{ cart.lines.0.cost }}
  // file: shop/templates/mail/receipt.txt
  {{ cart.total }}
  // file: shop/templates/mail/other.txt
  {{ cart.total }}`;
  assert.deepEqual(await templatesIn(marked, /templates\//), {
    renders: [
      "Shown -> shown.html",
      "Wishes -> wish_list.html (inferred)",
      "any_mail -> other.txt (inferred)",
      "any_mail -> receipt.txt (inferred)",
      "badge -> badge.html",
      "cart.html -> alone.html",
      "cart.html -> base.html",
      "cart.html -> line.html",
      "line.html -> line.html",
      "receipt -> receipt.txt",
      "show -> base.html",
      "show -> cart.html",
    ],
    names: {
      "base.html": "1 Site.motto, 1 Cart.total",
      "receipt.txt": "1 Cart.total",
      "alone.html": "1 Line.cost",
      "badge.html": "1 Line.cost",
      "cart.html": "2 Cart.lines, 4 cheapest, 4 Line.cost, 4 badge, 5 current_cart, 5 Cart.first",
      "line.html": "1 Line.cost, 1 Cart.total",
      "shown.html": "1 Wish.cost, 1 Cart.lines, 1 Line.cost",
      "wish_list.html": "1 Wish.total",
    },
  });
});

test("Flask and FastAPI render Jinja, whose macros take their callers' types", async () => {
  const marked = `
  // file: app.py
  from flask import Flask, render_template
  from fastapi.templating import Jinja2Templates
  app = Flask(__name__)
  pages = Jinja2Templates(directory="templates")
  class Post:
      def teaser(self): ...
  class Page:
      def teaser(self): ...
  @app.template_filter("ago")
  def since(moment): ...
  def shout(text): ...
  app.jinja_env.filters["loud"] = shout
  @app.template_global()
  def newest() -> Post: ...
  @app.context_processor
  def defaults():
      return dict(home=Page())
  def index(posts: list[Post]):
      return render_template("index.html", posts=posts)
  def page(request):
      return pages.TemplateResponse(request, "page.html", {"shown": Page()})
  // file: templates/index.html
  {% import "cards.html" as cards %}{% from "cards.html" import row as line %}
  {% for post in posts if post.teaser() %}{{ cards.card(post) | ago }}{% endfor %}
  {% set last = newest() %}{{ last.teaser()|loud }}
  {{ line(page=home) }}
  // file: templates/cards.html
  {% macro card(post, size=2) %}{{ post.teaser() }}{% endmacro %}
  {% macro row(page) %}{{ page.teaser() }}{% endmacro %}
  // file: templates/page.html
  {{ shown["teaser"] }}`;
  assert.deepEqual(await templatesIn(marked, /templates\//), {
    renders: ["index -> index.html", "index.html -> cards.html", "page -> page.html"],
    names: {
      "cards.html": "1 Post.teaser, 2 Page.teaser",
      "index.html": "2 Post.teaser, 2 card, 2 since, 3 newest, 3 Post.teaser, 3 shout, 4 row",
      "page.html": "1 Page.teaser",
    },
  });
});

test("Twig reaches accessors, and the functions of extensions", async () => {
  const marked = `
  // file: src/Blog.php
  <?php
  namespace App;
  use Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController;
  use Symfony\\Bridge\\Twig\\Attribute\\Template;
  use Twig\\TwigFilter;
  use Twig\\TwigFunction;
  class Tag { public string $name; }
  class Post {
    private string $title;
    public function getTitle(): string {}
    public function isPublished(): bool {}
    /** @return Tag[] */
    public function getTags(): array {}
  }
  class Extension {
    public function getFilters() { return [new TwigFilter('md', [$this, 'markdown'])]; }
    public function getFunctions() { return [new TwigFunction('latest', $this->newest(...))]; }
    public function markdown($text) {}
    public function newest(): Post {}
  }
  class Blog extends AbstractController {
    public function show(Post $post) { return $this->render('blog/show.html.twig', ['post' => $post]); }
    #[Template('blog/_tag.html.twig')]
    public function tag(Tag $tag) { return ['tag' => $tag]; }
  }
  // file: templates/blog/show.html.twig
  {{ post.title|md }} {{ post.published ? 1 : 0 }}
  {% for key, one in post.tags %}{{ include('blog/_tag.html.twig', {tag: one}) }}{% endfor %}
  {{ latest().getTitle() }}
  // file: templates/blog/_tag.html.twig
  {{ tag.name }}`;
  assert.deepEqual(await templatesIn(marked, /twig$/), {
    renders: ["Blog.show -> show.html.twig", "Blog.tag -> _tag.html.twig", "show.html.twig -> _tag.html.twig"],
    names: {
      "_tag.html.twig": "1 Tag.name",
      "show.html.twig":
        "1 Post.getTitle, 1 Extension.markdown, 1 Post.isPublished, 2 Post.getTags, 3 Extension.newest, 3 Post.getTitle",
    },
  });
});

test("Go's templates take dot from a structure or a map, also through a cache of pages", async () => {
  const marked = `
  // file: go.mod
  module example.com/app
  // file: main.go
  package main
  import ("html/template"; "io")
  type Feed struct { Title string; Entries Entries }
  type Entries []*Entry
  type Entry struct { Title string }
  func (e *Entry) Next() *Entry { return e }
  type Engine struct { pages map[string]*template.Template }
  type view struct { engine *Engine; params map[string]any }
  func (v *view) Set(key string, value any) { v.params[key] = value }
  func (v *view) Render(w io.Writer, name string) { v.engine.pages[name+".html"].ExecuteTemplate(w, "base", v.params) }
  func newView() *view { return &view{nil, map[string]any{}} }
  func shorten(text string) string { return text }
  var functions = template.FuncMap{"short": shorten}
  var single = template.Must(template.New("one").Funcs(functions).ParseFiles("templates/one.gohtml"))
  func one(w io.Writer, entry *Entry) { single.Execute(w, entry) }
  func feeds(w io.Writer, feed *Feed) {
    page := newView()
    page.Set("feed", feed)
    page.Render(w, "feed")
  }
  // file: templates/one.gohtml
  {{ .Title | short }}{{ with .Next }}{{ .Next.Title }}{{ end }}
  // file: templates/layout.html
  {{ define "base" }}{{ template "content" . }}{{ end }}
  // file: templates/feed.html
  {{ define "content" }}{{ range $i, $entry := .feed.Entries }}
  {{ .Title }}{{ template "row" $entry }}{{ template "head" dict "shown" $.feed }}
  {{ else }}{{ .feed.Title }}{{ end }}{{ end }}
  // file: templates/other.html
  {{ define "content" }}{{ .feed.Title }}{{ end }}
  // file: templates/parts.html
  {{ define "row" }}{{ .Title }}{{ end }}
  {{ define "head" }}{{ .shown.Title }}{{ end }}`;
  assert.deepEqual(await templatesIn(marked, /templates\//), {
    renders: ["feed.html -> parts.html", "feeds -> feed.html", "one -> one.gohtml", "view.Render -> layout.html"],
    names: {
      "feed.html": "1 Feed.Entries, 2 Entry.Title, 3 Feed.Title",
      "one.gohtml": "1 Entry.Title, 1 shorten, 1 Entry.Next",
      "parts.html": "1 Entry.Title, 2 Feed.Title",
    },
  });
});

test("Spring's controllers fill the model of Thymeleaf's views", async () => {
  const marked = `
  // file: src/main/java/app/Owners.java
  package app;
  import java.util.List;
  import org.springframework.stereotype.Controller;
  import org.springframework.ui.Model;
  import org.springframework.web.bind.annotation.*;
  import org.springframework.web.servlet.ModelAndView;
  class Pet { private String name; public String getName() { return name; } }
  class Owner {
    public String getName() { return ""; }
    public boolean isNew() { return true; }
    public List<Pet> getPets() { return null; }
  }
  @Controller
  class Owners {
    private static final String FORM = "owners/form";
    @GetMapping("/new") String create(Owner owner) { return owner.isNew() ? FORM : "redirect:/owners/list"; }
    @GetMapping("/all") String all(Model model, List<Owner> found) { return fill(model, found); }
    private String fill(Model model, List<Owner> found) { model.addAttribute("owners", found); return "owners/list"; }
    @GetMapping("/one") ModelAndView one() { ModelAndView view = new ModelAndView("owners/pet"); view.addObject(new Pet()); return view; }
    @GetMapping("/text") @ResponseBody String text() { return "owners/list"; }
  }
  // file: src/main/resources/templates/owners/form.html
  <form th:object="\${owner}"><b th:text="*{name}"></b>
  <i th:if="\${owner['new']}"></i></form>
  <b th:text="*{name}"></b>
  // file: src/main/resources/templates/owners/list.html
  <tr th:text="\${one.name}" th:each="one, state : \${owners}">
  <td th:each="pet : \${one.pets}" th:insert="~{owners/pet :: row}"></td></tr>
  <p>[[\${one.name}]]</p>
  // file: src/main/resources/templates/owners/pet.html
  <b th:fragment="row" th:text="\${#strings.trim(pet.name)}"></b>`;
  assert.deepEqual(await templatesIn(marked, /html$/), {
    renders: [
      "Owners.all(Model,List) -> list.html",
      "Owners.create(Owner) -> form.html",
      "Owners.one() -> pet.html",
      "list.html -> pet.html",
    ],
    names: {
      "form.html": "1 Owner.getName(), 2 Owner.isNew()",
      "list.html": "1 Owner.getName(), 2 Owner.getPets()",
      "pet.html": "1 Pet.getName()",
    },
  });
});

test("Razor's views, pages and components are C#", async () => {
  const marked = `
  // file: Web/Web.csproj
  <Project Sdk="Microsoft.NET.Sdk.Web"></Project>
  // file: Web/Code.cs
  using System.Collections.Generic;
  using Microsoft.AspNetCore.Mvc;
  namespace Web.Models;
  public class Line { public int Cost { get; set; } }
  public class Cart { public List<Line> Lines { get; set; } public string Note { get; set; } }
  public class Clock { public string Now() => ""; }
  public class CartController : Controller {
    public IActionResult Show() => View(new Cart());
    public IActionResult Again() => View("Show", new Cart());
  }
  public class Basket : ViewComponent { public IViewComponentResult Invoke() => View(); }
  // file: Web/Components/More.cs
  using Microsoft.AspNetCore.Mvc;
  public class MenuViewComponent : ViewComponent { public IViewComponentResult Invoke() => View(); }
  // file: Web/Views/_ViewImports.cshtml
  @using Web.Models
  // file: Web/Views/_ViewStart.cshtml
  @{ Layout = "_Layout"; }
  // file: Web/Views/Shared/_Layout.cshtml
  @await Component.InvokeAsync("Menu")
  // file: Web/Views/Shared/Components/Menu/Default.cshtml
  <nav>ask@example.com</nav>
  // file: Web/Views/Shared/_Line.cshtml
  @model Line
  <b>@Model.Cost.</b> @* Model.Cost *@
  // file: Web/Views/Cart/Show.cshtml
  @model Cart
  @inject Clock Time
  @foreach (var line in Model.Lines) {
    if (line.Cost < 3) { <p>It's @(line.Cost + 1)<br></p> }
    else { @:Dear, at @Time.Now()
    }
    <partial name="_Line" model="line" />
  }
  <input asp-for="Note" />
  // file: Web/Pages/Index.cshtml.cs
  using Microsoft.AspNetCore.Mvc.RazorPages;
  namespace Web.Pages;
  public class IndexModel : PageModel { public int Count; public void OnGet() {} }
  // file: Web/Pages/Index.cshtml
  @page
  @model IndexModel
  @Model.Count
  // file: Web/Parts/Counter.razor
  <button @onclick="Add">@Start</button>
  @code {
    [Parameter] public int Start { get; set; }
    void Add() {}
  }
  // file: Web/Parts/Board.razor
  <Counter Start="@Size" />
  // file: Web/Parts/Board.razor.cs
  namespace Web.Parts;
  public partial class Board { int Size = 3; }`;
  assert.deepEqual(await templatesIn(marked, /cshtml$|razor$/), {
    renders: [
      "CartController.Again() -> Show.cshtml",
      "CartController.Show() -> Show.cshtml",
      "IndexModel.OnGet() -> Index.cshtml",
      "MenuViewComponent.Invoke() -> Default.cshtml",
      "Show.cshtml -> _Line.cshtml",
      "Show.cshtml -> _ViewStart.cshtml",
      "_Layout.cshtml -> MenuViewComponent.Invoke()",
      "_ViewStart.cshtml -> _Layout.cshtml",
    ],
    names: {
      "Index.cshtml": "2 IndexModel, 3 IndexModel.Count",
      "Board.razor": "1 Counter, 1 Counter.Start, 1 Board.Size",
      "Counter.razor": "1 Counter.Add(), 1 Counter.Start",
      "Show.cshtml": "1 Cart, 2 Clock, 3 Cart.Lines, 4 Line.Cost, 5 Time, 5 Clock.Now(), 9 Cart.Note",
      "_Line.cshtml": "1 Line, 2 Line.Cost",
    },
  });
});

test("Angular's templates name their component's members, selectors and pipes", async () => {
  const marked = `
  // file: parts.ts
  import { Component, Directive, Pipe, Signal } from "@angular/core";
  import { Observable } from "rxjs";
  export class Item { label() {} }
  export class Other { label() {} }
  @Pipe({ name: "money" })
  export class Money { transform(cents: number) {} }
  @Directive({ selector: "a[appTip], [appHint]" })
  export class Tip { appHint = ""; }
  @Component({ selector: "app-row", template: "<b (click)='item.label()'>{{ 3 | money }}</b>" })
  export class Row { item!: Item; open() {} }
  @Component({ selector: "app-list", templateUrl: "./list.html" })
  export class List { items: Item[] = []; chosen$!: Observable<Item>; other!: Signal<Other>; item!: Other; }
  // file: list.html
  <app-row *ngFor="let item of items; index as i" [item]="item.label()" #row></app-row>
  {{ item.label() | money: 2 }} <b appTip></b> <!-- {{ items }} -->
  @if (chosen$ | async; as chosen) { <a appTip (click)="chosen.label(); row.open()"></a> }
  @for (one of items; track one.label()) { <i [appHint]="other().label()"></i> }
  <td *cellDef="let item; let at = other">{{ item.label() }}</td>`;
  assert.deepEqual(await templatesIn(marked, /list.html|parts.ts/), {
    renders: ["List -> list.html"],
    names: {
      "list.html":
        "1 Row, 1 List.items, 1 Row.item, 1 Item.label, 2 List.item, 2 Other.label, 2 Money.transform, 3 List.chosen$, 3 Tip, 3 Item.label, 3 Row.open, 4 List.items, 4 Item.label, 4 Tip, 4 Tip.appHint, 4 List.other, 4 Other.label",
      "parts.ts": "9 Row.item, 9 Item.label, 9 Money.transform, 10 Item, 12 Item, 12 Other",
    },
  });
});

test("Vue finds a component that is registered, unless the file imports its own", async () => {
  const marked = `
  // file: main.js
  import { createApp, defineAsyncComponent } from "vue";
  import Price from "./Price.vue";
  createApp({}).component("price-tag", Price).component("Slow", defineAsyncComponent(() => import("./Late.vue")));
  // file: Price.vue
  <template><b /></template>
  // file: Late.vue
  <template><b /></template>
  // file: Basket.vue
  <template><PriceTag /><Slow /></template>
  // file: Own.vue
  <script setup>import PriceTag from "./Late.vue";</script>
  <template><price-tag /></template>`;
  assert.deepEqual(await templatesIn(marked, /vue$/), {
    renders: [],
    names: { "Basket.vue": "1 Price, 1 Late", "Own.vue": "2 Late" },
  });
});

test("an edit of a view binds its templates again only if it changes what they are given", async (t) => {
  const view = (body) => `from django.shortcuts import render\nfrom models import *\ndef show(request):\n    ${body}\n`;
  const giving = (made) => view(`return render(request, "page.html", {"thing": ${made}})`);
  const root = scratch({
    "models.py": "class Cart:\n    def total(self): ...\nclass Wish:\n    def total(self): ...\n",
    "views.py": view("pass"),
    "templates/page.html": '<p class="card">{% include "part.html" with shown=thing %}',
    "site.css": ".card { margin: 0 }",
    "templates/part.html": "{{ shown.total }}",
  });
  const settings = resolveSettings({ workspace: root });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update("all");
  const after = async (text) => {
    writeFiles(root, { "views.py": text });
    const { rebound } = await indexer.update([path.join(root, "views.py")]);
    assert.deepEqual(await differencesFromFresh(indexer, settings), []);
    const { graph } = indexer;
    return [rebound.length, ...graph.referencesIn(graph.file("templates/part.html")).map(({ to }) => graph.symbol(to).id)];
  };
  assert.deepEqual(await after(giving("Cart()")), [3, "models.py#Cart.total"]);
  const links = fileLinks(indexer.graph, indexer.graph.file("templates/page.html"));
  assert.deepEqual(links.renderedBy, ["views.py#show"]);
  assert.deepEqual(links.outgoing.map(({ to }) => to).at(-1), "site.css");
  assert.deepEqual(await after(`\n${giving("Cart(1)")}`), [1, "models.py#Cart.total"]);
  assert.deepEqual(await after(giving("Wish()")), [3, "models.py#Wish.total"]);
  assert.deepEqual(await after(view("pass")), [3]);
});

test("a member that a template's value lacks is told from one of a value that is not known", async () => {
  const { linker } = await bindSources({
    "views.py": 'from django.shortcuts import render\nclass Cart: ...\nrender(None, "page.html", {"cart": Cart()})\n',
    "templates/page.html": "{{ cart.gone }} {{ other.unknown }}",
  });
  const sites = linker.newPass().read("templates/page.html", (binder, unit) => sitesIn(binder, unit, {}, (file) => file));
  assert.deepEqual(
    sites.map(({ name, lack }) => [name, lack]),
    [["gone", { place: "type", isOpen: false, owner: "views.py" }]],
  );
});
