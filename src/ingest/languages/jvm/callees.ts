// Picks what a name means from the levels at which it is declared. In Kotlin and Scala one name may be a function, a class
// and an object at once, and a call means whichever of them takes its arguments.
import { type Argument, argumentsOf, lambdaAt, matchArguments } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { chooseCall, constructorsOf, parameterTypeIn, signaturesOf } from "../../bind/calls.js";
import { conversionCost } from "../../bind/conversions.js";
import { denotedType, typeOfFound } from "../../bind/declarations.js";
import { memberOfType } from "../../bind/members.js";
import { type Query, queryAt } from "../../bind/names.js";
import { argumentType } from "../../bind/overloads.js";
import { type Candidate, type Found, FOUND_UNKNOWN, instance, isSettled, type Type } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { isFunctionLike, isTypeLike, Meaning, type NodeId, Op } from "../../facts/facts.js";
import { detailsOf } from "./details.js";
import { asConstruction, companionOf, namesType } from "./objects.js";

/** Whether a query is for the name that is written at its node, and not one that the binder makes on the way. */
export function isWritten({ unit, node, name }: Query): boolean {
  return (unit.op(node) === Op.name || unit.op(node) === Op.member) && unit.name(node) === name;
}

/** The call whose callee the query is for, or 0. */
export function callAt(query: Query): NodeId {
  const user = isWritten(query) ? query.unit.userOf(query.node) : 0;
  return typeof user === "number" && query.unit.op(user) === Op.call && query.unit.a(user) === query.node ? user : 0;
}

/** Whether the name that a query is for stands to the left of `=`. */
export function isAssigned({ unit, node }: Query): boolean {
  const user = unit.userOf(node);
  return typeof user === "number" && unit.op(user) === Op.cast && unit.b(user) === node;
}

/** The first reading, from the innermost level out, that takes the call's arguments. */
export function chooseCallee(binder: Binder, levels: Iterable<Found>, query: Query, call: NodeId): Found | undefined {
  let unfit: Found | undefined;
  let unsettled: Found | undefined;
  for (const level of levels) {
    if (!level.candidates.length) {
      if (!isSettled(level) && unsettled !== FOUND_UNKNOWN) unsettled = level;
      continue;
    }
    for (const { found, signatures } of readingsOf(binder, level, query, call)) {
      if (!signatures || signatures.some((signature) => takesArguments(binder, signature, query, call))) return found;
      if (signatures.length || mayBeCallable(typeOfFound(binder, found, Meaning.value))) unfit ??= found;
    }
  }
  if (!unfit) return unsettled;
  // What does not fit is not meant if a library may have the name too.
  const { decl } = unfit.candidates[0];
  if (unsettled && !decl.unit.isLibrary && isFunctionLike(decl)) return FOUND_UNKNOWN;
  return { ...unfit, isInferred: unfit.isInferred || isFunctionLike(decl) };
}

interface Reading {
  readonly found: Found;
  /** Undefined if it is sure to fit. */
  readonly signatures: readonly Candidate[] | undefined;
}

function* readingsOf(binder: Binder, level: Found, query: Query, call: NodeId): Iterable<Reading> {
  const { candidates, isInferred } = level;
  const reading = (chosen: readonly Candidate[], signatures: Reading["signatures"]): Reading => ({
    found: asConstruction({ candidates: chosen, isInferred }),
    signatures,
  });
  const functions = candidates.filter(({ decl }) => isFunctionLike(decl));
  if (functions.length) yield reading(functions, functions);
  const value = candidates.find((other) => !isFunctionLike(other.decl) && !namesType(other));
  if (value) yield reading([value], signaturesOf(binder, typeOfFound(binder, { candidates: [value] }, Meaning.value), query));
  const type = candidates.find((other) => namesType(other) && !detailsOf(other.decl).isSingleton);
  const made = type && denotedType(binder, type, []);
  const object =
    candidates.find(({ decl }) => isTypeLike(decl) && detailsOf(decl).isSingleton)?.decl ??
    (made?.kind === "instance" ? companionOf(binder, made.decl) : undefined);
  const invoked = object && memberOfType(binder, instance(object), queryAt(query, query.unit.policy.callMember!, Meaning.method));
  const constructors = made?.kind === "instance" ? constructorsOf(binder, made, query) : [];
  const args = argumentsOf(query.unit, call);
  if (constructors.length) yield reading([type!], constructors);
  if (invoked?.candidates.length) yield reading(invoked.candidates, invoked.candidates);
  if (!type || constructors.length) return;
  const isInterface = made?.kind === "instance" && made.decl.kind === "interface";
  const isListedWhole = made?.kind === "instance" && !made.decl.unit.isAbridged;
  const fits = isInterface ? args.length === 1 && lambdaAt(query.unit, args[0].node) : !isListedWhole || !args.length;
  if (fits) yield reading([type], undefined);
}

function mayBeCallable(type: Type): boolean {
  return type.kind !== "instance" || !type.decl.unit.isLibrary || type.args.length > 0;
}

function takesArguments(binder: Binder, signature: Candidate, query: Query, call: NodeId): boolean {
  binder.touch(signature.decl);
  const site = query.unit.site(call);
  const args = argumentsOf(query.unit, call);
  const { fits, parameters } = matchArguments(signature, args);
  const takes = (parameter: Decl | undefined, i: number): boolean =>
    !parameter ||
    conversionCost(binder, argumentType(binder, args[i], site), parameterTypeIn(binder, signature, parameter), site, args[i]) <
      Infinity;
  return fits && parameters.every(takes);
}

/** What an argument calls, if it is a call. The binder works out its type without asking Policy.callResult. */
export function calledBy(binder: Binder, argument: Argument | undefined, { unit }: Site): Candidate | undefined {
  return argument && unit.op(argument.node) === Op.call ? chooseCall(binder, unit, argument.node).signature : undefined;
}
