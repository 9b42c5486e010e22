// Iteration and the standard containers.
interface IteratorResult<T, R = any> { done?: boolean; value: T }
interface Iterator<T, R = any> { next(value?: any): IteratorResult<T, R> }
interface Iterable<T, R = any> { [Symbol.iterator](): Iterator<T, R> }
interface IterableIterator<T, R = any> extends Iterator<T, R>, Iterable<T, R> {
  map?<U>(change: (value: T, index: number) => U): IterableIterator<U>;
  filter?(test: (value: T, index: number) => any): IterableIterator<T>;
  find?(test: (value: T, index: number) => any): T;
  forEach?(visit: (value: T, index: number) => void): void;
  toArray?(): T[];
}
interface Generator<T, R = any> extends IterableIterator<T, R> {}
interface AsyncIterator<T> { next(value?: any): Promise<IteratorResult<T>> }
interface AsyncIterable<T> { [Symbol.asyncIterator](): AsyncIterator<T> }
interface AsyncIterableIterator<T> extends AsyncIterator<T>, AsyncIterable<T> {}
interface AsyncGenerator<T, R = any> extends AsyncIterableIterator<T> {}

interface ArrayLike<T> { length: number; [index: number]: T }
type ReadonlyArray<T> = Array<T>;
declare class Array<T> implements Iterable<T>, ArrayLike<T> {
  constructor(length?: number);
  static from<V>(items: Iterable<V> | ArrayLike<V>): V[];
  static from<V, U>(items: Iterable<V> | ArrayLike<V>, change: (value: V, index: number) => U): U[];
  static of<V>(...items: V[]): V[];
  static isArray(value: any): value is any[];
  at(index: number): T;
  concat(...more: (T | T[])[]): T[];
  entries(): IterableIterator<[number, T]>;
  every(test: (value: T, index: number, all: T[]) => any, self?: any): boolean;
  fill(value: T, start?: number, end?: number): T[];
  filter<S = T>(test: (value: T, index: number, all: T[]) => value is S, self?: any): S[];
  find<S = T>(test: (value: T, index: number, all: T[]) => value is S, self?: any): S;
  findLast<S = T>(test: (value: T, index: number, all: T[]) => value is S, self?: any): S;
  findIndex(test: (value: T, index: number, all: T[]) => any, self?: any): number;
  findLastIndex(test: (value: T, index: number, all: T[]) => any, self?: any): number;
  flat(depth?: number): (T extends (infer V)[] ? V : T)[];
  flatMap<U>(change: (value: T, index: number, all: T[]) => U | U[], self?: any): U[];
  forEach(visit: (value: T, index: number, all: T[]) => void, self?: any): void;
  join(separator?: string): string;
  keys(): IterableIterator<number>;
  map<U>(change: (value: T, index: number, all: T[]) => U, self?: any): U[];
  pop(): T;
  push(...items: T[]): number;
  reduce(step: (sum: T, value: T, index: number, all: T[]) => T): T;
  reduce<U>(step: (sum: U, value: T, index: number, all: T[]) => U, first: U): U;
  reduceRight(step: (sum: T, value: T, index: number, all: T[]) => T): T;
  reduceRight<U>(step: (sum: U, value: T, index: number, all: T[]) => U, first: U): U;
  reverse(): T[];
  shift(): T;
  slice(start?: number, end?: number): T[];
  some(test: (value: T, index: number, all: T[]) => any, self?: any): boolean;
  sort(compare?: (a: T, b: T) => number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  unshift(...items: T[]): number;
  values(): IterableIterator<T>;
  with(index: number, value: T): T[];
}

type ReadonlyMap<K, V> = Map<K, V>;
declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  static groupBy<G, T>(items: Iterable<T>, key: (item: T, index: number) => G): Map<G, T[]>;
  get(key: K): V;
  set(key: K, value: V): this;
  forEach(visit: (value: V, key: K, all: Map<K, V>) => void, self?: any): void;
  entries(): IterableIterator<[K, V]>;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
}
type ReadonlySet<T> = Set<T>;
declare class Set<T> implements Iterable<T> {
  constructor(values?: Iterable<T>);
  add(value: T): this;
  forEach(visit: (value: T, again: T, all: Set<T>) => void, self?: any): void;
  entries(): IterableIterator<[T, T]>;
  keys(): IterableIterator<T>;
  values(): IterableIterator<T>;
}
declare class WeakMap<K, V> { constructor(entries?: Iterable<[K, V]>); get(key: K): V; set(key: K, value: V): this }
declare class WeakSet<T> { add(value: T): this }
declare class WeakRef<T> { constructor(target: T); deref(): T }
