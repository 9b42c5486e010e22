// https://gin-gonic.com/en/docs/examples/grouping-routes/
import { type Framework, HTTP_METHODS, members, type Rule, SAME } from "../core/framework.js";
import { argument, argumentsFrom, CALLED_NAME, type Pick, slashed, suffixed } from "../core/picks.js";
import { handlerAt, routerOf, SERVE } from "./handlers.js";

const GIN = "github.com/gin-gonic/gin";
const [ENGINE, ...GROUPS] = members(GIN, ["Engine", "RouterGroup", "IRouter", "IRoutes"]);
const ROUTERS = [ENGINE, ...GROUPS];
const VERBS = HTTP_METHODS.map((method) => method.toUpperCase());

/** Of the functions after the path, the last is the handler. */
const route = (names: string | readonly string[], method: Pick, pathAt: number): Rule => ({
  on: members(ROUTERS, names),
  gives: SAME,
  route: {
    router: routerOf,
    method,
    path: slashed(argument(pathAt)),
    handler: handlerAt(-1),
    before: argumentsFrom(pathAt + 1, -1),
  },
});

export const gin: Framework = {
  name: "gin",
  families: ["go"],
  signs: [GIN],
  routers: { [ENGINE]: "app", ...Object.fromEntries(GROUPS.map((type) => [type, "part"])) },
  runs: [SERVE],
  routing: { concatenates: true },
  memberValue: ({ names, receiver }) => (names.includes(`${ENGINE}.RouterGroup`) ? receiver : undefined),
  rules: [
    { on: members(GIN, ["New", "Default"]), gives: ENGINE, router: {} },
    { on: `${ENGINE}.Handler`, gives: SAME },
    { on: `${GIN}.HandlerFunc`, value: (call) => call.argument(0) },
    {
      on: members(ROUTERS, "Group"),
      gives: GROUPS[0],
      router: { under: routerOf, prefix: slashed(argument(0)), before: argumentsFrom(1) },
    },
    { on: members(ROUTERS, "Use"), gives: SAME, middleware: { router: routerOf, before: argumentsFrom(0), isOrdered: true } },
    route(VERBS, CALLED_NAME, 0),
    route("Any", "ANY", 0),
    route(["Handle", "Match"], argument(0), 1),
    {
      on: members(ROUTERS, ["Static", "StaticFS"]),
      route: { router: routerOf, method: "GET", path: suffixed(slashed(argument(0)), "/*filepath"), handler: "" },
    },
  ],
};
