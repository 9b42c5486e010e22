// The standard library, as far as it carries types through chains of calls. Predef's members stand in the package.
package scala

type Any = java.lang.Object
type AnyRef = java.lang.Object
type AnyVal = java.lang.Object
type Int = java.lang.Integer
type Char = java.lang.Character
type Function0[R] = () => R
type Function1[A, R] = A => R
type Function2[A, B, R] = (A, B) => R
class Unit
class StringContext
trait Product
trait PartialFunction[A, B] {
  def apply(value: A): B
  def lift: A => Option[B]
  def orElse(other: PartialFunction[A, B]): PartialFunction[A, B]
}

def classOf[T]: Class[T]
def implicitly[T]: T
def summon[T]: T
def identity[T](value: T): T
def locally[T](value: T): T

implicit class AnyOps[A](value: A) {
  def synchronized[T](body: T): T
  def isInstanceOf[T]: Boolean
}
implicit class IntOps(value: Int) {
  def to(end: Int): Seq[Int]
  def until(end: Int): Seq[Int]
}
implicit class NumberOps[N <: Number](value: N) {
  def toInt: Int
  def toLong: Long
  def toDouble: Double
  def max(other: Any): N
  def min(other: Any): N
}
implicit class StringOps(value: String) {
  def toInt: Int
  def toLong: Long
  def toDouble: Double
  def toBoolean: Boolean
  def nonEmpty: Boolean
  def stripMargin: String
  def stripPrefix(part: String): String
  def stripSuffix(part: String): String
  def take(count: Int): String
  def drop(count: Int): String
  def capitalize: String
  def linesIterator: Iterator[String]
}

class Option[A] extends Iterable[A] {
  def get: A
  def getOrElse[B](otherwise: B): A
  def orNull: A
  def orElse(other: Option[A]): Option[A]
  def isDefined: Boolean
  def fold[B](otherwise: B)(change: A => B): B
  def toRight[L](left: L): Either[L, A]
}
object Option {
  def apply[A](value: A): Option[A]
  def empty[A]: Option[A]
  def when[A](condition: Boolean)(value: A): Option[A]
}
case class Some[A](value: A) extends Option[A]
object None extends Option[Nothing]

class Either[L, R] {
  def map[B](change: R => B): Either[L, B]
  def flatMap[B](change: R => Either[L, B]): Either[L, B]
  def foreach(action: R => Any): Unit
  def fold[B](left: L => B, right: R => B): B
  def getOrElse(otherwise: Any): R
  def toOption: Option[R]
  def swap: Either[R, L]
}
case class Left[L, R](value: L) extends Either[L, R]
case class Right[L, R](value: R) extends Either[L, R]

package util {
  class Try[A] {
    def get: A
    def getOrElse(otherwise: Any): A
    def map[B](change: A => B): Try[B]
    def flatMap[B](change: A => Try[B]): Try[B]
    def foreach(action: A => Any): Unit
    def fold[B](failed: Throwable => B, change: A => B): B
    def recover(handler: Throwable => Any): Try[A]
    def recoverWith(handler: Throwable => Any): Try[A]
    def toOption: Option[A]
    def toEither: Either[Throwable, A]
  }
  object Try { def apply[A](value: A): Try[A] }
  case class Success[A](value: A) extends Try[A]
  case class Failure[A](exception: Throwable) extends Try[A]
  object Using {
    def apply[R, A](resource: R)(action: R => A): Try[A]
    def resource[R, A](resource: R)(action: R => A): A
  }

  package control {
    object NonFatal { def unapply(thrown: Throwable): Option[Throwable] }
  }
}

package concurrent {
  trait Future[A] {
    def map[B](change: A => B)(implicit context: Any): Future[B]
    def flatMap[B](change: A => Future[B])(implicit context: Any): Future[B]
    def filter(test: A => Boolean): Future[A]
    def foreach(action: A => Any): Unit
    def onComplete(action: util.Try[A] => Any): Unit
    def andThen(action: util.Try[A] => Any): Future[A]
    def recover(handler: Throwable => Any)(implicit context: Any): Future[A]
    def recoverWith(handler: Throwable => Any)(implicit context: Any): Future[A]
    def mapTo[B]: Future[B]
  }
  object Future {
    def apply[A](value: A)(implicit context: Any): Future[A]
    def successful[A](value: A): Future[A]
    def sequence[A](futures: Iterable[Future[A]]): Future[Seq[A]]
  }
  trait Promise[A] { def future: Future[A] }
  object Promise { def apply[A](): Promise[A] }
  object Await { def result[A](future: Future[A], limit: Any): A }

  package duration {
    class Duration
    class FiniteDuration extends Duration
    trait Units {
      def nanos: FiniteDuration
      def millis: FiniteDuration
      def millisecond: FiniteDuration
      def milliseconds: FiniteDuration
      def second: FiniteDuration
      def seconds: FiniteDuration
      def minute: FiniteDuration
      def minutes: FiniteDuration
      def hour: FiniteDuration
      def hours: FiniteDuration
      def day: FiniteDuration
      def days: FiniteDuration
    }
    implicit class DurationInt(value: Int) extends Units
    implicit class DurationLong(value: Long) extends Units
    implicit class DurationDouble(value: Double) extends Units
  }
}
