// Which properties a file assigns to, for a model's mutators and columns.
import type { Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { Shared } from "../../../facts/protocol-sites.js";

const ACCESSES: readonly string[] = [Shared.set, Shared.update, Shared.delete];
const known = new WeakMap<Unit, Map<NodeId, string>>();

/** For a member node that is not just read: how it is changed. */
export function accessAt(unit: Unit, member: NodeId): string | undefined {
  let accesses = known.get(unit);
  if (!accesses) {
    known.set(unit, (accesses = new Map()));
    for (let node = 1; node < unit.nodeCount; node++)
      if (unit.op(node) === Op.protocol && ACCESSES.includes(unit.name(node))) accesses.set(unit.b(node), unit.name(node));
  }
  return accesses.get(member);
}
