// https://pkg.go.dev/net/http#Client, https://pkg.go.dev/net/http/httptest and https://resty.dev
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, join, list, mapOptions, type Opaque, text, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { isStandardLibrary } from "../../languages/go/packages.js";
import { type Framework, members, type Rule, SAME } from "../core/framework.js";
import { argument, CALLED_NAME, fieldOf, makersOf } from "../core/picks.js";
import { runnersOf } from "../core/runners.js";
import { callsGiven, comesFrom, isReturned } from "../core/uses.js";
import type { Wirer } from "../core/wirer.js";
import { routersBehind, SERVE } from "./handlers.js";

const CLIENT = "net/http.Client";
const CLIENTS = ["net/http", CLIENT, "net/http.DefaultClient"];
const HTTPTEST = "net/http/httptest";
const TEST_SERVER = `${HTTPTEST}.Server`;
const SENDS = /^(?:Do|RoundTrip|Test)$/;

/** Tests also build requests for a handler or a function that they call themselves, and those meet no router. */
function built(name: string, methodAt: number): Rule {
  const wire = (call: Call, out: Wirer): void => {
    const request = { method: call.argument(methodAt), url: call.argument(methodAt + 1) ?? UNKNOWN_VALUE };
    const uses = call.unit.path.endsWith("_test.go") && !isReturned(call) ? callsGiven(call) : [];
    if (!uses.length && isPutInContext(call)) return;
    if (!uses.length || uses.some((use) => SENDS.test(use.name))) return out.request(request);
    const handler = uses.find((use) => use.name === SERVE)?.receiver;
    const routers = routersBehind(handler, out).map(({ router }) => router);
    if (!handler || (!routers.length && isPlainCode(handler, call))) return;
    // A field or a parameter stands for only some of a router's routes.
    const app = list(routers.filter((router) => (router as Opaque).origin));
    const url = mapOptions(request.url, (one) => (one.kind === "text" ? text(one.text.replace(/^https?:\/\/[^/]+/, "")) : one));
    out.request({ ...request, url, app });
  };
  return { on: members(["net/http", HTTPTEST], name), gives: "net/http.Request", wire };
}

/** `context.Request = …` */
function isPutInContext(call: Call): boolean {
  const { values, unit, frame } = call;
  return assignmentsNamed(unit, "Request").some(({ value }) => comesFrom(values.at(unit, value, frame), call));
}

function isPlainCode(handler: Value, { values }: Call): boolean {
  return runnersOf(handler, [], values).inner.some(({ kind }) => kind === "lambda") || flatten(handler).every(isFunction);
}

const isFunction = (value: Value): boolean => value.kind === "declared" && !value.origin;

/** A test's server that is one function stands in for somebody else's. */
function urlOfServer({ names, receiver }: Opaque): Value | undefined {
  if (!names.includes(`${TEST_SERVER}.URL`)) return undefined;
  const [maker] = makersOf(receiver);
  const handlers = flatten(maker?.argument(0));
  return text(handlers.length && handlers.every(isFunction) ? "http://stand-in.invalid" : "http://localhost");
}

/** `url.URL{Host: …, Path: …}.String()` */
function textOfUrl(call: Call): Value | undefined {
  const { receiver } = call;
  const path = receiver.kind === "opaque" ? receiver.fields?.get("Path") : undefined;
  if (!path) return undefined;
  const host = (receiver as Opaque).fields!.get("Host") && fieldOf(receiver, "Host", call);
  return host ? join([text("http://"), host, text("/"), path]) : path;
}

const joinedPath = (call: Call): Value =>
  join([call.receiver.kind === "text" ? call.receiver : text(GAP), ...call.positional.flatMap((part) => [text("/"), part])]);

export const client: Framework = {
  name: "go-client",
  families: ["go"],
  signs: ["net/http"],
  isWorkspace: isStandardLibrary,
  memberValue: urlOfServer,
  rules: [
    { on: members(CLIENTS, ["Get", "Head", "Post"]), request: { method: CALLED_NAME, url: argument(0) } },
    { on: members(CLIENTS, "PostForm"), request: { method: "POST", url: argument(0) } },
    built("NewRequest", 0),
    built("NewRequestWithContext", 1),
    { on: members("net/http.Request", ["WithContext", "Clone"]), gives: SAME },
    { on: members(HTTPTEST, ["NewServer", "NewTLSServer", "NewUnstartedServer"]), gives: TEST_SERVER },
    { on: `${TEST_SERVER}.Client`, gives: CLIENT },
    { on: "net/url.URL.String", value: textOfUrl },
    { on: ["net/url.URL.JoinPath", "text.JoinPath"], value: joinedPath },
  ],
};

const RESTY = ["github.com/go-resty/resty", "resty.dev"];
const RESTY_TYPES = members(RESTY, ["Client", "Request"]);

const baseOfResty = (call: Call): Value =>
  makersOf(call.receiver)
    .find(({ name }) => /^Set(?:Base|Host)URL$/.test(name))
    ?.argument(0) ?? text(GAP);

export const resty: Framework = {
  name: "resty",
  families: ["go"],
  signs: RESTY,
  // Every setter gives the object that it was called on.
  memberValue(member) {
    const type = RESTY_TYPES.find((name) => member.names.includes(`${name}.${member.member}`));
    return type && /^(?:Set|Add|Enable|Disable|Force|Expect|On)/.test(member.member!) ? { ...member, names: [type] } : undefined;
  },
  rules: [
    { on: members(RESTY, ["New", "NewWithClient"]), gives: RESTY_TYPES[0] },
    { on: members(members(RESTY, "Client"), ["R", "NewRequest"]), gives: RESTY_TYPES[1] },
    {
      on: members(members(RESTY, "Request"), ["Get", "Head", "Post", "Put", "Patch", "Delete", "Options"]),
      request: { method: CALLED_NAME, url: argument(0), base: baseOfResty },
    },
    { on: members(members(RESTY, "Request"), "Execute"), request: { method: argument(0), url: argument(1), base: baseOfResty } },
  ],
};
