package java.util.stream;

import java.util.*;
import java.util.function.*;

interface Stream<T> extends AutoCloseable {
  static <T> Stream<T> of(T... items); static <T> Stream<T> concat(Stream<T> first, Stream<T> second); static <T> Stream<T> generate(Supplier<T> make);
  Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test); Stream<T> peek(Consumer<T> action);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  IntStream mapToInt(ToIntFunction<T> change); LongStream mapToLong(ToLongFunction<T> change); DoubleStream mapToDouble(ToDoubleFunction<T> change);
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> parallel(); Stream<T> limit(long count); Stream<T> skip(long count);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); long count(); Iterator<T> iterator(); List<T> toList(); T[] toArray(Object... make);
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T first, BinaryOperator<T> join);
  <R, A> R collect(Collector<T, A, R> collector);
  List<T> collect($ToList collector); Set<T> collect($ToSet collector); <K> Map<K, List<T>> collect($Grouping<T, K> collector);
}
interface IntStream { static IntStream range(int from, int to); static IntStream rangeClosed(int from, int to); <R> Stream<R> mapToObj(IntFunction<R> change); int sum(); }
interface Collector<T, A, R> {}
// These collectors learn their element type only from the stream that they are passed to.
class $ToList {} class $ToSet {} class $Grouping<T, K> {}
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> items, boolean parallel); }
class Collectors {
  static $ToList toList(); static $ToList toUnmodifiableList();
  static $ToSet toSet(); static $ToSet toUnmodifiableSet(); static $ToList toCollection(Object make);
  static <T> Collector<T, ?, String> joining(Object... separators);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... more);
  static <T, K> $Grouping<T, K> groupingBy(Function<T, K> key);
  static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, A, D> inner);
  static <T> $Grouping<T, Boolean> partitioningBy(Predicate<T> test);
  static <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> change, Collector<U, A, R> inner);
}
