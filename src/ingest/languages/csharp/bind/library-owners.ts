// Which of a library's types a name belongs to, so that the uses of `String.Split` can be told from those of `Regex.Split`.
import type { Binder } from "../../../bind/binder.js";
import { chooseCall } from "../../../bind/calls.js";
import { typeOf } from "../../../bind/evaluate.js";
import { apparentType, hierarchyOf } from "../../../bind/hierarchy.js";
import type { Found, Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, isTypeLike, type NodeId, Op } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";

/** Among the owners: the name may also belong to a type that is not listed. */
const ANY_OWNER = "*";

/** The type that declares it, and the library's classes through which it is inherited. */
export function libraryOwners(binder: Binder, found: Found, site: Site, call: NodeId): string | undefined {
  const { unit, node } = site;
  const named = found.candidates[0];
  if (named && isTypeLike(named.decl)) return containerOf(named.decl);
  const called = named?.decl.kind === "method" && call ? chooseCall(binder, unit, call).signature : undefined;
  const member = (called ?? named)?.decl;
  if (member?.is(Flag.extensionMethod)) return isReal(member.owner) ? containerOf(member) : undefined;
  const receiver = unit.op(node) === Op.member ? typeOf(binder, unit, unit.b(node)) : named?.self;
  if (receiver?.kind === "namespace") return receiver.name;
  const types = receiver ? libraryClassesOf(binder, receiver, site) : [];
  const last = member ? types.indexOf(member.owner) : -1;
  const owners = new Set(last >= 0 ? types.slice(0, last + 1) : [...types, ...(member ? [member.owner] : [])]);
  const names = [...owners].filter(isReal).map(fullNameOf);
  // A member that the stubs leave out may be any base's, or an extension method.
  const isOpen = !member && receiver?.kind !== "static" && !(types[0] && detailsOf(types[0]).isComplete);
  return [...names, ...(isOpen && names.length ? [ANY_OWNER] : [])].join(" ");
}

/** The stubs have types of their own making, for arrays and for members that several types share. */
function isReal({ name }: Decl): boolean {
  return name !== "" && !name.startsWith("__");
}

function libraryClassesOf(binder: Binder, receiver: Type, site: Site): Decl[] {
  const present = apparentType(binder, receiver.kind === "static" ? receiver.of : receiver, site);
  if (present.kind !== "instance") return [];
  const { ancestors, open } = hierarchyOf(binder, present.decl);
  return (open ? [] : ancestors)
    .map(({ decl }) => decl)
    .filter((decl, i) => decl.unit.isLibrary && (!i || decl.kind !== "interface"));
}

function containerOf(decl: Decl): string {
  return decl.unit.scopes[decl.scope].namespace ?? fullNameOf(decl.owner);
}

function fullNameOf(decl: Decl): string {
  return [containerOf(decl), decl.name].filter(Boolean).join(".");
}
