// JAX-RS and Jakarta REST: resources, sub-resources, filters, and clients.
// https://jakarta.ee/specifications/restful-ws/
import { projectOf, sees } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { withBuilders } from "../core/builders.js";
import { atMapping, isAnyOf, isConcrete, lineageOf, methodsOf, type Overrides, typesIn } from "../core/classes.js";
import { appendedTo, requestUnder, UNKNOWN_BASE, withoutVariables } from "../core/client-bases.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { idOfDecl } from "../core/places.js";
import { callsOfSigns } from "../core/sign-holders.js";
import type { Wirer } from "../core/wirer.js";
import { applicationOf, expand, routerWithSetting, serverOf, settingOf } from "./settings.js";
import { followPath, urlIn } from "./urls.js";

const PACKAGES = ["javax.ws.rs", "jakarta.ws.rs"];
const PATH = members(PACKAGES, "Path");
const VERBS = members(
  PACKAGES,
  HTTP_METHODS.map((verb) => verb.toUpperCase()),
);
const FILTERS = members(PACKAGES, ["container.ContainerRequestFilter", "container.ContainerResponseFilter"]);
const REST_CLIENT = "org.eclipse.microprofile.rest.client.inject.RegisterRestClient";
const CLIENTS = members(PACKAGES, "client.Client");
const TARGETS = members(PACKAGES, "client.WebTarget");
const INVOCATIONS = members(PACKAGES, "client.Invocation.Builder");
const PATH_SETTINGS = [
  "spring.jersey.application-path",
  "quarkus.rest.path",
  "quarkus.resteasy.path",
  "quarkus.resteasy-reactive.path",
];

export const applicationPaths: Framework = { name: "jax-rs-application", families: ["jvm"], signs: ["ApplicationPath"] };

const find = (decls: readonly Decl[], names: readonly string[], values: Values): Call | undefined =>
  decls.flatMap((decl) => values.annotationsOf(decl)).find((call) => isAnyOf(call, names));

/** The routers of the applications that serve this file's resources. */
function applicationsOf(out: Wirer): string[] {
  const { unit, values } = out;
  const { binder } = values;
  const application = applicationOf(binder, unit);
  const all = callsOfSigns(applicationPaths, out).filter(
    (call) => isAnyOf(call, members(PACKAGES, "ApplicationPath")) && sees(binder, call.unit, unit),
  );
  const own = all.filter((call) => projectOf(binder, call.unit) === projectOf(binder, unit));
  const written = (own.length ? own : all).flatMap((call) => textsOf(call.argument(0, "value") ?? UNKNOWN_VALUE));
  const setting = settingOf(application, ...PATH_SETTINGS);
  return (setting || !written.length ? [setting] : [...new Set(written)]).map((path) => {
    const id = routerWithSetting(out, `jax-rs ${application.root} ${path}`, expand(path, application).replace(/\/\*$/, ""));
    out.mount(id, serverOf(out));
    return id;
  });
}

/** A filter with one of these annotations runs only where the annotation is. */
function bindingsOf(decls: readonly Decl[], values: Values): string[] {
  return decls
    .flatMap((decl) => values.annotationsOf(decl))
    .flatMap((call) => typesIn(call.callee))
    .filter((type) => find([type], members(PACKAGES, "NameBinding"), values))
    .map((type) => `jax-rs ${idOfDecl(type)}`);
}

/** A method with a verb or a path of its own inherits neither. */
function mappingOf(overrides: Overrides, values: Values): { verb: Call | undefined; path: Call | undefined } | undefined {
  const method = overrides.find((decl) => find([decl], [...VERBS, ...PATH], values));
  return method && { verb: find([method], VERBS, values), path: find([method], PATH, values) };
}

const pathOf = (call: Call | undefined): Value => call?.argument(0, "value") ?? text("");
const verbOf = (call: Call): string => call.names.find((name) => VERBS.includes(name))!.replace(/.*\./, "");

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const type of unit.decls) {
    if (type.kind === "interface" && find([type], [REST_CLIENT], values)) readClient(type, out);
    if (!isConcrete(type)) continue;
    if (!values.library.basesOf(type).some((base) => FILTERS.includes(base))) readResource(type, out);
    else if (find([type], members(PACKAGES, "ext.Provider"), values)) {
      const keys = bindingsOf([type], values);
      for (const key of keys) out.serve(key, values.ofDecl(type));
      for (const id of keys.length ? [] : applicationsOf(out)) out.middleware(id, { before: values.ofDecl(type) });
    }
  }
}

function readResource(type: Decl, out: Wirer): void {
  const { values } = out;
  const lineage = lineageOf(type, values);
  // A class with no annotated method has nothing to inherit either, unless it has a path.
  const root = find(lineage, PATH, values);
  if (!root && !find(values.binder.contents(type), [...VERBS, ...PATH], values)) return;
  out.router(type, { before: bindingsOf([type], values) });
  for (const id of root ? applicationsOf(out) : []) out.mount(type, id, { prefix: pathOf(root) });
  for (const overrides of methodsOf(type, values)) {
    const { verb, path } = mappingOf(overrides, values) ?? {};
    const [method] = overrides;
    const handler = values.ofDecl(method);
    const before = (verb ?? path) ? bindingsOf(overrides, values) : [];
    if (verb)
      atMapping(out, jaxRs, type, method, verb, () =>
        out.route(type, { method: verbOf(verb), path: pathOf(path), handler, before }),
      );
    else if (path) {
      const [made, declared] = [method.value, method.type].map((node) =>
        typesIn(values.at(method.unit, node)).filter(isConcrete),
      );
      for (const child of made.length ? made : declared)
        out.mount(child, type, { prefix: pathOf(path), before: [handler, ...before] });
    }
  }
}

function readClient(type: Decl, out: Wirer): void {
  const { values } = out;
  const base = appendedTo(find([type], [REST_CLIENT], values)!.argument(undefined, "baseUri") ?? UNKNOWN_VALUE);
  const prefix = find(lineageOf(type, values), PATH, values);
  for (const overrides of methodsOf(type, values)) {
    const { verb, path } = mappingOf(overrides, values) ?? {};
    const paths = textsOf(pathOf(prefix)).flatMap((start) =>
      textsOf(pathOf(path)).map((end) => `/${start}/${end}`.replace(/\/+/g, "/")),
    );
    for (const url of verb ? paths : [])
      out.at(verb!.unit === out.unit ? verb! : type, () => requestUnder(out, base, verbOf(verb!), withoutVariables(text(url))));
  }
}

function invoke(call: Call, out: Wirer): void {
  const calls = makersOf(call.receiver);
  const target = calls.find(({ name }) => name === "target");
  const start = !target ? UNKNOWN_VALUE : target.positional.length ? urlIn(target.argument(0), call.values) : text("");
  requestUnder(
    out,
    UNKNOWN_BASE,
    call.name === "method" ? call.argument(0) : call.name,
    withoutVariables(followPath(start, calls)),
  );
}

export const jaxRs: Framework = {
  name: "jax-rs",
  families: ["jvm"],
  signs: ["rs", "JerseyTest", ...PACKAGES],
  runs: ["filter"],
  routing: { hasConditions: true },
  file: readFile,
  ...withBuilders(
    [...CLIENTS, ...TARGETS, ...INVOCATIONS],
    [
      { on: members(PACKAGES, ["client.ClientBuilder.newClient", "client.ClientBuilder.newBuilder.build"]), gives: CLIENTS[0] },
      {
        on: [...members([...CLIENTS, "org.glassfish.jersey.test.JerseyTest"], "target"), ...members(TARGETS, "path")],
        gives: TARGETS[0],
      },
      { on: members(TARGETS, "request"), gives: INVOCATIONS[0] },
      { on: members(INVOCATIONS, [...HTTP_METHODS, "method"]), wire: invoke },
    ],
  ),
};
