// Lowers expressions.
import { Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { isCapitalized, Operator, OPERATOR_TRAITS } from "../vocabulary.js";
import { noteAssignment } from "../../written-values.js";
import { NO_ATTRIBUTES } from "./attributes.js";
import { lowerItem, lowerParameters } from "./items.js";
import { lowerMacro } from "./macros.js";
import { lowerPath } from "./paths.js";
import { lowerFieldHolder, lowerPattern } from "./patterns.js";
import type { Source } from "./source.js";
import { addResult, either, lowerBody, lowerBreak, lowerIf, lowerLoop, lowerMatch, lowerStatements } from "./statements.js";
import { futureOf, lowerType, lowerTypeArguments, withTypeArguments } from "./types.js";
import { lowerString } from "./strings.js";
import { noteIndex, noteOperator, noteTrait } from "./protocols.js";

/** The first few elements of an array, or uses of a variable, tell its type if any do. */
const MAX_WITNESSES = 4;
/** The methods that put something into a collection or an option, and so tell what it holds. */
const FILLING = /^(?:push|insert|extend|replace|get_or_insert|append)/;
/** Ownership and errors call for these at every step, and they leave a value what it is. */
const KEEPS_VALUE = /^(?:to_string|to_owned|to_vec|into|as_str|as_ref|clone|unwrap|expect|iter|into_iter)$/;
const WRAPS = /^(?:Ok|Some|String::from|(?:Box|Arc|Rc)::new)$/;

export function lowerExpression(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "":
    case "label":
    case "attribute_item":
      return 0;
    case "identifier":
    case "scoped_identifier":
      return lowerPath(source, node, Meaning.value);
    case "self":
      return facts.name("self", UNWRITTEN);
    case "field_expression":
      return lowerField(source, node);
    case "call_expression":
      return lowerCall(source, node);
    case "generic_function":
      return withTypeArguments(source, lowerExpression(source, tree.field(node, "function")), tree.field(node, "type_arguments"));
    case "macro_invocation":
      return lowerMacro(source, node);
    case "struct_expression":
      return lowerStruct(source, node);
    case "closure_expression":
      return lowerClosure(source, node);
    case "block":
      return facts.block(() => lowerStatements(source, node));
    case "async_block":
      return futureOf(
        source,
        lowerBody(source, 0, () => lowerExpression(source, tree.last(node))),
      );
    case "unsafe_block":
    case "const_block":
    case "parenthesized_expression":
    case "reference_expression":
      return lowerExpression(source, tree.last(node));
    case "if_expression":
      return lowerIf(source, node);
    case "match_expression":
      return lowerMatch(source, node);
    case "loop_expression":
    case "while_expression":
    case "for_expression":
      return lowerLoop(source, node);
    case "let_condition":
      lowerPattern(source, tree.field(node, "pattern"), lowerExpression(source, tree.field(node, "value")));
      return 0;
    case "break_expression":
      lowerBreak(source, node);
      return 0;
    case "return_expression":
      addResult(source, lowerExpression(source, tree.first(node)));
      return 0;
    case "assignment_expression":
      return lowerAssignment(source, node);
    case "compound_assignment_expr": {
      const [target, value = 0] = lowerChildren(source, node);
      noteOperator(source, node, target, value);
      noteAssignment(source, node, target, value, tree.type(tree.field(node, "operator")));
      return 0;
    }
    case "try_expression": {
      const value = lowerExpression(source, tree.first(node));
      return facts.same(facts.custom(Operator.try, [value]), value);
    }
    case "await_expression":
      return awaited(source, lowerExpression(source, tree.first(node)));
    case "index_expression": {
      const operands = lowerChildren(source, node);
      noteIndex(source, node, operands);
      return facts.entry(facts.custom(Operator.index, operands), operands[0], operands[1] ?? 0);
    }
    case "unary_expression":
      return lowerUnary(source, node);
    case "binary_expression":
      return lowerBinary(source, node);
    case "type_cast_expression":
      return facts.cast(lowerExpression(source, tree.field(node, "value")), lowerType(source, tree.field(node, "type")));
    case "range_expression":
      return source.standard("Range", either(source, lowerChildren(source, node).reverse()));
    case "tuple_expression":
    case "unit_expression":
      return facts.tuple(lowerChildren(source, node));
    case "array_expression": {
      const items = lowerChildren(source, node);
      return facts.listed(source.standard("Slice", elementOf(source, items, tree.child(node, ";") !== 0)), items);
    }
    case "string_literal":
    case "raw_string_literal":
      return lowerString(source, node);
    case "char_literal":
      return source.standard(tree.source[tree.start(node)] === "b" ? "u8" : "char");
    case "boolean_literal":
      return facts.flag(source.standard("bool"), tree.text(node) === "true");
    case "integer_literal":
      return source.standard(/[iu](?:\d+|size)$/.exec(tree.text(node))?.[0] ?? "IntegerLiteral");
    case "float_literal":
      return source.standard(tree.text(node).endsWith("f32") ? "f32" : "f64");
    default:
      if (!lowerItem(source, node, NO_ATTRIBUTES)) lowerChildren(source, node);
      return 0;
  }
}

function lowerChildren(source: Source, parent: Syntax): NodeId[] {
  const { tree } = source;
  const values: NodeId[] = [];
  for (let node = tree.first(parent); node; node = tree.next(node)) {
    if (tree.type(node) !== "attribute_item") values.push(lowerExpression(source, node));
  }
  return values;
}

export function elementOf(source: Source, elements: readonly NodeId[], isRepeated: boolean): NodeId {
  return either(source, elements.slice(0, isRepeated ? 1 : MAX_WITNESSES));
}

export function awaited(source: Source, future: NodeId): NodeId {
  return (
    future && source.facts.same(source.facts.custom(Operator.project, [future, source.standard("IntoFuture")], "Output"), future)
  );
}

function lowerField(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const receiver = lowerExpression(source, tree.field(node, "value"));
  const field = tree.field(node, "field");
  return tree.type(field) === "integer_literal"
    ? facts.member(receiver, tree.text(field), UNWRITTEN)
    : source.memberAt(receiver, field);
}

function lowerCall(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const written = tree.field(node, "function");
  const isGeneric = tree.type(written) === "generic_function";
  const target = isGeneric ? tree.field(written, "function") : written;
  const callee = lowerExpression(source, target);
  const typeArguments = isGeneric ? lowerTypeArguments(source, tree.field(written, "type_arguments")) : [];
  const args = lowerChildren(source, tree.field(node, "arguments"));
  // `(self.handler)(x)` reads a field, where `self.handler(x)` would call a method.
  const call = facts.call(tree.type(target) === "parenthesized_expression" ? facts.cast(0, callee) : callee, args, typeArguments);
  if (tree.type(target) === "field_expression") {
    const isOnSelf = tree.type(tree.field(target, "value")) === "self";
    if (isOnSelf && facts.owner.kind === "method" && facts.owner.name === source.nameOf(tree.field(target, "field")))
      setDetails(facts.owner, { forwards: true });
    const uses = source.openVariables.size ? usesOf(source, tree.field(target, "value")) : undefined;
    if (uses && FILLING.test(tree.text(tree.field(target, "field")))) uses.push(call);
  } else if (tree.type(target).endsWith("identifier") && isCapitalized(tree.text(tree.field(target, "name") || target))) {
    // `Some(x)` builds a value and `CreateFile(x)` calls a function. The policy adds the reference once it knows which.
    facts.withRole(callee, Role.none);
  }
  if (tree.type(target) !== "field_expression")
    return args.length === 1 && WRAPS.test(tree.text(target)) ? facts.same(call, args[0]) : call;
  const method = tree.text(tree.field(target, "field"));
  if (method === "to_string") noteTrait(source, "Display", facts.receiverOf(callee), tree.field(target, "field"));
  if (method === "push_str") noteAssignment(source, node, facts.receiverOf(callee), args[0] ?? 0, "+=");
  return KEEPS_VALUE.test(method) ? facts.same(call, facts.receiverOf(callee)) : call;
}

function usesOf(source: Source, node: Syntax): NodeId[] | undefined {
  const uses = source.tree.type(node) === "identifier" ? source.openVariables.get(source.nameOf(node)) : undefined;
  return uses && uses.length < MAX_WITNESSES ? uses : undefined;
}

function lowerAssignment(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const left = tree.field(node, "left");
  const target = lowerExpression(source, left);
  const value = lowerExpression(source, tree.field(node, "right"));
  const uses = usesOf(source, left);
  if (uses && value) uses.push(facts.cast(0, value));
  else facts.cast(value, target);
  noteAssignment(source, node, target, value);
  return 0;
}

function lowerStruct(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const holder = lowerFieldHolder(source, lowerPath(source, tree.field(node, "name"), Meaning.type), 0);
  const operands = [holder];
  const entries: NodeId[] = [];
  for (const field of tree.children(tree.field(node, "body"))) {
    const type = tree.type(field);
    if (type === "field_initializer") {
      operands.push(source.memberAt(holder, tree.field(field, "field")), lowerExpression(source, tree.field(field, "value")));
    } else if (type === "shorthand_field_initializer") {
      operands.push(source.memberAt(holder, tree.last(field)), source.nameAt(tree.last(field)));
    } else if (type === "base_field_initializer") {
      const base = lowerExpression(source, tree.first(field));
      facts.cast(base, holder);
      entries.unshift(0, base);
    }
    if (type === "field_initializer" || type === "shorthand_field_initializer")
      entries.push(facts.constant(0, source.nameOf(tree.field(field, "field") || tree.last(field))), operands.at(-1)!);
  }
  return facts.filled(facts.custom(Operator.literal, operands), entries);
}

function lowerClosure(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const lambda = source.declareAt("lambda", 0, node);
  facts.inside(lambda, () => {
    lowerParameters(source, tree.field(node, "parameters"));
    const written = lowerType(source, tree.field(node, "return_type"));
    const result = lowerBody(source, written, () => lowerExpression(source, tree.field(node, "body")));
    lambda.value = tree.child(node, "async") ? futureOf(source, result) : result;
  });
  return facts.declared(lambda);
}

function lowerUnary(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const operator = tree.type(tree.firstToken(node));
  const operand = lowerExpression(source, tree.first(node));
  noteTrait(source, operator === "*" ? "Deref" : operator === "!" ? "Not" : "Neg", operand, node);
  if (operator === "*") return facts.same(facts.custom(Operator.dereference, [operand]), operand);
  return facts.custom(Operator.arithmetic, [operand, source.standard(operator === "!" ? "Not" : "Neg")]);
}

function lowerBinary(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const chain: Syntax[] = [];
  let leftmost = node;
  for (; tree.type(leftmost) === "binary_expression"; leftmost = tree.field(leftmost, "left")) chain.push(leftmost);
  let value = lowerExpression(source, leftmost);
  for (const link of chain.reverse()) {
    const right = lowerExpression(source, tree.field(link, "right"));
    noteOperator(source, link, value, right);
    const trait = OPERATOR_TRAITS.get(tree.type(tree.field(link, "operator")));
    const typed = trait ? facts.custom(Operator.arithmetic, [value, source.standard(trait), right]) : source.standard("bool");
    value = trait === "Add" ? facts.joined(typed, [value, right]) : typed;
  }
  return value;
}
