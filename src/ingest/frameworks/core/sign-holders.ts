// Finds the calls that configure a framework for a whole application, from the files that they bear on.
import { meet } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { callsOf } from "./calls.js";
import type { Framework } from "./framework.js";
import { signKey } from "./rule-book.js";
import type { Wirer } from "./wirer.js";

/**
 * The calls and annotations named like one of a framework's signs, in the files that run together with this one.
 * The signs should be rare, since this file then depends on the whole of each file that has one.
 */
export function callsOfSigns(framework: Framework, { unit, values }: Wirer): Call[] {
  const { binder } = values;
  const callsIn = (other: Unit): Call[] => {
    values.enter(other);
    return callsOf(other).all.map((node) => values.callAt(other, node));
  };
  return binder
    .publishers(unit.language.family, signKey(framework))
    .filter((other) => !other.isLibrary && meet(binder, unit, other))
    .flatMap(callsIn)
    .filter(({ name }) => framework.signs!.includes(name));
}
