// Describes what values are made of. Each method takes `typed`, the node that has the value's type or 0, and returns a node
// of that same type to use in its place.
import { NODE_SIZE, type NodeId, Op, Slot } from "./facts.js";
import { Form, FORM_SIZE, MAX_ITEMS, MAX_TEXT_LENGTH } from "./forms.js";
import { NodeBuilder } from "./nodes.js";

export class ValueBuilder extends NodeBuilder {
  protected readonly forms: number[] = [];
  /** By string: the node of the last literal with that value, and the type that it was given. */
  private readonly literals = new Map<number, { readonly typed: NodeId; readonly node: NodeId }>();

  /** A string, or a word that stands for itself such as Ruby's `:index`. `value` has no quotes and no escapes. */
  constant(typed: NodeId, value: string): NodeId {
    return value.length > MAX_TEXT_LENGTH ? typed : this.literal(typed, Form.text, this.strings.add(value));
  }

  /** The same with a node of its own, which has a position: for a string that may name something. */
  placedConstant(typed: NodeId, value: string, offset: number): NodeId {
    const node = this.copyOf(typed);
    this.forms.push(node, Form.text, this.strings.add(value));
    this.place(node, offset);
    return node;
  }

  flag(typed: NodeId, value: boolean): NodeId {
    return this.literal(typed, Form.flag, Number(value));
  }

  /** Texts or lists in a row: a sum, or the parts of an interpolated string. A part that is 0 is unknown. */
  joined(typed: NodeId, parts: readonly NodeId[]): NodeId {
    return this.composite(typed, Form.joined, parts);
  }

  /** A text whose placeholders, `%s` or `{}`, the arguments fill. */
  formatted(typed: NodeId, template: NodeId, args: readonly NodeId[]): NodeId {
    return this.composite(typed, Form.formatted, [template, ...args]);
  }

  /** A list, tuple or set. An item may be a spread `argument`. */
  listed(typed: NodeId, items: readonly NodeId[]): NodeId {
    return this.composite(typed, Form.list, items);
  }

  /** A map or a structure, as its keys and values in turn. With the key 0, the value is another record that is spread. */
  record(typed: NodeId, keysAndValues: readonly NodeId[]): NodeId {
    return this.composite(typed, Form.record, keysAndValues);
  }

  /** `holder[key]` */
  entry(typed: NodeId, holder: NodeId, key: NodeId): NodeId {
    return this.composite(typed, Form.entry, [holder, key]);
  }

  /** Any item of a list: the variable of a loop. */
  element(typed: NodeId, list: NodeId): NodeId {
    return this.composite(typed, Form.element, [list]);
  }

  /** The same value under another type: `await value`, `&value`, `value?`. Of several, any one. */
  same(typed: NodeId, ...values: NodeId[]): NodeId {
    return this.composite(typed, Form.same, values);
  }

  /** `value || otherwise`, or a default. */
  fallback(typed: NodeId, value: NodeId, otherwise: NodeId): NodeId {
    return this.composite(typed, Form.fallback, [value, otherwise]);
  }

  /** Says which fields an object starts with, as keys and values in turn. `made` is its own node: a `new`, or its type. */
  filled(made: NodeId, keysAndValues: readonly NodeId[]): NodeId {
    return this.amend(made, Form.filled, keysAndValues);
  }

  /** The same for a collection that starts with some items. */
  filledWithItems(made: NodeId, items: readonly NodeId[]): NodeId {
    return this.amend(made, Form.list, items);
  }

  /** A later value of the variable or field that `target` names. */
  assigned(target: NodeId, value: NodeId, mayBeSkipped: boolean = false): void {
    if (this.op(target) === Op.name || this.op(target) === Op.member)
      this.composite(0, mayBeSkipped ? Form.perhapsAssigned : Form.assigned, [target, value]);
    else this.stored(target, value);
  }

  /** A value that is put into an `entry`, or into a variable or member whose type and text do not depend on it. */
  stored(target: NodeId, value: NodeId): void {
    if (target && value) this.composite(0, Form.stored, [target, value]);
  }

  /** What a member node is a member of. */
  receiverOf(member: NodeId): NodeId {
    return this.op(member) === Op.member ? this.nodes[member * NODE_SIZE + Slot.b] : 0;
  }

  private literal(typed: NodeId, form: Form, operand: number): NodeId {
    if (this.op(typed) === Op.builtin && this.isFresh(typed)) {
      this.forms.push(typed, form, operand);
      return typed;
    }
    const key = 2 * operand + Number(form === Form.flag);
    const known = this.literals.get(key);
    if (known?.typed === typed) return known.node;
    const node = this.copyOf(typed);
    this.forms.push(node, form, operand);
    this.literals.set(key, { typed, node });
    return node;
  }

  private composite(typed: NodeId, form: Form, parts: readonly NodeId[]): NodeId {
    if (parts.length > MAX_ITEMS) return typed;
    const node = this.isFresh(typed) && !parts.includes(typed) ? typed : this.copyOf(typed);
    this.forms.push(node, form, this.list(parts));
    return node;
  }

  /** Describes a node that came before its parts. */
  private amend(node: NodeId, form: Form, parts: readonly NodeId[]): NodeId {
    if (!node || this.isShared(node)) return this.composite(node, form, parts);
    const { forms } = this;
    let row = forms.length;
    while (row && forms[row - FORM_SIZE] > node) row -= FORM_SIZE;
    if (forms[row - FORM_SIZE] !== node && parts.length <= MAX_ITEMS) forms.splice(row, 0, node, form, this.list(parts));
    return node;
  }

  /** Whether the node was just made, for this value alone. */
  private isFresh(node: NodeId): boolean {
    if (!node || node !== this.nodeCount - 1 || this.forms[this.forms.length - FORM_SIZE] === node) return false;
    return !this.isShared(node);
  }

  /** One node serves for every use of a plain builtin. */
  private isShared(node: NodeId): boolean {
    return this.op(node) === Op.builtin && !this.nodes[node * NODE_SIZE + Slot.b] && !this.nodes[node * NODE_SIZE + Slot.c];
  }

  private copyOf(typed: NodeId): NodeId {
    if (!typed) return this.add(Op.unknown);
    if (this.op(typed) !== Op.builtin) return this.add(Op.union, this.list([typed]));
    const at = typed * NODE_SIZE;
    return this.add(Op.builtin, this.nodes[at + Slot.a], this.nodes[at + Slot.b], this.nodes[at + Slot.c]);
  }
}
