// Iterators, slices and text. Every adaptor gives `Items`, since only the type of the items matters.

#[derive(Clone)] struct Items<T>;
impl<T> Iterator for Items<T> { type Item = T; }
impl<T> Items<T> { fn peek(&mut self) -> Option<T>; fn peek_mut(&mut self) -> Option<T>; fn next_if(&mut self, f: impl FnOnce(T) -> bool) -> Option<T>; fn as_slice(&self) -> [T]; }
impl<T> DoubleEndedIterator for Items<T> {}
impl<T> ExactSizeIterator for Items<T> {}

trait IntoIterator { type Item; type IntoIter: Iterator<Item = Self::Item>; fn into_iter(self) -> Items<Self::Item>; }
impl<I: Iterator> IntoIterator for I { type Item = I::Item; type IntoIter = I; }
trait FromIterator<T> { fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self; }
trait Extend<T> { fn extend<I: IntoIterator<Item = T>>(&mut self, items: I); }
trait DoubleEndedIterator: Iterator { fn next_back(&mut self) -> Option<Self::Item>; fn rfind(&mut self, f: impl FnMut(Self::Item) -> bool) -> Option<Self::Item>; }
trait ExactSizeIterator: Iterator { fn len(&self) -> usize; }
trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>; fn last(self) -> Option<Self::Item>; fn nth(&mut self, n: usize) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>; fn min(self) -> Option<Self::Item>; fn count(self) -> usize; fn size_hint(&self) -> (usize, Option<usize>);
    fn by_ref(&mut self) -> Self; fn rev(self) -> Items<Self::Item>; fn cloned(self) -> Items<Self::Item>; fn copied(self) -> Items<Self::Item>;
    fn peekable(self) -> Items<Self::Item>; fn fuse(self) -> Items<Self::Item>; fn cycle(self) -> Items<Self::Item>;
    fn skip(self, n: usize) -> Items<Self::Item>; fn take(self, n: usize) -> Items<Self::Item>; fn step_by(self, n: usize) -> Items<Self::Item>;
    fn chain<I>(self, other: I) -> Items<Self::Item>; fn zip<I: IntoIterator>(self, other: I) -> Items<(Self::Item, I::Item)>;
    fn enumerate(self) -> Items<(usize, Self::Item)>; fn flatten(self) -> Items<<Self::Item as IntoIterator>::Item>;
    fn map<U>(self, f: impl FnMut(Self::Item) -> U) -> Items<U>; fn flat_map<I: IntoIterator>(self, f: impl FnMut(Self::Item) -> I) -> Items<I::Item>;
    fn filter_map<U>(self, f: impl FnMut(Self::Item) -> Option<U>) -> Items<U>; fn map_while<U>(self, f: impl FnMut(Self::Item) -> Option<U>) -> Items<U>;
    fn scan<S, U>(self, state: S, f: impl FnMut(S, Self::Item) -> Option<U>) -> Items<U>;
    fn filter(self, f: impl FnMut(Self::Item) -> bool) -> Items<Self::Item>; fn inspect(self, f: impl FnMut(Self::Item)) -> Items<Self::Item>;
    fn skip_while(self, f: impl FnMut(Self::Item) -> bool) -> Items<Self::Item>; fn take_while(self, f: impl FnMut(Self::Item) -> bool) -> Items<Self::Item>;
    fn for_each(self, f: impl FnMut(Self::Item)); fn try_for_each<R>(&mut self, f: impl FnMut(Self::Item) -> R) -> R;
    fn any(&mut self, f: impl FnMut(Self::Item) -> bool) -> bool; fn all(&mut self, f: impl FnMut(Self::Item) -> bool) -> bool;
    fn find(&mut self, f: impl FnMut(Self::Item) -> bool) -> Option<Self::Item>; fn find_map<U>(&mut self, f: impl FnMut(Self::Item) -> Option<U>) -> Option<U>;
    fn position(&mut self, f: impl FnMut(Self::Item) -> bool) -> Option<usize>; fn rposition(&mut self, f: impl FnMut(Self::Item) -> bool) -> Option<usize>;
    fn fold<A>(self, start: A, f: impl FnMut(A, Self::Item) -> A) -> A; fn try_fold<A, R>(&mut self, start: A, f: impl FnMut(A, Self::Item) -> R) -> R;
    fn reduce(self, f: impl FnMut(Self::Item, Self::Item) -> Self::Item) -> Option<Self::Item>;
    fn max_by_key<K>(self, f: impl FnMut(Self::Item) -> K) -> Option<Self::Item>; fn min_by_key<K>(self, f: impl FnMut(Self::Item) -> K) -> Option<Self::Item>;
    fn max_by(self, f: impl FnMut(Self::Item, Self::Item)) -> Option<Self::Item>; fn min_by(self, f: impl FnMut(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn collect<C: FromIterator<Self::Item>>(self) -> C; fn partition<C>(self, f: impl FnMut(Self::Item) -> bool) -> (C, C); fn sum<S>(self) -> S; fn product<S>(self) -> S;
}
mod iter {
    fn once<T>(value: T) -> Items<T>; fn repeat<T>(value: T) -> Items<T>; fn empty<T>() -> Items<T>; fn repeat_with<T>(f: impl FnMut() -> T) -> Items<T>;
    fn from_fn<T>(f: impl FnMut() -> Option<T>) -> Items<T>; fn successors<T>(first: Option<T>, f: impl FnMut(T) -> Option<T>) -> Items<T>;
    fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Items<(A::Item, B::Item)>;
    type Peekable<I: Iterator> = Items<I::Item>; type Rev<I: Iterator> = Items<I::Item>; type Fuse<I: Iterator> = Items<I::Item>;
    type Cloned<I: Iterator> = Items<I::Item>; type Copied<I: Iterator> = Items<I::Item>; type Enumerate<I: Iterator> = Items<(usize, I::Item)>;
}

#[derive(Clone)] struct Range<T> { start: T, end: T }
type RangeInclusive<T> = Range<T>;
impl<T> Iterator for Range<T> { type Item = T; }

// Slices and arrays.
#[derive(Clone, Debug, PartialEq)] struct Slice<T>;
impl<T> [T] {
    fn len(&self) -> usize; fn is_empty(&self) -> bool; fn contains(&self, value: T) -> bool; fn iter(&self) -> Items<T>; fn iter_mut(&mut self) -> Items<T>;
    fn first(&self) -> Option<T>; fn last(&self) -> Option<T>; fn first_mut(&mut self) -> Option<T>; fn last_mut(&mut self) -> Option<T>;
    fn get<I>(&self, index: I) -> Option<T>; fn get_mut<I>(&mut self, index: I) -> Option<T>; fn get_unchecked<I>(&self, index: I) -> T; fn get_unchecked_mut<I>(&mut self, index: I) -> T;
    fn split_first(&self) -> Option<(T, [T])>; fn split_last(&self) -> Option<(T, [T])>; fn split_first_mut(&mut self) -> Option<(T, [T])>; fn split_last_mut(&mut self) -> Option<(T, [T])>;
    fn split_at(&self, at: usize) -> ([T], [T]); fn split_at_mut(&mut self, at: usize) -> ([T], [T]); fn split(&self, f: impl FnMut(T) -> bool) -> Items<[T]>;
    fn chunks(&self, n: usize) -> Items<[T]>; fn chunks_mut(&mut self, n: usize) -> Items<[T]>; fn chunks_exact(&self, n: usize) -> Items<[T]>; fn windows(&self, n: usize) -> Items<[T]>;
    fn to_vec(&self) -> Vec<T>; fn to_owned(&self) -> Vec<T>; fn into_vec(self) -> Vec<T>; fn as_ref(&self) -> [T]; fn as_mut(&mut self) -> [T]; fn as_slice(&self) -> [T];
    fn as_ptr(&self) -> *const T; fn as_mut_ptr(&mut self) -> *mut T; fn map<U>(self, f: impl FnMut(T) -> U) -> [U];
    fn sort_by(&mut self, f: impl FnMut(T, T)); fn sort_unstable_by(&mut self, f: impl FnMut(T, T)); fn binary_search_by(&self, f: impl FnMut(T)) -> Result<usize, usize>;
    fn sort_by_key<K>(&mut self, f: impl FnMut(T) -> K); fn sort_unstable_by_key<K>(&mut self, f: impl FnMut(T) -> K); fn sort_by_cached_key<K>(&mut self, f: impl FnMut(T) -> K);
    fn binary_search_by_key<K>(&self, key: K, f: impl FnMut(T) -> K) -> Result<usize, usize>; fn partition_point(&self, f: impl FnMut(T) -> bool) -> usize;
}
impl<T> IntoIterator for [T] { type Item = T; }
mod slice {
    type Iter<T> = Items<T>; type IterMut<T> = Items<T>;
    fn from_raw_parts<T>(start: *const T, length: usize) -> [T]; fn from_raw_parts_mut<T>(start: *mut T, length: usize) -> [T]; fn from_ref<T>(value: T) -> [T];
}

#[derive(Debug, Display, PartialEq)] struct str;
impl str {
    fn len(&self) -> usize; fn is_empty(&self) -> bool; fn as_bytes(&self) -> [u8]; fn chars(&self) -> Items<char>; fn bytes(&self) -> Items<u8>;
    fn char_indices(&self) -> Items<(usize, char)>; fn lines(&self) -> Items<str>; fn split<P>(&self, at: P) -> Items<str>; fn rsplit<P>(&self, at: P) -> Items<str>;
    fn splitn<P>(&self, n: usize, at: P) -> Items<str>; fn split_whitespace(&self) -> Items<str>; fn split_once<P>(&self, at: P) -> Option<(str, str)>; fn split_at(&self, at: usize) -> (str, str);
    fn trim(&self) -> str; fn trim_start(&self) -> str; fn trim_end(&self) -> str; fn strip_prefix<P>(&self, prefix: P) -> Option<str>; fn strip_suffix<P>(&self, suffix: P) -> Option<str>;
    fn to_owned(&self) -> String; fn to_lowercase(&self) -> String; fn to_uppercase(&self) -> String; fn replace<P>(&self, from: P, to: str) -> String; fn repeat(&self, n: usize) -> String;
    fn find<P>(&self, part: P) -> Option<usize>; fn contains<P>(&self, part: P) -> bool; fn parse<T: FromStr>(&self) -> Result<T, T::Err>;
}
#[derive(Clone, Default, Debug, Display, PartialEq, Ord, Hash)] struct String;
impl String {
    fn new() -> String; fn with_capacity(n: usize) -> String; fn from<T>(value: T) -> String; fn from_utf8(bytes: Vec<u8>) -> Result<String, _>; fn from_utf8_lossy(bytes: [u8]) -> Cow<str>;
    fn as_str(&self) -> str; fn into_bytes(self) -> Vec<u8>; fn pop(&mut self) -> Option<char>;
}
impl Deref for String { type Target = str; }
