// Lowers Ruby's calls, with those that load a file, make an object or pass on to a block or to the base.
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerBlockOf } from "./blocks.js";
import { ITERATING } from "./collections.js";
import { declareFactory, noteLet } from "./examples.js";
import { lower } from "./expressions.js";
import { BLOCK, type RubyExtractor, type WrittenCall } from "./extractor.js";
import { lowerArguments } from "./literals.js";
import { lowerMacro, lowerOuterMixin } from "./macros.js";
import { blockOfMethod, implicitParameter } from "./methods.js";
import { lowerQueuing } from "./rails/jobs.js";
import { lowerTask } from "./tasks.js";

const KEEPS_RECEIVER: ReadonlySet<string> = new Set(["dup", "clone", "freeze", "tap", "itself", "presence"]);
/** The blocks and lambdas that a class gives these run on its instances. */
const RUNS_ON_INSTANCE =
  /^(?:(?:prepend_|append_|skip_)?(?:before|after|around)(?:_\w+)?|validates?(?:_\w+)?|rescue_from|layout|it|specify|test|should|scenario|setup|teardown|let!?|subject)$/;
const FOLDER = String.raw`(?:__dir__|File\.dirname\(__FILE__\))`;
const BESIDE_THIS_FILE: readonly RegExp[] = [
  String.raw`^File\.expand_path\(["'](?<path>[\w./-]+)["'], ?(?:${FOLDER}|(?<file>__FILE__))\)$`,
  String.raw`^(?:File\.expand_path\()?(?:${FOLDER} ?\+ ?["']/|"#\{${FOLDER}\}/|File\.join\(${FOLDER}, ?["'])(?<path>[\w./-]+)["']\)*$`,
].map((source) => new RegExp(source));

export function lowerCall(ruby: RubyExtractor, node: Syntax, receiver: Syntax, word: Syntax): NodeId {
  const { tree } = ruby;
  const name = tree.text(word);
  const args = tree.children(tree.field(node, "arguments"));
  const call: WrittenCall = { node, receiver, name, offset: tree.start(word), args, block: tree.field(node, "block") };
  if (tree.type(word) === "super") return lowerSuper(ruby, call);
  if (lowerTask(ruby, call)) return 0;
  const tried = name === "try" || name === "try!" ? ruby.literalAt(args[0] ?? 0) : undefined;
  if (tried) return lowerPlainCall(ruby, { ...call, name: tried.text, offset: tried.offset, args: args.slice(1) });
  if (receiver) return lowerOuterMixin(ruby, call) ? 0 : lowerPlainCall(ruby, call);
  if (lowerMacro(ruby, call)) return 0;
  const known =
    node === word
      ? implicitParameter(ruby, name)
      : /^(?:require|require_relative|autoload|load)$/.test(name) && lowerLoad(ruby, name, args.at(-1) ?? 0);
  return known || lowerPlainCall(ruby, call);
}

function lowerPlainCall(ruby: RubyExtractor, call: WrittenCall): NodeId {
  const { tree, facts } = ruby;
  const { receiver: written, name, offset, args } = call;
  const receiver = written ? lower(ruby, written) : ruby.self();
  const isOnInstance = !written && !ruby.method && ruby.isStatic && ruby.body && RUNS_ON_INSTANCE.test(name);
  const factoryMakes = declareFactory(ruby, call);
  const changes = isOnInstance ? { isStatic: false } : factoryMakes && { factoryMakes };
  const values = changes ? ruby.with(changes, () => lowerGiven(ruby, call, 0)) : lowerGiven(ruby, call, receiver);
  if (name === "class" && !args.length) return facts.staticOf(receiver);
  if (name === "new") {
    const isNamed = tree.type(written) === "constant" || tree.type(written) === "scope_resolution";
    const made = facts.call(isNamed ? receiver : facts.standIn(name, offset, receiver), values);
    return isNamed ? madeBy(ruby, call, made, values) : made;
  }
  if (!name) return facts.call(facts.member(receiver, "call", UNWRITTEN, Meaning.method), values);
  const callee =
    written || receiver ? facts.member(receiver, name, offset, Meaning.method) : facts.name(name, offset, Meaning.method);
  const result = facts.call(callee, values);
  lowerQueuing(ruby, name, receiver, values);
  if (!written) mentionHandedOn(ruby, call);
  // Enumerable's methods give their blocks what the object's own `each` yields.
  if (ruby.method && name !== "each" && ITERATING.has(name) && call.block && facts.mayHaveOwnMembers(receiver))
    facts.call(facts.member(receiver, "each", UNWRITTEN, Meaning.method), values.slice(-1));
  if (!written && /^assert_raises?$/.test(name) && args.length) return facts.instanceOf(values[0]);
  return written && KEEPS_RECEIVER.has(name) ? receiver : result;
}

/** The methods that a call may run by their names, on an object that is not known. */
function mentionHandedOn({ tree, facts, method }: RubyExtractor, { name, offset, args }: WrittenCall): void {
  // A `def` has its name as its value.
  for (const argument of args)
    if (tree.type(argument).endsWith("method")) facts.member(0, tree.text(tree.field(argument, "name")), offset, Meaning.method);
  // Pundit asks the policy's method that is named after the action.
  const isNamed = args.slice(1).some((argument) => tree.type(argument) !== "pair");
  if (name === "authorize" && method && args.length && !isNamed) facts.member(0, `${method.draft.name}?`, offset, Meaning.method);
}

/** What `new` gives for the language's own classes. */
function madeBy(
  { tree, facts }: RubyExtractor,
  { receiver, args, block }: WrittenCall,
  made: NodeId,
  values: readonly NodeId[],
): NodeId {
  const name = tree.text(receiver);
  // A subclass that has no name is known by its base.
  if (name === "Class") return args.length ? values[0] : made;
  if (name === "Proc" && block) return facts.same(made, values.at(-1)!);
  if (args.length && name !== "Hash") return made;
  if (/^(?:Array|Set|(?:Thread::)?Queue|Concurrent::Array)$/.test(name)) return facts.listed(made, []);
  return /^(?:Hash|Concurrent::(?:Hash|Map))$/.test(name) ? facts.record(made, []) : made;
}

/** The arguments, and last the block. */
function lowerGiven(ruby: RubyExtractor, call: WrittenCall, receiver: NodeId): NodeId[] {
  const { tree, facts } = ruby;
  const last = call.args.at(-1) ?? 0;
  const sent = tree.type(last) === "block_argument" ? ruby.literalAt(tree.first(last)) : undefined;
  const values = lowerArguments(ruby, sent ? call.args.slice(0, -1) : call.args);
  if (!call.block && !sent) return values;
  const block = lowerBlockOf(ruby, call, receiver, values, sent);
  values.push(facts.argument(block, "", "trailing"));
  if (!call.receiver) noteLet(ruby, call, block);
  return values;
}

export function lowerYield(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree, facts } = ruby;
  const values = lowerArguments(ruby, tree.children(tree.first(node)));
  return ruby.method ? facts.call(blockOfMethod(ruby), values) : 0;
}

/** With no list of arguments it passes on the method's own, and with no block the method's block. */
function lowerSuper(ruby: RubyExtractor, call: WrittenCall): NodeId {
  const { tree, facts, method } = ruby;
  const values = lowerGiven(ruby, call, 0);
  if (!method) return 0;
  const own = tree.field(call.node, "arguments") ? [] : method.parameters.filter(({ name }) => name && name !== BLOCK);
  const passed = own.map(({ name, flags }) => {
    const value = ruby.locals.read(name, UNWRITTEN);
    return flags & Flag.rest ? facts.argument(value, "", SPREAD) : flags & Flag.keyword ? facts.argument(value, name) : value;
  });
  const hasBlock = call.block || tree.type(call.args.at(-1) ?? 0) === "block_argument";
  const block = hasBlock ? [] : [facts.argument(blockOfMethod(ruby), "", "trailing")];
  const base = facts.member(facts.super(), method.draft.name, UNWRITTEN, Meaning.method);
  return facts.call(facts.standIn(call.name, call.offset, base), [...passed, ...values, ...block]);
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
