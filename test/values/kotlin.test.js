import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: Paths.kt
  package shop
  const val API = "/api"
  object Paths { val visits: String = "$API/visits" }
  class Shop(val base: String)
  fun under(path: String): String {
    return "\${API}$path"
  }
  // file: Main.kt
  package shop
  fun run(id: Long) {
    probe(under("/x") + "/$id")
    probe(API + Paths.visits)
    probe(API + under("/y") + Shop("/shop").base)
    var path = Paths.visits
    path += "/a"
    probe(path)
    for (one in listOf("/a", """/b\\d""")) probe(one)
    probe(mapOf("on" to true, "kind" to Shop::class.java)["kind"])
    probe(if (id > 0) "/c" else "/d")
  }`);
  assert.deepEqual(values, [
    '"/api/x/{parameter}"',
    '"/api/api/visits"',
    '"/api/api/y/shop"',
    '"/api/visits/a"',
    '"/a" | "/b\\\\d"',
    "class Shop",
    '"/c" | "/d"',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: Main.kt
  import io.ktor.server.routing.*
  import io.ktor.client.HttpClient
  fun Route.pages(client: HttpClient) {
    probe(route("/a") { })
    probe(client.post("/b"))
  }`);
  assert.deepEqual(values, ["<route or io.ktor.server.routing.route>", "<io.ktor.client.HttpClient.post>"]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: Main.kt
  import org.web.Mapping
  import org.web.Method
  const val ROOT = "/api"
  @Mapping("$ROOT/a")
  class Main(@Mapping("db") val db: String) {
    @Mapping(path = ["/b", "/c"], method = Method.GET)
    fun show(@Mapping id: String) {}
  }`);
  assert.deepEqual(annotations, [
    'Main: <org.web.Mapping>("/api/a")',
    'db: <org.web.Mapping>("db")',
    'db: <org.web.Mapping>("db")',
    'show: <org.web.Mapping>(path: ["/b", "/c"], method: <org.web.Method.GET>)',
    "id: <org.web.Mapping>()",
  ]);
});
