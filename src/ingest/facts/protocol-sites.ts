// Finds the places where a language runs code that the source does not name: operators, loops, `with` and their like.
// An extractor only says what each expression was lowered to. The sites are written once the file is done, from a table
// by type of syntax node, so that they change nothing of how the expressions themselves are lowered.
import { scratchIntegers } from "../../base/scratch.js";
import type { GrammarTables, Syntax, SyntaxTree } from "../syntax/tree.js";
import type { FactsBuilder } from "./builder.js";
import type { NodeId } from "./facts.js";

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
  /** The subject is an unwritten call, which chooses among overloads by its arguments. */
  chosen: "<chosen>",
} as const;

/** Ends a protocol that a standard function runs, such as `len`. The other operand is that function as it was named, or its call. */
export const BY_FUNCTION = "()";

/** By type of syntax node. */
export type SiteTable = Readonly<Record<string, (sites: ProtocolSites, node: Syntax) => void>>;

type Rows = readonly (SiteTable[string] | undefined)[];

const knownRows = new WeakMap<GrammarTables, Map<SiteTable, Rows>>();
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
    this.lowered = scratchIntegers(2 * tree.limit);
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
    const value = this.valueOf(subject);
    const owner = this.lowered[2 * (value ? subject : other) + 1];
    this.facts.protocol(protocol, value, this.tree.start(at), this.valueOf(other), owner);
  }

  /** A standard function runs the protocol on its argument. `call` is the call or its callee, which may be the workspace's. */
  noteArgument(protocol: string, argument: Syntax, call: Syntax, at: Syntax = argument): void {
    if (this.facts.mayHaveOwnMembers(this.valueOf(argument))) this.note(protocol + BY_FUNCTION, argument, at, call);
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
    const { tree } = this;
    const rows = rowsByTypeNumber(this.table, tree.tables);
    for (let node = tree.root, { limit } = tree; node < limit; node++) rows[tree.typeNumber(node)]?.(this, node);
  }
}

function rowsByTypeNumber(table: SiteTable, grammar: GrammarTables): Rows {
  if (!knownRows.has(grammar)) knownRows.set(grammar, new Map());
  const byTable = knownRows.get(grammar)!;
  const rowOf = (name: string, type: number): SiteTable[string] | undefined =>
    grammar.isNamed[type] && Object.hasOwn(table, name) ? table[name] : undefined;
  if (!byTable.has(table)) byTable.set(table, grammar.typeNames.map(rowOf));
  return byTable.get(table)!;
}
