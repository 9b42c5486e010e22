// How C++ is bound.
import { type Argument, matchArguments } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { calleeName, calleeOf, parameterTypeIn, resultTypeOf, standardResult } from "../../../bind/calls.js";
import { typeOfFound } from "../../../bind/declarations.js";
import { typeOf, typesOf } from "../../../bind/evaluate.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { memberNamed, ownMembers } from "../../../bind/members.js";
import { globalsNamed } from "../../../bind/names.js";
import type { Overload } from "../../../bind/overloads.js";
import type { Policy } from "../../../bind/policy.js";
import { type Candidate, candidate, type Found, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op } from "../../../facts/facts.js";
import { resolveInclude } from "../bind/includes.js";
import { definitionOf, FAMILY } from "../bind/names.js";
import { evaluateStorage, isPointer, pointee } from "../bind/pointers.js";
import { Custom, Mark } from "../marks.js";
import { Deduction, Verdict } from "./deduction.js";
import { chooseGlobals, lookUpMember, lookUpName } from "./names.js";
import { isConstAt, isRvalueAt, isThisConst } from "./operands.js";
import {
  addUnnamedCalls,
  elementOfRange,
  evaluateConstruction,
  evaluateOperator,
  givenAt,
  isImplicitCopy,
  throughArrow,
} from "./operators.js";
import { resolveOverload } from "./overloads.js";
import { applyIntrinsic, evaluateConstant, typeOfTemplatePart } from "./templates.js";
import { FAILED, plain } from "./types.js";

const INTRINSIC = "__intrinsic_";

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
  apply: (binder, { type }, args, site) =>
    type?.kind === "external" && type.name.startsWith(INTRINSIC)
      ? applyIntrinsic(binder, type.name.slice(INTRINSIC.length), args, site)
      : undefined,
  elementOf: (binder, whole, index, site) => {
    const type = plain(binder, whole, site);
    if (type.kind !== "instance") return isPointer(type) ? type.args[0] : UNKNOWN;
    const field = binder.contents(type.decl).filter((decl) => decl.kind === "field" && !decl.is(Flag.static))[index];
    return field ? typeOfFound(binder, memberNamed(binder, type, field.name, site), Meaning.value) : type.args[index];
  },
  restType: (_binder, element) => element,
  callResult: (binder, choice, site) => {
    const { callee, signature, constructs } = choice;
    if (constructs) return standardResult(binder, choice, site);
    const called = signature ?? (pointee(callee) as Partial<Type & { kind: "callable" }>).signatures?.[0];
    if (!called)
      return callee.kind === "external" && site.unit.meaning(calleeName(site.unit, site.node)) && isCast(binder, site)
        ? callee
        : UNKNOWN;
    const result = resultTypeOf(binder, called);
    return result === FAILED ? UNKNOWN : result;
  },
};

/** `size_t(n)`: the callee is an alias of a built-in type. */
function isCast(binder: Binder, { unit, node }: Site): boolean {
  return calleeOf(binder, unit, node)[0]?.decl.kind === "type";
}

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
      return { kind: "tuple", members: typesOf(binder, unit, operands) };
    default:
      return evaluateStorage(binder, operator, operands, site);
  }
}

function chooseOverload(binder: Binder, all: readonly Candidate[], args: readonly Argument[], site: Site): Overload | undefined {
  const { unit } = site;
  const declared = all.filter(({ decl }) => decl.owner.kind !== "extension");
  const signatures = declared.length ? declared : all;
  if (!signatures.length) return undefined;
  const chosen = (signature: Candidate, fits: boolean, isGuess: boolean): Overload => ({
    signature,
    matching: matchArguments(signature, args),
    fits,
    isGuess,
  });
  const [first] = signatures;
  const made = first.decl.kind === "constructor" ? first.self : undefined;
  if (signatures.length === 1 && !made && !first.decl.typeParameters.length) return chosen(first, true, false);
  const callee = calleeName(unit, site.node);
  const object =
    unit.op(callee) === Op.member
      ? unit.b(callee)
      : unit.role(callee) && calleeOf(binder, unit, site.node)[0]?.decl.kind === "method"
        ? 0
        : callee;
  const receiver = object
    ? { isConst: isConstAt(binder, unit, object), isRvalue: isRvalueAt(binder, unit, object) }
    : { isConst: isThisConst(site), isRvalue: false };
  const given = args.map(({ node, mode }) => (mode ? { type: UNKNOWN, isPack: true } : givenAt(binder, unit, node)));
  const resolution = resolveOverload(binder, signatures, given, receiver, site);
  if (resolution)
    return made && isImplicitCopy(binder, resolution, given, made, site)
      ? undefined
      : chosen(resolution.trial.signature, true, resolution.isGuess);
  // The code compiles, so something here was misjudged. The number of arguments may still leave one function.
  const possible = signatures.filter((signature) => matchArguments(signature, args).fits);
  const type = given.length === 1 ? plain(binder, given[0].type, site) : UNKNOWN;
  if (made && (!possible.length || (type.kind === "instance" && type.decl === first.decl.owner))) return undefined;
  return chosen(possible[0] ?? first, false, possible.length !== 1 && signatures.length > 1);
}

/** Whether two declarations have the same parameters, however they spell them. */
function hasSameParameters(binder: Binder, a: Candidate, b: Candidate): boolean {
  const [first, second] = [a.decl, b.decl];
  binder.touch(first);
  binder.touch(second);
  if (
    first.parameters.length !== second.parameters.length ||
    first.tag.includes(Mark.constMethod) !== second.tag.includes(Mark.constMethod)
  )
    return false;
  const deduction = new Deduction(binder, [], first.site);
  return first.parameters.every((parameter, i) => {
    const other = second.parameters[i];
    const references = (tag: string): string => (/[lr]/.test(tag) ? tag : "");
    return (
      references(parameter.tag) === references(other.tag) &&
      deduction.match(parameterTypeIn(binder, a, parameter), parameterTypeIn(binder, b, other)) !== Verdict.no
    );
  });
}

function redeclarationsOf(binder: Binder, decl: Decl): readonly Decl[] {
  const { unit, name, owner, scope } = decl;
  const { namespace } = unit.scopes[scope];
  let peers = binder.declared(unit, scope, name);
  if (namespace !== undefined && !decl.is(Flag.fileLocal)) peers = globalsNamed(binder, FAMILY, namespace, name);
  else if (isTypeLike(owner)) peers = ownMembers(binder, owner, name);
  if (!isFunctionLike(decl)) return peers.filter((peer) => peer.overload === decl.overload);
  const functions = peers.filter(
    (peer) => (isFunctionLike(peer) && peer.meaning === decl.meaning) || peer.unit.language.name === "assembly",
  );
  const same = functions.filter((peer) => peer.overload === decl.overload || peer.unit.language.name !== "cpp");
  if (same.some((peer) => !peer.is(Flag.prototype))) return same;
  const isTaken = (peer: Decl): boolean =>
    functions.some((other) => other.is(Flag.prototype) && other.overload === peer.overload);
  return [
    ...same,
    ...functions.filter(
      (peer) =>
        !isTaken(peer) &&
        peer.typeParameters.length === decl.typeParameters.length &&
        hasSameParameters(binder, candidate(decl), candidate(peer)),
    ),
  ];
}

function overrides(binder: Binder, member: Decl, inherited: Candidate): boolean {
  const base = inherited.decl;
  if (member.kind !== "method" || base.kind !== "method" || base.owner.kind === "extension") return false;
  if (!hasSameParameters(binder, candidate(member), inherited)) return false;
  // A function is virtual if any that it overrides says so.
  return hierarchyOf(binder, base.owner).ancestors.some((ancestor) =>
    ownMembers(binder, ancestor.decl, base.name).some(
      (decl) => (binder.touch(decl), decl.tag.includes(Mark.virtual) && decl.parameters.length === base.parameters.length),
    ),
  );
}
