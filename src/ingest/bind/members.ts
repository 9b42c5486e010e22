// Looks up a member of a type.
import { Flag, isFunctionLike, Meaning } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { builtinType, typeOfDecl } from "./declarations.js";
import { blanketMember, extensionBindings, extensionMethods, extensionsOf } from "./extensions.js";
import { hierarchyOf, partsOf } from "./hierarchy.js";
import { memberOfModule, memberOfNamespace, type Query, queryAt, throughAliases } from "./names.js";
import { asManyMembers, MANY_OVERLOADS } from "./overload-sets.js";
import { isInstalled } from "./installed.js";
import { bindingsOf, substitute } from "./substitute.js";
import {
  type Candidate,
  candidate,
  type Found,
  FOUND_EXTERNAL,
  FOUND_NOTHING,
  FOUND_UNKNOWN,
  external,
  foundType,
  type Instance,
  isSettled,
  type Type,
  union,
} from "./types.js";
import type { Decl, Site } from "./unit.js";

// A member of a wider union says little about which code runs.
const MAX_ALTERNATIVES = 8;
// Bounds and deferred types may refer to each other while someone is mid-edit.
const MAX_INDIRECTIONS = 16;

const NO_CANDIDATES: Candidate[] = [];

/** How a member is being reached. */
export interface Access {
  /** What `Self` becomes. */
  readonly self: Type;
  readonly isStatic: boolean;
  /** For `super`. */
  readonly skipsOwn?: boolean;
}

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  return query.unit.policy.lookUpMember?.(binder, receiver, query) ?? standardMember(binder, receiver, query);
}

export function memberNamed(binder: Binder, receiver: Type, name: string, site: Site, meaning: number = Meaning.value): Found {
  return lookUpMember(binder, receiver, queryAt(site, name, meaning));
}

/** The type's own and inherited members, then blanket extensions, then extension methods. */
export function standardMember(binder: Binder, receiver: Type, query: Query): Found {
  if (receiver.kind === "union") return memberOfUnion(binder, receiver.members, query);
  const { policy } = query.unit;
  const own = memberOfType(binder, receiver, query);
  if (isSettled(own)) return own;
  const blanket = policy.hasExtensions ? blanketMember(binder, receiver, query) : undefined;
  if (blanket) return blanket;
  const found = extensionMethods(binder, receiver, query) ?? policy.missingMember?.(binder, receiver, query) ?? own;
  if (found?.type?.kind === "external" && query.meaning & Meaning.type && !found.candidates.length)
    return foundType(external(query.name));
  if (receiver.kind === "module" && isInstalled(receiver.unit) && !isSettled(found)) return foundType(external(query.name));
  return found ?? (receiver.kind === "namespace" ? foundType(external(query.name)) : FOUND_NOTHING);
}

function memberOfUnion(binder: Binder, members: readonly Type[], query: Query): Found {
  const all = members.map((member) => lookUpMember(binder, member, queryAt(query, query.name, query.meaning)));
  const settled: Found[] = [];
  for (const found of all) {
    const decl = found.candidates[0]?.decl;
    if (isSettled(found) && !settled.some((known) => known.candidates[0]?.decl === decl && !known.candidates[0]?.bindings))
      settled.push(found);
  }
  if (!settled.length) return all.find((found) => found.type?.kind === "external") ?? all[0];
  // The workspace's own member is the one worth an edge.
  settled.sort(
    (a, b) => Number(a.candidates[0]?.decl.unit.isLibrary ?? true) - Number(b.candidates[0]?.decl.unit.isLibrary ?? true),
  );
  return settled.length === 1 ? settled[0] : { ...settled[0], others: settled.slice(1, MAX_ALTERNATIVES) };
}

/** Searches one type, with no extension methods. Undefined if the type is known to lack the member. */
export function memberOfType(
  binder: Binder,
  type: Type,
  query: Query,
  access: Access = { self: type, isStatic: false },
  depth: number = 0,
): Found | undefined {
  if (depth > MAX_INDIRECTIONS) return FOUND_UNKNOWN;
  switch (type.kind) {
    case "instance":
      return memberInHierarchy(binder, type, query, access);
    case "self":
      return memberInHierarchy(binder, type.bound, query, access);
    case "module":
      return memberOfModule(binder, type.unit, type.scope, query);
    case "namespace":
      return memberOfNamespace(binder, type.name, query);
    case "external":
      return FOUND_EXTERNAL;
    case "static":
      return (
        memberOfType(binder, type.of, query, { self: type.of, isStatic: true }, depth + 1) ??
        memberOfBuiltin(binder, "static", [], query, type)
      );
    case "super":
      return memberOfType(binder, type.self, query, { self: type.self, isStatic: type.isStatic, skipsOwn: true }, depth + 1);
    case "parameter":
      return memberOfType(binder, typeOfDecl(binder, type.decl), query, access, depth + 1);
    case "deferred":
      return memberOfType(binder, type.apparent, query, access, depth + 1);
    case "union":
      return memberOfUnion(binder, type.members, query);
    case "intersection": {
      const all = type.members.map((member) => memberOfType(binder, member, query, access, depth + 1));
      const settled = all.filter(isSettled);
      if (settled.length > 1 && settled.every((found) => found.candidates.length))
        return { candidates: settled.flatMap((found) => found.candidates) };
      return settled[0] ?? all.find(Boolean);
    }
    case "tuple":
      return memberOfBuiltin(binder, "tuple", [union(type.members)], query, type);
    case "callable":
      return memberOfBuiltin(binder, "callable", [], query, type);
    default:
      return FOUND_UNKNOWN;
  }
}

function memberOfBuiltin(
  binder: Binder,
  role: "static" | "tuple" | "callable",
  args: readonly Type[],
  query: Query,
  self: Type,
): Found | undefined {
  const name = query.unit.policy.builtins?.[role];
  const type = name === undefined ? undefined : builtinType(binder, name, args, query);
  const found = type?.kind === "instance" ? memberInHierarchy(binder, type, query, { self, isStatic: false }) : undefined;
  return isSettled(found) || role === "tuple" ? found : undefined;
}

export function memberInHierarchy(binder: Binder, type: Instance, query: Query, access: Access): Found | undefined {
  const { ancestors, open } = hierarchyOf(binder, type.decl);
  const { inheritsOverloads } = query.unit.policy;
  let result: readonly Candidate[] | undefined;
  for (let i = access.skipsOwn ? 1 : 0; i < ancestors.length; i++) {
    const decls = ownMembers(binder, ancestors[i].decl, query.name);
    if (!decls.length) continue;
    const holder = i ? (substitute(ancestors[i], bindingsOf(type)) as Instance) : type;
    const found = (decls.length < MANY_OVERLOADS ? asMembers : asManyMembers)(binder, decls, holder, query, access);
    if (!found) continue;
    if (!result && !(inheritsOverloads && found.candidates.length && isFunctionLike(found.candidates[0].decl))) return found;
    const isFunction = ({ decl }: Candidate): boolean => isFunctionLike(decl);
    const functions = found.candidates.every(isFunction) ? found.candidates : found.candidates.filter(isFunction);
    result = result ? result.concat(functions) : functions;
  }
  if (result) return { candidates: result };
  if (open) return open === "external" ? FOUND_EXTERNAL : FOUND_UNKNOWN;
  // Stubs leave out most members of the real type.
  return ancestors.some(
    ({ decl }, i) => decl.unit.isAbridged && (i === 0 || i < ancestors.length - 1 || !decl.unit.policy.builtins?.root),
  )
    ? FOUND_EXTERNAL
    : undefined;
}

/** The declarations of one name in a type itself, in all its parts and extensions. */
export function ownMembers(binder: Binder, type: Decl, name: string): readonly Decl[] {
  let decls = type.is(Flag.partial)
    ? partsOf(binder, type).flatMap((part) => binder.declared(part.unit, part.ownScope, name))
    : binder.declared(type.unit, type.ownScope, name);
  const added = type.unit.policy.hasExtensions ? extensionsOf(binder, type).members.get(name) : undefined;
  if (added) decls = decls.length ? [...decls, ...added] : added;
  return decls;
}

/** The declarations that fit the query, as they are seen on `holder`. */
export function asMembers(
  binder: Binder,
  decls: readonly Decl[],
  holder: Instance,
  query: Query,
  access: Access,
): Found | undefined {
  if (decls.length === 1 && !fits(binder, decls[0], query, access)) return undefined;
  const fitting = decls.length === 1 ? decls : decls.filter((decl) => fits(binder, decl, query, access));
  let candidates = NO_CANDIDATES;
  for (const decl of fitting) {
    const isBound = !access.isStatic || decl.is(Flag.static);
    if (decl.kind === "alias") {
      const found = throughAliases(binder, [decl], query.meaning);
      if (found && !found.candidates.length && fitting.length === 1) return found;
      for (const target of found?.candidates ?? [])
        candidates = added(
          candidates,
          candidate(target.decl, target.bindings, target.self ?? access.self, target.isBound || isBound),
        );
    } else {
      const { owner } = decl;
      const bindings = owner.kind === "extension" ? extensionBindings(binder, owner, holder) : bindingsOf(holder, owner);
      if (bindings !== false) candidates = added(candidates, candidate(decl, bindings, access.self, isBound));
    }
  }
  return candidates.length ? { candidates } : undefined;
}

/** Pushing onto an empty array makes room for 17, and nearly every member has one declaration. */
function added(candidates: Candidate[], another: Candidate): Candidate[] {
  if (candidates === NO_CANDIDATES) return [another];
  candidates.push(another);
  return candidates;
}

function fits(binder: Binder, decl: Decl, query: Query, access: Access): boolean {
  if (!(decl.meaning & query.meaning) || decl.kind === "type_parameter" || decl.kind === "parameter") return false;
  const { seesMember, separatesStatics } = query.unit.policy;
  if (seesMember && !seesMember(binder, decl, query, access)) return false;
  return (
    !separatesStatics ||
    decl.is(Flag.static) === access.isStatic ||
    (decl.meaning & Meaning.type) !== 0 ||
    decl.kind === "enum_member"
  );
}
