// Lowers Kotlin expressions.
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { STRING } from "../jvm/primitives.js";
import { lowerOperator } from "../jvm/operators.js";
import { BOOLEAN, isCapitalized, numberType } from "../jvm/types.js";
import { holeAt, noteAssignment, textBetween, verbatim } from "../written-values.js";
import type { Draft } from "../../facts/builder.js";
import { lowerAnonymousObject } from "./classes.js";
import { lowerCallable } from "./declarations.js";
import { setDetails } from "./details.js";
import type { KotlinExtractor } from "./extractor.js";
import { REFERRED, THIS } from "./marks.js";
import { assume, forget, pathOf, smartCast, withSmartCast } from "./smart-casts.js";
import { declareVariables, inBlock, lowerBlock, lowerFor, lowerIf, lowerLoop, lowerTry, lowerWhen } from "./statements.js";
import { lowerType, lowerTypeArguments, typeAfterColon, typeFrom } from "./types.js";
import { SITES } from "./protocols.js";

const METHODS: ReadonlyMap<string, string> = new Map([
  ["+", "plus"],
  ["-", "minus"],
  ["*", "times"],
  ["/", "div"],
  ["%", "rem"],
]);
const COMPARISONS: ReadonlySet<string> = new Set(["<", ">", "<=", ">="]);
const LIST_MAKERS: ReadonlySet<string> = new Set(["listOf", "mutableListOf", "setOf", "mutableSetOf", "arrayOf"]);
const ASSERTIONS: ReadonlySet<string> = new Set(["require", "check", "assertTrue"]);

export function lowerExpression(kotlin: KotlinExtractor, node: Syntax): NodeId {
  return kotlin.lowersTo(SITES, node, lowerByType(kotlin, node));
}

function lowerByType(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  switch (tree.type(node)) {
    case "":
    case "label":
      return 0;
    case "identifier":
      return lowerName(kotlin, node);
    case "this_expression":
      return kotlin.isThisOpen || tree.first(node) ? facts.custom(THIS, [], tree.text(tree.first(node))) : facts.this();
    case "super_expression":
      return typeFrom(kotlin, tree.first(node))
        ? facts.cast(0, lowerType(kotlin, typeFrom(kotlin, tree.first(node))))
        : facts.super();
    case "navigation_expression":
    case "callable_reference":
      return tree.child(node, "::") ? lowerReference(kotlin, node) : lowerMember(kotlin, node);
    case "call_expression":
      return lowerCall(kotlin, node);
    case "infix_expression": {
      const [left, name, right] = tree.children(node);
      const receiver = lowerExpression(kotlin, left);
      const callee = kotlin.memberAt(receiver, name, Meaning.method);
      const argument = lowerExpression(kotlin, right);
      const call = facts.call(callee, [argument]);
      return tree.text(name) === "to" ? facts.listed(call, [receiver, argument]) : call;
    }
    case "index_expression":
      return lowerIndex(kotlin, node, "get", []);
    case "lambda_literal":
      return lowerLambda(kotlin, node, "");
    case "anonymous_function": {
      const draft = kotlin.declareAt("lambda", 0, node);
      lowerCallable(kotlin, node, draft);
      return facts.declared(draft);
    }
    case "object_literal":
      return lowerAnonymousObject(kotlin, node);
    case "string_literal":
    case "multiline_string_literal":
      return lowerTemplate(kotlin, node);
    case "collection_literal":
      return facts.listed(
        0,
        tree.children(node).map((item) => lowerExpression(kotlin, item)),
      );
    case "character_literal":
      return facts.builtin("java.lang.Character");
    case "number_literal":
    case "float_literal":
      return facts.builtin(numberType(tree.text(node), tree.type(node) === "float_literal"), [], "0");
    case "unary_expression": {
      const operand = lowerExpression(kotlin, tree.field(node, "argument"));
      return tree.type(tree.field(node, "operator")) === "!" ? facts.builtin(BOOLEAN) : operand;
    }
    case "binary_expression":
      return lowerBinary(kotlin, node);
    case "range_expression":
    case "in_expression": {
      const [left, right] = tree.children(node).map((operand) => lowerExpression(kotlin, operand));
      const offset = tree.start(tree.nextToken(tree.first(node)));
      if (tree.type(node) === "range_expression") return lowerOperator(facts, left, "rangeTo", [right], offset);
      lowerOperator(facts, right, "contains", [left], offset);
      return facts.builtin(BOOLEAN);
    }
    case "is_expression":
      lowerExpression(kotlin, tree.first(node));
      kotlin.testedTypes.set(node, lowerType(kotlin, tree.last(node)));
      return facts.builtin(BOOLEAN);
    case "as_expression": {
      const value = lowerExpression(kotlin, tree.first(node));
      const type = lowerType(kotlin, tree.last(node));
      const path = tree.child(node, "as") ? pathOf(kotlin, tree.first(node)) : "";
      if (path !== THIS) smartCast(kotlin, path, type);
      return facts.same(facts.cast(0, type), value);
    }
    case "assignment":
      lowerAssignment(kotlin, node);
      return 0;
    case "if_expression":
      return lowerIf(kotlin, node);
    case "when_expression":
      return inBlock(kotlin, () => lowerWhen(kotlin, node));
    case "try_expression":
      return lowerTry(kotlin, node);
    case "for_statement":
      inBlock(kotlin, () => lowerFor(kotlin, node));
      return 0;
    case "while_statement":
    case "do_while_statement":
      inBlock(kotlin, () => lowerLoop(kotlin, node));
      return 0;
    case "block":
      return inBlock(kotlin, () => lowerBlock(kotlin, node));
    case "return_expression":
    case "throw_expression": {
      const value = tree.isField(tree.last(node), "label") ? 0 : lowerExpression(kotlin, tree.last(node));
      // A function with a block has a written type, so what it returns has no say in types.
      const { kind } = facts.scopeOwner();
      if (value && tree.type(node) === "return_expression" && (kind === "function" || kind === "method"))
        facts.addReturn(facts.same(0, value));
      return 0;
    }
    case "labeled_expression":
      return /^(?:break|continue)@/.test(tree.text(tree.first(node))) ? 0 : lowerBlock(kotlin, node);
    case "value_argument":
      return lowerExpression(kotlin, tree.last(node));
    case "user_type":
      lowerType(kotlin, node);
      return 0;
    default:
      return lowerBlock(kotlin, node);
  }
}

/** A name in capitals may be a class, whose companion or static members follow. */
function meaningOf(name: string): number {
  return isCapitalized(name) ? Meaning.value | Meaning.type : Meaning.value;
}

function lowerName(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const text = tree.text(node);
  if (text === "null") return facts.null();
  if (text === "true" || text === "false") return facts.flag(facts.builtin(BOOLEAN), text === "true");
  if (text === "break" || text === "continue") return 0;
  const name = kotlin.identifier(node);
  return withSmartCast(kotlin, node, (offset) => facts.name(name, offset, meaningOf(name)), tree.start(node));
}

function lowerMember(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const receiver = lowerExpression(kotlin, tree.first(node));
  const name = kotlin.identifier(tree.last(node));
  const member = (offset: number): NodeId => facts.member(receiver, name, offset, meaningOf(name));
  const value = withSmartCast(kotlin, node, member, tree.start(tree.last(node)));
  // `Shop::class.java` is the class still.
  if (name === "java" && tree.source.endsWith("::class", tree.end(tree.first(node)))) return facts.same(value, receiver);
  return value;
}

function lowerCall(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const trailing = tree.child(node, "annotated_lambda");
  // `f(x) { }` is one call, which the grammar reads as two.
  const inner = tree.first(node);
  const isSplit =
    tree.type(inner) === "call_expression" && tree.next(inner) === trailing && !tree.child(inner, "annotated_lambda");
  const call = isSplit ? inner : node;
  const written = tree.first(call);
  const typeArguments = lowerTypeArguments(kotlin, tree.child(call, "type_arguments"));
  const isMember = tree.type(written) === "navigation_expression" && !tree.child(written, "::");
  const name = isMember ? tree.last(written) : tree.type(written) === "identifier" ? written : 0;
  const callee = isMember
    ? kotlin.memberAt(lowerExpression(kotlin, tree.first(written)), name, Meaning.any)
    : kotlin.nameAt(name, Meaning.any) || lowerExpression(kotlin, written);
  const list = tree.child(call, "value_arguments");
  const args = lowerArguments(kotlin, list, tree.text(name));
  if (trailing) {
    const label = tree.text(tree.child(trailing, "label")).slice(0, -1) || tree.text(name);
    args.push(facts.argument(lowerLambda(kotlin, tree.last(trailing), label), "", "trailing"));
  }
  if (!isMember && ASSERTIONS.has(tree.text(name))) assume(kotlin, tree.last(tree.first(list)), true);
  const made = facts.call(callee, args, typeArguments);
  return isMember ? made : asCollection(kotlin, made, tree.text(name), args);
}

/** These functions stand in for the literals that the language lacks. */
function asCollection({ facts }: KotlinExtractor, call: NodeId, name: string, args: readonly NodeId[]): NodeId {
  if (LIST_MAKERS.has(name)) return facts.listed(call, args);
  if (name !== "mapOf" && name !== "mutableMapOf") return call;
  return facts.filled(
    call,
    args.flatMap((pair) => [facts.pick(pair, 0) || facts.same(0), facts.pick(pair, 1)]),
  );
}

/** Adds the annotations that `node` holds, which may be several in brackets. */
export function lowerAnnotation(kotlin: KotlinExtractor, node: Syntax, annotated: Pick<Draft, "annotations">): void {
  const { tree, facts } = kotlin;
  for (const written of tree.children(node)) {
    if (tree.type(written) === "user_type") facts.annotate(annotated, lowerType(kotlin, written));
    else if (tree.type(written) === "constructor_invocation") {
      const type = lowerType(kotlin, tree.first(written));
      facts.annotate(annotated, facts.annotation(type, lowerArguments(kotlin, tree.child(written, "value_arguments"))));
    } else lowerExpression(kotlin, written);
  }
}

export function lowerArguments(kotlin: KotlinExtractor, list: Syntax, label: string = ""): NodeId[] {
  const { tree, facts } = kotlin;
  return tree.children(list).map((argument) => {
    const written = tree.last(argument);
    const value =
      tree.type(written) === "lambda_literal" ? lowerLambda(kotlin, written, label) : lowerExpression(kotlin, written);
    if (tree.type(written) === "spread_expression") return facts.argument(value, "", SPREAD);
    return tree.child(argument, "=") ? facts.argument(value, kotlin.identifier(tree.first(argument))) : value;
  });
}

/** Whether a lambda has a receiver, or an `it`, depends on where it is passed. It is given both. */
function lowerLambda(kotlin: KotlinExtractor, node: Syntax, label: string): NodeId {
  const { tree, facts } = kotlin;
  const parameters = tree.child(node, "lambda_parameters");
  const takesAnyArity = !tree.child(node, "->");
  const draft = setDetails(kotlin.declareAt("lambda", 0, node), { label, takesAnyArity });
  facts.inside(draft, () =>
    kotlin.branch(() => {
      kotlin.isThisOpen = true;
      facts.declare("parameter", "", draft.start, { flags: Flag.receiver });
      if (takesAnyArity) forget(kotlin, facts.declare("parameter", "it", draft.start).name);
      for (const written of tree.children(parameters)) {
        const type = lowerType(kotlin, typeAfterColon(kotlin, written));
        const parameter = kotlin.declareAt("parameter", tree.child(written, "identifier"), written, { type });
        if (parameter.name) forget(kotlin, parameter.name);
        else declareVariables(kotlin, written, facts.declared(parameter));
      }
      draft.value = lowerBlock(kotlin, node, parameters ? tree.next(parameters) : tree.first(node));
    }),
  );
  return facts.declared(draft);
}

/** Which overload `Type::name` means depends on where it is passed, so its reference is made once that is known. */
function lowerReference(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const name = tree.nextToken(tree.child(node, "::"));
  const left = tree.type(tree.firstToken(node)) === "::" ? 0 : tree.first(node);
  const receiver = lowerExpression(kotlin, left);
  lowerTypeArguments(kotlin, tree.child(node, "type_arguments"));
  const text = kotlin.identifier(name);
  if (text === "class") return facts.same(facts.builtin("kotlin.reflect.KClass", [facts.instanceOf(receiver)]), receiver);
  const meaning = isCapitalized(text) ? Meaning.any : REFERRED;
  const named = left ? facts.member(receiver, text, UNWRITTEN, meaning) : facts.name(text, UNWRITTEN, meaning);
  const value = facts.same(facts.custom("function", [named]), named);
  kotlin.later(() => facts.withRole(facts.custom("reference", [named, value], text, tree.start(name)), Role.use));
  return value;
}

function lowerIndex(kotlin: KotlinExtractor, node: Syntax, method: string, more: readonly NodeId[]): NodeId {
  const { tree, facts } = kotlin;
  const [subject, ...indexes] = tree.children(node);
  const receiver = lowerExpression(kotlin, subject);
  const args = [...indexes.map((index) => lowerExpression(kotlin, index)), ...more];
  const typed = lowerOperator(facts, receiver, method, args, tree.start(tree.child(node, "[")));
  return typed && method === "get" ? facts.entry(typed, receiver, args[0] ?? 0) : typed;
}

function lowerAssignment(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree, facts } = kotlin;
  const left = tree.field(node, "left");
  const operator = tree.field(node, "operator");
  const method = METHODS.get(tree.type(operator)[0]);
  const value = lowerExpression(kotlin, tree.field(node, "right"));
  forget(kotlin, pathOf(kotlin, left));
  if (!method && tree.type(left) === "index_expression") lowerIndex(kotlin, left, "set", [value]);
  else {
    const target = lowerExpression(kotlin, left);
    noteAssignment(kotlin, node, target, value, tree.type(operator));
    if (!method) facts.cast(value, target);
    else for (const name of [`${method}Assign`, method]) lowerOperator(facts, target, name, [value], tree.start(operator));
  }
}

/** Chains such as `a + b + c` lean left and can be thousands long. */
function lowerBinary(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const chain: Syntax[] = [];
  let leftmost = node;
  for (; tree.type(leftmost) === "binary_expression"; leftmost = tree.first(leftmost)) chain.push(leftmost);
  return chain.reduceRight(
    (left, step) => {
      const token = tree.field(step, "operator");
      const operator = tree.type(token);
      const lowerRight = (): NodeId => lowerExpression(kotlin, tree.field(step, "right"));
      if (operator === "?:") return kotlin.branches([left, kotlin.branch(lowerRight)]);
      if (METHODS.has(operator)) {
        const right = lowerRight();
        const typed = lowerOperator(facts, left, METHODS.get(operator)!, [right], tree.start(token));
        return typed && operator === "+" ? facts.joined(typed, [left, right]) : typed;
      }
      if (COMPARISONS.has(operator)) lowerOperator(facts, left, "compareTo", [lowerRight()], tree.start(token));
      else if (operator !== "&&" && operator !== "||") lowerRight();
      else inBlock(kotlin, () => (assume(kotlin, tree.first(step), operator === "&&"), lowerRight()));
      return facts.builtin(BOOLEAN);
    },
    lowerExpression(kotlin, leftmost),
  );
}

function lowerTemplate(kotlin: KotlinExtractor, node: Syntax): NodeId {
  const { tree, facts } = kotlin;
  const holes = tree
    .childrenOfType(node, "interpolation")
    .map((part) => holeAt(kotlin, part, lowerExpression(kotlin, tree.first(part))));
  for (const hole of holes) facts.protocol("toString", hole.value, hole.start);
  const quotes = tree.type(node) === "string_literal" ? 1 : 3;
  const start = tree.source.indexOf('"', tree.start(node)) + quotes;
  return textBetween(
    kotlin,
    facts.builtin(STRING),
    start,
    tree.end(node) - quotes,
    holes,
    quotes === 1 ? {} : { read: verbatim },
  );
}
