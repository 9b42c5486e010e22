// https://hono.dev/docs/api/routing and https://hono.dev/docs/guides/testing
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { GAP, list, text, type Value } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { callsOf } from "../core/calls.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, RECEIVER } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { fetchMethod, fetchUrl } from "./clients.js";
import { addChain, isPath, use } from "./handler-chains.js";
import { families, option, originsOf } from "./scripts.js";

const APPS = ["hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono"];
const CLIENTS = ["hono/client.hc", "hono/testing.testClient"];
const MAKERS = [...APPS, "hono/factory.createFactory.createApp"];

/** The call that this one is chained to. */
function previous({ unit, nameNode, values, frame }: Call): Call | undefined {
  const node = unit.op(nameNode) === Op.member ? unit.b(nameNode) : 0;
  return unit.op(node) === Op.call || unit.op(node) === Op.new ? values.callAt(unit, node, frame) : undefined;
}

/** A call with no path has that of the one before it. */
function pathOf(call: Call | undefined): Value {
  const first = call?.argument(0);
  return !first ? text("/") : isPath(first) ? first : pathOf(previous(call!));
}

/** The client that mirrors an application's routes: `client.jars[":id"].$get()`. */
function readClientCalls(unit: Unit, out: Wirer): void {
  for (const node of callsOf(unit).all) {
    const call = out.values.callAt(unit, node);
    if (call.name[0] !== "$" || !HTTP_METHODS.includes(call.name.slice(1))) continue;
    const steps: string[] = [];
    let client: Value | undefined = call.receiver;
    for (; client?.kind === "opaque" && client.member; client = client.receiver)
      if (client.member !== "index") steps.unshift(client.member.startsWith(":") ? GAP : client.member);
    const maker = originsOf(client).find(({ names }) => names.some((name) => CLIENTS.includes(name)));
    if (!maker) continue;
    const target = maker.names.includes(CLIENTS[0]) ? { base: maker.argument(0) } : { app: maker.argument(0) };
    out.at(call, () => out.request({ method: call.name.slice(1), url: `/${steps.join("/")}`, ...target }));
  }
}

export const hono: Framework = {
  name: "hono",
  families,
  signs: ["hono", "@hono/zod-openapi"],
  routers: Object.fromEntries(MAKERS.map((type) => [type, "app"])),
  routing: { takesFirst: true },
  file: readClientCalls,
  rules: [
    { on: MAKERS, router: {} },
    {
      on: members(MAKERS, "basePath"),
      gives: APPS[0],
      wire(call, out) {
        // `new Hono().basePath(…)` is one application, which may be mounted as a whole.
        const isApp = previous(call)?.names.some((name) => MAKERS.includes(name)) ?? false;
        out.router(call, { prefix: call.argument(0), isApp });
        if (!isApp) out.mount(call, call.receiver);
      },
    },
    { on: members(MAKERS, "route"), gives: SAME, mount: { prefix: argument(0), child: argument(1) } },
    { on: members(MAKERS, "use"), gives: SAME, wire: (call, out) => use(out, call.receiver, call.positional) },
    { on: members(MAKERS, ["onError", "notFound", "doc"]), gives: SAME },
    {
      on: members(MAKERS, [...HTTP_METHODS, "all"]),
      gives: SAME,
      wire(call, out) {
        const { positional } = call;
        const hasPath = positional.length > 0 && isPath(positional[0]);
        addChain(out, call.receiver, call.name, pathOf(call), positional.slice(Number(hasPath)));
      },
    },
    {
      on: members(MAKERS, "on"),
      gives: SAME,
      wire: (call, out) => addChain(out, call.receiver, call.argument(0), call.argument(1), call.positional.slice(2)),
    },
    {
      on: members(MAKERS, "openapi"),
      gives: SAME,
      wire(call, out) {
        const get = (key: string): Value | undefined => option(call, call.argument(0), key);
        const path = get("path") ?? call.argument(0);
        out.route(call.receiver, { method: get("method"), path, before: get("middleware"), handler: call.argument(1) });
      },
    },
    { on: ["@hono/zod-openapi.createRoute", "hono/factory.createMiddleware"], value: (call) => call.argument(0) },
    { on: "hono/factory.createFactory.createHandlers", value: (call) => list(call.positional) },
    { on: members(MAKERS, ["request", "fetch"]), request: { method: fetchMethod, url: fetchUrl, app: RECEIVER } },
  ],
};
