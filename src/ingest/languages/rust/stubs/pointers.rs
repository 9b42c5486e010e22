// Pointers, cells and locks.

#[derive(Clone, Default, Debug, PartialEq)] struct Box<T>;
impl<T> Box<T> { fn new(value: T) -> Self; fn pin(value: T) -> Pin<Self>; fn into_raw(this: Self) -> *mut T; fn from_raw(raw: *mut T) -> Self; fn leak(this: Self) -> T; fn into_pin(this: Self) -> Pin<Self>; }
impl<T> Deref for Box<T> { type Target = T; }
impl<T> AsRef<T> for Box<T> {}
impl<T> AsMut<T> for Box<T> {}
impl<T: Iterator> Iterator for Box<T> { type Item = T::Item; }
impl<T> IntoIterator for Box<[T]> { type Item = T; }
impl<T: Future> Future for Box<T> { type Output = T::Output; }

trait SharedMethods<T> {
    fn new(value: T) -> Self; fn pin(value: T) -> Pin<Self>; fn clone(&self) -> Self;
    fn into_raw(this: Self) -> *const T; fn from_raw(raw: *const T) -> Self; fn as_ptr(this: Self) -> *const T; fn as_ref(&self) -> T;
    fn get_mut(this: Self) -> Option<T>; fn make_mut(this: Self) -> T; fn try_unwrap(this: Self) -> Result<T, Self>; fn into_inner(this: Self) -> Option<T>;
}
#[derive(Clone, Default, Debug, PartialEq)] struct Arc<T>;
#[derive(Clone, Default, Debug, PartialEq)] struct Rc<T>;
impl<T> Arc<T> { fn downgrade(this: Self) -> sync::Weak<T>; }
impl<T> Rc<T> { fn downgrade(this: Self) -> rc::Weak<T>; }
impl<T> SharedMethods<T> for Arc<T> {}
impl<T> SharedMethods<T> for Rc<T> {}
impl<T> Deref for Arc<T> { type Target = T; }
impl<T> Deref for Rc<T> { type Target = T; }
mod rc { #[derive(Clone)] struct Weak<T>; impl<T> Weak<T> { fn new() -> Self; fn upgrade(&self) -> Option<Rc<T>>; } }
mod sync { #[derive(Clone)] struct Weak<T>; impl<T> Weak<T> { fn new() -> Self; fn upgrade(&self) -> Option<Arc<T>>; } }

#[derive(Clone, Debug, PartialEq)] enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Cow<T> { fn into_owned(self) -> T; fn to_mut(&mut self) -> T; fn as_ref(&self) -> T; }
impl<T> Deref for Cow<T> { type Target = T; }

// `Pin<&mut T>` is `Pin<T>` here, so a Pin leads to what it holds, be that a pointer or not.
struct Pin<T>;
impl<T> Pin<T> {
    fn new(value: T) -> Self; fn new_unchecked(value: T) -> Self; fn into_inner(this: Self) -> T; fn into_inner_unchecked(this: Self) -> T;
    fn get_mut(self) -> T; fn get_ref(self) -> T; fn get_unchecked_mut(self) -> T; fn into_ref(self) -> Self; fn set<V>(&mut self, value: V);
    fn map_unchecked<U>(self, f: impl FnOnce(T) -> U) -> Pin<U>; fn map_unchecked_mut<U>(self, f: impl FnOnce(T) -> U) -> Pin<U>;
}
impl<T> Pin<Box<T>> { fn as_mut(&mut self) -> Pin<T>; fn as_ref(&self) -> Pin<T>; }
impl<T> Pin<T> { fn as_mut(&mut self) -> Self; fn as_ref(&self) -> Self; }
impl<T> Deref for Pin<T> { type Target = T; }
impl<T: Future> Future for Pin<T> { type Output = T::Output; }

#[derive(Clone)] struct RawPointer<T>;
impl<T> *mut T {
    fn as_ref(self) -> Option<T>; fn as_mut(self) -> Option<T>; fn read(self) -> T; fn cast<U>(self) -> *mut U; fn cast_mut(self) -> Self; fn cast_const(self) -> Self;
    fn add(self, n: usize) -> Self; fn sub(self, n: usize) -> Self; fn offset(self, n: isize) -> Self; fn replace(self, value: T) -> T;
}
#[derive(Clone)] struct NonNull<T>;
impl<T> NonNull<T> {
    fn new(raw: *mut T) -> Option<Self>; fn new_unchecked(raw: *mut T) -> Self; fn from(value: T) -> Self; fn dangling() -> Self;
    fn as_ptr(self) -> *mut T; fn as_ref(&self) -> T; fn as_mut(&mut self) -> T; fn cast<U>(self) -> NonNull<U>;
}
mod ptr { fn read<T>(raw: *const T) -> T; fn replace<T>(raw: *mut T, value: T) -> T; fn null<T>() -> *const T; fn null_mut<T>() -> *mut T; }
struct AtomicPtr<T>;
impl<T> AtomicPtr<T> { fn new(raw: *mut T) -> Self; fn load<O>(&self, order: O) -> *mut T; fn swap<O>(&self, raw: *mut T, order: O) -> *mut T; fn get_mut(&mut self) -> *mut T; }

#[derive(Clone)] struct ManuallyDrop<T>;
impl<T> ManuallyDrop<T> { fn new(value: T) -> Self; fn into_inner(this: Self) -> T; fn take(this: Self) -> T; }
impl<T> Deref for ManuallyDrop<T> { type Target = T; }
struct MaybeUninit<T>;
impl<T> MaybeUninit<T> {
    fn new(value: T) -> Self; fn uninit() -> Self; fn zeroed() -> Self; fn write(&mut self, value: T) -> T; fn as_ptr(&self) -> *const T; fn as_mut_ptr(&mut self) -> *mut T;
    fn assume_init(self) -> T; fn assume_init_ref(&self) -> T; fn assume_init_mut(&mut self) -> T; fn assume_init_read(&self) -> T;
}
struct AssertUnwindSafe<T>(T);
impl<T> Deref for AssertUnwindSafe<T> { type Target = T; }
mod panic { fn catch_unwind<T>(f: impl FnOnce() -> T) -> Result<T, _>; }
#[derive(Clone)] struct Reverse<T>(T);

struct Cell<T>;
impl<T> Cell<T> { fn new(value: T) -> Self; fn get(&self) -> T; fn set(&self, value: T); fn take(&self) -> T; fn replace(&self, value: T) -> T; fn get_mut(&mut self) -> T; fn into_inner(self) -> T; }
struct UnsafeCell<T>;
impl<T> UnsafeCell<T> { fn new(value: T) -> Self; fn get(&self) -> *mut T; fn get_mut(&mut self) -> T; fn into_inner(self) -> T; }
#[derive(Clone)] struct RefCell<T>;
impl<T> RefCell<T> {
    fn new(value: T) -> Self; fn borrow(&self) -> Ref<T>; fn borrow_mut(&self) -> RefMut<T>; fn try_borrow(&self) -> Result<Ref<T>, _>; fn try_borrow_mut(&self) -> Result<RefMut<T>, _>;
    fn get_mut(&mut self) -> T; fn into_inner(self) -> T; fn take(&self) -> T; fn replace(&self, value: T) -> T;
}
struct Ref<T>;
struct RefMut<T>;
impl<T> Ref<T> { fn map<U>(this: Self, f: impl FnOnce(T) -> U) -> Ref<U>; }
impl<T> RefMut<T> { fn map<U>(this: Self, f: impl FnOnce(T) -> U) -> RefMut<U>; }
impl<T> Deref for Ref<T> { type Target = T; }
impl<T> Deref for RefMut<T> { type Target = T; }

trait OnceMethods<T> { fn new() -> Self; fn get(&self) -> Option<T>; fn get_mut(&mut self) -> Option<T>; fn get_or_init(&self, f: impl FnOnce() -> T) -> T; fn take(&mut self) -> Option<T>; }
struct OnceCell<T>;
struct OnceLock<T>;
impl<T> OnceMethods<T> for OnceCell<T> {}
impl<T> OnceMethods<T> for OnceLock<T> {}
struct LazyCell<T>;
struct LazyLock<T>;
impl<T> Deref for LazyCell<T> { type Target = T; }
impl<T> Deref for LazyLock<T> { type Target = T; }

struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Self; fn lock(&self) -> LockResult<MutexGuard<T>>; fn try_lock(&self) -> Result<MutexGuard<T>, _>; fn get_mut(&mut self) -> LockResult<T>; fn into_inner(self) -> LockResult<T>;
}
struct RwLock<T>;
impl<T> RwLock<T> {
    fn new(value: T) -> Self; fn read(&self) -> LockResult<RwLockReadGuard<T>>; fn write(&self) -> LockResult<RwLockWriteGuard<T>>; fn get_mut(&mut self) -> LockResult<T>;
    fn try_read(&self) -> Result<RwLockReadGuard<T>, _>; fn try_write(&self) -> Result<RwLockWriteGuard<T>, _>; fn into_inner(self) -> LockResult<T>;
}
struct MutexGuard<T>;
struct RwLockReadGuard<T>;
struct RwLockWriteGuard<T>;
impl<T> Deref for MutexGuard<T> { type Target = T; }
impl<T> Deref for RwLockReadGuard<T> { type Target = T; }
impl<T> Deref for RwLockWriteGuard<T> { type Target = T; }
type LockResult<T> = Result<T, PoisonError<T>>;
struct PoisonError<T>;
impl<T> PoisonError<T> { fn into_inner(self) -> T; }
struct Condvar;
impl Condvar { fn new() -> Self; fn wait<G>(&self, guard: G) -> LockResult<G>; fn wait_timeout<G, D>(&self, guard: G, time: D) -> LockResult<(G, _)>; }

struct LocalKey<T>;
impl<T> LocalKey<T> { fn with<R>(&self, f: impl FnOnce(T) -> R) -> R; fn try_with<R>(&self, f: impl FnOnce(T) -> R) -> Result<R, _>; }
impl<T> LocalKey<RefCell<T>> { fn with_borrow<R>(&self, f: impl FnOnce(T) -> R) -> R; fn with_borrow_mut<R>(&self, f: impl FnOnce(T) -> R) -> R; }
impl<T> LocalKey<Cell<T>> { fn get(&self) -> T; fn take(&self) -> T; }
mod thread {
    type Result<T> = std::result::Result<T, _>;
    fn spawn<T>(f: impl FnOnce() -> T) -> JoinHandle<T>;
    struct JoinHandle<T>;
    impl<T> JoinHandle<T> { fn join(self) -> Result<T>; }
}
mod mpsc {
    fn channel<T>() -> (Sender<T>, Receiver<T>); fn sync_channel<T>(n: usize) -> (SyncSender<T>, Receiver<T>);
    #[derive(Clone)] struct Sender<T>;
    #[derive(Clone)] struct SyncSender<T>;
    struct Receiver<T>;
    impl<T> Receiver<T> { fn recv(&self) -> Result<T, _>; fn try_recv(&self) -> Result<T, _>; fn recv_timeout<D>(&self, time: D) -> Result<T, _>; fn iter(&self) -> Items<T>; fn try_iter(&self) -> Items<T>; }
    impl<T> IntoIterator for Receiver<T> { type Item = T; }
}
mod io {
    type Result<T> = std::result::Result<T, Error>;
    struct Error;
    impl Error { fn new<K, E>(kind: K, error: E) -> Error; fn last_os_error() -> Error; }
    trait Read { fn read(&mut self, into: [u8]) -> Result<usize>; fn read_exact(&mut self, into: [u8]) -> Result<()>; fn read_to_end(&mut self, into: Vec<u8>) -> Result<usize>; fn read_to_string(&mut self, into: String) -> Result<usize>; }
    trait Write { fn write(&mut self, bytes: [u8]) -> Result<usize>; fn write_all(&mut self, bytes: [u8]) -> Result<()>; fn flush(&mut self) -> Result<()>; }
}
