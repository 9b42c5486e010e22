// The assignments that give a variable or field its value, in languages whose extractors do not follow the flow themselves.
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { resolve } from "../evaluate.js";
import { addTo, type Decl, type Unit } from "../unit.js";
import type { Values } from "./values.js";

export interface Assignment {
  readonly node: NodeId;
  readonly target: NodeId;
  readonly value: NodeId;
  readonly mayBeSkipped: boolean;
}

/** It holds what was written and nothing that was bound, so it may outlive a question. */
const assignmentsByUnit = new WeakMap<Unit, Map<string, Assignment[]>>();

/** A file's assignments to variables and members of that name, in order. */
export function assignmentsNamed(unit: Unit, name: string): readonly Assignment[] {
  unit.onSearch?.();
  return assignmentsOf(unit, name);
}

function assignmentsOf(unit: Unit, name: string): readonly Assignment[] {
  let byName = assignmentsByUnit.get(unit);
  if (!byName) {
    assignmentsByUnit.set(unit, (byName = new Map()));
    for (let node = 1; node < unit.nodeCount; node++) {
      if (unit.op(node) !== Op.unknown) continue;
      const { form, operand } = unit.form(node);
      if (form !== Form.assigned && form !== Form.perhapsAssigned) continue;
      const [target, value] = unit.list(operand);
      addTo(byName, unit.name(target), { node, target, value, mayBeSkipped: form === Form.perhapsAssigned });
    }
  }
  return byName.get(name) ?? [];
}

/**
 * What a declaration may hold where it is read, as far as its own file assigns to it. `read` is a node of that file, or 0.
 * `isReplaced` says that its first value is gone by then.
 */
export function assignedValues(values: Values, decl: Decl, read: NodeId): { nodes: NodeId[]; isReplaced: boolean } {
  const { unit } = decl;
  const reader = read ? unit.ownerOf(unit.scope(read)) : undefined;
  const result = { nodes: [] as NodeId[], isReplaced: false };
  for (const { node, target, value, mayBeSkipped } of assignmentsOf(unit, decl.name)) {
    values.enterPiece(unit, unit.scope(node));
    const writer = unit.ownerOf(unit.scope(node));
    if (writer === reader && node > read) continue;
    if (!resolve(values.binder, unit, target).candidates.some((found) => found.decl === decl)) continue;
    // A member of anything but the object itself may be another object's.
    const isSame = unit.op(target) === Op.name || unit.op(unit.b(target)) === Op.this;
    if (isSame && !mayBeSkipped && (writer === reader || writer === decl.owner)) {
      result.nodes = [value];
      result.isReplaced = true;
    } else result.nodes.push(value);
  }
  return result;
}
