// How well a value of one type serves as another. Lower costs are better, and Infinity means that it does not.
import { Flag } from "../facts/facts.js";
import { type Argument, openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import { signaturesOf, signatureWantedBy } from "./calls.js";
import { builtinType, typeOfDecl } from "./declarations.js";
import { apparentType, hierarchyOf } from "./hierarchy.js";
import { memberNamed } from "./members.js";
import { bindingsOf, substitute } from "./substitute.js";
import { type Callable, type Instance, isSameType, type Type } from "./types.js";
import type { Decl, Site } from "./unit.js";

/** Between `exact` and `generic` lie the distances to bases. From `possible` up, the conversion is not certain. */
export const Cost = { exact: 0, null: 10, generic: 20, structural: 25, root: 30, possible: 40, unknown: 50 } as const;

// Bounds such as `T extends Comparable<T>` lead back to themselves.
const MAX_NESTING = 6;
let nesting = 0;

export function conversionCost(binder: Binder, from: Type, to: Type, site: Site, argument?: Argument, parameter?: Decl): number {
  if (nesting >= MAX_NESTING) return Cost.unknown;
  nesting++;
  try {
    return site.unit.policy.conversionCost?.(binder, from, to, site, argument, parameter) ?? standardCost(binder, from, to, site);
  } finally {
    nesting--;
  }
}

export function standardCost(binder: Binder, from: Type, to: Type, site: Site): number {
  const cost = (a: Type, b: Type): number => conversionCost(binder, a, b, site);
  if (from.kind === "unknown" || to.kind === "unknown") return Cost.unknown;
  if (isSameType(from, to)) return Cost.exact;
  if (from.kind === "null") return Cost.null;
  if (from.kind === "union") {
    const costs = from.members.map((member) => cost(member, to));
    return costs.includes(Infinity) && costs.some(Number.isFinite) ? Cost.possible : Math.max(...costs);
  }
  switch (to.kind) {
    case "union":
      return Math.min(...to.members.map((member) => cost(from, member)));
    case "intersection":
      return Math.max(...to.members.map((member) => cost(from, member)));
    case "parameter": {
      const bound = typeOfDecl(binder, to.decl);
      return bound.kind === "unknown" ? Cost.generic : Math.max(cost(from, bound), Cost.generic - 1);
    }
    case "self":
      return cost(from, to.bound);
    case "deferred":
      return Cost.unknown;
  }
  if (to.kind === "tuple" && from.kind === "tuple") {
    return from.members.length === to.members.length
      ? Math.max(Cost.exact, ...from.members.map((member, i) => cost(member, to.members[i])))
      : Infinity;
  }
  const source = apparentType(binder, from, site);
  if (source.kind === "intersection") return Math.min(...source.members.map((member) => cost(member, to)));
  if (source.kind === "union") return cost(source, to);
  if (isRoot(binder, to, site))
    return source.kind === "instance" && source.decl === (to as Instance).decl ? Cost.exact : Cost.root;
  if (source.kind === "unknown")
    return from.kind === "parameter" && site.unit.policy.builtins?.root && !site.unit.policy.isStructural
      ? Infinity
      : Cost.unknown;
  if (source.kind === "callable") return callableCost(binder, source, to, site);
  if (source.kind === "external") {
    if (to.kind === "external" && source.name && source.name === to.name) return Cost.exact;
    if (!source.name) return Cost.unknown;
    return to.kind === "instance" && !to.decl.unit.isLibrary && !isStructural(to) ? Infinity : Cost.possible;
  }
  if (source.kind === "static") {
    if (to.kind === "static") return cost(source.of, to.of);
    const name = site.unit.policy.builtins?.static;
    const asInstance = name === undefined ? Infinity : cost(builtinType(binder, name, [source.of], site), to);
    return Math.min(asInstance, to.kind === "callable" || to.kind === "external" || isStructural(to) ? Cost.possible : Infinity);
  }
  if (source.kind !== "instance") return to.kind === "external" || isStructural(to) ? Cost.possible : Infinity;
  if (to.kind === "callable") return signaturesOf(binder, source, site).length ? Cost.structural : Infinity;
  if (to.kind === "tuple") return source.decl.unit.isStandard ? Cost.possible : Infinity;
  return instanceCost(binder, source, to, site);
}

function instanceCost(binder: Binder, from: Instance, to: Type, site: Site): number {
  const { ancestors, distances, open, externalBases } = hierarchyOf(binder, from.decl);
  // Stubs leave out many of the real bases.
  const hasHiddenBases = open !== undefined || from.decl.unit.isAbridged;
  if (to.kind === "external") {
    if (externalBases.some(({ name }) => name === to.name)) return Cost.null;
    return hasHiddenBases || site.unit.policy.isStructural ? Cost.possible : Infinity;
  }
  if (to.kind !== "instance") return Infinity;
  const index = ancestors.findIndex(({ decl }) => decl === to.decl);
  if (index < 0) {
    if (isStructural(to)) return structuralCost(binder, from, to, site);
    return open === "unknown" || (open && to.decl.unit.isLibrary && !to.decl.is(Flag.readonly)) ? Cost.possible : Infinity;
  }
  if (to.literal) return from.literal === to.literal ? Cost.exact : from.literal ? Infinity : Cost.possible;
  const view = index ? (substitute(ancestors[index], bindingsOf(from)) as Instance) : from;
  let penalty = 0;
  to.args.forEach((wanted, i) => {
    const given = view.args[i];
    if (!given || given.kind === "unknown" || wanted.kind === "unknown") return;
    const cost = conversionCost(binder, given, wanted, site);
    // Variance is not tracked, so a narrower argument passes too.
    if (cost === Infinity && conversionCost(binder, wanted, given, site) === Infinity) penalty = Infinity;
    else penalty += Math.min(cost, Cost.unknown) / 100;
  });
  return Math.min(distances[index], Cost.generic - 2) + penalty;
}

function callableCost(binder: Binder, from: Callable, to: Type, site: Site): number {
  const wanted = signatureWantedBy(binder, to, site);
  if (!wanted) {
    const name = site.unit.policy.builtins?.callable;
    const isFunctionType = name !== undefined && isSameType(builtinType(binder, name, [], site), to);
    return isFunctionType ? Cost.structural : to.kind === "external" ? Cost.possible : Infinity;
  }
  if (site.unit.policy.overloads !== "best") return Cost.exact;
  binder.touch(wanted.decl);
  const count = openParameters(wanted).length;
  const fits = from.signatures.some((signature) => {
    binder.touch(signature.decl);
    const given = openParameters(signature).length;
    // A method that is named through its type may take its receiver as the first argument.
    return given === count || (signature.decl.kind !== "lambda" && !signature.isBound && given + 1 === count);
  });
  return fits ? Cost.exact : Infinity;
}

function structuralCost(binder: Binder, from: Instance, to: Instance, site: Site): number {
  const lacks = (member: Decl): boolean => {
    if (!member.name || member.kind === "type_parameter" || member.is(Flag.optional)) return false;
    return !memberNamed(binder, from, member.name, site).candidates.length;
  };
  const { ancestors } = hierarchyOf(binder, to.decl);
  const required = site.unit.policy.builtins?.root === undefined ? ancestors : ancestors.slice(0, -1);
  if (!required.some(({ decl }) => binder.contents(decl).some(lacks))) return Cost.structural;
  return hierarchyOf(binder, from.decl).open ? Cost.possible : Infinity;
}

/** Whether a value can be of the type without naming it as a base. */
export function isStructural(type: Type): boolean {
  return (
    type.kind === "instance" &&
    type.decl.unit.policy.isStructural === true &&
    (type.decl.kind === "interface" || type.decl.kind === "object")
  );
}

function isRoot(binder: Binder, type: Type, site: Site): boolean {
  const name = site.unit.policy.builtins?.root;
  return (
    name !== undefined &&
    type.kind === "instance" &&
    name.endsWith(type.decl.name) &&
    isSameType(builtinType(binder, name, [], site), type)
  );
}
