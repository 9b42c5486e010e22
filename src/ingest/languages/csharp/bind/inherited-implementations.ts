// A class may implement an interface with a member that it inherits from a base which knows nothing of that interface. The edge
// belongs to the member's file, so each class looks for those that derive from it.
import type { Binder } from "../../../bind/binder.js";
import { mainDeclaration } from "../../../bind/declarations.js";
import { resolve } from "../../../bind/evaluate.js";
import { directBases, hierarchyOf, mainPart } from "../../../bind/hierarchy.js";
import { ownMembers } from "../../../bind/members.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import { bindingsOf } from "../../../bind/substitute.js";
import { type Candidate, candidate, type Instance } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../../facts/facts.js";
import { globalKey, requirementKey } from "../../../facts/keys.js";
import { detailsOf } from "../details.js";
import { FAMILY, HEIRS } from "../vocabulary.js";
import { hasSameSignature } from "./overrides.js";

export function addInheritedImplementations(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (const type of unit.decls) {
    if (type.kind !== "class" || detailsOf(type).isSealed || !binder.publisherPaths(heirsKey(type.name)).length) continue;
    const offered = binder
      .contents(type)
      .filter((member) => member.symbol >= 0 && isOffered(member) && binder.isPublished(requirementKey(FAMILY, member.name)));
    if (!offered.length) continue;
    const base = mainPart(binder, type);
    const related = new Map(offered.map((member) => [member, new Set<Decl>()]));
    for (const heir of heirsOf(binder, base)) {
      for (const contract of addedInterfaces(binder, heir, base)) {
        for (const [member, targets] of related) {
          for (const required of ownMembers(binder, contract.decl, member.name)) {
            if (implementationIn(binder, heir, candidate(required, bindingsOf(contract))) === member) targets.add(required);
          }
        }
      }
    }
    for (const [member, targets] of related)
      for (const target of targets) out.relate("overrides", "exact", member, mainDeclaration(binder, target));
  }
}

const heirsKey = (name: string): number => globalKey(FAMILY, HEIRS, name);
const isOffered = (member: Decl): boolean => member.is(Flag.exported) && !member.is(Flag.static) && !isTypeLike(member);

/** At any distance. */
function heirsOf(binder: Binder, base: Decl): Decl[] {
  const found = new Set([base]);
  for (const { name } of found) {
    for (const alias of binder.globals(FAMILY, HEIRS, name)) {
      binder.touch(alias);
      const heir = mainPart(binder, resolve(binder, alias.unit, alias.value).candidates[0].decl);
      if (hierarchyOf(binder, heir).ancestors.some(({ decl }) => decl === base)) found.add(heir);
    }
  }
  return [...found].slice(1);
}

/** Those that a class lists itself, with their own bases, and that `base` does not have. */
function addedInterfaces(binder: Binder, heir: Decl, base: Decl): Instance[] {
  const ancestorsOf = (type: Decl): Decl[] => hierarchyOf(binder, type).ancestors.map(({ decl }) => decl);
  const listed = directBases(binder, heir).flatMap((type) =>
    type.kind === "instance" && type.decl.kind === "interface" ? ancestorsOf(type.decl) : [],
  );
  const known = ancestorsOf(base);
  return hierarchyOf(binder, heir).ancestors.filter(({ decl }) => listed.includes(decl) && !known.includes(decl));
}

/** The nearest class with a fitting member decides, and in it an explicit implementation goes first. */
function implementationIn(binder: Binder, heir: Decl, required: Candidate): Decl | undefined {
  const { name, owner } = required.decl;
  for (const ancestor of hierarchyOf(binder, heir).ancestors.filter(({ decl }) => decl.kind === "class")) {
    const fitting = ownMembers(binder, ancestor.decl, name).filter(
      (member) =>
        isFunctionLike(member) === isFunctionLike(required.decl) &&
        hasSameSignature(binder, candidate(member, bindingsOf(ancestor)), required, member.site),
    );
    const chosen =
      fitting.find((member) => detailsOf(member).implemented === owner.name) ??
      fitting.find((member) => isOffered(member) && !detailsOf(member).implemented);
    if (chosen) return required.decl.is(Flag.static) ? undefined : chosen;
  }
  return undefined;
}
