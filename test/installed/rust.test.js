import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { at, lines, openInstalled } from "../support/installed.js";
import { scratch } from "../support/scratch.js";

const manifest = (name, version, ...more) =>
  lines("[package]", `name = "${name}"`, `version = "${version}"`, 'edition = "2021"', ...more);
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const crateBox = {
  "Cargo.toml": manifest("big-box", "1.4.0", "[dependencies.slot]", 'version = "0.2"'),
  "src/lib.rs": lines("mod chest;", "mod open;", "pub use chest::Chest;", "pub mod prelude { pub use crate::open::Twice; }"),
  "src/chest.rs": "pub struct Chest<T> { value: T }\n",
  "src/open.rs": lines(
    "impl<T> super::Chest<T> {",
    "    /// Gives the slot.",
    "    pub fn open(&self) -> slot::Slot<T> { todo!() }",
    "    pub(crate) fn shake(&self) {}",
    "}",
    "pub trait Twice: Sized { fn twice(self) -> (Self, Self) { todo!() } }",
    "impl<T> Twice for T {}",
  ),
};
const crateSlot = (version, target) => ({
  "Cargo.toml": manifest("slot", version),
  "src/lib.rs": lines(
    "pub struct Slot<T> { friend: u8, held: T }",
    `impl<T> core::ops::Deref for Slot<T> { type Target = ${target}; }`,
  ),
});
process.env.CARGO_HOME = scratch({
  ...under("registry/src/example.test-1/big-box-1.4.0", crateBox),
  ...under("registry/src/example.test-1/slot-0.2.0", crateSlot("0.2.0", "T")),
  ...under("registry/src/example.test-1/slot-0.2.1", crateSlot("0.2.1", "str")),
});

const locked = (name, version, ...more) => lines("[[package]]", `name = "${name}"`, `version = "${version}"`, ...more);
const SOURCE = 'source = "registry+https://example.test/index"';
const lock = (box, slot) =>
  locked("app", "0.1.0", 'dependencies = ["big-box"]') +
  locked("big-box", box, SOURCE, 'dependencies = ["slot"]') +
  locked("slot", slot, SOURCE);
const app = (box, slot) => ({
  "Cargo.toml": manifest("app", "0.1.0", "[dependencies]", 'boxes = { package = "big-box", version = "1" }'),
  "Cargo.lock": lock(box, slot),
  "src/lib.rs": lines(
    "use boxes::{prelude::*, Chest};",
    "pub struct Cat { friend: Dog }",
    "impl Cat { fn feed(&self) {} }",
    "pub struct Dog;",
    "impl Dog { fn feed(&self) {} }",
    "trait Shake { fn shake(&self) {} }",
    "impl Shake for Chest<Cat> {}",
    "fn dinner(chest: Chest<Cat>, cat: Cat) {",
    "    chest.open().feed();",
    "    cat.twice().0.feed();",
    "    chest.open().friend.feed();",
    "    chest.shake();",
    "}",
  ),
});

test("a type passes through crates of the registry, whose private members hide nothing", async () => {
  const { client, callersOf } = openInstalled(app("1.4.0", "0.2.0"));
  assert.deepEqual(await callersOf("Cat.feed"), at("src/lib.rs", 9, 10));
  assert.deepEqual(await callersOf("Dog.feed"), at("src/lib.rs", 11));
  assert.deepEqual(await callersOf("Shake.shake"), at("src/lib.rs", 12));
  for (const symbol of ["Chest.open", "boxes::Chest::open"])
    assert.match(await client.call("get_symbol", { symbol }), /big-box 1\.4\.0[^]*Gives the slot/);
});

test("a crate's blanket impl says nothing of a type that is not known", async () => {
  const files = app("1.4.0", "0.2.0");
  files["src/lib.rs"] += "fn elsewhere(thing: other::Thing) { thing.twice().0.twice(); }\n";
  const { client } = openInstalled(files);
  assert.match(await client.call("get_symbol", { symbol: "src/lib.rs:10:9" }), /fn twice/);
  await assert.rejects(client.call("get_symbol", { symbol: "src/lib.rs:14:43" }));
});

test("the lock chooses the version of a dependency's dependency", async () => {
  const { root, callersOf } = openInstalled(app("1.4.0", "0.2.1"));
  assert.deepEqual(await callersOf("Cat.feed"), at("src/lib.rs", 10));
  fs.writeFileSync(`${root}/Cargo.lock`, lock("1.4.0", "0.2.0"));
  assert.deepEqual(await callersOf("Cat.feed"), at("src/lib.rs", 9, 10));
});

test("another version than the locked one is not read", async () => {
  const { client, callersOf } = openInstalled(app("1.5.0", "0.2.0"));
  assert.deepEqual(await callersOf("Cat.feed"), []);
  assert.match(await client.call("status"), /cargo fetch/);
});

test("vendored crates are read, and are no code of the workspace", async () => {
  const slot = under("vendor/slot", { ...crateSlot("0.2.9", "T"), ".cargo-checksum.json": "{}" });
  const { client, callersOf } = openInstalled({ ...app("1.4.0", "0.2.9"), ...slot });
  assert.deepEqual(await callersOf("Cat.feed"), at("src/lib.rs", 9, 10));
  assert.match(await client.call("get_symbol", { symbol: "Chest.open" }), /big-box/);
  await assert.rejects(client.call("find_references", { symbol: "vendor/slot/src/lib.rs#Slot" }));
});
