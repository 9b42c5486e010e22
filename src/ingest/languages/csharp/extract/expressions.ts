// Lowers C# expressions.
import { Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { BOOL, INDEXER, INT, KEYWORD_TYPES, Literal, NULLABLE_MEMBERS, POINTER, STRING } from "../vocabulary.js";
import { noteAssignment } from "../../written-values.js";
import { lowerArguments, lowerCall, lowerLambda } from "./calls.js";
import { lowerAnonymousObject, lowerCollection, lowerCreation, lowerTuple, lowerWith } from "./creation.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerAttributes } from "./modifiers.js";
import { deconstruct, endsInPattern, lowerCase } from "./patterns.js";
import { lowerQuery } from "./queries.js";
import { lowerChildren } from "./statements.js";
import { lowerSimpleName, lowerType } from "./types.js";
import { lowerString } from "./strings.js";
import { SITES } from "../protocols.js";

const CHAIN_LINKS: ReadonlySet<string> = new Set([
  "member_access_expression",
  "invocation_expression",
  "element_access_expression",
]);
const SUFFIX_TYPES: Readonly<Record<string, string>> = {
  u: "uint",
  l: "long",
  ul: "ulong",
  lu: "ulong",
  f: "float",
  m: "decimal",
};

export function lowerExpression(cs: CSharpExtractor, node: Syntax, meaning: number = Meaning.value): NodeId {
  return cs.lowersTo(SITES, node, lowerByType(cs, node, meaning));
}

function lowerByType(cs: CSharpExtractor, node: Syntax, meaning: number): NodeId {
  const { tree, facts } = cs;
  const inner = (field: string): NodeId => lowerExpression(cs, tree.field(node, field));
  const writtenType = (): NodeId => lowerType(cs, tree.field(node, "type"));
  switch (tree.type(node)) {
    case "":
    case "discard":
      return 0;
    case "identifier":
      // `_` is a discard unless something is called that, and is then better left without a reference.
      return tree.text(node) === "_" ? facts.name("_", UNWRITTEN, meaning) : cs.nameAt(node, meaning);
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
      return lowerType(cs, node, meaning);
    case "predefined_type":
    case "array_type":
    case "nullable_type":
      return facts.staticOf(lowerType(cs, node));
    case "this":
      return facts.this();
    case "base":
      return facts.super();
    case "member_access_expression":
      return lowerMemberAccess(cs, node, meaning);
    case "conditional_access_expression":
      return lowerConditionalAccess(cs, node, meaning);
    case "element_access_expression":
      return lowerIndex(cs, inner("expression"), tree.field(node, "subscript"));
    case "invocation_expression":
      return lowerCall(cs, node);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return lowerCreation(cs, node);
    case "anonymous_object_creation_expression":
      return lowerAnonymousObject(cs, node);
    case "array_creation_expression":
      return facts.cast(lowerExpression(cs, tree.child(node, "initializer_expression")), writtenType());
    case "stackalloc_expression": {
      const array = facts.cast(lowerExpression(cs, tree.child(node, "initializer_expression")), writtenType());
      return facts.builtin("System.Span", [facts.custom("element", [array])]);
    }
    case "implicit_array_creation_expression":
      return lowerCollection(cs, tree.last(node), "");
    case "implicit_stackalloc_expression":
      return lowerCollection(cs, tree.last(node), Literal.collection);
    case "initializer_expression":
    case "collection_expression":
      return lowerCollection(cs, node, Literal.collection);
    case "tuple_expression":
      return lowerTuple(cs, node);
    case "with_expression":
      return lowerWith(cs, node);
    case "lambda_expression":
    case "anonymous_method_expression":
      return lowerLambda(cs, node);
    case "query_expression":
      return facts.block(() => lowerQuery(cs, node));
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
    case "interpolated_string_expression":
      return lowerString(cs, node);
    case "character_literal":
      return facts.builtin("System.Char");
    case "boolean_literal":
      return facts.flag(facts.builtin(BOOL), tree.text(node) === "true");
    case "null_literal":
      return facts.null();
    case "integer_literal":
      return lowerInteger(cs, tree.text(node).toLowerCase().replaceAll("_", ""));
    case "real_literal":
      return facts.builtin(KEYWORD_TYPES.get(SUFFIX_TYPES[tree.text(node).at(-1)!.toLowerCase()] ?? "double")!);
    case "typeof_expression":
      return facts.same(facts.builtin("System.Type"), writtenType());
    case "sizeof_expression":
      writtenType();
      return facts.builtin(INT, [], Literal.someConstant);
    case "default_expression":
      return tree.field(node, "type") && facts.cast(0, writtenType());
    case "parenthesized_expression":
    case "checked_expression":
    case "ref_expression":
    case "postfix_unary_expression":
      return lowerExpression(cs, tree.first(node), tree.child(node, "!") ? meaning : Meaning.value);
    case "prefix_unary_expression":
      return lowerPrefix(cs, node);
    case "await_expression":
      return cs.passing("await", [lowerExpression(cs, tree.first(node))]);
    case "range_expression":
      lowerChildren(cs, node);
      return facts.builtin("System.Range");
    case "binary_expression":
      return lowerBinary(cs, node);
    case "assignment_expression":
      return lowerAssignment(cs, node);
    case "cast_expression":
      return cs.implied(facts.cast(inner("value"), writtenType()), node);
    case "as_expression": {
      const value = inner("left");
      return facts.same(facts.cast(0, lowerType(cs, tree.field(node, "right"))), value);
    }
    case "is_expression":
      inner("left");
      cs.lastConstant = lowerType(cs, tree.field(node, "right"), Meaning.value);
      return facts.builtin(BOOL);
    case "is_pattern_expression":
      lowerCase(cs, tree.field(node, "pattern"), inner("expression"));
      return facts.builtin(BOOL);
    case "conditional_expression":
      inner("condition");
      return cs.passing("common", [inner("consequence"), inner("alternative")]);
    case "switch_expression":
      return lowerSwitch(cs, node);
    case "declaration_expression":
      deconstruct(cs, node, 0);
      return 0;
    case "attribute_list":
      lowerAttributes(cs, node);
      return 0;
    default:
      lowerChildren(cs, node);
      return 0;
  }
}

function lowerMemberAccess(cs: CSharpExtractor, node: Syntax, meaning: number): NodeId {
  const { tree, facts } = cs;
  const left = tree.field(node, "expression");
  const name = tree.field(node, "name");
  const receiver = lowerExpression(cs, left);

  if (endsInPattern(cs, left)) {
    cs.lastConstant = lowerSimpleName(cs, cs.lastConstant, name, meaning);
    return receiver;
  }
  if (tree.child(node, "->")) return lowerSimpleName(cs, facts.unwrap(receiver, facts.builtin(POINTER)), name, meaning);
  const isOfValue = NULLABLE_MEMBERS.has(tree.text(name)) && isConditional(cs, node);
  return lowerSimpleName(cs, isOfValue ? facts.custom("present", [receiver]) : receiver, name, meaning);
}

/** The grammar is given `a?.B` without its question mark. */
function isConditional({ tree }: CSharpExtractor, link: Syntax): boolean {
  return tree.type(link) === "member_access_expression" && tree.child(link, "?.") !== 0;
}

/** A value that is passed or stored. What `a?.B.C` gives may be null, though the rest of its chain runs only if it is not. */
export function lowerValue(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree } = cs;
  const value = lowerExpression(cs, node);
  let head = node;
  while (CHAIN_LINKS.has(tree.type(head)) && !isConditional(cs, head)) head = tree.first(head);
  const mayBeNull = isConditional(cs, head) || tree.type(head) === "conditional_access_expression";
  return mayBeNull ? cs.passing("nullable", [value]) : value;
}

/** `a?[0]`, and `a? .B` with a space in it. */
function lowerConditionalAccess(cs: CSharpExtractor, node: Syntax, meaning: number): NodeId {
  const { tree } = cs;
  const binding = tree.last(node);
  const receiver = lowerExpression(cs, tree.field(node, "condition"));
  if (tree.type(binding) === "element_binding_expression") return lowerIndex(cs, receiver, binding);
  return lowerSimpleName(cs, receiver, tree.field(binding, "name"), meaning);
}

export function lowerIndex(cs: CSharpExtractor, receiver: NodeId, list: Syntax): NodeId {
  const args = lowerArguments(cs, list);
  return receiver && cs.implied(cs.facts.entry(cs.facts.implicitCall(receiver, INDEXER, args), receiver, args[0] ?? 0), list);
}

function lowerInteger({ facts }: CSharpExtractor, text: string): NodeId {
  const [, digits, suffix] = /^(.*?)([ul]*)$/.exec(text)!;
  const value = Number(digits);
  const isUnsigned = suffix.includes("u");
  const fits =
    value < 2 ** 31 && !isUnsigned ? "int" : value < 2 ** 32 ? "uint" : value <= 2 ** 63 && !isUnsigned ? "long" : "ulong";
  return facts.builtin(KEYWORD_TYPES.get(suffix.includes("l") ? (SUFFIX_TYPES[suffix] ?? "long") : fits)!, [], String(value));
}

function lowerPrefix(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const operator = tree.type(tree.firstToken(node));
  const operand = lowerExpression(cs, tree.first(node));
  if (operator === "^") return facts.builtin("System.Index");
  if (operator === "*") return facts.unwrap(operand, facts.builtin(POINTER));
  if (operator === "&") return facts.builtin(POINTER, [operand]);
  return operator === "++" || operator === "--" ? operand : lowerOperator(cs, tree.firstToken(node), operator, [operand]);
}

function lowerOperator(cs: CSharpExtractor, at: Syntax, operator: string, operands: readonly NodeId[]): NodeId {
  return cs.facts.custom("operator", operands, operator, cs.offsetOf(at));
}

/** Chains such as `a + b + c` lean left and can be thousands long. */
function lowerBinary(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const chain: Syntax[] = [];
  let leftmost = node;
  for (; tree.type(leftmost) === "binary_expression"; leftmost = tree.field(leftmost, "left")) chain.push(leftmost);
  let left = lowerExpression(cs, leftmost);
  for (const step of chain.reverse()) {
    const token = tree.field(step, "operator");
    const operator = tree.type(token);
    const right = lowerExpression(cs, tree.field(step, "right"));
    if (operator === "&&" || operator === "||") left = facts.builtin(BOOL);
    else if (operator === "??") left = cs.passing("common", [cs.passing("present", [left]), right]);
    else if (operator !== "+") left = lowerOperator(cs, token, operator, [left, right]);
    else if (cs.texts.has(left) || cs.texts.has(right)) cs.texts.add((left = facts.joined(facts.builtin(STRING), [left, right])));
    else left = facts.joined(lowerOperator(cs, token, operator, [left, right]), [left, right]);
  }
  return left;
}

function lowerAssignment(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const left = tree.field(node, "left");
  if (tree.type(left) === "tuple_expression" || tree.type(left) === "declaration_expression") {
    const value = lowerExpression(cs, tree.field(node, "right"));
    deconstruct(cs, left, value);
    return value;
  }
  const token = tree.field(node, "operator");
  const target = lowerExpression(cs, left);
  const value = lowerExpression(cs, tree.field(node, "right"));
  const assigned = facts.cast(value, target);
  noteAssignment(cs, node, target, value, tree.type(token));
  if (tree.type(token) !== "=" && tree.type(token) !== "??=")
    lowerOperator(cs, token, tree.type(token).slice(0, -1), [target, value]);
  return assigned;
}

function lowerSwitch(cs: CSharpExtractor, node: Syntax): NodeId {
  const { tree, facts } = cs;
  const subject = lowerExpression(cs, tree.first(node));
  const values = tree.childrenOfType(node, "switch_expression_arm").map((arm) =>
    facts.block(() => {
      lowerCase(cs, tree.first(arm), subject);
      lowerExpression(cs, tree.child(arm, "when_clause"));
      return lowerExpression(cs, tree.last(arm));
    }),
  );
  return cs.passing("common", values);
}
