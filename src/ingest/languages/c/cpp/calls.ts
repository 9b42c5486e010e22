// Which function a written call runs, and what it gives.
import { type Argument, matchArguments } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { type CallChoice, calleeName, calleeOf, resultTypeOf, standardResult } from "../../../bind/calls.js";
import { typeOf } from "../../../bind/evaluate.js";
import { memberNamed } from "../../../bind/members.js";
import type { Overload } from "../../../bind/overloads.js";
import { type Candidate, deferredType, FOUND_NOTHING, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Op } from "../../../facts/facts.js";
import { isPointer, pointee } from "../bind/pointers.js";
import { isSystemFunction } from "../build/system-library.js";
import { isConstAt, isRvalueAt, isThisConst } from "./operands.js";
import { givenAt, isImplicitCopy } from "./operators.js";
import { resolveOverload } from "./overloads.js";
import { explicitSpecialization } from "./specializations.js";
import { specializedConstructors } from "./templates.js";
import { arithmeticRank, FAILED, isDependent, plain } from "./types.js";

export function chooseOverload(
  binder: Binder,
  named: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): Overload | undefined {
  const { unit } = site;
  const type = unit.op(unit.a(site.node)) === Op.apply ? typeOf(binder, unit, unit.a(site.node)) : UNKNOWN;
  const template = type.kind === "static" ? type.of : unit.op(site.node) === Op.new ? type : UNKNOWN;
  const all = template.kind === "instance" ? specializedConstructors(binder, template, site) : named;
  const declared = all.filter(({ decl }) => decl.owner.kind !== "extension");
  const signatures = declared.length ? declared : all;
  if (!signatures.length) return undefined;
  const chosen = (signature: Candidate, fits: boolean, isGuess: boolean): Overload => ({
    signature,
    matching: matchArguments(signature, args),
    fits,
    isGuess,
  });
  const [first] = signatures;
  const made = first.decl.kind === "constructor" ? first.self : undefined;
  if (signatures.length === 1 && !made && !first.decl.typeParameters.length) {
    // In a wrapper's `SYSTEM(close(fd))`, the macro puts `::` before the name, which the wrong number of arguments gives away.
    const isElsewhere = isSystemFunction(first.decl.name) && first.decl.isMember && !matchArguments(first, args).fits;
    return chosen(first, true, isElsewhere);
  }
  const callee = calleeName(unit, site.node);
  const object =
    unit.op(callee) === Op.member
      ? unit.b(callee)
      : unit.role(callee) && calleeOf(binder, unit, site.node)[0]?.decl.kind === "method"
        ? 0
        : callee;
  const receiver = object
    ? { isConst: isConstAt(binder, unit, object), isRvalue: isRvalueAt(binder, unit, object) }
    : { isConst: isThisConst(site), isRvalue: false };
  const given = args.map(({ node, mode }) => (mode ? { type: UNKNOWN, isPack: true } : givenAt(binder, unit, node)));
  const resolution = resolveOverload(binder, signatures, given, receiver, site);
  if (resolution)
    return made && isImplicitCopy(binder, resolution, given, made, site)
      ? undefined
      : chosen(explicitSpecialization(binder, resolution.trial.signature, site), true, resolution.isGuess);
  // The code compiles, so something here was misjudged. The number of arguments may still leave one function.
  const possible = signatures.filter((signature) => matchArguments(signature, args).fits);
  const copied = given.length === 1 ? plain(binder, given[0].type, site) : UNKNOWN;
  if (made && (!possible.length || (copied.kind === "instance" && copied.decl === first.decl.owner))) return undefined;
  return chosen(possible[0] ?? first, false, possible.length !== 1 && signatures.length > 1);
}

export function callResult(binder: Binder, choice: CallChoice, site: Site): Type {
  const { unit, node } = site;
  const { callee, signature, constructs, args, isGuess } = choice;
  if (constructs) return constructs.kind === "self" ? constructs.bound : standardResult(binder, choice, site);
  const pointed = pointee(callee);
  const called = signature ?? (pointed.kind === "callable" ? pointed.signatures[0] : undefined);
  const result = called && !isGuess ? resultTypeOf(binder, called) : UNKNOWN;
  const known = result === FAILED ? UNKNOWN : result;
  const types = (): Type[] => args.map((argument) => typeOf(binder, unit, argument.node));
  if (callee.kind === "callable" && callee.signatures.length > 1)
    return dependentResult(callee.signatures[0].decl.name, types(), known, (given) =>
      resultAmong(binder, callee.signatures, given, site),
    );
  if (called) return known;
  // `size_t(n)` calls an alias of a built-in type.
  if (callee.kind === "external") return calleeOf(binder, unit, node)[0]?.decl.kind === "type" ? callee : UNKNOWN;
  const name = calleeName(unit, node);
  if (unit.op(name) !== Op.member) return UNKNOWN;
  return dependentResult(unit.name(name), [typeOf(binder, unit, unit.b(name)), ...types()], UNKNOWN, ([receiver, ...given]) => {
    if (isPointer(receiver) || arithmeticRank(receiver) >= 0) return FAILED;
    const member = memberNamed(binder, receiver, unit.name(name), site);
    return member === FOUND_NOTHING
      ? FAILED
      : member.candidates.length
        ? resultAmong(binder, member.candidates, given, site)
        : UNKNOWN;
  });
}

/** What a template calls is only settled for each of its uses, and `decltype` then asks what that gives, or if it fails. */
function dependentResult(name: string, types: readonly Type[], apparent: Type, compute: (types: readonly Type[]) => Type): Type {
  const isWaiting = (operands: readonly Type[]): boolean =>
    operands.some((type) => type.kind !== "callable" && isDependent(type));
  const reduce = (operands: readonly Type[]): Type =>
    operands.includes(FAILED)
      ? FAILED
      : isWaiting(operands)
        ? dependentResult(name, operands, apparent, compute)
        : compute(operands);
  return isWaiting(types) ? deferredType(name, types, reduce, apparent) : apparent;
}

function resultAmong(binder: Binder, signatures: readonly Candidate[], types: readonly Type[], site: Site): Type {
  const resolution = resolveOverload(
    binder,
    signatures,
    types.map((type) => ({ type })),
    {},
    site,
  );
  return !resolution ? FAILED : resolution.isGuess ? UNKNOWN : resultTypeOf(binder, resolution.trial.signature);
}
