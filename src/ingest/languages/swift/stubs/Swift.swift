// The standard library, as far as it carries types through chains of calls.
protocol Error {}
protocol Sendable {}
protocol Equatable {}
protocol Hashable: Equatable {}
protocol Comparable: Equatable {}
protocol Encodable {}
protocol Decodable {}
protocol Codable: Encodable, Decodable {}
protocol AnyObject {}
protocol CaseIterable { static var allCases: [Self] { get } }
struct Bool: Hashable, Codable, Sendable {}
struct Int: Hashable, Comparable, Codable, Sendable {}
struct Double: Hashable, Comparable, Codable, Sendable {}
struct String: Hashable, Comparable, Codable, Sendable {
  var count: Int
  var isEmpty: Bool
  func lowercased() -> String {}
  func uppercased() -> String {}
  func components(separatedBy: Any) -> [String] {}
  func trimmingCharacters(in: Any) -> String {}
  func replacingOccurrences(of: String, with: String) -> String {}
}
typealias KeyPath<Root, Value> = (Root) -> Value
typealias WritableKeyPath<Root, Value> = (Root) -> Value
typealias ReferenceWritableKeyPath<Root, Value> = (Root) -> Value
enum Optional<Wrapped> {
  func map<U>(_ f: (Wrapped) -> U) -> U {}
  func flatMap<U>(_ f: (Wrapped) -> U) -> U {}
}
enum Result<Success, Failure> {
  case success(Success)
  case failure(Failure)
  init(catching body: () -> Success) {}
  func get() -> Success {}
  func map<U>(_ f: (Success) -> U) -> Result<U, Failure> {}
  func mapError<U>(_ f: (Failure) -> U) -> Result<Success, U> {}
  func flatMap<U>(_ f: (Success) -> Result<U, Failure>) -> Result<U, Failure> {}
}
class Sequence<Element> {
  var lazy: Sequence<Element>
  func forEach(_ f: (Element) -> Void) {}
  func map<U>(_ f: (Element) -> U) -> [U] {}
  func compactMap<U>(_ f: (Element) -> U) -> [U] {}
  func flatMap<U>(_ f: (Element) -> Sequence<U>) -> [U] {}
  func filter(_ f: (Element) -> Bool) -> [Element] {}
  func reduce<U>(_ first: U, _ f: (U, Element) -> U) -> U {}
  func reduce<U>(into: U, _ f: (U, Element) -> Void) -> U {}
  func first(where f: (Element) -> Bool) -> Element {}
  func contains(_ element: Element) -> Bool {}
  func contains(where f: (Element) -> Bool) -> Bool {}
  func allSatisfy(_ f: (Element) -> Bool) -> Bool {}
  func sorted() -> [Element] {}
  func sorted(by f: (Element, Element) -> Bool) -> [Element] {}
  func min(by f: (Element, Element) -> Bool) -> Element {}
  func max(by f: (Element, Element) -> Bool) -> Element {}
  func reversed() -> [Element] {}
  func enumerated() -> [(Int, Element)] {}
  func dropFirst(_ count: Int = 1) -> [Element] {}
  func dropLast(_ count: Int = 1) -> [Element] {}
  func prefix(_ count: Int) -> [Element] {}
  func joined(separator: String) -> String {}
}
class Collection<Element>: Sequence<Element> {
  var first: Element
  var last: Element
  var count: Int
  var isEmpty: Bool
  func last(where f: (Element) -> Bool) -> Element {}
  func suffix(_ count: Int) -> [Element] {}
  func randomElement() -> Element {}
  func firstIndex(where f: (Element) -> Bool) -> Int {}
}
struct Array<Element>: Collection<Element> {
  init(_ elements: Sequence<Element>) {}
  subscript(index: Int) -> Element { get {} }
  subscript(range: Range<Int>) -> [Element] { get {} }
  func append(_ element: Element) {}
  func insert(_ element: Element, at: Int) {}
  func remove(at: Int) -> Element {}
  func removeFirst() -> Element {}
  func removeLast() -> Element {}
  func sort(by f: (Element, Element) -> Bool) {}
  func popLast() -> Element {}
  func removeAll(where f: (Element) -> Bool) {}
}
struct Set<Element>: Collection<Element> {
  init(_ elements: Sequence<Element>) {}
  func insert(_ element: Element) {}
}
struct Range<Bound>: Collection<Bound> {}
struct Dictionary<Key, Value>: Collection<(Key, Value)> {
  var keys: [Key]
  var values: [Value]
  subscript(key: Key) -> Value { get {} }
  subscript(key: Key, default value: Value) -> Value { get {} }
  func removeValue(forKey: Key) -> Value {}
  func mapValues<U>(_ f: (Value) -> U) -> [Key: U] {}
}
struct AsyncStream<Element>: Sequence<Element> {}
struct Task<Success, Failure> {
  init(priority: Any = 0, operation: () -> Success) {}
  var value: Success
}
func min<T>(_ a: T, _ b: T) -> T {}
func max<T>(_ a: T, _ b: T) -> T {}
func type<T>(of value: T) -> T.Type {}
func zip<A, B>(_ a: Sequence<A>, _ b: Sequence<B>) -> [(A, B)] {}
func XCTUnwrap<T>(_ value: T, _ message: String = "") -> T {}
func XCTAssertEqual<T>(_ a: T, _ b: T, _ message: String = "") {}
func XCTAssertNotEqual<T>(_ a: T, _ b: T, _ message: String = "") {}
