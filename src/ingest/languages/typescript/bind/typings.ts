// Links JavaScript to the declaration file beside it. Imports lead to the declarations, as they do for the compiler, so
// the code would otherwise seem to have no callers.
import type { Binder } from "../../../bind/binder.js";
import { memberNamed, ownMembers } from "../../../bind/members.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import { type Found, moduleType } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import { Flag, isTypeLike } from "../../../facts/facts.js";
import { assignedExports } from "./modules.js";

export function linkToTypings(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  const path = unit.path.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
  const typings = path !== unit.path && binder.files.has(path) ? binder.unit(path) : undefined;
  if (!typings) return;
  const link = (decl: Decl, declared: Decl | undefined): void => {
    if (!declared) return;
    binder.touch(declared);
    out.relate(isTypeLike(decl) ? "implements" : "overrides", "exact", decl, declared);
    if (!isTypeLike(decl) || !isTypeLike(declared)) return;
    for (const member of binder.contents(decl)) link(member, ownMembers(binder, declared, member.name)[0]);
  };
  for (const decl of unit.decls) {
    if (decl.symbol < 0 || decl.scope || !decl.is(Flag.exported)) continue;
    const named = bodyOf(memberNamed(binder, moduleType(typings), decl.name, decl.site));
    link(decl, named ?? binder.declared(typings, 0, decl.name).find(({ symbol }) => symbol >= 0));
  }
  // What a module exports as a whole may go by another name in each file.
  const wholeOf = (module: Unit): Decl | undefined =>
    bodyOf(assignedExports(binder, module) ?? memberNamed(binder, moduleType(module), "default", unit.decl(0).site));
  const whole = wholeOf(unit);
  if (whole?.unit === unit) link(whole, wholeOf(typings));
}

/** Of the declarations of one name, the one that code can stand for: not the namespace that adds types to a function. */
function bodyOf({ candidates }: Found): Decl | undefined {
  return (candidates.find(({ decl }) => decl.kind !== "namespace") ?? candidates[0])?.decl;
}
