// What overload resolution knows of an expression besides its type: whether it is const, and whether it is an rvalue.
import type { Binder } from "../../../bind/binder.js";
import { calleeName, chooseCall } from "../../../bind/calls.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { memberNamed } from "../../../bind/members.js";
import type { Type } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isFunctionLike, type NodeId, NO_SCOPE, Op } from "../../../facts/facts.js";
import { type CDetails, detailsOf } from "../details.js";
import { ARRAY, Custom, POINTER } from "../marks.js";
import { isNamed, plain } from "./types.js";

export interface Operand {
  readonly type: Type;
  /** Of a pointer, this is about what it points to. Undefined where it is not known. */
  readonly isConst?: boolean;
  readonly isRvalue?: boolean;
}

const MAX_ALIASES = 4;
const REACHES_INTO = /^operator(?:\*|\[\])$/;
const MOVES_POINTER = /^operator[-+]+$/;
/** The members of the standard collections whose results are const if the collection is. */
const GIVES_ELEMENT = /^(?:at|front|back|top|data|value)$/;
const GIVES_ITERATOR = /^(?:r?begin|r?end|find|lower_bound|upper_bound)$/;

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

/** What a declaration says of `const` and references, with what the aliases in its type say. */
function qualifiersOf(binder: Binder, decl: Decl, depth: number = 0): Readonly<Partial<CDetails>> {
  const { unit, type } = decl;
  const own = detailsOf(decl);
  const isName = unit.op(type) === Op.name || unit.op(type) === Op.member;
  const alias = isName && depth < MAX_ALIASES ? declAt(binder, unit, type) : undefined;
  return alias?.kind === "type" ? { ...qualifiersOf(binder, alias, depth + 1), ...own } : own;
}

function isRawPointer(binder: Binder, unit: Unit, node: NodeId): boolean {
  return isNamed(plain(binder, typeOf(binder, unit, node), unit.site(node)), POINTER);
}

/** The value of an `auto` variable of this file, if it was written before the node. */
function deducedFrom(decl: Decl, unit: Unit, node: NodeId): NodeId {
  return decl.kind === "variable" && !decl.type && decl.unit === unit && decl.value < node ? decl.value : 0;
}

function receiverOf(unit: Unit, call: NodeId): NodeId {
  const callee = calleeName(unit, call);
  return unit.op(callee) === Op.member ? unit.b(callee) : 0;
}

export function isConstAt(binder: Binder, unit: Unit, node: NodeId): boolean | undefined {
  switch (unit.op(node)) {
    case Op.this:
      return isThisConst(unit.site(node));
    case Op.builtin:
      return unit.name(node) === POINTER ? isConstAt(binder, unit, unit.list(unit.b(node))[0]) : unit.name(node) === ARRAY;
    case Op.cast:
      return castWith(unit, node).startsWith("const");
    case Op.custom:
      return isConstResult(binder, unit, node);
    case Op.new:
      return false;
    case Op.call: {
      const decl = declAt(binder, unit, node);
      if (!decl) return false;
      const receiver = decl.unit.isStandard ? receiverOf(unit, node) : 0;
      if (receiver && decl.name === "get") return holdsConstAt(binder, unit, receiver);
      if (receiver && GIVES_ELEMENT.test(decl.name) && isConstElement(binder, unit, receiver, node)) return true;
      return qualifiersOf(binder, decl).isConst ?? false;
    }
    case Op.name:
    case Op.member: {
      const decl = declAt(binder, unit, node);
      if (!decl || isFunctionLike(decl)) return undefined;
      if (decl.kind === "macro") return isNamed(typeOf(binder, unit, node), ARRAY);
      const { isConst, reference, isMutable } = qualifiersOf(binder, decl);
      const value = deducedFrom(decl, unit, node);
      const isPointer = isRawPointer(binder, unit, node);
      // In `const auto& item`, it is the pointer that is const.
      if (isConst && !(value && reference && isPointer)) return true;
      if (value && (reference || isPointer)) return isConstAt(binder, unit, value);
      if (decl.kind !== "field" || decl.is(Flag.static) || reference || isMutable || isPointer) return false;
      return unit.op(node) === Op.member ? isConstAt(binder, unit, unit.b(node)) : isThisConst(unit.site(node));
    }
    default:
      return undefined;
  }
}

function castWith(unit: Unit, cast: NodeId): string {
  return unit.a(cast) ? unit.string(unit.c(unit.a(cast))) : "";
}

/** Of an operator, `->`, or the element of a range. */
function isConstResult(binder: Binder, unit: Unit, node: NodeId): boolean | undefined {
  const [operand] = unit.list(unit.b(node));
  if (unit.name(node) === Custom.element) return isConstElement(binder, unit, operand, node);
  const isArrow = unit.name(node) === Custom.arrow;
  if (!isArrow && unit.name(node) !== Custom.operator) return undefined;
  const chosen = isArrow ? undefined : declAt(binder, unit, node);
  if (chosen && !chosen.unit.isLibrary) return qualifiersOf(binder, chosen).isConst ?? false;
  const operator = isArrow ? "operator->" : unit.string(unit.c(node));
  if (!isArrow && !REACHES_INTO.test(operator))
    return MOVES_POINTER.test(operator) && isRawPointer(binder, unit, node) ? isConstAt(binder, unit, operand) : undefined;
  const site = unit.site(node);
  const type = plain(binder, typeOf(binder, unit, operand), site);
  if (type.kind !== "instance") return isConstAt(binder, unit, operand);
  if (operator === "operator[]" || type.decl.name === "optional") return isConstElement(binder, unit, operand, node);
  // A const smart pointer points to what is not const, unless its class has an operator for each case.
  if (holdsConstAt(binder, unit, operand)) return true;
  const own = type.decl.unit.isLibrary ? [] : memberNamed(binder, type, operator, site).candidates;
  const gives = own.map(({ decl }) => (binder.touch(decl), qualifiersOf(binder, decl).isConst ?? false));
  return gives.includes(true) && (!gives.includes(false) || isConstAt(binder, unit, operand));
}

/** A const collection of pointers does not make const what they point to. */
function isConstElement(binder: Binder, unit: Unit, collection: NodeId, element: NodeId): boolean | undefined {
  return holdsConstAt(binder, unit, collection) || (!isRawPointer(binder, unit, element) && isConstAt(binder, unit, collection));
}

/** Whether a smart pointer or an iterator leads to something const. */
function holdsConstAt(binder: Binder, unit: Unit, node: NodeId): boolean {
  const op = unit.op(node);
  const decl = op === Op.call || op === Op.name || op === Op.member ? declAt(binder, unit, node) : undefined;
  if (!decl) return false;
  const receiver = op === Op.call && decl.unit.isStandard ? receiverOf(unit, node) : 0;
  if (receiver) {
    const iterator = typeOf(binder, unit, node);
    const element = iterator.kind === "instance" ? iterator.args[0] : undefined;
    if (element && isNamed(element, POINTER)) return holdsConstAt(binder, unit, receiver);
    return /^cr?(?:begin|end)$/.test(decl.name) || (GIVES_ITERATOR.test(decl.name) && isConstAt(binder, unit, receiver) === true);
  }
  const value = deducedFrom(decl, unit, node);
  return value ? holdsConstAt(binder, unit, value) : (qualifiersOf(binder, decl).holdsConst ?? false);
}

export function isRvalueAt(binder: Binder, unit: Unit, node: NodeId): boolean | undefined {
  switch (unit.op(node)) {
    case Op.name:
    case Op.member:
    case Op.this:
      return declAt(binder, unit, node)?.kind === "enum_member";
    case Op.builtin:
      return unit.name(node) !== ARRAY;
    case Op.cast:
      // An alias may hide a reference.
      return castWith(unit, node).endsWith("&") ? false : unit.op(unit.b(node)) === Op.builtin || undefined;
    case Op.call: {
      const decl = declAt(binder, unit, node);
      if (chooseCall(binder, unit, node).constructs) return true;
      return !decl || (decl.name === "forward" && decl.unit.isStandard)
        ? undefined
        : qualifiersOf(binder, decl).reference !== "lvalue";
    }
    case Op.custom: {
      const chosen = unit.name(node) === Custom.operator ? declAt(binder, unit, node) : undefined;
      if (chosen) return qualifiersOf(binder, chosen).reference !== "lvalue";
      return unit.name(node) === Custom.arrow || REACHES_INTO.test(unit.string(unit.c(node))) ? false : undefined;
    }
    case Op.null:
    case Op.declared:
      return true;
    default:
      return undefined;
  }
}
