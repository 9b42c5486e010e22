// The names by which a user's rule may mean one of the workspace's own functions or classes.
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { Decl } from "../../bind/unit.js";
import { fullNameOf } from "../../bind/values/library-names.js";
import type { Values } from "../../bind/values/values.js";
import { isTypeLike } from "../../facts/facts.js";

/** Its id, and every ending of its dotted name. A method also goes by the names that it has in its class's bases. */
export function ownNamesOf(decl: Decl, values: Values): string[] {
  const isMethod = decl.isMember && isTypeLike(decl.owner);
  const owners = isMethod ? hierarchyOf(values.binder, decl.owner).ancestors.map((ancestor) => ancestor.decl) : [];
  if (!owners.length) return namesOf(decl, [], values);
  return owners.flatMap((owner) => (owner.unit.isLibrary ? [] : namesOf(owner, [decl.name], values)));
}

function namesOf(decl: Decl, members: readonly string[], values: Values): string[] {
  const { unit } = decl;
  const steps = [...members];
  for (let at = decl; at.index; at = at.owner) {
    if (at.kind === "object") values.enter(unit);
    // An object literal goes by the variable that holds it.
    const holder = at.kind === "object" && !at.name ? unit.userOf(unit.nodeOf(at)) : at;
    if (typeof holder === "object" && holder.name && holder.kind !== "namespace" && holder.name !== steps[0])
      steps.unshift(holder.name);
  }
  const module = unit.path.replace(/(?:\/(?:index|__init__|mod))?\.\w+$/, "").split("/");
  const dotted = [
    [...module, ...steps],
    [...module.slice(0, -1), ...steps],
    [...fullNameOf(decl).split("."), ...members],
  ];
  return [`${unit.path}#${steps.join(".")}`, ...dotted.flatMap((whole) => whole.map((_, first) => whole.slice(first).join(".")))];
}
