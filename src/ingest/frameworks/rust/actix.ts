// https://actix.rs/docs/url-dispatch and https://docs.rs/actix-web/latest/actix_web/attr.route.html
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, join, named, namesOf, text, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Op } from "../../facts/facts.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import { argument, makersOf, picked, slashed } from "../core/picks.js";
import { handOver } from "../core/rows.js";
import { chainFrom } from "../core/uses.js";
import type { Given, Wirer } from "../core/wirer.js";
import { OTHER_METHOD, otherMethodsOf, realName } from "./builders.js";

const WEB = "actix_web.web";
const [APP, SCOPE, RESOURCE, ROUTE] = members("actix_web", ["App", "Scope", "Resource", "Route"]);
const CONFIG = `${WEB}.ServiceConfig`;
const HOLDERS = [APP, SCOPE, CONFIG];
const MACROS = ["actix_web", "actix_web_codegen"];
const VERBS = [...HTTP_METHODS, "trace", "connect"];
const WIRING = ["new", "wrap", "wrap_fn", "guard", "service", "configure", "route", "to", ...VERBS];
const path = slashed(argument(0));

/** The methods that the calls of a chain allow: `web::get()`, `.method(Method::GET)` or `.guard(guard::Get())`. */
function methodsIn(chain: readonly Call[]): Given[] {
  return chain.flatMap((link): Given[] => {
    if (link.name === "method") return [link.argument(0)];
    if (["guard", "Any", "or"].includes(link.name)) return methodsIn(makersOf(link.argument(0)));
    const isVerb = VERBS.includes(realName(link).toLowerCase()) && link.positional.length === 0;
    return isVerb ? [realName(link)] : [];
  });
}

/** The calls on a resource in the expression that makes it. */
function callsOnResource({ receiver }: Call): Call[] {
  const [maker] = makersOf(receiver);
  return maker && namesOf(receiver).includes(RESOURCE) ? chainFrom(maker) : [];
}

const nameAmong = (calls: readonly Call[]): Given => calls.find(({ name }) => name === "name")?.argument(0);
const guardsAmong = (calls: readonly Call[]): Call[] => calls.filter(({ name }) => name === "guard");

/** `web::get().to(show)`, with a path before it unless it is a resource's. */
function addRoute(call: Call, out: Wirer): void {
  const onResource = callsOnResource(call);
  for (const route of flatten(call.argument(-1))) {
    const chain = makersOf(route);
    out.route(call.receiver, {
      method: methodsIn([...chain, ...guardsAmong(onResource)]),
      path: call.positional.length > 1 ? picked(path, call) : "",
      handler: chain.length ? chain.find(({ name }) => name === "to" || name === "service")?.argument(0) : route,
      before: chain.flatMap((link) => (link.name === "wrap" || link.name === "guard" ? link.argument(0) : [])),
      name: nameAmong(onResource),
    });
  }
}

/** An attribute makes its function a service, which is then registered as a scope is. */
function addService(call: Call, out: Wirer): void {
  const { annotated: handler, values } = out;
  if (!handler) return;
  const scope = values
    .annotationsOf(handler.owner)
    .find(({ names }) => names.some((name) => members(MACROS, "scope").includes(name)));
  const code = call.argumentsNamed("wrap", "guard").flatMap(constantsOf);
  out.router(handler);
  out.route(handler, {
    method: realName(call) === "route" ? call.argumentsNamed("method") : realName(call),
    path: join([scope?.argument(0) ?? text(""), picked(path, call) ?? UNKNOWN_VALUE]),
    handler: values.ofDecl(handler),
    before: code.map((written) => namedIn(written, handler, values)),
    name: call.argument(undefined, "name") ?? handler.name,
  });
}

/** Attributes give code as a string: `"Audit::new()"` or `"from_fn(signed_in)"`. */
function namedIn(written: string, near: Decl, values: Values): Value {
  const path = (/from_fn\(([\w:]+)/.exec(written)?.[1] ?? /^[\w:]*/.exec(written)![0]).split("::");
  const type = path.findIndex((step) => /^[A-Z]/.test(step));
  const steps = type < 0 ? path : path.slice(0, type + 1);
  return steps.reduce((holder, step) => values.member(holder, step), values.ofDecl(near.owner));
}

/** The parameter of a closure that is given to `configure`. */
function configFor({ unit, owner }: Decl, values: Values): Value | undefined {
  const user = owner.kind === "lambda" ? unit.userOf(unit.nodeOf(owner)) : 0;
  const isGiven = typeof user === "number" && unit.op(user) === Op.call && values.callAt(unit, user).name === "configure";
  return isGiven ? named(CONFIG) : undefined;
}

export const actix: Framework = {
  name: "actix-web",
  families: ["rust"],
  signs: ["actix_web"],
  routers: { [APP]: "app", [SCOPE]: "part", [RESOURCE]: "part", [CONFIG]: "part" },
  runs: ["new_transform", "check"],
  routing: { concatenates: true, takesFirst: true },
  argumentFor: configFor,
  memberValue: otherMethodsOf([...HOLDERS, RESOURCE], WIRING),
  rules: [
    { on: `${APP}.new`, gives: APP, router: {} },
    { on: [`${WEB}.scope`, `${SCOPE}.new`], gives: SCOPE, router: { prefix: path } },
    { on: [`${WEB}.resource`, `${RESOURCE}.new`], gives: RESOURCE, router: { prefix: path } },
    { on: [...members(WEB, [...VERBS, "route", "method", "to"]), `${ROUTE}.new`], gives: ROUTE },
    { on: members(ROUTE, ["to", "service", "method", "guard", "wrap"]), gives: ROUTE },
    { on: members([...HOLDERS, RESOURCE], OTHER_METHOD), gives: SAME },
    { on: members([APP, SCOPE, RESOURCE], ["wrap", "wrap_fn", "guard"]), gives: SAME, middleware: { before: argument(0) } },
    { on: members(HOLDERS, "service"), gives: SAME, mount: { child: argument(0) } },
    { on: members(HOLDERS, "configure"), gives: SAME, wire: (call, out) => handOver(call.argument(0), call.receiver, out) },
    { on: members([...HOLDERS, RESOURCE], "route"), gives: SAME, wire: addRoute },
    {
      on: members(RESOURCE, [...VERBS, "to"]),
      gives: SAME,
      wire(call, out) {
        const others = callsOnResource(call);
        const method = call.name === "to" ? methodsIn(guardsAmong(others)) : call.name;
        out.route(call.receiver, { method, path: "", handler: call.argument(0), name: nameAmong(others) });
      },
    },
    { on: members(MACROS, [...VERBS, "route"]), wire: addService },
    namedRoute(members("actix_web.HttpRequest", ["url_for", "url_for_static"]), (call) => constantsOf(call.argument(0))),
  ],
};
