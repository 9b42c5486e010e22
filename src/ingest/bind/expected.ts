// The type that the code around an expression wants of it, which is where untyped lambdas get their parameters' types.
import { Flag, isFunctionLike, Meaning, type NodeId, Op } from "../facts/facts.js";
import { openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import { chooseCall, inferCall, parameterTypeIn, resultTypeOf, signatureWantedBy } from "./calls.js";
import { typeOfDecl, typeOfFound } from "./declarations.js";
import { typeOf } from "./evaluate.js";
import { viewAs } from "./hierarchy.js";
import { memberNamed } from "./members.js";
import { standardName } from "./names.js";
import { substitute } from "./substitute.js";
import { type Candidate, membersOfUnion, type Type, union, UNKNOWN } from "./types.js";
import type { Decl, Unit } from "./unit.js";

export function expectedTypeAt(binder: Binder, unit: Unit, node: NodeId): Type {
  const own = node ? unit.policy.expectedType?.(binder, unit.site(node)) : UNKNOWN;
  return own ?? standardExpectedType(binder, unit, node);
}

export function standardExpectedType(binder: Binder, unit: Unit, node: NodeId): Type {
  const user = unit.userOf(node);
  if (typeof user !== "number") return expectedValueOf(binder, user);
  switch (unit.op(user)) {
    case Op.call:
    case Op.new:
      return expectedArgument(binder, unit, user, unit.list(unit.b(user)).indexOf(node));
    case Op.argument:
    case Op.union:
      return expectedTypeAt(binder, unit, user);
    case Op.cast:
      return unit.a(user) === node ? typeOf(binder, unit, unit.b(user)) : UNKNOWN;
    case Op.tuple:
    case Op.builtin:
      return expectedElement(binder, unit, user, node);
    default:
      return UNKNOWN;
  }
}

function expectedElement(binder: Binder, unit: Unit, literal: NodeId, element: NodeId): Type {
  const site = unit.site(literal);
  const isTuple = unit.op(literal) === Op.tuple;
  const index = unit.list(isTuple ? unit.a(literal) : unit.b(literal)).indexOf(element);
  const name = isTuple ? unit.policy.builtins?.tuple : unit.name(literal);
  const generic = name === undefined ? undefined : standardName(binder, name, site).candidates[0]?.decl;
  const elementIn = (type: Type): Type => {
    if (type.kind === "tuple") return (isTuple ? type.members[index] : union(type.members)) ?? UNKNOWN;
    // A list is also written where one of its interfaces is wanted.
    const view =
      (generic && viewAs(binder, type, generic, site)) ??
      (type.kind === "instance" && type.decl.unit.isStandard ? type : undefined);
    return view?.args[isTuple ? 0 : index] ?? UNKNOWN;
  };
  return union(membersOfUnion(expectedTypeAt(binder, unit, literal)).map(elementIn));
}

/** What is wanted of a variable's initialiser, a field's value, or what a function returns. */
function expectedValueOf(binder: Binder, decl: Decl): Type {
  if (decl.type) return typeOfDecl(binder, decl);
  if (!isFunctionLike(decl)) return expectedTypeOfDecl(binder, decl);
  const signature = expectedSignature(binder, decl);
  return signature ? resultTypeOf(binder, signature) : UNKNOWN;
}

/** What is wanted of a lambda or an object literal, or of a member of such a literal. */
export function expectedTypeOfDecl(binder: Binder, decl: Decl): Type {
  const node = decl.unit.nodeOf(decl);
  if (node) return expectedTypeAt(binder, decl.unit, node);
  if (!decl.isMember || decl.owner.kind !== "object" || !decl.name) return UNKNOWN;
  const literal = expectedTypeOfDecl(binder, decl.owner);
  return literal.kind === "unknown"
    ? literal
    : typeOfFound(binder, memberNamed(binder, literal, decl.name, decl.site), Meaning.value);
}

export function expectedSignature(binder: Binder, lambda: Decl): Candidate | undefined {
  const type = expectedTypeOfDecl(binder, lambda);
  return type.kind === "unknown" ? undefined : signatureWantedBy(binder, type, lambda.site);
}

export function expectedParameterType(binder: Binder, parameter: Decl): Type {
  const lambda = parameter.owner;
  const signature = expectedSignature(binder, lambda);
  if (!signature) return UNKNOWN;
  binder.touch(signature.decl);
  const wanted = openParameters(signature);
  const index = lambda.parameters.indexOf(parameter) - Number(lambda.receiverParameter !== undefined);
  const source = index < 0 ? signature.decl.receiverParameter : (wanted[index] ?? wanted.find((other) => other.is(Flag.rest)));
  return source ? parameterTypeIn(binder, signature, source) : UNKNOWN;
}

function expectedArgument(binder: Binder, unit: Unit, call: NodeId, index: number): Type {
  const choice = index < 0 ? undefined : chooseCall(binder, unit, call);
  const parameter = choice?.matching?.parameters[index];
  if (!choice?.signature || !parameter?.type) return UNKNOWN;
  const { signature, inference } = inferCall(binder, choice, unit.site(call), index);
  const wanted = parameterTypeIn(binder, signature, parameter);
  // `F: Fn(A)` wants what its bound says.
  const bound =
    wanted.kind === "parameter" && inference.wants(wanted)
      ? substitute(typeOfDecl(binder, wanted.decl), signature.bindings, signature.self)
      : UNKNOWN;
  const shape = bound.kind === "unknown" ? wanted : bound;
  if (inference.wants(shape) && (choice.constructs || signature.decl.type)) {
    inference.match(choice.constructs ? signature.self! : resultTypeOf(binder, signature), expectedTypeAt(binder, unit, call));
  }
  return substitute(shape, inference.bindings());
}
