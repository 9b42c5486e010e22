// Lowers Scala expressions.
import { Meaning, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { STRING } from "../jvm/primitives.js";
import { lowerOperator } from "../jvm/operators.js";
import { BOOLEAN, numberType } from "../jvm/types.js";
import { holeAt, quotedText } from "../written-values.js";
import { lowerArguments, lowerCall, lowerNew } from "./calls.js";
import type { ScalaExtractor } from "./extractor.js";
import { lowerInfix } from "./infix.js";
import { TERM } from "./marks.js";
import { lowerCase, lowerCases } from "./patterns.js";
import { inLambda, lowerCaseLambda, lowerFor, lowerLambda, lowerStatements } from "./statements.js";
import { lowerType } from "./types.js";

export function lowerExpression(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  if (scala.placeholders.has(node)) return lowerPlaceholders(scala, node);
  const lowerField = (name: string): NodeId => lowerExpression(scala, scala.namedFields(node, name)[0] ?? 0);
  switch (tree.type(node)) {
    case "":
    case "string":
      return node && quotedText(scala, facts.builtin(STRING), node, [], tree.source.startsWith('"""', tree.start(node)));
    case "identifier":
    case "operator_identifier":
      return lowerName(scala, node);
    case "wildcard": {
      const parameter = scala.placeholderParameters.get(node);
      return parameter ? facts.declared(parameter) : 0;
    }
    case "field_expression":
    case "stable_identifier":
    case "postfix_expression":
      return lowerMember(scala, node);
    case "generic_function":
      return lowerGeneric(scala, node);
    case "call_expression":
      return lowerCall(scala, node);
    case "instance_expression":
      return lowerNew(scala, node);
    case "infix_expression":
      return lowerInfix(scala, node);
    case "prefix_expression": {
      const operand = lowerExpression(scala, tree.last(node));
      const operator = tree.type(tree.firstToken(node));
      facts.protocol(`unary_${operator}`, operand, tree.start(node));
      return operand;
    }
    case "assignment_expression":
      return lowerAssignment(scala, tree.field(node, "left"), tree.field(node, "right"));
    case "ascription_expression":
      return facts.cast(lowerExpression(scala, tree.first(node)), lowerType(scala, tree.last(node)));
    case "lambda_expression":
      return lowerLambda(scala, node);
    case "colon_argument":
      return tree.child(node, "=>") ? lowerLambda(scala, node) : lowerStatements(scala, tree.first(node));
    case "case_block":
    case "indented_cases":
      return lowerCaseLambda(scala, node);
    case "block":
    case "indented_block":
      return facts.block(() => lowerStatements(scala, tree.first(node)));
    case "if_expression":
      lowerField("condition");
      return scala.branches([lowerField("consequence"), lowerField("alternative")]);
    case "match_expression":
      return lowerCases(scala, tree.field(node, "body"), lowerField("value"));
    case "try_expression": {
      const values = tree
        .children(node)
        .map((part) => (tree.type(part) === "finally_clause" ? (lowerExpression(scala, part), 0) : lowerExpression(scala, part)));
      return scala.branches(values);
    }
    case "catch_clause": {
      const thrown = facts.builtin("java.lang.Throwable");
      if (tree.field(node, "pattern")) return lowerCase(scala, node, thrown);
      const handler = tree.first(node);
      return tree.child(handler, "case_clause") ? lowerCases(scala, handler, thrown) : (lowerExpression(scala, handler), 0);
    }
    case "for_expression":
      return lowerFor(scala, node);
    case "throw_expression":
    case "return_expression":
      lowerExpression(scala, tree.first(node));
      return 0;
    case "tuple_expression":
      return facts.tuple(tree.children(node).map((element) => lowerExpression(scala, element)));
    case "interpolated_string_expression":
      return lowerInterpolation(scala, node);
    case "integer_literal":
    case "floating_point_literal":
      return facts.builtin(numberType(tree.text(node), tree.type(node) !== "integer_literal"), [], "0");
    case "character_literal":
      return facts.builtin("java.lang.Character");
    case "boolean_literal":
      return facts.builtin(BOOLEAN);
    case "null_literal":
      return facts.null();
    case "unit":
      return facts.builtin("scala.Unit");
    default:
      return lowerStatements(scala, tree.first(node));
  }
}

function lowerPlaceholders(scala: ScalaExtractor, node: Syntax): NodeId {
  const underscores = scala.placeholders.get(node)!;
  scala.placeholders.delete(node);
  return inLambda(scala, node, () => {
    for (const underscore of underscores)
      scala.placeholderParameters.set(underscore, scala.declareAt("parameter", 0, underscore));
    return lowerExpression(scala, node);
  });
}

function lowerName(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  switch (tree.text(node)) {
    case "this":
      return facts.this();
    case "super":
      return facts.super();
    case "_root_":
      return facts.namespace("");
    default:
      return scala.nameAt(node, TERM);
  }
}

function lowerMember(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const [receiver, name] = [tree.first(node), tree.last(node)];
  // `Outer.this` is an instance of the class or object of that name.
  if (tree.text(name) === "this") return facts.cast(0, scala.nameAt(receiver, Meaning.type));
  const value = lowerExpression(scala, receiver);
  return tree.text(name) === "_" ? value : scala.memberAt(value, name);
}

export function lowerTypeArguments(scala: ScalaExtractor, generic: Syntax): NodeId[] {
  return scala.tree.children(scala.tree.field(generic, "type_arguments")).map((argument) => lowerType(scala, argument));
}

function lowerGeneric(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const written = tree.first(node);
  const types = lowerTypeArguments(scala, node);
  if (tree.text(written) === "super") return facts.cast(0, types[0] ?? 0);
  if (!isCast(scala, node)) return facts.apply(lowerExpression(scala, written), types);
  lowerExpression(scala, tree.first(written));
  return facts.cast(0, types[0] ?? 0);
}

export function isCast({ tree }: ScalaExtractor, generic: Syntax): boolean {
  return tree.text(tree.field(tree.first(generic), "field")) === "asInstanceOf";
}

function lowerAssignment(scala: ScalaExtractor, left: Syntax, right: Syntax): NodeId {
  const { tree, facts } = scala;
  const value = lowerExpression(scala, right);
  if (tree.type(left) !== "call_expression") facts.cast(value, lowerExpression(scala, left));
  else {
    const args = [...lowerArguments(scala, tree.last(left)), value];
    lowerOperator(facts, lowerExpression(scala, tree.first(left)), "update", args, tree.start(tree.last(left)));
  }
  return 0;
}

/** An interpolator is a method of StringContext. */
function lowerInterpolation(scala: ScalaExtractor, node: Syntax): NodeId {
  const { tree, facts } = scala;
  const name = tree.first(node);
  const holes = tree
    .childrenOfType(tree.last(node), "interpolation")
    .map((part) => holeAt(scala, part, lowerExpression(scala, tree.first(part))));
  if (/^(?:s|f|raw)$/.test(tree.text(name))) {
    for (const { value, start } of holes) facts.protocol("toString", value, start);
    return quotedText(scala, facts.builtin(STRING), tree.last(node), holes, tree.text(name) === "raw");
  }
  const args = holes.map(({ value }) => value);
  return facts.call(scala.memberAt(facts.builtin("scala.StringContext"), name, TERM), args);
}
