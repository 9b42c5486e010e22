// The standard libraries, as far as they carry types through chains of calls.
class Object {
  int get hashCode;
  Type get runtimeType;
  String toString();
}
class Type {}
class Enum {
  String get name;
}
class StackTrace {}
class bool {}
class num {}
class int extends num {}
class double extends num {}
class String {
  int get length;
  String operator +(String other);
  String substring(int start, [int end]);
  String trim();
  String toLowerCase();
  String toUpperCase();
  String replaceAll(Object from, String to);
  List<String> split(Object pattern);
}
typedef FutureOr<T> = T;
class Iterator<E> {
  E get current;
}
class Iterable<E> {
  Iterator<E> get iterator;
  int get length;
  E get first;
  E get last;
  E get single;
  E get firstOrNull;
  E get lastOrNull;
  E get singleOrNull;
  Iterable<E> get nonNulls;
  Iterable<(int, E)> get indexed;
  E elementAt(int index);
  void forEach(void Function(E) f);
  Iterable<T> map<T>(T Function(E) f);
  Iterable<T> expand<T>(Iterable<T> Function(E) f);
  Iterable<E> where(bool Function(E) f);
  Iterable<T> whereType<T>();
  Iterable<T> cast<T>();
  bool any(bool Function(E) f);
  bool every(bool Function(E) f);
  E firstWhere(bool Function(E) f, {E Function() orElse});
  E lastWhere(bool Function(E) f, {E Function() orElse});
  E singleWhere(bool Function(E) f, {E Function() orElse});
  E reduce(E Function(E, E) f);
  T fold<T>(T first, T Function(T, E) f);
  Iterable<E> take(int count);
  Iterable<E> skip(int count);
  Iterable<E> takeWhile(bool Function(E) f);
  Iterable<E> skipWhile(bool Function(E) f);
  Iterable<E> followedBy(Iterable<E> other);
  String join([String separator]);
  List<E> toList({bool growable});
  Set<E> toSet();
  // From package:collection, which most projects use.
  E firstWhereOrNull(bool Function(E) f);
  E lastWhereOrNull(bool Function(E) f);
  E singleWhereOrNull(bool Function(E) f);
  Iterable<E> whereNot(bool Function(E) f);
  List<E> sorted([int Function(E, E) f]);
  List<E> sortedBy<K>(K Function(E) f);
}
class List<E> extends Iterable<E> {
  List.of(Iterable<E> items);
  List.from(Iterable<E> items);
  List.unmodifiable(Iterable<E> items);
  List.filled(int length, E item);
  List.generate(int length, E Function(int) f);
  E operator [](int index);
  List<E> operator +(List<E> other);
  Iterable<E> get reversed;
  void add(E item);
  E removeAt(int index);
  E removeLast();
  void removeWhere(bool Function(E) f);
  void retainWhere(bool Function(E) f);
  int indexWhere(bool Function(E) f);
  void sort([int Function(E, E) f]);
  List<E> sublist(int start, [int end]);
  Map<int, E> asMap();
}
class Set<E> extends Iterable<E> {
  Set.of(Iterable<E> items);
  Set.from(Iterable<E> items);
  bool add(E item);
  void removeWhere(bool Function(E) f);
  Set<E> union(Set<E> other);
  Set<E> difference(Set<Object> other);
  Set<E> intersection(Set<Object> other);
}
class Queue<E> extends Iterable<E> {
  Queue.of(Iterable<E> items);
  E removeFirst();
  E removeLast();
}
class MapEntry<K, V> {
  MapEntry(K key, V value);
  K get key;
  V get value;
}
class Map<K, V> {
  Map.of(Map<K, V> other);
  Map.from(Map<K, V> other);
  Map.unmodifiable(Map<K, V> other);
  Map.fromIterables(Iterable<K> keys, Iterable<V> values);
  Map.fromEntries(Iterable<MapEntry<K, V>> entries);
  V operator [](Object key);
  Iterable<K> get keys;
  Iterable<V> get values;
  Iterable<MapEntry<K, V>> get entries;
  V putIfAbsent(K key, V Function() f);
  V update(K key, V Function(V) f, {V Function() ifAbsent});
  V remove(Object key);
  void removeWhere(bool Function(K, V) f);
  void forEach(void Function(K, V) f);
  Map<L, W> map<L, W>(MapEntry<L, W> Function(K, V) f);
}
class UnmodifiableListView<E> extends List<E> {
  UnmodifiableListView(Iterable<E> items);
}
class UnmodifiableMapView<K, V> extends Map<K, V> {
  UnmodifiableMapView(Map<K, V> other);
}
class Future<T> {
  Future(T Function() f);
  Future.sync(T Function() f);
  Future.value([T value]);
  static Future<List<U>> wait<U>(Iterable<Future<U>> futures);
  Future<R> then<R>(R Function(T) f, {Object onError});
  Future<T> catchError(Object f);
  Future<T> whenComplete(void Function() f);
  Future<T> timeout(Object limit);
}
class Completer<T> {
  Future<T> get future;
}
class Stream<T> {
  Future<T> get first;
  Future<T> get last;
  void listen(void Function(T) f);
  Future<void> forEach(void Function(T) f);
  Stream<R> map<R>(R Function(T) f);
  Stream<T> where(bool Function(T) f);
  Future<List<T>> toList();
}
class StreamController<T> {
  Stream<T> get stream;
}
// From Flutter.
void testWidgets(String title, void Function(WidgetTester) body);
class State<T> {
  T get widget;
}
