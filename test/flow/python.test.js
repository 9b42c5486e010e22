import { test } from "node:test";
import { MAX_OBJECTS } from "#dist/ingest/bind/flow/caps.js";
import { checkFlow } from "../support/flow.js";

const PETS = `
  // file: pets.py
  class Cat:
      def /*def cat*/feed(self): pass
      @property
      def /*def mood*/mood(self): return Dog()
  class Dog:
      def /*def dog*/feed(self): pass
  class Eel:
      def feed(self): pass
  // file: main.py
  from pets import Cat, Dog, Eel`;

test("a parameter takes what its callers pass, by place, by name and spread", () =>
  checkFlow(`${PETS}
  def care(first, second=None, *, last=None):
      first./*reaches cat*/feed()
      second./*reaches dog*/feed()
      last./*reaches cat*/feed()
  def gather(*rest, **more):
      rest[0]./*reaches cat,dog*/feed()
      more["extra"]./*reaches dog*/feed()
  def forward(*args, **options):
      care(*args, **options)
  def unused(pet):
      pet./*reaches none*/feed()
  gather(Cat(), Dog(), extra=Dog(), other=Eel())
  forward(Cat(), Dog(), last=Cat())`));

test("a field takes what the constructor and a subclass put there", () =>
  checkFlow(`${PETS}
  class Home:
      def __init__(self, pet): self.pet = pet
      def run(self):
          self.pet./*reaches cat*/feed()
          self.kind()./*reaches dog*/feed()
  class Kennel(Home):
      def __init__(self):
          super().__init__(Cat())
          self.kind = Dog
  class Pond:
      def __init__(self, pet): self.pet = pet
  Pond(Eel())`));

test("collections hold what is added, and a known key keeps its own", () =>
  checkFlow(`${PETS}
  queue = []
  table = {"cat": Cat(), "dog": Dog()}
  def add(pet): queue.append(pet)
  def run(shelf, key):
      for pet in queue: pet./*reaches dog*/feed()
      shelf["cat"]./*reaches cat*/feed()
      shelf.get(key)./*reaches cat,dog*/feed()
      for name in shelf: name./*reaches none*/feed()
      for name, each in shelf.items(): each./*reaches cat,dog*/feed()
  add(Dog())
  run(table, input())`));

test("a property runs, and gives its result", () =>
  checkFlow(`${PETS}
  def look(pet): pet./*reaches mood*/mood./*reaches dog*/feed()
  look(Cat())`));

test("a function that returns its parameter keeps its callers apart", () =>
  checkFlow(`${PETS}
  def checked(value): return value
  checked(Cat())./*reaches cat*/feed()
  checked(Dog())./*reaches dog*/feed()`));

test("an override gets the arguments of its base's calls", () =>
  checkFlow(`${PETS}
  class Base:
      def run(self): self.take(Cat())
      def take(self, pet): pass
  class Sub(Base):
      def take(self, pet): pet./*reaches cat*/feed()`));

test("callbacks, partial functions, and tables that a decorator fills", () =>
  checkFlow(`${PETS}
  from functools import partial
  JOBS = {}
  def job(name):
      def register(function):
          JOBS[name] = function
          return function
      return register
  @job("a")
  def /*def nightly*/nightly(): pass
  @job("b")
  def /*def weekly*/weekly(): pass
  def run_job(name): /*reaches nightly,weekly*/JOBS[name]()
  def /*def pair*/pair(first, second): second./*reaches dog*/feed()
  def later(callback): /*reaches pair*/callback(Dog())
  later(partial(pair, Cat()))
  later(nightly)`));

test("a computed name reaches the members that fit, in subclasses too", () =>
  checkFlow(`
  // file: visitor.py
  import typing as t
  if t.TYPE_CHECKING:
      class Handler(t.Protocol):
          def /*def any*/__call__(self, node): ...
  class Visitor:
      def find(self, node) -> "t.Optional[Handler]":
          return getattr(self, f"visit_{type(node).__name__}", None)
      def visit(self, node):
          method = self.find(node)
          if method is not None:
              /*reaches any,name,call*/method(node)
          /*reaches leave*/getattr(self, "leave_%s" % node)()
          /*reaches none*/getattr(self, node)()
      def /*def leave*/leave_all(self): pass
  class Printer(Visitor):
      def /*def name*/visit_Name(self, node): pass
      def /*def call*/visit_Call(self, node): pass
  class Tourist:
      def visit_Rome(self, node): pass`));

test("a class method makes any subclass, and an instance is called", () =>
  checkFlow(`
  // file: main.py
  class /*def base*/Base:
      @classmethod
      def make(cls): return /*reaches base,init*/cls()
  class Sub(Base):
      def /*def init*/__init__(self): pass
      def /*def call*/__call__(self): pass
  def run(action): /*reaches call*/action()
  run(Sub())`));

test("a helper that is given too many kinds of object leads nowhere", () => {
  const names = Array.from({ length: MAX_OBJECTS + 1 }, (_, index) => `Kind${index}`);
  return checkFlow(`
  // file: main.py
  def show(thing): thing./*reaches none*/render()
${names.map((name) => `  class ${name}:\n      def render(self): pass\n  show(${name}())`).join("\n")}`);
});
