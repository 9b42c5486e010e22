import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { resolveSettings } from "#dist/config/settings.js";
import { MAX_TERMS_AT_ONCE } from "#dist/ingest/bind/flow/caps.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { differencesFromFresh } from "../../eval/incremental/snapshot.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { openHere } from "../support/workspaces.js";

const PETS = "class Cat:\n    def feed(self): pass\nclass Dog:\n    def feed(self): pass\n";
const CARE = "def care(pet):\n    pet.feed()\n";
const mainWith = (pet) => `from pets import Cat, Dog\nfrom care import care\ncare(${pet}())\n`;
const FILES = { "pets.py": PETS, "care.py": CARE, "main.py": mainWith("Cat") };
const BALLAST = Array.from({ length: MAX_TERMS_AT_ONCE / 8 }, (_, index) => `def f${index}(a, b, c, d, e, f, g, h): pass\n`);
const LARGE = { ...FILES, "ballast.py": BALLAST.join("") };

async function project(t, files) {
  const [root, dataDir] = [scratch(files), scratch()];
  const settings = resolveSettings({ workspace: root, dataDir });
  const self = {
    async start() {
      await self.indexer?.close();
      self.indexer = new Indexer(settings, await Store.open(dataDir));
      await self.indexer.update("all");
    },
    write(changed, options) {
      writeFiles(root, changed);
      const paths = Object.keys(changed).map((file) => path.join(root, file));
      return self.indexer.update(paths, options);
    },
    reached() {
      const { graph } = self.indexer;
      const links = graph.referencesIn(graph.file("care.py")).filter(({ kind }) => kind === "reaches");
      return links.map(({ line, to }) => `${line} ${graph.symbol(to).qualifiedName}`);
    },
    assertFresh: async () => assert.deepEqual(await differencesFromFresh(self.indexer, settings, { withTables: true }), []),
  };
  t.after(() => self.indexer.close());
  await self.start();
  return self;
}

test("an edit of a caller moves the link in a file that is not bound again, also after a restart", async (t) => {
  const pets = await project(t, FILES);
  assert.deepEqual(pets.reached(), ["2 Cat.feed"]);
  assert.deepEqual((await pets.write({ "main.py": mainWith("Dog") })).rebound, ["main.py"]);
  assert.deepEqual(pets.reached(), ["2 Dog.feed"]);
  await pets.start();
  await pets.write({ "care.py": `\n${CARE}` });
  assert.deepEqual(pets.reached(), ["3 Dog.feed"]);
  await pets.assertFresh();
  await pets.write({ "main.py": "" });
  assert.deepEqual(pets.reached(), []);
  await pets.assertFresh();
});

test("a large family keeps its last links until it is solved, and an edit that moves code needs no solving", async (t) => {
  const pets = await project(t, LARGE);
  const later = { mayPutOff: true };
  await pets.write({ "care.py": `# Moved.\n${CARE}    return 1 + 2\n` }, later);
  assert.equal(pets.indexer.flow.isPutOff, false);
  await pets.write({ "care.py": `def walk(pet):\n    pet.walk()\n${CARE}`, "main.py": mainWith("Dog") }, later);
  assert.equal(pets.indexer.flow.isPutOff, true);
  assert.deepEqual(pets.reached(), ["4 Cat.feed"]);
  await pets.write({ "pets.py": PETS.replace("feed", "dine") }, later);
  assert.deepEqual(pets.reached(), []);
  await pets.start();
  assert.deepEqual(pets.reached(), ["4 Dog.feed"]);
  await pets.assertFresh();
});

test("a server catches up before impact, and by itself", async (t) => {
  const root = scratch(LARGE);
  const client = openHere({ workspace: root, dataDir: scratch() });
  t.after(() => client.close());
  const callers = async (symbol) => (await client.json("find_references", { symbol })).results.map(({ link }) => link);
  assert.deepEqual(await callers("Cat.feed"), ["flow feed"]);
  writeFiles(root, { "main.py": mainWith("Dog") });
  const { affected } = await client.json("impact", { symbols: ["Dog.feed"], depth: 1 });
  assert.deepEqual(
    affected.map(({ name }) => name),
    ["care"],
  );
  writeFiles(root, { "main.py": mainWith("Cat") });
  // Until it has caught up, an answer says that it may lack callers.
  for (; ; await sleep(20)) {
    const { results, reasons } = await client.json("find_references", { symbol: "Cat.feed" });
    if (results.some(({ link }) => link === "flow feed")) break;
    assert.match(reasons.join(), /being followed again/);
  }
});
