import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("paths follow mod lines, #[path], super and re-exports", () =>
  checkBindings(`
    // file: src/lib.rs
    mod /*imports file:src/cart/mod.rs*/cart;
    #[path = "other/money.rs"]
    mod price;
    pub use cart::{self as basket, total::/*imports total*/total};
    fn /*def root*/round() {}
    mod inline { pub mod deep; }
    fn main() { /*calls total*/total(); basket::total::/*calls total*/total(); price::/*calls round*/round(); inline::deep::/*calls deep*/round(); }
    // file: src/cart/mod.rs
    pub mod total;
    pub fn /*def cart*/round() {}
    // file: src/cart/total.rs
    pub fn /*def total*/total() { super::/*calls cart*/round(); super::super::/*calls root*/round(); /*calls unresolved*/round(); }
    // file: src/other/money.rs
    pub fn /*def round*/round() { crate::/*calls root*/round(); }
    // file: src/inline/deep.rs
    pub fn /*def deep*/round() { super::super::/*calls root*/round(); }
  `));

test("a glob takes only what its module may see, and loses to a named import", () =>
  checkBindings(`
    // file: src/lib.rs
    mod a { fn hidden() {} pub fn shared() {} pub enum Kind { /*def round*/Round(u8) } }
    mod b { pub fn /*def hidden*/hidden() {} pub fn /*def shared*/shared() {} }
    use a::{*, Kind::*};
    use b::*;
    use b::shared;
    fn /*def private*/private() { /*calls hidden*/hidden(); /*calls shared*/shared(); /*uses round*/Round(1); }
    mod tests { use super::*; fn check() { /*calls private*/private(); } }
  `));

test("a module and a function share a name, and a local shadows a function only after its let", () =>
  checkBindings(`
    // file: src/lib.rs
    mod spawn { pub fn /*def spawn*/spawn() -> u8 { 0 } pub fn /*def other*/other() {} }
    pub use spawn::spawn;
    mod user { use crate::spawn; fn run() { spawn::/*calls other*/other(); let spawn = /*calls spawn*/spawn(); /*calls none*/spawn(); } }
    extern "C" { fn /*def create*/CreateFile(); }
    fn r#match() { /*calls create*/CreateFile(); }
  `));

test("a workspace's crates are named by their manifests", () =>
  checkBindings(`
    // file: Cargo.toml
    [workspace]
    dependencies = { paint = { package = "quill-ink", path = "ink" } }
    package = { edition = "2021" }
    // file: ink/Cargo.toml
    [package]
    name = "quill-ink"
    [lib]
    path = "code/ink.rs"
    // file: ink/code/ink.rs
    pub fn /*def mix*/mix() {}
    // file: desk/Cargo.toml
    [package]
    name = "quill-desk"
    edition.workspace = true
    [dependencies]
    paint.workspace = true
    quill-ink = "1"
    // file: desk/src/lib.rs
    pub fn /*def desk*/mix() { paint::/*calls mix*/mix(); ::paint::/*calls mix*/mix(); quill_ink::/*calls external*/mix(); }
    // file: desk/tests/all.rs
    mod support;
    fn /*def own*/mix() { quill_desk::/*calls desk*/mix(); }
    // file: desk/tests/support/mod.rs
    fn help() { crate::/*calls own*/mix(); }
  `));

test("in the 2015 edition an import starts at the crate's root", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "old"
    // file: src/lib.rs
    mod util { pub fn /*def top*/help() {} }
    mod user {
        mod util { pub fn /*def near*/help() {} }
        use util::help;
        use std::cmp::max;
        fn run() { /*calls top*/help(); util::/*calls near*/help(); ::util::/*calls top*/help(); /*calls external*/max(1, 2); }
    }
  `));

test("a broken manifest is reported, and its crate is still bound", async () => {
  const { reports } = await checkBindings(`
    // file: Cargo.toml
    [package
    // file: src/lib.rs
    mod a;
    fn /*def top*/top() {}
    // file: src/a.rs
    fn run() { crate::/*calls top*/top(); }
  `);
  assert.match(reports[0].reason, /not valid TOML/);
});

test("code for another platform loses to active code, also under wrapper macros and cfg_if", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    // file: src/lib.rs
    #[macro_use] mod macros;
    on_windows! { mod windows; use windows as system; }
    #[cfg(unix)] mod unix;
    #[cfg(unix)] use unix as system;
    cfg_if::cfg_if! { if #[cfg(windows)] { fn page() {} } else { fn /*def page*/page() {} } }
    #[cfg(test)] fn /*def mock*/clock() {}
    #[cfg(not(test))] fn /*def clock*/clock() {}
    fn run() { system::/*calls open*/open(); /*calls page*/page(); /*calls clock*/clock(); }
    #[test] fn check() { /*calls mock*/clock(); }
    // file: src/macros.rs
    macro_rules! on_windows { ($($item:item)*) => { $( #[cfg(windows)] $item )* } }
    // file: src/windows.rs
    pub fn open() {}
    // file: src/unix.rs
    pub fn /*def open*/open() {}
  `));

test("calls are found in macro arguments, whatever their syntax", () =>
  checkBindings(`
    // file: src/lib.rs
    struct Job;
    impl Job { fn /*def id*/id(&self) -> u8 { 0 } fn /*def char*/char(&self) -> char { 'a' } fn check(&self) { assert!(self./*calls char*/char() == '{'); } }
    struct Decoy;
    impl Decoy { fn id(&self) {} }
    async fn /*def next*/next() -> Option<Job> { None }
    fn format() {}
    async fn run(job: Job) {
        /*calls external*/format!("{} {n}", vec![job./*calls id*/id(); 2].len(), n = job./*calls id*/id());
        matches!(next().await, Some(found) if found./*calls id*/id() > 0);
        select! { Some(got) = /*calls next*/next(), if job./*calls id*/id() > 0 => { got./*calls id*/id(); } else => {} }
        info!(target: "jobs", id = %job./*calls id*/id(), "started");
        json!({ "id": job./*calls id*/id(), "more": [{ "id": job./*calls id*/id() }] });
        vec![Job][0]./*calls id*/id();
        stringify!(job./*calls absent*/id());
    }
  `));

test("macros are symbols, seen across files, and what they declare can be called", () =>
  checkBindings(`
    // file: src/lib.rs
    #[macro_use] mod macros;
    mod user;
    pub fn /*def log*/log() {}
    // file: src/macros.rs
    macro_rules! /*def getters*/getters {
        (impl<$($generic:ident)*> $owner:ty { $($name:ident: $type:ty),* $(,)? }) => {
            impl<$($generic)*> $owner { $(pub fn $name(&self) -> $type { $crate::/*calls log*/log(); todo!() })* }
        };
    }
    macro_rules! attempt { ($e:expr) => { match $e { Ok(value) => value, Err(_) => return } }; }
    // file: src/user.rs
    struct Order;
    struct Line;
    /*calls getters*/getters!(impl<> Order { /*def lines*/lines: Vec<Line>, first: Result<Line, ()>, });
    getters!(impl<> Line { /*def price*/price: u8, lines: u8 });
    thread_local!(static LAST: Line = Line);
    fn run(order: Order) {
        order./*calls lines*/lines()[0]./*calls price*/price();
        attempt!(order.first())./*calls price*/price();
        LAST.with(|line| line./*calls price*/price());
    }
  `));

test("a macro that never stops expanding, and broken source, still give what can be read", () =>
  checkBindings(
    `
    // file: src/lib.rs
    macro_rules! grow { ($($t:tt)*) => { grow!($($t)* b); grow!($($t)*); } }
    grow!(a);
    fn /*def good*/good() {}
    fn broken() { /*calls good*/good(); let x = 1 + ; }
  `,
    { allowProblems: true },
  ));

test("of two twins under a feature, the one that is built by default wins", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "shop"
    [features]
    default = ["tax"]
    tax = ["vat"]
    vat = []
    exact = []
    // file: src/lib.rs
    #[cfg(feature = "exact")] fn /*def exact*/sum() {}
    #[cfg(not(feature = "exact"))] fn /*def rough*/sum() {}
    #[cfg(not(feature = "vat"))] fn rate() {}
    #[cfg(feature = "vat")] fn /*def vat*/rate() {}
    fn run() { /*calls rough*/sum(); /*calls vat*/rate(); }
    #[cfg(feature = "exact")] fn audit() { /*calls exact*/sum(); }
  `));

test("a macro that takes its tokens one by one is followed to its end, and a library's macro types its tests' code", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    // file: src/lib.rs
    macro_rules! strip {
        ([$($done:tt)*]) => { $($done)* };
        ([$($done:tt)*] @ $($rest:tt)*) => { strip!([$($done)*] $($rest)*); };
        ([$($done:tt)*] $next:tt $($rest:tt)*) => { strip!([$($done)* $next] $($rest)*); };
    }
    strip!([] @ pub struct Cart; @ impl Cart { pub fn /*def pay*/pay(&self) {} } @ pub fn cart() -> Vec<Option<Cart>> { vec![] });
    #[macro_export] macro_rules! /*def first*/first { () => {{ let all = $crate::cart(); all[0].unwrap() }}; }
    // file: tests/pay.rs
    fn check() { shop::/*calls first*/first!()./*calls pay*/pay(); }
  `));

test("twins of every sort follow the default features, and not `full`", () =>
  checkBindings(`
    // file: Cargo.toml
    [package]
    name = "shop"
    edition = "2021"
    [features]
    default = ["tax"]
    full = ["tax", "exact"]
    tax = []
    exact = []
    // file: src/lib.rs
    mod user;
    pub struct Till;
    pub trait Show { fn show(&self); }
    #[cfg(feature = "exact")] impl Till { pub fn sum(&self) {} pub fn new() {} }
    #[cfg(not(feature = "exact"))] impl Till { pub fn /*def sum*/sum(&self) {} pub fn /*def new*/new() {} }
    #[cfg(feature = "exact")] impl Show for Till { fn show(&self) {} }
    #[cfg(not(feature = "exact"))] impl Show for Till { fn /*def show*/show(&self) {} }
    #[cfg(feature = "exact")] mod slow { pub fn add() {} pub fn mul() {} }
    #[cfg(not(feature = "exact"))] mod quick { pub fn /*def add*/add() {} pub fn /*def mul*/mul() {} }
    #[cfg(feature = "exact")] pub use slow::{add, *};
    #[cfg(not(feature = "exact"))] pub use quick::{add, *};
    #[cfg(feature = "exact")] pub struct Sum;
    #[cfg(not(feature = "exact"))] pub struct Sum(u8);
    #[cfg(feature = "exact")] impl Sum { pub fn get(&self) {} }
    #[cfg(not(feature = "exact"))] impl Sum { pub fn /*def get*/get(&self) {} }
    cfg_if::cfg_if! { if #[cfg(feature = "exact")] { pub fn round() {} } else { pub fn /*def round*/round() {} } }
    // file: src/user.rs
    use crate::{Show, Sum, Till};
    fn run(till: Till, total: Sum) {
        till./*calls sum*/sum(); Till::/*calls new*/new(); till./*calls show*/show(); total./*calls get*/get();
        crate::/*calls add*/add(); crate::/*calls mul*/mul(); crate::/*calls round*/round();
    }`));
