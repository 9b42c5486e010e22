package kotlin.coroutines.intrinsics

import kotlin.coroutines.Continuation

fun <T> suspendCoroutineUninterceptedOrReturn(block: (Continuation<T>) -> Any): T
fun <T> Continuation<T>.intercepted(): Continuation<T>
