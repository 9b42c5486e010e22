// For the rules of mocking libraries: the member that a test names in a string, to replace it or to spy on it.
import { mainDeclaration } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { moduleType, staticOf, type Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { optionsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isTypeLike, Meaning } from "../../facts/facts.js";
import type { Wirer } from "./wirer.js";

export function useMembers(holder: Value | undefined, names: readonly string[], out: Wirer): void {
  for (const name of holder ? names : [])
    out.consume(`patch ${name}`, { targets: declarationsOf(holder!, name, out.values), as: "use" });
}

/** The member itself, where `Values.member` gives what a variable holds. */
export function declarationsOf(holder: Value, name: string, values: Values): Decl[] {
  const { binder } = values;
  return optionsOf(holder).flatMap((value) => {
    if (value.kind === "opaque" && value.member === "prototype" && value.receiver)
      return declarationsOf(value.receiver, name, values);
    if (value.kind === "fields")
      return optionsOf(values.member(value, name)).flatMap((one) =>
        one.kind === "declared" && one.decl.isTarget ? one.decl : [],
      );
    if (value.kind !== "declared" && value.kind !== "instance") return [];
    const { decl } = value;
    const own = isTypeLike(decl) ? ownInstance(binder, decl) : undefined;
    const types: Type[] = own ? [own, staticOf(own)] : decl.kind === "file" ? [moduleType(decl.unit, decl.ownScope)] : [];
    const found = types.flatMap((type) => memberNamed(binder, type, name, decl.site, Meaning.any).candidates);
    return found.slice(0, 1).flatMap((member) => (member.decl.isTarget ? mainDeclaration(binder, member.decl) : []));
  });
}
