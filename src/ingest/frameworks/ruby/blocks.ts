// How Ruby's libraries read: calls with no receiver, nested by their blocks.
import { argumentsOf } from "../../bind/arguments.js";
import { typeOf } from "../../bind/evaluate.js";
import { hierarchyOf, partsOf } from "../../bind/hierarchy.js";
import { membersOfUnion, type Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { Frame } from "../../bind/values/frame.js";
import { flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, Meaning, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { callsIn, receiverNodeOf } from "../core/bodies.js";

/** Whether it is written with no receiver, or on `self`. */
export function isBare(call: Call): boolean {
  const { unit, nameNode } = call;
  const receiver = receiverNodeOf(call);
  const self = unit.op(receiver) === Op.staticOf ? unit.a(receiver) : receiver;
  return unit.op(nameNode) === Op.name || unit.op(self) === Op.selfType;
}

/** The types that a call's receiver may have. `super` stands for the object itself. */
export function receiverTypesOf({ unit, nameNode, values }: Call): readonly Type[] {
  const target = unit.op(nameNode) === Op.standIn ? unit.b(nameNode) : nameNode;
  const isOnMember = unit.op(target) === Op.member && unit.meaning(target) === Meaning.method;
  const type = typeOf(
    values.binder,
    unit,
    isOnMember ? unit.b(target) : target === nameNode && !isMade(unit, target) ? 0 : target,
  );
  return membersOfUnion(type.kind === "super" && !type.isStatic ? type.self : type);
}

/** `Name.new` is a call of the constant itself. */
export function isMade(unit: Unit, callee: NodeId): boolean {
  return (unit.op(callee) === Op.name || unit.op(callee) === Op.member) && unit.meaning(callee) === Meaning.value;
}

/** The types of the first argument. */
export function subjectTypesOf({ unit, node, values }: Call): readonly Type[] {
  const [first] = argumentsOf(unit, node);
  return first && !first.name ? membersOfUnion(typeOf(values.binder, unit, first.node)) : [];
}

export function blockOf({ unit, node, values, frame }: Call): Decl | undefined {
  const written = argumentsOf(unit, node).find(({ mode }) => mode === "trailing");
  return written && functionIn(values.at(unit, written.node, frame));
}

/** A method or a lambda, also where `proc` or `lambda` makes it of a block. */
export function functionIn(value: Value | undefined): Decl | undefined {
  const [first] = flatten(value);
  if (first?.kind === "declared") return isFunctionLike(first.decl) ? first.decl : undefined;
  return first?.kind === "opaque" && first.origin && /^(?:proc|lambda)$/.test(first.origin.name)
    ? blockOf(first.origin)
    : undefined;
}

/** Without the block. */
export function plainArguments(call: Call): Value[] {
  const hasBlock = argumentsOf(call.unit, call.node).at(-1)?.mode === "trailing";
  return hasBlock ? call.positional.slice(0, -1) : call.positional;
}

/** Whether the first argument is written as a string, where a symbol would mean something else. */
export function startsWithString({ unit, node }: Call): boolean {
  const [first] = argumentsOf(unit, node);
  return first !== undefined && unit.op(first.node) === Op.builtin && unit.name(first.node) === "String";
}

/** The frames in which a call's block runs: one for each item, if it goes through a list that is known. */
export function framesOfBlock(call: Call): Frame[] {
  const { unit, frame } = call;
  const receiver = receiverNodeOf(call);
  const items = receiver ? call.receiver : undefined;
  for (let node = receiver + 1; items?.kind === "list" && node < call.node; node++) {
    const { form, operand } = unit.form(node);
    if (form !== Form.element || unit.list(operand)[0] !== receiver) continue;
    return items.items().map((item) => {
      const round = new Frame(undefined, undefined, frame, frame.depth);
      const known = round.knownIn(unit);
      for (const [earlier, value] of frame.knownIn(unit)) if (earlier < node) known.set(earlier, value);
      known.set(node, item);
      return round;
    });
  }
  return [frame];
}

/** The calls that set a class up, those of its farthest ancestor first, with those that a concern makes when it is included. */
export function classLevelCalls(type: Decl, values: Values): Call[] {
  const { binder } = values;
  const inBody = (body: Decl): Call[] =>
    callsIn(body, values).flatMap((call) => {
      const block = call.name === "included" || call.name === "prepended" ? blockOf(call) : undefined;
      return !isBare(call) ? [] : block ? inBody(block) : [call];
    });
  return hierarchyOf(binder, type)
    .ancestors.toReversed()
    .flatMap(({ decl }) => (decl.unit.isLibrary ? [] : partsOf(binder, decl).flatMap(inBody)));
}

/** The workspace's methods that a block calls on `self`, where that is `object`. They stand for the block, which is no symbol. */
export function methodsCalledIn(block: Decl, object: Value, values: Values): Value[] {
  return callsIn(block, values).flatMap((call) => (isBare(call) ? (methodOf(object, call.name, values) ?? []) : []));
}

export function methodOf(object: Value, name: string, values: Values): Value | undefined {
  const member = values.member(object, name);
  return member.kind === "declared" && isFunctionLike(member.decl) ? member : undefined;
}
