// https://docs.ruby-lang.org/en/master/Net/HTTP.html, https://lostisland.github.io/faraday/, https://github.com/jnunemaker/httparty
import type { Call } from "../../bind/values/call.js";
import { GAP, join, optionsOf, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, CALLED_NAME, keyword, madeWith, makersOf, picked } from "../core/picks.js";
import { classLevelCalls } from "./blocks.js";

const request = { method: CALLED_NAME, url: argument(0) };

export const clients: Framework = {
  name: "ruby-clients",
  families: ["ruby"],
  signs: ["Net", "Faraday", "HTTParty", "RestClient", "HTTP", "Excon"],
  rules: [
    { on: members("Net.HTTP", HTTP_METHODS), request: { method: CALLED_NAME, url: netUrl, base: hostOf } },
    { on: "Net.HTTP.get_response", request: { method: "GET", url: netUrl } },
    { on: "Net.HTTP.post_form", request: { method: "POST", url: argument(0) } },
    // The connection that sends it has the host, which a plain path does not tell.
    {
      on: members("Net.HTTP", ["Get", "Post", "Put", "Patch", "Delete", "Head"]),
      wire(call, out) {
        const url = call.argument(0);
        if (url && !textsOf(url).some((path) => path.startsWith("/"))) out.request({ method: call.name, url });
      },
    },
    { on: members(["Faraday", "Faraday.Connection"], HTTP_METHODS), request: { ...request, base: faradayBase } },
    { on: members("HTTParty", HTTP_METHODS), request: { ...request, base: baseUri } },
    { on: members(["RestClient", "Excon", "HTTP"], HTTP_METHODS), request },
    { on: members("HTTP", ["headers", "auth", "basic_auth", "timeout", "accept", "follow"]), gives: SAME },
    { on: "RestClient.Request.execute", request: { method: keyword("method"), url: keyword("url") } },
  ],
};

const originOf = (host: Value): Value => join([text("http://"), host]);

/** `Net::HTTP.get(uri)`, or `Net::HTTP.get(host, path)`. */
function netUrl(call: Call): Value | undefined {
  const [first, second] = call.positional;
  const hasHost = call.name.startsWith("get") && !makersOf(call.receiver).length && second?.kind === "text";
  return hasHost ? join([originOf(first), second]) : first;
}

function hostOf(call: Call): Value | undefined {
  const host = picked(madeWith(argument(0)), call);
  return host && originOf(host);
}

/** A path that starts with a slash keeps only the connection's host. */
function faradayBase(call: Call): Value | undefined {
  if (!makersOf(call.receiver).length) return undefined;
  const base = picked(madeWith([keyword("url"), argument(0)]), call) ?? text(GAP);
  const isRooted = textsOf(call.argument(0) ?? UNKNOWN_VALUE).every((path) => path.startsWith("/"));
  const [first] = optionsOf(base);
  return isRooted && first.kind === "text" ? text(first.text.replace(/^(\w+:\/\/[^/]*).*/s, "$1")) : base;
}

/** Of a class that includes HTTParty. */
function baseUri({ receiver, values }: Call): Value | undefined {
  const type = "decl" in receiver ? receiver.decl : undefined;
  const base =
    type &&
    classLevelCalls(type, values)
      .findLast(({ name }) => name === "base_uri")
      ?.argument(0);
  return base?.kind === "text" && /^\w/.test(base.text) && !base.text.includes("://") ? originOf(base) : base;
}
