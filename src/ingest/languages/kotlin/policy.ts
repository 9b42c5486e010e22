// Kotlin's rules of binding.
import { type Argument, openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn, resultTypeOf, signatureWantedBy, standardResult } from "../../bind/calls.js";
import { Cost, conversionCost, standardCost } from "../../bind/conversions.js";
import { resolve, typeOf, typesOf } from "../../bind/evaluate.js";
import { expectedTypeAt } from "../../bind/expected.js";
import { apparentType, hierarchyOf } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { nearestFirst } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";

import { type Candidate, type Found, FOUND_UNKNOWN, instance, intersection, type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isFunctionLike, Meaning, type NodeId } from "../../facts/facts.js";
import { policy as java } from "../java/policy.js";
import { calledBy } from "../jvm/callees.js";
import { addUnnamedCalls, evaluateShared } from "../jvm/operators.js";
import { overridesOnJvm } from "../jvm/overrides.js";
import { componentOf, libraryResult, OBJECT, sharedCost, sharedExpectedType, stubName, throughReceiver } from "../jvm/types.js";
import { detailsOf } from "./details.js";
import { THIS } from "./marks.js";
import { lookUpMember, lookUpName } from "./names.js";
import { addActuals } from "./platforms.js";
import { implicitReceivers, isExtension } from "./scopes.js";

export const policy: Policy = {
  lookUpName,
  chooseGlobals,
  builtins: { root: OBJECT },
  inheritsOverloads: true,
  seesMember: (_binder, member, query) => !member.is(Flag.private) || member.unit === query.unit,
  lookUpMember,
  evaluate,
  elementOf,
  restType: java.restType,
  expectedType: sharedExpectedType,
  callMember: "invoke",
  hasFunctionalInterfaces: true,
  overloads: "best",
  conversionCost: kotlinCost,
  callResult: (binder, choice, site) =>
    choice.signature ? inSequence(standardResult(binder, choice, site), choice.signature) : libraryResult(binder, choice, site),
  overrides,
  moreReferences(binder, unit, out) {
    addUnnamedCalls(binder, unit, out);
    addActuals(binder, unit, out);
  },
};

/** Each platform and build module may declare a name again. The nearest is meant, and of equally near ones the `expect`. */
function chooseGlobals(_binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  if (decls.length < 2) return decls;
  // The workspace may be the very library that a stub stands for.
  const own = decls.some(({ unit }) => !unit.isLibrary) ? decls.filter(({ unit }) => !unit.isLibrary) : decls;
  const ordered = nearestFirst(
    own.toSorted((a, b) => Number(!detailsOf(a).isExpected) - Number(!detailsOf(b).isExpected)),
    site,
  );
  const isRepeat = (decl: Decl, earlier: Decl): boolean =>
    earlier.unit !== decl.unit &&
    earlier.overload === decl.overload &&
    earlier.meaning === decl.meaning &&
    !decl.is(Flag.partial);
  return ordered.filter(
    (decl, i) =>
      (decl.is(Flag.extensionMethod) && !detailsOf(decl).isExpected) ||
      !ordered.slice(0, i).some((earlier) => isRepeat(decl, earlier)),
  );
}

/** A sequence borrows the stubs of an iterable's operations, but stays a sequence until it is converted. */
function inSequence(result: Type, { decl, self }: Candidate): Type {
  const isLazy =
    decl.unit.isStandard && !decl.name.startsWith("to") && self?.kind === "instance" && stubName(self) === "Sequence";
  return isLazy && result.kind === "instance" && stubName(result) === "List" ? instance(self.decl, result.args) : result;
}

function kotlinCost(binder: Binder, given: Type, to: Type, site: Site, argument?: Argument, parameter?: Decl): number {
  const made = stubName(given) === "List" ? calledBy(binder, argument, site) : undefined;
  const from = made ? inSequence(given, made) : given;
  const wanted =
    from.kind === "callable" && from.signatures[0] && detailsOf(from.signatures[0].decl).takesAnyArity
      ? signatureWantedBy(binder, to, site)
      : undefined;
  if (wanted && openParameters(wanted).length > 1) return Infinity;
  const cost = sharedCost(binder, from, to, site, parameter) ?? standardCost(binder, from, to, site);
  if (cost < Infinity || to.kind !== "instance") return cost;
  // An `expect` class and its `actual` are one type.
  const source = apparentType(binder, from, site);
  if (source.kind === "external") return detailsOf(to.decl).isExpected ? Cost.possible : cost;
  const isSame = ({ decl }: { decl: Decl }): boolean =>
    decl !== to.decl && decl.name === to.decl.name && [decl, to.decl].some((type) => detailsOf(type).isExpected);
  return source.kind === "instance" && hierarchyOf(binder, source.decl).ancestors.some(isSame) ? 1 : cost;
}

function overrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  if (member.is(Flag.extensionMethod) !== base.is(Flag.extensionMethod)) return false;
  // A parameter's type may be the `expect` one in the base and the `actual` one here.
  const isSpelledAlike = member.overload !== "" && member.overload === base.overload && !base.is(Flag.private | Flag.static);
  return overridesOnJvm(binder, member, inherited) || isSpelledAlike;
}

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  switch (operator) {
    case THIS:
      return thisAt(binder, unit.string(unit.c(site.node)), site);
    case "smart cast": {
      const [own, tested] = typesOf(binder, unit, operands);
      return conversionCost(binder, own, tested, site) < Cost.null ? own : intersection([tested, own]);
    }
    case "function": {
      const type = typeOf(binder, unit, operands[0]);
      return type.kind === "callable" ? type : UNKNOWN;
    }
    case "reference":
      return referredFunction(binder, resolve(binder, unit, operands[0]), operands[1], site);
    default:
      return evaluateShared(binder, operator, operands, site);
  }
}

function thisAt(binder: Binder, label: string, site: Site): Type {
  // Few of the lambdas that go to an unknown function have a receiver.
  for (const receiver of implicitReceivers(binder, site))
    if (label ? receiver.label === label : receiver.type.kind !== "unknown") return receiver.type;
  return UNKNOWN;
}

/** The overload that fits the function type which the reference is passed as. */
function referredFunction(binder: Binder, found: Found, value: NodeId, site: Site): Found {
  const overloads = found.candidates.filter(({ decl }) => isFunctionLike(decl));
  if (overloads.every(({ decl }) => decl.overload === overloads[0].decl.overload)) return found;
  const wanted = signatureWantedBy(binder, expectedTypeAt(binder, site.unit, value), site);
  if (!wanted) return FOUND_UNKNOWN;
  const fits = (overload: Candidate): boolean => {
    const parameters = openParameters(overload);
    const given = openParameters(wanted).slice(overload.isBound || !overload.decl.isMember ? 0 : 1);
    const takes = (parameter: Decl, i: number): boolean =>
      conversionCost(binder, parameterTypeIn(binder, wanted, given[i]), parameterTypeIn(binder, overload, parameter), site) <
      Infinity;
    return parameters.length === given.length && parameters.every(takes);
  };
  const fitting = overloads.filter(fits);
  return fitting.length === 1 ? { candidates: fitting } : FOUND_UNKNOWN;
}

function elementOf(binder: Binder, type: Type, index: number, site: Site): Type | undefined {
  const [written] = memberNamed(binder, type, `component${index + 1}`, site, Meaning.method).candidates;
  if (written) return resultTypeOf(binder, isExtension(written) ? throughReceiver(binder, written, type, site, false) : written);
  const apparent = apparentType(binder, type, site);
  return apparent.kind === "instance" ? componentOf(binder, apparent, index, site) : undefined;
}
