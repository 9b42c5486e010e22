// The references that declarations make by standing where they do: overrides, members of extensions, secondary declarations.
import { Flag, isFunctionLike, isTypeLike } from "../facts/facts.js";
import { openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import { parameterTypeIn } from "./calls.js";
import { mainDeclaration } from "./declarations.js";
import { expectedTypeOfDecl } from "./expected.js";
import { extendedType } from "./extensions.js";
import { directBases, mainPart, writtenBases } from "./hierarchy.js";
import { isInstalled } from "./installed.js";
import { memberOfType } from "./members.js";
import { queryAt } from "./names.js";
import type { ReferenceWriter } from "./reference-writer.js";
import { type Candidate, candidate, membersOfUnion, type Type } from "./types.js";
import type { Decl, Unit } from "./unit.js";

export function addRelations(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  const { decls } = unit;
  const isDefined = new Uint8Array(decls.length);
  for (const decl of decls) if (decl.symbol >= 0 && !decl.is(Flag.prototype)) isDefined[decl.symbol] = 1;
  for (const decl of decls) {
    if (decl.symbol >= 0 && !(decl.is(Flag.prototype) && isDefined[decl.symbol]))
      out.relate("declares", "exact", decl, mainDeclaration(binder, decl));
    if (decl.kind === "extension") addExtension(binder, decl, out);
    if (decl.kind === "extension" || isTypeLike(decl)) addOverrides(binder, decl, out);
  }
}

function addExtension(binder: Binder, block: Decl, out: ReferenceWriter): void {
  const extended = extendedType(binder, block);
  if (extended.kind !== "instance") return;
  const type = mainDeclaration(binder, extended.decl);
  if (block.symbol >= 0) out.relate("declares", "exact", block, type);
  else for (const member of binder.contents(block)) out.relate("member_of", "exact", member, type);
}

function addOverrides(binder: Binder, type: Decl, out: ReferenceWriter): void {
  const members = binder.contents(type).filter(canOverride);
  if (!members.length) return;
  const isLiteral = type.kind === "object" && !type.bases.length;
  const bases = isLiteral ? membersOfUnion(expectedTypeOfDecl(binder, type)) : basesForOverriding(binder, type);
  for (const member of members) {
    const seen = new Set<Decl>();
    for (const base of bases) {
      if (base.kind !== "instance" || base.decl === type) continue;
      const found = memberOfType(binder, base, queryAt(member.site, member.name, member.meaning), {
        self: base,
        isStatic: member.is(Flag.static),
      });
      const inherited = found?.candidates.find(
        (other) => type.unit.policy.overrides?.(binder, member, other) ?? standardOverrides(binder, member, other),
      );
      if (!inherited || seen.has(inherited.decl)) continue;
      seen.add(inherited.decl);
      if (isInstalled(inherited.decl.unit)) out.relateToLibrary("overrides", member, inherited.decl);
      else out.relate("overrides", isLiteral ? "inferred" : "exact", member, mainDeclaration(binder, inherited.decl));
    }
  }
}

function basesForOverriding(binder: Binder, type: Decl): readonly Type[] {
  if (type.kind !== "extension") return directBases(binder, mainPart(binder, type));
  if (type.bases.length) return writtenBases(binder, type);
  // A listed block without bases adds members of the type's own. An unlisted one only says whose member this is.
  const extended = extendedType(binder, type);
  return type.symbol < 0 && extended.kind === "instance" ? directBases(binder, extended.decl) : [];
}

function canOverride(member: Decl): boolean {
  if (member.symbol < 0 || member.kind === "constructor" || !member.meaning) return false;
  return (
    member.kind === "property" ||
    (isFunctionLike(member) && !isTypeLike(member)) ||
    (member.kind === "field" && member.owner.kind !== "object")
  );
}

/** Members of one name override each other, unless the language has overloads and their parameters differ. */
export function standardOverrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  binder.touch(base);
  if (
    base.is(Flag.private) ||
    isTypeLike(base) ||
    (member.kind === "field" && base.kind === "field" && base.owner.kind !== "interface")
  )
    return false;
  if (member.unit.policy.overloads !== "best") return true;
  if (
    member.is(Flag.static) !== base.is(Flag.static) ||
    (member.is(Flag.static) && !base.is(Flag.abstract)) ||
    isFunctionLike(member) !== isFunctionLike(base)
  )
    return false;
  const own = candidate(member, undefined, undefined, true);
  const parameters = openParameters(own);
  const baseParameters = openParameters({ ...inherited, isBound: true });
  return (
    parameters.length === baseParameters.length &&
    parameters.every((parameter, i) =>
      isSameErasure(parameterTypeIn(binder, own, parameter), parameterTypeIn(binder, inherited, baseParameters[i])),
    )
  );
}

function isSameErasure(a: Type, b: Type): boolean {
  if (a.kind === "instance" && b.kind === "instance") return a.decl === b.decl;
  if (a.kind === "external" && b.kind === "external") return a.name === b.name;
  return a.kind === b.kind || [a, b].some(({ kind }) => kind === "unknown" || kind === "self" || kind === "deferred");
}
