// Ranks implicit conversions as overload resolution does.
import type { Binder } from "../../../bind/binder.js";
import { constructorsOf, parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { bindingsOf, substitute } from "../../../bind/substitute.js";
import { candidate, type Instance, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { isPointer } from "../bind/pointers.js";
import { detailsOf } from "../details.js";
import { Deduction, Verdict } from "./deduction.js";
import { rankSignature } from "./overloads.js";
import { arithmeticRank, INT_RANK, isDependent, isEnum, isNamed, isOpaque, isVoid, plain } from "./types.js";

/** Lower is better. Conversions to bases lie just above `conversion`, the nearer base first. */
export const Rank = {
  unknown: -1,
  exact: 0,
  promotion: 1,
  conversion: 2,
  toVoid: 2.8,
  toBool: 2.9,
  user: 3,
  ellipsis: 4,
  none: 5,
} as const;

/** With `isStandard`, no constructor or conversion function may take part, since C++ allows only one. */
export function conversionRank(binder: Binder, given: Type, wanted: Type, site: Site, isStandard: boolean = false): number {
  const from = plain(binder, given, site);
  const to = plain(binder, wanted, site);
  if (new Deduction(binder, [], site).match(to, from) === Verdict.yes) return Rank.exact;
  if (
    from.kind === "unknown" ||
    from.kind === "parameter" ||
    from.kind === "tuple" ||
    to.kind === "unknown" ||
    to.kind === "parameter"
  )
    return Rank.unknown;
  const standard = standardRank(binder, from, to, site);
  if (standard !== Rank.none || isStandard) return standard;
  const ranks = [
    ...(to.kind === "instance" && !isEnum(to) ? byConstructors(binder, from, to, site) : []),
    ...(from.kind === "instance" ? byConversionFunctions(binder, from, to, site) : []),
  ];
  return ranks.some((rank) => rank >= 0 && rank < Rank.none)
    ? Rank.user
    : ranks.includes(Rank.unknown)
      ? Rank.unknown
      : Rank.none;
}

function standardRank(binder: Binder, from: Type, to: Type, site: Site): number {
  const [fromRank, toRank] = [arithmeticRank(from), arithmeticRank(to)];
  if (isOpaque(from) || isOpaque(to)) {
    const other = isOpaque(from) ? to : from;
    const isApart =
      other.kind === "instance" && !other.decl.unit.isLibrary && !isEnum(other) && !hierarchyOf(binder, other.decl).open;
    return isApart && (from.kind !== "external" || from.name) ? Rank.none : Rank.unknown;
  }
  if (toRank >= 0) {
    if (fromRank >= 0) {
      const isPromoted = (toRank === INT_RANK && fromRank < INT_RANK) || (isNamed(from, "float") && isNamed(to, "double"));
      return isPromoted ? Rank.promotion : Rank.conversion;
    }
    if (from.kind === "instance" && detailsOf(from.decl).isUnscoped)
      return toRank === INT_RANK ? Rank.promotion : Rank.conversion;
    return toRank === 0 && (isPointer(from) || from.kind === "callable") ? Rank.toBool : Rank.none;
  }
  if (isPointer(to)) {
    const target = plain(binder, to.args[0] ?? UNKNOWN, site);
    if (from.kind === "null") return Rank.conversion;
    if (from.kind === "callable") return target.kind === "callable" ? Rank.exact : Rank.none;
    if (!isPointer(from)) return Rank.none;
    const source = plain(binder, from.args[0] ?? UNKNOWN, site);
    if (isOpaque(source) && (source.kind !== "external" || !source.name || !isVoid(target))) return Rank.unknown;
    if (isVoid(target)) return Rank.toVoid;
    if (source.kind === "instance" && target.kind === "instance") return rankOfBase(binder, source, target, site);
    return isOpaque(target) || source.kind === "callable" ? Rank.unknown : Rank.none;
  }
  if (from.kind === "callable" && to.kind === "callable") return Rank.exact;
  return from.kind === "instance" && to.kind === "instance" ? rankOfBase(binder, from, to, site) : Rank.none;
}

function rankOfBase(binder: Binder, from: Instance, to: Instance, site: Site): number {
  const { ancestors, distances, open } = hierarchyOf(binder, from.decl);
  const index = ancestors.findIndex(({ decl }) => decl === to.decl);
  if (index < 0) return open === "unknown" ? Rank.unknown : Rank.none;
  const view = index ? substitute(ancestors[index], bindingsOf(from)) : from;
  if (new Deduction(binder, [], site).match(to, view) === Verdict.no) return Rank.none;
  return index ? Rank.conversion + Math.min(distances[index], 50) / 100 : Rank.exact;
}

function byConstructors(binder: Binder, from: Type, to: Instance, site: Site): number[] {
  return constructorsOf(binder, to, site).flatMap((constructor) => {
    const { decl } = constructor;
    binder.touch(decl);
    const [first, ...others] = decl.parameters;
    if (!first || detailsOf(decl).isExplicit || decl.owner.kind === "extension") return [];
    if (others.some((parameter) => !parameter.is(Flag.optional | Flag.rest))) return [];
    if (decl.typeParameters.length) return rankSignature(binder, constructor, [{ type: from }], site, true)?.ranks ?? [];
    const wanted = parameterTypeIn(binder, constructor, first);
    return isDependent(wanted) && wanted.kind === "parameter" ? Rank.unknown : conversionRank(binder, from, wanted, site, true);
  });
}

function byConversionFunctions(binder: Binder, from: Instance, to: Type, site: Site): number[] {
  return hierarchyOf(binder, from.decl).ancestors.flatMap((ancestor) =>
    binder
      .contents(ancestor.decl)
      .filter(
        (decl) =>
          decl.name.startsWith("operator ") && (binder.touch(decl), !detailsOf(decl).isExplicit && !decl.parameters.length),
      )
      .map((decl) => {
        const holder = substitute(ancestor, bindingsOf(from)) as Instance;
        return conversionRank(binder, resultTypeOf(binder, candidate(decl, bindingsOf(holder))), to, site, true);
      }),
  );
}
