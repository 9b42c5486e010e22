// Objects that are set up by a row of calls, in a chain or through a variable, and the lambdas that such calls take.
import type { Decl } from "../../bind/unit.js";
import { Call, nameNodeOf } from "../../bind/values/call.js";
import type { Frame } from "../../bind/values/frame.js";
import type { Opaque, Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Op } from "../../facts/facts.js";
import { callsOf } from "./calls.js";
import { type Framework, type Rule, SAME } from "./framework.js";
import { makersOf } from "./picks.js";

const STEP = "<step>";

/** A framework's rules, where each method of these types that no rule is on gives its receiver. */
export function withBuilders(types: readonly string[], rules: readonly Rule[]): Pick<Framework, "rules" | "memberValue"> {
  const builders = new Set(types);
  const ruled = new Set(rules.flatMap(({ on }) => on));
  const isOfBuilder = (name: string): boolean => builders.has(name.slice(0, name.lastIndexOf(".")));
  return {
    rules: [...rules, { on: STEP, gives: SAME }],
    memberValue: (member: Opaque) =>
      member.names.some(isOfBuilder) && !member.names.some((name) => ruled.has(name)) ? { ...member, names: [STEP] } : undefined,
  };
}

/** The calls with these names, in the function that a call stands in, on the object that it gives or is made on. */
export function callsOnSame(call: Call, names: readonly string[]): Call[] {
  const { unit, values, frame } = call;
  const start = (value: Value): unknown => {
    const maker = makersOf(value).at(-1);
    return maker ? `${maker.unit.path}@${maker.node}` : "holder" in value ? value.holder : undefined;
  };
  const own = start(values.at(unit, call.node, frame));
  const owner = unit.ownerOf(unit.scope(call.node));
  const { firsts, lasts } = callsOf(unit);
  const scope = Math.max(owner.ownScope, 0);
  const found: Call[] = [];
  for (let node = firsts[scope]; own && node <= lasts[scope]; node++) {
    if (unit.op(node) !== Op.call) continue;
    const name = nameNodeOf(unit, node);
    if (unit.op(name) !== Op.member || !names.includes(unit.name(name))) continue;
    const other = values.callAt(unit, node, frame);
    if (start(other.receiver) === own) found.push(other);
  }
  return found;
}

/** The call that a lambda is written as an argument of. */
export function takerOf(lambda: Decl, values: Values, frame: Frame = values.asWritten): Call | undefined {
  const { unit } = lambda;
  if (lambda.kind !== "lambda") return undefined;
  values.enter(unit);
  let user = unit.userOf(unit.nodeOf(lambda));
  if (typeof user === "number" && unit.op(user) === Op.argument) user = unit.userOf(user);
  return typeof user === "number" && unit.op(user) === Op.call ? new Call(values, unit, user, frame) : undefined;
}
