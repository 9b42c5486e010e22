// https://echo.labstack.com/docs/routing
import { type Framework, HTTP_METHODS, members, type Rule } from "../core/framework.js";
import { argument, argumentsFrom, CALLED_NAME, type Pick, suffixed } from "../core/picks.js";
import { handlerAt, routerOf, SERVE } from "./handlers.js";

const ECHO = "github.com/labstack/echo";
const ROUTERS = members(ECHO, ["Echo", "Group"]);
const [APP, GROUP] = ROUTERS;
const VERBS = [...HTTP_METHODS, "connect", "trace"].map((method) => method.toUpperCase());

/** The handler comes after the path, and the route's middleware after that. */
const route = (names: string | readonly string[], method: Pick, pathAt: number): Rule => ({
  on: members(ROUTERS, names),
  route: { router: routerOf, method, path: argument(pathAt), handler: handlerAt(pathAt + 1), before: argumentsFrom(pathAt + 2) },
});

export const echo: Framework = {
  name: "echo",
  families: ["go"],
  signs: [ECHO],
  routers: { [APP]: "app", [GROUP]: "part" },
  runs: [SERVE],
  routing: { concatenates: true },
  rules: [
    { on: `${ECHO}.New`, gives: APP, router: {} },
    { on: members(ECHO, ["HandlerFunc", "MiddlewareFunc"]), value: (call) => call.argument(0) },
    { on: members(ROUTERS, "Group"), gives: GROUP, router: { under: routerOf, prefix: argument(0), before: argumentsFrom(1) } },
    { on: `${APP}.Host`, gives: GROUP, router: { under: routerOf, before: argumentsFrom(1) } },
    { on: members(APP, ["Use", "Pre"]), middleware: { router: routerOf, before: argumentsFrom(0) } },
    { on: `${GROUP}.Use`, middleware: { router: routerOf, before: argumentsFrom(0), isOrdered: true } },
    route(VERBS, CALLED_NAME, 0),
    route("Any", "ANY", 0),
    route(["Add", "Match"], argument(0), 1),
    {
      on: members(ROUTERS, ["Static", "StaticFS"]),
      route: { router: routerOf, method: "GET", path: suffixed(argument(0), "*"), handler: "" },
    },
  ],
};
