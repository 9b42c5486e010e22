using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading {
  struct CancellationToken { static CancellationToken None; bool IsCancellationRequested { get; } IDisposable Register(Action action); }
  class CancellationTokenSource : IDisposable { CancellationToken Token { get; } static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens); }
  class ThreadLocal<T> { ThreadLocal(Func<T> create = null); T Value { get; } }
  class AsyncLocal<T> { T Value { get; } }
  static class Interlocked { static T Exchange<T>(ref T place, T value); static T CompareExchange<T>(ref T place, T value, T expected); static T Increment<T>(ref T place); static T Decrement<T>(ref T place); }
  static class Volatile { static T Read<T>(ref T place); }
}

namespace System.Threading.Tasks {
  class Task : IDisposable {
    static Task CompletedTask; static TaskFactory Factory; AggregateException Exception; TaskAwaiter<Void> GetAwaiter(); ConfiguredTaskAwaitable<Void> ConfigureAwait(object options);
    Task ContinueWith(Action<Task> next, params object[] options); Task WaitAsync(params object[] limits); static Task Delay(params object[] limits);
    static Task<T> FromResult<T>(T value); static Task FromException(Exception error); static Task<T> FromException<T>(Exception error); static Task FromCanceled(CancellationToken token); static Task<T> FromCanceled<T>(CancellationToken token);
    static Task<T> Run<T>(Func<Task<T>> work, CancellationToken token = default); static Task Run(Func<Task> work, CancellationToken token = default);
    static Task<T> Run<T>(Func<T> work, CancellationToken token = default); static Task Run(Action work, CancellationToken token = default);
    static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks); static Task<T[]> WhenAll<T>(Task<T> first, params Task<T>[] others); static Task WhenAll(IEnumerable<Task> tasks); static Task WhenAll(params Task[] tasks);
    static Task<Task<T>> WhenAny<T>(IEnumerable<Task<T>> tasks); static Task<Task<T>> WhenAny<T>(Task<T> first, params Task<T>[] others); static Task<Task> WhenAny(params Task[] tasks);
  }
  class Task<T> : Task {
    T Result { get; } TaskAwaiter<T> GetAwaiter(); ConfiguredTaskAwaitable<T> ConfigureAwait(object options); Task<T> WaitAsync(params object[] limits);
    Task<R> ContinueWith<R>(Func<Task<T>, R> next, params object[] options); Task ContinueWith(Action<Task<T>> next, params object[] options);
  }
  struct ValueTask { static ValueTask CompletedTask; static ValueTask<T> FromResult<T>(T value); Task AsTask(); TaskAwaiter<Void> GetAwaiter(); ConfiguredTaskAwaitable<Void> ConfigureAwait(bool resumes); }
  struct ValueTask<T> { T Result { get; } Task<T> AsTask(); TaskAwaiter<T> GetAwaiter(); ConfiguredTaskAwaitable<T> ConfigureAwait(bool resumes); }
  class TaskFactory { Task<T> StartNew<T>(Func<T> work, params object[] options); Task StartNew(Action work, params object[] options); }
  class TaskCompletionSource<T> { Task<T> Task { get; } void SetResult(T value); bool TrySetResult(T value); }
  static class Parallel { static void ForEach<T>(IEnumerable<T> items, Action<T> work); static Task ForEachAsync<T>(IEnumerable<T> items, Func<T, CancellationToken, ValueTask> work);
    static void ForEach<T>(IEnumerable<T> items, object options, Action<T> work); static Task ForEachAsync<T>(IEnumerable<T> items, object options, Func<T, CancellationToken, ValueTask> work); }
  static class TaskAsyncEnumerableExtensions {
    static IAsyncEnumerable<T> WithCancellation<T>(this IAsyncEnumerable<T> source, CancellationToken token); static IAsyncEnumerable<T> ConfigureAwait<T>(this IAsyncEnumerable<T> source, bool resumes);
  }
}

namespace System.Runtime.CompilerServices {
  struct TaskAwaiter<T> { T GetResult(); }
  struct ConfiguredTaskAwaitable<T> { TaskAwaiter<T> GetAwaiter(); }
  class ConditionalWeakTable<K, V> { bool TryGetValue(K key, out V value); V GetValue(K key, Func<K, V> create); V GetOrCreateValue(K key); }
}

namespace System.Threading.Channels {
  static class Channel { static Channel<T> CreateBounded<T>(params object[] options); static Channel<T> CreateUnbounded<T>(params object[] options); }
  class Channel<T> { ChannelReader<T> Reader { get; } }
  class ChannelReader<T> { bool TryRead(out T item); Tasks.ValueTask<T> ReadAsync(CancellationToken token = default); IAsyncEnumerable<T> ReadAllAsync(CancellationToken token = default); }
}
