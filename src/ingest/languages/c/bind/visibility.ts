// Chooses among the declarations that share a name: which of them a place can see, and which definition it is linked to.
import type { Binder } from "../../../bind/binder.js";
import { sharedFolders } from "../../../bind/names.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../../facts/facts.js";
import { isTestPath } from "../../../files/conventions.js";
import { nameOf } from "../../../../base/paths.js";
import { isSource } from "../build/file-names.js";
import { detailsOf } from "../details.js";
import { Activity } from "../prepare/branches.js";
import { directIncludes, inclusionOf, isInReach, ranked } from "./includes.js";

/** The node whose text lists a file's conditional lines. See Custom.conditions. */
const CONDITIONS_NODE = 1;
const conditionsByUnit = new WeakMap<Unit, readonly (readonly number[])[]>();

export function activityOf(decl: Decl): number {
  if (decl.is(Flag.conditional)) return decl.is(Flag.inactive) ? Activity.passedOver : Activity.unlikely;
  return decl.is(Flag.inactive) ? Activity.inactive : Activity.active;
}

export function activityAt({ unit, node, scope }: Site): number {
  const line = unit.line(node);
  if (!line) return activityOf(unit.ownerOf(scope));
  let ranges = conditionsByUnit.get(unit);
  if (!ranges) {
    const text = unit.string(unit.c(CONDITIONS_NODE));
    conditionsByUnit.set(unit, (ranges = text ? text.split(" ").map((range) => range.split("-").map(Number)) : []));
  }
  let activity = activityOf(unit.decl(0));
  for (const range of ranges) {
    if (range[0] >= line) break;
    if (line < range[1]) activity = Math.max(activity, range[2]);
  }
  return activity;
}

/** Code that is left out of the build most likely means what is left out with it. */
function mismatch(binder: Binder, decl: Decl, site: Site, activity: number): number {
  const own = activityOf(decl);
  if (activity === Activity.inactive) return own === Activity.inactive ? 0 : 1;
  if (own === Activity.inactive) return 100;
  if (decl.kind === "function" && isStandInAt(binder, decl, site)) return 2;
  return own > activity ? 1 : (activity - own) / 4;
}

/** Whether a declaration only stands in for a feature. To the code in its own branch, it is the real thing. */
export function isStandInAt(binder: Binder, decl: Decl, { unit, node }: Site): boolean {
  binder.touch(decl);
  const { standsInFor } = detailsOf(decl);
  if (!standsInFor) return false;
  return decl.unit !== unit || unit.line(node) < decl.line || unit.line(node) > decl.line + standsInFor;
}

/** Whether code that is surely compiled could mean the declaration. */
export function isPossibleAt(decl: Decl, activity: number): boolean {
  return activity !== Activity.active || activityOf(decl) !== Activity.inactive;
}

/** The declarations that the site's own file and its headers bring, best first. */
export function visibleAt(binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  const { unit } = site;
  if (unit.isLibrary) return decls.filter((decl) => decl.unit.isLibrary);
  const activity = activityAt(site);
  if (decls.every((decl) => decl.unit === unit || decl.unit.isLibrary)) {
    const possible = decls.filter((decl) => isPossibleAt(decl, activity));
    return ranked(possible, (decl) => (decl.unit.isLibrary ? 1000 : mismatch(binder, decl, site, activity)));
  }
  const { depths, isComplete, isCutOff } = inclusionOf(binder, site, activity === Activity.inactive);
  if (decls.length === 1 && depths.has(decls[0].unit.path) && isPossibleAt(decls[0], activity)) return decls;
  const isReached = (decl: Decl): boolean => depths.has(decl.unit.path);
  // A path may look like another platform's and still be included by this one's code.
  const possible = decls.filter(
    (decl) => isPossibleAt(decl, activity) || (decl.unit !== unit && isReached(decl) && decl.unit.decl(0).is(Flag.inactive)),
  );
  // A header may count on what its includer included before it, and a type may only have been announced.
  const hasReached = possible.some((decl) => isReached(decl) || decl.unit.isLibrary);
  const mayBeUnreached = (decl: Decl): boolean =>
    !isSource(decl.unit.path) &&
    (isComplete
      ? !hasReached && (!isSource(unit.path) || isTypeLike(decl))
      : !hasReached || (isCutOff && decl.overload !== "" && isInReach(decl.unit.path, unit.path)));
  return ranked(
    possible.filter((decl) => decl.unit.isLibrary || isReached(decl) || mayBeUnreached(decl)),
    (decl) => {
      if (decl.unit.isLibrary) return 1e6;
      return (
        200 * mismatch(binder, decl, site, activity) + (depths.get(decl.unit.path) ?? distanceByPlace(decl.unit.path, unit.path))
      );
    },
  );
}

/** Of a header that a file is not known to include. It is further than any that the file does. */
function distanceByPlace(header: string, from: string): number {
  return 100 - 10 * sharedFolders(header, from) + (isInReach(header, from) ? 0 : 25);
}

/**
 * Of the files that declare a name, asks those that the site includes, or else the nearest headers until one will do. The rest
 * stay unopened: dozens of generated headers, each of many megabytes, may define the same register.
 */
export function fromLikeliest(
  binder: Binder,
  paths: readonly string[],
  site: Site,
  declaredIn: (paths: readonly string[]) => Decl[],
): Decl[] {
  if (paths.length < 2) return declaredIn(paths);
  const activity = activityAt(site);
  const { depths } = inclusionOf(binder, site, activity === Activity.inactive);
  const decls = declaredIn(paths.filter((path) => depths.has(path)));
  if (decls.some((decl) => isPossibleAt(decl, activity))) return decls;
  const headers = paths.filter((path) => !depths.has(path) && !isSource(path));
  for (const header of ranked(headers, (path) => distanceByPlace(path, site.unit.path))) {
    const own = declaredIn([header]);
    decls.push(...own);
    if (own.some((decl) => activity !== Activity.active || activityOf(decl) === Activity.active)) break;
  }
  return decls;
}

export function isSameSort(a: Decl, b: Decl): boolean {
  return (
    isFunctionLike(a) === isFunctionLike(b) && isTypeLike(a) === isTypeLike(b) && (a.kind === "macro") === (b.kind === "macro")
  );
}

const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

/**
 * Below 1. A header that includes one header for each backend lists the usual one first. That one's macros are taken, so its
 * functions must be.
 */
function orderOfBackend(binder: Binder, source: Unit, header: Unit): number {
  const included = directIncludes(binder, header, false);
  const index = included.findIndex((other) => other && stemOf(other.path) === stemOf(source.path));
  return (index < 0 ? included.length : index) / (included.length + 1);
}

/**
 * The definition that a linker would give the site, where a workspace holds several programs or platforms. `header` is
 * the file of the prototype that the site sees.
 */
export function linkedDefinition(
  binder: Binder,
  definitions: readonly Decl[],
  site: Site,
  header: Unit | undefined,
): Decl | undefined {
  const activity = activityAt(site);
  const from = site.unit.path;
  return ranked(definitions, (decl) => {
    const { path } = decl.unit;
    const file = decl.unit.decl(0);
    binder.touch(file);
    const isOwn = decl.unit === site.unit;
    const implementsHeader = !header || decl.unit === header || directIncludes(binder, decl.unit).includes(header);
    return (
      1000 * mismatch(binder, decl, site, activity) +
      (isOwn ? -400 : 0) +
      (isTestPath(path) && !isTestPath(from) ? 300 : 0) +
      (header && stemOf(header.path) === stemOf(path) ? -100 : 0) -
      20 * sharedFolders(path, from) +
      (activity === Activity.inactive ? 0 : 4 * (detailsOf(file).fit ?? 0)) +
      (implementsHeader ? 0 : 2) +
      (header && activityOf(decl) !== Activity.active ? orderOfBackend(binder, decl.unit, header) : 0)
    );
  })[0];
}
