// Overriding across the languages of the family, which spell one parameter type in several ways.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn } from "../../bind/calls.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { standardOverrides } from "../../bind/relations.js";
import { type Candidate, candidate } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { Flag, isFunctionLike } from "../../facts/facts.js";
import { boxed, isWrittenAsBox } from "./types.js";

/** Java's `int` is the others' `Int`, and its `T[]` their `Array`. */
export function overridesOnJvm(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  const isBoxed = (decl: Decl): boolean =>
    decl.parameters.some((parameter) => isWrittenAsBox(parameter, typeOfDecl(binder, parameter)));
  const takesPrimitives = (other: Decl): boolean =>
    !isBoxed(other) && overridesOnJvm(binder, member, { ...inherited, decl: other });
  if (standardOverrides(binder, member, inherited)) {
    // Where Java has both `add(Integer)` and `add(int)`, an Int means the second.
    return (
      member.unit.policy === base.unit.policy ||
      !isBoxed(base) ||
      isBoxed(member) ||
      !binder.declared(base.unit, base.scope, base.name).some(takesPrimitives)
    );
  }
  if (!isFunctionLike(member) || !isFunctionLike(base) || member.is(Flag.static) || base.is(Flag.static | Flag.private))
    return false;
  if (member.unit.policy === base.unit.policy) return false;
  const namesOf = (method: Candidate): string[] =>
    openParameters(method).map((parameter) => {
      const type = boxed(binder, parameterTypeIn(binder, method, parameter), member.site);
      return type.kind === "instance" ? type.decl.name.replace("$", "") : type.kind === "external" ? type.name : type.kind;
    });
  return namesOf(candidate(member)).join() === namesOf(inherited).join();
}
