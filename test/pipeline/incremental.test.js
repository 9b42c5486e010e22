import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { walkAtRandom } from "../../eval/incremental/walk.js";
import { scratch, writeFiles } from "../support/scratch.js";

// Types flow through inferred returns, fields, bases and re-exports, so that a change in one file shows two files away.
const WORKSPACES = {
  python: {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "src/shop/__init__.py": "from .cart import *\nfrom .makers import make_cart\n",
    "src/shop/base.py": "class Base:\n    def save(self):\n        return self\n\n    def total(self):\n        return 0\n",
    "src/shop/item.py":
      "class Item:\n    def price(self) -> int:\n        return 1\n\nclass Gift(Item):\n    def price(self):\n        return 0\n",
    "src/shop/cart.py": `from .base import Base
from .item import Item

class Cart(Base):
    def __init__(self, first: Item):
        self.first = first
        self.items: list[Item] = []

    def total(self):
        return sum(item.price() for item in self.items)
`,
    "src/shop/makers.py": `from . import cart
from .item import Gift

def make_gift():
    return Gift()

def make_cart():
    return cart.Cart(make_gift())
`,
    "app/pay.py": `import shop
from shop import Cart, make_cart

def pay(cart: Cart, unknown):
    cart.save().total()
    make_cart().first.price()
    unknown.price()
    return shop.makers.make_gift().price()
`,
    "tests/test_pay.py": "from app.pay import pay\nfrom shop import make_cart\n\ndef test_pay():\n    pay(make_cart(), None)\n",
  },
  typescript: {
    "tsconfig.json": '{ "compilerOptions": { "baseUrl": ".", "paths": { "@shop/*": ["src/shop/*"] } } }',
    "src/shop/index.ts": 'export * from "./cart";\nexport { makeCart as create } from "./makers";\n',
    "src/shop/item.ts": `export interface Priced {
  price(): number;
}
export class Item implements Priced {
  price() {
    return 1;
  }
}
export class Box<T> {
  constructor(readonly content: T) {}
  save() {
    return this;
  }
}
`,
    "src/shop/cart.ts": `import { Box, Item, type Priced } from "./item";
export class Cart extends Box<Item> {
  items: Priced[] = [];
  total() {
    return this.items.map((item) => item.price());
  }
}
`,
    "src/shop/makers.ts": `import { Cart } from "./cart";
import * as items from "./item";
export const makeItem = () => new items.Item();
export function makeCart() {
  return new Cart(makeItem());
}
`,
    "src/globals.d.ts": "declare function report(value: unknown): void;\n",
    "src/pay.ts": `import { Cart, create } from "@shop/index";
export function pay(cart: Cart, unknown: any) {
  cart.save().total();
  unknown.price();
  report(create().content.price());
}
`,
    "scripts/run.js": 'const { pay } = require("../src/pay");\nmodule.exports = function run() {\n  pay();\n};\n',
  },
};

for (const [language, files] of Object.entries(WORKSPACES)) {
  test(`after random edits and restarts, a ${language} index equals a fresh one`, async () => {
    const { failure, parsed, rebound } = await walkAtRandom({
      root: scratch(files),
      indexFolder: scratch(),
      seed: 1,
      steps: 40,
      restartEvery: 30,
    });
    assert.deepEqual(failure, undefined);
    assert.ok(parsed > 20 && rebound > parsed, `${parsed} parsed, ${rebound} rebound`);
  });
}

test("the comparison tells a stale index from a fresh one", async () => {
  const root = scratch(WORKSPACES.python);
  const settings = resolveSettings({ workspace: root });
  const indexer = new Indexer(settings, Store.inMemory());
  await indexer.update("all");
  writeFiles(root, { "src/shop/makers.py": "" });
  assert.match((await differencesFromFresh(indexer, settings)).join("\n"), /^\+ app\/pay.py:6:5 make_cart: \w+ call/m);
  await indexer.close();
});
