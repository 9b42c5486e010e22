// The source of Depot.dll, which stands for a package. With the reference pack of .NET 10 in $refs:
//   csc -target:library -refonly -deterministic $(printf -- '-r:%s ' $refs/*.dll) Depot.cs
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Depot;

public delegate TOut Mapper<in TIn, out TOut>(TIn value);
public enum Size { Small, Large }
public interface ISource<out T> { T Next(); }
internal interface IHidden { }
internal class Secret { public static Shelf<T> Open<T>(T item) => null; }

public struct Weight
{
    public static implicit operator Weight(int grams) => default;
    public static Size operator +(Weight a, Weight b) => default;
}

public class Shelf<T> : ISource<T>, IHidden
{
    public Shelf(T first) { }
    public T Top;
    public T Last { get; set; }
    public T this[int index] => default;
    public event Action<T> Stocked { add { } remove { } }
    public T Next() => default;
    public Task<T> LoadAsync() => null;
    public bool TryTake(out T item) => throw null;
    public Shelf<R> Map<R>(Mapper<T, R> map) => null;
    public (T Item, int Count) Peek() => default;
    public Slot<string> Find(string label, int limit = 1) => null;
    public T[,] Grid() => null;
    public Shelf<T> Slice(int start, int length) => null;
    public void Split() { }
    protected T Spare => default;

    public class Slot<K> { public T Content => default; public K Key => default; }
}

public static class Shelves
{
    public static Shelf<T> Of<T>(params T[] items) => null;
    public static List<T> Drain<T>(this ISource<T> source) => null;
    public static T Pick<T>(T item, Size size) where T : class => null;
}
