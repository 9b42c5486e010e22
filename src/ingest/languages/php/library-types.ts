// Makes and recognises the types of the stubs, for the members that have no declaration of their own.
import type { Binder } from "../../bind/binder.js";
import { apparentType, hierarchyOf } from "../../bind/hierarchy.js";
import { standardName } from "../../bind/names.js";
import { bind, bindingsOf, substitute } from "../../bind/substitute.js";
import { callable, candidate, type Found, type Instance, type Type } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { fullNameOf } from "../../bind/values/library-names.js";

/** Whether it is the stub with that dotted name. */
export function isStub(decl: Decl, name: string): boolean {
  return decl.unit.isStandard && name.endsWith(decl.name) && fullNameOf(decl) === name;
}

/** A type as an instance of the stub with that dotted name, if it is one. No stub is opened for one that is not. */
export function asStub(binder: Binder, type: Type, name: string, site: Site): Instance | undefined {
  const apparent = apparentType(binder, type, site);
  if (apparent.kind !== "instance") return undefined;
  const ancestor = hierarchyOf(binder, apparent.decl).ancestors.find(({ decl }) => isStub(decl, name));
  return ancestor && (substitute(ancestor, bindingsOf(apparent), type) as Instance);
}

/** The type of a library's method that takes anything and gives `result`. */
export function callGiving(binder: Binder, result: Type, site: Site): Type {
  const decl = madeMember(binder, "_call", site);
  return callable([candidate(decl, bind(decl.owner.typeParameters, [result]), undefined, true)]);
}

/** A library's member of that type. */
export function heldBy(binder: Binder, type: Type, site: Site): Found {
  return { candidates: [candidate(madeMember(binder, "value", site))], type };
}

function madeMember(binder: Binder, name: string, site: Site): Decl {
  const { unit, ownScope } = standardName(binder, "_made", site).candidates[0].decl;
  return unit.named(ownScope, name)[0];
}

/** Whether a class derives from, implements or uses a library's type of such a name, installed or not. */
export function derivesFrom(binder: Binder, type: Decl, name: RegExp): boolean {
  const { ancestors, externalBases } = hierarchyOf(binder, type);
  return (
    externalBases.some((base) => name.test(base.name)) ||
    ancestors.some(({ decl }) => decl.unit.isLibrary && name.test(decl.name))
  );
}
