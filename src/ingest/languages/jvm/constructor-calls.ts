// What a constructor's call of `this(…)` or `super(…)` names, which is alike in every language of the family.
import type { Binder } from "../../bind/binder.js";
import { apparentType, directBases } from "../../bind/hierarchy.js";
import { candidate, EXTERNAL, type Found, staticOf, type Type, UNKNOWN } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";

export function classBehind(binder: Binder, type: Type, site: Site): Type | Found {
  const self = apparentType(binder, type, site);
  if (self.kind !== "instance") return UNKNOWN;
  const made = type.kind === "super" ? (directBases(binder, self.decl)[0] ?? EXTERNAL) : self;
  if (made.kind !== "instance") return made;
  return made.decl.kind === "interface" ? EXTERNAL : { candidates: [candidate(made.decl)], type: staticOf(made) };
}
