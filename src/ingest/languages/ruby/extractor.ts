// The state of lowering one Ruby file.
import type { Draft } from "../../facts/builder.js";
import { Meaning, type NodeId } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { Lowering } from "../../facts/lowering.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";

/** A static member whose type is a module that the class extends. */
export const EXTENDED = "<extended>";
/** A static member whose type is a module that comes before the class's own methods. */
export const PREPENDED = "<prepended>";
/** The parameter that takes a method's block, whether or not the method names it. */
export const BLOCK = "&";
/** The files that a view runs, and gives instance variables and locals. */
export const TEMPLATE = /\.(?:erb|j?builder)$/;

/** The body of a class or module. */
export interface Body {
  readonly draft: Draft;
  /** Instance variables, by name and by whether they are the class object's. */
  readonly fields: Map<string, { readonly draft: Draft; readonly values: NodeId[] }>;
  /** The instance variables that its accessors set, each with the accessor's `static` flag. */
  readonly attributes: [name: string, flags: number][];
  /** The flags of the methods that follow: their visibility, and `static` inside `class << self`. */
  methodFlags: number;
}

/** A method or a block. */
export interface Code {
  readonly draft: Draft;
  readonly parameters: Draft[];
}

/** The text of a symbol or a plain string, and where it starts. */
export interface Word {
  readonly text: string;
  readonly offset: number;
}

/** A call as it is written. */
export interface WrittenCall {
  readonly node: Syntax;
  readonly receiver: Syntax;
  readonly name: string;
  readonly offset: number;
  readonly args: readonly Syntax[];
  readonly block: Syntax;
}

export class RubyExtractor extends Lowering {
  locals: Locals = new Locals(this.facts, this.facts.file);
  body: Body | undefined = undefined;
  method: Code | undefined = undefined;
  block: Code | undefined = undefined;
  /** Whether `self` is the class object here. */
  isStatic: boolean = true;
  /** What `self` is, where a library runs the code on something other than the class or its instance. */
  otherSelf: NodeId = 0;
  /** The names of the namespaces of tasks around here, each with a colon after it. */
  taskPrefix: string = "";
  /** What `desc` says of the next task. */
  taskDescription: string | undefined = undefined;
  /** What the factory around here makes. */
  factoryMakes: NodeId = 0;
  /** The bodies of heredocs that are lowered already. */
  readonly heredocs = new Set<Syntax>();
  /** The statements of blocks that are lowered already, as the class's own. */
  readonly hoisted = new Set<Syntax>();
  readonly isTemplate: boolean = TEMPLATE.test(this.facts.path);
  /** By start and end, for a page that wants the values of its holes. */
  valuesBySpan: Map<string, NodeId> | undefined = undefined;

  /** What a template is given under a name. */
  givenAs(name: string): NodeId {
    const { facts } = this;
    if (!this.isTemplate) return 0;
    return name.startsWith("@") ? facts.name(name, UNWRITTEN) : facts.call(facts.name(name, UNWRITTEN, Meaning.method));
  }

  self(): NodeId {
    const { facts } = this;
    return this.otherSelf || (!this.body ? 0 : this.isStatic ? facts.staticOf(facts.selfType()) : facts.selfType());
  }

  /** Runs `body` with a part of the state changed. */
  with<T>(changes: Partial<RubyExtractor>, body: () => T): T {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, this[key as keyof RubyExtractor]]));
    Object.assign(this, changes);
    const result = body();
    Object.assign(this, before);
    return result;
  }

  literalAt(node: Syntax): Word | undefined {
    const { tree } = this;
    const type = tree.type(node);
    if (type === "simple_symbol") return { text: tree.text(node).slice(1), offset: tree.start(node) + 1 };
    if (type === "hash_key_symbol") return { text: tree.text(node), offset: tree.start(node) };
    const content = type === "string" || type === "bare_symbol" || type === "bare_string" ? tree.first(node) : 0;
    return tree.type(content) === "string_content" && !tree.next(content)
      ? { text: tree.text(content), offset: tree.start(content) }
      : undefined;
  }

  /** The symbols and plain strings among these nodes, with those of lists. */
  literalsIn(nodes: readonly Syntax[]): Word[] {
    const { tree } = this;
    return nodes.flatMap((node) =>
      tree.type(node).endsWith("array") ? this.literalsIn(tree.children(node)) : (this.literalAt(node) ?? []),
    );
  }

  /** The values of the pairs among these nodes, by their keys. */
  optionsIn(nodes: readonly Syntax[]): Map<string, Syntax> {
    const { tree } = this;
    const pairs = nodes.filter((node) => tree.type(node) === "pair");
    return new Map(pairs.map((pair) => [this.literalAt(tree.field(pair, "key"))?.text ?? "", tree.field(pair, "value")]));
  }

  /** For a signature. */
  firstLineOf(node: Syntax): string {
    const { tree } = this;
    return tree.source.slice(tree.start(node), Math.min(tree.end(node), tree.start(node) + 200)).split("\n", 1)[0];
  }
}
