// C#'s rules of binding.
import type { Binder } from "../../../bind/binder.js";
import type { CallChoice } from "../../../bind/calls.js";
import { builtinType, standardTypeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import type { Policy } from "../../../bind/policy.js";
import { instance, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Op } from "../../../facts/facts.js";
import { librariesFor } from "../projects/environments.js";
import { ARRAY, INVOKE, Literal, OBJECT, STRING } from "../vocabulary.js";
import { csharpConversionCost } from "./conversions.js";
import { lambdaResult } from "./delegates.js";
import { evaluate, expectedType } from "./evaluate.js";
import { addImpliedReferences } from "./implied-references.js";
import { addInheritedImplementations } from "./inherited-implementations.js";
import { libraryOwners } from "./library-owners.js";
import { impliedNamespaces, lookUpMember, lookUpName, missingMember, wildcardTakes } from "./lookup.js";
import { agreedParameterType, signaturesFor } from "./overloads.js";
import { overrides } from "./overrides.js";
import { standardNameOf } from "./standard-types.js";
import { chooseGlobals, seesExtensionMethod, seesMember } from "./visibility.js";

export const policy: Policy = {
  membersInScope: "everywhere",
  unknownNamesAreExternal: true,
  lookUpName,
  impliedNamespaces,
  wildcardTakes,
  chooseGlobals,
  libraries: librariesFor,
  mainDeclaration: (_binder, decl) => (decl.name === INVOKE && decl.owner.kind === "type" ? decl.owner : undefined),
  builtins: { root: OBJECT },
  inheritsOverloads: true,
  seesMember,
  lookUpMember,
  missingMember,
  seesExtensionMethod,
  evaluate,
  typeOfDecl,
  restType,
  expectedType,
  callMember: INVOKE,
  overloads: "best",
  conversionCost: csharpConversionCost,
  signaturesFor,
  callResult,
  overrides,
  libraryOwners,
  moreReferences(binder, unit, out) {
    addImpliedReferences(binder, unit, out);
    addInheritedImplementations(binder, unit, out);
  },
};

function typeOfDecl(binder: Binder, decl: Decl): Type | undefined {
  if (decl.kind === "lambda") return lambdaResult(binder, decl);
  if (decl.kind === "parameter" && !decl.type) return agreedParameterType(binder, decl);
  if (decl.kind !== "constant") return undefined;
  // An `int` constant converts to the narrower types that hold its value.
  const type = standardTypeOfDecl(binder, decl);
  if (type.kind !== "instance" || standardNameOf(type) !== "Int32") return type;
  const value = typeOf(binder, decl.unit, decl.value);
  return instance(type.decl, [], undefined, (value.kind === "instance" && value.literal) || Literal.someConstant);
}

/** Whatever its receiver is, `ToString` gives a string. */
function callResult(binder: Binder, { signature }: CallChoice, site: Site): Type | undefined {
  const { unit, node } = site;
  const isToString = !signature && unit.op(unit.a(node)) === Op.member && unit.name(unit.a(node)) === "ToString";
  return isToString ? builtinType(binder, STRING, [], site) : undefined;
}

/** The collection that a `params` parameter is written as, which its overload tag records too. */
function restType(binder: Binder, element: Type, parameter: Decl): Type {
  const written = typeOf(binder, parameter.unit, parameter.value);
  if (written.kind !== "instance") return builtinType(binder, ARRAY, [element], parameter.site);
  return written.args.length === 1 ? instance(written.decl, [element]) : written;
}
