// What is known of a type that is not concrete: a type parameter, `Self` in a trait, `T::Item`, `impl Trait`, `dyn Trait`.
import type { Binder } from "../../../bind/binder.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { writtenBases } from "../../../bind/hierarchy.js";
import { bindingsOf, substitute } from "../../../bind/substitute.js";
import { type External, external, type Instance, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { NO_SCOPE } from "../../../facts/facts.js";
import { WHERE_PREFIX } from "../vocabulary.js";

const MAX_BOUNDS = 48;
const MAX_PROJECTION_DEPTH = 4;

/** `Item = T` and `Item: Bound` travel among a trait's arguments, or a type's bounds, as types with names that no code has. */
export function constraint(relation: "=" | ":", name: string, type: Type): External {
  return external(relation + name, [type]);
}

export function isConstraint(type: Type): boolean {
  return type.kind === "external" && (type.name[0] === "=" || type.name[0] === ":");
}

/** The types that the bounds give for a constraint. */
export function constrained(bounds: readonly Type[], relation: "=" | ":", name: string): Type[] {
  return bounds
    .flatMap((bound) => (bound.kind === "instance" || (bound.kind === "external" && !isConstraint(bound)) ? bound.args : [bound]))
    .flatMap((part) => (part.kind === "external" && part.name === relation + name ? part.args : []));
}

/** Only a brand, so that TypeScript does not take an instance that is no trait for no instance. */
declare const TRAIT: unique symbol;

export function isTrait(type: Type | undefined): type is Instance & { readonly [TRAIT]: true } {
  return type?.kind === "instance" && type.decl.kind === "interface";
}

export function isAbstract(type: Type): boolean {
  return (
    type.kind === "parameter" || type.kind === "self" || type.kind === "deferred" || type.kind === "intersection" || isTrait(type)
  );
}

export function partsOf(type: Type): readonly Type[] {
  return type.kind === "intersection" ? type.members : type.kind === "unknown" ? [] : [type];
}

/** The bounds of an abstract type at a site, followed by their supertraits. */
export function boundsOf(binder: Binder, type: Type, site: Site, depth: number = 0): Type[] {
  const bounds = [...writtenBounds(binder, type, site, depth)];
  for (const bound of bounds) {
    if (!isTrait(bound) || bounds.length > MAX_BOUNDS) continue;
    for (const base of writtenBases(binder, bound.decl)) {
      const isKnown = isTrait(base) && !base.args.length && bounds.some((known) => isTrait(known) && known.decl === base.decl);
      if (!isKnown) bounds.push(substitute(base, bindingsOf(bound), type));
    }
  }
  return bounds;
}

function writtenBounds(binder: Binder, type: Type, site: Site, depth: number): readonly Type[] {
  switch (type.kind) {
    case "parameter":
      return [...partsOf(typeOfDecl(binder, type.decl)), ...addedBounds(binder, type.decl.name, site)];
    case "self":
      return [type.bound, ...addedBounds(binder, "Self", site)];
    case "deferred": {
      if (depth > MAX_PROJECTION_DEPTH) return [];
      const [subject] = type.operands;
      const bounds = boundsOf(binder, subject, site, depth + 1);
      const own = associatedType(binder, bounds, type.name, type.operands[1]);
      const declared = own ? [substitute(typeOfDecl(binder, own.decl), bindingsOf(own.trait), subject)] : [];
      return [...constrained(bounds, ":", type.name), ...declared].flatMap(partsOf);
    }
    default:
      return partsOf(type);
  }
}

/** What the `where` clauses of the functions around a site add for a type from further out. */
function addedBounds(binder: Binder, name: string, { unit, scope }: Site): Type[] {
  const bounds: Type[] = [];
  for (let id = scope; id !== NO_SCOPE && unit.scopes[id].kind !== "module"; id = unit.scopes[id].parent) {
    if (unit.scopes[id].kind === "block") continue;
    for (const clause of unit.named(id, WHERE_PREFIX + name)) bounds.push(...partsOf(typeOfDecl(binder, clause)));
  }
  return bounds;
}

/** The trait among `bounds` that declares an associated type: `preferred` if it is one of them. */
export function associatedType(
  binder: Binder,
  bounds: readonly Type[],
  name: string,
  preferred?: Type,
): { trait: Instance; decl: Decl } | undefined {
  const declaring = bounds.filter(isTrait).flatMap((trait) => {
    const decl = binder.declared(trait.decl.unit, trait.decl.ownScope, name).find(({ kind }) => kind === "type");
    return decl ? [{ trait, decl }] : [];
  });
  return declaring.find(({ trait }) => isTrait(preferred) && trait.decl === preferred.decl) ?? declaring[0];
}
