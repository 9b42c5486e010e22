// Rust's routers and clients.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const CRATE = `
  // file: Cargo.toml
  [package]
  name = "zoo"
  edition = "2021"`;

test("axum: nested and merged routers, method chains, and layers around what came before them", async () => {
  const { routes, requests } = await linksIn(`${CRATE}
  // file: src/pens.rs
  use axum::{middleware, routing::{get, on as when, MethodFilter}, Router};
  async fn list() {}
  async fn add() {}
  async fn staff() {}
  async fn limit() {}
  pub fn router() -> Router<State> {
    Router::new()
      .route("/{id}", when(MethodFilter::PUT.or(MethodFilter::PATCH), add))
      .route_layer(middleware::from_fn_with_state(1, staff))
      .route("/", axum::routing::post(add).layer(middleware::from_fn(limit)).get(list))
  }
  // file: src/lib.rs
  mod pens;
  use axum::{body::Body, http::{Method, Request}, routing::*, Router};
  use tower::ServiceBuilder;
  const API: &str = "/api";
  struct Map;
  impl Map { fn route(&self, _: &str, _: u8) {} }
  async fn trace() {}
  async fn hours() {}
  fn traced(app: Router) -> Router { app.layer(ServiceBuilder::new().layer(axum::middleware::from_fn(trace)).timeout(1)) }
  fn versioned(inner: Router) -> Router { Router::new().nest(&format!("{API}/v1"), inner) }
  pub fn app(is_open: bool) -> Router {
    Map.route("/decoy", 1);
    let mut app = Router::new().route("/", get(|| async { "zoo" }));
    if is_open { app = app.route("/hours", any(hours)); }
    app.merge(traced(versioned(Router::new().nest("/pens", pens::router().extended(1))))).with_state(1)
  }
  async fn lists() { app(true).oneshot(Request::builder().uri("/api/v1/pens").body(Body::empty()).unwrap()).await; }
  async fn renames() { Request::builder().uri("/api/v1/pens/1").header("a", "b").method(Method::PATCH).body(()); }
  async fn adds() { axum_test::TestServer::new(app(true)).unwrap().post("/api/v1/pens").await; }`);
  assert.deepEqual(routes, [
    "ANY /hours -> hours",
    "GET / -> inline",
    "GET /api/v1/pens -> list [trace]",
    "PATCH /api/v1/pens/{id} -> add [trace, staff]",
    "POST /api/v1/pens -> add [trace, limit]",
    "PUT /api/v1/pens/{id} -> add [trace, staff]",
  ]);
  assert.deepEqual(requests, [
    "adds -> http POST /api/v1/pens",
    "lists -> http GET /api/v1/pens",
    "renames -> http PATCH /api/v1/pens/{id}",
  ]);
});

test("a base path that may be left out counts as empty, and the root of an unknown server is unknown", async () => {
  const { routes, requests } = await linksIn(`${CRATE}
  // file: src/lib.rs
  use axum::{routing::get, Router};
  async fn show() {}
  fn app() -> Router {
    let base = read();
    let routes = Router::new().route("/", get(show)).route("/hours", get(show));
    let based = if base.is_empty() { routes } else { Router::new().nest(&base, routes) };
    based.layer(Timeout)
  }
  fn root() { reqwest::get(format!("http://{}/", read())); }
  fn hours() { reqwest::get(format!("http://{}/hours", read())); }`);
  assert.deepEqual(routes, ["GET / -> show", "GET /hours -> show"]);
  assert.deepEqual(requests, ["hours -> http GET /hours (inferred)", "root -> http GET {?} (unresolved)"]);
});

test("a router with a very long chain keeps its prefix", async () => {
  const chain = Array.from({ length: 150 }, (_, index) => `.route("/${index}", get(show))`).join("");
  const { routes } = await linksIn(`${CRATE}
  // file: src/pens.rs
  use axum::{routing::get, Router};
  async fn show() {}
  pub fn router() -> Router { Router::new()${chain} }
  // file: src/lib.rs
  mod pens;
  fn app() -> axum::Router { axum::Router::new().nest("/pens", pens::router()) }`);
  assert.equal(routes.filter((route) => route.startsWith("GET /pens/")).length, 150);
});

test("actix-web: attributes, scopes, resources, configure and wrap", async () => {
  const { routes, requests } = await linksIn(`${CRATE}
  // file: src/pens.rs
  use actix_web::{get, post, route, web};
  async fn limit() {}
  #[get("/{id}")]
  async fn show() {}
  #[route("/{id}", method = "PUT", method = "PATCH", wrap = "from_fn(limit)")]
  async fn change() {}
  #[post("/never")]
  async fn unregistered() {}
  pub fn config(cfg: &mut web::ServiceConfig) { cfg.service(web::scope("pens").service((show, change))); }
  // file: src/main.rs
  mod pens;
  use actix_web::{guard, middleware::from_fn, test, web, App, HttpRequest, HttpServer};
  struct Audit;
  impl Transform for Audit { fn new_transform(&self) {} }
  async fn staff() {}
  async fn hours() {}
  async fn open() {}
  fn main() {
    HttpServer::new(move || App::new()
      .app_data(1)
      .service(web::scope("/api").configure(pens::config).wrap(from_fn(staff)))
      .service(web::resource("/hours").name("hours").route(web::get().to(hours)).post(open))
      .service(web::resource(["/gate", "/door"]).guard(guard::Put()).to(open))
      .configure(|cfg| { cfg.app_data(1).route("/ping", web::head().to(|| async {})); })
      .wrap(Audit));
  }
  fn link(request: HttpRequest) { request.url_for("show", ["1"]); }
  async fn changes() {
    let app = test::init_service(App::new().service(web::scope("/api").configure(pens::config))).await;
    let request = test::TestRequest::patch().uri("/api/pens/1").set_json(1).to_request();
    test::call_service(&app, request).await;
  }
  async fn direct() { test::TestRequest::get().uri("/hours").to_http_request(); }`);
  assert.deepEqual(routes, [
    "GET /api/pens/{id} -> show [Audit.new_transform, staff]",
    "GET /hours -> hours [Audit.new_transform]",
    "HEAD /ping -> inline [Audit.new_transform]",
    "PATCH /api/pens/{id} -> change [Audit.new_transform, staff, limit]",
    "POST /hours -> open [Audit.new_transform]",
    "POST {?}/never -> unregistered",
    "PUT /api/pens/{id} -> change [Audit.new_transform, staff, limit]",
    "PUT /door -> open [Audit.new_transform]",
    "PUT /gate -> open [Audit.new_transform]",
  ]);
  assert.deepEqual(requests, ["changes -> http PATCH /api/pens/{id}", "link -> http GET /api/pens/{id}"]);
});

test("reqwest, through builders, fields and joined URLs", async () => {
  const { requests } = await linksIn(`${CRATE}
  // file: src/lib.rs
  use axum::{routing::get, Router};
  use reqwest::{Client, Method, Url};
  async fn show() {}
  fn app() -> Router { Router::new().route("/pens/{id}", get(show).delete(show)).route("/hours", get(show)).route("/{page}", get(show)) }
  struct Api { base: Url, address: String, client: Client }
  impl Api {
    fn send(&self, method: Method, path: &str) { self.client.request(method, format!("{}{}", self.address, path)); }
    fn remove(&self, id: u8) { self.send(Method::DELETE, &format!("/pens/{id}")); }
    fn hours(&self) { self.client.get(self.base.join("/hours").unwrap()); }
  }
  fn built() { Client::builder().timeout(1).build().unwrap().get("http://localhost:3000/pens/1"); }
  fn glued(location: &str) { reqwest::get(format!("http://localhost/pens{}", read(location))); }
  fn elsewhere() { reqwest::get("https://example.org/hours"); }
  fn decoy(map: std::collections::HashMap<&str, u8>) { map.get("/hours"); }`);
  assert.deepEqual(requests, [
    "Api.hours -> http GET /hours (inferred)",
    "Api.remove -> http DELETE /pens/{id} (inferred)",
    "built -> http GET /pens/{id}",
    "glued -> http GET /pens/{id} (inferred)",
  ]);
});
