// Lowers Java expressions.
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { noteAssignment, textBetween } from "../written-values.js";
import { lowerAnonymousClass, lowerParameters } from "./declarations.js";
import { setDetails } from "./details.js";
import type { JavaExtractor } from "./extractor.js";
import { ARRAY, primitive, STRING } from "../jvm/primitives.js";
import { lowerBlock, lowerPattern, lowerSwitch } from "./statements.js";
import { lowerType, lowerTypeArguments, withDimensions } from "./types.js";
import { SITES } from "./protocols.js";

const BOOLEAN_OPERATORS: ReadonlySet<string> = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"]);
/** These stand in for the literals that the language lacks. */
const LIST_MAKERS: ReadonlySet<string> = new Set(["List.of", "Set.of", "Arrays.asList"]);
/** What stands before a dot may be a variable, a type or a package. */
const QUALIFIER = Meaning.value | Meaning.type;

export function lowerExpression(java: JavaExtractor, node: Syntax, meaning: number = Meaning.value): NodeId {
  return java.lowersTo(SITES, node, lowerByType(java, node, meaning));
}

function lowerByType(java: JavaExtractor, node: Syntax, meaning: number): NodeId {
  const { tree, facts } = java;
  const inner = (field: string): NodeId => lowerExpression(java, tree.field(node, field));
  const plain = (name: string): NodeId => facts.builtin(primitive(name));
  switch (tree.type(node)) {
    case "":
      return 0;
    case "identifier":
      return java.nameAt(node, meaning);
    case "this":
      return facts.this();
    case "super":
      return facts.super();
    case "field_access": {
      const receiver = lowerExpression(java, tree.field(node, "object"), QUALIFIER);
      const name = tree.field(node, "field");
      return tree.type(name) === "this" ? facts.instanceOf(receiver) : java.memberAt(receiver, name, meaning);
    }
    case "method_invocation":
      return lowerCall(java, node);
    case "object_creation_expression":
      return lowerCreation(java, node);
    case "explicit_constructor_invocation": {
      const keyword = tree.field(node, "constructor");
      inner("object");
      return lowerConstructorCall(
        java,
        keyword,
        tree.type(keyword) === "this" ? facts.selfType() : facts.super(),
        lowerArguments(java, node),
      );
    }
    case "lambda_expression":
      return lowerLambda(java, node);
    case "method_reference":
      return lowerMethodReference(java, node);
    case "string_literal": {
      const quotes = tree.source.startsWith('"""', tree.start(node)) ? 3 : 1;
      return textBetween(java, facts.builtin(STRING), tree.start(node) + quotes, tree.end(node) - quotes, [], {
        isBlock: quotes === 3,
      });
    }
    case "character_literal":
      return plain("char");
    case "true":
    case "false":
      return facts.flag(plain("boolean"), tree.type(node) === "true");
    case "null_literal":
      return facts.null();
    case "decimal_integer_literal":
    case "hex_integer_literal":
    case "octal_integer_literal":
    case "binary_integer_literal":
      return plain(/l$/i.test(tree.text(node)) ? "long" : "int");
    case "decimal_floating_point_literal":
    case "hex_floating_point_literal":
      return plain(/f$/i.test(tree.text(node)) ? "float" : "double");
    case "class_literal": {
      const type = lowerType(java, tree.first(node));
      return facts.same(facts.builtin("java.lang.Class", [type]), type);
    }
    case "parenthesized_expression":
    case "update_expression":
      return lowerExpression(java, tree.first(node));
    case "unary_expression": {
      const operand = inner("operand");
      return tree.type(tree.firstToken(node)) === "!" ? plain("boolean") : facts.custom("arithmetic", [operand]);
    }
    case "binary_expression":
      return lowerBinary(java, node);
    case "assignment_expression": {
      const target = inner("left");
      const value = inner("right");
      noteAssignment(java, node, target, value, tree.type(tree.field(node, "operator")));
      return facts.cast(value, target);
    }
    case "cast_expression":
      return facts.cast(inner("value"), facts.intersection(tree.fields(node, "type").map((type) => lowerType(java, type))));
    case "ternary_expression":
      inner("condition");
      return facts.union([inner("consequence"), inner("alternative")]);
    case "instanceof_expression": {
      const subject = inner("left");
      const type = lowerType(java, tree.field(node, "right"));
      if (tree.field(node, "name")) java.declareAt("variable", tree.field(node, "name"), node, { flags: Flag.sequential, type });
      lowerPattern(java, tree.field(node, "pattern"), subject);
      return plain("boolean");
    }
    case "array_access": {
      const array = inner("array");
      const index = inner("index");
      return array && facts.entry(facts.unwrap(array, facts.builtin(ARRAY)), array, index);
    }
    case "array_creation_expression":
      return lowerArrayCreation(java, node);
    case "switch_expression":
      return lowerSwitch(java, node);
    case "marker_annotation":
    case "annotation":
      return facts.annotation(lowerType(java, tree.field(node, "name")), lowerArguments(java, node));
    case "element_value_pair":
      return facts.argument(inner("value"), tree.text(tree.field(node, "key")));
    case "array_initializer":
    case "element_value_array_initializer":
      return facts.listed(
        0,
        tree.children(node).map((item) => lowerExpression(java, item)),
      );
    default:
      lowerBlock(java, node);
      return 0;
  }
}

export function lowerArguments(java: JavaExtractor, call: Syntax): NodeId[] {
  return java.tree.children(java.tree.field(call, "arguments")).map((argument) => lowerExpression(java, argument));
}

function lowerCall(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  const object = tree.field(node, "object");
  const name = tree.field(node, "name");
  let receiver = lowerExpression(java, object, QUALIFIER);
  if (object && tree.type(tree.next(object)) === "super") receiver = facts.custom("qualified super", [receiver]);
  const callee = object ? java.memberAt(receiver, name, Meaning.method) : java.nameAt(name, Meaning.method);
  const args = lowerArguments(java, node);
  const call = facts.call(callee, args, lowerTypeArguments(java, tree.field(node, "type_arguments")));
  const path = tree.type(object) === "identifier" ? `${tree.text(object)}.${tree.text(name)}` : "";
  return LIST_MAKERS.has(path) ? facts.listed(call, args) : path === "Map.of" ? facts.record(call, args) : call;
}

/** A constructor that runs without its class being named: for `this(…)`, `super(…)` and enum constants. */
export function lowerConstructorCall(
  { tree, facts }: JavaExtractor,
  word: Syntax,
  type: NodeId,
  args: readonly NodeId[],
): NodeId {
  return facts.call(facts.custom("class", [type], tree.text(word), tree.start(word)), args);
}

function lowerCreation(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  const written = tree.field(node, "type");
  const outer = tree.type(tree.firstToken(node)) === "new" ? 0 : lowerExpression(java, tree.first(node));
  const lowerClass = (): NodeId =>
    outer ? java.memberAt(outer, tree.first(written) || written, Meaning.type) : lowerType(java, written);
  const created = facts.new(lowerClass(), lowerArguments(java, node));
  const body = tree.child(node, "class_body");
  return body ? lowerAnonymousClass(java, body, lowerClass) : created;
}

function lowerArrayCreation(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  let type = lowerType(java, tree.field(node, "type"));
  for (const dimensions of tree.fields(node, "dimensions")) {
    if (tree.type(dimensions) === "dimensions_expr") lowerExpression(java, tree.last(dimensions));
    type = withDimensions(java, type, dimensions);
  }
  return facts.cast(lowerExpression(java, tree.field(node, "value")), type);
}

/** Chains such as `a + b + c` lean left and can be thousands long. */
function lowerBinary(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  const chain: Syntax[] = [];
  let leftmost = node;
  for (; tree.type(leftmost) === "binary_expression"; leftmost = tree.field(leftmost, "left")) chain.push(leftmost);
  let operands = [lowerExpression(java, leftmost)];
  for (const step of chain.reverse()) {
    const operator = tree.type(tree.field(step, "operator"));
    const right = lowerExpression(java, tree.field(step, "right"));
    if (BOOLEAN_OPERATORS.has(operator)) operands = [facts.builtin(primitive("boolean"))];
    else if (!operator.startsWith("<<") && !operator.startsWith(">>")) operands.push(right);
  }
  const typed = facts.custom("arithmetic", operands);
  return chain.every((step) => tree.type(tree.field(step, "operator")) === "+") ? facts.joined(typed, operands) : typed;
}

function lowerLambda(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  const parameters = tree.field(node, "parameters");
  const body = tree.field(node, "body");
  const draft = java.declareAt("lambda", 0, node);
  facts.inside(draft, () => {
    if (tree.type(parameters) === "formal_parameters") lowerParameters(java, parameters);
    else
      for (const name of tree.type(parameters) === "identifier" ? [parameters] : tree.children(parameters))
        java.declareAt("parameter", name, name);
    if (tree.type(body) === "block") {
      lowerBlock(java, body);
      const returnsValue = /\breturn\s*[^;\s]/.test(tree.text(body));
      if (returnsValue ? draft.returns : !/\bthrow\b/.test(tree.text(body)))
        setDetails(draft, { gives: returnsValue ? "value" : "void" });
    } else {
      draft.value = lowerExpression(java, body);
      if (!/invocation|creation|assignment|update/.test(tree.type(body))) setDetails(draft, { gives: "value" });
    }
  });
  return facts.declared(draft);
}

/** Which overload `Type::name` means depends on where it is passed, so its reference is made once that is known. */
function lowerMethodReference(java: JavaExtractor, node: Syntax): NodeId {
  const { tree, facts } = java;
  const left = tree.first(node);
  const receiver = /_type$|type_identifier$/.test(tree.type(left))
    ? facts.staticOf(lowerType(java, left))
    : lowerExpression(java, left, QUALIFIER);
  const name = tree.child(node, "new") || tree.last(node);
  const methods =
    tree.type(name) === "new"
      ? facts.custom("constructors", [receiver])
      : facts.member(receiver, tree.text(name), UNWRITTEN, Meaning.method);
  java.later(() => facts.withRole(facts.custom("method reference", [methods], tree.text(name), tree.start(name)), Role.use));
  return methods;
}
