// Scala's rules of binding.
import type { Argument } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { type CallChoice, chooseCall, standardResult } from "../../bind/calls.js";
import { Cost, conversionCost, standardCost } from "../../bind/conversions.js";
import { builtinType } from "../../bind/declarations.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { nearestFirst } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";

import { type Candidate, type Found, type Type, widen } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { calledBy } from "../jvm/callees.js";
import { addUnnamedCalls, evaluateShared, OPERATOR } from "../jvm/operators.js";
import { overridesOnJvm } from "../jvm/overrides.js";
import { boxed, isNumber, libraryResult, OBJECT, sharedCost, sharedExpectedType, stubName } from "../jvm/types.js";
import { asScalaArray, inSameCollection, withAddedElements } from "./collections.js";
import { detailsOf } from "./details.js";
import { chooseConverting } from "./implicits.js";
import { Custom } from "./marks.js";
import { extractorAt, partOf, subjectOf } from "./matching.js";
import { bareResult, lookUpMember, lookUpName } from "./names.js";

/** Each widens to those after it. */
const NUMBERS = ["Byte", "Short", "Integer", "Long", "Float", "Double"];

export const policy: Policy = {
  lookUpName,
  chooseGlobals,
  builtins: { root: OBJECT },
  inheritsOverloads: true,
  // An import in a class's body is no member of it.
  seesMember: (_binder, member, { unit }) =>
    member.kind === "alias" ? !member.is(Flag.sequential) : !member.is(Flag.private) || member.unit === unit,
  lookUpMember,
  evaluate,
  apply: (binder, generic, args) => (generic.isCalled ? bareResult(binder, generic.candidates[0], args) : undefined),
  restType: (binder, element, parameter) => builtinType(binder, "scala.Seq", [element], parameter.site),
  expectedType: sharedExpectedType,
  callMember: "apply",
  hasFunctionalInterfaces: true,
  overloads: "best",
  conversionCost: scalaCost,
  signaturesFor: (binder, signatures, _args, site) => (continuesCall(binder, site) ? [] : signatures),
  chooseOverload: chooseConverting,
  callResult,
  overrides,
  moreReferences: addUnnamedCalls,
};

/** Each build module, platform or version of Scala may declare a name again. The nearest is meant. */
function chooseGlobals(_binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  const ordered = nearestFirst(decls, site);
  const isRepeat = (decl: Decl, earlier: Decl): boolean =>
    earlier.unit !== decl.unit && decl.kind !== "wildcard" && (earlier.meaning & decl.meaning) !== 0;
  return ordered.filter((decl, i) => !ordered.slice(0, i).some((earlier) => isRepeat(decl, earlier)));
}

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  switch (operator) {
    case Custom.subject:
      return subjectOf(binder, unit.decl(unit.a(operands[0])));
    case Custom.extractor:
      return extractorAt(binder, operands[0], site);
    case Custom.part:
      return partOf(binder, operands, unit.string(unit.c(site.node)), site);
    case OPERATOR:
      return primitiveResult(binder, operands[0], site) ?? typeOf(binder, unit, operands[0]);
    default:
      return evaluateShared(binder, operator, operands, site);
  }
}

/** An operator of a number, a Boolean or a string gives one of the same, or the wider of two numbers. */
function primitiveResult(binder: Binder, call: NodeId, site: Site): Type | undefined {
  const { unit } = site;
  const [left, right] = [unit.b(unit.a(call)), unit.list(unit.b(call))[0] ?? 0].map((node) =>
    boxed(binder, typeOf(binder, unit, node), site),
  );
  if (!isNumber(left) && !/^(?:String|Boolean)$/.test(stubName(left))) return undefined;
  return widen(isNumber(left) && NUMBERS.indexOf(stubName(right)) > NUMBERS.indexOf(stubName(left)) ? right : left);
}

function scalaCost(binder: Binder, from: Type, to: Type, site: Site, argument?: Argument, parameter?: Decl): number {
  const made = stubName(from) === "Same" ? calledBy(binder, argument, site) : undefined;
  const [source, target] = [
    made ? inSameCollection(binder, from, made) : asScalaArray(binder, from, site),
    asScalaArray(binder, to, site),
  ];
  if (source !== from || target !== to) return conversionCost(binder, source, target, site);
  const widening = isNumber(from) && isNumber(to) ? NUMBERS.indexOf(stubName(to)) - NUMBERS.indexOf(stubName(from)) : 0;
  if (widening > 0) return Cost.null + widening;
  return sharedCost(binder, from, to, site, parameter) ?? standardCost(binder, from, to, site);
}

function callResult(binder: Binder, choice: CallChoice, site: Site): Type | undefined {
  const { signature, callee } = choice;
  if (signature)
    return withAddedElements(binder, inSameCollection(binder, standardResult(binder, choice, site), signature), choice, site);
  return continuesCall(binder, site) ? callee : libraryResult(binder, choice, site);
}

/** Whether a call only hands over implicit arguments, and so applies nothing to the result. */
function continuesCall(binder: Binder, { unit, node }: Site): boolean {
  const callee = unit.a(node);
  const found = unit.op(callee) === Op.call ? undefined : resolve(binder, unit, callee);
  const earlier = found ? found.isCalled && found.candidates[0] : chooseCall(binder, unit, callee).signature;
  return (earlier && detailsOf(earlier.decl).hasMoreLists) ?? false;
}

/** A value, a method without parameters and one with an empty list all override each other. */
function overrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  binder.touch(base);
  if (member.parameters.length || base.parameters.length) return overridesOnJvm(binder, member, inherited);
  return !base.is(Flag.private | Flag.static) && !isTypeLike(base) && !member.is(Flag.private);
}
