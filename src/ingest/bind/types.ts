// The types that the binder works with, and the results of looking up a name.
import type { ScopeId } from "../facts/facts.js";
import type { Decl, Unit } from "./unit.js";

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
}

const NO_CANDIDATES: readonly Candidate[] = [];
export const NO_TYPES: readonly Type[] = [];
export const UNKNOWN: Type = { kind: "unknown" };
export const NULL: Type = { kind: "null" };
export const EXTERNAL: Type = external("");
export const FOUND_UNKNOWN: Found = foundType(UNKNOWN);
export const FOUND_EXTERNAL: Found = foundType(EXTERNAL);
/** The receiver is known and has no such member. */
export const FOUND_NOTHING: Found = foundType(UNKNOWN);

// Wider unions are tables of data, and comparing their members pair by pair would cost more than it tells.
const MAX_UNION_SIZE = 64;

export function external(name: string, args: readonly Type[] = NO_TYPES): External {
  return { kind: "external", name, args };
}

export function instance(decl: Decl, args: readonly Type[] = NO_TYPES, outer?: Bindings, literal: string = ""): Instance {
  if (args.length || outer || literal) return { kind: "instance", decl, args, outer, literal };
  return (decl.plainType ??= { kind: "instance", decl, args, outer, literal }) as Instance;
}

export function parameterType(decl: Decl): Type {
  return (decl.plainType ??= { kind: "parameter", decl });
}

export function staticOf(type: Type): Type {
  if (type.kind === "union") return union(type.members.map(staticOf));
  return type.kind === "unknown" || type.kind === "external" ? type : { kind: "static", of: type };
}

export function instanceOf(type: Type): Type {
  if (type.kind === "union" || type.kind === "tuple") return union(type.members.map(instanceOf));
  return type.kind === "static" ? type.of : type.kind === "external" ? type : UNKNOWN;
}

export function moduleType(unit: Unit, scope: ScopeId = 0): Type {
  return { kind: "module", unit, scope };
}

export function callable(signatures: readonly Candidate[]): Callable {
  return { kind: "callable", signatures };
}

export function candidate(decl: Decl, bindings?: Bindings, self?: Type, isBound: boolean = false): Candidate {
  return { decl, bindings, self, isBound };
}

export function foundType(type: Type): Found {
  return { candidates: NO_CANDIDATES, type };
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
  if (members.length > 1) return { kind: "union", members };
  return members[0] ?? (types.length && types.every((type) => type.kind === "null") ? NULL : UNKNOWN);
}

export function intersection(types: readonly Type[]): Type {
  const members = types.flatMap((type) => (type.kind === "intersection" ? type.members : type.kind === "unknown" ? [] : [type]));
  return members.length > 1 ? { kind: "intersection", members } : (members[0] ?? UNKNOWN);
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
