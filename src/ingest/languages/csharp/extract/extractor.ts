// The state of lowering one reading of a C# file. A later reading adds only what stands in its fresh branches.
import type { Draft, DraftOptions, FactsBuilder } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Op } from "../../../facts/facts.js";
import { Lowering } from "../../../facts/lowering.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { VALUE_MEANING } from "../vocabulary.js";
import type { Span } from "./preprocessor.js";

export class CSharpExtractor extends Lowering {
  /** The constant that the last pattern ended with. */
  lastConstant: NodeId = 0;
  /** The strings that are literals, or sums with one. */
  readonly texts = new Set<NodeId>();

  constructor(
    tree: SyntaxTree,
    facts: FactsBuilder,
    /** What earlier readings declared, by the offset of its name. */
    readonly earlier: Map<number, Draft>,
    private readonly fresh: readonly Span[] | undefined,
  ) {
    super(tree, facts);
  }

  get isInactive(): boolean {
    return this.fresh !== undefined;
  }

  isFresh(node: Syntax): boolean {
    const at = this.tree.start(node);
    return !this.fresh || this.fresh.some(({ start, end }) => start <= at && at < end);
  }

  holdsFresh(node: Syntax): boolean {
    return !this.fresh || this.fresh.some(({ start, end }) => start < this.tree.end(node) && this.tree.start(node) < end);
  }

  /** Where a reference at `node` stands. One that an earlier reading made is not made again. */
  offsetOf(node: Syntax): number {
    return this.isFresh(node) ? this.tree.start(node) : UNWRITTEN;
  }

  /** An identifier without the `@` that lets it be a keyword. */
  nameOf(node: Syntax): string {
    const text = this.tree.text(node);
    return text[0] === "@" ? text.slice(1) : text;
  }

  override nameAt(node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.name(this.nameOf(node), this.offsetOf(node), meaning);
  }

  override memberAt(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    // A literal is lowered as its type, which as a receiver would reach static members.
    const value = this.facts.op(receiver) === Op.builtin ? this.facts.same(this.facts.cast(0, receiver), receiver) : receiver;
    return node && this.facts.member(value, this.nameOf(node), this.offsetOf(node), meaning);
  }

  override declareAt(kind: DeclarationKind, name: Syntax, whole: Syntax, options: DraftOptions = {}): Draft {
    const draft = super.declareAt(kind, name, whole, options);
    if (draft.name[0] === "@") draft.name = draft.name.slice(1);
    if (this.isInactive) draft.flags |= Flag.inactive;
    return draft;
  }

  declareLocal(name: Syntax, type: NodeId, value: NodeId = 0): Draft {
    return this.declareAt("variable", name, name, { flags: Flag.sequential, meaning: VALUE_MEANING, type, value });
  }

  /** An operator that gives one of its operands, under whatever type. */
  passing(operator: string, operands: readonly NodeId[]): NodeId {
    return this.facts.same(this.facts.custom(operator, operands), ...operands);
  }

  /** Makes a reference at `at` to what `node` runs without naming it: an indexer, an operator, the constructor of `new()`. */
  implied(node: NodeId, at: Syntax): NodeId {
    if (node && this.isFresh(at)) this.later(() => this.facts.custom("implied", [node], "", this.tree.start(at)));
    return node;
  }
}
