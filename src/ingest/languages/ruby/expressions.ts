// Lowers Ruby expressions. Everything is one, and a sequence has the value of its last.
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import {
  assignField,
  hoistMethods,
  lowerAlias,
  lowerBlock,
  lowerClass,
  lowerConstant,
  lowerDirective,
  lowerMadeClass,
  lowerMethod,
  lowerSingletonClass,
} from "./declarations.js";
import type { RubyExtractor } from "./extractor.js";
import { lowerArguments, lowerLiteral } from "./literals.js";
import { SITES } from "./protocols.js";

const TEST_WORDS: ReadonlySet<string> = new Set([
  "describe",
  "context",
  "it",
  "specify",
  "test",
  "scenario",
  "feature",
  "shared_examples",
  "shared_examples_for",
  "shared_context",
]);
const KEEPS_RECEIVER: ReadonlySet<string> = new Set(["dup", "clone", "freeze", "tap"]);
const VALUELESS: ReadonlySet<string> = new Set(["rescue", "ensure", "heredoc_body"]);
const ITERATORS: ReadonlySet<string> = new Set(["each", "each_with_index", "map", "flat_map"]);
const FOLDER = String.raw`(?:__dir__|File\.dirname\(__FILE__\))`;
const BESIDE_THIS_FILE: readonly RegExp[] = [
  String.raw`^File\.expand_path\(["'](?<path>[\w./-]+)["'], ?(?:${FOLDER}|(?<file>__FILE__))\)$`,
  String.raw`^(?:File\.expand_path\()?(?:${FOLDER} ?\+ ?["']/|"#\{${FOLDER}\}/|File\.join\(${FOLDER}, ?["'])(?<path>[\w./-]+)["']\)*$`,
].map((source) => new RegExp(source));
const VARIABLE_FLAGS = Flag.unlisted | Flag.fileLocal;

export function lower(ruby: RubyExtractor, node: Syntax): NodeId {
  return ruby.lowersTo(SITES, node, lowerByType(ruby, node));
}

function lowerByType(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree, facts } = ruby;
  const children = (): NodeId[] => tree.children(node).map((child) => lower(ruby, child));
  const type = ruby.hoisted.has(node) ? "" : tree.type(node);
  switch (type) {
    case "":
    case "heredoc_body":
    case "undef":
      return 0;
    case "class":
    case "module":
      return lowerClass(ruby, node);
    case "singleton_class":
      return lowerSingletonClass(ruby, node);
    case "method":
    case "singleton_method":
      return lowerMethod(ruby, node);
    case "alias":
      return lowerAlias(ruby, node, tree.children(node));
    case "identifier":
      return ruby.locals.has(tree.text(node)) ? ruby.locals.read(tree.text(node), UNWRITTEN) : lowerCall(ruby, node, 0, node);
    case "call":
      return lowerCall(ruby, node, tree.field(node, "receiver"), tree.field(node, "method"));
    case "super":
      return lowerCall(ruby, node, 0, node);
    case "constant":
      return ruby.nameAt(node);
    case "scope_resolution":
      return ruby.memberAt(
        tree.field(node, "scope") ? lower(ruby, tree.field(node, "scope")) : facts.namespace(""),
        tree.field(node, "name"),
      );
    case "self":
      return ruby.self();
    case "instance_variable":
      return ruby.body ? ruby.memberAt(ruby.self(), node) : 0;
    case "nil":
      return facts.null();
    case "assignment":
    case "operator_assignment":
      return lowerAssignment(ruby, node);
    case "lambda":
      return lowerBlock(ruby, node);
    case "return": {
      const values = tree.children(tree.first(node)).map((value) => lower(ruby, value));
      if (ruby.method && values.length === 1) facts.addReturn(values[0], ruby.method);
      return 0;
    }
    case "binary": {
      const operands = children();
      const operator = tree.type(tree.field(node, "operator"));
      if (operator === "+") return facts.joined(0, operands);
      if (operator === "<<") facts.stored(operands[0] && facts.entry(0, operands[0], 0), operands[1]);
      if (operator === "%") return facts.formatted(0, operands[0], operands.slice(1));
      return operator === "||" || operator === "or" ? facts.union(operands) : 0;
    }
    case "element_reference": {
      const [holder, ...keys] = children();
      // `List[1, 2]` is a method of the class, while a constant in capitals holds a table.
      const isOnClass = isClassName(ruby, tree.first(node)) && !tree.isField(node, "left");
      return isOnClass
        ? facts.call(facts.member(holder, "[]", UNWRITTEN, Meaning.method), keys)
        : facts.entry(0, holder, keys[0] ?? 0);
    }
    case "if":
    case "elsif":
    case "unless":
    case "conditional":
    case "case":
      return lowerChoice(ruby, tree.children(node));
    case "if_modifier":
    case "unless_modifier":
    case "while_modifier":
      return lowerChoice(ruby, tree.children(node).reverse());
    case "rescue":
      return ruby.locals.perhaps(() => {
        const caught = facts.union(
          tree.children(tree.field(node, "exceptions")).map((written) => facts.instanceOf(lower(ruby, written))),
        );
        assign(ruby, tree.first(tree.field(node, "variable")), caught);
        return lower(ruby, tree.field(node, "body"));
      });
    case "for":
      assign(ruby, tree.field(node, "pattern"), facts.element(0, lower(ruby, tree.first(tree.field(node, "value")))));
      return lowerChoice(ruby, [0, tree.field(node, "body")]);
    case "body_statement":
    case "begin": {
      const values = children();
      return values[tree.children(node).findLastIndex((child) => !VALUELESS.has(tree.type(child)))] ?? 0;
    }
    case "then":
    case "else":
    case "when":
    case "block":
    case "block_body":
    case "parenthesized_statements":
      return children().at(-1) ?? 0;
    default:
      return lowerLiteral(ruby, node) ?? (children(), 0);
  }
}

function lowerChoice(ruby: RubyExtractor, [condition = 0, ...branches]: readonly Syntax[]): NodeId {
  lower(ruby, condition);
  return ruby.facts.union(branches.map((branch) => ruby.locals.perhaps(() => lower(ruby, branch))));
}

function lowerCall(ruby: RubyExtractor, node: Syntax, written: Syntax, word: Syntax): NodeId {
  const { tree, facts } = ruby;
  const name = tree.text(word);
  const offset = tree.start(word);
  const args = tree.children(tree.field(node, "arguments"));
  const block = tree.field(node, "block");
  if (!written && lowerDirective(ruby, name, node, args)) return 0;
  const loaded = !written && /^(?:require|require_relative|autoload|load)$/.test(name) && lowerLoad(ruby, name, args.at(-1) ?? 0);
  if (loaded) return loaded;

  const receiver = written ? lower(ruby, written) : ruby.self();
  const values = lowerArguments(ruby, args);
  const isTest = block && args.length && TEST_WORDS.has(name) && (!written || tree.text(written) === "RSpec");
  const title = isTest ? (ruby.literalAt(args[0]) ?? { text: tree.text(args[0]), offset: tree.start(args[0]) }) : undefined;
  if (block) {
    if (!written) hoistMethods(ruby, name, block);
    const item = written && ITERATORS.has(name) ? facts.element(0, receiver) : 0;
    values.push(facts.argument(lowerBlock(ruby, block, title, title ? node : block, item), "", "trailing"));
  }
  if (name === "class" && !args.length) return facts.staticOf(receiver);
  if (name === "new")
    return facts.call(
      tree.type(written) === "constant" || tree.type(written) === "scope_resolution"
        ? receiver
        : facts.standIn(name, offset, receiver),
      values,
    );
  if (tree.type(word) === "super") {
    return ruby.method
      ? facts.call(facts.standIn(name, offset, facts.member(facts.super(), ruby.method.name, UNWRITTEN, Meaning.method)), values)
      : 0;
  }
  if (!word) return 0;
  const callee =
    written || ruby.body ? facts.member(receiver, name, offset, Meaning.method) : facts.name(name, offset, Meaning.method);
  const call = facts.call(callee, values);
  if (!written && /^assert_raises?$/.test(name) && args.length) return facts.instanceOf(values[0]);
  return written && KEEPS_RECEIVER.has(name) ? receiver : call;
}

/** The file that `require` and its like are given: a literal, or one that is joined to the place of this file. */
function lowerLoad(ruby: RubyExtractor, verb: string, written: Syntax): NodeId {
  const { tree, facts } = ruby;
  const literal = ruby.literalAt(written);
  if (literal) return facts.module(literal.text, literal.offset, verb);
  const text = tree.text(written);
  const { path, file } = BESIDE_THIS_FILE.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (!path) return 0;
  // From the file itself, the first step up only leads to its folder.
  const relative = file ? path.replace(/^\.\.\//, "") : path;
  return facts.module(relative, tree.start(written) + text.lastIndexOf(relative, text.search(/["'][^"']*$/)), "require_relative");
}

function isClassName({ tree }: RubyExtractor, node: Syntax): boolean {
  const name = tree.type(node) === "scope_resolution" ? tree.field(node, "name") : node;
  return tree.type(name) === "constant" && /[a-z]/.test(tree.text(name));
}

function lowerAssignment(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree } = ruby;
  const target = tree.field(node, "left");
  if (tree.type(target) === "constant") return lowerMadeClass(ruby, node) ? 0 : lowerConstant(ruby, target, node);
  const value = lower(ruby, tree.field(node, "right"));
  const operator = tree.type(tree.field(node, "operator"));
  if (operator === "||=") ruby.locals.perhaps(() => assign(ruby, target, value));
  else if (operator === "+=" && tree.type(target) === "identifier") {
    const before = lower(ruby, target);
    assign(ruby, target, ruby.facts.joined(before, [before, value]));
  } else if (operator && tree.type(target) !== "call") lower(ruby, target);
  else assign(ruby, target, value);
  return value;
}

function assign(ruby: RubyExtractor, target: Syntax, value: NodeId): void {
  const { tree, facts } = ruby;
  switch (tree.type(target)) {
    case "identifier":
      return ruby.locals.assign(tree.text(target), tree.start(target), value, VARIABLE_FLAGS);
    case "left_assignment_list":
    case "destructured_left_assignment":
      return tree
        .children(target)
        .forEach((part, index) =>
          assign(ruby, part, value && tree.type(part) === "identifier" ? facts.same(0, facts.pick(value, index)) : 0),
        );
    case "rest_assignment":
      return assign(ruby, tree.first(target), 0);
    case "call": {
      const name = tree.field(target, "method");
      return void facts.call(
        facts.member(lower(ruby, tree.field(target, "receiver")), `${tree.text(name)}=`, tree.start(name), Meaning.method),
        [value],
      );
    }
    case "element_reference":
      return facts.stored(lower(ruby, target), value);
    case "instance_variable":
      assignField(ruby, target, value);
  }
  lower(ruby, target);
}
