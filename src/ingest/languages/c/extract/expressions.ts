// Lowers expressions. C has no overloads, so there a value gets a node only if a member or a call needs its type.
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { noteAssignment } from "../../written-values.js";
import { DEFINES_VARIABLE, NAMES_A_FIELD } from "../ecosystems.js";
import { Custom, POINTER } from "../marks.js";
import { Sort } from "../prepare/tokens.js";
import { castTo } from "./declarators.js";
import { lowerLambda } from "./functions.js";
import { functionNameIn, lowerInitializer, notePassing, noteStore, noteStoredParameter } from "./initializers.js";
import { literalType, predefinedType, textOfTokens } from "./literals.js";
import { isPredefined } from "./outside.js";
import type { Source } from "./source.js";
import { lowerStatement } from "./statements.js";
import { lowerName, lowerTemplateArguments, lowerType } from "./types.js";

const LITERAL = /^(?:number|string|char)_literal$/;
const STRING_TYPE = /^w?string(?:_view)?$/;

/** Lowers an expression whose value is wanted. */
export function lowerValue(source: Source, node: Syntax): NodeId {
  return lowerExpression(source, node, true);
}

export function lowerExpression(source: Source, node: Syntax, isWanted: boolean = false): NodeId {
  const { tree, facts, isCpp } = source;
  switch (tree.type(node)) {
    case "":
    case "field_identifier":
      return 0;
    case "identifier": {
      const name = source.word(node);
      if (source.isLocal(name)) return isWanted ? source.name(node) : 0;
      if (isPredefined(name)) return isCpp && isWanted ? predefinedType(facts, name) : 0;
      if (source.token(node).sort !== Sort.string) return source.name(node);
      return isCpp && isWanted ? literalType(facts, source.token(node)) : 0;
    }
    case "number_literal":
    case "char_literal":
      return isCpp && isWanted ? literalType(facts, source.tokensOf(node).at(-1)!) : 0;
    case "string_literal":
    case "concatenated_string": {
      if (!isWanted) return 0;
      const tokens = source.tokensOf(node);
      return textOfTokens(facts, isCpp ? literalType(facts, tokens.at(-1)!) : 0, tokens);
    }
    case "true":
    case "false":
      return isCpp ? facts.builtin("bool") : 0;
    case "null":
      return isCpp ? facts.null() : 0;
    case "this":
      return facts.builtin(POINTER, [facts.this()]);
    case "field_expression":
      return lowerField(source, node);
    case "call_expression":
      return isCpp ? lowerCall(source, node) : lowerPlainCall(source, node);
    case "parenthesized_expression":
      return lowerExpression(source, tree.first(node), isWanted);
    case "binary_expression":
      return lowerBinary(source, node);
    case "assignment_expression":
      return lowerAssignment(source, node, isWanted);
    case "pointer_expression":
    case "unary_expression":
    case "update_expression": {
      const operand = lowerExpression(source, tree.field(node, "argument"), isWanted || isCpp);
      if (!isCpp) return operand;
      const operator = tree.field(node, "operator");
      if (source.word(operator) === "&") return facts.builtin(POINTER, [operand]);
      const isPostfix = tree.start(operator) > tree.start(node);
      return operation(source, source.word(operator), isPostfix ? [operand, facts.builtin("int")] : [operand], operator);
    }
    case "subscript_expression": {
      const array = lowerExpression(source, tree.field(node, "argument"), isWanted || isCpp);
      const indices = tree.field(node, "indices");
      if (indices) return operation(source, "[]", [array, ...lowerArguments(source, indices)], indices);
      lowerExpression(source, tree.field(node, "index"));
      return array;
    }
    case "cast_expression": {
      const type = lowerType(source, tree.field(node, "type"));
      lowerExpression(source, tree.field(node, "value"));
      return isWanted ? castTo(source, tree.field(node, "type"), type) : 0;
    }
    case "conditional_expression": {
      const [test, first, second] = ["condition", "consequence", "alternative"].map((field) =>
        lowerExpression(source, tree.field(node, field), isWanted && field !== "condition"),
      );
      // A literal converts to the type of the other branch.
      const [one, other] = ["consequence", "alternative"].map((field) => tree.field(node, field));
      const isFraction = tree.type(other) === "number_literal" && source.word(other).includes(".");
      const yields = isCpp && second && LITERAL.test(tree.type(one)) && (isFraction || !LITERAL.test(tree.type(other)));
      return yields || tree.type(one) === "null" ? second : first || second || test;
    }
    case "comma_expression":
      lowerExpression(source, tree.field(node, "left"));
      return lowerExpression(source, tree.field(node, "right"), isWanted);
    case "sizeof_expression":
      lowerExpression(source, tree.last(node));
      return isCpp ? facts.builtin("unsigned long") : 0;
    case "compound_literal_expression": {
      const written = tree.field(node, "type");
      const type = lowerType(source, written);
      const items = lowerInitializer(source, tree.field(node, "value"), type) ?? [];
      if (isCpp) facts.custom(Custom.construct, [type, ...items], source.word(written), source.place(written));
      return facts.cast(0, type);
    }
    case "initializer_list": {
      const items = lowerInitializer(source, node, 0) ?? [];
      return isCpp ? facts.custom(Custom.list, items) : 0;
    }
    case "qualified_identifier":
    case "template_function":
      return lowerName(source, node, Meaning.value);
    case "new_expression": {
      lowerExpression(source, tree.field(node, "placement"));
      const written = tree.field(node, "type");
      const type = lowerType(source, written);
      const length = tree.field(node, "declarator");
      const given = lowerArguments(source, tree.field(node, "arguments"));
      lowerExpression(source, length);
      return facts.builtin(POINTER, [length || !type ? type : facts.new(type, given)]);
    }
    case "lambda_expression":
      return lowerLambda(source, node);
    case "type_descriptor":
    case "type_identifier":
      lowerType(source, node);
      return 0;
    case "compound_statement":
    case "requires_expression":
    case "ERROR":
      lowerStatement(source, node);
      return 0;
    default:
      for (let child = tree.first(node); child; child = tree.next(child)) lowerStatement(source, child);
      return 0;
  }
}

/** An operator that a class may overload. */
function operation(source: Source, operator: string, operands: readonly NodeId[], at: Syntax): NodeId {
  return source.facts.custom(Custom.operator, operands, `operator${operator}`, source.place(at));
}

function lowerField(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const argument = tree.field(node, "argument");
  const field = tree.field(node, "field");
  if (!source.isCpp) return source.member(lowerValue(source, argument), field);
  const operator = source.word(tree.field(node, "operator"));
  if (tree.type(argument) === "this") return lowerName(source, field, Meaning.value, facts.this());
  const receiver = lowerValue(source, argument);
  if (operator.endsWith("*")) return 0;
  if (tree.type(field) === "qualified_identifier") return lowerName(source, field, Meaning.value);
  return lowerName(
    source,
    field,
    Meaning.value,
    operator === "->" && receiver ? facts.custom(Custom.arrow, [receiver]) : receiver,
  );
}

/** Walks down the left operands in a loop, since a chain of one operator can be very long. */
function lowerBinary(source: Source, outermost: Syntax): NodeId {
  const { tree, isCpp } = source;
  const chain: Syntax[] = [];
  let node = outermost;
  for (; tree.type(node) === "binary_expression"; node = tree.field(node, "left")) chain.push(node);
  let left = lowerExpression(source, node, isCpp);
  for (const binary of chain.reverse()) {
    const right = lowerExpression(source, tree.field(binary, "right"), isCpp);
    const operator = tree.field(binary, "operator");
    if (!isCpp) continue;
    const operands = [left, right];
    left = operation(source, source.word(operator), operands, operator);
    if (source.word(operator) === "+" && tree.type(tree.field(binary, "right")) !== "number_literal")
      left = source.facts.joined(left, operands);
  }
  return left;
}

function lowerAssignment(source: Source, node: Syntax, isWanted: boolean): NodeId {
  const { tree, isCpp } = source;
  const right = tree.field(node, "right");
  const left = tree.field(node, "left");
  const isText = source.texts.size > 0 && tree.type(left) === "identifier" && source.texts.has(source.word(left));
  const target = lowerExpression(source, left, isWanted || isCpp || isText);
  const stored = target && functionNameIn(source, right);
  const value = stored ? source.name(stored) : lowerExpression(source, right, isCpp || isText);
  if (stored) noteStore(source, target, value, stored);
  else noteStoredParameter(source, target, right);
  const operator = tree.field(node, "operator");
  if (isCpp) operation(source, source.word(operator), [target, value], operator);
  if (isText) noteAssignment(source, node, target, value || source.facts.same(0), source.word(operator));
  return target;
}

function lowerPlainCall(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const called = tree.field(node, "function");
  const callee = lowerValue(source, called);
  const name = tree.type(called) === "identifier" ? source.word(called) : "";
  const first = tree.first(tree.field(node, "arguments"));
  if (tree.type(first) === "identifier" && tree.type(tree.parent(node)) === "expression_statement" && DEFINES_VARIABLE.test(name))
    source.locals.push(facts.declare("variable", source.word(first), source.start(first), { flags: Flag.sequential }).name);
  let type: NodeId = 0;
  const given: NodeId[] = [];
  for (let argument = first, position = 0; argument; argument = tree.next(argument), position++) {
    const isName = tree.type(argument) === "identifier";
    const isWrapped = tree.type(argument) === "sizeof_expression" && source.place(argument) === UNWRITTEN;
    const stored = functionNameIn(source, argument);
    if (isName ? source.texts.has(source.word(argument)) : isKeptText(source, argument))
      given[position] = lowerValue(source, argument);
    else if (isWrapped) type = lowerType(source, tree.last(argument));
    else if (name === "offsetof" && position) source.member(type, argument);
    else if (isName && stored && (source.word(argument).endsWith("_t") || name === "offsetof"))
      type = source.name(argument, Meaning.type);
    else if (isName && !tree.next(argument) && position > 0 && NAMES_A_FIELD.test(name) && (type || name.includes("each")))
      source.member(type || lowerValue(source, first), argument);
    else if (stored && name) notePassing(source, callee, (given[position] = source.name(stored)), stored, position);
    else if (isName) given[position] = lowerExpression(source, argument, source.callbacks.includes(source.word(argument)));
    else lowerExpression(source, argument);
    // C has no overloads, so an argument that can be no constant text and no function is only counted.
    given[position] ||= anyArgument(source);
  }
  const call = callee && facts.call(callee, given);
  return type && !/offset|size/i.test(name) ? facts.cast(0, type) : call;
}

/** A text that ends a line is a message. Those are most of a large tree's strings, and name nothing. */
function isKeptText(source: Source, node: Syntax): boolean {
  if (source.tree.type(node) !== "string_literal") return false;
  const token = source.token(node);
  return !(token.row?.at(-1) ?? token).text.endsWith('\\n"');
}

const ANY_ARGUMENT = new WeakMap<Source, NodeId>();

/** One node serves a whole file, which keeps the facts of a large tree small. */
function anyArgument(source: Source): NodeId {
  if (!ANY_ARGUMENT.has(source)) ANY_ARGUMENT.set(source, source.facts.null());
  return ANY_ARGUMENT.get(source)!;
}

function lowerCall(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const called = tree.field(node, "function");
  const list = tree.field(node, "arguments");
  const isCast =
    tree.type(called) === "template_function" && /^(?:static|dynamic|const|reinterpret)_cast$/.test(source.word(called));
  if (isCast || tree.type(called) === "primitive_type") {
    const type = isCast ? lowerTemplateArguments(source, tree.field(called, "arguments"))[0] : lowerType(source, called);
    lowerExpression(source, list);
    return isCast ? castTo(source, tree.first(tree.field(called, "arguments")), type ?? 0) : facts.cast(0, type);
  }
  const callee = lowerValue(source, called);
  const given = lowerArguments(source, list);
  tree.children(list).forEach((argument, position) => {
    const stored = tree.type(called) === "identifier" && functionNameIn(source, argument);
    if (stored) notePassing(source, callee, given[position], stored, position);
  });
  const call = callee && facts.call(callee, given);
  const isString = call && given.length === 1 && STRING_TYPE.test(source.tokensOf(called).at(-1)!.text);
  return isString ? facts.same(call, given[0]) : call;
}

/** The arguments in parentheses, brackets or braces. */
export function lowerArguments(source: Source, list: Syntax): NodeId[] {
  const { tree, facts } = source;
  return tree.children(list).map((argument) => {
    const isPack = tree.type(argument) === "parameter_pack_expansion";
    const value = lowerValue(source, isPack ? tree.first(argument) : argument);
    return isPack ? facts.argument(value, "", SPREAD) : value;
  });
}
