// Joins each sender of an event, a message or a job with the listeners that it fits.
import { UNKNOWN_PART } from "../../../graph/links.js";
import { addTo } from "../../bind/unit.js";
import { GAP } from "../../bind/values/value.js";
import type { AddLink, AllFacts, Entry } from "./facts.js";

type Side = Entry<"emits" | "listens">;

/** A text that is only partly known and fits more keys than this says too little. */
const MAX_FITTING_KEYS = 24;

/** `symbolFor` gives the id of a symbol that stands for an anonymous listener. */
export function joinEvents(facts: AllFacts, add: AddLink, symbolFor: (listener: Side) => string): void {
  const listeners = new Map<string, Side[]>();
  for (const entry of facts.final("listens"))
    for (const key of entry.fact.keys) addTo(listeners, facts.settle(key, entry.file), entry);
  const patterns = [...listeners.keys()].filter(isPattern);
  for (const sender of listeners.size ? facts.final("emits") : []) {
    const label = facts.settle(sender.fact.label, sender.file).replaceAll(GAP, UNKNOWN_PART);
    const targets = new Map<string, boolean>();
    for (const written of sender.fact.keys) {
      const key = facts.settle(written, sender.file);
      const fitting = isPattern(key)
        ? [...listeners.keys()].filter((other) => fits(key, other))
        : key.includes(GAP)
          ? []
          : [key, ...patterns.filter((pattern) => fits(pattern, key))];
      for (const other of fitting.length > MAX_FITTING_KEYS ? [] : fitting) {
        for (const listener of listeners.get(other) ?? []) {
          const meeting = meetingOf(sender, listener);
          const isExact = meeting === "certain" && !(key + other).includes(GAP);
          if (!meeting) continue;
          const named = facts.targetsOf(listener.fact.runners, listener.file);
          for (const to of listener.fact.inline ? [symbolFor(listener), ...named] : named)
            targets.set(to, isExact || (targets.get(to) ?? false));
        }
      }
    }
    for (const [to, isExact] of targets) add(sender, { kind: "triggers", confidence: isExact ? "exact" : "inferred", label, to });
  }
}

/** Whether it has a gap, and some known word after the rule's own. */
function isPattern(key: string): boolean {
  return key.includes(GAP) && /\w/.test(key.slice(key.indexOf(" ")));
}

function fits(pattern: string, key: string): boolean {
  const parts = pattern.split(GAP);
  let at = 0;
  for (const part of parts) {
    at = key.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return key.startsWith(parts[0]) && key.endsWith(parts.at(-1)!);
}

function meetingOf(sender: Side, listener: Side): "certain" | "possible" | undefined {
  // A test's listener hears only what that test makes happen, and so is no part of the sender's work.
  if (listener.isTest && !sender.isTest) return undefined;
  const isRemote = sender.fact.isRemote && listener.fact.isRemote;
  if (!isRemote && sender.file.family !== listener.file.family) return undefined;
  const [ours, theirs] = [sender.fact.channels, listener.fact.channels];
  if (ours?.length && theirs?.length) return ours.some((channel) => theirs.includes(channel)) ? "certain" : undefined;
  if (ours && theirs) return "possible";
  const isTogether = sender.file.project === listener.file.project && sender.file.repository === listener.file.repository;
  return isRemote || isTogether ? "certain" : "possible";
}
