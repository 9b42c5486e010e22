using System.Collections;
using System.Collections.Generic;
using System.Linq.Expressions;

namespace System.Linq {
  interface IGrouping<out K, out T> : IEnumerable<T> { K Key { get; } }
  interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
  interface IOrderedEnumerable<out T> : IEnumerable<T> { }
  interface IQueryable : IEnumerable { }
  interface IQueryable<out T> : IEnumerable<T>, IQueryable { }
  interface IOrderedQueryable<out T> : IQueryable<T> { }

  static class Enumerable {
    static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> test);
    static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> test);
    static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> test);
    static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> test);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, R> map);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, int, R> map);
    static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> source, Func<T, IEnumerable<R>> map);
    static IEnumerable<R> SelectMany<T, U, R>(this IEnumerable<T> source, Func<T, IEnumerable<U>> map, Func<T, U, R> combine);
    static IOrderedEnumerable<T> OrderBy<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
    static IOrderedEnumerable<T> OrderByDescending<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
    static IOrderedEnumerable<T> ThenBy<T, K>(this IOrderedEnumerable<T> source, Func<T, K> key, object comparer = null);
    static IOrderedEnumerable<T> ThenByDescending<T, K>(this IOrderedEnumerable<T> source, Func<T, K> key, object comparer = null);
    static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> source, Func<T, K> key, IEqualityComparer<K> comparer = null);
    static IEnumerable<IGrouping<K, U>> GroupBy<T, K, U>(this IEnumerable<T> source, Func<T, K> key, Func<T, U> map);
    static IEnumerable<R> GroupBy<T, K, R>(this IEnumerable<T> source, Func<T, K> key, Func<K, IEnumerable<T>, R> combine);
    static IEnumerable<R> Join<T, U, K, R>(this IEnumerable<T> source, IEnumerable<U> other, Func<T, K> key, Func<U, K> otherKey, Func<T, U, R> combine);
    static IEnumerable<R> GroupJoin<T, U, K, R>(this IEnumerable<T> source, IEnumerable<U> other, Func<T, K> key, Func<U, K> otherKey, Func<T, IEnumerable<U>, R> combine);
    static IEnumerable<T> Skip<T>(this IEnumerable<T> source, int count);
    static IEnumerable<T> Take<T>(this IEnumerable<T> source, int count);
    static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, object comparer = null);
    static T First<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static T FirstOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static T Last<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static T LastOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static T Single<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static T SingleOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static bool Any<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static bool All<T>(this IEnumerable<T> source, Func<T, bool> test);
    static int Count<T>(this IEnumerable<T> source, Func<T, bool> test = null);
    static IEnumerable<T> Concat<T>(this IEnumerable<T> source, IEnumerable<T> other, object comparer = null);
    static IEnumerable<T> Union<T>(this IEnumerable<T> source, IEnumerable<T> other, object comparer = null);
    static IEnumerable<T> Intersect<T>(this IEnumerable<T> source, IEnumerable<T> other, object comparer = null);
    static IEnumerable<T> Except<T>(this IEnumerable<T> source, IEnumerable<T> other, object comparer = null);
    static IEnumerable<T> Append<T>(this IEnumerable<T> source, T item = default);
    static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, T item = default);
    static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, T item = default);
    static IEnumerable<T> Reverse<T>(this IEnumerable<T> source);
    static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source);
    static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, int count);
    static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, int count);
    static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source, object comparer = null);
    static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source, object comparer = null);
    static T Min<T>(this IEnumerable<T> source);
    static T Max<T>(this IEnumerable<T> source);
    static T Sum<T>(this IEnumerable<T> source);
    static R Min<T, R>(this IEnumerable<T> source, Func<T, R> map);
    static R Max<T, R>(this IEnumerable<T> source, Func<T, R> map);
    static R Sum<T, R>(this IEnumerable<T> source, Func<T, R> map);
    static T MinBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
    static T MaxBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
    static T ElementAt<T>(this IEnumerable<T> source, Index index);
    static T ElementAtOrDefault<T>(this IEnumerable<T> source, Index index);
    static double Average<T, R>(this IEnumerable<T> source, Func<T, R> map);
    static IEnumerable<T> DistinctBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
    static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> source, int size);
    static IEnumerable<(int Index, T Item)> Index<T>(this IEnumerable<T> source);
    static IEnumerable<(T First, U Second)> Zip<T, U>(this IEnumerable<T> source, IEnumerable<U> other);
    static IEnumerable<R> Zip<T, U, R>(this IEnumerable<T> source, IEnumerable<U> other, Func<T, U, R> combine);
    static T Aggregate<T>(this IEnumerable<T> source, Func<T, T, T> step);
    static A Aggregate<T, A>(this IEnumerable<T> source, A seed, Func<A, T, A> step);
    static bool Contains<T>(this IEnumerable<T> source, T item, IEqualityComparer<T> comparer = null);
    static bool SequenceEqual<T>(this IEnumerable<T> source, IEnumerable<T> other, object comparer = null);
    static T[] ToArray<T>(this IEnumerable<T> source);
    static List<T> ToList<T>(this IEnumerable<T> source);
    static HashSet<T> ToHashSet<T>(this IEnumerable<T> source, object comparer = null);
    static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> source, Func<T, K> key, IEqualityComparer<K> comparer = null);
    static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> source, Func<T, K> key, Func<T, V> map, object comparer = null);
    static ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> source, Func<T, K> key, IEqualityComparer<K> comparer = null);
    static ILookup<K, V> ToLookup<T, K, V>(this IEnumerable<T> source, Func<T, K> key, Func<T, V> map);
    static IEnumerable<R> Cast<R>(this IEnumerable source);
    static IEnumerable<R> OfType<R>(this IEnumerable source);
    static IEnumerable<T> Empty<T>();
    static IEnumerable<T> Repeat<T>(T item, int count);
    static IEnumerable<int> Range(int start, int count);
  }

  static class Queryable {
    static IQueryable<T> AsQueryable<T>(this IEnumerable<T> source);
    static IQueryable<T> Where<T>(this IQueryable<T> source, Expression<Func<T, bool>> test);
    static IQueryable<T> TakeWhile<T>(this IQueryable<T> source, Expression<Func<T, bool>> test);
    static IQueryable<T> SkipWhile<T>(this IQueryable<T> source, Expression<Func<T, bool>> test);
    static IQueryable<T> Where<T>(this IQueryable<T> source, Expression<Func<T, int, bool>> test);
    static IQueryable<R> Select<T, R>(this IQueryable<T> source, Expression<Func<T, R>> map);
    static IQueryable<R> Select<T, R>(this IQueryable<T> source, Expression<Func<T, int, R>> map);
    static IQueryable<R> SelectMany<T, R>(this IQueryable<T> source, Expression<Func<T, IEnumerable<R>>> map);
    static IQueryable<R> SelectMany<T, U, R>(this IQueryable<T> source, Expression<Func<T, IEnumerable<U>>> map, Expression<Func<T, U, R>> combine);
    static IOrderedQueryable<T> OrderBy<T, K>(this IQueryable<T> source, Expression<Func<T, K>> key, object comparer = null);
    static IOrderedQueryable<T> OrderByDescending<T, K>(this IQueryable<T> source, Expression<Func<T, K>> key, object comparer = null);
    static IOrderedQueryable<T> ThenBy<T, K>(this IOrderedQueryable<T> source, Expression<Func<T, K>> key, object comparer = null);
    static IOrderedQueryable<T> ThenByDescending<T, K>(this IOrderedQueryable<T> source, Expression<Func<T, K>> key, object comparer = null);
    static IQueryable<IGrouping<K, T>> GroupBy<T, K>(this IQueryable<T> source, Expression<Func<T, K>> key, IEqualityComparer<K> comparer = null);
    static IQueryable<IGrouping<K, U>> GroupBy<T, K, U>(this IQueryable<T> source, Expression<Func<T, K>> key, Expression<Func<T, U>> map);
    static IQueryable<R> GroupBy<T, K, R>(this IQueryable<T> source, Expression<Func<T, K>> key, Expression<Func<K, IEnumerable<T>, R>> combine);
    static IQueryable<R> Join<T, U, K, R>(this IQueryable<T> source, IEnumerable<U> other, Expression<Func<T, K>> key, Expression<Func<U, K>> otherKey, Expression<Func<T, U, R>> combine);
    static IQueryable<R> GroupJoin<T, U, K, R>(this IQueryable<T> source, IEnumerable<U> other, Expression<Func<T, K>> key, Expression<Func<U, K>> otherKey, Expression<Func<T, IEnumerable<U>, R>> combine);
    static IQueryable<T> Skip<T>(this IQueryable<T> source, int count);
    static IQueryable<T> Take<T>(this IQueryable<T> source, int count);
    static IQueryable<T> Distinct<T>(this IQueryable<T> source, object comparer = null);
    static T First<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static T FirstOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static T Last<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static T LastOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static T Single<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static T SingleOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static bool Any<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
    static bool All<T>(this IQueryable<T> source, Expression<Func<T, bool>> test);
    static int Count<T>(this IQueryable<T> source, Expression<Func<T, bool>> test = null);
  }
}

namespace System.Linq.Expressions {
  class Expression { Type Type { get; } static ParameterExpression Parameter(Type type, string name = null); static Expression<D> Lambda<D>(Expression body, params object[] parameters); }
  class ParameterExpression : Expression { }
  class LambdaExpression : Expression { Expression Body { get; } Delegate Compile(); }
  sealed class Expression<D> : LambdaExpression { D Compile(); }
}
