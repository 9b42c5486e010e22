// Go's routers and clients.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const MODULE = `
  // file: go.mod
  module example.com/zoo`;

test("net/http: patterns, the default mux, and muxes behind middleware and StripPrefix", async () => {
  const { routes } = await linksIn(`${MODULE}
  // file: api/api.go
  package api
  import "net/http"
  type pens struct{}
  func (p *pens) show(w http.ResponseWriter, r *http.Request) {}
  func (p *pens) list() http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
  type failing func(w http.ResponseWriter, r *http.Request) error
  func (f failing) ServeHTTP(w http.ResponseWriter, r *http.Request) { f(w, r) }
  func feed(w http.ResponseWriter, r *http.Request) error { return nil }
  func Logged(next http.Handler) http.Handler {
    return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
  }
  func keeper(next http.HandlerFunc) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { next(w, r) } }
  func New() http.Handler {
    p := &pens{}
    mux := http.NewServeMux()
    mux.HandleFunc("GET /pens/{id}", keeper(p.show))
    mux.Handle(http.MethodGet+" /pens", p.list())
    mux.Handle("POST zoo.example/feed", failing(feed))
    return Logged(mux)
  }
  // file: main.go
  package main
  import (
    "net/http"
    "example.com/zoo/api"
  )
  type files struct{}
  func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
  type bus struct{}
  func (bus) HandleFunc(topic string, f func(http.ResponseWriter, *http.Request)) {}
  func health(w http.ResponseWriter, r *http.Request) {}
  func recovered(next http.Handler) http.Handler {
    return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
  }
  func attach(root *http.ServeMux, inner http.Handler) { root.Handle("/v1/", http.StripPrefix("/v1", inner)) }
  func main() {
    http.HandleFunc("/health", health)
    bus{}.HandleFunc("/decoy", health)
    admin := http.NewServeMux()
    admin.HandleFunc("GET /admin/{$}", func(w http.ResponseWriter, r *http.Request) {})
    root := http.NewServeMux()
    attach(root, api.New())
    root.Handle("/admin/", admin)
    root.Handle("/files/", http.StripPrefix("/files/", files{}))
    server := &http.Server{Handler: recovered(root)}
    server.ListenAndServe()
  }`);
  assert.deepEqual(routes, [
    "ANY /files/ -> files.ServeHTTP [recovered]",
    "ANY /health -> health",
    "GET /admin/{$} -> inline [recovered]",
    "GET /v1/pens -> pens.list [recovered, Logged]",
    "GET /v1/pens/{id} -> pens.show [recovered, Logged, keeper]",
    "POST /v1/feed -> feed [recovered, Logged, failing.ServeHTTP]",
  ]);
});

test("gin: groups in parameters, fields and embedded structs, with middleware in order", async () => {
  const { routes } = await linksIn(`${MODULE}
  // file: server.go
  package main
  import web "github.com/gin-gonic/gin"
  type Server struct {
    *web.Engine
    open *web.RouterGroup
    staff *web.RouterGroup
  }
  func trace(c *web.Context) {}
  func auth() web.HandlerFunc { return func(c *web.Context) {} }
  func common(r *web.Engine) { r.Use(trace) }
  func New() *Server {
    r := web.New()
    r.GET("/ping", list)
    common(r)
    s := &Server{Engine: r, open: r.Group("open")}
    s.staff = r.Group("/staff", auth())
    pens(r.Group("/v1"))
    for _, part := range []Part{&shop{}} { part.Register(r.Group("/parts")) }
    return s
  }
  // file: routes.go
  package main
  import "github.com/gin-gonic/gin"
  func list(c *gin.Context) {}
  func add(c *gin.Context) {}
  func limit(c *gin.Context) {}
  func pens(parent gin.IRouter) {
    g := parent.Group("/pens")
    g.GET("", list)
    g.Use(limit).POST("/", add)
  }
  func (s *Server) routes() {
    s.open.Match([]string{"GET", "HEAD"}, "hours", list)
    s.staff.Handle("PUT", "/:id", limit, add)
    s.Any("/echo", page(trim))
  }
  func trim(content string) string { return content }
  func page(change func(string) string) gin.HandlerFunc { return func(c *gin.Context) {} }
  type Part interface { Register(g *gin.RouterGroup) }
  type shop struct{}
  func (s *shop) Register(g *gin.RouterGroup) { g.GET("/shop", list) }
  func lost(g *gin.RouterGroup) { g.GET("/found", list) }`);
  assert.deepEqual(routes, [
    "ANY /echo -> page [trace]",
    "GET /open/hours -> list [trace]",
    "GET /parts/shop -> list [trace]",
    "GET /ping -> list",
    "GET /v1/pens -> list [trace]",
    "GET {?}/found -> list",
    "HEAD /open/hours -> list [trace]",
    "POST /v1/pens/ -> add [trace, limit]",
    "PUT /staff/:id -> add [trace, auth, limit]",
  ]);
});

test("chi and echo", async () => {
  const { routes } = await linksIn(`${MODULE}
  // file: a/main.go
  package main
  import (
    "net/http"
    "github.com/go-chi/chi/v5"
  )
  func show(w http.ResponseWriter, r *http.Request) {}
  func auth(next http.Handler) http.Handler { return next }
  func paged(next http.Handler) http.Handler { return next }
  func admin() chi.Router {
    r := chi.NewRouter()
    r.Method("DELETE", "/cache", http.HandlerFunc(show))
    return r
  }
  func keepers(r chi.Router) { r.With(paged).Get("/all", show) }
  func main() {
    r := chi.NewRouter()
    r.Route("/pens", func(r chi.Router) {
      r.Get("/{id}", show)
      r.Group(func(r chi.Router) {
        r.Use(auth)
        r.Put("/{id}", show)
      })
    })
    r.Route("/keepers", keepers)
    r.Mount("/admin", admin())
    plain := http.NewServeMux()
    plain.HandleFunc("GET /debug/vars", show)
    r.Mount("/debug", plain)
  }
  // file: b/main.go
  package main
  import "github.com/labstack/echo/v4"
  func tour(c echo.Context) error { return nil }
  func ticket(next echo.HandlerFunc) echo.HandlerFunc { return next }
  func count(next echo.HandlerFunc) echo.HandlerFunc { return next }
  func main() {
    e := echo.New()
    g := e.Group("/tours")
    g.GET("/:id", tour, ticket)
    e.Add("POST", "/tours", tour)
    e.Use(count)
  }`);
  assert.deepEqual(routes, [
    "DELETE /admin/cache -> show",
    "GET /debug/vars -> show",
    "GET /keepers/all -> show [paged]",
    "GET /pens/{id} -> show",
    "GET /tours/:id -> tour [count, ticket]",
    "POST /tours -> tour [count]",
    "PUT /pens/{id} -> show [auth]",
  ]);
});

test("gorilla/mux: chains in any order, subrouters, names, and a table of routes", async () => {
  const { routes, requests } = await linksIn(`${MODULE}
  // file: main.go
  package main
  import (
    "net/http"
    "github.com/gorilla/mux"
  )
  func show(w http.ResponseWriter, r *http.Request) {}
  func add(w http.ResponseWriter, r *http.Request) {}
  func auth(next http.Handler) http.Handler { return next }
  type row struct {
    method, path string
    handler http.HandlerFunc
  }
  var table = []row{{"GET", "/a", show}, {"POST", "/b", add}}
  func main() {
    r := mux.NewRouter().StrictSlash(true)
    api := r.PathPrefix("/api").Subrouter()
    api.Use(auth)
    api.HandleFunc("/pens/{id:[0-9]+}", show).Methods("GET", http.MethodHead).Name("pen")
    api.Methods("POST").Path("/pens").HandlerFunc(add)
    r.Methods("PUT").Subrouter().HandleFunc("/gate", add)
    r.PathPrefix("/files/").HandlerFunc(show)
    for _, one := range table {
      r.Methods(one.method).Path(one.path).Handler(one.handler)
    }
  }
  func link(r *mux.Router) { r.Get("pen").URL("id", "1") }`);
  assert.deepEqual(routes, [
    "ANY /files/* -> show",
    "GET /a -> show",
    "GET /api/pens/{id:[0-9]+} -> show [auth]",
    "HEAD /api/pens/{id:[0-9]+} -> show [auth]",
    "POST /api/pens -> add [auth]",
    "POST /b -> add",
    "PUT /gate -> add",
  ]);
  assert.deepEqual(requests, ["link -> http GET /api/pens/{id:[0-9]+}"]);
});

test("requests of clients and tests, but none that meets no router", async () => {
  const { requests } = await linksIn(`${MODULE}
  // file: main.go
  package main
  import (
    "fmt"
    "net/http"
    "net/url"
    "github.com/go-resty/resty/v2"
  )
  func show(w http.ResponseWriter, r *http.Request) {}
  func routes() http.Handler {
    mux := http.NewServeMux()
    mux.HandleFunc("GET /pens/{id}", show)
    mux.HandleFunc("DELETE /pens/{id}", show)
    mux.HandleFunc("POST /pens", show)
    mux.HandleFunc("GET /files/", show)
    return mux
  }
  type Client struct { base string; http *http.Client }
  func (c *Client) send(method, path string) {
    request, _ := http.NewRequest(method, c.base+path, nil)
    c.http.Do(request)
  }
  func (c *Client) Remove(id int) { c.send(http.MethodDelete, fmt.Sprintf("/pens/%d", id)) }
  func download() { http.Get("http://localhost:8080/files/a/b.png") }
  func elsewhere() { http.Get("https://example.org/pens/1") }
  func cut() { whole := "http://localhost/pens/1"; http.Get(whole[:5]) }
  func built() { u := url.URL{Scheme: "http", Host: "localhost", Path: "/pens"}; http.DefaultClient.PostForm(u.String(), nil) }
  func rest() { resty.New().SetBaseURL("http://localhost").R().SetBody(1).Post("/pens") }
  // file: main_test.go
  package main
  import (
    "net/http"
    "net/http/httptest"
    "testing"
  )
  func serve(r *http.Request) { routes().ServeHTTP(httptest.NewRecorder(), r) }
  func TestRouted(t *testing.T) { serve(httptest.NewRequest("GET", "/pens/1", nil)) }
  func TestDirect(t *testing.T) { show(httptest.NewRecorder(), httptest.NewRequest("GET", "/pens/1", nil)) }
  func TestContext(t *testing.T) { context().Request = httptest.NewRequest("GET", "/pens/1", nil) }
  func TestTable(t *testing.T) {
    for _, c := range []struct{ method, url string }{{"POST", "/pens"}, {"GET", "/pens/2"}, {"DELETE", "/nothing"}} {
      t.Run(c.url, func(t *testing.T) { serve(httptest.NewRequest(c.method, c.url, nil)) })
    }
  }
  func TestServer(t *testing.T) {
    server := httptest.NewServer(routes())
    server.Client().Post(server.URL+"/pens", "", nil)
  }
  func TestStandIn(t *testing.T) {
    server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}))
    http.Get(server.URL + "/pens/1")
  }`);
  assert.deepEqual(requests, [
    "Client.Remove -> http DELETE /pens/{id} (inferred)",
    "TestRouted -> http GET /pens/{id}",
    "TestServer -> http POST /pens",
    "TestTable -> http GET /pens/{id}",
    "TestTable -> http POST /pens",
    "built -> http POST /pens",
    "cut -> http GET {?} (unresolved)",
    "download -> http GET /files/",
    "rest -> http POST /pens",
  ]);
});

test("the rules are off in the source of Go's own library", async () => {
  const found = await linksIn(`
  // file: go.mod
  module std
  // file: expvar/expvar.go
  package expvar
  import "net/http"
  func show() { http.Get(read()) }
  func init() { http.HandleFunc("/vars", show) }`);
  assert.deepEqual(found, { routes: [], requests: [], handlers: [] });
});
