// Looks up a member of a PHP class: what it declares, then what a framework makes for it, then what its tags promise, what it
// passes on to another object, and last its `__call` or `__get`.
import type { Binder } from "../../bind/binder.js";
import { resultTypeOf } from "../../bind/calls.js";
import { builtinType, typeOfDecl, typeOfFound } from "../../bind/declarations.js";
import { apparentType, hierarchyOf } from "../../bind/hierarchy.js";
import { memberOfType, ownMembers, standardMember } from "../../bind/members.js";
import { type Query, queryAt } from "../../bind/names.js";
import { bindingsOf, substitute } from "../../bind/substitute.js";
import { type Found, FOUND_NOTHING, type Instance, isSettled, type Type, UNKNOWN, withType } from "../../bind/types.js";
import { Meaning } from "../../facts/facts.js";
import { memberKey } from "../../facts/keys.js";
import { detailsOf } from "./details.js";
import { besideInstalledBase } from "./installed-members.js";
import { suppliedMember } from "./laravel/members.js";
import { callGiving, heldBy } from "./library-types.js";
import { MORE_METHODS, MORE_PROPERTIES } from "./magic-tags.js";
import { memberOfUsers } from "./traits.js";
import { ARRAY } from "./types.js";

// Two classes may name each other as mixins.
const MAX_MIXINS = 4;
let mixinDepth = 0;

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  const found = standardMember(binder, receiver, query);
  const decl = found.candidates[0]?.decl;
  if (decl && !decl.unit.isLibrary && !decl.encodedDetails) return found;
  const self = receiver.kind === "static" ? receiver.of : receiver.kind === "super" ? receiver.self : receiver;
  const type = apparentType(binder, self, query);
  const made = type.kind === "instance" && query.meaning !== Meaning.type ? magicMember(binder, self, type, query, found) : found;
  return isSettled(made) ? made : (besideInstalledBase(binder, receiver, query) ?? made);
}

function magicMember(binder: Binder, self: Type, type: Instance, query: Query, found: Found): Found {
  const decl = found.candidates[0]?.decl;
  const promise = decl && !decl.unit.isLibrary && detailsOf(decl).isPromised ? found : undefined;
  const promised = promise && promisedType(binder, promise, query);
  const inherited = promise && declaredBehind(binder, type, query);
  if (inherited) return withType(inherited, promised!);
  const made =
    suppliedMember(binder, self, type, query, promise ? FOUND_NOTHING : found, promised) ??
    (decl && !promise ? undefined : mixedIn(binder, type, query, promised));
  if (!promise) return made ?? (decl ? found : missingMember(binder, self, type, query, found));
  if (!made?.candidates[0]?.decl.isTarget)
    return {
      candidates: found.candidates,
      type: isSettled(made) ? typeOfFound(binder, made, query.meaning) : undefined,
      isCaught: true,
    };
  return decl.isTarget ? { ...made, others: [...(made.others ?? []), withType(promise, UNKNOWN)] } : made;
}

function missingMember(binder: Binder, self: Type, type: Instance, query: Query, found: Found): Found {
  const { decl } = type;
  const given = decl.kind === "enum" && query.meaning === Meaning.method ? enumResult(binder, type, query) : undefined;
  if (given) return heldBy(binder, callGiving(binder, given, query), query);
  const ofUsers = self.kind === "self" && detailsOf(decl).isTrait ? memberOfUsers(binder, decl, query) : undefined;
  return ofUsers ?? (found === FOUND_NOTHING ? caught(binder, self, query) : found);
}

/** Of the methods that PHP gives every enum. */
function enumResult(binder: Binder, type: Instance, query: Query): Type | undefined {
  if (query.name === "cases") return builtinType(binder, ARRAY, [type], query);
  return query.name === "from" || query.name === "tryFrom" ? type : undefined;
}

function promisedType(binder: Binder, promise: Found, query: Query): Type {
  const [member] = promise.candidates;
  return member.decl.kind === "method"
    ? callGiving(binder, resultTypeOf(binder, member), query)
    : typeOfFound(binder, promise, Meaning.value);
}

/** A tag often only gives a narrower type to a member that the class inherits. */
function declaredBehind(binder: Binder, type: Instance, query: Query): Found | undefined {
  for (const { decl } of hierarchyOf(binder, type.decl).ancestors) {
    const member = ownMembers(binder, decl, query.name).find((one) => one.meaning & query.meaning && !detailsOf(one).isPromised);
    if (member) return member.isTarget ? member.found : undefined;
  }
  return undefined;
}

function mixedIn(binder: Binder, type: Instance, query: Query, promised: Type | undefined): Found | undefined {
  if (mixinDepth === MAX_MIXINS || isConstantName(query)) return undefined;
  let open: Found | undefined;
  for (const ancestor of hierarchyOf(binder, type.decl).ancestors) {
    for (const mixin of ownMembers(binder, ancestor.decl, query.meaning === Meaning.value ? MORE_PROPERTIES : MORE_METHODS)) {
      const holder = substitute(ancestor, bindingsOf(type)) as Instance;
      const source = substitute(typeOfDecl(binder, mixin), bindingsOf(holder));
      mixinDepth++;
      let found: Found;
      try {
        found = lookUpMember(binder, source, query);
      } finally {
        mixinDepth--;
      }
      if (isSettled(found))
        return {
          ...found,
          type: promised?.kind === "unknown" ? found.type : (promised ?? found.type),
          isInferred: true,
          isCaught: true,
        };
      if (found.type?.kind === "external") open = { ...found, isCaught: true };
    }
  }
  return open;
}

/** The member is unknown, but the magic method may say what it gives. */
function caught(binder: Binder, self: Type, query: Query): Found {
  const isRead = query.meaning === Meaning.value;
  for (const name of isConstantName(query)
    ? []
    : isRead
      ? ["__get"]
      : query.meaning === Meaning.method
        ? ["__call", "__callStatic"]
        : []) {
    if (!binder.isPublished(memberKey(query.unit.language.family, name))) continue;
    const [hook] = memberOfType(binder, self, queryAt(query, name, Meaning.method))?.candidates ?? [];
    const result = hook && (binder.touch(hook.decl), hook.decl.type) ? resultTypeOf(binder, hook) : UNKNOWN;
    if (result.kind !== "unknown")
      return { ...heldBy(binder, isRead ? result : callGiving(binder, result, query), query), isCaught: true };
  }
  return FOUND_NOTHING;
}

function isConstantName({ name, meaning }: Query): boolean {
  return meaning === Meaning.value && /^[A-Z][A-Z\d_]*$/.test(name);
}
