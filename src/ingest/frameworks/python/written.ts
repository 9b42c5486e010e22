// Names that are written as keywords or in strings, each with its own place, since a list of them may run over many lines.
import { argumentsOf } from "../../bind/arguments.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { SPREAD } from "../../facts/nodes.js";
import { entriesOf } from "../core/options.js";
import type { Wirer } from "../core/wirer.js";

export interface WrittenName {
  readonly name: string;
  /** Where it stands. */
  readonly node: NodeId;
}

export interface Keyword extends WrittenName {
  /** 0 where it is not written here. */
  readonly value: NodeId;
}

/** Makes the facts of `body` at a node of the file being read. One that has no position leaves them where they are. */
export function atNode(out: Wirer, node: NodeId, body: () => void): void {
  const { unit } = out;
  if (!unit.line(node)) return body();
  out.on({ ...out.current, place: { line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) } }, body);
}

export function literalAt(unit: Unit, node: NodeId): string | undefined {
  const { form, operand } = unit.form(node);
  return form === Form.text ? unit.string(operand) : undefined;
}

/** The texts that a node is or lists, at any depth. */
export function namesAt(out: Wirer, node: NodeId): WrittenName[] {
  const { unit, values } = out;
  const { form, operand } = unit.form(node);
  const op = unit.op(node);
  const items = form === Form.list ? unit.list(operand) : op === Op.tuple ? unit.list(unit.a(node)) : undefined;
  if (items) return items.flatMap((item) => namesAt(out, item));
  return constantsOf(values.at(unit, node)).map((name) => ({ name, node }));
}

/** The keys of a dictionary, which may have been made elsewhere. */
export function keysAt(out: Wirer, node: NodeId): Keyword[] {
  const { unit, values } = out;
  const { form, operand } = unit.form(node);
  if (form !== Form.record) return entriesOf(values.at(unit, node)).map(([name]) => ({ name, node, value: 0 }));
  const parts = unit.list(operand);
  return parts.flatMap((key, index) => {
    if (index % 2) return [];
    return key ? namesAt(out, key).map((name) => ({ ...name, value: parts[index + 1] })) : keysAt(out, parts[index + 1]);
  });
}

/** A call's named arguments, with the keys of the dictionaries that it spreads. */
export function keywordsAt(out: Wirer, call: NodeId): Keyword[] {
  const { unit } = out;
  const nodes = unit.list(unit.b(call));
  return argumentsOf(unit, call).flatMap(({ node, name, mode }, index) =>
    name ? { name, node: nodes[index], value: node } : mode === SPREAD ? keysAt(out, node) : [],
  );
}

export function positionalAt(unit: Unit, call: NodeId): NodeId[] {
  return argumentsOf(unit, call).flatMap(({ node, name }) => (name ? [] : node));
}

export function argumentAt(unit: Unit, call: NodeId, name: string, position: number = -1): NodeId {
  return argumentsOf(unit, call).find((argument) => argument.name === name)?.node ?? positionalAt(unit, call)[position] ?? 0;
}

/** What a call is written on, or 0. */
export const receiverAt = (unit: Unit, call: NodeId): NodeId => (unit.op(unit.a(call)) === Op.member ? unit.b(unit.a(call)) : 0);

/** The members that the file assigns to. */
export function assignedMembers(unit: Unit): NodeId[] {
  const targets = unit.nodesOfForm(Form.stored).map((node) => unit.list(unit.form(node).operand)[0]);
  return targets.filter((target) => unit.op(target) === Op.member);
}

/** What a class's own body sets under that name. */
export const ownAttribute = (type: Decl | undefined, name: string): Decl | undefined => type?.unit.named(type.ownScope, name)[0];
