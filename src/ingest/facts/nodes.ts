// Writes the expressions and types of a file. FactsBuilder adds declarations and scopes.
import { scratchIntegers } from "../../base/scratch.js";
import {
  type Declaration,
  forEachOperand,
  HEADER_BIT,
  Meaning,
  MEANING_SHIFT,
  NODE_SIZE,
  type NodeId,
  Op,
  OP_MASK,
  Role,
  ROLE_MASK,
  ROLE_SHIFT,
  type ScopeId,
  Slot,
  type TemplateStep,
} from "./facts.js";
import { LineIndex } from "./line-index.js";
import { StringTable } from "./string-table.js";

/** In place of an offset: the node was not written in the source, and makes no reference. */
export const UNWRITTEN = -1;
/** The mode of an argument that is spread over the remaining parameters. */
export const SPREAD = "...";
const FEW_NODES = 16;

export class NodeBuilder {
  readonly lines: LineIndex;
  /** The scope that new nodes and declarations belong to. */
  scope: ScopeId = 0;
  /** The index of the declaration that owns new references. */
  protected ownerIndex: number = 0;
  protected readonly strings: StringTable;
  protected readonly lists: number[] = [0];
  protected nodes: Int32Array;
  protected nodeCount: number = 1;
  private readonly plainBuiltins = new Map<string, NodeId>();

  constructor(readonly text: string) {
    this.lines = new LineIndex(text);
    this.strings = new StringTable(text.length >> 6);
    this.nodes = scratchIntegers(NODE_SIZE * (64 + (text.length >> 4)));
  }

  /** A plain name. Written at an offset, it is a `type` reference if it means a type, and otherwise a `use`. */
  name(name: string, offset: number, meaning: number = Meaning.value): NodeId {
    return this.reference(Op.name, name, 0, offset, meaning);
  }

  /** `receiver.name`, where the receiver is a value, a type, a module or a namespace. */
  member(receiver: NodeId, name: string, offset: number, meaning: number = Meaning.value): NodeId {
    return this.reference(Op.member, name, receiver, offset, meaning);
  }

  /** The module that Policy.resolveModule finds for a specifier. Written at an offset, it is an `import` reference. */
  module(specifier: string, offset: number, mode: string = ""): NodeId {
    const node = this.reference(Op.module, specifier, this.strings.add(mode), offset, Meaning.any);
    return this.withRole(node, Role.import);
  }

  /** The package or namespace with that whole dotted name. It is external if no file adds to it. */
  namespace(name: string): NodeId {
    return this.add(Op.namespace, this.strings.add(name));
  }

  /**
   * A name that any number of files may each declare in a namespace, all of which count, such as a CSS class. It refers to
   * those that this file imports, or else to all. If none declares it, it is no reference.
   */
  scattered(namespace: string, name: string, offset: number): NodeId {
    return this.reference(Op.scattered, name, this.strings.add(namespace), offset, Meaning.value);
  }

  /** A word that refers to what `target` names, or to the class that it evaluates to: the `static` of `new static`. */
  standIn(word: string, offset: number, target: NodeId): NodeId {
    return this.reference(Op.standIn, word, target, offset, Meaning.value);
  }

  /** A call. The callee's name becomes a `call` reference. */
  call(callee: NodeId, args: readonly NodeId[] = [], typeArguments: readonly NodeId[] = []): NodeId {
    return this.add(Op.call, this.withRole(callee, Role.call), this.list(args), this.list(typeArguments));
  }

  /** A constructor call. The callee is a written type or a class as a value; 0 makes the type that is expected here. */
  new(callee: NodeId, args: readonly NodeId[] = [], typeArguments: readonly NodeId[] = []): NodeId {
    return this.add(Op.new, this.withRole(callee, Role.call), this.list(args), this.list(typeArguments));
  }

  /** An annotation with arguments, where it is no call: the name keeps the reference that it makes. */
  annotation(name: NodeId, args: readonly NodeId[]): NodeId {
    // The empty `apply` keeps the name from being looked up as a callee.
    return name && args.length
      ? this.add(Op.call, this.op(name) === Op.apply ? name : this.add(Op.apply, name), this.list(args))
      : name;
  }

  /** Markup that works as a call of something with that full name, such as `html.form`. Only frameworks' rules see it. */
  implied(fullName: string, args: readonly NodeId[], offset: number): NodeId {
    const node = this.add(Op.implied, this.strings.add(fullName), this.list(args));
    this.place(node, offset);
    return node;
  }

  /** A method call that the language makes by itself, for an operator, a loop or an index. It is no reference. */
  implicitCall(receiver: NodeId, method: string, args: readonly NodeId[] = []): NodeId {
    return receiver && this.call(this.member(receiver, method, UNWRITTEN), args);
  }

  /**
   * A place where the language runs a protocol on `subject`, in the declaration with the index `owner`. It is no user of its
   * operands, has no type, and is left out where both are literals. See ProtocolSites.
   */
  protocol(name: string, subject: NodeId, offset: number, other: NodeId = 0, owner: number = this.ownerIndex): void {
    const beside = this.mayHaveOwnMembers(subject) ? subject : other;
    if (!this.mayHaveOwnMembers(beside)) return;
    const node = this.add(Op.protocol, this.strings.add(name), subject, other);
    this.nodes[node * NODE_SIZE + Slot.scope] = this.nodes[beside * NODE_SIZE + Slot.scope];
    this.nodes[node * NODE_SIZE + Slot.owner] = owner;
    this.place(node, offset);
  }

  /** Whether a value may be of a type of the workspace, as a literal is not. */
  mayHaveOwnMembers(value: NodeId): boolean {
    const op = this.op(value);
    return op !== Op.unknown && op !== Op.builtin && op !== Op.null && op !== Op.tuple;
  }

  /** An argument with a name or a mode: SPREAD, or a word of the language's own, such as `ref`. */
  argument(value: NodeId, name: string, mode: string = ""): NodeId {
    return this.add(Op.argument, value, this.strings.add(name), this.strings.add(mode));
  }

  this(): NodeId {
    return this.add(Op.this);
  }

  /** A receiver whose members are the inherited ones. Called, it is the base's constructor. */
  super(): NodeId {
    return this.add(Op.super);
  }

  /** The enclosing type as written by `Self` or `this`: it becomes the receiver's type at each use of a member. */
  selfType(): NodeId {
    return this.add(Op.selfType);
  }

  null(): NodeId {
    return this.add(Op.null);
  }

  /** A declaration as an expression or type: a lambda, an object literal, a class expression, a function type. */
  declared(declaration: Declaration & { readonly index: number }, meaning: number = Meaning.value): NodeId {
    return this.add(Op.declared | (meaning << MEANING_SHIFT), declaration.index);
  }

  /** An instance of the standard type with that dotted name, whatever shadows it here. `literal` is a literal's text. */
  builtin(name: string, typeArguments: readonly NodeId[] = [], literal: string = ""): NodeId {
    if (typeArguments.length || literal)
      return this.add(Op.builtin, this.strings.add(name), this.list(typeArguments), this.strings.add(literal));
    let node = this.plainBuiltins.get(name);
    if (!node) this.plainBuiltins.set(name, (node = this.add(Op.builtin, this.strings.add(name))));
    return node;
  }

  /** A generic type or function with its type arguments. */
  apply(generic: NodeId, typeArguments: readonly NodeId[]): NodeId {
    return generic && typeArguments.length ? this.add(Op.apply, generic, this.list(typeArguments)) : generic;
  }

  /** One of several types, or of several values: the branches of a condition, the returns of a function. */
  union(members: readonly NodeId[]): NodeId {
    const known = members.length > 1 ? distinctNodes(members) : members;
    return known.length > 1 ? this.add(Op.union, this.list(known)) : (known[0] ?? 0);
  }

  intersection(members: readonly NodeId[]): NodeId {
    return members.length > 1 ? this.add(Op.intersection, this.list(members)) : (members[0] ?? 0);
  }

  tuple(elements: readonly NodeId[]): NodeId {
    return this.add(Op.tuple, this.list(elements));
  }

  /** Has the type of `type`, and `value` is expected to have it too. It also serves for `type = value`. */
  cast(value: NodeId, type: NodeId): NodeId {
    return this.add(Op.cast, value, type);
  }

  /** The class object of a type. */
  staticOf(type: NodeId): NodeId {
    return type && this.add(Op.staticOf, type);
  }

  /** An instance of a class object. */
  instanceOf(value: NodeId): NodeId {
    return value && this.add(Op.instanceOf, value);
  }

  /** `value` where it is known to be, or not to be, of `type`. */
  narrow(value: NodeId, type: NodeId, holds: boolean = true): NodeId {
    return this.add(Op.narrow, value, type, Number(holds));
  }

  /**
   * The type argument at `index` of `value`, seen as the generic type `wrapper`: the element of an Iterable, the result
   * of a Promise. With `orItself`, a value that is no such wrapper keeps its type.
   */
  unwrap(value: NodeId, wrapper: NodeId, index: number = 0, orItself: boolean = false): NodeId {
    return value && this.add(Op.unwrap, value, wrapper, index * 2 + Number(orItself));
  }

  /** The element at `index` of a tuple. Of anything else, what Policy.elementOf says. */
  pick(value: NodeId, index: number): NodeId {
    return value && this.add(Op.pick, value, index);
  }

  /** An operation of the language's own, which Policy.evaluate works out. Written at an offset, it can be given a role. */
  custom(operator: string, operands: readonly NodeId[], text: string = "", offset: number = UNWRITTEN): NodeId {
    const node = this.add(Op.custom, this.strings.add(operator), this.list(operands), this.strings.add(text));
    if (offset !== UNWRITTEN) this.place(node, offset);
    return node;
  }

  /** A step in a template whose values are another language's. Its name is a reference if it is bound, and else a loose word. */
  inTemplate(step: TemplateStep, name: string, operands: readonly NodeId[], offset: number): NodeId {
    const node = this.reference(Op.template, name, this.list(operands), offset, Meaning.value);
    this.nodes[node * NODE_SIZE + Slot.c] = step;
    return node;
  }

  /** Changes the reference that a written name makes, under any type arguments. Returns the node that it was given. */
  withRole(node: NodeId, role: Role): NodeId {
    let named = node;
    while (this.op(named) === Op.apply) named = this.nodes[named * NODE_SIZE + Slot.a];
    const at = named * NODE_SIZE;
    if (this.nodes[at + Slot.line]) this.nodes[at] = (this.nodes[at] & ~(ROLE_MASK << ROLE_SHIFT)) | (role << ROLE_SHIFT);
    return node;
  }

  /** Says that a name or member has the type of `value` at this point of the flow, whatever it is declared as. */
  withFlow(node: NodeId, value: NodeId): NodeId {
    this.nodes[node * NODE_SIZE + Slot.c] = value;
    return node;
  }

  op(node: NodeId): Op {
    return this.nodes[node * NODE_SIZE] & OP_MASK;
  }

  /** For a narrowed value: the value before any narrowing, and whether it was ever found to be of some type. */
  narrowingOf(node: NodeId): { origin: NodeId; isPositive: boolean } | undefined {
    if (this.op(node) !== Op.narrow) return undefined;
    const subject = this.nodes[node * NODE_SIZE + Slot.a];
    const isName = this.op(subject) === Op.name || this.op(subject) === Op.member;
    const earlier = this.narrowingOf(isName ? this.nodes[subject * NODE_SIZE + Slot.c] : subject);
    return {
      origin: earlier?.origin ?? subject,
      isPositive: this.nodes[node * NODE_SIZE + Slot.c] === 1 || earlier?.isPositive === true,
    };
  }

  protected markHeader(node: NodeId): void {
    if (!node || this.nodes[node * NODE_SIZE] & HEADER_BIT) return;
    this.nodes[node * NODE_SIZE] |= HEADER_BIT;
    forEachOperand(this.nodes, this.lists, node, (operand) => this.markHeader(operand));
  }

  private reference(op: Op, name: string, b: number, offset: number, meaning: number): NodeId {
    const role = offset === UNWRITTEN ? Role.none : meaning === Meaning.type ? Role.type : Role.use;
    const node = this.add(op | (meaning << MEANING_SHIFT) | (role << ROLE_SHIFT), this.strings.add(name), b);
    if (offset !== UNWRITTEN) this.place(node, offset);
    return node;
  }

  /** Says where a node is written. Without a role, that makes no reference. */
  place(node: NodeId, offset: number): void {
    const line = this.lines.lineAt(offset);
    this.nodes[node * NODE_SIZE + Slot.line] = line;
    this.nodes[node * NODE_SIZE + Slot.column] = offset - this.lines.startOf(line) + 1;
  }

  protected add(head: number, a: number = 0, b: number = 0, c: number = 0): NodeId {
    const at = this.nodeCount * NODE_SIZE;
    if (at === this.nodes.length) {
      const grown = scratchIntegers(at * 2);
      grown.set(this.nodes);
      this.nodes = grown;
    }
    const { nodes } = this;
    nodes[at] = head;
    nodes[at + Slot.a] = a;
    nodes[at + Slot.b] = b;
    nodes[at + Slot.c] = c;
    nodes[at + Slot.scope] = this.scope;
    nodes[at + Slot.owner] = this.ownerIndex;
    return this.nodeCount++;
  }

  protected list(items: readonly NodeId[]): number {
    if (!items.length) return 0;
    const start = this.lists.push(items.length) - 1;
    for (let index = 0; index < items.length; index++) this.lists.push(items[index]);
    return start;
  }
}

function distinctNodes(nodes: readonly NodeId[]): NodeId[] {
  if (nodes.length > FEW_NODES) return [...new Set(nodes)].filter(Boolean);
  const distinct: NodeId[] = [];
  for (let index = 0; index < nodes.length; index++)
    if (nodes[index] && !distinct.includes(nodes[index])) distinct.push(nodes[index]);
  return distinct;
}
