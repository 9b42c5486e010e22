// https://docs.guzzlephp.org/en/stable/quickstart.html, https://laravel.com/docs/http-client
// https://symfony.com/doc/current/http_client.html
import type { Call } from "../../bind/values/call.js";
import { GAP, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { entryOf } from "../core/options.js";
import { argument, CALLED_NAME, makersOf } from "../core/picks.js";

const GUZZLE = ["GuzzleHttp.Client", "GuzzleHttp.ClientInterface"];
const SYMFONY = "Symfony.Contracts.HttpClient.HttpClientInterface";
const PENDING = "Illuminate.Http.Client.PendingRequest";
const LARAVEL = ["Http", "Illuminate.Support.Facades.Http", "Illuminate.Http.Client.Factory", PENDING];
const LARAVEL_OPTIONS =
  `accept acceptJson asForm asJson asMultipart async attach baseUrl connectTimeout contentType retry throw timeout
  withBasicAuth withBody withCookies withDigestAuth withHeader withHeaders withOptions withQueryParameters withToken withUserAgent
  withoutRedirecting withoutVerifying`.split(/\s+/);

const verbs = { method: (call: Call) => text(call.name.replace("Async", "")), url: argument(0, "uri") };

export const clients: Framework = {
  name: "php-clients",
  families: ["php"],
  signs: ["GuzzleHttp", "Illuminate", "Symfony.Contracts.HttpClient", "Symfony.Component.HttpClient"],
  rules: [
    {
      on: members(GUZZLE, [...HTTP_METHODS, ...HTTP_METHODS.map((method) => `${method}Async`)]),
      request: { ...verbs, base: (call) => baseUri(call, call.argument(0, "uri")) },
    },
    {
      on: members([...GUZZLE, SYMFONY], ["request", "requestAsync"]),
      request: {
        method: argument(0, "method"),
        url: argument(1, "uri", "url"),
        base: (call) => baseUri(call, call.argument(1, "uri", "url")),
      },
    },
    {
      on: [...members("Symfony.Component.HttpClient.HttpClient", ["create", "createForBaseUri"]), `${SYMFONY}.withOptions`],
      gives: SYMFONY,
    },
    { on: members(LARAVEL, LARAVEL_OPTIONS), gives: PENDING },
    { on: members(LARAVEL, HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0, "url"), base: baseUrl } },
    { on: members(LARAVEL, "send"), request: { method: argument(0, "method"), url: argument(1, "url"), base: baseUrl } },
  ],
};

/** A path that starts with a slash keeps only the base's host. */
function baseUri(call: Call, url: Value | undefined): Value {
  const bases = makersOf(call.receiver).map((maker) =>
    maker.name === "createForBaseUri" ? maker.argument(0) : entryOf(maker.argument(0), "base_uri"),
  );
  const base = bases.find(Boolean) ?? text(GAP);
  const isRooted = textsOf(url ?? UNKNOWN_VALUE).every((path) => path.startsWith("/"));
  return isRooted && base.kind === "text" ? text(base.text.replace(/^(\w+:\/\/[^/]*).*/s, "$1")) : base;
}

function baseUrl(call: Call): Value {
  return (
    makersOf(call.receiver)
      .find(({ name }) => name === "baseUrl")
      ?.argument(0) ?? text(GAP)
  );
}
