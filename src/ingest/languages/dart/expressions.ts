// Lowers Dart's expressions. The grammar has no node for `a.b(c)`: it is `a` with selectors as its next siblings.
import { Meaning, type NodeId, Op } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { IMPLIED } from "../leading-dot.js";
import { type Hole, holeAt, textBetween, verbatim } from "../written-values.js";
import { type DartExtractor, SETTER, VARIABLE } from "./extractor.js";
import { assume, lowerBody, lowerFor, lowerIf, lowerStatement, lowerSwitch } from "./statements.js";
import { lowerTypeArguments, lowerParameters, lowerTypeParameters, lowerTypes, recordOf, typeIn } from "./types.js";

const LITERALS: ReadonlyMap<string, string> = new Map([
  ["decimal_integer_literal", "int"],
  ["hex_integer_literal", "int"],
  ["decimal_floating_point_literal", "double"],
  ["true", "bool"],
  ["false", "bool"],
]);
const SUFFIX = /selector$|^(?:argument_part|cascade_section)$/;

/** The expressions that are written in a run of tokens. `meaning` is that of the very last name. */
export function lowerAll(dart: DartExtractor, tokens: readonly Syntax[], meaning: number = Meaning.value): NodeId[] {
  const { tree } = dart;
  const values: NodeId[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    const type = tree.type(token);
    if (!tree.isNamed(token) || type.endsWith("_operator") || type === "label") continue;
    // The grammar ends `(a) => a..b()..c()` after `b`, so what follows a closure or a section is handed back to it.
    const rest: Syntax[] = [];
    const strays = type === "function_expression" ? SUFFIX : type === "cascade_section" ? /^selector$/ : undefined;
    while (strays?.test(tree.type(tokens[i + 1] ?? 0))) rest.push(tokens[++i]);
    const own = i === tokens.length - 1 ? meaning : Meaning.value;
    if (type === "function_expression") values.push(lowerClosure(dart, token, rest));
    else if (type === "cascade_section") lowerCascade(dart, values.at(-1) ?? 0, [...dart.tokens(token), ...rest]);
    else values.push(SUFFIX.test(type) ? applySuffix(dart, values.pop() ?? 0, token, own) : lowerOperand(dart, token, own));
  }
  return values;
}

export function lowerRun(dart: DartExtractor, tokens: readonly Syntax[], meaning: number = Meaning.value): NodeId {
  return lowerAll(dart, tokens, meaning).at(-1) ?? 0;
}

function lowerOperand(dart: DartExtractor, node: Syntax, meaning: number): NodeId {
  const { tree, facts } = dart;
  const type = tree.type(node);
  const tokens = dart.tokens(node);
  switch (type) {
    case "identifier":
    case "identifier_dollar_escaped":
      return facts.withFlow(dart.nameAt(node, meaning), meaning === SETTER ? 0 : dart.flow.get(tree.text(node)));
    case "this":
      return facts.this();
    case "super":
      return facts.super();
    case "null_literal":
      return facts.null();
    case "dot_shorthand":
      return memberOrConstructor(dart, facts.custom(IMPLIED, []), tokens.at(-1)!, meaning);
    case "new_expression":
    case "const_object_expression":
    case "constructor_invocation":
    case "constructor_tearoff":
    case "qualified":
      return lowerConstruction(dart, tokens);
    case "list_literal":
    case "set_or_map_literal":
      return lowerCollection(dart, node);
    case "record_literal": {
      const fields = tree.childrenOfType(node, "record_field");
      return recordOf(
        dart,
        fields.map((field) => [tree.first(tree.child(field, "label")), lowerRun(dart, dart.tokens(field))]),
      );
    }
    case "assignment_expression":
    case "assignment_expression_without_cascade": {
      const isPlain = tree.text(tokens[1] ?? 0) === "=";
      const value = lowerRun(dart, tokens.slice(2));
      dart.flow.set(tree.text(tokens[0]), 0);
      facts.cast(value, lowerRun(dart, [tokens[0]], isPlain ? SETTER : VARIABLE));
      return value;
    }
    case "assignable_expression":
    case "parenthesized_expression":
    case "unary_expression":
    case "postfix_expression":
    case "expression_statement":
      return lowerRun(dart, tokens, meaning);
    case "await_expression": {
      // Twice, since `FutureOr<T>` is lowered as T, which may be inferred as a future.
      const awaited = (value: NodeId): NodeId => facts.unwrap(value, facts.builtin("Future"), 0, true);
      return awaited(awaited(lowerRun(dart, tokens)));
    }
    case "type_cast_expression":
      return facts.cast(lowerRun(dart, tokens.slice(0, -1)), typeIn(dart, tokens.at(-1)!));
    case "type_test_expression":
      dart.promotions.set(node, facts.narrow(lowerRun(dart, tokens.slice(0, -1)), typeIn(dart, tokens.at(-1)!)));
      return facts.builtin("bool");
    case "logical_and_expression":
    case "logical_or_expression": {
      const before = dart.flow.save();
      for (const operand of dart.split(tokens, type.replace("expression", "operator"))) {
        lowerRun(dart, operand);
        assume(dart, operand, type === "logical_and_expression");
      }
      dart.flow.restore(before);
      return facts.builtin("bool");
    }
    case "conditional_expression": {
      const [condition, ...branches] = dart.split(tokens, "?", ":");
      lowerRun(dart, condition);
      return facts.union(
        branches.map((branch, i) => dart.scoped(() => (assume(dart, condition, i === 0), lowerRun(dart, branch)))),
      );
    }
    case "if_null_expression": {
      const values = lowerAll(dart, tokens);
      // The fallback is often empty, as in `?? const []`, and then says less than the left side.
      return tree.type(tokens.at(-1)!).endsWith("_literal") ? values[0] : facts.union(values);
    }
    case "equality_expression": {
      const [left, right] = lowerAll(dart, tokens);
      facts.cast(right ?? 0, left ?? 0);
      if (facts.op(right ?? 0) !== Op.null) noteOperator(dart, tokens, left, right);
      return facts.builtin("bool");
    }
    case "relational_expression":
    case "shift_expression":
    case "bitwise_and_expression":
    case "bitwise_or_expression":
    case "bitwise_xor_expression": {
      const [left, right] = lowerAll(dart, tokens);
      noteOperator(dart, tokens, left, right);
      return type === "relational_expression" ? facts.builtin("bool") : 0;
    }
    case "additive_expression":
    case "multiplicative_expression": {
      const [left, ...others] = lowerAll(dart, tokens);
      const operator = tree.text(dart.find(tokens, type.replace("expression", "operator")));
      noteOperator(dart, tokens, left, others[0]);
      const typed = facts.implicitCall(asValue(dart, left ?? 0), operator, others);
      return typed && operator === "+" ? facts.joined(typed, [left, ...others]) : typed;
    }
    case "string_literal":
      return lowerString(dart, tokens);
    case "switch_expression":
      return lowerSwitch(dart, node);
    case "symbol_literal":
    case "annotation":
      return 0;
  }
  if (!lowerStatement(dart, node)) lowerAll(dart, tokens);
  return LITERALS.has(type) ? facts.builtin(LITERALS.get(type)!) : 0;
}

/** The first operator of a run. The type of its result is not known for those after it. */
function noteOperator({ tree, facts }: DartExtractor, tokens: readonly Syntax[], left: NodeId = 0, right: NodeId = 0): void {
  const sign = tokens.find((token) => !tree.isNamed(token) || tree.type(token).endsWith("_operator"));
  if (sign && right) facts.protocol(tree.text(sign), left, tree.start(sign), right);
}

/** A member of a bare builtin node would be a static one. */
function asValue({ facts }: DartExtractor, node: NodeId): NodeId {
  return facts.op(node) === Op.builtin ? facts.cast(0, node) : node;
}

function memberOrConstructor(dart: DartExtractor, receiver: NodeId, name: Syntax, meaning: number): NodeId {
  const { tree, facts } = dart;
  if (tree.text(name) !== "new") return dart.memberAt(asValue(dart, receiver), name, meaning);
  return facts.op(receiver) === Op.custom ? facts.standIn("new", tree.start(name), receiver) : receiver;
}

function applySuffix(dart: DartExtractor, value: NodeId, node: Syntax, meaning: number): NodeId {
  const { tree, facts } = dart;
  const tokens = dart.tokens(node);
  switch (tree.type(node)) {
    case "identifier":
      return memberOrConstructor(dart, value, node, meaning);
    case "unconditional_assignable_selector":
      return applySuffixes(dart, facts.apply(value, lowerTypeArguments(dart, node)), tokens, meaning);
    case "index_selector":
      if (meaning & Meaning.value) facts.protocol("[]", value, tree.start(node));
      if (meaning & SETTER) facts.protocol("[]=", value, tree.start(node));
      return facts.implicitCall(asValue(dart, value), "[]", lowerAll(dart, tokens));
    case "type_arguments":
      return facts.apply(value, lowerTypes(dart, node));
    case "argument_part":
      return facts.call(value, lowerArguments(dart, tree.child(node, "arguments")), lowerTypeArguments(dart, node));
    default:
      return applySuffixes(dart, value, tokens, meaning);
  }
}

function applySuffixes(dart: DartExtractor, value: NodeId, suffixes: readonly Syntax[], meaning: number): NodeId {
  return suffixes.reduce(
    (result, suffix, i) => applySuffix(dart, result, suffix, i === suffixes.length - 1 ? meaning : Meaning.value),
    value,
  );
}

function lowerCascade(dart: DartExtractor, target: NodeId, tokens: readonly Syntax[]): void {
  const at = tokens.findIndex((token) => dart.tree.type(token).endsWith("="));
  if (at < 0) applySuffixes(dart, target, tokens, Meaning.value);
  else dart.facts.cast(lowerRun(dart, tokens.slice(at)), applySuffixes(dart, target, tokens.slice(0, at), SETTER));
}

/** `prefix.Type<T>.name(…)` or a part of it, where the grammar cannot tell which name is which. */
export function lowerConstruction(dart: DartExtractor, tokens: readonly Syntax[], start: NodeId = 0): NodeId {
  const { tree, facts } = dart;
  let value = start;
  for (const token of tokens) {
    const type = tree.type(token);
    if (type === "identifier" || type === "type_identifier")
      value = value ? memberOrConstructor(dart, value, token, Meaning.value) : dart.nameAt(token);
    else if (type === "scoped_identifier") value = lowerConstruction(dart, dart.tokens(token), value);
    else if (type === "dot_shorthand") value = lowerOperand(dart, token, Meaning.value);
    else if (type === "type_arguments") value = facts.apply(value, lowerTypes(dart, token));
    else if (type === "arguments") value = facts.call(value, lowerArguments(dart, token));
  }
  return value;
}

export function lowerArguments(dart: DartExtractor, list: Syntax): NodeId[] {
  const { tree, facts } = dart;
  return tree.children(list).map((argument) => {
    const value = lowerRun(dart, dart.tokens(argument));
    return tree.type(argument) === "named_argument" ? facts.argument(value, tree.text(tree.first(tree.first(argument)))) : value;
  });
}

function lowerClosure(dart: DartExtractor, node: Syntax, rest: readonly Syntax[]): NodeId {
  const { tree, facts } = dart;
  const draft = dart.declareAt("lambda", 0, node);
  const before = dart.flow.save();
  facts.inside(draft, () => {
    lowerTypeParameters(dart, tree.child(node, "type_parameters"));
    lowerParameters(dart, tree.child(node, "formal_parameter_list"));
    lowerBody(dart, tree.field(node, "body"), rest);
  });
  dart.flow.restore(before);
  return facts.declared(draft);
}

function lowerCollection(dart: DartExtractor, node: Syntax): NodeId {
  const { tree, facts } = dart;
  const written = lowerTypes(dart, tree.child(node, "type_arguments"));
  const keys: NodeId[] = [];
  const lowerElement = (run: readonly Syntax[]): NodeId => {
    const element = dart.find(run, "pair", "spread_element", "if_element", "for_element");
    switch (tree.type(element)) {
      case "pair": {
        const [key, value] = dart.split(dart.tokens(element), ":").map((part) => lowerRun(dart, part));
        keys.push(key);
        return value ?? 0;
      }
      case "spread_element":
        return facts.unwrap(lowerRun(dart, dart.tokens(element)), facts.builtin("Iterable"));
      case "if_element":
        return lowerIf(dart, element, lowerElement);
      case "for_element":
        return lowerFor(dart, element, lowerElement);
      default:
        return lowerRun(dart, run);
    }
  };
  const runs = dart.split(dart.tokens(node), "[", "{", ",").slice(1);
  const element = facts.union(runs.map(lowerElement));
  const isMap = written.length ? written.length === 2 : keys.length > 0 || !element;
  const name = tree.type(node) === "list_literal" ? "List" : isMap ? "Map" : "Set";
  const found = facts.builtin(name, name === "Map" ? [facts.union(keys), element] : [element]);
  return written.length ? facts.cast(found, facts.builtin(name, written)) : found;
}

/** Literals that stand side by side are one node. */
function lowerString(dart: DartExtractor, tokens: readonly Syntax[]): NodeId {
  const { tree, facts } = dart;
  const literals: { readonly open: Syntax; close?: Syntax; readonly holes: Hole[] }[] = [];
  for (const token of tokens) {
    const last = literals.at(-1);
    if (tree.type(token) === "template_substitution")
      last?.holes.push(holeAt(dart, token, lowerAll(dart, dart.tokens(token))[0] ?? 0));
    else if (!/^r?["']+$/.test(tree.type(token))) continue;
    else if (!last || last.close) literals.push({ open: token, holes: [] });
    else if (tree.type(last.open).replace("r", "") === tree.type(token)) last.close = token;
  }
  for (const { value, start } of literals.flatMap(({ holes }) => holes)) facts.protocol("toString", value, start);
  const typed = facts.builtin("String");
  const parts = literals.map(({ open, close, holes }) => {
    const style = tree.type(open).startsWith("r") ? { read: verbatim } : undefined;
    return close ? textBetween(dart, typed, tree.end(open), tree.start(close), holes, style) : typed;
  });
  return parts.length > 1 ? facts.joined(typed, parts) : (parts[0] ?? typed);
}
