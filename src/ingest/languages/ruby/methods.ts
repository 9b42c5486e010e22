// Lowers Ruby's methods and blocks, and their parameters.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { declareLet } from "./examples.js";
import { lower } from "./expressions.js";
import { BLOCK, type Code, type RubyExtractor, type Word } from "./extractor.js";
import { noteTablePrefix } from "./rails/macros.js";

export const VARIABLE_FLAGS = Flag.unlisted | Flag.fileLocal;
const BLOCK_FLAGS = Flag.optional | Flag.keyword;

interface BlockOptions {
  readonly test?: { readonly title: Word; readonly whole: Syntax; readonly described: NodeId };
  /** What its parameters are given, where that is known. */
  readonly given?: readonly NodeId[];
  /** The item of a list that the first parameter stands for. */
  readonly listed?: NodeId;
}

/** What the blocks that name no parameter are given. */
const unnamed = new WeakMap<Code, NodeId>();

export function lowerMethod(ruby: RubyExtractor, node: Syntax, visibility?: number): NodeId {
  const { tree, facts, body } = ruby;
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
  noteTablePrefix(ruby, node);
  lowerBodyOf(ruby, draft, node, new Locals(facts, draft));
  return 0;
}

/** Makes a `def`, a block or a lambda the body of a method. */
export function lowerBodyOf(ruby: RubyExtractor, draft: Draft, node: Syntax, locals: Locals, otherSelf: NodeId = 0): void {
  const { tree, facts } = ruby;
  const method: Code = { draft, parameters: [] };
  facts.inside(draft, () =>
    ruby.with({ method, block: undefined, isStatic: (draft.flags & Flag.static) !== 0, otherSelf, locals }, () => {
      lowerParameters(ruby, method, tree.field(node, "parameters"));
      facts.addReturn(lower(ruby, tree.field(node, "body")), draft);
      locals.finish();
    }),
  );
}

/** A block or a lambda. */
export function lowerBlock(ruby: RubyExtractor, node: Syntax, { test, given = [], listed }: BlockOptions = {}): NodeId {
  const { tree, facts, locals, block: outer } = ruby;
  const whole = test?.whole ?? node;
  const options = { start: tree.start(whole), end: tree.end(whole) };
  const draft = test
    ? facts.declare("test", test.title.text, test.title.offset, {
        ...options,
        flags: Flag.test,
        signature: ruby.firstLineOf(whole),
      })
    : facts.declare("lambda", "", options.start, options);
  const block: Code = { draft, parameters: [] };
  facts.inside(draft, () => {
    ruby.locals = new Locals(facts, draft, locals);
    ruby.block = block;
    if (test?.described) declareLet(ruby, "described_class", test.described);
    const list = tree.field(node, "parameters");
    if (!list && !test) unnamed.set(block, given[0] ?? 0);
    lowerParameters(ruby, block, list, given);
    if (listed && tree.type(tree.first(list)) === "identifier") ruby.locals.flow.assign(tree.text(tree.first(list)), listed);
    facts.addReturn(lower(ruby, tree.field(node, "body")), draft);
    ruby.locals.finish();
  });
  ruby.locals = locals;
  ruby.block = outer;
  return facts.declared(draft);
}

function lowerParameters(ruby: RubyExtractor, code: Code, list: Syntax, given: readonly NodeId[] = []): void {
  const { tree, facts, locals } = ruby;
  tree.children(list).forEach((parameter, index) => {
    const type = tree.type(parameter);
    const name = type === "identifier" ? parameter : tree.field(parameter, "name");
    if (type === "destructured_parameter") {
      const whole = facts.declare("parameter", `(${index})`, tree.start(parameter), { value: given[index] ?? 0 });
      return destructure(ruby, parameter, facts.name(whole.name, UNWRITTEN));
    }
    if (type === "block_parameter")
      return name && locals.assign(tree.text(name), tree.start(name), blockOf(ruby, code), VARIABLE_FLAGS);
    const isRequired = type === "identifier" || (type === "keyword_parameter" && !tree.field(parameter, "value"));
    // `*`, `**` and `...` take arguments without naming them.
    if (!name && /splat|forward/.test(type))
      facts.declare("parameter", "", tree.start(parameter), { flags: Flag.rest, meaning: 0 });
    if (!name) return;
    const flags =
      (isRequired ? 0 : Flag.optional) |
      (type.includes("splat") ? Flag.rest : 0) |
      (/keyword|hash/.test(type) ? Flag.keyword : 0);
    const value = (type === "identifier" && given[index]) || lower(ruby, tree.field(parameter, "value"));
    const draft = ruby.declareAt("parameter", name, parameter, { flags, value });
    code.parameters.push(draft);
    locals.addParameter(draft);
  });
}

function destructure(ruby: RubyExtractor, pattern: Syntax, whole: NodeId): void {
  const { tree, facts, locals } = ruby;
  tree.children(pattern).forEach((part, index) => {
    const value = tree.type(part) === "splat_parameter" ? 0 : facts.pick(whole, index);
    if (tree.type(part) === "destructured_parameter") return destructure(ruby, part, value);
    const name = tree.field(part, "name") || part;
    locals.assign(tree.text(name), tree.start(name), value, VARIABLE_FLAGS);
  });
}

/** The block that the method around was given. */
export function blockOfMethod(ruby: RubyExtractor): NodeId {
  return ruby.method ? blockOf(ruby, ruby.method) : 0;
}

function blockOf({ facts }: RubyExtractor, { draft, parameters }: Code): NodeId {
  if (!parameters.some(({ name }) => name === BLOCK))
    parameters.push(facts.declare("parameter", BLOCK, draft.offset, { scope: draft.ownScope, flags: BLOCK_FLAGS }));
  return facts.name(BLOCK, UNWRITTEN);
}

/** `it` and `_1`, in a block that names no parameter. 0 for any other name. */
export function implicitParameter(ruby: RubyExtractor, name: string): NodeId {
  const { facts, block, locals } = ruby;
  if ((name !== "it" && name !== "_1") || !block || !unnamed.has(block)) return 0;
  const value = unnamed.get(block);
  locals.addParameter(facts.declare("parameter", name, block.draft.offset, { scope: block.draft.ownScope, value }));
  return locals.read(name, UNWRITTEN);
}
