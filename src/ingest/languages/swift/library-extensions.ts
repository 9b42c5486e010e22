// Members that the workspace's extension blocks add to a library's types, which have no declaration to hang them on.
import type { Binder } from "../../bind/binder.js";
import { extendedType, extensionsNamed } from "../../bind/extensions.js";
import { apparentType, hierarchyOf, writtenBases } from "../../bind/hierarchy.js";
import { memberOfType } from "../../bind/members.js";
import type { Query } from "../../bind/names.js";
import { candidate, type Found, isSettled, type Type } from "../../bind/types.js";

/** Searches the extensions of an external type, or of the external bases of any other. */
export function libraryExtensionMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const self = receiver.kind === "static" ? receiver.of : receiver;
  const type = apparentType(binder, self, query);
  const externals =
    type.kind === "external" ? [type] : type.kind === "instance" ? hierarchyOf(binder, type.decl).externalBases : [];
  const blocks = externals
    .flatMap(({ name }) => (name ? extensionsNamed(binder, name, query) : []))
    .filter((block) => extendedType(binder, block).kind === "external");
  // An external type and its instances are one Type, so either may be meant.
  const access = { self, isStatic: receiver.kind === "static" };
  const members = blocks
    .flatMap((block) => binder.declared(block.unit, block.ownScope, query.name))
    .filter((decl) => decl.meaning & query.meaning && query.unit.policy.seesMember?.(binder, decl, query, access) !== false);
  if (members.length) return { candidates: members.map((decl) => candidate(decl, undefined, self, true)) };
  return blocks
    .flatMap((block) => writtenBases(binder, block))
    .map((base) => memberOfType(binder, base, query, access))
    .find(isSettled);
}
