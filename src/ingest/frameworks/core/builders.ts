// Objects that are set up by a row of calls, in a chain or through a variable.
import type { Call } from "../../bind/values/call.js";
import type { Opaque, Value } from "../../bind/values/value.js";
import { callsWithin, receiverNodeOf } from "./bodies.js";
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
  if (!own) return [];
  return callsWithin(unit.ownerOf(unit.scope(call.node)), values, frame).filter(
    (other) => receiverNodeOf(other) && names.includes(other.name) && start(other.receiver) === own,
  );
}
