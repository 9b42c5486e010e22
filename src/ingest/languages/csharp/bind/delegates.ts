// Lambdas and method groups as values of delegate types.
import { openParameters } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf, signatureWantedBy } from "../../../bind/calls.js";
import { Cost } from "../../../bind/conversions.js";
import { builtinType, standardTypeOfDecl, typeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { type Callable, type Candidate, membersOfUnion, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { Literal, TASK } from "../vocabulary.js";
import { Conversions } from "./conversions.js";
import { commonType } from "./sequences.js";
import { firstArgument, standardNameOf } from "./standard-types.js";

const isVoid = (type: Type): boolean => standardNameOf(type) === "Void";

export function delegateCost(conversions: Conversions, { signatures }: Callable, to: Type): number {
  const { binder, site } = conversions;
  const wanted = signatureWantedBy(binder, to, site);
  const [{ decl }] = signatures;
  if (!wanted) {
    if (to.kind === "external") return /^I\p{Lu}\p{Ll}/u.test(to.name) ? Infinity : Cost.possible;
    const hasOwnType = decl.parameters.every((parameter) => parameter.type);
    return hasOwnType && /^(?:Object|(?:Multicast)?Delegate|(?:Lambda)?Expression)$/.test(standardNameOf(to))
      ? Cost.root
      : Infinity;
  }
  if (decl.kind === "lambda") return lambdaCost(conversions, decl, wanted);
  const given = parameterTypes(binder, wanted);
  const method =
    bestFor(binder, signatures, given, site) ?? signatures.find((other) => costOfPassing(binder, other, given, site) < Infinity);
  if (!method) return Infinity;
  const [result, wantedResult] = [method, wanted].map((signature) => resultTypeOf(binder, signature));
  if (isVoid(result) !== isVoid(wantedResult)) return Infinity;
  return method.decl.typeParameters.length ? Cost.exact : conversions.cost(result, wantedResult, false);
}

/** With `readsBody`, also by what a lambda without parameter types gives. */
export function lambdaCost(conversions: Conversions, lambda: Decl, wanted: Candidate, readsBody: boolean = false): number {
  const { binder } = conversions;
  const { takesAnyParameters, gives } = detailsOf(lambda);
  if (takesAnyParameters) return Cost.exact;
  const given = parameterTypes(binder, wanted);
  const { parameters } = lambda;
  if (parameters.length !== given.length) return Infinity;
  if (parameters.some((own, i) => own.type && conversions.identityCost(typeOfDecl(binder, own), given[i]) === Infinity))
    return Infinity;
  const result = resultTypeOf(binder, wanted);
  if (lambda.is(Flag.async)) {
    if (isVoid(result)) return gives === "value" ? Infinity : Cost.root - 1;
    if (result.kind === "instance" && !result.decl.name.endsWith("Task")) return Infinity;
    const givesValue = result.kind === "instance" && result.args.length > 0;
    if (result.kind === "instance" && gives && givesValue !== (gives === "value")) return Infinity;
  } else if (gives && isVoid(result) === (gives === "value")) return Infinity;
  if (gives === "void") return result.kind === "parameter" ? 1 : Cost.exact;
  // What the body gives may depend on the very choice that is being made.
  if (!readsBody && parameters.some((own) => !own.type)) return Cost.unknown;
  const own = typeOfDecl(binder, lambda);
  if (own.kind === "unknown") return Cost.unknown;
  if (isVoid(own) || isVoid(result)) return !isVoid(result) ? Infinity : isVoid(own) ? Cost.exact : Cost.root + 1;
  const isTask = lambda.is(Flag.async) && result.kind === "instance";
  if (isTask && !result.args.length) return firstArgument(own).kind === "unknown" ? Cost.exact : Cost.root + 1;
  if (isTask && own.kind === "instance" && !own.args.length) return Infinity;
  return isTask ? conversions.cost(firstArgument(own), result.args[0]) : conversions.cost(own, result);
}

export function lambdaResult(binder: Binder, lambda: Decl): Type {
  const { site } = lambda;
  if (lambda.type) return standardTypeOfDecl(binder, lambda);
  const returned = standardTypeOfDecl(binder, lambda);
  const written = typeOf(binder, lambda.unit, lambda.value);
  const isCollection = written.kind === "instance" && written.literal === Literal.collection;
  const value = isCollection ? written : commonType(binder, membersOfUnion(returned), site);
  if (!lambda.is(Flag.async)) return value;
  return builtinType(binder, TASK, detailsOf(lambda).gives === "void" || isVoid(value) ? [] : [value], site);
}

export function parameterTypes(binder: Binder, signature: Candidate): Type[] {
  binder.touch(signature.decl);
  return openParameters(signature).map((parameter) => parameterTypeIn(binder, signature, parameter));
}

function costOfPassing(binder: Binder, method: Candidate, given: readonly Type[], site: Site): number {
  const wanted = parameterTypes(binder, method);
  if (wanted.length !== given.length) return Infinity;
  const conversions = new Conversions(binder, site, method.decl);
  // A delegate's type parameter that is still to be inferred may become anything.
  const isOpen = (type: Type): boolean => type.kind === "parameter" && type.decl.unit.isLibrary;
  return wanted.reduce((sum, type, i) => sum + (isOpen(given[i]) ? Cost.unknown : conversions.cost(given[i], type)), 0);
}

/** The one method that takes values of these types best, if there is one. */
export function bestFor(
  binder: Binder,
  methods: readonly Candidate[],
  given: readonly Type[],
  site: Site,
): Candidate | undefined {
  const [best, next] = methods
    .map((method) => ({ method, cost: costOfPassing(binder, method, given, site) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  return best && (!next || best.cost < next.cost) ? best.method : undefined;
}
