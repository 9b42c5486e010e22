// Lowers Go expressions.
import { Meaning, type NodeId, Role } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { textBetween, verbatim } from "../written-values.js";
import { lowerLiteral } from "./declarations.js";
import type { GoExtractor } from "./extractor.js";
import { lowerStatement } from "./statements.js";
import { isPredeclaredType, lowerType, lowerTypeArguments } from "./types.js";
import { SITES } from "./protocols.js";

const ARITHMETIC: ReadonlySet<string> = new Set(["+", "-", "*", "/", "%", "&", "|", "^", "&^", "<<", ">>"]);
// A literal with more values than this and no keys is a table of data.
const MAX_POSITIONS = 100;
const INERT_BUILTINS: ReadonlySet<string> = new Set(["len", "cap", "panic", "recover"]);

export function lowerExpression(go: GoExtractor, node: Syntax): NodeId {
  return go.lowersTo(SITES, node, lowerByType(go, node));
}

function lowerByType(go: GoExtractor, node: Syntax): NodeId {
  const { tree, facts } = go;
  const inner = (field: string): NodeId => lowerExpression(go, tree.field(node, field));
  switch (tree.type(node)) {
    case "":
    case "int_literal":
    case "float_literal":
    case "rune_literal":
    case "nil":
    case "iota":
      return 0;
    case "interpreted_string_literal":
    case "raw_string_literal": {
      const style = tree.type(node) === "raw_string_literal" ? { read: verbatim } : undefined;
      return textBetween(go, facts.builtin("string"), tree.start(node) + 1, tree.end(node) - 1, [], style);
    }
    case "true":
    case "false":
      return facts.flag(0, tree.type(node) === "true");
    case "identifier":
      return tree.text(node) === "_" ? 0 : go.nameAt(node);
    case "selector_expression":
      return go.memberAt(inner("operand"), tree.field(node, "field"));
    case "call_expression":
      return lowerCall(go, node);
    case "parenthesized_expression":
    case "literal_element":
      return lowerExpression(go, tree.first(node));
    case "unary_expression":
      return tree.type(tree.firstToken(node)) === "<-" ? elementOf(go, inner("operand")) : inner("operand");
    case "binary_expression": {
      const operands = [inner("left"), inner("right")];
      const operator = tree.type(tree.field(node, "operator"));
      if (operator === "+" && operands[0] && operands[1]) return facts.joined(operands[0], operands);
      return ARITHMETIC.has(operator) ? operands[0] || operands[1] : 0;
    }
    case "index_expression": {
      const container = inner("operand");
      const index = inner("index");
      return container && facts.entry(elementOf(go, container), container, index);
    }
    case "slice_expression": {
      // A part has the type of the whole, and another value.
      const [whole, ...bounds] = tree.children(node).map((part) => lowerExpression(go, part));
      return whole && bounds.length ? facts.same(whole, 0) : whole;
    }
    case "type_assertion_expression":
      return facts.cast(inner("operand"), lowerType(go, tree.field(node, "type")));
    case "type_conversion_expression": {
      // The grammar cannot tell `Convert[T](x)` from a call of a generic function.
      const type = tree.field(node, "type");
      if (tree.type(type) === "generic_type")
        return facts.call(lowerAsValue(go, tree.field(type, "type")), [inner("operand")], lowerTypeArguments(go, type));
      return facts.cast(inner("operand"), lowerType(go, type));
    }
    case "type_instantiation_expression":
      return facts.apply(
        lowerAsValue(go, tree.first(node)),
        tree
          .children(node)
          .slice(1)
          .map((argument) => lowerType(go, argument)),
      );
    case "composite_literal":
      return lowerComposite(go, tree.field(node, "body"), lowerType(go, tree.field(node, "type")), tree.field(node, "type"));
    case "func_literal":
      return lowerLiteral(go, node);
    case "variadic_argument":
      return facts.argument(lowerExpression(go, tree.first(node)), "", SPREAD);
    default:
      if (/_type$|^type_identifier$/.test(tree.type(node))) return facts.staticOf(lowerType(go, node));
      for (let child = tree.first(node); child; child = tree.next(child)) lowerStatement(go, child);
      return 0;
  }
}

/** The values for `count` names, which may all come from one call. */
export function lowerValues(go: GoExtractor, values: readonly Syntax[], count: number): NodeId[] {
  const lowered = values.map((value) => lowerExpression(go, value));
  // In `v, ok := m[k]` only the first name takes the value.
  if (lowered.length !== 1 || count === 1 || !["call_expression", "type_conversion_expression"].includes(go.tree.type(values[0])))
    return lowered;
  return Array.from({ length: count }, (_, i) => go.facts.pick(lowered[0], i));
}

export function elementOf(go: GoExtractor, container: NodeId): NodeId {
  return container && go.facts.custom("element", [container]);
}

/** A name that the grammar took for a type. */
function lowerAsValue(go: GoExtractor, node: Syntax): NodeId {
  const { tree } = go;
  return tree.type(node) === "qualified_type" ? go.memberAt(go.nameAt(tree.first(node)), tree.last(node)) : go.nameAt(node);
}

function lowerCall(go: GoExtractor, node: Syntax): NodeId {
  const { tree, facts } = go;
  const callee = tree.field(node, "function");
  const written = tree.children(tree.field(node, "arguments"));
  const lowerArguments = (from: number = 0): NodeId[] => written.slice(from).map((argument) => lowerExpression(go, argument));
  const name = tree.type(callee) === "identifier" ? tree.text(callee) : "";
  if (name === "make" || name === "new") {
    lowerArguments(1);
    return name === "new" ? lowerNew(go, written[0] ?? 0) : lowerType(go, written[0] ?? 0);
  }
  if (name === "append") {
    const [list = 0, ...items] = lowerArguments();
    return list && facts.joined(list, [list, facts.listed(0, items)]);
  }
  if (INERT_BUILTINS.has(name)) return (lowerArguments(), 0);
  if (name && isPredeclaredType(name)) {
    const [value = 0] = lowerArguments();
    return name === "string" ? facts.same(facts.builtin(name), value) : facts.builtin(name);
  }
  const target = lowerExpression(go, callee);
  return facts.call(target, lowerArguments(), lowerTypeArguments(go, node));
}

/** `new` takes a type or a value. The grammar reads what may be either as a type, and only binding can tell. */
function lowerNew(go: GoExtractor, operand: Syntax): NodeId {
  const { tree, facts } = go;
  const type = tree.type(operand);
  if (type === "pointer_type" || type === "parenthesized_type") return lowerNew(go, tree.first(operand));
  if (!/_type$|^type_identifier$/.test(type)) return lowerExpression(go, operand);
  const isName = type === "qualified_type" || (type === "type_identifier" && !isPredeclaredType(tree.text(operand)));
  if (!isName) return facts.filled(lowerType(go, operand), []);
  const either = Meaning.value | Meaning.type;
  const name = tree.last(operand) || operand;
  const text = tree.text(name);
  const named =
    name === operand
      ? facts.name(text, UNWRITTEN, either)
      : facts.member(go.nameAt(tree.first(operand)), text, UNWRITTEN, either);
  // One of these two comes to nothing.
  facts.withRole(facts.custom("if type", [named], text, tree.start(name)), Role.type);
  facts.withRole(facts.custom("if value", [named], text, tree.start(name)), Role.use);
  return facts.filled(facts.custom("new", [named]), []);
}

/** `written` is the literal's type where that is known, also for an inner literal that leaves it out. */
function lowerComposite(go: GoExtractor, body: Syntax, type: NodeId, written: Syntax): NodeId {
  const { tree, facts } = go;
  const isCollection = /^(?:map|slice|array|implicit_length_array)_type$/.test(tree.type(written));
  const elementType = tree.field(written, "element") || tree.field(written, "value");
  const lowerElement = (element: Syntax): NodeId => {
    const value = tree.first(element);
    return tree.type(value) === "literal_value"
      ? lowerComposite(go, value, elementOf(go, type), elementType)
      : lowerExpression(go, value);
  };
  const items: NodeId[] = [];
  const entries: NodeId[] = [];
  for (const element of tree.children(body)) {
    if (tree.type(element) !== "keyed_element") {
      items.push(lowerElement(element));
      continue;
    }
    const key = tree.first(tree.first(element));
    const value = lowerElement(tree.last(element));
    if (isCollection || tree.type(key) !== "identifier") {
      const keyValue = lowerElement(tree.first(element));
      if (keyValue) entries.push(keyValue, value);
    } else {
      entries.push(facts.constant(0, tree.text(key)), value);
      facts.withRole(facts.custom("key", [type], tree.text(key), tree.start(key)), Role.use);
      noteStore(go, type, tree.text(key), tree.first(tree.last(element)));
    }
  }
  if (isCollection && tree.type(written) !== "map_type") return facts.filledWithItems(type, items);
  if (items.length <= MAX_POSITIONS) items.forEach((item, position) => entries.push(facts.constant(0, String(position)), item));
  return facts.filled(type, entries);
}

/** Says that `value`, if it names a function, is kept in a field, so that calls of the field reach it. */
export function noteStore(go: GoExtractor, holder: NodeId, field: string, value: Syntax): void {
  const { tree, facts } = go;
  const name =
    tree.type(value) === "selector_expression" ? tree.field(value, "field") : tree.type(value) === "identifier" ? value : 0;
  if (name && holder)
    facts.withRole(facts.custom("store", [facts.member(holder, field, UNWRITTEN)], field, tree.start(name)), Role.stores);
}
