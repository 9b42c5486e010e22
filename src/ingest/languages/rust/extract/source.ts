// One Rust file while it is lowered: its tree, its place in the crate, and what the enclosing items pass down.
import type { Draft, DraftOptions, FactsBuilder } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { Lowering } from "../../../facts/lowering.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { plainName } from "../crates/module-scan.js";
import type { Placement } from "../crates/placement.js";
import { STANDARD } from "../vocabulary.js";
import type { ExpandedTree } from "./macro-arguments.js";

/** The function, closure or async block that `return` leaves. */
export interface Body {
  /** Its written result, if any. */
  readonly result: NodeId;
  /** What it returns, whether or not its result is written. */
  readonly returns: NodeId[];
}

export class Source extends Lowering {
  readonly fragments: ExpandedTree["fragments"];
  private isUnwritten: boolean = false;
  private readonly origins: ExpandedTree["origins"];
  /** `test`, `inactive` and `optIn`, from the conditions around the code. */
  flags: number;
  /** The enclosing module, and the folders that the inline modules up to it stand for. */
  module: Draft;
  folders: readonly string[] = [];
  /** The macro whose arguments the current items are, unless it passes them on unchanged. */
  wrapper: string = "";
  body: Body = { result: 0, returns: [] };
  /** The enclosing loops and labelled blocks, with the values that `break` gives them. */
  readonly loops: { readonly label: string; readonly values: NodeId[] }[] = [];
  /** By name, the variables of the current function that later uses may tell more about, with those uses. */
  openVariables = new Map<string, NodeId[]>();
  /** Run at the end of the current function. */
  pending: (() => void)[] = [];
  /** What renaming imports and type aliases stand for, so that an impl is filed under its type's real name. */
  readonly realNames = new Map<string, string>();
  readonly wrappers: Map<string, number>;
  /** The members of trait impls, with their traits as written. */
  readonly implementations = new Map<Draft, string>();
  /** Holds the aliases by which other files find this one's macros. */
  macroHolder: Draft | undefined = undefined;

  constructor(
    { tree, fragments, origins }: ExpandedTree,
    facts: FactsBuilder,
    readonly place: Placement,
  ) {
    super(tree, facts);
    this.fragments = fragments;
    this.origins = origins;
    this.flags = place.flags;
    this.module = facts.file;
    this.wrappers = new Map(Object.entries(place.wrappers));
  }

  get isStub(): boolean {
    return this.facts.path.startsWith("stub:");
  }

  /** Where a node starts in the file, though it may be part of an expansion. */
  offsetOf(node: Syntax): number {
    return this.isUnwritten ? UNWRITTEN : this.origins.of(this.tree.start(node), "bracket");
  }

  nameOf(node: Syntax): string {
    return plainName(this.tree.text(node));
  }

  override nameAt(node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.name(this.nameOf(node), this.offsetOf(node), meaning);
  }

  override memberAt(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.member(receiver, this.nameOf(node), this.offsetOf(node), meaning);
  }

  override declareAt(kind: DeclarationKind, name: Syntax, whole: Syntax, options: DraftOptions = {}): Draft {
    const draft = super.declareAt(kind, name, whole, options);
    draft.name = plainName(draft.name);
    draft.offset = this.origins.of(draft.offset);
    draft.start = Math.min(this.origins.of(draft.start), draft.offset);
    draft.end = Math.max(this.origins.of(draft.end - 1, "end"), draft.offset) + 1;
    draft.flags |= this.flags | (this.isUnwritten ? Flag.unlisted : 0);
    return draft;
  }

  /** A type of the standard library. */
  standard(name: string, ...args: NodeId[]): NodeId {
    return this.facts.builtin(`${STANDARD}.${name}`, args);
  }

  /** Lowers code for its type alone: it makes no references and no symbols. */
  unwritten<T>(body: () => T): T {
    const { isUnwritten, openVariables } = this;
    Object.assign(this, { isUnwritten: true, openVariables: new Map() });
    const result = body();
    Object.assign(this, { isUnwritten, openVariables });
    return result;
  }

  /** Runs `body` with more conditions in force. */
  under<T>(flags: number, body: () => T): T {
    const outer = this.flags;
    this.flags |= flags;
    const result = body();
    this.flags = outer;
    return result;
  }
}
