// What the newer forms of each language declare, and what their names mean. forms.test.js has those that only need to parse.
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("TypeScript: using, generic calls after an operator, and modules in types", () =>
  checkBindings(`
  // file: lock.ts
  export class Lock { /*def free*/free() {} static accessor /*def last*/last: Lock }
  export class Door { free() {} }
  export function /*def take*/take<T>(name: T): Lock { return new Lock(); }
  export namespace Inner { export class Key { /*def turn*/turn() {} } }
  // file: all.ts
  export type * from "./lock";
  export import lock = require("./lock");
  // file: main.ts
  import defer * as locks from "./lock";
  import { type Lock, lock } from "./all";
  async function run(many: Lock[], key: import("./lock").Inner.Key[], maybe?: Lock) {
    using a = locks.take(1), b = lock./*calls take*/take(2);
    b./*calls free*/free();
    for (await using one of many) one./*calls free*/free();
    if (!locks./*calls take*/take<string>("a")) (await locks.take<number>(1))./*calls free*/free();
    1 - maybe!./*calls free*/free();
    key[0]./*calls turn*/turn();
    locks.Lock./*uses last*/last./*calls free*/free();
    (await import.defer("./lock"))./*calls take*/take(1);
    const using = a;
    using./*calls free*/free();
  }`));

test("Go: new of a value, and generic methods", () =>
  checkBindings(`
  // file: go.mod
  module pets
  // file: pets.go
  package pets
  type /*def Cat*/Cat struct{ friend Dog }
  type Dog struct{}
  func (Cat) /*def cat*/Feed() {}
  func (Dog) /*def dog*/Feed() {}
  func (c Cat) /*def swap*/Swap[T any](other T) T { return other }
  func /*def adopt*/adopt() Cat { return Cat{} }
  var /*def stray*/stray Dog
  func run(c Cat, p *Dog) {
    new(/*type Cat*/Cat)./*calls cat*/Feed()
    new(/*calls adopt*/adopt())./*calls cat*/Feed()
    new(c)./*calls cat*/Feed()
    new(c.friend)./*calls dog*/Feed()
    new(*p)./*calls dog*/Feed()
    new(/*uses stray*/stray)./*calls dog*/Feed()
    new(Dog{})./*calls dog*/Feed()
    c./*calls swap*/Swap(Dog{})./*calls dog*/Feed()
  }`));

test("Java: record patterns, statements before super, modules and compact files", () =>
  checkBindings(`
  // file: lib/module-info.java
  module zoo.lib { exports zoo; }
  // file: lib/zoo/Pets.java
  package zoo;
  public class Pets {
    public static class Cat { public /*def make*/Cat(int age) {} public void /*def cat*/feed() {} }
    public static class Dog { public void /*def dog*/feed() {} }
    public sealed interface Maybe<T> {}
    public record Some<T>(T value) implements Maybe<T> {}
    public record Pair(Cat cat, Maybe<Dog> dog) {}
    public static int /*def age*/age() { return 1; }
  }
  // file: app/Kitten.java
  package app;
  import module zoo.lib;
  class Kitten extends Pets.Cat {
    Kitten(Object o) {
      int age = Pets./*calls age*/age();
      /*calls make*/super(age);
      if (o instanceof Pets.Pair(final var first, Pets.Some(var second))) { first./*calls cat*/feed(); second./*calls dog*/feed(); }
      switch (o) { case final Pets.Dog d -> d./*calls dog*/feed(); case Pets.Pair(var c, _) -> c./*calls cat*/feed(); default -> {} }
    }
  }
  // file: One.java
  void /*def one*/greet() {}
  void main() { /*calls one*/greet(); new ArrayList<zoo.Pets.Dog>().get(0)./*calls dog*/feed(); }
  // file: Two.java
  void /*def two*/greet() {}
  void main() { /*calls two*/greet(); }`));

test("Rust: what an unsafe extern block declares", () =>
  checkBindings(`
  // file: src/lib.rs
  unsafe extern "C" { pub safe fn /*def sqrt*/sqrt(x: f64) -> f64; safe static /*def limit*/LIMIT: f64; }
  struct Cat; impl Cat { fn /*def cat*/feed(&self) {} }
  struct Dog; impl Dog { fn feed(&self) {} }
  fn run(raw: Cat) { /*calls sqrt*/sqrt(/*uses limit*/LIMIT); (&raw)./*calls cat*/feed(); }`));

test("Kotlin: guards, context parameters, backing fields, destructuring by name and dollars", () =>
  checkBindings(`
  // file: Pets.kt
  open class Pet
  class Cat : Pet() { fun /*def cat*/feed() = true }
  class Dog : Pet() { fun /*def dog*/feed() = true }
  class Pair(val cat: Cat, val dog: Dog)
  val /*def price*/price = 1
  class Home {
    fun early() = pet./*calls cat*/feed()
    val pet: Pet
      field = Cat()
    context(dog: Dog)
    fun /*def walk*/walk() = dog./*calls dog*/feed() && this.pet./*calls cat*/feed()
  }
  context(Cat) fun old() = /*calls cat*/feed()
  fun run(pet: Pet, pair: Pair, home: Home) {
    when (pet) {
      is Cat if pet./*calls cat*/feed() -> pet./*calls cat*/feed()
      else if pet is Dog -> pet./*calls dog*/feed()
    }
    home./*calls walk*/walk()
    home.pet./*calls none*/feed()
    (val dog, val first = cat) = pair
    dog./*calls dog*/feed()
    first./*calls cat*/feed()
    for (one in listOf(first))
      one./*calls cat*/feed()
    $$"$/*uses absent*/price $$/*uses price*/price"
  }`));

test("PHP: a pipe calls its stages, and a clone keeps its class", () =>
  checkBindings(`
  // file: pets.php
  <?php
  class Cat { function __construct(public private(set) readonly Dog $friend) {} function /*def cat*/feed() {} }
  class Dog { function /*def dog*/feed() {} }
  function /*def adopt*/adopt(string $name): Cat {}
  ('Tom' |> /*calls adopt*/adopt(...))->/*calls cat*/feed();
  $later = /*calls absent*/adopt(?);
  (clone(adopt('Tom'), ['friend' => new Dog()]))->friend->/*calls dog*/feed();`));

test("Swift: raw identifiers, conditions within a chain, and generic types as values", () =>
  checkBindings(`
  // file: Pets.swift
  struct /*def hunger*/Hunger: Error {}
  struct Cat { func /*def cat*/feed() -> Cat { self } }
  struct Dog { func /*def dog*/feed() {} }
  struct Box<T> { static func /*def make*/make() -> T { fatalError() } }
  func /*def raw*/\`feeds a cat\`(cat: sending Cat, dogs: [3 of Dog]) throws(/*type hunger*/Hunger) {
    cat.feed()
      #if os(iOS)
      ./*calls cat*/feed()
      #endif
    let moved = consume cat
    unsafe moved./*calls cat*/feed()
    dogs[0]./*calls dog*/feed()
    Box<Dog>./*calls make*/make()./*calls dog*/feed()
    try /*calls raw*/\`feeds a cat\`(cat: cat, dogs: dogs)
    Other::/*calls none*/run()
  }
  func run() {}`));

test("C: auto takes the type of its value", () =>
  checkBindings(`
  // file: pets.c
  struct cat { int /*def cat*/age; };
  struct dog { int age; };
  struct cat *adopt(void);
  int main(void) { auto pet = adopt(); return pet->/*uses cat*/age; }`));

test("Python: defaults of type parameters, starred calls, and lines that go on", () =>
  checkBindings(`
  // file: pets.py
  class /*def Cat*/Cat:
      def /*def cat*/feed(self): ...
  class Dog:
      def feed(self): ...
  def /*def litter*/litter() -> list[Cat]: ...
  class Box[T = /*type Cat*/Cat]:
      def make(self):
          made = \\
              Cat()
          made./*calls cat*/feed()
          for one in [*/*calls litter*/litter() for _ in "ab"]:
              one./*calls cat*/feed()
          return */*calls litter*/litter(), (made.
  /*calls cat*/feed())`));

test("C++: a module's exports, and an explicit object parameter", () =>
  checkBindings(`
  // file: pets.cppm
  export module pets;
  export struct Cat {
    void /*def one*/feed(this Cat& self, int grams) { self./*calls purr*/purr(); }
    void /*def two*/feed(this Cat& self, int grams, int times) {}
    void /*def purr*/purr() {}
  };
  export { Cat /*def adopt*/adopt() { return {}; } }
  struct Dog { void purr() {} };
  // file: main.cpp
  import pets;
  int main() {
    Cat cat = /*calls adopt*/adopt();
    cat./*calls one*/feed(1);
    cat./*calls two*/feed(1, 2);
  }`));
