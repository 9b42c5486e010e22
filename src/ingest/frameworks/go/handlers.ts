// What all of Go's routers share: each is an http.Handler, so any of them may lie behind a handler, wrapped in middleware.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { Frame } from "../../bind/values/frame.js";
import { flatten, join, list, mapOptions, namesOf, text, type Value } from "../../bind/values/value.js";
import { Flag, Op } from "../../facts/facts.js";
import { makersOf } from "../core/picks.js";
import { callsIn } from "../core/uses.js";
import type { Given, Router, Wirer } from "../core/wirer.js";

export const SERVE = "ServeHTTP";
const MAX_WRAPPERS = 24;

/** A router that a handler passes its requests to, or a parameter that may turn out to be one. */
interface Behind {
  readonly router: Value;
  /** What is stripped from the path on the way. */
  readonly prefix: Value;
  readonly before: readonly Value[];
}

export function routersBehind(handler: Value | undefined, out: Wirer): Behind[] {
  return leavesOf(handler, out).filter(({ router }) => out.isRouter(router));
}

function leavesOf(handler: Value | undefined, out: Wirer): Behind[] {
  const { values } = out;
  const found: Behind[] = [];
  const seen = new Set<Value>();
  const visit = (given: Value | undefined, prefix: Value, before: readonly Value[], depth: number): void => {
    const onward = (next: Value | undefined, ...more: Value[]): void => visit(next, prefix, [...before, ...more], depth + 1);
    const through = (decl: Decl, frame: Frame | undefined): void => {
      for (const call of callsIn(decl, values, frame)) {
        const next = call.name === SERVE ? call.receiver : call.name && isCallOfVariable(call) ? call.callee : undefined;
        onward(next, { kind: "declared", decl });
      }
    };
    for (const value of depth < MAX_WRAPPERS ? flatten(given) : []) {
      if (seen.has(value)) continue;
      seen.add(value);
      if (value.kind === "instance") {
        const method = values.member(value, SERVE);
        const self = (): Value => value;
        if (method.kind === "declared") through(method.decl, new Frame(new Map([[method.decl.parameters[0], self]]), self));
        else onward(embeddedIn(value, out, (field) => out.isRouter(field)));
      } else if (value.kind === "declared") {
        if (value.decl.name === SERVE) onward(value.receiver?.());
        else if (value.origin && value.frame) through(value.decl, value.frame);
      } else if (value.kind !== "opaque") continue;
      else if (out.isRouter(value) || (value.holder?.kind === "parameter" && value.names.includes("net/http.Handler")))
        found.push({ router: value, prefix, before });
      else if (value.member === SERVE) onward(value.receiver);
      else if (value.origin?.names.includes("net/http.StripPrefix"))
        visit(value.origin.argument(1), join([prefix, value.origin.argument(0) ?? text("")]), before, depth + 1);
      else if (value.origin) onward(list(value.origin.positional), ...chainedBefore(value));
    }
  };
  visit(handler, text(""), [], 0);
  return found;
}

/** `next(w, r)` */
function isCallOfVariable(call: Call): boolean {
  const { unit, name, node } = call;
  for (let owner = unit.ownerOf(unit.scope(node)); owner.index; owner = owner.owner)
    if (owner.parameters.some((parameter) => parameter.name === name)) return true;
  return false;
}

/** The middleware of `alice.New(a).Append(b).Then(handler)`. */
function chainedBefore(handler: Value | undefined): Value[] {
  return makersOf(handler)
    .filter(({ name, names }) => /^(?:New|Append)$/.test(name) && names.some((full) => full.includes("/justinas/alice.")))
    .flatMap(({ positional }) => positional.toReversed())
    .reverse();
}

function embeddedIn(object: Value, { values }: Call | Wirer, isWanted: (field: Value) => boolean): Value | undefined {
  return (object.kind === "instance" ? values.binder.contents(object.decl) : [])
    .filter((field) => field.is(Flag.embedded))
    .map(({ name }) => values.member(object, name))
    .find(isWanted);
}

/** The router that a method is called on, which a struct may embed. */
export function routerOf(call: Call): Value {
  const hasMethod = (field: Value): boolean => namesOf(field).some((type) => call.names.includes(`${type}.${call.name}`));
  return mapOptions(call.receiver, (receiver) => embeddedIn(receiver, call, hasMethod) ?? receiver);
}

/** A function that makes a handler may take functions that are none, as they take only numbers and texts. */
export function handlerAt(position: number): (call: Call) => Value | undefined {
  const isHelper = ({ unit, parameters }: Decl, { values }: Call): boolean => {
    values.enter(unit);
    return parameters.length > 0 && parameters.every(({ type }) => unit.op(type) === Op.builtin);
  };
  return (call) => {
    const handler = call.argument(position);
    const given = handler?.kind === "declared" ? (handler.origin?.functions ?? []) : [];
    if (handler?.kind !== "declared" || !given.length || !given.every((decl) => isHelper(decl, call))) return handler;
    return handler.origin!.callee;
  };
}

interface Registration {
  readonly method: Given;
  readonly path: Given;
  readonly handler: Value | undefined;
  readonly before?: Given;
  readonly name?: Given;
  /** The prefix of a router behind the handler, where it is not just what is stripped. */
  readonly prefixOf?: (router: Value) => Given;
}

/** A handler is a route, unless it leads to routers. Those see the whole path, but for what is stripped from it. */
export function register(out: Wirer, router: Router, { prefixOf, ...route }: Registration): void {
  const own = out.idsOf(router);
  const leaves = leavesOf(route.handler, out);
  const inner = leaves.filter((leaf) => out.isRouter(leaf.router) && !isAmong(leaf.router, own, out));
  for (const { router: child, prefix, before } of inner)
    out.mount(child, router, { prefix: prefixOf?.(child) ?? prefix, before: [route.before, before] });
  if (inner.length) return;
  // Only the callers know whether a parameter is a router.
  const passed = leaves.find((leaf) => !out.isRouter(leaf.router) && route.handler?.kind === "opaque");
  out.route(router, { ...route, handler: passed?.router ?? route.handler, before: [route.before, chainedBefore(route.handler)] });
}

function isAmong(router: Value, ids: readonly string[], out: Wirer): boolean {
  return router.kind === "opaque" && router.holder?.kind !== "parameter" && out.idsOf(router).some((id) => ids.includes(id));
}

/** What a server's handler is wrapped in runs for every route. A test's server is not the application's. */
export function listen(out: Wirer, handler: Value | undefined): void {
  if (out.unit.path.endsWith("_test.go")) return;
  for (const { router, before } of routersBehind(handler, out)) out.middleware(router, { before });
}
