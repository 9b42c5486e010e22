// What comes out of a value: the elements of a sequence, the parts of a tuple, the result of a task.
import { openParameters } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { Cost, conversionCost } from "../../../bind/conversions.js";
import { builtinType, typeOfFound } from "../../../bind/declarations.js";
import { mayHoldWorkspaceValues } from "../../../bind/evaluate.js";
import { viewAs, writtenBases } from "../../../bind/hierarchy.js";
import { memberNamed } from "../../../bind/members.js";
import { substitute } from "../../../bind/substitute.js";
import { EXTERNAL, type Instance, isSameType, type Type, UNKNOWN, widen } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { ENUMERABLE } from "../vocabulary.js";
import { withInferredReceiver } from "./lookup.js";
import { firstArgument, nullable, standardNameOf, tupleBehind } from "./standard-types.js";

function resultOfCall(binder: Binder, receiver: Type, name: string, site: Site): Type {
  const [method] = memberNamed(binder, receiver, name, site).candidates;
  return method ? resultTypeOf(binder, withInferredReceiver(binder, method, site)) : UNKNOWN;
}

function unseenContent(type: Type): Type {
  return type.kind === "external" && !mayHoldWorkspaceValues(type) ? EXTERNAL : UNKNOWN;
}

/** `type` as an instance of a standard type with one type parameter. */
export function viewAsStandard(binder: Binder, type: Type, name: string, site: Site): Instance | undefined {
  const generic = builtinType(binder, name, [UNKNOWN], site);
  return generic.kind === "instance" ? viewAs(binder, type, generic.decl, site) : undefined;
}

/** What `foreach` gives. */
export function elementOf(binder: Binder, type: Type, site: Site, method: string = "GetEnumerator"): Type {
  if (type.kind === "unknown" || type.kind === "external") return unseenContent(type);
  if (standardNameOf(type) === "__Array") return firstArgument(type);
  const enumerator = resultOfCall(binder, type, method, site);
  const current = typeOfFound(binder, memberNamed(binder, enumerator, "Current", site), Meaning.value);
  if (current.kind !== "unknown" && standardNameOf(current) !== "Object") return current;
  return viewAsStandard(binder, type, ENUMERABLE, site)?.args[0] ?? current;
}

export function awaitedType(binder: Binder, type: Type, site: Site): Type {
  if (type.kind === "unknown" || type.kind === "external") return unseenContent(type);
  return resultOfCall(binder, resultOfCall(binder, type, "GetAwaiter", site), "GetResult", site);
}

/** The part at `index` when a value is taken apart into `count`. */
export function partOf(binder: Binder, type: Type, index: number, count: number, site: Site): Type {
  if (type.kind === "instance" && tupleBehind(type))
    return partOf(binder, substitute(writtenBases(binder, type.decl)[0], type.outer), index, count, site);
  if (/^(?:Value)?Tuple$/.test(standardNameOf(type))) return (type as Instance).args[index] ?? UNKNOWN;
  const method = memberNamed(binder, type, "Deconstruct", site).candidates.find(
    (other) => (binder.touch(other.decl), openParameters(other).length === count),
  );
  return method
    ? parameterTypeIn(binder, withInferredReceiver(binder, method, site), openParameters(method)[index])
    : unseenContent(type);
}

/** The one of these types that the others convert to: of the branches of a condition, or the elements of an array. */
export function commonType(binder: Binder, types: readonly Type[], site: Site): Type {
  const known = types.filter((type) => type.kind !== "unknown" && type.kind !== "null" && type !== EXTERNAL);
  if (!known.length) return types.includes(EXTERNAL) ? EXTERNAL : UNKNOWN;
  const converts = (from: Type, to: Type): boolean => conversionCost(binder, from, to, site) < Cost.possible;
  const widest = known.reduce((best, type) =>
    !isSameType(best, type) && !converts(type, widen(best)) && converts(best, widen(type)) ? type : best,
  );
  return types.some(({ kind }) => kind === "null") ? nullable(binder, widen(widest), site) : widen(widest);
}
