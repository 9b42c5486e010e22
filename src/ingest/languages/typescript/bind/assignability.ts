// Whether a value serves as a type, beyond having the members that the shared rule asks for.
import type { Binder } from "../../../bind/binder.js";
import { signaturesOf } from "../../../bind/calls.js";
import { Cost, standardCost } from "../../../bind/conversions.js";
import { typeOfFound } from "../../../bind/declarations.js";
import { memberNamed } from "../../../bind/members.js";
import { membersOfUnion, type Type } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import { Hidden } from "../conventions.js";
import { detailsOf } from "../details.js";
import { mayEqual } from "./guards.js";
import { hiddenMember } from "./members.js";

export function costOf(binder: Binder, from: Type, to: Type, site: Site): number {
  if (from.kind === "static" && to.kind === "instance" && hiddenMember(binder, to, Hidden.construct, site))
    return Cost.structural;
  if (from.kind === "static" && to.kind === "callable") return Infinity;
  if (from.kind === "instance" && to.kind === "tuple") return Infinity;
  const cost = standardCost(binder, from, to, site);
  if (cost !== Cost.structural || from.kind !== "instance" || to.kind !== "instance") return cost;
  const members = binder.contents(to.decl);
  const typeIn = (type: Type, name: string): Type => typeOfFound(binder, memberNamed(binder, type, name, site), Meaning.value);
  for (const { name } of members.filter((member) => detailsOf(member).isDiscriminant)) {
    const given = typeIn(from, name);
    if (!membersOfUnion(typeIn(to, name)).some((wanted) => mayEqual(binder, given, wanted, true))) return Infinity;
  }
  // A type whose members are all optional still wants an object that has something to do with it.
  const named = members.filter(({ name, kind }) => kind !== "type_parameter" && name[0] !== "<");
  const isWeak = named.length > 0 && !to.decl.bases.length && named.every((member) => member.is(Flag.optional));
  const isUnrelated =
    from.decl.kind !== "object" && !named.some(({ name }) => memberNamed(binder, from, name, site).candidates.length);
  return isWeak && isUnrelated && !signaturesOf(binder, from, site).length ? Infinity : cost;
}
