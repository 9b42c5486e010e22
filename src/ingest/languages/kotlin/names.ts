// What a plain name or a member means in Kotlin.
import type { Binder } from "../../bind/binder.js";
import { resultTypeOf, signaturesOf } from "../../bind/calls.js";
import { builtinType, typeOfDecl, typeOfFound } from "../../bind/declarations.js";
import { memberOfType, standardMember } from "../../bind/members.js";
import { memberOfNamespace, type Query, queryAt } from "../../bind/names.js";
import {
  type Candidate,
  external,
  type Found,
  FOUND_EXTERNAL,
  FOUND_NOTHING,
  FOUND_UNKNOWN,
  foundType,
  instance,
  isSettled,
  type Type,
} from "../../bind/types.js";
import { Flag, isFunctionLike, Meaning, Role } from "../../facts/facts.js";
import { memberKey } from "../../facts/keys.js";
import { callAt, chooseCallee, isAssigned, isWritten } from "../jvm/callees.js";
import { asValue, companionOf } from "../jvm/objects.js";
import { boxed, isCapitalized, OBJECT, receiverAt } from "../jvm/types.js";
import { REFERRED } from "./marks.js";
import { extensionLevels, extensionsInBlock, fileLevels, implicitReceivers, isExtension, localLevels } from "./scopes.js";

export function lookUpName(binder: Binder, query: Query): Found {
  const found = choose(binder, nameLevels(binder, query), query);
  const root = isSettled(found) || callAt(query) ? undefined : memberOfNamespace(binder, "", query);
  return root?.type?.kind === "namespace" ? root : (found ?? FOUND_EXTERNAL);
}

export function lookUpMember(binder: Binder, receiver: Type, asked: Query): Found {
  // The calls that the language makes by itself ask for a value.
  const query = asked.name === "invoke" || callAt(asked) ? { ...asked, meaning: Meaning.any } : asked;
  if (receiver.kind === "callable" && query.name === "invoke") return foundType(receiver);
  if (receiver.kind === "union" || query.meaning === Meaning.type || query.unit.role(query.node) === Role.import)
    return standardMember(binder, receiver, query);
  const found = choose(binder, memberLevels(binder, receiverAt(binder, receiver, query), query), query);
  const isLibrary = receiver.kind === "namespace" || found?.type?.kind === "external";
  if (!found?.candidates.length && isLibrary && !isSettled(found))
    return isCapitalized(query.name) && callAt(query) ? foundType(external(query.name)) : FOUND_EXTERNAL;
  if (isSettled(found) || binder.isPublished(memberKey(query.unit.language.family, query.name))) return found ?? FOUND_NOTHING;
  // A library's extension is imported like any other name.
  return fileLevels(binder, query)[0]?.type?.kind === "external" ? FOUND_EXTERNAL : FOUND_NOTHING;
}

function choose(binder: Binder, levels: Iterable<Found>, query: Query): Found | undefined {
  const call = callAt(query);
  if (call) return chooseCallee(binder, levels, query, call);
  let unsettled: Found | undefined;
  for (const level of levels) {
    if (isSettled(level)) return query.meaning & Meaning.value ? asValue(binder, level) : level;
    if (unsettled !== FOUND_UNKNOWN) unsettled = level;
  }
  return unsettled;
}

function* nameLevels(binder: Binder, query: Query): Iterable<Found> {
  for (const level of localLevels(binder, query)) yield* only(level, (reached) => !isExtension(reached));
  let isInferred = false;
  let hasUnknownReceiver = false;
  for (const { type, isDeclared } of query.meaning === Meaning.type
    ? enclosingTypes(binder, query)
    : implicitReceivers(binder, query)) {
    if (type.kind === "unknown") {
      hasUnknownReceiver = true;
      isInferred ||= !isCapitalized(query.name) && binder.isPublished(memberKey(query.unit.language.family, query.name));
      continue;
    }
    for (const level of memberLevels(binder, boxed(binder, type, query), query, true))
      yield isSettled(level) && (isInferred || !isDeclared) ? { ...level, isInferred: true } : level;
  }
  for (const level of fileLevels(binder, query)) {
    yield* only(level, (reached) => !isExtension(reached));
    // An import from a library settles the name.
    if (!level.candidates.length) return;
  }
  if (hasUnknownReceiver && callAt(query)) yield* extensionsInBlock(binder, query);
  if (isInferred) yield FOUND_UNKNOWN;
}

/** Types are found in the classes around a site, and never in the receiver of a lambda or an extension. */
function* enclosingTypes(binder: Binder, { unit, scope, node }: Query): Iterable<{ type: Type; isDeclared: boolean }> {
  for (let id = scope; id > 0; id = unit.scopes[id].parent) {
    if (unit.scopes[id].kind !== "type" || (id === scope && unit.isInHeader(node))) continue;
    const owner = unit.ownerOf(id);
    for (const holder of [owner, companionOf(binder, owner)]) if (holder) yield { type: instance(holder), isDeclared: true };
  }
}

function* memberLevels(binder: Binder, receiver: Type, query: Query, isImplicit: boolean = false): Iterable<Found> {
  const isReference = query.meaning === REFERRED;
  const parts = receiver.kind === "intersection" ? receiver.members : [receiver];
  for (const part of parts) {
    const found = memberOfType(binder, part, query);
    // A class that is named has its static members only, unless it is named before `::`.
    const isReached = ({ decl }: Candidate): boolean =>
      part.kind !== "static" || isReference || decl.is(Flag.static) || (decl.meaning & Meaning.type) !== 0;
    const isUnbounded = part.kind === "parameter" && typeOfDecl(binder, part.decl).kind === "unknown";
    if (found && !isUnbounded) yield* only(found, (reached) => isReached(reached) && !isExtension(reached));
    if (query.meaning === Meaning.type || part.kind === "namespace") return;
    if (part.kind !== "instance" && part.kind !== "self" && part.kind !== "static" && part.kind !== "unknown")
      yield* only(memberOfType(binder, builtinType(binder, OBJECT, [], query), query), () => true, false);
    if (query.meaning & Meaning.value && part.kind !== "static" && !found?.candidates.length)
      yield* javaAccessor(binder, part, query);
  }
  const [first] = parts;
  if (!isImplicit && callAt(query)) yield* invokedOnReceiver(binder, query);
  if (first.kind === "static" && isReference) yield* extensionLevels(binder, first.of, query);
  else if (first.kind !== "static" || parts.length > 1)
    yield* extensionLevels(binder, first.kind === "static" ? parts[1] : receiver, query);
}

/** `receiver.block()`, where `block` is a variable whose function type has a receiver. */
function* invokedOnReceiver(binder: Binder, query: Query): Iterable<Found> {
  for (const level of localLevels(binder, query)) {
    if (isFunctionLike(level.candidates[0].decl)) continue;
    if (signaturesOf(binder, typeOfFound(binder, level, Meaning.value), query)[0]?.decl.receiverParameter) yield level;
  }
}

/** Java's `getName()` and `setName(…)` are the property `name`. In the stubs, so is `size()`. */
function* javaAccessor(binder: Binder, receiver: Type, query: Query): Iterable<Found> {
  const { unit, name } = query;
  if (!name || !isWritten(query) || callAt(query)) return;
  const method = (methodName: string, arity: number): Candidate | undefined =>
    memberOfType(binder, receiver, queryAt(query, methodName, Meaning.method))?.candidates.find(
      ({ decl }) => (binder.touch(decl), decl.unit.policy !== unit.policy && decl.parameters.length === arity),
    );
  const isBoolean = /^is[A-Z]/.test(name);
  const suffix = isBoolean ? name.slice(2) : name[0].toUpperCase() + name.slice(1);
  const getter = method(`get${suffix}`, 0) ?? method(name, 0);
  if (!getter || (getter.decl.name === name && !isBoolean && !getter.decl.unit.isLibrary)) return;
  const accessor = (isAssigned(query) && method(`set${suffix}`, 1)) || getter;
  yield { candidates: [accessor], type: resultTypeOf(binder, getter), isCalled: !accessor.decl.unit.isLibrary };
}

/** The level with only the candidates that pass, or nothing if none does. */
function only(level: Found | undefined, passes: (reached: Candidate) => boolean, keepsUnsettled: boolean = true): Found[] {
  if (!level?.candidates.length) return level && keepsUnsettled ? [level] : [];
  const candidates = level.candidates.filter(passes);
  return candidates.length ? [{ ...level, candidates }] : [];
}
