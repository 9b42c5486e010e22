// Which member overrides, implements or hides which.
import type { Binder } from "../../../bind/binder.js";
import { Cost } from "../../../bind/conversions.js";
import { mainPart } from "../../../bind/hierarchy.js";
import { ownMembers } from "../../../bind/members.js";
import { bind } from "../../../bind/substitute.js";
import { type Candidate, candidate, parameterType } from "../../../bind/types.js";
import { addTo, type Decl, type Site } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { Conversions } from "./conversions.js";
import { parameterTypes } from "./delegates.js";
import { extensionLevel } from "./visibility.js";

/** Without the methods that others override or hide. An override stands with the type that first declared it. */
export function byLevel(binder: Binder, methods: readonly Candidate[], site: Site): Candidate[][] {
  const levels = new Map<number, Candidate[]>();
  const owners = [...new Set(methods.map(({ decl }) => mainPart(binder, decl.owner)))];
  const hidden = new Set<Candidate>();
  methods.forEach((method, i) => {
    const { decl } = method;
    if (hidden.has(method)) return;
    if (decl.is(Flag.extensionMethod) && method.isBound) return addTo(levels, extensionLevel(binder, decl, site), method);
    let origin = decl;
    for (const other of owners.length > 1 || decl.is(Flag.prototype) ? methods.slice(i + 1) : []) {
      if (other.decl.owner === decl.owner || !hasSameSignature(binder, method, other, site)) continue;
      hidden.add(other);
      if (detailsOf(origin).isOverride) origin = other.decl;
    }
    // Methods that `using static` brings in have no receiver type in common, and the stubs leave methods to interfaces.
    const isLast = detailsOf(origin).isOverride || origin.unit.isLibrary || origin.owner.is(Flag.static);
    addTo(levels, isLast ? owners.length : owners.indexOf(mainPart(binder, origin.owner)), method);
  });
  return [...levels].sort(([a], [b]) => a - b).map(([, level]) => level);
}

export function hasSameSignature(binder: Binder, method: Candidate, other: Candidate, site: Site): boolean {
  const [a, b] = [method.decl, other.decl];
  binder.touch(a);
  binder.touch(b);
  if (a.parameters.length !== b.parameters.length || a.typeParameters.length !== b.typeParameters.length) return false;
  const shared = a.typeParameters.map(parameterType);
  const [own, others] = [method, other].map((signature) =>
    parameterTypes(binder, { ...signature, bindings: bind(signature.decl.typeParameters, shared, signature.bindings) }),
  );
  const conversions = new Conversions(binder, site);
  return own.every((type, i) => {
    const cost = conversions.identityCost(type, others[i]);
    return detailsOf(a.parameters[i]).mode === detailsOf(b.parameters[i]).mode && (cost === Cost.exact || cost === Cost.unknown);
  });
}

export function overrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  binder.touch(base);
  if (isTypeLike(base) || isFunctionLike(member) !== isFunctionLike(base)) return false;
  const matches = (own: Decl): boolean => hasSameSignature(binder, candidate(own), inherited, own.site);
  const { isOverride = false, implemented } = detailsOf(member);
  if (base.owner.kind !== "interface") return isOverride && matches(member);
  if (implemented) return implemented === base.owner.name && matches(member);
  if (member.owner.kind === "interface" || !member.is(Flag.exported) || member.is(Flag.static) !== base.is(Flag.static))
    return false;
  const siblings = ownMembers(binder, mainPart(binder, member.owner), member.name);
  return matches(member) && !siblings.some((other) => detailsOf(other).implemented === base.owner.name && matches(other));
}
