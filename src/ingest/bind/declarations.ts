// The types of declarations, and of the names that stand for them.
import { Flag, isFunctionLike, isTypeLike, Meaning, NO_SCOPE, Op } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { Finding } from "./decl.js";
import { typeOf } from "./evaluate.js";
import { expectedParameterType } from "./expected.js";
import { extendedType } from "./extensions.js";
import { mainPart, ownInstance, partsOf } from "./hierarchy.js";
import { memberNamed, ownMembers } from "./members.js";
import { nearestFirst, standardName } from "./names.js";
import { bind, substitute } from "./substitute.js";
import {
  type Bindings,
  callable,
  type Candidate,
  deferredType,
  external,
  type Found,
  instance,
  instanceOf,
  intersection,
  moduleType,
  namespaceType,
  NO_TYPES,
  parameterType,
  selfType,
  staticOf,
  type Type,
  union,
  UNKNOWN,
  widen,
} from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

/**
 * The declared or inferred type: of a variable its own, of a function its result, of a type alias what it stands for,
 * of a type parameter its bound, of a rest parameter that of one argument.
 */
export function typeOfDecl(binder: Binder, decl: Decl): Type {
  binder.touch(decl);
  return binder.cached(decl.unit, decl.unit.declTypes, decl.index, UNKNOWN, computeTypeOfDecl, decl.index);
}

function computeTypeOfDecl(binder: Binder, unit: Unit, index: number): Type {
  const decl = unit.decl(index);
  return unit.policy.typeOfDecl?.(binder, decl) ?? standardTypeOfDecl(binder, decl);
}

export function standardTypeOfDecl(binder: Binder, decl: Decl): Type {
  if (decl.type) return typeOf(binder, decl.unit, decl.type);
  if (decl.kind === "type_parameter") return UNKNOWN;
  if (decl.kind === "enum_member") return isTypeLike(decl.owner) ? ownInstance(binder, decl.owner) : UNKNOWN;
  const expected = decl.kind === "parameter" ? expectedParameterType(binder, decl) : UNKNOWN;
  if (expected.kind !== "unknown") return expected;
  const type = typeOf(binder, decl.unit, decl.value);
  // What starts as null is set to something else later.
  return type.kind === "null" ? UNKNOWN : decl.kind === "constant" || decl.is(Flag.readonly) ? type : widen(type);
}

/** The type of a name that was found. With Meaning.type, the type that it denotes. */
export function typeOfFound(binder: Binder, found: Found, meaning: number): Type {
  const own = found.type ?? typeOfCandidates(binder, found.candidates, meaning);
  return found.others ? union([own, ...found.others.map((other) => typeOfFound(binder, other, meaning))]) : own;
}

function typeOfCandidates(binder: Binder, candidates: readonly Candidate[], meaning: number): Type {
  if (candidates.length > 1) return typeOfSeveral(binder, candidates, meaning);
  return meaning === Meaning.type ? denotedType(binder, candidates[0], NO_TYPES) : valueType(binder, candidates[0]);
}

function typeOfSeveral(binder: Binder, candidates: readonly Candidate[], meaning: number): Type {
  const first = candidates[0];
  if (meaning === Meaning.type)
    return denotedType(binder, candidates.find(({ decl }) => decl.kind !== "namespace") ?? first, NO_TYPES);
  if (candidates.every(({ decl }) => decl.kind === "method" || decl.kind === "function")) return callable(candidates);
  const functions = candidates.filter(({ decl }) => isFunctionLike(decl) && !isTypeLike(decl));
  const namespaces = candidates.filter(({ decl }) => decl.kind === "namespace").map((part) => valueType(binder, part));
  const values = candidates.filter(({ decl }) => decl.kind !== "namespace" && decl.meaning & Meaning.value);
  const main = values[0] ?? first;
  if (functions.includes(main)) return intersection([callable(functions), ...namespaces]);
  if (main.decl.kind === "namespace") return intersection(namespaces);
  if (isTypeLike(main.decl)) return intersection([valueType(binder, main), ...namespaces]);
  const declared = values.find(({ decl }) => (binder.touch(decl), decl.type));
  if (declared || !values.length) return valueType(binder, declared ?? main);
  // Each assignment to a variable without a written type adds to it. A namesake in another file is another variable.
  return union(values.filter(({ decl }) => decl.unit === main.decl.unit).map((value) => valueType(binder, value)));
}

export function valueType(binder: Binder, reached: Candidate): Type {
  const { decl } = reached;
  if (decl.kind === "object") return instance(decl);
  if (decl.kind === "namespace" || decl.kind === "file") return denotedType(binder, reached, NO_TYPES);
  if (isTypeLike(decl) || decl.kind === "type" || decl.kind === "type_parameter")
    return staticOf(denotedType(binder, reached, NO_TYPES, false));
  if (isFunctionLike(decl)) return callable([reached]);
  const type = substitute(typeOfDecl(binder, decl), reached.bindings, reached.self);
  return decl.is(Flag.rest) ? (decl.unit.policy.restType?.(binder, type, decl) ?? UNKNOWN) : type;
}

/** The type that a declaration names, with the type arguments that were written. */
export function denotedType(binder: Binder, reached: Candidate, args: readonly Type[], takesDefaults: boolean = true): Type {
  const { decl, bindings, self } = reached;
  binder.touch(decl);
  if (isTypeLike(decl)) {
    const type = instance(mainPart(binder, decl), takesDefaults ? withDefaults(binder, decl, args, bindings) : args);
    return bindings && decl.outerTypeParameters.length ? instance(type.decl, type.args, bindings) : type;
  }
  switch (decl.kind) {
    case "type_parameter":
      return parameterType(decl);
    case "file":
    case "namespace": {
      const namespace = decl.ownScope === NO_SCOPE ? undefined : decl.unit.scopes[decl.ownScope].namespace;
      return namespace === undefined || decl.kind === "file" ? moduleType(decl.unit, decl.ownScope) : namespaceType(namespace);
    }
    case "type": {
      const all = bind(decl.typeParameters, withDefaults(binder, decl, args, bindings), bindings);
      if (decl.is(Flag.callable)) return callable([{ ...reached, bindings: all }]);
      const type = substitute(typeOfDecl(binder, decl), all, self);
      return decl.is(Flag.abstract) && self ? associatedType(binder, self, decl, type) : type;
    }
    default:
      // A variable that holds a class serves as a type in languages whose types are values.
      return isFunctionLike(decl) ? callable([reached]) : instanceOf(valueType(binder, reached));
  }
}

/** An abstract type member, such as `T::Item`, which each implementation of its interface sets. */
function associatedType(binder: Binder, self: Type, decl: Decl, apparent: Type): Type {
  if (self.kind !== "parameter" && self.kind !== "self" && self.kind !== "deferred") return apparent;
  const reduce = ([receiver]: readonly Type[]): Type =>
    typeOfFound(binder, memberNamed(binder, receiver, decl.name, decl.site, Meaning.type), Meaning.type);
  return deferredType(decl.name, [self], reduce, apparent);
}

function withDefaults(binder: Binder, decl: Decl, args: readonly Type[], outer: Bindings): readonly Type[] {
  const parameters = decl.typeParameters;
  if (args.length >= parameters.length || !parameters.some((parameter) => parameter.value)) return args;
  const all = [...args];
  for (const parameter of parameters.slice(args.length))
    all.push(substitute(defaultOf(binder, parameter), bind(parameters, all, outer)));
  return all;
}

export function defaultOf(binder: Binder, typeParameter: Decl): Type {
  binder.touch(typeParameter);
  return typeOf(binder, typeParameter.unit, typeParameter.value);
}

/** A generic with written type arguments. */
export function standardApply(binder: Binder, generic: Found, args: readonly Type[], meaning: number): Type {
  const { candidates, type } = generic;
  if (!candidates.length) return type!.kind === "external" ? external(type!.name, args) : UNKNOWN;
  const types = candidates.filter(({ decl }) => decl.meaning & Meaning.type && decl.kind !== "namespace");
  if (meaning !== Meaning.type && candidates.some(({ decl }) => isFunctionLike(decl) && decl.kind !== "type")) {
    return callable(
      candidates.map((reached) => ({
        ...reached,
        bindings: bind(reached.decl.typeParameters.slice(0, args.length), args, reached.bindings),
      })),
    );
  }
  if (!types.length || (meaning !== Meaning.type && !candidates.every(({ decl }) => decl.meaning & Meaning.type)))
    return typeOfFound(binder, generic, meaning);
  const applied = denotedType(binder, withArity(types, args.length), args);
  return meaning === Meaning.type ? applied : staticOf(applied);
}

/** Of types that share a name, the one with that many type parameters. */
export function withArity(types: readonly Candidate[], count: number): Candidate {
  return (
    (types.length > 1 &&
      types.find(({ decl }) => (isTypeLike(decl) || decl.kind === "type" ? decl.typeParameters.length === count : false))) ||
    types[0]
  );
}

/** An instance of a standard type, by its dotted name. */
export function builtinType(binder: Binder, name: string, args: readonly Type[], site: Site): Type {
  return standardApply(binder, standardName(binder, name, site), args, Meaning.type);
}

/** `Self` in the code of a type or an extension. */
export function selfTypeIn(binder: Binder, owner: Decl): Type {
  if (owner.kind === "extension") {
    const extended = extendedType(binder, owner);
    const isRaw = extended.kind === "instance" && !extended.args.length;
    return isRaw ? ownInstance(binder, extended.decl) : extended;
  }
  const own = ownInstance(binder, owner);
  return owner.kind === "object" ? own : selfType(own);
}

/** The type or extension around a site. */
export function enclosingType({ unit, scope }: Site): Decl | undefined {
  let id = scope;
  while (id !== NO_SCOPE && unit.scopes[id].kind !== "type") id = unit.scopes[id].parent;
  return id === NO_SCOPE ? undefined : unit.ownerOf(id);
}

export function thisTypeAt(binder: Binder, { unit, scope }: Site): Type {
  let isStatic = false;
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    const owner = unit.ownerOf(id);
    if (unit.scopes[id].kind === "type") return isStatic ? staticOf(selfTypeIn(binder, owner)) : selfTypeIn(binder, owner);
    if (id !== owner.ownScope) continue;
    if (owner.receiverParameter?.type) return typeOfDecl(binder, owner.receiverParameter);
    if (owner.is(Flag.ownThis) && !owner.isMember) break;
    isStatic = owner.is(Flag.static);
  }
  return UNKNOWN;
}

/** The declaration that references lead to: a prototype's definition, or the main part of a partial type. */
export function mainDeclaration(binder: Binder, decl: Decl): Decl {
  binder.touch(decl);
  const { unit } = decl;
  return !decl.is(Flag.prototype | Flag.partial) || unit.isLibrary ? decl : mainOfSecondary(binder, decl);
}

function mainOfSecondary(binder: Binder, decl: Decl): Decl {
  const { unit } = decl;
  return binder.shared(
    unit,
    decl.findings<Decl>(),
    Finding.main,
    decl,
    () => unit.policy.mainDeclaration?.(binder, decl) ?? standardMainDeclaration(binder, decl),
  );
}

export function standardMainDeclaration(binder: Binder, decl: Decl): Decl {
  if (isTypeLike(decl) && !decl.is(Flag.prototype)) return partsOf(binder, decl).find((part) => !part.unit.isLibrary) ?? decl;
  const same = sameDeclarations(binder, decl);
  const definitions = same.filter((peer) => !peer.is(Flag.prototype));
  return nearestFirst(definitions, decl.site)[0] ?? same[0] ?? decl;
}

/** The declarations, in any file and by path, that have the same name, place and overload tag. */
export function sameDeclarations(binder: Binder, decl: Decl): readonly Decl[] {
  const { unit, name, owner } = decl;
  const { namespace } = unit.scopes[decl.scope];
  let peers = binder.declared(unit, decl.scope, name);
  if (namespace !== undefined && !peers.some((peer) => peer.is(Flag.fileLocal)))
    peers = binder.globals(unit.language.family, namespace, name);
  else if (isTypeLike(owner)) peers = ownMembers(binder, mainPart(binder, owner), name);
  const isSameSort = (peer: Decl): boolean =>
    isFunctionLike(peer) === isFunctionLike(decl) &&
    isTypeLike(peer) === isTypeLike(decl) &&
    (peer.kind === "macro") === (decl.kind === "macro");
  return peers.filter((peer) => peer.isTarget && peer.overload === decl.overload && isSameSort(peer));
}

/** Whether a node was written as a type, and so evaluates to an instance of what it names. */
export function isWrittenType(unit: Unit, node: number): boolean {
  const op = unit.op(node);
  if (op === Op.apply) return isWrittenType(unit, unit.a(node));
  return op === Op.builtin || op === Op.selfType || unit.meaning(node) === Meaning.type;
}
