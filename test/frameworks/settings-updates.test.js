// Routes whose paths are set in files that their own never names.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";

const FILES = {
  "jvm/src/main/java/Boats.java": `import javax.ws.rs.*;\n@Path("boats") class Boats extends Base { @GET public void all() {} }`,
  "jvm/src/main/java/Base.java": "class Base {}",
  "jvm/src/main/java/App.java": "class App {}",
  "net/Home.cs": "using Microsoft.AspNetCore.Mvc;\npublic class HomeController : Controller { public void Show() {} }",
  "net/Program.cs": "var app = WebApplication.Create();",
};
const convention = (start) =>
  `var app = WebApplication.Create();\napp.MapControllerRoute("a", "${start}/{controller}/{action}");`;
const STEPS = [
  ["jvm/src/main/resources/application.properties", "server.servlet.context-path=/a", "GET /a/boats"],
  ["jvm/src/main/resources/application.properties", "server.servlet.context-path=/b", "GET /b/boats"],
  ["jvm/src/main/java/App.java", `@javax.ws.rs.ApplicationPath("api") class App {}`, "GET /b/api/boats"],
  ["jvm/src/main/java/Base.java", "abstract class Base { @javax.ws.rs.POST public void add() {} }", "POST /b/api/boats"],
  ["net/Program.cs", convention("one"), "ANY /one/Home/Show"],
  ["net/Program.cs", convention("two"), "ANY /two/Home/Show"],
];

test("an edit to settings, a base class or a convention moves the routes of other files", async (t) => {
  const root = scratch(FILES);
  const settings = resolveSettings({ workspace: root, dataDir: scratch() });
  const indexer = new Indexer(settings, Store.inMemory());
  t.after(() => indexer.close());
  await indexer.update("all");
  for (const [file, text, route] of STEPS) {
    writeFiles(root, { [file]: text });
    await indexer.update([path.join(root, file)]);
    const { graph } = indexer;
    const names = Object.keys(FILES).flatMap((own) => Array.from(graph.file(own).symbols, (symbol) => graph.name(symbol)));
    assert.ok(names.includes(route), `${route} is not among ${names}`);
    assert.deepEqual(await differencesFromFresh(indexer, settings, { withTables: false }), []);
  }
});
