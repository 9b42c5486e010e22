import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("texts are followed through constants, sums and interpolation", async () => {
  const values = await probedValues(`
  // file: main.swift
  let root: String = "/api"
  func run() { probe("\\(root)/a" + #"/b"#) }`);
  assert.deepEqual(values, ['"/api/a/b"']);
});

test("annotations keep their arguments", async () => {
  const annotations = await annotationsIn(`
  // file: main.swift
  @Route(path: "/a")
  func show() {}`);
  assert.deepEqual(annotations, ['show: <Route>(path: "/a")']);
});
