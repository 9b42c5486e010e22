// Names that hundreds of declarations share, and long chains of imports. They are bound rightly, or the gap is reported.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gapsIn } from "#dist/ingest/bind/gaps.js";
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

const gapsOf = ({ lookups }, path) => gapsIn(lookups.get(path)).join();

test("a call that a thousand overloads may fit is matched by name, and the gap is reported", async () => {
  const bound = await bindSources({
    "A.java": `${lines(1001, (n) => `class T${n} {}`)}class A {\n${lines(1001, (n) => `void f(T${n} t) {}`)}void u() { f(null); } }`,
  });
  assert.deepEqual(
    callsOf(bound, "f").map(({ confidence }) => confidence),
    ["name_only"],
  );
  assert.match(gapsOf(bound, "A.java"), /more than 1000 overloads/);
});

test("a Go type is tied to its own among many interfaces, or to the nearest where all fit", async () => {
  const bound = await bindSources({
    "go.mod": "module x\n",
    "far/far.go": `package far\n${lines(150, (n) => `type Far${n} interface { Run() }`)}`,
    "near/near.go": "package near\ntype Near interface { Run() }\ntype Job struct{}\nfunc (Job) Run() {}\n",
    "own/own.go": `package own\n${lines(150, (n) => `type I${n} interface { Run(T${n}) }\ntype T${n} struct{}\nfunc (T${n}) Run(T${n}) {}`)}`,
  });
  const satisfiedIn = (file) => bound.references.filter((row) => row.file === file && row.kind === "implements");
  assert.deepEqual(
    satisfiedIn("own/own.go")
      .map(({ from, to }) => `${from.name} ${to.name}\n`)
      .join(""),
    lines(150, (n) => `T${n} I${n}`),
  );
  assert.equal(gapsOf(bound, "own/own.go"), "");
  assert.equal(satisfiedIn("near/near.go").length, 100);
  assert.ok(satisfiedIn("near/near.go").some(({ to }) => to.name === "Near"));
  assert.match(gapsOf(bound, "near/near.go"), /more than 100 interfaces/);
  assert.ok(bound.references.some(({ name, confidence }) => name === "Run" && confidence === "name_only"));
});

const filesOf = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

test("a long chain of wildcards is followed as far as the cap, and the gap is reported", async () => {
  const chains = {
    "main.py": {
      ...filesOf(80, (n) => [`m${n}.py`, `from m${(n + 1) % 80} import *\ndef f${n}(): pass\n`]),
      "main.py": "from m0 import *\nf60()\nf70()\n",
    },
    "main.ts": {
      ...filesOf(80, (n) => [`m${n}.ts`, `export * from "./m${(n + 1) % 80}";\nexport function f${n}() {}\n`]),
      "main.ts": 'import { f60, f70 } from "./m0";\nf60();\nf70();\n',
    },
    "src/lib.rs": {
      "Cargo.toml": '[package]\nname = "x"\n',
      "src/lib.rs": `${lines(80, (n) => `mod m${n} { pub use crate::m${(n + 1) % 80}::*; pub fn f${n}() {} }`)}fn main() { m0::f60(); m0::f70(); }`,
    },
  };
  for (const [path, sources] of Object.entries(chains)) {
    const bound = await bindSources(sources);
    assert.equal(callsOf(bound, "f60")[0].to.name, "f60", path);
    assert.equal(callsOf(bound, "f70")[0].confidence, "unresolved", path);
    assert.match(gapsOf(bound, path), /64 wildcard imports/, path);
  }
});

test("modules that all import their package's index are no long chain", async () => {
  const bound = await bindSources({
    ...filesOf(200, (n) => [`p/m${n}.py`, `from p import *\nfrom .deep${n} import *\n`]),
    "p/__init__.py": lines(200, (n) => `from .m${n} import *`),
    "p/deep199.py": "def last(): pass\n",
    "main.py": "from p import *\nlast()\n",
  });
  assert.equal(callsOf(bound, "last")[0].toFile, "p/deep199.py");
  assert.equal(gapsOf(bound, "main.py"), "");
});

test("a call of a function that is defined again and again is tied to fifty of the other definitions", async () => {
  const bound = await bindSources({ "a.py": `${lines(60, () => "def f(): pass")}f()\n` });
  const uses = bound.references.filter(({ kind }) => kind === "use").map(({ confidence }) => confidence);
  assert.deepEqual(uses, [...Array(50).fill("inferred"), "name_only"]);
  assert.match(gapsOf(bound, "a.py"), /more than 50 other definitions/);
});

test("what a module looks up through its package's index does not grow with the package", async () => {
  const lookupsAmong = async (count) => {
    const bound = await bindSources({
      ...filesOf(count, (n) => [`p/m${n}.py`, `from p import *\ndef f${n}(): print(f${(n + 50) % count}())\n`]),
      "p/__init__.py": `${lines(count, (n) => `from .m${n} import *`)}from .more import *\n`,
      "p/more.py": "from numpy import *\ndef f50(): pass\n",
      "main.py": "from p import *\nzeros()\n",
    });
    assert.equal(callsOf(bound, "f50")[0].toFile, "p/more.py");
    assert.equal(callsOf(bound, "zeros")[0].confidence, "external");
    return bound.lookups.get("p/m0.py").length;
  };
  assert.equal(await lookupsAmong(140), await lookupsAmong(70));
});
