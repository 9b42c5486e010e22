// What all of JavaScript's frameworks ask of values: options in objects, and the exports of modules.
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, isUnknown, optionsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import { FAMILY } from "../../languages/typescript/conventions.js";
import { fieldOf } from "../core/picks.js";

export const families: readonly string[] = [FAMILY];

/** The first of these keys that an object of options has. */
export function option(call: Call, options: Value | undefined, ...keys: string[]): Value | undefined {
  const given = options ? optionsOf(options).filter((one) => !isLeftOut(one)) : [];
  for (const key of given.length ? keys : []) {
    const value = fieldOf(choice(given), key, call);
    if (value && !isLeftOut(value)) return value;
  }
  return undefined;
}

/** `undefined`, or a parameter that got no argument. */
function isLeftOut(value: Value): boolean {
  return value === UNKNOWN_VALUE || (value.kind === "opaque" && !value.origin && !value.holder && !value.receiver);
}

export function isSet(value: Value | undefined, otherwise: boolean = false): boolean {
  return value?.kind === "flag" ? value.isSet : otherwise;
}

export function hasText(value: Value | undefined): boolean {
  return flatten(value).some(({ kind }) => kind === "text");
}

export const startsAtRoot = (url: string): boolean => /^\/(?!\/)/.test(url);

export function functionsIn(value: Value | undefined): Decl[] {
  return flatten(value).flatMap((one) => (one.kind === "declared" && isFunctionLike(one.decl) ? [one.decl] : []));
}

/** The calls of libraries that gave these values. */
export function originsOf(value: Value | undefined): Call[] {
  return flatten(value).flatMap((one) => (one.kind === "opaque" && one.origin ? [one.origin] : []));
}

/** What a function returns, whatever it is given. Any other value is itself. */
export function returnedBy(value: Value | undefined, values: Values): Value | undefined {
  if (value?.kind !== "declared" || !isFunctionLike(value.decl)) return value;
  return values.at(value.decl.unit, value.decl.value, value.frame);
}

/** Undefined if the module has no such export. */
export function exportOf(values: Values, unit: Unit, name: string): Value | undefined {
  const value = values.member({ kind: "declared", decl: unit.decl(0) }, name);
  return isUnknown(value) && !originsOf(value).length ? undefined : value;
}

/** An object of the class that a container is asked for. */
export function injected(call: Call): Value | undefined {
  const type = call.argument(0);
  if (type?.kind === "declared") return { kind: "instance", decl: type.decl };
  return type?.kind === "opaque" && !type.origin ? { kind: "opaque", names: type.names, origin: call } : undefined;
}
