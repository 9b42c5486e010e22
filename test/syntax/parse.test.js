import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parse, ParseLimitError } from "#dist/ingest/syntax/parse.js";
import { Runtime } from "#dist/ingest/syntax/runtime.js";

const FOLDER = new URL("../grammars/", import.meta.resolve("#dist/ingest/x.js"));
const BRACES = "// é😀\nclass A { int f(int a) { /* c */ return g(a, b.c[1]) + 2; } }\n";
const SCRIPT = "// é\nexport class A extends B { f({ a }, ...b) { return a?.g(`x${b}`, (c) => new C()); } }\n";
const SAMPLES = {
  bash: 'f() {\n  local a="$1" # c\n  case $a in x) g "${a%b}" | h ;; esac\n}\ncat <<E\n$a\nE\n',
  c: "#include <a.h>\n#if A\ntypedef struct s { int a; } t;\n#endif\nint f(t *p) { /* c */ return g(p->a); }\n",
  c_sharp: `using S;\nnamespace N;\n${BRACES}`,
  cpp: "namespace n { template <class T> struct A : B<T> { T f() const { return n::g<T>(1); } }; } // c\n",
  css: '@import "a.css";\n.a > #b:hover { --c: 1px; color: var(--c); } /* c */\n',
  dart: BRACES,
  go: "package a\n// c\nfunc (r *R) F(a, b int) error {\n\tfor _, x := range r.xs {\n\t\tg(x)\n\t}\n\treturn nil\n}\n",
  java: BRACES,
  javascript: SCRIPT,
  kotlin: 'package a\n// c\nclass A(val b: Int) : B() {\n  fun f() = xs.map { g("$it") }\n}\n',
  lua: "-- c\nlocal function f(a)\n  return a.b:c({ d = 1 })\nend\n",
  php: '<p><?php\n// c\nclass A { function f($a) { return $this->g("x$a"); } }\n',
  python: '@d\nclass A(B):\n    # c\n    def f(self, a: int = 1):\n        return g(f"{a}", *[b for b in a])\n',
  ruby: '# c\nclass A < B\n  def f(a)\n    a.each { |b| g "#{b}" }\n  end\nend\n',
  rust: "/// c\nimpl<T> A for B<T> { fn f(&self) -> u8 { m!(a); self.b.g::<T>(|c| c)? } }\n",
  scala: "// c\nobject A extends B {\n  def f(a: Int) = a match { case 1 => g(a) }\n}\n",
  swift: "// c\nclass A: B {\n  func f(a: Int) -> Int { return g(b: a) }\n}\n",
  tsx: `${SCRIPT}const e = <A b={1}>t</A>;\n`,
  typescript: `${SCRIPT}interface I<T> { a: T[] }\n`,
};

for (const file of fs.readdirSync(FOLDER).filter((name) => name.endsWith(".wasm"))) {
  const name = file.replace(".wasm", "");
  test(`the direct reader and the quick parser equal the cursor for ${name}`, async () => {
    const runtime = await Runtime.start();
    const grammar = await runtime.grammar(name);
    const library = runtime.libraryParser(grammar);
    assert.equal(library.reader, "direct", "the self-check failed");
    const sample = SAMPLES[name] ?? BRACES;
    // The quick parser leaves text with a letter outside the basic plane to the library.
    const plain = sample.replace("😀", "");
    const texts = ["", "\n\n", sample, `${" ".repeat(300)}${plain.repeat(30)}`, BRACES];
    // Cutting a piece out at every place gives errors, missing tokens and extras in all positions.
    for (let at = 0; at < plain.length; at += 2) texts.push(plain.slice(0, at) + plain.slice(at + 1 + (at % 3)));
    for (const text of texts) {
      const [direct, cursor] = ["direct", "cursor"].map((reader) => {
        library.reader = reader;
        return runtime.parseWithLibrary(grammar, text);
      });
      assert.deepEqual([direct.nodes, direct.errors], [cursor.nodes, cursor.errors], text);
      const quick = grammar.quick.parse(text);
      if (quick) assert.deepEqual([quick.nodes, quick.errors], [cursor.nodes, cursor.errors], text);
    }
    assert.ok(grammar.quick.parse(plain), "the quick parser gave up on sound text");
    runtime.close();
  });
}

test("a letter outside the basic plane survives at any offset", async () => {
  for (const shift of ["", " "]) assert.deepEqual((await parse("python", `x${shift} = ${"𐐀".repeat(6000)}\n`)).errors, []);
});

test("deep nesting and slow parses are refused, and the next file is unharmed", async () => {
  assert.deepEqual((await parse("javascript", `x = a${" + a".repeat(2000)};`)).errors, []);
  const deep = `x = ${"[".repeat(9000)}${"]".repeat(9000)};`;
  await assert.rejects(parse("javascript", deep), { name: "ParseLimitError", message: /nested too deeply/ });
  await assert.rejects(parse("javascript", "f(1);\n".repeat(9000), { workLimitMs: 0 }), /took too long/);
  const tree = await parse("javascript", "g();");
  assert.equal(tree.end(tree.root), 4);
});

test("a pause is not counted against a parse, and work is", async (t) => {
  const text = "f(1);\n".repeat(3000);
  let [wallMs, user] = [0, 0];
  t.mock.method(performance, "now", () => (wallMs += 60_000));
  const usage = t.mock.method(process, "cpuUsage", () => ({ user: (user += 1000), system: 0 }));
  for (const source of [text, `${text}f(1 2);`]) assert.ok(await parse("javascript", source));
  usage.mock.mockImplementation(() => ({ user: (user += 60e6), system: 0 }));
  await assert.rejects(parse("javascript", text), /took too long/);
});

test("a failure inside WebAssembly costs one file", async (t) => {
  await parse("python", "x");
  const { mock } = t.mock.method(Runtime.prototype, "parse");
  mock.mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError("Aborted()");
  });
  const [failed, next] = await Promise.allSettled([parse("python", "a"), parse("python", "b")]);
  assert.ok(failed.reason instanceof ParseLimitError);
  assert.equal(next.value.text(next.value.root), "b");
  assert.notEqual(mock.calls.at(-1).this, mock.calls[0].this);
});
