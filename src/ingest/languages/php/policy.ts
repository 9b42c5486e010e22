// PHP's rules of binding.
import type { Binder } from "../../bind/binder.js";
import { builtinType, standardApply } from "../../bind/declarations.js";
import { unwrap } from "../../bind/evaluate.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { lookUpLexically, nearestFirst, type Query } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import { projectRootOf, repositoryOf } from "../../bind/sight.js";
import { givenType } from "../../bind/templates/given.js";
import { type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, foundType, moduleType, NULL } from "../../bind/types.js";
import type { Site, Unit } from "../../bind/unit.js";
import { Meaning } from "../../facts/facts.js";
import { flow } from "./flow.js";
import { refinedType } from "./laravel/refined-types.js";
import { callResult } from "./laravel/results.js";
import { heldBy } from "./library-types.js";
import { lookUpMember } from "./members.js";
import { ARRAY } from "./types.js";
import { isTemplate } from "./usage.js";

const GIVEN_BY_BLADE = /^\$(?:errors|loop|slot|attributes|paginator|__env)$/;

export const policy: Policy = {
  resolveModule,
  unknownNamesAreExternal: true,
  // A variable that nothing assigns comes from outside the function, and is nobody's symbol.
  lookUpName: (binder, query) =>
    query.name[0] === "$" ? (lookUpLexically(binder, query) ?? givenVariable(binder, query)) : undefined,
  lookUpMember,
  chooseGlobals: (_binder, decls, site) => nearestFirst(decls, site).slice(0, 1),
  elementOf: (binder, type, _index, site) => unwrap(binder, type, builtinType(binder, ARRAY, [], site), 0, false, site),
  restType: (binder, element, parameter) => builtinType(binder, ARRAY, [element], parameter.site),
  typeOfDecl: refinedType,
  // The stubs of collections and paginators leave out the type of the keys, which is written first.
  apply: (binder, generic, args) =>
    args.length > 1 &&
    generic.candidates[0]?.decl.unit.isStandard &&
    /(?:Collection|Paginator)$/.test(generic.candidates[0].decl.name)
      ? standardApply(binder, generic, args.slice(1), Meaning.type)
      : undefined,
  callResult,
  callMember: "__invoke",
  inheritsConstructors: true,
  flow,
};

function givenVariable(binder: Binder, query: Query): Found {
  if (!isTemplate(query.unit.path)) return foundType(NULL);
  const type = givenType(binder, query.unit.decl(0), query.name.slice(1));
  return type ? heldBy(binder, type, query) : GIVEN_BY_BLADE.test(query.name) ? FOUND_EXTERNAL : foundType(NULL);
}

function resolveModule(binder: Binder, specifier: string, site: Site): Found {
  const under = (folder: string): Unit | undefined => binder.unit(joinPath(folder, specifier));
  const unit =
    under(folderOf(site.unit.path)) ?? under(projectRootOf(binder, site.unit)) ?? under(repositoryOf(binder, site.unit));
  return unit ? foundType(moduleType(unit)) : specifier.includes("vendor/") ? FOUND_EXTERNAL : FOUND_UNKNOWN;
}
