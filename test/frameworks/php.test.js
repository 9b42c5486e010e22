import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const type = (path, methods, body = "") => `
  // file: app/${path}.php
  <?php namespace App\\${path.split("/").slice(0, -1).join("\\")};
  class ${path.split("/").at(-1)} { ${body} ${methods
    .split(" ")
    .map((name) => `function ${name}() {}`)
    .join(" ")} }`;
const routeFile = (name, routes) => `
  // file: routes/${name}.php
  <?php use Illuminate\\Support\\Facades\\Route;
  use App\\Http\\Boats;
  ${routes}`;

test("Laravel: bootstrap/app.php gives prefixes, and says what middleware's names mean", async () => {
  const { routes } = await linksIn(`
    // file: bootstrap/app.php
    <?php use Illuminate\\Foundation\\Application;
    return Application::configure()
      ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'v2',
        then: function () { Route::prefix('hooks')->group(base_path('routes/hooks.php')); })
      ->withMiddleware(function ($middleware) {
        $middleware->append(App\\Http\\Trace::class);
        $middleware->alias(['role' => App\\Http\\Role::class]);
        $middleware->api(append: ['role:api']);
      });
    ${routeFile(
      "web",
      `Route::controller(Boats::class)->prefix('a')->middleware('role:x')->group(function () {
        Route::match(['get', 'post'], '{boat:slug}', 'show');
        require __DIR__.'/more.php';
      });
      Route::view('about', 'about');
      Cache::get('decoy', fn () => 1);`,
    )}
    ${routeFile("more", "Route::put('b', fn () => 1);")}
    ${routeFile("api", "Route::get('boats', [Boats::class, 'index']); Route::get('open', Boats::class)->withoutMiddleware('role');")}
    ${routeFile("hooks", "Route::any('in', 'App\\Http\\Boats@index');")}
    ${routeFile("lost", "Route::get('x', [Boats::class, 'index']);")}
    ${type("Http/Boats", "index show __invoke")}${type("Http/Trace", "handle")}${type("Http/Role", "handle")}`);
  assert.deepEqual(routes, [
    "ANY /hooks/in -> Boats.index [Trace.handle]",
    "GET /a/{boat} -> Boats.show [Trace.handle, Role.handle]",
    "GET /about -> none [Trace.handle]",
    "GET /v2/boats -> Boats.index [Trace.handle, Role.handle]",
    "GET /v2/open -> Boats.__invoke [Trace.handle]",
    "GET {?}/x -> Boats.index",
    "POST /a/{boat} -> Boats.show [Trace.handle, Role.handle]",
    "PUT /a/b -> inline [Trace.handle, Role.handle]",
  ]);
});

test("Laravel: a provider gives prefixes and namespaces, and resources their conventional routes", async () => {
  const { routes } = await linksIn(`
    // file: app/Providers/RouteServiceProvider.php
    <?php class RouteServiceProvider extends Illuminate\\Foundation\\Support\\Providers\\RouteServiceProvider {
      protected $namespace = 'App\\Http';
      function map() { $this->mapApi(); }
      function mapApi() {
        Route::group(['prefix' => 'api', 'namespace' => $this->namespace . '\\Api'], function ($router) {
          require base_path('routes/api.php');
          $router->get('up', ['uses' => 'Oars@index', 'middleware' => 'auth']);
        });
      }
    }
    // file: app/Http/Kernel.php
    <?php class Kernel extends Illuminate\\Foundation\\Http\\Kernel { protected $routeMiddleware = ['auth' => App\\Http\\Auth::class]; }
    ${routeFile(
      "api",
      `Route::apiResource('sail-boats.oars', 'Oars')->shallow()->except('store', 'update');
      Route::singleton('profile', 'Oars')->only('show');`,
    )}
    ${type("Http/Oars", "decoy")}${type("Http/Auth", "handle")}
    ${type("Http/Api/Oars", "index show destroy", "function __construct() { $this->middleware('auth')->only('destroy'); }")}`);
  assert.deepEqual(routes, [
    "DELETE /api/oars/{oar} -> Oars.destroy [Auth.handle]",
    "GET /api/oars/{oar} -> Oars.show",
    "GET /api/profile -> Oars.show",
    "GET /api/sail-boats/{sail_boat}/oars -> Oars.index",
    "GET /api/up -> Oars.index [Auth.handle]",
  ]);
});

test("Laravel: tests, names, Blade and clients reach their routes", async () => {
  const { requests } = await linksIn(`
    ${routeFile(
      "web",
      `Route::fallback(fn () => 404);
      Route::get('boats/{key}', fn () => 1)->where(['key' => Uuid::PATTERN])->name('key');
      Route::get('files/{path}', fn () => 1)->where('path', '.*');
      Route::name('dock.')->group(fn () => Route::resource('boats', Boats::class));`,
    )}
    ${type("Http/Boats", "index", "function store($request) { $request->route('dock.boats.show'); return redirect()->route('dock.boats.index'); }")}
    // file: app/Sync.php
    <?php use Illuminate\\Support\\Facades\\Http;
    function own() { Http::withToken('t')->baseUrl('http://localhost')->post('boats'); }
    function foreign() { (new GuzzleHttp\\Client(['base_uri' => 'https://example.com']))->get('/boats'); }
    function guzzle() { (new GuzzleHttp\\Client(['base_uri' => 'http://app']))->request('GET', '/boats/create'); }
    // file: tests/BoatTest.php
    <?php class BoatTest extends Illuminate\\Foundation\\Testing\\TestCase {
      function named() { $this->actingAs($user)->deleteJson(route('dock.boats.destroy', 1)); }
      function deep() { $this->get('files/a/b'); }
      function lost() { $this->json('GET', '/nowhere'); }
      function decoy() { $this->get('/boats')->json('data'); $this->app->get('/boats/1'); }
    }
    // file: resources/views/boat.blade.php
    {{-- <a href="{{ route('dock.boats.index') }}"> --}}
    <form action="{{ url("/boats/{$boat->id}") }}" method="POST">@method('PATCH')</form>
    <a @if($a->b) class="on" @endif href="{{ route('dock.boats.edit', $boat) }}">Edit</a>`);
  assert.deepEqual(requests, [
    "BoatTest.decoy -> http GET /boats",
    "BoatTest.deep -> http GET /files/{path}",
    "BoatTest.lost -> http GET /{fallbackPlaceholder}",
    "BoatTest.named -> http DELETE /boats/{boat}",
    "Boats.store -> http GET /boats",
    "guzzle -> http GET /boats/create",
    "own -> http POST /boats",
    "resources/views/boat.blade.php -> http GET /boats/{boat}/edit",
    "resources/views/boat.blade.php -> http PATCH /boats/{boat} (inferred)",
  ]);
});

test("Symfony: attributes and YAML give routes, which tests and templates reach", async () => {
  const { routes, requests } = await linksIn(`
    // file: config/routes.yaml
    controllers:
      resource: { path: ../src/Controller/, namespace: App\\Controller }
      prefix: /shop
    ping: { path: /ping, controller: 'App\\Controller\\BoatController::ping', methods: GET|POST }
    // file: src/Controller/BoatController.php
    <?php namespace App\\Controller;
    use Symfony\\Component\\Routing\\Attribute\\Route;
    #[Route('/boats', name: 'boat_')]
    class BoatController extends \\Symfony\\Bundle\\FrameworkBundle\\Controller\\AbstractController {
      #[Route('/{slug}', name: 'show', methods: ['GET'])]
      function show() {}
      #[Route(path: '/new', methods: 'GET', priority: 2)]
      function make() { return $this->redirectToRoute('boat_show'); }
      #[\\Other\\Route('/decoy')]
      function ping() {}
    }
    #[Route('/home')]
    class HomeController { function __invoke() {} }
    // file: tests/BoatTest.php
    <?php class BoatTest extends Symfony\\Bundle\\FrameworkBundle\\Test\\WebTestCase {
      function testNew() { $client = static::createClient(); $client->request('GET', '/shop/boats/new'); }
    }
    // file: templates/base.html.twig
    <a href="{{ path('app_home__invoke') }}">Home</a>`);
  assert.deepEqual(routes, [
    "ANY /shop/home -> HomeController.__invoke",
    "GET /ping -> BoatController.ping",
    "GET /shop/boats/new -> BoatController.make",
    "GET /shop/boats/{slug} -> BoatController.show",
    "POST /ping -> BoatController.ping",
  ]);
  assert.deepEqual(requests, [
    "BoatController.make -> http GET /shop/boats/{slug}",
    "BoatTest.testNew -> http GET /shop/boats/new",
    "templates/base.html.twig -> http ANY /shop/home",
  ]);
});

test("Laravel: a file that an argument names, a table of routes, and a test's own helpers", async () => {
  const { routes, requests } = await linksIn(`
    // file: app/RouteServiceProvider.php
    <?php class RouteServiceProvider extends Illuminate\\Support\\ServiceProvider {
      function boot() { $this->load('rest'); }
      function load($name) { Route::prefix('v1')->group(base_path("routes/$name.php")); }
    }
    ${routeFile(
      "rest",
      `foreach (['list' => 'index', 'listOne' => 'show'] as $path => $action)
      Route::get($path . '{format?}', [Boats::class, $action])->where('format', '\\.json');`,
    )}
    ${type("Http/Boats", "index show")}
    // file: tests/BoatTest.php
    <?php trait Asks {
      abstract function json($method, $uri);
      function ask($uri) { return $this->json('get', $uri); }
    }
    class BoatTest extends Illuminate\\Foundation\\Testing\\TestCase {
      use Asks;
      function one() { $this->ask('v1/listOne.json'); }
    }`);
  assert.deepEqual(routes, ["GET /v1/listOne{format?} -> Boats.show", "GET /v1/list{format?} -> Boats.index"]);
  assert.deepEqual(requests, ["BoatTest.one -> http GET /v1/listOne{format?}"]);
});
