import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_LOOK, SECOND_LOOK } from "#dist/retrieve/search/fitted.js";
import { TERM_WEIGHTS } from "#dist/retrieve/search/fitted-words.js";
import { frameIn } from "#dist/retrieve/search/report/frames.js";
import { explainedScores } from "#dist/retrieve/search/report/network.js";
import { measureReport } from "#dist/retrieve/search/report/rank-report.js";
import { isReport, readReport } from "#dist/retrieve/search/report/read-report.js";
import { TERM_TRAITS } from "#dist/retrieve/search/report/term-weights.js";
import { spread } from "#dist/retrieve/search/report/ties.js";
import { stem, termOf } from "#dist/text/words.js";
import { open } from "./support.js";

const FILES = {
  "shop/__init__.py": "",
  "shop/base.py": `class Container:
    def total(self):
        return sum(self.amount_of(line) for line in self.lines)

    def amount_of(self, line):
        return line.price * line.count
`,
  "shop/cart.py": `from shop.base import Container
from shop.money import to_cents

class Cart(Container):
    def add(self, line):
        self.lines.append(line)

    def checkout(self, card):
        return card.charge(to_cents(self.total()))
`,
  "shop/invoice.py": `class Invoice:
    def total(self):
        return sum(line.price * line.count for line in self.lines)

class Q:
    pass
`,
  "shop/money.py": `def to_cents(amount):
    whole, fraction = str(amount).split(".")
    return int(whole) * 100 + int(fraction)
`,
  "shop/stock.py": `def reserve(item, count):
    if item.left < count:
        raise ValueError(f"Only {item.left} pieces remain on the shelf for {item.name}")
    item.left -= count

def shuffle_bins(bins):
    return sorted(bins, key=lambda one: one.weight)
`,
  "shop/test/client.py": "def fake_browser(cookies):\n    return dict(cookies)\n",
  "tests/test_stock.py": `from shop.stock import shuffle_bins

def test_heavy_crates_sink_to_the_bottom():
    assert shuffle_bins([]) == []
`,
  "docs/paying.md": "# Paying\n\nThe checkout charges the total of the cart to a card.\n",
};
const shop = await open(FILES);
const first = async (report, args) => (await shop.ids(report, args))[0];

const TRACE = `Paying fails for round sums
Traceback (most recent call last):
  File "/home/someone/app.py", line 3, in <module>
    main()
  File "/usr/lib/python3/site-packages/shop/cart.py", line 41, in checkout
    return card.charge(to_cents(self.total()))
  File "/usr/lib/python3/site-packages/shop/money.py", line 77, in to_cents
    whole, fraction = str(amount).split(".")
ValueError: not enough values to unpack (expected 2, got 1)`;

test("a report is taken apart, and a form's own text and versions are dropped", () => {
  const lines = [
    "[Bug]: Totals are wrong",
    "<!-- Thanks for the report! -->",
    "- [x] I searched the tracker",
    "### Steps to reproduce",
    'It says "the sum is too large" when I add one more line to it.',
    "```python",
    "cart = Cart(lines=[])",
    "waiting for the lock of the cart to be free",
    "```",
    "OverflowError: too many cents",
    "requests==2.31.0",
    "### Environment",
    "Linux, some laptop",
  ];
  const report = readReport(lines.join("\r\n"));
  assert.deepEqual(report, readReport(lines.join("\n")));
  assert.deepEqual(
    report.lines.map(({ part, text }) => `${part}: ${text}`),
    ["title: Totals are wrong", `prose: ${lines[4]}`, `code: ${lines[6]}`, `log: ${lines[7]}`, `prose: ${lines[9]}`],
  );
  assert.deepEqual(report.messages, ["the sum is too large", "too many cents"]);
  const bare = readReport(TRACE.slice(TRACE.indexOf("\n")));
  assert.match(bare.title, /^ValueError/);
  assert.deepEqual(
    bare.traces[0].map((frame) => frame.name),
    ["to_cents", "checkout", "<module>"],
  );
  assert.deepEqual(["how is a cart paid", "cart\ntotal", "boom\n  at pay (a.js:1:2)"].map(isReport), [false, false, true]);
  assert.deepEqual(["Add a discount to carts", "add a line to a cart", "fix(cart): round the total"].map(isReport), [
    true,
    false,
    true,
  ]);
});

test("the frames of each runtime are read", () => {
  for (const [line, above, expected] of [
    ["File ~/shop/cart.py:8, in Cart.pay(self)", "", "~/shop/cart.py 8 Cart.pay"],
    ["shop/cart.py:8: in pay", "", "shop/cart.py 8 pay"],
    ["\tfrom app/cart.rb:8:in `block in pay'", "", "app/cart.rb 8 pay"],
    ["    at async Cart.pay (/app/cart.js:8:3)", "", "/app/cart.js 8 Cart.pay"],
    ["\tat com.shop.Cart.pay(Cart.java:8)", "", "Cart.java 8 com.shop.Cart.pay"],
    ["   at Shop.Cart.Pay(Int32 n) in C:\\My Shop\\Cart.cs:line 8", "", "C:\\My Shop\\Cart.cs 8 Shop.Cart.Pay"],
    ["#0 /app/Cart.php(8): Card->charge()", "", "/app/Cart.php 8 "],
    ["#1  0x0000abcd in pay (cart=0x0) at src/cart.c:8", "", "src/cart.c 8 pay"],
    ["\t/app/cart.go:8 +0x1d", "example.com/shop.(*Cart).Pay(0xc000)", "/app/cart.go 8 example.com/shop.(*Cart).Pay"],
    ["             at ./src/cart.rs:8:5", "   3: shop::Cart::pay", "./src/cart.rs 8 shop::Cart::pay"],
  ]) {
    const frame = frameIn(line, above);
    assert.equal(`${frame?.path} ${frame?.line} ${frame?.name ?? ""}`, expected);
  }
  assert.equal(frameIn("at least that is what cart.py says", ""), undefined);
});

test("the innermost frame leads, by its name where lines have moved, and however much text comes before it", async () => {
  assert.equal(await first(TRACE), "shop/money.py#to_cents");
  const long = TRACE.replace("\n", `\n${"Nothing of use is said in this line of the story.\n".repeat(4000)}`);
  assert.equal(await first(long), "shop/money.py#to_cents");
  assert.match(await shop.text("context", { task: long, budget_tokens: 150 }), /int\(fraction\)/);
});

test("a message finds the string that makes it, whatever was filled in", async () => {
  const report = "Ordering is impossible\nI get this all the time now:\nValueError: Only 3 pieces remain on the shelf for teapot";
  const [hit] = (await shop.json("search_code", { query: report, explain: true })).results;
  assert.equal(hit.id, "shop/stock.py#reserve");
  assert.equal(hit.match.line, 3);
  assert.ok(hit.score_parts.message > 0);
  assert.ok(Math.abs(Object.values(hit.score_parts).reduce((sum, part) => sum + part) - hit.score) < 0.1);
});

test("a sample's call is bound through its variable and the bases of its class", async () => {
  const report = "The result is off by a lot for me\n```\nmine = Cart()\nprint(mine.total())\n```";
  const { evidence } = measureReport(shop.view, report);
  assert.deepEqual(
    [...evidence.names.bound.keys()].map((symbol) => shop.view.graph.symbol(symbol).id),
    ["shop/base.py#Container.total"],
  );
  const ids = await shop.ids(report);
  assert.ok(ids.indexOf("shop/base.py#Container.total") >= 0);
  assert.ok(!ids.slice(0, ids.indexOf("shop/base.py#Container.total")).includes("shop/invoice.py#Invoice.total"));
});

test("a test leads from a user's words to code that has none of them", async () => {
  const ids = await shop.ids("Heavy crates do not sink\nThey should be at the bottom, and since Monday they are on top.");
  assert.equal(
    ids.find((id) => id.startsWith("shop/")),
    "shop/stock.py#shuffle_bins",
  );
});

test("tests and docs are hits only where the title or a filter asks for them", async () => {
  const body = "\nThe docs say that the checkout charges the total to a card, and my test shows that it does not.";
  assert.equal(await first(`Checkout test charges nothing${body}`), "shop/cart.py#Cart.checkout");
  assert.ok((await shop.ids(`Docs: checkout is told wrongly${body}`, { limit: 2 })).includes("docs/paying.md#Paying"));
  assert.deepEqual(await shop.ids(`Checkout charges nothing${body}`, { kind: "section" }), ["docs/paying.md#Paying"]);
  assert.equal(
    await first("The fake browser loses cookies\nAfter a redirect to the checkout there are none left in it."),
    "shop/test/client.py#fake_browser",
  );
});

test("pages fit together, and a report with no known word says so", async () => {
  const all = await shop.ids(TRACE, { limit: 6 });
  assert.deepEqual([...(await shop.ids(TRACE, { limit: 3 })), ...(await shop.ids(TRACE, { limit: 3, offset: 3 }))], all);
  assert.match(await shop.text("search_code", { query: "zzyx qqwv\n".repeat(10) }), /^No code matches/);
  assert.match(await shop.text("context", { task: "zzyx qqwv\n".repeat(10) }), /No code has the words/);
});

test("every signal has a fitted weight, and every weight a signal", () => {
  const { sheet, ties } = measureReport(shop.view, TRACE);
  const signals = [...sheet.columns.keys()];
  const ofNeighbours = [...spread(ties, new Float64Array(sheet.symbols.length)).keys()];
  assert.deepEqual(Object.keys(FIRST_LOOK).sort(), signals.toSorted());
  assert.deepEqual(Object.keys(SECOND_LOOK.inputs).sort(), [...signals, ...ofNeighbours].sort());
  assert.deepEqual(Object.keys(TERM_WEIGHTS), TERM_TRAITS);
});

test("a score's parts add up to it, whichever side of zero a hidden unit is on", () => {
  const network = { inputs: { "a.x": [1, -1, 0.5], "b.x": [2, 1, -1] }, biases: [-2, 0.5], outputs: [1, -3] };
  const columns = new Map([
    ["a.x", Float32Array.of(0, 3, 0)],
    ["b.x", Float32Array.of(0, 0, 3)],
  ]);
  const { scores, partsOf } = explainedScores(columns, network, 3);
  // The average candidate scores -1.
  assert.deepEqual([...scores], [-0.5, 3.5, -8.5]);
  scores.forEach((score, row) => assert.ok(Math.abs(partsOf(row).a + partsOf(row).b - score) < 1e-9));
});

test("a word weighs most in the title, and less where it is a part of a known name or only the sample's own", () => {
  const weightOf = (report, word) =>
    measureReport(shop.view, `${report}\n${TRACE}`).evidence.text.terms.find(
      ({ estimate }) => estimate.use.term === termOf(stem(word)),
    ).weight;
  const inProse = weightOf("It is all wrong\nSee shuffle bins", "shuffle");
  assert.ok(weightOf("It is all shuffle\nSee wrong bins", "shuffle") > inProse);
  assert.ok(weightOf("It is all wrong\nSee shuffle_bins", "shuffle") < inProse);
  assert.ok(weightOf("It is all wrong\nshuffle = bins", "shuffle") < weightOf("It is all wrong\nbins = shuffle", "shuffle"));
});

test("a class of one letter is a name, and a file gains from the likeliest one that imports it", () => {
  const { evidence, sheet, ties } = measureReport(shop.view, "Paying with a Q in the cart fails\nThe checkout loses cents.");
  const idOf = (symbol) => shop.view.graph.symbol(symbol).id;
  assert.ok([...evidence.names.written.title.keys()].map(idOf).includes("shop/invoice.py#Q"));
  const ids = sheet.symbols.map(idOf);
  const columns = spread(
    ties,
    Float64Array.from(ids, (id) => Number(id === "shop/cart.py#Cart.checkout")),
  );
  for (const signal of ["neighbours.importers", "neighbours.fileUsers"]) {
    assert.ok(columns.get(signal)[ids.indexOf("shop/money.py#to_cents")] > 0);
    assert.equal(columns.get(signal)[ids.indexOf("shop/invoice.py#Q")], 0);
  }
});

test("a test runner's banners and the head of a diff are neither code nor prose", () => {
  const lines = ["Title", "x = 1", " ==== test session starts ====", "--- a/shop/cart.py"];
  assert.deepEqual(
    readReport(lines.join("\n")).lines.map(({ part }) => part),
    ["title", "code", "log", "log"],
  );
});
