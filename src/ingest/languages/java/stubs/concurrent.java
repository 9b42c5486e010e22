package java.util.concurrent;

import java.util.*;
import java.util.function.*;

interface Callable<V> { V call(); }
interface Future<V> { V get(Object... timeout); }
class FutureTask<V> implements Future<V>, Runnable { FutureTask(Callable<V> work) {} }
interface Executor { void execute(Runnable work); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> work); }
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> change); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> change);
  <U> CompletableFuture<U> thenApplyAsync(Function<T, U> change, Object... executor); <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> change);
  CompletableFuture<Void> thenAccept(Consumer<T> action); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
  CompletableFuture<T> exceptionally(Function<Throwable, T> recover); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  static <U> CompletableFuture<U> completedFuture(U value); static <U> CompletableFuture<U> supplyAsync(Supplier<U> make, Object... executor); T join();
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}
class CopyOnWriteArrayList<E> implements List<E> {} class CopyOnWriteArraySet<E> implements Set<E> {}
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long time, TimeUnit unit); }
class LinkedBlockingQueue<E> implements BlockingQueue<E> {} class ArrayBlockingQueue<E> implements BlockingQueue<E> {}
class ConcurrentLinkedQueue<E> implements Queue<E> {}
