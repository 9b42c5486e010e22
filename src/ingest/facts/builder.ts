// What an extractor writes to: declarations and scopes here, expressions and types in NodeBuilder, and
// what values are made of in ValueBuilder.
import { hashText } from "../../base/hash.js";
import type { Problem, SymbolOutline } from "../../graph/extracted-file.js";
import { NO_DETAILS } from "./details.js";
import {
  type Declaration,
  type DeclarationKind,
  type Facts,
  Flag,
  isFunctionLike,
  isTypeLike,
  Meaning,
  NO_SCOPE,
  NODE_SIZE,
  type NodeId,
  Role,
  type Scope,
  type ScopeId,
  type ScopeKind,
  Slot,
  WILDCARD,
} from "./facts.js";
import { buildOutline } from "./outline.js";
import { ValueBuilder } from "./values.js";

/** A declaration while its file is being extracted. Extractors may change it until then. */
export interface Draft extends Declaration {
  readonly index: number;
  /** The declaration that it is listed under, and whose name comes before its own in an id. */
  container: Draft | undefined;
  /** The offset of the name. */
  offset: number;
  /** The span of the whole declaration. */
  start: number;
  end: number;
  signature: string;
  doc: string;
  /** The returned values so far, which become its `value`. */
  returns: NodeId[] | undefined;
}

export type DraftOptions = Partial<
  Pick<Draft, "flags" | "meaning" | "type" | "value" | "overload" | "start" | "end" | "signature" | "doc" | "scope" | "container">
>;

/** The content of a literal, which may be written in another language. */
export interface WrittenText {
  readonly start: number;
  readonly end: number;
  /** The stretches that are interpolated. */
  readonly holes: readonly { readonly start: number; readonly end: number }[];
  readonly owner: Draft;
}

/** With its absolute path after this, a file is one of an installed package. */
export const INSTALLED_PREFIX = "installed:";

const MAX_PROBLEMS = 20;
/** No code of another language is shorter. */
const MIN_CODE_LENGTH = 8;
const NO_HOLES: WrittenText["holes"] = [];
const NO_NODES: readonly NodeId[] = [];

export class FactsBuilder extends ValueBuilder {
  readonly file: Draft;
  readonly problems: Problem[] = [];
  readonly texts: WrittenText[] = [];
  private readonly drafts: Draft[] = [];
  private readonly scopes: Scope[] = [{ kind: "module", parent: NO_SCOPE, owner: 0, namespace: undefined }];

  constructor(
    readonly path: string,
    text: string,
  ) {
    super(text);
    this.file = this.declare("file", "", 0, { end: text.length, meaning: 0 });
    this.file.ownScope = 0;
  }

  /** Of a package's file only the declarations are wanted, so the bodies of its functions may be skipped. */
  get isInstalled(): boolean {
    return this.path.startsWith(INSTALLED_PREFIX);
  }

  /** The declaration that owns new references. */
  get owner(): Draft {
    return this.drafts[this.ownerIndex];
  }

  scopeAt(id: ScopeId = this.scope): Scope {
    return this.scopes[id];
  }

  /** The declaration that opened a scope, or the nearest one around a block. */
  scopeOwner(id: ScopeId = this.scope): Draft {
    return this.drafts[this.scopes[id].owner];
  }

  /** Makes the current scope part of a package or namespace, where other files of the family find its declarations. */
  joinNamespace(namespace: string): void {
    this.scopes[this.scope] = { ...this.scopes[this.scope], namespace };
  }

  /**
   * Declares a name, written at `offset`, in the current scope or in `options.scope`. It becomes a symbol if its kind is
   * a symbol's, unless it is unnamed, `unlisted`, or a variable in a function or block.
   */
  declare(kind: DeclarationKind, name: string, offset: number, options: DraftOptions = {}): Draft {
    const scope = options.scope ?? this.scope;
    const draft: Draft = {
      kind,
      name,
      nameHash: 0,
      flags: options.flags ?? 0,
      meaning: options.meaning ?? usualMeaning(kind),
      scope,
      ownScope: NO_SCOPE,
      type: options.type ?? 0,
      value: options.value ?? 0,
      bases: NO_NODES,
      annotations: NO_NODES,
      overload: options.overload ?? "",
      details: NO_DETAILS,
      visibleFrom: this.nodeCount,
      symbol: -1,
      identity: 0,
      line: 0,
      column: 0,
      endLine: 0,
      index: this.drafts.length,
      container: options.container ?? (scope === this.scope ? this.owner : this.scopeOwner(scope)),
      offset,
      start: options.start ?? offset,
      end: options.end ?? offset + name.length,
      signature: options.signature ?? "",
      doc: options.doc ?? "",
      returns: undefined,
    };
    this.drafts.push(draft);
    return draft;
  }

  /** An import, or another second name for what `target` names. */
  alias(name: string, target: NodeId, flags: number = 0): Draft {
    return this.declare("alias", name, 0, { value: target, flags });
  }

  /** Brings the members of a module, namespace or type into the current scope. If `exported`, other files see them too. */
  wildcard(target: NodeId, flags: number = 0): Draft {
    return this.declare("wildcard", WILDCARD, 0, { value: target, flags });
  }

  /** Runs `body` in the declaration's own scope, which it gets on first entry, with the declaration as owner. */
  inside<T>(draft: Draft, body: () => T): T {
    if (draft.ownScope === NO_SCOPE) draft.ownScope = this.openScope(scopeKindOf(draft), draft.index);
    return this.at(draft.ownScope, draft, body);
  }

  /** Runs `body` with the declaration as owner, in the same scope: for a variable's type and initialiser. */
  owning<T>(draft: Draft, body: () => T): T {
    return this.at(this.scope, draft, body);
  }

  block<T>(body: () => T): T {
    return this.at(this.openScope("block", this.scopes[this.scope].owner), this.owner, body);
  }

  /** Runs `body` in any scope, with any owner. */
  at<T>(scope: ScopeId, owner: Draft, body: () => T): T {
    const { scope: outerScope, ownerIndex: outerOwner } = this;
    this.scope = scope;
    this.ownerIndex = owner.index;
    const result = body();
    this.scope = outerScope;
    this.ownerIndex = outerOwner;
    return result;
  }

  /** Makes a declaration the owner of all that follows in this scope, such as a component that its whole file defines. */
  handOver(draft: Draft): void {
    this.ownerIndex = draft.index;
  }

  /** The innermost function, type or other named declaration so far whose span holds the offset. */
  ownerAt(offset: number): Draft {
    return this.drafts.findLast((draft) => draft.start <= offset && offset < draft.end && draft.name !== "") ?? this.file;
  }

  /** Adds a base to a type or an extension. Lower it inside the type, so that the reference is the type's own. */
  addBase(draft: Draft, base: NodeId, role: Role = Role.extends): void {
    draft.bases = [...draft.bases, this.withRole(base, role)];
    this.markHeader(base);
  }

  /** Adds an annotation, decorator or attribute: a name, a `call` of one, or an `annotation`. */
  annotate(draft: Pick<Draft, "annotations">, annotation: NodeId): void {
    if (annotation) draft.annotations = [...draft.annotations, annotation];
  }

  /** Adds a returned value to the function that is being lowered, or to `draft`. */
  addReturn(value: NodeId, draft: Draft = this.scopeOwner()): void {
    if (value) (draft.returns ??= []).push(value);
  }

  /** Says where a literal's content stands, for the languages that are written in texts. */
  noteText(start: number, end: number, holes: WrittenText["holes"] = NO_HOLES): void {
    if (end - start >= MIN_CODE_LENGTH) this.texts.push({ start, end, holes, owner: this.owner });
  }

  problem(offset: number, message: string): void {
    if (this.problems.length === MAX_PROBLEMS) return;
    this.problems.push({ line: this.lines.lineAt(offset), column: this.lines.columnAt(offset), message });
  }

  finish(): { facts: Facts; symbols: SymbolOutline[] } {
    for (const draft of this.drafts) {
      draft.nameHash = hashText(draft.name);
      if (draft.returns) draft.value ||= this.union(draft.returns);
      if (draft.kind === "lambda") this.placeLambda(draft);
      if (draft.kind === "extension") this.markHeader(draft.type);
      if (!(draft.flags & Flag.sequential)) draft.visibleFrom = 0;
    }
    const { symbols, owningSymbols } = buildOutline(this.path, this.drafts, this.scopes, this.lines);
    const nodes = this.nodes.subarray(0, this.nodeCount * NODE_SIZE);
    replaceOwners(nodes, owningSymbols);
    const { strings, lists, forms, scopes, drafts: declarations } = this;
    return { facts: { strings, nodes, lists, forms, scopes, declarations }, symbols };
  }

  private placeLambda(draft: Draft): void {
    draft.line = this.lines.lineAt(draft.start);
    draft.column = draft.start - this.lines.startOf(draft.line) + 1;
    draft.endLine = this.lines.lineAt(Math.max(draft.start, draft.end - 1));
  }

  private openScope(kind: ScopeKind, owner: number): ScopeId {
    return this.scopes.push({ kind, parent: this.scope, owner, namespace: undefined }) - 1;
  }
}

function replaceOwners(nodes: Int32Array, owningSymbols: readonly number[]): void {
  for (let at = Slot.owner; at < nodes.length; at += NODE_SIZE) nodes[at] = owningSymbols[nodes[at]];
}

function scopeKindOf(draft: Draft): ScopeKind {
  if (draft.kind === "namespace") return "module";
  if (isTypeLike(draft) || draft.kind === "extension") return "type";
  return isFunctionLike(draft) || draft.kind === "property" || draft.kind === "test" ? "function" : "block";
}

function usualMeaning(kind: DeclarationKind): number {
  switch (kind) {
    case "class":
    case "struct":
    case "enum":
    case "namespace":
      return Meaning.value | Meaning.type;
    case "interface":
    case "type":
    case "type_parameter":
      return Meaning.type;
    case "alias":
    case "wildcard":
      return Meaning.any;
    case "macro":
      return Meaning.macro;
    case "constructor":
    case "extension":
    case "object":
    case "lambda":
    case "test":
    case "route":
    case "listener":
    case "section":
      return 0;
    default:
      return Meaning.value;
  }
}
