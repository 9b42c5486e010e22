import { isFunctionLike, isTypeLike, type NodeId, Op } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { chooseCall } from "./calls.js";
import { resolve } from "./evaluate.js";
import type { Unit } from "./unit.js";

const INFERRING: ReadonlySet<Op> = new Set([Op.union, Op.narrow, Op.unwrap, Op.pick, Op.custom, Op.instanceOf, Op.unknown]);

/** Whether every step to a receiver's type was declared, which is what makes a reference through it `exact`. */
export function hasDeclaredType(binder: Binder, unit: Unit, receiver: NodeId): boolean {
  for (let node = receiver; ;) {
    const op = unit.op(node);
    if (op === Op.call) {
      const { signature, constructs } = chooseCall(binder, unit, node);
      if (!constructs && (!signature?.decl.type || signature.decl.typeParameters.length)) return false;
      node = unit.a(node);
    } else if (op === Op.name || op === Op.member) {
      const { candidates, others } = resolve(binder, unit, node);
      const isDeclared = candidates.some(
        ({ decl }) => (
          binder.touch(decl),
          decl.type ||
            isFunctionLike(decl) ||
            isTypeLike(decl) ||
            decl.kind === "file" ||
            decl.kind === "namespace" ||
            decl.kind === "enum_member"
        ),
      );
      if (others || unit.c(node) || (candidates.length && !isDeclared)) return false;
      if (op === Op.name) return true;
      node = unit.b(node);
    } else if (op === Op.custom && unit.policy.declaredOperators?.has(unit.name(node))) node = unit.list(unit.b(node))[0];
    else return !INFERRING.has(op);
  }
}
