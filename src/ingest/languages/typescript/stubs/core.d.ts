// The standard types, as far as they carry other types through a chain. A member that is left out is external.
declare class Object {
  constructor(value?: any);
  hasOwnProperty(key: any): boolean;
  isPrototypeOf(value: any): boolean;
  propertyIsEnumerable(key: any): boolean;
  toString(): string;
  toLocaleString(): string;
  valueOf(): any;
  static assign<A, B, C, D>(target: A, b?: B, c?: C, d?: D, ...more: any[]): D & C & B & A;
  static create<T>(prototype: T, properties?: any): T;
  static defineProperty<T>(target: T, key: any, descriptor: any): T;
  static defineProperties<T>(target: T, descriptors: any): T;
  static setPrototypeOf<T>(target: T, prototype: any): T;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static keys(value: any): string[];
  static getOwnPropertyNames(value: any): string[];
  static values<T>(value: T): T[keyof T][];
  static entries<T>(value: T): [string, T[keyof T]][];
  static fromEntries<T>(entries: Iterable<[any, T]>): Record<string, T>;
  static groupBy<T>(items: Iterable<T>, key: (item: T, index: number) => any): Record<string, T[]>;
}
declare class Function {
  apply<R>(this: () => R, self: any, args?: any): R;
  call<R>(this: () => R, self: any, ...args: any[]): R;
  bind(self: any, ...args: any[]): this;
  name: string;
  length: number;
}
declare class Boolean {}
declare class TypeGuard$<T> extends Boolean {}
declare class Number { toFixed(digits?: number): string }
declare class BigInt {}
declare class Symbol {}
declare class String implements Iterable<string> {
  [index: number]: string;
  length: number;
  at(index: number): string;
  charAt(index: number): string;
  concat(...more: string[]): string;
  match(pattern: any): string[];
  matchAll(pattern: any): IterableIterator<string[]>;
  padStart(length: number, fill?: string): string;
  padEnd(length: number, fill?: string): string;
  repeat(count: number): string;
  replace(pattern: any, by: string | ((match: string, ...groups: string[]) => string)): string;
  replaceAll(pattern: any, by: string | ((match: string, ...groups: string[]) => string)): string;
  slice(start?: number, end?: number): string;
  split(separator: any, limit?: number): string[];
  substring(start: number, end?: number): string;
  toLowerCase(): string;
  toUpperCase(): string;
  trim(): string;
  trimStart(): string;
  trimEnd(): string;
}
declare class RegExp { exec(text: string): string[]; test(text: string): boolean }
declare class Date { getTime(): number; toISOString(): string }
declare class Error { constructor(message?: string, options?: any); name: string; message: string; stack?: string }
declare class JSON { static parse(text: string, reviver?: any): any; static stringify(value: any, replacer?: any, space?: any): string }
declare var Proxy: new <T>(target: T, handler: any) => T;
declare function structuredClone<T>(value: T): T;

interface PromiseLike<T> {
  then<A = T, B = never>(done?: (value: T) => A | PromiseLike<A>, failed?: (reason: any) => B | PromiseLike<B>): PromiseLike<A | B>;
}
declare class Promise<T> implements PromiseLike<T> {
  constructor(run: (resolve: (value: T) => void, reject: (reason?: any) => void) => void);
  then<A, B = never>(done?: (value: T) => A | PromiseLike<A>, failed?: (reason: any) => B | PromiseLike<B>): Promise<A | B>;
  catch<B = never>(failed?: (reason: any) => B | PromiseLike<B>): Promise<T | B>;
  finally(after?: () => void): Promise<T>;
  static resolve<V>(value?: V | PromiseLike<V>): Promise<V>;
  static reject(reason?: any): Promise<never>;
  static all<A, B>(values: [A, B]): Promise<[Awaited<A>, Awaited<B>]>;
  static all<A, B, C>(values: [A, B, C]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>]>;
  static all<A, B, C, D>(values: [A, B, C, D]): Promise<[Awaited<A>, Awaited<B>, Awaited<C>, Awaited<D>]>;
  static all<V>(values: Iterable<V | PromiseLike<V>>): Promise<V[]>;
  static allSettled<V>(values: Iterable<V | PromiseLike<V>>): Promise<{ status: string; value: V; reason: any }[]>;
  static race<V>(values: Iterable<V | PromiseLike<V>>): Promise<V>;
  static any<V>(values: Iterable<V | PromiseLike<V>>): Promise<V>;
}

// These keep every member of T: which members are there matters less than where they were declared.
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Record<K, T> = { [key: string]: T };
type Exclude<T, U> = T extends U ? never : T;
type Extract<T, U> = T extends U ? T : never;
type Awaited<T> = T extends PromiseLike<infer V> ? V : T;
type ReturnType<T> = T extends (...args: any) => infer R ? R : never;
type InstanceType<T> = T extends new (...args: any) => infer R ? R : never;
type Parameters<T> = T extends (a: infer A, b: infer B, c: infer C, d: infer D) => any ? [A, B, C, D] : never;
type PropertyKey = string | number | symbol;
