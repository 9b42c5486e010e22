// The types that the binder works with, and the results of looking up a name.
import type { ScopeId } from "../facts/facts.js";
import { blankType } from "./type-shape.js";
import type { Decl, Unit } from "./unit.js";

/** Make one with the functions below, and tell them apart by `kind` alone. */
export type Type =
  | { readonly kind: "unknown" }
  | { readonly kind: "null" }
  | External
  | Instance
  /** A class as a value, or as the receiver of a static member. */
  | { readonly kind: "static"; readonly of: Type }
  /** `Self` or `this` in a type's own code. It becomes the receiver's type when a member is used. */
  | { readonly kind: "self"; readonly bound: Instance }
  | { readonly kind: "super"; readonly self: Type; readonly isStatic: boolean }
  | { readonly kind: "parameter"; readonly decl: Decl }
  | Callable
  | { readonly kind: "module"; readonly unit: Unit; readonly scope: ScopeId }
  | { readonly kind: "namespace"; readonly name: string }
  | { readonly kind: "union" | "intersection" | "tuple"; readonly members: readonly Type[] }
  | Deferred;

/** Known to come from outside the workspace and its stubs. Its members never match the workspace's by name. */
export interface External {
  readonly kind: "external";
  /** The type's name as written, or "" if only its origin is known. */
  readonly name: string;
  readonly args: readonly Type[];
}

export interface Instance {
  readonly kind: "instance";
  readonly decl: Decl;
  /** May be fewer than the type's parameters. The rest are unknown. */
  readonly args: readonly Type[];
  /** What the type parameters of the declarations around it stand for. */
  readonly outer: Bindings;
  /** The text of a literal, or "". */
  readonly literal: string;
}

export interface Callable {
  readonly kind: "callable";
  readonly signatures: readonly Candidate[];
}

/** A type operation that waits for its operands' type parameters to be replaced: `T::Item`, `T["key"]`. */
export interface Deferred {
  readonly kind: "deferred";
  readonly name: string;
  readonly operands: readonly Type[];
  /** Tries again with substituted operands. It may give another deferred type. */
  readonly reduce: (operands: readonly Type[]) => Type;
  /** What is known of it meanwhile. */
  readonly apparent: Type;
}

/** What type parameters stand for, as a list that is cheap to extend. The first entry for a parameter counts. */
export type Bindings = { readonly parameter: Decl; readonly type: Type; readonly rest: Bindings } | undefined;

/** A declaration as it was reached. */
export interface Candidate {
  readonly decl: Decl;
  readonly bindings: Bindings;
  /** The type that it was reached through. */
  readonly self: Type | undefined;
  /** Whether its receiver parameter, if it has one, is already filled. */
  readonly isBound: boolean;
}

/** What a name stands for. */
export interface Found {
  /** More than one are overloads, or declarations of one thing. */
  readonly candidates: readonly Candidate[];
  /** With no candidates, what it is instead: a module, a namespace, external or unknown. With some, it replaces their type. */
  readonly type?: Type;
  /** What it stands for in the other members of a union. */
  readonly others?: readonly Found[];
  /** Set where a name was matched without every step being declared. */
  readonly isInferred?: boolean;
  /** Set where naming a function calls it, with no parentheses. `type` is then its result. */
  readonly isCalled?: boolean;
  /** Set where the receiver only promises or passes on the member, so that its method for missing members runs. */
  readonly isCaught?: boolean;
}

const NO_CANDIDATES: readonly Candidate[] = [];
export const NO_TYPES: readonly Type[] = [];
export const UNKNOWN: Type = blankType("unknown");
export const NULL: Type = blankType("null");
export const EXTERNAL: Type = external("");
export const FOUND_UNKNOWN: Found = foundType(UNKNOWN);
export const FOUND_EXTERNAL: Found = foundType(EXTERNAL);
/** The receiver is known and has no such member. */
export const FOUND_NOTHING: Found = foundType(UNKNOWN);

// Wider unions are tables of data, and comparing their members pair by pair would cost more than it tells.
const MAX_UNION_SIZE = 64;

export function external(name: string, args: readonly Type[] = NO_TYPES): External {
  const type = blankType("external");
  type.name = name;
  type.args = args;
  return type;
}

export function instance(decl: Decl, args: readonly Type[] = NO_TYPES, outer?: Bindings, literal: string = ""): Instance {
  const isPlain = !args.length && !outer && !literal;
  if (isPlain && decl.plainType) return decl.plainType as Instance;
  const type = blankType("instance");
  type.decl = decl;
  type.args = args;
  type.outer = outer;
  type.literal = literal;
  if (isPlain) decl.plainType = type;
  return type;
}

export function parameterType(decl: Decl): Type {
  if (decl.plainType) return decl.plainType;
  const type = blankType("parameter");
  type.decl = decl;
  return (decl.plainType = type);
}

export function staticOf(type: Type): Type {
  if (type.kind === "union") return union(type.members.map(staticOf));
  return type.kind === "unknown" || type.kind === "external" ? type : staticType(type);
}

export function instanceOf(type: Type): Type {
  if (type.kind === "union" || type.kind === "tuple") return union(type.members.map(instanceOf));
  return type.kind === "static" ? type.of : type.kind === "external" ? type : UNKNOWN;
}

export function moduleType(unit: Unit, scope: ScopeId = 0): Type {
  const type = blankType("module");
  type.unit = unit;
  type.scope = scope;
  return type;
}

export function namespaceType(name: string): Type {
  const type = blankType("namespace");
  type.name = name;
  return type;
}

/** Prefer `staticOf`, which knows unions and unknown types. */
export function staticType(of: Type): Type {
  const type = blankType("static");
  type.of = of;
  return type;
}

export function selfType(bound: Instance): Type {
  const type = blankType("self");
  type.bound = bound;
  return type;
}

export function superType(self: Type, isStatic: boolean): Type {
  const type = blankType("super");
  type.self = self;
  type.isStatic = isStatic;
  return type;
}

export function deferredType(name: string, operands: readonly Type[], reduce: Deferred["reduce"], apparent: Type): Type {
  const type = blankType("deferred");
  type.name = name;
  type.operands = operands;
  type.reduce = reduce;
  type.apparent = apparent;
  return type;
}

export function tuple(members: readonly Type[]): Type {
  return compound("tuple", members);
}

function compound(kind: "union" | "intersection" | "tuple", members: readonly Type[]): Type {
  const type = blankType(kind);
  type.members = members;
  return type;
}

export function callable(signatures: readonly Candidate[]): Callable {
  const type = blankType("callable");
  type.signatures = signatures;
  return type;
}

export function candidate(decl: Decl, bindings?: Bindings, self?: Type, isBound: boolean = false): Candidate {
  return { decl, bindings, self, isBound };
}

export function foundType(type: Type): Found {
  return { candidates: NO_CANDIDATES, type };
}

/** Quicker than a spread, whose result has a shape of its own. */
export function withType({ candidates, others, isInferred, isCalled }: Found, type: Type): Found {
  return { candidates, type, others, isInferred, isCalled };
}

/** The name that a type without a declaration goes by. */
export function writtenNameOf(type: Type): string | undefined {
  return type.kind === "external" || type.kind === "namespace" || type.kind === "deferred" ? type.name : undefined;
}

export function foundDecls(decls: readonly Decl[]): Found {
  return { candidates: decls.map((decl) => candidate(decl)) };
}

/** Only a brand, so that TypeScript does not take an unsettled result for no result. */
declare const SETTLED: unique symbol;

/** Whether a look-up came to something more than "external" or "unknown". */
export function isSettled(found: Found | undefined): found is Found & { readonly [SETTLED]: true } {
  return (
    found !== undefined && (found.candidates.length > 0 || (found.type!.kind !== "unknown" && found.type!.kind !== "external"))
  );
}

/** Null and unknown members are dropped when others are known: they have no members to bind. */
export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0];
  const members: Type[] = [];
  for (const type of types) {
    for (const member of type.kind === "union" ? type.members : [type]) {
      if (member.kind === "unknown" || member.kind === "null" || members.length === MAX_UNION_SIZE) continue;
      if (!members.some((known) => isSameType(known, member))) members.push(member);
    }
  }
  if (members.length > 1) return compound("union", members);
  return members[0] ?? (types.length && types.every((type) => type.kind === "null") ? NULL : UNKNOWN);
}

export function intersection(types: readonly Type[]): Type {
  const members = types.flatMap((type) => (type.kind === "intersection" ? type.members : type.kind === "unknown" ? [] : [type]));
  return members.length > 1 ? compound("intersection", members) : (members[0] ?? UNKNOWN);
}

export function membersOfUnion(type: Type): readonly Type[] {
  return type.kind === "union" ? type.members : [type];
}

/** The type without what it knows of a literal. */
export function widen(type: Type): Type {
  if (type.kind === "union") return union(type.members.map(widen));
  return type.kind === "instance" && type.literal ? instance(type.decl, type.args, type.outer) : type;
}

export function isSameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "instance":
      return b.kind === "instance" && a.decl === b.decl && a.literal === b.literal && areSameTypes(a.args, b.args);
    case "external":
      return b.kind === "external" && a.name === b.name && areSameTypes(a.args, b.args);
    case "static":
      return b.kind === "static" && isSameType(a.of, b.of);
    case "self":
      return b.kind === "self" && a.bound.decl === b.bound.decl;
    case "callable":
      return b.kind === "callable" && a.signatures[0]?.decl === b.signatures[0]?.decl;
    case "module":
      return b.kind === "module" && a.unit === b.unit && a.scope === b.scope;
    case "namespace":
      return b.kind === "namespace" && a.name === b.name;
    case "union":
    case "intersection":
    case "tuple":
      return b.kind === a.kind && areSameTypes(a.members, b.members);
    case "deferred":
      return b.kind === "deferred" && a.name === b.name && areSameTypes(a.operands, b.operands);
    default:
      return false;
  }
}

function areSameTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, i) => isSameType(type, b[i]));
}

/** For tests and debugging. */
export function describeType(type: Type): string {
  const list = (types: readonly Type[], separator = ", "): string => types.map(describeType).join(separator);
  switch (type.kind) {
    case "instance":
      return type.literal || (type.decl.name || "{}") + (type.args.length ? `<${list(type.args)}>` : "");
    case "external":
      return `external ${type.name}${type.args.length ? `<${list(type.args)}>` : ""}`.trim();
    case "static":
      return `static ${describeType(type.of)}`;
    case "self":
      return `self ${describeType(type.bound)}`;
    case "parameter":
      return type.decl.name;
    case "callable":
      return `function ${type.signatures[0]?.decl.name ?? ""}`.trim();
    case "module":
      return `module ${type.unit.path}`;
    case "namespace":
      return `namespace ${type.name}`;
    case "union":
      return list(type.members, " | ");
    case "intersection":
      return list(type.members, " & ");
    case "tuple":
      return `[${list(type.members)}]`;
    case "deferred":
      return `${type.name}(${list(type.operands)})`;
    default:
      return type.kind;
  }
}
