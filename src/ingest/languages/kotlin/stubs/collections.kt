package kotlin

typealias List<T> = java.util.List<T>
typealias MutableList<T> = java.util.List<T>
typealias Set<T> = java.util.Set<T>
typealias MutableSet<T> = java.util.Set<T>
typealias Collection<T> = java.util.Collection<T>
typealias MutableCollection<T> = java.util.Collection<T>
typealias Iterator<T> = java.util.Iterator<T>
typealias MutableIterator<T> = java.util.Iterator<T>
typealias ArrayList<T> = java.util.ArrayList<T>
typealias ArrayDeque<T> = java.util.ArrayDeque<T>
typealias HashSet<T> = java.util.HashSet<T>
typealias LinkedHashSet<T> = java.util.LinkedHashSet<T>
typealias Comparator<T> = java.util.Comparator<T>
typealias Map<K, V> = java.util.Map<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
// A sequence has nearly the operations of an iterable, and gives them the same types of element.
interface Sequence<T> : Iterable<T>
data class IndexedValue<T>(val index: Int, val value: T)

fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> emptyList(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): ArrayList<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> hashSetOf(vararg items: T): Set<T>
fun <T> emptySet(vararg items: T): Set<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T> emptyArray(vararg items: T): Array<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Sequence<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(vararg pairs: Pair<K, V>): Map<K, V>
fun <T> List(size: Int, make: (Int) -> T): List<T>
fun <T> MutableList(size: Int, make: (Int) -> T): MutableList<T>
fun <T> Array(size: Int, make: (Int) -> T): Array<T>
fun <T> buildList(block: List<T>.() -> Unit): List<T>

fun <T> Iterable<T>.forEach(action: (T) -> Unit): Unit
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit): Unit
fun <T> Iterable<T>.filter(test: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNot(test: (T) -> Any): List<T>
fun <T> Iterable<T>.takeWhile(test: (T) -> Any): List<T>
fun <T> Iterable<T>.dropWhile(test: (T) -> Any): List<T>
fun <T> Iterable<T>.onEach(test: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedBy(test: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(test: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(test: (T) -> Any): List<T>
fun <T> Iterable<T>.first(test: (T) -> Any = 0): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Any = 0): T
fun <T> Iterable<T>.last(test: (T) -> Any = 0): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Any = 0): T
fun <T> Iterable<T>.single(test: (T) -> Any = 0): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Any = 0): T
fun <T> Iterable<T>.find(test: (T) -> Any = 0): T
fun <T> Iterable<T>.findLast(test: (T) -> Any = 0): T
fun <T> Iterable<T>.maxBy(test: (T) -> Any = 0): T
fun <T> Iterable<T>.minBy(test: (T) -> Any = 0): T
fun <T> Iterable<T>.maxByOrNull(test: (T) -> Any = 0): T
fun <T> Iterable<T>.minByOrNull(test: (T) -> Any = 0): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = 0): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean = 0): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = 0): Boolean
fun <T> Iterable<T>.count(test: (T) -> Any = 0): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Any = 0): Int
fun <T> Iterable<T>.indexOfLast(test: (T) -> Any = 0): Int
fun <T> Iterable<T>.sumOf(test: (T) -> Any = 0): Int
fun <T> Iterable<T>.toList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.toMutableList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T> Iterable<T>.asIterable(): Iterable<T>
fun <T> Iterable<T>.asList(vararg arguments: Any): List<T>
fun <T> Iterable<T>.filterNotNull(vararg arguments: Any): List<T>
fun <T> Iterable<T>.distinct(vararg arguments: Any): List<T>
fun <T> Iterable<T>.reversed(vararg arguments: Any): List<T>
fun <T> Iterable<T>.sorted(vararg arguments: Any): List<T>
fun <T> Iterable<T>.sortedWith(vararg arguments: Any): List<T>
fun <T> Iterable<T>.shuffled(vararg arguments: Any): List<T>
fun <T> Iterable<T>.take(vararg arguments: Any): List<T>
fun <T> Iterable<T>.takeLast(vararg arguments: Any): List<T>
fun <T> Iterable<T>.drop(vararg arguments: Any): List<T>
fun <T> Iterable<T>.dropLast(vararg arguments: Any): List<T>
fun <T> Iterable<T>.plus(vararg arguments: Any): List<T>
fun <T> Iterable<T>.minus(vararg arguments: Any): List<T>
fun <T> Iterable<T>.orEmpty(vararg arguments: Any): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.get(index: Int = 0): T
fun <T> Iterable<T>.getOrNull(index: Int = 0): T
fun <T> Iterable<T>.elementAt(index: Int = 0): T
fun <T> Iterable<T>.random(index: Int = 0): T
fun <T> Iterable<T>.removeAt(index: Int = 0): T
fun <T> Iterable<T>.component1(index: Int = 0): T
fun <T> Iterable<T>.component2(index: Int = 0): T
fun <T> Iterable<T>.component3(index: Int = 0): T
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.firstNotNullOfOrNull(change: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(change: (T) -> R): R
fun <T, R> Iterable<T>.minOf(change: (T) -> R): R
fun <T, R> Iterable<T>.fold(initial: R, step: (R, T) -> R): R
fun <T> Iterable<T>.reduce(step: (T, T) -> T): T
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(pair: (T) -> Pair<K, V>): Map<K, V>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.joinToString(separator: Any = 0, prefix: Any = 0, postfix: Any = 0, transform: (T) -> Any = 0): String
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterator<T>.iterator(): Iterator<T>
val <T> Array<T>.size: Int

typealias MapEntry<K, V> = java.util.Map.Entry<K, V>
val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.entries: Set<MapEntry<K, V>>
fun <K, V> MapEntry<K, V>.component1(): K
fun <K, V> MapEntry<K, V>.component2(): V
fun <K, V> Map<K, V>.iterator(): Iterator<MapEntry<K, V>>
fun <K, V> Map<K, V>.forEach(action: (MapEntry<K, V>) -> Unit): Unit
fun <K, V> Map<K, V>.getValue(key: K, otherwise: () -> V = 0): V
fun <K, V> Map<K, V>.getOrPut(key: K, otherwise: () -> V = 0): V
fun <K, V> Map<K, V>.getOrElse(key: K, otherwise: () -> V = 0): V
fun <K, V> Map<K, V>.filter(test: (MapEntry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(test: (V) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.toMap(vararg arguments: Any): Map<K, V>
fun <K, V> Map<K, V>.toMutableMap(vararg arguments: Any): Map<K, V>
fun <K, V> Map<K, V>.plus(vararg arguments: Any): Map<K, V>
fun <K, V> Map<K, V>.minus(vararg arguments: Any): Map<K, V>
fun <K, V, R> Map<K, V>.map(change: (MapEntry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapNotNull(change: (MapEntry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapValues(change: (MapEntry<K, V>) -> R): Map<K, R>
