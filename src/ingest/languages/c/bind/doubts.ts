// Tells when a declaration that is in sight probably is not what a name means, since it hangs on a condition that was guessed.
import type { Binder } from "../../../bind/binder.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { isSource } from "../build/file-names.js";
import { isSystemFunction } from "../build/system-library.js";
import { FAMILY } from "../marks.js";
import { Activity } from "../prepare/branches.js";
import { inclusionOf } from "./includes.js";
import { activityAt, activityOf, isStandInAt } from "./visibility.js";

/** Whether a declaration is probably left out, and the site is not likely to be left out with it. */
function isLessLikely(decl: Decl, site: Site): boolean {
  const [own, activity] = [activityOf(decl), activityAt(site)];
  return own !== Activity.active && activity !== Activity.inactive && (decl.unit !== site.unit || own > activity);
}

/** Whether a function of the same name is more likely meant than the macro. */
export function isDoubtfulMacro(binder: Binder, macro: Decl, site: Site): boolean {
  return isLessLikely(macro, site) || isStandInAt(binder, macro, site);
}

/** Whether a declaration replaces a function of the C library for some other system, so that the library's is called here. */
export function yieldsToSystem(binder: Binder, decl: Decl, site: Site): boolean {
  const { name, unit, kind } = decl;
  if ((kind !== "function" && kind !== "macro") || !isSystemFunction(name) || unit.isLibrary) return false;
  if (unit.scopes[decl.scope].namespace !== "" || activityAt(site) === Activity.inactive) return false;
  if (isLessLikely(decl, site)) return true;
  if (unit === site.unit || isSource(unit.path) || !isSource(site.unit.path)) return false;
  const { depths, isCutOff } = inclusionOf(binder, site, false);
  return !isCutOff && !depths.has(unit.path);
}

/** For a name that none of the workspace's headers in sight declares. A definition of it is then for systems that lack it. */
export function isDeclaredBySystem(binder: Binder, site: Site & { readonly name: string }): boolean {
  if (!isSystemFunction(site.name) || site.unit.language.name === "assembly" || activityAt(site) === Activity.inactive)
    return false;
  return !inclusionOf(binder, site, false).isCutOff;
}

/**
 * Code that is compiled calls a name whose one definition probably is not. So the name is some library's, and the definition
 * makes up for a version or a system that lacks it. A name in capitals is a macro's anywhere, and keeps its edge.
 */
export function isShim(binder: Binder, decl: Decl, site: Site): boolean {
  const { name } = decl;
  if (activityOf(decl) !== Activity.unlikely || activityAt(site) !== Activity.active || name === name.toUpperCase()) return false;
  const all = decl.is(Flag.fileLocal) ? decl.unit.named(0, name) : binder.globals(FAMILY, "", name);
  return all.length === 1;
}
