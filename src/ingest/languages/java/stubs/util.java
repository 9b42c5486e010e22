package java.util;

import java.util.function.*;
import java.util.stream.*;

interface Iterator<E> { E next(); boolean hasNext(); default void forEachRemaining(Consumer<E> action); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); boolean hasMoreElements(); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object item); boolean add(E item); boolean addAll(Collection<E> items); boolean removeIf(Predicate<E> test);
  Stream<E> stream(); Stream<E> parallelStream(); Object[] toArray(); <T> T[] toArray(T[] array);
}
interface List<E> extends Collection<E> {
  static <T> List<T> of(T... items); static <T> List<T> copyOf(Collection<T> items);
  E get(int index); E set(int index, E item); E remove(int index); boolean remove(Object item); E getFirst(); E getLast(); E removeFirst(); E removeLast();
  int indexOf(Object item); int lastIndexOf(Object item); List<E> subList(int from, int to); List<E> reversed(); ListIterator<E> listIterator(int... index);
  void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items); static <T> Set<T> copyOf(Collection<T> items); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E floor(E item); E ceiling(E item); E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E poll(); E peek(); E remove(); E element(); }
interface Deque<E> extends Queue<E> {
  E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); Iterator<E> descendingIterator();
}
interface Map<K, V> {
  static <K, V> Map<K, V> of(K key, V value, Object... more); static <K, V> Map<K, V> copyOf(Map<K, V> entries); static <K, V> Entry<K, V> entry(K key, V value);
  interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
  V get(Object key); V getOrDefault(Object key, V fallback); V put(K key, V value); V putIfAbsent(K key, V value); V remove(Object key);
  V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> make); V compute(K key, BiFunction<K, V, V> make);
  V merge(K key, V value, BiFunction<V, V, V> join); void forEach(BiConsumer<K, V> action);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); int size(); boolean isEmpty(); boolean containsKey(Object key);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> { Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K key); Entry<K, V> ceilingEntry(K key); }

class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> implements List<E> {}
class AbstractSet<E> implements Set<E> {}
class AbstractMap<K, V> implements Map<K, V> {}
class ArrayList<E> extends AbstractList<E> { ArrayList(Collection<E> items) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E> { LinkedList(Collection<E> items) {} }
class Vector<E> extends AbstractList<E> { E elementAt(int index); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E pop(); E peek(); E push(E item); }
class ArrayDeque<E> implements Deque<E> { ArrayDeque(Collection<E> items) {} }
class PriorityQueue<E> implements Queue<E> { PriorityQueue(Comparator<E> order) {} }
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> items) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> items) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E> { TreeSet(Comparator<E> order) {} }
class EnumSet<E> extends AbstractSet<E> { static <T> EnumSet<T> of(T... items); static <T> EnumSet<T> allOf(Class<T> type); }
class HashMap<K, V> extends AbstractMap<K, V> { HashMap(Map<K, V> entries) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> { LinkedHashMap(Map<K, V> entries) {} }
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {} class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> {} class Hashtable<K, V> extends AbstractMap<K, V> {}
class Properties extends Hashtable<Object, Object> { String getProperty(String... key); }
class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> type, Object... loader); }

interface Comparator<T> {
  int compare(T first, T second);
  static <T, U> Comparator<T> comparing(Function<T, U> key, Object... order); static <T> Comparator<T> comparingInt(ToIntFunction<T> key);
  static <T> Comparator<T> comparingLong(ToLongFunction<T> key); static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key);
  default <U> Comparator<T> thenComparing(Function<T, U> key, Object... order); default Comparator<T> reversed();
}
class Optional<T> {
  static <T> Optional<T> of(T value); static <T> Optional<T> ofNullable(T value); static <T> Optional<T> empty();
  T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(Object... error); boolean isPresent(); boolean isEmpty(); Stream<T> stream();
  <U> Optional<U> map(Function<T, U> change); <U> Optional<U> flatMap(Function<T, Optional<U>> change); Optional<T> filter(Predicate<T> test);
  Optional<T> or(Supplier<Optional<T>> other); void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
}
class Objects { static <T> T requireNonNull(T value, Object... message); static <T> T requireNonNullElse(T value, T other); static String toString(Object... value); static boolean equals(Object a, Object b); }
class Arrays {
  static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <T> T copyOf(T items, int length); static <T> T copyOfRange(T items, int from, int to);
  static <T> void sort(T[] items, Comparator<T> order); static String toString(Object items);
}
class Collections {
  static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <T> List<T> nCopies(int count, T item);
  static <T> List<T> singletonList(T item); static <T> Set<T> singleton(T item); static <K, V> Map<K, V> singletonMap(K key, V value);
  static <T> List<T> unmodifiableList(List<T> items); static <T> Set<T> unmodifiableSet(Set<T> items); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> entries);
  static <T> Collection<T> unmodifiableCollection(Collection<T> items); static <T> List<T> synchronizedList(List<T> items); static <T> List<T> list(Enumeration<T> items);
  static <T> void sort(List<T> items, Comparator<T> order); static <T> T max(Collection<T> items, Object... order); static <T> T min(Collection<T> items, Object... order);
}
