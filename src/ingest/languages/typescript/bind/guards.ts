// The type of a value where a test of it holds or fails.
import type { Binder } from "../../../bind/binder.js";
import { signaturesOf } from "../../../bind/calls.js";
import { Cost, conversionCost } from "../../../bind/conversions.js";
import { builtinType, typeOfFound } from "../../../bind/declarations.js";
import { narrow, typeOf } from "../../../bind/evaluate.js";
import { apparentType } from "../../../bind/hierarchy.js";
import { memberNamed } from "../../../bind/members.js";
import { intersection, isSettled, membersOfUnion, type Type, union } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { GUARD_TYPE, Operator, PRIMITIVES } from "../conventions.js";
import { literalText } from "./members.js";

export function narrowBy(
  binder: Binder,
  operator: string,
  [value, other]: readonly NodeId[],
  holds: boolean,
  detail: string,
  site: Site,
): Type {
  const type = typeOf(binder, site.unit, value);
  if (operator === Operator.guard) return narrowByGuard(binder, type, typeOf(binder, site.unit, other), holds, detail, site);
  if (operator === Operator.typeOf && holds && PRIMITIVES.has(detail))
    return narrow(binder, type, builtinType(binder, PRIMITIVES.get(detail)!, [], site), true, site);
  const whole = type.kind === "parameter" || type.kind === "deferred" ? apparentType(binder, type, site) : type;
  if (whole.kind !== "union") return type;
  const mayPass = (member: Type): boolean => {
    if (operator === Operator.typeOf) return ((typeOfName(binder, member, site) ?? (holds ? detail : "")) === detail) === holds;
    const found = memberNamed(binder, member, detail, site);
    if (operator === Operator.has)
      return holds ? isSettled(found) : !found.candidates.some(({ decl }) => !decl.is(Flag.optional));
    return mayEqual(binder, typeOfFound(binder, found, Meaning.value), typeOf(binder, site.unit, other), holds);
  };
  const kept = whole.members.filter(mayPass);
  return kept.length && kept.length < whole.members.length ? union(kept) : type;
}

/** What `typeof` gives for a value of the type, where that is known. */
function typeOfName(binder: Binder, written: Type, site: Site): string | undefined {
  const type = apparentType(binder, written, site);
  if (type.kind === "static" || signaturesOf(binder, type, site).length) return "function";
  if (type.kind !== "instance" || type.decl.kind === "enum") return undefined;
  const name = type.decl.unit.isStandard ? type.decl.name.toLowerCase() : "";
  return PRIMITIVES.has(name) || name === "function" ? name : "object";
}

/** Whether a value of the type can be equal to `other`, or with `isEqual` false, differ from it. */
export function mayEqual(binder: Binder, type: Type, other: Type, isEqual: boolean): boolean {
  const wanted = literalText(binder, other);
  if (wanted === undefined) return true;
  return membersOfUnion(type).some((member) => {
    const text = literalText(binder, member);
    return text === undefined || (text === wanted) === isEqual;
  });
}

function narrowByGuard(binder: Binder, type: Type, result: Type, holds: boolean, position: string, site: Site): Type {
  if (result.kind !== "instance" || result.decl.name !== GUARD_TYPE || result.literal !== position) return type;
  const [wanted] = result.args;
  const narrowed = narrow(binder, type, wanted, holds, site);
  if (!holds || type.kind === "unknown" || type.kind === "union" || narrowed !== wanted) return narrowed;
  // A type that is neither above nor below the guarded one keeps its own members too.
  return conversionCost(binder, wanted, type, site) < Cost.possible ? wanted : intersection([type, wanted]);
}
