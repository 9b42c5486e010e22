import assert from "node:assert/strict";
import { test } from "node:test";
import { probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: conf.go
  package main
  const root string = "/api"
  type Route struct { Method, Path string }
  type Shop struct { base string }
  func (s *Shop) under(path string) (string, error) { return s.base + path, nil }
  func newShop(base string) *Shop { return &Shop{base: root + base} }
  // file: main.go
  package main
  func main() {
  	url, _ := newShop("/v1").under(\`/x\\d\`)
  	probe(url)
  	url += "/a"
  	probe(url)
  	few := []string{"/a"}
  	few = append(few, "/b")
  	probe(few)
  	for _, route := range []Route{{"GET", "/c"}, {Path: "/d"}} {
  		probe(route.Path)
  	}
  	probe(map[string]bool{"on": true}["on"])
  }`);
  assert.deepEqual(values, ['"/api/v1/x\\\\d"', '"/api/v1/x\\\\d/a"', '["/a", "/b"]', '"/c" | "/d"', "true"]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: main.go
  package main
  import (
  	"fmt"
  	"net/http"
  	web "github.com/gin-gonic/gin"
  )
  type Server struct { *web.Engine }
  func run(group *web.RouterGroup, server Server) {
  	probe(group.GET)
  	probe(server.POST)
  	probe(fmt.Sprintf)
  	client := &http.Client{Timeout: 1}
  	probe(client.Get)
  }`);
  assert.deepEqual(values, [
    "<github.com/gin-gonic/gin.RouterGroup.GET>",
    "<github.com/gin-gonic/gin.Engine.POST>",
    "<fmt.Sprintf>",
    "<net/http.Client.Get>",
  ]);
});
