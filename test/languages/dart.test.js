import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
  // file: pets.dart
  class Pet { void /*def pet*/feed() {} }
  class /*def Cat*/Cat extends Pet { late Dog /*def friend*/friend; void /*def cat*/feed() {} }
  class Dog extends Pet { void /*def dog*/feed() {} }`;

test("imports follow packages, exports, prefixes, show and hide", () =>
  checkBindings(`
  // file: zoo/pubspec.yaml
  name: zoo
  // file: zoo/lib/zoo.dart
  export 'src/cats.dart' hide walk;
  export 'src/dogs.dart' show walk;
  import 'src/keys.dart';
  // file: zoo/lib/src/cats.dart
  void /*def feed*/feed() {}
  void walk() {}
  // file: zoo/lib/src/dogs.dart
  void /*def bark*/bark() {}
  void /*def walk*/walk() {}
  // file: zoo/lib/src/keys.dart
  void /*def open*/open() {}
  // file: app/main.dart
  import /*imports file:zoo/lib/zoo.dart*/'package:zoo/zoo.dart';
  import /*imports external*/'package:path/path.dart' as p;
  import '../zoo/lib/src/dogs.dart' as z show /*imports bark*/bark;
  import '../zoo/lib/src/keys.dart' as z;
  void main() {
    /*calls feed*/feed(); /*calls walk*/walk(); /*calls none*/bark(); /*calls none*/open();
    z./*calls bark*/bark(); z./*calls open*/open(); z./*calls none*/walk(); p./*calls external*/feed();
    p.Style./*calls external*/feed();
  }`));

test("parts share a library's imports and private names", () =>
  checkBindings(`${PETS}
  // file: home.dart
  library home;
  import 'pets.dart';
  part 'src/a.dart';
  part 'src/b.dart';
  void /*def lock*/_lock() { /*calls clean*/_clean(); }
  // file: src/a.dart
  part of '../home.dart';
  void /*def clean*/_clean() { /*calls lock*/_lock(); }
  class Door { void /*def shut*/_shut() {} }
  // file: src/b.dart
  part of home;
  void /*def tidy*/tidy() { /*calls clean*/_clean(); Cat()./*calls cat*/feed(); Door()./*calls shut*/_shut(); }
  // file: main.dart
  import 'home.dart';
  void main() { /*calls tidy*/tidy(); /*calls none*/_lock(); Door()./*calls none*/_shut(); }`));

test("the last mixin wins, and a library's name comes before an inherited one", () =>
  checkBindings(`
  // file: a.dart
  void /*def top*/rest() {}
  abstract class /*def Runs*/Runs { void /*def runs*/run(); int get /*def speed*/speed; }
  class /*def Base*/Base { void /*def base*/move() {} void rest() {} void /*def eat*/eat() {} }
  mixin Swims on Base { void /*def swims*//*overrides base*/move() { super./*calls base*/move(); } }
  mixin /*def Flies*/Flies { void /*def flies*/move() {} }
  class Duck extends /*extends Base*/Base with Swims, /*extends Flies*/Flies implements /*implements Runs*/Runs {
    final int /*overrides speed*/speed = 1;
    void /*overrides runs*/run() { /*calls flies*/move(); /*calls top*/rest(); /*calls eat*/eat(); }
  }`));

test("constructors, enums and accessors", () =>
  checkBindings(`${PETS}
  // file: a.dart
  import 'pets.dart';
  class Box<T> {
    final T /*def item*/item;
    /*def plain*/Box(this./*uses item*/item);
    Box./*def of*/of(T item) : /*calls plain*/this(item);
    factory Box.from(T item) = Box<T>./*calls of*/of;
    int get /*def get*/size => 1;
    set /*def set*/size(int value) {}
  }
  class Crate extends Box<Cat> {
    Crate(Cat cat) : super./*calls of*/of(cat) { item./*calls cat*/feed(); this./*uses item*/item; }
    Crate.empty() : /*calls plain*/super(/*calls Cat*/Cat());
  }
  enum Size { /*def big*//*calls size*/big(2); const /*def size*/Size(int n); void /*def show*/show() {} }
  void main() {
    /*calls plain*/Box(Cat()).item./*calls cat*/feed();
    final box = new Box./*calls of*/of(Dog());
    box.item./*calls dog*/feed();
    box./*uses set*/size = box./*uses get*/size;
    Size.values.first./*calls show*/show();
    Size size = ./*uses big*/big;
  }`));

test("types flow through closures, futures, cascades, loops and records", () =>
  checkBindings(`${PETS}
  // file: a.dart
  import 'pets.dart';
  typedef Visit = void Function(Dog dog);
  void visit({required Visit each}) {}
  Future<void> care(List<Cat> cats, Map<String, Dog> dogs, Future<Cat> later, Stream<Dog> all, dynamic any) async {
    cats.map((cat) => cat.friend).first./*calls dog*/feed();
    dogs['a']?./*calls dog*/feed();
    (await later)./*calls cat*/feed();
    (await later.then((cat) async => cat.friend))./*calls dog*/feed();
    await for (final dog in all) dog./*calls dog*/feed();
    Cat()..friend./*calls dog*/feed()../*calls cat*/feed();
    visit(each: (pet) => pet./*calls dog*/feed());
    visit(each: (pet) => pet../*calls dog*/feed()../*calls dog*/feed());
    for (final (_, cat) in cats.indexed) cat./*calls cat*/feed();
    (a: Cat(), b: Dog()).b./*calls dog*/feed();
    [for (final cat in cats) cat.friend].forEach((pet) => pet./*calls dog*/feed());
    any./*calls name_only*/feed();
    File('a')./*calls external*/feed();
    any.read<Cat>()./*calls cat*/feed();
    (() => Dog()).call()./*calls dog*/feed();
    Ring(Cat()).head./*calls name_only*/feed();
  }`));

test("tests and patterns promote a variable while they hold", () =>
  checkBindings(`${PETS}
  // file: a.dart
  import 'pets.dart';
  void care(Pet pet) {
    if (pet is Cat && pet./*uses friend*/friend != null) pet./*calls cat*/feed();
    pet./*calls pet*/feed();
    if (pet case Cat(:final /*uses friend*/friend)) friend./*calls dog*/feed();
    switch (pet) {
      case Cat cat: cat./*calls cat*/feed();
      case Dog(): pet./*calls dog*/feed();
    }
    try {} on Cat catch (error) { error./*calls cat*/feed(); }
    if (pet is! Dog) return;
    pet./*calls dog*/feed();
    pet = Pet();
    pet./*calls pet*/feed();
  }`));

test("an extension applies where it is imported, and the closest one wins", () =>
  checkBindings(`${PETS}
  // file: more.dart
  import 'pets.dart';
  extension AnyPet on Pet { void /*def any*/groom() { /*calls pet*/feed(); } static void /*def all*/all() {} }
  extension Cats on Cat { void /*def cats*/groom() {} void feed() {} }
  extension Lists<T> on List<T> { T get second => this[1]; }
  extension Files on File { void /*def wipe*/wipe() {} }
  extension on Dog { void groom() {} }
  // file: a.dart
  import 'pets.dart';
  import 'more.dart';
  void main() {
    Cat()../*calls cats*/groom()../*calls cat*/feed();
    [Dog()].second./*calls any*/groom();
    AnyPet(Cat())./*calls any*/groom();
    AnyPet./*calls all*/all();
    File('a')./*calls wipe*/wipe();
  }
  // file: b.dart
  import 'pets.dart';
  void main() { Cat()./*calls none*/groom(); }`));

test("what the grammar misreads is bound all the same", () =>
  checkBindings(`${PETS}
  // file: a.dart
  library;
  import 'pets.dart' as p;
  class Shelf<T> { Shelf./*def of*/of(int key); }
  abstract class Store {
    abstract final p.Dog dog;
    T /*def read*/read<T>(int key);
    @protected
    (p.Cat, int) pair();
    void care(Store store, int key) {
      outer:
      for (;;) store./*calls read*/read<p./*type Cat*/Cat>(key)./*calls cat*/feed();
      store.read<List<p.Dog>>(key).first./*calls dog*/feed();
      dog./*calls dog*/feed();
      run(home: Shelf<p.Cat>./*calls of*/of(key));
      pair().$1./*calls cat*/feed();
    }
  }`));

test("the outline has docs, accessors and tests", async () => {
  const symbols = await outlineOf(
    "a_test.dart",
    `class A {
      /// Adds.
      @override
      static int add(int a) { return a; }
      /// Makes one.
      A.named();
      int get size => 1;
      set size(int a) {}
    }
    void main() { group('A', () { test('adds', () {}); }); }`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId }) => `${kind} ${localId}`),
    [
      "class A",
      "method A.add",
      "constructor A.named",
      "property A.size",
      "property A.size=",
      "function main",
      "test main.A",
      "test main.A.adds",
    ],
  );
  const { startLine, line, signature, doc } = symbols[1];
  assert.deepEqual([startLine, line, signature, doc, symbols[2].doc], [3, 4, "static int add(int a)", "Adds.", "Makes one."]);
});

test("a list of several classes holds their common base, and records have extensions", () =>
  checkBindings(`
  // file: a.dart
  abstract class Rule { void /*def rule*/run(); }
  class Long extends Rule { void /*def long*/run() {} }
  class Short extends Rule { void run() {} }
  extension Two<A, B> on (A, B) { A /*def two*/head() => $1; }
  extension Three<A, B, C> on (A, B, C) { A /*def three*/head() => $1; }
  void main() {
    for (final rule in [Long(), Short()]) rule./*calls rule*/run();
    (Long(), 1)./*calls two*/head()./*calls long*/run();
    (1, Long(), 2)./*calls three*/head();
    (1, Long()).$2./*calls long*/run();
  }`));
