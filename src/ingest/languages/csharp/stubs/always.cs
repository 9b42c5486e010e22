// What no reference pack holds. Unlike the other stubs, this is read beside one too.
using System.Collections.Generic;

namespace System {
  sealed class __Array<T> : Array, IList<T>, IReadOnlyList<T> { T this[int index] { get; } T[] this[Range range] { get; } }
  struct __Pointer<T> { T this[int index] { get; } }
}

namespace Microsoft.Extensions.DependencyInjection {
  static class __Services {
    static T GetService<T>(this System.IServiceProvider provider); static T GetRequiredService<T>(this System.IServiceProvider provider); static IEnumerable<T> GetServices<T>(this System.IServiceProvider provider);
  }
}
