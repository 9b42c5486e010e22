// For frameworks whose calls mean something by where they stand: the calls of one body, and the bodies around a call.
import { addTo, type Decl, type Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Frame } from "../../bind/values/frame.js";
import type { Values } from "../../bind/values/values.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { callsOf } from "./calls.js";

const known = new WeakMap<Unit, Map<Decl, NodeId[]>>();

/** The calls in a file, class or function itself, and not in those inside it. Each comes after its arguments. */
export function callsIn(body: Decl, values: Values, frame?: Frame): Call[] {
  const { unit } = body;
  values.enter(unit);
  let byBody = known.get(unit);
  if (!byBody) {
    known.set(unit, (byBody = new Map()));
    for (const node of callsOf(unit).all) if (unit.op(node) === Op.call) addTo(byBody, bodyOf(unit, node), node);
  }
  return (byBody.get(body) ?? []).map((node) => values.callAt(unit, node, frame));
}

/** The same with those in the functions inside it. */
export function callsWithin({ unit, ownScope }: Decl, values: Values, frame?: Frame): Call[] {
  values.enter(unit);
  const { firsts, lasts } = callsOf(unit);
  const scope = Math.max(ownScope, 0);
  const calls: Call[] = [];
  for (let node = firsts[scope]; node <= lasts[scope]; node++)
    if (unit.op(node) === Op.call) calls.push(values.callAt(unit, node, frame));
  return calls;
}

/** The innermost first, and the file last. */
export function bodiesAround({ unit, node }: Call): Decl[] {
  const bodies = [bodyOf(unit, node)];
  while (bodies.at(-1)!.index) bodies.push(outsideNamespaces(bodies.at(-1)!.owner));
  return bodies;
}

export function bodyOf(unit: Unit, node: NodeId): Decl {
  return outsideNamespaces(unit.ownerOf(unit.scope(node)));
}

/** The call that a lambda is written as an argument of. */
export function callTaking(lambda: Decl, values: Values, frame?: Frame): Call | undefined {
  const { unit } = lambda;
  if (lambda.kind === "lambda") values.enter(unit);
  let user = lambda.kind === "lambda" ? unit.userOf(unit.nodeOf(lambda)) : 0;
  if (typeof user === "number" && unit.op(user) === Op.argument) user = unit.userOf(user);
  return typeof user === "number" && unit.op(user) === Op.call ? values.callAt(unit, user, frame) : undefined;
}

/** The node that a call is written on, or 0. */
export function receiverNodeOf({ unit, nameNode }: Call): NodeId {
  return unit.op(nameNode) === Op.member ? unit.b(nameNode) : 0;
}

/** The call whose result a call is written on. */
export function previousCall(call: Call): Call | undefined {
  const node = receiverNodeOf(call);
  return call.unit.op(node) === Op.call ? call.values.callAt(call.unit, node, call.frame) : undefined;
}

/** The `a` of `a().b().c()`. */
export function firstOfChain(call: Call): Call {
  let first = call;
  for (let earlier: Call | undefined = call; earlier; earlier = previousCall(first)) first = earlier;
  return first;
}

function outsideNamespaces(decl: Decl): Decl {
  return decl.kind === "namespace" ? decl.unit.decl(0) : decl;
}
