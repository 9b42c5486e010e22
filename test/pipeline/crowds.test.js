// Names that hundreds of declarations share, and long chains of imports. They are bound rightly, or the gap is reported.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bindSources } from "../support/sources.js";

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const callsOf = ({ references }, name) => references.filter((row) => row.kind === "call" && row.name === name);

const VISITORS = {
  "A.java": [(n) => `class T${n} {}`, "class Sub extends T7 {} class A {", (n) => `void f(T${n} t) {} void u${n}(T${n} t) { f(t); }`, "void v(Sub s) { f(s); } }"],
  "A.cs": [(n) => `class T${n} {}`, "class Sub : T7 {} class A {", (n) => `void f(T${n} t) {} void u${n}(T${n} t) { f(t); }`, "void v(Sub s) { f(s); } }"],
  "a.cpp": [(n) => `struct T${n} {};`, "struct Sub : T7 {};", (n) => `void f(T${n}& t) {} void u${n}(T${n}& t) { f(t); }`, "void v(Sub& s) { f(s); }"],
  "a.swift": [(n) => `class T${n} {}`, "class Sub: T7 {}", (n) => `func f(_ t: T${n}) {}; func u${n}(t: T${n}) { f(t) }`, "func v(s: Sub) { f(s) }"],
}; // prettier-ignore

for (const [path, [type, head, overload, tail]] of Object.entries(VISITORS)) {
  test(`each call in ${path} finds its own among many overloads`, async () => {
    const calls = callsOf(await bindSources({ [path]: `${lines(80, type)}${head}\n${lines(80, overload)}${tail}\n` }), "f");
    assert.deepEqual(
      calls.map(({ to }) => to?.line),
      [...calls.slice(0, 80).map(({ line }) => line), calls[7].line],
    );
  });
}
