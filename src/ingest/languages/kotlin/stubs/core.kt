package kotlin

typealias Any = java.lang.Object
typealias Int = java.lang.Integer
typealias Char = java.lang.Character
typealias Array<T> = java.lang.`$Array`<T>
typealias IntArray = Array<Int>
typealias LongArray = Array<Long>
typealias ByteArray = Array<Byte>
typealias CharArray = Array<Char>
typealias IntRange = Iterable<Int>
object Unit
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
interface Lazy<T> { val value: T }
class Result<T> {
  fun getOrNull(): T
  fun getOrThrow(): T
  fun exceptionOrNull(): Throwable
  fun <R> map(change: (T) -> R): Result<R>
  fun onSuccess(action: (T) -> Unit): Result<T>
  fun onFailure(action: (Throwable) -> Unit): Result<T>
  fun getOrElse(otherwise: (Throwable) -> T): T
  fun <R> fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
}

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <A, B> A.to(that: B): Pair<A, B>
fun <T> T.toString(): String
val <T> T.javaClass: Class<T>
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <R> synchronized(lock: Any, block: () -> R): R
fun <R> java.util.concurrent.locks.Lock.withLock(block: () -> R): R
fun repeat(times: Int, action: (Int) -> Unit): Unit
fun <T> lazy(mode: Any = 0, initializer: () -> T): Lazy<T>
fun <T> Lazy<T>.getValue(owner: Any, property: Any): T
fun <T> requireNotNull(value: T, message: () -> Any = 0): T
fun <T> checkNotNull(value: T, message: () -> Any = 0): T
fun require(value: Boolean, message: () -> Any = 0): Unit
fun check(value: Boolean, message: () -> Any = 0): Unit
fun error(message: Any): Nothing
fun <T> maxOf(vararg values: T): T
fun <T> minOf(vararg values: T): T
fun buildString(capacity: Int = 0, block: StringBuilder.() -> Unit): String

fun String.plus(other: Any): String
val CharSequence.length: Int
fun CharSequence.get(index: Int): Char
val Char.code: Int
fun Number.toByte(): Byte
fun Number.toChar(): Char
fun String.toByteArray(charset: Any = 0): ByteArray
fun CharSequence.lines(): List<String>
fun CharSequence.split(vararg delimiters: Any): List<String>
fun String.trimIndent(vararg arguments: Any): String
fun String.trimMargin(vararg arguments: Any): String
fun String.trimStart(vararg arguments: Any): String
fun String.trimEnd(vararg arguments: Any): String
fun String.lowercase(vararg arguments: Any): String
fun String.uppercase(vararg arguments: Any): String
fun String.removePrefix(vararg arguments: Any): String
fun String.removeSuffix(vararg arguments: Any): String
fun String.substringBefore(vararg arguments: Any): String
fun String.substringAfter(vararg arguments: Any): String
fun String.substringBeforeLast(vararg arguments: Any): String
fun String.substringAfterLast(vararg arguments: Any): String
fun String.padStart(vararg arguments: Any): String
fun String.padEnd(vararg arguments: Any): String
fun String.take(vararg arguments: Any): String
fun String.drop(vararg arguments: Any): String
fun String.orEmpty(vararg arguments: Any): String
fun <T : Number> T.plus(other: Any): T
fun <T : Number> T.minus(other: Any): T
fun <T : Number> T.times(other: Any): T
fun <T : Number> T.div(other: Any): T
fun <T : Number> T.rem(other: Any): T
fun <T : Number> T.coerceAtLeast(other: Any): T
fun <T : Number> T.coerceAtMost(other: Any): T
fun <T : Number> T.and(other: Any): T
fun <T : Number> T.or(other: Any): T
fun <T : Number> T.xor(other: Any): T
fun <T : Number> T.shl(other: Any): T
fun <T : Number> T.shr(other: Any): T
fun <T : Number> T.rangeTo(other: Any): Iterable<T>
fun <T : Number> T.until(other: Any): Iterable<T>
fun <T : Number> T.downTo(other: Any): Iterable<T>
fun Number.toInt(): Int
fun String.toInt(): Int
fun Number.toLong(): Long
fun String.toLong(): Long
fun Number.toDouble(): Double
fun String.toDouble(): Double
fun Number.toFloat(): Float
fun String.toFloat(): Float
