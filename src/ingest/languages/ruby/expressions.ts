// Lowers Ruby expressions. Everything is one, and a sequence has the value of its last.
import { Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { itemOf } from "./blocks.js";
import { lowerCall, lowerYield } from "./calls.js";
import { lowerCase, lowerChoice, lowerConjunction } from "./conditions.js";
import { assignField, lowerClass, lowerConstant, lowerMadeClass, lowerSingletonClass } from "./declarations.js";
import type { RubyExtractor } from "./extractor.js";
import { lowerLiteral } from "./literals.js";
import { lowerAlias } from "./macros.js";
import { lowerBlock, lowerMethod, VARIABLE_FLAGS } from "./methods.js";
import { SITES } from "./protocols.js";
import { noteSetting } from "./rails/macros.js";

const VALUELESS: ReadonlySet<string> = new Set(["rescue", "ensure", "heredoc_body"]);

export function lower(ruby: RubyExtractor, node: Syntax): NodeId {
  const value = ruby.lowersTo(SITES, node, lowerByType(ruby, node));
  ruby.valuesBySpan?.set(`${ruby.tree.start(node)} ${ruby.tree.end(node)}`, value);
  return value;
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
    case "yield":
      return lowerYield(ruby, node);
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
      if (ruby.body) return ruby.memberAt(ruby.self(), node);
      // Outside a class, it is shared as a variable of the file would be.
      return ruby.locals.has(tree.text(node))
        ? ruby.locals.read(tree.text(node), UNWRITTEN)
        : ruby.nameAt(ruby.isTemplate ? node : 0);
    case "class_variable":
      return ruby.body ? ruby.memberAt(facts.staticOf(facts.selfType()), node) : 0;
    case "nil":
      return facts.null();
    case "assignment":
    case "operator_assignment":
      return lowerAssignment(ruby, node);
    case "lambda":
      return lowerBlock(ruby, node);
    case "return":
    case "next": {
      const values = tree.children(tree.first(node)).map((value) => lower(ruby, value));
      const code = type === "return" ? ruby.method : ruby.block;
      if (code) facts.addReturn(values.length > 1 ? facts.listed(facts.tuple(values), values) : values[0], code.draft);
      return 0;
    }
    case "binary": {
      const operator = tree.type(tree.field(node, "operator"));
      if (operator === "&&" || operator === "and") return lowerConjunction(ruby, node);
      const operands = children();
      if (operator === "+") return facts.joined(0, operands);
      if (operator === "<<") return lowerAppending(ruby, operands);
      if (operator === "%") return facts.formatted(0, operands[0], operands.slice(1));
      return operator === "||" || operator === "or" ? facts.union(operands) : 0;
    }
    case "element_reference":
      return lowerIndex(ruby, node);
    case "if":
    case "elsif":
    case "conditional":
      return lowerChoice(ruby, tree.children(node), true);
    case "unless":
      return lowerChoice(ruby, tree.children(node), false);
    case "case":
      return lowerCase(ruby, node);
    case "if_modifier":
    case "unless_modifier":
    case "while_modifier":
      return lowerChoice(ruby, tree.children(node).reverse(), type !== "unless_modifier");
    case "rescue":
      return ruby.locals.perhaps(() => {
        const caught = facts.union(
          tree.children(tree.field(node, "exceptions")).map((written) => facts.instanceOf(lower(ruby, written))),
        );
        assign(ruby, tree.first(tree.field(node, "variable")), caught);
        return lower(ruby, tree.field(node, "body"));
      });
    case "for":
      assign(ruby, tree.field(node, "pattern"), itemOf(ruby, lower(ruby, tree.first(tree.field(node, "value"))), "each"));
      return lowerChoice(ruby, [0, tree.field(node, "body")], false);
    case "body_statement":
    case "begin": {
      const values = children();
      const types = tree.children(node).map((child) => tree.type(child));
      const last = values[types.findLastIndex((part) => !VALUELESS.has(part))] ?? 0;
      return facts.union([last, ...values.filter((_, index) => types[index] === "rescue")]);
    }
    case "then":
    case "else":
    case "block":
    case "block_body":
    case "parenthesized_statements":
      return children().at(-1) ?? 0;
    default:
      return lowerLiteral(ruby, node) ?? (children(), 0);
  }
}

/** A class of the workspace may define the operator, which is then given the item. */
function lowerAppending({ facts }: RubyExtractor, [holder, item]: readonly NodeId[]): NodeId {
  facts.stored(holder && facts.entry(0, holder, 0), item);
  if (facts.mayHaveOwnMembers(holder) && facts.mayHaveOwnMembers(item))
    facts.call(facts.member(holder, "<<", UNWRITTEN, Meaning.method), [item]);
  return holder;
}

/** `holder[key]` is an entry of a table, or a call of `[]`. With `stored` it is assigned to. */
function lowerIndex(ruby: RubyExtractor, node: Syntax, stored?: NodeId): NodeId {
  const { tree, facts } = ruby;
  const [holder, ...keys] = tree.children(node).map((child) => lower(ruby, child));
  const callOf = (name: string, args: readonly NodeId[]): NodeId => {
    if (!facts.mayHaveOwnMembers(holder)) return 0;
    return quietCall(ruby, facts.member(holder, name, tree.start(tree.child(node, "[")), Meaning.method), args);
  };
  if (stored) callOf("[]=", [...keys, stored]);
  const call = stored === undefined || tree.type(tree.parent(node)) === "operator_assignment" ? callOf("[]", keys) : 0;
  // `List[1, 2]` is a method of the class, while a constant in capitals holds a table.
  const entry = stored === undefined && isClassName(ruby, tree.first(node)) ? call : facts.entry(call, holder, keys[0] ?? 0);
  if (stored) facts.stored(entry, stored);
  return entry;
}

/** A call whose reference is an implicit one. */
function quietCall({ facts }: RubyExtractor, callee: NodeId, args: readonly NodeId[]): NodeId {
  const call = facts.call(callee, args);
  facts.withRole(callee, Role.none);
  return call;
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
  if (operator === "||=") return ruby.facts.union([value, ruby.locals.perhaps(() => assign(ruby, target, value))]);
  if (operator === "+=" && tree.type(target) === "identifier") {
    const before = lower(ruby, target);
    assign(ruby, target, ruby.facts.joined(before, [before, value]));
  } else if (operator && tree.type(target) !== "call") lower(ruby, target);
  else assign(ruby, target, value);
  return value;
}

/** Returns what the target held before, where that is at hand. */
function assign(ruby: RubyExtractor, target: Syntax, value: NodeId): NodeId {
  const { tree, facts, locals } = ruby;
  const type = tree.type(target);
  if (type === "identifier" || (type === "instance_variable" && !ruby.body && ruby.isTemplate)) {
    const name = tree.text(target);
    const isKept = tree.type(tree.field(tree.parent(target), "operator")) === "||=";
    // What a template is given is no variable of its own.
    const before = !isKept ? 0 : locals.has(name) ? locals.read(name, UNWRITTEN) : ruby.givenAs(name);
    locals.assign(name, tree.start(target), facts.union([before, value]), VARIABLE_FLAGS);
    return before;
  }
  switch (type) {
    case "left_assignment_list":
    case "destructured_left_assignment":
      tree.children(target).forEach((part, index) => {
        const item = tree.type(part) === "rest_assignment" ? 0 : facts.pick(value, index);
        assign(ruby, part, item && facts.same(item, item));
      });
      return 0;
    case "rest_assignment":
      return assign(ruby, tree.first(target), 0);
    case "call": {
      const name = tree.field(target, "method");
      const receiver = lower(ruby, tree.field(target, "receiver"));
      noteSetting(ruby, target);
      facts.call(facts.member(receiver, `${tree.text(name)}=`, tree.start(name), Meaning.method), [value]);
      if (tree.type(tree.parent(target)) !== "operator_assignment") return 0;
      return quietCall(ruby, ruby.memberAt(receiver, name, Meaning.method), []);
    }
    case "element_reference":
      return ruby.lowersTo(SITES, target, lowerIndex(ruby, target, value));
    case "instance_variable":
    case "class_variable":
      assignField(ruby, target, value);
  }
  return lower(ruby, target);
}
