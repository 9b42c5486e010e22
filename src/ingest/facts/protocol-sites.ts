// Finds the places where a language runs code that the source does not name: operators, loops, `with` and their like.
// An extractor only says what each expression was lowered to. The sites are written once the file is done, from a table
// by type of syntax node, so that they change nothing of how the expressions themselves are lowered.
import type { Syntax, SyntaxTree } from "../syntax/tree.js";
import type { FactsBuilder } from "./builder.js";
import { type NodeId, Op } from "./facts.js";

/** The protocols that mean the same in every language. Any other is a row of its ProtocolRules, or a member's own name. */
export const Shared = {
  /** The subject is a member that is assigned, deleted, or read and then assigned. */
  set: "<set>",
  delete: "<delete>",
  update: "<update>",
  /** The other operand is a named argument, which stands for a field of the subject. */
  field: "<field>",
  /** The subject is a value that is called. */
  call: "<call>",
} as const;

/** Ends a protocol that a standard function runs, such as `len`. The other operand is that function as it was named. */
export const BY_FUNCTION = "()";

/** By type of syntax node. */
export type SiteTable = Readonly<Record<string, (sites: ProtocolSites, node: Syntax) => void>>;

const pending = new WeakMap<FactsBuilder, ProtocolSites[]>();

export function writeProtocolSites(facts: FactsBuilder): void {
  for (const sites of pending.get(facts) ?? []) sites.write();
}

export class ProtocolSites {
  /** Two integers for each syntax node: its value, and the declaration that it stands in. */
  private readonly lowered: Int32Array;

  constructor(
    readonly tree: SyntaxTree,
    private readonly facts: FactsBuilder,
    private readonly table: SiteTable,
  ) {
    this.lowered = new Int32Array(2 * tree.limit);
    const earlier = pending.get(facts);
    if (earlier) earlier.push(this);
    else pending.set(facts, [this]);
  }

  remember(node: Syntax, value: NodeId): void {
    this.lowered[2 * node] = value;
    this.lowered[2 * node + 1] = this.facts.owner.index;
  }

  valueOf(node: Syntax): NodeId {
    return node && this.lowered[2 * node];
  }

  /** The protocol runs on the expression `subject`, and its references stand at the start of `at`. */
  note(protocol: string, subject: Syntax, at: Syntax = subject, other: Syntax = 0): void {
    const own = this.mayBeOwn(subject) ? subject : this.mayBeOwn(other) ? other : 0;
    if (own)
      this.facts.protocol(protocol, this.valueOf(subject), this.valueOf(other), this.tree.start(at), this.lowered[2 * own + 1]);
  }

  /** The function that `callee` names runs the protocol on its argument, unless the workspace has its own of that name. */
  noteArgument(protocol: string, argument: Syntax, callee: Syntax): void {
    if (this.mayBeOwn(argument)) this.note(protocol + BY_FUNCTION, argument, argument, callee);
  }

  /** A binary operator, whose protocol is named by its sign unless one is given. */
  noteOperator(node: Syntax, protocol?: string): void {
    const { tree } = this;
    const left = tree.first(node);
    let sign = tree.nextToken(left);
    while (tree.type(sign).endsWith("comment")) sign = tree.nextToken(sign);
    if (sign) this.note(protocol ?? tree.text(sign), left, sign, tree.last(node));
  }

  write(): void {
    const { tree, table } = this;
    const rows = new Map(Object.entries(table));
    for (let node = tree.root; node < tree.limit; node++) if (tree.isNamed(node)) rows.get(tree.type(node))?.(this, node);
  }

  /** A literal runs nothing of the workspace's. */
  private mayBeOwn(node: Syntax): boolean {
    const op = this.facts.op(this.valueOf(node));
    return op !== Op.unknown && op !== Op.builtin && op !== Op.null && op !== Op.tuple;
  }
}
