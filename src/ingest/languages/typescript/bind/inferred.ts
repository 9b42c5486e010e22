// The types of declarations and the types that are expected of values, where the shared rules do not give them.
import type { Binder } from "../../../bind/binder.js";
import { builtinType, standardTypeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { expectedTypeAt } from "../../../bind/expected.js";
import { instance, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Op } from "../../../facts/facts.js";
import { GUARD_TYPE } from "../conventions.js";

export function typeOfDecl(binder: Binder, decl: Decl): Type {
  if (decl.kind === "enum_member") return instance(decl.owner, [], undefined, decl.name);
  // A key of a literal keeps its value, by which the literal picks an overload or a member of a union.
  if (decl.kind === "field" && !decl.type && decl.owner.kind === "object" && decl.unit.op(decl.value) === Op.builtin)
    return typeOf(binder, decl.unit, decl.value);
  const type = standardTypeOfDecl(binder, decl);
  // What returns the result of a guard is not itself one.
  return !decl.type && type.kind === "instance" && type.decl.name === GUARD_TYPE
    ? builtinType(binder, "Boolean", [], decl.site)
    : type;
}

/** What is awaited, or returned from an async function, is expected to be what comes of that. */
export function expectedType(binder: Binder, { unit, node }: Site): Type | undefined {
  const user = unit.userOf(node);
  return typeof user === "number" && unit.op(user) === Op.unwrap && unit.c(user) === 1
    ? expectedTypeAt(binder, unit, user)
    : undefined;
}
