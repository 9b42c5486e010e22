import assert from "node:assert/strict";
import { test } from "node:test";
import { at, lines, openInstalled } from "../support/installed.js";

const STORE = ".venv/lib/python3.12/site-packages";
const PETS = lines("class Cat:", "    def feed(self): ...", "class Dog:", "    def feed(self): ...");
const LOAD = lines("from typing import TypeVar", 'T = TypeVar("T")', "def load(model: type[T]) -> T: ...");
const app = (main, packages, store = STORE) => ({
  "requirements.txt": "Orm_Kit==2.1\n",
  "pets.py": PETS,
  "main.py": lines("from pets import Cat", ...main),
  ...Object.fromEntries(Object.entries(packages).map(([name, text]) => [`${store}/${name}`, text])),
  ...(Object.keys(packages).length && { [`${store.split("/")[0]}/pyvenv.cfg`]: "" }),
});
const LOADS = ["import orm", "orm.load(Cat).feed()"];
const UNTYPED = lines("def load(model):", "    return model()");

const LAYOUTS = {
  "a module": [{ "orm.py": LOAD }],
  "stubs beside the code": [{ "orm/__init__.py": UNTYPED, "orm/__init__.pyi": LOAD }],
  "a package of stubs": [{ "orm/__init__.py": UNTYPED, "orm-stubs/__init__.pyi": LOAD }],
  "Windows' layout": [{ "orm/__init__.py": "from orm.core import *", "orm/core.py": LOAD }, "venv/Lib/site-packages"],
  "an imported type variable in a generic alias": [
    {
      "orm/_typing.py": lines("from typing import TypeVar", '_O = TypeVar("_O")'),
      "orm/__init__.py": lines(
        "from typing import Optional, Type, Union",
        "from ._typing import _O",
        "Key = Union[Type[_O], str]",
        "def load(model: Key[_O]) -> Optional[_O]: ...",
      ),
    },
  ],
};

for (const [layout, [files, store]] of Object.entries(LAYOUTS)) {
  test(`a workspace type keeps its members through ${layout}`, async () => {
    assert.deepEqual(await openInstalled(app(LOADS, files, store)).callersOf("Cat.feed"), at("main.py", 3));
  });
}

test("what an untyped package gives back may still be the workspace's", async () => {
  const { client } = openInstalled(
    app([...LOADS, "class Bowl:", "    owner = orm.Link(Cat)", "Bowl().owner.feed()", "orm.load(1).feed()"], {
      "orm.py": `${UNTYPED}class Link: ...\n`,
    }),
  );
  const { results } = await client.json("find_references", { symbol: "Cat.feed", min_confidence: "name_only" });
  assert.deepEqual(
    results.map(({ line }) => line),
    [3, 6],
  );
});

test("get_symbol gives the doc and version, and status names what is missing", async () => {
  const { client } = openInstalled(
    app(LOADS, {
      "orm/__init__.py": lines("def load(model, *, lazy=False):", '    """Fetches one row."""', "    return model()"),
      "orm_kit-2.1.dist-info/RECORD": "orm/__init__.py,,\n",
    }),
  );
  assert.match(await client.call("get_symbol", { symbol: "orm.load" }), /orm_kit 2\.1[^]*lazy=False[^]*Fetches one row/);
  assert.deepEqual((await client.json("status")).notices, []);
  assert.match(await openInstalled(app(LOADS, {})).client.call("status"), /not installed for requirements\.txt \(1 package;/);
});
