// A file's facts, opened for binding, with the tables in which the binder keeps what it has worked out.
import { hashText } from "../../base/hash.js";
import { Cell, type Counts, DECLARATION_SIZE, decodeFacts } from "../facts/codec.js";
import {
  CONSTRUCTOR,
  DECLARATION_KINDS,
  type DeclarationKind,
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
import { Form, FORM_SIZE, FormField, formRowOf } from "../facts/forms.js";
import { expectName, hashOfName } from "../facts/keys.js";
import type { Language } from "./language.js";
import type { CallChoice } from "./calls.js";
import type { Table } from "./cycle-cache.js";
import { Decl } from "./decl.js";
import type { Library } from "./library.js";
import type { Policy } from "./policy.js";
import type { Found, Type } from "./types.js";

export { Decl };

const NONE: readonly never[] = [];
const WILDCARD_KIND = DECLARATION_KINDS.indexOf("wildcard");
const CONSTRUCTOR_HASH = hashText(CONSTRUCTOR);
const NO_FORM = { form: Form.none, operand: 0 };
/** Most nodes have no form, which this bit of their heads tells with no search. */
const HAS_FORM_BIT = HEADER_BIT << 1;
const FIRST_PLACES = 16;

/** A place in a file, from which names are looked up. */
export interface Site {
  readonly unit: Unit;
  readonly scope: ScopeId;
  readonly node: NodeId;
}

const bucketCountFor = (declarations: number): number => 1 << (32 - Math.clz32(declarations));
const linkCountFor = ({ nodes, scopes, declarations }: Counts): number =>
  nodes + scopes + 2 * declarations + bucketCountFor(declarations);

/** Of the sort that holds objects from the start, so that the code that reads these tables sees one sort alone. */
function emptyTable<T>(length: number): (T | undefined)[] {
  const table: (T | undefined)[] = [undefined];
  table.length = length + 1;
  return table;
}

export class Unit {
  readonly policy: Policy;
  /** Whether it comes from outside the workspace. The next two are its library's. */
  readonly isLibrary: boolean;
  readonly isStandard: boolean;
  readonly isAbridged: boolean;
  readonly pathHash: number;
  readonly scopes: readonly Scope[];
  readonly nodeCount: number;
  readonly declCount: number;
  readonly hasWildcards: boolean;
  /** The keys that were looked up to work out anything in this file. */
  readonly lookups = new Set<number>();
  /** Whether anything but its own binding has opened it, and so may hold its declarations. */
  isShared: boolean = false;
  /** Told of a search through the whole file, once another file has read a piece of it. See `pieces.ts`. */
  onSearch: (() => void) | undefined = undefined;

  // By a node's `placeOf`.
  nodeTypes: Table<Type> = emptyTable(FIRST_PLACES);
  resolutions: Table<Found> = emptyTable(FIRST_PLACES);
  callChoices: Table<CallChoice> = emptyTable(FIRST_PLACES);
  /** For a language in which a name that is no local means one thing throughout a file. The language numbers the tables. */
  knownNames: (Map<string, Found> | undefined)[] = [];
  /** By declaration. */
  readonly declTypes: Table<Type>;

  private readonly nodes: Int32Array;
  private readonly lists: Int32Array;
  private readonly forms: Int32Array;
  private readonly cells: Int32Array;
  private readonly text: string;
  private readonly stringRows: Int32Array;
  // These three are filled as they are asked for.
  private readonly strings: (string | undefined)[];
  private readonly madeDecls: (Decl | undefined)[];
  private readonly declsByScope: (readonly Decl[] | undefined)[];
  /** Runs of integers, which start at the offsets below. The first is by node, and holds its place or 0. */
  private readonly links: Int32Array;
  /** Chains of declarations in their order, which end in 0: by scope, and by a hash of scope and name. */
  private readonly firstInScope: number;
  private readonly nextInScope: number;
  private readonly firstInBucket: number;
  private readonly nextInBucket: number;
  private readonly bucketMask: number;
  private placeCount: number = 0;
  private allDecls: readonly Decl[] | undefined = undefined;
  private knownUsers: { readonly ofNode: Int32Array; readonly nodeOfDecl: Int32Array } | undefined = undefined;
  private constructorsByScope: Map<ScopeId, readonly Decl[]> | undefined = undefined;
  private scopesByNamespace: Map<string, ScopeId[]> | undefined = undefined;

  /** Keeps nothing of `encodedFacts`. */
  constructor(
    readonly path: string,
    readonly language: Language,
    encodedFacts: Uint8Array,
    readonly library?: Library,
  ) {
    const facts = decodeFacts(encodedFacts, linkCountFor);
    this.policy = language.policy;
    this.isLibrary = library !== undefined;
    this.isStandard = library?.isStandard ?? false;
    this.isAbridged = library?.isAbridged ?? false;
    this.pathHash = hashText(path);
    this.nodes = facts.nodes;
    this.lists = facts.lists;
    this.forms = facts.forms;
    this.cells = facts.declarations;
    this.text = facts.text;
    this.stringRows = facts.strings;
    this.scopes = facts.scopes;
    this.links = facts.spare;
    this.nodeCount = facts.nodes.length / NODE_SIZE;
    this.declCount = facts.declarations.length / DECLARATION_SIZE;
    this.strings = emptyTable(facts.strings.length / 2);
    this.madeDecls = emptyTable(this.declCount);
    this.declTypes = emptyTable(this.declCount);
    this.declsByScope = emptyTable(this.scopes.length);
    this.firstInScope = this.nodeCount;
    this.nextInScope = this.firstInScope + this.scopes.length;
    this.nextInBucket = this.nextInScope + this.declCount;
    this.firstInBucket = this.nextInBucket + this.declCount;
    this.bucketMask = bucketCountFor(this.declCount) - 1;
    for (let row = 0; row < this.forms.length; row += FORM_SIZE)
      this.nodes[this.forms[row + FormField.node] * NODE_SIZE] |= HAS_FORM_BIT;
    this.hasWildcards = this.chainDeclarations();
  }

  /** Where a node's results are kept. Of a file that is only read, few nodes ever get a place. */
  placeOf(node: NodeId): number {
    return this.links[node] || this.addPlace(node);
  }

  /** Before the file is bound. */
  expectAllNodes(): void {
    this.resize(this.nodeCount);
  }

  /** Once a file is bound, others ask for little but the types of its declarations. */
  forgetNodes(): void {
    this.nodeTypes = emptyTable(FIRST_PLACES);
    this.resolutions = emptyTable(FIRST_PLACES);
    this.callChoices = emptyTable(FIRST_PLACES);
    this.links.fill(0, 0, this.nodeCount);
    this.placeCount = 0;
    this.knownNames = [];
    this.knownUsers = undefined;
    this.lookups.clear();
  }

  /** Cuts its ties to other files, so that whatever still holds it holds little. */
  close(): void {
    this.forgetNodes();
    this.allDecls = undefined;
    for (const table of [this.declTypes, this.madeDecls, this.declsByScope]) table.fill(undefined);
  }

  /** Declaration 0 is the file. */
  decl(index: number): Decl {
    return (this.madeDecls[index] ??= new Decl(this, index, this.cells));
  }

  /** It makes an object of each, so for another file prefer `declsIn` or `declsWithName`. */
  get decls(): readonly Decl[] {
    this.onSearch?.();
    if (this.allDecls) return this.allDecls;
    const all = [this.decl(0)];
    for (let index = 1; index < this.declCount; index++) all.push(this.decl(index));
    return (this.allDecls = all);
  }

  /** In any scope. Records nothing. */
  declsWithName(name: string): Decl[] {
    this.onSearch?.();
    const { cells } = this;
    const hash = hashOfName(name);
    const found: Decl[] = [];
    for (let index = 1; index < this.declCount; index++) {
      const id = cells[index * DECLARATION_SIZE + Cell.name];
      if (this.hashOf(id) === hash && this.string(id) === name) found.push(this.decl(index));
    }
    return found;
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
    const id = this.a(node);
    const name = this.string(id);
    expectName(name, this.hashOf(id));
    return name;
  }

  string(id: number): string {
    return (this.strings[id] ??= this.text.slice(this.stringRows[2 * id], this.stringRows[2 * id + 2]));
  }

  /** Whether a name or a text of the file may fit. They are tested all in a row, so the pattern can have no anchors. */
  writes(pattern: RegExp): boolean {
    this.onSearch?.();
    return pattern.test(this.text);
  }

  /** A string's `hashText`. */
  hashOf(id: number): number {
    return this.stringRows[2 * id + 1];
  }

  list(id: number): readonly NodeId[] {
    if (!id) return NONE;
    const { lists } = this;
    // Pushing makes room for 17 more, and most lists are this short.
    if (lists[id] === 1) return [lists[id + 1]];
    if (lists[id] === 2) return [lists[id + 1], lists[id + 2]];
    const items: NodeId[] = [];
    for (let i = 1; i <= lists[id]; i++) items.push(lists[id + i]);
    return items;
  }

  /** What a node's value is made of, with a string's number for a text and otherwise a list. */
  form(node: NodeId): { readonly form: Form; readonly operand: number } {
    if (!(this.nodes[node * NODE_SIZE] & HAS_FORM_BIT)) return NO_FORM;
    const row = formRowOf(this.forms, node);
    return { form: this.forms[row + FormField.form], operand: this.forms[row + FormField.operand] };
  }

  /** In order. */
  nodesOfForm(...wanted: Form[]): NodeId[] {
    this.onSearch?.();
    const { forms } = this;
    const nodes: NodeId[] = [];
    for (let row = 0; row < forms.length; row += FORM_SIZE)
      if (wanted.includes(forms[row + FormField.form])) nodes.push(forms[row + FormField.node]);
    return nodes;
  }

  forEachForm(visit: (node: NodeId, form: Form, operand: number) => void): void {
    this.onSearch?.();
    const { forms } = this;
    for (let row = 0; row < forms.length; row += FORM_SIZE)
      visit(forms[row + FormField.node], forms[row + FormField.form], forms[row + FormField.operand]);
  }

  /** The nodes that a node is made of: its operands, and those of its form. */
  forEachPart(node: NodeId, visit: (part: NodeId) => void): void {
    forEachOperand(this.nodes, this.lists, node, visit);
    const { form, operand } = this.form(node);
    if (form > Form.flag) for (const part of this.list(operand)) visit(part);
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
    return this.decl(this.scopes[scope].owner);
  }

  /** Records nothing. To read another file, use Binder.contents. */
  declsIn(scope: ScopeId): readonly Decl[] {
    return scope === NO_SCOPE ? NONE : (this.declsByScope[scope] ??= this.declsOfKind(scope));
  }

  /** Of any kind, if none is given. Records nothing. */
  declsOfKind(scope: ScopeId, kind?: DeclarationKind): readonly Decl[] {
    if (scope === NO_SCOPE) return NONE;
    const { links, cells } = this;
    let found: Decl[] | undefined;
    for (let index = links[this.firstInScope + scope]; index; index = links[this.nextInScope + index]) {
      if (kind !== undefined && DECLARATION_KINDS[cells[index * DECLARATION_SIZE + Cell.kind]] !== kind) continue;
      if (found) found.push(this.decl(index));
      else found = [this.decl(index)];
    }
    return found ?? NONE;
  }

  /** Records nothing. To read another file, use Binder.declared. */
  named(scope: ScopeId, name: string): readonly Decl[] {
    const hash = hashOfName(name);
    if (hash === CONSTRUCTOR_HASH && name === CONSTRUCTOR) return this.constructorsIn(scope);
    const first = this.nextNamed(this.links[this.firstInBucket + this.bucketOf(scope, hash)], scope, name, hash);
    return first ? (this.decl(first).namesakes ??= this.namesakesFrom(first, name)) : NONE;
  }

  /** The scopes that are part of a namespace. */
  scopesOf(namespace: string): readonly ScopeId[] {
    if (!this.scopesByNamespace) {
      const byNamespace = (this.scopesByNamespace = new Map());
      for (let id = 0; id < this.scopes.length; id++) {
        if (this.scopes[id].namespace !== undefined) addTo(byNamespace, this.scopes[id].namespace, id);
      }
    }
    return this.scopesByNamespace.get(namespace) ?? NONE;
  }

  /** The first node that has `node` as an operand, or the declaration whose value it is, or 0. */
  userOf(node: NodeId): NodeId | Decl {
    const user = this.users.ofNode[node];
    return user < 0 ? this.decl(-user) : user;
  }

  /** The node at which a lambda or an object literal is written, or 0. */
  nodeOf(decl: Decl): NodeId {
    return this.users.nodeOfDecl[decl.index];
  }

  private get users(): NonNullable<Unit["knownUsers"]> {
    if (this.knownUsers) return this.knownUsers;
    const ofNode = new Int32Array(this.nodeCount);
    const nodeOfDecl = new Int32Array(this.declCount);
    for (let index = 0; index < this.declCount; index++) ofNode[this.cells[index * DECLARATION_SIZE + Cell.value]] ||= -index;
    const claim = (operand: NodeId, user: NodeId): void => void (ofNode[operand] ||= user);
    for (let node = 1; node < this.nodeCount; node++) {
      if (this.op(node) === Op.declared) nodeOfDecl[this.a(node)] ||= node;
      else forEachOperand(this.nodes, this.lists, node, claim);
    }
    ofNode[0] = 0;
    return (this.knownUsers = { ofNode, nodeOfDecl });
  }

  /** Returns whether any is a wildcard. */
  private chainDeclarations(): boolean {
    const { links, cells } = this;
    let hasWildcards = false;
    for (let index = this.declCount - 1; index > 0; index--) {
      const row = index * DECLARATION_SIZE;
      const scope = cells[row + Cell.scope];
      const bucket = this.firstInBucket + this.bucketOf(scope, this.hashOf(cells[row + Cell.name]));
      links[this.nextInScope + index] = links[this.firstInScope + scope];
      links[this.nextInBucket + index] = links[bucket];
      links[this.firstInScope + scope] = links[bucket] = index;
      if (cells[row + Cell.kind] === WILDCARD_KIND) hasWildcards = true;
    }
    return hasWildcards;
  }

  private bucketOf(scope: ScopeId, hash: number): number {
    return ((hash ^ (hash >>> 15)) + Math.imul(scope, 31)) & this.bucketMask;
  }

  /** The first that fits on a bucket's chain from `index` on, or 0. */
  private nextNamed(index: number, scope: ScopeId, name: string, hash: number): number {
    const { cells } = this;
    for (; index; index = this.links[this.nextInBucket + index]) {
      const row = index * DECLARATION_SIZE;
      const id = cells[row + Cell.name];
      if (cells[row + Cell.scope] === scope && this.hashOf(id) === hash && this.string(id) === name) break;
    }
    return index;
  }

  private namesakesFrom(first: number, name: string): readonly Decl[] {
    const { scope, nameHash } = this.decl(first);
    const all = [this.decl(first)];
    for (let index = first; (index = this.nextNamed(this.links[this.nextInBucket + index], scope, name, nameHash));)
      all.push(this.decl(index));
    return all;
  }

  private constructorsIn(scope: ScopeId): readonly Decl[] {
    if (scope === NO_SCOPE) return NONE;
    let found = (this.constructorsByScope ??= new Map()).get(scope);
    if (!found) {
      found = this.declsIn(scope).filter(({ name, kind }) => kind === "constructor" || name === CONSTRUCTOR);
      this.constructorsByScope.set(scope, found);
    }
    return found;
  }

  private addPlace(node: NodeId): number {
    if (++this.placeCount === this.nodeTypes.length) this.resize(Math.min(4 * this.placeCount, this.nodeCount));
    return (this.links[node] = this.placeCount);
  }

  /** In place, since a computation that is under way holds its table. */
  private resize(places: number): void {
    if (places >= this.nodeTypes.length) this.nodeTypes.length = this.resolutions.length = this.callChoices.length = places + 1;
  }
}

export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}
