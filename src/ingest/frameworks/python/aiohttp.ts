// https://docs.aiohttp.org/en/stable/web_quickstart.html
import type { Call } from "../../bind/values/call.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { argument, keyword } from "../core/picks.js";
import type { Router, Wirer } from "../core/wirer.js";
import { classesOf, declared, decoratorsOf, functionsOf, verbsOf } from "./code.js";

const APP = "aiohttp.web.Application";
const TABLE = "aiohttp.web.RouteTableDef";
const DISPATCHER = "aiohttp.web.UrlDispatcher";
const RESOURCE = "aiohttp.web.Resource";
const FORMS = [...HTTP_METHODS, "route", "view"];

/** Every form takes a path and then a handler, and `route` a method before them. A resource has the path already. */
function addRoute(router: Router, call: Call, out: Wirer, hasPath: boolean = true): void {
  const form = call.name.replace(/^add_/, "");
  const first = Number(form === "route");
  const handler = out.annotated ? declared(out.annotated) : call.argument(first + Number(hasPath), "handler");
  if (!handler) return;
  const route = { path: hasPath ? call.argument(first, "path") : "", name: call.argument(undefined, "name") };
  const verbs = classesOf(handler).flatMap((type) => verbsOf(type, out.values));
  for (const verb of verbs.filter(({ name }) => !HTTP_METHODS.includes(form) || name === form))
    out.route(router, { ...route, method: verb.name, handler: declared(verb), before: decoratorsOf([verb], out.values) });
  const method = first ? call.argument(0, "method") : form === "view" ? undefined : form;
  if (!verbs.length) out.route(router, { ...route, method, handler, before: decoratorsOf(functionsOf(handler), out.values) });
}

export const aiohttp: Framework = {
  name: "aiohttp",
  families: ["python"],
  signs: ["aiohttp"],
  routers: { [APP]: "app", [TABLE]: "part", [DISPATCHER]: "part" },
  routing: { takesFirst: true, concatenates: true },
  memberValue: ({ names, receiver }) => (names.includes(`${APP}.router`) ? receiver : undefined),
  rules: [
    { on: [APP, TABLE], router: { before: keyword("middlewares") } },
    { on: members([APP, DISPATCHER], "add_routes"), mount: { child: argument(0, "routes") } },
    { on: `${APP}.add_subapp`, mount: { child: argument(1, "subapp"), prefix: argument(0, "prefix") } },
    {
      on: members(`${APP}.middlewares`, ["append", "extend", "insert"]),
      wire: ({ receiver, positional }, out) =>
        out.middleware(receiver.kind === "opaque" ? receiver.receiver : undefined, { before: positional.at(-1) }),
    },
    { on: members("aiohttp.web", FORMS), wire: (call, out) => addRoute(call, call, out) },
    { on: members(TABLE, FORMS), wire: (call, out) => out.annotated && addRoute(call.receiver, call, out) },
    {
      on: members(
        [APP, DISPATCHER],
        FORMS.map((form) => `add_${form}`),
      ),
      wire: (call, out) => addRoute(call.receiver, call, out),
    },
    {
      on: members([APP, DISPATCHER], "add_resource"),
      gives: RESOURCE,
      wire: (call, out) => out.mount(call, call.receiver, { prefix: call.argument(0, "path") }),
    },
    { on: `${RESOURCE}.add_route`, wire: (call, out) => addRoute(call.receiver, call, out, false) },
  ],
};
