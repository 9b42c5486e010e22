// Narrows the methods that a call chooses among to those that C# would compare, with their type arguments inferred.
import { type Argument, argumentsOf, lambdaAt, matchArguments, needsContext } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { constructorsOf, parameterTypeIn, resultTypeOf, signaturesOf, signatureWantedBy } from "../../../bind/calls.js";
import { Cost } from "../../../bind/conversions.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { Inference } from "../../../bind/inference.js";
import { chooseOverload } from "../../../bind/overloads.js";
import { bind, boundTo, mentions, substitute } from "../../../bind/substitute.js";
import { type Candidate, EXTERNAL, isSameType, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, type NodeId, Op } from "../../../facts/facts.js";
import { isTargetTyped, ownTypeOf } from "./arguments.js";
import { Conversions } from "./conversions.js";
import { lambdaCost, parameterTypes } from "./delegates.js";
import { byLevel } from "./overrides.js";
import { commonType, elementOf } from "./sequences.js";
import { standardNameOf } from "./standard-types.js";
import { isSwitchedOff } from "./visibility.js";

export function signaturesFor(
  binder: Binder,
  all: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): readonly Candidate[] {
  let rivals = rivalsOf(binder, all, args, site);
  // Where the rivals agree on a lambda's parameters, its body can be read, and what that gives decides.
  args.forEach(({ node }, i) => {
    const lambda = lambdaAt(site.unit, node);
    if (rivals.length < 2 || !lambda || !needsContext(site.unit, node)) return;
    if (!lambda.parameters.every((parameter) => agreedParameterType(binder, parameter))) return;
    const costs = rivals.map((rival) => {
      const wanted = delegateFor(binder, rival, args, i, site);
      return wanted ? lambdaCost(new Conversions(binder, site, rival.decl), lambda, wanted, true) : Cost.unknown;
    });
    const least = Math.min(...costs);
    if (least < Cost.possible) rivals = rivals.filter((_, rival) => costs[rival] === least);
  });
  return rivals;
}

/** The type of a lambda's parameter, if it is the same whichever of several overloads is chosen. */
export function agreedParameterType(binder: Binder, parameter: Decl): Type | undefined {
  const { unit, owner: lambda } = parameter;
  const node = unit.nodeOf(lambda);
  let call = unit.userOf(node);
  if (typeof call === "number" && unit.op(call) === Op.argument) call = unit.userOf(call);
  if (typeof call !== "number" || (unit.op(call) !== Op.call && unit.op(call) !== Op.new) || !unit.a(call)) return undefined;
  const site = unit.site(call);
  const args = argumentsOf(unit, call);
  const index = args.findIndex((argument) => argument.node === node);
  if (index < 0) return undefined;
  const callee = typeOf(binder, unit, unit.a(call));
  const all = unit.op(call) === Op.new ? constructorsOf(binder, callee, site) : signaturesOf(binder, callee, site);
  const rivals = all.length > 1 ? rivalsOf(binder, all, args, site) : [];
  if (rivals.length < 2) return undefined;
  const types = rivals.map((rival) => {
    const wanted = delegateFor(binder, rival, args, index, site);
    const type = (wanted && parameterTypes(binder, wanted)[lambda.parameters.indexOf(parameter)]) ?? UNKNOWN;
    return mentions(type, (open) => open.owner === rival.decl && !boundTo(rival.bindings, open)) ? UNKNOWN : type;
  });
  return types.every((type) => type.kind !== "unknown" && isSameType(type, types[0])) ? types[0] : undefined;
}

function delegateFor(
  binder: Binder,
  method: Candidate,
  args: readonly Argument[],
  index: number,
  site: Site,
): Candidate | undefined {
  const parameter = matchArguments(method, args).parameters[index];
  return parameter && signatureWantedBy(binder, parameterTypeIn(binder, method, parameter), site);
}

/** A method that fits wins over all those of bases, and over extension methods from further out, even if they fit better. */
function rivalsOf(binder: Binder, all: readonly Candidate[], args: readonly Argument[], site: Site): readonly Candidate[] {
  const first = all[0]?.decl;
  if (first?.kind === "constructor") {
    const constructors = all.filter(({ decl }) => (binder.touch(decl), !isSwitchedOff(decl, site)));
    // Every struct can be made without arguments.
    if (first.owner.kind === "struct" && !args.length) return constructors.filter(({ decl }) => !decl.parameters.length);
    return fittingOf(binder, constructors, args, site) ?? constructors;
  }
  if (!first || (all.length === 1 && !first.parameters.at(-1)?.is(Flag.rest))) return all;
  const inferable = all.filter((method) => canBeInferred(binder, method, args, site));
  const levels = byLevel(binder, inferable.length ? inferable : all, site);
  const isUnknown = (argument: Argument): boolean => {
    const type = ownTypeOf(binder, site.unit, argument.node);
    return (type.kind === "unknown" && !lambdaAt(site.unit, argument.node)) || type === EXTERNAL;
  };
  for (const level of levels.length > 1 && args.some(isUnknown) ? [levels.flat()] : levels) {
    const inferred = level.flatMap((method) => withTypeArguments(binder, method, args, site) ?? []);
    // Of two that fit equally well the first is taken, and C# takes the one whose written types say more.
    const fitting = fittingOf(binder, inferred, args, site)?.sort(
      (a, b) => specificity(binder, b, args) - specificity(binder, a, args),
    );
    if (!fitting) continue;
    const isCertain = !args.some((argument) => isUnknown(argument) || isTargetTyped(site.unit, argument.node));
    return isCertain ? withBestReceivers(binder, fitting, site) : fitting;
  }
  return levels.flat();
}

function fittingOf(
  binder: Binder,
  methods: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): Candidate[] | undefined {
  const fitting = methods.filter((method) => chooseOverload(binder, [method], args, site)!.fits);
  return fitting.length ? fitting : undefined;
}

/** Whether each type parameter is written, or is in the type of a parameter whose argument has a type to infer from. */
function canBeInferred(binder: Binder, method: Candidate, args: readonly Argument[], site: Site): boolean {
  const { unit } = site;
  const { decl, bindings } = method;
  if (!decl.typeParameters.length) return true;
  const hasType = (node: NodeId): boolean =>
    unit.op(node) === Op.argument
      ? hasType(unit.a(node))
      : unit.op(node) === Op.cast
        ? unit.b(node) !== 0
        : unit.op(node) !== Op.null;
  const types = matchArguments(method, args).parameters.flatMap((parameter, i) => {
    if (!parameter || !hasType(args[i].node)) return [];
    const type = typeOfDecl(binder, parameter);
    // A lambda whose parameters have no types tells only its result.
    const wanted = lambdaAt(unit, args[i].node) && needsContext(unit, args[i].node) && signatureWantedBy(binder, type, site);
    return wanted ? resultTypeOf(binder, wanted) : type;
  });
  if (decl.receiverParameter) types.push(typeOfDecl(binder, decl.receiverParameter));
  return decl.typeParameters.every(
    (own) => boundTo(bindings, own) || types.some((type) => mentions(type, (other) => other === own)),
  );
}

/** The receiver of an extension method is an argument too. Where it alone is known to fit another better, that one wins. */
function withBestReceivers(binder: Binder, methods: Candidate[], site: Site): Candidate[] {
  if (methods.length < 2 || !methods.every(({ decl, isBound }) => isBound && decl.is(Flag.extensionMethod))) return methods;
  const wanted = methods.map((method) => parameterTypeIn(binder, method, method.decl.receiverParameter!));
  const conversions = new Conversions(binder, site);
  const converts = (from: Type, to: Type): boolean => conversions.cost(from, to, false) < Cost.possible;
  const isExact = (type: Type): boolean => conversions.identityCost(methods[0].self!, type) === Cost.exact;
  const isBetter = (a: Type, b: Type): boolean => !isExact(b) && (isExact(a) || (converts(a, b) && !converts(b, a)));
  return methods.filter((_, i) => !wanted.some((other) => isBetter(other, wanted[i])));
}

function specificity(binder: Binder, method: Candidate, args: readonly Argument[]): number {
  const size = (type: Type): number => (type.kind === "instance" ? type.args.reduce((sum, inner) => sum + size(inner), 1) : 0);
  if (!method.decl.typeParameters.length || method.decl.unit.isLibrary) return 0;
  const passed = matchArguments(method, args).parameters;
  return [method.decl.receiverParameter, ...passed].reduce((sum, own) => sum + (own ? size(typeOfDecl(binder, own)) : 0), 0);
}

/** With the type arguments that the receiver and the plain arguments give. Undefined if it cannot be called with them. */
function withTypeArguments(binder: Binder, method: Candidate, args: readonly Argument[], site: Site): Candidate | undefined {
  const { decl } = method;
  const { fits, parameters } = matchArguments(method, args);
  if (!fits || !decl.typeParameters.length) return fits ? method : undefined;
  const open = decl.typeParameters.filter((own) => !boundTo(method.bindings, own));
  const receiver = method.isBound && method.self ? decl.receiverParameter : undefined;
  const pairs: [wanted: Type, given: Type][] = receiver ? [[parameterTypeIn(binder, method, receiver), method.self!]] : [];
  args.forEach((argument, i) => {
    const given = ownTypeOf(binder, site.unit, argument.node);
    const isWhole =
      parameters[i]!.is(Flag.rest) &&
      parameters[i - 1] !== parameters[i] &&
      i === args.length - 1 &&
      standardNameOf(given) === "__Array";
    if (given.kind !== "callable" && given !== EXTERNAL)
      pairs.push([parameterTypeIn(binder, method, parameters[i]!), isWhole ? elementOf(binder, given, site) : given]);
  });
  let { bindings } = method;
  for (const own of open) {
    const bounds = pairs.flatMap(([wanted, given]) => {
      const inference = new Inference(binder, [own], site);
      inference.match(wanted, given);
      return inference.isOpen ? [] : boundTo(inference.bindings(), own)!;
    });
    const type = commonType(binder, bounds, site);
    // A library's unseen type parameter would hide what a lambda could still tell.
    if (type.kind !== "unknown" && type !== EXTERNAL) bindings = bind([own], [type], bindings);
  }
  const conversions = new Conversions(binder, site, decl);
  const breaksConstraint = (own: Decl): boolean => {
    const type = boundTo(bindings, own);
    return type !== undefined && type.kind !== "unknown" && conversions.inferredCost(type, own, bindings) === Infinity;
  };
  if (decl.typeParameters.some(breaksConstraint)) return undefined;
  return receiver && conversions.cost(method.self!, substitute(pairs[0][0], bindings), false) === Infinity
    ? undefined
    : { ...method, bindings };
}
