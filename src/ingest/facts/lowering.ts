// The base of every extractor that reads a syntax tree: the tree, the builder, and the steps that join the two.
import type { Syntax, SyntaxTree } from "../syntax/tree.js";
import type { Draft, DraftOptions, FactsBuilder } from "./builder.js";
import { type DeclarationKind, Meaning, type NodeId } from "./facts.js";
import { ProtocolSites, type SiteTable } from "./protocol-sites.js";

const trees = new WeakMap<FactsBuilder, SyntaxTree[]>();

/** The trees that a file was lowered from and whose offsets are those of its text, the first one first. */
export function treesOf(facts: FactsBuilder): readonly SyntaxTree[] {
  return trees.get(facts) ?? [];
}

export class Lowering {
  private readonly lastSteps: (() => void)[] = [];
  private sites: ProtocolSites | undefined = undefined;

  constructor(
    readonly tree: SyntaxTree,
    readonly facts: FactsBuilder,
  ) {
    for (const offset of tree.errors) facts.problem(offset, "syntax error");
    const earlier = trees.get(facts);
    if (!earlier) trees.set(facts, [tree]);
    else if (tree.source.length === facts.text.length && earlier.at(-1) !== tree) earlier.push(tree);
  }

  /** Keeps what an expression was lowered to, for the language's table of implicit calls. Returns the value. */
  lowersTo(table: SiteTable, node: Syntax, value: NodeId): NodeId {
    if (value) (this.sites ??= new ProtocolSites(this.tree, this.facts, table)).remember(node, value);
    return value;
  }

  /** The name that is written at `node`. */
  nameAt(node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.name(this.tree.text(node), this.tree.start(node), meaning);
  }

  /** The member of `receiver` whose name is written at `node`. */
  memberAt(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.member(receiver, this.tree.text(node), this.tree.start(node), meaning);
  }

  /** Declares the name written at `name`, which may be 0, for the declaration that spans `whole`. */
  declareAt(kind: DeclarationKind, name: Syntax, whole: Syntax, options: DraftOptions = {}): Draft {
    const { tree } = this;
    const draft = this.facts.declare(kind, tree.text(name), tree.start(name || whole), options);
    draft.start = options.start ?? tree.start(whole);
    draft.end = options.end ?? tree.end(whole);
    return draft;
  }

  /** The text of `node` up to its `body`, which may be 0: the usual signature. */
  textBefore(node: Syntax, body: Syntax): string {
    const { tree } = this;
    return tree.source.slice(tree.start(node), body ? tree.start(body) : tree.end(node));
  }

  /**
   * Runs a step in the present scope once the file is lowered, by `runLastSteps`.
   * A node is expected to have the type that its first user wants, so whatever else reads it must come later.
   */
  later(step: () => void): void {
    const { facts } = this;
    const { scope, owner } = facts;
    this.lastSteps.push(() => facts.at(scope, owner, step));
  }

  runLastSteps(): void {
    for (const step of this.lastSteps) step();
  }
}
