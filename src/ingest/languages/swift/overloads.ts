// Matches arguments to parameters by Swift's labels, and chooses among the overloads that remain by their types.
import { type Argument, lambdaAt, type Matching } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../bind/calls.js";
import { conversionCost, Cost } from "../../bind/conversions.js";
import { expectedTypeAt } from "../../bind/expected.js";
import { apparentType } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { argumentType, type Overload } from "../../bind/overloads.js";
import { type Candidate, isSameType, staticOf, type Type } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { Flag, type NodeId, Op } from "../../facts/facts.js";
import { IMPLIED } from "../leading-dot.js";
import { detailsOf } from "./details.js";
import { TRAILING } from "./extractor.js";

interface Trial extends Overload {
  readonly wanted: readonly Type[];
  readonly costs: readonly number[];
  readonly total: number;
}

/** Labels come in the order of the parameters. A trailing closure takes the first parameter that can be a function. */
export function matchLabels(binder: Binder, decl: Decl, args: readonly Argument[]): Matching {
  binder.touch(decl);
  const all = decl.parameters;
  const canBeSkipped = (parameter: Decl): boolean => parameter.is(Flag.optional | Flag.rest);
  const takesClosure = (parameter: Decl, at: number, later: readonly Argument[]): boolean => {
    if (!canBeSkipped(parameter)) return true;
    if (all.slice(at + 1).some((other) => !canBeSkipped(other) && !later.some(({ name }) => name === labelOf(other))))
      return false;
    return (
      at === all.length - 1 ||
      parameterTypeIn(binder, { decl, bindings: undefined, self: undefined, isBound: true }, parameter).kind === "callable"
    );
  };
  let next = 0;
  const parameters = args.map(({ name, mode }, i) => {
    if (!name && !mode && all[next - 1]?.is(Flag.rest)) return all[next - 1];
    for (; next < all.length; next++) {
      if (mode === TRAILING ? takesClosure(all[next], next, args.slice(i + 1)) : labelOf(all[next]) === name) return all[next++];
      if (!canBeSkipped(all[next])) break;
    }
    return undefined;
  });
  const missing = all.filter((parameter) => !parameters.includes(parameter));
  return {
    parameters,
    fits: parameters.every(Boolean) && missing.every(canBeSkipped),
    usesRest: all.some((parameter) => parameter.is(Flag.rest)),
    usesDefaults: missing.length > 0,
  };
}

export function chooseOverload(
  binder: Binder,
  signatures: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): Overload | undefined {
  const fitting = signatures
    .map((signature) => ({ signature, matching: matchLabels(binder, signature.decl, args), fits: true, isGuess: false }))
    .filter(({ matching }) => matching.fits);
  if (fitting.length < 2) return fitting[0];
  const trials = fitting.map((overload): Trial => {
    const wanted = overload.matching.parameters.map((parameter) => parameterTypeIn(binder, overload.signature, parameter!));
    const costs = wanted.map((type, i) => argumentCost(binder, args[i], type, site));
    return { ...overload, wanted, costs, total: costs.reduce((sum, cost) => sum + cost, 0) };
  });
  // A concrete type that lacks a requirement runs the protocol's default for it.
  const isPassedOver = ({ signature: { decl, self } }: Trial): number => {
    const receiver = self && apparentType(binder, self, site);
    return Number(decl.is(Flag.abstract) && receiver?.kind === "instance" && receiver.decl.kind !== "interface");
  };
  const isAsync = site.unit.ownerOf(site.scope).is(Flag.async);
  const rank = (trial: Trial): number[] => {
    const { decl } = trial.signature;
    return [
      trial.total,
      Number(detailsOf(decl).isDisfavored ?? false),
      isPassedOver(trial),
      Number(decl.is(Flag.async) !== isAsync),
      Number(decl.typeParameters.length > 0),
      decl.parameters.length,
    ];
  };
  const compare = (a: Trial, b: Trial): number => {
    const other = rank(b);
    return rank(a).reduce((order, value, i) => order || value - other[i] || 0, 0);
  };
  trials.sort(compare);
  const tied = trials.filter((trial) => !compare(trial, trials[0]) && isSibling(trial, trials[0]));
  const [best, ...alike] = byResult(binder, tied, site);
  const rest = trials.filter((trial) => trial !== best);
  const isRival = (trial: Trial): boolean =>
    trial.total < Infinity &&
    !(trial.signature.decl.unit.isLibrary && best.signature.decl.unit.isLibrary) &&
    best.costs.some((cost, i) => cost >= Cost.possible && !isSameType(best.wanted[i], trial.wanted[i])) &&
    trial.costs.every((cost, i) => cost <= best.costs[i] || best.costs[i] >= Cost.possible) &&
    (isSibling(trial, best) || trial.signature.decl.overload !== best.signature.decl.overload);
  return {
    ...best,
    isGuess: (best.total === Infinity && !best.signature.decl.unit.isAbridged) || alike.length > 0 || rest.some(isRival),
  };
}

/** Overloads of one type, and not an override with what it hides. */
function isSibling(a: Trial, b: Trial): boolean {
  return a.signature.decl.owner.name === b.signature.decl.owner.name;
}

/**
 * Of overloads that fit the arguments equally, those whose result the code around the call may want. More than one
 * differ in what is not tracked, such as optionals and constraints.
 */
function byResult(binder: Binder, tied: readonly Trial[], site: Site): readonly Trial[] {
  const { decl } = tied[0].signature;
  // A requirement stands for its defaults.
  const alike = tied.filter(
    ({ signature }) => signature.decl.is(Flag.abstract) === decl.is(Flag.abstract) && !signature.decl.unit.isLibrary,
  );
  if (alike.length < 2 || decl.unit.isLibrary) return [tied[0]];
  const expected = expectedTypeAt(binder, site.unit, site.node);
  const costs = alike.map(({ signature }) => conversionCost(binder, resultTypeOf(binder, signature), expected, site));
  return alike.filter((_, i) => costs[i] === Math.min(...costs));
}

/** The `a` of `.a(1).b`. */
function nameAfterLeadingDot(unit: Unit, chain: NodeId): string {
  for (let node = chain, name = ""; ;) {
    const op = unit.op(node);
    if (op === Op.call) node = unit.a(node);
    else if (op === Op.member) [name, node] = [unit.name(node), unit.b(node)];
    else if (op !== Op.custom) return "";
    else if (unit.name(node) === IMPLIED) return name;
    else [name, node] = [unit.name(node), unit.list(unit.b(node))[0]];
  }
}

function argumentCost(binder: Binder, argument: Argument, wanted: Type, site: Site): number {
  const { unit } = site;
  const closure = lambdaAt(unit, argument.node);
  if (closure) {
    if (wanted.kind === "callable") {
      const { decl } = wanted.signatures[0];
      binder.touch(decl);
      // Another number may still fit: a closure can take a tuple apart.
      return decl.parameters.length === closure.parameters.length ? Cost.exact : Cost.structural;
    }
    return wanted.kind === "instance" ? Infinity : Cost.possible;
  }
  const dotted = nameAfterLeadingDot(unit, argument.node);
  if (dotted === "init") return Cost.unknown;
  // A leading dot fits the types that have such a member.
  if (dotted) return memberNamed(binder, staticOf(wanted), dotted, site).candidates.length ? Cost.exact : Cost.unknown;
  const given = argumentType(binder, argument, site);
  const isLiteral = given.kind === "instance" && given.literal !== "";
  const cost = conversionCost(binder, given, wanted, site);
  // Any type may declare that it can be written as a literal.
  return cost === Infinity && (isLiteral || unit.op(argument.node) === Op.builtin) ? Cost.unknown + 1 : cost;
}

function labelOf(parameter: Decl): string {
  return detailsOf(parameter).label ?? "";
}
