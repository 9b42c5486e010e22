// Spring's clients and test clients, and interfaces that Feign or Spring make clients of.
// https://docs.spring.io/spring-framework/reference/integration/rest-clients.html
// https://docs.spring.io/spring-framework/reference/testing/mockmvc.html
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, flatten, GAP, join, text, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { callsOnSame, withBuilders } from "../core/builders.js";
import { isAnyOf, lineageOf, methodsOf } from "../core/classes.js";
import {
  appendedTo,
  type Base,
  defineBase,
  definedBase,
  requestUnder,
  UNKNOWN_BASE,
  withoutVariables,
} from "../core/client-bases.js";
import { type Framework, HTTP_METHODS, members, type Rule } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { applicationOf, contextPathOf, expanded } from "./settings.js";
import { BEAN, servletPathOf } from "./spring.js";
import { EXCHANGES, findAnnotation, mappingOf } from "./spring-mappings.js";
import { urlIn } from "./urls.js";

const MOCK = "org.springframework.test.web.servlet";
const MOCK_BUILDERS = [
  `${MOCK}.request.MockMvcRequestBuilders`,
  "org.springframework.restdocs.mockmvc.RestDocumentationRequestBuilders",
  `${MOCK}.MockMvc`,
];
const WEB_TEST_CLIENT = "org.springframework.test.web.reactive.server.WebTestClient";
const TEST_CLIENTS = [WEB_TEST_CLIENT, `${MOCK}.assertj.MockMvcTester`, `${MOCK}.client.RestTestClient`];
const CLIENTS = [
  ...TEST_CLIENTS,
  "org.springframework.web.reactive.function.client.WebClient",
  "org.springframework.web.client.RestClient",
];
const TEST_TEMPLATES = members(
  ["org.springframework.boot.test.web.client", "org.springframework.boot.resttestclient"],
  "TestRestTemplate",
);
const TEMPLATES = [...members("org.springframework.web.client", ["RestTemplate", "RestOperations"]), ...TEST_TEMPLATES];
const TEMPLATE_BUILDER = "org.springframework.boot.web.client.RestTemplateBuilder";
const REQUEST = "org.springframework.web.client.RequestSpec";
const FEIGN_CLIENTS = members(["org.springframework.cloud.openfeign", "org.springframework.cloud.netflix.feign"], "FeignClient");
const STARTS = [
  "create",
  "from",
  "of",
  "builder",
  "mutate",
  "bindToServer",
  "bindToController",
  "bindToRouterFunction",
  "bindToApplicationContext",
];
const TEMPLATE_CALLS = [
  ...["get", "post", "patch"].flatMap((verb) => [`${verb}ForObject`, `${verb}ForEntity`]),
  ...["postForLocation", "headForHeaders", "optionsForAllow", "put", "delete"],
];

/** A test's paths leave out the context path, which its client adds or does without. */
function contextFor(out: Wirer, url: Value): Base {
  const application = applicationOf(out.values.binder, out.unit);
  const context = contextPathOf(application) + servletPathOf(application);
  return appendedTo(textsOf(url).every((path) => path.startsWith(`${context}/`)) || !context ? "/" : context);
}

function writtenBase(client: Value): Value | undefined {
  const setter = makersOf(client).find(({ name }) => name === "baseUrl" || name === "rootUri" || name === "create");
  return setter?.argument(0)?.kind === "text" || setter?.name !== "create" ? setter?.argument(0) : undefined;
}

const beanKey = (out: Wirer, name: string): string => `bean ${applicationOf(out.values.binder, out.unit).root} ${name}`;

function send(out: Wirer, client: Value, method: Given, written: Value | undefined, variables?: readonly Value[]): void {
  const url = withoutVariables(urlIn(written, out.values), variables);
  const base = writtenBase(client);
  const [first] = flatten(client);
  const { names = [], holder } = first.kind === "opaque" ? first : {};
  if (base) requestUnder(out, appendedTo(base), method, url);
  else if (names.some((name) => TEST_CLIENTS.includes(name) || TEST_TEMPLATES.includes(name)))
    requestUnder(out, contextFor(out, url), method, url);
  else requestUnder(out, holder ? definedBase(beanKey(out, holder.name)) : UNKNOWN_BASE, method, url);
}

function sendMock(out: Wirer, method: Given, [written, ...variables]: readonly Value[]): void {
  const url = withoutVariables(urlIn(written, out.values), variables);
  requestUnder(out, contextFor(out, url), method, url);
}

const methodOf = (start: Call): Given => (start.name === "method" ? start.argument(0) : start.name);

function exchange(call: Call, out: Wirer): void {
  const first = call.argument(0);
  const makers = makersOf(first);
  const entity = makers.find(({ names }) =>
    names.some((name) => /^org\.springframework\.http\.RequestEntity(?:\.\w+)?$/.test(name)),
  );
  const start = entity && makers.at(-1)!;
  if (!start) send(out, call.receiver, call.argument(1), first);
  else if (HTTP_METHODS.includes(start.name)) send(out, call.receiver, start.name, start.argument(0));
  else send(out, call.receiver, start.argument(-2), start.argument(-1));
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (decl.kind === "interface") readInterface(decl, out);
    else if (decl.kind === "method" && values.annotationsOf(decl).some((call) => isAnyOf(call, [BEAN]))) {
      const base = writtenBase(values.at(unit, decl.value));
      if (base) defineBase(out, beanKey(out, decl.name), appendedTo(base));
    }
  }
}

function readInterface(type: Decl, out: Wirer): void {
  const { values } = out;
  const feign = findAnnotation([type], FEIGN_CLIENTS, values).at(-1);
  if (!feign && !findAnnotation([type, ...values.binder.contents(type)], EXCHANGES, values).length) return;
  const read = (value: Value | undefined): Value => expanded(value, applicationOf(values.binder, out.unit));
  // With no URL, Feign looks up a service by its name.
  const hosts = textsOf(read(feign?.argument(undefined, "url"))).map((url) =>
    !url ? (feign ? "http://service" : GAP) : /^[\w.-]+(?::\d+)?(?:\/|$)/.test(url) ? `http://${url}` : url,
  );
  const prefix = read(feign?.argument(undefined, "path") ?? mappingOf(lineageOf(type, values), values)?.paths);
  for (const overrides of methodsOf(type, values)) {
    const mapping = overrides[0].is(Flag.abstract) ? mappingOf(overrides, values) : undefined;
    if (!mapping) continue;
    const paths = textsOf(withoutVariables(join([prefix, text("/"), read(mapping.paths)])));
    const url = choice(paths.map((path) => text(/^\w+:\/\//.test(path) ? path : `/${path}`.replace(/\/+/g, "/"))));
    const method = mapping.methods.length || !feign ? mapping.methods : "GET";
    out.at(mapping.annotation.unit === out.unit ? mapping.annotation : type, () =>
      requestUnder(out, appendedTo(hosts), method, url),
    );
  }
}

function injected(decl: Decl, values: Values): Value | undefined {
  if (!decl.annotations.length) return undefined;
  const setting = values
    .annotationsOf(decl)
    .find((call) => isAnyOf(call, ["org.springframework.beans.factory.annotation.Value"]));
  return setting && expanded(setting.argument(0, "value"), applicationOf(values.binder, decl.unit));
}

const builderRules = (client: string): Rule[] => [
  { on: [...members(client, [...STARTS, "baseUrl"]), `${client}.Builder.baseUrl`, `${client}.Builder.build`], gives: client },
];

export const springClients: Framework = {
  name: "spring-clients",
  families: ["jvm"],
  signs: ["springframework", "org.springframework"],
  file: readFile,
  argumentFor: injected,
  fieldValue: injected,
  ...withBuilders(
    [...CLIENTS, ...members(CLIENTS, "Builder"), ...TEST_TEMPLATES, TEMPLATE_BUILDER, REQUEST],
    [
      {
        on: members(MOCK_BUILDERS, HTTP_METHODS),
        wire: (call, out) => sendMock(out, call.name, call.positional),
      },
      { on: members(MOCK_BUILDERS, "request"), wire: (call, out) => sendMock(out, call.argument(0), call.positional.slice(1)) },
      {
        on: members(MOCK_BUILDERS, ["multipart", "fileUpload"]),
        wire(call, out) {
          const [first] = call.positional;
          const hasMethod = first?.kind === "opaque" && first.names.some((name) => name.includes(".HttpMethod."));
          sendMock(out, hasMethod ? first : "POST", call.positional.slice(Number(hasMethod)));
        },
      },
      {
        on: members(`${MOCK}.setup.MockMvcBuilders`, ["standaloneSetup.build", "webAppContextSetup.build"]),
        gives: `${MOCK}.MockMvc`,
      },
      ...CLIENTS.flatMap(builderRules),
      {
        on: members(CLIENTS, [...HTTP_METHODS, "method"]),
        gives: REQUEST,
        wire(call, out) {
          if (call.next && !callsOnSame(call, ["uri"]).length) send(out, call.receiver, methodOf(call), text("/"));
        },
      },
      {
        on: `${REQUEST}.uri`,
        wire(call, out) {
          const [start] = makersOf(call.receiver);
          if (start) send(out, start.receiver, methodOf(start), call.argument(0), call.positional.slice(1));
        },
      },
      { on: `${TEMPLATE_BUILDER}.rootUri`, gives: TEMPLATE_BUILDER },
      { on: `${TEMPLATE_BUILDER}.build`, gives: TEMPLATES[0] },
      {
        on: members(TEMPLATES, TEMPLATE_CALLS),
        wire: (call, out) => send(out, call.receiver, call.name.replace(/For.*/, ""), call.argument(0, "url")),
      },
      { on: members(TEMPLATES, ["exchange", "execute"]), wire: exchange },
    ],
  ),
};
