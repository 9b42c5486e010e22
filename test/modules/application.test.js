import assert from "node:assert/strict";
import { test } from "node:test";
import { countTokens } from "#dist/retrieve/tokens.js";
import { open } from "../search/support.js";
import { SHOP } from "../support/shop.js";
import { clusters, numbered } from "./support.js";

const shop = await open(SHOP);
const rolesOf = ({ modules }) => Object.fromEntries(modules.flatMap(({ role, name }) => (role ? [[role, name]] : [])));

test("assets, translations, migrations and copies neither lead nor glue", async () => {
  const map = await shop.json("module_map");
  const roles = rolesOf(map);
  assert.deepEqual(roles, {
    templates: "templates/sheet.html",
    assets: "static",
    translations: "lang",
    migrations: "shop/orders/migrations",
    copied: "web/editor/quill/core.js",
  });
  assert.ok(map.modules.slice(-5).every(({ role }) => role));
  const linked = map.dependencies.flatMap(({ from, to }) => [from, to]);
  assert.ok(linked.includes(roles.templates));
  for (const name of [roles.assets, roles.migrations]) assert.ok(!linked.includes(name), name);
});

test("an application shows its entry points, its data and the flows between them", async () => {
  const text = await shop.text("module_map", {});
  assert.match(text, /^3 routes: \/api\/orders 2, \/people\n1 command: expire\n/m);
  assert.match(text, /^2 tables \(what each refers to\): Order \(Customer\), Customer$/m);
  assert.match(text, /^ {2}\/api\/orders -> shop\/orders\/views.py -> shop\/orders\/store.py -> writes Order$/m);
  // The decorator that all views share leads to none of the others.
  assert.match(text, /^ {2}\/people -> shop\/orders\/views.py -> reads Customer$/m);
  assert.match(text, /^ {2}command expire -> Command -> writes Order$/m);
  assert.equal((await shop.json("module_map", { module: "shop/carriers" })).application, undefined);
  for (const budget of [60, 150, 250, 350])
    assert.ok(countTokens(await shop.text("module_map", { budget_tokens: budget })) <= budget, String(budget));
});

test("packages that are only named like such folders are the product", async () => {
  const folders = ["lang", "migrations", "assets"].map((name) => `src/org/acme/samples/kit/${name}`);
  const library = await open({
    ...clusters(folders.map((folder) => [folder, numbered("part", 4)])),
    "web/main.js": 'import { load } from "./assets/loader.js";\nload();\n',
    "web/assets/loader.js": "export function load() {}\n",
    "packages/tool/LICENSE": "MIT\n",
    "packages/tool/package.json": "{}\n",
    "packages/tool/index.js": "export function tool() {}\n",
  });
  const map = await library.json("module_map");
  assert.deepEqual(rolesOf(map), {});
  assert.equal(map.application, undefined);
  for (const folder of folders)
    assert.ok(
      map.modules.some(({ name }) => name === folder),
      folder,
    );
});
