// What one file says about where values go, as terms that the solver joins with those of all other files. A term stands for a
// set of values. Positions are kept apart from the terms, so that an edit which only moves code needs no solving.
import { hashText, mixHash } from "../../../base/hash.js";
import { packSections, SectionReader } from "../../../graph/packing.js";

/** 0 holds nothing of the workspace's, and every operand accepts it. */
export type Term = number;

/** Each has up to three operands. Names are numbers of strings, and lists are numbers of lists. */
export enum Sort {
  nothing,
  /** A variable or field: its first value. */
  variable,
  /** Its default, its function, and its place among the parameters. */
  parameter,
  /** A declaration of another file: the path, and its identity. */
  foreign,
  /** A list of PARAMETER_SIZE numbers for each parameter, the result, and a list by `About`. */
  function,
  /** A class, module, object or collection: a list of MEMBER_SIZE numbers for each member, its ancestors, and its `Shape`. */
  object,
  /** A class, and whether the instance may be a subclass's. */
  instance,
  /** What `this` is in the code of a class or object. */
  self,
  /** The classes of some instances. */
  classOf,
  either,
  /** A holder and a name. `unnamed` is what was stored under computed names, where the holder lacks that member. */
  member,
  unnamed,
  /** A holder, and the start and end of the names. */
  matching,
  /** A holder, a key or ANY_KEY, and a `Reach`. */
  entry,
  /** A function, and how many arguments it has been given. */
  partial,
  /** The callee, a list of ARGUMENT_SIZE numbers for each argument, and the receiver or EXACTLY. */
  call,
  /** What a call of a known method gives, where that may be its receiver: the call, and the receiver. */
  chained,
  /** The rest are statements. This one has a variable and a value. */
  assign,
  /** A holder, a value, and a list by `Store`. */
  store,
  /** A holder, whose members it gets, and whether the holder may be a library's object. */
  inherit,
}

export const TERM_SIZE = 4;
/** The term, the name, and bits of Flag. */
export const PARAMETER_SIZE = 3;
/** The name, the term, and a `MemberKind`. */
export const MEMBER_SIZE = 3;
/** The term, the name or SPREAD, the variable's name that it is written as, and its text. */
export const ARGUMENT_SIZE = 4;
/** As a call's receiver: no override runs in the callee's place. */
export const EXACTLY = -1;
/** As a call's receiver: the callee is what a decorator's own call gave. */
export const DECORATING = -2;
/** As the name of an argument: it fills the last parameter. */
export const LAST = "<last>";
export const ANY_KEY = "*";
/** Before the name of a static member where instances cannot reach it, and before a key that is no member. */
export const STATIC_MARK = ".";
export const KEY_MARK = "[";

export const About = {
  name: 0,
  owner: 1,
  members: 2,
  receiver: 3,
  arguments: 4,
  templates: 5,
  hasNamedReceiver: 6,
  isDecorated: 7,
} as const;
/** `key` is the place of a parameter that gives the name, or -1. */
export enum Store {
  name = 0,
  key = 1,
  reach = 2,
  isGetter = 3,
}

export enum Shape {
  class,
  module,
  object,
  list,
  record,
}

export enum MemberKind {
  data,
  code,
  getter,
}

/** Which holders count: all, only collections, or what a loop goes over. */
export enum Reach {
  any,
  collections,
  loop,
}

/** A place that may get links: the term that is read or called there, the call or 0, and the name to show. */
export const SITE_SIZE = 3;
/** As a site's call: the member is read in order to call it, which has a site of its own. */
export const CALLED = -1;
/** The line, the column and the enclosing symbol of a site. */
export const PLACE_SIZE = 3;

export class TermWriter {
  private readonly terms: number[] = [0, 0, 0, 0];
  private readonly lists: number[] = [0];
  private readonly strings = new Map<string, number>([["", 0]]);
  private readonly shared = new Map<number, Term>();
  private readonly roots: Term[] = [];
  private readonly declared: [identity: number, term: Term, symbol: number][] = [];
  private readonly sites: number[] = [];
  private readonly places: number[] = [];

  add(sort: Sort, a: number = 0, b: number = 0, c: number = 0): Term {
    return this.terms.push(sort, a, b, c) / TERM_SIZE - 1;
  }

  /** The same term for the same operands, which saves the solver work. */
  reuse(sort: Sort, a: number, b: number = 0, c: number = 0): Term {
    if (!a) return 0;
    const key = mixHash(mixHash(mixHash(sort, a), b), c) >> 2;
    const known = this.shared.get(key) ?? 0;
    const { terms } = this;
    const at = known * TERM_SIZE;
    if (terms[at] === sort && terms[at + 1] === a && terms[at + 2] === b && terms[at + 3] === c) return known;
    const term = this.add(sort, a, b, c);
    this.shared.set(key, term);
    return term;
  }

  /** For a term that its own operands may refer to. */
  fill(term: Term, a: number, b: number = 0, c: number = 0): void {
    this.terms[term * TERM_SIZE + 1] = a;
    this.terms[term * TERM_SIZE + 2] = b;
    this.terms[term * TERM_SIZE + 3] = c;
  }

  sort(term: Term): Sort {
    return this.terms[term * TERM_SIZE];
  }

  either(terms: readonly Term[]): Term {
    if (terms.length === 2 && !(terms[0] && terms[1])) return terms[0] || terms[1];
    const held = terms.filter(Boolean);
    const known = held.length > 1 ? [...new Set(held)] : held;
    return known.length > 1 ? this.add(Sort.either, this.list(known)) : (known[0] ?? 0);
  }

  list(items: readonly number[]): number {
    if (!items.length) return 0;
    const start = this.lists.push(items.length) - 1;
    for (const item of items) this.lists.push(item);
    return start;
  }

  string(text: string): number {
    let id = this.strings.get(text);
    if (id === undefined) this.strings.set(text, (id = this.strings.size));
    return id;
  }

  /** A statement or a call, which takes effect whether or not anything reads it. */
  addRoot(term: Term): void {
    this.roots.push(term);
  }

  /** Lets other files, and links, refer to a term. */
  publish(identity: number, term: Term, symbol: number): void {
    this.declared.push([identity, term, symbol]);
  }

  addSite(term: Term, call: Term, name: string, line: number, column: number, from: number): void {
    this.sites.push(term, call, this.string(name));
    this.places.push(line, column, from);
  }

  finish(family: string): Uint8Array | undefined {
    if (this.terms.length === TERM_SIZE) return undefined;
    const declared = this.declared.sort((a, b) => a[0] - b[0]);
    const symbols = new Int32Array(this.terms.length / TERM_SIZE).fill(-1);
    for (const [, term, symbol] of declared) if (symbols[term] < 0) symbols[term] = symbol;
    const text = JSON.stringify([...this.strings.keys()]);
    const parts = [this.terms, this.lists, this.roots, this.sites, declared.map((row) => row[0]), declared.map((row) => row[1])];
    const digest = Int32Array.of(hashText(text), hashText(text, 1));
    const numbers = parts.map((part) => new Int32Array(part));
    for (const part of [...numbers, new Int32Array(declared.map((row) => Math.sign(row[2] + 1)))]) mixInto(digest, part);
    return packSections([digest, ...numbers, new Int32Array(this.places), symbols, Buffer.from(text), Buffer.from(family)]);
  }
}

function mixInto(digest: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < numbers.length; at++) digest[1] = mixHash(digest[1], (digest[0] = mixHash(digest[0], numbers[at])));
  digest[1] = mixHash(digest[1], numbers.length);
}

export class Terms {
  /** The same for two files that the solver cannot tell apart. */
  readonly digest: string;
  readonly family: string;
  readonly count: number;
  readonly roots: Int32Array;
  readonly sites: Int32Array;
  readonly places: Int32Array;
  /** By term: an index into the file's outline, or -1. */
  readonly symbols: Int32Array;
  private readonly terms: Int32Array;
  private readonly lists: Int32Array;
  private readonly identities: Int32Array;
  private readonly declared: Int32Array;
  private readonly text: Buffer;
  private strings: readonly string[] | undefined = undefined;

  constructor(bytes: Uint8Array) {
    const sections = new SectionReader(bytes);
    this.digest = sections.integers().join();
    this.terms = sections.integers();
    this.lists = sections.integers();
    this.roots = sections.integers();
    this.sites = sections.integers();
    this.identities = sections.integers();
    this.declared = sections.integers();
    this.places = sections.integers();
    this.symbols = sections.integers();
    this.text = sections.bytes();
    this.family = sections.bytes().toString();
    this.count = this.terms.length / TERM_SIZE;
  }

  sort(term: Term): Sort {
    return this.terms[term * TERM_SIZE];
  }

  a(term: Term): number {
    return this.terms[term * TERM_SIZE + 1];
  }

  b(term: Term): number {
    return this.terms[term * TERM_SIZE + 2];
  }

  c(term: Term): number {
    return this.terms[term * TERM_SIZE + 3];
  }

  length(list: number): number {
    return this.lists[list];
  }

  item(list: number, index: number): number {
    return this.lists[list + 1 + index];
  }

  string(id: number): string {
    return (this.strings ??= JSON.parse(this.text.toString()) as string[])[id];
  }

  siteName(site: number): string {
    return this.string(this.sites[site * SITE_SIZE + 2]);
  }

  withIdentity(identity: number): Term {
    const { identities } = this;
    let low = 0;
    for (let high = identities.length; low < high;) {
      const middle = (low + high) >> 1;
      if (identities[middle] < identity) low = middle + 1;
      else high = middle;
    }
    return identities[low] === identity ? this.declared[low] : 0;
  }
}
