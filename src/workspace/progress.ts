import type { Progress } from "../retrieve/view.js";

/** `parsing 120 of 3000` */
export function describeProgress({ phase, done, total }: Progress): string {
  return total ? `${phase} ${done} of ${total}` : done ? `${phase} ${done}` : phase;
}
