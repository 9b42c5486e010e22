// The rules about types that Kotlin and Scala share. Both write their numbers as Java's boxes, and its strings as Java's.
import { lambdaAt, openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { type CallChoice, constructorsOf, parameterTypeIn, signatureWantedBy } from "../../bind/calls.js";
import { Cost, conversionCost } from "../../bind/conversions.js";
import { builtinType, typeOfDecl } from "../../bind/declarations.js";
import { mayHoldWorkspaceValues, typeOf, typesOf } from "../../bind/evaluate.js";
import { expectedTypeAt } from "../../bind/expected.js";
import { apparentType, hierarchyOf, viewAs } from "../../bind/hierarchy.js";
import { Inference } from "../../bind/inference.js";
import { bindingsOf, substitute } from "../../bind/substitute.js";
import {
  type Callable,
  type Candidate,
  candidate,
  EXTERNAL,
  external,
  type Instance,
  type Type,
  UNKNOWN,
  widen,
} from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isFunctionLike, Op } from "../../facts/facts.js";
import { detailsOf } from "./details.js";
import { primitiveBehind, PRIMITIVES } from "./primitives.js";

export const OBJECT = "java.lang.Object";
export const BOOLEAN = "java.lang.Boolean";
/** The custom operator for the value of a condition's branches. Its operand is their union. */
export const BRANCHES = "branches";

const NUMBERS: ReadonlySet<string> = new Set(["Byte", "Short", "Integer", "Long", "Float", "Double"]);

export const isCapitalized = (name: string): boolean => name[0] !== name[0]?.toLowerCase();

/** The type of a number as written. */
export function numberType(text: string, isFloating: boolean): string {
  return `java.lang.${isFloating ? (/f$/i.test(text) ? "Float" : "Double") : /l$/i.test(text) ? "Long" : "Integer"}`;
}

export function boxed(binder: Binder, type: Type, site: Site): Type {
  const name = primitiveBehind(stubName(type));
  return name ? builtinType(binder, `java.lang.${PRIMITIVES.get(name)![0]}`, [], site) : type;
}

/** What a member is looked up in. The binder takes a literal before a dot for the name of its type. */
export function receiverAt(binder: Binder, receiver: Type, site: Site): Type {
  const { unit, node } = site;
  const isLiteral = receiver.kind === "static" && unit.op(node) === Op.member && unit.op(unit.b(node)) === Op.builtin;
  return boxed(binder, isLiteral ? receiver.of : receiver, site);
}

/** The name of a standard type, and "" for any other. */
export function stubName(type: Type): string {
  return type.kind === "instance" && type.decl.unit.isStandard ? type.decl.name : "";
}

export function isNumber(type: Type): boolean {
  return NUMBERS.has(stubName(type));
}

/** Whether a parameter is written as Java's box of a number, and not as the language's own number. */
export function isWrittenAsBox(parameter: Decl, type: Type): boolean {
  const { unit } = parameter;
  return (
    isNumber(type) &&
    (unit.op(parameter.type) === Op.member || stubName(type) === "Integer") &&
    unit.name(parameter.type) === stubName(type)
  );
}

export function sharedCost(binder: Binder, from: Type, to: Type, site: Site, parameter?: Decl): number | undefined {
  if (parameter && isWrittenAsBox(parameter, to)) return conversionCost(binder, from, to, site) + 1;
  const source = boxed(binder, from, site);
  const target = boxed(binder, to, site);
  if (source.kind === "instance" && source.literal && isNumber(source) && isNumber(target))
    return stubName(source) === stubName(target) ? Cost.exact : Cost.null;
  if (source !== from || target !== to) return conversionCost(binder, source, target, site);
  // A library's value is known by its own name, which is not its type's.
  if (from.kind === "external" && from.name && !/^[A-Z].*[a-z]/.test(from.name))
    return conversionCost(binder, EXTERNAL, to, site);
  if (from.kind === "external" && from.name && isFinal(to)) return Infinity;
  if (to.kind === "external" && isFinal(from)) return Infinity;
  return from.kind === "callable" && (to.kind === "callable" || (to.kind === "instance" && to.decl.name !== "Object"))
    ? functionCost(binder, from, to, site)
    : undefined;
}

function isFinal(type: Type): boolean {
  const name = stubName(type);
  return NUMBERS.has(name) || name === "String" || name === "Boolean";
}

function functionCost(binder: Binder, from: Callable, to: Type, site: Site): number {
  const wanted = to.kind === "instance" && to.decl.kind !== "interface" ? undefined : signatureWantedBy(binder, to, site);
  if (!wanted) return Infinity;
  binder.touch(wanted.decl);
  const fits = ({ decl }: Candidate): boolean => {
    if (decl.kind !== "lambda" || detailsOf(decl).takesAnyArity) return true;
    // A value of a function type may take its receiver as a first parameter. A literal may not.
    if (decl.type && decl.parameters.length === wanted.decl.parameters.length) return true;
    return openParameters(candidate(decl, undefined, undefined, true)).length === openParameters(wanted).length;
  };
  return !from.signatures.some(fits) ? Infinity : to.kind === "callable" ? Cost.exact : 1;
}

/** The nearest type that all branches have, so that a call on the result leads to one declaration. */
export function commonType(binder: Binder, type: Type, site: Site): Type {
  if (type.kind !== "union") return type;
  const members = type.members.map((member) => apparentType(binder, widen(member), site));
  const known = members.filter((member) => member.kind === "instance");
  if (!known.length) return type.members[0];
  // `xs ?: emptyList()` holds what `xs` does.
  const first = known.find(({ args }) => args.every((arg) => arg.kind !== "unknown")) ?? known[0];
  const shared = hierarchyOf(binder, first.decl)
    .ancestors.slice(0, -1)
    .find(({ decl }) => known.every((member) => viewAs(binder, member, decl, site)));
  return shared ? substitute(shared, bindingsOf(first)) : UNKNOWN;
}

export function sharedExpectedType(binder: Binder, { unit, node }: Site): Type | undefined {
  const user = unit.userOf(node);
  if (typeof user !== "number") return undefined;
  if (unit.op(user) === Op.custom && unit.name(user) === BRANCHES) return expectedTypeAt(binder, unit, user);
  if (unit.op(user) !== Op.call || !lambdaAt(unit, unit.op(node) === Op.argument ? unit.a(node) : node)) return undefined;
  // `Runnable { }` makes the lambda an instance of the interface.
  const callee = typeOf(binder, unit, unit.a(user));
  return callee.kind === "static" && callee.of.kind === "instance" && callee.of.decl.kind === "interface" ? callee.of : undefined;
}

/** What calling something of a library's gives, where more can be said than the standard rule does. */
export function libraryResult(binder: Binder, { callee }: CallChoice, { unit, node }: Site): Type | undefined {
  if (callee.kind !== "external") return undefined;
  if (isCapitalized(callee.name)) return external(callee.name, typesOf(binder, unit, unit.list(unit.c(node))));
  const name = unit.a(node);
  return unit.op(name) === Op.member && mayHoldWorkspaceValues(typeOf(binder, unit, unit.b(name))) ? UNKNOWN : undefined;
}

/** The type of a parameter of a data or case class's constructor, which destructuring takes out again. */
export function componentOf(binder: Binder, type: Instance, index: number, site: Site): Type {
  const constructor = constructorsOf(binder, type, site)[0];
  if (!constructor) return UNKNOWN;
  binder.touch(constructor.decl);
  const { parameters } = constructor.decl;
  const parameter = parameters[index] ?? parameters.find((other) => other.is(Flag.rest));
  return parameter ? substitute(typeOfDecl(binder, parameter), bindingsOf(type)) : UNKNOWN;
}

/** An extension as it is reached through a receiver. No call will infer the type parameters of a property, or outer ones. */
export function throughReceiver(binder: Binder, extension: Candidate, receiver: Type, site: Site, isCalled: boolean): Candidate {
  const { decl } = extension;
  const own = isCalled && isFunctionLike(decl) ? [] : decl.typeParameters;
  const variables = extension.bindings ? own : [...own, ...decl.outerTypeParameters];
  if (!variables.length) return candidate(decl, extension.bindings, receiver, true);
  const inference = new Inference(binder, variables, site, extension.bindings);
  inference.match(parameterTypeIn(binder, extension, decl.receiverParameter!), receiver);
  return candidate(decl, inference.bindings(extension.bindings), receiver, true);
}
