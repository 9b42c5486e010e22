package kotlinx.coroutines.flow

interface Flow<T> { fun collect(action: (T) -> Unit = 0) }
interface SharedFlow<T> : Flow<T>
interface StateFlow<T> : SharedFlow<T> { val value: T }
interface MutableSharedFlow<T> : SharedFlow<T>
interface MutableStateFlow<T> : StateFlow<T>, MutableSharedFlow<T>
fun <T> MutableStateFlow(value: T): MutableStateFlow<T>
fun <T> flowOf(vararg items: T): Flow<T>
fun <T> MutableStateFlow<T>.update(change: (T) -> T)
fun <T> MutableStateFlow<T>.asStateFlow(): StateFlow<T>
fun <T> Flow<T>.stateIn(scope: Any, started: Any = 0, initialValue: T = 0): StateFlow<T>
fun <T> Flow<T>.collectLatest(action: (T) -> Unit)
fun <T> Flow<T>.filter(test: (T) -> Boolean): Flow<T>
fun <T> Flow<T>.onEach(action: (T) -> Unit): Flow<T>
fun <T> Flow<T>.catch(action: (Throwable) -> Unit): Flow<T>
fun <T> Flow<T>.flowOn(context: Any): Flow<T>
fun <T> Flow<T>.filterNotNull(): Flow<T>
fun <T> Flow<T>.distinctUntilChanged(): Flow<T>
fun <T> Flow<T>.first(test: (T) -> Boolean = 0): T
fun <T> Flow<T>.firstOrNull(test: (T) -> Boolean = 0): T
fun <T> Flow<T>.toList(): List<T>
fun <T, R> Flow<T>.map(change: (T) -> R): Flow<R>
fun <T, R> Flow<T>.mapNotNull(change: (T) -> R): Flow<R>
fun <T, R> Flow<T>.flatMapLatest(change: (T) -> Flow<R>): Flow<R>
