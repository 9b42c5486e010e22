// Rust's rules of binding.
import type { Binder } from "../../../bind/binder.js";
import { denotedType } from "../../../bind/declarations.js";
import type { Policy } from "../../../bind/policy.js";
import { bind } from "../../../bind/substitute.js";
import { candidate, type Found, instance, type Type, withType } from "../../../bind/types.js";
import { Meaning } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { isConstraint } from "./bounds.js";
import { addConstructions, callResult, conversionCost, signaturesFor } from "./calls.js";
import { lookUpMember } from "./members.js";
import { lookUpName, resolveModule } from "./names.js";
import { evaluate, expectedType } from "./operators.js";

export const policy: Policy = {
  resolveModule,
  lookUpName: (binder, query) => asValue(lookUpName(binder, query), query.meaning),
  lookUpMember: (binder, receiver, query) => asValue(lookUpMember(binder, receiver, query), query.meaning),
  evaluate,
  apply,
  expectedType,
  overloads: "best",
  conversionCost,
  signaturesFor,
  callResult,
  // Only the members of a trait's impl override; a subtrait's namesake is another method.
  overrides: (_binder, member) => member.owner.kind === "extension",
  moreReferences: addConstructions,
};

/** A unit struct's name is its value, and an imported variant such as `None` leaves its enum's type arguments open. */
function asValue(found: Found, meaning: number): Found {
  const first = found.candidates[0];
  if (!first || meaning !== Meaning.value) return found;
  const { decl, bindings } = first;
  if (detailsOf(decl).isUnitStruct) return withType(found, instance(decl));
  return decl.kind === "enum_member" && !bindings
    ? { candidates: [candidate(decl, bind(decl.owner.typeParameters, []))] }
    : found;
}

/** `Item = T` comes after all of a trait's own type arguments, even those that were left to their defaults. */
function apply(binder: Binder, generic: Found, args: readonly Type[]): Type | undefined {
  const [reached] = generic.candidates;
  // The arguments of a generic associated type are not tracked.
  if (reached && generic.type) return generic.type;
  if (reached?.decl.kind !== "interface" || !args.some(isConstraint)) return undefined;
  const type = denotedType(
    binder,
    reached,
    args.filter((arg) => !isConstraint(arg)),
  );
  return type.kind === "instance" ? instance(type.decl, [...type.args, ...args.filter(isConstraint)]) : type;
}
