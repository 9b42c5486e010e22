// Lowers Scala's calls and `new`.
import type { NodeId } from "../../facts/facts.js";
import { SPREAD } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { isCast, lowerExpression, lowerTypeArguments } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { lowerAnonymousClass } from "./templates.js";
import { baseTypesOf, lowerType } from "./types.js";

export function lowerCall(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const written = tree.first(node);
  const list = tree.last(node);
  // Outside a constructor, `this(x)` is `apply`.
  if (tree.text(tree.type(written) === "identifier" ? written : 0) === "this" && facts.owner.kind === "constructor") {
    scala.callConstructor(written, facts.selfType(), lowerArguments(scala, list));
    return 0;
  }
  const made = madeBy(scala, node);
  if (made && /block$/.test(tree.type(list))) {
    // `new A(1)(2) { … }` has a body, which the grammar takes for one more argument.
    return lowerAnonymousClass(scala, node, baseTypesOf(scala, made.instance), made.lists.slice(0, -1), list);
  }
  if (made || tree.child(list, "using")) {
    // These arguments go to a later list of what has been called already.
    const value = lowerExpression(scala, written);
    lowerArguments(scala, list);
    return value;
  }
  const isGeneric = tree.type(written) === "generic_function" && !isCast(scala, written);
  const callee = lowerExpression(scala, isGeneric ? tree.first(written) : written);
  return facts.call(callee, lowerArguments(scala, list), isGeneric ? lowerTypeArguments(scala, written) : []);
}

/** The `new` that a chain of argument lists follows, with all its lists. */
export function madeBy({ tree }: ScalaExtractor, node: Syntax): { instance: Syntax; lists: Syntax[] } | undefined {
  const lists: Syntax[] = [];
  let instance = node;
  for (; tree.type(instance) === "call_expression"; instance = tree.first(instance)) lists.unshift(tree.last(instance));
  if (tree.type(instance) !== "instance_expression") return undefined;
  return { instance, lists: [...tree.childrenOfType(instance, "arguments"), ...lists] };
}

/** `list` may also be one expression, in braces or after an operator. */
export function lowerArguments(scala: ScalaExtractor, list: Syntax): NodeId[] {
  const { tree, facts } = scala;
  if (!list || tree.type(list) === "unit") return [];
  if (!/^(?:arguments|tuple_expression)$/.test(tree.type(list))) return [lowerExpression(scala, list)];
  return tree.children(list).map((argument) => {
    const [first, last] = [tree.first(argument), tree.last(argument)];
    if (tree.type(argument) === "assignment_expression" && tree.type(first) === "identifier")
      return facts.argument(lowerExpression(scala, last), scala.identifier(first));
    const isSpread =
      tree.type(last) === "repeated_parameter_type" || (tree.type(argument) === "postfix_expression" && tree.text(last) === "*");
    return isSpread ? facts.argument(lowerExpression(scala, first), "", SPREAD) : lowerExpression(scala, argument);
  });
}

export function lowerNew(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const bases = baseTypesOf(scala, node);
  const lists = tree.childrenOfType(node, "arguments");
  const body = tree.child(node, "template_body");
  if (body || bases.length !== 1) return lowerAnonymousClass(scala, node, bases, lists, body);
  return facts.new(lowerType(scala, bases[0]), lowerArguments(scala, lists[0] ?? 0));
}
