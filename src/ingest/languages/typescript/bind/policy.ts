// How TypeScript and JavaScript bind, where that differs from the shared rules.
import { builtinType } from "../../../bind/declarations.js";
import type { Policy } from "../../../bind/policy.js";
import { Hidden } from "../conventions.js";
import { costOf } from "./assignability.js";
import { flow } from "./flow.js";
import { chooseGlobals, lookUpName } from "./globals.js";
import { expectedType, typeOfDecl } from "./inferred.js";
import { lookUpMember, missingMember } from "./members.js";
import { resolveModule, wildcardTakes } from "./modules.js";
import { elementOf, evaluate } from "./operators.js";
import { linkToTypings } from "./typings.js";

export const policy: Policy = {
  resolveModule,
  unknownNamesAreExternal: true,
  lookUpName,
  // A library's default export is, for all that can be told, the module itself.
  fullName: (written) => written.replace(/^node:|\.default$/g, ""),
  chooseGlobals,
  wildcardTakes,
  builtins: { root: "Object", tuple: "Array", callable: "Function", static: "Function" },
  separatesStatics: true,
  hasExtensions: true,
  lookUpMember,
  missingMember,
  evaluate,
  typeOfDecl,
  elementOf: (binder, type, _index, site) => elementOf(binder, type, site),
  restType: (binder, element, parameter) => builtinType(binder, "Array", [element], parameter.site),
  expectedType,
  isStructural: true,
  callMember: Hidden.call,
  constructMember: Hidden.construct,
  inheritsConstructors: true,
  conversionCost: costOf,
  flow,
  moreReferences: linkToTypings,
};
