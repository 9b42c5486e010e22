// What overload resolution knows of an expression besides its type: whether it is const, and whether it is an rvalue.
import type { Binder } from "../../../bind/binder.js";
import { chooseCall } from "../../../bind/calls.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import type { Type } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isFunctionLike, type NodeId, NO_SCOPE, Op } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { ARRAY, Custom, POINTER } from "../marks.js";

export interface Operand {
  readonly type: Type;
  /** Of a pointer, this is about what it points to. Undefined where it is not known. */
  readonly isConst?: boolean;
  readonly isRvalue?: boolean;
}

export function operandAt(binder: Binder, unit: Unit, node: NodeId): Operand {
  return { type: typeOf(binder, unit, node), isConst: isConstAt(binder, unit, node), isRvalue: isRvalueAt(binder, unit, node) };
}

function declAt(binder: Binder, unit: Unit, node: NodeId): Decl | undefined {
  const decl =
    unit.op(node) === Op.call ? chooseCall(binder, unit, node).signature?.decl : resolve(binder, unit, node).candidates[0]?.decl;
  if (decl) binder.touch(decl);
  return decl;
}

export function isThisConst({ unit, scope }: Site): boolean {
  for (let id = scope; id !== NO_SCOPE; id = unit.scopes[id].parent)
    if (unit.ownerOf(id).kind === "method") return detailsOf(unit.ownerOf(id)).isConstMethod ?? false;
  return false;
}

export function isConstAt(binder: Binder, unit: Unit, node: NodeId): boolean | undefined {
  switch (unit.op(node)) {
    case Op.this:
      return isThisConst(unit.site(node));
    case Op.builtin:
      return unit.name(node) === POINTER ? isConstAt(binder, unit, unit.list(unit.b(node))[0]) : unit.name(node) === ARRAY;
    case Op.custom: {
      const isOperator = unit.name(node) === Custom.arrow || /^operator(?:\*|\[\])$/.test(unit.string(unit.c(node)));
      return isOperator ? isConstAt(binder, unit, unit.list(unit.b(node))[0]) : undefined;
    }
    case Op.new:
      return false;
    case Op.call: {
      const decl = declAt(binder, unit, node);
      return (decl && detailsOf(decl).isConst) ?? false;
    }
    case Op.name:
    case Op.member: {
      const decl = declAt(binder, unit, node);
      if (!decl || isFunctionLike(decl)) return undefined;
      const { isConst, reference } = detailsOf(decl);
      if (isConst) return true;
      if (decl.kind === "variable" && !decl.type && decl.unit === unit && reference) return isConstAt(binder, unit, decl.value);
      const type = typeOf(binder, unit, node);
      if (decl.kind !== "field" || decl.is(Flag.static) || reference || (type.kind === "external" && type.name === POINTER))
        return false;
      return unit.op(node) === Op.member ? isConstAt(binder, unit, unit.b(node)) : isThisConst(unit.site(node));
    }
    default:
      return undefined;
  }
}

export function isRvalueAt(binder: Binder, unit: Unit, node: NodeId): boolean | undefined {
  switch (unit.op(node)) {
    case Op.name:
    case Op.member:
    case Op.this:
      return declAt(binder, unit, node)?.kind === "enum_member";
    case Op.builtin:
      return unit.name(node) !== ARRAY;
    case Op.call: {
      const decl = declAt(binder, unit, node);
      if (chooseCall(binder, unit, node).constructs) return true;
      return !decl || (decl.name === "forward" && decl.unit.isStandard) ? undefined : detailsOf(decl).reference !== "lvalue";
    }
    case Op.custom:
      return unit.name(node) === Custom.arrow || /^operator(?:\*|\[\])$/.test(unit.string(unit.c(node))) ? false : undefined;
    case Op.null:
    case Op.declared:
      return true;
    default:
      return undefined;
  }
}
