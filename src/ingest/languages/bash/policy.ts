// A shell sees what it defines and what it has sourced. Much is sourced by paths that are only known when it runs.
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { type Query } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { importedUnits } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundDecls, foundType, moduleType, NULL } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { Meaning } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { detailsOf } from "./details.js";

export const policy: Policy = { resolveModule, lookUpName };

function resolveModule(binder: Binder, specifier: string, site: Site): Found {
  for (const file of [specifier, `${specifier}.bash`]) {
    const beside = joinPath(folderOf(site.unit.path), file);
    const path = binder.files.has(beside) ? beside : nearestFileEndingWith(binder, file.replace(/^[./]*\//, ""), site);
    const unit = path === undefined ? undefined : binder.unit(path);
    if (unit) return foundType(moduleType(unit));
  }
  return FOUND_UNKNOWN;
}

function lookUpName(binder: Binder, { unit, name, meaning }: Query): Found {
  const all = binder.globals("bash", "", name).filter((decl) => decl.meaning & meaning);
  const inSight = all.find((decl) => decl.unit === unit) ?? (all.length ? nearestSourced(binder, unit, all) : undefined);
  if (inSight) return foundDecls([inSight]);
  if (meaning !== Meaning.method) return foundType(NULL);
  const libraries = likelyDefinitions(all, name, unit);
  if (libraries.length && libraries.every((decl) => decl.unit === libraries[0].unit))
    return { ...foundDecls([libraries[0]]), isInferred: true };
  return all.length ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}

/** The definition in a file that the script sources, or that those do in turn. */
function nearestSourced(binder: Binder, unit: Unit, all: readonly Decl[]): Decl | undefined {
  const reached = new Set([unit]);
  for (const script of reached) {
    const sourced = importedUnits(binder, script);
    const found = all.find((decl) => sourced.has(decl.unit));
    if (found) return found;
    for (const next of sourced) reached.add(next);
  }
  return undefined;
}

/** Of the functions in files that are not visibly sourced, those that are no stand-ins for a program or for each other. */
function likelyDefinitions(all: readonly Decl[], name: string, from: Unit): readonly Decl[] {
  // A single word is as likely a program, and no program has `::` in its name.
  if (!/[_:.-]/.test(name)) return [];
  const shared = all.filter((decl) => !decl.unit.path.endsWith(".bats"));
  const inCode = shared.filter((decl) => !isTestPath(decl.unit.path));
  if (!isTestPath(from.path) && (inCode.length || !name.includes("::"))) return inCode;
  // A test's function that defines another replaces it only while that test runs.
  const lasting = shared.filter((decl) => !isTestPath(decl.unit.path) || !detailsOf(decl).isNested);
  return lasting.length ? lasting : shared;
}
