import assert from "node:assert/strict";
import { test } from "node:test";
import { at, lines, openInstalled } from "../support/installed.js";
import { scratch } from "../support/scratch.js";

const cache = scratch({
  "mod/example.test/!big/box@v1.4.0/go.mod": lines("module example.test/Big/box", "require example.test/slot v0.1.0"),
  "mod/example.test/!big/box@v1.4.0/doc.go": "package box\n",
  "mod/example.test/!big/box@v1.4.0/box.go": lines("package box", "type (", "\tBox[T any] struct{ value T }", ")"),
  "mod/example.test/!big/box@v1.4.0/open.go": lines(
    "package box",
    'import "example.test/slot"',
    "// Open gives the slot.",
    "func (b *Box[T]) Open() slot.Slot[T] { panic(0) }",
  ),
  "mod/example.test/slot@v0.2.0/slot.go": lines("package slot", "type Slot[T any] struct{ Held T }"),
});
process.env.GOMODCACHE = `${cache}/mod`;

const app = (directives) => ({
  "go.mod": lines("module app", ...directives),
  "main.go": lines(
    "package app",
    'import "example.test/Big/box"',
    "type Cat struct{}",
    "func (Cat) Feed() {}",
    "type Dog struct{}",
    "func (Dog) Feed() {}",
    "func dinner(b *box.Box[Cat]) { b.Open().Held.Feed() }",
  ),
});

test("a type passes through modules of the cache", async () => {
  const { client, callersOf } = openInstalled(app(["require example.test/Big/box v1.4.0"]));
  assert.deepEqual(await callersOf("Cat.Feed"), at("main.go", 7));
  assert.match(
    await client.call("get_symbol", { symbol: "box.Box.Open" }),
    /example\.test\/Big\/box v1\.4\.0[^]*Open gives the slot/,
  );
});

test("another version than the required one is not read", async () => {
  const { client, callersOf } = openInstalled(app(["require example.test/Big/box v1.5.0"]));
  assert.deepEqual(await callersOf("Cat.Feed"), []);
  assert.match(await client.call("status"), /go mod download/);
});

test("a replacement and a vendor folder win over the requirement", async () => {
  const replaced = app(["require example.test/Big/box v1.0.0", "replace example.test/Big/box => example.test/Big/box v1.4.0"]);
  const vendored = {
    ...app(["require example.test/Big/box v9.0.0"]),
    "vendor/modules.txt": "# example.test/Big/box v9.0.0\n",
    "vendor/example.test/Big/box/box.go": lines(
      "package box",
      "type Box[T any] struct{ Held T }",
      "func (b *Box[T]) Open() *Box[T] { return b }",
    ),
  };
  for (const files of [replaced, vendored]) assert.deepEqual(await openInstalled(files).callersOf("Cat.Feed"), at("main.go", 7));
});
