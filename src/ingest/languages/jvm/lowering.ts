// What the extractors of Kotlin and Scala share: names in backticks, conditions that have a value, and generated members.
import type { Draft, DraftOptions } from "../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";
import { BRANCHES } from "./types.js";

export class JvmLowering extends Lowering {
  /** A name without its backticks. */
  identifier(node: Syntax): string {
    const text = this.tree.text(node);
    return text.startsWith("`") ? text.slice(1, -1) : text;
  }

  override nameAt(node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.name(this.identifier(node), this.tree.start(node), meaning);
  }

  override memberAt(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.member(receiver, this.identifier(node), this.tree.start(node), meaning);
  }

  override declareAt(kind: DeclarationKind, name: Syntax, whole: Syntax, options?: DraftOptions): Draft {
    const draft = super.declareAt(kind, name, whole, options);
    draft.name = this.identifier(name);
    return draft;
  }

  /** The named child that follows a token, such as the value after `=`. */
  after(node: Syntax, token: string): Syntax {
    return this.tree.next(this.tree.child(node, token));
  }

  /** The value of a condition, from those of its branches. */
  branches(values: readonly NodeId[]): NodeId {
    const known = values.filter(Boolean);
    return known.length > 1 ? this.facts.same(this.facts.custom(BRANCHES, [this.facts.union(known)]), ...known) : (known[0] ?? 0);
  }

  /** Calls a constructor of `type` where `word` is written: a base's name, `this` or `super`. */
  callConstructor(word: Syntax, type: NodeId, args: readonly NodeId[]): NodeId {
    const { tree, facts } = this;
    return facts.call(facts.custom("class", [type], tree.text(word), tree.start(word)), args);
  }

  /** A member that the compiler writes. */
  declareGenerated(kind: "field" | "method", name: string, type: NodeId, flags: number = Flag.static): Draft {
    const meaning = kind === "method" ? Meaning.method : Meaning.value;
    return this.facts.declare(kind, name, 0, { type, flags: flags | Flag.unlisted, meaning });
  }

  declareCopy(parameters: readonly { readonly name: string; readonly type: NodeId }[]): void {
    const { facts } = this;
    facts.inside(this.declareGenerated("method", "copy", facts.selfType(), 0), () => {
      for (const { name, type } of parameters) facts.declare("parameter", name, 0, { type, flags: Flag.optional });
    });
  }
}
