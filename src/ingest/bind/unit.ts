// A file's facts, opened for binding, with the tables in which the binder keeps what it has worked out.
import { hashText } from "../../hash.js";
import {
  CONSTRUCTOR,
  type Declaration,
  type DeclarationKind,
  type Facts,
  Flag,
  forEachOperand,
  HEADER_BIT,
  MEANING_SHIFT,
  NO_SCOPE,
  NODE_SIZE,
  type NodeId,
  Op,
  OP_MASK,
  type Role,
  ROLE_MASK,
  ROLE_SHIFT,
  type Scope,
  type ScopeId,
  Slot,
} from "../facts/facts.js";
import { declarationKey } from "../facts/keys.js";
import type { Language } from "../language.js";
import type { Recorded, Table } from "./binder.js";
import type { CallChoice } from "./calls.js";
import type { Extensions } from "./extensions.js";
import type { Hierarchy } from "./hierarchy.js";
import type { Policy } from "./policy.js";
import type { Found, Type } from "./types.js";

export const STUB_PREFIX = "stub:";
const NONE: readonly never[] = [];
/** Up to this many declarations, a scope is searched without a map. */
const SMALL_SCOPE = 8;

/** A place in a file, from which names are looked up. */
export interface Site {
  readonly unit: Unit;
  readonly scope: ScopeId;
  readonly node: NodeId;
}

/** A declaration in its file. There is one object for each, so they compare by identity. */
export class Decl implements Readonly<Declaration> {
  readonly kind: DeclarationKind;
  readonly name: string;
  readonly flags: number;
  readonly meaning: number;
  readonly scope: ScopeId;
  readonly ownScope: ScopeId;
  readonly type: NodeId;
  readonly value: NodeId;
  readonly bases: readonly NodeId[];
  readonly overload: string;
  readonly tag: string;
  readonly visibleFrom: NodeId;
  readonly symbol: number;
  readonly identity: number;
  readonly line: number;
  readonly column: number;
  private knownKey: number = 0;
  private knownAlone: readonly Decl[] | undefined = undefined;
  private knownFound: Found | undefined = undefined;
  private knownParameters: readonly Decl[] | undefined = undefined;
  private knownTypeParameters: readonly Decl[] | undefined = undefined;
  private knownOuterTypeParameters: readonly Decl[] | undefined = undefined;

  constructor(
    readonly unit: Unit,
    readonly index: number,
    facts: Declaration,
  ) {
    this.kind = facts.kind;
    this.name = facts.name;
    this.flags = facts.flags;
    this.meaning = facts.meaning;
    this.scope = facts.scope;
    this.ownScope = facts.ownScope;
    this.type = facts.type;
    this.value = facts.value;
    this.bases = facts.bases;
    this.overload = facts.overload;
    this.tag = facts.tag;
    this.visibleFrom = facts.visibleFrom;
    this.symbol = facts.symbol;
    this.identity = facts.identity;
    this.line = facts.line;
    this.column = facts.column;
  }

  /** Whether it has any of these bits of Flag. */
  is(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }

  /** The declaration in whose scope it stands. */
  get owner(): Decl {
    return this.unit.ownerOf(this.scope);
  }

  get isMember(): boolean {
    return this.unit.scopes[this.scope].kind === "type";
  }

  /** Where it is declared, after everything in its file. */
  get site(): Site {
    return { unit: this.unit, scope: this.scope, node: 0 };
  }

  /** What a file that reads this declaration depends on. Parameters count as part of their owner. */
  get key(): number {
    const isPart = this.kind === "parameter" || this.kind === "type_parameter";
    return (this.knownKey ||= isPart ? this.owner.key : declarationKey(this.unit.pathHash, hashText(this.name)));
  }

  get alone(): readonly Decl[] {
    return (this.knownAlone ??= [this]);
  }

  /** The result of a look-up that came to this declaration alone. */
  get found(): Found {
    return (this.knownFound ??= { candidates: [{ decl: this, bindings: undefined, self: undefined, isBound: false }] });
  }

  get parameters(): readonly Decl[] {
    return (this.knownParameters ??= this.ownOfKind("parameter"));
  }

  get typeParameters(): readonly Decl[] {
    return (this.knownTypeParameters ??= this.ownOfKind("type_parameter"));
  }

  /** The type parameters of the declarations around it. */
  get outerTypeParameters(): readonly Decl[] {
    if (!this.knownOuterTypeParameters) {
      const { owner } = this;
      const outer = owner.index ? owner.outerTypeParameters : NONE;
      this.knownOuterTypeParameters = owner.typeParameters.length ? [...owner.typeParameters, ...outer] : outer;
    }
    return this.knownOuterTypeParameters;
  }

  get receiverParameter(): Decl | undefined {
    const first = this.parameters[0];
    return first?.is(Flag.receiver) ? first : undefined;
  }

  private ownOfKind(kind: DeclarationKind): readonly Decl[] {
    const found = this.unit.declsIn(this.ownScope).filter((decl) => decl.kind === kind);
    return found.length ? found : NONE;
  }
}

export class Unit {
  readonly policy: Policy;
  readonly isStub: boolean;
  readonly pathHash: number;
  readonly decls: readonly Decl[];
  readonly scopes: readonly Scope[];
  readonly nodeCount: number;
  readonly hasWildcards: boolean;
  /** The keys that were looked up to work out anything in this file. */
  readonly lookups = new Set<number>();
  /** Whether anything but its own binding has opened it, and so may hold its declarations. */
  isShared: boolean = false;

  // By node.
  nodeTypes: Table<Type>;
  resolutions: Table<Found>;
  callChoices: Table<CallChoice>;
  // By declaration.
  readonly declTypes: Table<Type>;
  readonly hierarchies: Table<Recorded<Hierarchy>> = [];
  readonly extensions: Table<Recorded<Extensions>> = [];
  readonly parts: Table<Recorded<readonly Decl[]>> = [];
  readonly mains: Table<Recorded<Decl>> = [];
  readonly plainInstances: (Type | undefined)[] = [];

  private readonly nodes: Int32Array;
  private readonly lists: Int32Array;
  private readonly strings: readonly string[];
  private readonly declsByScope: (Decl[] | undefined)[];
  private readonly namesByScope: (Map<string, Decl | Decl[]> | undefined)[];
  private knownUsers: { readonly ofNode: Int32Array; readonly nodeOfDecl: Int32Array } | undefined = undefined;
  private scopesByNamespace: Map<string, ScopeId[]> | undefined = undefined;

  constructor(
    readonly path: string,
    readonly language: Language,
    facts: Facts,
  ) {
    this.policy = language.policy;
    this.isStub = path.startsWith(STUB_PREFIX);
    this.pathHash = hashText(path);
    this.nodes = facts.nodes;
    this.lists = facts.lists;
    this.strings = facts.strings;
    this.scopes = facts.scopes;
    this.nodeCount = facts.nodes.length / NODE_SIZE;
    this.decls = facts.declarations.map((declaration, index) => new Decl(this, index, declaration));
    this.hasWildcards = this.decls.some((decl) => decl.kind === "wildcard");
    this.nodeTypes = new Array(this.nodeCount);
    this.resolutions = new Array(this.nodeCount);
    this.callChoices = new Array(this.nodeCount);
    this.declTypes = new Array(this.decls.length);
    this.declsByScope = new Array(this.scopes.length);
    this.namesByScope = new Array(this.scopes.length);
    for (const decl of this.decls) if (decl.index) (this.declsByScope[decl.scope] ??= []).push(decl);
  }

  /** Once a file is bound, others ask for little but the types of its declarations. */
  forgetNodes(): void {
    this.nodeTypes = [];
    this.resolutions = [];
    this.callChoices = [];
    this.knownUsers = undefined;
    this.lookups.clear();
  }

  op(node: NodeId): Op {
    return this.nodes[node * NODE_SIZE] & OP_MASK;
  }

  meaning(node: NodeId): number {
    return (this.nodes[node * NODE_SIZE] >> MEANING_SHIFT) & 7;
  }

  role(node: NodeId): Role {
    return (this.nodes[node * NODE_SIZE] >> ROLE_SHIFT) & ROLE_MASK;
  }

  isInHeader(node: NodeId): boolean {
    return (this.nodes[node * NODE_SIZE] & HEADER_BIT) !== 0;
  }

  a(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.a];
  }

  b(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.b];
  }

  c(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.c];
  }

  /** The first operand as text: the name of a name or member, a module's specifier, a custom node's operator. */
  name(node: NodeId): string {
    return this.strings[this.a(node)];
  }

  string(id: number): string {
    return this.strings[id];
  }

  list(id: number): readonly NodeId[] {
    if (!id) return NONE;
    const items: NodeId[] = [];
    for (let i = 1; i <= this.lists[id]; i++) items.push(this.lists[id + i]);
    return items;
  }

  scope(node: NodeId): ScopeId {
    return this.nodes[node * NODE_SIZE + Slot.scope];
  }

  site(node: NodeId): Site {
    return { unit: this, scope: this.scope(node), node };
  }

  /** The outline index of the symbol that the node stands in. */
  owningSymbol(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.owner];
  }

  line(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.line];
  }

  column(node: NodeId): number {
    return this.nodes[node * NODE_SIZE + Slot.column];
  }

  ownerOf(scope: ScopeId): Decl {
    return this.decls[this.scopes[scope].owner];
  }

  /** Records nothing. To read another file, use Binder.contents. */
  declsIn(scope: ScopeId): readonly Decl[] {
    return scope === NO_SCOPE ? NONE : (this.declsByScope[scope] ?? NONE);
  }

  /** Records nothing. To read another file, use Binder.declared. */
  named(scope: ScopeId, name: string): readonly Decl[] {
    const decls = this.declsIn(scope);
    if (decls.length <= SMALL_SCOPE) {
      let found: readonly Decl[] | undefined;
      const wantsConstructor = name === CONSTRUCTOR;
      for (let i = 0; i < decls.length; i++) {
        const decl = decls[i];
        if (decl.name === name || (wantsConstructor && decl.kind === "constructor"))
          found = found ? [...found, decl] : decl.alone;
      }
      return found ?? NONE;
    }
    const names = (this.namesByScope[scope] ??= byName(decls));
    const found = names.get(name);
    return found instanceof Decl ? found.alone : (found ?? NONE);
  }

  /** The scopes that are part of a namespace. */
  scopesOf(namespace: string): readonly ScopeId[] {
    if (!this.scopesByNamespace) {
      const byNamespace = (this.scopesByNamespace = new Map());
      this.scopes.forEach((scope, id) => scope.namespace !== undefined && addTo(byNamespace, scope.namespace, id));
    }
    return this.scopesByNamespace.get(namespace) ?? NONE;
  }

  /** The first node that has `node` as an operand, or the declaration whose value it is, or 0. */
  userOf(node: NodeId): NodeId | Decl {
    const user = this.users.ofNode[node];
    return user < 0 ? this.decls[-user] : user;
  }

  /** The node at which a lambda or an object literal is written, or 0. */
  nodeOf(decl: Decl): NodeId {
    return this.users.nodeOfDecl[decl.index];
  }

  private get users(): NonNullable<Unit["knownUsers"]> {
    if (this.knownUsers) return this.knownUsers;
    const ofNode = new Int32Array(this.nodeCount);
    const nodeOfDecl = new Int32Array(this.decls.length);
    for (const decl of this.decls) if (decl.value) ofNode[decl.value] ||= -decl.index;
    const claim = (operand: NodeId, user: NodeId): void => void (ofNode[operand] ||= user);
    for (let node = 1; node < this.nodeCount; node++) {
      if (this.op(node) === Op.declared) nodeOfDecl[this.a(node)] ||= node;
      else forEachOperand(this.nodes, this.lists, node, claim);
    }
    ofNode[0] = 0;
    return (this.knownUsers = { ofNode, nodeOfDecl });
  }
}

/** A lone declaration gets its list only when it is asked for, as few of a generated file's ever are. */
function byName(decls: readonly Decl[]): Map<string, Decl | Decl[]> {
  const names = new Map<string, Decl | Decl[]>();
  const add = (name: string, decl: Decl): void => {
    const known = names.get(name);
    if (Array.isArray(known)) known.push(decl);
    else names.set(name, known ? [known, decl] : decl);
  };
  for (const decl of decls) {
    add(decl.name, decl);
    if (decl.kind === "constructor") add(CONSTRUCTOR, decl);
  }
  return names;
}

export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}
