// What Python's mappers have in common: making an object, or assigning to it, writes the fields that are named.
import { chooseCall } from "../../bind/calls.js";
import { typeOf } from "../../bind/evaluate.js";
import { memberNamed } from "../../bind/members.js";
import { instance, membersOfUnion } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import type { NodeId } from "../../facts/facts.js";
import { type Mapper, ormDetailsOf } from "../../languages/python/orm/details.js";
import { classOf, mapperOf } from "../../languages/python/orm/models.js";
import { queryField } from "../core/data.js";
import type { Wirer } from "../core/wirer.js";
import { assignedMembers, atNode, keywordsAt, type WrittenName } from "./written.js";

/** The workspace's own member of that name, which may be a field that another model's relation makes. */
export function memberOfClass(out: Wirer, type: Decl, name: string): Decl | undefined {
  const { binder } = out.values;
  const member = memberNamed(binder, instance(type), name, out.unit.site(0)).candidates[0]?.decl;
  if (member) binder.touch(member);
  return member?.isTarget ? member : undefined;
}

/** A relation that has no column is written where its links are kept, and not in the other model's table. */
export function writeField(out: Wirer, model: Decl, { name, node }: WrittenName, isInferred?: boolean): void {
  const member = memberOfClass(out, model, name);
  const { relation, isColumn } = member ? ormDetailsOf(member) : {};
  atNode(out, node, () => {
    if (relation && !isColumn) out.consume(`field ${name}`, { targets: [member!], as: "writes" });
    else if (!member || member.kind === "field")
      queryField(out, "writes", relation ? member!.owner : model, member?.name ?? name, isInferred);
  });
}

export function modelAt(out: Wirer, node: NodeId, mapper: Mapper): Decl | undefined {
  const { binder } = out.values;
  const classes = membersOfUnion(typeOf(binder, out.unit, node)).flatMap((type) => classOf(type) ?? []);
  return classes.find((decl) => mapperOf(binder, decl) === mapper);
}

export function writeAssignments(out: Wirer, mapper: Mapper): void {
  const { unit } = out;
  for (const node of assignedMembers(unit)) {
    const model = modelAt(out, unit.b(node), mapper);
    if (model) writeField(out, model, { name: unit.name(node), node });
  }
}

export function writeConstruction(out: Wirer, call: NodeId, mapper: Mapper): void {
  const model = chooseCall(out.values.binder, out.unit, call).constructs && modelAt(out, call, mapper);
  if (model) for (const keyword of keywordsAt(out, call)) writeField(out, model, keyword);
}
