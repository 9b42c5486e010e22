// A method that returns its receiver gives each caller that caller's own. Its `this` stands for every subclass, so a chain
// through an inherited method would otherwise lead to the members of all the receiver's siblings.
import { About, Shape, Sort, type Term, type Terms } from "../terms.js";
import type { Call } from "./calls.js";
import type { Cell } from "./cells.js";
import { ownerOf, subclassesOf, viewOf } from "./members.js";
import type { Solver } from "./solver.js";
import { type Thing, thingOf, type Value } from "./values.js";

/** The receiver, as a part of what a method returns. */
export interface Receiver {
  readonly method: Thing;
  /** A static method may return an instance of the class that it is called on, and any method that class. */
  readonly as: "itself" | "instance" | "class";
  /** What that is for all callers together. */
  readonly all: Cell | undefined;
}

/** Undefined unless a term in a method's code stands for its receiver. */
export function receiverAt(solver: Solver, method: Thing, term: Term): Receiver | undefined {
  const { file } = method;
  const { terms } = file;
  if (term && term === method.about(About.receiver)) return { method, as: "itself", all: solver.cellOf(file, term) };
  const self = terms.sort(term) === Sort.classOf ? terms.a(term) : term;
  const type = terms.sort(self) === Sort.self ? solver.thingAt(file, terms.a(self)) : undefined;
  if (!type || type !== ownerOf(solver, method)) return undefined;
  return { method, as: self === term ? "instance" : "class", all: solver.cellOf(file, term) };
}

/** `written` is the call's receiver, or 0 where its callee tells. */
export function feedReceiver(
  solver: Solver,
  target: Cell,
  receiver: Receiver,
  { file, term, offset }: Call,
  written: Term,
): void {
  const { network } = solver;
  const { terms } = file;
  const member = written ? 0 : memberIn(terms, terms.a(term));
  // It is called as a plain value, or is given its receiver as an argument.
  if (!written && (!member || offset < 0)) return network.feed(target, receiver.all);
  const owner = ownerOf(solver, receiver.method);
  solver.forEachValue(file, written || terms.a(member), (value) => {
    const type = thingOf(value);
    if (owner && type.chain.includes(owner)) addReceiver(solver, target, receiver, value);
    else if (owner?.chain.includes(type)) {
      if (value.kind === "instance" && value.isOpen) network.feed(target, receiver.all);
    } else if (member) {
      // It may have the method from a prototype, or by assignment.
      network.read(viewOf(solver, value, terms.string(terms.b(member))), (code) => {
        if (code === receiver.method) addReceiver(solver, target, receiver, value);
      });
    } else if (type.prototypes || !owner) addReceiver(solver, target, receiver, value);
  });
}

export function addReceiver({ network }: Solver, target: Cell, { as }: Receiver, value: Value): void {
  if (as === "instance" && value.kind === "thing" && value.shape === Shape.class) network.add(target, value.instance(false));
  else if (as === "class" && value.kind === "instance")
    for (const type of [value.of, ...(value.isOpen ? subclassesOf(value.of) : [])]) network.add(target, type);
  else network.add(target, value);
}

function memberIn(terms: Terms, callee: Term): Term {
  if (terms.sort(callee) === Sort.member) return callee;
  const list = terms.sort(callee) === Sort.either ? terms.a(callee) : 0;
  let found = 0;
  for (let at = 0; at < terms.length(list); at++) found ||= memberIn(terms, terms.item(list, at));
  return found;
}
