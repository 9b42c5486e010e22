import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: src/lib.rs
  mod conf;
  use conf::{Shop, ROOT};
  async fn run(id: u32) {
      let shop = Shop::new("/v1");
      probe(shop.under(r"/x\\d").await?);
      let mut url = format!("{ROOT}/{}/{name}/{id}", "a", name = "b");
      url.push_str("/c");
      probe(&url);
      for one in ["/a", concat!("/b", "/c")] { probe(one); }
      let (on, few) = (true, vec![String::from("/d")]);
      probe((few, on));
  }
  // file: src/conf.rs
  pub const ROOT: &str = "/api";
  pub struct Shop { base: String }
  impl Shop {
      pub fn new(base: &str) -> Self { Self { base: ROOT.to_string() + base } }
      pub async fn under(&self, path: &str) -> Result<String, ()> { Ok(format!("{}{}", self.base, path)) }
  }`);
  assert.deepEqual(values, ['"/api/v1/x\\\\d"', '"/api/a/b/{parameter}/c"', '"/a" | "/b/c"', '[["/d"], true]']);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: src/lib.rs
  use axum::{routing::get, Router};
  fn run(router: Router) {
      probe(get);
      probe(axum::routing::post);
      probe(router.route("/"));
  }`);
  assert.deepEqual(values, ["<axum.routing.get>", "<axum.routing.post>", "<axum.Router.route>"]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: src/lib.rs
  use actix_web::get;
  const ROOT: &str = "/api";
  #[inline]
  #[get("/{id}", name = "show")]
  fn show(#[web::query] id: u32) {}
  #[web::route(ROOT, methods("GET", "PUT"))]
  fn other() {}`);
  assert.deepEqual(annotations, [
    'show: <actix_web.get>("/{id}", name: "show")',
    "id: <web.query>()",
    'other: <web.route>("/api", methods: ["GET", "PUT"])',
  ]);
});
