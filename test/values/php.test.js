import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: Conf.php
  <?php
  namespace App;
  class Conf {
    const ROOT = '/api';
    private string $url;
    public function __construct(public string $base) { $this->url = self::ROOT . $base; }
    public function under(string $path): string { return "{$this->url}/$path"; }
  }
  enum Path: string { case Cats = 'cats'; }
  // file: main.php
  <?php
  use App\\Conf;
  use App\\Path;
  probe((new Conf('/v1'))->under(path: 'x'));
  probe((new Conf('/v1'))->base);
  $url = Conf::ROOT;
  $url .= '/a';
  probe($url);
  $few = ['a', Path::Cats];
  probe([...$few, true]);
  $options = ['prefix' => 'rooms', 'uses' => [Conf::class, 'under'], Conf::class];
  probe($options);
  probe($options['prefix']);
  foreach ($few as $one) probe($one);
  [, $second] = $few;
  probe(<<<SQL
    select $second
    SQL);`);
  assert.deepEqual(values, [
    '"/api/v1/x"',
    '"/v1"',
    '"/api/a"',
    '["a", "cats", true]',
    '{prefix: "rooms", uses: method under, 0: class Conf}',
    '"rooms"',
    '"a" | "cats"',
    '"select cats"',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: main.php
  <?php
  namespace App;
  use Illuminate\\Support\\Facades\\Route;
  probe(Route::prefix('a')->group(function () {}));
  probe(route('home'));
  class Check extends \\Illuminate\\Testing\\TestCase { function run() { probe($this->get('/')); } }`);
  assert.deepEqual(values, ["<Illuminate.Support.Facades.Route.prefix.group>", "<route>", "<Illuminate.Testing.TestCase.get>"]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: main.php
  <?php
  use Symfony\\Component\\Routing\\Attribute\\Route;
  #[Route('/blog')]
  class Blog {
    #[Route('/{id}', methods: ['GET']), Cached]
    function show(#[\\Map\\Entity] $post) {}
  }`);
  assert.deepEqual(annotations, [
    'Blog: <Symfony.Component.Routing.Attribute.Route>("/blog")',
    'show: <Symfony.Component.Routing.Attribute.Route>("/{id}", methods: ["GET"])',
    "show: <Cached>()",
    "$post: <Map.Entity>()",
  ]);
});
