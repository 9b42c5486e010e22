// Finds the member that an extension in sight adds to a type.
import type { Binder } from "../../bind/binder.js";
import { conversionCost, Cost } from "../../bind/conversions.js";
import { extendedType } from "../../bind/extensions.js";
import { apparentType } from "../../bind/hierarchy.js";
import { Inference } from "../../bind/inference.js";
import { memberOfModule, type Query, queryAt } from "../../bind/names.js";
import { candidate, type Found, FOUND_UNKNOWN, type Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { Flag } from "../../facts/facts.js";
import { extensionMethodKey } from "../../facts/keys.js";
import { importedByLibrary, libraryOf } from "./libraries.js";

export function extensionMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  if (["unknown", "static", "module"].includes(receiver.kind)) return undefined;
  const members = binder
    .publishers("dart", extensionMethodKey("dart", query.name))
    .flatMap((unit) => unit.declsWithName(query.name).filter((decl) => decl.is(Flag.extensionMethod)))
    .filter((member) => (binder.touch(member), member.meaning & query.meaning && isInSight(binder, member, query)));
  if (!members.length) return undefined;
  const [best] = members
    .map((member) => ({ member, cost: conversionCost(binder, receiver, extendedType(binder, member.owner), query) }))
    .sort((a, b) => a.cost - b.cost);
  if (best.cost >= Cost.possible) {
    // The bases of a library's type are not known, so the extension may be for one of them.
    return best.cost < Infinity && apparentType(binder, receiver, query).kind === "external" ? FOUND_UNKNOWN : undefined;
  }
  return asExtensionMember(binder, best.member, receiver);
}

export function asExtensionMember(binder: Binder, member: Decl, receiver: Type): Found {
  const block = member.owner;
  const inference = new Inference(binder, block.typeParameters, block.site);
  inference.match(extendedType(binder, block), receiver);
  return { candidates: [candidate(member, inference.bindings(), receiver, true)] };
}

/** An import brings its extensions along, also under a prefix. */
function isInSight(binder: Binder, member: Decl, query: Query): boolean {
  const library = libraryOf(binder, query.unit);
  if (member.unit.isLibrary || libraryOf(binder, member.unit) === library) return true;
  const block = member.owner;
  const isBlock = (found: Found | undefined): boolean => found?.candidates[0]?.decl === block;
  if (member.is(Flag.private) || block.is(Flag.private)) return false;
  return (
    isBlock(importedByLibrary(binder, queryAt(query, block.name))) ||
    binder
      .contents(library.decl(0))
      .some(
        (decl) =>
          decl.kind === "namespace" && isBlock(memberOfModule(binder, library, decl.ownScope, queryAt(query, block.name))),
      )
  );
}
