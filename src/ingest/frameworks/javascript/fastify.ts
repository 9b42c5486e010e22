// https://fastify.dev/docs/latest/Reference/Routes/, Plugins/ and Hooks/
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, named, namesOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, CALLED_NAME, madeWith, RECEIVER } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { autoload, hooksKey, prefixIn, register } from "./fastify-plugins.js";
import { families, hasText, option } from "./scripts.js";

const APPS = ["fastify", "fastify.fastify"];
const INSTANCE = "fastify.FastifyInstance";
const ROUTERS = [...APPS, INSTANCE];
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler", "preSerialization", "onSend", "onResponse"];
const decoratorKey = (name: string): string => `fastify decorator ${name}`;

/** `fastify.authenticate` is what `decorate` was given under that name. */
function hooksIn(value: Value | undefined): Given {
  return flatten(value).map((hook) => {
    const name = hook.kind === "opaque" && !hook.origin ? (hook.member ?? hook.holder?.name) : undefined;
    return name ? decoratorKey(name) : hook;
  });
}

function addRoute(call: Call, out: Wirer, method: Given, path: Given, options: Value | undefined, handler?: Value): void {
  const before = HOOKS.map((hook) => (options?.kind === "fields" ? hooksIn(options.get(hook)) : undefined));
  out.route(call.receiver, { method, path: path ?? UNKNOWN_VALUE, before, handler: handler ?? option(call, options, "handler") });
}

/** The first parameter of a function whose variable has a plugin's type. */
function argumentFor(parameter: Decl, values: Values): Value | undefined {
  const { owner, unit } = parameter;
  if (!owner.bases.length || owner.parameters[0] !== parameter) return undefined;
  return namesOf(values.at(unit, owner.bases[0])).some((name) => /\.FastifyPlugin\w*$/.test(name)) ? named(INSTANCE) : undefined;
}

export const fastify: Framework = {
  name: "fastify",
  families,
  signs: ["fastify", "fastify-plugin", "@fastify", "fastify-autoload"],
  routers: { fastify: "app", "fastify.fastify": "app", [INSTANCE]: "part" },
  argumentFor,
  rules: [
    { on: APPS, router: {} },
    { on: members(ROUTERS, ["withTypeProvider", "after", "setValidatorCompiler", "setSerializerCompiler"]), gives: SAME },
    {
      on: members(ROUTERS, "register"),
      gives: SAME,
      wire(call, out) {
        const [plugin, options] = call.positional;
        if (plugin && namesOf(plugin).some((name) => /^(?:@fastify\/|fastify-)autoload\b/.test(name))) autoload(call, out);
        else register(out, call.receiver, plugin, prefixIn(call, options));
      },
    },
    {
      on: members(ROUTERS, [...HTTP_METHODS, "all"]),
      gives: SAME,
      wire(call, out) {
        const [path, second, third] = call.positional;
        if (second) addRoute(call, out, call.name, path, second, third ?? (second.kind === "fields" ? undefined : second));
      },
    },
    {
      on: members(ROUTERS, "route"),
      gives: SAME,
      wire(call, out) {
        for (const options of flatten(call.argument(0)))
          addRoute(call, out, option(call, options, "method"), option(call, options, "url", "path"), options);
      },
    },
    {
      on: members(ROUTERS, "addHook"),
      gives: SAME,
      wire(call, out) {
        if (!constantsOf(call.argument(0)).some((name) => HOOKS.includes(name))) return;
        const before = hooksIn(call.argument(1));
        out.middleware(call.receiver, { before });
        for (const id of out.idsOf(call.receiver)) out.serve(hooksKey(id), before);
      },
    },
    {
      on: members(ROUTERS, "decorate"),
      gives: SAME,
      wire: (call, out) => constantsOf(call.argument(0)).forEach((name) => out.serve(decoratorKey(name), call.argument(1))),
    },
    // What the command line's helper builds is a whole application.
    { on: ["fastify-cli/helper.build", "fastify-cli/helper.js.build"], gives: INSTANCE },
    {
      on: members(ROUTERS, "inject"),
      gives: "fastify.Chain",
      wire(call, out) {
        const options = call.argument(0);
        const url = hasText(options) ? options : (option(call, options, "url", "path") ?? UNKNOWN_VALUE);
        if (options) out.request({ method: option(call, options, "method") ?? "GET", url, app: call.receiver });
      },
    },
    { on: members("fastify.Chain", HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0), app: madeWith(RECEIVER) } },
  ],
};
