// Primitives, the basic traits, Option and Result. Types here are found under any module of std; see `inStandardModule`.
// References and lifetimes are left out, as the binder does not record them. A method without a result is listed where
// it must hide a namesake behind a Deref.

#[derive(Clone)] struct bool; #[derive(Clone)] struct char; #[derive(Clone)] struct f32; #[derive(Clone)] struct f64;
#[derive(Clone)] struct u8; #[derive(Clone)] struct u16; #[derive(Clone)] struct u32; #[derive(Clone)] struct u64;
#[derive(Clone)] struct i8; #[derive(Clone)] struct i16; #[derive(Clone)] struct i32; #[derive(Clone)] struct i64;
#[derive(Clone)] struct u128; #[derive(Clone)] struct i128; #[derive(Clone)] struct usize; #[derive(Clone)] struct isize;
#[derive(Clone)] struct IntegerLiteral;

impl bool { fn then<T>(self, f: impl FnOnce() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }
impl char { fn from_u32(code: u32) -> Option<char>; fn len_utf8(self) -> usize; fn to_digit(self, radix: u32) -> Option<u32>; }

trait Clone { fn clone(&self) -> Self; fn clone_from(&mut self, source: Self); }
trait Copy: Clone {}
trait Default { fn default() -> Self; }
trait Drop {}
trait Debug { fn fmt(&self, f: Formatter) -> fmt::Result; }
trait Display { fn fmt(&self, f: Formatter) -> fmt::Result; }
trait Hash { fn hash<H>(&self, state: H); }
trait PartialEq<R = Self> { fn eq(&self, other: R) -> bool; fn ne(&self, other: R) -> bool; }
trait Eq: PartialEq {}
trait PartialOrd<R = Self>: PartialEq { fn partial_cmp(&self, other: R); fn lt(&self, other: R); fn le(&self, other: R); fn gt(&self, other: R); fn ge(&self, other: R); }
trait Ord: Eq + PartialOrd { fn cmp(&self, other: Self); fn max(self, other: Self) -> Self; fn min(self, other: Self) -> Self; fn clamp(self, low: Self, high: Self) -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
trait TryInto<T> { fn try_into(self) -> Result<T, _>; }
trait FromStr { type Err; fn from_str(text: str) -> Result<Self, Self::Err>; }
trait AsRef<T> { fn as_ref(&self) -> T; }
trait AsMut<T> { fn as_mut(&mut self) -> T; }
trait Borrow<T> { fn borrow(&self) -> T; }
trait ToString { fn to_string(&self) -> String; }
trait ToOwned { fn to_owned(&self) -> Self; }
impl<T> From<T> for T {}
impl<T> Borrow<T> for T {}
impl<T, U> Into<U> for T {}
impl<T, U> TryInto<U> for T {}
impl<T: Display> ToString for T {}
impl<T: Clone> ToOwned for T {}

trait Deref { type Target; fn deref(&self) -> Self::Target; }
trait DerefMut: Deref { fn deref_mut(&mut self) -> Self::Target; }
trait Index<K> { type Output; fn index(&self, key: K) -> Self::Output; }
trait IndexMut<K>: Index<K> { fn index_mut(&mut self, key: K) -> Self::Output; }
trait Add<R = Self> { type Output; } trait Sub<R = Self> { type Output; } trait Mul<R = Self> { type Output; }
trait Div<R = Self> { type Output; } trait Rem<R = Self> { type Output; } trait Shl<R = Self> { type Output; }
trait Shr<R = Self> { type Output; } trait BitAnd<R = Self> { type Output; } trait BitOr<R = Self> { type Output; }
trait BitXor<R = Self> { type Output; } trait Neg { type Output; } trait Not { type Output; }
enum ControlFlow<B, C> { Continue(C), Break(B) }
#[derive(Clone)] enum Bound<T> { Included(T), Excluded(T), Unbounded }

struct Formatter;
mod fmt { type Result = std::result::Result<(), Error>; struct Error; trait Write { fn write_str(&mut self, text: str) -> Result; } }
mod error { trait Error: Debug + Display { fn source(&self) -> Option<Error>; } }
mod cmp { fn min<T>(a: T, b: T) -> T; fn max<T>(a: T, b: T) -> T; }
mod mem { fn replace<T>(place: T, value: T) -> T; fn take<T>(place: T) -> T; fn zeroed<T>() -> T; fn transmute<A, B>(value: A) -> B; fn size_of<T>() -> usize; }

pub use Option::{None, Some};
#[derive(Clone, Default, Debug, PartialEq, PartialOrd, Ord, Hash)]
enum Option<T> { None, Some(T) }
impl<T> Option<T> {
    fn unwrap(self) -> T; fn expect(self, message: str) -> T; fn unwrap_or(self, other: T) -> T; fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: impl FnOnce() -> T) -> T; fn unwrap_unchecked(self) -> T;
    fn as_ref(&self) -> Self; fn as_mut(&mut self) -> Self; fn take(&mut self) -> Self; fn replace(&mut self, value: T) -> Self;
    fn cloned(self) -> Self; fn copied(self) -> Self; fn or(self, other: Self) -> Self; fn xor(self, other: Self) -> Self;
    fn as_deref(&self) -> Option<<T as Deref>::Target>; fn as_deref_mut(&mut self) -> Option<<T as Deref>::Target>;
    fn as_pin_mut(self: Pin<Self>) -> Option<Pin<T>>; fn as_pin_ref(self: Pin<Self>) -> Option<Pin<T>>; fn as_slice(&self) -> [T];
    fn is_some(&self) -> bool; fn is_none(&self) -> bool;
    fn is_some_and(self, f: impl FnOnce(T) -> bool) -> bool; fn is_none_or(self, f: impl FnOnce(T) -> bool) -> bool;
    fn map<U>(self, f: impl FnOnce(T) -> U) -> Option<U>; fn inspect(self, f: impl FnOnce(T)) -> Self;
    fn map_or<U>(self, other: U, f: impl FnOnce(T) -> U) -> U; fn map_or_else<U>(self, other: impl FnOnce() -> U, f: impl FnOnce(T) -> U) -> U;
    fn and<U>(self, other: Option<U>) -> Option<U>; fn and_then<U>(self, f: impl FnOnce(T) -> Option<U>) -> Option<U>;
    fn or_else(self, f: impl FnOnce() -> Self) -> Self; fn filter(self, f: impl FnOnce(T) -> bool) -> Self; fn take_if(&mut self, f: impl FnOnce(T) -> bool) -> Self;
    fn ok_or<E>(self, error: E) -> Result<T, E>; fn ok_or_else<E>(self, f: impl FnOnce() -> E) -> Result<T, E>;
    fn insert(&mut self, value: T) -> T; fn get_or_insert(&mut self, value: T) -> T; fn get_or_insert_with(&mut self, f: impl FnOnce() -> T) -> T; fn get_or_insert_default(&mut self) -> T;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>; fn flatten(self) -> T; fn iter(&self) -> Items<T>; fn iter_mut(&mut self) -> Items<T>;
}
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }
impl<T, C: FromIterator<T>> FromIterator<Option<T>> for Option<C> {}
impl<T> IntoIterator for Option<T> { type Item = T; }

pub use Result::{Err, Ok};
#[derive(Clone, Debug, PartialEq)]
enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn unwrap(self) -> T; fn expect(self, message: str) -> T; fn unwrap_or(self, other: T) -> T; fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: impl FnOnce(E) -> T) -> T; fn unwrap_err(self) -> E; fn expect_err(self, message: str) -> E;
    fn ok(self) -> Option<T>; fn err(self) -> Option<E>; fn as_ref(&self) -> Self; fn as_mut(&mut self) -> Self; fn cloned(self) -> Self; fn copied(self) -> Self;
    fn as_deref(&self) -> Result<<T as Deref>::Target, E>; fn is_ok(&self) -> bool; fn is_err(&self) -> bool;
    fn is_ok_and(self, f: impl FnOnce(T) -> bool) -> bool; fn is_err_and(self, f: impl FnOnce(E) -> bool) -> bool;
    fn map<U>(self, f: impl FnOnce(T) -> U) -> Result<U, E>; fn map_err<F>(self, f: impl FnOnce(E) -> F) -> Result<T, F>;
    fn map_or<U>(self, other: U, f: impl FnOnce(T) -> U) -> U; fn map_or_else<U>(self, other: impl FnOnce(E) -> U, f: impl FnOnce(T) -> U) -> U;
    fn and<U>(self, other: Result<U, E>) -> Result<U, E>; fn and_then<U>(self, f: impl FnOnce(T) -> Result<U, E>) -> Result<U, E>;
    fn or<F>(self, other: Result<T, F>) -> Result<T, F>; fn or_else<F>(self, f: impl FnOnce(E) -> Result<T, F>) -> Result<T, F>;
    fn inspect(self, f: impl FnOnce(T)) -> Self; fn inspect_err(self, f: impl FnOnce(E)) -> Self; fn iter(&self) -> Items<T>;
    // From anyhow and eyre, which so many programs use that their chains must not end here.
    fn context<C>(self, context: C) -> Result<T, _>; fn with_context<C>(self, context: C) -> Result<T, _>; fn wrap_err<C>(self, context: C) -> Result<T, _>;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }
impl<T, E, C: FromIterator<T>> FromIterator<Result<T, E>> for Result<C, E> {}
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }

trait Future { type Output; fn poll(self: Pin<Self>, context: Context) -> Poll<Self::Output>; }
trait IntoFuture { type Output; fn into_future(self) -> impl Future<Output = Self::Output>; }
impl<F: Future> IntoFuture for F { type Output = F::Output; }
mod future { fn poll_fn<T>(f: impl FnMut(Context) -> Poll<T>) -> impl Future<Output = T>; fn ready<T>(value: T) -> impl Future<Output = T>; fn pending<T>() -> impl Future<Output = T>; }
struct Context;
impl Context { fn from_waker(waker: Waker) -> Context; fn waker(&self) -> Waker; }
#[derive(Clone)] struct Waker;
#[derive(Clone, Debug, PartialEq)]
enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn map<U>(self, f: impl FnOnce(T) -> U) -> Poll<U>; fn is_ready(&self) -> bool; fn is_pending(&self) -> bool; }
impl<T, E> Poll<Result<T, E>> {
    fn map_ok<U>(self, f: impl FnOnce(T) -> U) -> Poll<Result<U, E>>; fn map_err<F>(self, f: impl FnOnce(E) -> F) -> Poll<Result<T, F>>;
}

// What the pin-project crates generate: a struct with the same fields, of which those marked #[pin] are pinned.
struct Projection<T>;
trait PinProject { fn project(self: Pin<Self>) -> Projection<Self>; fn project_ref(self: Pin<Self>) -> Projection<Self>; }
