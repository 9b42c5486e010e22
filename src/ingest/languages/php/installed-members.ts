// Packages often promise only a base class, such as a model, where they give an object of the workspace's subclass.
import type { Binder } from "../../bind/binder.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { isInstalled } from "../../bind/installed.js";
import { standardMember } from "../../bind/members.js";
import type { Query } from "../../bind/names.js";
import { type Found, FOUND_UNKNOWN, isSettled, membersOfUnion, type Type } from "../../bind/types.js";
import { Flag, Op } from "../../facts/facts.js";

/** For a member that such a base lacks, the variable's other values may tell the class. */
export function besideInstalledBase(binder: Binder, receiver: Type, query: Query): Found | undefined {
  if (!membersOfUnion(receiver).some(isInstalledBase)) return undefined;
  const { unit, node } = query;
  const isOnName = unit.op(node) === Op.member && unit.op(unit.b(node)) === Op.name;
  const variable = isOnName ? resolve(binder, unit, unit.b(node)).candidates[0]?.decl : undefined;
  const others = variable?.kind === "variable" ? membersOfUnion(typeOfDecl(binder, variable)) : [];
  const elsewhere = others
    .filter((type) => !isInstalledBase(type))
    .map((type) => standardMember(binder, type, query))
    .find(isSettled);
  return elsewhere ? { ...elsewhere, isInferred: true } : FOUND_UNKNOWN;
}

function isInstalledBase(type: Type): boolean {
  return (
    type.kind === "instance" && isInstalled(type.decl.unit) && (type.decl.kind === "interface" || type.decl.is(Flag.abstract))
  );
}
