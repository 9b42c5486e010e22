// Lowers initialisers, and notes the functions that are stored in fields or handed to a function that stores them.
import { type NodeId, Op, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Custom, storedParameter } from "../marks.js";
import { lowerExpression, lowerValue } from "./expressions.js";
import type { Source } from "./source.js";

/** `target` gives what is initialised: a type, or a field. For a braced list in C++, returns its items. */
export function lowerInitializer(source: Source, node: Syntax, target: NodeId): NodeId[] | undefined {
  const { tree, facts } = source;
  if (tree.type(node) !== "initializer_list") return void lowerExpression(source, node);
  const items: NodeId[] = [];
  let position = 0;
  for (let item = tree.first(node); item; item = tree.next(item), position++) {
    const isPair = tree.type(item) === "initializer_pair";
    const value = isPair ? tree.field(item, "value") : item;
    const isList = tree.type(value) === "initializer_list";
    let field = target;
    for (const designator of isPair ? tree.fields(item, "designator") : []) {
      const type = tree.type(designator);
      if (type.startsWith("field_")) field = source.member(field, tree.first(designator) || designator);
      else for (const index of tree.children(designator)) lowerExpression(source, index);
      if (type.startsWith("subscript")) field = field && facts.custom(Custom.item, [field], "0");
    }
    const stored = isList ? 0 : functionNameIn(source, value);
    if (!isPair && (isList || stored)) field = target && facts.custom(Custom.item, [target], String(position));
    let lowered = 0;
    if (isList) lowerInitializer(source, value, field);
    else if (stored) noteStore(source, field, (lowered = source.name(stored)), stored);
    else lowered = source.isCpp ? lowerValue(source, value) : lowerExpression(source, value);
    if (source.isCpp) items.push(lowered);
  }
  return items;
}

/** The name in `f`, `&f` or `(type) f`, unless it is surely no function's. */
export function functionNameIn(source: Source, value: Syntax): Syntax {
  const { tree } = source;
  let node = value;
  while (!source.isCpp && tree.type(node) === "cast_expression") node = tree.field(node, "value");
  if (!source.isCpp && tree.type(node) === "pointer_expression" && source.word(node) === "&") node = tree.field(node, "argument");
  if (tree.type(node) !== "identifier" || source.place(node) === UNWRITTEN) return 0;
  const name = source.word(node);
  return source.isLocal(name) || name === name.toUpperCase() || name.endsWith("_") ? 0 : node;
}

/** Says that `value`, written at `name`, goes into `field`. The policy makes it a reference if it is a function. */
export function noteStore(source: Source, field: NodeId, value: NodeId, name: Syntax): void {
  const { facts } = source;
  if (field) facts.withRole(facts.custom(Custom.stores, [field, value], source.word(name), source.start(name)), Role.stores);
}

/** Says that `value`, written at `name`, is an argument of `callee`, which may store it. */
export function notePassing(source: Source, callee: NodeId, value: NodeId, name: Syntax, position: number): void {
  const { facts } = source;
  const operands = [callee, value, facts.custom(Custom.item, [], String(position))];
  facts.withRole(facts.custom(Custom.passes, operands, source.word(name), source.start(name)), Role.stores);
}

/** For `handle->callback = parameter`, tells the function's callers where their argument goes. */
export function noteStoredParameter(source: Source, field: NodeId, value: Syntax): void {
  const { facts } = source;
  const position = source.tree.type(value) === "identifier" ? source.parameters.indexOf(source.word(value)) : -1;
  const { owner } = facts;
  if (position < 0 || owner.kind !== "function" || facts.op(field) !== Op.member) return;
  facts.declare("alias", storedParameter(owner.name, position), 0, { value: field, scope: 0 });
}
