// How C++ is bound.
import type { Binder } from "../../../bind/binder.js";
import { standardApply, typeOfFound } from "../../../bind/declarations.js";
import { typeOf, typesOf } from "../../../bind/evaluate.js";
import { memberNamed } from "../../../bind/members.js";
import type { Policy } from "../../../bind/policy.js";
import { type Found, tuple, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { resolveInclude } from "../bind/includes.js";
import { definitionOf } from "../bind/names.js";
import { evaluateStorage, isPointer } from "../bind/pointers.js";
import { Custom, INTRINSIC } from "../marks.js";
import { callResult, chooseOverload } from "./calls.js";
import { chooseGlobals, lookUpMember, lookUpName } from "./names.js";
import { addUnnamedCalls, elementOfRange, evaluateConstruction, evaluateOperator, throughArrow } from "./operators.js";
import { overrides, redeclarationsOf } from "./redeclarations.js";
import { primaryOf } from "./specializations.js";
import { applyIntrinsic, applyVoid, evaluateConstant, typeOfTemplatePart } from "./templates.js";
import { plain } from "./types.js";

export const CPP_POLICY: Policy = {
  resolveModule: resolveInclude,
  membersInScope: "everywhere",
  unknownNamesAreExternal: true,
  hasExtensions: true,
  overloads: "best",
  callMember: "operator()",
  declaredOperators: new Set([Custom.arrow]),
  lookUpName,
  lookUpMember,
  chooseGlobals,
  chooseOverload,
  evaluate,
  overrides,
  typeOfDecl: typeOfTemplatePart,
  moreReferences: addUnnamedCalls,
  mainDeclaration: (binder, decl) => definitionOf(binder, decl, redeclarationsOf(binder, decl)),
  apply: (binder, { type, candidates }, args, site) => {
    if (candidates[0]?.decl.name === "void_t") return applyVoid(args);
    const primary = candidates[0] && primaryOf(binder, candidates[0].decl);
    if (primary) return standardApply(binder, primary.found, args, site.unit.meaning(site.unit.a(site.node)));
    const isIntrinsic = type?.kind === "external" && type.name.startsWith(INTRINSIC);
    return isIntrinsic ? applyIntrinsic(binder, type.name.slice(INTRINSIC.length), args, site) : undefined;
  },
  elementOf: (binder, whole, index, site) => {
    const type = plain(binder, whole, site);
    if (type.kind !== "instance") return isPointer(type) ? type.args[0] : UNKNOWN;
    const field = binder.contents(type.decl).filter((decl) => decl.kind === "field" && !decl.is(Flag.static))[index];
    return field ? typeOfFound(binder, memberNamed(binder, type, field.name, site), Meaning.value) : type.args[index];
  },
  restType: (_binder, element) => element,
  callResult,
};

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  switch (operator) {
    case Custom.arrow:
      return throughArrow(binder, typeOf(binder, unit, operands[0]), site);
    case Custom.operator:
      return evaluateOperator(binder, operands, site);
    case Custom.construct:
      return evaluateConstruction(binder, operands, site);
    case Custom.element:
      return elementOfRange(binder, typeOf(binder, unit, operands[0]), site);
    case Custom.constant:
      return evaluateConstant(unit.string(unit.c(site.node)), typesOf(binder, unit, operands));
    case Custom.list:
      return tuple(typesOf(binder, unit, operands));
    default:
      return evaluateStorage(binder, operator, operands, site);
  }
}
