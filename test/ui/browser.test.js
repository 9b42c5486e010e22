import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { checkoutCopy, graphrag, replaceIn, startRepository } from "../support/command-line.js";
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

describe("the viewer in a browser", { skip: !executablePath && "there is no chromium on PATH" }, () => {
  let root, viewer, browser, page;
  const errors = [];
  const titled = (title) => page.getByRole("heading", { name: title, exact: true }).waitFor();
  const section = (title) => page.locator(`details[data-title="${title}"]`);
  const drawn = () => page.locator("#drawing").evaluate((box) => box._cyreg.cy.nodes().map((node) => node.id()));
  const clickNode = async (id) => {
    const position = await page.locator("#drawing").evaluate((box, id) => box._cyreg.cy.$id(id).renderedPosition(), id);
    await page.locator("#drawing").click({ position });
  };

  before(async () => {
    const { chromium } = await import("playwright-core");
    root = checkoutCopy({
      "test/markup.test.ts": `import { taxFor } from "../src/tax";\ntest("${MARKUP}", () => taxFor("${MARKUP}"));\n`,
    });
    startRepository(root);
    [viewer, browser] = await Promise.all([startViewer(root), chromium.launch({ executablePath, args: OFFLINE })]);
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
    assert.match(await section("Tests to run").innerText(), /test\/cart\.test\.ts/);
    assert.ok((await drawn()).includes("src/cart.ts#Cart.total"));
  });
});
