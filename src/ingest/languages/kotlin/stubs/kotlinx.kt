// Not the standard library, but nearly every project's lambdas pass through it.
package kotlinx.coroutines

import kotlin.coroutines.*

interface CoroutineScope { val coroutineContext: CoroutineContext }
interface Job : CoroutineContext.Element
interface Deferred<T> : Job { fun await(): T }
fun CoroutineScope.launch(context: Any = 0, start: Any = 0, block: CoroutineScope.() -> Unit): Job
fun <T> CoroutineScope.async(context: Any = 0, start: Any = 0, block: CoroutineScope.() -> T): Deferred<T>
fun <T> runBlocking(context: Any = 0, block: CoroutineScope.() -> T): T
fun <T> withContext(context: Any, block: CoroutineScope.() -> T): T
fun <T> withTimeout(time: Any, block: CoroutineScope.() -> T): T
fun <T> withTimeoutOrNull(time: Any, block: CoroutineScope.() -> T): T
fun <T> coroutineScope(block: CoroutineScope.() -> T): T
fun <T> supervisorScope(block: CoroutineScope.() -> T): T
fun <T> Iterable<Deferred<T>>.awaitAll(): List<T>
