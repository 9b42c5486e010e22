// Which impls apply to a type, whether it implements a trait, and what its associated types are.
import type { Binder } from "../../../bind/binder.js";
import { builtinType, typeOfDecl } from "../../../bind/declarations.js";
import { extendedType, extensionsNamed } from "../../../bind/extensions.js";
import { writtenBases } from "../../../bind/hierarchy.js";
import { meet } from "../../../bind/sight.js";
import { bind, substitute } from "../../../bind/substitute.js";
import { type Bindings, deferredType, type Instance, instance, type Type, UNKNOWN } from "../../../bind/types.js";
import { addTo, type Decl, type Site } from "../../../bind/unit.js";
import { ANY_TYPE } from "../../../facts/keys.js";
import { detailsOf } from "../details.js";
import { INTEGERS, STANDARD, TUPLE } from "../vocabulary.js";
import { associatedType, boundsOf, constrained, isAbstract, isConstraint, isTrait, partsOf } from "./bounds.js";
import { implsBesideTrait, implsOfInstalledType, isInstalledType } from "./installed-impls.js";
import { bestFirst } from "./names.js";
import { isIncomplete, isVague, merge, signatureOf, Unifier } from "./unifier.js";

export enum Holds {
  no,
  maybe,
  yes,
}

/** An impl that fits a type. */
export interface Fit {
  readonly block: Decl;
  readonly bindings: Bindings;
  readonly holds: Holds;
}

/** The compiler implements these by itself, for nearly every type. */
const AUTOMATIC: ReadonlySet<string> = new Set(["Send", "Sync", "Sized", "Unpin", "UnwindSafe", "RefUnwindSafe", "Any"]);
// Impls may need each other in a circle, or without end.
const MAX_NESTING = 5;
const NO_BLOCKS: readonly Decl[] = [];
const NO_INDEX: ReadonlyMap<string, readonly Decl[]> = new Map();
let nesting = 0;

function nested<T>(tooDeep: T, compute: () => T): T {
  if (nesting >= MAX_NESTING) return tooDeep;
  nesting++;
  try {
    return compute();
  } finally {
    nesting--;
  }
}

export function standardType(binder: Binder, name: string, site: Site, ...args: Type[]): Type {
  return builtinType(binder, `${STANDARD}.${name}`, args, site);
}

export function isStandard(type: Type, name: string): boolean {
  return type.kind === "instance" && type.decl.name === name && type.decl.unit.isStandard;
}

/** The trait that an impl is for, in terms of its own parameters. */
export function traitOf(binder: Binder, block: Decl): Type | undefined {
  return block.bases.length ? writtenBases(binder, block)[0] : undefined;
}

export function nameOf(type: Type | undefined): string {
  return type?.kind === "instance" ? type.decl.name : type?.kind === "external" ? type.name : "";
}

export function isSameTrait(a: Type | undefined, b: Type): boolean {
  return a?.kind === "instance"
    ? b.kind === "instance" && a.decl === b.decl
    : a?.kind === "external" && b.kind === "external" && a.name === b.name;
}

/** The name under which the impls for a type are filed, or "". */
export function filedUnder(type: Type): string {
  if (type.kind === "intersection") return filedUnder(type.members[0]);
  return type.kind === "tuple" ? TUPLE : isStandard(type, "IntegerLiteral") ? "i32" : nameOf(type);
}

/** The impls of a trait that are filed under a type's name, or with no type the blanket ones. */
export function implsOfTrait(binder: Binder, type: Type | undefined, trait: Type, site: Site): readonly Decl[] {
  const filed = type ? filedUnder(type) : ANY_TYPE;
  if (!filed) return NO_BLOCKS;
  const index = binder.memo(site, `rust impls by trait ${filed}`, NO_INDEX, () => {
    const byTrait = new Map<string, Decl[]>();
    for (const block of extensionsNamed(binder, filed, site)) addTo(byTrait, nameOf(traitOf(binder, block)), block);
    return byTrait;
  });
  const published = index.get(nameOf(trait)) ?? NO_BLOCKS;
  const ofType = type ? implsOfInstalledType(binder, type) : NO_BLOCKS;
  const ofTrait = implsBesideTrait(binder, trait, filed);
  const all = ofType.length || ofTrait.length ? [...new Set([...published, ...ofType, ...ofTrait])] : published;
  return all.length ? all.filter((block) => isSameTrait(traitOf(binder, block), trait)) : NO_BLOCKS;
}

/** Those of `blocks` that may apply to a type, the surest first. */
export function fitsAmong(binder: Binder, blocks: readonly Decl[], type: Type, site: Site): Fit[] {
  const near = blocks.filter(({ unit }) => meet(binder, site.unit, unit));
  const fits = bestFirst(binder, near, site).flatMap((block) => fitOf(binder, block, type, site) ?? []);
  // References are not recorded, so an impl for `&T` only stands in for one that is missing.
  const order = ({ block, holds }: Fit): number => Number(detailsOf(block).isReference ?? false) * 2 - holds;
  return fits.sort((a, b) => order(a) - order(b));
}

function fitOf(binder: Binder, block: Decl, type: Type, site: Site): Fit | undefined {
  const extended = extendedType(binder, block);
  // `impl<T: Trait> Trait for &T` only passes on to T's own.
  if (isVague(extended) || (block.name === ANY_TYPE && detailsOf(block).isReference)) return undefined;
  const unifier = new Unifier(binder, block.typeParameters, site);
  if (!unifier.unify(extended, type)) return undefined;
  const holds = nested(Holds.maybe, () => {
    unifier.followBounds();
    let least = Holds.yes;
    for (const parameter of block.typeParameters) {
      const given = unifier.get(parameter);
      if (given.kind === "unknown" || !parameter.type) continue;
      for (const bound of partsOf(typeOfDecl(binder, parameter)))
        if (least) least = Math.min(least, satisfies(binder, given, bound, site));
    }
    return least;
  });
  // Code that compiles calls an inherent method only where its bounds hold, whatever can be proved here.
  return holds || !block.bases.length ? { block, bindings: unifier.bindings(), holds } : undefined;
}

/** The impls of one trait that may apply to a type. Blanket ones count only if it has none of its own. */
export function fitsOfTrait(binder: Binder, type: Type, trait: Type, site: Site): Fit[] {
  const own = fitsAmong(binder, implsOfTrait(binder, type, trait, site), type, site);
  return own.length ? own : fitsAmong(binder, implsOfTrait(binder, undefined, trait, site), type, site);
}

/** The traits that a type has without an impl: its bounds, or what it derives. */
export function givenTraits(binder: Binder, type: Type, site: Site): readonly Type[] {
  return isAbstract(type) ? boundsOf(binder, type, site) : type.kind === "instance" ? writtenBases(binder, type.decl) : [];
}

export function satisfies(binder: Binder, type: Type, bound: Type, site: Site): Holds {
  if (isConstraint(bound) || AUTOMATIC.has(nameOf(bound))) return Holds.yes;
  if (isVague(type) || isVague(bound)) return Holds.maybe;
  if (bound.kind === "callable") return type.kind === "static" || signatureOf(binder, type, site) ? Holds.yes : Holds.no;
  if (givenTraits(binder, type, site).some((given) => isSameTrait(given, bound))) return Holds.yes;
  const fit = fitsOfTrait(binder, type, bound, site)[0];
  if (fit) return fit.holds;
  // The stubs leave out most impls, and nothing is known of other libraries'.
  const isForeign = (some: Type): boolean => some.kind !== "instance" || some.decl.unit.isLibrary;
  const isListed =
    type.kind === "instance" &&
    bound.kind === "instance" &&
    ["Iterator", "Future", "Deref", "DerefMut"].includes(bound.decl.name);
  if ((isListed && !isInstalledType(type)) || !isForeign(bound)) return Holds.no;
  return (isForeign(type) && !isAbstract(type)) || bound.kind === "external" || isInstalledType(bound) ? Holds.maybe : Holds.no;
}

/** The forms in which a type implements a generic trait: `From<A>`, `From<B>`. */
export function traitViews(binder: Binder, type: Type, trait: Decl, site: Site): Instance[] {
  const given = givenTraits(binder, type, site)
    .filter(isTrait)
    .filter(({ decl }) => decl === trait);
  if (given.length) return given;
  const wanted: Type = instance(trait);
  return nested([], () =>
    fitsOfTrait(binder, type, wanted, site).map(
      ({ block, bindings }) => substitute(traitOf(binder, block)!, bindings) as Instance,
    ),
  );
}

/** Fills in a type's arguments from a generic trait that it must implement: a `Vec<_>` that is `FromIterator<T>` holds T. */
export function completedBy(binder: Binder, type: Type, trait: Type, site: Site): Type {
  if (!isTrait(trait) || !trait.decl.typeParameters.length || type.kind !== "instance" || !isIncomplete(type)) return type;
  const blocks = implsOfTrait(binder, type, trait, site);
  if (blocks.length !== 1) return type;
  const [block] = blocks;
  const unifier = new Unifier(binder, block.typeParameters, site);
  if (!unifier.unify(extendedType(binder, block), type) || !unifier.unify(traitOf(binder, block)!, trait)) return type;
  return nested(type as Type, () => {
    unifier.followBounds();
    return merge(type, unifier.apply(extendedType(binder, block)));
  });
}

/** The associated type `name` of a type. `trait` is unknown where the code does not say which trait's it is. */
export function project(binder: Binder, type: Type, name: string, trait: Type, site: Site): Type {
  if (isVague(type)) return UNKNOWN;
  if (type.kind === "callable" && name === "Output")
    return substitute(typeOfDecl(binder, type.signatures[0].decl), type.signatures[0].bindings);
  return nested(UNKNOWN, () => {
    if (isAbstract(type)) {
      const bounds = boundsOf(binder, type, site);
      const fixed = constrained(bounds, "=", name)[0];
      if (fixed) return fixed;
      const declared = associatedType(binder, bounds, name, trait);
      // While its own bounds are being read, a parameter seems to have none.
      if (declared || !bounds.length) return deferred(binder, name, [type, declared?.trait ?? trait], site);
    }
    const declaring = (block: Decl): Decl | undefined =>
      binder.declared(block.unit, block.ownScope, name).find(({ kind }) => kind === "type");
    const published = (filed: string): readonly Decl[] => (filed ? extensionsNamed(binder, filed, site) : NO_BLOCKS);
    const fits = isVague(trait)
      ? [published(filedUnder(type)), implsOfInstalledType(binder, type), published(ANY_TYPE)].flatMap((blocks) =>
          fitsAmong(binder, blocks.filter(declaring), type, site),
        )
      : fitsOfTrait(binder, type, trait, site);
    const fit =
      fits.length > 1 && isTrait(trait) ? (fits.find((one) => agreesWith(binder, one, trait, site)) ?? fits[0]) : fits[0];
    const decl = fit && declaring(fit.block);
    if (decl) return substitute(typeOfDecl(binder, decl), bind(decl.typeParameters, [], fit.bindings));
    // The name may be a supertrait's.
    if (!isVague(trait) && isTrait(trait) && !associatedType(binder, [trait], name))
      return project(binder, type, name, UNKNOWN, site);
    return isAbstract(type) ? deferred(binder, name, [type, trait], site) : UNKNOWN;
  });
}

/** Whether an impl is for the trait with these type arguments. */
export function agreesWith(binder: Binder, { block, bindings }: Fit, trait: Instance, site: Site): boolean {
  const own = substitute(traitOf(binder, block)!, bindings) as Instance;
  return trait.decl.typeParameters.every((_, i) =>
    new Unifier(binder, [], site).unify(own.args[i] ?? UNKNOWN, trait.args[i] ?? UNKNOWN),
  );
}

function deferred(binder: Binder, name: string, operands: readonly Type[], site: Site): Type {
  // Another file reduces it, and what the `where` clauses here say is not for that file to read.
  const top: Site = { unit: site.unit, scope: 0, node: 0 };
  return deferredType(name, operands, ([type, trait]) => project(binder, type, name, trait, top), UNKNOWN);
}

/** The target of a type's Deref, if it has one. */
export function dereferenced(binder: Binder, type: Type, site: Site): Type | undefined {
  const trait = standardType(binder, "Deref", site);
  if (type.kind === "instance" && INTEGERS.has(type.decl.name)) return undefined;
  const hasTarget = isAbstract(type)
    ? boundsOf(binder, type, site).some((bound) => isSameTrait(bound, trait))
    : fitsAmong(binder, implsOfTrait(binder, type, trait, site), type, site).length > 0;
  return hasTarget ? project(binder, type, "Target", trait, site) : undefined;
}
