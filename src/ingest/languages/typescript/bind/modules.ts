// What a module specifier stands for.
import type { Binder } from "../../../bind/binder.js";
import { typeOfFound } from "../../../bind/declarations.js";
import { folderOf } from "../../../../base/paths.js";
import { throughAliases } from "../../../bind/names.js";
import { sees } from "../../../bind/sight.js";
import {
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundDecls,
  foundType,
  intersection,
  moduleType,
  namespaceType,
  withType,
} from "../../../bind/types.js";
import type { Site, Unit } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { namespaceKey } from "../../../facts/keys.js";
import { ambientNamespace, FAMILY, Hidden, REQUIRE } from "../conventions.js";
import { detailsOf } from "../details.js";
import { resolveSpecifier } from "../resolution/specifiers.js";

export function resolveModule(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const folder = folderOf(site.unit.path);
  const path = binder.memo(site, `${FAMILY} module ${folder}\n${specifier}`, undefined, () =>
    resolveSpecifier(binder, site, folder, specifier),
  );
  const unit = path ? binder.unit(path) : undefined;
  if (unit) return mode === REQUIRE ? wholeModule(binder, unit) : foundType(moduleType(unit));
  const name = ambientNamespace(specifier);
  const ambient = binder.isPublished(namespaceKey(FAMILY, name), FAMILY) ? binder.globals(FAMILY, "", specifier) : [];
  const described = ambient.find(({ kind, meaning, unit }) => kind === "namespace" && !meaning && sees(binder, site.unit, unit));
  if (described) return withType(foundDecls([described]), namespaceType(name));
  // A file that is there but holds no code is as opaque as a library. One that is missing is a gap.
  return path === null ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}

/** What was assigned to `module.exports`, if anything was. */
export function assignedExports(binder: Binder, unit: Unit): Found | undefined {
  const decls = binder.declared(unit, 0, Hidden.exports);
  return decls.length ? throughAliases(binder, decls, Meaning.any) : undefined;
}

/** What `require` gives. */
export function wholeModule(binder: Binder, unit: Unit): Found {
  const assigned = assignedExports(binder, unit);
  if (!assigned) return foundType(moduleType(unit));
  if (!detailsOf(binder.declared(unit, 0, Hidden.exports)[0]).hasNamedExports) return assigned;
  return withType(assigned, intersection([typeOfFound(binder, assigned, Meaning.value), moduleType(unit)]));
}
