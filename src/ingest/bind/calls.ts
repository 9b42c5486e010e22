// What a call runs and what it gives. The overload is chosen first, without looking into lambdas; then the lambdas get
// their parameter types from it; and last their results complete the type arguments.
import { CONSTRUCTOR, Flag, isFunctionLike, Meaning, type NodeId, Op } from "../facts/facts.js";
import { SPREAD } from "../facts/nodes.js";
import { type Argument, argumentsOf, type Matching, needsContext } from "./arguments.js";
import type { Binder } from "./binder.js";
import { isWrittenType, typeOfDecl, typeOfFound } from "./declarations.js";
import { mayHoldWorkspaceValues, resolve, typeOf, typesOf } from "./evaluate.js";
import { expectedTypeAt } from "./expected.js";
import { extensionMethods } from "./extensions.js";
import { MAX_COMPARED_OVERLOADS, noteGap } from "./gaps.js";
import { apparentType, directBases, hierarchyOf } from "./hierarchy.js";
import { Inference } from "./inference.js";
import { isInstalled } from "./installed.js";
import { memberNamed, ownMembers } from "./members.js";
import { queryAt } from "./names.js";
import { MANY_OVERLOADS, shortlist } from "./overload-sets.js";
import { chooseOverload, type Overload } from "./overloads.js";
import { bind, bindingsOf, boundTo, substitute } from "./substitute.js";
import {
  type Bindings,
  type Candidate,
  candidate,
  EXTERNAL,
  external,
  type Instance,
  instance,
  membersOfUnion,
  parameterType,
  staticType,
  type Type,
  union,
  UNKNOWN,
} from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

export interface CallChoice {
  readonly callee: Type;
  readonly args: readonly Argument[];
  /** Undefined if the callee is not known to be callable, or is a type with no written constructor. */
  readonly signature: Candidate | undefined;
  readonly matching: Matching | undefined;
  /** Other overloads might fit as well, because an argument's type is unknown. */
  readonly isGuess: boolean;
  /** The type that the call makes an instance of. */
  readonly constructs: Type | undefined;
}

const NO_CHOICE: CallChoice = {
  callee: UNKNOWN,
  args: [],
  signature: undefined,
  matching: undefined,
  isGuess: false,
  constructs: undefined,
};
const NO_SIGNATURES: readonly Candidate[] = [];

export function chooseCall(binder: Binder, unit: Unit, call: NodeId): CallChoice {
  return binder.cached(unit, unit.callChoices, unit.placeOf(call), NO_CHOICE, computeChoice, call);
}

function computeChoice(binder: Binder, unit: Unit, call: NodeId): CallChoice {
  const site = unit.site(call);
  const calleeNode = unit.a(call);
  const isNew = unit.op(call) === Op.new;
  const args = argumentsOf(unit, call);
  const callee = calleeNode || !isNew ? typeOf(binder, unit, calleeNode) : expectedTypeAt(binder, unit, call);
  const constructs = isNew && (!calleeNode || isWrittenType(unit, calleeNode)) ? callee : constructedBy(binder, callee, site);
  const own = constructs ? constructorsOf(binder, constructs, site) : signaturesOf(binder, callee, site, isNew);
  const isCrowded = own.length >= MANY_OVERLOADS && unit.policy.overloads === "best";
  const likely = isCrowded ? shortlist(binder, own, args, site) : own;
  if (isCrowded && likely.length > MAX_COMPARED_OVERLOADS) {
    noteGap(binder, "overloads");
    return { callee, args, signature: undefined, matching: undefined, isGuess: true, constructs };
  }
  let best = chooseAmong(binder, likely, args, site);
  if (likely !== own && !best?.fits && own.length <= MAX_COMPARED_OVERLOADS) best = chooseAmong(binder, own, args, site);
  else if (likely !== own && best && !best.fits) best = { ...best, isGuess: true };
  if (best && !best.fits && unit.policy.seesExtensionMethod && unit.op(calleeNode) === Op.member) {
    const added = extensionMethods(binder, typeOf(binder, unit, unit.b(calleeNode)), queryAt(site, unit.name(calleeNode)));
    const other = added && chooseOverload(binder, added.candidates, args, site);
    if (other?.fits) best = other;
  }
  return { callee, args, signature: best?.signature, matching: best?.matching, isGuess: best?.isGuess ?? false, constructs };
}

function chooseAmong(binder: Binder, all: readonly Candidate[], args: readonly Argument[], site: Site): Overload | undefined {
  const { policy } = site.unit;
  return (policy.chooseOverload ?? chooseOverload)(binder, policy.signaturesFor?.(binder, all, args, site) ?? all, args, site);
}

function constructedBy(binder: Binder, callee: Type, site: Site): Type | undefined {
  if (callee.kind === "static") return callee.of;
  if (callee.kind === "intersection" && callee.members[0].kind === "static") return callee.members[0].of;
  if (callee.kind === "union" && callee.members.every((member) => member.kind === "static"))
    return union(callee.members.map((member) => constructedBy(binder, member, site)!));
  if (callee.kind !== "super") return undefined;
  const self = apparentType(binder, callee.self, site);
  return self.kind === "instance" ? (directBases(binder, self.decl)[0] ?? UNKNOWN) : UNKNOWN;
}

export function constructorsOf(binder: Binder, type: Type, site: Site): readonly Candidate[] {
  const apparent = apparentType(binder, type.kind === "union" ? type.members[0] : type, site);
  if (apparent.kind !== "instance") return NO_SIGNATURES;
  const { decl } = apparent;
  // Unwritten type arguments stay as parameters, to be inferred from the arguments.
  const made = instance(
    decl,
    decl.typeParameters.map((parameter, i) => apparent.args[i] ?? parameterType(parameter)),
    apparent.outer,
  );
  for (const ancestor of decl.unit.policy.inheritsConstructors ? hierarchyOf(binder, decl).ancestors : [made]) {
    const constructors = ownMembers(binder, ancestor.decl, CONSTRUCTOR).filter((constructor) => !constructor.is(Flag.static));
    if (!constructors.length) continue;
    const holder = ancestor.decl === decl ? made : (substitute(ancestor, bindingsOf(made)) as Instance);
    return constructors.map((constructor) => candidate(constructor, bindingsOf(holder, constructor.owner), made, true));
  }
  return NO_SIGNATURES;
}

/** The ways in which a value of the type can be called. */
export function signaturesOf(
  binder: Binder,
  type: Type,
  site: Site,
  isNew: boolean = false,
  depth: number = 0,
): readonly Candidate[] {
  const apparent = apparentType(binder, type, site);
  if (apparent.kind === "callable") return apparent.signatures;
  if (depth > 4) return NO_SIGNATURES;
  if (apparent.kind === "intersection")
    return apparent.members.flatMap((member) => signaturesOf(binder, member, site, isNew, depth + 1));
  if (apparent.kind === "union") {
    return (
      apparent.members
        .map((member) => signaturesOf(binder, member, site, isNew, depth + 1))
        .find((signatures) => signatures.length) ?? NO_SIGNATURES
    );
  }
  const name = isNew ? site.unit.policy.constructMember : site.unit.policy.callMember;
  if (apparent.kind !== "instance" || name === undefined) return NO_SIGNATURES;
  return signaturesOf(binder, typeOfFound(binder, memberNamed(binder, type, name, site), Meaning.value), site, false, depth + 1);
}

/** The signature that a lambda must have to be a value of the type. */
export function signatureWantedBy(binder: Binder, type: Type, site: Site): Candidate | undefined {
  const own = signaturesOf(binder, type, site)[0];
  const apparent = apparentType(binder, type, site);
  if (own || !site.unit.policy.hasFunctionalInterfaces || apparent.kind !== "instance" || apparent.decl.kind !== "interface")
    return own;
  const { ancestors } = hierarchyOf(binder, apparent.decl);
  const root = ancestors.at(-1)!.decl;
  const isRequired = (decl: Decl): boolean =>
    isFunctionLike(decl) && decl.is(Flag.abstract) && (root.kind === "interface" || !ownMembers(binder, root, decl.name).length);
  for (const ancestor of ancestors) {
    const method = binder.contents(ancestor.decl).find(isRequired);
    if (method) return candidate(method, bindingsOf(substitute(ancestor, bindingsOf(apparent)) as Instance), apparent, true);
  }
  return undefined;
}

/** A parameter's type under a signature's bindings. */
export function parameterTypeIn(binder: Binder, signature: Candidate, parameter: Decl): Type {
  binder.touch(parameter);
  return parameter.type ? substitute(typeOfDecl(binder, parameter), signature.bindings, signature.self) : UNKNOWN;
}

export function resultTypeOf(binder: Binder, signature: Candidate): Type {
  return substitute(typeOfDecl(binder, signature.decl), signature.bindings, signature.self);
}

/** A call's signature with the type parameters that are still to be inferred left open, and the inference for them. */
export interface OpenCall {
  readonly signature: Candidate;
  readonly inference: Inference;
}

/** Infers type arguments from the receiver, the plain arguments, and the lambdas before argument `limit`. */
export function inferCall(binder: Binder, choice: CallChoice, site: Site, limit: number = Infinity): OpenCall {
  const { unit } = site;
  const chosen = choice.signature!;
  const { decl } = chosen;
  const written = typesOf(binder, unit, unit.list(unit.c(site.node)));
  const made = choice.constructs && chosen.self?.kind === "instance" ? chosen.self : undefined;
  const own = made
    ? [
        ...made.decl.typeParameters.filter((parameter, i) => made.args[i] === parameterType(parameter) && !isWritten(choice, i)),
        ...decl.typeParameters,
      ]
    : decl.typeParameters.filter((parameter) => !boundTo(chosen.bindings, parameter));
  // `Box::new(x)` leaves the type's own parameters to the arguments too.
  const outer = made
    ? []
    : decl.outerTypeParameters.filter((parameter) => boundTo(chosen.bindings, parameter)?.kind === "unknown");
  const bindings: Bindings = bind(outer, outer.map(parameterType), chosen.bindings);
  const signature = outer.length ? candidate(decl, bindings, reopened(chosen.self, decl, binder), chosen.isBound) : chosen;
  const inference = new Inference(binder, [...own, ...outer], site, chosen.bindings);
  if (!inference.isOpen) return { signature, inference };
  written.forEach((type, i) => own[i] && inference.set(own[i], type));
  const receiver = decl.receiverParameter;
  if (receiver?.type && chosen.isBound && chosen.self && !made)
    inference.match(
      substitute(typeOfDecl(binder, receiver), bindings),
      decl.is(Flag.static) && !decl.is(Flag.extensionMethod) ? staticType(chosen.self) : chosen.self,
    );
  for (const isLate of [false, true]) {
    choice.args.forEach(({ node, mode }, i) => {
      const parameter = choice.matching!.parameters[i];
      if (!parameter || mode === SPREAD || needsContext(unit, node) !== isLate || (isLate && i >= limit)) return;
      const wanted = parameterTypeIn(binder, signature, parameter);
      if (!inference.wants(wanted)) return;
      const given = typeOf(binder, unit, node);
      // A lone last argument may be the whole array of a rest parameter.
      const isLone = parameter.is(Flag.rest) && choice.matching!.parameters.filter((other) => other === parameter).length === 1;
      const whole = isLone && unit.policy.passesArrayAsRest ? unit.policy.restType?.(binder, wanted, parameter) : undefined;
      inference.match(
        whole?.kind === "instance" && given.kind === "instance" && whole.decl === given.decl ? whole : wanted,
        given,
      );
    });
  }
  return { signature, inference };
}

function isWritten({ constructs }: CallChoice, index: number): boolean {
  return constructs?.kind === "self" || (constructs?.kind === "instance" && index < constructs.args.length);
}

/** `Self` for a static function of a generic type that was named without its arguments. */
function reopened(self: Type | undefined, decl: Decl, binder: Binder): Type | undefined {
  if (self?.kind !== "instance" || self.args.length || self.decl !== decl.owner) return self;
  binder.touch(self.decl);
  return instance(self.decl, self.decl.typeParameters.map(parameterType), self.outer);
}

export function resultOf(binder: Binder, unit: Unit, call: NodeId): Type {
  const choice = chooseCall(binder, unit, call);
  const site = unit.site(call);
  const result = unit.policy.callResult?.(binder, choice, site) ?? standardResult(binder, choice, site);
  if (choice.callee.kind !== "union" || choice.constructs) return result;
  const others = choice.callee.members.flatMap((member) =>
    member.kind === "callable" && member.signatures[0] !== choice.signature ? [member.signatures[0]] : [],
  );
  return union([
    result,
    ...others.map((signature) => substitute(resultTypeOf(binder, signature), bind(signature.decl.typeParameters, []))),
  ]);
}

/** With `limit` 0 it does not look into lambdas, and so is safe while overloads are chosen. */
export function standardResult(binder: Binder, choice: CallChoice, site: Site, limit: number = Infinity): Type {
  const { constructs, signature } = choice;
  if (constructs) {
    const written = typesOf(binder, site.unit, site.unit.list(site.unit.c(site.node)));
    if (constructs.kind === "external") return written.length ? external(constructs.name, written) : constructs;
    if (constructs.kind !== "instance" || constructs.args.length >= constructs.decl.typeParameters.length) return constructs;
    if (!signature) return instance(constructs.decl, written.length ? written : constructs.args, constructs.outer);
  } else if (!signature) return externalResult(binder, choice, site);
  const open = inferCall(binder, choice, site, limit);
  const result = constructs ? signature.self! : resultTypeOf(binder, open.signature);
  const type = substitute(result, open.inference.bindings());
  if (!isInstalled(signature.decl.unit) || !membersOfUnion(type).every(isUntold)) return type;
  // What a package leaves untold is treated as if the package were not installed.
  return (signature.self && mayHoldWorkspaceValues(signature.self)) || handsOwnValues(binder, choice, site) ? UNKNOWN : EXTERNAL;
}

function isUntold(type: Type): boolean {
  return type.kind === "unknown" || type.kind === "null" || (type.kind === "external" && !type.args.length);
}

/** A library's function gives something of the library's, unless it was handed something of the workspace's. */
function externalResult(binder: Binder, choice: CallChoice, site: Site): Type {
  const { callee } = choice;
  const { unit, node } = site;
  if (callee.kind !== "external") return UNKNOWN;
  if (unit.op(node) === Op.new) return external(callee.name, typesOf(binder, unit, unit.list(unit.c(node))));
  return handsOwnValues(binder, choice, site) || callee.args.some(mayHoldWorkspaceValues) ? UNKNOWN : EXTERNAL;
}

export function handsOwnValues(binder: Binder, { args }: CallChoice, { unit, node }: Site): boolean {
  const handed = [...unit.list(unit.c(node)), ...args.map((argument) => argument.node)];
  return handed.some((argument) => needsContext(unit, argument) || mayHoldWorkspaceValues(typeOf(binder, unit, argument)));
}

/** The name that a call calls, under any type arguments. */
export function calleeName(unit: Unit, call: NodeId): NodeId {
  let node = unit.a(call);
  while (unit.op(node) === Op.apply) node = unit.a(node);
  return node;
}

/** The declarations that a call's callee names. */
export function calleeOf(binder: Binder, unit: Unit, call: NodeId): readonly Candidate[] {
  return resolve(binder, unit, calleeName(unit, call)).candidates;
}

/** What calling a method gives, whatever its arguments: for the calls that a language makes by itself. */
export function resultOfMethod(binder: Binder, receiver: Type, name: string, site: Site): Type {
  if (receiver.kind === "union") return union(receiver.members.map((member) => resultOfMethod(binder, member, name, site)));
  const method = typeOfFound(binder, memberNamed(binder, receiver, name, site), Meaning.value);
  const signature = signaturesOf(binder, method, site)[0];
  if (signature) return substitute(resultTypeOf(binder, signature), bind(signature.decl.typeParameters, []));
  return method.kind === "external" && !mayHoldWorkspaceValues(receiver) ? EXTERNAL : UNKNOWN;
}
