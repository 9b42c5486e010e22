// Tells when two declarations are of one function, and when one overrides another.
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn } from "../../../bind/calls.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { ownMembers } from "../../../bind/members.js";
import { type Candidate, candidate } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { FAMILY } from "../marks.js";
import { Deduction, Verdict } from "./deduction.js";

/** Whether two declarations have the same parameters, however they spell them. */
function hasSameParameters(binder: Binder, a: Candidate, b: Candidate): boolean {
  const [first, second] = [a.decl, b.decl];
  binder.touch(first);
  binder.touch(second);
  if (first.parameters.length !== second.parameters.length || detailsOf(first).isConstMethod !== detailsOf(second).isConstMethod)
    return false;
  const deduction = new Deduction(binder, [], first.site);
  return first.parameters.every((parameter, i) => {
    const other = second.parameters[i];
    const [own, others] = [detailsOf(parameter), detailsOf(other)];
    return (
      own.reference === others.reference &&
      (!own.reference || own.isConst === others.isConst) &&
      deduction.match(parameterTypeIn(binder, a, parameter), parameterTypeIn(binder, b, other)) !== Verdict.no
    );
  });
}

export function redeclarationsOf(binder: Binder, decl: Decl): readonly Decl[] {
  const { unit, name, owner, scope } = decl;
  const { namespace } = unit.scopes[scope];
  let peers = binder.declared(unit, scope, name);
  if (namespace !== undefined && !decl.is(Flag.fileLocal)) peers = binder.globals(FAMILY, namespace, name);
  else if (isTypeLike(owner)) peers = [...peers, ...definedOutside(binder, owner, name)];
  if (!isFunctionLike(decl)) return peers.filter((peer) => peer.overload === decl.overload);
  const functions = peers.filter(
    (peer) => (isFunctionLike(peer) && peer.meaning === decl.meaning) || peer.unit.language.name === "assembly",
  );
  const same = functions.filter((peer) => peer.overload === decl.overload || peer.unit.language.name !== "cpp");
  if (same.some((peer) => !peer.is(Flag.prototype))) return same;
  const isTaken = (peer: Decl): boolean =>
    functions.some((other) => other.is(Flag.prototype) && other.overload === peer.overload);
  return [
    ...same,
    ...functions.filter(
      (peer) =>
        !isTaken(peer) &&
        peer.typeParameters.length === decl.typeParameters.length &&
        hasSameParameters(binder, candidate(decl), candidate(peer)),
    ),
  ];
}

/** `Box<int>::get() {…}` extends the primary template, and belongs to the specialisation with those arguments. */
function definedOutside(binder: Binder, type: Decl, name: string): readonly Decl[] {
  const { namespace } = type.unit.scopes[type.scope];
  const namesakes = type.overload && namespace !== undefined ? binder.globals(FAMILY, namespace, type.name) : [type];
  const primaries = namesakes.filter((decl) => isTypeLike(decl) && !decl.overload);
  const members = primaries.flatMap((primary) => ownMembers(binder, primary, name));
  return members.filter(({ owner }) => owner.kind === "extension" && owner.overload === type.overload);
}

export function overrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  if (member.kind !== "method" || base.kind !== "method" || base.owner.kind === "extension") return false;
  if (!hasSameParameters(binder, candidate(member), inherited)) return false;
  // A function is virtual if any that it overrides says so.
  return hierarchyOf(binder, base.owner).ancestors.some((ancestor) =>
    ownMembers(binder, ancestor.decl, base.name).some(
      (decl) => (binder.touch(decl), detailsOf(decl).isVirtual && decl.parameters.length === base.parameters.length),
    ),
  );
}
