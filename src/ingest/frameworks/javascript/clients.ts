// The HTTP clients of browsers and Node: https://fetch.spec.whatwg.org, https://axios-http.com/docs/instance,
// https://github.com/sindresorhus/ky, https://github.com/unjs/ofetch and https://api.jquery.com/jquery.ajax/
import { projectRootOf } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import { GAP, hasGap, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { type Framework, HTTP_METHODS, members, type Rule } from "../core/framework.js";
import { late } from "../core/late-text.js";
import { argument, CALLED_NAME, makersOf } from "../core/picks.js";
import { idOfCall } from "../core/places.js";
import type { Given, Wirer } from "../core/wirer.js";
import { families, hasText, option, originsOf, returnedBy, startsAtRoot } from "./scripts.js";

const GLOBALS = ["window", "globalThis", "self", "global"];
const FETCH_MODULES = ["node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch", "unfetch", "undici"];
const GET = text("GET");

/** The call of `new Request(url, init)`, where that is passed in place of a URL. */
const requestOf = (call: Call): Call => originsOf(call.argument(0)).find(({ names }) => names.includes("Request")) ?? call;
export const fetchUrl = (call: Call): Value | undefined => requestOf(call).argument(0);
export const fetchMethod = (call: Call): Value =>
  option(call, call.argument(1), "method") ?? option(call, requestOf(call).argument(1), "method") ?? GET;

/** A URL that starts with an unknown part most likely brings its own host. */
export function send(out: Wirer, method: Given, url: Value | undefined, base: Value | undefined, assumed?: Value): void {
  for (const own of textsOf(url ?? UNKNOWN_VALUE))
    out.request({ method, url: own, base: base ?? (hasGap(own.slice(0, 1)) ? undefined : assumed) });
}

/** A client that is called itself or through a method for each verb, and that makes others with defaults of their own. */
interface Client {
  readonly name: string;
  readonly signs: readonly string[];
  /** What the library exports. */
  readonly roots: readonly string[];
  /** The types of the clients that are made from it. */
  readonly instances: readonly string[];
  readonly baseOptions: readonly string[];
  /** The methods whose options come after a body. */
  readonly withBody?: readonly string[];
}

const defaultsKey = (out: Wirer, unit: Unit, client: Value): string => {
  const [origin] = originsOf(client);
  return `base of ${origin ? idOfCall(origin) : projectRootOf(out.values.binder, unit)}`;
};

function rulesOf({ roots, instances, baseOptions, withBody }: Client): Rule[] {
  const all = [...roots, ...instances];
  const request = (
    call: Call,
    out: Wirer,
    client: Value,
    method: Given,
    url: Value | undefined,
    options: Value | undefined,
  ): void => {
    const makers = makersOf(client).filter(({ name }) => name === "create" || name === "extend");
    const base = [options?.kind === "fields" ? options : undefined, ...makers.map((maker) => maker.argument(0))]
      .map((given) => option(call, given, ...baseOptions))
      .find(Boolean);
    // A client of which only the type is known may have any base.
    const isKnown = makers.length > 0 || (client.kind === "opaque" && client.names.some((name) => roots.includes(name)));
    send(out, method, url, base, !isKnown ? text(GAP) : withBody && late(defaultsKey(out, call.unit, client), ""));
  };
  const byOptions = (call: Call, out: Wirer, client: Value): void => {
    const first = returnedBy(call.argument(0), call.values);
    const isAllOptions =
      first?.kind === "fields" || (withBody && call.positional.length === 1 && !hasText(first) && call.name === "request");
    const options = isAllOptions ? first : call.argument(1);
    const url = isAllOptions ? option(call, first, "url") : first;
    if (first) request(call, out, client, option(call, options, "method") ?? GET, url, options);
  };
  return [
    { on: members(all, ["create", "extend"]), gives: instances[0] },
    { on: all, gives: "Promise", wire: (call, out) => byOptions(call, out, call.callee) },
    { on: members(all, ["request", "raw"]), wire: (call, out) => byOptions(call, out, call.receiver) },
    {
      on: members(all, [...HTTP_METHODS, ...(withBody ?? [])]),
      wire(call, out) {
        const options = call.argument(withBody?.includes(call.name) ? 2 : 1);
        request(call, out, call.receiver, call.name.replace(/Form$/, ""), call.argument(0), options);
      },
    },
  ];
}

const client = (description: Client): Framework => ({
  name: description.name,
  families,
  signs: description.signs,
  rules: rulesOf(description),
});

/** `axios.defaults.baseURL = …` */
function readDefaults(unit: Unit, out: Wirer): void {
  for (const { target, value } of assignmentsNamed(unit, "baseURL")) {
    const defaults = unit.op(target) === Op.member ? unit.b(target) : 0;
    if (unit.op(defaults) !== Op.member || unit.name(defaults) !== "defaults") continue;
    const bases = textsOf(out.values.at(unit, value)).map((base) => base.replace(/\/$/, ""));
    out.define(defaultsKey(out, unit, out.values.at(unit, unit.b(defaults))), bases.map(asBase));
  }
}

/** A definition that is one gap would count as none. */
export const asBase = (base: string): string => (base === GAP ? GAP + GAP : base);

const axios: Framework = {
  ...client({
    name: "axios",
    signs: ["axios", "redaxios", "@nestjs/axios"],
    roots: ["axios", "redaxios", "@nestjs/axios.HttpService.axiosRef"],
    instances: ["axios.AxiosInstance", "axios.Axios", "@nestjs/axios.HttpService"],
    baseOptions: ["baseURL"],
    withBody: ["post", "put", "patch", "postForm", "putForm", "patchForm"],
  }),
  file: readDefaults,
};

const ky = client({
  name: "ky",
  signs: ["ky", "ky-universal", "got"],
  roots: ["ky", "ky-universal", "got", "got.got"],
  instances: ["ky.KyInstance", "got.Got"],
  baseOptions: ["prefixUrl", "prefix", "baseUrl"],
});

const NUXT_FETCHES = ["$fetch", "useFetch", "useLazyFetch"];
const OFETCH: Client = {
  name: "ofetch",
  signs: ["ofetch", "useRequestFetch", ...NUXT_FETCHES],
  roots: [
    ...NUXT_FETCHES,
    ...members(["#imports", "#app", "@nuxt/test-utils/e2e"], NUXT_FETCHES),
    ...members("ofetch", ["ofetch", "$fetch"]),
  ],
  instances: ["ofetch.$Fetch"],
  baseOptions: ["baseURL"],
};

const ofetch: Framework = {
  ...client(OFETCH),
  rules: [
    ...rulesOf(OFETCH),
    {
      on: "useRequestFetch",
      gives: "$fetch",
      // What it gives is mostly called at once, and so has no name.
      wire({ unit, node, values, frame }, out) {
        const user = unit.userOf(node);
        if (typeof user !== "number" || unit.op(user) !== Op.call || unit.a(user) !== node) return;
        const call = values.callAt(unit, user, frame);
        out.request({ method: fetchMethod(call), url: call.argument(0) });
      },
    },
  ],
};

const platform: Framework = {
  name: "fetch",
  families,
  signs: ["fetch", ...FETCH_MODULES, "XMLHttpRequest", "EventSource", "sendBeacon", "swr", "superagent"],
  // A `URL` is known as its text.
  memberValue: ({ receiver, member }) => (receiver?.kind === "text" && member === "href" ? receiver : undefined),
  rules: [
    {
      on: ["fetch", ...FETCH_MODULES, ...members([...GLOBALS, ...FETCH_MODULES], "fetch"), "undici.request"],
      gives: "Promise",
      request: { method: fetchMethod, url: fetchUrl },
    },
    { on: "XMLHttpRequest.open", request: { method: argument(0), url: argument(1) } },
    { on: "EventSource", request: { method: "GET", url: argument(0) } },
    { on: ["navigator.sendBeacon", "window.navigator.sendBeacon"], request: { method: "POST", url: argument(0) } },
    { on: members(["superagent", "superagent.agent"], HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0) } },
    {
      // A key is a URL only by custom, and the fetcher may put a base before it.
      on: ["swr", "swr/immutable"],
      wire(call, out) {
        const keys = textsOf(returnedBy(call.argument(0), call.values) ?? UNKNOWN_VALUE);
        for (const url of keys.filter(startsAtRoot)) out.request({ method: GET, url, base: GAP });
      },
    },
  ],
};

const JQUERY = ["$", "jQuery", "jquery", "window.$", "window.jQuery"];
const jquery: Framework = {
  name: "jquery",
  families,
  signs: ["$", "jQuery", "jquery"],
  rules: [
    {
      on: members(JQUERY, ["ajax", "get", "post", "getJSON"]),
      wire(call, out) {
        const first = call.argument(0);
        const options = first?.kind === "fields" ? first : call.name === "ajax" ? call.argument(1) : undefined;
        const method = option(call, options, "method", "type") ?? (call.name === "post" ? "POST" : GET);
        out.request({ method, url: options === first ? option(call, first, "url") : first });
      },
    },
  ],
};

/** The links and forms of components. One whose target does not start at the root says nothing that can be matched. */
const components: Framework = {
  name: "components",
  families,
  signs: ["component.request"],
  rules: [
    {
      on: "component.request",
      wire(call, out) {
        const urls = textsOf(call.argument(1) ?? UNKNOWN_VALUE).filter(startsAtRoot);
        if (urls.length) out.request({ method: call.argument(0), url: urls });
      },
    },
  ],
};

export const clients: readonly Framework[] = [components, platform, axios, ky, ofetch, jquery];
