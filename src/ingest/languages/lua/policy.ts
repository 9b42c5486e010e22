// Lua's rules of binding.
import type { Binder } from "../../bind/binder.js";
import { MAX_OBJECTS } from "../../bind/flow/caps.js";
import { memberOfModule, nearestFirst, queryAt } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { isTestPath } from "../../files/conventions.js";
import { flow } from "./flow.js";

/** The name under which a file exports what it returns. */
export const RETURNED = "<return>";
/** The mode of the module node that is the import's reference, as opposed to its value. */
export const FILE_MODE = "file";
/** The mode of a module whose name is computed. Its specifier is the known start, such as `app.plugins.`. */
export const FOLDER_MODE = "folder";

export const policy: Policy = { resolveModule, chooseGlobals, unknownNamesAreExternal: true, flow };

/** A test may replace any global, even `pairs`, and the code that it tests does not mean that one. */
function chooseGlobals(_binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  return nearestFirst(isTestPath(site.unit.path) ? decls : decls.filter(({ unit }) => !isTestPath(unit.path)), site);
}

function resolveModule(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const stem = specifier.replaceAll(".", "/");
  if (mode === FOLDER_MODE) return anyModuleIn(binder, stem, site);
  const path = nearestFileEndingWith(binder, `${stem}.lua`, site) ?? nearestFileEndingWith(binder, `${stem}/init.lua`, site);
  const unit = path === undefined ? undefined : binder.unit(path);
  if (!unit) return FOUND_EXTERNAL;
  return mode === FILE_MODE
    ? foundType(moduleType(unit))
    : (memberOfModule(binder, unit, 0, queryAt(site, RETURNED)) ?? FOUND_UNKNOWN);
}

function anyModuleIn(binder: Binder, folder: string, site: Site): Found {
  const names = new Set<string>();
  for (const path of binder.files.withSuffix(".lua")) {
    const at = `/${path}`.lastIndexOf(`/${folder}`);
    const name = at < 0 ? undefined : /^([^/.]+)(?:\/init)?\.lua$/.exec(path.slice(at + folder.length))?.[1];
    if (name && name !== "init") names.add(name);
  }
  if (names.size > MAX_OBJECTS) return FOUND_UNKNOWN;
  const modules = [...names].map((name) => resolveModule(binder, folder + name, site, ""));
  const [first, ...others] = modules.filter(({ candidates }) => candidates.length);
  return first ? { ...first, others, isInferred: true } : FOUND_UNKNOWN;
}
