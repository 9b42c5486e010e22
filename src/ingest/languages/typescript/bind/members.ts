// The members that the shared rules do not know of: CommonJS exports, index signatures, mapped types, forwarded functions.
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { builtinType, typeOfDecl, typeOfFound, valueType } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { apparentType, hierarchyOf, writtenBases } from "../../../bind/hierarchy.js";
import { memberNamed, memberOfType, standardMember } from "../../../bind/members.js";
import { memberOfNamespace, type Query, queryAt } from "../../../bind/names.js";
import { bind, bindingsOf, substitute } from "../../../bind/substitute.js";
import {
  type Candidate,
  candidate,
  type Found,
  foundType,
  type Instance,
  instance,
  isSettled,
  membersOfUnion,
  staticOf,
  type Type,
  UNKNOWN,
  withType,
} from "../../../bind/types.js";
import type { Site, Unit } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { Hidden, NAMESPACE_MEANING, stringLiteral } from "../conventions.js";
import { detailsOf } from "../details.js";
import { assignedExports, wholeModule } from "./modules.js";
import { generatedMember } from "./prisma.js";

// Mapped types and spreads may lead back to themselves.
const MAX_NESTING = 12;
let nesting = 0;

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  const main = receiver.kind === "intersection" ? receiver.members[0] : receiver;
  if (main.kind === "static" && query.name === "prototype") return foundType(main.of);
  const own = query.name === "constructor" ? apparentType(binder, receiver, query) : UNKNOWN;
  if (own.kind === "instance" && own.decl.kind === "class")
    return { candidates: [candidate(own.decl)], type: staticOf(receiver) };
  if (receiver.kind === "static" && query.name === Hidden.construct) return foundType(receiver);
  if (receiver.kind === "callable" && query.name === Hidden.call) return foundType(receiver);
  if (receiver.kind === "namespace" && query.name === "default")
    return memberOfNamespace(binder, receiver.name, query) ?? foundType(receiver);
  if (receiver.kind === "namespace" && query.meaning === NAMESPACE_MEANING)
    return standardMember(binder, receiver, { ...query, meaning: Meaning.any });
  const found =
    receiver.kind === "module" && !receiver.scope
      ? exportOf(binder, receiver, receiver.unit, query)
      : standardMember(binder, receiver, query);
  return asSeenBy(binder, found, query);
}

/** A CommonJS module's default export is all of it. */
function exportOf(binder: Binder, module: Type, unit: Unit, query: Query): Found {
  const whole = assignedExports(binder, unit);
  if (whole && query.name !== "default" && query.meaning & Meaning.value) {
    const member = nested(() =>
      lookUpMember(binder, typeOfFound(binder, whole, Meaning.value), queryAt(query, query.name, query.meaning)),
    );
    if (member?.candidates.length && !member.candidates[0].decl.unit.isStandard) return member;
  }
  const found = standardMember(binder, module, query);
  if (query.name !== "default" || isSettled(found) || binder.declared(unit, 0, "default").length) return found;
  return wholeModule(binder, unit);
}

function nested<T>(body: () => T): T | undefined {
  if (nesting >= MAX_NESTING) return undefined;
  nesting++;
  try {
    return body();
  } finally {
    nesting--;
  }
}

/** Adjusts what a name stands for where its declaration alone does not tell. */
export function asSeenBy(binder: Binder, found: Found, { meaning }: Query): Found {
  const first = found.candidates[0];
  if (!first) return found;
  // A required class has more members as a value than it has as a type.
  if (found.type)
    return meaning === Meaning.type && found.type.kind === "intersection" ? { candidates: found.candidates } : found;
  const { decl } = first;
  if (decl.kind === "enum_member" && meaning === Meaning.type) return withType(found, typeOfDecl(binder, decl));
  if (detailsOf(decl).forwards) return { ...found, candidates: forwardedBy(binder, first) ?? found.candidates };
  if (!detailsOf(decl).isHeldWithType || meaning !== Meaning.value) return found;
  binder.touch(decl);
  const type = substitute(typeOf(binder, decl.unit, decl.bases[0]), first.bindings, first.self);
  return type.kind === "unknown" || type.kind === "external" ? found : withType(found, type);
}

function forwardedBy(binder: Binder, field: Candidate): readonly Candidate[] | undefined {
  const whole = valueType(binder, field);
  const type = whole.kind === "intersection" ? whole.members[0] : whole;
  const targets =
    type.kind === "callable"
      ? type.signatures
      : type.kind === "static" && type.of.kind === "instance"
        ? [candidate(type.of.decl)]
        : [];
  return targets.length && targets[0].decl.isTarget && whole === type ? targets : undefined;
}

/** One of the hidden members, or undefined. */
export function hiddenMember(binder: Binder, type: Type, name: string, site: Site): Candidate | undefined {
  return memberOfType(binder, type, queryAt(site, name))?.candidates[0];
}

export function hiddenType(binder: Binder, type: Type, name: string, site: Site): Type | undefined {
  const member = hiddenMember(binder, type, name, site);
  return member && valueType(binder, member);
}

export function missingMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const generated = generatedMember(binder, receiver, query);
  if (generated) return generated;
  if (!(query.meaning & Meaning.value) || query.name[0] === "<") return undefined;
  const type = apparentType(binder, receiver, query);
  if (type.kind !== "instance" && type.kind !== "intersection") return undefined;
  return nested(() => {
    if (type.kind !== "instance") return type.members.map((member) => missingMember(binder, member, query)).find(isSettled);
    const found = mappedMember(binder, type, query) ?? spreadMember(binder, type, query);
    if (found) return found;
    const indexed = hiddenType(binder, type, Hidden.stringIndex, query);
    return indexed && foundType(indexed);
  });
}

/** A member of a base that is no instance: a module that was spread, or a type parameter. */
function spreadMember(binder: Binder, type: Instance, query: Query): Found | undefined {
  if (hierarchyOf(binder, type.decl).open !== "unknown" || type.decl.kind !== "object") return undefined;
  return writtenBases(binder, type.decl)
    .map((base) => memberNamed(binder, substitute(base, bindingsOf(type)), query.name, query, query.meaning))
    .find(isSettled);
}

/** A mapped member keeps the declaration of the member that it was made from. */
function mappedMember(binder: Binder, type: Type, query: Query): Found | undefined {
  const template = hiddenMember(binder, type, Hidden.mapped, query);
  if (!template) return undefined;
  const key = stringType(binder, query.name, query);
  const source = hiddenType(binder, type, Hidden.mappedSource, query);
  const original = source && memberNamed(binder, source, query.name, query);
  if (original && !isSettled(original)) return original;
  const keys = membersOfUnion(hiddenType(binder, type, Hidden.mappedKeys, query) ?? UNKNOWN);
  if (keys.every((other) => other.kind === "instance" && other.literal && literalText(binder, other) !== query.name))
    return undefined;
  return { candidates: original?.candidates ?? [], type: mappedType(binder, template, key) };
}

export function mappedType(binder: Binder, template: Candidate, key: Type): Type {
  return resultTypeOf(binder, { ...template, bindings: bind(template.decl.typeParameters, [key], template.bindings) });
}

export function stringType(binder: Binder, text: string, site: Site): Type {
  const type = builtinType(binder, "String", [], site);
  return type.kind === "instance" ? instance(type.decl, [], undefined, stringLiteral(text)) : type;
}

/** The key that a literal type is: a string without its quotes, a number, or an enum member's value. */
export function literalText(binder: Binder, type: Type): string | undefined {
  if (type.kind !== "instance" || !type.literal) return undefined;
  if (type.decl.kind !== "enum") return type.literal[0] === '"' ? type.literal.slice(1, -1) : type.literal;
  const [member] = binder.declared(type.decl.unit, type.decl.ownScope, type.literal);
  return (member && detailsOf(member).enumText) ?? `[${type.decl.name}.${type.literal}]`;
}
