// Where a cap leaves references out, the file says so, and `status` reports it. A gap is recorded like a look-up, so it
// reaches each file that reads a shared result, whichever was bound first.
import { hashText } from "../../base/hash.js";
import { includesKey } from "../facts/keys.js";
import type { Binder } from "./binder.js";

/** Each lies well above what people write. Past them, the work would grow with the square of the code. */
export const MAX_SATISFIED_INTERFACES = 100;
export const MAX_COMPARED_OVERLOADS = 1000;
export const MAX_OTHER_DEFINITIONS = 50;
export const MAX_WILDCARD_DEPTH = 64;

const GAPS = {
  interfaces: `a type satisfies more than ${MAX_SATISFIED_INTERFACES} interfaces that start with one method, and is tied only to the nearest`,
  overloads: `a call has more than ${MAX_COMPARED_OVERLOADS} overloads that may fit, and is matched by name only`,
  definitions: `a called function has more than ${MAX_OTHER_DEFINITIONS} other definitions, and the rest are matched by name only`,
  wildcards: `names are followed through no more than ${MAX_WILDCARD_DEPTH} wildcard imports in a row`,
};
export type Gap = keyof typeof GAPS;

/** Two for each, since one would now and then collide with a real look-up. */
const KEYS = new Map(Object.entries(GAPS).map(([gap, text]) => [gap as Gap, [hashText(text), hashText(text, 1)]]));

export function noteGap(binder: Binder, gap: Gap): void {
  for (const key of KEYS.get(gap)!) binder.note(key);
}

/** What a file with these sorted look-ups is missing, in words. */
export function gapsIn(lookups: Int32Array): string[] {
  return [...KEYS].filter(([, keys]) => keys.every((key) => includesKey(lookups, key))).map(([gap]) => GAPS[gap]);
}
