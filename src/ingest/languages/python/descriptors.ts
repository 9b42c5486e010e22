// A class's field that holds a descriptor has, on an instance, the type that its `__get__` gives.
import type { Binder } from "../../bind/binder.js";
import { resultTypeOf } from "../../bind/calls.js";
import { typeOfFound } from "../../bind/declarations.js";
import { memberNamed } from "../../bind/members.js";
import { type Found, membersOfUnion, type Type, union, withType } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { Flag, Meaning } from "../../facts/facts.js";
import { memberKey } from "../../facts/keys.js";
import { detailsOf } from "./details.js";

export function throughDescriptor(binder: Binder, receiver: Type, found: Found, site: Site): Found {
  const field = found.candidates[0]?.decl;
  if (field?.kind !== "field" || !field.isTarget || found.others || receiver.kind === "static") return found;
  if (detailsOf(field).isSetOnInstance || !binder.isPublished(memberKey(site.unit.language.family, "__get__"))) return found;
  const held = typeOfFound(binder, found, Meaning.value);
  if (held.kind !== "instance") return found;
  const getters = memberNamed(binder, held, "__get__", site).candidates.filter(({ decl }) => decl.kind === "method");
  if (!getters.length) return found;
  // Asked through the class, a descriptor gives itself, which its overloads or its returns also list.
  const overloads = getters.filter(({ decl }) => decl.is(Flag.prototype));
  const given = (overloads.length ? overloads : getters).flatMap((getter) => membersOfUnion(resultTypeOf(binder, getter)));
  const isItself = (type: Type): boolean => type.kind === "instance" && type.decl === held.decl;
  return withType(found, union(given.filter((type) => !isItself(type))));
}
