// Kotlin's nested blocks, in which a plain call goes to the receiver of a lambda around it.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, namesOf } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Op } from "../../facts/facts.js";
import { callTaking } from "../core/bodies.js";

export interface Blocks {
  /** The calls that the lambdas around it are passed to, the innermost first. */
  readonly takers: readonly Call[];
  /** The function or property that holds them all. */
  readonly owner: Decl;
}

export function blocksAround({ unit, node, values, frame }: Call): Blocks {
  const takers: Call[] = [];
  let owner = unit.ownerOf(unit.scope(node));
  for (; owner.kind === "lambda"; owner = owner.owner) {
    const taker = callTaking(owner, values, frame);
    if (taker) takers.push(taker);
  }
  return { takers, owner };
}

export const isPlain = ({ unit, nameNode }: Call): boolean => unit.op(nameNode) === Op.name;

/** The workspace's function that it calls. */
export function ownCallee(call: Call): Decl | undefined {
  return flatten(call.callee).flatMap((callee) => (callee.kind === "declared" ? [callee.decl] : []))[0];
}

/** Whether it is an extension of one of these types of a library. */
export function extendsAny(decl: Decl, types: readonly string[], values: Values): boolean {
  values.binder.touch(decl);
  const receiver = decl.receiverParameter;
  return receiver !== undefined && namesOf(values.at(decl.unit, receiver.type)).some((name) => types.includes(name));
}
