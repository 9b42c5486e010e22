// Operators are calls of methods. They are references only where the workspace defines them, since the rest would be noise.
import type { Binder } from "../../bind/binder.js";
import { chooseCall } from "../../bind/calls.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import type { ReferenceWriter } from "../../bind/reference-writer.js";
import type { Found, Type } from "../../bind/types.js";
import type { Site, Unit } from "../../bind/unit.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { type NodeId, Op, Role } from "../../facts/facts.js";
import { classBehind } from "./constructor-calls.js";
import { BRANCHES, commonType } from "./types.js";

/** A custom operator whose type is that of its one operand, a call. */
export const OPERATOR = "operator";

export function lowerOperator(
  facts: FactsBuilder,
  receiver: NodeId,
  method: string,
  args: readonly NodeId[],
  offset: number,
): NodeId {
  return receiver && facts.custom(OPERATOR, [facts.implicitCall(receiver, method, args)], method, offset);
}

/** Adds the calls of operators, and of the `invoke` or `apply` that `handler(request)` runs. */
export function addUnnamedCalls(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) === Op.custom && unit.name(node) === OPERATOR)
      addChosenCall(binder, unit, unit.list(unit.b(node))[0], node, out);
    else if (unit.op(node) === Op.call) addApplication(binder, unit, node, out);
  }
}

function addApplication(binder: Binder, unit: Unit, call: NodeId, out: ReferenceWriter): void {
  let callee = unit.a(call);
  while (unit.op(callee) === Op.call) callee = unit.a(callee);
  const chosen = unit.role(callee) === Role.call ? chooseCall(binder, unit, call).signature?.decl : undefined;
  if (chosen?.name !== unit.policy.callMember) return;
  const isNamed = callee === unit.a(call) && resolve(binder, unit, callee).candidates.some(({ decl }) => decl === chosen);
  if (!isNamed) addChosenCall(binder, unit, call, callee, out);
}

/** Adds a call whose method is not named in the source, at the place of `node`. */
function addChosenCall(binder: Binder, unit: Unit, call: NodeId, node: NodeId, out: ReferenceWriter): void {
  const { signature, isGuess, matching } = chooseCall(binder, unit, call);
  if (!signature?.decl.isTarget || !matching?.fits) return;
  const place = { name: signature.decl.name, line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) };
  if (isGuess) out.add("call", "name_only", place);
  else out.add("call", "inferred", place, signature.decl);
}

/** The custom nodes that JvmLowering and `lowerOperator` write. */
export function evaluateShared(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const type = typeOf(binder, site.unit, operands[0]);
  if (operator === BRANCHES) return commonType(binder, type, site);
  return operator === OPERATOR || type.kind === "external" ? type : classBehind(binder, type, site);
}
