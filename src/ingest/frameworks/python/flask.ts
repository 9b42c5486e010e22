// https://flask.palletsprojects.com/en/stable/blueprints/ and https://flask.palletsprojects.com/en/stable/views/
// Quart has the same names, and Flask-RESTful's resources are views with a method for each verb.
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, list, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import { ANNOTATED, argument } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import {
  appliedTo,
  attributeOf,
  classesOf,
  classViewIn,
  declared,
  decoratorsOf,
  functionsOf,
  methodsNamed,
  namespace,
  verbsOf,
  withSlash,
} from "./code.js";

export const FLASK_APPS = ["flask.Flask", "flask.app.Flask", "quart.Quart"];
const BLUEPRINTS = ["flask.Blueprint", "flask.blueprints.Blueprint", "quart.Blueprint"];
const ROUTERS = [...FLASK_APPS, ...BLUEPRINTS];
const API = "flask_restful.Api";
const HOOKS = ["before_request", "after_request", "teardown_request", "url_value_preprocessor", "before_first_request"];
const APP_HOOKS = ["before_app_request", "after_app_request", "teardown_app_request", "app_url_value_preprocessor"];

/** A blueprint may add hooks to whatever application takes it. */
const appHooks = (out: Wirer): string => `hooks of ${out.application()}`;

function addRule(call: Call, view: Value | undefined, method: Given, endpoint: Value | undefined, out: Wirer): void {
  if (!view) return;
  const path = withSlash(call.argument(0, "rule"));
  const made = classViewIn(view);
  if (made)
    return addClass(call, made.type, { path, method, name: endpoint ?? made.call.argument(0, "name") }, made.wrappers, out);
  const functions = functionsOf(view);
  out.route(call.receiver, {
    method: method ?? "GET",
    path,
    handler: view,
    before: decoratorsOf(functions, out.values),
    name: endpoint ?? functions[0]?.name,
  });
}

function addClass(
  call: Call,
  type: Decl,
  route: { path: Given; method?: Given; name: Given },
  wrappers: readonly Value[],
  out: Wirer,
): void {
  const { values } = out;
  const decorators = ["decorators", "method_decorators"].flatMap((name) => functionsOf(attributeOf(type, name, values)));
  const dispatch = methodsNamed(type, ["dispatch_request"], values).map(declared);
  const before = [wrappers, decorators.map(declared)];
  const listed = constantsOf(call.argument(undefined, "methods") ?? attributeOf(type, "methods", values));
  const verbs = verbsOf(type, values);
  for (const verb of verbs.filter(({ name }) => !listed.length || listed.some((one) => one.toLowerCase() === name)))
    out.route(call.receiver, {
      ...route,
      method: verb.name,
      handler: declared(verb),
      before: [before, dispatch, decoratorsOf([verb], values)],
    });
  if (!verbs.length)
    out.route(call.receiver, {
      ...route,
      method: listed.length ? listed : "GET",
      handler: dispatch[0] ?? declared(type),
      before,
    });
}

export const flask: Framework = {
  name: "flask",
  families: ["python"],
  signs: ["flask", "quart", "flask_restful"],
  routers: Object.fromEntries([...ROUTERS, API].map((type) => [type, FLASK_APPS.includes(type) ? "app" : "part"])),
  routing: { concatenates: true },
  rules: [
    { on: FLASK_APPS, wire: (call, out) => out.router(call, { isApp: true, before: appHooks(out) }) },
    {
      on: BLUEPRINTS,
      wire: (call, out) =>
        out.router(call, { prefix: withSlash(call.argument(5, "url_prefix")), name: namespace(call.argument(0, "name"), ".") }),
    },
    {
      on: members(ROUTERS, "register_blueprint"),
      wire(call, out) {
        const prefix = withSlash(call.argument(undefined, "url_prefix"));
        const name = namespace(call.argument(undefined, "name"), ".");
        out.mount(call.argument(0, "blueprint"), call.receiver, { prefix, name, replacesPrefix: !!prefix, replacesName: !!name });
      },
    },
    {
      on: members(ROUTERS, ["route", "websocket", ...HTTP_METHODS]),
      wire(call, out) {
        const method = HTTP_METHODS.includes(call.name) ? call.name : call.argument(undefined, "methods");
        const view = out.annotated ? declared(out.annotated) : appliedTo(call);
        if (view) addRule(call, view, method, call.argument(undefined, "endpoint"), out);
      },
    },
    {
      on: members(ROUTERS, "add_url_rule"),
      wire(call, out) {
        const endpoint = call.argument(1, "endpoint");
        addRule(
          call,
          call.argument(2, "view_func"),
          call.argument(undefined, "methods"),
          endpoint?.kind === "text" ? endpoint : undefined,
          out,
        );
      },
    },
    { on: members(ROUTERS, HOOKS), middleware: { before: [ANNOTATED, argument(0)] } },
    {
      on: members(BLUEPRINTS, APP_HOOKS),
      wire: (call, out) => out.serve(appHooks(out), out.annotated ? declared(out.annotated) : call.argument(0)),
    },
    { on: API, router: { prefix: argument(1, "prefix"), under: argument(0, "app") } },
    { on: `${API}.init_app`, wire: (call, out) => out.mount(call.receiver, call.argument(0, "app")) },
    {
      on: `${API}.add_resource`,
      wire(call, out) {
        const [resource, ...paths] = call.positional;
        for (const type of classesOf(resource))
          addClass(
            call,
            type,
            { path: list(paths), name: call.argument(undefined, "endpoint") ?? type.name.toLowerCase() },
            [],
            out,
          );
      },
    },
    namedRoute(["flask.url_for", "flask.helpers.url_for", "quart.url_for", ...members(FLASK_APPS, "url_for")], (call) =>
      textsOf(call.argument(0, "endpoint") ?? UNKNOWN_VALUE),
    ),
  ],
};
