// https://pkg.go.dev/github.com/go-chi/chi/v5#Router
import { join, namesOf, text, UNKNOWN_VALUE } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { argument, argumentsFrom, CALLED_NAME } from "../core/picks.js";
import { handlerAt, register, routerOf, SERVE } from "./handlers.js";
import { registerPattern } from "./net-http.js";

const CHI = "github.com/go-chi/chi";
const ROUTERS = members(CHI, ["Mux", "Router"]);
const [MUX, ROUTER] = ROUTERS;
const VERBS = [...HTTP_METHODS, "connect", "trace"].map((method) => method[0].toUpperCase() + method.slice(1));

export const chi: Framework = {
  name: "chi",
  families: ["go"],
  signs: [CHI],
  routers: { [MUX]: "app", [ROUTER]: "part" },
  runs: [SERVE],
  routing: { concatenates: true },
  rules: [
    { on: members(CHI, ["NewRouter", "NewMux"]), gives: MUX, router: {} },
    { on: members(ROUTERS, "Route"), gives: ROUTER, router: { under: routerOf, prefix: argument(0), body: argument(1) } },
    { on: members(ROUTERS, "Group"), gives: ROUTER, router: { under: routerOf, body: argument(0) } },
    { on: members(ROUTERS, "With"), gives: ROUTER, router: { under: routerOf, before: argumentsFrom(0) } },
    { on: members(ROUTERS, "Use"), middleware: { router: routerOf, before: argumentsFrom(0) } },
    { on: members(ROUTERS, VERBS), route: { router: routerOf, method: CALLED_NAME, path: argument(0), handler: handlerAt(1) } },
    {
      on: members(ROUTERS, ["Method", "MethodFunc"]),
      route: { router: routerOf, method: argument(0), path: argument(1), handler: handlerAt(2) },
    },
    { on: members(ROUTERS, ["Handle", "HandleFunc"]), wire: (call, out) => registerPattern(call, out, routerOf(call)) },
    {
      on: members(ROUTERS, "Mount"),
      wire(call, out) {
        const prefix = call.argument(0) ?? UNKNOWN_VALUE;
        register(out, routerOf(call), {
          method: "ANY",
          path: join([prefix, text("/*")]),
          handler: call.argument(1),
          // The URL is left whole, and only chi's own routers know how much of it was used.
          prefixOf: (child) => (namesOf(child).some((name) => ROUTERS.includes(name)) ? prefix : undefined),
        });
      },
    },
  ],
};
