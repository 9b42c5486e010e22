// Finds the file that an `#include` names, and the headers that are near a file by way of its includes.
import type { Binder } from "../../../bind/binder.js";
import type { Table } from "../../../bind/cycle-cache.js";
import type { Recorded } from "../../../bind/lookup-log.js";
import { resolve } from "../../../bind/evaluate.js";
import { joinPath } from "../../../bind/file-tree.js";
import { sharedFolders } from "../../../bind/names.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType } from "../../../bind/types.js";
import type { Site, Unit } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { folderOf, nameOf } from "../../../../base/paths.js";
import { STANDARD_HEADER } from "../build/system-library.js";
import { INCLUDED } from "../marks.js";

/** The headers that a file includes, directly or not, as far as they were followed. */
export interface Inclusion {
  /** By path: how many includes away each is. */
  readonly depths: ReadonlyMap<string, number>;
  /** Whether nothing else of the workspace is included. */
  readonly isComplete: boolean;
  /** Whether there were more than are followed. */
  readonly isCutOff: boolean;
}

/** The files that a specifier may mean. */
interface Headers {
  readonly paths: readonly string[];
  readonly isStandard: boolean;
}

// In a kernel nearly every file includes a thousand headers. The nearest ones settle which of two namesakes is meant, and
// following the rest would make each file depend on them all.
const MAX_FOLLOWED = 96;
const NO_INCLUSION: Inclusion = { depths: new Map(), isComplete: false, isCutOff: true };
const NO_HEADERS: Headers = { paths: [], isStandard: false };
const reaches = new Map<string, string>();
const MAX_KEPT_REACHES = 100_000;
const INCLUDE_FOLDER = /(?:^|\/)(?:include|includes|inc|uapi|public|headers)$/i;
const UNDER_INCLUDE_FOLDER = /(?:^|\/)include\//;

/** `mode` is the opening quote or bracket, and then the file's include paths, each after a line break. */
export function resolveInclude(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const isQuoted = mode.startsWith('"');
  const folders = [...(isQuoted ? [folderOf(site.unit.path)] : []), ...mode.split("\n").slice(1)];
  const path =
    folders.map((folder) => joinPath(folder, specifier)).find((candidate) => binder.files.has(candidate)) ??
    findInTree(binder, specifier, site.unit, isQuoted);
  const unit = path === undefined ? undefined : binder.unit(path);
  if (unit) return foundType(moduleType(unit));
  return path === undefined && (!isQuoted || STANDARD_HEADER.test(specifier)) ? FOUND_EXTERNAL : FOUND_UNKNOWN;
}

/** With no include path that has it: the likeliest file whose path ends as the specifier does. */
function findInTree(binder: Binder, written: string, from: Unit, isQuoted: boolean): string | undefined {
  const specifier = written.startsWith(".") ? written.replace(/^(?:\.\.?\/)+/, "") : written;
  const { paths, isStandard } = binder.memoByName({ unit: from }, isQuoted ? "quoted" : "bracketed", specifier, NO_HEADERS, () =>
    headersEndingIn(binder, specifier, isQuoted),
  );
  const candidates = paths.filter((path) => path !== from.path && (!isStandard || isInReach(path, from.path)));
  if (candidates.length < 2) return candidates[0];
  const isActive = !from.decl(0).is(Flag.inactive);
  const inOrder = ranked(
    candidates,
    (path) => -100 * sharedFolders(path, from.path) + (isInReach(path, from.path) ? 0 : 50) + path.split("/").length,
  );
  const isForThisPlatform = (path: string): boolean => {
    const file = binder.unit(path)?.decl(0);
    if (file) binder.touch(file);
    return file !== undefined && !(isActive && file.is(Flag.inactive));
  };
  return inOrder.find(isForThisPlatform) ?? inOrder[0];
}

function headersEndingIn(binder: Binder, specifier: string, isQuoted: boolean): Headers {
  const isStandard = STANDARD_HEADER.test(specifier);
  const paths = binder.files.named(nameOf(specifier)).filter((path) => {
    if (path !== specifier && !path.endsWith(`/${specifier}`)) return false;
    const root = path.slice(0, Math.max(0, path.length - specifier.length - 1));
    // include/linux/time.h is there to be included as <linux/time.h>, and src/string.h is not the <string.h> of anyone.
    return INCLUDE_FOLDER.test(root) || (!isStandard && (isQuoted || !UNDER_INCLUDE_FOLDER.test(root)));
  });
  return { paths, isStandard };
}

/** Nearest first. */
export function ranked<T>(items: readonly T[], distance: (item: T) => number): readonly T[] {
  if (items.length < 2) return items;
  return items
    .map((item) => ({ item, distance: distance(item) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}

/** Whether a header lies where a file can be expected to find it: in a folder above the file, or in that one's include/. */
export function isInReach(header: string, from: string): boolean {
  let reach = reaches.get(header);
  if (reach === undefined) {
    if (reaches.size === MAX_KEPT_REACHES) reaches.clear();
    const at = `/${header}`.search(/\/(?:include|inc)\//);
    reaches.set(header, (reach = header.slice(0, at >= 0 ? at : header.lastIndexOf("/") + 1)));
  }
  return from.startsWith(reach);
}

/** The files that one names in its includes. Undefined stands for one that should be in the workspace and is not. */
export function directIncludes(binder: Binder, unit: Unit, takesInactive: boolean = true): (Unit | undefined)[] {
  const included: (Unit | undefined)[] = [];
  for (const alias of binder.declared(unit, 0, INCLUDED)) {
    if (!takesInactive && alias.is(Flag.inactive) && !alias.is(Flag.conditional)) continue;
    const { type } = resolve(binder, unit, alias.value);
    if (type?.kind === "module") included.push(type.unit);
    else if (type?.kind === "unknown" && !alias.is(Flag.conditional)) included.push(undefined);
  }
  return included;
}

/** Kept with a file and not by `Binder.memo`, so that it goes when the file does. */
const inclusions = new WeakMap<Unit, Table<Recorded<Inclusion>>>();

export function inclusionOf(binder: Binder, site: Site, takesInactive: boolean): Inclusion {
  const { unit } = site;
  let table = inclusions.get(unit);
  if (!table) inclusions.set(unit, (table = []));
  return binder.shared(unit, table, Number(takesInactive), NO_INCLUSION, () => {
    const depths = new Map([[unit.path, 0]]);
    const headers = [unit];
    let isComplete = true;
    for (const header of headers) {
      if (depths.size > MAX_FOLLOWED) return { depths, isComplete: false, isCutOff: true };
      for (const included of directIncludes(binder, header, takesInactive)) {
        if (!included) isComplete = false;
        else if (!depths.has(included.path)) {
          depths.set(included.path, depths.get(header.path)! + 1);
          headers.push(included);
        }
      }
    }
    return { depths, isComplete, isCutOff: false };
  });
}
