// https://laravel.com/docs/routing, https://laravel.com/docs/urls, https://laravel.com/docs/http-tests
import type { Call } from "../../bind/values/call.js";
import { constantsOf, join, mapOptions, namesOf, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { bodiesAround, receiverNodeOf } from "../core/bodies.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import type { Wirer } from "../core/wirer.js";
import { applicationOf, load, middlewareKey, routerOf, wireGroup, wireLoading } from "./laravel-groups.js";
import { middlewareRules, wireKernel } from "./laravel-middleware.js";
import { actionAlias, actionOf, ADDS_RESOURCE, ADDS_ROUTE, wireResources, wireRoute } from "./laravel-routes.js";

const facade = (name: string): string[] => [name, `Illuminate.Support.Facades.${name}`];
const URLS = [...facade("URL"), "url", "Illuminate.Routing.UrlGenerator", "Illuminate.Contracts.Routing.UrlGenerator"];
const REDIRECTS = [...facade("Redirect"), "redirect", "Illuminate.Routing.Redirector"];
const BY_NAME = ["route", "signedRoute", "temporarySignedRoute"];
const TEST_CASE = /^(?:Illuminate|Orchestra|Laravel)\..*(?:TestCase|MakesHttpRequests)$/;
/** The methods of a test that give the test itself. */
const FLUENT = /^(?:actingAs\w*|be|from|fromRoute|followingRedirects|flushHeaders|disableCookieEncryption|seed|session|with\w+)$/;
const MAX_CHAIN = 16;

const firstArgument = (call: Call): Value | undefined => call.argument(0, "path", "uri", "to");

const urls: readonly Rule[] = [
  namedRoute(["route", ...members(URLS, BY_NAME)], (call) => constantsOf(call.argument(0, "name"))),
  namedRoute(
    ["to_route", ...members(REDIRECTS, BY_NAME), "response.redirectToRoute"],
    (call) => constantsOf(call.argument(0, "route")),
    "GET",
  ),
  namedRoute(["action", "to_action", ...members([...URLS, ...REDIRECTS], "action")], (call) => {
    const { controller, method = "" } = actionOf(call.argument(0), call);
    return controller ? [actionAlias(controller, method)] : [];
  }),
  {
    on: ["url", "secure_url", ...members(URLS, "to")],
    value: (call) => (firstArgument(call) ? rooted(firstArgument(call)!) : undefined),
  },
  {
    on: ["redirect", ...members(REDIRECTS, ["to", "intended", "guest"])],
    wire(call, out) {
      const url = rooted(firstArgument(call) ?? UNKNOWN_VALUE);
      if (textsOf(url).every((path) => path.startsWith("/"))) out.request({ method: "GET", url, isMention: true });
    },
  },
];

export const laravel: Framework = {
  name: "laravel",
  families: ["php"],
  signs: ["Illuminate"],
  runs: ["handle"],
  routing: { takesFirst: true },
  file(unit, out) {
    wireLoading(unit, out);
    wireKernel(unit, out);
  },
  rules: [
    { on: ADDS_ROUTE, wire: wireRoute },
    { on: ADDS_RESOURCE, wire: wireResources },
    { on: /^group$/, wire: wireGroup },
    { on: /^loadRoutesFrom$/, wire: (call, out) => load(call.argument(0), routerOf(bodiesAround(call)[0], out), out) },
    { on: /^withRouting$/, wire: withRouting },
    { on: ["base_path", "realpath"], value: firstArgument },
    { on: "app_path", value: (call) => join([text("app/"), firstArgument(call) ?? text("")]) },
    { on: "module_path", value: (call) => call.argument(1) },
    ...middlewareRules,
    ...urls,
    { on: /^(?:(?:get|post|put|patch|delete|options|head)(?:Json)?|json|call|visit)$/, wire: testRequest },
  ],
};

/** Laravel takes `about` for `/about`. */
function rooted(url: Value): Value {
  return mapOptions(url, (one) => (one.kind === "text" && /^(?!\w+:\/\/)(?:\w|$)/.test(one.text) ? text(`/${one.text}`) : one));
}

function withRouting(call: Call, out: Wirer): void {
  const app = applicationOf(out);
  const given = (name: string): Value | undefined => call.argument(undefined, name);
  // A function of its own takes the place of all the rest.
  if (call.argument(0, "using")?.kind === "declared") return;
  load(call.argument(2, "api"), app, out, { prefix: given("apiPrefix") ?? "api", before: middlewareKey("api", out) });
  load(call.argument(1, "web"), app, out, { before: middlewareKey("web", out) });
  if (given("health")) out.route(app, { method: "GET", path: given("health"), handler: undefined });
}

function testRequest(call: Call, out: Wirer): void {
  const { name } = call;
  const isDusk = name === "visit" && namesOf(call.receiver).some((type) => type.startsWith("Laravel.Dusk.Browser"));
  if (!isDusk && !isOnTest(call, 0)) return;
  const hasMethod = name === "json" || name === "call";
  const url = call.argument(Number(hasMethod), "uri");
  const method = hasMethod ? call.argument(0, "method") : name === "visit" ? "GET" : name.replace("Json", "");
  if (url) out.request({ method, url: rooted(url) });
}

/** Whether it is called on a test case. Pest runs its closures on one, and has functions for the same methods. */
function isOnTest(call: Call, depth: number): boolean {
  const { unit, values } = call;
  if (unit.op(call.nameNode) !== Op.member)
    return call.names.some((name) => name.startsWith("Pest.Laravel.") || (depth > 0 && name === "test"));
  const { receiver } = call;
  if (receiver.kind === "instance") {
    const bases = values.library.basesOf(receiver.decl);
    // A trait of helpers has no bases.
    return bases.length ? bases.some((base) => TEST_CASE.test(base)) : isThisOfTest(call) && receiver.decl.name !== "";
  }
  if (receiver.kind !== "opaque") return false;
  const { origin } = receiver;
  if (!origin) return isThisOfTest(call) || receiver.names.some((name) => TEST_CASE.test(name));
  return depth < MAX_CHAIN && (FLUENT.test(origin.name) || origin.name === "test") && isOnTest(origin, depth + 1);
}

function isThisOfTest(call: Call): boolean {
  return call.unit.op(receiverNodeOf(call)) === Op.this && isTestPath(call.unit.path);
}
