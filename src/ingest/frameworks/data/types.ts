// Which model a query is about, going by the types that the binder has worked out.
import { typeOf } from "../../bind/evaluate.js";
import { apparentType, hierarchyOf } from "../../bind/hierarchy.js";
import { bindingsOf, substitute } from "../../bind/substitute.js";
import { type External, type Instance, type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { argumentsOf } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import type { Call } from "../../bind/values/call.js";
import { receiverNodeOf } from "../core/bodies.js";

/** The type arguments of the library's type with such a name, if the type is or derives from one. */
export function argumentsAs(binder: Binder, type: Type, name: RegExp, site: Site): readonly Type[] | undefined {
  const own = apparentType(binder, type, site);
  if (own.kind === "union" || own.kind === "intersection")
    return own.members.map((member) => argumentsAs(binder, member, name, site)).find(Boolean);
  if (own.kind === "external") return name.test(own.name) ? own.args : undefined;
  if (own.kind !== "instance") return undefined;
  const { ancestors, externalBases } = hierarchyOf(binder, own.decl);
  const base =
    ancestors.find(({ decl }) => decl.unit.isLibrary && name.test(decl.name)) ??
    externalBases.find((other) => name.test(other.name));
  return base && (substitute(base, bindingsOf(own)) as Instance | External).args;
}

/** The workspace's type that a type is, or is the class of. */
export function ownType(type: Type | undefined): Decl | undefined {
  if (type?.kind === "static" || type?.kind === "self") return ownType(type.kind === "static" ? type.of : type.bound);
  return type?.kind === "instance" && !type.decl.unit.isLibrary ? type.decl : undefined;
}

/** The same, also within a library's list, promise or the like. */
export function heldType(type: Type | undefined): Decl | undefined {
  if (type?.kind === "union" || type?.kind === "tuple") return type.members.map(heldType).find(Boolean);
  const inner = type?.kind === "instance" || type?.kind === "external" ? type.args : [];
  return ownType(type) ?? inner.map(heldType).findLast(Boolean);
}

export function receiverType(call: Call): Type {
  const node = receiverNodeOf(call);
  return node ? typeOf(call.values.binder, call.unit, node) : UNKNOWN;
}

/** `argumentsAs` for what a call is made on. */
export function receiverAs(call: Call, name: RegExp): readonly Type[] | undefined {
  return argumentsAs(call.values.binder, receiverType(call), name, call.unit.site(call.node));
}

export function argumentType({ values, unit, node }: Call, position: number): Type {
  return typeOf(values.binder, unit, argumentsOf(unit, node)[position]?.node ?? 0);
}

/** For rules that check the receiver's type themselves. */
export const anyNamed = (...names: string[]): RegExp => new RegExp(`^(?:${names.join("|")})$`);
