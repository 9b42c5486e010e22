// https://www.starlette.io/routing/ and https://www.starlette.io/middleware/
import type { Call } from "../../bind/values/call.js";
import { list, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import { ANNOTATED, argument, keyword } from "../core/picks.js";
import type { Router, Wirer } from "../core/wirer.js";
import { classesOf, declared, declsOf, decoratorsOf, functionsOf, methodsNamed, namespace, verbsOf } from "./code.js";

const APP = "starlette.applications.Starlette";
const ROUTER = "starlette.routing.Router";

/** The rules for what is inherited from Starlette's application and router. */
export function inheritedRules(owners: readonly string[], requests: readonly string[]): Rule[] {
  return [
    {
      on: owners,
      wire(call, out) {
        out.mount(call.argument(undefined, "routes"), call);
        out.middleware(call, { before: call.argument(undefined, "middleware") });
      },
    },
    {
      on: members(owners, ["route", "add_route", "websocket_route", "add_websocket_route"]),
      wire: (call, out) => addRoute(call.receiver, call, out),
    },
    {
      on: members(owners, "mount"),
      wire: (call, out) =>
        out.mount(call.argument(1, "app"), call.receiver, {
          prefix: call.argument(0, "path"),
          name: namespace(call.argument(2, "name"), ":"),
        }),
    },
    { on: members(owners, "middleware"), middleware: { before: ANNOTATED } },
    { on: members(owners, "add_middleware"), middleware: { before: [keyword("dispatch"), argument(0, "middleware_class")] } },
    namedRoute([...members(owners, "url_path_for"), ...members(requests, "url_for")], (call) =>
      textsOf(call.argument(0, "name") ?? UNKNOWN_VALUE),
    ),
  ];
}

function addRoute(router: Router, call: Call, out: Wirer): void {
  const { values } = out;
  const endpoint = out.annotated ? declared(out.annotated) : call.argument(1, "endpoint", "route");
  if (!endpoint) return;
  const path = call.argument(0, "path");
  const name = call.argument(undefined, "name") ?? declsOf(endpoint)[0]?.name;
  const method = call.argument(out.annotated ? 1 : 2, "methods");
  const before = [call.argument(undefined, "middleware"), decoratorsOf(functionsOf(endpoint), values)];
  const [type] = classesOf(endpoint);
  const verbs = type ? verbsOf(type, values) : [];
  for (const verb of verbs) out.route(router, { method: verb.name, path, handler: declared(verb), before, name });
  const events = type ? methodsNamed(type, ["on_connect", "on_receive", "on_disconnect"], values) : [];
  const handler: Value = events.length ? list(events.map(declared)) : endpoint;
  if (!verbs.length) out.route(router, { method: method ?? "GET", path, handler, before, name });
}

export const starlette: Framework = {
  name: "starlette",
  families: ["python"],
  signs: ["starlette", "fastapi"],
  routers: { [APP]: "app", [ROUTER]: "part" },
  runs: ["dispatch", "__call__"],
  routing: { takesFirst: true, concatenates: true },
  memberValue: ({ names, receiver }) => (names.includes(`${APP}.router`) ? receiver : undefined),
  rules: [
    { on: [APP, ROUTER], router: {} },
    { on: [APP, ROUTER], wire: (call, out) => out.mount(call.argument(call.name === "Router" ? 0 : 1), call) },
    ...inheritedRules([APP, ROUTER], ["starlette.requests.Request", "starlette.websockets.WebSocket"]),
    // A route in a list is a router of its own, which whatever takes the list mounts.
    { on: members("starlette.routing", ["Route", "WebSocketRoute"]), wire: (call, out) => addRoute(call, call, out) },
    {
      on: ["starlette.routing.Mount", "fastapi.routing.Mount", "starlette.routing.Host"],
      wire: (call, out) =>
        out.mount(call.argument(1, "app", "routes"), call, {
          prefix: call.name === "Host" ? "" : call.argument(0, "path"),
          name: namespace(call.argument(undefined, "name"), ":"),
          before: call.argument(undefined, "middleware"),
        }),
    },
    {
      on: ["starlette.middleware.Middleware", "fastapi.middleware.Middleware"],
      value: (call) => call.argument(undefined, "dispatch") ?? call.argument(0, "cls"),
    },
  ],
};
