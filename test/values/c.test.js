import assert from "node:assert/strict";
import { test } from "node:test";
import { annotationsIn, probedValues } from "../support/values.js";

test("in C, texts are followed through macros, constants and neighbours", async () => {
  const values = await probedValues(`
  // file: paths.h
  #define ROOT "/api"
  #define USERS (ROOT "/users")
  // file: main.c
  #include "paths.h"
  static const char orders[] = ROOT "/orders";
  void run(int late) {
    const char *path = "/a" "/b";
    char buffer[9] = "/c";
    probe("/plain");
    probe(USERS);
    probe(orders);
    probe(path);
    if (late) path = "/late";
    probe(path);
    probe(buffer);
  }`);
  assert.deepEqual(values, ['"/plain"', '"/api/users"', '"/api/orders"', '"/a/b"', '"/a/b" | "/late"', "unknown"]);
});

test("in C++, also through sums and raw strings", async () => {
  const values = await probedValues(`
  // file: main.cpp
  #include <string>
  namespace api { constexpr const char* root = "/api"; }
  const std::string users = std::string(api::root) + "/users";
  void run() {
    auto one = users + R"x(/(\\d+))x";
    probe(one);
  }`);
  assert.deepEqual(values, [JSON.stringify("/api/users/(\\d+)")]);
});

test("attributes keep their arguments, and go to the declaration that they stand on", async () => {
  const annotations = await annotationsIn(`
  // file: a.c
  #define AREA ".boot"
  __attribute__((__section__(AREA), used)) void start(int n __attribute__((unused))) {}
  void plain(void) {}
  int first __attribute__((weak)), second;
  struct wire { int bits __attribute__((unused)); } __attribute__((packed));
  // file: b.cpp
  [[deprecated("use other"), gnu::cold]] int old();
  class __declspec(dllexport) Shown {};`);
  assert.deepEqual(annotations, [
    'start: <gnu.section>(".boot")',
    "start: <gnu.used>()",
    "first: <gnu.weak>()",
    "wire: <gnu.packed>()",
    "bits: <gnu.unused>()",
    'old: <deprecated>("use other")',
    "old: <gnu.cold>()",
    "Shown: <dllexport>()",
  ]);
});
