import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("a name is still found in a header of thousands of macros", () =>
  checkBindings(`
  // file: registers.h
  ${Array.from({ length: 2100 }, (_, n) => `#define REGISTER_${n} ${n}`).join("\n  ")}
  #define /*def last*/LAST_REGISTER 1
  // file: main.c
  #include "registers.h"
  int read_last(void) { return /*uses last*/LAST_REGISTER; }`));
