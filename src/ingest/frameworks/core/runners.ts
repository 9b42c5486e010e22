// Finds the code that runs when a value is handed to a framework, through the functions that wrap it.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, list, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike } from "../../facts/facts.js";

export interface Runners {
  /** What does the work. */
  readonly inner: Decl[];
  /** The workspace's functions around it: the `logged` of `logged(show)`. */
  readonly wrappers: Decl[];
}

const MAX_WRAPPERS = 8;

/** `members` are the ones that the framework runs on a class or an object. */
export function runnersOf(value: Value | undefined, members: readonly string[], values: Values, depth: number = 0): Runners {
  const all = depth > MAX_WRAPPERS ? [] : flatten(value).map((item) => runnersOfOne(item, members, values, depth));
  return { inner: all.flatMap(({ inner }) => inner), wrappers: all.flatMap(({ wrappers }) => wrappers) };
}

function runnersOfOne(value: Value, members: readonly string[], values: Values, depth: number): Runners {
  const only = (...inner: Decl[]): Runners => ({ inner, wrappers: [] });
  if (value.kind === "fields") return only(...functionsAmong(members.map((name) => value.get(name))));
  if (value.kind !== "declared" && value.kind !== "instance" && value.kind !== "opaque") return only();
  if (value.kind !== "opaque" && isTypeLike(value.decl)) {
    const object: Value = { kind: "instance", decl: value.decl };
    const own = functionsAmong(members.map((name) => values.member(object, name)));
    // A function that is converted to a named type still does the work.
    const converted = value.kind === "instance" && value.decl.kind === "type" ? value.origin?.argument(0) : undefined;
    const { inner, wrappers } = runnersOf(converted, members, values, depth + 1);
    if (inner.length) return { inner, wrappers: [...own, ...wrappers] };
    return own.length ? only(...own) : only(value.decl);
  }
  const own = value.kind === "declared" && isFunctionLike(value.decl) ? value.decl : undefined;
  const { origin } = value;
  if (!origin) return own ? only(own) : only();
  const makers = flatten(origin.callee).flatMap((callee) => (callee.kind === "declared" ? [callee.decl] : []));
  const givers = flatten(origin.passedOnBy?.callee).flatMap((callee) => (callee.kind === "declared" ? [callee.decl] : []));
  const wrapped = runnersOf(wrappedBy(origin, members, makers.length > 0), members, values, depth + 1);
  // The closure that a function returns, its own or a library's, counts as that function.
  const around = own && own.symbol >= 0 ? [own] : makers.length ? makers : givers;
  return wrapped.inner.length ? { inner: wrapped.inner, wrappers: [...around, ...wrapped.wrappers] } : only(...around);
}

/** The arguments that are code themselves, and what a library's method is called on, as in `View.as_view()` and `show.bind(this)`. */
function wrappedBy(call: Call, members: readonly string[], isOwn: boolean): Value {
  const { receiver, values } = call;
  if (!isOwn && receiver.kind === "declared" && receiver.decl.index) return receiver;
  const isCode = (value: Value): boolean => {
    if (value.kind === "instance") return functionsAmong(members.map((name) => values.member(value, name))).length > 0;
    if (value.kind === "declared") return isFunctionLike(value.decl) || (!isOwn && isTypeLike(value.decl));
    return (
      value.kind === "opaque" &&
      value.origin !== undefined &&
      value.origin.positional.flatMap((inner) => flatten(inner)).some(isWrapped)
    );
  };
  const isWrapped = (value: Value): boolean => value.kind === "declared" || (value.kind !== "text" && "origin" in value);
  return list(flatten(list(call.positional)).filter(isCode));
}

function functionsAmong(values: readonly (Value | undefined)[]): Decl[] {
  return values
    .flatMap((value) => flatten(value))
    .flatMap((value) => (value.kind === "declared" && isFunctionLike(value.decl) ? [value.decl] : []));
}
