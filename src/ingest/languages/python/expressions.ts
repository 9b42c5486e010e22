// Lowers Python expressions, and the conditions that narrow what a name holds.
import { Flag, type NodeId } from "../../facts/facts.js";
import type { FlowState } from "../../facts/flow.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerAnnotation } from "./annotations.js";
import { assign, declareLoopNames, extend, lowerAssignment, lowerAugmented } from "./assignments.js";
import { lowerLambda } from "./definitions.js";
import type { PythonExtractor } from "./extractor.js";
import { ARITHMETIC, SITES } from "./protocols.js";
import { lowerStatement } from "./statements.js";
import { lowerString } from "./strings.js";

const ADDS_ITEMS: ReadonlySet<string> = new Set(["append", "extend", "insert"]);
// A longer literal is a table, whose first elements tell its type.
const MAX_TYPED_ELEMENTS = 12;

export function lowerExpression(python: PythonExtractor, node: Syntax): NodeId {
  return python.lowersTo(SITES, node, lowerByType(python, node));
}

function lowerByType(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const lower = (inner: Syntax): NodeId => lowerExpression(python, inner);
  switch (tree.type(node)) {
    case "":
      return 0;
    case "identifier":
      return lowerName(python, node);
    case "attribute":
      return lowerAttribute(python, node);
    case "call":
      return lowerCall(python, node);
    case "string":
    case "concatenated_string":
      return lowerString(python, node);
    case "integer":
      return facts.builtin("int");
    case "float":
      return facts.builtin("float");
    case "true":
    case "false":
      return facts.flag(facts.builtin("bool"), tree.type(node) === "true");
    case "none":
      return facts.null();
    case "parenthesized_expression":
    case "unary_operator":
      return lower(tree.first(node));
    case "subscript":
      return lowerSubscript(python, node);
    case "list":
    case "set": {
      const { elements, items } = lowerElements(python, node);
      return facts.listed(facts.builtin(tree.type(node), [facts.union(elements.slice(0, MAX_TYPED_ELEMENTS))]), items);
    }
    case "tuple":
    case "expression_list":
    case "pattern_list": {
      const { elements, items } = lowerElements(python, node);
      const isFixed = elements.length <= MAX_TYPED_ELEMENTS && !tree.child(node, "list_splat");
      if (isFixed) return facts.tuple(elements);
      return facts.listed(facts.builtin("tuple", [facts.union(elements.slice(0, MAX_TYPED_ELEMENTS))]), items);
    }
    case "dictionary":
      return lowerDictionary(python, tree.children(node));
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return lowerComprehension(python, node);
    case "lambda":
      return lowerLambda(python, node);
    case "await": {
      const value = lower(tree.first(node));
      return value && facts.same(facts.custom("await", [value]), value);
    }
    case "yield": {
      const value = lower(tree.first(node));
      (python.frame.yields ??= []).push(tree.child(node, "from") ? elementOf(python, value) : value);
      return 0;
    }
    case "binary_operator": {
      const left = lower(tree.field(node, "left"));
      const right = lower(tree.field(node, "right"));
      const operator = tree.type(tree.field(node, "operator"));
      const result = ARITHMETIC[operator] ? facts.implicitCall(left, `__${ARITHMETIC[operator]}__`, [right]) : 0;
      if (operator === "+" && (left || right)) return facts.joined(result, [left, right]);
      return operator === "%" && left ? facts.formatted(result, left, [right]) : result;
    }
    case "boolean_operator":
    case "not_operator": {
      const before = python.frame.flow.save();
      const { value } = lowerCondition(python, node);
      python.frame.flow.restore(before);
      return value;
    }
    case "comparison_operator":
      tree.children(node).forEach(lower);
      return facts.builtin("bool");
    case "conditional_expression":
      return lowerConditional(python, node);
    case "named_expression": {
      const value = lower(tree.field(node, "value"));
      assign(python, tree.field(node, "name"), value, node);
      return value;
    }
    case "assignment":
      return lowerAssignment(python, node);
    case "augmented_assignment":
      return lowerAugmented(python, node);
    case "keyword_argument": {
      const argument = facts.argument(lowerOption(python, tree.field(node, "value")), tree.text(tree.firstToken(node)));
      if (python.placesNames) facts.place(argument, tree.start(node));
      return argument;
    }
    case "list_splat":
    case "dictionary_splat":
      return facts.argument(lower(tree.first(node)), "", SPREAD);
    default:
      for (let child = tree.first(node); child; child = tree.next(child)) lowerStatement(python, child);
      return 0;
  }
}

/** A default or a keyword argument, where a number keeps its digits: it may be a URL's version. */
export function lowerOption(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const value = lowerExpression(python, node);
  return tree.type(node) === "integer" ? facts.constant(value, tree.text(node)) : value;
}

export function elementOf(python: PythonExtractor, iterable: NodeId): NodeId {
  return iterable && python.facts.element(python.facts.custom("iterate", [iterable]), iterable);
}

function lowerName(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts, frame } = python;
  const name = tree.text(node);
  // Half of all names are a function's own variables, which need no reference unless they, or an entry, may be called.
  const isOwn =
    frame.outer &&
    !frame.attributes &&
    frame.variables.has(name) &&
    !frame.definitions.has(name) &&
    !"([".includes(tree.source[tree.end(node)] ?? " ");
  return facts.withFlow(facts.name(name, isOwn ? UNWRITTEN : tree.start(node)), frame.flow.get(name));
}

function lowerAttribute(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const receiver = lowerExpression(python, tree.firstToken(node));
  const name = tree.field(node, "attribute");
  if (tree.source.startsWith("__class__", tree.start(name))) return facts.staticOf(receiver);
  const member = python.memberAt(receiver, name);
  return member && facts.withFlow(member, python.frame.flow.get(python.pathOf(node)));
}

function lowerCall(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const callee = tree.firstToken(node);
  const list = tree.field(node, "arguments");
  const written = tree.type(list) === "argument_list" ? tree.children(list) : [list];
  const name = python.lastNameOf(callee);
  const isPlain = tree.type(callee) === "identifier";
  if (name === "cast" && written.length === 2 && (isPlain || /^(typing|t)\./.test(tree.text(callee)))) {
    const type = lowerAnnotation(python, written[0]);
    return facts.cast(lowerExpression(python, written[1]), type);
  }
  const target = name === "super" && isPlain ? 0 : lowerExpression(python, callee);
  const args = written.map((argument) => lowerExpression(python, argument));
  if (name === "super" && isPlain) return facts.super();
  const call = facts.call(target, args);
  // A module's lists are often its wiring. In a function they are data, and not worth the nodes.
  if (!python.frame.outer && !isPlain && ADDS_ITEMS.has(name) && args.at(-1)) {
    const added = name === "extend" ? args[0] : facts.listed(0, args.slice(-1));
    extend(python, tree.firstToken(callee), facts.receiverOf(target), added);
  }
  return name === "type" && isPlain && args.length === 1 ? facts.staticOf(args[0]) : call;
}

function lowerSubscript(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const value = lowerExpression(python, tree.firstToken(node));
  const indexes = tree.fields(node, "subscript");
  const keys = indexes.map((index) => lowerExpression(python, index));
  if (tree.type(indexes[0] ?? 0) === "slice") return value;
  const position = tree.type(indexes[0] ?? 0) === "integer" ? tree.text(indexes[0]) : "";
  return value && facts.entry(facts.custom("index", [value], position), value, keys[0] ?? 0);
}

/** The types of the elements, and the items as written. */
function lowerElements(python: PythonExtractor, node: Syntax): { elements: NodeId[]; items: NodeId[] } {
  const { tree, facts } = python;
  const elements: NodeId[] = [];
  const items = tree.children(node).map((element) => {
    const isSpread = tree.type(element) === "list_splat";
    const value = lowerExpression(python, isSpread ? tree.first(element) : element);
    elements.push(isSpread ? elementOf(python, value) : value);
    return isSpread ? facts.argument(value, "", SPREAD) : value;
  });
  return { elements, items };
}

function lowerDictionary(python: PythonExtractor, entries: readonly Syntax[]): NodeId {
  const { tree, facts } = python;
  const keys: NodeId[] = [];
  const values: NodeId[] = [];
  const written: NodeId[] = [];
  for (const entry of entries) {
    if (tree.type(entry) !== "pair") {
      written.push(0, lowerExpression(python, entry));
      continue;
    }
    const [key, value] = ["key", "value"].map((part) => lowerExpression(python, tree.field(entry, part)));
    keys.push(key);
    values.push(value);
    if (key) written.push(key, value);
  }
  const common = facts.custom("common", values.slice(0, MAX_TYPED_ELEMENTS));
  return facts.record(facts.builtin("dict", [facts.union(keys.slice(0, MAX_TYPED_ELEMENTS)), common]), written);
}

function lowerComprehension(python: PythonExtractor, node: Syntax): NodeId {
  const { tree, facts } = python;
  const { flow } = python.frame;
  const before = flow.save();
  const body = tree.field(node, "body");
  const lowerFrom = (clause: Syntax): NodeId => {
    if (tree.type(clause) === "for_in_clause") {
      const element = elementOf(python, tree.fields(clause, "right").map((source) => lowerExpression(python, source))[0] ?? 0);
      return facts.block(() => {
        declareLoopNames(python, tree.field(clause, "left"), element);
        return lowerFrom(tree.next(clause));
      });
    }
    if (clause) {
      flow.restore(lowerCondition(python, tree.first(clause)).whenTrue);
      return lowerFrom(tree.next(clause));
    }
    if (tree.type(node) === "dictionary_comprehension") return lowerDictionary(python, [body]);
    const type = tree.type(node);
    const item =
      tree.type(body) === "list_splat"
        ? elementOf(python, lowerExpression(python, tree.first(body)))
        : lowerExpression(python, body);
    return facts.listed(facts.builtin(type === "generator_expression" ? "_Generator" : type.split("_")[0], [item]), [item]);
  };
  const result = lowerFrom(tree.next(body));
  flow.restore(before);
  return result;
}

function lowerConditional(python: PythonExtractor, node: Syntax): NodeId {
  const [first, condition = 0, second = 0] = python.tree.children(node);
  const { flow } = python.frame;
  const before = flow.save();
  const { whenTrue, whenFalse } = lowerCondition(python, condition);
  const values = [first, second].map((value, i) => (flow.restore(i ? whenFalse : whenTrue), lowerExpression(python, value)));
  flow.restore(before);
  return python.facts.union(values);
}

export interface Condition {
  readonly value: NodeId;
  readonly whenTrue: FlowState;
  readonly whenFalse: FlowState;
}

export function lowerCondition(python: PythonExtractor, node: Syntax): Condition {
  const { tree, facts } = python;
  const { flow } = python.frame;
  const type = tree.type(node);
  if (type === "parenthesized_expression") return lowerCondition(python, tree.first(node));
  if (type === "not_operator") {
    const inner = lowerCondition(python, tree.first(node));
    return { value: facts.builtin("bool"), whenTrue: inner.whenFalse, whenFalse: inner.whenTrue };
  }
  if (type === "boolean_operator") {
    const isAnd = tree.type(tree.field(node, "operator")) === "and";
    const left = lowerCondition(python, tree.field(node, "left"));
    flow.restore(isAnd ? left.whenTrue : left.whenFalse);
    const right = lowerCondition(python, tree.field(node, "right"));
    joinFlows(python, isAnd ? [left.whenFalse, right.whenFalse] : [left.whenTrue, right.whenTrue]);
    if (isAnd) return { value: right.value, whenTrue: right.whenTrue, whenFalse: flow.save() };
    return { value: facts.union([left.value, right.value]), whenTrue: flow.save(), whenFalse: right.whenFalse };
  }
  const test = type === "call" ? tree.text(tree.firstToken(node)) : "";
  const [subject, classes] = test === "isinstance" || test === "issubclass" ? tree.children(tree.field(node, "arguments")) : [];
  const path = classes ? python.pathOf(subject) : "";
  if (!path) return { value: lowerExpression(python, node), whenTrue: flow.save(), whenFalse: flow.save() };
  const args = [lowerExpression(python, subject), lowerExpression(python, classes)];
  const value = facts.call(python.nameAt(tree.firstToken(node)), args);
  const instance = facts.instanceOf(args[1]);
  const wanted = test === "isinstance" ? instance : facts.staticOf(instance);
  const before = flow.save();
  const narrowed = (holds: boolean): FlowState => flow.branch(before, () => flow.set(path, facts.narrow(args[0], wanted, holds)));
  return { value, whenTrue: narrowed(true), whenFalse: narrowed(false) };
}

/** A parameter that only one branch sets holds its argument in the others. Any other variable has all its values. */
export function joinFlows(python: PythonExtractor, branches: readonly FlowState[]): void {
  const { frame, facts } = python;
  frame.flow.join(branches, (path) => {
    const draft = frame.variables.get(path)?.draft;
    return draft?.kind === "parameter" && !(draft.flags & Flag.receiver) ? facts.name(path, UNWRITTEN) : undefined;
  });
}
