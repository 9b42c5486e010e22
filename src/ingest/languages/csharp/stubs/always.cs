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
  class DbContext { DbSet<T> Set<T>(); T Find<T>(params object[] keys); ValueTask<T> FindAsync<T>(params object[] keys); }
  class ModelBuilder { Metadata.Builders.EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<Metadata.Builders.EntityTypeBuilder<T>> build); }
  interface __Included<out T, out P> : IQueryable<T> { }
  class __Setters<T> { __Setters<T> SetProperty<R>(Func<T, R> property, Func<T, R> value); __Setters<T> SetProperty<R>(Func<T, R> property, R value); }
  static class EntityFrameworkQueryableExtensions {
    static IQueryable<T> AsNoTracking<T>(this IQueryable<T> source); static IQueryable<T> AsSplitQuery<T>(this IQueryable<T> source);
    static __Included<T, R> Include<T, R>(this IQueryable<T> source, Expression<Func<T, R>> path); static IQueryable<T> Include<T>(this IQueryable<T> source, string path);
    static __Included<T, R> ThenInclude<T, P, R>(this __Included<T, IEnumerable<P>> source, Expression<Func<P, R>> path); static __Included<T, R> ThenInclude<T, P, R>(this __Included<T, P> source, Expression<Func<P, R>> path);
    static IQueryable<T> IgnoreQueryFilters<T>(this IQueryable<T> source); static IQueryable<T> FromSqlRaw<T>(this DbSet<T> source, string sql, params object[] values); static IQueryable<T> FromSql<T>(this DbSet<T> source, object sql);
    static int ExecuteUpdate<T>(this IQueryable<T> source, Func<__Setters<T>, object> set); static Task<int> ExecuteUpdateAsync<T>(this IQueryable<T> source, Func<__Setters<T>, object> set, CancellationToken token = default);
    static Task<R> SumAsync<T, R>(this IQueryable<T> source, Expression<Func<T, R>> value, CancellationToken token = default); static Task<R> MaxAsync<T, R>(this IQueryable<T> source, Expression<Func<T, R>> value, CancellationToken token = default); static Task<R> MinAsync<T, R>(this IQueryable<T> source, Expression<Func<T, R>> value, CancellationToken token = default);
    static Task<List<T>> ToListAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T[]> ToArrayAsync<T>(this IQueryable<T> source, CancellationToken token = default);
    static Task<T> FirstAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> FirstAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> SingleAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> SingleAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<bool> AnyAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<bool> AnyAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
    static Task<int> CountAsync<T>(this IQueryable<T> source, CancellationToken token = default); static Task<int> CountAsync<T>(this IQueryable<T> source, Expression<Func<T, bool>> test, CancellationToken token = default);
  }
}

namespace Microsoft.EntityFrameworkCore.Metadata.Builders {
  class EntityTypeBuilder<T> {
    EntityTypeBuilder<T> ToTable(string name, object schema = null); EntityTypeBuilder<T> Ignore(Expression<Func<T, object>> property);
    __Builder Property<R>(Expression<Func<T, R>> property); __Builder Navigation<R>(Expression<Func<T, R>> property);
    __Builder HasKey(Expression<Func<T, object>> key); __Builder HasIndex(Expression<Func<T, object>> key);
    __Builder HasOne<R>(Expression<Func<T, R>> relation); __Builder HasMany<R>(Expression<Func<T, R>> relation);
    __Builder OwnsOne<R>(Expression<Func<T, R>> owned, object build = null);
  }
}

namespace Ardalis.Specification {
  interface IReadRepositoryBase<T> {
    Task<T> GetByIdAsync<K>(K id, CancellationToken token = default); Task<List<T>> ListAsync(CancellationToken token = default);
    Task<List<T>> ListAsync(ISpecification<T> query, CancellationToken token = default); Task<List<R>> ListAsync<R>(ISpecification<T, R> query, CancellationToken token = default);
    Task<T> FirstOrDefaultAsync(ISpecification<T> query, CancellationToken token = default); Task<R> FirstOrDefaultAsync<R>(ISpecification<T, R> query, CancellationToken token = default);
  }
  interface IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(T entity, CancellationToken token = default); }
  interface ISpecification<T> { }
  interface ISpecification<T, R> : ISpecification<T> { }
  class Specification<T> : ISpecification<T> { ISpecificationBuilder<T> Query { get; } }
  class Specification<T, R> : Specification<T>, ISpecification<T, R> { }
  interface ISpecificationBuilder<T> {
    ISpecificationBuilder<T> Where(Expression<Func<T, bool>> test, bool condition = true); ISpecificationBuilder<T> Include<R>(Expression<Func<T, R>> path);
    ISpecificationBuilder<T> OrderBy(Expression<Func<T, object>> key); ISpecificationBuilder<T> OrderByDescending(Expression<Func<T, object>> key);
    ISpecificationBuilder<T> Skip(int count); ISpecificationBuilder<T> Take(int count);
  }
}
