// Leads from a template to its specialisations and back. Choosing among those of a class is in templates.ts.
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { typeOf } from "../../../bind/evaluate.js";
import { ownMembers } from "../../../bind/members.js";
import { boundTo } from "../../../bind/substitute.js";
import { type Candidate, candidate, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../../facts/facts.js";
import { activityOf } from "../bind/visibility.js";
import { detailsOf } from "../details.js";
import { FAMILY } from "../marks.js";
import { Activity } from "../prepare/branches.js";
import { Deduction, Verdict } from "./deduction.js";
import { isDependent } from "./types.js";

/** All that is declared under a declaration's name in its class or namespace. */
export function namesakesOf(binder: Binder, { unit, scope, name, owner }: Decl): readonly Decl[] {
  const { namespace } = unit.scopes[scope];
  const others =
    namespace !== undefined ? binder.globals(FAMILY, namespace, name) : isTypeLike(owner) ? ownMembers(binder, owner, name) : [];
  return [...new Set([...binder.declared(unit, scope, name), ...others])];
}

export function isSpecialization(decl: Decl): boolean {
  return detailsOf(decl).isSpecialization === true && activityOf(decl) < Activity.passedOver;
}

/** Inside a specialisation its name is its own, but with arguments after it, the name is the template's. */
export function primaryOf(binder: Binder, decl: Decl): Decl | undefined {
  if (!detailsOf(decl).isSpecialization || !isTypeLike(decl)) return undefined;
  const primaries = namesakesOf(binder, decl).filter((peer) => isTypeLike(peer) && peer.meaning && peer.typeParameters.length);
  return primaries.find((peer) => !peer.is(Flag.prototype)) ?? primaries[0];
}

/** What runs for a function template whose arguments are deduced: the `template <>` for just those, or else the template. */
export function explicitSpecialization(binder: Binder, signature: Candidate, site: Site): Candidate {
  const { decl, bindings } = signature;
  if (!decl.typeParameters.length || decl.unit.isLibrary) return signature;
  const all = binder.memo(decl.site, `c explicit ${decl.unit.path} ${decl.index}`, [], () =>
    namesakesOf(binder, decl).filter((peer) => isFunctionLike(peer) && (binder.touch(peer), isSpecialization(peer))),
  );
  const args = all.length ? decl.typeParameters.map((parameter) => boundTo(bindings, parameter) ?? UNKNOWN) : [];
  const typesIn = (given: Candidate): Type[] =>
    given.decl.parameters.map((parameter) => parameterTypeIn(binder, given, parameter));
  const judge = (peer: Decl): number => {
    if (peer.parameters.length !== decl.parameters.length || detailsOf(peer).isConstMethod !== detailsOf(decl).isConstMethod)
      return Verdict.no;
    const written = typeOf(binder, peer.unit, peer.value);
    const own = written.kind === "tuple" ? written.members : [];
    const deduction = new Deduction(binder, [], site);
    const byParameters = deduction.matchAll(typesIn(candidate(peer)), typesIn(signature));
    if (own.length >= args.length) return byParameters === Verdict.no ? byParameters : deduction.matchAll(own, args);
    // `template <> int get()` has its arguments from its result too.
    const byResult = deduction.match(resultTypeOf(binder, candidate(peer)), resultTypeOf(binder, signature));
    return Math.min(byParameters, byResult, deduction.matchAll(own, args));
  };
  // Two spellings of a class may differ in an argument that could not be worked out, such as a string's allocator.
  const likely = all.filter((peer) => judge(peer) === Verdict.maybe);
  const isClass = args.every((type) => type.kind === "instance" && !isDependent(type));
  const special = all.find((peer) => judge(peer) === Verdict.yes) ?? (isClass && likely.length === 1 ? likely[0] : undefined);
  return special ? { ...signature, decl: special } : signature;
}
