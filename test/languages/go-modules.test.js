import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

const module = (folder, path, lines = "") => `
  // file: ${folder}/go.mod
  module ${path}
  ${lines}`;
const library = (folder, path) => `${module(folder, path)}
  // file: ${folder}/lib.go
  package lib
  func /*def ${folder}*/Do() {}`;
const user = (folder, wanted, lines) => `${module(folder, `x.test/${folder}`, lines)}
  // file: ${folder}/main.go
  package main
  import "y.test/lib"
  func main() { lib./*calls ${wanted}*/Do() }`;
const REQUIRE = "require y.test/lib v1.0.0\n  ";

test("a replacement counts for the module that is built, and for the version that it names", () =>
  checkBindings(
    [
      library("a/fake", "y.test/lib"),
      library("renamed", "z.test/fork"),
      user("a", "a/fake", `${REQUIRE}replace y.test/lib => ./fake`),
      user("b", "external", REQUIRE),
      user("above", "external", `${REQUIRE}require x.test/a v0.0.0\n  replace x.test/a => ../a`),
      user("c", "external", `${REQUIRE}replace y.test/lib v0.9.0 => ../a/fake`),
      user("d", "renamed", `${REQUIRE}replace y.test/lib => ../a/fake\n  replace y.test/lib v1.0.0 => ../renamed`),
    ].join(""),
  ));

test("go.work's modules and replacements go before those of a go.mod file", () =>
  checkBindings(
    [
      `
  // file: one/go.work
  use (
    ./a
    ./real
  )
  // file: two/go.work
  use ./a
  replace y.test/lib => ./fork
  // file: three/go.work
  use ./a
  use ./b`,
      ...["one/real", "two/fork", "fake", "lib"].map((folder) => library(folder, "y.test/lib")),
      user("one/a", "one/real", `${REQUIRE}replace y.test/lib => ../../fake`),
      user("one/unused", "fake", `${REQUIRE}replace y.test/lib => ../../fake`),
      user("two/a", "two/fork", `${REQUIRE}replace y.test/lib => ../../fake`),
      user("three/a", "fake", REQUIRE),
      user("three/b", "fake", `${REQUIRE}replace y.test/lib => ../../fake`),
      user("forked", "external", `${REQUIRE}replace y.test/lib => z.test/lib v1.1.0`),
    ].join(""),
  ));

test("a standard package is not the workspace that has its name", () =>
  checkBindings(
    `
  // file: json.go
  package json
  func Marshal() {}
  // file: cmd/main.go
  package main
  import "encoding/json"
  func main() { json./*calls external*/Marshal() }`,
    { build: { root: "/code/json" } },
  ));
