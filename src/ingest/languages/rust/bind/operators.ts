// Works out the custom nodes, and what they expect of their operands.
import type { Binder } from "../../../bind/binder.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { mayHoldWorkspaceValues, resolve, typeOf, typesOf } from "../../../bind/evaluate.js";
import { expectedTypeAt } from "../../../bind/expected.js";
import { ownInstance } from "../../../bind/hierarchy.js";
import { queryAt } from "../../../bind/names.js";
import { bind, bindingsOf, substitute } from "../../../bind/substitute.js";
import { callable, candidate, external, type Instance, instance, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { Operator, PRIMITIVES } from "../vocabulary.js";
import { constraint } from "./bounds.js";
import { built, expectedArgument } from "./calls.js";
import { dereferences, isDeclaredReference, methodOf, QUALIFIED } from "./members.js";
import { completedBy, dereferenced, isStandard, nameOf, project, standardType } from "./traits.js";
import { isIncomplete, isVague, merge, Unifier } from "./unifier.js";

export function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type {
  const { unit, node } = site;
  const operand = (index: number): Type => typeOf(binder, unit, operands[index] ?? 0);
  const text = unit.string(unit.c(node));
  switch (operator) {
    case Operator.binding:
      return constraint("=", text, operand(0));
    case Operator.bound:
      return constraint(":", text, operand(0));
    case Operator.qualified:
      return external(QUALIFIED, [operand(0), operand(1)]);
    case Operator.project:
      return project(binder, operand(0), text, operand(1), site);
    case Operator.shape:
      return fieldHolderType(binder, operands[0], operand(1), site);
    case Operator.literal:
      return literalOf(binder, operands, site);
    case Operator.either:
      return operands.reduce<Type>((type, _, i) => (isIncomplete(type) ? merge(type, valueOf(operand(i))) : type), UNKNOWN);
    case Operator.refined:
      return operands.slice(1).reduce((type, use) => (isIncomplete(type) ? refine(binder, type, use, site) : type), operand(0));
    case Operator.dereference:
      return dereference(binder, operands[0], site);
    case Operator.try:
      return tried(operand(0));
    case Operator.index:
      return indexed(binder, operand(0), operands[1], site);
    case Operator.arithmetic:
      return arithmetic(binder, operands, site);
    default:
      return UNKNOWN;
  }
}

/** A struct without fields is named like a type. */
function valueOf(type: Type): Type {
  return type.kind === "static" ? type.of : type;
}

/** A struct as an instance, and a variant as the function that makes it, with the subject's type arguments. */
function fieldHolderType(binder: Binder, path: NodeId, subject: Type, { unit }: Site): Type {
  const named = valueOf(typeOf(binder, unit, path));
  if (named.kind === "external") return mayHoldWorkspaceValues(subject) ? UNKNOWN : named;
  if (named.kind !== "callable") return merge(named, subject);
  const { decl, bindings } = named.signatures[0];
  const isItsEnum = subject.kind === "instance" && subject.decl === decl.owner;
  return callable([candidate(decl, isItsEnum ? bindingsOf(subject) : (bindings ?? bind(decl.owner.typeParameters, [])))]);
}

function literalOf(binder: Binder, [shape, ...pairs]: readonly NodeId[], site: Site): Type {
  const { unit } = site;
  const named = typeOf(binder, unit, shape);
  const type =
    named.kind === "callable" ? substitute(typeOfDecl(binder, named.signatures[0].decl), named.signatures[0].bindings) : named;
  if (!isIncomplete(type)) return type;
  const fields = pairs.filter((_, i) => i % 2 === 0).map((field) => resolve(binder, unit, field).candidates[0]?.decl);
  return built(
    binder,
    type,
    fields,
    pairs.filter((_, i) => i % 2 === 1),
    site,
  );
}

/** `use` is a value that the variable is given later, or a call such as `variable.push(x)`. */
function refine(binder: Binder, type: Type, use: NodeId, site: Site): Type {
  const { unit } = site;
  if (unit.op(use) !== Op.call) return merge(type, typeOf(binder, unit, use));
  if (type.kind !== "instance") return type;
  const method = methodOf(binder, type, queryAt(site, unit.name(unit.a(use)))).candidates[0]?.decl;
  if (!method) return type;
  const unifier = new Unifier(binder, [...method.typeParameters, ...method.owner.typeParameters], site);
  const args = typesOf(binder, unit, unit.list(unit.b(use)));
  method.parameters.slice(1).forEach((parameter, i) => unifier.accept(typeOfDecl(binder, parameter), args[i] ?? UNKNOWN));
  unifier.followBounds();
  return method.owner.kind === "extension"
    ? merge(type, unifier.apply(typeOfDecl(binder, method.owner)))
    : completedBy(binder, type, unifier.apply(ownInstance(binder, method.owner)), site);
}

function dereference(binder: Binder, operand: NodeId, site: Site): Type {
  const { unit } = site;
  const type = typeOf(binder, unit, operand);
  if (isDeclaredReference(binder, unit, operand)) return type;
  if (isStandard(type, "RawPointer")) return (type as Instance).args[0] ?? UNKNOWN;
  // A type without Deref was behind a reference, and so, nearly always, was a Vec or a String.
  if (isStandard(type, "Vec") || isStandard(type, "String")) return type;
  return dereferenced(binder, type, site) ?? (type.kind === "external" && type.args.length ? UNKNOWN : type);
}

function tried(type: Type): Type {
  if (type.kind === "external") return type.name.endsWith("Result") ? (type.args[0] ?? UNKNOWN) : type.name ? UNKNOWN : type;
  if (type.kind !== "instance") return UNKNOWN;
  const inner = type.args[0] ?? UNKNOWN;
  if (!isStandard(type, "Poll")) return isStandard(type, "ControlFlow") ? (type.args[1] ?? UNKNOWN) : inner;
  const ready = isStandard(inner, "Option")
    ? instance((inner as Instance).decl, [tried((inner as Instance).args[0] ?? UNKNOWN)])
    : tried(inner);
  return instance(type.decl, [ready]);
}

function indexed(binder: Binder, container: Type, index: NodeId, site: Site): Type {
  const key = typeOf(binder, site.unit, index);
  for (const type of dereferences(binder, container, site)) {
    if (isStandard(type, "str")) return type;
    if (isStandard(type, "Slice")) return isStandard(key, "Range") ? type : ((type as Instance).args[0] ?? UNKNOWN);
    const output = project(binder, type, "Output", standardType(binder, "Index", site, key), site);
    if (output.kind !== "unknown") return output;
  }
  return UNKNOWN;
}

function arithmetic(binder: Binder, [left, operator, right]: readonly NodeId[], site: Site): Type {
  const { unit } = site;
  const type = typeOf(binder, unit, left);
  const trait = typeOf(binder, unit, operator) as Instance;
  if (isStandard(type, "IntegerLiteral"))
    return trait.decl.name.startsWith("Sh") ? type : merge(type, typeOf(binder, unit, right ?? 0));
  if (isVague(type) || PRIMITIVES.has(nameOf(type))) return type;
  const output = project(binder, type, "Output", instance(trait.decl, [typeOf(binder, unit, right ?? 0)]), site);
  return output.kind === "unknown" ? type : output;
}

export function expectedType(binder: Binder, { unit, node }: Site): Type | undefined {
  const user = unit.userOf(node);
  // What a closure must return is not asked for: its result is what completes the call that takes it.
  if (typeof user !== "number") return UNKNOWN;
  if (unit.op(user) === Op.call) return expectedArgument(binder, unit, user, node);
  if (unit.op(user) !== Op.custom) return undefined;
  const operands = unit.list(unit.b(user));
  switch (unit.name(user)) {
    case Operator.either:
      return expectedTypeAt(binder, unit, user);
    case Operator.literal:
      return typeOf(binder, unit, operands[operands.indexOf(node) - 1] ?? 0);
    case Operator.try:
      return standardType(binder, "Result", unit.site(node), expectedTypeAt(binder, unit, user));
    default:
      return UNKNOWN;
  }
}
