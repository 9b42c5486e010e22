import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { at, lines, openInstalled } from "../support/installed.js";
import { scratch } from "../support/scratch.js";

const app = {
  "composer.json": JSON.stringify({ require: { php: "^8.2", "ext-json": "*", "acme/box": "^2" } }),
  "src/main.php": lines(
    "<?php namespace App;",
    "use Acme\\Box\\Container;",
    "class Cat { function feed() {} }",
    "class Dog { function feed() {} }",
    "class Home extends Container { function boot() {} }",
    "function dinner(Container $box) {",
    "  $box->scope()->make(Cat::class)->feed();",
    "  tap(new Cat())->feed();",
    "  \\Old_Box::same(new Cat())->feed();",
    "}",
    "/** @extends \\Acme\\Box\\Shelf<Cat> */",
    "class Cats extends \\Acme\\Box\\Shelf { function all() { $this->first()->feed(); } }",
    "function again(Container $box) { $cat = new Cat(); $cat = $box->record(); $cat->feed(); }",
    "class Scope extends \\Acme\\Box\\Inner\\Scope {}",
    "new Scope();",
  ),
};
const FED = at("src/main.php", 7, 8, 9, 12, 13);
const SAME = "/**\n * @template T\n * @param T $value\n * @return T\n */";
const listing = (autoload) => JSON.stringify({ packages: [{ name: "acme/box", version: "v2.1.0", autoload }] });
const vendor = {
  "vendor/autoload.php": "<?php",
  "vendor/composer/installed.json": listing({ "psr-4": { "Acme\\Box\\": "src/" }, files: ["helpers.php"] }),
  "vendor/composer/autoload_classmap.php": lines(
    "<?php return array(",
    "    'Old_Box' => $vendorDir . '/acme/box/old.php',",
    ");",
  ),
  "vendor/acme/box/old.php": lines("<?php class Old_Box {", SAME, "static function same($value) {} }"),
  "vendor/acme/box/helpers.php": lines("<?php", "if (! function_exists('tap')) {", SAME, "    function tap($value) {}", "}"),
  "vendor/acme/box/src/Container.php": lines(
    "<?php namespace Acme\\Box;",
    "class Container {",
    "  /** Opens a scope. */",
    "  function scope(): Inner\\Scope {}",
    "  function boot() {}",
    "  function record(): Record {}",
    "}",
  ),
  "vendor/acme/box/src/Record.php": "<?php namespace Acme\\Box; abstract class Record {}",
  "vendor/acme/box/src/Shelf.php":
    "<?php namespace Acme\\Box;\n/** @template T */\nclass Shelf {\n/** @return T */\nfunction first() {} }",
  "vendor/acme/box/src/Inner/Scope.php": lines(
    "<?php namespace Acme\\Box\\Inner;",
    "class Scope { function __construct() {}",
    "/**\n * @template T\n * @param class-string<T> $name\n * @return T\n */",
    "function make(string $name) {} }",
  ),
};

test("a type passes through the classes and functions that Composer loads", async () => {
  const { client, callersOf } = openInstalled({ ...app, ...vendor });
  assert.deepEqual(await callersOf("Cat.feed"), FED);
  assert.deepEqual(await callersOf("src/main.php#Scope"), at("src/main.php", 15));
  for (const symbol of ["Container.scope", "Acme\\Box\\Container::scope"])
    assert.match(await client.call("get_symbol", { symbol }), /acme\/box v2\.1\.0[^]*Opens a scope/);
  assert.match(await client.call("get_symbol", { symbol: "Home.boot" }), /Container\.boot/);
});

test("an install is asked for, and then seen", async () => {
  const { root, client, callersOf } = openInstalled(app);
  assert.match(await client.call("status"), /composer install/);
  fs.cpSync(`${scratch(vendor)}/vendor`, `${root}/vendor`, { recursive: true });
  assert.deepEqual(await callersOf("Cat.feed"), FED);
  assert.doesNotMatch(await client.call("status"), /composer install/);
});

test("PHP and its extensions are nothing to install", async () => {
  const { client } = openInstalled({ ...app, "composer.json": JSON.stringify({ require: { php: "^8.2" } }) });
  assert.doesNotMatch(await client.call("status"), /composer install/);
});

test("a package that is a link out of the vendor folder is not read", async () => {
  const root = scratch({ ...app, "vendor/composer/installed.json": vendor["vendor/composer/installed.json"] });
  fs.symlinkSync(`${scratch(vendor)}/vendor/acme`, `${root}/vendor/acme`);
  assert.deepEqual(await openInstalled({}, root).callersOf("Cat.feed"), at("src/main.php", 13));
});
