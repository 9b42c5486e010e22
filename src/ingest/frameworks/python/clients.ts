// Python's HTTP clients, and the test clients of its frameworks.
// https://requests.readthedocs.io/en/latest/api/, https://www.python-httpx.org/api/ and https://docs.aiohttp.org/en/stable/client_reference.html
import type { Call } from "../../bind/values/call.js";
import { GAP, named, text, type Value } from "../../bind/values/value.js";
import { isTestPath } from "../../files/conventions.js";
import { isFilledByPytest } from "../../languages/python/fixtures.js";
import { type Framework, HTTP_METHODS, members, type Rule } from "../core/framework.js";
import { argument, CALLED_NAME, keyword, madeWith, makersOf, type Pick, RECEIVER } from "../core/picks.js";
import { isOff } from "./code.js";
import { FLASK_APPS } from "./flask.js";

const URL_NAMES = ["url", "path"];
const base = madeWith(keyword("base_url"));

/** A method for each verb, and `others` that take the verb first. */
function clientRules(owners: readonly string[], others: readonly string[], more: { base?: Pick; app?: Pick } = {}): Rule[] {
  return [
    { on: members(owners, HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0, ...URL_NAMES), ...more } },
    { on: members(owners, others), request: { method: argument(0, "method"), url: argument(1, ...URL_NAMES), ...more } },
    { on: members(owners, ["websocket_connect", "ws_connect"]), request: { method: "GET", url: argument(0, "url"), ...more } },
  ];
}

/** The application in `Client(app=app)` or `Client(transport=ASGITransport(app))`. */
function servedApp(call: Call): Value | undefined {
  const [transport] = makersOf(call.argument(undefined, "transport"));
  return (
    call.argument(undefined, "app") ??
    (/^[AW]SGITransport$/.test(transport?.name ?? "") ? transport.argument(0, "app") : undefined)
  );
}

/** What `urlopen` is given: a URL, or a `Request` with one. */
function opened(call: Call): Call {
  return makersOf(call.argument(0, "url")).find(({ names }) => names.includes("urllib.request.Request")) ?? call;
}

const DJANGO_CASES = [
  ...members(
    ["django.test", "django.test.testcases"],
    ["SimpleTestCase", "TestCase", "TransactionTestCase", "LiveServerTestCase"],
  ),
  ...members("rest_framework.test", ["APISimpleTestCase", "APITestCase", "APITransactionTestCase", "APILiveServerTestCase"]),
  "django.contrib.staticfiles.testing.StaticLiveServerTestCase",
];
const DJANGO_CLIENTS = [
  ...members(["django.test", "django.test.client"], ["Client", "AsyncClient"]),
  "rest_framework.test.APIClient",
  ...members(DJANGO_CASES, ["client", "async_client"]),
];
const FLASK_CLIENTS = [...members(FLASK_APPS, "test_client"), "flask.testing.FlaskClient", "flask_testing.TestCase.client"];

function clients(
  name: string,
  signs: readonly string[],
  rules: readonly Rule[],
  fixtures: Readonly<Record<string, string>> = {},
): Framework {
  return {
    name,
    families: ["python"],
    signs,
    rules,
    // The fixtures of the framework's plugin for pytest. One of the workspace's own is found first.
    argumentFor: (parameter, values) =>
      Object.hasOwn(fixtures, parameter.name) && isFilledByPytest(values.binder, parameter)
        ? named(fixtures[parameter.name])
        : undefined,
  };
}

/** A mixin of tests derives from nothing, and uses the client of the case that it is mixed into. */
const mixinClient: Framework["memberValue"] = ({ names, member, receiver }) =>
  member === "client" && !names.length && receiver?.kind === "instance" && isTestPath(receiver.decl.unit.path)
    ? named(DJANGO_CLIENTS[0])
    : undefined;

export const pythonClients: readonly Framework[] = [
  clients(
    "requests",
    ["requests"],
    clientRules(["requests", "requests.Session", "requests.session", "requests.sessions.Session"], ["request"]),
  ),
  clients(
    "httpx",
    ["httpx"],
    clientRules(["httpx", "httpx.Client", "httpx.AsyncClient"], ["request", "stream"], { base, app: madeWith(servedApp) }),
  ),
  clients(
    "urllib",
    ["urlopen"],
    [
      {
        on: "urllib.request.urlopen",
        request: {
          method: (call) =>
            opened(call).argument(undefined, "method") ??
            text((opened(call).argument(1, "data") ?? call.argument(1, "data")) ? "POST" : "GET"),
          url: (call) => opened(call).argument(0, "url"),
        },
      },
    ],
  ),
  clients(
    "aiohttp client",
    ["aiohttp"],
    [
      ...clientRules(["aiohttp", "aiohttp.ClientSession", "aiohttp.client.ClientSession"], ["request"], {
        base: madeWith(argument(0, "base_url")),
      }),
      ...clientRules(members("aiohttp.test_utils", ["TestClient", "AioHTTPTestCase.client"]), ["request"], {
        app: madeWith(argument(0)),
      }),
    ],
    { aiohttp_client: "aiohttp.test_utils.TestClient" },
  ),
  clients(
    "starlette client",
    ["starlette", "fastapi"],
    clientRules(members(["fastapi.testclient", "starlette.testclient"], "TestClient"), ["request", "stream"], {
      base,
      app: madeWith(argument(0, "app")),
    }),
  ),
  { name: "django mixins", families: ["python"], signs: ["django", "rest_framework"], memberValue: mixinClient },
  clients(
    "django client",
    ["django", "rest_framework"],
    [
      ...clientRules(DJANGO_CLIENTS, ["generic"]),
      {
        on: members(DJANGO_CASES, "assertRedirects"),
        wire: (call, out) =>
          out.request({
            method: "GET",
            url: call.argument(1, "expected_url"),
            isMention: isOff(call.argument(undefined, "fetch_redirect_response")),
          }),
      },
      // Its paths start at the router that it was made for.
      ...clientRules(members("ninja.testing", ["TestClient", "TestAsyncClient"]), ["request"], {
        base: GAP,
        app: madeWith(argument(0)),
      }),
    ],
    { client: DJANGO_CLIENTS[0], admin_client: DJANGO_CLIENTS[0], async_client: DJANGO_CLIENTS[0] },
  ),
  clients(
    "flask client",
    ["flask", "quart"],
    [
      ...clientRules(FLASK_CLIENTS, [], { app: madeWith(RECEIVER) }),
      {
        on: members(FLASK_CLIENTS, "open"),
        request: { method: [keyword("method"), "GET"], url: argument(0, "path"), app: madeWith(RECEIVER) },
      },
    ],
    { client: "flask.testing.FlaskClient" },
  ),
];
