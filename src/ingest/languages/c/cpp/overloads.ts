// Overload resolution. Where it hangs on something that is not known, the choice is marked as a guess, and makes no edge.
import { matchArguments } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../../bind/calls.js";
import { defaultOf, mainDeclaration, typeOfDecl } from "../../../bind/declarations.js";
import { boundTo, substitute } from "../../../bind/substitute.js";
import { type Candidate, isSameType, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { SPREAD } from "../../../facts/nodes.js";
import { isPointer } from "../bind/pointers.js";
import { activityOf, isStandInAt } from "../bind/visibility.js";
import { detailsOf } from "../details.js";
import { ARRAY } from "../marks.js";
import { conversionRank, Rank } from "./conversions.js";
import { decayed, Deduction, isMoreSpecialized, Verdict } from "./deduction.js";
import type { Operand } from "./operands.js";
import { UNSURE } from "./templates.js";
import { FAILED, isOpaque, plain } from "./types.js";

export interface Trial {
  /** With its template arguments, as far as they were deduced. */
  readonly signature: Candidate;
  readonly parameters: readonly Decl[];
  readonly variables: readonly Decl[];
  /** By argument, as declared. */
  readonly types: readonly Type[];
  readonly ranks: number[];
  /** It has a condition that could not be worked out. */
  readonly isUnsure: boolean;
}

export interface Resolution {
  readonly trial: Trial;
  readonly isGuess: boolean;
}

/** An operand that stands for any number of arguments. */
export interface Given extends Operand {
  readonly isPack?: boolean;
}

/** `receiver` is the object of a member call. Undefined if no signature takes the arguments. */
export function resolveOverload(
  binder: Binder,
  signatures: readonly Candidate[],
  given: readonly Given[],
  receiver: Partial<Operand>,
  site: Site,
): Resolution | undefined {
  let trials = signatures.flatMap((signature) => rankSignature(binder, signature, given, site) ?? []);
  const callable = trials.filter(({ signature: { decl } }) => takesReceiver(decl, receiver));
  if (callable.length) trials = callable;
  if (!trials.length) return undefined;
  const compare = (a: Trial, b: Trial): number => compareTrials(binder, a, b, given, receiver, site);
  const best = trials.reduce((best, trial) => (compare(trial, best) < 0 ? trial : best));
  const isRival = (trial: Trial): boolean =>
    trial !== best && (compare(best, trial) >= 0 || (best.isUnsure && !trial.isUnsure)) && !isSameFunction(binder, trial, best);
  return { trial: best, isGuess: trials.some(isRival) };
}

function takesReceiver(decl: Decl, { isConst, isRvalue }: Partial<Operand>): boolean {
  if (decl.kind !== "method" || decl.is(Flag.static)) return true;
  const { isConstMethod, receiverReference } = detailsOf(decl);
  return !(isConst && !isConstMethod) && !(isRvalue === false && receiverReference === "rvalue");
}

/** One function may be declared twice, or be defined for each platform. */
function isSameFunction(binder: Binder, { signature: a }: Trial, { signature: b }: Trial): boolean {
  if (a.decl.unit.isLibrary && b.decl.unit.isLibrary) return true;
  if (mainDeclaration(binder, a.decl) === mainDeclaration(binder, b.decl)) return true;
  return a.decl.overload === b.decl.overload && !a.decl.typeParameters.length && a.decl.owner.name === b.decl.owner.name;
}

/** Undefined if the signature cannot take the arguments. */
export function rankSignature(
  binder: Binder,
  signature: Candidate,
  given: readonly Given[],
  site: Site,
  isStandard: boolean = false,
): Trial | undefined {
  const { decl } = signature;
  binder.touch(decl);
  if (decl.kind === "macro" || decl.unit.language.name !== "cpp")
    return { signature, parameters: [], variables: [], types: [], ranks: given.map(() => Rank.unknown), isUnsure: false };
  const matching = matchArguments(
    signature,
    given.map(({ isPack }) => ({ node: 0, name: "", mode: isPack ? SPREAD : "" })),
  );
  if (!matching.fits || given.some(({ isPack }, i) => !isPack && !matching.parameters[i])) return undefined;
  const parameters = matching.parameters.filter((parameter) => parameter !== undefined);
  const variables = decl.typeParameters.filter((variable) => variable.is(Flag.rest) || !boundTo(signature.bindings, variable));
  const deduction = new Deduction(binder, variables, site);
  const types = parameters.map((parameter) => parameterTypeIn(binder, signature, parameter));
  const ranks: number[] = [];
  for (const [i, parameter] of parameters.entries()) {
    if (!deduction.isDeducible(types[i])) continue;
    const type = plain(binder, given[i].type, site);
    const verdict = deduction.match(types[i], detailsOf(parameter).reference ? type : decayed(type), true);
    if (verdict === Verdict.no && type.kind !== "tuple") return undefined;
    const isBase = types[i].kind === "instance" && type.kind === "instance" && type.decl !== types[i].decl;
    const isSure = verdict === Verdict.yes || (type.kind === "instance" && types[i].kind === "instance");
    ranks[i] = !isSure ? Rank.unknown : isBase ? Rank.conversion : Rank.exact;
  }
  const conditions: Type[] = [];
  for (const variable of variables) {
    if (!deduction.types.has(variable) && variable.value)
      deduction.types.set(variable, substitute(defaultOf(binder, variable), deduction.bindings(signature.bindings)));
    const isMissing =
      !deduction.types.has(variable) && !variable.is(Flag.rest) && !detailsOf(variable).isValueParameter && variable.name !== "";
    if (
      isMissing &&
      !ranks.includes(Rank.unknown) &&
      !given.some(({ isPack }) => isPack) &&
      !decl.unit.isAbridged &&
      !ranks.length
    )
      return undefined;
  }
  const deduced = { ...signature, bindings: deduction.bindings(signature.bindings) };
  for (const variable of decl.typeParameters)
    conditions.push(substitute(typeOfDecl(binder, variable), deduced.bindings), deduction.types.get(variable) ?? UNKNOWN);
  if (decl.typeParameters.length && decl.type) conditions.push(resultTypeOf(binder, deduced));
  for (const [i, parameter] of parameters.entries()) {
    if (ranks[i] === undefined) {
      const wanted = substitute(types[i], deduced.bindings);
      conditions.push(wanted);
      ranks[i] =
        parameter.is(Flag.rest) && !parameter.type
          ? Rank.ellipsis
          : conversionRank(binder, given[i].type, wanted, site, isStandard);
    }
    if (given[i].isPack) ranks[i] = Rank.unknown;
    if (ranks[i] === Rank.none || !canBind(parameter, types[i], given[i], ranks[i])) return undefined;
  }
  if (conditions.includes(FAILED)) return undefined;
  const isUnsure = conditions.some((type) => type.kind === "deferred" && (type.name === UNSURE || type.name === "enable_if"));
  return { signature: deduced, parameters, variables: decl.typeParameters, types, ranks, isUnsure };
}

function canBind(parameter: Decl, wanted: Type, { isConst, isRvalue, type }: Operand, rank: number): boolean {
  const isDeduced = wanted.kind === "parameter";
  const takes = detailsOf(parameter);
  if (takes.reference === "rvalue") return isDeduced || isRvalue !== false || rank !== Rank.exact;
  if (takes.isConst) return true;
  if (isPointer(wanted)) return !(isConst && isPointer(type) && !isOpaque(wanted.args[0] ?? wanted));
  const isFixed = isConst && !isDeduced && (!isPointer(type) || type.name === ARRAY);
  return !takes.reference || !(isRvalue || makesTemporary(rank) || isFixed);
}

/** Negative if `a` is better, positive if `b` is, and 0 if neither is known to be. */
function compareTrials(
  binder: Binder,
  a: Trial,
  b: Trial,
  given: readonly Given[],
  receiver: Partial<Operand>,
  site: Site,
): number {
  let [isBetter, isWorse, isOpen] = [false, false, false];
  const weigh = (difference: number): void => {
    isBetter ||= difference < 0;
    isWorse ||= difference > 0;
  };
  given.forEach((operand, i) => {
    const isSame =
      a.types[i] !== undefined &&
      b.types[i] !== undefined &&
      (isSameType(a.types[i], b.types[i]) || (a.types[i].kind === "parameter" && b.types[i].kind === "parameter"));
    if (!isSame && (a.ranks[i] === Rank.unknown || b.ranks[i] === Rank.unknown)) {
      if (isUnbeatable(a, i) || isUnbeatable(b, i)) weigh(isUnbeatable(a, i) ? -1 : 1);
      else isOpen = true;
    } else if (a.ranks[i] !== b.ranks[i]) weigh(a.ranks[i] - b.ranks[i]);
    else if (isIndirect(a, i) && isIndirect(b, i) && (isSame || a.ranks[i] === Rank.exact)) {
      const bound = makesTemporary(a.ranks[i]) && !isPointer(a.types[i]) ? { type: operand.type, isRvalue: true } : operand;
      weigh(bindingOrder(a.parameters[i], a.types[i], bound) - bindingOrder(b.parameters[i], b.types[i], bound));
    }
  });
  const [first, second] = [a.signature.decl, b.signature.decl];
  if (first.kind === "method" && second.kind === "method" && !first.is(Flag.static) && !second.is(Flag.static))
    weigh(receiverOrder(first, receiver) - receiverOrder(second, receiver));
  if (isBetter || isWorse) return Number(isWorse) - Number(isBetter);
  if (isOpen) return 0;
  if (!a.variables.length !== !b.variables.length) return a.variables.length ? 1 : -1;
  const declared = ({ signature: { decl }, parameters }: Trial): { variables: readonly Decl[]; types: Type[] } => ({
    variables: decl.typeParameters,
    types: parameters.map((parameter) => typeOfDecl(binder, parameter)),
  });
  if (a.variables.length && isMoreSpecialized(binder, declared(a), declared(b), site)) return -1;
  if (a.variables.length && isMoreSpecialized(binder, declared(b), declared(a), site)) return 1;
  const packs = ({ parameters }: Decl): number => (parameters.at(-1)?.is(Flag.rest) ? 1000 - parameters.length : 0);
  // A prototype has the default arguments, and a member hides the base's that a using declaration brought in.
  return (
    packs(first) - packs(second) ||
    Number(isStandInAt(binder, first, site)) - Number(isStandInAt(binder, second, site)) ||
    activityOf(first) - activityOf(second) ||
    Number(second.is(Flag.prototype)) - Number(first.is(Flag.prototype))
  );
}

/** A plain function that takes an argument just as it is. Whatever the other's parameter may be, it does no better. */
function isUnbeatable({ ranks, variables }: Trial, index: number): boolean {
  return ranks[index] === Rank.exact && !variables.length;
}

/** Whether a reference is bound to the result of a conversion, and not to the argument or a base of it. */
function makesTemporary(rank: number): boolean {
  return rank === Rank.promotion || rank === Rank.conversion || rank >= Rank.toBool;
}

function isIndirect({ parameters, types }: Trial, index: number): boolean {
  const isReference = index < parameters.length && detailsOf(parameters[index]).reference !== undefined;
  return isReference || (index < types.length && isPointer(types[index]));
}

/** Between references and pointers that convert equally well, the one that binds the most closely comes first. */
function bindingOrder(parameter: Decl | undefined, type: Type | undefined, { isConst, isRvalue }: Operand): number {
  if (!parameter || !detailsOf(parameter).isConst) return 0;
  if (detailsOf(parameter).reference === "lvalue") return isConst && !isRvalue ? 0 : 1;
  return type && isPointer(type) && !isConst ? 1 : 0;
}

function receiverOrder(method: Decl, { isConst, isRvalue }: Partial<Operand>): number {
  const { isConstMethod = false, receiverReference } = detailsOf(method);
  return Number(isConstMethod !== Boolean(isConst)) + Number(Boolean(isRvalue) && receiverReference === "lvalue");
}
