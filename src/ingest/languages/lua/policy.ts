// Lua's rules of binding.
import type { Binder } from "../../bind/binder.js";
import { memberOfModule, queryAt } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { flow } from "./flow.js";

/** The name under which a file exports what it returns. */
export const RETURNED = "<return>";
/** The mode of the module node that is the import's reference, as opposed to its value. */
export const FILE_MODE = "file";

export const policy: Policy = { resolveModule, unknownNamesAreExternal: true, flow };

function resolveModule(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const stem = specifier.replaceAll(".", "/");
  const path = nearestFileEndingWith(binder, `${stem}.lua`, site) ?? nearestFileEndingWith(binder, `${stem}/init.lua`, site);
  const unit = path === undefined ? undefined : binder.unit(path);
  if (!unit) return FOUND_EXTERNAL;
  return mode === FILE_MODE
    ? foundType(moduleType(unit))
    : (memberOfModule(binder, unit, 0, queryAt(site, RETURNED)) ?? FOUND_UNKNOWN);
}
