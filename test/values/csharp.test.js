import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts, lists and records are followed through constants, fields and functions", async () => {
  const values = await probedValues(`
  // file: Paths.cs
  public class Paths {
    public const string Api = "/api";
    public static string Visits => $"{Api}/visits/{{id}}";
    public static string Under(string path, string end = "/") { return Api + path + end; }
    public string Base { get; set; }
  }
  // file: Main.cs
  class Main {
    string url;
    void SetUp() { url = Paths.Under(@"/x\\d"); }
    void Run(long id) {
      probe($"{url}{id:D2}");
      var path = Paths.Visits;
      path += "/" + nameof(Paths.Under);
      probe(path);
      string[] few = ["/a"];
      foreach (var one in (string[])[..few, "/b"]) probe(one);
      probe(new { On = true, Kind = typeof(Paths) });
      probe(new Paths { Base = """/c""" }.Base ?? "/d");
      var (first, second) = ("/1", "/2");
      probe(second);
    }
  }`);
  assert.deepEqual(values, [
    '"/api/x\\\\d/{parameter}"',
    '"/api/visits/{id}/Under"',
    '"/a" | "/b"',
    "{On: true, Kind: class Paths}",
    '"/c" | "/d"',
    '"/2"',
  ]);
});

test("a library's things have their full names", async () => {
  const values = await probedValues(`
  // file: Usings.cs
  global using Web.Builder;
  // file: Main.cs
  using Web.Http;
  static class Main {
    static void Run(Client client) {
      probe(client.GetAsync("/"));
      probe(string.Format("{0}", 1));
    }
  }`);
  assert.deepEqual(values, [
    "<Client.GetAsync or Web.Http.Client.GetAsync or Web.Builder.Client.GetAsync>",
    "<System.String.Format>",
  ]);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: Main.cs
  class OwnAttribute : System.Attribute {}
  [Web.Route(Main.Root + "/[controller]"), Own]
  class Main {
    public const string Root = "api";
    [Web.HttpGet("{id}", Name = "show")]
    void Show([Web.FromQueryAttribute] string id) {}
  }`);
  assert.deepEqual(annotations, [
    'Main: <Web.RouteAttribute>("api/[controller]")',
    "Main: class OwnAttribute()",
    'Show: <Web.HttpGetAttribute>("{id}", Name: "show")',
    "id: <Web.FromQueryAttribute>()",
  ]);
});
