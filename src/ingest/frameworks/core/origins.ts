// Where a value certainly comes from. `Values` lets what is unknown give way to what is known, which suits a path; here one
// unknown alternative spoils the answer.
import { resolve } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";

/** A call, or a parameter or field that its own file gives no value. */
export type Origin = Call | Decl;

const MAX_STEPS = 12;

export const isCall = (origin: Origin): origin is Call => "node" in origin;

/** Follows variables, casts and the fields of the object itself. Undefined unless every way ends at the same place. */
export function originOf(values: Values, unit: Unit, node: NodeId, depth: number = 0): Origin | undefined {
  if (!node || depth > MAX_STEPS) return undefined;
  values.enter(unit);
  const { form, operand } = unit.form(node);
  if (form === Form.same || form === Form.fallback) return commonOrigin(values, unit, unit.list(operand), depth);
  switch (unit.op(node)) {
    case Op.call:
    case Op.new:
      return values.callAt(unit, node);
    case Op.union:
      return commonOrigin(values, unit, unit.list(unit.a(node)), depth);
    case Op.cast:
    case Op.narrow:
    case Op.unwrap:
    case Op.argument:
      return originOf(values, unit, unit.a(node), depth + 1);
    case Op.declared:
      return originOfDecl(values, unit.decl(unit.a(node)), depth);
    case Op.name:
    case Op.member: {
      if (unit.op(node) === Op.member && unit.op(unit.b(node)) !== Op.this) return undefined;
      const decl = resolve(values.binder, unit, node).candidates[0]?.decl;
      if (!decl || decl.unit.isLibrary) return undefined;
      // Where the extractor follows the flow, the name says what it holds.
      const isFlowing = unit.op(node) === Op.name && unit.c(node) && !decl.isMember;
      return (isFlowing && originOf(values, unit, unit.c(node), depth + 1)) || originOfDecl(values, decl, depth);
    }
    default:
      return undefined;
  }
}

/** The workspace's class that a call makes an object of. */
export function classMadeBy({ values, unit, node, nameNode }: Call): Decl | undefined {
  const op = unit.op(nameNode);
  if (op !== Op.name && op !== Op.member && op !== Op.custom) return undefined;
  // Where a class is called like a function, its name has a capital. This spares most calls the look-up.
  if (unit.op(node) === Op.call && op !== Op.custom && /^[a-z]/.test(unit.name(nameNode))) return undefined;
  const named = resolve(values.binder, unit, nameNode).candidates[0]?.decl;
  const type = named?.kind === "constructor" ? named.owner : named;
  return type?.kind === "class" && type.isTarget ? type : undefined;
}

function originOfDecl(values: Values, decl: Decl, depth: number): Origin | undefined {
  if (isFunctionLike(decl) || isTypeLike(decl)) return undefined;
  const { unit } = decl;
  values.enter(unit);
  const assigned = assignmentsNamed(unit, decl.name)
    .filter(({ target }) => resolve(values.binder, unit, target).candidates.some((found) => found.decl === decl))
    .map(({ value }) => value);
  if (decl.kind === "parameter") return assigned.length ? undefined : decl;
  const nodes = [decl.value, ...assigned].filter((node) => node && unit.op(node) !== Op.null);
  return nodes.length ? commonOrigin(values, unit, nodes, depth) : decl;
}

/** A part that is left out, such as the `throw` of `a ?? throw …`, gives no value. */
function commonOrigin(values: Values, unit: Unit, nodes: readonly NodeId[], depth: number): Origin | undefined {
  const [first, ...others] = [...new Set(nodes)].filter(Boolean).map((node) => originOf(values, unit, node, depth + 1));
  const isSame = (other: Origin | undefined): boolean =>
    other === first ||
    (!!first && !!other && isCall(first) && isCall(other) && first.node === other.node && first.unit === other.unit);
  return others.every(isSame) ? first : undefined;
}
