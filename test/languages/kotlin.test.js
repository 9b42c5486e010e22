import assert from "node:assert/strict";
import { test } from "node:test";
import { modifierNames } from "#dist/graph/vocabulary.js";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
    // file: pets/Pets.kt
    package pets
    open class /*def Pet*/Pet { open fun /*def pet*/feed() {} }
    class /*def Cat*/Cat : Pet() { override fun /*def cat*/feed() {}; fun /*def purr*/purr(): Cat = this }
    class Dog : Pet() { override fun /*def dog*/feed() {}; fun purr() {} }`;

test("an import hides the package, which hides a wildcard", () =>
  checkBindings(`
    // file: a/A.kt
    package a
    fun /*def a1*/one() {}
    fun two() {}
    fun /*def a3*/three() {}
    val /*def limit*/limit = 1
    private fun hidden() {}
    // file: b/Other.kt
    package b
    fun one() {}
    fun /*def b2*/two() {}
    // file: b/B.kt
    package b
    import a./*imports a1*/one
    import a.three as third
    import a.*
    import library.four
    fun main() {
      /*calls a1 exact*/one(); /*calls b2*/two(); /*calls a3*/third(); a./*calls a1*/one()
      /*calls external*/four(); /*calls external*/hidden()
      println("$/*uses limit*/limit")
    }`));

test("objects, companions, enums and constructors", () =>
  checkBindings(`
    // file: A.kt
    object Registry { fun /*def find*/find() {} }
    open class /*def Shop*/Shop(val /*def name*/name: String) {
      /*def second*/constructor(id: Int) : /*calls Shop*/this("")
      fun open(door: Int) {}
      companion object { fun /*def open*/open(): Shop = /*calls Shop*/Shop("a") }
    }
    class Kiosk : /*extends Shop*//*calls second*/Shop(1) { val other = /*calls open*/open() }
    interface Job { companion object { operator fun /*def invoke*/invoke(id: Int): Job = Job() } }
    fun /*def factory*/Job(): Job = TODO()
    enum class Size { /*def small*/SMALL; fun /*def fits*/fits() {} }
    fun main() {
      Registry./*calls find*/find(); Shop./*calls open*/open()./*uses name*/name; /*calls second*/Shop(1)
      /*calls factory*/Job(); /*calls invoke*/Job(1)
      Size./*uses small*/SMALL./*calls fits*/fits(); Size.valueOf("")./*calls fits*/fits()
    }`));

test("hierarchy, delegation and object literals", () =>
  checkBindings(`${PETS}
    // file: pets/More.kt
    package pets
    sealed interface /*def Named*/Named { val /*def name*/name: String; fun /*def greet*/greet() }
    class Lion(named: Named) : Pet(), /*implements Named*/Named by named {
      override fun /*overrides pet*/feed() { super./*calls pet*/feed(); super<Pet>./*calls pet*/feed(); /*calls greet*/greet() }
    }
    val anonymous = object : Named { override val /*overrides name*/name = ""; override fun /*overrides greet*/greet() {} }`));

test("an extension must be in sight and take the receiver, and a member comes first", () =>
  checkBindings(`${PETS}
    // file: far/Far.kt
    package far
    fun pets.Cat.wash() {}
    // file: pets/Use.kt
    package pets
    fun Pet./*def washPet*/wash() = /*calls pet*/feed()
    fun Dog./*def washDog*/wash() {}
    fun Cat.feed() {}
    fun Cat./*def twice*/feed(times: Int) {}
    val <T> List<T>./*def second*/second: T get() = this[1]
    infix fun Cat./*def chases*/chases(dog: Dog) = dog
    operator fun Cat./*def plus*/plus(other: Cat) = other
    operator fun Dog./*def invoke*/invoke(times: Int) {}
    fun main(cat: Cat?, cats: List<Cat>) {
      cat?./*calls washPet*/wash(); Dog()./*calls washDog*/wash(); cat!!./*calls cat*/feed(); Cat()./*calls twice*/feed(2)
      cats./*uses second*/second./*calls cat*/feed()
      val dog = Cat() /*calls chases*/chases Dog()
      dog./*calls dog*/feed()
      /*calls invoke*/dog(2)
      val sum = Cat() /*calls plus*/+ Cat()
      library()./*calls name_only*/wash()
    }`));

test("lambdas, their receivers and the scope functions", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    fun feed() {}
    fun withCat(name: String = "", block: suspend Cat.() -> Unit) {}
    fun <T> make(block: T.() -> Unit) {}
    fun main(cats: List<Cat>, dog: Dog) {
      withCat { /*calls cat*/feed(); dog.apply { /*calls dog*/feed(); this@withCat./*calls cat*/feed() } }
      cats.map { it.purr() }.forEach { run { it./*calls cat*/feed() } }
      with(dog) { this./*calls dog*/feed() }
      dog.let { Cat() }.also { cat -> cat./*calls cat*/feed() }
      dog.let { Runnable { it./*calls dog*/feed() } }
      make<Dog> { /*calls dog*/feed() }
      val lazyCat by lazy { Cat() }
      lazyCat./*calls cat*/feed()
    }`));

test("loops, destructuring, ranges and the branches of a condition", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    data class Home(val cat: Cat, val dog: Dog)
    fun Iterable<Int>./*def total*/total() = 1
    fun main(homes: Map<Dog, Cat>, home: Home, cats: Array<Cat>, flag: Boolean) {
      for ((dog, cat) in homes) { dog./*calls dog*/feed(); cat./*calls cat*/feed() }
      val (_, dog) = home.copy(cat = Cat())
      dog./*calls dog*/feed(); cats[0]./*calls cat*/feed()
      val either = if (flag) Cat() else Dog()
      either./*calls pet*/feed()
      val found = homes[dog] ?: error("none")
      found./*calls cat*/feed()
      val range = 1..3
      range./*calls total*/total()
    }`));

test("smart casts last as long as their condition", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    fun Pet.play() { if (this is Cat) /*calls purr*/purr() }
    fun main(pet: Pet) {
      if (pet is Cat && pet./*calls purr*/purr() != null) pet./*calls cat*/feed() else pet./*calls pet*/feed()
      when (pet) { is Dog -> pet./*calls dog*/feed(); else -> pet./*calls pet*/feed() }
      if (pet !is Cat) return
      pet./*calls cat*/feed()
    }`));

test("overloads, with named and default arguments, and references to them", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    fun /*def byCat*/visit(cat: Cat, hour: Long = 0) {}
    fun /*def byDog*/visit(dog: Dog) {}
    fun /*def byName*/visit(name: String = "", room: Int) {}
    class Vet { fun visit() { /*calls byDog*/visit(Dog()) } }
    fun main(dogs: List<Dog>) {
      /*calls byCat*/visit(Cat(), 1); /*calls byName*/visit(room = 1); /*calls name_only*/visit(library(dogs))
      dogs.forEach(::/*uses byDog*/visit)
      listOf(Cat()).map(Cat::/*uses purr*/purr).first()./*calls cat*/feed()
    }`));

test("a sequence, a literal, a class and a copy keep their types", () =>
  checkBindings(`
    // file: A.kt
    import kotlin.reflect.KClass
    data class /*def Tag*/Tag(val id: Int)
    fun Iterable<Int>./*def eager*/send() {}
    fun Sequence<Int>./*def lazy*/send() {}
    fun String./*def shout*/shout() {}
    fun /*def byKClass*/find(type: KClass<*>) {}
    fun /*def byClass*/find(type: Class<*>) {}
    fun main(ids: List<Int>, tag: Tag) {
      ids.asSequence().filter { it > 0 }./*calls lazy*/send(); ids.asSequence().toList()./*calls eager*/send()
      "a"./*calls shout*/shout(); tag./*calls Tag*/copy(id = 2)
      /*calls byKClass*/find(Tag::class); /*calls byClass*/find(Tag::class.java)
    }`));

test("an extension of a library's type is meant where it is imported by name", () =>
  checkBindings(`
    // file: ui/Views.kt
    package ui
    fun android.View./*def hide*/hide() {}
    fun android.View.filter() {}
    // file: app/A.kt
    import ui.hide
    import ui.filter
    import library.fade
    fun a(button: android.Button) { button./*calls hide inferred*/hide(); button./*calls name_only*/filter(); a(button)./*calls external*/fade() }
    // file: app/B.kt
    import ui.*
    fun b(button: android.Button) = button./*calls name_only*/hide()`));

test("types pass through coroutines and flows", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    import kotlinx.coroutines.*
    import kotlinx.coroutines.flow.*
    fun main(cats: Flow<Cat>) = runBlocking {
      async { Dog() }.await()./*calls dog*/feed()
      cats.map { it.purr() }.collect { withContext(Dispatchers.IO) { it./*calls cat*/feed() } }
    }`));

test("Java reaches properties through accessors, and a companion through its class", () =>
  checkBindings(`
    // file: Item.kt
    class Item(var /*def next*/next: Item, var /*def sold*/isSold: Boolean) {
      fun /*def price*/price() = 1
      companion object { @JvmStatic fun /*def of*/of(): Item = TODO() }
    }
    // file: Cart.java
    class Cart {
      void fill() {
        Item./*calls of*/of()./*calls next*/getNext()./*calls price*/price();
        Item.Companion./*calls of*/of()./*calls sold*/setSold(true);
      }
    }`));

test("Kotlin and Java see each other", () =>
  checkBindings(`
    // file: shop/Cart.java
    package shop;
    public class Cart {
      private Item item;
      public Item /*def get*/getItem() { return item; }
      public void /*def set*/setItem(Item item) { item./*calls price*/price(); ItemsKt./*calls ship*/ship(item); }
      public void add(Integer count) {}
      public void /*def addInt*/add(int count) {}
      public void add(String name) {}
      class Sale extends Sized { public void /*overrides resize*/resize(int by) {} }
    }
    // file: shop/Items.kt
    package shop
    class Item { fun /*def price*/price() = 1 }
    fun Item./*def ship*/ship() {}
    open class Sized : Cart() { override fun /*overrides addInt*/add(count: Int) {}; open fun /*def resize*/resize(by: Int) {} }
    fun main(cart: Cart) {
      cart./*calls get*/item./*calls price*/price()
      cart./*calls set*/item = Item()
      cart./*calls addInt*/add(1)
    }`));

test("each platform means its own actual declaration", () =>
  checkBindings(`
    // file: common/A.kt
    expect fun /*def common*/now(): Long
    fun a() = /*calls common*/now()
    expect interface Task
    interface Queue { fun /*def put*/put(task: Task) }
    // file: android/A.kt
    actual fun /*def android*//*overrides common*/now() = 1L
    fun b() = /*calls android*/now()
    actual typealias Task = java.lang.Runnable
    class Looper : Queue { override fun /*overrides put*/put(task: Task) {} }
    // file: app/A.kt
    fun c() = /*calls common*/now()`));

test("forms that the grammar misreads", () =>
  checkBindings(`${PETS}
    // file: pets/Use.kt
    package pets
    class Box<T>(size: Int) { fun take(): T = TODO(); fun /*def empty*/isEmpty() = true }
    class Vet
      @Inject constructor(val cat: Cat)
    @Suppress("UNUSED")
    fun /*def main*/main(vet: Vet) {
      val box = Box<Cat>(1)
      if (!box./*calls empty*/isEmpty()) box.take()./*calls cat*/feed()
      vet.cat./*calls cat*/feed()
    }
    @Suppress("A")
    @Internal
    public open class /*def Kept*/Kept {
      fun close(in1: Cat) {
        val open: Boolean
        in1./*calls cat*/feed()
      }
    }
    @Target(CLASS)
    annotation class /*def Marker*/Marker
    val last = /*calls Kept*/Kept()`));

test("the outline", async () => {
  const symbols = await outlineOf(
    "Cart.kt",
    `const val MAX = 3
/** Holds items. */
data class Cart(val id: Int, size: Int) {
  private suspend fun List<Int>.add(vararg more: String?): Int = 1
  companion object
  @Test
  fun \`adds up\`() { val local = 1 }
}`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId, signature, modifiers }) => [kind, localId, signature, modifierNames(modifiers).join()]),
    [
      ["constant", "MAX", "const val MAX = 3", "exported,readonly"],
      ["class", "Cart", "data class Cart(val id: Int, size: Int)", "exported"],
      ["property", "Cart.id", "val id: Int", "exported,readonly"],
      ["method", "Cart.add(List,String...)", "private suspend fun List<Int>.add(vararg more: String?): Int", "private,async"],
      ["class", "Cart.Companion", "companion object", "exported,static"],
      ["method", "Cart.adds up()", "fun `adds up`()", "exported,test"],
    ],
  );
  assert.equal(symbols[1].doc, "Holds items.");
});

test("a plain call in a library's block means an extension of a library's type that is in sight", () =>
  checkBindings(`
    // file: Main.kt
    import web.Route
    import web.routing
    class Own
    fun Route./*def orders*/orders() {}
    fun Own.carts() {}
    fun main() = routing { /*calls orders*/orders(); /*calls none*/carts() }`));
