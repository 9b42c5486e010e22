// What the index keeps of a file that it could not take whole.
import type { BoundFile } from "../../graph/bound-file.js";
import { gapsIn } from "../bind/gaps.js";
import type { Outcome } from "./extraction.js";

/** Whether the same size and time may give another outcome, so that the file must be tried again at the next look. */
export function mayPass(outcome: Outcome): boolean {
  if (outcome.kind !== "skipped") return outcome.kind === "missing";
  return outcome.mayPass === true || outcome.reason.startsWith("cannot be read");
}

/** What `status` says of a file whose references are not all there. */
export function shortfallOf({ failure, lacksOnlyLinks, trace }: BoundFile): string | undefined {
  if (lacksOnlyLinks) return `it is indexed, but not the links that frameworks make in it (${failure})`;
  if (failure) return `its symbols are indexed, but not its references (${failure})`;
  const gaps = gapsIn(trace.lookups);
  return gaps.length ? `it is indexed, but some of its references may be missing (${gaps.join("; ")})` : undefined;
}
