// Looks up names as C does: in the function, then in the file and its headers, and last among what the linker can find.
import type { Binder } from "../../../bind/binder.js";
import type { Query } from "../../../bind/names.js";
import { external, type Found, FOUND_UNKNOWN, foundType, NULL } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, isTypeLike, Meaning, Role } from "../../../facts/facts.js";
import { globalKey } from "../../../facts/keys.js";
import { isSource } from "../build/file-names.js";
import { detailsOf } from "../details.js";
import { FAMILY } from "../marks.js";
import { Activity } from "../prepare/branches.js";
import { isDeclaredBySystem, isDoubtfulMacro, isShim, yieldsToSystem } from "./doubts.js";
import { directIncludes, inclusionOf } from "./includes.js";
import {
  activityAt,
  activityOf,
  fromLikeliest,
  isPossibleAt,
  isSameSort,
  isStandInAt,
  linkedDefinition,
  visibleAt,
} from "./visibility.js";

/** A name that makes no reference, such as a macro that a condition tests and nothing defines. */
export const FOUND_SILENT: Found = foundType(NULL);

export function lookUpPlainName(binder: Binder, query: Query): Found {
  const { unit, name, meaning, node } = query;
  for (let scope = query.scope; scope > 0; scope = unit.scopes[scope].parent) {
    const all = unit.scopes[scope].kind === "type" ? undefined : unit.named(scope, name);
    const local = all?.findLast((decl) => decl.meaning & meaning && decl.visibleFrom <= (node || Infinity));
    if (local) return local.found;
  }
  const isCall = unit.role(node) === Role.call;
  const own = unit.named(0, name);
  if (own.length > 1 || (own.length && detailsOf(own[0]).standsInFor)) return lookUpGlobal(binder, query, isCall);
  // What was read to find it is recorded for this same file, so it is found once.
  const known = (unit.knownNames[(meaning * 2 + Number(isCall)) * 4 + activityAt(query)] ??= new Map());
  let found = known.get(name);
  if (!found) known.set(name, (found = lookUpGlobal(binder, query, isCall)));
  return found;
}

/** A macro with parameters is only a macro where it is called. */
export function fitsQuery(decl: Decl, meaning: number, isCall: boolean): boolean {
  return (
    (decl.meaning & meaning) !== 0 && (isCall || meaning === Meaning.macro || decl.kind !== "macro" || !decl.is(Flag.callable))
  );
}

/** Of a macro that the file defines more than once, the definition in force is the last one before the site. */
export function ownDefinition(binder: Binder, definitions: readonly Decl[], site: Site): Decl | undefined {
  if (definitions.length < 2) return visibleAt(binder, definitions, site)[0];
  const line = site.unit.line(site.node) || Infinity;
  const earlier = definitions.filter((decl) => decl.line <= line).reverse();
  const macros = earlier.filter(({ kind }) => kind === "macro");
  const isRedefined = macros.length > 1 && macros.every((macro) => activityOf(macro) === Activity.active);
  const inOrder = [...(isRedefined ? macros : macros.reverse()), ...definitions.filter((decl) => !macros.includes(decl))];
  return visibleAt(binder, activityAt(site) === Activity.active ? inOrder : [...earlier, ...inOrder], site)[0];
}

function lookUpGlobal(binder: Binder, query: Query, isCall: boolean): Found {
  const found = lookUpAmong(binder, query, isCall, true);
  const decl = found.candidates[0]?.decl;
  if (!decl || query.meaning === Meaning.macro || activityAt(query) === Activity.inactive) return found;
  if (isCall && decl.kind === "function" && decl.is(Flag.static) && decl.unit !== query.unit && isShim(binder, decl, query))
    return FOUND_UNKNOWN;
  if (decl.kind !== "macro" || !isCall || !isDoubtfulMacro(binder, decl, query)) return found;
  const real = lookUpAmong(binder, query, isCall, false);
  const other = real.candidates[0]?.decl;
  if (other?.kind === "function" && activityOf(other) !== Activity.inactive && !other.is(Flag.prototype)) return real;
  return isShim(binder, decl, query) ? FOUND_UNKNOWN : found;
}

/** Without `takesMacros`, only a function that the site sees declared is found. */
function lookUpAmong(binder: Binder, query: Query, isCall: boolean, takesMacros: boolean): Found {
  const { unit, name, meaning } = query;
  const fits = (decl: Decl): boolean =>
    fitsQuery(decl, meaning, isCall) && decl.kind !== "alias" && !decl.unit.isLibrary && (takesMacros || decl.kind !== "macro");
  const activity = activityAt(query);
  const own = unit.named(0, name).filter(fits);
  const ownDefinitions = own.filter((decl) => !decl.is(Flag.prototype));
  const defined = ownDefinitions.length ? ownDefinition(binder, preferTags(ownDefinitions), query) : undefined;
  const isSettled =
    defined &&
    (activityOf(defined) === Activity.active || activity !== Activity.active) &&
    !yieldsToSystem(binder, defined, query);
  if (isSettled && !(defined.kind === "function" && isStandInAt(binder, defined, query))) return defined.found;

  const paths = binder.publisherPaths(globalKey(FAMILY, "", name), name);
  const declaredIn = (files: readonly string[]): Decl[] => {
    const decls: Decl[] = [];
    for (const path of files) {
      const file = binder.unit(path)!;
      for (const scope of file.scopesOf(""))
        for (const decl of binder.declared(file, scope, name)) if (fits(decl) && !decl.is(Flag.fileLocal)) decls.push(decl);
    }
    return decls;
  };
  const likeliest = fromLikeliest(binder, paths, query, declaredIn);
  const included = likeliest.length || defined ? [] : inIncludedSources(binder, unit, name).filter(fits);
  const visible = visibleAt(binder, [...own.filter((decl) => decl.is(Flag.fileLocal)), ...included, ...likeliest], query);
  const best = preferMacros(preferTags(visible));
  if (best && yieldsToSystem(binder, best, query)) return foundType(external(name));
  if (best && !best.is(Flag.prototype)) {
    const isSure = paths.length < 2 || inclusionOf(binder, query, activity === Activity.inactive).depths.has(best.unit.path);
    return isSure ? best.found : { candidates: best.found.candidates, isInferred: true };
  }
  if (!best && (!takesMacros || isDeclaredBySystem(binder, query))) return foundType(external(name));
  const mayLink =
    best !== undefined || isCall || unit.language.name === "assembly" || (meaning === Meaning.type && isAnnounced(binder, query));
  const definitions = declaredIn(mayLink ? paths : []).filter(
    (decl) =>
      !decl.is(Flag.prototype) &&
      decl.kind !== "macro" &&
      (best ? isTypeLike(best) === isTypeLike(decl) : isPossibleAt(decl, activity)) &&
      (!decl.is(Flag.static) || best?.is(Flag.static)),
  );
  const linked = linkedDefinition(binder, definitions, query, best?.unit);
  const chosen =
    linked ?? (best && best.symbol >= 0 && (isTypeLike(best) || mayInclude(binder, query, best.unit)) ? best : undefined);
  if (chosen) return chosen.found;
  return meaning & Meaning.macro ? FOUND_SILENT : foundType(external(name));
}

/** A prototype with no definition is a library's, unless the site is known to see it. */
function mayInclude(binder: Binder, site: Site, header: Unit): boolean {
  const { depths, isCutOff } = inclusionOf(binder, site, true);
  return depths.has(header.path) || isCutOff;
}

/** `struct port` is wanted more often than a typedef that has the same name for something else. */
function preferTags(decls: readonly Decl[]): readonly Decl[] {
  return decls.length > 1 && decls.some(isTypeLike) ? decls.filter(({ kind }) => kind !== "type") : decls;
}

/** The preprocessor runs first, so a macro hides a function beside it, unless the macro only announces that function. */
function preferMacros(visible: readonly Decl[]): Decl | undefined {
  const [first] = visible;
  if (visible.length < 2) return first;
  const rivals = visible.filter((decl) => decl.unit === first.unit && activityOf(decl) === activityOf(first));
  const macro = rivals.find((decl) => decl.kind === "macro" && decl.is(Flag.callable));
  if (macro && first.kind !== "macro" && !first.is(Flag.static)) return macro;
  const isAnnouncement = first.kind === "macro" && !first.is(Flag.callable);
  return (isAnnouncement ? rivals.find(({ kind }) => kind === "function") : undefined) ?? first;
}

/** What is private to a source file is also seen by a file that includes that source. */
export function inIncludedSources(binder: Binder, unit: Unit, name: string): Decl[] {
  const sources = binder.memo({ unit }, `c sources ${unit.path}`, [], () => {
    const all = new Set([unit]);
    for (const source of all)
      for (const other of directIncludes(binder, source)) if (other && isSource(other.path)) all.add(other);
    return [...all].slice(1);
  });
  return sources.flatMap((source) => binder.declared(source, 0, name));
}

/** Whether `struct name;` is in sight, so that a definition in some source file is the one that is meant. */
function isAnnounced(binder: Binder, { unit, name }: Query): boolean {
  return [unit, ...directIncludes(binder, unit)].some((file) => file && binder.declared(file, 0, name).some(isTypeLike));
}

/** The definition that a prototype stands for, or else the one prototype that stands for them all. */
export function definitionOf(binder: Binder, prototype: Decl, peers: readonly Decl[]): Decl {
  const same = peers.filter((peer) => peer.isTarget && peer.kind !== "macro");
  const fitting = same.filter((peer) => isSameSort(peer, prototype) || peer.unit.language.name === "assembly");
  const definitions = fitting.filter(
    (peer) =>
      !peer.is(Flag.prototype) &&
      (peer.isMember || peer.is(Flag.static) === prototype.is(Flag.static) || peer.unit === prototype.unit),
  );
  const linkable = definitions.filter((peer) => peer.isMember || peer.is(Flag.static) === prototype.is(Flag.static));
  const linked = linkedDefinition(binder, linkable.length ? linkable : definitions, prototype.site, prototype.unit);
  return linked ?? (isSource(prototype.unit.path) ? fitting.find((peer) => !isSource(peer.unit.path)) : undefined) ?? prototype;
}
