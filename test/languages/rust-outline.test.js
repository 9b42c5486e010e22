import assert from "node:assert/strict";
import { test } from "node:test";
import { modifierNames } from "#dist/graph/vocabulary.js";
import { bindSources, outlineOf } from "../support/sources.js";

const describe = ({ kind, localId, modifiers, signature }) => `${kind} ${localId} [${modifierNames(modifiers)}] ${signature}`;

test("items have kinds, ids, modifiers and signatures", async () => {
  const symbols = await outlineOf(
    "src/lib.rs",
    `impl<T> Cart<T> { pub async fn total(&self) -> u8 { fn inner() {} 0 } const MAX: u8 = 3; }
pub struct Cart<T> where T: Clone { pub items: Vec<T>, }
enum Size { Small, Large(u8) }
pub trait Pay { type Coin; fn pay(&self); #[deprecated] fn new() {} }
impl fmt::Debug for Size { fn fmt(&self) {} }
impl fmt::Display for Size { fn fmt(&self) {} }
#[macro_export] macro_rules! twice { () => {} }
#[cfg(test)] mod tests { static SEED: u8 = 1; }
#[tokio::test] async fn pays() {}
#[cfg(target_os = "macos")] type Handle = u8;`,
  );
  assert.deepEqual(symbols.map(describe), [
    "extension Cart(impl) [] impl<T> Cart<T>",
    "method Cart.total [exported,async] pub async fn total(&self) -> u8",
    "function Cart.total.inner [local] fn inner()",
    "constant Cart.MAX [static] const MAX: u8 = 3",
    "struct Cart [exported] pub struct Cart<T> where T: Clone",
    "field Cart.items [exported] pub items: Vec<T>",
    "enum Size [] enum Size",
    "enum_member Size.Small [] Small",
    "enum_member Size.Large [] Large(u8)",
    "interface Pay [exported] pub trait Pay",
    "type Pay.Coin [exported,abstract] type Coin",
    "method Pay.pay [exported,abstract] fn pay(&self)",
    "method Pay.new [exported,static,deprecated] fn new()",
    "extension Size(Debug) [] impl fmt::Debug for Size",
    "method Size.fmt(Debug) [exported] fn fmt(&self)",
    "extension Size(Display) [] impl fmt::Display for Size",
    "method Size.fmt(Display) [exported] fn fmt(&self)",
    "macro twice [exported] macro_rules! twice",
    "namespace tests [test] mod tests",
    "variable tests.SEED [test] static SEED: u8 = 1",
    "function pays [async,test] async fn pays()",
    "type Handle [inactive] type Handle = u8",
  ]);
});

test("docs and spans are right inside wrapper macros and expansions", async () => {
  const symbols = await outlineOf(
    "src/lib.rs",
    `wrap! {
    /// Opens it.
    /// Twice.
    #[inline]
    fn open() {
    }
}
macro_rules! flag { ($name:ident) => { fn $name() -> bool { true } } }
flag!(
    is_open
);`,
  );
  assert.deepEqual(
    symbols.map(({ name, line, startLine, endLine, doc, signature }) => [name, line, startLine, endLine, doc, signature]),
    [
      ["open", 5, 4, 6, "Opens it.\nTwice.", "fn open()"],
      ["flag", 8, 8, 8, "", "macro_rules! flag"],
      ["is_open", 10, 9, 11, "", "fn is_open() -> bool"],
    ],
  );
});

test("a file takes the conditions of its mod line", async () => {
  const sources = {
    "src/lib.rs": "#[cfg(all(test, unix))] mod checks;\n#[cfg(windows)] mod win;\n#[cfg(loom)] mod model;",
    "src/checks.rs": "//! Checks.\nfn a() {}",
    "src/win/mod.rs": "mod deep;",
    "src/win/deep.rs": "fn a() {}",
    "src/model.rs": "fn a() {}",
  };
  const { extracted } = await bindSources(sources, { defines: ["loom"] });
  const modifiersIn = (path) => modifierNames(extracted.get(path).symbols[1].modifiers);
  assert.deepEqual(["src/checks.rs", "src/win/deep.rs", "src/model.rs"].map(modifiersIn), [["test"], ["inactive"], []]);
  assert.deepEqual(
    extracted.get("src/checks.rs").symbols.map(({ doc }) => doc),
    ["Checks.", ""],
  );
});
