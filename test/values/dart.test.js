import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts are followed through constants, sums and interpolation", async () => {
  const values = await probedValues(`
  // file: main.dart
  const String root = '/api';
  void run() { probe('$root/a\${root}' + r'/b'); }`);
  assert.deepEqual(values, ['"/api/a/api/b"']);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: main.dart
  @Route('/a')
  void show() {}`);
  assert.deepEqual(annotations, ['show: <Route>("/a")']);
});

test("literals that stand side by side are one text", async () => {
  const values = await probedValues(`
  // file: main.dart
  const root = '/api';
  void run() { probe('$root/a' "/it's" r'/$b' '''/'c'.'''); }`);
  assert.deepEqual(values, [`"/api/a/it's/$b/'c'."`]);
});
