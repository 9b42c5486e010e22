// The state of lowering one script. The rules are plain functions in the files beside this one.
import { scratchIntegers } from "../../../../base/scratch.js";
import type { Draft, DraftOptions, FactsBuilder } from "../../../facts/builder.js";
import { commentAbove } from "../../../facts/comments.js";
import { type DeclarationKind, Flag, NO_SCOPE, type NodeId, type ScopeId } from "../../../facts/facts.js";
import { Flow } from "../../../facts/flow.js";
import { Lowering } from "../../../facts/lowering.js";
import type { Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { stringLiteral } from "../conventions.js";
import { ExportTable } from "./exports.js";
import type { JsDoc } from "./jsdoc.js";
import type { Holder } from "./members.js";

/** What stands around a declaration: `export`, `declare`, the statement that it is part of. */
export interface Head {
  /** The node that gives the span and that the doc comment stands above. */
  readonly outer: Syntax;
  readonly flags: number;
}

/** The function, namespace or file whose code is being lowered. */
export interface Frame {
  /** Where `var` declares. */
  readonly scope: ScopeId;
  readonly returns: NodeId[];
  readonly yields: NodeId[];
  /** What `this.name = value` adds a member to. */
  readonly self: Holder | undefined;
}

// Longer strings are prose, which never selects an overload or a member of a union.
const MAX_LITERAL_LENGTH = 48;
// Signatures are cut well before this.
const MAX_SIGNATURE_SOURCE = 2000;
const NONE: readonly Draft[] = [];
const isDecorator = (type: string): boolean => type === "decorator";

export class Script extends Lowering {
  readonly flow: Flow;
  /** By syntax node: what an expression was lowered to. */
  readonly lowered: Int32Array;
  readonly exports = new ExportTable();
  /** Where the members go that are assigned to a variable, function or class. */
  readonly holders = new Map<Draft, Holder>();
  /** Variables and fields without a type, which take that of whatever is assigned or pushed to them. */
  readonly evolving = new Map<Draft, "value" | NodeId[]>();
  frame: Frame = { scope: 0, returns: [], yields: [], self: undefined };
  isModule: boolean = true;
  /** Inside `declare namespace`, where everything is exported. */
  isAmbient: boolean = false;
  jsDoc: JsDoc | undefined = undefined;
  /** The class or interface that the type `this` means. */
  selfType: Draft | undefined = undefined;
  /** The module that the interfaces inside `declare module "name"` add to. */
  augmented: NodeId = 0;
  /** The conditional type that `infer` declares in. */
  conditional: Draft | undefined = undefined;
  /** The names that are used like classes, once asked for. */
  constructorNames: ReadonlySet<string> | undefined = undefined;
  private calledNames: Set<string> | undefined = undefined;
  private readonly names: (Map<string, Draft[]> | undefined)[] = [];

  constructor(
    tree: SyntaxTree,
    facts: FactsBuilder,
    readonly isJavaScript: boolean,
  ) {
    super(tree, facts);
    this.flow = new Flow(facts);
    this.lowered = scratchIntegers(tree.limit);
  }

  /** Declares `name`, written at `at`, with the span and doc comment of its head. */
  declare(kind: DeclarationKind, name: string, at: Syntax, head: Head, options: DraftOptions = {}): Draft {
    const { tree, facts } = this;
    const draft = facts.declare(kind, name, tree.start(at) + Number(tree.type(at) === "string"), options);
    draft.flags |= head.flags;
    draft.start = tree.start(head.outer);
    draft.end = tree.end(head.outer);
    const isHidden = !name || draft.flags & Flag.unlisted || kind === "parameter" || this.isLocalVariable(draft);
    if (!isHidden) draft.doc = commentAbove(tree, head.outer, isDecorator);
    if (draft.doc.includes("@deprecated")) draft.flags |= Flag.deprecated;
    return this.register(draft);
  }

  register(draft: Draft): Draft {
    if (!draft.name) return draft;
    const names = (this.names[draft.scope] ??= new Map());
    const known = names.get(draft.name);
    if (known) known.push(draft);
    else names.set(draft.name, [draft]);
    return draft;
  }

  declaredIn(scope: ScopeId, name: string): readonly Draft[] {
    return this.names[scope]?.get(name) ?? NONE;
  }

  namesIn(scope: ScopeId): Iterable<string> {
    return this.names[scope]?.keys() ?? [];
  }

  /** The value of that name among those declared so far. It only guides lowering; the binder decides what names mean. */
  lookUp(name: string): Draft | undefined {
    for (let id = this.facts.scope; id !== NO_SCOPE; id = this.facts.scopeAt(id).parent) {
      const drafts = this.names[id]?.get(name);
      const found = drafts && this.facts.scopeAt(id).kind !== "type" ? drafts.find(isNamedValue) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  isLocalVariable({ kind, scope }: Draft): boolean {
    return kind === "parameter" || ((kind === "variable" || kind === "constant") && this.facts.scopeAt(scope).kind !== "module");
  }

  /** The own scope of a declaration, which this opens if need be. */
  scopeOf(draft: Draft): ScopeId {
    return draft.ownScope === NO_SCOPE ? this.facts.inside(draft, () => this.facts.scope) : draft.ownScope;
  }

  /** Runs `body` as the code of a function or namespace, whose scope is the current one. */
  inFrame(self: Holder | undefined, body: () => void): Frame {
    const { frame: outer, flow } = this;
    const before = flow.save();
    const frame = (this.frame = { scope: this.facts.scope, returns: [], yields: [], self });
    if (!before || self !== outer.self) flow.restore(new Map());
    body();
    flow.restore(before);
    this.frame = outer;
    return frame;
  }

  /** The text from a node up to an offset, without its comments. */
  codeFrom(first: Syntax, end: number): string {
    const { tree } = this;
    let at = tree.start(first);
    const whole = tree.source.slice(at, end);
    if (!whole.includes("/")) return whole;
    let code = "";
    for (let node = first; node < tree.limit && tree.start(node) < end && code.length < MAX_SIGNATURE_SOURCE; node++) {
      if (tree.type(node) !== "comment") continue;
      code += tree.source.slice(at, tree.start(node));
      at = tree.end(node);
    }
    return code + tree.source.slice(at, end);
  }

  /** The text of a string, or of a template without substitutions. */
  stringAt(node: Syntax): string | undefined {
    const { tree } = this;
    const type = tree.type(node);
    if (type !== "string" && (type !== "template_string" || tree.child(node, "template_substitution"))) return undefined;
    return tree.source.slice(tree.start(node) + 1, tree.end(node) - 1);
  }

  /** The name that a key gives a member. A computed key keeps its brackets. */
  keyAt(node: Syntax): string {
    const inner = this.tree.type(node) === "computed_property_name" ? this.tree.first(node) : node;
    return this.stringAt(inner) ?? this.tree.text(node);
  }

  /** The name of the member that `object[key]` means, if the key is a constant such as a symbol, and otherwise "". */
  constantKeyAt(key: Syntax): string {
    const path = this.pathAt(key);
    const root = path ? this.lookUp(path.split(".", 1)[0]) : undefined;
    const isConstant = root ? !root.scope && root.kind !== "variable" : path.startsWith("Symbol.");
    return isConstant ? `[${path}]` : "";
  }

  /** Whether this file calls a member of that name anywhere. It tells which unlisted members are worth a symbol. */
  isCalled(name: string): boolean {
    if (!this.calledNames) {
      const { tree } = this;
      this.calledNames = new Set();
      for (let node = tree.root; node < tree.limit; node++) {
        const callee = tree.type(node) === "call_expression" ? this.bare(tree.first(node)) : 0;
        if (tree.type(callee) === "member_expression") this.calledNames.add(tree.text(tree.field(callee, "property")));
      }
    }
    return this.calledNames.has(name);
  }

  /** The type of one string. */
  stringType(text: string | undefined): NodeId {
    return this.facts.builtin("String", [], text === undefined || text.length > MAX_LITERAL_LENGTH ? "" : stringLiteral(text));
  }

  /** The expression inside any parentheses and `!`. */
  bare(node: Syntax): Syntax {
    const { tree } = this;
    let inner = node;
    while (tree.type(inner) === "parenthesized_expression" || tree.type(inner) === "non_null_expression")
      inner = tree.first(inner);
    return inner;
  }

  /** `a.b.c` for a name, `this`, or members of one, and "" for any other expression. */
  pathAt(node: Syntax): string {
    const { tree } = this;
    const inner = this.bare(node);
    const type = tree.type(inner);
    if (type === "identifier" || type === "this") return tree.text(inner);
    const receiver = type === "member_expression" ? this.pathAt(tree.first(inner)) : "";
    return receiver && `${receiver}.${tree.text(tree.field(inner, "property"))}`;
  }
}

function isNamedValue({ kind, flags }: Draft): boolean {
  return kind !== "interface" && kind !== "type" && kind !== "type_parameter" && !(flags & Flag.exportOnly);
}

/** The head of a declaration that nothing stands around. */
export function alone(outer: Syntax, flags: number = 0): Head {
  return { outer, flags };
}
