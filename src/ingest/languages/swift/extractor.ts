// The state of lowering one Swift file, and the words that the extractor and the policy share.
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId, type ScopeId } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";

/** The mode of a closure that is written after the parentheses, without a label. */
export const TRAILING = "trailing";
/** Starts the name of the hidden declaration that holds what a `where` clause says of a type parameter. */
export const WHERE = "where ";
/** The name of the hidden declaration that stands for a module that this file's module passes on. */
export const REEXPORT = "@_exported";

export class SwiftExtractor extends Lowering {
  /** The innermost closure, and how many of `$0`, `$1` and so on it has. */
  closure: { readonly draft: Draft; count: number } | undefined = undefined;

  readonly storedProperties = new Map<ScopeId, Draft[]>();

  /** A name without its backticks. */
  word(node: Syntax): string {
    const text = this.tree.text(node);
    return text[0] === "`" ? text.slice(1, -1) : text;
  }

  /** In `Module::name`, which the grammar reads as the name alone, only that module is looked in. */
  selectedName(node: Syntax, meaning: number = Meaning.value): NodeId {
    const { tree, facts } = this;
    const start = tree.start(node);
    if (!tree.source.endsWith("::", start)) return facts.name(this.word(node), start, meaning);
    const module = /\w*$/.exec(tree.source.slice(Math.max(0, start - 100), start - 2))![0];
    return facts.member(facts.name(module, UNWRITTEN), this.word(node), start, meaning);
  }

  tokens(node: Syntax): Syntax[] {
    const tokens: Syntax[] = [];
    for (let token = this.tree.firstToken(node); token; token = this.tree.nextToken(token)) tokens.push(token);
    return tokens;
  }

  declareLocal(name: string, value: NodeId, type: NodeId = 0): void {
    this.facts.declare("variable", name, 0, { value, type, flags: Flag.sequential | Flag.unlisted | Flag.fileLocal });
  }
}
