import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts are followed through constants, sums and interpolation", async () => {
  const values = await probedValues(`
  // file: Main.scala
  object Main {
    val Root: String = "/api"
    def run() = probe(s"$Root/a" + "/b")
  }`);
  assert.deepEqual(values, ['"/api/a/b"']);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: Main.scala
  import web.Path
  @Path("/a")
  class Main`);
  assert.deepEqual(annotations, ['Main: <web.Path>("/a")']);
});
