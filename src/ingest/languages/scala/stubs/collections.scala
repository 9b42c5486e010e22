// The collections. `Same[B]` stands for a collection of the receiver's own sort.
package scala

trait Same[A] extends Iterable[A]
trait Iterable[A] {
  def head: A
  def last: A
  def max: A
  def min: A
  def sum: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def size: Int
  def length: Int
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def tail: Same[A]
  def init: Same[A]
  def reverse: Same[A]
  def distinct: Same[A]
  def sorted: Same[A]
  def view: Same[A]
  def filter(test: A => Any): Same[A]
  def filterNot(test: A => Any): Same[A]
  def withFilter(test: A => Any): Same[A]
  def takeWhile(test: A => Any): Same[A]
  def dropWhile(test: A => Any): Same[A]
  def sortBy(test: A => Any): Same[A]
  def distinctBy(test: A => Any): Same[A]
  def tapEach(test: A => Any): Same[A]
  def take(other: Any): Same[A]
  def drop(other: Any): Same[A]
  def takeRight(other: Any): Same[A]
  def dropRight(other: Any): Same[A]
  def ++(other: Any): Same[A]
  def ++:(other: Any): Same[A]
  def +:(other: Any): Same[A]
  def :+(other: Any): Same[A]
  def +(other: Any): Same[A]
  def -(other: Any): Same[A]
  def --(other: Any): Same[A]
  def +=(other: Any): Same[A]
  def ++=(other: Any): Same[A]
  def -=(other: Any): Same[A]
  def diff(other: Any): Same[A]
  def intersect(other: Any): Same[A]
  def appended(other: Any): Same[A]
  def prepended(other: Any): Same[A]
  def concat(other: Any): Same[A]
  def exists(test: A => Boolean): Boolean
  def forall(test: A => Boolean): Boolean
  def count(test: A => Boolean): Int
  def indexWhere(test: A => Boolean): Int
  def maxBy(key: A => Any): A
  def minBy(key: A => Any): A
  def map[B](change: A => B): Same[B]
  def collect[B](change: A => B): Same[B]
  def foldLeft[B](initial: B)(step: (B, A) => B): B
  def fold[B](initial: B)(step: (B, A) => B): B
  def reduce(step: (A, A) => A): A
  def reduceLeft(step: (A, A) => A): A
  def partition(test: A => Boolean): (Seq[A], Seq[A])
  def span(test: A => Boolean): (Seq[A], Seq[A])
  def toList: List[A]
  def toSeq: Seq[A]
  def toSet: Set[A]
  def toVector: Vector[A]
  def toArray: Array[A]
  def toIndexedSeq: IndexedSeq[A]
  def flatMap[B](change: A => Iterable[B]): Same[B]
  def collectFirst[B](change: A => B): Option[B]
  def foreach(action: A => Any): Unit
  def find(test: A => Boolean): Option[A]
  def contains(element: Any): Boolean
  def foldRight[B](initial: B)(step: (A, B) => B): B
  def sortWith(test: (A, A) => Boolean): Same[A]
  def groupBy[K](key: A => K): Map[K, Seq[A]]
  def grouped(size: Int): Iterator[Seq[A]]
  def zip[B](other: Iterable[B]): Same[(A, B)]
  def zipWithIndex: Same[(A, Int)]
  def to(factory: Any): Iterable[A]
  def iterator: Iterator[A]
  def mkString: String
  def mkString(parts: String*): String
}
implicit class PairOps[K, V](pairs: Iterable[(K, V)]) { def toMap: Map[K, V] }
implicit class NestedOps[A](nested: Iterable[Iterable[A]]) { def flatten: Seq[A] }

trait Iterator[A] extends Iterable[A] { def next(): A }
trait Seq[A] extends Iterable[A] {
  def apply(index: Int): A
  def lift(index: Int): Option[A]
  def updated(index: Int, element: A): Same[A]
}
trait IndexedSeq[A] extends Seq[A]
class Vector[A] extends IndexedSeq[A]
class Array[A] extends Seq[A]
class LazyList[A] extends Seq[A]
class List[A] extends Seq[A] {
  def ::[B](element: B): List[B]
  def :::[B](elements: List[B]): List[B]
}
case class ::[A](head: A, next: List[A]) extends List[A]
object Nil extends List[Nothing]
object +: { def unapply[A](elements: Iterable[A]): Option[(A, Seq[A])] }
object :+ { def unapply[A](elements: Iterable[A]): Option[(Seq[A], A)] }
trait Set[A] extends Iterable[A]
trait Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def remove(key: K): Option[V]
  def getOrElse(key: K, otherwise: Any): V
  def getOrElseUpdate(key: K, otherwise: V): V
  def updated(key: K, value: V): Map[K, V]
  def withDefaultValue(value: V): Map[K, V]
  def foreachEntry(action: (K, V) => Any): Unit
  def keys: Iterable[K]
  def keySet: Set[K]
  def values: Iterable[V]
  def valuesIterator: Iterator[V]
  def mapValues[W](change: V => W): Map[K, W]
}

trait Factory {
  def apply[A](elements: A*): Same[A]
  def empty[A]: Same[A]
  def from[A](elements: Iterable[A]): Same[A]
  def continually[A](element: A): Same[A]
  def fill[A](size: Int)(element: A): Seq[A]
  def tabulate[A](size: Int)(make: Int => A): Seq[A]
  def unapplySeq[A](elements: Iterable[A]): Seq[A]
}
trait MapFactory {
  def apply[K, V](pairs: (K, V)*): Same[(K, V)]
  def empty[K, V]: Same[(K, V)]
}
object Iterable extends Factory
object Iterator extends Factory
object Seq extends Factory
object IndexedSeq extends Factory
object Vector extends Factory
object Array extends Factory
object LazyList extends Factory
object List extends Factory
object Set extends Factory
object Map extends MapFactory

package collection {
  type Seq[A] = scala.Seq[A]
  type Set[A] = scala.Set[A]
  type Map[K, V] = scala.Map[K, V]

  package immutable {
    type Seq[A] = scala.Seq[A]
    class Queue[A] extends scala.Seq[A]
    object Queue extends Factory
  }

  package mutable {
    class Buffer[A] extends Seq[A]
    object Buffer extends Factory
    class ArrayBuffer[A] extends Buffer[A]
    object ArrayBuffer extends Factory
    class ListBuffer[A] extends Buffer[A]
    object ListBuffer extends Factory
    class Queue[A] extends Seq[A]
    object Queue extends Factory
    class Set[A] extends scala.Set[A]
    object Set extends Factory
    class HashSet[A] extends Set[A]
    object HashSet extends Factory
    class Map[K, V] extends scala.Map[K, V]
    object Map extends MapFactory
    class HashMap[K, V] extends Map[K, V]
    object HashMap extends MapFactory
    class LinkedHashMap[K, V] extends Map[K, V]
    object LinkedHashMap extends MapFactory
  }
}

package jdk {
  object CollectionConverters {
    implicit class FromJava[A](elements: java.lang.Iterable[A]) { def asScala: Seq[A] }
    implicit class FromJavaIterator[A](elements: java.util.Iterator[A]) { def asScala: Iterator[A] }
    implicit class FromJavaMap[K, V](pairs: java.util.Map[K, V]) { def asScala: Map[K, V] }
    implicit class ToJava[A](elements: Seq[A]) { def asJava: java.util.List[A] }
    implicit class ToJavaMap[K, V](pairs: Map[K, V]) { def asJava: java.util.Map[K, V] }
  }
}
