// The state of lowering one Ruby file.
import type { Draft } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";

/** A static member whose type is a module that the class extends. */
export const EXTENDED = "<extended>";

/** The body of a class or module. */
export interface Body {
  readonly draft: Draft;
  /** Instance variables, by name and by whether they are the class object's. */
  readonly fields: Map<string, { readonly draft: Draft; readonly values: NodeId[] }>;
  /** The flags of the methods that follow: their visibility, and `static` inside `class << self`. */
  methodFlags: number;
}

export class RubyExtractor extends Lowering {
  locals: Locals = new Locals(this.facts, this.facts.file);
  body: Body | undefined = undefined;
  method: Draft | undefined = undefined;
  /** Whether `self` is the class object here. */
  isStatic: boolean = true;
  /** The bodies of heredocs that are lowered already. */
  readonly heredocs = new Set<Syntax>();
  /** The statements of blocks that are lowered already, as the class's own. */
  readonly hoisted = new Set<Syntax>();

  self(): NodeId {
    const { facts } = this;
    return !this.body ? 0 : this.isStatic ? facts.staticOf(facts.selfType()) : facts.selfType();
  }

  /** The text of a symbol or a plain string, and where it starts. */
  literalAt(node: Syntax): { text: string; offset: number } | undefined {
    const { tree } = this;
    if (tree.type(node) === "simple_symbol") return { text: tree.text(node).slice(1), offset: tree.start(node) + 1 };
    const content = tree.type(node) === "string" ? tree.first(node) : 0;
    return tree.type(content) === "string_content" && !tree.next(content)
      ? { text: tree.text(content), offset: tree.start(content) }
      : undefined;
  }
}
