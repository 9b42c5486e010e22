// Lowers Swift's expressions.
import { Flag, Meaning, type NodeId, Op, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import { Shared } from "../../facts/protocol-sites.js";
import type { Syntax } from "../../syntax/tree.js";
import { IMPLIED } from "../leading-dot.js";
import { quotedText } from "../written-values.js";
import { lowerDeclaration } from "./declarations.js";
import { type SwiftExtractor, TRAILING } from "./extractor.js";
import { addReturn, lowerBody, lowerCatch, lowerConditional, lowerFor, lowerSwitch } from "./statements.js";
import { isType, lowerType, typeIn } from "./types.js";

const LITERALS: ReadonlyMap<string, string> = new Map([
  ["integer_literal", "Int"],
  ["hex_literal", "Int"],
  ["real_literal", "Double"],
  ["boolean_literal", "Bool"],
]);
const NO_SUFFIXES: readonly Syntax[] = [];
const MAX_SHORTHAND_PARAMETERS = 32;

/**
 * `suffixes` are the members and argument lists that follow. The grammar reads `a + b.f()` as `(a + b).f()` and `!a.f()`
 * as `(!a).f()`, so an operator hands them on to its last operand.
 */
export function lower(swift: SwiftExtractor, node: Syntax, suffixes: readonly Syntax[] = NO_SUFFIXES): NodeId {
  const { tree, facts } = swift;
  if (!node) return 0;
  const first = (): NodeId => lower(swift, tree.first(node));
  const last = (): NodeId => lower(swift, swift.tokens(node).at(-1)!, suffixes);
  switch (tree.type(node)) {
    case "call_expression":
    case "navigation_expression":
      if (tree.text(tree.firstToken(node)) === "defer") return lower(swift, tree.first(tree.last(node)));
      if (isCollectionLiteral(tree.type(tree.first(node))) && tree.source[tree.start(tree.last(node))] === "(") {
        lowerArguments(swift, tree.last(node));
        return applySuffixes(swift, lowerAsType(swift, tree.first(node)), suffixes);
      }
      if (isCollectionLiteral(tree.type(tree.first(node))) && tree.text(tree.last(node)) === ".self")
        return applySuffixes(swift, facts.staticOf(lowerAsType(swift, tree.first(node))), suffixes);
      return lower(swift, tree.first(node), [tree.last(node), ...suffixes]);
    case "key_path_expression":
      return lowerKeyPath(swift, node, suffixes);
    case "constructor_expression":
      return applySuffixes(
        swift,
        facts.new(lowerType(swift, tree.first(node)), lowerArguments(swift, tree.last(node))),
        suffixes,
      );
    case "postfix_expression":
    case "directly_assignable_expression":
      return lower(swift, tree.first(node), suffixes);
    case "try_expression":
    case "value_pack_expansion":
    case "value_parameter_pack":
      return last();
    case "await_expression":
      // A closure is asynchronous by awaiting something.
      if (swift.closure) swift.closure.draft.flags |= Flag.async;
      return last();
    case "prefix_expression": {
      if (tree.type(tree.firstToken(node)) !== ".") return last();
      // The name may be the head of a longer chain.
      let name = tree.last(node);
      const all = [...suffixes];
      for (; ["call_expression", "navigation_expression"].includes(tree.type(name)); name = tree.first(name))
        all.unshift(tree.last(name));
      return applySuffixes(swift, lowerMember(swift, facts.custom(IMPLIED, []), name), all);
    }
    case "additive_expression":
    case "multiplicative_expression":
    case "bitwise_operation":
    case "nil_coalescing_expression": {
      const left = first();
      const right = last();
      noteOperator(swift, node, left, right);
      facts.cast(right, left);
      const isSum = tree.type(node) === "additive_expression" && tree.child(node, "+") && left && right;
      return isSum ? facts.joined(left, [left, right]) : left || right;
    }
    case "equality_expression": {
      const left = first();
      const right = last();
      noteOperator(swift, node, left, right);
      facts.cast(right, left);
      return facts.builtin("Bool");
    }
    case "comparison_expression":
      noteOperator(swift, node, first(), last());
      return facts.builtin("Bool");
    case "conjunction_expression":
    case "disjunction_expression":
      first();
      last();
      return facts.builtin("Bool");
    case "infix_expression":
      noteOperator(swift, node, first(), last());
      return 0;
    case "range_expression":
      return facts.builtin("Range", [facts.union([first(), last()])]);
    case "ternary_expression":
      first();
      return facts.union([lower(swift, tree.field(node, "if_true")), last()]);
    default:
      return applySuffixes(swift, lowerOperand(swift, node), suffixes);
  }
}

function noteOperator({ tree, facts }: SwiftExtractor, node: Syntax, left: NodeId, right: NodeId): void {
  const token = tree.field(node, "op") || tree.field(node, "operator");
  const sign = tree.text(token);
  if (right && sign && sign !== "=" && sign !== "??") facts.protocol(sign, left, tree.start(token), right);
}

function lowerOperand(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  const type = tree.type(node);
  const lowerField = (name: string): NodeId[] => tree.fields(node, name).map((child) => lower(swift, child));
  switch (type) {
    case "simple_identifier":
      return lowerName(swift, node);
    case "self_expression":
      return facts.this();
    case "super_expression":
      return facts.super();
    case "nil":
      return facts.null();
    case "lambda_literal":
      return lowerClosure(swift, node);
    case "array_literal":
      return facts.builtin("Array", [facts.union(lowerField("element"))]);
    case "dictionary_literal":
      return facts.builtin("Dictionary", [facts.union(lowerField("key")), facts.union(lowerField("value"))]);
    case "tuple_expression": {
      const values = lowerField("value");
      return values.length === 1 ? values[0] : facts.tuple(values);
    }
    case "as_expression":
      return facts.cast(lower(swift, tree.first(node)), lowerType(swift, tree.last(node)));
    case "assignment": {
      const target = lower(swift, tree.first(node));
      const value = lower(swift, tree.field(node, "result"));
      noteOperator(swift, node, target, value);
      facts.cast(value, target);
      return 0;
    }
    case "control_transfer_statement": {
      const values = tree.children(node).map((child) => lower(swift, child));
      if (tree.type(tree.firstToken(node)) === "return") addReturn(swift, values[0] ?? 0);
      return 0;
    }
    case "if_statement":
    case "while_statement":
    case "guard_statement":
      return lowerConditional(swift, node);
    case "switch_statement":
      return lowerSwitch(swift, node);
    case "for_statement":
      lowerFor(swift, node);
      return 0;
    case "catch_block":
      lowerCatch(swift, node);
      return 0;
    case "statements":
      facts.block(() => tree.children(node).forEach((child) => lower(swift, child)));
      return 0;
    case "macro_invocation": {
      const args = lowerArguments(swift, tree.child(node, "call_suffix"));
      return tree.text(tree.first(node)) === "require" ? (args[0] ?? 0) : 0;
    }
    case "value_argument_label":
    case "availability_condition":
    case "attribute":
    case "operator_declaration":
    case "precedence_group_declaration":
      return 0;
  }
  if (type.endsWith("string_literal")) return lowerString(swift, node);
  if (lowerDeclaration(swift, node)) return 0;
  if (isType(type)) return facts.staticOf(lowerType(swift, node));
  for (let child = tree.first(node); child; child = tree.next(child)) lower(swift, child);
  const literal = LITERALS.get(type);
  return literal ? facts.builtin(literal, [], "literal") : 0;
}

function isCollectionLiteral(type: string): boolean {
  return type === "array_literal" || type === "dictionary_literal";
}

/** The grammar reads the type in `[Key: [Item]]()` as a literal. */
function lowerAsType(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  if (!isCollectionLiteral(tree.type(node))) return facts.instanceOf(lower(swift, node));
  const parts = tree.children(node).map((child) => lowerAsType(swift, child));
  return facts.builtin(tree.type(node) === "array_literal" ? "Array" : "Dictionary", parts);
}

/** A key path is lowered as the closure that reads it. */
function lowerKeyPath(swift: SwiftExtractor, node: Syntax, suffixes: readonly Syntax[]): NodeId {
  const { tree, facts } = swift;
  const draft = swift.declareAt("lambda", 0, node);
  facts.inside(draft, () => {
    facts.declare("parameter", "$0", 0, { type: swift.nameAt(tree.child(node, "type_identifier"), Meaning.type) });
    draft.value = applySuffixes(swift, facts.name("$0", UNWRITTEN), suffixes);
  });
  return facts.declared(draft);
}

function lowerMember(swift: SwiftExtractor, receiver: NodeId, name: Syntax): NodeId {
  const { tree, facts } = swift;
  const word = swift.word(name);
  if (tree.type(name) === "integer_literal") return facts.pick(receiver, Number(word));
  if (word === "init") return facts.withRole(facts.custom("init", [receiver], word, tree.start(name)), Role.use);
  return word === "self" ? receiver : facts.member(receiver, word, tree.start(name));
}

function lowerName(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts, closure } = swift;
  const name = swift.word(node);
  if (name === "_") return 0;
  if (name === "Self") return facts.withRole(facts.custom("init", [facts.selfType()], name, tree.start(node)), Role.use);
  const index = name[0] === "$" ? Number(name.slice(1)) : NaN;
  while (closure && closure.count <= index && index < MAX_SHORTHAND_PARAMETERS)
    facts.declare("parameter", `$${closure.count++}`, 0, { scope: closure.draft.ownScope, container: closure.draft });
  return swift.selectedName(node);
}

function applySuffixes(swift: SwiftExtractor, base: NodeId, suffixes: readonly Syntax[]): NodeId {
  const { tree, facts } = swift;
  const isCall = (suffix: Syntax): boolean => tree.type(suffix) !== "navigation_suffix";
  const isIndex = (suffix: Syntax): boolean => tree.source[tree.start(suffix)] === "[";
  // A member of a bare builtin node would be a static one.
  let value = suffixes.length && facts.op(base) === Op.builtin ? facts.cast(0, base) : base;
  for (let i = 0; i < suffixes.length; i++) {
    const suffix = suffixes[i];
    if (!isCall(suffix)) {
      value = lowerMember(swift, value, tree.last(suffix));
      continue;
    }
    // `f(a:b:)` names a function without calling it.
    if (tree.field(tree.first(tree.first(suffix)), "reference_specifier")) continue;
    const args = lowerArguments(swift, suffix);
    // The grammar sometimes takes a trailing closure for a second call.
    while (i + 1 < suffixes.length && tree.source[tree.start(suffixes[i + 1])] === "{")
      args.push(...lowerArguments(swift, suffixes[++i]));
    if (isIndex(suffix)) {
      value = facts.implicitCall(value, "subscript", args);
      facts.protocol(Shared.chosen, value, tree.start(suffix));
    } else value = facts.call(value, args);
  }
  return value;
}

function lowerArguments(swift: SwiftExtractor, suffix: Syntax): NodeId[] {
  const { tree, facts } = swift;
  const args: NodeId[] = [];
  let label = "";
  for (const part of tree.children(suffix)) {
    if (tree.type(part) === "simple_identifier") label = swift.word(part);
    else if (tree.type(part) !== "value_arguments") args.push(facts.argument(lower(swift, part), label, label ? "" : TRAILING));
    else
      for (const argument of tree.children(part)) {
        const value = lower(swift, tree.field(argument, "value"));
        const name = swift.word(tree.field(argument, "name"));
        args.push(name ? facts.argument(value, name) : value);
      }
  }
  return args;
}

function lowerClosure(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts, closure } = swift;
  const draft = swift.declareAt("lambda", 0, node);
  const header = tree.field(node, "type");
  facts.inside(draft, () => {
    for (const capture of tree.children(tree.field(node, "captures"))) {
      const value = tree.field(capture, "value");
      if (value) swift.declareLocal(swift.word(tree.field(capture, "name")), lower(swift, value));
    }
    swift.closure = { draft, count: 0 };
    for (const parameter of tree.children(tree.child(header, "lambda_function_type_parameters")))
      swift.declareAt("parameter", tree.field(parameter, "name"), parameter, { type: typeIn(swift, parameter) });
    draft.type = typeIn(swift, header);
    lowerBody(swift, tree.child(node, "statements"));
  });
  swift.closure = closure;
  return facts.declared(draft);
}

function lowerString(swift: SwiftExtractor, node: Syntax): NodeId {
  const { tree, facts } = swift;
  const holes = tree.children(node).flatMap((part) => {
    if (tree.type(part) !== "interpolated_expression") {
      lower(swift, part);
      return tree.type(part) === "raw_str_interpolation" ? [{ start: tree.start(part), end: tree.end(part), value: 0 }] : [];
    }
    const value = tree.children(part).reduce((_, child) => lower(swift, child), 0);
    facts.protocol("description", value, tree.start(part));
    return [{ start: tree.start(tree.previousToken(part)), end: tree.end(tree.nextToken(part)), value }];
  });
  return quotedText(swift, facts.builtin("String", [], "literal"), node, holes, tree.type(node) === "raw_string_literal");
}
