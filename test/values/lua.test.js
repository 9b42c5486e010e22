import assert from "node:assert/strict";
import { test } from "node:test";
import { probedValues } from "../support/values.js";

test("texts are followed through constants, sums and interpolation", async () => {
  const values = await probedValues(`
  // file: main.lua
  local http = require("socket.http")
  local root = "/api"
  probe(root .. [[/a]])
  probe(http.request)`);
  assert.deepEqual(values, ['"/api/a"', "<socket.http.request>"]);
});
