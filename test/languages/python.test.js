import assert from "node:assert/strict";
import { test } from "node:test";
import { Modifier } from "#dist/graph/vocabulary.js";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
  // file: pets.py
  class Cat:
      def /*def cat*/feed(self): ...
  class Dog:
      def /*def dog*/feed(self): ...`;

test("relative, star and renamed imports, re-exports and submodules", () =>
  checkBindings(`
  // file: shop/__init__.py
  from .tax import rate as tax_rate
  from .util import *
  from . import /*imports file:shop/cart.py*/cart
  // file: shop/tax.py
  def /*def rate*/rate(): ...
  // file: shop/util.py
  def /*def money*/money(): ...
  def _hidden(): ...
  // file: shop/cart.py
  def /*def total*/total(): ...
  def rate(): ...
  // file: shop/deep/report.py
  from .. import tax_rate, money
  import shop
  /*calls rate*/tax_rate()
  /*calls money*/money()
  shop.cart./*calls total*/total()
  shop./*calls unresolved*/_hidden()
  /*calls unresolved*/deleted()
  /*calls external*/print()`));

test("a src layout is found from the tests, and a package's own module does not hide the standard library", () =>
  checkBindings(`
  // file: src/shop/__init__.py
  import json
  json./*calls external*/dumps(1)
  def /*def open_shop*/open_shop(): ...
  // file: src/shop/json.py
  def dumps(value): ...
  // file: tests/test_shop.py
  from shop import open_shop
  /*calls open_shop*/open_shop()`));

test("annotations, quoted ones, aliases and containers carry types", () =>
  checkBindings(`${PETS}
  from typing import Optional, Dict, Callable, Type
  Pet = Optional["Cat"]
  def run(a: "Optional[Cat]", b: Pet, c: Dict[str, list[Dog]], make: Callable[[], Dog], kind: Type[Cat], either: Cat | Dog, blind):
      a./*calls cat exact*/feed()
      b./*calls cat*/feed()
      for name, dogs in c.items():
          [dog./*calls dog inferred*/feed() for dog in dogs]
      make()./*calls dog*/feed()
      kind()./*calls cat*/feed()
      either./*calls cat,dog inferred*/feed()
      blind./*calls name_only*/feed()
      "text"./*calls external*/feed()`));

test("a name has the type of its last assignment, as conditions narrow it", () =>
  checkBindings(`${PETS}
  def run(pet: Cat | Dog, other, flag):
      x = Cat()
      x./*calls cat*/feed()
      x = Dog()
      x./*calls dog*/feed()
      if flag:
          x = Cat()
      x./*calls cat,dog*/feed()
      if isinstance(other, Dog) and other./*calls dog*/feed(): ...
      other./*calls name_only*/feed()
      match other:
          case Cat() as found: found./*calls cat*/feed()
      if isinstance(pet, Cat):
          return
      pet./*calls dog*/feed()`));

test("attributes on self, properties, class methods and dataclasses", () =>
  checkBindings(`${PETS}
  @dataclass
  class /*def home*/Home:
      dog: Dog
      def adopt(self):
          self.cat = Cat()
      @property
      def /*def best*/best(self):
          return self.cat
      @classmethod
      def build(cls):
          return /*calls home inferred*/cls(Dog())
  class Flat(Home):
      def /*def flat*/__init__(self):
          self./*uses best*/best = None
  /*calls home*/Home(Dog()).dog./*calls dog*/feed()
  Home.build().best./*calls cat*/feed()
  /*calls flat*/Flat()`));

test("a shared base comes last in the order of members, and overrides are edges", () =>
  checkBindings(`
  // file: a.py
  class /*def base*/Base:
      def /*def base_run*/run(self): ...
  class Left(/*extends base*/Base): ...
  class Right(Base):
      def /*def right*//*overrides base_run*/run(self): ...
  class Both(Left, Right):
      def go(self):
          super()./*calls right*/run()
          self./*calls right*/run()`));

test("with, await, generators, type variables and lambdas", () =>
  checkBindings(`${PETS}
  T = TypeVar("T")
  class Box(Generic[T]):
      def __init__(self, item: T): self.item = item
      def __enter__(self) -> T: ...
  def first[U](items: list[U]) -> U: ...
  @contextmanager
  def borrowed():
      yield Dog()
  async def fetch() -> Cat: ...
  async def run():
      with Box(Cat()) as cat, borrowed() as dog:
          cat./*calls cat*/feed()
          dog./*calls dog*/feed()
      (await fetch())./*calls cat*/feed()
      first([Dog()])./*calls dog*/feed()
      sorted([Cat()], key=lambda pet: pet./*calls cat*/feed())`));

test("a function with a definition for each platform has users at both", () =>
  checkBindings(`
  // file: a.py
  if WINDOWS:
      def /*def first*/clock(): ...
  else:
      def /*def last*/clock(): ...
  /*calls last*//*uses first*/clock()`));

test("the outline has kinds, docs, spans and modifiers, and overloads are one symbol", async () => {
  const symbols = await outlineOf(
    "a.py",
    `LIMIT = 3\nclass Color(Enum):\n    RED = 1\n@overload\ndef _pick(a: int) -> int: ...\n@cache\ndef _pick(\n    a,\n):\n    """Picks one."""\n    local = a\n`,
  );
  assert.deepEqual(
    symbols.map(({ localId, kind }) => `${kind} ${localId}`),
    ["constant LIMIT", "enum Color", "enum_member Color.RED", "function _pick"],
  );
  const { line, startLine, endLine, signature, doc, otherLines, modifiers } = symbols[3];
  assert.deepEqual([line, startLine, endLine, signature, doc, otherLines], [7, 6, 11, "def _pick(a)", "Picks one.", [5]]);
  assert.equal(modifiers & Modifier.exported, 0);
});

test("a star import takes what `__all__` lists, and nothing else", () =>
  checkBindings(`
  // file: kit/__init__.py
  from .scores import *
  from .paths import *
  // file: kit/scores.py
  __all__ = ["_score"]  # one name
  def /*def score*/_score(): ...
  def walk(): ...
  // file: kit/paths.py
  def /*def walk*/walk(): ...
  // file: main.py
  import kit
  kit./*calls walk*/walk()
  kit./*calls score*/_score()`));
