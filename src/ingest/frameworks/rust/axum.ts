// https://docs.rs/axum/latest/axum/struct.Router.html
import type { Call } from "../../bind/values/call.js";
import { flatten, isSupplied, list, mapOptions, namesOf, text, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, makersOf, picked, suffixed } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { OTHER_METHOD, otherMethodsOf, realName } from "./builders.js";

const ROUTERS = ["axum.Router", "axum.routing.Router"];
const METHOD_ROUTER = "axum.routing.MethodRouter";
const VERBS = [...HTTP_METHODS, "trace", "connect", "any", "on"].flatMap((verb) => [verb, `${verb}_service`]);
const LAYERS = ["layer", "route_layer"];
const WIRING = ["new", "default", "route", "route_service", "nest", "nest_service", "merge", "fallback_service", ...LAYERS];

/** The workspace's code in a layer, which may be a `ServiceBuilder` of several. An extension is data. */
function codeIn(layer: Value | undefined): Value[] {
  return flatten(layer).flatMap((one) => {
    const makers = makersOf(one);
    if (makers[0]?.name === "Extension") return [];
    if (!namesOf(one).some((name) => name.includes("ServiceBuilder"))) return [one];
    return makers.toReversed().flatMap((maker) => (maker.name.endsWith("layer") ? codeIn(maker.argument(0)) : []));
  });
}

/** `get(show).layer(a).delete(remove)`. A layer wraps the methods before it. */
function addMethods(call: Call, methods: Value | undefined, outer: readonly Given[], out: Wirer): void {
  // A nested router's `/` is its prefix alone.
  const path = mapOptions(call.argument(0) ?? UNKNOWN_VALUE, (one) => (one.kind === "text" && one.text === "/" ? text("") : one));
  for (const option of flatten(methods)) {
    const before = [...outer];
    const makers = makersOf(option);
    if (!makers.map(realName).some((name) => VERBS.includes(name) || name === "merge"))
      out.route(call.receiver, { method: "ANY", path, handler: isSupplied(option) ? option : undefined, before });
    for (const maker of makers) {
      const verb = realName(maker).replace(/_service$/, "");
      if (LAYERS.includes(verb)) before.push(codeIn(maker.argument(0)));
      else if (verb === "merge") addMethods(call, maker.argument(0), before, out);
      else if (VERBS.includes(verb)) {
        const method = verb === "on" ? filtersIn(maker.argument(0)) : verb;
        out.route(call.receiver, { method, path, handler: maker.argument(-1), before });
      }
    }
  }
}

/** `MethodFilter::GET.or(MethodFilter::POST)` */
function filtersIn(filter: Value | undefined): Given {
  const [maker] = makersOf(filter);
  return maker?.name === "or" ? [filtersIn(maker.receiver), filtersIn(maker.argument(0))] : filter;
}

/** A function that puts a layer on its caller's router gives no router of its own, since it may have many callers. */
function isPassedIn({ values, unit, node }: Call): boolean {
  return isSupplied(values.callAt(unit, node).receiver);
}

export const axum: Framework = {
  name: "axum",
  families: ["rust"],
  signs: ["axum"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, "app"])),
  runs: ["layer", "call", "validate", "authorize", "from_request_parts", "from_request"],
  routing: { concatenates: true },
  memberValue: otherMethodsOf(ROUTERS, WIRING),
  rules: [
    { on: members(ROUTERS, ["new", "default"]), gives: ROUTERS[0], router: {} },
    { on: members(ROUTERS, OTHER_METHOD), gives: SAME },
    { on: members(["axum.routing", "axum.routing.method_routing", METHOD_ROUTER], VERBS), gives: METHOD_ROUTER },
    { on: members(METHOD_ROUTER, [...LAYERS, "new", "merge", "with_state", "fallback", "handle_error"]), gives: METHOD_ROUTER },
    {
      on: members("axum.middleware", ["from_extractor", "from_extractor_with_state"]),
      value: (call) => list(call.typeArguments.slice(0, 1)),
    },
    {
      on: members(ROUTERS, ["route", "route_service"]),
      gives: SAME,
      wire: (call, out) => addMethods(call, call.argument(1), [], out),
    },
    { on: members(ROUTERS, "nest"), gives: SAME, mount: { child: argument(1), prefix: argument(0) } },
    { on: members(ROUTERS, "merge"), gives: SAME, mount: { child: argument(0) } },
    {
      on: members(ROUTERS, ["nest_service", "fallback_service"]),
      gives: SAME,
      wire(call, out) {
        const service = call.argument(-1);
        const prefix = call.name === "nest_service" ? call.argument(0) : undefined;
        if (flatten(service).some((value) => out.isRouter(value))) out.mount(service, call.receiver, { prefix });
        else if (prefix)
          out.route(call.receiver, { method: "ANY", path: picked(suffixed(argument(0), "/*"), call), handler: service });
      },
    },
    {
      // A layer wraps only the routes before it, so the result is another router with those under it.
      on: members(ROUTERS, LAYERS),
      value: (call) => (isPassedIn(call) ? call.receiver : { kind: "opaque", names: [ROUTERS[0]], origin: call }),
      wire(call, out) {
        const before = codeIn(call.argument(0));
        if (isPassedIn(call)) return out.middleware(call.receiver, { before });
        out.router(call, { isApp: true });
        out.mount(call.receiver, call, { before });
      },
    },
  ],
};
