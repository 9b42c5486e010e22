// Where the result of a call goes: a request that is built in one place is sent in another.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Frame } from "../../bind/values/frame.js";
import { flatten, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, NO_SCOPE } from "../../facts/facts.js";
import { callsOf } from "./calls.js";
import { makersOf } from "./picks.js";

const MAX_HELPERS = 3;

/** The calls in a function's body, with those of its closures. */
export function callsIn({ unit, ownScope }: Decl, values: Values, frame?: Frame): Call[] {
  values.enter(unit);
  if (ownScope === NO_SCOPE) return [];
  const { all, firsts, lasts } = callsOf(unit);
  return all
    .filter((node) => node >= firsts[ownScope] && node <= lasts[ownScope])
    .map((node) => values.callAt(unit, node, frame));
}

/** The calls that get the result of `made` as an argument, in its function and in the workspace's functions that it is passed to. */
export function callsGiven(made: Call): Call[] {
  const within = (decl: Decl, frame: Frame, depth: number): Call[] =>
    callsIn(decl, made.values, frame)
      .filter((call) => (depth || call.node > made.node) && call.positional.some((value) => comesFrom(value, made)))
      .flatMap((call) => [
        call,
        ...flatten(call.callee).flatMap((callee) =>
          callee.kind === "declared" && isFunctionLike(callee.decl) && depth < MAX_HELPERS
            ? within(callee.decl, call.enter(callee.decl, callee.frame, callee.receiver), depth + 1)
            : [],
        ),
      ]);
  return within(functionAround(made), made.frame, 0);
}

export function isReturned(made: Call): boolean {
  return comesFrom(made.values.at(made.unit, functionAround(made).value, made.frame), made);
}

/** The call, and those that are made on its result one after another. */
export function chainFrom(call: Call): Call[] {
  const calls = [call];
  for (let next = call.next; next; next = next.next) calls.push(next);
  return calls;
}

function functionAround({ unit, node }: Call): Decl {
  return unit.ownerOf(unit.scope(node));
}

export function comesFrom(value: Value, made: Call): boolean {
  return flatten(value).some((option) => makersOf(option).some(({ unit, node }) => unit === made.unit && node === made.node));
}
