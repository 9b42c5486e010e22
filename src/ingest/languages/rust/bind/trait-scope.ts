// A trait's methods are found only where the trait is in scope.
import type { Binder } from "../../../bind/binder.js";
import { enclosingType } from "../../../bind/declarations.js";
import { resolve } from "../../../bind/evaluate.js";
import { queryAt } from "../../../bind/names.js";
import type { Found, Type } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Meaning, NO_SCOPE, type ScopeId, WILDCARD } from "../../../facts/facts.js";
import { UNNAMED_IMPORT } from "../vocabulary.js";
import { lookUpName, PRELUDE, throughImport } from "./names.js";
import { isSameTrait, nameOf, traitOf } from "./traits.js";

/** Traits that the stubs made up, to give several types the same inherent methods. */
const STANDS_FOR_INHERENT = /Methods$|^PinProject$/;

/** True for no trait at all, and for one that could not be resolved. */
export function isTraitInScope(binder: Binder, trait: Type | undefined, site: Site): boolean {
  const name = nameOf(trait);
  if (
    !trait ||
    !name ||
    (trait.kind === "instance" && trait.decl.unit.isStandard && (PRELUDE.has(name) || STANDS_FOR_INHERENT.test(name)))
  )
    return true;
  const isIt = (found: Found | undefined): boolean =>
    trait.kind === "instance"
      ? found?.candidates[0]?.decl === trait.decl
      : found?.type?.kind === "external" && ["", name].includes(found.type.name);
  const holder = enclosingType(site);
  if (
    holder?.kind === "extension"
      ? isSameTrait(traitOf(binder, holder), trait)
      : trait.kind === "instance" && holder === trait.decl
  )
    return true;
  if (isIt(lookUpName(binder, queryAt(site, name, Meaning.type)))) return true;

  const seen = new Set<Decl>();
  const isImportedUnnamed = (unit: Unit, scope: ScopeId): boolean =>
    binder
      .declared(unit, scope, UNNAMED_IMPORT)
      .some((alias) => alias.kind === "alias" && isIt(throughImport(binder, alias, Meaning.type))) ||
    binder.declared(unit, scope, WILDCARD).some((glob) => {
      const from = resolve(binder, unit, glob.value).candidates[0]?.decl;
      if (!from || seen.has(from)) return false;
      seen.add(from);
      return isImportedUnnamed(from.unit, from.ownScope);
    });
  const { unit } = site;
  for (let id = site.scope; id !== NO_SCOPE; id = unit.scopes[id].parent) {
    if (isImportedUnnamed(unit, id)) return true;
    if (unit.scopes[id].kind === "module") break;
  }
  return false;
}
