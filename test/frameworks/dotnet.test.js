import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const PROJECT = `
  // file: Web.csproj
  <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>`;

test("controllers take their base's prefix, their tokens and their filters", async () => {
  const { routes } = await linksIn(`${PROJECT}
  // file: Base.cs
  global using Microsoft.AspNetCore.Mvc;
  using Microsoft.AspNetCore.Mvc.Filters;
  namespace Microsoft.Shop;
  [Route("api/[controller]")]
  public abstract class Api : ControllerBase { [HttpGet("ping")] public virtual void Ping() {} }
  class AuditAttribute : ActionFilterAttribute { public override void OnActionExecuting() {} }
  class Guard { public void OnAuthorization() {} }
  // file: Orders.cs
  namespace Microsoft.Shop;
  public class OrdersController : Api {
    [HttpGet("{id:int}", Name = "one"), Audit] public void One(int id) {}
    [HttpPost] [ServiceFilter(typeof(Guard))] public void Create() {}
    [HttpPut, Route("all"), Route("[action]")] public void ReplaceAsync() {}
    [HttpDelete("~/purge")] public void Purge() {}
    [NonAction] public void Helper() {}
    void Hidden() {}
  }
  [Area("Staff"), Route(Prefix)]
  public class DeskController : Api {
    private const string Prefix = "[area]/desk";
    public override void Ping() {}
    [AcceptVerbs("GET", "HEAD", Route = "bell")] public void Bell() {}
  }
  public class PlayerController { public void Jump() {} }`);
  assert.deepEqual(routes, [
    "DELETE /purge -> OrdersController.Purge()",
    "GET /Staff/desk/bell -> DeskController.Bell()",
    "GET /Staff/desk/ping -> DeskController.Ping()",
    "GET /api/Orders/ping -> Api.Ping()",
    "GET /api/Orders/{id:int} -> OrdersController.One(int) [AuditAttribute.OnActionExecuting()]",
    "HEAD /Staff/desk/bell -> DeskController.Bell()",
    "POST /api/Orders -> OrdersController.Create() [Guard.OnAuthorization()]",
    "PUT /api/Orders/Replace -> OrdersController.ReplaceAsync()",
    "PUT /api/Orders/all -> OrdersController.ReplaceAsync()",
  ]);
});

test("conventional routes follow the application's patterns and defaults", async () => {
  const { routes } = await linksIn(`${PROJECT}
  // file: Program.cs
  var builder = WebApplication.CreateBuilder(args);
  builder.Services.AddControllersWithViews(options => options.Filters.Add<Log>());
  var app = builder.Build();
  app.MapControllerRoute("areas", "{area:exists}/{controller}/{action}");
  app.MapControllerRoute(name: "story", pattern: "read/{*slug}", defaults: new { controller = "Home", action = "Story" });
  app.MapDefaultControllerRoute();
  class Log { public void OnException() {} }
  // file: Home.cs
  using Microsoft.AspNetCore.Mvc;
  public class HomeController : Controller { public void Index() {} [HttpPost] public void Story() {} }
  [Area("Admin")] public class UsersController : Controller { public void List() {} }`);
  assert.deepEqual(
    routes,
    [
      "ANY / -> HomeController.Index()",
      "ANY /Admin/Users/List -> UsersController.List()",
      "ANY /Home -> HomeController.Index()",
      "ANY /Home/Index/{id?} -> HomeController.Index()",
      "POST /Home/Story/{id?} -> HomeController.Story()",
      "POST /read/{*slug} -> HomeController.Story()",
    ].map((route) => `${route} [Log.OnException()]`),
  );
});

test("minimal APIs compose groups across methods, with their filters and middleware", async () => {
  const { routes } = await linksIn(`${PROJECT}
  // file: Program.cs
  var app = WebApplication.CreateBuilder(args).Build();
  app.UseTiming();
  app.Map("/branch", branch => branch.UseMiddleware<Check>());
  var api = app.MapGroup("/api").WithTags("api").RequireAuthorization();
  api.MapCarts().AddEndpointFilter<Check>();
  app.MapMethods("/up", new[] { "GET", "HEAD" }, () => 1).WithName("up").Checked();
  foreach (IModule module in Modules.All) module.Add(api);
  mapper.Map("/decoy", () => 1);
  // file: Parts.cs
  class Timing { public void Invoke() {} }
  class Check { public void InvokeAsync() {} }
  interface IModule { void Add(IEndpointRouteBuilder routes); }
  class Tags : IModule { public void Add(IEndpointRouteBuilder routes) => routes.MapGet("tags", () => 1); }
  class Found { public void AddRoutes(IEndpointRouteBuilder routes) => routes.MapPut("found", () => 1); }
  static class Parts {
    public static IApplicationBuilder UseTiming(this IApplicationBuilder app) => app.UseMiddleware<Timing>();
    public static RouteHandlerBuilder Checked(this RouteHandlerBuilder route) => route.AddEndpointFilter<Check>();
    public static RouteGroupBuilder MapCarts(this IEndpointRouteBuilder routes) {
      var carts = routes.MapGroup("carts");
      carts.MapPost("/{id}/pay", Pay);
      return carts;
    }
    static void Lost(RouteGroupBuilder group) => group.MapDelete("/lost", Pay);
    static int Pay() => 0;
  }`);
  assert.deepEqual(routes, [
    "DELETE {?}/lost -> Parts.Pay()",
    "GET /api/tags -> inline [Timing.Invoke()]",
    "GET /up -> inline [Timing.Invoke(), Check.InvokeAsync()]",
    "HEAD /up -> GET /up [Timing.Invoke(), Check.InvokeAsync()]",
    "POST /api/carts/{id}/pay -> Parts.Pay() [Timing.Invoke(), Check.InvokeAsync()]",
    "PUT /found -> inline [Timing.Invoke()]",
  ]);
});

test("HttpClient and Refit reach routes under their base, and none on another host", async () => {
  const { requests } = await linksIn(`${PROJECT}
  // file: Program.cs
  var builder = WebApplication.CreateBuilder(args);
  builder.Services.AddHttpClient<Own>(client => client.BaseAddress = new("http://shop/api/"));
  builder.Services.AddHttpClient<Foreign>(client => { client.BaseAddress = new Uri("https://example.com"); });
  builder.Services.AddRefitClient<IFitted>().ConfigureHttpClient(client => client.BaseAddress = new Uri("http://shop/api"));
  var app = builder.Build();
  app.MapGet("/api/Hats/{id}", () => 1);
  app.MapPost("/api/hats", () => 1);
  // file: Clients.cs
  using Refit;
  class Own(HttpClient client) { Task Get(int id) => client.GetFromJsonAsync<int>($"hats/{id}"); }
  class Foreign(HttpClient client) { Task Get() => client.GetAsync("/api/hats/1"); }
  interface IFitted { [Post("/hats")] Task Add(); }
  // file: tests/HatTests.cs
  using Microsoft.AspNetCore.Mvc.Testing;
  class Host : WebApplicationFactory<Program> {}
  class HatTests {
    readonly HttpClient client;
    HatTests(Host host) { client = host.CreateClient(); }
    async Task Json() => await client.PostAsJsonAsync("api/hats", 1);
    async Task Message() {
      using var message = new HttpRequestMessage(HttpMethod.Get, "/API/hats/2");
      await client.SendAsync(message);
    }
    Task Set() => new HttpClient { BaseAddress = new Uri("http://localhost/other/") }.GetAsync("/api/hats/3");
    Task Decoy(Cache cache) => cache.GetAsync("/api/hats/4");
  }`);
  assert.deepEqual(requests, [
    "HatTests.Json() -> http POST /api/hats",
    "HatTests.Message() -> http GET /api/Hats/{id}",
    "HatTests.Set() -> http GET /api/Hats/{id}",
    "IFitted.Add() -> http POST /api/hats",
    "Own.Get(int) -> http GET /api/Hats/{id} (inferred)",
  ]);
});

test("a Razor page is served at its file's path", async () => {
  const { routes } = await linksIn(`${PROJECT}
  // file: Areas/Shop/Pages/Bag/Index.cshtml
  @page "{id?}"
  // file: Areas/Shop/Pages/Bag/Index.cshtml.cs
  using Microsoft.AspNetCore.Mvc.RazorPages;
  public class Bag : PageModel { public void OnGetAsync() {} public void OnPost() {} public void OnPostEmpty() {} void OnPut() {} }
  // file: Pages/Part.cshtml
  <p>No page.</p>
  // file: Pages/Part.cshtml.cs
  using Microsoft.AspNetCore.Mvc.RazorPages;
  public class Part : PageModel { public void OnGet() {} }`);
  assert.deepEqual(routes, [
    "GET /Shop/Bag/Index/{id?} -> Bag.OnGetAsync()",
    "GET /Shop/Bag/{id?} -> Bag.OnGetAsync()",
    "POST /Shop/Bag/Index/{id?} -> Bag.OnPost(), Bag.OnPostEmpty()",
    "POST /Shop/Bag/{id?} -> Bag.OnPost(), Bag.OnPostEmpty()",
  ]);
});
