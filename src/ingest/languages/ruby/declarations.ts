// Lowers Ruby's classes, modules, methods and constants, and the calls in a class body that declare something.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lower } from "./expressions.js";
import { type Body, EXTENDED, type RubyExtractor } from "./extractor.js";

const VISIBILITIES: ReadonlyMap<string, number> = new Map([
  ["public", Flag.exported],
  ["private", Flag.private],
  ["protected", Flag.protected],
]);
const CONSTANT = Meaning.value | Meaning.type;
/** With the directive that their arguments amount to. */
const CLASS_MAKERS: ReadonlyMap<string, string | undefined> = new Map([
  ["Class.new", undefined],
  ["Module.new", undefined],
  ["Struct.new", "attr_accessor"],
  ["Data.define", "attr_reader"],
]);
/** The blocks of these calls define methods on something other than the class around them. */
const OTHER_DEFINEE =
  /^(?:refine|scope|has_many|has_and_belongs_to_many|describe|context|it|specify|test|should|scenario|feature|setup|teardown|before|after|let|shared_\w+|define_\w+|lambda|proc)$/;

interface Head {
  readonly written: Syntax;
  readonly superclass: Syntax;
  readonly signature: string;
}

export function lowerFile(ruby: RubyExtractor): void {
  ruby.facts.joinNamespace("");
  lower(ruby, ruby.tree.root);
  ruby.locals.finish();
}

export function lowerClass(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree } = ruby;
  const written = tree.field(node, "name");
  const superclass = tree.first(tree.field(node, "superclass"));
  const signature = tree.source.slice(tree.start(node), tree.end(superclass || written));
  declareClass(ruby, node, { written, superclass, signature }, () => lower(ruby, tree.field(node, "body")));
  return 0;
}

/** `Name = Class.new(Base)` and `Name = Struct.new(:a)`, whose blocks are the classes' bodies. Says whether it was one. */
export function lowerMadeClass(ruby: RubyExtractor, node: Syntax): boolean {
  const { tree } = ruby;
  const call = tree.field(node, "right");
  const maker = `${tree.text(tree.field(call, "receiver"))}.${tree.text(tree.field(call, "method"))}`.replace(/^::/, "");
  if (tree.type(call) !== "call" || !CLASS_MAKERS.has(maker)) return false;
  const args = tree.children(tree.field(call, "arguments"));
  const accessors = CLASS_MAKERS.get(maker);
  const head = {
    written: tree.field(node, "left"),
    superclass: accessors ? tree.field(call, "receiver") : (args[0] ?? 0),
    signature: tree.text(node).slice(0, 200).split("\n", 1)[0],
  };
  declareClass(ruby, node, head, () => {
    if (accessors) lowerDirective(ruby, accessors, tree.field(call, "arguments"), args);
    for (const argument of accessors ? args : []) if (!ruby.literalAt(argument)) lower(ruby, argument);
    lower(ruby, tree.field(tree.field(call, "block"), "body"));
  });
  return true;
}

/** Any file may open a class again, so every class is partial. */
function declareClass(ruby: RubyExtractor, node: Syntax, { written, superclass, signature }: Head, lowerBody: () => void): void {
  const { tree, facts } = ruby;
  const base = lower(ruby, superclass);
  const declare = (): void => {
    const draft = ruby.declareAt("class", tree.field(written, "name") || written, node, {
      flags: Flag.partial | Flag.exported,
      signature,
      doc: commentAbove(tree, node),
    });
    inBody(ruby, { draft, fields: new Map(), methodFlags: Flag.exported }, lowerBody);
    if (!base) return;
    const reference = facts.inside(draft, () => standInFor(ruby, superclass, base));
    // A header skips the scope that it is written in, here the module around. Only `class Error < Error` must.
    if (tree.text(written) === tree.text(superclass)) facts.addBase(draft, reference);
    // Included modules come before the superclass.
    else draft.bases = [...draft.bases, facts.withRole(reference, Role.extends)];
  };
  const outerNames = tree.text(tree.field(written, "scope")).split("::").filter(Boolean);
  const open = (depth: number): void => {
    if (depth === outerNames.length) return declare();
    facts.inside(facts.declare("class", outerNames[depth], 0, { flags: Flag.partial | Flag.unlisted }), () => open(depth + 1));
  };
  open(0);
}

/** A base is looked up outside the class, while its reference belongs to the class. */
function standInFor({ tree, facts }: RubyExtractor, written: Syntax, base: NodeId): NodeId {
  if (tree.type(written) !== "constant" && tree.type(written) !== "scope_resolution") return base;
  const name = tree.field(written, "name") || written;
  return facts.standIn(tree.text(name), tree.start(name), facts.withRole(base, Role.none));
}

function inBody(ruby: RubyExtractor, body: Body, lowerBody: () => void): void {
  const { facts, locals, method, isStatic, body: outer } = ruby;
  facts.inside(body.draft, () => {
    Object.assign(ruby, { body, method: undefined, isStatic: true, locals: new Locals(facts, body.draft) });
    lowerBody();
    ruby.locals.finish();
    for (const { draft, values } of body.fields.values()) draft.value = facts.union(values);
  });
  Object.assign(ruby, { body: outer, method, isStatic, locals });
}

export function lowerSingletonClass(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree, body } = ruby;
  const flags = body?.methodFlags ?? 0;
  if (body) body.methodFlags = Flag.static | Flag.exported;
  lower(ruby, tree.field(node, "body"));
  if (body) body.methodFlags = flags;
  return 0;
}

/** A `def` in the block of a macro, as in `included do`, is still the class's. */
export function hoistMethods(ruby: RubyExtractor, macro: string, block: Syntax): void {
  const { tree, facts, body } = ruby;
  if (!body || facts.scope !== body.draft.ownScope || OTHER_DEFINEE.test(macro)) return;
  const flags = body.methodFlags;
  if (macro === "class_methods") body.methodFlags = Flag.static | Flag.exported;
  for (const statement of tree.children(tree.field(block, "body"))) {
    const isVisibility = tree.type(statement) === "identifier" && VISIBILITIES.has(tree.text(statement));
    if (!isVisibility && !/^(?:singleton_)?method$/.test(tree.type(statement))) continue;
    lower(ruby, statement);
    ruby.hoisted.add(statement);
  }
  body.methodFlags = flags;
}

export function lowerMethod(ruby: RubyExtractor, node: Syntax, visibility?: number): NodeId {
  const { tree, facts, body, locals, method, isStatic } = ruby;
  const name = tree.field(node, "name");
  const parameters = tree.field(node, "parameters");
  const inherited = tree.type(node) === "singleton_method" ? Flag.static | Flag.exported : (body?.methodFlags ?? Flag.exported);
  const flags = visibility === undefined ? inherited : (inherited & Flag.static) | visibility;
  // A method that any other block defines, as in a test, belongs to whatever runs that block.
  const kind =
    !body || facts.scope !== body.draft.ownScope ? "function" : tree.text(name) === "initialize" ? "constructor" : "method";
  const draft = ruby.declareAt(kind, name, node, {
    flags,
    meaning: Meaning.method,
    signature: tree.source.slice(tree.start(node), tree.end(parameters || name)),
    doc: commentAbove(tree, visibility === undefined ? node : tree.parent(tree.parent(node))),
  });
  facts.inside(draft, () => {
    Object.assign(ruby, { method: draft, isStatic: (flags & Flag.static) !== 0, locals: new Locals(facts, draft) });
    lowerParameters(ruby, parameters);
    facts.addReturn(lower(ruby, tree.field(node, "body")), draft);
    ruby.locals.finish();
  });
  Object.assign(ruby, { method, isStatic, locals });
  return 0;
}

/** A block or a lambda. With a title, it is a test. `item` is what its first parameter is given, if that is known. */
export function lowerBlock(
  ruby: RubyExtractor,
  node: Syntax,
  title?: { text: string; offset: number },
  whole: Syntax = node,
  item: NodeId = 0,
): NodeId {
  const { tree, facts, locals } = ruby;
  const options = { start: tree.start(whole), end: tree.end(whole) };
  const draft = title
    ? facts.declare("test", title.text, title.offset, {
        ...options,
        flags: Flag.test,
        signature: tree.text(whole).slice(0, 200).split("\n", 1)[0],
      })
    : facts.declare("lambda", "", options.start, options);
  facts.inside(draft, () => {
    ruby.locals = new Locals(facts, draft, locals);
    const parameters = tree.field(node, "parameters");
    lowerParameters(ruby, parameters);
    if (item && tree.type(tree.first(parameters)) === "identifier")
      ruby.locals.flow.assign(tree.text(tree.first(parameters)), item);
    draft.value = lower(ruby, tree.field(node, "body"));
    ruby.locals.finish();
  });
  ruby.locals = locals;
  return facts.declared(draft);
}

function lowerParameters(ruby: RubyExtractor, list: Syntax): void {
  const { tree } = ruby;
  for (const parameter of tree.children(list)) {
    const type = tree.type(parameter);
    if (type === "destructured_parameter") lowerParameters(ruby, parameter);
    const name = type === "identifier" ? parameter : tree.field(parameter, "name");
    const isRequired = type === "identifier" || (type === "keyword_parameter" && !tree.field(parameter, "value"));
    // `*`, `**` and `...` take arguments without naming them.
    if (!name && /splat|forward/.test(type))
      ruby.facts.declare("parameter", "", tree.start(parameter), { flags: Flag.rest, meaning: 0 });
    const flags =
      (isRequired ? 0 : Flag.optional) |
      (type.includes("splat") ? Flag.rest : 0) |
      (/keyword|hash|block/.test(type) ? Flag.keyword : 0);
    if (name)
      ruby.locals.addParameter(
        ruby.declareAt("parameter", name, parameter, { flags, value: lower(ruby, tree.field(parameter, "value")) }),
      );
  }
}

export function lowerConstant(ruby: RubyExtractor, name: Syntax, node: Syntax): NodeId {
  const { tree, facts } = ruby;
  const signature = tree.text(node).slice(0, 200).split("\n", 1)[0];
  const draft = ruby.declareAt("constant", name, node, {
    flags: Flag.exported,
    meaning: CONSTANT,
    signature,
    doc: commentAbove(tree, node),
  });
  return (draft.value = facts.owning(draft, () => lower(ruby, tree.field(node, "right"))));
}

export function assignField(ruby: RubyExtractor, name: Syntax, value: NodeId): void {
  const { tree, body } = ruby;
  if (!body) return;
  const key = `${tree.text(name)} ${ruby.isStatic}`;
  if (!body.fields.has(key)) {
    const statement = tree.parent(name);
    const options = {
      scope: body.draft.ownScope,
      container: body.draft,
      signature: tree.text(statement).slice(0, 200).split("\n", 1)[0],
    };
    const draft = ruby.declareAt("field", name, statement, {
      ...options,
      flags: Flag.private | (ruby.isStatic ? Flag.static : 0),
      overload: ruby.isStatic ? "(static)" : "",
    });
    body.fields.set(key, { draft, values: [] });
  }
  body.fields.get(key)!.values.push(value);
}

/** A second name for a method of the open class. */
export function lowerAlias(ruby: RubyExtractor, node: Syntax, [alias, original]: readonly Syntax[]): NodeId {
  const { tree, facts, body } = ruby;
  const [name, target] = [alias, original].map(
    (word) => ruby.literalAt(word) ?? { text: tree.text(word), offset: tree.start(word) },
  );
  if (!body || !original) return 0;
  const draft = declareMethodAt(ruby, name, node, body);
  draft.value = facts.inside(draft, () =>
    facts.call(facts.member(receiverOf(ruby, draft), target.text, target.offset, Meaning.method)),
  );
  return 0;
}

function declareMethodAt(ruby: RubyExtractor, name: { text: string; offset: number }, node: Syntax, body: Body): Draft {
  const { tree } = ruby;
  const span = { start: tree.start(node), end: tree.end(node), signature: tree.text(node), doc: commentAbove(tree, node) };
  return ruby.facts.declare("method", name.text, name.offset, { ...span, flags: body.methodFlags, meaning: Meaning.method });
}

function receiverOf({ facts }: RubyExtractor, method: Draft): NodeId {
  return method.flags & Flag.static ? facts.staticOf(facts.selfType()) : facts.selfType();
}

/** Lowers a call in a class body that declares something, and says whether it was one. */
export function lowerDirective(ruby: RubyExtractor, name: string, node: Syntax, args: readonly Syntax[]): boolean {
  const { tree, facts, body } = ruby;
  if (!body || facts.scope !== body.draft.ownScope) return false;
  const visibility = VISIBILITIES.get(name);
  if (visibility !== undefined) {
    if (!args.length) body.methodFlags = (body.methodFlags & Flag.static) | visibility;
    for (const argument of args)
      if (tree.type(argument) === "method") lowerMethod(ruby, argument, visibility);
      else lower(ruby, argument);
  } else if (name === "module_function") extend(ruby, facts.selfType());
  else if (name === "extend" || (name === "include" && body.methodFlags & Flag.static)) {
    for (const argument of args) extend(ruby, facts.instanceOf(facts.withRole(lower(ruby, argument), Role.extends)));
  } else if (name === "include" || name === "prepend") {
    // The module that is included last is searched first.
    for (const argument of args) body.draft.bases = [facts.withRole(lower(ruby, argument), Role.extends), ...body.draft.bases];
    if (args.some((argument) => /^(?:::)?Singleton$/.test(tree.text(argument)))) {
      const flags = Flag.static | Flag.unlisted;
      facts.declare("method", "instance", 0, { flags, meaning: Meaning.method, value: facts.selfType() });
    }
  } else if (name === "alias_method") lowerAlias(ruby, node, args);
  else if (/^attr(?:_reader|_writer|_accessor)?$/.test(name)) {
    for (const attribute of args.flatMap((argument) => ruby.literalAt(argument) ?? [])) {
      if (name === "attr_writer" || name === "attr_accessor")
        declareMethodAt(ruby, { ...attribute, text: `${attribute.text}=` }, node, body);
      if (name === "attr_writer") continue;
      const reader = declareMethodAt(ruby, attribute, node, body);
      reader.value = facts.member(receiverOf(ruby, reader), `@${attribute.text}`, UNWRITTEN);
    }
  } else return false;
  return true;
}

function extend({ facts }: RubyExtractor, type: NodeId): void {
  facts.declare("field", EXTENDED, 0, { flags: Flag.unlisted | Flag.static, type });
}
