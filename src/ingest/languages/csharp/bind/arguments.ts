// The types of a call's arguments. In C#, a call has its type whatever is expected of it, also if it is given a lambda.
import { needsContext } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { typeOf } from "../../../bind/evaluate.js";
import { type Type, UNKNOWN } from "../../../bind/types.js";
import type { Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";

/** Whether it is `new()` or a lambda without parameter types, which need the overload to be chosen first. */
export function isTargetTyped(unit: Unit, node: NodeId): boolean {
  return unit.op(node) === Op.argument
    ? isTargetTyped(unit, unit.a(node))
    : unit.op(node) !== Op.call && needsContext(unit, node);
}

export function ownTypeOf(binder: Binder, unit: Unit, node: NodeId): Type {
  return isTargetTyped(unit, node) ? UNKNOWN : typeOf(binder, unit, node);
}
