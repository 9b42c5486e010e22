// What the rows of all message brokers share. A topic goes by its name, so that senders and listeners meet across languages.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { namesOf, choice, flatten, GAP, isSupplied, text, textsOf, type Value } from "../../bind/values/value.js";
import { FAMILY as SCRIPTS } from "../../languages/typescript/conventions.js";
import { bodyOf } from "../core/bodies.js";
import { callsOnSame } from "../core/builders.js";
import { callsOf } from "../core/calls.js";
import type { Rule } from "../core/framework.js";
import { makersOf, type Pick, picked } from "../core/picks.js";
import { symbolAround } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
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

/** The first of these parts that may be code. Overloads have a group's name or a flag in the same place. */
export function code(...picks: Pick[]): Pick {
  const mayBeCode = (value: Value): boolean =>
    value.kind === "declared" ||
    value.kind === "instance" ||
    (value.kind === "opaque" && (!value.names.length || !!value.origin || isSupplied(value)));
  return (call) => picks.map((pick) => picked(pick, call)).find((value) => flatten(value).some(mayBeCode));
}

/** A part of the call that made the receiver itself. Those before it are given addresses and passwords. */
export const ofMaker =
  (pick: Pick): Pick =>
  (call) =>
    makersOf(call.receiver)
      .slice(0, 1)
      .map((maker) => picked(pick, maker))[0];

/** The arguments of Spring's `convertAndSend`, without those after the message that amend it or go with it. */
export function upToMessage(call: Call): Value[] {
  const isExtra = (value: Value): boolean =>
    value.kind === "declared" ||
    (value.kind === "instance" ? call.values.library.basesOf(value.decl) : namesOf(value)).some((name) =>
      /(?:PostProcessor|CorrelationData)$/.test(name),
    );
  const first = call.positional.findIndex((value, index) => index > 0 && isExtra(value));
  return first < 0 ? call.positional : call.positional.slice(0, first);
}

/** What a listener's annotation stands on. Of a class, that is the methods which have the annotation `mark`. */
export function listenersAt({ annotated, values }: Wirer, mark: string): Value[] {
  const isMarked = (method: Decl): boolean => values.annotationsOf(method).some(({ name }) => name === mark);
  const marked = annotated?.kind === "class" ? values.binder.contents(annotated).filter(isMarked) : [];
  return (marked.length || !annotated ? marked : [annotated]).map((decl) => values.ofDecl(decl));
}
