// https://expressjs.com/en/guide/routing.html
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { addChain, use } from "./handler-chains.js";
import { families, originsOf } from "./scripts.js";

const APPS = ["express", ...members(["express", "express-serve-static-core"], ["Express", "Application"])];
const PARTS = ["express-promise-router", ...members(["express", "express-serve-static-core"], ["Router", "IRouter"])];
const ROUTERS = [...APPS, ...PARTS];
const METHODS = [...HTTP_METHODS, "all"];

/** `call` is the `get(…)` of `route(path).get(…)`. An `all` before other methods is their middleware. */
function addMethod(route: Call, call: Call, out: Wirer): void {
  const path = route.argument(0);
  if (call.name === "all" && call.next) out.middleware(route.receiver, { before: call.positional, prefix: path, isWhole: true });
  else addChain(out, route.receiver, call.name, path, call.positional);
}

/** Classes that each hold a router are mostly mounted through the field of an interface that they share. */
function readRouterFields(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const type of unit.decls.filter(({ kind, bases }) => kind === "class" && bases.length)) {
    const shared = hierarchyOf(values.binder, type)
      .ancestors.filter(({ decl }) => decl.kind === "interface" && !decl.unit.isLibrary)
      .flatMap(({ decl }) => values.binder.contents(decl));
    for (const field of unit.declsOfKind(type.ownScope, "field")) {
      const promised = shared.find(({ name }) => name === field.name);
      const router = promised && values.ofDecl(field);
      if (router && out.isRouter(router)) out.at(field, () => out.mount(router, promised));
    }
  }
}

export const express: Framework = {
  name: "express",
  families,
  signs: ["express", "express-promise-router"],
  routers: Object.fromEntries(ROUTERS.map((type) => [type, APPS.includes(type) ? "app" : "part"])),
  routing: { takesFirst: true, ignoresCase: true },
  file: readRouterFields,
  rules: [
    { on: ["express", "express.Router", "express-promise-router"], router: {} },
    { on: members(ROUTERS, "use"), gives: SAME, wire: (call, out) => use(out, call.receiver, call.positional) },
    { on: members(ROUTERS, ["set", "enable", "disable", "engine", "param"]), gives: SAME },
    {
      on: members(ROUTERS, METHODS),
      // With one argument, `get` reads a setting.
      value: (call) => (call.positional.length > 1 ? call.receiver : undefined),
      wire: (call, out) => addChain(out, call.receiver, call.name, call.argument(0), call.positional.slice(1)),
    },
    {
      on: members(ROUTERS, "route"),
      gives: "express.IRoute",
      // What a receiver of unknown type gives has no type either, so the next rule would not see it.
      wire(route, out) {
        for (let call = out.isTentative ? route.next : undefined; call && METHODS.includes(call.name); call = call.next)
          out.at(call, () => addMethod(route, call!, out));
      },
    },
    {
      on: members("express.IRoute", METHODS),
      gives: SAME,
      wire: (call, out) => originsOf(call.receiver).forEach((route) => addMethod(route, call, out)),
    },
  ],
};
