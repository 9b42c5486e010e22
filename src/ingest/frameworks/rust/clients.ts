// https://docs.rs/reqwest, https://docs.rs/awc, https://docs.rs/axum-test, https://docs.rs/http and
// https://docs.rs/actix-web/latest/actix_web/test
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, list, type Opaque, text, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members, type Rule, SAME } from "../core/framework.js";
import { argument, CALLED_NAME, makersOf } from "../core/picks.js";
import { callsGiven, chainFrom } from "../core/uses.js";
import type { Wirer } from "../core/wirer.js";
import { resolved } from "../standard.js";
import { OTHER_METHOD, otherMethodsOf } from "./builders.js";

const CLIENT = "reqwest.Client";
const CLIENTS = [CLIENT, "reqwest.blocking.Client", "reqwest_middleware.ClientWithMiddleware", "awc.Client"];
const BUILDER = "reqwest.ClientBuilder";
const URLS = ["url.Url", "reqwest.Url"];
const REQUESTS = members(["http", "axum.http", "axum.extract", "hyper", "http.request", "axum.http.request"], "Request");
const REQUEST_BUILDER = "http.request.Builder";
const TEST_REQUEST = "actix_web.test.TestRequest";
const TEST_SERVERS = ["axum_test.TestServer", "actix_test.TestServer"];
/** What turns a `Result` into its value, besides those that the extractor knows. */
const UNWRAPS = ["context", "with_context", "map_err", "wrap_err", "unwrap_or_else", "unwrap_or_default"];

const sends = (clients: readonly string[], more: Partial<NonNullable<Rule["request"]>> = {}): Rule[] => [
  { on: members(clients, HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0), ...more } },
  { on: members(clients, ["request", "method"]), request: { method: argument(0), url: argument(1), ...more } },
];

export const reqwest: Framework = {
  name: "reqwest",
  families: ["rust"],
  signs: ["reqwest", "reqwest_middleware", "awc"],
  memberValue: otherMethodsOf([BUILDER], ["build", "finish"]),
  rules: [
    { on: members(BUILDER, OTHER_METHOD), gives: BUILDER },
    { on: [...members(CLIENTS, ["new", "default"]), ...members(BUILDER, ["build", "finish"])], gives: CLIENT },
    {
      on: [...members(CLIENTS, "builder"), ...members(["reqwest.blocking", "reqwest_middleware", "awc"], "ClientBuilder.new")],
      gives: BUILDER,
    },
    { on: members([CLIENT, "text"], UNWRAPS), gives: SAME },
    { on: members(URLS, ["parse", "from_str"]), value: (call) => call.argument(0) },
    {
      on: members([...URLS, "text"], "join"),
      value: (call) => resolved(call.receiver.kind === "text" ? call.receiver : text(GAP), call.argument(0)),
    },
    { on: ["reqwest.get", "reqwest.blocking.get"], request: { method: "GET", url: argument(0) } },
    ...sends(CLIENTS),
  ],
};

/** A request whose method and URL are set by a chain of calls in any order, and which is then given to a service. */
function addBuilt(call: Call, out: Wirer): void {
  const chain = [...makersOf(call.receiver).reverse(), ...chainFrom(call)];
  // These are for calling a handler or middleware directly.
  if (chain.some(({ name }) => /^to_(?:http|srv)_/.test(name))) return;
  const verb = chain.findLast(({ name }) => name === "method" || HTTP_METHODS.includes(name));
  const services = [...callsGiven(call), ...chain].flatMap((use) => {
    if (use.name === "oneshot" || use.name === "call") return use.receiver;
    return /^(?:(?:try_)?call_|send_request$)/.test(use.name) ? (use.argument(0) ?? []) : [];
  });
  out.request({
    method: verb?.name === "method" ? verb.argument(0) : (verb?.name ?? "GET"),
    url: call.argument(0),
    app: madeRouters(list(services), out),
  });
}

/** A field or a parameter stands for only some of a router's routes. */
function madeRouters(value: Value | undefined, out: Wirer): Value {
  return list(flatten(value).filter((one) => out.isRouter(one) && (one as Opaque).origin));
}

export const testHelpers: Framework = {
  name: "rust-requests",
  families: ["rust"],
  signs: ["axum", "hyper", "actix_web"],
  memberValue: otherMethodsOf([REQUEST_BUILDER, TEST_REQUEST], ["uri", "with_uri"]),
  rules: [
    ...[REQUEST_BUILDER, TEST_REQUEST].map((type) => ({ on: members(type, OTHER_METHOD), gives: type })),
    { on: members(REQUESTS, "builder"), gives: REQUEST_BUILDER },
    { on: [...members(REQUESTS, HTTP_METHODS), `${REQUEST_BUILDER}.uri`], gives: REQUEST_BUILDER, wire: addBuilt },
    { on: members(TEST_REQUEST, ["uri", "with_uri"]), gives: TEST_REQUEST, wire: addBuilt },
    { on: "actix_web.test.init_service", value: (call) => call.argument(0) },
    { on: members(TEST_SERVERS[0], ["new", "new_with_config", "try_new"]), gives: TEST_SERVERS[0] },
    { on: members("actix_test", ["start", "start_with"]), gives: TEST_SERVERS[1] },
    ...sends(TEST_SERVERS, { app: (call) => makersOf(call.receiver)[0]?.argument(0) }),
  ],
};
