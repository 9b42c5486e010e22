// Expressions, but for functions, classes, object literals and assignments.
import { Meaning, type NodeId, Op, Role } from "../../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { NAMESPACE_MEANING, Operator } from "../conventions.js";
import { SITES } from "../protocols.js";
import { holeAt, textBetween } from "../../written-values.js";
import { MAX_ITEMS } from "../../../facts/forms.js";
import { lowerAssignment, lowerDefiningCall, notePush } from "./assignments.js";
import { lowerClassExpression } from "./classes.js";
import { lowerFunctionExpression } from "./functions.js";
import { isExportsObject } from "./holders.js";
import { importedType, lowerImportCall } from "./imports.js";
import { documentedType } from "./jsdoc-types.js";
import { assume } from "./narrowing.js";
import { lowerJsxTag, lowerObject } from "./objects.js";
import type { Script } from "./script.js";
import { lowerStatement } from "./statements.js";
import { lowerTest } from "./tests.js";
import { lowerQualifier, lowerType, lowerTypeArguments } from "./types.js";

// A longer array literal is a list of like things, whose positions mean nothing.
const MAX_TUPLE_LENGTH = 8;
const COMPARISONS: ReadonlySet<string> = new Set(["==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof"]);

export function lowerExpression(script: Script, node: Syntax): NodeId {
  return node && (script.lowered[node] = script.lowersTo(SITES, node, lower(script, node)));
}

function lower(script: Script, node: Syntax): NodeId {
  const { tree, facts, flow } = script;
  switch (tree.type(node)) {
    case "identifier":
    case "shorthand_property_identifier": {
      const name = tree.text(node);
      if (name.endsWith(")")) return importedType(script, node, false) ?? 0;
      if (name === "arguments") return facts.custom(Operator.arguments, []);
      return facts.withFlow(facts.name(name, tree.start(node)), flow.get(name));
    }
    case "member_expression":
    case "nested_identifier": {
      if (tree.source.startsWith("module.", tree.start(node)) && isExportsObject(script, node))
        return facts.custom(Operator.wholeModule, []);
      const cast = lowerMisreadCast(script, node);
      if (cast) return cast;
      const member = script.memberAt(lowerReceiver(script, tree.first(node)), tree.field(node, "property"));
      return member && facts.withFlow(member, flow.save()?.size ? flow.get(script.pathAt(node)) : 0);
    }
    case "call_expression": {
      // The grammar reads `new A<T>(b)` as a call of `new A<T>`.
      const callee = tree.first(node);
      const isNew = tree.type(callee) === "new_expression" && !tree.field(callee, "arguments");
      return isNew ? lowerNew(script, callee, tree.field(node, "arguments")) : lowerCall(script, node);
    }
    case "new_expression":
      return lowerNew(script, node, tree.field(node, "arguments"));
    case "this":
      return flow.get("this") || facts.this();
    case "super":
      return facts.super();
    case "string":
      return textBetween(script, script.stringType(script.stringAt(node)), tree.start(node) + 1, tree.end(node) - 1);
    case "template_string":
      return lowerTemplate(script, node, script.stringType(script.stringAt(node)));
    case "number":
      return facts.builtin("Number", [], tree.end(node) - tree.start(node) < 4 ? tree.text(node) : "");
    case "true":
    case "false":
      return facts.flag(facts.builtin("Boolean", [], tree.type(node)), tree.type(node) === "true");
    case "regex":
      return facts.builtin("RegExp");
    case "null":
    case "undefined":
      return facts.null();
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return script.lowered[node] || lowerFunctionExpression(script, node);
    case "class":
      return lowerClassExpression(script, node);
    case "object":
      return lowerObject(script, node);
    case "array":
      return lowerArray(script, node);
    case "parenthesized_expression": {
      const value = lowerChildren(script, node);
      const type = documentedType(script, node);
      return type === undefined ? value : facts.cast(value, type);
    }
    case "non_null_expression":
    case "sequence_expression":
    case "jsx_expression":
      return lowerChildren(script, node);
    case "binary_expression":
      return lowerBinary(script, node);
    case "unary_expression":
      return lowerUnary(script, node);
    case "ternary_expression":
      return lowerTernary(script, node);
    case "assignment_expression":
    case "augmented_assignment_expression":
      return lowerAssignment(script, node);
    case "subscript_expression":
      return lowerSubscript(script, node);
    case "await_expression":
      return awaited(script, lowerChildren(script, node));
    case "yield_expression": {
      const value = lowerChildren(script, node);
      script.frame.yields.push(tree.child(node, "*") ? elementOf(script, value) : value);
      return tree.child(node, "*") && value ? facts.custom(Operator.delegate, [value]) : 0;
    }
    case "as_expression":
    case "satisfies_expression": {
      const value = lowerExpression(script, tree.first(node));
      const type = tree.next(tree.first(node));
      const cast = type ? facts.cast(value, lowerType(script, type)) : value;
      return tree.type(node) === "as_expression" ? cast : value;
    }
    case "type_assertion": {
      const type = tree.first(tree.first(node));
      const value = lowerExpression(script, tree.last(node));
      return tree.text(type) === "const" ? value : facts.cast(value, lowerType(script, type));
    }
    case "instantiation_expression":
      return facts.apply(lowerExpression(script, tree.first(node)), lowerTypeArguments(script, node));
    case "jsx_opening_element":
    case "jsx_self_closing_element":
      lowerJsxTag(script, node);
      return 0;
    case "jsx_closing_element":
    case "meta_property":
      // Bundlers put the environment there.
      return facts.text.startsWith(".env", tree.end(node)) ? facts.name("import.meta", UNWRITTEN) : 0;
    case "type_annotation":
    case "type_arguments":
      lowerType(script, node);
      return 0;
    case "ERROR":
    case "statement_block":
      lowerStatement(script, node);
      return 0;
    default:
      lowerChildren(script, node);
      return 0;
  }
}

/** The grammar reads `value as A.B.C` as the member C of a cast. 0 for a true member. */
function lowerMisreadCast(script: Script, member: Syntax): NodeId {
  const { tree, facts } = script;
  let cast = member;
  while (tree.type(cast) === "member_expression") cast = tree.first(cast);
  if (tree.type(cast) !== "as_expression") return 0;
  const value = lowerExpression(script, tree.first(cast));
  let type = lowerQualifier(script, tree.last(cast));
  for (let node = tree.parent(cast); node >= member; node = tree.parent(node))
    type = facts.withRole(script.memberAt(type, tree.last(node), node === member ? Meaning.type : NAMESPACE_MEANING), Role.type);
  return facts.cast(value, type);
}

/** Gives the value of the last child. */
function lowerChildren(script: Script, node: Syntax): NodeId {
  let value = 0;
  for (let child = script.tree.first(node); child; child = script.tree.next(child)) value = lowerExpression(script, child);
  return value;
}

/** A bare standard type would be taken for its class, whose members are the static ones. */
export function asValue({ facts }: Script, node: NodeId): NodeId {
  return facts.op(node) === Op.builtin || facts.op(node) === Op.selfType || facts.op(node) === Op.declared
    ? facts.same(facts.cast(0, node), node)
    : node;
}

function lowerReceiver(script: Script, node: Syntax): NodeId {
  return asValue(script, lowerExpression(script, node));
}

export function awaited({ facts }: Script, value: NodeId): NodeId {
  return facts.unwrap(value, facts.builtin("PromiseLike"), 0, true);
}

export function elementOf({ facts }: Script, iterable: NodeId): NodeId {
  return iterable && facts.element(facts.custom(Operator.element, [iterable]), iterable);
}

function lowerNew(script: Script, node: Syntax, args: Syntax): NodeId {
  const { tree, facts } = script;
  const callee = lowerCallee(script, tree.field(node, "constructor")) || facts.cast(0, 0);
  return facts.new(callee, lowerArguments(script, args), lowerTypeArguments(script, node));
}

function lowerCall(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const callee = tree.field(node, "function");
  const special = lowerImportCall(script, node) ?? lowerTest(script, node) ?? lowerDefiningCall(script, node);
  if (special !== undefined) return special;
  const target =
    tree.type(callee) === "super"
      ? facts.custom(Operator.superCall, [], "super", tree.start(callee))
      : lowerCallee(script, callee);

  const args = lowerArguments(script, tree.field(node, "arguments"));
  const call = facts.call(target, args, lowerTypeArguments(script, node));
  if (script.evolving.size) notePush(script, callee, args);
  return call;
}

/** A name is called also when it is cast first. */
function lowerCallee(script: Script, callee: Syntax): NodeId {
  const { tree } = script;
  const value = lowerExpression(script, callee);
  let named = script.bare(callee);
  while (tree.type(named) === "as_expression") named = script.bare(tree.first(named));
  script.facts.withRole(script.lowered[named], Role.call);
  return value;
}

export function lowerArguments(script: Script, list: Syntax): NodeId[] {
  const { tree, facts } = script;
  if (tree.type(list) === "template_string") {
    const values: NodeId[] = [];
    return [lowerTemplate(script, list, 0, values), ...values];
  }
  return tree
    .children(list)
    .map((node) =>
      tree.type(node) === "spread_element"
        ? facts.argument(lowerChildren(script, node), "", SPREAD)
        : lowerExpression(script, node),
    );
}

/** Adds what it interpolates to `values`. */
function lowerTemplate(script: Script, node: Syntax, typed: NodeId, values: NodeId[] = []): NodeId {
  const { tree } = script;
  const holes = tree
    .childrenOfType(node, "template_substitution")
    .map((part) => holeAt(script, part, lowerChildren(script, part)));
  for (const { value } of holes) values.push(value);
  return textBetween(script, typed, tree.start(node) + 1, tree.end(node) - 1, holes);
}

function lowerArray(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const items = tree.children(node);
  const isTuple = items.length > 0 && items.length <= MAX_TUPLE_LENGTH && !tree.child(node, "spread_element");
  if (isTuple) return facts.tuple(items.map((item) => lowerExpression(script, item)));
  const listed: NodeId[] = [];
  const types = items.map((item) => {
    const type = tree.type(item);
    if (type === "spread_element") {
      const spread = lowerChildren(script, item);
      const element = elementOf(script, spread);
      listed.push(facts.argument(spread, "", SPREAD));
      return element;
    }
    const isPlain = type === "string" || type === "number";
    const value = isPlain && (type === "number" || items.length > MAX_ITEMS) ? 0 : lowerExpression(script, item);
    listed.push(value);
    return isPlain ? facts.builtin(type === "string" ? "String" : "Number") : value;
  });
  return facts.listed(facts.builtin("Array", [facts.union(types)]), listed);
}

function lowerSubscript(script: Script, node: Syntax): NodeId {
  const { tree, facts } = script;
  const receiver = lowerReceiver(script, tree.first(node));
  const index = tree.field(node, "index");
  const key = script.stringAt(index);
  if (key) return facts.member(receiver, key, tree.start(index) + 1);
  const keyValue = lowerExpression(script, index);
  const constant = script.constantKeyAt(index);
  if (!receiver) return 0;
  const typed = facts.custom(Operator.index, [receiver, keyValue], constant, constant ? tree.start(index) - 1 : UNWRITTEN);
  return facts.entry(typed, receiver, keyValue);
}

function lowerUnary(script: Script, node: Syntax): NodeId {
  const operator = script.tree.type(script.tree.firstToken(node));
  lowerChildren(script, node);
  if (operator === "void") return script.facts.null();
  return script.facts.builtin(
    operator === "typeof" ? "String" : operator === "!" || operator === "delete" ? "Boolean" : "Number",
  );
}

/** Chains of operators nest to the left, and generated code has thousands in a row. */
function lowerBinary(script: Script, outermost: Syntax): NodeId {
  const { tree, facts, flow } = script;
  const chain: Syntax[] = [];
  let leftmost = outermost;
  for (; tree.type(leftmost) === "binary_expression"; leftmost = tree.first(leftmost)) chain.push(leftmost);
  let value = lowerExpression(script, leftmost);
  let isText = isString(script, leftmost);
  let terms: NodeId[] = [];
  for (const [index, node] of chain.reverse().entries()) {
    const operator = tree.type(tree.field(node, "operator"));
    const right = tree.field(node, "right");
    if (operator === "&&" || operator === "||" || operator === "??") {
      const before = flow.save();
      if (operator !== "??") assume(script, tree.first(node), operator === "&&");
      const other = lowerExpression(script, right);
      flow.restore(before);
      value = operator === "&&" ? other : either(script, value, other);
    } else {
      const other = lowerExpression(script, right);
      isText ||= isString(script, right);
      if (operator === "+") {
        if (!terms.length) terms.push(value);
        terms.push(other);
        value = isText ? facts.builtin("String") : 0;
        if (tree.type(tree.field(chain[index + 1] ?? 0, "operator")) !== "+") {
          if (isText || tree.type(right) !== "number") value = facts.joined(value, terms);
          terms = [];
        }
      } else value = facts.builtin(COMPARISONS.has(operator) ? "Boolean" : "Number");
    }
    script.lowered[node] = value;
  }
  return value;
}

function either({ facts }: Script, value: NodeId, otherwise: NodeId): NodeId {
  const typed = facts.union([value, otherwise]);
  return value && otherwise ? facts.fallback(typed, value, otherwise) : typed;
}

function isString({ tree }: Script, node: Syntax): boolean {
  return tree.type(node) === "string" || tree.type(node) === "template_string";
}

function lowerTernary(script: Script, first: Syntax): NodeId {
  const { tree, flow } = script;
  const start = flow.save();
  const values: NodeId[] = [];
  let node = first;
  for (; tree.type(node) === "ternary_expression"; node = tree.field(node, "alternative")) {
    const condition = tree.field(node, "condition");
    lowerExpression(script, condition);
    const before = flow.save();
    assume(script, condition, true);
    values.push(lowerExpression(script, tree.field(node, "consequence")));
    flow.restore(before);
    assume(script, condition, false);
  }
  values.push(lowerExpression(script, node));
  flow.restore(start);
  return script.facts.union(values);
}
