import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";

const PETS = `
  // file: Pets.swift
  class /*def Cat*/Cat { var /*def name*/name = ""; func /*def cat*/feed() {} }
  class Dog { var name = ""; func /*def dog*/feed() {} }`;

test("a file sees its own target and those that it imports", () =>
  checkBindings(`
  // file: Package.swift
  let package = Package(name: "Zoo", targets: [
    .target(name: "Pets"), .target(name: "Farm", path: "farm"), .target(name: "All"), .testTarget(name: "ZooTests")])
  // file: Sources/Pets/Pets.swift
  public func /*def pets*/feed() {}
  func care(_ url: URL) { url./*calls none*/wipe(); /*calls none*/secret() }
  // file: Sources/Pets/Secret.swift
  private func secret() {}
  // file: farm/Barn.swift
  public func /*def farm*/feed() {}
  // file: Sources/All/All.swift
  @_exported import Farm
  // file: Tests/ZooTests/A.swift
  import /*imports file:Sources/Pets/Pets.swift*/Pets
  import /*imports external*/Foundation
  extension URL { func /*def wipe*/wipe() {} }
  func a(url: URL) { /*calls pets*/feed(); Farm./*calls farm*/feed(); url./*calls wipe*/wipe() }
  // file: Tests/ZooTests/B.swift
  import All
  func b() { /*calls farm*/feed() }`));

test("classes, protocols, extensions and overrides", () =>
  checkBindings(`
  // file: A.swift
  protocol /*def Pet*/Pet { func /*def required*/feed(); func walk() }
  extension Pet { func /*def fallback*/walk() { /*calls required*/feed() } }
  class /*def Animal*/Animal { /*def animal*/init(age: Int) {}
    func /*def sleep*/sleep() {} }
  class Cat: /*extends Animal*/Animal {
    /*def cat*/init() { super./*calls animal*/init(age: 1) }
    convenience init(name: String) { self./*calls cat*/init() }
    override func /*overrides sleep*/sleep() { super./*calls sleep*/sleep() }
  }
  // file: B.swift
  extension Cat: /*implements Pet*/Pet { func /*def feed*//*overrides required*/feed() {} }
  func care(pet: any Pet) {
    pet./*calls required*/feed()
    /*calls cat*/Cat()./*calls feed*/feed()
    Cat()./*calls fallback*/walk()
  }`));

test("overloads are told apart by labels, types, results and async", () =>
  checkBindings(`${PETS}
  // file: A.swift
  func /*def to*/give(to: Cat) {}
  func /*def from*/give(from: Cat, times: Int = 1) {}
  func /*def giveDog*/give(to: Dog) {}
  func /*def later*/give(after: Int = 0, work: () -> Void) {}
  func /*def findCat*/find() -> Cat { Cat() }
  func /*def findDog*/find() -> Dog { Dog() }
  func /*def blocking*/load() {}
  func /*def waiting*/load() async {}
  func /*def lazyCat*/keep(_ pet: @autoclosure () -> Cat) { pet()./*calls cat*/feed() }
  func keep(_ pet: @autoclosure () -> Dog) {}
  func /*def one*/visit(_ work: (Cat) -> Void) { /*calls two*/visit { cat, age in } }
  func /*def two*/visit(_ work: (Cat, Int) -> Void) { /*calls one*/visit { cat in } }
  @_disfavoredOverload func rest(for hours: Int = 1) {}
  func /*def rest*/rest(days: Int = 1) { /*calls rest*/rest() }
  func wash(_ pet: Cat) {}
  func wash(_ pet: Cat?) { /*calls name_only*/wash(pet!) }
  func main() {
    /*calls to*/give(to: Cat()); /*calls giveDog*/give(to: Dog()); /*calls from*/give(from: Cat())
    /*calls later*/give { }
    /*calls name_only*/give(to: library.pet)
    let dog: Dog = /*calls findDog*/find()
    print(/*calls name_only*/find())
    /*calls blocking*/load()
    Task { await /*calls waiting*/load() }
    /*calls lazyCat*/keep(Cat())
  }`));

test("types flow through optionals, closures, key paths, loops and patterns", () =>
  checkBindings(`${PETS}
  // file: A.swift
  enum Event { case /*def came*/came(Cat), left(dog: Dog) }
  struct Box<T> { static func /*def make*/make() {} }
  func care(cats: [Cat], dogs: [String: Dog], event: Event, any: Any) {
    cats.forEach { $0./*calls cat*/feed() }
    cats.map { cat in Dog() }.first?./*calls dog*/feed()
    _ = cats.map(\\./*uses name*/name)
    for (_, dog) in dogs { dog./*calls dog*/feed() }
    guard let pet = dogs["a"] else { return }
    if let pet = any as? Cat { pet./*calls cat*/feed() }
    pet./*calls dog*/feed()
    switch event {
    case ./*uses came*/came(let pet): pet./*calls cat*/feed()
    case let .left(pet): pet./*calls dog*/feed()
    }
    _ = [String: Cat]()["a"]?./*calls cat*/feed()
    [Dog()].forEach { $0./*calls dog*/feed() }
    Box<Int>./*calls make*/make()
    URLSession.shared./*calls none*/feed()
  }`));

test("a leading dot means the type that is expected", () =>
  checkBindings(`
  // file: A.swift
  enum Path { case root, /*def page*/page(Int) }
  enum Book { case page(Int) }
  struct Header { static func /*def accept*/accept() -> Header { ./*calls header*/init(1) }; /*def header*/init(_ n: Int) {} }
  struct Headers { init(arrayLiteral: Header...) {} }
  struct /*def Route*/Route { var path = Path.root; let headers: Headers }
  @propertyWrapper struct /*def Link*/Link { init(wrappedValue: Int, to: Path) {} }
  struct Page {
    @/*type Link*/Link(to: ./*calls page*/page(2)) var next = 1
    @State() var seen: Bool
  }
  func main() {
    _ = /*calls Route*/Route(path: ./*calls page*/page(1), headers: [./*calls accept*/accept()])
    library(./*calls name_only*/page(1))
  }`));

test("a constrained extension applies only where its constraint holds", () =>
  checkBindings(`
  // file: A.swift
  struct Kit<Base> {}
  protocol HasKit { associatedtype Base; var kit: Kit<Base> { get } }
  extension HasKit { var kit: Kit<Self> { Kit() } }
  extension URL: HasKit {}
  extension Data: HasKit {}
  extension Kit where Base == URL { func /*def url*/check() {} }
  extension Kit where Base == Data { func /*def data*/check() {} }
  func main(url: URL, data: Data) { url.kit./*calls url*/check(); data.kit./*calls data*/check() }`));

test("directives, macros and newer syntax are no syntax errors", () =>
  checkBindings(`${PETS}
  // file: A.swift
  struct A {
    #if DEBUG
    nonisolated(unsafe) static var cat = Cat()
    #endif
    func run(_ cat: sending Cat) throws(Fault) -> Result<(), Error> {
      if #available(iOS 15, *) { print(#function, #"raw"#) }
      try #require(A.cat)./*calls cat*/feed()
      return .success(())
    }
  }`));

test("ids hold argument labels, and signatures leave attributes out", async () => {
  const symbols = await outlineOf(
    "A.swift",
    "struct A {\n  /// Adds.\n  @discardableResult\n  public func add(_ a: Int, to b: ()) {}\n  var size: Int { 1 }\n}\n",
  );
  assert.deepEqual(
    symbols.map(({ kind, localId }) => `${kind} ${localId}`),
    ["struct A", "method A.add(_:to:)", "property A.size"],
  );
  assert.deepEqual([symbols[1].signature, symbols[1].doc], ["public func add(_ a: Int, to b: ())", "Adds."]);
});

test("a protocol in first place is implemented", () =>
  checkBindings(`
  // file: a.swift
  protocol /*def Pet*/Pet {}
  protocol Tame: /*extends Pet*/Pet {}
  class /*def Cat*/Cat: /*implements Pet*/Pet {}
  class Kitten: /*extends Cat*/Cat {}`));
