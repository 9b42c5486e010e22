package kotlin.coroutines

interface CoroutineContext {
  fun <E : Element> get(key: Key<E>): E
  fun plus(context: CoroutineContext): CoroutineContext
  fun minusKey(key: Key<*>): CoroutineContext
  fun <R> fold(initial: R, step: (R, Element) -> R): R
  interface Key<E>
  interface Element : CoroutineContext
}
object EmptyCoroutineContext : CoroutineContext
abstract class AbstractCoroutineContextElement : CoroutineContext.Element
interface ContinuationInterceptor : CoroutineContext.Element {
  companion object Key : CoroutineContext.Key<ContinuationInterceptor>
}
interface Continuation<T> {
  val context: CoroutineContext
  fun resumeWith(result: Result<T>)
}
val coroutineContext: CoroutineContext
fun <T> Continuation<T>.resume(value: T)
fun <T> Continuation<T>.resumeWithException(exception: Throwable)
fun <T> suspendCoroutine(block: (Continuation<T>) -> Unit): T
