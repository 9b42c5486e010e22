// Collections.

#[derive(Clone, Default, Debug, PartialEq)] struct Vec<T>;
impl<T> Vec<T> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self; fn len(&self) -> usize; fn is_empty(&self) -> bool; fn clear(&mut self);
    fn push(&mut self, value: T); fn insert(&mut self, at: usize, value: T); fn append(&mut self, other: Self); fn extend_from_slice(&mut self, other: [T]);
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I); fn pop(&mut self) -> Option<T>; fn remove(&mut self, at: usize) -> T; fn swap_remove(&mut self, at: usize) -> T;
    fn drain<R>(&mut self, range: R) -> Items<T>; fn split_off(&mut self, at: usize) -> Self; fn retain(&mut self, f: impl FnMut(T) -> bool); fn retain_mut(&mut self, f: impl FnMut(T) -> bool);
    fn dedup_by(&mut self, f: impl FnMut(T, T) -> bool); fn dedup_by_key<K>(&mut self, f: impl FnMut(T) -> K);
    fn as_slice(&self) -> [T]; fn as_mut_slice(&mut self) -> [T]; fn into_boxed_slice(self) -> Box<[T]>; fn capacity(&self) -> usize; fn reserve(&mut self, n: usize); fn truncate(&mut self, n: usize);
}
impl<T> Deref for Vec<T> { type Target = [T]; }
impl<T> IntoIterator for Vec<T> { type Item = T; }
impl<T> FromIterator<T> for Vec<T> {}
mod vec { type IntoIter<T> = Items<T>; type Drain<T> = Items<T>; }

#[derive(Clone, Default)] struct VecDeque<T>;
impl<T> VecDeque<T> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self; fn push_back(&mut self, value: T); fn push_front(&mut self, value: T);
    fn pop_front(&mut self) -> Option<T>; fn pop_back(&mut self) -> Option<T>; fn front(&self) -> Option<T>; fn back(&self) -> Option<T>;
    fn front_mut(&mut self) -> Option<T>; fn back_mut(&mut self) -> Option<T>; fn get(&self, at: usize) -> Option<T>; fn get_mut(&mut self, at: usize) -> Option<T>;
    fn remove(&mut self, at: usize) -> Option<T>; fn iter(&self) -> Items<T>; fn iter_mut(&mut self) -> Items<T>; fn drain<R>(&mut self, range: R) -> Items<T>; fn retain(&mut self, f: impl FnMut(T) -> bool);
}
impl<T> IntoIterator for VecDeque<T> { type Item = T; }
impl<T> FromIterator<T> for VecDeque<T> {}
impl<T> Index<usize> for VecDeque<T> { type Output = T; }
mod vec_deque { type Iter<T> = Items<T>; type IntoIter<T> = Items<T>; }

#[derive(Clone, Default)] struct BinaryHeap<T>;
impl<T> BinaryHeap<T> { fn new() -> Self; fn push(&mut self, value: T); fn pop(&mut self) -> Option<T>; fn peek(&self) -> Option<T>; fn iter(&self) -> Items<T>; fn into_sorted_vec(self) -> Vec<T>; }
impl<T> IntoIterator for BinaryHeap<T> { type Item = T; }

// The two kinds of map, and of set, share their methods through a trait that is always in scope.
trait MapMethods<K, V> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self; fn len(&self) -> usize; fn insert(&mut self, key: K, value: V) -> Option<V>; fn entry(&mut self, key: K) -> Entry<K, V>;
    fn get<Q>(&self, key: Q) -> Option<V>; fn get_mut<Q>(&mut self, key: Q) -> Option<V>; fn remove<Q>(&mut self, key: Q) -> Option<V>;
    fn get_key_value<Q>(&self, key: Q) -> Option<(K, V)>; fn remove_entry<Q>(&mut self, key: Q) -> Option<(K, V)>; fn retain(&mut self, f: impl FnMut(K, V) -> bool);
    fn iter(&self) -> Items<(K, V)>; fn iter_mut(&mut self) -> Items<(K, V)>; fn drain(&mut self) -> Items<(K, V)>; fn range<R>(&self, range: R) -> Items<(K, V)>;
    fn keys(&self) -> Items<K>; fn values(&self) -> Items<V>; fn values_mut(&mut self) -> Items<V>; fn into_keys(self) -> Items<K>; fn into_values(self) -> Items<V>;
    fn first_key_value(&self) -> Option<(K, V)>; fn last_key_value(&self) -> Option<(K, V)>; fn pop_first(&mut self) -> Option<(K, V)>; fn pop_last(&mut self) -> Option<(K, V)>;
}
#[derive(Clone, Default)] struct HashMap<K, V>;
#[derive(Clone, Default)] struct BTreeMap<K, V>;
impl<K, V> MapMethods<K, V> for HashMap<K, V> {}
impl<K, V> MapMethods<K, V> for BTreeMap<K, V> {}
impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
impl<K, V> IntoIterator for BTreeMap<K, V> { type Item = (K, V); }
impl<K, V> FromIterator<(K, V)> for HashMap<K, V> {}
impl<K, V> FromIterator<(K, V)> for BTreeMap<K, V> {}
impl<K, V, Q> Index<Q> for HashMap<K, V> { type Output = V; }
impl<K, V, Q> Index<Q> for BTreeMap<K, V> { type Output = V; }
mod hash_map { type Iter<K, V> = Items<(K, V)>; type IntoIter<K, V> = Items<(K, V)>; type Values<K, V> = Items<V>; type Keys<K, V> = Items<K>; }
mod btree_map { type Iter<K, V> = Items<(K, V)>; type IntoIter<K, V> = Items<(K, V)>; type Values<K, V> = Items<V>; type Keys<K, V> = Items<K>; }

enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
impl<K, V> Entry<K, V> {
    fn or_insert(self, value: V) -> V; fn or_insert_with(self, f: impl FnOnce() -> V) -> V; fn or_default(self) -> V; fn and_modify(self, f: impl FnOnce(V)) -> Self; fn key(&self) -> K;
}
struct OccupiedEntry<K, V>;
impl<K, V> OccupiedEntry<K, V> { fn get(&self) -> V; fn get_mut(&mut self) -> V; fn into_mut(self) -> V; fn remove(self) -> V; fn insert(&mut self, value: V) -> V; fn key(&self) -> K; }
struct VacantEntry<K, V>;
impl<K, V> VacantEntry<K, V> { fn insert(self, value: V) -> V; fn key(&self) -> K; }

trait SetMethods<T> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self; fn insert(&mut self, value: T) -> bool; fn get<Q>(&self, value: Q) -> Option<T>; fn take<Q>(&mut self, value: Q) -> Option<T>;
    fn iter(&self) -> Items<T>; fn drain(&mut self) -> Items<T>; fn retain(&mut self, f: impl FnMut(T) -> bool); fn first(&self) -> Option<T>; fn last(&self) -> Option<T>;
    fn union(&self, other: Self) -> Items<T>; fn intersection(&self, other: Self) -> Items<T>; fn difference(&self, other: Self) -> Items<T>;
}
#[derive(Clone, Default)] struct HashSet<T>;
#[derive(Clone, Default)] struct BTreeSet<T>;
impl<T> SetMethods<T> for HashSet<T> {}
impl<T> SetMethods<T> for BTreeSet<T> {}
impl<T> IntoIterator for HashSet<T> { type Item = T; }
impl<T> IntoIterator for BTreeSet<T> { type Item = T; }
impl<T> FromIterator<T> for HashSet<T> {}
impl<T> FromIterator<T> for BTreeSet<T> {}
