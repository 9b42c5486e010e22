// Chooses among the signatures of a call: by the number and names of the arguments, and then by their types.
import { Flag, Op } from "../facts/facts.js";
import { SPREAD } from "../facts/nodes.js";
import { type Argument, lambdaAt, type Matching, matchArguments, needsContext } from "./arguments.js";
import type { Binder } from "./binder.js";
import { chooseCall, parameterTypeIn, standardResult } from "./calls.js";
import { Cost, conversionCost } from "./conversions.js";
import { mainDeclaration } from "./declarations.js";
import { typeOf } from "./evaluate.js";
import { bind, substitute } from "./substitute.js";
import { type Candidate, isSameType, type Type, UNKNOWN } from "./types.js";
import type { Site } from "./unit.js";

export interface Overload {
  readonly signature: Candidate;
  readonly matching: Matching;
  readonly fits: boolean;
  readonly isGuess: boolean;
}

interface Trial {
  readonly signature: Candidate;
  readonly matching: Matching;
  readonly wanted: readonly Type[];
  readonly costs: readonly number[];
  readonly total: number;
}

export function chooseOverload(
  binder: Binder,
  signatures: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): Overload | undefined {
  if (!signatures.length) return undefined;
  if (signatures.length === 1 && !site.unit.policy.seesExtensionMethod) {
    binder.touch(signatures[0].decl);
    const matching = matchArguments(signatures[0], args);
    return { signature: signatures[0], matching, fits: matching.fits, isGuess: false };
  }
  const isRedefined =
    signatures.length > 1 && site.unit.policy.overloads === "latest" && !signatures.some(({ decl }) => decl.is(Flag.prototype));
  const all = (isRedefined ? signatures.toReversed() : signatures).map(
    (signature) => (binder.touch(signature.decl), { signature, matching: matchArguments(signature, args) }),
  );
  const fitting = all.filter(({ matching }) => matching.fits);
  if (!fitting.length)
    return {
      signature: all[0].signature,
      matching: all[0].matching,
      fits: false,
      isGuess:
        all.some(({ signature }) => isOtherSymbol(binder, signature, all[0].signature)) && site.unit.policy.overloads === "best",
    };
  if (fitting.length === 1 && !site.unit.policy.seesExtensionMethod)
    return { signature: fitting[0].signature, matching: fitting[0].matching, fits: true, isGuess: false };

  const given = args.map((argument) => argumentType(binder, argument, site));
  if (site.unit.policy.overloads !== "best") {
    const first = fitting.find(({ signature, matching }) => isViable(binder, signature, matching, args, given, site));
    const { signature, matching } = first ?? fitting[0];
    return { signature, matching, fits: first !== undefined, isGuess: false };
  }
  const trials = fitting.map(({ signature, matching }) => tryOverload(binder, signature, matching, args, given, site));
  const viable = trials.filter(({ total }) => total < Infinity);
  const rivals = viable.length ? viable : trials;
  const best = rivals.reduce((best, trial) => (isBetter(binder, trial, best, site) ? trial : best));
  const isRival = (trial: Trial): boolean =>
    trial !== best &&
    (!viable.length || isUndecided(trial, best)) &&
    differ(trial, best) &&
    isOtherSymbol(binder, trial.signature, best.signature);
  return { signature: best.signature, matching: best.matching, fits: viable.length > 0, isGuess: rivals.some(isRival) };
}

/** An argument's type as far as it is known without context. */
export function argumentType(binder: Binder, { node, mode }: Argument, site: Site): Type {
  const { unit } = site;
  if (mode === SPREAD) return UNKNOWN;
  if (!needsContext(unit, node) || lambdaAt(unit, node)) return typeOf(binder, unit, node);
  return unit.op(node) === Op.call ? standardResult(binder, chooseCall(binder, unit, node), unit.site(node), 0) : UNKNOWN;
}

function isViable(
  binder: Binder,
  signature: Candidate,
  { parameters }: Matching,
  args: readonly Argument[],
  given: readonly Type[],
  site: Site,
): boolean {
  return parameters.every((parameter, i) => {
    const wanted = parameter ? parameterTypeIn(binder, signature, parameter) : UNKNOWN;
    return conversionCost(binder, given[i], wanted, site, args[i], parameter) < Infinity;
  });
}

function tryOverload(
  binder: Binder,
  signature: Candidate,
  matching: Matching,
  args: readonly Argument[],
  given: readonly Type[],
  site: Site,
): Trial {
  const wanted = matching.parameters.map((parameter) => (parameter ? parameterTypeIn(binder, signature, parameter) : UNKNOWN));
  let { usesRest } = matching;
  const costs = wanted.map((type, i) => {
    const parameter = matching.parameters[i];
    const cost = conversionCost(binder, given[i], type, site, args[i], parameter);
    // A lone last argument may be the whole array of a rest parameter.
    const isLone = parameter?.is(Flag.rest) && i === args.length - 1 && matching.parameters[i - 1] !== parameter;
    const whole = isLone ? site.unit.policy.restType?.(binder, type, parameter!) : undefined;
    const wholeCost = whole ? conversionCost(binder, given[i], whole, site, args[i], parameter) : Infinity;
    if (wholeCost >= Cost.possible || wholeCost > cost) return cost;
    usesRest = false;
    wanted[i] = whole!;
    return wholeCost;
  });
  return {
    signature,
    matching: usesRest === matching.usesRest ? matching : { ...matching, usesRest },
    wanted,
    costs,
    total: costs.reduce((sum, cost) => sum + cost, 0),
  };
}

function isBetter(binder: Binder, a: Trial, b: Trial, site: Site): boolean {
  const isCertain = ({ costs }: Trial): boolean => costs.every((cost) => cost < Cost.possible || cost === Cost.unknown);
  if (isCertain(a) !== isCertain(b)) return isCertain(a);
  if (a.matching.usesRest !== b.matching.usesRest && (site.unit.policy.restIsLastResort || a.total === b.total))
    return b.matching.usesRest;
  const isNarrower = (x: Trial, y: Trial): boolean =>
    x.wanted.every((type, i) => isSameType(type, y.wanted[i]) || conversionCost(binder, type, y.wanted[i], site) < Cost.possible);
  if (a.total !== b.total) return a.total < b.total;
  const narrower = isNarrower(a, b);
  if (narrower !== isNarrower(b, a)) return narrower;
  if (a.matching.usesDefaults !== b.matching.usesDefaults) return b.matching.usesDefaults;
  return !a.signature.decl.typeParameters.length && b.signature.decl.typeParameters.length > 0;
}

/** Whether `trial` lost only for want of knowledge: it is no worse wherever both costs are known. */
function isUndecided(trial: Trial, best: Trial): boolean {
  const isOpen = (i: number): boolean =>
    Math.max(trial.costs[i], best.costs[i]) >= Cost.possible && !isSameType(trial.wanted[i], best.wanted[i]);
  return (
    trial.costs.some((_, i) => isOpen(i) && best.costs[i] >= Cost.possible) &&
    trial.costs.every((cost, i) => cost <= best.costs[i] || (isOpen(i) && best.costs[i] >= Cost.possible))
  );
}

/** An override repeats its base's parameters, under type parameters of its own. */
function differ(a: Trial, b: Trial): boolean {
  const erased = ({ signature, wanted }: Trial): Type[] =>
    wanted.map((type) => substitute(type, bind(signature.decl.typeParameters, [])));
  const others = erased(b);
  return erased(a).some((type, i) => !isSameType(type, others[i]));
}

function isOtherSymbol(binder: Binder, a: Candidate, b: Candidate): boolean {
  const first = mainDeclaration(binder, a.decl);
  const second = mainDeclaration(binder, b.decl);
  return (first.unit !== second.unit || first.symbol !== second.symbol) && !(first.unit.isLibrary && second.unit.isLibrary);
}
