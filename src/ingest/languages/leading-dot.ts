// `.member`, which leaves out the type that the code around it expects.
import type { Binder } from "../bind/binder.js";
import { expectedTypeAt } from "../bind/expected.js";
import { staticOf, type Type } from "../bind/types.js";
import type { Site } from "../bind/unit.js";
import { Op } from "../facts/facts.js";

/** The custom operator that stands before the dot. */
export const IMPLIED = "implied";

/** The `.a` of `.a(1).b` is a member of the type that the whole chain must have. */
export function impliedReceiver(binder: Binder, { unit, node }: Site): Type {
  for (let end = node; ;) {
    const user = unit.userOf(end);
    const goesOn =
      typeof user === "number" &&
      (unit.op(user) === Op.call ? unit.a(user) === end : [Op.member, Op.custom].includes(unit.op(user)));
    if (!goesOn) return staticOf(expectedTypeAt(binder, unit, end));
    end = user;
  }
}
