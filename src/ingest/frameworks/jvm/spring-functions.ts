// Spring's functional routers, as chains of calls and as Kotlin's blocks.
// https://docs.spring.io/spring-framework/reference/web/webflux-functional.html
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, namesOf, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { callTaking } from "../core/bodies.js";
import { withBuilders } from "../core/builders.js";
import { callsOf } from "../core/calls.js";
import { isAnyOf } from "../core/classes.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, makersOf, RECEIVER } from "../core/picks.js";
import { handOver } from "../core/rows.js";
import type { Router, Wirer } from "../core/wirer.js";
import { blocksAround, extendsAny, isPlain, ownCallee } from "./blocks.js";
import { BEAN, dispatcherOf } from "./spring.js";

const PACKAGES = ["org.springframework.web.reactive.function.server", "org.springframework.web.servlet.function"];
const FUNCTIONS = members(PACKAGES, "RouterFunctions");
const ROUTERS = [...members(PACKAGES, "RouterFunction"), ...members(FUNCTIONS, "Builder")];
const [ROUTER] = ROUTERS;
const BLOCKS = members(PACKAGES, ["router", "coRouter"]);
const BLOCK_TYPES = members(PACKAGES, ["RouterFunctionDsl", "CoRouterFunctionDsl"]);
const VERBS = HTTP_METHODS.map((verb) => verb.toUpperCase());
const FILTERS = ["filter", "before", "after"];
const MAX_NESTING = 8;

interface Condition {
  readonly method: readonly (Value | string)[];
  readonly path: readonly string[];
}

/** What a predicate such as `GET("/a").and(accept(JSON))` asks of the method and the path. */
function conditionOf(predicate: Value | undefined, depth: number = 0): Condition {
  if (!predicate || flatten(predicate).every(({ kind }) => kind === "text"))
    return { method: [], path: predicate ? textsOf(predicate) : [] };
  const makers = makersOf(predicate).filter(({ name }) => name !== "");
  if (!makers.length || depth > MAX_NESTING) return { method: [], path: [GAP] };
  return both(
    makers.map((call) => {
      const first = call.argument(0);
      if (call.name === "and" || call.name === "or")
        return both([conditionOf(first, depth + 1), conditionOf(call.receiver.kind === "text" ? call.receiver : undefined)]);
      const isVerb = VERBS.includes(call.name);
      return {
        method: isVerb ? [call.name] : call.name === "method" && first ? [first] : [],
        path: (isVerb || call.name === "path") && first ? textsOf(first) : [],
      };
    }),
  );
}

const both = (all: readonly Condition[]): Condition => ({
  method: all.flatMap(({ method }) => method),
  path: all.flatMap(({ path }) => path),
});

/** The handler is the last argument, and a path or predicates come before it. */
function addRoute(call: Call, router: Router, out: Wirer): void {
  const { positional } = call;
  const { method, path } = both(positional.slice(0, -1).map((value) => conditionOf(value)));
  if (positional.length)
    out.route(router, { method: VERBS.includes(call.name) ? call.name : method, path, handler: positional.at(-1) });
}

/** The last argument is a router, a function that gives one, or a function that fills one. */
function nest(call: Call, out: Wirer): void {
  const inner = call.argument(1);
  out.router(call, { prefix: conditionOf(call.argument(0)).path });
  for (const value of flatten(inner)) {
    if (value.kind !== "declared") out.mount(value, call);
    else if (value.decl.parameters.some(({ name }) => name)) handOver(value, call, out);
    else out.mount(call.values.at(value.decl.unit, value.decl.value, value.frame), call);
  }
}

/** The router of the block that a plain call stands in. */
function blockOf(call: Call): Router {
  const { takers, owner } = blocksAround(call);
  const outermost = takers.findIndex((taker) => isAnyOf(taker, BLOCKS));
  if (outermost < 0 && !extendsAny(owner, BLOCK_TYPES, call.values)) return undefined;
  return takers.find((taker, index) => index === outermost || taker.name === "nest") ?? owner;
}

function readBlockCall(call: Call, block: Router, out: Wirer): void {
  const own = ownCallee(call);
  if (own) {
    if (extendsAny(own, BLOCK_TYPES, out.values)) out.mount(own, block);
  } else if (call.name === "nest") {
    out.router(call, { prefix: conditionOf(call.receiver).path });
    out.mount(call, block);
  } else if (!isPlain(call) || !call.functions.length) return;
  else if (VERBS.includes(call.name)) addRoute(call, block, out);
  else if (FILTERS.includes(call.name)) out.middleware(block, { before: call.argument(0) });
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (decl.kind !== "method" || !values.annotationsOf(decl).some((call) => isAnyOf(call, [BEAN]))) continue;
    for (const made of flatten(values.at(unit, decl.value)))
      if (out.isRouter(made)) out.at(decl, () => out.mount(made, dispatcherOf(out)));
  }
  // Only a lambda or an extension can have such a block for its receiver.
  if (!unit.decls.some((decl) => decl.kind === "parameter" && decl.owner.receiverParameter === decl)) return;
  for (const node of callsOf(unit).all) {
    const call = values.callAt(unit, node);
    const block = isPlain(call) || call.name === "nest" ? blockOf(call) : undefined;
    if (block) out.at(call, () => readBlockCall(call, block, out));
  }
}

function nestedBuilder(parameter: Decl, values: Values): Value | undefined {
  const taker = callTaking(parameter.owner, values);
  const isNested =
    (taker?.name === "path" || taker?.name === "nest") && namesOf(taker.receiver).some((name) => ROUTERS.includes(name));
  return isNested ? { kind: "opaque", names: [ROUTER] } : undefined;
}

export const springFunctions: Framework = {
  name: "spring-functions",
  families: ["jvm"],
  signs: ["RouterFunction", "RouterFunctions", "RouterFunctionDsl", "coRouter", "ServerResponse", "ServerRequest"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, "part"])),
  runs: ["handle", "filter", "apply"],
  routing: { takesFirst: true },
  file: readFile,
  argumentFor: nestedBuilder,
  ...withBuilders(ROUTERS, [
    { on: BLOCKS, gives: ROUTER, router: {} },
    { on: members(FUNCTIONS, "route"), gives: ROUTER, router: {}, wire: (call, out) => addRoute(call, call, out) },
    { on: members(FUNCTIONS, "nest"), gives: ROUTER, wire: nest },
    {
      on: members(ROUTERS, [...VERBS, "route", "andRoute"]),
      gives: SAME,
      wire: (call, out) => addRoute(call, call.receiver, out),
    },
    {
      on: members(ROUTERS, ["path", "nest", "andNest"]),
      gives: SAME,
      wire: (call, out) => (nest(call, out), out.mount(call, call.receiver)),
    },
    { on: members(ROUTERS, ["and", "andOther", "add"]), gives: SAME, mount: { child: argument(0), router: RECEIVER } },
    { on: members(ROUTERS, FILTERS), gives: SAME, middleware: { before: argument(0) } },
  ]),
};
