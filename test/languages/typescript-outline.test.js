import assert from "node:assert/strict";
import { test } from "node:test";
import { modifierNames } from "#dist/graph/vocabulary.js";
import { bindSources, outlineOf } from "../support/sources.js";

const describeSymbol = ({ kind, localId, modifiers, signature }) =>
  `${[...modifierNames(modifiers), kind].join(" ")} ${localId}: ${signature}`;
const outline = async (path, lines) => (await outlineOf(path, lines.join("\n"))).map(describeSymbol);

test("symbols have kinds, modifiers and signatures without comments", async () => {
  const symbols = await outline("cart.ts", [
    "export abstract class Cart<T> extends Base {",
    "  @observed private static readonly limit: number = 3;",
    "  constructor(protected tax: Tax, plain: number) { const local = 1; }",
    "  get size(): number { return 1; }",
    "  set size(value) {}",
    "  onChange = async (event: Event) => {};",
    "  abstract total(/* in cents */ rounded: boolean): number;",
    "}",
    "const add = (a: number): number => a;",
    "export const LIMITS = {\n  max: 3, check() {} };",
    "function parse(a: string): void;",
    "function parse(a: unknown) {}",
    "interface Tax { rate?: number; apply(): void }",
    "type Id = { value: string };",
    "enum Sort { up = 1 }",
    "export { add };",
  ]);
  assert.deepEqual(symbols, [
    "exported abstract class Cart: abstract class Cart<T> extends Base",
    "static private readonly field Cart.limit: private static readonly limit: number = 3",
    "constructor Cart.constructor: constructor(protected tax: Tax, plain: number)",
    "protected field Cart.tax: protected tax: Tax",
    "property Cart.size: get size(): number",
    "async method Cart.onChange: onChange = async (event: Event) =>",
    "abstract method Cart.total: abstract total( rounded: boolean): number",
    "exported function add: const add = (a: number): number =>",
    "exported constant LIMITS: const LIMITS = {…",
    "exported field LIMITS.max: max: 3",
    "exported method LIMITS.check: check()",
    "function parse: function parse(a: unknown)",
    "interface Tax: interface Tax",
    "field Tax.rate: rate?: number",
    "method Tax.apply: apply(): void",
    "type Id: type Id = { value: string }",
    "field Id.value: value: string",
    "enum Sort: enum Sort",
    "enum_member Sort.up: up = 1",
  ]);
});

test("a symbol's span takes in its export and decorators, and its doc stands above them", async () => {
  const [type, method] = await outlineOf(
    "a.ts",
    "/** A cart. @deprecated */\n@entity()\nexport class Cart {\n  // Adds.\n  @log\n  add() {\n  }\n}",
  );
  assert.deepEqual([type.doc, type.startLine, type.line, type.endLine], ["A cart. @deprecated", 2, 3, 8]);
  assert.deepEqual([method.doc, method.startLine, method.line, method.endLine], ["Adds.", 5, 6, 7]);
  assert.ok(modifierNames(type.modifiers).includes("deprecated"));
});

test("a name that is only passed on is one symbol", async () => {
  const symbols = await outline("api.js", [
    "function save() {}",
    "const api = { save: save };",
    "function make() {}",
    "make.save = save;",
  ]);
  assert.deepEqual(symbols, [
    "function save: function save()",
    "constant api: const api = { save: save }",
    "function make: function make()",
  ]);
});

test("a file with a syntax error still gives the symbols around it", async () => {
  const { extracted } = await bindSources({ "a.ts": "export function before() {}\nconst = ;\nexport class After { run() {} }" });
  const { symbols, problems } = extracted.get("a.ts");
  assert.equal(problems[0].line, 2);
  assert.deepEqual(
    symbols.slice(1).map(({ localId }) => localId),
    ["before", "After", "After.run"],
  );
});

test("long chains of operators and conditions do not overflow the stack", async () => {
  const text = `const sum = ${"a + ".repeat(2000)}1;\nfunction last(a) { ${"if (a) f(); else ".repeat(1000)} f(); }`;
  assert.deepEqual(
    (await outlineOf("a.js", text)).map(({ name }) => name),
    ["sum", "last"],
  );
});

test("tests are named by their titles and own their calls", async () => {
  const { extracted, references } = await bindSources({
    "cart.test.js": `function total() {}
      describe("Cart", () => { it.each([1])("adds tax", () => total()); test.skip(\`it's free\`, async function () {}); });
      /x/.test("not a test", () => {});`,
  });
  const tests = extracted.get("cart.test.js").symbols.filter(({ kind }) => kind === "test");
  assert.deepEqual(
    tests.map(({ localId }) => localId),
    ["Cart", "Cart.adds tax", "Cart.it's free"],
  );
  assert.ok(tests.every(({ modifiers }) => modifierNames(modifiers).includes("test")));
  assert.equal(references.find(({ name }) => name === "total").from.name, "adds tax");
});
