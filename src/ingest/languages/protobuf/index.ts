// Protocol buffers: https://protobuf.dev/reference/protobuf/proto3-spec/
import type { Binder } from "../../bind/binder.js";
import type { Language } from "../../bind/language.js";
import { lookUpLexically, memberOfNamespace, nearestFirst, type Query } from "../../bind/names.js";
import { nearestFileEndingWith } from "../../bind/nearby-file.js";
import type { Policy } from "../../bind/policy.js";
import { importedUnits } from "../../bind/sight.js";
import { type Found, FOUND_EXTERNAL, foundType, moduleType } from "../../bind/types.js";
import { proseConventions } from "../text/usage.js";
import { lowerDefinitions } from "./definitions.js";
import { FAMILY } from "./methods.js";

/** A name is looked for in each package around the file's own, from the inside out. */
function lookUpName(binder: Binder, query: Query): Found | undefined {
  let found = lookUpLexically(binder, query);
  const steps = query.unit.scopes[0].namespace?.split(".") ?? [];
  while (!found && steps.pop()) found = memberOfNamespace(binder, steps.join("."), query);
  return found;
}

const policy: Policy = {
  membersInScope: "everywhere",
  unknownNamesAreExternal: true,
  lookUpName,
  resolveModule(binder, specifier, site) {
    const path = nearestFileEndingWith(binder, specifier, site);
    const unit = path === undefined ? undefined : binder.unit(path);
    return unit ? foundType(moduleType(unit)) : FOUND_EXTERNAL;
  },
  chooseGlobals(binder, decls, site) {
    const imported = decls.length > 1 ? decls.filter(({ unit }) => importedUnits(binder, site.unit).has(unit)) : [];
    return nearestFirst(imported.length ? imported : decls, site);
  },
};

export const languages: readonly Language[] = [
  { name: "protobuf", family: FAMILY, extensions: [".proto"], extract: lowerDefinitions, policy, conventions: proseConventions },
];
