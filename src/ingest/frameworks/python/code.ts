// What Python's frameworks all ask of the workspace's code: a dotted name's target, a class's methods, a function's decorators.
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, mapOptions, text, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike, isTypeLike, Op } from "../../facts/facts.js";
import { HTTP_METHODS } from "../core/framework.js";

const MAX_WRAPPERS = 8;

export const declared = (decl: Decl): Value => ({ kind: "declared", decl });

export function declsOf(value: Value | undefined): Decl[] {
  return flatten(value).flatMap((item) => (item.kind === "declared" ? [item.decl] : []));
}

export const functionsOf = (value: Value | undefined): Decl[] => declsOf(value).filter(isFunctionLike);
export const classesOf = (value: Value | undefined): Decl[] => declsOf(value).filter(isTypeLike);
export const isOff = (value: Value | undefined): boolean => value?.kind === "flag" && !value.isSet;

/** The calls of these library functions that a value is or lists the results of. */
export function callsAmong(value: Value | undefined, names: readonly string[]): Call[] {
  return flatten(value).flatMap((item) =>
    item.kind === "opaque" && item.origin && item.names.some((name) => names.includes(name)) ? [item.origin] : [],
  );
}

/** The workspace's module that `unit` would import by that name. */
export function moduleNamed(name: string, unit: Unit, { binder }: Values): Value | undefined {
  const { type } = /^\w[\w.]*$/.test(name) ? unit.policy.resolveModule!(binder, name, unit.site(0), "") : { type: undefined };
  return type?.kind === "module" && !type.unit.isLibrary ? declared(type.unit.decl(0)) : undefined;
}

/** With each text like `shop.views.index` replaced by what it names, and without those that name a library's. */
export function imported(value: Value | undefined, unit: Unit, values: Values): Value {
  return list(
    flatten(value).flatMap((item) => {
      if (item.kind !== "text") return [item];
      const dot = item.text.lastIndexOf(".");
      const module = dot > 0 ? moduleNamed(item.text.slice(0, dot), unit, values) : undefined;
      return module ? [values.member(module, item.text.slice(dot + 1))] : [];
    }),
  );
}

export function attributeOf(type: Decl, name: string, values: Values): Value {
  return values.member({ kind: "instance", decl: type }, name);
}

/** Those of the methods that the workspace gives a class or its bases. */
export function methodsNamed(type: Decl, names: readonly string[], values: Values): Decl[] {
  return names.flatMap((name) => functionsOf(attributeOf(type, name, values)));
}

/** The methods that are named for the HTTP method that they serve. */
export function verbsOf(type: Decl, values: Values): Decl[] {
  return methodsNamed(type, HTTP_METHODS, values).filter(({ name }) => HTTP_METHODS.includes(name));
}

/** The workspace's own decorators on these, with those that a library's decorator is given to apply. */
export function decoratorsOf(decls: readonly Decl[], values: Values): Value[] {
  return decls
    .flatMap((decl) => values.annotationsOf(decl))
    .flatMap((call) => functionsOf(call.name === "method_decorator" ? call.argument(0) : call.callee))
    .map(declared);
}

/** For the routers that put a slash between a prefix and any path but the empty one. */
export function withSlash(path: Value | undefined): Value | undefined {
  return (
    path &&
    mapOptions(path, (option) => (option.kind === "text" && /^[\w<{]/.test(option.text) ? text(`/${option.text}`) : option))
  );
}

/** A name as the start of its routes' names. */
export function namespace(name: Value | undefined, separator: string): string | undefined {
  return constantsOf(name).map((written) => written + separator)[0];
}

/** The `show` of `router.get("/")(show)`. */
export function appliedTo({ unit, node, frame, values }: Call): Value | undefined {
  const user = unit.userOf(node);
  const isCalled = typeof user === "number" && unit.op(user) === Op.call && unit.a(user) === node;
  return isCalled ? values.callAt(unit, user, frame).argument(0) : undefined;
}

export interface ClassView {
  readonly type: Decl;
  /** The call of `as_view`. */
  readonly call: Call;
  /** The workspace's functions around that call. */
  readonly wrappers: readonly Value[];
}

/** The workspace's class in `Page.as_view()`, also where that is wrapped. */
export function classViewIn(view: Value | undefined, depth: number = 0): ClassView | undefined {
  for (const item of depth < MAX_WRAPPERS ? flatten(view) : []) {
    const call = "origin" in item ? item.origin : undefined;
    if (!call) continue;
    const [type] = call.name === "as_view" ? classesOf(call.receiver) : [];
    if (type) return { type, call, wrappers: [] };
    const inner = classViewIn(call.argument(0), depth + 1);
    if (inner) return { ...inner, wrappers: [...functionsOf(call.callee).map(declared), ...inner.wrappers] };
  }
  return undefined;
}
