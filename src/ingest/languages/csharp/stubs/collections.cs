using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Threading.Tasks;

namespace System.Collections {
  interface IEnumerable { IEnumerator GetEnumerator(); }
  interface IEnumerator { object Current { get; } bool MoveNext(); }
  interface ICollection : IEnumerable { int Count { get; } void CopyTo(Array target, int index); }
  interface IList : ICollection { object this[int index] { get; } int Add(object item); bool Contains(object item); int IndexOf(object item); }
  interface IDictionary : ICollection { object this[object key] { get; } ICollection Keys { get; } ICollection Values { get; } IDictionaryEnumerator GetEnumerator(); }
  interface IDictionaryEnumerator : IEnumerator { DictionaryEntry Entry { get; } object Key { get; } object Value { get; } }
  interface IComparer { }
  interface IEqualityComparer { }
  struct DictionaryEntry { object Key, Value; }
  class ArrayList : IList { }
  class Hashtable : IDictionary { }
}

namespace System.Collections.Generic {
  interface IEnumerable<out T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
  interface IEnumerator<out T> : IEnumerator, IDisposable { T Current { get; } }
  interface IAsyncEnumerable<out T> { IAsyncEnumerator<T> GetAsyncEnumerator(Threading.CancellationToken token = default); }
  interface IAsyncEnumerator<out T> : IAsyncDisposable { T Current { get; } ValueTask<bool> MoveNextAsync(); }
  interface IReadOnlyCollection<out T> : IEnumerable<T> { int Count { get; } }
  interface IReadOnlyList<out T> : IReadOnlyCollection<T> { T this[int index] { get; } }
  interface IReadOnlySet<T> : IReadOnlyCollection<T> { bool Contains(T item); }
  interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Remove(T item); bool Contains(T item); void Clear(); void CopyTo(T[] target, int index); }
  interface IList<T> : ICollection<T> { T this[int index] { get; } int IndexOf(T item); void Insert(int index, T item); void RemoveAt(int index); }
  interface ISet<T> : ICollection<T> { bool Add(T item); void UnionWith(IEnumerable<T> other); }
  interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool ContainsKey(K key); bool TryGetValue(K key, out V value);
  }
  interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> {
    V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } void Add(K key, V value); bool Remove(K key); bool ContainsKey(K key); bool TryGetValue(K key, out V value);
  }
  interface IComparer<in T> { int Compare(T a, T b); }
  interface IEqualityComparer<in T> { bool Equals(T a, T b); int GetHashCode(T value); }
  class Comparer<T> : IComparer<T>, IComparer { static Comparer<T> Default; static Comparer<T> Create(Comparison<T> compare); }
  class EqualityComparer<T> : IEqualityComparer<T>, IEqualityComparer { static EqualityComparer<T> Default; }
  struct KeyValuePair<K, V> { KeyValuePair(K key, V value); K Key { get; } V Value { get; } void Deconstruct(out K key, out V value); }
  static class KeyValuePair { static KeyValuePair<K, V> Create<K, V>(K key, V value); }
  class KeyNotFoundException : SystemException { }

  class List<T> : IList<T>, IReadOnlyList<T>, IList {
    T this[int index] { get; } void Add(T item); void AddRange(IEnumerable<T> items); T[] ToArray(); List<T> GetRange(int start, int count); ReadOnlyCollection<T> AsReadOnly(); void Reverse();
    T Find(Predicate<T> test); T FindLast(Predicate<T> test); List<T> FindAll(Predicate<T> test); int FindIndex(Predicate<T> test); bool Exists(Predicate<T> test); bool TrueForAll(Predicate<T> test);
    int RemoveAll(Predicate<T> test); void ForEach(Action<T> action); List<R> ConvertAll<R>(Converter<T, R> convert); void Sort(Comparison<T> compare); void Sort(IComparer<T> comparer = null);
  }
  class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {
    V this[K key] { get; } IEnumerator<KeyValuePair<K, V>> GetEnumerator(); bool TryAdd(K key, V value); bool Remove(K key, out V value); IEqualityComparer<K> Comparer { get; }
  }
  class SortedDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { }
  class SortedList<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { IList<K> Keys { get; } IList<V> Values { get; } }
  class HashSet<T> : ISet<T>, IReadOnlySet<T> { int RemoveWhere(Predicate<T> test); bool TryGetValue(T item, out T found); }
  class SortedSet<T> : ISet<T>, IReadOnlySet<T> { T Min { get; } T Max { get; } }
  class Queue<T> : IReadOnlyCollection<T>, ICollection { void Enqueue(T item); T Dequeue(); T Peek(); bool TryDequeue(out T item); bool TryPeek(out T item); }
  class Stack<T> : IReadOnlyCollection<T>, ICollection { void Push(T item); T Pop(); T Peek(); bool TryPop(out T item); bool TryPeek(out T item); }
  class PriorityQueue<T, P> { int Count { get; } void Enqueue(T item, P priority); T Dequeue(); T Peek(); bool TryDequeue(out T item, out P priority); }
  class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T> { LinkedListNode<T> First, Last; LinkedListNode<T> AddFirst(T item); LinkedListNode<T> AddLast(T item); LinkedListNode<T> Find(T item); }
  class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
  static class CollectionExtensions { static V GetValueOrDefault<K, V>(this IReadOnlyDictionary<K, V> map, K key, V fallback = default); }
}

namespace System.Collections.ObjectModel {
  class Collection<T> : IList<T>, IReadOnlyList<T>, IList { T this[int index] { get; } void Add(T item); protected IList<T> Items { get; } }
  class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, IList { T this[int index] { get; } }
  class ObservableCollection<T> : Collection<T> { }
  class KeyedCollection<K, T> : Collection<T> { T this[K key] { get; } bool Contains(K key); bool Remove(K key); bool TryGetValue(K key, out T item); protected IDictionary<K, T> Dictionary { get; } }
  class ReadOnlyDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { }
}

namespace System.Collections.Concurrent {
  class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {
    bool TryAdd(K key, V value); bool TryRemove(K key, out V value); V GetOrAdd(K key, Func<K, V> create); V GetOrAdd(K key, V value); V GetOrAdd<A>(K key, Func<K, A, V> create, A argument);
    V AddOrUpdate(K key, Func<K, V> create, Func<K, V, V> update); V AddOrUpdate(K key, V value, Func<K, V, V> update);
  }
  class ConcurrentQueue<T> : IReadOnlyCollection<T> { void Enqueue(T item); bool TryDequeue(out T item); bool TryPeek(out T item); }
  class ConcurrentStack<T> : IReadOnlyCollection<T> { void Push(T item); bool TryPop(out T item); bool TryPeek(out T item); }
  class ConcurrentBag<T> : IReadOnlyCollection<T> { void Add(T item); bool TryTake(out T item); }
  class BlockingCollection<T> : IReadOnlyCollection<T> { void Add(T item); T Take(params object[] options); bool TryTake(out T item, params object[] options); IEnumerable<T> GetConsumingEnumerable(params object[] options); }
}

namespace System.Collections.Immutable {
  interface __Persistent<T, TSelf> { static TSelf Empty; TSelf Add(T item); TSelf AddRange(IEnumerable<T> items); TSelf Remove(T item); }
  interface IImmutableList<T> : IReadOnlyList<T> { }
  struct ImmutableArray<T> : IImmutableList<T>, __Persistent<T, ImmutableArray<T>> { int Length { get; } }
  class ImmutableList<T> : IImmutableList<T>, __Persistent<T, ImmutableList<T>> { }
  class ImmutableHashSet<T> : IReadOnlySet<T>, __Persistent<T, ImmutableHashSet<T>> { }
  class ImmutableDictionary<K, V> : IReadOnlyDictionary<K, V> { static ImmutableDictionary<K, V> Empty; ImmutableDictionary<K, V> Add(K key, V value); ImmutableDictionary<K, V> SetItem(K key, V value); ImmutableDictionary<K, V> Remove(K key); }
  static class ImmutableArray { static ImmutableArray<T> Create<T>(params T[] items); static ImmutableArray<T> ToImmutableArray<T>(this IEnumerable<T> items); }
  static class ImmutableList { static ImmutableList<T> Create<T>(params T[] items); static ImmutableList<T> ToImmutableList<T>(this IEnumerable<T> items); }
  static class ImmutableHashSet { static ImmutableHashSet<T> ToImmutableHashSet<T>(this IEnumerable<T> items); }
}
