import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: Paths.java
  package shop;
  public class Paths {
    public static final String API = "/api", VISITS = API + "/visits";
    public static String under(String path) { return API + path; }
    enum Page { HOME("/home"); final String path; Page(String path) { this.path = path; } }
  }
  // file: Main.java
  package shop;
  import static shop.Paths.*;
  import java.util.*;
  class Main {
    String url;
    void setUp() { url = under("/x"); }
    void run(long id) {
      probe(url + "/" + id);
      String path = VISITS;
      path += "/a";
      probe(path);
      for (String one : new String[] { "/a", "/b" }) probe(one);
      probe(Map.of("on", true, "kinds", List.of(Paths.class)));
      probe(Paths.Page.HOME.path);
      probe("""
          select 1
            from t""");
    }
  }`);
  assert.deepEqual(values, [
    '"/api/x/{parameter}"',
    '"/api/visits/a"',
    '"/a" | "/b"',
    "{on: true, kinds: [class Paths]}",
    '"/home"',
    '"select 1\\n  from t"',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: Main.java
  import org.web.RestTemplate;
  import static org.test.Builders.get;
  class Main {
    RestTemplate rest;
    void run() {
      probe(rest.getForObject("/"));
      probe(get("/"));
      probe(String.format("%s", 1));
    }
  }`);
  assert.deepEqual(values, ["<org.web.RestTemplate.getForObject>", "<org.test.Builders.get>", "<java.lang.String.format>"]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: Main.java
  import org.web.Mapping;
  import org.web.Method;
  @Mapping(Main.ROOT + "/a")
  class Main {
    static final String ROOT = "/api";
    @Mapping(path = {"/b", "/c"}, method = Method.GET)
    void show(@Mapping String id) {}
  }`);
  assert.deepEqual(annotations, [
    'Main: <org.web.Mapping>("/api/a")',
    'show: <org.web.Mapping>(path: ["/b", "/c"], method: <org.web.Method.GET>)',
    "id: <org.web.Mapping>()",
  ]);
});
