// Lowers the expressions that make objects: `new`, initialisers, collections, tuples and `with`.
import type { NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { SPREAD } from "../../../facts/nodes.js";
import { lowerArguments } from "./calls.js";
import { lowerExpression, lowerIndex } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { anonymousType, lowerType, simpleNameOf, tupleOf } from "./types.js";

export function lowerCreation(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const written = tree.field(node, "type");
  const initializer = tree.child(node, "initializer_expression");
  const created = facts.new(lowerType(cs, written), lowerArguments(cs, tree.child(node, "argument_list")));
  if (written) lowerInitializer(cs, initializer, created);
  else if (initializer) cs.later(() => lowerInitializer(cs, initializer, created));
  return written ? created : cs.implied(created, node);
}

/** `{ A = 1, [2] = 3 }` sets members, and `{ 1, { 2, 3 } }` calls `Add`. */
function lowerInitializer(cs: CSharpExtractor, initializer: Syntax, target: NodeId): void {
  const { tree, facts } = cs;
  const items: NodeId[] = [];
  const entries: NodeId[] = [];
  for (const entry of tree.children(initializer)) {
    if (tree.type(entry) === "assignment_expression") {
      const left = tree.field(entry, "left");
      const right = tree.field(entry, "right");
      const isNamed = tree.type(left) === "identifier";
      const member = isNamed ? cs.memberAt(target, left) : lowerIndex(cs, target, left);
      if (tree.type(right) === "initializer_expression") lowerInitializer(cs, right, member);
      else {
        const value = lowerExpression(cs, right);
        facts.cast(value, member);
        const key = isNamed ? cs.nameOf(left) : /^\["([^"\\]*)"\]$/.exec(tree.text(left))?.[1];
        if (key !== undefined) entries.push(facts.constant(0, key), value);
      }
    } else {
      const values = tree.type(entry) === "initializer_expression" ? tree.children(entry) : [entry];
      const args = values.map((value) => lowerExpression(cs, value));
      cs.implied(facts.implicitCall(target, "Add", args), entry);
      if (args.length === 1) items.push(args[0]);
      else if (args.length === 2 && args[0]) entries.push(...args);
    }
  }
  if (entries.length) facts.filled(target, entries);
  else if (items.length) facts.filledWithItems(target, items);
}

/** An array of the elements' common type. `literal` says whether it also converts to other collections. */
export function lowerCollection(cs: CSharpExtractor, node: Syntax, literal: string): NodeId {
  const { tree, facts } = cs;
  const items: NodeId[] = [];
  const elements = tree.children(node).map((entry) => {
    const element = tree.type(entry) === "collection_element" ? tree.first(entry) : entry;
    const value = lowerExpression(cs, element === entry ? entry : tree.first(element));
    const isSpread = tree.type(element) === "spread_element";
    const typed = isSpread ? facts.custom("element", [value]) : value;
    items.push(isSpread ? facts.argument(value, "", SPREAD) : value);
    return typed;
  });
  return facts.listed(facts.custom("collection", elements, literal), items);
}

/** The name that `x` or `a.x` gives to a member of a tuple or of an anonymous object. */
function impliedName(cs: CSharpExtractor, value: Syntax): Syntax {
  const isNamed = /^(?:identifier|member_access_expression)$/.test(cs.tree.type(value));
  return isNamed ? simpleNameOf(cs, value) : 0;
}

export function lowerTuple(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree } = cs;
  const elements = tree.children(node).map((argument) => {
    const value = tree.last(argument);
    return [tree.field(argument, "name") || impliedName(cs, value), lowerExpression(cs, value)] as const;
  });
  return cs.facts.listed(
    tupleOf(cs, node, elements),
    elements.map(([, value]) => value),
  );
}

export function lowerAnonymousObject(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree } = cs;
  const members: [Syntax, NodeId][] = [];
  for (let part = tree.first(node); part; part = tree.next(part)) {
    const name = tree.type(tree.nextToken(part)) === "=" ? part : 0;
    if (name) part = tree.next(part);
    members.push([name || impliedName(cs, part), lowerExpression(cs, part)]);
  }
  const entries = members.flatMap(([name, value]) => [cs.facts.constant(0, cs.nameOf(name)), value]);
  return cs.facts.record(anonymousType(cs, node, members), entries);
}

export function lowerWith(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const original = lowerExpression(cs, tree.first(node));
  for (const change of tree.childrenOfType(node, "with_initializer"))
    facts.cast(lowerExpression(cs, tree.last(change)), cs.memberAt(original, tree.first(change)));
  return original;
}
