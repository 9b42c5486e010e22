import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { checkoutCopy, graphrag, replaceIn, startRepository } from "../support/command-line.js";
import { scratch } from "../support/scratch.js";
import { startViewer } from "./support.js";

const executablePath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const MARKUP = "<img src=x onerror=alert(1)>";
const LONG_LINES = 4200;
const SHOP = {
  "shop/views.py":
    "class View:\n    def dispatch(self):\n        return None\n\n\nclass MethodView(View):\n    def dispatch(self):\n        method = self.method.lower()\n        return getattr(self, method)()\n",
  "shop/twice.py": "def view():\n    return 1\n\n\ndef view():\n    return 2\n",
  "shop/long.py": `def step():\n    pass\n${"step()\n".repeat(250)}${"#\n".repeat(LONG_LINES - 253)}LAST = 1\n`,
  "shop/app.py": `from flask import Flask, render_template
from shop.orders import all_orders

app = Flask(__name__)


@app.before_request
def check_login():
    pass


@app.get("/orders")
def list_orders():
    return render_template("orders.html", orders=all_orders())


@app.get("/health")
def health():
    return "ok"


app.add_url_rule("/count", "count", lambda: len(all_orders()))
`,
  "shop/orders.py":
    'import sqlite3\n\n\ndef all_orders():\n    return sqlite3.connect("shop.db").execute("SELECT total FROM orders")\n',
  "shop/schema.sql": "CREATE TABLE orders (id INTEGER, total INTEGER);\n",
  "shop/templates/orders.html": `<a href="{{ url_for('health') }}">{{ orders }}</a>\n`,
  "test/test_orders.py": 'from shop.app import app\n\n\ndef test_orders():\n    app.test_client().get("/orders")\n',
  "web/client.ts": 'export function loadOrders() {\n  return fetch("/orders");\n}\n',
};

describe("the viewer in a browser", { skip: !executablePath && "there is no chromium on PATH" }, () => {
  let root, git, viewer, browser, page;
  const userData = scratch();
  const errors = [];
  const titled = (title) => page.getByRole("heading", { name: title, exact: true }).waitFor();
  const section = (title) => page.locator(`details[data-title="${title}"]`);
  const open = (fragment) => page.goto(`${viewer.url}#${fragment}`);
  const drawn = () => page.locator("#drawing").evaluate((box) => box._cyreg.cy.nodes().map((node) => node.id()));
  const clickNode = async (id) => {
    const position = await page.locator("#drawing").evaluate((box, id) => box._cyreg.cy.$id(id).renderedPosition(), id);
    await page.locator("#drawing").click({ position });
  };

  before(async () => {
    const { chromium } = await import("playwright-core");
    root = checkoutCopy({
      ...SHOP,
      "test/markup.test.ts": `import { taxFor } from "../src/tax";\ntest("${MARKUP}", () => taxFor("${MARKUP}"));\n`,
    });
    git = startRepository(root);
    [viewer, browser] = await Promise.all([startViewer(root, userData), chromium.launch({ executablePath, args: OFFLINE })]);
    page = await browser.newPage();
    // The first page waits for the index, on what may be a busy machine.
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  });
  after(async () => {
    await browser?.close();
    await viewer?.stop();
    assert.deepEqual(errors, []);
  });

  test("clicks lead from the map to a module, a file and a symbol, and the address keeps the place", async () => {
    await page.goto(viewer.url.href);
    await titled(path.basename(root));
    const { modules } = JSON.parse((await graphrag(["map", "--json", "-w", root])).stdout);
    const { name } = modules.find((module) => module.key_symbols.some((symbol) => symbol.name === "taxFor"));
    await clickNode(name);
    await titled(name);
    await clickNode("src/tax.ts");
    await titled("src/tax.ts");
    await clickNode("src/tax.ts#taxFor");
    await titled("taxFor");
    await page.reload();
    await titled("taxFor");
    assert.match(await section("Source").innerText(), /function taxFor/);
    assert.match(await section("Callers").innerText(), /Cart\.total/);
    assert.ok((await drawn()).includes("src/cart.ts#Cart.total"));
    await page.goBack();
    await titled("src/tax.ts");
  });

  test("search works from the keyboard, and names in the source are links", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("Cart.total");
    await page.getByRole("option").first().filter({ hasText: "Cart.total" }).waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await titled("Cart.total");
    assert.match(await section("Callees").innerText(), /taxFor/);
    await section("Source").getByRole("link", { name: "taxFor" }).click();
    await titled("taxFor");
  });

  test("a new note appears, and markup in notes, names, source and links stays text", async () => {
    await page.goto(`${viewer.url}#symbol=taxFor`);
    assert.equal((await graphrag(["notes", "add", "--target", "taxFor", "--text", MARKUP, "-w", root])).code, 0);
    await page.locator(".note", { hasText: MARKUP }).waitFor();
    await section("Callers").locator(".name", { hasText: MARKUP }).click();
    await section("Source").getByText(MARKUP).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
    await page.goto(`${viewer.url}#map=${encodeURIComponent(MARKUP)}`);
    await page
      .getByRole("alert")
      .filter({ hasText: `No module is named "${MARKUP}"` })
      .waitFor();
  });

  test("the impact of the diff follows an edit", async () => {
    await page.getByRole("link", { name: "Changes" }).click();
    await page.getByText("No symbol differs from HEAD").waitFor();
    replaceIn(root, "src/tax.ts", "Math.round", "Math.floor");
    await section("Changed").getByText("taxFor").waitFor();
    assert.match(await section("Affected").innerText(), /Cart\.total/);
    const callLine =
      fs
        .readFileSync(path.join(root, "src/cart.ts"), "utf8")
        .split("\n")
        .findIndex((line) => line.includes("taxFor(")) + 1;
    assert.match(await section("Affected").innerText(), new RegExp(`cart\\.ts:${callLine}\\b`));
    assert.match(await section("Tests to run").innerText(), /test\/cart\.test\.ts/);
    assert.ok((await drawn()).includes("src/cart.ts#Cart.total"));
    replaceIn(root, "src/tax.ts", "function taxFor", "function levyFor");
    await section("Broken").getByText("return net + taxFor(net);").waitFor();
    replaceIn(root, "src/tax.ts", "function levyFor", "function taxFor");
  });

  test("a renamed row has its old name, and a commit empties the changes", async () => {
    replaceIn(root, "shop/views.py", "dispatch(self):\n        method", "route(self):\n        method");
    await section("Changed").getByText("was MethodView.dispatch").waitFor();
    git("commit", "-qam", "rename");
    await page.getByText("No symbol differs from HEAD").waitFor();
  });

  test("a bookmark to a removed symbol says so, and links to its successor and namesakes", async () => {
    await open("symbol=shop/views.py%23MethodView.dispatch");
    await titled("This is gone");
    assert.deepEqual(await section("Namesakes").locator(".name").allInnerTexts(), ["View.dispatch"]);
    await section("Successor").getByRole("link").click();
    await titled("MethodView.route");
    await open("symbol=taxFro");
    await section("Nearest").getByRole("link", { name: "taxFor" }).click();
    await titled("taxFor");
    await open("file=src/taks.ts");
    await section("Nearest").getByRole("link", { name: "src/tax.ts" }).click();
    await titled("src/tax.ts");
  });

  test("an orphaned note is shown, an id's ordinal is not, and a module is found under a name that it has lost", async () => {
    await open("symbol=shop/twice.py%23view~2");
    await titled("view");
    await graphrag(["notes", "add", "--target", "shop/twice.py", "--text", "kept for old links", "-w", root]);
    fs.rmSync(path.join(root, "shop/twice.py"));
    await open("");
    await page.locator(".note", { hasText: "code is gone" }).getByText("kept for old links").waitFor();
    assert.match(await section("Modules").getByRole("link").first().getAttribute("href"), /&around=/);
    await open("map=former name&around=src/tax.ts");
    await page.getByRole("alert").filter({ hasText: "The modules have changed" }).waitFor();
    assert.ok((await drawn()).includes("src/tax.ts"));
  });

  test("long lists and files lead on, Back returns to the place, and Tab passes the source's links", async () => {
    await open("file=shop/long.py");
    await titled("shop/long.py");
    const source = page.locator(".source");
    await source.evaluate((box) => (box.scrollTop = 2000));
    await source.focus();
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(":focus").innerText(), "Later lines");
    await source.focus();
    await page.keyboard.press("ArrowRight");
    const top = await source.evaluate((box) => box.scrollTop);
    assert.ok(top > 1000);
    await page.keyboard.press("Enter");
    await section("Callers").getByText("200 of 250").waitFor();
    await section("Callers").getByRole("link", { name: "Show more" }).click();
    await section("Callers").locator(".row").nth(249).waitFor();
    await page.evaluate("history.go(-2)");
    await titled("shop/long.py");
    assert.equal(await source.evaluate((box) => box.scrollTop), top);
    await page.getByRole("link", { name: "Later lines" }).click();
    await source.locator(`[data-number="${LONG_LINES}"]`, { hasText: "LAST = 1" }).waitFor();
  });

  test("the map leads to an application's entry points, and a route is not its own handler", async () => {
    await open("");
    await section("Main flows").getByText("reads orders").first().waitFor();
    assert.deepEqual(await section("Data model").locator(".name").allInnerTexts(), ["orders"]);
    await section("Entry points").getByRole("link", { name: "/count" }).click();
    await section("Routes").getByRole("link").click();
    await titled("GET /count");
    assert.deepEqual(await section("Handler").locator(".name").allInnerTexts(), ["Where the route is written"]);
    assert.deepEqual(await section("Services").locator(".name").allInnerTexts(), ["all_orders"]);
  });

  test("an entry point opens its flow", async () => {
    await page.getByRole("link", { name: "Entry points", exact: true }).click();
    await titled("Entry points");
    assert.deepEqual(await section("Routes").locator(".name").allInnerTexts(), ["GET /count", "GET /health", "GET /orders"]);
    await page.getByLabel("Filter").fill("list_orders");
    await page.keyboard.press("Enter");
    await section("Routes").getByText("GET /health").waitFor({ state: "detached" });
    await section("Routes").getByRole("link").click();
    await titled("GET /orders");
    const flow = {
      Clients: "loadOrders",
      Middleware: "check_login",
      Handler: "list_orders",
      Services: "all_orders",
      Templates: "orders.html",
      Tables: "orders",
      Tests: "test/test_orders.py",
    };
    for (const [title, name] of Object.entries(flow))
      assert.deepEqual(await section(title).locator(".name").allInnerTexts(), [name], title);
    assert.equal((await drawn()).length, 7);
  });

  test("labels and hits can be read in a narrow window", async () => {
    await page.setViewportSize({ width: 600, height: 800 });
    await page.locator("#drawing.cropped").waitFor();
    assert.ok((await page.locator("#drawing").evaluate((box) => box._cyreg.cy.zoom())) >= 0.75);
    await page.getByRole("combobox").fill("Cart.total");
    const name = page.getByRole("option").locator(".name").first();
    assert.ok(await name.evaluate((span) => span.scrollWidth <= span.clientWidth));
    await page.keyboard.press("Escape");
  });

  test("a page that was asked for while the server was down comes when it is back", async () => {
    await viewer.stop();
    await section("Handler").getByRole("link").click();
    await page.getByRole("alert").filter({ hasText: "The server does not answer" }).waitFor();
    viewer = await startViewer(root, userData, viewer.url.port);
    await titled("list_orders");
  });
});
