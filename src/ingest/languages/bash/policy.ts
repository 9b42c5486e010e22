// A shell sees what it defines and what it has sourced. Much is sourced by paths that are only known when it runs.
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { type Query } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { importedUnits } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundDecls, foundType, moduleType, NULL } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { Meaning } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";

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
  const sourced = importedUnits(binder, unit);
  const inSight = all.find((decl) => decl.unit === unit) ?? all.find((decl) => sourced.has(decl.unit));
  if (inSight) return foundDecls([inSight]);
  if (meaning !== Meaning.method) return foundType(NULL);
  // A single word is as likely a program, which some other script stands in for.
  const libraries = /[_:.-]/.test(name)
    ? all.filter((decl) => !decl.unit.path.endsWith(".bats") && (isTestPath(unit.path) || !isTestPath(decl.unit.path)))
    : [];
  if (libraries.length && libraries.every((decl) => decl.unit === libraries[0].unit))
    return { ...foundDecls([libraries[0]]), isInferred: true };
  return all.length ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}
