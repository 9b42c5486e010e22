// One program with the features of C# 7 to 14. It compiles, and its written calls agreed with Roslyn's when it was made.
import fs from "node:fs";
import test from "node:test";
import { checkBindings } from "../support/bindings.js";
import "./csharp/support.js";

test("modern C# binds as the compiler binds it", () =>
  checkBindings(fs.readFileSync(new URL("csharp/modern.marked", import.meta.url), "utf8")));
