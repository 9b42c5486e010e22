// A call, an annotation or a piece of markup, with the values of its callee and arguments worked out when they are asked for.
import { flatMap } from "../../../base/arrays.js";
import { Flag, isFunctionLike, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { SPREAD } from "../../facts/nodes.js";
import { type Argument, argumentsOf, matchArguments } from "../arguments.js";
import { calleeName } from "../calls.js";
import { candidate } from "../types.js";
import type { Decl, Unit } from "../unit.js";
import { Frame } from "./frame.js";
import type { Values } from "./values.js";
import { type Fields, flatten, list, named, optionsOf, UNKNOWN_VALUE, type Value } from "./value.js";

/** The node with the name that a call or an annotation is written with. */
export function nameNodeOf(unit: Unit, node: NodeId): NodeId {
  const op = unit.op(node);
  return op === Op.call || op === Op.new || op === Op.apply ? calleeName(unit, node) : node;
}

export class Call {
  readonly nameNode: NodeId;
  private knownArguments: readonly Argument[] | undefined = undefined;

  constructor(
    readonly values: Values,
    readonly unit: Unit,
    readonly node: NodeId,
    readonly frame: Frame,
  ) {
    values.enterPiece(unit, unit.scope(node));
    this.nameNode = nameNodeOf(unit, node);
  }

  /** As written, without what it is a member of. */
  get name(): string {
    const { unit, nameNode } = this;
    const op = unit.op(nameNode);
    if (op === Op.implied) return unit.name(nameNode).replace(/^.*\./, "");
    if (unit.form(nameNode).form === Form.entry) return this.callee.kind === "opaque" ? (this.callee.member ?? "") : "";
    if (op === Op.custom) return unit.string(unit.c(nameNode));
    return op === Op.name || op === Op.member ? unit.name(nameNode) : "";
  }

  get callee(): Value {
    const { unit, nameNode } = this;
    return unit.op(nameNode) === Op.implied ? named(unit.name(nameNode)) : this.values.at(unit, nameNode, this.frame);
  }

  /** The full names of the library's function or class that it may call. A class of the workspace goes by its library's bases. */
  get names(): readonly string[] {
    return flatMap(optionsOf(this.callee), (callee) => {
      if (callee.kind === "opaque") return callee.names;
      return callee.kind === "declared" ? this.values.library.basesOf(callee.decl) : [];
    });
  }

  /** What it is called on. For a plain name in a class, that is the object itself. */
  get receiver(): Value {
    const { unit, nameNode, frame } = this;
    if (unit.op(nameNode) === Op.member) return this.values.at(unit, unit.b(nameNode), frame);
    const { callee } = this;
    return (
      (callee.kind === "opaque" ? callee.receiver : callee.kind === "declared" ? callee.receiver?.() : undefined) ?? UNKNOWN_VALUE
    );
  }

  /** The arguments that have no name, with spread lists taken apart. */
  get positional(): Value[] {
    return flatMap(this.arguments, ({ node, name, mode }) => {
      if (name) return [];
      const value = this.valueAt(node);
      return mode !== SPREAD ? [value] : value.kind === "fields" ? [] : value.kind === "list" ? value.items() : [value];
    });
  }

  get typeArguments(): Value[] {
    const { unit, node } = this;
    const applied = unit.op(node) === Op.apply ? node : node === this.nameNode ? 0 : unit.a(node);
    const own = unit.op(node) === Op.call || unit.op(node) === Op.new ? unit.list(unit.c(node)) : [];
    return (unit.op(applied) === Op.apply ? unit.list(unit.b(applied)) : own).map((type) => this.valueAt(type));
  }

  /** The arguments that have a name. */
  get keywords(): Fields {
    const keys = (): string[] => this.arguments.flatMap(({ name }) => withoutSigil(name) || []);
    return { kind: "fields", keys, get: (key) => this.argument(undefined, key) };
  }

  /** The argument with one of these names, or else at that position. A negative position counts from the end. */
  argument(position: number | undefined, ...names: string[]): Value | undefined {
    const all = this.arguments;
    for (const wanted of names) {
      const written = all.find(({ name }) => withoutSigil(name) === withoutSigil(wanted));
      if (written) return this.valueAt(written.node);
    }
    if (!all.some(({ mode }) => mode === SPREAD)) {
      const written = position === undefined ? undefined : all.filter(({ name }) => !name).at(position);
      return written && this.valueAt(written.node);
    }
    for (const spread of all.filter(({ mode }) => mode === SPREAD).map(({ node }) => this.valueAt(node))) {
      const found = spread.kind === "fields" ? names.map((name) => spread.get(name)).find(Boolean) : undefined;
      if (found) return found;
    }
    return position === undefined ? undefined : this.positional.at(position);
  }

  /** Where a name may be given more than once. */
  argumentsNamed(...names: string[]): Value[] {
    return this.arguments.filter(({ name }) => names.includes(name)).map(({ node }) => this.valueAt(node));
  }

  /** The functions that are passed to it, in order. */
  get functions(): Decl[] {
    return flatten(list(this.positional)).flatMap((value) =>
      value.kind === "declared" && isFunctionLike(value.decl) ? [value.decl] : [],
    );
  }

  /** The innermost lambda that it stands in, and the call that the lambda is written as an argument of. */
  get around(): { readonly lambda: Decl; readonly call: Call | undefined } | undefined {
    const { unit } = this;
    const lambda = unit.ownerOf(unit.scope(this.node));
    if (lambda.kind !== "lambda") return undefined;
    let user = unit.userOf(unit.nodeOf(lambda));
    if (typeof user === "number" && unit.op(user) === Op.argument) user = unit.userOf(user);
    const isCall = typeof user === "number" && (unit.op(user) === Op.call || unit.op(user) === Op.new);
    return { lambda, call: isCall ? new Call(this.values, unit, user as number, this.frame) : undefined };
  }

  /** The call of the workspace's function that does no more than return this one's result. */
  get passedOnBy(): Call | undefined {
    const user = this.frame.caller && this.unit.userOf(this.node);
    return typeof user === "object" && isFunctionLike(user) ? this.frame.caller : undefined;
  }

  /** The call that is made on this one's result, as `name` in `get(…).name(…)`. */
  get next(): Call | undefined {
    const { unit } = this;
    const member = unit.userOf(this.node);
    const call = typeof member === "number" && unit.op(member) === Op.member ? unit.userOf(member) : 0;
    return typeof call === "number" && unit.op(call) === Op.call && calleeName(unit, call) === member
      ? new Call(this.values, unit, call, this.frame)
      : undefined;
  }

  /** The frame in which a function's body runs for this call. */
  enter(decl: Decl, outer: Frame | undefined, self: (() => Value) | undefined): Frame {
    const written = this.arguments;
    // `Type.method(object)` passes the receiver in plain sight.
    const isBound = self !== undefined && (decl.is(Flag.static) || self().kind !== "declared" || decl.owner.kind === "object");
    const { parameters } = matchArguments(candidate(decl, undefined, undefined, isBound), written);
    const args = new Map<Decl, () => Value>();
    for (const parameter of decl.parameters) {
      const given = written.filter((_, index) => parameters[index] === parameter);
      const valueOf = ({ node }: Argument): Value => this.valueAt(node);
      const get = (key: string): Value | undefined =>
        given.some(({ name }) => name === key) ? this.argument(undefined, key) : undefined;
      if (parameter.is(Flag.rest) && parameter.is(Flag.keyword))
        args.set(parameter, () => ({ kind: "fields", keys: () => given.map(({ name }) => name), get }));
      else if (parameter.is(Flag.rest)) args.set(parameter, () => list(given.flatMap((one) => itemsOf(valueOf(one), one.mode))));
      else if (given.length)
        args.set(parameter, () =>
          given[0].mode === SPREAD ? (itemsOf(valueOf(given[0]), SPREAD)[0] ?? UNKNOWN_VALUE) : valueOf(given[0]),
        );
      else if (parameter.is(Flag.receiver)) args.set(parameter, self ?? (() => UNKNOWN_VALUE));
      else
        args.set(parameter, () => this.argument(undefined, parameter.name) ?? this.values.at(decl.unit, parameter.value, outer));
    }
    return new Frame(args, self, outer, this.frame.depth + 1, this);
  }

  private get arguments(): readonly Argument[] {
    const op = this.unit.op(this.node);
    return (this.knownArguments ??=
      op === Op.call || op === Op.new || op === Op.implied ? argumentsOf(this.unit, this.node) : []);
  }

  private valueAt(node: NodeId): Value {
    return this.values.at(this.unit, node, this.frame);
  }
}

function itemsOf(value: Value, mode: string): readonly Value[] {
  return mode === SPREAD && value.kind === "list" ? value.items() : [value];
}

const withoutSigil = (name: string): string => (name[0] === "$" ? name.slice(1) : name);
