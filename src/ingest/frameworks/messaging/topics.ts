// What the rows of all message brokers share. A topic goes by its name, so that senders and listeners meet across languages.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, GAP, isSupplied, text, textsOf, type Value } from "../../bind/values/value.js";
import { FAMILY as SCRIPTS } from "../../languages/typescript/conventions.js";
import { bodyOf } from "../core/bodies.js";
import { callsOnSame } from "../core/builders.js";
import { callsOf } from "../core/calls.js";
import type { Rule } from "../core/framework.js";
import { type Pick, picked } from "../core/picks.js";
import { symbolAround } from "../core/places.js";
import { applicationOf, expanded } from "../jvm/settings.js";

export const families: readonly string[] = [SCRIPTS, "jvm", "dotnet", "go", "python"];

/** A broker's rows. `as` is the word of its links. */
export const rowsOf = (as: string): Record<"sends" | "takes", (on: Rule["on"], topic: Pick, handler?: Pick) => Rule> => ({
  sends: (on, topic) => ({ on, consumes: { as, isRemote: true, key: named(topic) } }),
  takes: (on, topic, handler = polling()) => ({ on, provides: { as, isRemote: true, key: named(topic), handler } }),
});

/** The texts of the first pick that has any. Failing that, what a caller supplies. */
export function named(pick: Pick): Pick {
  return (call) => {
    const all = (Array.isArray(pick) ? (pick as Pick[]) : [pick]).map((one) => flatten(picked(one, call)));
    const texts = all.map((values) => values.filter(({ kind }) => kind === "text")).find((values) => values.length);
    const found = texts ?? all.flat().filter(isSupplied);
    return found.length ? choice(found) : undefined;
  };
}

export function respelled(pick: Pick, change: (name: string) => string): Pick {
  return (call) => {
    const value = picked(named(pick), call);
    return value && choice(textsOf(value).map((name) => text(change(name))));
  };
}

/** With gaps for a broker's wildcards. */
export const wild = (pick: Pick, wildcard: RegExp): Pick => respelled(pick, (name) => name.replace(wildcard, GAP));

/** With each `${key}` filled from the application's settings. */
export const configured =
  (pick: Pick): Pick =>
  (call) => {
    const value = picked(pick, call);
    return value && expanded(value, applicationOf(call.values.binder, call.unit));
  };

/**
 * Where code fetches its messages itself: the function that subscribes, unless it makes none of these calls and just one function
 * beside it does.
 */
export function polling(...fetches: string[]): Pick {
  return ({ unit, node, values }) => {
    const around = (at: number): Decl => symbolAround(bodyOf(unit, at));
    const own = around(node);
    const fetchers = new Set(
      callsOf(unit)
        .all.filter((other) => fetches.includes(values.callAt(unit, other).name))
        .map(around),
    );
    const beside = [...fetchers].filter(({ owner }) => owner === own.owner);
    const decl = !fetchers.has(own) && beside.length === 1 ? beside[0] : own;
    return { kind: "declared", decl: decl.kind === "constructor" ? decl.owner : decl };
  };
}

/** What another call on the same client is given, in the same function. */
export function givenTo(names: readonly string[], pick: Pick): Pick {
  return (call: Call): Value | undefined => {
    const found = callsOnSame(call, names).flatMap((other) => picked(pick, other) ?? []);
    return found.length ? choice(found) : undefined;
  };
}
