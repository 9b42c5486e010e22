import assert from "node:assert/strict";
import { test } from "node:test";
import { modifierNames } from "#dist/graph/vocabulary.js";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

/** Scala 3 reads indentation, so each file starts at the margin. */
const check = (marked) => checkBindings(marked.replace(/^ {4}/gm, ""));

const PETS = `
    // file: Pets.scala
    trait /*def Pet*/Pet { def /*def pet*/feed(): Unit }
    class /*def Cat*/Cat extends Pet { def /*def cat*/feed() = (); def /*def purr*/purr: Cat = this }
    class Dog extends Pet { def /*def dog*/feed() = (); def purr = 1 }
    // file: Use.scala`;

test("packages, package objects and imports", () =>
  check(`
    // file: a/package.scala
    package object a extends base.Helpers { def /*def top*/top() = 1 }
    // file: base/Helpers.scala
    package base
    trait Helpers { def /*def help*/help() = 1 }
    object One { def /*def one*/run() = 1; def /*def stop*/stop() = 1; def top() = 2 }
    object Two { def /*def two*/run() = 2 }
    // file: a/b/B.scala
    package a
    package b
    import base.One.{/*imports stop*/stop => halt, top => _, _}
    import library.fetch
    object B {
      /*calls top exact*/top(); /*calls help*/help(); /*calls stop*/halt(); /*calls external*/stop(); /*calls external*/fetch()
      def inner() = {
        /*calls one*/run()
        import base.Two.run
        /*calls two*/run()
      }
    }
    // file: a/c/C.scala
    package a.c
    object C { /*calls external*/top(); _root_.a./*calls top*/top() }`));

test("constructors, companions and apply", () =>
  check(`
    // file: A.scala
    class /*def Shop*/Shop(val /*def name*/name: String) { def /*def second*/this(id: Int) = /*calls Shop*/this("") }
    object Shop { def /*def make*/apply(name: String): Shop = new /*calls Shop*/Shop(name) }
    class Kiosk extends /*extends Shop*//*calls second*/Shop(1)
    case class /*def Item*/Item(id: Int) { def /*def at*/apply(key: String): Shop = ???; def /*def put*/update(key: Int, value: Int) = () }
    object Item { def /*def parse*/apply(text: String): Item = /*calls Item*/Item(1) }
    object Main {
      /*calls make*/Shop("a")./*uses name*/name; /*calls parse*/Item("a"); Item./*calls Item*/apply(2)./*calls Item*/copy(id = 3)
      def run(item: Item) = { /*calls at*/item("a")./*uses name*/name; item/*calls put*/(1) = 2 }
    }`));

test("implicit arguments are not applied to the result", () =>
  check(`
    // file: A.scala
    class Item { def apply(key: String): Int = 1; def /*def sell*/sell() = () }
    object Main {
      def /*def load*/load(id: Int)(implicit mode: String): Item = ???
      /*calls load*/load(1)("fast")./*calls sell*/sell()
    }`));

test("later traits come first, and a self-type adds members", () =>
  check(`${PETS}
    trait /*def Loud*/Loud extends Pet { override def /*def loud*//*overrides pet*/feed() = () }
    trait Named { def /*def name*/name: String }
    trait Kept { self: Named => def show = /*calls name*/name + self./*calls name*/name }
    class Lion extends /*extends Cat*/Cat with /*implements Loud*/Loud with Named {
      val /*overrides name*/name = ""
      def eat() = { /*calls loud*/feed(); super[Cat]./*calls cat*/feed() }
    }
    object Main { val mixed = new Cat() with Named { def /*overrides name*/name = /*calls purr*/purr.toString } }`));

test("methods without parentheses, setters and operators", () =>
  check(`${PETS}
    class Box {
      def /*def get*/cat: Cat = ???
      def /*def set*/cat_=(cat: Cat) = ()
      def /*def plus*/+(dog: Dog): Dog = dog
      def /*def times*/*(cat: Cat): Dog = ???
      def /*def cons*/::(cat: Cat): Box = this
      def /*def holds*/holds(cat: Cat, dog: Dog) = cat
      def as[T]: T = ???
    }
    object Main {
      def /*def visit*/visit(cat: Cat) = cat
      def run(box: Box, cat: Cat, dog: Dog) = {
        box./*calls get*/cat./*calls purr*/purr./*calls cat*/feed
        box./*calls set*/cat = cat
        box /*calls plus*/+ box /*calls times*/* cat
        cat /*calls cons*/:: cat /*calls cons*/:: box
        (box /*calls holds*/holds (cat, dog))./*calls cat*/feed()
        box.as[Dog]./*calls dog*/feed(); box.asInstanceOf[Cat]./*calls cat*/feed()
        List(cat).map(/*uses visit*/visit).head./*calls cat*/feed()
      }
    }`));

test("lambdas, placeholders, curried methods and collections", () =>
  check(`${PETS}
    import scala.collection.mutable
    object Main {
      def within[R](name: String)(body: Dog => R): R = ???
      def /*def ofList*/count(cats: List[Cat]) = 1
      def count(cats: Set[Cat]) = 2
      def run(cats: List[Cat], homes: Map[Dog, Cat], all: Dog*) = {
        cats.map(_./*calls purr*/purr).foreach { cat => println(1); cat./*calls cat*/feed() }
        within("a") { dog => dog./*calls dog*/feed(); new Cat }./*calls cat*/feed()
        cats.foldLeft(new Dog) { case (dog, cat) => cat./*calls cat*/feed(); dog }./*calls dog*/feed()
        homes.filter(_._1.purr > 0)(all(0))./*calls cat*/feed()
        /*calls ofList*/count(cats.filter(_ != null))
        mutable.Map.empty[String, Dog].get("a").foreach(_./*calls dog*/feed())
        (if (cats.isEmpty) new Cat else new Dog)./*calls pet*/feed()
        library(cats)./*calls name_only*/feed()
      }
    }`));

test("patterns and comprehensions", () =>
  check(`${PETS}
    case class /*def Home*/Home[T](owner: T, dog: Dog)
    object Pair { def /*def unapply*/unapply(text: String): Option[(Cat, Dog)] = None }
    class Task[A] { def /*def map*/map[B](f: A => B): Task[B] = ???; def /*def flatMap*/flatMap[B](f: A => Task[B]): Task[B] = ??? }
    object Main {
      def run(home: Option[Home[Cat]], pet: Pet, cats: List[Cat], task: Task[Dog]) = {
        home match { case Some(all @ /*uses Home*/Home(cat, _)) => cat./*calls cat*/feed(); all.dog./*calls dog*/feed() }
        pet match { case dog: Dog => dog./*calls dog*/feed(); case other => other./*calls pet*/feed() }
        "a" match { case /*calls unapply*/Pair(_, dog) => dog./*calls dog*/feed() }
        cats match { case _ :: second :: _ => second./*calls cat*/feed(); case Seq(only) => only./*calls cat*/feed() }
        val (first, _) = (new Dog, 1)
        first./*calls dog*/feed()
        val next = for { dog /*calls flatMap*/<- task; cat = new Cat; other /*calls map*/<- task } yield { dog./*calls dog*/feed(); cat }
        next.map(_./*calls cat*/feed())
      }
    }`));

test("an implicit class or conversion must be in sight and take the receiver", () =>
  check(`${PETS}
    object Syntax {
      implicit class Washing(cat: Cat) { def /*def washCat*/wash() = (); def feed() = () }
      implicit class DogWashing(dog: Dog) { def /*def washDog*/wash() = () }
      implicit class Queries(context: StringContext) { def /*def sql*/sql(parts: Any*) = 1 }
      implicit class Timing(value: Integer) { def seconds = 1 }
      class Boxed[T] { def /*def open*/open: T = ??? }
      implicit def box[T](value: T): Boxed[T] = ???
    }
    class Name
    object Name { implicit def fromText(text: String): Name = ??? }
    object Main {
      def /*def byName*/greet(name: Name) = 1
      def greet(dog: Dog) = 2
      def before(cat: Cat) = cat./*calls none*/wash()
      def after(cat: Cat, dog: Dog) = {
        import Syntax._
        cat./*calls washCat*/wash(); dog./*calls washDog*/wash(); cat./*calls open*/open./*calls cat*/feed()
        /*calls sql*/sql"select $cat"
        import scala.concurrent.duration._
        val wait = 3./*calls none*/seconds
      }
      /*calls byName*/greet("a")
    }`));

test("enums, givens, extensions and exports", () =>
  check(`${PETS}
    private enum Size:
      case /*def small*/Small
      case /*def Exact*/Exact(cat: Cat)
      def /*def fits*/fits = true
    object Size:
      def least = /*uses small*/Small
    extension [T](items: List[T])
      def /*def second*/second: T = items(1)
    given keeper: Pet with
      def /*def given*//*overrides pet*/feed() = ()
    class Home(cat: Cat):
      export cat.purr
    def run(cats: List[Cat], home: Home)(using dog: Dog) =
      Size.Small./*calls fits*/fits
      Size./*calls Exact*/Exact(Cat()).cat./*calls cat*/feed()
      cats./*calls second*/second./*calls cat*/feed()
      keeper./*calls given*/feed()
      home./*calls purr*/purr
      cats.foreach: cat =>
        cat./*calls cat*/feed()
      dog./*calls dog*/feed()`));

test("Scala and Java see each other", () =>
  check(`
    // file: shop/Cart.java
    package shop;
    public class Cart {
      public static Cart /*def empty*/empty() { return null; }
      public Item[] /*def items*/items() { Item./*calls of*/of(1)./*calls next*/next()./*calls price*/price(); return null; }
      public void /*def addLong*/add(long count) {}
      public void add(String name) {}
    }
    // file: shop/Item.scala
    package shop
    class Item(val /*def next*/next: Item) { def /*def price*/price = 1 }
    class Sale extends Cart { override def /*overrides addLong*/add(count: Long) = () }
    object Item {
      def /*def of*/of(id: Int): Item = { Cart.empty()./*calls addLong*/add(id); ??? }
      Cart./*calls empty*/empty./*calls items*/items.map(_./*calls price*/price)
    }`));

test("forms that the grammar misreads", () =>
  check(`${PETS}
    object Main {
      def both(first: Cat => Unit, second: Int) = ()
      def /*def run*/run(end: Dog) = {
        end./*calls dog*/feed()
        both(
          cat =>
            if (true) {
              cat./*calls cat*/feed()
            },
          1
        )
      }
    }`));

test("the outline", async () => {
  const symbols = await outlineOf(
    "Cart.scala",
    `package shop
/** Holds items. */
final class Cart(val id: Int, size: Int) {
  @deprecated("old", "1")
  private def fold[B](start: B, more: String*)(step: B => B)(implicit mode: Int): B = { val local = 1; start }
  def total: Int
}
object Cart { type Id = Int }`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId, signature, modifiers }) => [kind, localId, signature, modifierNames(modifiers).join()]),
    [
      ["class", "Cart", "final class Cart(val id: Int, size: Int)", "exported"],
      ["property", "Cart.id", "val id: Int", "exported,readonly"],
      [
        "method",
        "Cart.fold(B,String...)(Function)",
        "private def fold[B](start: B, more: String*)(step: B => B)(implicit mode: Int): B",
        "private,deprecated",
      ],
      ["method", "Cart.total", "def total: Int", "exported,abstract"],
      ["class", "Cart$", "object Cart", "exported"],
      ["type", "Cart.Id", "type Id = Int", "exported"],
    ],
  );
  assert.equal(symbols[0].doc, "Holds items.");
});

test("a self alias, a string as a sequence, an empty collection that is added to, and an alias of a library's class", () =>
  check(`${PETS}
    trait Reader { self =>
      def /*def size*/size: Int
      def twice = new Reader { def size = self./*calls size*/size }
    }
    object Use {
      type Failure = library.Failure
      def token(one: Char) = ()
      def /*def many*/token(many: Seq[Char]) = ()
      /*calls many*/token("abc")
      (Vector() ++ List(new Cat)).foreach(_./*calls cat*/feed())
      new /*calls external*/Failure("no")
    }`));

test("apply in a companion may be the case class's own, and this(x) in a method is apply", () =>
  check(`
    // file: Box.scala
    case class /*def Box*/Box(width: Int, height: Int)
    object Box {
      def /*def square*/apply(side: Int): Box = /*calls Box*/apply(side, side)
      def unit = /*calls square*/apply(1)
    }
    class Shelf(size: Int) {
      def apply(at: Int): Shelf = this
      def /*def top*/top() = this(1)./*calls top*/top()
    }`));
