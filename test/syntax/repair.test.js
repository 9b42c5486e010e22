import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "#dist/ingest/syntax/parse.js";
import { repair } from "#dist/ingest/syntax/repair.js";

// Each source is whole. The part in «» is taken out, and `after` must stay what and where it was.
const CASES = [
  ["python", "def broken(«)»:\n    pass\n\ndef after():\n    return 1\n"],
  ["python", "class A:\n    def f(self):\n        x = g(1, [2«])»\n\n    def after(self):\n        return 1\n"],
  ["python", 'def f():\n    """One.«"""»\n    return 1\n\ndef after():\n    """Two words."""\n    return 2\n'],
  ["typescript", "function f() {\n  if (a) {\n    g();\n  «}»\n}\n\nfunction after() {}\n"],
  ["typescript", "class A {\n  f() {\n    g(() => {\n      h();\n    «});»\n  }\n  after() {}\n}\n"],
  ["typescript", "function f() {\n  g(`a«`»);\n}\n\nfunction after() {\n  return `b`;\n}\n"],
  ["go", "package a\n\nfunc f() {\n\tswitch a {\n\tcase 1:\n\t\tg()\n\t}\n«}»\n\nfunc after() {}\n"],
  ["go", "package a\n\nfunc f(«a int) {»\n\tb := g(a)\n\treturn\n}\n\nfunc after() {}\n"],
  ["rust", "impl A {\n    fn f() {\n        g(«);»\n    }\n\n    fn after() {}\n}\n"],
  ["rust", 'fn f() {\n    g("a«"»);\n}\n\nfn after() {\n    g("b");\n}\n'],
  ["java", "class A {\n  void f() {\n    g();\n  «}»\n\n  void after() {}\n}\n"],
  ["c", "int f(void)\n{\n\tg();\nout:\n\treturn 0;\n«}»\n\nint after(void)\n{\n\treturn 1;\n}\n"],
];

function ancestryAt(tree, offset) {
  let node = tree.limit - 1;
  while (node && tree.start(node) !== offset) node--;
  const path = [tree.text(node)];
  for (; node; node = tree.parent(node)) path.push(tree.type(node));
  return path;
}

for (const [grammar, marked] of CASES) {
  test(`${grammar} keeps what follows ${JSON.stringify(/.*«.*/.exec(marked)[0].trim())}`, async () => {
    const whole = marked.replace(/[«»]/g, "");
    const broken = marked.replace(/«.*»/, "");
    const tree = await parse(grammar, broken);
    assert.equal(tree.source, broken);
    assert.deepEqual(ancestryAt(tree, broken.indexOf("after")), ancestryAt(await parse(grammar, whole), whole.indexOf("after")));
    assert.ok(tree.errors[0] < broken.indexOf("after"), "the error is still reported");
  });
}

test("local errors cost no second parse", async () => {
  const sources = [
    "static __init int f(void)\n{\n\tlist_for_each(a, b) {\n\t\tg(struct a, b);\n\t}\n}\n",
    "int f(void)\n{\n#if A\n\tif (a) {\n#else\n\tif (b) {\n#endif\n\t\tg();\n\t}\n}\n",
  ];
  for (const source of sources) {
    const tree = await parse("c", source, { repair: false });
    assert.ok(tree.errors.length);
    assert.equal(repair(tree, assert.fail), tree);
  }
});
