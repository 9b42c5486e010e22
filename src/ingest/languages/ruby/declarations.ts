// Lowers Ruby's classes, modules, constants and instance variables.
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { lower } from "./expressions.js";
import type { Body, RubyExtractor } from "./extractor.js";
import { declareAccessors } from "./macros.js";
import { noteHelpers } from "./rails/views.js";

const CONSTANT = Meaning.value | Meaning.type;
/** With the directive that their arguments amount to. */
const CLASS_MAKERS: ReadonlyMap<string, string | undefined> = new Map([
  ["Class.new", undefined],
  ["Module.new", undefined],
  ["Struct.new", "attr_accessor"],
  ["Data.define", "attr_reader"],
]);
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
    signature: ruby.firstLineOf(node),
  };
  declareClass(ruby, node, head, () => {
    if (accessors) declareAccessors(ruby, accessors, tree.field(call, "arguments"), ruby.literalsIn(args), true);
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
    setDetails(draft, {
      base: tree
        .text(superclass)
        .replace(/^::|\[.*/gs, "")
        .slice(0, 100),
    });
    inBody(ruby, { draft, fields: new Map(), attributes: [], methodFlags: Flag.exported }, lowerBody);
    if (tree.type(node) === "module") noteHelpers(ruby, draft);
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
  const { facts } = ruby;
  facts.inside(body.draft, () => {
    const locals = new Locals(facts, body.draft);
    ruby.with({ body, method: undefined, block: undefined, isStatic: true, otherSelf: 0, locals }, lowerBody);
    locals.finish();
    for (const { draft, values } of body.fields.values()) draft.value = facts.union(values);
    for (const [name, flags] of body.attributes)
      if (!body.fields.has(`${name} ${flags !== 0}`)) facts.declare("field", name, 0, { flags: flags | Flag.unlisted });
  });
}

export function lowerSingletonClass(ruby: RubyExtractor, node: Syntax): NodeId {
  const { tree, body } = ruby;
  const flags = body?.methodFlags ?? 0;
  if (body) body.methodFlags = Flag.static | Flag.exported;
  lower(ruby, tree.field(node, "body"));
  if (body) body.methodFlags = flags;
  return 0;
}

export function lowerConstant(ruby: RubyExtractor, name: Syntax, node: Syntax): NodeId {
  const { tree, facts } = ruby;
  const signature = ruby.firstLineOf(node);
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
  const isShared = tree.type(name) === "class_variable";
  const isStatic = isShared || ruby.isStatic;
  const key = `${tree.text(name)} ${isStatic}`;
  if (!body.fields.has(key)) {
    const statement = tree.parent(name);
    const options = {
      scope: body.draft.ownScope,
      container: body.draft,
      signature: ruby.firstLineOf(statement),
    };
    const draft = ruby.declareAt("field", name, statement, {
      ...options,
      flags: Flag.private | (isStatic ? Flag.static : 0),
      overload: isStatic && !isShared ? "(static)" : "",
    });
    body.fields.set(key, { draft, values: [] });
  }
  body.fields.get(key)!.values.push(value);
}
