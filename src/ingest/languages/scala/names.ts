// What a name or a member stands for where it is written: a value, a call without parentheses, or an `apply`.
import { argumentsOf, matchArguments, openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { constructorsOf, resultTypeOf } from "../../bind/calls.js";
import { builtinType } from "../../bind/declarations.js";
import { mayHoldWorkspaceValues } from "../../bind/evaluate.js";
import { standardMember } from "../../bind/members.js";
import { type Query, queryAt } from "../../bind/names.js";

import { bind, substitute } from "../../bind/substitute.js";
import {
  type Candidate,
  external,
  type Found,
  FOUND_EXTERNAL,
  FOUND_NOTHING,
  FOUND_UNKNOWN,
  foundDecls,
  foundType,
  instance,
  isSettled,
  type Type,
  UNKNOWN,
} from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { isFunctionLike, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { callAt, isAssigned, isWritten } from "../jvm/callees.js";
import { asConstruction, asValue, companionOf, namesType } from "../jvm/objects.js";
import { isCapitalized, OBJECT, receiverAt } from "../jvm/types.js";
import { asScalaArray, inSameCollection } from "./collections.js";
import { detailsOf } from "./details.js";
import { addedMember, chooseConverting } from "./implicits.js";
import { TERM } from "./marks.js";
import { findName, memberOf, staticMember } from "./scopes.js";

export function lookUpName(binder: Binder, query: Query): Found {
  const found = setterOr(query, (asked) => findName(binder, asked));
  // In the companion of a case class, `apply` may also be the one that the compiler writes.
  const owner = query.name === "apply" ? found?.candidates[0]?.decl.owner : undefined;
  const call = owner && detailsOf(owner).isSingleton ? callAt(query) : 0;
  const applied = call ? applicationOf(binder, owner!, query, call) : undefined;
  return applied ?? (found ? interpret(binder, found, query) : FOUND_EXTERNAL);
}

export function lookUpMember(binder: Binder, written: Type, asked: Query): Found {
  const query = asked.meaning === Meaning.value ? { ...asked, meaning: TERM } : asked;
  const { name } = query;
  const receiver = asScalaArray(binder, receiverAt(binder, written, query), query);
  if (receiver.kind === "union") return standardMember(binder, receiver, query);
  if (receiver.kind === "callable" && name === "apply") return foundType(receiver);
  if (receiver.kind === "tuple" && /^_\d+$/.test(name)) return foundType(receiver.members[Number(name.slice(1)) - 1] ?? UNKNOWN);
  const holder = receiver.kind === "static" ? receiver.of : receiver;
  const call = callAt(query);
  const isNamed = holder.kind === "instance" && (receiver.kind === "static" || detailsOf(holder.decl).isSingleton);
  const applied = isNamed && name === "apply" && call ? applicationOf(binder, holder.decl, query, call) : undefined;
  if (applied) return applied;
  const own = setterOr(query, (member) => staticMember(binder, receiver, member));
  if (isSettled(own)) return interpret(binder, own, query);
  const isPath = receiver.kind === "namespace" || (!call && isWritten(query) && query.unit.role(query.node) === Role.none);
  const isValue = query.meaning === TERM && !isPath;
  const other = isValue && (rootMember(binder, receiver, query) ?? addedMember(binder, receiver, query, own));
  if (other) return interpret(binder, other, query);
  const isLibrary = receiver.kind === "namespace" || own?.type?.kind === "external";
  if (!isLibrary) return own ?? FOUND_NOTHING;
  const namesClass = query.meaning !== TERM || (isCapitalized(name) && !mayHoldWorkspaceValues(receiver));
  return namesClass ? foundType(external(name)) : FOUND_EXTERNAL;
}

/** Whatever a function, a tuple or the value of a type parameter is, it is an Object. */
function rootMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const lacksRoot = ["callable", "tuple", "parameter", "external"].includes(receiver.kind);
  const found = lacksRoot ? memberOf(binder, builtinType(binder, OBJECT, [], query), query) : undefined;
  return isSettled(found) ? found : undefined;
}

/** `x = 1` calls `x_=` where there is one. */
function setterOr(query: Query, find: (query: Query) => Found | undefined): Found | undefined {
  const found = find(query);
  const isMethod = found?.candidates[0] !== undefined && isFunctionLike(found.candidates[0].decl);
  const setter = isMethod && isWritten(query) && isAssigned(query) ? find({ ...query, name: `${query.name}_=` }) : undefined;
  return isSettled(setter) ? { ...setter, type: UNKNOWN, isCalled: true } : found;
}

function interpret(binder: Binder, found: Found, query: Query): Found {
  const { candidates } = found;
  if (!candidates.length || query.meaning !== TERM || found.isCalled) return found;
  const call = callAt(query);
  const terms = candidates.filter((other) => !namesType(other));
  if (terms.length)
    return isFunctionLike(terms[0].decl) ? asMethod(binder, found, terms, query, call) : { ...found, candidates: [terms[0]] };
  const isEnum = ({ decl }: Candidate): boolean => decl.kind === "enum";
  const named = candidates.find(isEnum) ?? candidates.find(({ decl }) => detailsOf(decl).isSingleton) ?? candidates[0];
  return (call && applicationOf(binder, named.decl, query, call)) || asValue(binder, { candidates: [named] });
}

function asMethod(binder: Binder, found: Found, methods: readonly Candidate[], query: Query, call: NodeId): Found {
  const { unit } = query;
  for (const { decl } of methods) binder.touch(decl);
  const listed = methods.filter(({ decl }) => !detailsOf(decl).isParameterless);
  const bare = methods.find((method) => (call ? detailsOf(method.decl).isParameterless : !openParameters(method).length));
  const fits = (method: Candidate): boolean => matchArguments(method, argumentsOf(unit, call)).fits;
  if (call ? !bare || listed.some(fits) : !isWritten(query) && listed.length)
    return asConstruction({ ...found, candidates: listed });
  // A method that is only named is passed as a function. Which overload depends on what is wanted of it.
  if (!bare)
    return listed.every(({ decl }) => decl.overload === listed[0].decl.overload)
      ? { ...found, candidates: listed }
      : FOUND_UNKNOWN;
  return { ...found, candidates: [bare], type: bareResult(binder, bare, []), isCalled: true };
}

/** What a method gives when it is called without parentheses. */
export function bareResult(binder: Binder, method: Candidate, typeArguments: readonly Type[]): Type {
  return inSameCollection(
    binder,
    substitute(resultTypeOf(binder, method), bind(method.decl.typeParameters, typeArguments)),
    method,
  );
}

/** `Name(…)` runs an `apply` of the object, or else a constructor of the class. A case class has both. */
function applicationOf(binder: Binder, named: Decl, query: Query, call: NodeId): Found | undefined {
  binder.touch(named);
  const companion = companionOf(binder, named);
  const [object, type] = detailsOf(named).isSingleton ? [named, companion] : [companion, named];
  const found = object && memberOf(binder, instance(object), queryAt(query, "apply", TERM));
  const methods = found?.candidates ?? [];
  if (type) binder.touch(type);
  if (!type || (found && !detailsOf(type).isCaseClass)) return methods.length ? found : undefined;
  if (!methods.length) return foundDecls([type]);
  const signatures = [...methods, ...constructorsOf(binder, instance(type), query)];
  const best = chooseConverting(binder, signatures, argumentsOf(query.unit, call), query.unit.site(call))!;
  return best.isGuess ? FOUND_UNKNOWN : methods.includes(best.signature) ? { candidates: [best.signature] } : foundDecls([type]);
}
