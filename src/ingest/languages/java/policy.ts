// Java's rules of binding.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { calleeOf, constructorsOf, parameterTypeIn, signatureWantedBy } from "../../bind/calls.js";
import { conversionCost } from "../../bind/conversions.js";
import { builtinType, selfTypeIn, typeOfFound } from "../../bind/declarations.js";
import { resolve, typeOf, typesOf } from "../../bind/evaluate.js";
import { expectedTypeAt } from "../../bind/expected.js";
import { apparentType, viewAs } from "../../bind/hierarchy.js";
import { isInstalled } from "../../bind/installed.js";
import { memberNamed, memberOfType, standardMember } from "../../bind/members.js";
import { lookUpName, nearestFirst, type Query, queryAt } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import {
  type Candidate,
  candidate,
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  instance,
  instanceOf,
  isSettled,
  staticOf,
  superType,
  type Type,
  UNKNOWN,
} from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { classBehind } from "../jvm/constructor-calls.js";
import { compiledMember } from "../jvm/objects.js";
import { overridesOnJvm } from "../jvm/overrides.js";
import { arithmeticResult, javaConversionCost } from "./conversions.js";
import { detailsOf } from "./details.js";
import { ARRAY } from "../jvm/primitives.js";

const OBJECT = "java.lang.Object";

export const policy: Policy = {
  membersInScope: "everywhere",
  unknownNamesAreExternal: true,
  // Two build modules may each have a class of one name. Other languages of the family have overloaded functions here.
  chooseGlobals: (_binder, decls, site) => nearestFirst(decls, site).filter((decl, i) => i === 0 || decl.kind === "function"),
  builtins: { root: OBJECT },
  inheritsOverloads: true,
  lookUpMember,
  evaluate,
  restType: (binder, element, parameter) => builtinType(binder, ARRAY, [element], parameter.site),
  hasFunctionalInterfaces: true,
  overloads: "best",
  restIsLastResort: true,
  passesArrayAsRest: true,
  conversionCost: javaConversionCost,
  overrides: overridesOnJvm,
  // The getter of another language's property is called, and gives what the property holds.
  callResult: (binder, { callee }, { unit, node }) =>
    calleeOf(binder, unit, node)[0]?.decl.kind === "property" ? callee : undefined,
};

function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  const found = standardMember(binder, receiver, query);
  if (isSettled(found)) return found;
  // Whatever a library's object is, it is an Object, and so is a value of an unbounded type parameter.
  const isObject = receiver.kind === "external" || (receiver.kind === "parameter" && found.type?.kind === "unknown");
  const inherited = isObject
    ? memberOfType(binder, builtinType(binder, OBJECT, [], query), query, { self: receiver, isStatic: false })
    : undefined;
  return isSettled(inherited) ? inherited : (compiledMember(binder, receiver, query) ?? found);
}

function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  if (operator === "method reference") return referredMethod(binder, operands[0], site);
  const types = typesOf(binder, unit, operands);
  switch (operator) {
    case "arithmetic":
      return arithmeticResult(binder, types, site);
    case "component":
      return componentOf(binder, types[0], types[1], Number(unit.string(unit.c(site.node))), site);
    case "class":
      return classBehind(binder, types[0], site);
    case "constructors": {
      const made = instanceOf(types[0]);
      return made.kind === "instance"
        ? { candidates: constructorsOf(binder, made, site).concat(candidate(made.decl)), type: types[0] }
        : made;
    }
    case "qualified super": {
      const named = instanceOf(types[0]);
      return named.kind === "instance" && named.decl.kind !== "interface" ? superType(named, false) : named;
    }
    default: {
      // A case of a switch on an enum names its constant without the enum.
      const name = unit.string(unit.c(site.node));
      const subject = apparentType(binder, types[0], site);
      if (subject.kind === "instance" && subject.decl.kind === "enum") return memberNamed(binder, staticOf(subject), name, site);
      const found = lookUpName(binder, queryAt(site, name));
      return isSettled(found) || subject.kind !== "unknown" ? found : FOUND_UNKNOWN;
    }
  }
}

/** The type of a record's component in a pattern. Type arguments that the pattern leaves out come from what is matched. */
function componentOf(binder: Binder, record: Type, subject: Type, index: number, site: Site): Type {
  if (record.kind !== "instance") return record;
  const name = detailsOf(record.decl).components?.split(" ")[index];
  if (!name) return UNKNOWN;
  let matched = record;
  if (!record.args.length && subject.kind === "instance") {
    const passedUp = viewAs(binder, selfTypeIn(binder, record.decl), subject.decl, site)?.args ?? [];
    const argumentFor = (parameter: Decl): Type =>
      subject.args[passedUp.findIndex((type) => type.kind === "parameter" && type.decl === parameter)] ?? UNKNOWN;
    matched = instance(record.decl, record.decl.typeParameters.map(argumentFor));
  }
  return typeOfFound(binder, memberNamed(binder, matched, name, site), Meaning.value);
}

/** The overload that fits the functional interface which the reference is passed as. */
function referredMethod(binder: Binder, methods: NodeId, site: Site): Found {
  const { unit } = site;
  const found = resolve(binder, unit, methods);
  const overloads = found.candidates.filter(
    ({ decl }) => decl.kind === "method" || (decl.kind === "constructor" && decl.symbol >= 0),
  );
  if (overloads.every(({ decl }) => decl.overload === overloads[0].decl.overload))
    return overloads.length ? { candidates: overloads } : found;
  const wanted = signatureWantedBy(binder, expectedTypeAt(binder, unit, methods), site);
  const untold = overloads.every(({ decl }) => isInstalled(decl.unit)) ? FOUND_EXTERNAL : FOUND_UNKNOWN;
  if (!wanted) return untold;
  const given = openParameters(wanted).map((parameter) => parameterTypeIn(binder, wanted, parameter));
  const isThroughType = overloads[0].decl.kind === "method" && typeOf(binder, unit, unit.b(methods)).kind === "static";
  const costOf = (method: Candidate): number => {
    const passed = isThroughType && !method.decl.is(Flag.static) ? given.slice(1) : given;
    const parameters = openParameters(method);
    if (parameters.length !== passed.length) return Infinity;
    return parameters.reduce(
      (sum, parameter, i) => sum + conversionCost(binder, passed[i], parameterTypeIn(binder, method, parameter), site),
      0,
    );
  };
  const [best, next] = overloads.map((method) => ({ method, cost: costOf(method) })).sort((a, b) => a.cost - b.cost || 0);
  return best.cost < next.cost || (best.cost < Infinity && best.method.decl.overload === next.method.decl.overload)
    ? { candidates: [best.method] }
    : untold;
}
