// Lowers PHP's statements and expressions.
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { holeAt, noteAssignment, textBetween, verbatim } from "../written-values.js";
import { lowerClass, lowerConstants, lowerFunction, lowerImports } from "./declarations.js";
import type { PhpExtractor } from "./extractor.js";
import { COMPUTED_MEMBER } from "./flow.js";
import { argumentsOf, keyAt, noteCall } from "./laravel/notes.js";
import { isGuard, narrowBy, narrowByAssertion, narrowForBranch } from "./narrowing.js";
import { ARRAY, documentedType, lowerType } from "./types.js";
import { SITES } from "./protocols.js";

const VARIABLE_FLAGS = Flag.unlisted | Flag.fileLocal;
const MAX_TYPED_ELEMENTS = 12;
const TEXT_PARTS: ReadonlySet<string> = new Set(["string_content", "escape_sequence", "nowdoc_string"]);

export function lower(php: PhpExtractor, node: Syntax): NodeId {
  return php.lowersTo(SITES, node, lowerByType(php, node));
}

function lowerByType(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts } = php;
  const inner = (field: string): NodeId => lower(php, tree.field(node, field));
  const children = (): NodeId[] => tree.children(node).map((child) => lower(php, child));
  switch (tree.type(node)) {
    case "":
    case "named_label_statement":
    case "goto_statement":
    case "declare_directive":
      return 0;
    case "namespace_use_declaration":
      return (lowerImports(php, node), 0);
    case "class_declaration":
    case "trait_declaration":
      return lowerClass(php, node, "class");
    case "interface_declaration":
      return lowerClass(php, node, "interface");
    case "enum_declaration":
      return lowerClass(php, node, "enum");
    case "const_declaration":
      return (lowerConstants(php, node), 0);
    case "function_definition":
    case "method_declaration":
    case "anonymous_function":
    case "arrow_function":
      return lowerFunction(php, node);
    case "expression_statement":
      return (php.lowerInTemplate ? php.lowerInTemplate(tree.first(node)) : children(), 0);
    case "variable_name":
      if (tree.text(node) === "$this") return facts.this();
      // A variable needs a place only where it, or an entry of it, may be called.
      return php.locals.read(tree.text(node), "([".includes(tree.source[tree.end(node)]) ? tree.start(node) : UNWRITTEN);
    case "name":
    case "qualified_name":
    case "relative_name":
      return php.qualifiedName(tree.text(node), tree.start(node), Meaning.value);
    case "relative_scope":
      return tree.text(node) === "parent" ? facts.super() : facts.staticOf(facts.selfType());
    case "member_access_expression":
    case "nullsafe_member_access_expression":
    case "scoped_property_access_expression":
      return lowerMember(php, node, Meaning.value);
    case "class_constant_access_expression": {
      const holder = lower(php, tree.first(node));
      if (tree.type(tree.last(node)) === "parenthesized_expression") return (lower(php, tree.last(node)), 0);
      return tree.text(tree.last(node)) === "class" ? holder : php.memberAt(holder, tree.last(node));
    }
    case "member_call_expression":
    case "nullsafe_member_call_expression":
    case "scoped_call_expression":
      return lowerCall(php, lowerMember(php, node, Meaning.method), node);
    case "function_call_expression": {
      const callee = tree.field(node, "function");
      const isNamed = /^(?:qualified_|relative_)?name$/.test(tree.type(callee));
      return lowerCall(
        php,
        isNamed ? php.qualifiedName(tree.text(callee), tree.start(callee), Meaning.method) : lower(php, callee),
        node,
      );
    }
    case "object_creation_expression":
    case "attribute":
      return lowerCreation(php, node);
    case "assignment_expression":
    case "reference_assignment_expression":
      return lowerAssignment(php, node);
    case "augmented_assignment_expression":
      return (lowerAugmented(php, node), 0);
    case "array_creation_expression":
      return lowerArray(php, node);
    case "subscript_expression": {
      const [holder, key = 0] = children();
      return holder && facts.entry(elementOf(php, holder), holder, key);
    }
    case "cast_expression":
      return facts.same(0, inner("value"));
    case "variadic_unpacking":
      return facts.same(0, ...children());
    case "integer":
      return facts.constant(facts.builtin("int"), tree.text(node));
    case "boolean":
      return facts.flag(0, tree.text(node).toLowerCase() === "true");
    case "parenthesized_expression":
    case "array_element_initializer":
    case "match_conditional_expression":
    case "match_default_expression":
    case "match_expression":
      return children().at(-1) ?? 0;
    case "clone_expression":
      return children()[0] ?? 0;
    case "match_block":
      return facts.union(children());
    case "conditional_expression": {
      const condition = inner("condition");
      return facts.union([
        tree.field(node, "body") ? whereTrue(php, tree.field(node, "condition"), () => inner("body")) : condition,
        inner("alternative"),
      ]);
    }
    case "binary_expression":
      return lowerBinary(php, node);
    case "string":
    case "encapsed_string":
    case "heredoc":
    case "nowdoc":
      return lowerString(php, node);
    case "null":
      return facts.null();
    case "return_statement":
      return (facts.addReturn(children()[0] ?? 0), php.locals.flow.stop(), 0);
    case "yield_expression":
      return (php.yields.push(children()[0] ?? 0), 0);
    case "if_statement":
    case "else_if_clause":
      inner("condition");
      whereTrue(php, tree.field(node, "condition"), () => inner("body"));
      for (const clause of tree.fields(node, "alternative")) php.locals.perhaps(() => lower(php, clause));
      if (isGuard(php, node)) narrowBy(php, tree.field(node, "condition"), false);
      return 0;
    case "foreach_statement":
      return php.locals.perhaps(() => lowerForeach(php, node));
    case "catch_clause":
      return php.locals.perhaps(
        () => (assign(php, tree.field(node, "name"), lowerType(php, tree.field(node, "type"))), inner("body")),
      );
    case "while_statement":
    case "for_statement":
    case "try_statement":
    case "case_statement":
    case "default_statement":
      return (php.locals.perhaps(children), 0);
    case "require_expression":
    case "require_once_expression":
    case "include_expression":
    case "include_once_expression": {
      const path = /^[^'"]*?(?:__DIR__\s*\.\s*|\(|\s)['"]([^'"$]+)['"]\)?$/.exec(tree.text(node))?.[1];
      return path ? facts.module(path, tree.start(node) + tree.text(node).indexOf(path)) : (children(), 0);
    }
    default:
      children();
      return 0;
  }
}

function elementOf({ facts }: PhpExtractor, array: NodeId): NodeId {
  return facts.unwrap(array, facts.builtin(ARRAY));
}

function lowerMember(php: PhpExtractor, node: Syntax, meaning: number): NodeId {
  const { tree } = php;
  const receiver = lower(php, tree.first(node));
  const written = tree.field(node, "name");
  const name = tree.type(node) === "scoped_property_access_expression" ? tree.first(written) : written;
  if (tree.type(name) === "name") return php.memberAt(receiver, name, meaning);
  const computed = lower(php, written);
  return receiver && computed && php.facts.custom(COMPUTED_MEMBER, [receiver, computed], tree.text(written), tree.start(written));
}

/** `name(...)` only makes a closure of the function. */
function lowerCall(php: PhpExtractor, callee: NodeId, node: Syntax): NodeId {
  const list = php.tree.field(node, "arguments");
  const isPartial = php.tree.children(list).some((argument) => isPlaceholder(php, argument));
  if (isPartial) {
    const given = php.tree
      .children(list)
      .filter((argument) => !isPlaceholder(php, argument))
      .map((argument) => lower(php, php.tree.last(argument)));
    const piped = php.piped.get(node);
    return piped === undefined ? callee : php.facts.call(callee, [piped, ...given]);
  }
  const args = lowerArguments(php, list);
  const call = php.facts.call(callee, args);
  noteCall(php, node, php.tree.text(php.tree.field(node, "name")), args);
  narrowByAssertion(php, node);
  return php.tree.text(php.tree.field(node, "function")) === "compact" ? compacted(php, call, node) : call;
}

/** `f(...)` and `f(1, ?)` make a function, which only a pipe calls on the spot. */
function isPlaceholder({ tree }: PhpExtractor, argument: Syntax): boolean {
  return tree.type(tree.last(argument) || argument).endsWith("_placeholder");
}

/** `compact('a')` is `['a' => $a]`. */
function compacted(php: PhpExtractor, call: NodeId, node: Syntax): NodeId {
  const { tree, facts, locals } = php;
  const written = argumentsOf(php, node).flatMap((given) =>
    tree.type(given) === "array_creation_expression" ? tree.children(given).map((item) => tree.last(item)) : given,
  );
  const names = written.map((name) => keyAt(php, name)).filter(Boolean);
  return facts.record(
    call,
    names.flatMap((name) => [facts.constant(0, name), locals.read(`$${name}`, UNWRITTEN)]),
  );
}

export function lowerArguments(php: PhpExtractor, list: Syntax): NodeId[] {
  const { tree, facts } = php;
  return tree.children(list).map((argument) => {
    const written = tree.last(argument);
    const value = lower(php, written);
    if (tree.type(written) === "variadic_unpacking") return facts.argument(value, "", SPREAD);
    return tree.field(argument, "name") ? facts.argument(value, `$${tree.text(tree.field(argument, "name"))}`) : value;
  });
}

function lowerCreation(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts } = php;
  const written = tree.first(node);
  if (tree.type(written) === "anonymous_class") return lowerClass(php, written, "object");
  const isOwn = tree.text(written) === "static" || tree.text(written) === "self";
  const made = isOwn ? facts.standIn(tree.text(written), tree.start(written), ownClass(php, written)) : lower(php, written);
  return facts.new(made, lowerArguments(php, tree.child(node, "arguments")));
}

/** `static` may be a subclass, and so may `self` in a trait. */
function ownClass(php: PhpExtractor, word: Syntax): NodeId {
  const { tree, facts } = php;
  let body = word;
  while (body && tree.type(body) !== "declaration_list") body = tree.parent(body);
  return body && tree.text(word) === "self" && tree.type(tree.parent(body)) === "class_declaration"
    ? php.qualifiedName(tree.text(tree.field(tree.parent(body), "name")), UNWRITTEN, Meaning.value)
    : facts.staticOf(facts.selfType());
}

/** `[$this, 'name']` and `[Cart::class, 'name']` name a method. */
function lowerArray(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts } = php;
  const elements = tree.children(node);
  const keys: NodeId[] = [];
  const values = elements.map((element) => {
    keys.push(tree.child(element, "=>") && (lower(php, tree.first(element)) || facts.same(0)));
    return lower(php, tree.last(element));
  });
  const method =
    elements.length === 2 && /^\$this$|^[\w\\]+::class$/.test(tree.text(elements[0]))
      ? /^['"](\w+)['"]$/.exec(tree.text(elements[1]))
      : null;
  if (method) return facts.member(values[0], method[1], tree.start(elements[1]) + 1, Meaning.method);
  const typed = (): NodeId => facts.builtin(ARRAY, [facts.union(values.slice(0, MAX_TYPED_ELEMENTS))]);
  const isSpread = (index: number): boolean => tree.type(tree.first(elements[index])) === "variadic_unpacking";
  if (!keys.some(Boolean)) {
    const items = values.map((value, index) => (isSpread(index) ? facts.argument(value, "", SPREAD) : value));
    return facts.listed(typed(), items);
  }
  let position = 0;
  const entries = values.flatMap((value, index) => [
    keys[index] || (isSpread(index) ? 0 : facts.constant(0, String(position++))),
    value,
  ]);
  return facts.record(typed(), entries);
}

function lowerString(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts } = php;
  const type = tree.type(node);
  const isBlock = type === "heredoc" || type === "nowdoc";
  const body = isBlock ? tree.field(node, "value") : node;
  const holes = tree
    .children(body)
    .filter((part) => !TEXT_PARTS.has(tree.type(part)))
    .map((part) => {
      const hole = holeAt(php, part, lower(php, part));
      return tree.type(tree.previousToken(part)) === "{" ? { ...hole, start: hole.start - 1, end: hole.end + 1 } : hole;
    });
  if (isBlock) {
    const read = type === "nowdoc" ? verbatim : undefined;
    const start = tree.source.indexOf("\n", tree.start(node));
    return textBetween(php, 0, start, tree.source.lastIndexOf("\n", tree.end(node) - 1), holes, { read, isBlock });
  }
  const start = tree.start(node) + (/b/i.test(tree.source[tree.start(node)]) ? 2 : 1);
  const read = type === "string" ? (written: string): string => written.replace(/\\([\\'])/g, "$1") : undefined;
  return textBetween(php, facts.builtin("string"), start, tree.end(node) - 1, holes, { read });
}

function lowerBinary(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts } = php;
  const operator = tree.type(tree.field(node, "operator"));
  const left = lower(php, tree.field(node, "left"));
  if (operator === "|>") {
    const stage = tree.field(node, "right");
    if (!tree.children(tree.field(stage, "arguments")).some((argument) => isPlaceholder(php, argument)))
      return facts.call(lower(php, stage), [left]);
    php.piped.set(stage, left);
    return lower(php, stage);
  }
  const lowerRight = (): NodeId =>
    /^(?:self|static)$/.test(tree.text(tree.field(node, "right"))) ? 0 : lower(php, tree.field(node, "right"));
  const right = operator === "&&" ? whereTrue(php, tree.field(node, "left"), lowerRight) : lowerRight();
  if (operator === ".") return facts.joined(0, [left, right]);
  return operator === "??" ? facts.union([left, right]) : 0;
}

/** Lowers code that runs only where a condition, which is already lowered, holds. */
function whereTrue(php: PhpExtractor, condition: Syntax, body: () => NodeId): NodeId {
  return php.locals.perhaps(() => {
    const forget = narrowForBranch(php, condition);
    const value = body();
    forget();
    return value;
  });
}

function lowerAssignment(php: PhpExtractor, node: Syntax): NodeId {
  const { tree } = php;
  const target = tree.field(node, "left");
  const value = lower(php, tree.field(node, "right"));
  assign(php, target, documentedType(php, commentAbove(tree, tree.parent(node)), "var", tree.text(target)) || value);
  return value;
}

function lowerAugmented(php: PhpExtractor, node: Syntax): void {
  const { tree, facts } = php;
  const written = tree.field(node, "left");
  const operator = tree.type(tree.field(node, "operator"));
  const target = lower(php, written);
  const value = lower(php, tree.field(node, "right"));
  if (tree.type(written) !== "variable_name") noteAssignment(php, node, target, value, operator);
  else if (operator === ".=") assign(php, written, facts.joined(target, [target, value]));
  else if (operator === "??=") assign(php, written, facts.same(target, target, value));
}

/** Until a template sets a variable, the name is that of a value that it was given. */
export function assignVariable(php: PhpExtractor, name: string, offset: number, value: NodeId): void {
  php.locals.assign(name, offset, value, VARIABLE_FLAGS | (php.lowerInTemplate ? Flag.sequential : 0));
}

function assign(php: PhpExtractor, target: Syntax, value: NodeId): void {
  const { tree } = php;
  const type = tree.type(target);
  if (type === "variable_name") return assignVariable(php, tree.text(target), tree.start(target), value);
  if (type === "by_ref") return assign(php, tree.first(target), value);
  if (type === "list_literal") return assignParts(php, target, value);
  noteAssignment(php, target, lower(php, target), value);
  if (type === "member_access_expression" && tree.text(tree.first(target)) === "$this") {
    php.untypedProperties.get(tree.text(tree.field(target, "name")))?.values.push(value);
  }
}

/** `[$a, $b] = …` or `['key' => $a] = …` */
function assignParts(php: PhpExtractor, list: Syntax, value: NodeId): void {
  const { tree, facts } = php;
  let position = 0;
  let key = 0;
  for (let part = tree.firstToken(list); part; part = tree.nextToken(part)) {
    if (tree.type(part) === ",") position++;
    else if (tree.type(tree.nextToken(part)) === "=>") key = lower(php, part);
    else if (tree.isNamed(part)) {
      const picked = key ? facts.entry(0, value, key) : facts.pick(value, position);
      assign(php, part, value && facts.same(elementOf(php, value), picked));
    }
  }
}

function lowerForeach(php: PhpExtractor, node: Syntax): NodeId {
  const { tree } = php;
  const [source, target = 0, body = 0] = tree.children(node);
  const [key, variable] = tree.type(target) === "pair" ? [tree.first(target), tree.last(target)] : [0, target];
  assignItem(php, lower(php, source), key, variable, commentAbove(tree, node));
  return lower(php, body);
}

/** Sets the variables of a loop over `array`. `key` may be 0. */
export function assignItem(php: PhpExtractor, array: NodeId, key: Syntax, variable: Syntax, doc: string = ""): void {
  const { tree, facts } = php;
  // A key and its value come from one item, so that they stay together.
  const entry = array && key ? facts.element(0, facts.implied("fields.entries", [array], UNWRITTEN)) : 0;
  const element = entry
    ? facts.same(elementOf(php, array), facts.pick(entry, 1))
    : array && facts.element(elementOf(php, array), array);
  if (key) assign(php, key, entry && facts.same(0, facts.pick(entry, 0)));
  assign(php, variable, documentedType(php, doc, "var", tree.text(variable)) || element);
}
