// How a row says which part of a call it means. All but a function are plain data.
import type { WrittenPick } from "../../../config/rules.js";
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, isUnknown, list, optionsOf, text, textsOf, type Value } from "../../bind/values/value.js";
import type { Decl } from "../../bind/unit.js";

export type Pick = WrittenPick<(call: Call) => Value | undefined>;

/** The argument with one of these names, or else at that position. A negative one counts from the end. */
export const argument = (position: number, ...names: string[]): Pick => ({ argument: position, names });
export const keyword = (...names: string[]): Pick => ({ names });
/** A list of the arguments without names, as `slice` takes them. */
export const argumentsFrom = (from: number, to?: number): Pick => ({ from, to });
export const field = (of: Pick, name: string): Pick => ({ field: name, of });
/** A part of the call that made the receiver, or what the receiver came from. */
export const madeWith = (pick: Pick): Pick => ({ madeWith: pick });
export const RECEIVER: Pick = { part: "receiver" };
/** The callee's own name, such as `get`. */
export const CALLED_NAME: Pick = { part: "name" };
/** The declaration that the annotation or decorator stands on. */
export const ANNOTATED: Pick = { part: "annotated" };

/** A path with a slash before it, for routers that add one where it is left out. */
export const slashed = (pick: Pick): Pick => changed(pick, (path) => (/^[\w:{*.~@-]/.test(path) ? `/${path}` : path));
export const suffixed = (pick: Pick, suffix: string): Pick => changed(pick, (path) => path + suffix);

function changed(pick: Pick, change: (content: string) => string): Pick {
  return (call) => {
    const value = picked(pick, call);
    return value && choice(flatten(value).flatMap(textsOf).map(change).map(text));
  };
}

const MAX_CHAIN = 16;

export function picked(pick: Pick | undefined, call: Call, annotated?: Decl): Value | undefined {
  if (pick === undefined) return undefined;
  if (typeof pick === "string") return text(pick);
  if (typeof pick === "function") return pick(call);
  if (isList(pick)) {
    for (const option of pick) {
      const value = picked(option, call, annotated);
      if (value) return value;
    }
    return undefined;
  }
  if ("names" in pick) return call.argument(pick.argument, ...pick.names);
  if ("from" in pick) return list(call.positional.slice(pick.from, pick.to));
  if ("field" in pick) return fieldOf(picked(pick.of, call, annotated), pick.field, call);
  if ("madeWith" in pick) return fromMakers(call.receiver, pick.madeWith);
  if (pick.part === "annotated") return annotated && call.values.ofDecl(annotated, call.frame);
  if (pick.part === "result") return call.values.at(call.unit, call.node, call.frame);
  return pick.part === "receiver" ? call.receiver : text(call.name);
}

function isList(pick: Pick): pick is readonly Pick[] {
  return Array.isArray(pick);
}

/** Undefined where the holder is known to lack it. */
export function fieldOf(holder: Value | undefined, name: string, { values }: Call): Value | undefined {
  const found = (holder ? optionsOf(holder) : []).flatMap((option) => {
    if (option.kind === "fields") return option.get(name) ?? [];
    const member = option.kind === "opaque" || option.kind === "instance" ? values.member(option, name) : undefined;
    return member && (option.kind === "opaque" || !isUnknown(member)) ? [member] : [];
  });
  return found.length ? choice(found) : undefined;
}

/** The calls that a value came from, the last one first: `client(…).with(…)` gives both. */
export function makersOf(value: Value | undefined): Call[] {
  const calls: Call[] = [];
  for (let step = 0, current = value; current && step < MAX_CHAIN; step++) {
    const [option] = optionsOf(current);
    if (option.kind !== "opaque" && option.kind !== "instance") break;
    if (option.origin) calls.push(option.origin);
    current = option.origin ? option.origin.receiver : option.kind === "opaque" ? option.receiver : undefined;
  }
  return calls;
}

function fromMakers(value: Value, pick: Pick): Value | undefined {
  for (const call of makersOf(value)) {
    const found = picked(pick, call);
    if (found) return found;
  }
  return undefined;
}
