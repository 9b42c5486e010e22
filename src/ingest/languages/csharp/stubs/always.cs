// What the base class library's pack lacks: arrays, pointers, and the packages that most often hold a workspace's own values.
// Unlike the other stubs, this is read beside that pack too.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Threading;
using System.Threading.Tasks;

namespace System {
  sealed class __Array<T> : Array, IList<T>, IReadOnlyList<T> { T this[int index] { get; } T[] this[Range range] { get; } }
  struct __Pointer<T> { T this[int index] { get; } }
}

namespace Microsoft.Extensions.DependencyInjection {
  static class __Services {
    static T GetService<T>(this System.IServiceProvider provider); static T GetRequiredService<T>(this System.IServiceProvider provider); static IEnumerable<T> GetServices<T>(this System.IServiceProvider provider);
  }
}

namespace Microsoft.Extensions.Options {
  interface IOptions<out T> { T Value { get; } }
  interface IOptionsSnapshot<out T> : IOptions<T> { T Get(string name); }
  interface IOptionsMonitor<out T> { T CurrentValue { get; } T Get(string name); }
}

namespace Microsoft.EntityFrameworkCore {
  class DbSet<T> : IQueryable<T> { T Find(params object[] keys); ValueTask<T> FindAsync(params object[] keys); }
  static class EntityFrameworkQueryableExtensions {
    static IQueryable<T> AsNoTracking<T>(this IQueryable<T> source); static IQueryable<T> AsSplitQuery<T>(this IQueryable<T> source);
    static IQueryable<T> Include<T, R>(this IQueryable<T> source, Expression<Func<T, R>> path);
    static Task<List<T>> ToListAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T[]> ToArrayAsync<T>(this IQueryable<T> source, CancellationToken token = default);
    static Task<T> FirstAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> FirstAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> SingleAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> SingleAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<bool> AnyAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<bool> AnyAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<int> CountAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<int> CountAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
  }
}
