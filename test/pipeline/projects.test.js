// Which projects see each other, by each kind of manifest. Every case has a decoy that matching by name would pick.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Projects } from "#dist/ingest/bind/projects.js";
import { LANGUAGES } from "#dist/ingest/languages/registry.js";
import { checkBindings } from "../support/bindings.js";

/** `sight(folder)` lists the other projects that the sources in a folder see. */
function read(language, texts, source = "src/A") {
  const { family } = LANGUAGES.find(({ name }) => name === language);
  const reports = [];
  const files = { paths: () => Object.keys(texts), read: (path) => texts[path], report: (path) => reports.push(path) };
  const projects = new Projects(LANGUAGES, files, { root: "/workspace", name: "workspace", includePaths: [], defines: [] }).in(
    family,
  );
  const at = (folder) => projects.of(`${folder}/${source}`);
  const sight = (from, ...others) => others.filter((other) => projects.sees(at(from), at(other))).join(" ");
  return { projects, at, sight, reports, packages: (folder) => [...at(folder).packages].sort() };
}

const dependency = (name, more = "") => `<dependency><groupId>g</groupId><artifactId>${name}</artifactId>${more}</dependency>`;
const pom = (name, dependencies = "", more = "") =>
  `<project><groupId>g</groupId><artifactId>${name}</artifactId><dependencies>${dependencies}</dependencies>${more}</project>`;

test("a Maven module binds only to the modules that it depends on, and a file in none to all", () =>
  checkBindings(`
  // file: mill/pom.xml
  ${pom("mill")}
  // file: mill/src/text/Words.java
  package text; public class Words { public static void /*def count*/count() {} }
  // file: shop/pom.xml
  ${pom("shop", dependency("mill"))}
  // file: shop/src/Shop.kt
  fun run() = text.Words./*calls count*/count()
  // file: dock/pom.xml
  ${pom("dock")}
  // file: dock/src/Dock.java
  import text.*; class Dock { void run() { Words./*calls external*/count(); } }
  // file: scripts/Loose.java
  class Loose { void run() { text.Words./*calls count*/count(); } }`));

test("Maven passes on what is neither optional nor for tests, and inherits dependencies and properties", () => {
  const child = (name, rest = "") =>
    `<project><parent><groupId>g</groupId><artifactId>top</artifactId></parent><artifactId>${name}</artifactId>${rest}</project>`;
  const own = "<dependency><groupId>${project.groupId}</groupId><artifactId>${used}</artifactId></dependency>";
  const { sight, packages } = read("java", {
    "pom.xml": pom(
      "top",
      dependency("log"),
      `<properties><used>mid</used></properties><dependencyManagement><dependencies>${dependency("far")}</dependencies></dependencyManagement>`,
    ),
    "app/pom.xml": child("app", `<profiles><profile><dependencies>${own}</dependencies></profile></profiles>`),
    "mid/pom.xml": pom(
      "mid",
      dependency("core") + dependency("kit", "<scope>test</scope>") + dependency("far", "<optional>true</optional>"),
    ),
    ...Object.fromEntries(["core", "kit", "far", "log"].map((name) => [`${name}/pom.xml`, pom(name)])),
  });
  assert.equal(sight("app", "mid", "core", "kit", "far", "log"), "mid core log");
  assert.equal(sight("mid", "app", "core", "kit", "far", "log"), "core kit far");
  assert.deepEqual(packages("app"), ["g:log", "g:mid"]);
});

test("of two modules of one name the nearer is meant, and one of another group is not", () => {
  const { sight } = read("java", {
    "one/app/pom.xml": pom("app", dependency("core") + dependency("text").replace(">g<", ">other<")),
    "one/core/pom.xml": pom("core"),
    "one/text/pom.xml": pom("text"),
    "two/core/pom.xml": pom("core"),
  });
  assert.equal(sight("one/app", "one/core", "one/text", "two/core"), "one/core");
});

test("what a pom leaves unclear loses no edge", () => {
  const { sight, reports } = read("java", {
    "broken/pom.xml": "<project><artifactId>",
    "user/pom.xml": pom("user", dependency("broken")),
    "vague/pom.xml": pom("vague", dependency("core_${unset}")),
    "borrower/pom.xml": pom("borrower", "", "<build><sourceDirectory>${project.basedir}/../lender/src</sourceDirectory></build>"),
    "lender/pom.xml": pom("lender"),
    "core/pom.xml": pom("core_2"),
    "far/pom.xml": pom("far"),
  });
  assert.deepEqual([sight("broken", "far"), sight("far", "broken", "core"), sight("user", "far")], ["far", "broken", "far"]);
  assert.deepEqual(reports, ["broken/pom.xml"]);
  assert.equal(sight("vague", "core", "far"), "core");
  assert.deepEqual([sight("borrower", "lender", "far"), sight("lender", "borrower")], ["lender", "borrower"]);
});

test("Gradle passes on api and not implementation, in either language", () => {
  const { sight, packages } = read("java", {
    "settings.gradle.kts": `include(":app", ":libs:my-mid",\n ":core", ":inner", ":far")\nproject(":core").projectDir = file("moved")`,
    "gradle/libs.versions.toml": `[libraries]\nok-io = { module = "com.ok:io", version = "1" }`,
    "app/build.gradle.kts": `dependencies {\n implementation(projects.libs.myMid)\n implementation(libs.ok.io)\n // api(project(":far"))\n}`,
    "libs/my-mid/build.gradle": `dependencies {\n api project(path: ':core')\n implementation project(':inner')\n api 'a.b:c:1'\n}`,
  });
  assert.equal(sight("app", "libs/my-mid", "moved", "inner", "far"), "libs/my-mid moved");
  assert.equal(sight("libs/my-mid", "app", "moved", "inner", "far"), "moved inner");
  assert.deepEqual([packages("app"), packages("libs/my-mid")], [["com.ok:io"], ["a.b:c"]]);
});

test("Gradle's shared logic counts for the whole build, and a computed dependency sees that build and no other", () => {
  const { sight, at, projects } = read("java", {
    "one/settings.gradle": "include 'a', 'b', 'c', 'd', 'log', 'kit'\nincludeBuild '../lib'",
    "one/build.gradle":
      "subprojects { dependencies { api project(':log') } }\nproject(':a') {\n dependencies { api project(':b') } }",
    "one/buildSrc/src/main/kotlin/Rules.kt": `fun Project.kit() = dependencies.add("api", project(":kit"))`,
    "one/c/build.gradle": "dependencies { names.each { implementation project(it) } }",
    "one/d/build.gradle": "dependencies { implementation 'org.lib:renamed:1' }",
    "lib/settings.gradle": "",
    "lib/build.gradle": "group = 'org.lib'",
    "two/build.gradle": "",
  });
  const all = ["one/a", "one/b", "one/d", "one/log", "one/kit", "lib", "two"];
  assert.equal(sight("one/a", ...all), "one/a one/b one/log one/kit");
  assert.equal(sight("one/b", ...all), "one/b one/log one/kit");
  assert.equal(sight("one/c", ...all), "one/a one/b one/d one/log one/kit lib");
  assert.equal(sight("one/d", ...all), "one/d one/log one/kit lib");
  assert.ok(at("one/a") && !projects.of("one/a/build.gradle.kts") && !projects.of("one/docs/Sample.java"));
});

test("a package's name, its globals and its members reach only the packages that are connected with it", () =>
  checkBindings(`
  // file: pets/package.json
  { "name": "pets" }
  // file: pets/index.js
  export class Cat { purr() {} }
  export function /*def adopt*/adopt(visitor) { visitor./*calls name_only*/greet(); }
  // file: pets/globals.d.ts
  declare function /*def track*/track(): void;
  // file: shop/package.json
  { "name": "shop", "dependencies": { "pets": "file:../pets" } }
  // file: shop/main.js
  import { adopt } from "pets";
  export class Buyer { greet() {} }
  export const run = (x) => [/*calls adopt*/adopt(), x./*calls name_only*/purr(), /*calls track*/track()];
  // file: dock/package.json
  { "name": "dock" }
  // file: dock/main.js
  import { adopt } from "pets";
  export const run = (x) => [/*calls external*/adopt(), x./*calls unresolved*/purr(), /*calls none*/track()];
  // file: dock/by-path.js
  import { adopt } from "../pets/index.js";
  export const run = (x) => [/*calls adopt*/adopt(), x./*calls name_only*/purr()];`));

test("the packages of one npm workspace find each other without a dependency", () =>
  checkBindings(`
  // file: package.json
  { "workspaces": ["packages/*"] }
  // file: packages/pets/package.json
  { "name": "pets" }
  // file: packages/pets/index.js
  export function /*def adopt*/adopt() {}
  // file: packages/shop/package.json
  { "name": "shop" }
  // file: packages/shop/main.js
  import { adopt } from "pets";
  /*calls adopt*/adopt();`));

test("two libraries meet in a project that uses both", () => {
  const uses = (name, ...names) => JSON.stringify({ name, dependencies: Object.fromEntries(names.map((used) => [used, "*"])) });
  const texts = { "a/package.json": uses("a"), "b/package.json": uses("b"), "c/package.json": uses("c", "a") };
  const { projects, at, packages } = read("typescript", { ...texts, "app/package.json": uses("app", "c", "b", "zod") });
  assert.deepEqual([projects.sees(at("a"), at("b")), projects.meet(at("a"), at("b"))], [false, true]);
  assert.deepEqual(packages("app"), ["b", "c", "zod"]);
  const apart = read("typescript", texts);
  assert.equal(apart.projects.meet(apart.at("a"), apart.at("b")), false);
});

test("a Python package is imported by the projects that require it, or that do not say", () =>
  checkBindings(`
  // file: libs/text/pyproject.toml
  project = { name = "My_Text" }
  // file: libs/text/src/words/__init__.py
  def /*def count*/count(): pass
  // file: shop/pyproject.toml
  project = { name = "shop", optional-dependencies = { all = ["my-text[fast]>=1"] } }
  // file: shop/main.py
  import words; words./*calls count*/count()
  // file: poem/pyproject.toml
  tool.poetry = { name = "poem", group.dev.dependencies = { other = { path = "../libs/text" } } }
  // file: poem/main.py
  import words; words./*calls count*/count()
  // file: late/pyproject.toml
  project = { name = "late", dynamic = ["dependencies"] }
  // file: late/main.py
  import words; words./*calls count*/count()
  // file: listed/pyproject.toml
  project = { name = "listed" }
  // file: listed/requirements-dev.txt
  -e ../libs/text
  // file: listed/main.py
  import words; words./*calls count*/count()
  // file: dock/pyproject.toml
  project = { name = "dock", dependencies = ["words"] }
  // file: dock/main.py
  import words; words./*calls external*/count()`));

test("a Go type satisfies no interface of an unrelated module", () =>
  checkBindings(`
  // file: pets/go.mod
  module example.com/pets
  // file: pets/pets.go
  package pets
  type /*def feeder*/Feeder interface { Feed() }
  // file: shop/go.mod
  module example.com/shop
  require (
    example.com/pets v1.0.0 // indirect
  )
  // file: shop/shop.go
  package shop
  type /*implements feeder*/Cat struct{}
  func (Cat) Feed() {}
  // file: dock/go.mod
  module example.com/dock
  // file: dock/dock.go
  package dock
  type /*implements absent*/Crane struct{}
  func (Crane) Feed() {}`));

test("go.work joins the modules that it lists", () => {
  const modules = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}/go.mod`, `module x.org/${name}`]));
  assert.equal(read("go", { ...modules, "go.work": "use (\n ./a\n ./b\n)" }).sight("a", "b", "c"), "b");
});

test("Cargo's packages depend on each other by path, also through the workspace", () => {
  const crate = (name, rest = "") => `[package]\nname = "${name}"\n[dependencies]\n${rest}`;
  const { sight, packages } = read("rust", {
    "Cargo.toml": `[workspace.dependencies]\nmid = { path = "mid" }`,
    "app/Cargo.toml": crate("app", `mid.workspace = true\nfar = "1"\njson = { package = "serde_json" }`),
    "mid/Cargo.toml": crate("mid", `core = { path = "../core" }`),
    "core/Cargo.toml": crate("core"),
    "far/Cargo.toml": crate("far"),
  });
  assert.equal(sight("app", "mid", "core", "far"), "mid core");
  assert.deepEqual(packages("app"), ["far", "mid", "serde_json"]);
});

test("a Composer package sees what it requires or loads, and a plugin sees its host", () =>
  checkBindings(`
  // file: text/composer.json
  { "name": "acme/text" }
  // file: text/src/Words.php
  <?php namespace Text; class Words { static function /*def count*/count() {} }
  // file: shop/composer.json
  { "require": { "Acme/Text": "*" } }
  // file: shop/main.php
  <?php Text\\Words::/*calls count*/count();
  // file: loader/composer.json
  { "autoload": { "psr-4": { "Text\\\\": "../text/src" } } }
  // file: loader/main.php
  <?php Text\\Words::/*calls count*/count();
  // file: plugin/composer.json
  { "type": "wordpress-plugin" }
  // file: plugin/main.php
  <?php Text\\Words::/*calls count*/count();
  // file: dock/composer.json
  { "require": { "other/text": "*" } }
  // file: dock/main.php
  <?php Text\\Words::/*calls external*/count();
  // file: dock/by-path.php
  <?php require __DIR__ . "/../text/src/Words.php"; Text\\Words::/*calls count*/count();`));

test("an MSBuild project has its references and its packages", () => {
  const project = (items = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;
  const { sight, packages } = read(
    "csharp",
    {
      "app/app.csproj": project(`<ProjectReference Include="../core/core.csproj" /><PackageReference Include="Dapper" />`),
      "core/core.csproj": project(),
      "far/far.csproj": project(),
    },
    "A.cs",
  );
  assert.deepEqual([sight("app", "core", "far"), packages("app")], ["core", ["Dapper"]]);
});

test("a manifest that defeats its reader is reported, and costs no edge", () => {
  const { sight, reports } = read("php", { "a/composer.json": "{}", "b/composer.json": "[".repeat(200_000) });
  assert.deepEqual([sight("a", "b"), reports], ["b", ["b/composer.json"]]);
});
