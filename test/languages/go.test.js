import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
  // file: pets.go
  package home
  type /*def Cat*/Cat struct{}
  func (c *Cat) /*def cat*//*member_of Cat*/Feed() {}
  type Dog struct{}
  func (Dog) /*def dog*/Feed() {}`;

test("imports follow go.mod across the modules of a workspace, whatever a package calls itself", () =>
  checkBindings(`
  // file: go.work
  use ./app
  use ./lib
  // file: lib/go.mod
  module example.test/lib/v2
  // file: lib/tax-rules/rules.go
  package tax
  func /*def rate*/Rate() {}
  // file: app/go.mod
  module example.test/app
  // file: app/log/log.go
  package log
  func Print() {}
  // file: app/main.go
  package main
  import (
    "log"
    "/*imports file:lib/tax-rules/rules.go*/example.test/lib/v2/tax-rules"
  )
  func main() { tax./*calls rate*/Rate(); log./*calls external*/Print() }`));

test("the shallowest embedded member wins", () =>
  checkBindings(`${PETS}
  type Basket struct{ Cat }
  type House struct { Basket; *Dog }
  func run(h House) { h./*calls dog*/Feed(); h.Basket./*calls cat*/Feed() }`));

test("types pass through results, ranges, channels, switches, generics and shadowing", () =>
  checkBindings(`${PETS}
  type Pack []*Dog
  func find() (*Cat, Dog, error)
  func First[T any](items []T) T
  func run(pack Pack, byCat map[*Cat]Dog, queue chan Cat, value any) {
    cat, dog, _ := find()
    cat./*calls cat inferred*/Feed()
    if cat := dog; true { cat./*calls dog*/Feed() }
    cat./*calls cat*/Feed()
    for _, each := range pack { each./*calls dog*/Feed() }
    for key, each := range byCat { key./*calls cat*/Feed(); each./*calls dog*/Feed() }
    (<-queue)./*calls cat*/Feed()
    switch pet := value.(type) {
    case Dog: pet./*calls dog*/Feed()
    case *Cat: pet./*calls cat*/Feed()
    }
    First(pack)./*calls dog*/Feed()
    /*calls absent*/Dog(dog)./*calls dog*/Feed()
  }`));

test("a type satisfies an interface by its methods, and only with the same signatures", () =>
  checkBindings(`
  // file: a.go
  package a
  type /*def Store*/Store interface { /*def get*/Get(key string) int; Close() }
  type /*implements Store inferred*/Disk struct{ Closer }
  type /*implements absent*/Wire struct{ Closer }
  type Closer struct{}
  // file: b.go
  package a
  func (Closer) Close() {}
  func (d *Disk) /*overrides get*/Get(key string) int { return 0 }
  func (w *Wire) /*overrides absent*/Get(key int) int { return 0 }`));

test("a function that is kept in a field is tied to it", () =>
  checkBindings(`
  // file: a.go
  package a
  type Command struct { /*def run*/Run func(); /*def name*/Name string }
  func /*def serve*/serve() {}
  var title = "x"
  var root = Command{/*uses run*/Run: /*uses serve*//*stores run*/serve, Name: /*stores absent*/title}
  func main() { root./*calls run*/Run() }`));

test("build constraints choose among declarations, and each platform keeps to its own", () =>
  checkBindings(`
  // file: poll_plan9.go
  package a
  func /*def plan9*/poll() {}
  // file: wait_plan9.go
  package a
  func wait() { /*calls plan9*/poll() }
  // file: poll_other.go
  //go:build !plan9 && (go1.18 || tinygo)

  package a
  func /*def other*/poll() {}
  // file: main.go
  package a
  func main() { /*calls other*/poll() }`));

test("the outline names methods under their receivers", async () => {
  const symbols = await outlineOf(
    "a.go",
    "package a\n\n// Ring holds seats.\ntype Ring[T any] struct {\n\tseats []T\n}\n\nfunc (r *Ring[E]) Len() int { n := 0; return n }\n",
  );
  assert.deepEqual(
    symbols.map(({ localId, signature, doc }) => [localId, signature, doc]),
    [
      ["Ring", "type Ring[T any] struct", "Ring holds seats."],
      ["Ring.seats", "seats []T", ""],
      ["Ring.Len", "func (r *Ring[E]) Len() int", ""],
    ],
  );
});
