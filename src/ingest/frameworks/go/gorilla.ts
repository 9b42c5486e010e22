// https://pkg.go.dev/github.com/gorilla/mux
import type { Call } from "../../bind/values/call.js";
import { constantsOf, join, text, type Value } from "../../bind/values/value.js";
import { type Framework, members } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import { argumentsFrom, makersOf } from "../core/picks.js";
import { chainFrom } from "../core/uses.js";
import { handlerAt, register, routerOf, SERVE } from "./handlers.js";

const GORILLA = "github.com/gorilla/mux";
const [ROUTER, ROUTE] = members(GORILLA, ["Router", "Route"]);
const WITH_PATH = ["Handle", "HandleFunc", "Path", "PathPrefix"];
const OTHER_MATCHERS = ["NewRoute", "Methods", "Name", "Host", "Schemes", "Headers", "HeadersRegexp", "Queries", "MatcherFunc"];

/** A route is built by a chain of calls in any order, of which the first is made on a router. */
function describe(call: Call): { router: Value; path: Value; named: (...names: string[]) => Call | undefined } {
  const earlier = makersOf(call.receiver);
  const start = [call, ...earlier].findIndex(({ names }) => !names.some((name) => name.startsWith(`${ROUTE}.`)));
  const chain = [
    ...earlier.slice(0, start < 0 ? undefined : start).reverse(),
    ...(call.name === "Subrouter" ? [call] : chainFrom(call)),
  ];
  return {
    router: routerOf(chain[0]),
    path: join(chain.flatMap((link) => (WITH_PATH.includes(link.name) ? (link.argument(0) ?? []) : []))),
    named: (...names) => chain.findLast(({ name }) => names.includes(name)),
  };
}

export const gorilla: Framework = {
  name: "gorilla/mux",
  families: ["go"],
  signs: [GORILLA],
  routers: { [ROUTER]: "app" },
  runs: [SERVE, "Middleware"],
  routing: { concatenates: true, takesFirst: true },
  rules: [
    { on: `${GORILLA}.NewRouter`, gives: ROUTER, router: {} },
    { on: members(ROUTER, ["StrictSlash", "SkipClean", "UseEncodedPath"]), value: routerOf },
    { on: members(GORILLA, ["MiddlewareFunc", "SetURLVars"]), value: (call) => call.argument(0) },
    { on: members([ROUTER, ROUTE], ["Path", "PathPrefix", ...OTHER_MATCHERS]), gives: ROUTE },
    { on: `${ROUTER}.Use`, middleware: { router: routerOf, before: argumentsFrom(0) } },
    {
      on: `${ROUTE}.Subrouter`,
      gives: ROUTER,
      router: { under: (call) => describe(call).router, prefix: (call) => describe(call).path },
    },
    {
      on: [...members(ROUTER, ["Handle", "HandleFunc"]), ...members(ROUTE, ["Handler", "HandlerFunc"])],
      gives: ROUTE,
      wire(call, out) {
        const { router, path, named } = describe(call);
        // A subrouter's routes match on all that it does.
        const methods = named("Methods") ?? makersOf(router).find((maker) => maker.name === "Methods");
        register(out, router, {
          method: methods?.positional,
          path: named(...WITH_PATH)?.name === "PathPrefix" ? join([path, text("*")]) : path,
          handler: handlerAt(-1)(call),
          name: named("Name")?.argument(0),
        });
      },
    },
    { on: members(ROUTER, ["Get", "GetRoute"]), gives: ROUTE },
    namedRoute(members(ROUTE, ["URL", "URLPath"]), (call) =>
      constantsOf(
        makersOf(call.receiver)
          .find(({ name }) => name.startsWith("Get"))
          ?.argument(0),
      ),
    ),
  ],
};
