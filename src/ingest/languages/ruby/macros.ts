// Lowers the calls in a class body that declare something: Ruby's own, Forwardable's and Active Support's.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { constantNamed } from "./conditions.js";
import { detailsOf, setDetails } from "./details.js";
import { lower } from "./expressions.js";
import { BLOCK, EXTENDED, PREPENDED, type RubyExtractor, type Word, type WrittenCall } from "./extractor.js";
import { lowerArguments } from "./literals.js";
import { lowerBodyOf, lowerMethod } from "./methods.js";
import { recordMacro } from "./rails/macros.js";
import { lowerLending } from "./rails/views.js";

/** Returns false for a call that turns out to declare nothing, before it has lowered any of it. */
export type Macro = (ruby: RubyExtractor, call: WrittenCall) => boolean | void;

/** As a method's `macro`: it is the class's, and instances have it too. */
export const SHARED = "shared";

const VISIBILITIES: ReadonlyMap<string, number> = new Map([
  ["public", Flag.exported],
  ["private", Flag.private],
  ["protected", Flag.protected],
]);
/** The blocks of these calls define methods on something other than the class around them. */
const OTHER_DEFINEE =
  /^(?:refine|scope|has_many|has_and_belongs_to_many|describe|context|it|specify|test|should|scenario|feature|setup|teardown|before|after|let|shared_\w+|define_\w+|lambda|proc)$/;
/** What the blocks of these calls declare is the class's own. */
const SAME_CLASS = /^(?:included|prepended|class_methods|with_options|concerning|class_eval)$/;

const MACROS: ReadonlyMap<string, Macro> = new Map(
  Object.entries<Macro>({
    "public private protected": lowerVisibility,
    module_function: lowerModuleFunction,
    "include prepend extend": lowerMixin,
    alias_method: (ruby, { node, args }) => void lowerAlias(ruby, node, args),
    "attr attr_reader attr_writer attr_accessor attr_internal": lowerAccessors,
    "cattr_reader cattr_writer cattr_accessor mattr_reader mattr_writer mattr_accessor thread_mattr_accessor thread_cattr_accessor class_attribute config_accessor":
      lowerSharedAccessors,
    attribute: lowerAttribute,
    "helper_method helper": lowerLending,
    "define_method define_singleton_method": lowerDefinition,
    delegate: lowerDelegate,
    "def_delegator def_delegators def_instance_delegator def_instance_delegators": lowerForwarding,
  }).flatMap(([names, macro]) => names.split(" ").map((name) => [name, macro] as const)),
);

/** Says whether the call was one that declares something. */
export function lowerMacro(ruby: RubyExtractor, call: WrittenCall): boolean {
  const macro = ruby.facts.scope === ruby.body?.draft.ownScope ? (MACROS.get(call.name) ?? recordMacro(call.name)) : undefined;
  return macro !== undefined && macro(ruby, call) !== false;
}

/** A `def` in the block of a macro, as in `included do`, is still the class's. */
export function hoistDeclarations(ruby: RubyExtractor, macro: string, block: Syntax): void {
  const { tree, facts, body } = ruby;
  if (!body || facts.scope !== body.draft.ownScope || OTHER_DEFINEE.test(macro)) return;
  const flags = body.methodFlags;
  if (macro === "class_methods") body.methodFlags = Flag.static | Flag.exported;
  for (const statement of tree.children(tree.field(block, "body"))) {
    const type = tree.type(statement);
    const name = type === "call" && !tree.field(statement, "receiver") ? tree.text(tree.field(statement, "method")) : "";
    const isVisibility = type === "identifier" && VISIBILITIES.has(tree.text(statement));
    const isMacro = SAME_CLASS.test(macro) && (MACROS.has(name) || recordMacro(name));
    if (!isVisibility && !isMacro && type !== "method" && type !== "singleton_method") continue;
    lower(ruby, statement);
    ruby.hoisted.add(statement);
  }
  body.methodFlags = flags;
}

/** A method of the open class that `node` declares. */
export function declareMethod(ruby: RubyExtractor, name: Word, node: Syntax, signature: string, flags?: number): Draft {
  const { tree, facts, body } = ruby;
  const span = { start: tree.start(node), end: tree.end(node), signature, doc: commentAbove(tree, node) };
  return facts.declare("method", name.text, name.offset, { ...span, flags: flags ?? body!.methodFlags, meaning: Meaning.method });
}

export function receiverOf({ facts }: RubyExtractor, method: Draft): NodeId {
  return method.flags & Flag.static ? facts.staticOf(facts.selfType()) : facts.selfType();
}

/** Has a method hand its arguments and its block to another, and give what that gives. */
export function forward(ruby: RubyExtractor, method: Draft, receiver: () => NodeId, target: Word): void {
  const { facts } = ruby;
  facts.inside(method, () => {
    const parameter = (name: string, flags: number, mode: string): NodeId => {
      facts.declare("parameter", name, method.offset, { flags: flags | Flag.optional });
      return facts.argument(facts.name(name, UNWRITTEN), "", mode);
    };
    const args = [parameter("*", Flag.rest, SPREAD), parameter(BLOCK, Flag.keyword, "trailing")];
    method.value = facts.call(facts.member(receiver(), target.text, target.offset, Meaning.method), args);
  });
}

/** A second name for a method of the open class. */
export function lowerAlias(ruby: RubyExtractor, node: Syntax, [alias, original]: readonly Syntax[]): NodeId {
  const { tree } = ruby;
  if (!ruby.body || !original) return 0;
  const [name, target] = [alias, original].map(
    (word) => ruby.literalAt(word) ?? { text: tree.text(word), offset: tree.start(word) },
  );
  const draft = declareMethod(ruby, name, node, ruby.firstLineOf(node));
  forward(ruby, draft, () => receiverOf(ruby, draft), target);
  return 0;
}

function lowerVisibility(ruby: RubyExtractor, { name, args }: WrittenCall): void {
  const { tree, body } = ruby;
  const visibility = VISIBILITIES.get(name)!;
  if (!args.length) body!.methodFlags = (body!.methodFlags & Flag.static) | visibility;
  for (const argument of args)
    if (tree.type(argument) === "method") lowerMethod(ruby, argument, visibility);
    else lower(ruby, argument);
}

function lowerModuleFunction(ruby: RubyExtractor, { args }: WrittenCall): void {
  extend(ruby, ruby.facts.selfType());
  for (const argument of args) if (ruby.tree.type(argument) === "method") lower(ruby, argument);
}

function lowerMixin(ruby: RubyExtractor, { name, args }: WrittenCall): void {
  const { tree, facts } = ruby;
  const { draft, methodFlags } = ruby.body!;
  for (const argument of args) {
    const mixin = facts.withRole(lower(ruby, argument), Role.extends);
    if (name === "extend" || methodFlags & Flag.static) extend(ruby, facts.instanceOf(mixin));
    else mixIn(ruby, draft, name, mixin);
    if (name === "include" && /^(?:::)?Singleton$/.test(tree.text(argument)))
      facts.declare("method", "instance", 0, {
        flags: Flag.static | Flag.unlisted,
        meaning: Meaning.method,
        value: facts.selfType(),
      });
  }
}

function mixIn({ facts }: RubyExtractor, type: Draft, verb: string, mixin: NodeId): void {
  // The module that is included last is searched first.
  type.bases = [mixin, ...type.bases];
  if (verb === "prepend")
    facts.declare("field", PREPENDED, 0, { flags: Flag.unlisted | Flag.static, type: facts.instanceOf(mixin) });
}

/** `Name.include(Other)` and the like, outside any method. Says whether the call was one. */
export function lowerOuterMixin(ruby: RubyExtractor, { receiver, name, args }: WrittenCall): boolean {
  const { tree, facts } = ruby;
  if (name !== "include" && name !== "prepend" && name !== "extend") return false;
  const isConstant = (node: Syntax): boolean => /^(?:constant|scope_resolution)$/.test(tree.type(node));
  if (ruby.method || ruby.block?.draft.kind === "test" || ![receiver, ...args].every(isConstant)) return false;
  lower(ruby, receiver);
  const mixins = args.map((argument) => lower(ruby, argument));
  const block = facts.declare("extension", tree.text(tree.field(receiver, "name") || receiver), 0, { flags: Flag.unlisted });
  facts.inside(block, () => {
    // A header skips the scope that it is written in, which must not be the module around.
    block.type = constantNamed(ruby, tree.text(receiver));
    for (const mixin of mixins)
      if (name === "extend") extend(ruby, facts.instanceOf(mixin));
      else mixIn(ruby, block, name, mixin);
  });
  return true;
}

function extend({ facts }: RubyExtractor, type: NodeId): void {
  facts.declare("field", EXTENDED, 0, { flags: Flag.unlisted | Flag.static, type });
}

function lowerAccessors(ruby: RubyExtractor, { name, node, args }: WrittenCall): void {
  declareAccessors(ruby, name, node, ruby.literalsIn(args));
}

function lowerSharedAccessors(
  ruby: RubyExtractor,
  { name, node, args, block }: WrittenCall,
  names = ruby.literalsIn(args),
): void {
  const { facts, body } = ruby;
  const flags = body!.methodFlags;
  body!.methodFlags = Flag.static | Flag.exported;
  const methods = declareAccessors(ruby, name, node, names);
  body!.methodFlags = flags;
  const first = facts.union([lower(ruby, ruby.optionsIn(args).get("default") ?? 0), lower(ruby, ruby.tree.field(block, "body"))]);
  for (const method of methods) {
    setDetails(method, { macro: SHARED });
    if (method.value) method.value = facts.union([method.value, first]);
  }
}

/** Only the class of a request's attributes is known to make accessors of them. A model's may well be its columns. */
function lowerAttribute(ruby: RubyExtractor, call: WrittenCall): boolean {
  if (!detailsOf(ruby.body!.draft).base?.endsWith("CurrentAttributes")) return false;
  lowerSharedAccessors(ruby, call);
  return true;
}

/** With `areFilled`, the class's constructor takes them too, in order or by name. */
export function declareAccessors(
  ruby: RubyExtractor,
  macro: string,
  node: Syntax,
  names: readonly Word[],
  areFilled = false,
): Draft[] {
  const { facts } = ruby;
  const take = (code: Draft, name: Word, parameter: string, flags: number): void =>
    facts.inside(code, () => {
      facts.declare("parameter", parameter, name.offset, { flags });
      facts.stored(facts.member(receiverOf(ruby, code), `@${name.text}`, UNWRITTEN), facts.name(parameter, UNWRITTEN));
    });
  if (areFilled) {
    const constructor = facts.declare("constructor", "initialize", 0, { flags: Flag.unlisted });
    for (const name of names) take(constructor, name, name.text, Flag.optional);
  }
  return names.flatMap((name) => {
    const methods: Draft[] = [];
    if (areFilled || !macro.endsWith("reader"))
      ruby.body!.attributes.push([`@${name.text}`, ruby.body!.methodFlags & Flag.static]);
    if (macro !== "attr" && !macro.endsWith("reader")) {
      methods.push(declareMethod(ruby, { ...name, text: `${name.text}=` }, node, `${name.text}=(value)`));
      take(methods[0], name, "value", 0);
    }
    if (!macro.endsWith("writer")) {
      const reader = declareMethod(ruby, name, node, `${macro} :${name.text}`);
      reader.value = facts.member(receiverOf(ruby, reader), `@${name.text}`, UNWRITTEN);
      methods.unshift(reader);
    }
    // One of several has only its own word, so that a change of another line is no change of it.
    for (const method of names.length > 1 ? methods : [])
      Object.assign(method, { start: name.offset, end: name.offset + name.text.length });
    return methods;
  });
}

function lowerDefinition(ruby: RubyExtractor, { name, node, args, block }: WrittenCall): boolean {
  const defined = block ? ruby.literalAt(args[0] ?? 0) : undefined;
  if (!defined) return false;
  const flags = name === "define_method" ? undefined : Flag.static | Flag.exported;
  const draft = declareMethod(ruby, defined, node, ruby.firstLineOf(node), flags);
  lowerBodyOf(ruby, draft, block, new Locals(ruby.facts, draft, ruby.locals));
  return true;
}

// https://api.rubyonrails.org/classes/Module.html#method-i-delegate
function lowerDelegate(ruby: RubyExtractor, { node, args }: WrittenCall): boolean {
  const { tree, body } = ruby;
  const options = ruby.optionsIn(args);
  const to = options.get("to");
  if (!to) return false;
  const holder = ruby.literalAt(to) ?? { text: tree.text(to), offset: tree.start(to) };
  const prefix = tree.text(options.get("prefix") ?? 0) === "true" ? holder : ruby.literalAt(options.get("prefix") ?? 0);
  const flags = tree.text(options.get("private") ?? 0) === "true" ? (body!.methodFlags & Flag.static) | Flag.private : undefined;
  for (const target of ruby.literalsIn(args)) {
    const name = prefix ? { ...target, text: `${prefix.text}_${target.text}` } : target;
    const draft = declareMethod(ruby, name, node, `delegate :${target.text}, to: ${tree.text(to)}`, flags);
    forward(ruby, draft, () => holderNamed(ruby, draft, holder), target);
  }
  lowerArguments(
    ruby,
    args.filter((argument) => tree.type(argument) === "splat_argument"),
  );
  return true;
}

// https://docs.ruby-lang.org/en/master/Forwardable.html
function lowerForwarding(ruby: RubyExtractor, { name, node, args: [to = 0, ...rest] }: WrittenCall): boolean {
  const { tree } = ruby;
  const holder = ruby.literalAt(to) ?? { text: tree.text(to), offset: tree.start(to) };
  const words = ruby.literalsIn(rest);
  const isOne = name.endsWith("delegator");
  for (const target of isOne ? words.slice(0, 1) : words) {
    const draft = declareMethod(ruby, isOne ? words.at(-1)! : target, node, `def_delegator ${tree.text(to)}, :${target.text}`);
    forward(ruby, draft, () => holderNamed(ruby, draft, holder), target);
  }
  return words.length > 0;
}

/** What a method delegates to: a constant, or a chain of variables and methods from `self`. */
function holderNamed(ruby: RubyExtractor, method: Draft, { text, offset }: Word): NodeId {
  const { facts } = ruby;
  if (/^(?:::)?[A-Z][\w:]*$/.test(text)) return constantNamed(ruby, text, offset);
  if (!/^[@\w.?!]+$/.test(text)) return 0;
  let holder = receiverOf(ruby, method);
  for (const { 0: step, index } of text.matchAll(/[^.]+/g)) {
    if (step === "class") holder = facts.staticOf(holder);
    else if (step.startsWith("@")) holder = facts.member(holder, step, offset + index);
    else if (step !== "self") holder = facts.call(facts.member(holder, step, offset + index, Meaning.method));
  }
  return holder;
}
